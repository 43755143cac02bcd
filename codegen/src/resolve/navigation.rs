//! Where navigations lead, among the spec's entities.

use std::collections::BTreeMap;

use edmcp_contract::{Expand, Scope};

use super::field::Row;
use super::{keep, unknown};
use crate::csdl::Navigation;
use crate::diagnostic::{Report, Span};
use crate::spec::{self, Text};

/// Every entity's row type, which is `None` for one that failed.
pub struct Rows<'a> {
    pub by_name: BTreeMap<&'a str, (&'a spec::Entity, Option<Row<'a>>)>,
    pub report: &'a Report,
}

/// The row type and the navigation that rows are reached by, if they are by one.
type Route<'r> = Option<(&'r Row<'r>, &'r str)>;

impl<'a> Rows<'a> {
    /// Reports a name that the spec lacks.
    pub fn get(&self, name: &Text) -> Option<&Row<'a>> {
        let missing =
            || unknown(name, format!("the spec has no entity `{name}`"), self.by_name.keys().copied(), self.report);
        self.by_name.get(name.as_str()).or_else(missing)?.1.as_ref()
    }

    pub fn row(&self, name: &str) -> Option<&Row<'a>> {
        self.by_name.get(name)?.1.as_ref()
    }

    pub fn spec(&self, name: &str) -> Option<&'a spec::Entity> {
        Some(self.by_name.get(name)?.0)
    }

    pub fn expand(&self, row: &Row<'a>, name: &Text, target: &Text) -> Option<Expand> {
        let Some(other) = self.get(target) else { return row.navigation(name).and(None) };
        let navigation = link(row, name, other, target, target.span)?;
        self.refuse_orphans(target, Some((row, navigation.name)))?;
        Some(Expand { name: keep(navigation.name), many: navigation.target.many, entity: keep(target.as_str()) })
    }

    /// The parent whose `where` limits an entity's rows, unless this route comes through that parent.
    pub fn skipped_parent(&self, entity: &spec::Entity, route: Route<'_>) -> Option<&'a str> {
        let link = entity.parent.as_ref()?;
        let (name, (parent, row)) = self.by_name.get_key_value(link.entity.as_str())?;
        let is_through = route
            .zip(row.as_ref())
            .is_some_and(|((from, navigation), row)| std::ptr::eq(from, row) && navigation == link.navigation.as_str());
        (!parent.fence.is_empty() && !is_through).then_some(*name)
    }

    /// Fails if this route would reach an entity's rows whatever their parent's `where` says.
    pub fn refuse_orphans(&self, entity: &Text, route: Route<'_>) -> Option<()> {
        let Some(parent) = self.skipped_parent(self.spec(entity.as_str())?, route) else { return Some(()) };
        let message =
            format!("`{entity}` is limited by the `where` of its parent `{parent}`, which would not hold here");
        let help = "Go through the parent. An entity over the same set without `parent` reaches all of its rows.";
        self.report.fail(entity.span, message, help)
    }

    /// Each entity that has these rows and restricts them, with the key that does, if it is not in force on this route.
    fn limits(&self, route: Route<'_>, reached: &Row<'_>) -> impl Iterator<Item = (&'a str, &'static str)> {
        let sharing =
            self.by_name.iter().filter(|(_, (_, row))| row.as_ref().is_some_and(|it| it.may_share_rows(reached)));
        sharing.filter_map(move |(name, (spec, _))| match self.skipped_parent(spec, route) {
            _ if !spec.fence.is_empty() => Some((*name, "where")),
            Some(parent) => Some((parent, "where")),
            None => (spec.scope != Scope::Read).then_some((*name, "scope")),
        })
    }

    /// An entity whose `where` limits these rows.
    pub fn fenced(&self, route: Route<'_>, reached: &Row<'_>) -> Option<&'a str> {
        self.limits(route, reached).find(|(_, key)| *key == "where").map(|(name, _)| name)
    }

    /// Warns where rows that an entity restricts are reached by another way, to which its limits do not apply.
    pub fn check_bypass(&self, from: Option<&Row<'_>>, reached: &Row<'_>, through: &Text, help: &str) {
        for (name, limit) in self.limits(from.map(|row| (row, through.as_str())), reached) {
            let message =
                format!("`{through}` reaches rows of `{name}`, and that entity's `{limit}` does not apply here");
            self.report.warn(through.span, message, help);
        }
    }
}

impl<'a> Row<'a> {
    pub fn navigation(&self, name: &Text) -> Option<&'a Navigation<'a>> {
        self.structure.navigation(name.as_str()).or_else(|| {
            let valid = self.structure.navigations.iter().map(|navigation| navigation.name);
            let message = format!("`{}` has no navigation `{name}` in {}", self.owner(), self.source.file);
            unknown(name, message, valid, self.report)
        })
    }

    /// The sets that the snapshot binds a navigation to.
    pub fn bound(&self, navigation: &str) -> Vec<&'a str> {
        let bindings = self.set.into_iter().flat_map(|set| &set.bindings);
        bindings.filter(|binding| binding.path == navigation).map(|binding| binding.target).collect()
    }

    /// Sets share types, so the type decides only where a set is unknown.
    fn may_share_rows(&self, other: &Row<'_>) -> bool {
        let (own, others) = (&self.structure, &other.structure);
        self.source.name == other.source.name
            && match (self.set, other.set) {
                (Some(one), Some(another)) => one.name == another.name,
                _ => own.lineage.contains(&others.name) || others.lineage.contains(&own.name),
            }
    }
}

/// A navigation of one row type, if it leads to the other, which is that of the entity `target`.
pub fn link<'a>(from: &Row<'a>, name: &Text, to: &Row<'_>, target: &Text, span: Span) -> Option<&'a Navigation<'a>> {
    let navigation = from.navigation(name)?;
    let bound = from.bound(navigation.name);
    let (fits, wanted) = match (bound.first(), to.set) {
        (Some(first), Some(set)) => (bound.contains(&set.name), format!("the set `{first}`")),
        _ => (to.structure.name == navigation.target.name, format!("the type `{}`", navigation.target.name)),
    };
    if !fits || to.source.name != from.source.name {
        let message =
            format!("`{name}` leads to {wanted} of the service `{}`, which `{target}` is not", from.source.name);
        return from.report.fail(span, message, "");
    }
    from.note_use(navigation.name);
    Some(navigation)
}
