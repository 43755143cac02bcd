//! What gets in and out.

use super::*;

#[test]
fn a_path_outside_the_policy_sends_nothing() {
    let site = Site::start();
    let mut client = site.explore("paths = ['/sap/opu/odata4/club']").connect();
    let with_host = site.backend.url(CLUB);
    for path in
        [TWIN, "/sap/opu/odata4/club/../twin", "/sap/opu/odata4/club/%2E%2E/twin", "/sap/opu/odata4/club2", &with_host]
    {
        client.error("register_service", json!({ "path": path }));
        client.error("query_entities", json!({ "service": path, "entity": "boats" }));
        client.error("refresh_metadata", json!({ "service": path }));
    }
    assert!(site.backend.requests().is_empty());
    assert_eq!(client.call("register_service", json!({ "path": CLUB.to_uppercase() }))["service"], CLUB);
}

#[test]
fn what_is_denied_is_reached_by_no_tool_and_no_navigation() {
    let site = Site::start();
    let mut client =
        site.explore(&format!("{PATHS}deny_sets = ['Fines']\ndeny_fields = ['Members/Weight', 'Street']")).connect();
    assert_eq!(
        client.call("register_service", json!({ "path": CLUB }))["entities"],
        json!(["boats", "members", "rigs"])
    );
    client.call("describe_service", json!({}));
    client.call("describe_entity", json!({ "entity": "Members" }));
    client.call("describe_entity", json!({ "entity": "boats" }));
    assert_mentions(&client.call("query_entities", json!({ "entity": "members", "fields": ["Home"] })).text, &["City"]);
    let uri = "metadata://~/%2Fsap%2Fopu%2Fodata4%2Fclub/members";
    assert_mentions(&client.request("resources/read", json!({ "uri": uri }))["result"].to_string(), &["Home/City"]);

    // A service may ignore `$select`.
    let cox = json!({ "Id": 1, "Name": "Ines", "Weight": 51, "PortalPassword": "x" });
    site.backend
        .hook(move |_| reply(json!({ "value": [{ "Code": "A", "Cox": cox, "Penalties": [{ "Offence": "y" }] }] })));
    let boats = client.call("query_entities", json!({ "entity": "boats", "fields": ["Code"], "expand": ["Cox"] }));
    assert_mentions(&boats.text, &["Ines"]);
    let seen = Json::from(client.received.clone()).to_string();
    for hidden in ["Weight", "PortalPassword", "Gender", "Street", "Fine", "Penalties", "Offence", "Lock"] {
        assert!(!seen.contains(hidden), "{hidden}: {seen}");
    }

    site.backend.take_requests();
    let test = |field| json!([{ "field": field, "op": "notNull" }]);
    for arguments in [
        json!({ "entity": "Fines" }),
        json!({ "entity": "open_fines" }),
        json!({ "entity": "boats", "expand": ["Penalties"] }),
        json!({ "entity": "boats", "where": test("Cox/Weight") }),
        json!({ "entity": "boats", "expand": ["Cox"], "fields": ["Cox/Weight"] }),
        json!({ "entity": "members", "where": test("PortalPassword") }),
        json!({ "entity": "members", "orderBy": [{ "field": "Weight" }] }),
    ] {
        client.error("query_entities", arguments);
    }
    client.error("aggregate_entities", json!({ "entity": "members", "groupBy": [{ "field": "Home/Street" }] }));
    assert!(site.backend.requests().is_empty());
}

#[test]
fn a_key_sets_no_other_argument() {
    let site = Site::start();
    let mut client = site.explore(PATHS).connect();
    let rig = client.call("query_entities", json!({ "service": CLUB, "entity": "rigs" })).column("system").remove(0);
    let found = client.call("get_entity", json!({ "entity": "rigs", "key": { "system": rig }, "system": "default" }));
    assert_eq!(found["system"], rig);
    let error = client.error("get_entity", json!({ "entity": "boats", "key": { "Code": "A", "system": "other" } }));
    assert_mentions(&error, &["not in the key of boats", "Code"]);
}

#[test]
fn a_write_needs_the_policy_the_mode_and_its_own_preview() {
    let site = Site::start();
    let writes = |program: &Program| {
        let tools = program.connect().tools().into_iter().filter(|tool| tool["annotations"]["readOnlyHint"] == false);
        Vec::from_iter(tools.map(|tool| tool["name"].as_str().unwrap().to_owned()))
    };
    assert_eq!(writes(&site.explore(PATHS).set("S4_MODE", "write").set("S4_ALLOW_DELETE", "1")), [""; 0]);
    let program = site.explore(&format!("{PATHS}{RENAME}"));
    assert_eq!(writes(&program), [""; 0]);
    let program = program.set("S4_MODE", "write");
    assert_eq!(writes(&program), ["update_entity", "activate_draft"]);
    assert!(writes(&program.clone().set("S4_ALLOW_DELETE", "1")).contains(&"delete_entity".into()));

    let mut client = program.connect();
    let code = client.call("query_entities", json!({ "service": CLUB, "entity": "boats" })).column("Code").remove(0);
    let change = |service, values: Json, token: &Json| json!({ "service": service, "entity": "Boats", "key": { "Code": code }, "values": values, "confirmToken": token });
    let name = || json!({ "Name": "Heron" });
    assert_mentions(&client.error("update_entity", change(CLUB, json!({ "Seats": 2 }), &Json::Null)), &["Seats"]);
    let member = json!({ "service": CLUB, "entity": "members", "key": { "Id": 1 }, "values": name() });
    assert_mentions(&client.error("update_entity", member), &["no update_entity for members", "boats"]);
    let token = client.call("update_entity", change(CLUB, name(), &Json::Null))["confirmToken"].clone();
    client.error("update_entity", change(TWIN, name(), &token));
    assert!(site.books.writes().is_empty());
    client.call("update_entity", change(CLUB, name(), &token));
    client.error("update_entity", change(CLUB, name(), &token));
    assert_eq!(site.books.writes().len(), 1);
    assert_eq!(
        client.call("get_entity", json!({ "service": CLUB, "entity": "boats", "key": { "Code": code } }))["Name"],
        "Heron"
    );
}

#[test]
fn lines_that_a_create_names_can_still_be_expanded() {
    let site = Site::start();
    let write = "writes = [{ path = '/sap/opu/odata4/club', set = 'Boats', create = ['Code', 'Penalties/Offence'] }]";
    let mut client = site.explore(&format!("{PATHS}{write}")).set("S4_MODE", "write").connect();
    let values = json!({ "Code": "Z", "Penalties": [{ "Offence": "Late" }] });
    let preview = client.call("create_entity", json!({ "service": CLUB, "entity": "boats", "values": values }));
    assert_mentions(&preview.text, &["Late", "confirmToken"]);
    site.backend.hook(|_| reply(json!({ "value": [{ "Code": "A", "Penalties": [{ "Id": 1, "Offence": "Early" }] }] })));
    assert_mentions(
        &client.call("query_entities", json!({ "entity": "boats", "expand": ["Penalties"] })).text,
        &["Early"],
    );
}
