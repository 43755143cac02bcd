use super::*;
use crate::MemoryFolder;
use crate::inspect::Drafted;
use crate::tests::{assert_has, folder, text, workspace};

fn spec(vendor: &str, explore: &str) -> MemoryFolder {
    folder(&format!("[server]\nname = 'x'\nenv = 'X'\n[services.x]\nvendor = '{vendor}'\n[explore]\n{explore}"), "")
}

fn policy(vendor: &str, explore: &str) -> Policy {
    Policy::read(&spec(vendor, explore)).unwrap_or_else(|errors| panic!("{errors}")).0
}

fn club(rules: &str) -> Drafted {
    let policy = policy("odata", &format!("paths = ['/']\n{rules}"));
    policy
        .whitelist("club", &policy.admit("/club").unwrap(), &text("fixtures/servers/exploring/metadata.xml"), &[])
        .unwrap()
}

/// Its fields, nested fields and navigations.
fn parts(drafted: &Drafted, entity: &str) -> Vec<String> {
    let entity = drafted.contract.entity(entity).unwrap();
    let fields = edmcp_contract::schema::field_paths(entity).map(|(path, _)| path);
    fields.chain(entity.expands.iter().map(|expand| expand.name.into())).collect()
}

#[test]
fn a_path_is_admitted_in_the_operators_spelling() {
    let policy = policy("s4hana", "paths = ['/sap/opu/odata/sap/API_*', '/own/Sales/']");
    for (given, admitted) in [
        ("API_ORDERS", "/sap/opu/odata/sap/API_ORDERS"),
        (" /SAP/opu/odata/sap/api_orders;v=2/$metadata", "/sap/opu/odata/sap/API_orders;v=2"),
        ("own/sales/", "/own/Sales"),
        ("/OWN/SALES/v1", "/own/Sales/v1"),
    ] {
        assert_eq!(policy.admit(given).unwrap().as_str(), admitted);
    }
    for given in [
        "",
        "/",
        "/own",
        "/own/Sales2",
        "ZORDERS",
        "/own/Sales/../Pay",
        "/own/Sales/%2e%2e/Pay",
        "/own/Sales/..;/Pay",
        "/own/Sales%2f..",
        "/own/Sales\\..\\Pay",
        "/own/Sales//x",
        "/own/Sales?x=1",
        "/own/Sales#x",
        "/own/Sales/．．/Pay",
        "/own/ſales",
        "/own/Sales;o=HR",
        "/own/Sales;v=2;mo",
        "//own/Sales",
        "https://h.invalid/own/Sales",
        "/own/Sales/a b",
        "/own/Sales/Set('1')",
        "/own/Sales/\n..",
    ] {
        assert!(policy.admit(given).is_err(), "{given}");
    }
}

#[test]
fn secrets_are_denied_by_default_and_so_is_a_set_keyed_by_one() {
    let drafted = club("");
    assert_eq!(parts(&drafted, "members"), ["Id", "Name", "Weight", "Home/City", "Home/Street"]);
    assert_eq!(parts(&drafted, "boats"), ["Code", "Name", "Seats", "CoxId", "Cox", "Crew", "Penalties"]);
    assert!(drafted.contract.entity("locks").is_none() && drafted.contract.writes.is_empty());
}

#[test]
fn a_denied_set_takes_its_twins_and_navigations_with_it() {
    let drafted = club("deny_sets = ['open_fines', 'M*b*s']");
    assert_eq!(Vec::from_iter(drafted.contract.entities.iter().map(|entity| entity.set)), ["Boats", "Rigs"]);
    assert_eq!(parts(&drafted, "boats"), ["Code", "Name", "Seats", "CoxId"]);
}

#[test]
fn a_denial_beats_an_allowance() {
    let drafted = club(
        "deny_fields = ['members/name', 'Home/Street', 'Crew', '*Password', 'Fines/Id']\nallow_fields = ['Members/*']",
    );
    assert_eq!(parts(&drafted, "members"), ["Id", "Weight", "Gender", "Home/City"]);
    assert_eq!(parts(&drafted, "boats"), ["Code", "Name", "Seats", "CoxId", "Cox"]);
    assert_eq!(parts(&club("deny_fields = ['Members/City', 'Weight']"), "members"), ["Id", "Name", "Home/Street"]);
    assert_eq!(parts(&club("deny_fields = ['Home']"), "members"), ["Id", "Name", "Weight"]);
}

#[test]
fn a_write_needs_its_path_and_set_and_cannot_set_what_is_denied() {
    let write = |path, set, rest| format!("[[explore.writes]]\npath = '{path}'\nset = '{set}'\n{rest}\n");
    let drafted = club(
        &[
            write("/club", "Boats", "update = ['Name']"),
            write("/other", "Boats", "delete = true"),
            write("/club", "Members", "update = ['PortalPassword']"),
            write("/club", "Locks", "delete = true"),
        ]
        .concat(),
    );
    assert_eq!(Vec::from_iter(drafted.contract.writes.iter().map(|write| write.name)), ["update_boats"]);
    assert_eq!(drafted.warnings.len(), 2, "{:?}", drafted.warnings);
    assert!(drafted.contract.entity("members").is_some());
}

#[test]
fn a_field_that_is_denied_by_a_navigation_goes_from_its_own_set() {
    let drafted = club("deny_fields = ['Boats/Crew/Weight']");
    assert_eq!(parts(&drafted, "members"), ["Id", "Name", "Home/City", "Home/Street"]);
    assert_eq!(drafted.warnings, [""; 0]);
}

#[test]
fn a_denial_that_matches_nothing_is_reported() {
    let drafted = club("deny_sets = ['Fine', 'Fines', 'F*s']\ndeny_fields = ['Weight', 'Boats/Weight']");
    let idle = |name| format!("the policy's denial of `{name}` matches nothing");
    assert_eq!(drafted.warnings, ["Fine", "Boats/Weight"].map(idle));
}

#[test]
fn a_denied_set_takes_the_sets_of_derived_types_with_it() {
    let metadata = text("fixtures/servers/exploring/metadata.xml")
        .replace("<EntityContainer", r#"<EntityType Name="Big" BaseType="Club.Fine"/><EntityContainer"#)
        .replace(r#""OpenFines" EntityType="Club.Fine""#, r#""Bigs" EntityType="Club.Big""#);
    let serves = |rules| {
        let policy = policy("odata", &format!("paths = ['/']\n{rules}"));
        policy
            .whitelist("club", &policy.admit("/club").unwrap(), &metadata, &[])
            .unwrap()
            .contract
            .entity("bigs")
            .is_some()
    };
    assert_eq!([serves(""), serves("deny_sets = ['Fines']")], [true, false]);
}

#[test]
fn lines_that_a_create_names_are_nested_with_only_their_allowed_fields() {
    let write = "[[explore.writes]]\npath = '/club'\nset = 'Boats'\ncreate = ['Code', 'Crew/Name']";
    let drafted = club(&format!("deny_fields = ['Members/Weight']\n{write}"));
    assert_eq!(
        parts(&drafted, "boats"),
        ["Code", "Name", "Seats", "CoxId", "Crew/Id", "Crew/Name", "Cox", "Penalties"]
    );
    assert_eq!(Vec::from_iter(drafted.contract.writes.iter().map(|write| write.name)), ["create_boats"]);
    let without = club(&format!("deny_sets = ['Members']\n{write}"));
    assert!(without.contract.writes.is_empty() && !parts(&without, "boats").concat().contains("Crew"));
}

#[test]
fn business_central_lines_are_nested_in_their_document() {
    let policy = policy("business-central", "paths = ['/api']\ndeny_fields = ['salesOrderLines/unitPrice']");
    let metadata = text("metadata/business-central-mcp/metadata.xml");
    let drafted = policy.whitelist("x", &policy.admit("v2.0").unwrap(), &metadata, &[]).unwrap();
    let has = |path: &str| parts(&drafted, "sales_orders").contains(&path.into());
    assert_eq!(["salesOrderLines/netAmount", "salesOrderLines/unitPrice"].map(has), [true, false]);
}

#[test]
fn a_policy_that_would_not_do_what_it_says_is_refused() {
    for (explore, message) in [
        ("", "`paths` is missing"),
        ("paths = ['https://h.invalid/a']", "The host is in the URL setting"),
        ("paths = ['/a/*/b']", "is not the start of a path"),
        ("paths = ['/a']\ndeny_fields = ['Members.Weight']", "can match no name"),
        ("paths = ['/a']\ndeny_sets = ['Fines, Locks']", "can match no name"),
        ("paths = ['/a']\ndeny_set = ['Fines']", "deny_sets"),
        ("paths = ['/a']\nwrites = [{ path = '/b', set = 'Boats', delete = true }]", "outside the paths"),
        ("paths = ['/a']\n[entities.boats]\nset = 'Boats'", "cannot stand beside"),
    ] {
        assert_has(&Policy::read(&spec("odata", explore)).unwrap_err().to_string(), message);
    }
    let errors = crate::generate(&spec("odata", "paths = ['/']")).unwrap_err();
    assert_eq!(errors.items().len(), 1);
    assert_has(&errors.to_string(), "only `edmcp serve` takes");
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn real_services_freeze_into_specs_that_generate() {
    let mut count = 0;
    for (name, vendor) in [("s4", "s4hana"), ("bc", "business-central")] {
        let policy = policy(vendor, "paths = ['/']");
        let files = crate::output::list(&workspace(&format!("../shared/corpus/{name}"))).unwrap();
        for file in files.iter().map(|file| file.file_name().unwrap().to_str().unwrap()) {
            if !file.ends_with(".xml") || file.contains("broken") || file.contains("annotations") {
                continue;
            }
            let metadata = text(&format!("../shared/corpus/{name}/{file}"));
            let drafted = policy.whitelist("x", &policy.admit("/api/x").unwrap(), &metadata, &[]).unwrap();
            let generated =
                crate::generate(&folder(&drafted.spec, &metadata)).unwrap_or_else(|it| panic!("{file}: {it}"));
            assert_eq!(generated.0.server.contract, drafted.contract, "{file}");
            assert!(drafted.contract.entities.iter().all(|entity| !entity.global || entity.expands.is_empty()));
            count += 1;
        }
    }
    assert_eq!(count, 9);
}
