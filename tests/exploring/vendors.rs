//! The ready specs, and each vendor's catalog.

use super::*;
use crate::support::mock_sap::MockSap;

fn ready(vendor: &str) -> Program {
    edmcp().arg("explore").arg(vendor)
}

#[test]
fn doctor_tries_the_connection_although_it_has_no_entity_to_read() {
    let site = Site::start();
    for (status, code, expected) in [(401, 1, "FAIL  connection"), (404, 0, "warn  connection S4: it answers")] {
        site.backend.hook(move |_| Action::reply(status, "text/html", "<html>No</html>"));
        let run = site.reach(ready("s4hana")).run(&["doctor"]);
        assert_eq!((run.code, site.downloads()), (Some(code), 1), "{run:?}");
        assert_mentions(&run.stdout, &[expected]);
    }
}

#[test]
fn a_closed_catalog_says_so_and_an_open_one_is_read_to_its_end() {
    let site = Site::start();
    let program = site.reach(ready("s4hana"));
    site.backend.hook(|_| Action::reply(403, "text/html", "<html>No</html>"));
    let closed = program.call("discover_catalog", json!({}));
    assert_eq!([&closed["available"], &closed["rows"]], [&json!(false), &Json::Null]);
    assert_mentions(&closed.text, &["closed", "register_service", "SAP_COM_0449"]);

    let group =
        |url: &str| json!([{ "DefaultSystem": { "Services": [{ "ServiceUrl": url, "Description": "Rowing" }] } }]);
    site.backend.hook(move |request| match &request.target {
        target if target.contains("CATALOGSERVICE") => Action::reply(403, "text/html", "<html>No</html>"),
        target if target.ends_with("=2") => reply(json!({ "value": group("/sap/bc/other") })),
        target if target.ends_with("=1") => {
            reply(json!({ "value": group(TWIN), "@odata.nextLink": "ServiceGroups?$skiptoken=2" }))
        }
        _ => reply(json!({
            "value": group("https://inner.invalid:8/sap/opu/odata4/club/?sap-client=100"),
            "@odata.nextLink": "ServiceGroups?$skiptoken=1",
        })),
    });
    let mut client = program.connect();
    let pages = client.pages("discover_catalog", json!({ "limit": 1, "query": "rowing" }), |_| {});
    assert_eq!(Vec::from_iter(pages.iter().flat_map(|page| page.column("service"))), [CLUB, TWIN]);
    assert_mentions(&pages[0].text, &["\"notAllowed\":1", "OData 2 is closed"]);

    site.backend.hook(move |request| match request.target.contains("CATALOGSERVICE") {
        true => Action::reply(500, "text/plain", "Broken"),
        false => reply(json!({ "value": group(TWIN) })),
    });
    assert_mentions(&program.call("discover_catalog", json!({})).text, &[TWIN, "OData 2 failed", "500"]);
    site.backend.hook(|_| Action::reply(500, "text/plain", "Broken"));
    assert_mentions(&program.connect().error("discover_catalog", json!({})), &["500"]);
    assert_mentions(&program.arg("--demo").refusal(), &["nothing to explore"]);
}

#[test]
fn a_business_central_route_is_read_in_the_chosen_company_with_one_sign_in() {
    const COMPANY: &str = "22222222-2222-2222-2222-222222222222";
    let site = Site::start();
    site.backend.hook(|request| match request.target.split('?').next().unwrap().rsplit('/').next().unwrap() {
        "token" => reply(json!({ "access_token": "made-up-grant", "token_type": "Bearer", "expires_in": 3600 })),
        "companies" => reply(json!({ "value": [{ "id": COMPANY, "name": "Club" }] })),
        "apicategoryroutes" => reply(json!({ "value": [{ "route": "v2.0" }, { "route": "club/boats/v1.0" }] })),
        "$metadata" => Action::reply(200, "application/xml", METADATA),
        _ => reply(json!({ "value": [{ "system": "sweep" }] })),
    });
    let (url, cache) = (site.backend.url(""), site.folder.path().to_str().unwrap());
    let settings = [
        ("URL", &*url),
        ("AUTHORITY_HOST", &url),
        ("ALLOW_HTTP", "1"),
        ("CACHE_DIR", cache),
        ("TENANT_ID", "club.example"),
        ("AUTH", "service-principal"),
        ("CLIENT_ID", "id"),
        ("CLIENT_SECRET", "made-up-secret"),
        ("DEFAULT_ENVIRONMENT", "Live"),
    ];
    let mut client = settings
        .iter()
        .fold(ready("business-central"), |it, (name, value)| it.set(&format!("BC_{name}"), value))
        .connect();
    assert_eq!(client.call("discover_catalog", json!({})).column("service"), ["/api/club/boats/v1.0", "/api/v2.0"]);
    assert_eq!(client.call("query_entities", json!({ "entity": "rigs" }))["company"], "Club");
    let custom = json!({ "service": "club/boats/v1.0", "entity": "rigs", "environment": "Test", "company": "club" });
    assert_eq!(client.call("query_entities", custom).column("system"), ["sweep"]);
    assert_eq!(
        client.call("list_services", json!({ "environment": "test" })).column("service"),
        ["/api/club/boats/v1.0"]
    );
    let paths =
        site.backend.requests().into_iter().map(|it| it.target.split('?').next().unwrap().replace(COMPANY, "ID"));
    assert_eq!(
        Vec::from_iter(paths.map(|path| path.replace("/v2.0/club.example", ""))),
        [
            "/club.example/oauth2/v2.0/token",
            "/Live/api/v2.0/companies",
            "/Live/api/v2.0/apicategoryroutes",
            "/Live/api/v2.0/$metadata",
            "/Live/api/v2.0/companies(ID)/Rigs",
            "/Test/api/v2.0/companies",
            "/Test/api/club/boats/v1.0/$metadata",
            "/Test/api/club/boats/v1.0/companies(ID)/Rigs",
        ]
    );
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn recorded_catalogs_are_understood() {
    let recorded = |name| -> Json {
        let path = format!("{}/../shared/corpus/s4/responses/{name}.json", env!("CARGO_MANIFEST_DIR"));
        serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
    };
    let (v2, v4, site) = (recorded("v2-catalog-services"), recorded("v4-catalog-page-nextlink"), Site::start());
    site.backend.hook(move |request| match &request.target {
        target if target.contains("$skiptoken=5") => reply(json!({ "value": [] })),
        target => reply(if target.contains("ServiceGroups") { &v4 } else { &v2 }.clone()),
    });
    let paths = site.reach(ready("s4hana")).connect().all_rows("discover_catalog", json!({}), &["service"]).concat();
    // Five and ten, of which one is listed twice.
    assert_eq!(paths.len(), 14);
    assert!(paths.contains(&"/sap/opu/odata4/aif/msgmonitoring_api/default/iwbep/common/0001".into()));
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn every_entity_of_a_large_service_can_be_described() {
    let site = Site::start();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/s4/v4-draft-purchase-order-large.xml");
    site.publish(&std::fs::read_to_string(file).unwrap());
    let mut client = site.reach(ready("s4hana")).connect();
    let entities = client.call("register_service", json!({ "path": CLUB }))["entities"].as_array().unwrap().clone();
    let described = entities.iter().map(|entity| client.call("describe_entity", json!({ "entity": entity })));
    assert_eq!((entities.len(), described.filter(|it| it["note"].is_string()).count()), (39, 1));
}

#[test]
#[ignore = "needs mock-sap"]
fn every_service_of_mock_sap_is_discovered_registered_and_queried() {
    let (mock, cache) = (MockSap::start(), TempDir::new().unwrap());
    let mut client = mock.reach(ready("s4hana")).set("S4_CACHE_DIR", cache.path()).connect();
    let catalog = client.call("discover_catalog", json!({}));
    assert_eq!([&catalog["complete"], &catalog["notAllowed"]], [&json!(true), &Json::Null]);
    let (services, mut sets, mut records) = (catalog.column("service"), 0, 0);
    for service in &services {
        client.call("register_service", json!({ "path": service }));
        for row in client.all_rows("describe_service", json!({ "service": service }), &["entity", "key"]) {
            let (entity, key) = (&row[0], Vec::from_iter(row[1].split(", ")));
            let page = client
                .call("query_entities", json!({ "service": service, "entity": entity, "limit": 2, "withTotal": true }));
            let counted = client.call("aggregate_entities", json!({ "service": service, "entity": entity }));
            assert_eq!(counted.column("count"), [page["total"].to_string()], "{service} {entity}");
            sets += 1;
            let Some(first) = page.table(&key).into_iter().next() else { continue };
            let by_key = Json::from_iter(key.iter().copied().zip(first.clone()));
            let record = client.call("get_entity", json!({ "service": service, "entity": entity, "key": by_key }));
            assert_eq!(Vec::from_iter(key.iter().map(|name| crate::support::cell(&record[name]))), first);
            records += 1;
        }
    }
    assert_eq!(client.call("list_services", json!({})).column("service").len(), services.len());
    // Eight of its sets start empty.
    assert_eq!((services.len(), sets, records), (15, 48, 40));
}
