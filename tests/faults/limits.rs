//! Input past each stated limit is refused by name, in a process that has little memory.

use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use http::Response;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::business_central;
use crate::business_one::company::{Company, when};
use crate::standard::hosted::folder;
use crate::support::{Action, Program, Run, Then, assert_mentions, edmcp};

const ENTITY: &str = "[entities.things]\nset = 'Things'\nfields = ['Id']";
const KEYED: &str = "<Key><PropertyRef Name='Id'/></Key><Property Name='Id' Type='Edm.Int32' Nullable='false'/>";

/// An allocation beyond so many megabytes of heap kills it.
fn capped(program: Program, megabytes: u32) -> Program {
    program.launched_by("sh", &["-c", &format!("ulimit -d {} && exec \"$0\" \"$@\"", megabytes * 1024)])
}

fn document(references: &str, types: &str) -> String {
    format!(
        "<Edmx Version='4.0'>{references}<DataServices><Schema Namespace='N'>{types}<EntityContainer Name='C'>\
         <EntitySet Name='Things' EntityType='N.Thing'/></EntityContainer></Schema></DataServices></Edmx>"
    )
}

fn things(references: &str, more: &str) -> String {
    document(references, &format!("<EntityType Name='Thing'>{KEYED}</EntityType>{more}"))
}

fn generate(folder: &TempDir, megabytes: u32) -> Run {
    let out = TempDir::new().unwrap();
    capped(edmcp(), megabytes).arg("generate").arg(folder.path()).arg("--out").arg(out.path().join("out")).run(&[])
}

#[track_caller]
fn assert_refused(folder: &TempDir, megabytes: u32, says: &str) {
    let run = generate(folder, megabytes);
    assert!(run.code == Some(1) && run.stderr.len() < 100_000, "{:?} after {} bytes", run.code, run.stderr.len());
    assert_mentions(&run.stderr, &[says]);
}

#[test]
fn a_document_of_64_mb_is_read_and_one_past_the_limit_is_not_begun() {
    let note = format!("<Annotation Term='N.Note' String='{}'/>", "x".repeat(1000));
    let large = folder(
        "odata",
        &things("", &format!("<Annotations Target='N.Other'>{}</Annotations>", note.repeat(64_000))),
        ENTITY,
    );
    let run = generate(&large, 200);
    assert_eq!(run.code, Some(0), "{run:?}");
    assert_eq!(generate(&large, 50).code.filter(|code| *code == 0), None, "the cap does not bite");

    File::options().write(true).open(large.path().join("metadata.xml")).unwrap().set_len(128_000_001).unwrap();
    assert_refused(&large, 50, "larger than the limit of 128 MB");
}

#[test]
fn documents_that_would_not_end_are_refused() {
    let entities: String = (1..30).map(|n| format!("<!ENTITY e{n} '&e{0};&e{0};'>", n - 1)).collect();
    let looped = format!(
        "<EntityType Name='Thing' BaseType='N.Base'/><EntityType Name='Base' BaseType='N.Thing'>{KEYED}</EntityType>"
    );
    for (metadata, megabytes, says) in [
        (format!("<!DOCTYPE Edmx [<!ENTITY e0 'x'>{entities}]><Edmx>&e29;</Edmx>"), 50, "DTD"),
        (things("", &"<a>".repeat(1_000_000)), 50, "deeper than the limit of 100"),
        (things("", &"<a/>".repeat(4_000_000)), 600, "more elements than the limit"),
        (document("", &looped), 50, "form a loop"),
        (format!("[{}0]", "0,".repeat(5_000_000)), 50, "is JSON"),
    ] {
        assert_refused(&folder("odata", &metadata, ENTITY), megabytes, says);
    }
}

#[test]
fn a_reference_is_never_fetched() {
    let elsewhere = Company::start().server;
    let reference = format!("<Reference Uri='{}'><Include Namespace='Far'/></Reference>", elsewhere.url("/$metadata"));
    assert_eq!(generate(&folder("odata", &things(&reference, ""), ENTITY), 50).code, Some(0));
    let derived = document(&reference, "<EntityType Name='Thing' BaseType='Far.Base'/>");
    assert_refused(&folder("odata", &derived, ENTITY), 50, "`Far.Base` is not declared");
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn specs_that_would_not_end_are_refused() {
    let wrong_names: String = (0..20_000).map(|n| format!("'Wrong{n}',")).collect();
    let properties: String = (0..2000).map(|n| format!("<Property Name='Field{n}' Type='Edm.Int32'/>")).collect();
    let wide = document("", &format!("<EntityType Name='Thing'>{KEYED}{properties}</EntityType>"));
    for (more, says) in [
        (format!("{ENTITY}\nwhere = {}", "[".repeat(100_000)), "invalid TOML"),
        (format!("{ENTITY}\nwhere = {}", "{a=".repeat(100_000)), "invalid TOML"),
        (format!("{ENTITY}\n{}a = 1", "a.".repeat(100_000)), "invalid TOML"),
        (format!("[entities.things]\nset = 'Things'\nfields = [{wrong_names}]"), "20000 errors"),
    ] {
        assert_refused(&folder("odata", &wide, &more), 100, says);
    }
}

#[test]
fn arguments_past_a_limit_send_nothing() {
    let company = Company::start();
    let mut client = capped(company.program(), 100).connect();
    let test = when("ItemCode", "eq", "A");
    for (arguments, says) in [
        (json!({ "where": vec![&test; 26], "anyOf": vec![&test; 25] }), "At most 50 conditions"),
        (json!({ "where": [{ "field": "ItemCode", "op": "in", "values": vec!["A"; 1001] }] }), "At most 1000 values"),
        (json!({ "where": [when("ItemCode", "eq", "A".repeat(1001))] }), "At most 1000 characters"),
        (json!({ "query": "A".repeat(101) }), "At most 100 characters"),
        (json!({ "orderBy": vec![json!({ "field": "ItemCode" }); 21] }), "At most 20 sort fields"),
        (json!({ "where": "[".repeat(500_000) }), "recursion limit"),
        (json!({ "cursor": "A".repeat(900_000) }), "cursor does not belong"),
        (json!({ "fields": ["A".repeat(900_000)] }), "is not a field"),
    ] {
        let error = client.error("list_items", arguments);
        assert!(error.contains(says) && error.len() < 2000, "{says}: {error}");
    }
    client.write_line(&"[".repeat(500_000));
    client.write_line(&"x".repeat(150 << 20));
    assert!(company.server.requests().is_empty());
    assert_mentions(
        &client.error("list_items", json!({ "where": vec![when("ItemCode", "eq", "A".repeat(900)); 10] })),
        &["8000"],
    );
    assert_eq!(client.call("list_items", json!({ "limit": 1 }))["count"], 1);
}

#[test]
fn responses_past_a_limit_are_errors() {
    let company = Company::start();
    let mut client = capped(company.program(), 150).connect();
    let every_row = json!([when("ItemCode", "contains", "%"), { "field": "ItemCode", "op": "notNull" }]);
    let scan = json!({ "anyOf": every_row, "measures": [{ "op": "count" }] });
    client.call("aggregate_items", scan.clone());
    let deep = |open: &str, close: &str| format!("{}0{}", open.repeat(200_000), close.repeat(200_000));
    for (body, says) in [
        (deep(r#"{"value":"#, "}"), "not rows"),
        (format!(r#"{{"value":[{{"ItemCode":{}}}]}}"#, deep("[", "]")), "nested data"),
        (format!(r#"{{"error":{}}}"#, deep("[", "]")), "not rows"),
        (r#"{"odata.count":5000001,"value":[{"ItemCode":"A"}]}"#.into(), "more than 5000000 rows"),
    ] {
        company.server.hook(move |_| Action::reply(200, "application/json", body.clone()));
        assert_mentions(&client.error("aggregate_items", scan.clone()), &[says]);
    }
    company.server.hook(|_| Action::Unfinished(Response::new(vec![b' '; 1 << 20].into()), Then::Repeat));
    assert_mentions(&client.error("aggregate_items", scan), &["over 64 MiB"]);
}

#[test]
fn a_set_without_end_stops_at_the_limit_of_groups_or_of_pages() {
    let site = business_central::Site::start();
    let mut client = capped(site.program(), 100).connect();
    client.call("list_items", json!({ "limit": 1 }));
    for (size, says, pages) in [(20_000, "more than 200000 groups", 11), (1, "do not end", 10_000)] {
        let sent = Arc::new(AtomicUsize::new(0));
        let turns = Arc::clone(&sent);
        site.0.server.hook(move |request| {
            let turn = turns.fetch_add(1, SeqCst);
            let rows: Json = (0..size).map(|row| json!({ "id": format!("{turn}-{row}") })).collect();
            super::rig::page(request, rows, &format!("$skiptoken={turn}"))
        });
        let grouped = json!({ "groupBy": [{ "field": "id" }], "measures": [{ "op": "count" }] });
        assert_mentions(&client.error("aggregate_items", grouped), &[says]);
        assert_eq!(sent.load(SeqCst), pages);
    }
}
