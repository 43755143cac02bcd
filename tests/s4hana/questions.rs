//! Answers, against figures worked out here from the fixture's rows.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use edmcp_demo::Row;
use edmcp_demo::s4hana::OTHER_CLIENT;
use rust_decimal::Decimal;
use serde_json::json;

use super::{bare_program, company, program, usual_calls};
use crate::standard::sweep::sweep;
use crate::support::{Action, Table, assert_mentions};

/// The sums of a field by some others, sorted.
fn sums(rows: &[Row], by: &[&str], field: &str) -> Table {
    let mut sums = BTreeMap::<Vec<String>, Decimal>::new();
    for row in rows {
        *sums.entry(by.iter().map(|name| row.get(name).to_string()).collect()).or_default() += row.number(field);
    }
    sums.into_iter().map(|(group, sum)| [group, vec![sum.normalize().to_string()]].concat()).collect()
}

fn sorted(mut table: Table) -> Table {
    table.sort();
    table
}

fn undeleted(mut items: Vec<Row>) -> Vec<Row> {
    let before = items.len();
    items.retain(|item| item.text("PurchasingDocumentDeletionCode") != "L");
    assert!(items.len() < before);
    items
}

#[test]
fn every_field_of_every_entity_can_be_asked_about() {
    let company = company();
    sweep(&mut program(&company).connect(), company.contract);
}

#[test]
fn sales_are_summed_per_currency_and_quantities_per_unit() {
    let company = company();
    let mut client = program(&company).connect();
    let arguments = json!({ "groupBy": [{ "field": "DistributionChannel" }], "measures": [{ "op": "sum", "field": "TotalNetAmount" }] });
    let found = client.call("aggregate_sales_orders", arguments).table(&[
        "DistributionChannel",
        "TransactionCurrency",
        "sum_TotalNetAmount",
    ]);
    assert_eq!(found.len(), 6);
    assert_eq!(
        sorted(found),
        sums(&company.rows("A_SalesOrder"), &["DistributionChannel", "TransactionCurrency"], "TotalNetAmount")
    );

    let arguments = json!({ "over": "to_Item", "measures": [{ "op": "sum", "field": "to_Item/RequestedQuantity" }] });
    let found = client.call("aggregate_sales_orders", arguments);
    let columns: Vec<&str> = found["columns"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    assert_eq!(
        sorted(found.table(&columns)),
        sums(&company.rows("A_SalesOrderItem"), &["RequestedQuantityUnit"], "RequestedQuantity")
    );
}

#[test]
fn purchases_are_summed_without_deleted_items() {
    let company = company();
    let arguments =
        json!({ "groupBy": [{ "field": "Material" }], "measures": [{ "op": "sum", "field": "NetAmount" }] });
    let found = program(&company).call("aggregate_purchase_order_items", arguments);
    let expected = sums(&undeleted(company.rows("PurchaseOrderItem")), &["Material", "DocumentCurrency"], "NetAmount");
    assert_eq!(sorted(found.table(&["Material", "DocumentCurrency", "sum_NetAmount"])), expected);

    let mut client = program(&company).connect();
    let mut spend = |conditions| {
        let measures = json!([{ "op": "sum", "field": "NetAmount" }]);
        let arguments = json!({ "over": "_PurchaseOrderItem", "measures": measures, "where": conditions });
        let found = client.call("aggregate_purchase_orders", arguments);
        (sorted(found.table(&["_PurchaseOrderItem/DocumentCurrency", "sum_NetAmount"])), found["defaultWhere"].clone())
    };
    let (mut items, code) = (company.rows("PurchaseOrderItem"), "_PurchaseOrderItem/PurchasingDocumentDeletionCode");
    let expected = sums(&undeleted(items.clone()), &["DocumentCurrency"], "NetAmount");
    assert_eq!(spend(json!([])), (expected, json!([format!("{code} ne L")])));
    items.retain(|item| item.text("PurchasingDocumentDeletionCode") == "L");
    let deleted = spend(json!([{ "field": code, "op": "eq", "value": "L" }]));
    assert_eq!(deleted, (sums(&items, &["DocumentCurrency"], "NetAmount"), json!(null)));
}

#[test]
fn rows_that_go_between_two_linked_pages_take_no_others_with_them() {
    let company = company();
    company.imitation.switch(|switches| switches.page_size = Some(20));
    let is_early = |item: &Row| item.text("SalesOrder") < "5003";
    let (early, lasting): (Vec<_>, Vec<_>) = company.rows("A_SalesOrderItem").into_iter().partition(is_early);
    assert!((1..16).contains(&early.len()));
    let (imitation, pages) = (Arc::clone(&company.imitation), AtomicUsize::new(0));
    company.server.hook(move |request| {
        if request.target.contains("A_SalesOrderItem") && pages.fetch_add(1, SeqCst) == 1 {
            imitation.edit("A_SalesOrderItem", |rows| rows.retain(|row| !is_early(row)));
        }
        Action::Pass
    });
    let counted = program(&company).call("aggregate_sales_order_items", json!({}));
    assert_eq!(counted["rows"][0][0], early.len() + lasting.len());
}

#[test]
fn a_scan_outlasts_a_cap_without_a_link_and_gives_up_on_pages_that_repeat() {
    let count = |honours_skip: bool| {
        let company = company();
        company.server.hook(move |request| {
            let skip = request.target.split(['?', '&']).find_map(|option| option.strip_prefix("$skip=")?.parse().ok());
            let rows = (0..300).skip(skip.filter(|_| honours_skip).unwrap_or(0)).take(64);
            let rows = rows.map(|item| json!({ "SalesOrder": "1", "SalesOrderItem": format!("{item:06}") }));
            let mut page = json!({ "results": Vec::from_iter(rows) });
            if request.target.contains("$inlinecount") || !honours_skip {
                page["__count"] = "300".into();
            }
            Action::reply(200, "application/json", json!({ "d": page }).to_string())
        });
        let mut client = program(&company).connect();
        let id = client.begin("aggregate_sales_order_items", json!({}));
        client.outcome(id).map(|answer| answer["rows"].clone())
    };
    assert_eq!(count(true), Ok(json!([[300]])));
    assert_mentions(&count(false).unwrap_err(), &["repeat their rows"]);
}

#[test]
fn an_amount_brings_its_currency_to_a_group_and_a_note_to_a_condition() {
    let company = company();
    let mut client = program(&company).connect();
    let mut over = |amount| {
        let condition = json!({ "field": "TotalNetAmount", "op": "gt", "value": amount });
        client.call("aggregate_sales_orders", json!({ "groupBy": ["TotalNetAmount"], "where": condition }))
    };
    assert_eq!(over(1000)["columns"], json!(["TotalNetAmount", "TransactionCurrency", "count"]));
    assert_mentions(&over(1000)["note"].to_string(), &["Tested by number", "TransactionCurrency"]);
    assert!(over(0)["note"].is_null());
}

#[test]
fn counts_are_alike_whether_or_not_the_service_has_apply() {
    for refuses in [false, true] {
        let company = company();
        company.imitation.switch(|switches| switches.refuse_apply = refuses);
        let arguments = json!({ "groupBy": [{ "field": "Supplier" }], "measures": [{ "op": "count" }] });
        let found = program(&company).call("aggregate_purchase_orders", arguments);
        let ones: Vec<Row> = company.rows("PurchaseOrder").into_iter().map(|row| row.with("One", 1.into())).collect();
        assert_eq!(sorted(found.table(&["Supplier", "count"])), sums(&ones, &["Supplier"], "One"));
        let urls = company.take_urls();
        assert_eq!((urls.contains("$apply"), urls.contains("$select")), (true, refuses), "{urls}");
    }
}

#[test]
fn an_amount_can_be_tested_without_its_currency() {
    let company = company();
    let test = json!({ "where": [{ "field": "NetAmount", "op": "gt", "value": "9000" }] });
    let found = program(&company).connect().all_rows(
        "list_purchase_order_items",
        test,
        &["PurchaseOrder", "PurchaseOrderItem", "NetAmount"],
    );
    let mut expected = undeleted(company.rows("PurchaseOrderItem"));
    expected.retain(|item| item.number("NetAmount") > Decimal::from(9000));
    assert!(expected.len() > 100);
    assert_eq!(sorted(found), sums(&expected, &["PurchaseOrder", "PurchaseOrderItem"], "NetAmount"));
}

#[test]
fn an_order_comes_with_its_own_items() {
    let company = company();
    let order = program(&company)
        .call("get_sales_orders", json!({ "SalesOrder": "5007", "fields": ["TotalNetAmount", "to_Item"] }));
    let mut items = company.rows("A_SalesOrderItem");
    items.retain(|item| item.text("SalesOrder") == "5007");
    assert_eq!(order["to_Item"].as_array().unwrap().len(), items.len());
    for (at, item) in items.iter().enumerate() {
        assert_eq!(order.number(&format!("to_Item/{at}/NetAmount")), item.number("NetAmount"));
    }
    assert!(!order.text.contains("__") && !order.text.contains("ProductionPlant"), "{}", order.text);
}

#[test]
fn the_client_is_kept_when_a_next_link_drops_it_and_when_there_are_no_links() {
    for page_size in [7, usize::MAX] {
        let company = company();
        company.imitation.switch(|switches| switches.page_size = Some(page_size));
        let mut client = program(&company).set("S4_SAP_CLIENT", OTHER_CLIENT).set("S4_MAX_ROWS", "50").connect();
        for (tool, set, columns) in [
            ("list_sales_orders", "A_SalesOrder", ["SalesOrder", "SoldToParty"]),
            ("list_purchase_orders", "PurchaseOrder", ["PurchaseOrder", "Supplier"]),
        ] {
            let table = |rows: Vec<Row>| {
                sorted(rows.iter().map(|row| columns.map(|name| row.text(name).into()).into()).collect())
            };
            let found = client.all_rows(tool, json!({}), &columns);
            assert_eq!(found, table(company.rows(&format!("{OTHER_CLIENT}/{set}"))));
            assert_ne!(found[..], table(company.rows(set))[..found.len()]);
        }
    }
}

#[test]
fn a_missing_record_and_a_business_error_are_explained() {
    let company = company();
    let mut client = program(&company).connect();
    assert_mentions(&client.error("get_sales_orders", json!({ "SalesOrder": "1" })), &["Sales order"]);
    for (tool, protocol) in [
        ("list_sales_orders", company.contract.services[1].protocol),
        ("list_purchase_orders", company.contract.services[2].protocol),
    ] {
        let fault = edmcp_demo::standard::Fault::bad_request("An exception was raised").detail(
            "VF/044",
            "Plant",
            "Plant 1010 is locked",
        );
        company.server.hook(move |_| Action::Reply(fault.clone().response(protocol)));
        assert_mentions(&client.error(tool, json!({})), &["An exception was raised", "Plant 1010 is locked"]);
    }
}

#[test]
fn the_demo_answers_without_settings_and_every_tool_is_small() {
    let mut client = bare_program().arg("--demo").connect();
    for (tool, arguments) in usual_calls() {
        assert_eq!(client.call(tool, arguments)["demo"], true, "{tool}");
    }
    for tool in client.tools() {
        assert!(tool.to_string().len() < 5000, "{}", tool["name"]);
    }
}

#[test]
fn empty_text_is_null_in_conditions_and_counts() {
    const FIELD: &str = "SalesDocumentRjcnReason";
    let company = company();
    let rejected = company.rows("A_SalesOrderItem").iter().filter(|item| !item.text(FIELD).is_empty()).count();
    let mut client = program(&company).connect();
    for arguments in [
        json!({ "where": [{ "field": FIELD, "op": "notNull" }] }),
        json!({ "measures": [{ "op": "count", "field": FIELD }] }),
    ] {
        assert_eq!(client.call("aggregate_sales_order_items", arguments)["rows"], json!([[rejected]]));
    }
}
