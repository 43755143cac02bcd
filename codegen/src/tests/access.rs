//! Parents, singletons, drafts, nested navigations and media.

use edmcp_contract::{Feature, MediaPlace, Operation, Order, Parent};

use super::*;
use crate::snapshot::{Updated, plan, trim};

const SHIPS: &str = "[entities.ships]\nset = 'Ships'\n";
const FENCE: &str = "where = [{ field = 'Name', op = 'eq', value = 'Gull' }]\n";

#[test]
fn an_entity_offers_what_its_set_allows() {
    let contract = contract(&specimen("v4", None));
    let [log, readings, flagship] = ["log", "readings", "flagship"].map(|name| contract.entity(name).unwrap());
    assert_eq!((log.set, log.parent, log.operations), ("Log", Some(Parent::new("ships", "Log")), Operation::ALL));
    assert_eq!(log.lacks, [Feature::List, Feature::Key]);
    assert_eq!((readings.key.len(), readings.operations), (0, &[Operation::List, Operation::Aggregate][..]));
    assert_eq!((flagship.singleton, flagship.key.len(), flagship.operations), (true, 0, &[Operation::Get][..]));
    let orphan = super::contract(&specimen("v2", Some("[entities.a]\nset = 'Lines'")));
    assert_eq!(orphan.entities[0].operations, [Operation::Get]);
}

#[test]
fn a_draft_enabled_entity_is_read_as_its_active_records() {
    let calls = contract(&specimen("v4", None)).entity("calls").unwrap();
    assert_eq!(calls.key_defaults, [("IsActiveEntity", "true"), ("DraftUUID", "00000000-0000-0000-0000-000000000000")]);
    assert_eq!(Vec::from_iter(calls.default_where.iter().map(ToString::to_string)), ["IsActiveEntity eq true"]);
    let drafts =
        "[entities.a]\nset = 'Calls'\ndefault_where = [{ field = 'IsActiveEntity', op = 'eq', value = false }]";
    assert_eq!(contract(&specimen("v4", Some(drafts))).entities[0].default_where.len(), 1);
}

#[test]
fn the_children_of_a_fenced_parent_are_read_only_through_it() {
    let has_key = |fence| {
        let tables =
            format!("{SHIPS}{fence}[entities.b]\nset = 'Calls'\nparent = {{ entity = 'ships', navigation = 'Calls' }}");
        contract(&specimen("v4", Some(&tables))).entities[1].has(Feature::Key)
    };
    assert_eq!([has_key(""), has_key(FENCE)], [true, false]);
}

#[test]
fn no_other_route_leads_to_the_children_of_a_fenced_parent() {
    let metadata = text("fixtures/generator/v4/metadata.xml")
        .replace(r#"<ReturnType Type="Edm.Boolean"/>"#, r#"<ReturnType Type="t.Call"/>"#)
        .replace(r#"<PropertyRef Name="DraftUUID"/><PropertyRef Name="IsActiveEntity"/>"#, "");
    let with = |fence: &str, tables: &str| {
        let calls = "[entities.calls]\nset = 'Calls'\nparent = { entity = 'ships', navigation = 'Calls' }\n";
        let others = "[entities.all_calls]\nset = 'Calls'\n[entities.all_ships]\nset = 'Ships'\n";
        let tables = format!("{SHIPS}expand.Calls = 'calls'\n{fence}{calls}{others}{tables}");
        server_of(Vendor::OData, &tables, &metadata)
    };
    assert_eq!(warnings(&with(FENCE, "")), "");
    let key_of = "[tools.t]\ndescription = 'x'\nreads = ['calls']\nparams.id = { key_of = 'calls' }";
    let link = "update = ['Calls']\nlinks.Calls = 'calls'";
    let function = "[tools.t]\ndescription = 'x'\nfunction = 'Overdue'\non = 'all_calls'\nreturns = 'calls'";
    for route in ["expand.Calls = 'calls'", function, key_of, link] {
        assert_has(&errors(&with(FENCE, route)), "`calls` is limited by the `where` of its parent `ships`");
        contract(&with("", route));
    }
    assert_has(&warnings(&with(FENCE, "nested.Calls = ['Berth']")), "`Calls` reaches rows of `ships`");
}

#[test]
fn a_link_needs_the_scope_of_its_target() {
    let calls = "[entities.calls]\nset = 'Calls'\nupdate = ['Ship']\nlinks.Ship = 'ships'\n";
    let with = |scope: &str| specimen("v4", Some(&format!("{SHIPS}scope = 'admin'\n{calls}{scope}")));
    assert_has(&errors(&with("")), "a caller would not need its `scope`");
    contract(&with("scope = 'admin'"));
}

#[test]
fn a_way_around_another_entitys_fence_is_a_warning() {
    let output =
        |limit, key| warnings(&specimen("v4", Some(&format!("{SHIPS}{limit}[entities.b]\nset = 'Calls'\n{key}"))));
    for key in ["nested.Ship = ['Name']", "media.photo = 'Ship/Photo'"] {
        assert_has(&output(FENCE, key), "`Ship` reaches rows of `ships`, and that entity's `where` does not apply");
        assert_has(&output("scope = 'admin'\n", key), "that entity's `scope` does not apply");
        assert_eq!(output("", key), "");
    }
    assert_eq!(output(FENCE, "expand.Ship = 'ships'"), "");
}

#[test]
fn orders_files_and_routes_reach_the_contract_and_the_surface() {
    let folder = specimen("v4", None);
    let ships = contract(&folder).entities[0];
    assert_eq!((ships.order, ships.nested[0].navigation), (&[Order::desc("Seen")][..], true));
    let places = Vec::from_iter(ships.media.iter().map(|media| media.place));
    assert_eq!(places, [MediaPlace::Below(&["$value"]), MediaPlace::Below(&["Papers", "Scan"])]);
    let surface = &files(&folder)["SURFACE.md"];
    for fact in [
        "Listed through: `Log` of one record of `ships`",
        "Sorted by default by: `Seen` descending",
        "`papers` at `Papers/Scan`",
        "Calls with GET: `Harbour.Types.Quote`",
        "Returns: `Price`, `Currency`",
    ] {
        assert_has(surface, fact);
    }
    let attached = |field| server(&format!("[entities.a]\nset = 'Orders'\nmedia.files = '{field}'"), &company());
    assert_eq!(contract(&attached("DocNum")).entities[0].media[0].place, MediaPlace::Attachments("DocNum"));
    assert_has(&errors(&attached("CardCode")), "`CardCode` is not a whole number");
}

#[test]
fn a_wrong_route_says_what_is_wrong() {
    let cases = [
        ("parent = { entity = 'ship', navigation = 'Log' }", "Did you mean `ships`?"),
        ("parent = { entity = 'ships', navigation = 'Logs' }", "`Ships` has no navigation `Logs`"),
        ("parent = { entity = 'ships' }", "`navigation` is missing"),
        ("parent = { entity = 'ships', navigation = 'Papers' }", "leads to one record, not to a list"),
        ("parent = { entity = 'b', navigation = 'Log' }", "`b` has no set of its own"),
        ("set = 'Ships'\nparent = { entity = 'ships', navigation = 'Calls' }", "leads to the set `Calls`"),
        (
            "set = 'Ships'\nlacks = ['key']\n[entities.c]\nparent = { entity = 'b', navigation = 'Log' }",
            "`b` cannot be read by its key alone",
        ),
        ("set = 'Ships'\nlacks = ['selct']", "Did you mean `select`?"),
        ("set = 'Ships'\nlacks = ['top']\nhas = ['top']", "in both `has` and `lacks`"),
        ("set = 'Ships'\nlacks = ['list']\ntools = ['list']", "`b` cannot offer `list`"),
        ("set = 'Ships'\norder_by = ['Sen desc']", "Did you mean `Seen`?"),
        ("set = 'Ships'\nmedia.a = 'Name'", "`Name` is not a file of `Ships`"),
        ("set = 'Ships'\nmedia.a = 'Papers/$value'", "`$value` is not a file of `Papers`"),
        ("set = 'Ships'\nmedia.a = '../Calls'", "has no navigation `..`"),
        ("set = 'Ships'\nmedia.a = 'Calls/Ship/Photo'", "`Calls` leads to a list"),
        ("set = 'Calls'\nnested.Ship = ['Name']\nexpand.Ship = 'ships'", "both expanded and nested"),
        ("set = 'Readings'\nfields = ['Gauge']\ntools = ['get']", "cannot offer `get`: it has no key"),
        ("set = 'Readings'\nfields = ['Level']", "wants every list of `b` to test `Gauge`"),
        ("set = 'Flagship'\nfields = ['Name']\n[tools.t]\ndescription = 'x'\nlist = 'b'", "it is a single record"),
        (
            "parent = { entity = 'ships', navigation = 'Log' }\n[tools.t]\ndescription = 'x'\nlist = 'b'",
            "read through its parent",
        ),
    ];
    for (keys, expected) in cases {
        assert_has(&errors(&specimen("v4", Some(&format!("{SHIPS}[entities.b]\n{keys}")))), expected);
    }
}

/// The snapshot as `--trim` leaves it, once it is seen to give the same contract.
pub fn trimmed(folder: &MemoryFolder) -> String {
    let (whole, metadata) = (contract(folder), crate::Inputs::read_text(folder, "metadata.xml").unwrap().unwrap());
    let mut updated = Updated { folder, files: [("metadata.xml".into(), metadata)].into() };
    trim(&mut updated, &plan(folder).unwrap().0, whole).unwrap();
    let cut = crate::load(&updated).unwrap_or_else(|errors| panic!("{errors}")).0.contract;
    assert_eq!(crate::diff::contracts(whole, cut), []);
    assert!(whole == cut);
    updated.files.remove("metadata.xml").unwrap()
}

#[test]
fn trimming_keeps_what_shapes_the_contract() {
    assert!(!trimmed(&specimen("v4", None)).contains("GeographyPoint"));
    trimmed(&specimen("v2", None));
    trimmed(&specimen("v2", Some("[entities.a]\nset = 'Orders'\ntools = ['get']")));
    trimmed(&specimen("v4", Some(&format!("{SHIPS}nested.Calls = ['Berth', 'Depth', 'Currency']"))));
    let quote = "[tools.t]\ndescription = 'x'\nfunction = 'Harbour.Types.Quote'\non = 'ships'\nfields = ['Price']";
    trimmed(&specimen("v4", Some(&format!("{SHIPS}{quote}"))));
}

#[test]
fn a_new_file_or_function_is_wider() {
    let more = format!("{SHIPS}media.photo = 'Photo'\n[tools.t]\ndescription = 'x'\nfunction = 'Tides'");
    let [old, new] = [SHIPS, &more].map(|tables| contract(&specimen("v4", Some(tables))));
    let changes = crate::diff::contracts(old, new);
    let wider = changes.iter().filter(|change| change.impact == crate::diff::Impact::Wider);
    assert_eq!(wider.count(), 2, "{changes:?}");
}
