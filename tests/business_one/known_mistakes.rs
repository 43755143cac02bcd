//! Each wrong answer that the Node server of the same name was measured to give.

use edmcp_demo::Row;
use rust_decimal::Decimal;
use serde_json::json;

use super::company::{Company, grouped, shown, sorted, sum, table, unpaid, when};
use crate::support::{Action, assert_mentions, cell};

#[test]
fn the_overdue_total_covers_every_invoice_whatever_the_limit() {
    let company = Company::start();
    let overdue = company.open("Invoices", |invoice| company.days_overdue(invoice) > 0);
    assert!(overdue.len() > 500, "more than any result can hold");
    let mut client = company.connect();
    for limit in [1, 20, 50] {
        let answer = client.call("get_open_invoices", json!({ "overdueOnly": true, "limit": limit }));
        assert_eq!(answer.number("totalOpen"), overdue.iter().map(unpaid).sum());
        assert_eq!((&answer["count"], &answer["total"]), (&json!(limit), &json!(overdue.len())));
        assert_eq!((&answer["complete"], &answer["asOf"]), (&json!(false), &json!(company.today.to_string())));
    }
}

#[test]
fn a_customers_open_invoices_continue_by_cursor_under_one_total() {
    let company = Company::start();
    let open = company.open("Invoices", |invoice| invoice.text("CardCode") == "C10001");
    let pages = company.connect().pages("get_open_invoices", json!({ "cardCode": "C10001", "limit": 3 }), |_| {});
    assert!(pages.len() > 1);
    assert!(pages.iter().all(|page| page.number("totalOpen") == open.iter().map(unpaid).sum()));
    let row = |own: &Row| vec![shown(own.number("DocEntry")), shown(unpaid(own)), shown(company.days_overdue(own))];
    let rows: Vec<_> = pages.iter().flat_map(|page| page.table(&["DocEntry", "OpenAmount", "DaysOverdue"])).collect();
    assert_eq!(rows, Vec::from_iter(sorted(open, &["DocDueDate", "DocEntry"]).iter().map(row)));
}

#[test]
fn a_local_amount_is_never_shown_as_one_in_the_documents_currency() {
    let company = Company::start();
    let open = sorted(company.open("Invoices", |own| own.text("CardCode") == "C10007"), &["DocDueDate", "DocEntry"]);
    let arguments = json!({ "cardCode": "C10007", "limit": 50 });
    let answer = company.program().set("SAPB1_LOCAL_CURRENCY", "EUR").call("get_open_invoices", arguments.clone());
    let in_yen = |own: &Row| own.number("DocTotalFc") - own.number("PaidToDateFC");
    assert!(!open.is_empty() && open.iter().all(|own| in_yen(own) > unpaid(own) * Decimal::ONE_HUNDRED));
    let expected: Vec<_> = open.iter().map(|own| vec!["JPY".into(), shown(unpaid(own)), shown(in_yen(own))]).collect();
    assert_eq!(answer.table(&["DocCurrency", "OpenAmount", "OpenAmountFc"]), expected);
    assert_eq!(answer["currency"], "EUR");
    let mut client = company.connect();
    assert_eq!(client.call("get_open_invoices", arguments)["currency"], "local");
    assert_eq!(client.call("get_open_sales_orders", json!({}))["currency"], "local");
    let balance = client.call("get_customer_balance", json!({ "cardCode": "C10007" }));
    assert_eq!((&balance["Currency"], &balance["currency"]), (&json!("JPY"), &json!("local")));
}

#[test]
fn a_web_page_is_an_error_and_not_an_empty_or_missing_record() {
    let company = Company::start();
    let mut client = company.connect();
    for status in [200, 404, 502] {
        let page = "<!DOCTYPE html><html><body>Down for maintenance</body></html>";
        company
            .server
            .hook(move |got| if got.is_get() { Action::reply(status, "text/html", page) } else { Action::Pass });
        for (tool, arguments) in [
            ("get_open_invoices", json!({})),
            ("get_business_partner", json!({ "cardCode": "C10000" })),
            ("aggregate_orders", json!({ "measures": [{ "op": "count" }] })),
        ] {
            assert_mentions(&client.error(tool, arguments), &["HTML"]);
        }
    }
}

#[test]
fn json_that_is_no_whole_list_is_an_error_too() {
    let company = Company::start();
    let mut client = company.connect();
    for body in ["", "{}", "[]", r#"{"value":null}"#, r#"{"value":[{"CardCode":"C1"}"#, r#"{"status":"maintenance"}"#] {
        company
            .server
            .hook(move |got| if got.is_get() { Action::reply(200, "application/json", body) } else { Action::Pass });
        client.error("search_business_partners", json!({}));
    }
}

#[test]
fn a_misnamed_argument_is_refused() {
    let company = Company::start();
    let mut client = company.connect();
    for name in ["customer", "CardCod", "dateFrom", "skip"] {
        assert_mentions(&client.error("get_open_invoices", json!({ name: "C10000" })), &[name, "cardCode"]);
    }
    assert!(company.server.requests().is_empty());
    // Another letter case may be refused or understood, but never ignored.
    if let Ok(answer) = client.attempt("get_open_invoices", json!({ "CardCode": "C10000" })) {
        assert!(answer.column("CardCode").iter().all(|code| code == "C10000"));
    }
}

#[test]
fn an_unknown_code_is_an_error_and_not_a_total_of_zero() {
    let company = Company::start();
    let mut client = company.connect();
    for tool in [
        "get_business_partner",
        "get_customer_balance",
        "get_open_invoices",
        "get_open_sales_orders",
        "get_receivables_ageing",
        "get_customer_overview",
    ] {
        assert_mentions(&client.error(tool, json!({ "cardCode": "NOBODY" })), &["NOBODY", "not found"]);
    }
    assert_mentions(&client.error("get_item", json!({ "itemCode": "NOTHING" })), &["Item", "NOTHING", "not found"]);
    let error = client.error("get_stock_by_warehouse", json!({ "itemCode": "A00001", "warehouseCode": "XX" }));
    assert_mentions(&error, &["XX"]);
    // A lead exists and has no invoices.
    let none = client.call("get_open_invoices", json!({ "cardCode": "L31100" }));
    assert_eq!((none.number("totalOpen"), &none["complete"]), (Decimal::ZERO, &json!(true)));
}

#[test]
fn a_cut_search_says_so_and_continues() {
    let company = Company::start();
    let matching = company.rows_where("BusinessPartners", |partner| partner.text("CardName").contains("Maxi"));
    let pages = company.connect().pages("search_business_partners", json!({ "query": "Maxi" }), |_| {});
    assert_eq!((&pages[0]["count"], &pages[0]["complete"]), (&json!(20), &json!(false)));
    let found: Vec<_> = pages.iter().flat_map(|page| page.table(&["CardCode"])).collect();
    assert_eq!(found, table(&sorted(matching, &["CardCode"]), &["CardCode"]));
}

#[test]
fn a_search_ignores_letter_case_and_takes_wildcards_literally() {
    let company = Company::start();
    let mut client = company.connect();
    let mut search = |query| client.call("search_business_partners", json!({ "query": query })).column("CardCode");
    assert_eq!(search("acme"), ["C-Mixed", "c-lower"]);
    assert_eq!(search("GRÜNMÜHLE"), ["CMÜHLE"]);
    assert_eq!(search("100% steel"), ["C100%"]);
    assert_eq!(search("net_works"), ["C_NET"]);
    assert_eq!(search("%"), ["C100%"]);
}

#[test]
fn quantities_are_not_rounded() {
    let company = Company::start();
    let stocks = company.row("Items", "ItemCode", "PD-POWDER").nested("ItemWarehouseInfoCollection").to_vec();
    let mut client = company.connect();
    let all = client.call("get_stock_by_warehouse", json!({ "itemCode": "PD-POWDER", "includeEmpty": true }));
    assert_eq!(shown(all.number("TotalInStock")), "0.004");
    let available = (0..stocks.len()).map(|at| all.number(&format!("warehouses/{at}/Available"))).sum::<Decimal>();
    assert_eq!(available, sum(&stocks, "InStock") - sum(&stocks, "Committed") + sum(&stocks, "Ordered"));
    let one = client.call("get_stock_by_warehouse", json!({ "itemCode": "PD-POWDER", "warehouseCode": "R&D" }));
    assert_eq!(one["warehouses"].as_array().unwrap().len(), 1);
    assert_eq!(cell(&one["warehouses"][0]["Available"]), "0.004");
    let used = client.call("get_stock_by_warehouse", json!({ "itemCode": "PD-POWDER" }));
    assert!(used["warehouses"].as_array().unwrap().len() < stocks.len());
}

#[test]
fn available_credit_follows_the_formula_that_its_description_gives() {
    let company = Company::start();
    let mut client = company.connect();
    let tool = client.tools().into_iter().find(|tool| tool["name"] == "get_customer_balance").unwrap();
    assert_mentions(tool["description"].as_str().unwrap(), &["CreditLimit - CurrentAccountBalance", "open orders"]);
    let partner = company.row("BusinessPartners", "CardCode", "C10000");
    let balance = client.call("get_customer_balance", json!({ "cardCode": "C10000" }));
    for field in ["CurrentAccountBalance", "OpenOrdersBalance", "OpenDeliveryNotesBalance", "CreditLimit"] {
        assert_eq!(balance.number(field), partner.number(field));
    }
    assert_eq!(
        balance.number("CreditAvailable"),
        partner.number("CreditLimit") - partner.number("CurrentAccountBalance")
    );
    let unlimited = client.call("get_customer_balance", json!({ "cardCode": "C10002" }));
    assert_eq!(
        (unlimited.number("CreditLimit"), unlimited.json.get("CreditAvailable")),
        (0.into(), Some(&json!(null)))
    );
}

#[test]
fn tiny_server_pages_do_not_cut_a_result_short() {
    let company = Company::start();
    company.layer.switch(|switches| switches.page_cap = Some(5));
    let answer = company.roomy_program().call("search_items", json!({ "limit": 500, "fields": ["ItemCode"] }));
    assert_eq!(answer.table(&["ItemCode"]), table(&sorted(company.rows("Items"), &["ItemCode"])[..500], &["ItemCode"]));
    assert_eq!(answer["complete"], false);
}

#[test]
fn awkward_codes_and_names_arrive_whole() {
    let company = Company::start();
    let mut client = company.connect();
    for (set, tool, argument, key, name) in [
        ("BusinessPartners", "get_business_partner", "cardCode", "CardCode", "CardName"),
        ("Items", "get_item", "itemCode", "ItemCode", "ItemName"),
    ] {
        let is_usual = |code: &str| code.len() == 6 && code.bytes().skip(1).all(|byte| byte.is_ascii_digit());
        let awkward = company.rows_where(set, |row| !is_usual(row.text(key)));
        assert!(awkward.len() >= 7);
        for row in awkward {
            let answer = client.call(tool, json!({ argument: row.text(key) }));
            assert_eq!([&answer[key], &answer[name]], [row.text(key), row.text(name)]);
        }
    }
}

#[test]
fn the_familiar_tools_keep_their_keys_and_carry_no_noise() {
    let company = Company::start();
    let mut client = company.connect();
    let keys = |record: &serde_json::Value| Vec::from_iter(record.as_object().unwrap().keys().cloned()).join(" ");
    let partner =
        "CardCode CardName CardType GroupCode Phone1 EmailAddress City Country Currency FederalTaxID Valid Frozen";
    assert_eq!(keys(&client.call("get_business_partner", json!({ "cardCode": " C10000 " })).json), partner);
    let leads = client.call("search_business_partners", json!({ "type": "lead", "query": "" }));
    assert_eq!((keys(&leads["rows"][0]), leads.column("CardType")), (partner.into(), vec!["cLid".into(); 20]));

    let stocked = sorted(company.rows_where("Items", |item| item.number("QuantityOnStock") > 0.into()), &["ItemCode"]);
    let items = client.call("search_items", json!({ "inStockOnly": true, "fields": ["ItemCode", "QuantityOnStock"] }));
    assert_eq!(keys(&items["rows"][0]), "ItemCode QuantityOnStock");
    assert_eq!(items.table(&["ItemCode", "QuantityOnStock"]), table(&stocked[..20], &["ItemCode", "QuantityOnStock"]));

    let document = "DocEntry DocNum CardCode CardName NumAtCard DocDate DocDueDate DocTotal DocCurrency PaidToDate \
                    DocumentStatus DocTotalFc";
    let document: Vec<_> = document.split(' ').collect();
    let orders = client.call("get_open_sales_orders", json!({}));
    let newest = sorted(company.open("Orders", |_| true), &["-DocDate", "-DocEntry"]);
    assert_eq!(orders.table(&document), table(&newest[..20], &document));
    let invoices = client.call("get_open_invoices", json!({}));
    let due_first = sorted(company.open("Invoices", |_| true), &["DocDueDate", "DocEntry"]);
    assert_eq!(invoices.table(&document), table(&due_first[..20], &document));
    assert!(!client.close().stdout.contains("odata"));
}

#[test]
fn a_foreign_amount_is_tested_and_sorted_in_the_documents_currency() {
    let company = Company::start();
    let own = |row: &Row| row.number(if row.text("DocCurrency") == "EUR" { "DocTotal" } else { "DocTotalFc" });
    let large =
        company.live("Invoices", |row| own(row) > 9000.into() && ["EUR", "USD"].contains(&row.text("DocCurrency")));
    let groups = grouped(large, |row| row.text("DocCurrency").to_owned());
    let expected = Vec::from_iter(groups.iter().map(|(currency, rows)| [currency.clone(), shown(rows.len())]));
    assert_eq!(expected.len(), 2);
    let conditions =
        json!([when("DocTotalFc", "gt", 9000), { "field": "DocCurrency", "op": "in", "value": ["EUR", "USD"] }]);
    let counts = company.ask("aggregate_invoices", json!({ "where": conditions, "groupBy": ["DocCurrency"] }));
    assert_eq!(counts.table(&["DocCurrency", "count"]), expected);

    let mut client = company.connect();
    let largest = json!({ "where": [when("DocCurrency", "eq", "EUR")], "orderBy": "DocTotalFc desc", "limit": 3 });
    let expected = sorted(groups["EUR"].clone(), &["-DocTotal", "DocEntry"]);
    assert_eq!(client.call("list_invoices", largest).table(&["DocEntry"]), table(&expected[..3], &["DocEntry"]));
    let distinct = json!({ "measures": [{ "op": "countDistinct", "field": "DocTotalFc" }] });
    for arguments in [json!({ "groupBy": ["DocTotalFc"] }), distinct] {
        assert_mentions(&client.error("aggregate_invoices", arguments), &["stored as 0", "local amount"]);
    }
}
