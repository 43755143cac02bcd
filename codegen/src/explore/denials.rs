//! Marks what a policy denies among a document's sets.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::Policy;
use super::names::Patterns;
use crate::inspect::{Field, Set};
use crate::profile;

const DENIED: &str = "the policy denies it";

impl Policy {
    /// Gives the denials that match nothing. Sets of one type may hold the same rows, so what is denied of one is
    /// denied of all, and of the sets of its derived types.
    pub(super) fn restrict(&self, sets: &mut [Set<'_>]) -> Vec<&str> {
        let mut by_type = HashMap::<_, Vec<_>>::new();
        sets.iter().for_each(|set| by_type.entry(set.ty.clone()).or_default().push(set.name));
        // The paths by which a policy can name the rows of a type: a set, or a set and a navigation.
        let mut routes = HashMap::<_, Vec<_>>::new();
        for set in &mut *sets {
            routes.entry(set.ty.clone()).or_default().push(vec![set.name]);
            for navigation in &mut set.navigations {
                let ty = navigation.ty.trim_start_matches("Collection(").trim_end_matches(')');
                routes.entry(ty.into()).or_default().push(vec![set.name, navigation.name]);
                let only = by_type.get(ty).filter(|sets| sets.len() == 1).and_then(|sets| sets.first().copied());
                navigation.set = navigation.set.or(only);
            }
        }

        let used = RefCell::new(HashSet::new());
        let hits = |patterns: &Patterns, path: &[&str]| {
            let matching: Vec<_> = patterns.matching(path).collect();
            used.borrow_mut().extend(matching.iter().map(|pattern| pattern.to_string()));
            !matching.is_empty()
        };
        for set in sets {
            let routes = Vec::from_iter(set.lineage.iter().filter_map(|ty| routes.get(ty)).flatten());
            let denies = |path: &[&str]| {
                routes.iter().filter(|route| hits(&self.deny_fields, &[route, path].concat())).count() > 0
            };
            let name = set.name;
            let judge = |field: &mut Field<'_>, path: &[&str]| {
                if denies(path) {
                    field.unsupported = Some(DENIED.into());
                } else if self.allow_fields.matching(&[&[name], path].concat()).next().is_some() {
                    field.sensitive = None;
                }
            };
            for field in &mut set.fields {
                let outer = field.name;
                judge(field, &[outer]);
                for inner in field.fields.iter_mut().flatten() {
                    let own = inner.name;
                    judge(inner, &[outer, own]);
                    if denies(&[own]) {
                        inner.unsupported = Some(DENIED.into());
                    }
                }
            }
            // Business Central's `companies` leads to every row of every set.
            let is_global = profile::of(self.vendor).is_global(name);
            set.navigations.retain(|navigation| !denies(&[navigation.name]) && !is_global);
            let kin = set.lineage.iter().filter_map(|ty| by_type.get(ty)).flatten();
            let mut key = set.fields.iter().filter(|field| set.key.contains(&field.name));
            if kin.filter(|name| hits(&self.deny_sets, &[name])).count() > 0 {
                set.unsupported = Some(DENIED.into());
            } else if let Some(field) = key.find(|field| field.sensitive.is_some() || denies(&[field.name])) {
                set.unsupported = Some(format!("every tool would show the key, and the policy hides {}", field.name));
            }
        }
        let all = self.deny_sets.written().chain(self.deny_fields.written());
        all.filter(|pattern| !used.borrow().contains(*pattern)).collect()
    }
}
