//! A company's own fields, tables, objects and views.

use serde_json::json;

use super::site::Site;
use crate::business_one::company::{shown, sorted, sum, table, when};
use crate::support::{assert_mentions, cell};

#[test]
fn labels_and_valid_values_reach_the_schemas() {
    let site = Site::start();
    let schema = |name: &str| {
        let tools = site.offline("serve").arg("--demo").connect().tools();
        tools.into_iter().find(|tool| tool["name"] == name).unwrap().to_string()
    };
    assert!(!schema("list_orders").contains("Sales region"));
    assert_eq!(site.snapshot(&[]).code, Some(0));
    assert_mentions(&schema("list_orders"), &["Sales region", "EXPORT", "Supplier's batch"]);
    assert_mentions(&schema("list_routes"), &["Distance in km"]);
    assert_mentions(&schema("list_service_plans"), &["Service level", "24/7", "Hours on site"]);
}

#[test]
fn a_user_table_is_listed_and_filtered() {
    let site = Site::start();
    let columns = ["Code", "Name", "U_Region", "U_DistanceKm"];
    let mut west = sorted(site.rows("U_ROUTES"), &["Code"]);
    west.retain(|route| route.text("U_Region") == "WEST");
    let answer = site.serve().call("list_routes", json!({ "where": [when("U_Region", "eq", "WEST")] }));
    assert_eq!((west.len(), answer.table(&columns)), (5, table(&west, &columns)));
}

#[test]
fn a_user_objects_child_table_is_read_and_totalled() {
    let site = Site::start();
    let mut client = site.serve().connect();
    let plan =
        client.call("get_service_plans", json!({ "DocEntry": 2, "fields": ["U_Level", "SERVICE_VISITCollection"] }));
    assert_eq!((&plan["U_Level"], &plan["SERVICE_VISITCollection"][1]["U_Hours"]), (&json!("24/7"), &json!(2.25)));
    assert!(!plan.text.contains("U_Notes"), "{}", plan.text);

    let plans = site.rows("ServicePlans");
    let visits = Vec::from_iter(plans.iter().flat_map(|plan| plan.nested("SERVICE_VISITCollection")).cloned());
    let measures = json!([{ "op": "sum", "field": "SERVICE_VISITCollection/U_Hours" }, { "op": "count" }]);
    let total =
        client.call("aggregate_service_plans", json!({ "over": "SERVICE_VISITCollection", "measures": measures }));
    assert_eq!(
        [cell(&total["rows"][0][0]), cell(&total["rows"][0][1])],
        [shown(sum(&visits, "U_Hours")), shown(visits.len())]
    );
}

#[test]
fn enum_keys_and_composite_keys_name_one_record_on_both_endpoints() {
    let site = Site::start();
    let (form, price) = (&site.rows("FormDefaults")[1], &site.rows("SpecialPrices")[7]);
    for endpoint in ["/b1s/v1", "/b1s/v2"] {
        let program = site.serve().set("SAPB1_SERVICE_LAYER_URL", site.server.url(endpoint));
        let mut client = program.set("SAPB1_TOOLSETS", "all").connect();
        let found = client.call("get_form_defaults", json!({ "Form": form.text("Form") }));
        assert_eq!(
            [cell(&found["Form"]), cell(&found["Copies"])],
            ["Form", "Copies"].map(|it| form.get(it).to_string())
        );
        assert_mentions(&client.error("get_form_defaults", json!({ "Form": "fkNothing" })), &["fkInvoice"]);

        let key = json!({ "ItemCode": price.text("ItemCode"), "CardCode": price.text("CardCode") });
        assert_eq!(
            cell(&client.call("get_special_prices", key)["DiscountPercent"]),
            price.get("DiscountPercent").to_string()
        );
        let half_right = json!({ "ItemCode": price.text("ItemCode"), "CardCode": "nobody" });
        assert_mentions(&client.error("get_special_prices", half_right), &["not found"]);
        assert_eq!(client.all_rows("list_special_prices", json!({ "limit": 7 }), &["ItemCode"]).len(), 60);
    }
}

#[test]
fn views_share_the_main_services_session() {
    let site = Site::start();
    let mut client = site.serve().connect();
    client.call("list_routes", json!({}));
    for (tool, set, columns) in [
        ("list_stock_ages", "/view.svc/StockAgeB1SLQuery", ["id__", "ItemCode", "Days"]),
        ("list_margins", "/sml.svc/MarginQuery", ["id__", "Month", "Margin"]),
    ] {
        assert_eq!(
            client.all_rows(tool, json!({ "limit": 25 }), &columns),
            table(&sorted(site.rows(set), &["id__"]), &columns)
        );
    }
    client.close();
    assert_eq!(site.sessions(), (1, 1));
}

#[test]
fn a_name_that_only_one_endpoint_has_binds_the_server_to_it() {
    let site = Site::start();
    let territories = "[entities.territories]\nservice = 'b1'\nset = 'Territories'\nfields = ['TerritoryProperty']\n";
    site.write("spec.toml", &(site.read("spec.toml") + territories));
    assert!(site.serve().connect().tool_names().contains(&"list_territories".into()));
    let refusal = site.serve().set("SAPB1_SERVICE_LAYER_URL", site.server.url("/b1s/v1")).refusal();
    assert_mentions(&refusal, &["Territories.TerritoryProperty", "/b1s/v2"]);
}

#[test]
fn the_demo_has_rows_for_every_entity() {
    let site = Site::start();
    let mut client = site.offline("serve").arg("--demo").set("SAPB1_TOOLSETS", "all").connect();
    let lists = Vec::from_iter(client.tool_names().into_iter().filter(|name| name.starts_with("list_")));
    assert_eq!(lists.len(), 8);
    for tool in lists {
        let answer = client.call(&tool, json!({ "limit": 3 }));
        assert_eq!((&answer["count"], &answer["demo"]), (&json!(3), &json!(true)), "{tool}");
    }
    let batches = client.call(
        "list_orders",
        json!({ "where": [when("DocumentLines/U_Batch", "eq", "B-03")], "fields": ["DocumentLines"] }),
    );
    assert_mentions(&batches.text, &["B-03"]);
    assert!(site.server.requests().is_empty());
}

#[test]
fn serve_leaves_out_rust_tools_and_says_so() {
    let site = Site::start();
    site.write(
        "spec.toml",
        &(site.read("spec.toml") + "[tools.plan_tour]\ndescription = 'A tour.'\nreads = ['routes']\n"),
    );
    let run = site.offline("serve").run(&["tools"]);
    assert_mentions(&run.stderr, &["plan_tour", "tools.rs"]);
    assert!(run.stdout.contains("get_closed_orders") && !run.stdout.contains("plan_tour"), "{run:?}");
}

#[test]
fn a_declared_tool_takes_a_foreign_amount_in_the_documents_currency() {
    let site = Site::start();
    let tool = "[tools.get_large]\ndescription = 'Large orders.'\nlist = 'orders'\norder_by = ['DocTotalFc desc']\nwhere = [\
                { field = 'DocTotalFc', op = 'gt', value = 9000 }, { field = 'DocCurrency', op = 'eq', value = 'EUR' }]\n";
    site.write("spec.toml", &(site.read("spec.toml") + tool));
    let mut client = site.serve().connect();
    let conditions = [("DocTotal", "gt", "9000"), ("DocCurrency", "eq", "EUR")];
    let conditions = conditions.map(|(field, op, value)| json!({ "field": field, "op": op, "value": value }));
    let expected =
        client.all_rows("list_orders", json!({ "where": conditions, "orderBy": "DocTotal desc" }), &["DocEntry"]);
    assert!(expected.len() > 2);
    assert_eq!(client.all_rows("get_large", json!({}), &["DocEntry"]), expected);
}
