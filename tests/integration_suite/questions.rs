//! Answers, against the tenant's own rows.

use std::fs;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use edmcp_demo::Row;
use edmcp_demo::standard::invented_file;
use edmcp_runtime::contract::Value;
use tempfile::TempDir;

use super::*;
use crate::support::{Action, assert_mentions, cell, wait_until};

/// The ids of those that pass, latest first.
fn messages(tenant: &Hosted<Tenant>, keeps: impl Fn(&Row) -> bool) -> Vec<String> {
    let mut rows = tenant.rows("MessageProcessingLogs");
    rows.sort_by(|one, other| other.get("LogEnd").cmp(one.get("LogEnd")));
    rows.iter().filter(|row| keeps(row)).map(|row| row.text("MessageGuid").into()).collect()
}

#[test]
fn messages_are_whole_beyond_the_pages_of_a_thousand() {
    let tenant = tenant();
    let mut client = program(&tenant).connect();
    let all = messages(&tenant, |_| true);
    assert!(all.len() > 2000);
    assert_eq!(client.all_rows("list_messages", json!({ "limit": 500 }), &["MessageGuid"]).concat(), all);

    // The service cannot test a nested field, so every page is read.
    let finance = json!({ "where": [when("IntegrationArtifact/PackageId", "eq", "Finance")], "limit": 500 });
    let invoices = messages(&tenant, |row| row.text("IntegrationFlowName") == "Invoice_Export");
    assert_eq!(client.all_rows("list_messages", finance, &["MessageGuid"]).concat(), invoices);

    tenant.take_urls();
    let counts = client.call("aggregate_messages", json!({ "groupBy": [{ "field": "Status" }] }));
    let count = |status: &str| [status.into(), messages(&tenant, |row| row.text("Status") == status).len().to_string()];
    assert_eq!(counts.table(&["Status", "count"]), ["COMPLETED", "FAILED", "RETRY"].map(count));
    assert_eq!(tenant.take_urls().matches("$skip=").count(), 2);
}

#[test]
fn a_set_without_options_is_filtered_sorted_and_cut_here() {
    let tenant = tenant();
    let range = |number: usize| Row::default().with("Name", Value::Text(format!("R{number:04}").into()));
    tenant.imitation.edit("NumberRanges", |rows| *rows = (0..2100).map(range).collect());
    let last = json!({
        "where": [when("Name", "endswith", "7")], "orderBy": [{ "field": "Name", "direction": "desc" }],
        "fields": ["Name"], "limit": 2, "withTotal": true,
    });
    let found = program(&tenant).call("list_number_ranges", last);
    assert_eq!((&found["rows"], &found["total"]), (&json!([["R2097"], ["R2087"]]), &json!(210)));
}

#[test]
fn a_flow_is_found_by_its_version_or_as_the_active_one() {
    let tenant = tenant();
    let mut client = program(&tenant).connect();
    for version in [json!("1.0.7"), json!("active"), Json::Null] {
        assert_eq!(client.call("get_flows", json!({ "Id": "Order_Intake", "Version": version }))["Version"], "1.0.7");
    }
    assert_mentions(&client.error("get_flows", json!({ "Id": "Order_Intake", "Version": "9" })), &["not found"]);
}

#[test]
fn failed_messages_come_twenty_at_a_time_each_with_its_own_error() {
    let tenant = tenant();
    let mut client = program(&tenant).connect();
    let pages = client.pages("get_failed_messages", json!({ "limit": 500 }), |_| {});
    let rows: Vec<_> = pages.iter().flat_map(|page| page.table(&["MessageGuid", "Error"])).collect();
    let failed = messages(&tenant, |row| row.text("Status") == "FAILED");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row[0].clone())), failed);
    rows.iter().for_each(|row| assert_mentions(&row[1], &[&row[0], "Cause: "]));
    assert_eq!((&pages[0]["count"], tenant.take_urls().matches("/$value").count()), (&json!(20), failed.len()));

    let day = json!({
        "flow": "Order_Intake", "status": "RETRY", "since": "2026-06-05T02:00:00+02:00", "until": "2026-06-12T00:00:00Z",
    });
    let expected = messages(&tenant, |row| {
        let is_within = ("2026-06-05".."2026-06-12").contains(&row.get("LogEnd").to_string().as_str());
        is_within && row.text("Status") == "RETRY" && row.text("IntegrationFlowName") == "Order_Intake"
    });
    assert!(!expected.is_empty());
    assert_eq!(client.call("get_failed_messages", day).column("MessageGuid"), expected);
}

#[test]
fn error_texts_are_read_together_and_a_bad_one_spoils_no_other() {
    static WAITING: AtomicUsize = AtomicUsize::new(0);
    let tenant = tenant();
    tenant.server.hook(|request| {
        if !request.target.ends_with("$value") {
            return Action::Pass;
        }
        WAITING.fetch_add(1, SeqCst);
        wait_until("all four texts are asked for", || WAITING.load(SeqCst) >= 4);
        match request.target.split('\'').nth(1) {
            Some("DEMO0000") => Action::reply(200, "text/plain", "at é\u{1b}[2J\n".repeat(100_000)),
            Some("DEMO0023") => Action::reply(403, "text/plain", ""),
            Some("DEMO0046") => Action::reply(204, "text/plain", ""),
            _ => Action::Pass,
        }
    });
    let errors = program(&tenant).call("get_failed_messages", json!({ "limit": 4 })).column("Error");
    assert!(errors[0].starts_with("at é") && errors[0].chars().count() <= 801 && !errors[0].contains('\u{1b}'));
    assert_mentions(&errors[1], &["Not read", "403"]);
    assert_eq!(errors[2], "null");
    assert_mentions(&errors[3], &["DEMO0069"]);
}

#[test]
fn a_404_means_no_error_text_only_if_the_service_itself_says_so() {
    let tenant = tenant();
    tenant.server.hook(|request| {
        match request.target.split('\'').nth(1).filter(|_| request.target.ends_with("$value")) {
            Some("DEMO0000") => Action::reply(404, "text/html", "<html>No route</html>"),
            Some(_) => {
                Action::reply(404, "application/xml", r#"<error xmlns="m"><message>Not found</message></error>"#)
            }
            None => Action::Pass,
        }
    });
    let errors = program(&tenant).call("get_failed_messages", json!({ "limit": 2 })).column("Error");
    assert_mentions(&errors[0], &["Not read", "404"]);
    assert_eq!(errors[1], "null");
}

#[test]
fn no_failures_of_a_flow_come_with_a_note_on_its_id() {
    let tenant = tenant();
    let note = |flow| program(&tenant).call("get_failed_messages", json!({ "flow": flow }))["note"].clone();
    assert_mentions(&cell(&note("Order Intake")), &["list_deployed_artifacts"]);
    assert_eq!(note("Order_Intake"), Json::Null);
}

#[test]
fn files_are_exported_byte_for_byte() {
    let (tenant, folder) = (tenant(), TempDir::new().unwrap());
    let mut client = program(&tenant).set("CPI_EXPORT_DIR", folder.path()).connect();
    for (arguments, set, key) in [
        (json!({ "entity": "flows", "Id": "Order_Intake" }), "IntegrationDesigntimeArtifacts", "Order_Intake,1.0.7"),
        (json!({ "entity": "packages", "Id": "Sales" }), "IntegrationPackages", "Sales"),
        (json!({ "entity": "custom_tags" }), "CustomTagConfigurations", "CustomTags"),
        (
            json!({ "entity": "log_files", "Name": "ljs_trace_1.log", "Application": "it-cpi" }),
            "LogFiles",
            "ljs_trace_1.log,it-cpi",
        ),
    ] {
        let saved = client.call("export_file", arguments);
        assert_eq!(fs::read(cell(&saved["path"])).unwrap(), invented_file(set, key, "content"));
    }
    tenant.take_urls();
    assert_mentions(&client.error("export_file", json!({ "entity": "packages", "Id": "Logistics" })), &["is a draft"]);
    assert_eq!((fs::read_dir(folder.path()).unwrap().count(), tenant.take_urls().lines().count()), (4, 1));
}
