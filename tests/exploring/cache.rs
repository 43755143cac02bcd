//! Documents on disk.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use super::*;
use crate::support::wait_until;

fn cached(site: &Site) -> Vec<PathBuf> {
    let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    list(site.folder.path().join("cache")).flat_map(list).collect()
}

fn register(program: &Program) -> Json {
    program.call("register_service", json!({ "path": CLUB }))["entities"].clone()
}

#[test]
fn a_document_is_fetched_once_for_each_system_and_a_new_policy_applies_to_it() {
    let site = Site::start();
    let program = site.explore(PATHS);
    let mut client = program.connect();
    let calls = [(); 5].map(|()| client.begin("query_entities", json!({ "service": CLUB, "entity": "boats" })));
    calls.into_iter().for_each(|id| drop(client.outcome(id).unwrap()));
    assert_eq!(program.call("list_services", json!({})).column("service"), [CLUB]);
    assert_eq!(register(&site.explore(&format!("{PATHS}deny_sets = ['Fines']"))), json!(["boats", "members", "rigs"]));
    assert_eq!(site.downloads(), 1);

    let other_client = program.clone().set("S4_SAP_CLIENT", "200");
    assert_eq!(other_client.call("list_services", json!({}))["count"], 0);
    register(&other_client);
    assert_eq!((site.downloads(), cached(&site).len()), (1, 2));
    assert_eq!(site.explore("paths = ['/elsewhere']").call("list_services", json!({}))["count"], 0);
}

#[test]
fn a_slow_download_holds_up_no_other_service() {
    static ASKED: AtomicBool = AtomicBool::new(false);
    static OTHER_IS_DONE: AtomicBool = AtomicBool::new(false);
    let site = Site::start();
    let mut client = site.explore(PATHS).connect();
    client.call("register_service", json!({ "path": TWIN }));
    site.backend.hook(|request| {
        if request.target.contains(CLUB) {
            ASKED.store(true, SeqCst);
            wait_until("the other service is loaded", || OTHER_IS_DONE.load(SeqCst));
        }
        Action::Pass
    });
    let slow = client.begin("register_service", json!({ "path": CLUB }));
    wait_until("the slow document is asked for", || ASKED.load(SeqCst));
    client.call("refresh_metadata", json!({ "service": TWIN }));
    OTHER_IS_DONE.store(true, SeqCst);
    assert_eq!(client.outcome(slow).unwrap()["service"], CLUB);
}

#[test]
fn a_damaged_or_foreign_file_is_fetched_again() {
    let site = Site::start();
    let program = site.explore(PATHS);
    let entities = register(&program);
    let file = cached(&site).remove(0);
    let whole = fs::read_to_string(&file).unwrap();
    let damages = [
        Vec::new(),
        whole.as_bytes()[..whole.len() / 2].to_vec(),
        whole.replace("Boats", "Goats").into(),
        whole.replace("\"format\":1", "\"format\":2").into(),
        vec![0xff; 100],
    ];
    for damaged in damages {
        fs::write(&file, damaged).unwrap();
        site.downloads();
        assert_eq!([register(&program), register(&program)], [entities.clone(), entities.clone()]);
        assert_eq!((site.downloads(), cached(&site)), (1, vec![file.clone()]));
    }
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_a_warning() {
    let site = Site::start();
    let mut client = site.explore(PATHS).set_file("S4_CACHE_DIR", "a file").connect();
    client.call("register_service", json!({ "path": CLUB }));
    assert_eq!(client.call("list_services", json!({})).column("service"), [CLUB]);
    assert_mentions(&client.close().stderr, &["is not cached"]);
}

#[test]
fn a_refresh_takes_a_new_document_and_keeps_the_old_one_if_it_fails() {
    let site = Site::start();
    let program = site.explore(PATHS);
    let mut client = program.connect();
    client.call("register_service", json!({ "path": CLUB }));
    assert_eq!(client.call("refresh_metadata", json!({}))["changed"], false);
    site.publish(&METADATA.replace("\"Rigs\"", "\"Oars\""));
    assert_eq!(client.call("refresh_metadata", json!({}))["changed"], true);
    for unusable in ["<html>Sign in</html>", METADATA.split_at(900).0] {
        site.publish(unusable);
        assert_mentions(&client.error("refresh_metadata", json!({})), &[CLUB, "$metadata"]);
        client.call("describe_entity", json!({ "entity": "oars" }));
        program.call("describe_entity", json!({ "entity": "oars" }));
    }
}
