//! The pure half of exploring: the operator's policy, and the whitelist that it makes of a document.
//!
//! ```text
//! $metadata -> inspect -> what the policy leaves -> a drafted spec -> load -> Contract
//! ```
//!
//! So an explored service is an ordinary server folder that nobody has saved yet.

mod denials;
mod names;
mod paths;
#[cfg(test)]
mod tests;
mod whitelist;

use edmcp_contract::{Contract, Layout, Service, Vendor, Verb, leak};
use names::Patterns;
use paths::Prefix;
pub use paths::ServicePath;
pub use whitelist::WhitelistError;

pub use crate::spec::explore::is_exploring;
use crate::spec::explore::{SetWrites, read_exploring};
use crate::{Inputs, Outcome, resolve};

/// Where Business Central lists its companies.
const STANDARD_API: &str = "/api/v2.0";

#[derive(Debug)]
pub struct Policy {
    /// It has the one service that the connection is made for, and no entities.
    pub contract: &'static Contract,
    pub vendor: Vendor,
    /// The service of a call that names none.
    pub default: Option<ServicePath>,
    prefixes: Vec<Prefix>,
    deny_sets: Patterns,
    deny_fields: Patterns,
    allow_fields: Patterns,
    writes: Vec<(ServicePath, SetWrites)>,
}

impl Policy {
    pub fn read(inputs: &dyn Inputs) -> Outcome<Self> {
        let (spec, report) = read_exploring(inputs);
        let policy = spec.and_then(|spec| {
            let mut service = resolve::before_snapshot(&spec.service, &spec.server.env, &report)?;
            if service.vendor == Vendor::BusinessCentral && service.path.is_empty() {
                service.path = STANDARD_API;
            }
            let contract = Contract::new(leak(spec.server.name), leak(spec.server.env)).layout(Layout::Compact);
            let prefixes = spec.paths.iter().filter_map(|path| {
                let refuse = |help| report.error(path.span, format!("`{path}` is not the start of a path"), help);
                Prefix::parse(path.as_str()).map_err(refuse).ok()
            });
            let mut policy = Self {
                contract: leak(contract.services(leak::<[Service]>([service]))),
                vendor: service.vendor,
                default: None,
                prefixes: prefixes.collect(),
                deny_sets: Patterns::of(&spec.deny_sets),
                deny_fields: Patterns::of(&spec.deny_fields),
                allow_fields: Patterns::of(&spec.allow_fields),
                writes: Vec::new(),
            };
            let admit = |path: &crate::spec::Text| {
                policy.admit(path.as_str()).map_err(|why| report.error(path.span, why, "")).ok()
            };
            let default = spec.service.path.as_ref().and_then(admit);
            let writes = spec.writes.into_iter().filter_map(|writes| Some((admit(&writes.path)?, writes))).collect();
            (policy.default, policy.writes) = (default, writes);
            Some(policy)
        });
        report.finish(policy)
    }

    /// Each kind of write that the policy names, with its set.
    pub fn writes(&self) -> impl Iterator<Item = (Verb, &str)> {
        self.writes.iter().flat_map(|(_, it)| {
            let (creates, updates) = (!it.create.is_empty(), !it.update.is_empty());
            let named = [
                (Verb::Create, creates),
                (Verb::Update, updates),
                (Verb::Delete, it.delete),
                (Verb::Action, !it.actions.is_empty()),
                (Verb::Activate, (creates || updates) && self.vendor != Vendor::BusinessCentral),
            ];
            named.into_iter().filter(|(_, is_named)| *is_named).map(|(verb, _)| (verb, it.set.as_str()))
        })
    }
}
