//! Generated code: it is the contract that `edmcp serve` builds, and it makes mistakes compile errors.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use edmcp_codegen::Inputs;
use edmcp_codegen::project::Project;
use serde_json::json;

use crate::business_one::company::{Company, comparable};
use crate::business_one::sample_arguments;
use crate::own_specs::site::Site;
use crate::support::{Program, assert_mentions, edmcp, rustc};

/// Takes in each server's generated declarations, and lists their contracts.
macro_rules! reference_servers {
    ($($module:ident in $folder:literal $(with $writes:ident)?),* $(,)?) => {
        $(
            #[path = $folder]
            #[allow(dead_code, unused_imports, clippy::style)]
            mod $module {
                pub mod contract;
                mod entities;
                mod enums;
                $(mod $writes;)?
            }
        )*
        static COMPILED: &[&edmcp_runtime::contract::Contract] = &[$(&$module::contract::CONTRACT),*];
    };
}

reference_servers!(
    sap_b1 in "../generated/sap-b1-mcp",
    s4hana in "../generated/s4hana-mcp" with writes,
    integration_suite in "../generated/integration-suite-mcp" with writes,
    business_central in "../generated/business-central-mcp" with writes,
);

#[test]
fn each_reference_server_compiles_to_the_contract_that_its_folder_resolves_to() {
    for folder in Project::at(env!("CARGO_MANIFEST_DIR")).servers().unwrap() {
        let resolved = edmcp_codegen::load(&folder).unwrap().0.contract;
        let compiled = COMPILED.iter().find(|contract| contract.name == resolved.name);
        let compiled = compiled.unwrap_or_else(|| panic!("add {} to `reference_servers!`", folder.name()));
        assert!(*compiled == resolved, "{} compiles to another contract", folder.name());
    }
}

/// Type-checks the server with this statement in its tool, against the runtime that is built already.
fn errors(site: &Site, statement: &str) -> String {
    let tool = format!(
        "use edmcp_runtime::typed::{{Answer, Error, Query, Reader}};
         use crate::{{arguments::PlanTour, entities::*}};
         pub async fn plan_tour(reader: Reader<PlanTour>, _: PlanTour) -> Result<Answer, Error> {{
             {statement};
             Ok(Answer::default())
         }}"
    );
    site.write("tools.rs", &tool);
    assert_eq!(site.offline("generate").run(&[]).code, Some(0));
    type_check(site.root())
}

fn type_check(project: &Path) -> String {
    compile(project, "metadata")
}

/// What the compiler says of the server `custom` of a project.
fn compile(project: &Path, emit: &str) -> String {
    let output = rustc()
        .args(["--edition=2024", "--emit", emit, "--error-format=short", "-Dwarnings"])
        .arg("generated/custom/main.rs")
        .current_dir(project)
        .output();
    String::from_utf8(output.unwrap().stderr).unwrap()
}

#[test]
fn a_tool_that_leaves_its_whitelist_does_not_compile() {
    let site = Site::start();
    let declared = "[tools.plan_tour]\ndescription = 'A tour.'\nreads = ['partners', 'orders']\n";
    site.write("spec.toml", &(site.read("spec.toml") + declared));
    let get = |filter: &str| format!("let _ = reader.get(Query::matching({filter})).await?");
    assert_eq!(
        errors(&site, &(get("partners::CARD_CODE.eq(\"C1\").and(partners::CARD_NAME.not_null())") + ".card_name")),
        ""
    );
    for (statement, expected) in [
        (get("partners::PASSWORD.eq(\"x\")"), ["E0425", "PASSWORD"]),
        (get("partners::CARD_CODE.eq(\"C1\")") + ".password", ["E0609", "password"]),
        (get("orders::DOC_DATE.eq(\"yesterday\")"), ["E0277", "Date"]),
        (get("partners::CARD_CODE.eq(\"C1\").and(orders::DOC_ENTRY.eq(1))"), ["E0308", "mismatched types"]),
        (get("routes::CODE.eq(\"001\")"), ["E0277", "routes::Row"]),
        ("reader.delete(Query::matching(orders::DOC_ENTRY.eq(1))).await?".into(), ["E0599", "delete"]),
    ] {
        assert_mentions(&errors(&site, &statement), &expected);
    }
}

#[test]
fn a_rust_tool_cannot_go_around_the_fence_of_a_parent() {
    let spec = r#"
        server = { name = "custom", env = "ODATA" }
        services.main = { vendor = "odata", metadata = "metadata.xml" }
        [entities]
        ships = { set = "Ships", where = [{ field = "Name", op = "eq", value = "Gull" }] }
        calls = { set = "Calls", parent = { entity = "ships", navigation = "Calls" } }
        all_ships = { set = "Ships" }
        all_calls = { set = "Calls", parent = { entity = "all_ships", navigation = "Calls" } }
        [tools]
        count_calls = { description = "A count.", reads = ["calls"] }
        count_all_calls = { description = "A count.", reads = ["all_calls"] }"#;
    let tool = |entity, arguments| {
        format!(
            "pub async fn count_{entity}(reader: Reader<{arguments}>, _: {arguments}) -> Result<Answer, Error> {{
                 let rows = reader.first(2, Query::<crate::entities::{entity}::Row>::all()).await?;
                 Ok(Answer::default().with(\"count\", rows.len()))
             }}"
        )
    };
    let imports = "use {crate::arguments::*, edmcp_runtime::typed::{Answer, Error, Query, Reader}};".to_owned();
    let tools = [imports, tool("calls", "CountCalls"), tool("all_calls", "CountAllCalls")].concat();
    let project = tempfile::tempdir().unwrap();
    let folder = project.path().join("metadata/custom");
    fs::create_dir_all(&folder).unwrap();
    let snapshot = include_str!("../fixtures/generator/v4/metadata.xml");
    for (name, text) in [("spec.toml", spec), ("tools.rs", &tools), ("metadata.xml", snapshot)] {
        fs::write(folder.join(name), text).unwrap();
    }
    let generated = edmcp().run(&["generate", folder.to_str().unwrap()]);
    assert_eq!(generated.code, Some(0), "{}", generated.stderr);
    assert_eq!(compile(project.path(), "link"), "");

    let mut client = Program::new(project.path().join(format!("main{EXE_SUFFIX}"))).arg("--demo").connect();
    assert_eq!(client.call("count_all_calls", json!({}))["count"], 2);
    assert_mentions(&client.error("count_calls", json!({})), &["read through ships"]);
}

/// Generates and type-checks a server over a document, from a spec or else from what `inspect --spec` drafts.
fn assert_compiles(document: &str, spec: Option<&str>) {
    let (root, project) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let folder = project.path().join("metadata/custom");
    let snapshot = folder.join("metadata.xml");
    fs::create_dir_all(&folder).unwrap();
    fs::copy(root.join(document), &snapshot).unwrap();
    let drafted = || edmcp().run(&["inspect", snapshot.to_str().unwrap(), "--spec"]).stdout;
    let spec = spec.map_or_else(drafted, |path| fs::read_to_string(root.join(path)).unwrap());
    fs::write(folder.join("spec.toml"), spec).unwrap();
    let generated = edmcp().run(&["generate", folder.to_str().unwrap()]);
    assert_eq!(generated.code, Some(0), "{document}: {}", generated.stderr);
    assert_eq!(type_check(project.path()), "", "{document}");
}

#[test]
fn every_type_route_and_awkward_name_compiles() {
    for folder in ["fixtures/generator/v2", "fixtures/generator/v4"] {
        assert_compiles(&format!("{folder}/metadata.xml"), Some(&format!("{folder}/spec.toml")));
    }
    assert_compiles("fixtures/hazards/names-collide-after-casing.xml", None);
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn a_whole_real_document_of_each_other_vendor_compiles() {
    for name in ["bc/api-v2.0-a", "s4/v4-purchase-order-api", "cpi/api-v1-neo-full", "generic/trippin-bom"] {
        assert_compiles(&format!("../shared/corpus/{name}.xml"), None);
    }
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn a_server_compiled_from_a_real_business_one_snapshot_answers_every_tool_as_the_reference_server_does() {
    let (root, project) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let (reference, folder) = (root.join("metadata/sap-b1-mcp"), project.path().join("metadata/custom"));
    fs::create_dir_all(folder.join("tools")).unwrap();
    let tools = fs::read_dir(reference.join("tools")).unwrap().map(|file| file.unwrap().file_name());
    for name in tools.map(|name| Path::new("tools").join(name)).chain(["tools.rs".into(), "spec.toml".into()]) {
        fs::copy(reference.join(&name), folder.join(name)).unwrap();
    }
    fs::copy(root.join("../shared/corpus/b1/gw-2024-v1.xml"), folder.join("metadata.xml")).unwrap();
    let generated = edmcp().run(&["generate", folder.to_str().unwrap()]);
    assert_eq!(generated.code, Some(0), "{}", generated.stderr);
    assert_eq!(compile(project.path(), "link"), "");

    let company = Company::start();
    let real = Program::new(project.path().join(format!("main{EXE_SUFFIX}")));
    for endpoint in ["/b1s/v1", "/b1s/v2"] {
        let [mut real, mut reference] = [company.set_up(real.clone(), endpoint), company.program_on(endpoint)]
            .map(|program| comparable(program).connect());
        for tool in reference.tool_names() {
            let [answer, expected] =
                [&mut real, &mut reference].map(|client| client.call(&tool, sample_arguments(&tool, &company)).text);
            assert_eq!(answer, expected, "{tool} on {endpoint}");
        }
    }
}
