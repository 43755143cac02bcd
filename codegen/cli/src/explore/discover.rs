//! `discover_catalog`: the services that a system says it has.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use edmcp_codegen::explore::Policy;
use edmcp_contract::Vendor;
use edmcp_contract::text::flatten;
use edmcp_runtime::Error;
use edmcp_runtime::extension::System;
use serde_json::Value;

use super::Result;

/// Long enough to page and search through one download.
const KEPT: Duration = Duration::from_secs(300);
const TITLE_CHARACTERS: usize = 120;

struct Source {
    name: &'static str,
    path: &'static str,
    set: &'static str,
    query: &'static str,
    /// The address and title of each service in a row.
    services: fn(&Value) -> Vec<(String, &str)>,
}

const S4HANA: &[Source] = &[
    Source {
        name: "OData 2",
        path: "/sap/opu/odata/IWFND/CATALOGSERVICE;v=2",
        set: "ServiceCollection",
        query: "",
        services: |row| vec![gateway_service(row)],
    },
    Source {
        name: "OData 4",
        path: "/sap/opu/odata4/iwfnd/config/default/iwfnd/catalog/0002",
        set: "ServiceGroups",
        query: "$expand=DefaultSystem($expand=Services)",
        services: |row| {
            let services = row.pointer("/DefaultSystem/Services").and_then(Value::as_array);
            services.into_iter().flatten().map(gateway_service).collect()
        },
    },
];

const BUSINESS_CENTRAL: &[Source] = &[Source {
    name: "API routes",
    path: "/api/v2.0",
    set: "apicategoryroutes",
    query: "",
    services: |row| vec![(format!("/api/{}", member(row, "route").trim_start_matches('/')), "")],
}];

fn member<'a>(row: &'a Value, name: &str) -> &'a str {
    row.get(name).and_then(Value::as_str).unwrap_or_default()
}

/// Only the path is taken: behind a proxy a catalog names other hosts, and it adds `?sap-client=`.
fn gateway_service(row: &Value) -> (String, &str) {
    let url = member(row, "ServiceUrl").split('?').next().unwrap_or_default();
    let path = url.split_once("://").map_or(url, |(_, rest)| rest.trim_start_matches(|c| c != '/'));
    (path.into(), member(row, "Description"))
}

#[derive(Debug, Default)]
pub struct Catalog {
    /// The title of each allowed path.
    pub services: BTreeMap<String, String>,
    pub not_allowed: usize,
    /// The catalogs that did not answer.
    pub closed: Vec<&'static str>,
    /// Those that broke down, each with its error.
    pub failed: Vec<(&'static str, Error)>,
    pub is_available: bool,
}

/// By the system's identity.
#[derive(Debug, Default)]
pub struct Catalogs(tokio::sync::Mutex<HashMap<String, (Instant, Arc<Catalog>)>>);

impl Catalogs {
    pub async fn of(&self, policy: &Policy, system: &System) -> Result<Arc<Catalog>> {
        let mut known = self.0.lock().await;
        known.retain(|_, (fetched, _)| fetched.elapsed() < KEPT);
        if let Some((_, catalog)) = known.get(&system.identity) {
            return Ok(Arc::clone(catalog));
        }
        let catalog = Arc::new(fetch(policy, system).await?);
        known.insert(system.identity.clone(), (Instant::now(), Arc::clone(&catalog)));
        Ok(catalog)
    }
}

async fn fetch(policy: &Policy, system: &System) -> Result<Catalog> {
    let sources = match policy.vendor {
        Vendor::S4hana => S4HANA,
        Vendor::BusinessCentral => BUSINESS_CENTRAL,
        _ => &[],
    };
    let mut catalog = Catalog::default();
    for source in sources {
        let rows = match system.catalogue(source.path, source.set, source.query).await {
            Err(error) if error.is_refusal() => {
                catalog.closed.push(source.name);
                continue;
            }
            Err(error) => {
                catalog.failed.push((source.name, error));
                continue;
            }
            Ok(rows) => rows,
        };
        catalog.is_available = true;
        for (path, title) in rows.iter().flat_map(source.services) {
            match policy.admit(&path) {
                Ok(path) => drop(catalog.services.insert(path.shown().into(), flatten(title, TITLE_CHARACTERS))),
                Err(_) => catalog.not_allowed += 1,
            }
        }
    }
    match catalog.failed.first() {
        Some((_, error)) if !catalog.is_available => Err(error.clone()),
        _ => Ok(catalog),
    }
}

impl Catalog {
    /// What is missing from it, and what to do about that.
    pub fn advice(&self, vendor: Vendor) -> Option<String> {
        let state = match self.closed.join(" and ") {
            closed if !closed.is_empty() => {
                format!("The catalog of {closed} is closed to this user, so those are not listed.")
            }
            _ if let Some((name, error)) = self.failed.first() => {
                format!("The catalog of {name} failed, so those are not listed. {error}")
            }
            _ if self.is_available => return None,
            _ => "This kind of system has no catalog.".into(),
        };
        let source = match vendor {
            Vendor::S4hana => {
                "The communication arrangement lists its inbound services, and the scenario SAP_COM_0449 opens the catalog."
            }
            Vendor::BusinessCentral => "A route is v2.0, or PUBLISHER/GROUP/VERSION for a custom API.",
            _ => "Ask the user for it.",
        };
        Some(format!("{state} register_service still takes a service's path. {source}"))
    }
}
