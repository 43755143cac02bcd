//! Cursors and scans, also while other people change the data.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use edmcp_demo::Row;
use edmcp_demo::business_one::ServiceLayer;
use edmcp_runtime::contract::Value;
use serde_json::json;

use super::company::{Company, grouped, shown, sorted, sum, table, text, when};
use crate::support::{Action, assert_mentions};

#[test]
fn cursors_give_each_row_once_in_an_order_with_ties_and_nulls() {
    let company = Company::start();
    company.layer.switch(|switches| switches.page_cap = Some(70));
    let mut client = company.roomy_program().connect();
    for (set, tool, key, field, direction) in [
        ("BusinessPartners", "list_business_partners", "CardCode", "City", "asc"),
        ("BusinessPartners", "list_business_partners", "CardCode", "CardType", "desc"),
        ("Orders", "list_orders", "DocEntry", "DocDate", "desc"),
        ("Orders", "list_orders", "DocEntry", "NumAtCard", "desc"),
    ] {
        let order = json!([{ "field": field, "direction": direction }]);
        let mut rows =
            client.all_rows(tool, json!({ "fields": [key, field], "orderBy": order, "limit": 190 }), &[field, key]);
        let listed = company.rows_where(set, |row| matches!(row.text("CancelStatus"), "" | "csNo"));
        let sign = if direction == "desc" { "-" } else { "" };
        let mut expected = table(&sorted(listed, &[&format!("{sign}{field}")]), &[field, key]);
        assert!(rows.iter().map(|row| &row[0]).eq(expected.iter().map(|row| &row[0])), "{field}");
        rows.sort();
        expected.sort();
        assert_eq!(rows, expected);
    }
}

#[test]
fn a_list_that_ends_at_its_limit_is_complete() {
    let company = Company::start();
    let mut client = company.roomy_program().connect();
    assert_eq!(client.call("list_warehouses", json!({ "limit": 5 }))["complete"], true);
    let cut = client.call("list_warehouses", json!({ "limit": 4, "withTotal": true }));
    assert_eq!((&cut["complete"], &cut["total"]), (&json!(false), &json!(5)));
}

#[test]
fn a_result_is_cut_between_rows_to_fit_the_byte_budget() {
    let company = Company::start();
    let mut client = company.program().set("SAPB1_MAX_BYTES", "3000").connect();
    let notes = company.live("CreditNotes", |_| true);
    let customers = grouped(notes.clone(), |note| note.get("CardCode").clone()).len();
    let by_customer = json!({ "groupBy": [{ "field": "CardCode" }], "measures": [{ "op": "count" }] });
    for (tool, arguments, column, expected) in [
        ("list_credit_notes", json!({ "fields": ["DocEntry", "DocumentLines"] }), "DocEntry", notes.len()),
        ("aggregate_credit_notes", by_customer, "CardCode", customers),
        ("get_open_sales_orders", json!({}), "DocEntry", company.open("Orders", |_| true).len()),
    ] {
        let pages = client.pages(tool, arguments, |_| {});
        assert!(pages.iter().all(|page| page.text.len() <= 3000), "{tool}");
        let keys: Vec<_> = pages.iter().flat_map(|page| page.column(column)).collect();
        assert_eq!((keys.len(), BTreeSet::from_iter(&keys).len()), (expected, expected), "{tool}");
    }
}

#[test]
fn a_cursor_serves_only_its_own_query() {
    let company = Company::start();
    let mut client = company.connect();
    let cursor = client.call("list_orders", json!({ "limit": 2 }))["nextCursor"].as_str().unwrap().to_owned();
    company.server.take_requests();
    let altered = cursor.replacen('2', "3", 1);
    for (tool, arguments) in [
        ("list_invoices", json!({ "limit": 2, "cursor": cursor })),
        ("list_orders", json!({ "limit": 2, "cursor": cursor, "where": [when("DocTotal", "gt", 1)] })),
        ("list_orders", json!({ "limit": 2, "cursor": altered })),
    ] {
        assert_mentions(&client.error(tool, arguments), &["cursor"]);
    }
    assert!(company.server.requests().is_empty());
}

/// Another user of the company, who adds orders and deletes those again. The lasting orders get even
/// keys, so that the changes fall before, between and after the rows being read.
struct Colleague {
    layer: Arc<ServiceLayer>,
    turn: AtomicI64,
}

const PASSING: &str = "PASSING";

impl Colleague {
    fn new(company: &Company) -> Self {
        let spread =
            |row: &mut Row| row.set("DocEntry", Value::Number(row.number("DocEntry") * rust_decimal::Decimal::TWO));
        company.layer.edit("Orders", |rows| rows.iter_mut().for_each(spread));
        Self { layer: Arc::clone(&company.layer), turn: AtomicI64::new(0) }
    }

    fn work(&self) {
        let turn = self.turn.fetch_add(1, Ordering::SeqCst);
        self.layer.edit("Orders", |rows| {
            rows.retain(|row| row.text("CardCode") != PASSING);
            let copy = |step: i64| {
                let entry = (turn * 37 + step * 211) % 1600 * 2 + 1;
                rows[entry as usize % 1000].clone().with("DocEntry", entry.into()).with("CardCode", text(PASSING))
            };
            let added: Vec<Row> = (0..[7, 0, 3][turn as usize % 3]).map(copy).collect();
            rows.extend(added);
        });
    }
}

#[test]
fn a_cursor_neither_repeats_nor_loses_a_row_while_others_come_and_go() {
    let company = Company::start();
    let colleague = Colleague::new(&company);
    let lasting = table(&sorted(company.live("Orders", |_| true), &["DocEntry"]), &["DocEntry", "CardCode"]);
    let mut client = company.roomy_program().connect();
    for order in [json!([]), json!([{ "field": "DocDate", "direction": "desc" }]), json!([{ "field": "CardName" }])] {
        let arguments = json!({ "fields": ["DocEntry", "CardCode"], "orderBy": order, "limit": 150 });
        let pages = client.pages("list_orders", arguments, |_| colleague.work());
        let mut rows: Vec<_> = pages.iter().flat_map(|page| page.table(&["DocEntry", "CardCode"])).collect();
        rows.retain(|row| row[1] != PASSING);
        rows.sort_by_key(|row| row[0].parse::<i64>().unwrap());
        assert!(rows == lasting, "{order}: {} rows for {}", rows.len(), lasting.len());
    }
}

#[test]
fn a_cursor_whose_rows_were_deleted_goes_on_rightly_or_says_that_it_cannot() {
    let company = Company::start();
    let codes = table(&sorted(company.rows("Items"), &["ItemCode"]), &["ItemCode"]).concat();
    let delete = |gone: &[String]| {
        company.layer.edit("Items", |rows| rows.retain(|row| !gone.iter().any(|code| code == row.text("ItemCode"))))
    };
    let mut client = company.connect();
    let next = json!({ "cursor": client.call("list_items", json!({}))["nextCursor"] });
    delete(&codes[..40]);
    delete(&codes[49..50]);
    assert_eq!(client.call("list_items", next.clone()).column("ItemCode"), codes[50..100]);
    delete(&codes[..50]);
    assert_mentions(&client.error("list_items", next), &["cursor", "again"]);
}

#[test]
fn a_cursor_does_not_follow_a_row_that_moves_by_a_field_outside_the_result() {
    let company = Company::start();
    let by_total = sorted(company.live("Invoices", |_| true), &["-DocTotal", "DocEntry"]);
    let mut client = company.connect();
    let mut arguments = json!({ "fields": ["DocEntry"], "orderBy": "DocTotal DESC" });
    arguments["cursor"] = client.call("list_invoices", arguments.clone())["nextCursor"].clone();
    company.layer.edit("Invoices", |rows| {
        let last_shown = rows.iter_mut().find(|row| row.get("DocEntry") == by_total[49].get("DocEntry"));
        last_shown.unwrap().set("DocTotal", by_total[80].get("DocTotal").clone());
    });
    let next = client.call("list_invoices", arguments).table(&["DocEntry"]);
    assert_eq!(next[..30], table(&by_total[50..80], &["DocEntry"]));
}

#[test]
fn a_cursor_repeats_no_row_after_many_inserts_just_before_it() {
    let company = Company::start();
    let codes = table(&sorted(company.rows("Items"), &["ItemCode"]), &["ItemCode"]).concat();
    let mut client = company.connect();
    let next = json!({ "limit": 5, "cursor": client.call("list_items", json!({ "limit": 5 }))["nextCursor"] });
    company.layer.edit("Items", |rows| {
        let copy = |number| rows[0].clone().with("ItemCode", text(&format!("{}-{number}", codes[3])));
        let added: Vec<_> = (0..20).map(copy).collect();
        rows.extend(added);
    });
    assert_eq!(client.call("list_items", next).column("ItemCode"), codes[5..10]);
}

#[test]
fn a_group_that_vanishes_between_two_pages_hides_no_other() {
    let company = Company::start();
    let customers: Vec<_> =
        grouped(company.live("Orders", |_| true), |row| row.text("CardCode").to_owned()).into_keys().collect();
    company.layer.switch(|switches| switches.page_cap = Some(40));
    let (layer, gone) = (Arc::clone(&company.layer), customers[0].clone());
    company.server.hook(move |request| {
        if request.target.contains("$skip") {
            layer.edit("Orders", |rows| rows.retain(|row| row.text("CardCode") != gone));
        }
        Action::Pass
    });
    let arguments = json!({ "groupBy": ["CardCode"], "limit": 500 });
    let found = company.roomy_program().connect().all_rows("aggregate_orders", arguments, &["CardCode"]).concat();
    assert!(found.ends_with(&customers[1..]), "{} groups for {}", found.len(), customers.len());
}

#[test]
fn an_aggregate_counts_each_lasting_row_once_while_others_come_and_go() {
    for refuse_apply in [true, false] {
        let company = Company::start();
        let colleague = Colleague::new(&company);
        let groups = grouped(company.live("Orders", |_| true), |order| order.text("CardCode").to_owned());
        let row = |(code, rows): (String, Vec<Row>)| vec![code, shown(rows.len()), shown(sum(&rows, "DocTotal"))];
        let expected: Vec<_> = groups.into_iter().map(row).collect();
        company.layer.switch(|switches| (switches.refuse_apply, switches.page_cap) = (refuse_apply, Some(40)));
        company.server.hook(move |_| {
            colleague.work();
            Action::Pass
        });
        let measures = json!([{ "op": "count" }, { "op": "sum", "field": "DocTotal" }]);
        let arguments = json!({ "groupBy": [{ "field": "CardCode" }], "measures": measures, "limit": 500 });
        let mut client = company.roomy_program().connect();
        let mut rows = client.all_rows("aggregate_orders", arguments, &["CardCode", "count", "sum_DocTotal"]);
        rows.retain(|row| row[0] != PASSING);
        rows.sort();
        assert!(rows == expected, "refuse_apply {refuse_apply}: {} groups for {}", rows.len(), expected.len());
    }
}

#[test]
fn an_aggregate_that_loses_a_page_is_an_error_and_not_a_smaller_total() {
    for refuse_apply in [true, false] {
        let company = Company::start();
        company.layer.switch(|switches| (switches.refuse_apply, switches.page_cap) = (refuse_apply, Some(40)));
        let served = AtomicI64::new(0);
        company.server.hook(move |_| match served.fetch_add(1, Ordering::SeqCst) {
            0..6 => Action::Pass,
            _ => Action::reply(500, "application/json", r#"{"error":{"code":"-1","message":"Out of memory"}}"#),
        });
        let arguments = json!({ "groupBy": [{ "field": "CardCode" }], "measures": [{ "op": "count" }] });
        assert_mentions(&company.connect().error("aggregate_orders", arguments), &["Out of memory"]);
    }
}
