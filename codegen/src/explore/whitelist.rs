//! What a policy leaves of a document.
//!
//! What it denies is commented out of the spec, so the engine never learns of it. A navigation can lead only to
//! a set of that spec, and shows only that set's fields.

use std::collections::{HashMap, HashSet};

use super::{Policy, ServicePath};
use crate::csdl::Document;
use crate::inspect::{Additions, Drafted, Field, Heading, InspectError, Inspector, Set, WriteList};
use crate::spec::Text;

#[derive(Debug, thiserror::Error)]
pub enum WhitelistError {
    #[error("its $metadata {0}")]
    Document(String),
    #[error(transparent)]
    Inspect(#[from] InspectError),
    #[error("it has no entity set that the policy allows and edmcp supports")]
    Nothing,
}

impl Policy {
    /// The spec and contract of the named sets of a service, or of all if none is named. It leaks as `load` does.
    pub fn whitelist(
        &self,
        name: &str,
        path: &ServicePath,
        text: &str,
        chosen: &[String],
    ) -> Result<Drafted, WhitelistError> {
        let document = Document::parse(text).map_err(|error| WhitelistError::Document(error.to_string()))?;
        let inspector = Inspector::new(text, &document, Some(self.vendor))?;
        let mut sets = inspector.sets(&[])?;
        let idle = self.restrict(&mut sets);
        let writes = self.write_lists(path);
        Self::nest_lines(&mut sets, |set| inspector.is_listable(set, path.as_str()), &writes);
        if !chosen.is_empty() {
            let chosen: HashSet<_> = inspector.sets(chosen)?.iter().map(|set| set.name).collect();
            sets.retain(|set| chosen.contains(set.name));
        }
        let additions = Additions { path: path.as_str(), compact: true, expands: true, writes };
        let mut drafted = inspector.draft(Heading { name, env: self.contract.env }, &sets, &additions)?;
        drafted.warnings.extend(idle.iter().map(|denial| format!("the policy's denial of `{denial}` matches nothing")));
        if drafted.contract.entities.is_empty() { Err(WhitelistError::Nothing) } else { Ok(drafted) }
    }

    /// Lines that cannot be listed on their own, or that a create names, become a nested property of their owner.
    /// That can be tested, totalled and created, and a navigation can only be shown.
    fn nest_lines(sets: &mut [Set<'_>], is_listable: impl Fn(&Set<'_>) -> bool, writes: &[WriteList<'_>]) {
        let allowed = sets.iter().filter(|set| set.unsupported.is_none());
        let targets: HashMap<_, _> = allowed.map(|set| (set.name, (is_listable(set), set.fields.clone()))).collect();
        for set in sets {
            let created = writes.iter().filter(|write| write.set == set.name).flat_map(|write| &write.names);
            let created: HashSet<_> = created.filter_map(|path| Some(path.split_once('/')?.0)).collect();
            set.navigations.retain(|navigation| {
                let Some((is_listable, fields)) = navigation.set.and_then(|name| targets.get(name)) else {
                    return true;
                };
                let nests =
                    created.contains(navigation.name) || !is_listable && navigation.ty.starts_with("Collection(");
                let plain = || fields.iter().filter(|field| field.fields.is_none()).cloned().collect();
                set.fields.extend(nests.then(|| Field {
                    name: navigation.name,
                    fields: Some(plain()),
                    ..Field::default()
                }));
                !nests
            });
        }
    }

    fn write_lists(&self, path: &ServicePath) -> Vec<WriteList<'_>> {
        let own = self.writes.iter().filter(|(of, _)| of.key() == path.key());
        let lists = own.flat_map(|(_, writes)| {
            let set = writes.set.as_str();
            let named = [("create", &writes.create), ("update", &writes.update), ("actions", &writes.actions)];
            let named = named.into_iter().filter(|(_, names)| !names.is_empty());
            let named =
                named.map(move |(key, names)| WriteList { set, key, names: names.iter().map(Text::as_str).collect() });
            named.chain(writes.delete.then_some(WriteList { set, key: "delete", names: Vec::new() }))
        });
        lists.collect()
    }
}
