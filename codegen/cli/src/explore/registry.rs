//! The services that this process has loaded.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use edmcp_codegen::explore::ServicePath;
use edmcp_codegen::inputs::decode;
use edmcp_contract::Contract;
use edmcp_runtime::Error;
use edmcp_runtime::extension::{Engine, System, Visit, warn};

use super::cache::{Document, Head};
use super::{Explorer, Result};

/// A contract is never freed, so one process makes them of at most this many different documents,
const DOCUMENTS: usize = 1000;
/// with at most this many megabytes together.
const MEGABYTES: usize = 256;

type Turn = tokio::sync::Mutex<()>;
type Made = Arc<OnceLock<Result<&'static Contract>>>;

#[derive(Debug, Default)]
pub struct Registry {
    /// By the system's identity and the path's key.
    services: Mutex<BTreeMap<(String, String), Arc<Service>>>,
    /// By the same key. One is held while its service is loaded, so that calls which arrive together share the work.
    turns: Mutex<HashMap<(String, String), Weak<Turn>>>,
    contracts: Mutex<Contracts>,
}

#[derive(Debug, Default)]
struct Contracts {
    /// By the path's key and the document's digest. A failure has leaked too, so it is not tried again.
    made: HashMap<(String, String), Made>,
    bytes: usize,
}

#[derive(Debug)]
pub struct Service {
    pub system: Option<String>,
    pub head: Head,
    pub contract: &'static Contract,
    pub engine: Engine,
}

impl Registry {
    fn services(&self) -> MutexGuard<'_, BTreeMap<(String, String), Arc<Service>>> {
        self.services.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn loaded(&self) -> Vec<Arc<Service>> {
        self.services().values().cloned().collect()
    }

    fn find(&self, system: &System, path: &ServicePath) -> Option<Arc<Service>> {
        self.services().get(&(system.identity.clone(), path.key().into())).cloned()
    }

    async fn turn(&self, system: &System, path: &ServicePath) -> tokio::sync::OwnedMutexGuard<()> {
        let turn = {
            let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
            turns.retain(|_, turn| turn.strong_count() > 0);
            let shared = turns.entry((system.identity.clone(), path.key().into())).or_default();
            let turn = shared.upgrade().unwrap_or_default();
            *shared = Arc::downgrade(&turn);
            turn
        };
        turn.lock_owned().await
    }

    fn place_for(&self, path: &ServicePath, document: &Document) -> Result<Made> {
        let mut contracts = self.contracts.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (path.key().to_owned(), document.head.sha256.clone());
        if !contracts.made.contains_key(&key) {
            contracts.admit(document.text.len())?;
        }
        Ok(Arc::clone(contracts.made.entry(key).or_default()))
    }
}

impl Contracts {
    fn admit(&mut self, bytes: usize) -> Result<()> {
        if self.made.len() >= DOCUMENTS || self.bytes + bytes > MEGABYTES * 1_000_000 {
            return Err(Error::new(format!(
                "This process has reached its limit of {DOCUMENTS} different documents or {MEGABYTES} MB of them. \
                 The loaded services go on working. For others, the operator must restart the server."
            )));
        }
        self.bytes += bytes;
        Ok(())
    }
}

impl Explorer {
    /// Those of this system that the policy still allows, in memory or on disk, in the order of their paths.
    pub fn registered(&self, system: &System) -> Vec<Head> {
        let mut heads = self.cache().heads(&system.identity);
        let services = self.registry.services();
        heads.extend(services.iter().filter(|((of, _), _)| *of == system.identity).map(|(_, it)| it.head.clone()));
        let allowed =
            heads.into_iter().filter_map(|head| Some((self.policy.admit(&head.path).ok()?.key().to_owned(), head)));
        BTreeMap::from_iter(allowed).into_values().collect()
    }

    /// From memory, or else the disk, or else the system.
    pub async fn service(&self, visit: &Visit<'_, '_>, system: &System, path: &ServicePath) -> Result<Arc<Service>> {
        if let Some(service) = self.registry.find(system, path) {
            return Ok(service);
        }
        let _turn = self.registry.turn(system, path).await;
        match self.registry.find(system, path) {
            Some(service) => Ok(service),
            None => self.load(visit, system, path, self.cache().read(&system.identity, path)).await,
        }
    }

    /// From the system, and whether its document has changed. After a failure the old one still serves.
    pub async fn refresh(
        &self,
        visit: &Visit<'_, '_>,
        system: &System,
        path: &ServicePath,
    ) -> Result<(Arc<Service>, bool)> {
        let _turn = self.registry.turn(system, path).await;
        let old = self.registry.find(system, path).map(|service| service.head.clone());
        let old = old.or_else(|| Some(self.cache().read(&system.identity, path)?.head));
        let service = self.load(visit, system, path, None).await?;
        let has_changed = old.is_none_or(|old| old.sha256 != service.head.sha256);
        Ok((service, has_changed))
    }

    async fn load(
        &self,
        visit: &Visit<'_, '_>,
        system: &System,
        path: &ServicePath,
        cached: Option<Document>,
    ) -> Result<Arc<Service>> {
        let is_new = cached.is_none();
        let document = Arc::new(match cached {
            Some(document) => document,
            None => Document::fetched_now(path, download(system, path).await?),
        });
        let contract = self.contract(path, &document).await?;
        if is_new {
            self.cache().write(&system.identity, path, &document);
        }
        let (name, head) = (system.name().map(String::from), document.head.clone());
        let service = Arc::new(Service { system: name, head, contract, engine: Engine::new(visit, contract)? });
        self.registry.services().insert((system.identity.clone(), path.key().into()), Arc::clone(&service));
        Ok(service)
    }

    async fn contract(&self, path: &ServicePath, document: &Arc<Document>) -> Result<&'static Contract> {
        let made = self.registry.place_for(path, document)?;
        let (policy, path, document) = (Arc::clone(&self.policy), path.clone(), Arc::clone(document));
        let make = move || {
            let drafted = policy.whitelist(policy.contract.name, &path, &document.text, &[]);
            let drafted = drafted.map_err(|why| Error::new(format!("{} cannot be explored: {why}.", path.shown())))?;
            drafted.warnings.iter().for_each(|warning| warn(&format!("In {}, {warning}", path.shown())));
            Ok(drafted.contract)
        };
        // Other calls go on meanwhile, and the work is kept even if this one is cancelled.
        tokio::task::spawn_blocking(move || made.get_or_init(make).clone()).await.map_err(Error::new)?
    }
}

pub async fn download(system: &System, path: &ServicePath) -> Result<String> {
    let bytes = system.metadata(path.as_str()).await?;
    decode(bytes).map_err(|why| Error::new(format!("The $metadata of {} {why}.", path.shown())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_can_be_leaked_has_a_limit() {
        let mut contracts = Contracts::default();
        assert_eq!(contracts.admit(MEGABYTES * 1_000_000 - 1), Ok(()));
        assert!(contracts.admit(2).unwrap_err().to_string().contains("256 MB"));
        assert_eq!(contracts.admit(1), Ok(()));
        contracts.made.extend((0..DOCUMENTS).map(|at| ((at.to_string(), String::new()), Arc::default())));
        assert!(contracts.admit(0).is_err());
    }
}
