//! Documents, responses and a server that were not written here.

use std::fs;

use edmcp_demo::s4hana::Gateway;
use serde_json::{Value as Json, json};

use super::{FOLDER, company, program};
use crate::standard::hosted::{Hosted, contract, copied, folder, read};
use crate::standard::sweep::sweep;
use crate::support::mock_sap::MockSap;
use crate::support::{Action, assert_mentions, cell};

fn corpus(name: &str) -> String {
    read(&format!("../shared/corpus/s4/{name}"))
}

/// Answers every request with a recorded body.
fn replay(system: &Hosted<Gateway>, status: u16, name: &str) -> Json {
    let body = corpus(&format!("responses/{name}"));
    let recorded = serde_json::from_str(&body).unwrap();
    system.server.hook(move |_| Action::reply(status, "application/json", body.clone()));
    recorded
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn the_real_documents_give_the_same_contract_as_the_small_ones() {
    let (small, real) = (copied(FOLDER), copied(FOLDER));
    for (own, document) in [
        ("business-partner.xml", "v2-business-partner-b.xml"),
        ("sales-order.xml", "v2-sales-order.xml"),
        ("purchase-order.xml", "v4-purchase-order-api.xml"),
    ] {
        fs::write(real.path().join(own), corpus(document)).unwrap();
    }
    let (small, real) = (format!("{:#?}", contract(&small)), format!("{:#?}", contract(&real)));
    assert_eq!(small.lines().zip(real.lines()).find(|(small, real)| small != real), None);
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn a_recorded_partner_and_the_recorded_errors_decode() {
    let company = company();
    let mut client = program(&company).connect();
    let recorded = replay(&company, 200, "v2-business-partner.json");
    let partner = client.call("get_business_partners", json!({ "BusinessPartner": recorded["d"]["BusinessPartner"] }));
    assert_eq!(partner.json.as_object().unwrap().len(), 13);
    for (name, value) in partner.json.as_object().unwrap() {
        let expected = match &recorded["d"][name] {
            _ if name == "CreationDate" => json!("2018-02-12"),
            unset if unset == "" => json!(null),
            other => other.clone(),
        };
        assert_eq!(*value, expected, "{name}");
    }

    let error = &replay(&company, 400, "v2-error-business.json")["error"];
    let parts = [&error["code"], &error["message"]["value"], &error["innererror"]["errordetails"][1]["message"]];
    assert_mentions(&client.error("list_sales_orders", json!({})), &parts.map(|part| part.as_str().unwrap()));
    for (status, name) in [(400, "v4-error-application.json"), (404, "v4-error-group-not-published-404.json")] {
        let error = &replay(&company, status, name)["error"];
        let parts = [&error["code"], &error["message"]].map(|part| part.as_str().unwrap());
        assert_mentions(&client.error("list_purchase_orders", json!({})), &parts);
        assert_mentions(&client.error("get_purchase_orders", json!({ "PurchaseOrder": "1" })), &parts[1..]);
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn recorded_draft_entities_decode_by_their_real_document() {
    let fields = [
        "TravelUUID",
        "BeginDate",
        "TotalPrice",
        "CurrencyCode",
        "Confirmed",
        "CreationDateTime",
        "LastChangedAtTravel",
    ];
    let lines = ["BookingID", "FlightDate", "FlightPrice", "CurrencyCode"];
    let spec = format!("[entities.travels]\nset = 'Travel'\nfields = {fields:?}\nnested._Booking = {lines:?}");
    let system = Hosted::gateway(folder("s4hana", &corpus("v4-draft-travel.xml"), &spec));
    let mut client = system.serve().connect();
    let cells = |rows: &Json, names: &[&str]| -> Vec<Vec<String>> {
        rows.as_array().unwrap().iter().map(|row| names.iter().map(|name| cell(&row[name])).collect()).collect()
    };
    let recorded = replay(&system, 200, "v4-draft-travel.json");
    assert_eq!(client.call("list_travels", json!({})).table(&fields), cells(&recorded["value"], &fields));

    let recorded = replay(&system, 200, "v4-draft-travel-expanded.json");
    let found = client.call("list_travels", json!({ "fields": ["_Booking"] }));
    let bookings: Json = serde_json::from_str(&found.column("_Booking")[0]).unwrap();
    assert_eq!(cells(&bookings, &lines), cells(&recorded["value"][0]["_Booking"], &lines));
    assert!(!found.text.contains("_BookSupplement"));
}

/// A document of one set, in the version of a hazard's, for recordings that came without theirs.
fn catalogue(like: &str, path: &str, set: &str, key: &str, other: (&str, &str), more_spec: &str) -> Hosted<Gateway> {
    let document = read(&format!("fixtures/hazards/{like}.xml"));
    let declared = format!(
        r#"<EntityType Name="Entry"><Key><PropertyRef Name="{key}"/></Key><Property Name="{key}" Type="Edm.String"/>
        <Property Name="{}" Type="Edm.{}"/></EntityType><EntityContainer"#,
        other.0, other.1
    );
    let document = document.replacen("<EntityContainer", &declared, 1);
    let document = document.replace(
        "</EntityContainer>",
        &format!(r#"<EntitySet Name="{set}" EntityType="Shop.Entry"/></EntityContainer>"#),
    );
    Hosted::gateway(folder(
        "s4hana",
        &document,
        &format!("path = '{path}'\n[entities.entries]\nset = '{set}'\nfields = ['{}']\n{more_spec}", other.0),
    ))
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn recorded_catalogues_decode_and_their_next_link_is_followed() {
    let path = "/sap/opu/odata/IWFND/CATALOGSERVICE;v=2";
    let system = catalogue("v2-typed-keys", path, "ServiceCollection", "ID", ("UpdatedDate", "DateTime"), "");
    let recorded = replay(&system, 200, "v2-catalog-services.json");
    let found = system.serve().call("list_entries", json!({}));
    assert_eq!(found["count"], recorded["d"]["results"].as_array().unwrap().len());
    assert_eq!(found["rows"][0], json!([recorded["d"]["results"][0]["ID"], "2014-05-26T14:55:46Z"]));
    assert!(system.server.requests()[0].target.starts_with(path));

    let path = "/sap/opu/odata4/iwfnd/config/default/iwfnd/catalog/0002";
    let first = corpus("responses/v4-catalog-page-nextlink.json");
    let recorded: Json = serde_json::from_str(&first).unwrap();
    // The recording is the first page of as many rows as it counts.
    let mut all = recorded["value"].as_array().unwrap().clone();
    let further = all.len()..recorded["@odata.count"].as_u64().unwrap() as usize;
    all.extend(further.map(|number| json!({ "GroupId": format!("Z{number:02}"), "Description": "" })));
    let second_request = |more_spec| {
        let system =
            catalogue("edmx-version-401", path, "ServiceGroups", "GroupId", ("Description", "String"), more_spec);
        let (first, rows) = (first.clone(), all.clone());
        system.server.hook(move |request| {
            let offset =
                |option: &str| option.strip_prefix("$skiptoken=").or(option.strip_prefix("$skip="))?.parse().ok();
            let page = |offset: usize| json!({ "value": rows[offset..] }).to_string();
            let body = request.target.split(['?', '&']).find_map(offset).map_or(first.clone(), page);
            Action::reply(200, "application/json", body)
        });
        let found = system.serve().set("ODATA_SAP_CLIENT", "100").call("list_entries", json!({}));
        assert_eq!(found.column("GroupId"), Vec::from_iter(all.iter().map(|row| cell(&row["GroupId"]))));
        assert_eq!(found["complete"], true);
        system.server.requests()[1].target.clone()
    };
    assert_eq!(second_request("lacks = ['skip']"), format!("{}&sap-client=100", cell(&recorded["@odata.nextLink"])));
    // That link counts rows, so an overlapping window takes its place where there can be one.
    assert!(second_request("").contains("&$skip=1&"));
}

#[test]
#[ignore = "needs python3 and mock-sap in tests/oracles/site-packages"]
fn mock_sap_agrees_with_itself_in_both_versions() {
    let mock = MockSap::start();
    for (path, prefix) in [
        ("/sap/opu/odata/sap/API_SALES_ORDER_SRV", "A_"),
        ("/sap/opu/odata4/sap/api_salesorder/srvd_a2x/sap/api_salesorder/0001", ""),
    ] {
        let entities = format!(
            "[entities.orders]
             set = '{prefix}SalesOrder'
             fields = ['SoldToParty', 'SalesOrderDate', 'TotalNetAmount', 'TransactionCurrency', 'PurchaseOrderByCustomer']
             nested.to_Item = ['SalesOrderItem', 'NetAmount', 'TransactionCurrency']
             [entities.items]
             set = '{prefix}SalesOrderItem'
             fields = ['Material', 'NetAmount', 'TransactionCurrency', 'UnlimitedOverdeliveryIsAllowed']
             expand.to_SalesOrder = 'orders'"
        );
        let folder = mock.folder(path, &entities);
        assert_eq!(mock.serve(&folder).run(&["doctor"]).code, Some(0));
        let mut client = mock.serve(&folder).set("S4_SAP_CLIENT", "100").set("S4_MAX_ROWS", "20").connect();
        sweep(&mut client, contract(&folder));
        let sum = |field| json!([{ "op": "sum", "field": field }]);
        let direct = client.call("aggregate_items", json!({ "measures": sum("NetAmount") }));
        let nested =
            client.call("aggregate_orders", json!({ "over": "to_Item", "measures": sum("to_Item/NetAmount") }));
        assert_eq!(direct["rows"], nested["rows"]);
        println!("{path}: {}", direct.text);
    }
}
