//! The `[entities]` of a spec.

use std::collections::{BTreeMap, HashSet};

use edmcp_contract::{Entity, Type, leak};

use super::field::{Row, label};
use super::navigation::Rows;
use super::service::Source;
use super::shape::{self, Shape};
use super::{access, condition, keep, keep_all, keep_line, media, tool, unique, unknown};
use crate::diagnostic::Report;
use crate::profile;
use crate::spec::{self, Spec, Text};

pub struct Entities<'a> {
    spec: &'a Spec,
    pub sources: &'a [Source<'a>],
    pub rows: &'a Rows<'a>,
    /// Without those that failed.
    by_name: BTreeMap<&'a str, Resolved<'a>>,
}

pub struct Resolved<'a> {
    pub entity: &'static Entity,
    pub row: &'a Row<'a>,
    listed: HashSet<String>,
}

/// Navigations form cycles, so every entity's rows are found before any is followed.
pub fn rows<'a>(spec: &'a Spec, sources: &'a [Source<'a>], report: &'a Report) -> Rows<'a> {
    let own = spec.entities.iter().map(|it| (it.name.as_str(), (it, row(it, spec, sources, report))));
    let mut rows = Rows { by_name: own.collect(), report };
    let contained = spec.entities.iter().filter(|entity| entity.set.is_none()).filter_map(|entity| {
        let spec::Parent { entity: name, navigation } = entity.parent.as_ref()?;
        if rows.spec(name.as_str()).is_some_and(|parent| parent.set.is_none() && parent.parent.is_some()) {
            return report.fail(name.span, format!("`{name}` has no set of its own, so it is no parent"), "");
        }
        let parent = rows.get(name)?;
        Some((entity.name.as_str(), (entity, parent.follow(parent.navigation(navigation)?, navigation))))
    });
    let contained: Vec<_> = contained.collect();
    rows.by_name.extend(contained);
    rows
}

impl<'a> Entities<'a> {
    pub fn resolve(spec: &'a Spec, sources: &'a [Source<'a>], rows: &'a Rows<'a>) -> Self {
        let resolved = spec.entities.iter().filter_map(|spec| {
            let row = rows.row(spec.name.as_str())?;
            let set = spec.set.as_ref().or(spec.parent.as_ref().map(|parent| &parent.navigation))?;
            let shape = shape::resolve(spec, set, row, rows);
            check_listing(spec, &shape, row.report);
            let expands = spec.expand.iter().filter_map(|(name, target)| rows.expand(row, name, target));
            let entity = access::resolve(entity(spec, row, &shape).expands(keep_all(expands)), spec, row, rows);
            let media = spec.media.iter().filter_map(|(name, path)| media::resolve(name, path, &entity, row, rows));
            let entity = leak(entity.media(keep_all(media)));
            Some((spec.name.as_str(), Resolved { entity, row, listed: shape.listed }))
        });
        Self { spec, sources, rows, by_name: resolved.collect() }
    }

    /// In the order of the spec.
    pub fn resolved(&self) -> impl Iterator<Item = &'static Entity> {
        self.spec.entities.iter().filter_map(|entity| Some(self.by_name.get(entity.name.as_str())?.entity))
    }

    pub fn get(&self, name: &Text) -> Option<&Resolved<'a>> {
        self.rows.get(name)?;
        self.by_name.get(name.as_str())
    }

    /// The service that a tool names, or the only one.
    pub fn source(&self, name: Option<&Text>, asker: &Text) -> Option<&'a Source<'a>> {
        let service = service(name, asker, &self.spec.services, self.rows.report)?;
        self.sources.iter().find(|source| source.name == service.name.value)
    }
}

impl Resolved<'_> {
    /// An exposed field or nested property by its name.
    pub fn exposed(&self, name: &Text) -> Option<&'static str> {
        let entity = self.entity;
        let exposed = || entity.exposed_fields().map(|it| it.name).chain(entity.exposed_nested().map(|it| it.name));
        let internal = entity.field(name.as_str()).is_some() || entity.nested.iter().any(|it| it.name == name.value);
        match exposed().find(|exposed| *exposed == name.value) {
            None if internal || name.value.contains('/') || !self.listed.contains(name.as_str()) => {
                unknown(name, format!("`{}` does not expose `{name}`", entity.name), exposed(), self.row.report)
            }
            found => found,
        }
    }
}

fn row<'a>(entity: &spec::Entity, spec: &Spec, sources: &'a [Source<'a>], report: &'a Report) -> Option<Row<'a>> {
    let of_parent = || {
        let name = &entity.parent.as_ref()?.entity.value;
        spec.entities.iter().find(|it| it.name.value == *name)
    };
    let name = entity.service.as_ref().or_else(|| of_parent()?.service.as_ref());
    let service = service(name, &entity.name, &spec.services, report)?;
    if let Some(reason) = service.vendor.and_then(|vendor| profile::of(vendor).read_only()) {
        for write in &entity.writes.keys {
            let message = format!("`{write}` is not allowed: {reason}");
            report.error(write.span, message, "Remove it. The generated server has no code that writes.");
        }
    }
    let set = entity.set.as_ref()?;
    let row = Row::of_set(sources.iter().find(|source| source.name == service.name.value)?, set, report)?;
    let bindings = row.set.into_iter().flat_map(|set| &set.bindings);
    let navigations: HashSet<_> = row.structure.navigations.iter().map(|navigation| navigation.name).collect();
    let dangling = bindings.filter(|it| !it.path.contains('/') && !navigations.contains(it.path));
    for binding in dangling {
        let message = format!("{} binds `{}` on `{set}`, which has no such navigation", row.source.file, binding.path);
        report.warn(set.span, message, "The binding is ignored.");
    }
    Some(row)
}

fn service<'s>(
    name: Option<&Text>,
    asker: &Text,
    services: &'s [spec::Service],
    report: &Report,
) -> Option<&'s spec::Service> {
    let names = || services.iter().map(|service| service.name.as_str());
    match (name, services) {
        (_, []) => None,
        (None, [only]) => Some(only),
        (None, _) => {
            let help = format!("The spec has several: {}.", names().collect::<Vec<_>>().join(", "));
            report.fail(asker.span, "`service` is missing", help)
        }
        (Some(name), _) => {
            let found = services.iter().find(|service| service.name.value == name.value);
            found.or_else(|| unknown(name, format!("the spec has no service `{name}`"), names(), report))
        }
    }
}

fn entity(spec: &spec::Entity, row: &Row<'_>, shape: &Shape) -> Entity {
    let line = |text: &Option<Text>| text.as_ref().map(|text| keep_line(text.as_str()));
    for spec::Condition { field, .. } in &spec.default_where {
        let exposed = shape.fields.iter().any(|it| it.name == field.value && !it.internal);
        if !exposed && row.structure.property(field.as_str()).is_some() {
            let message = format!("no call can lift this default, since `{field}` is not exposed");
            row.report.warn(field.span, message, "Add it to `fields`, or move the test to `where`.");
        }
    }
    Entity {
        label: line(&spec.label).unwrap_or_else(|| label(row.set.and_then(|set| set.annotations.label()), row.name)),
        description: line(&spec.description).unwrap_or_default(),
        key: keep_all(row.key().iter().map(|name| keep(name))),
        fields: shape.fields,
        nested: shape.nested,
        search: keep_all(
            unique(&spec.search, row.report).into_iter().filter_map(|name| search(name, shape, row.report)),
        ),
        fence: keep_all(spec.fence.iter().filter_map(|it| condition::resolve(it, row))),
        default_where: keep_all(spec.default_where.iter().filter_map(|it| condition::default(it, row, shape.nested))),
        order: tool::order(&spec.order_by, row),
        toolset: spec.toolset.as_ref().map(|name| keep(name.as_str())),
        scope: spec.scope,
        ..Entity::new(keep(spec.name.as_str()), keep(row.source.name), keep(row.name))
    }
}

fn search(name: &Text, shape: &Shape, report: &Report) -> Option<&'static str> {
    let searchable = || shape.fields.iter().filter(|it| it.ty == Type::Text && !it.internal).map(|it| it.name);
    let resolved =
        shape.fields.iter().any(|it| it.name == name.value) || shape.nested.iter().any(|it| it.name == name.value);
    match searchable().find(|field| *field == name.value) {
        None if resolved || name.value.contains('/') || !shape.listed.contains(name.as_str()) => unknown(
            name,
            format!("`{name}` is not an exposed text field, so it cannot be searched"),
            searchable(),
            report,
        ),
        found => found,
    }
}

fn check_listing(spec: &spec::Entity, shape: &Shape, report: &Report) {
    if shape.listed.is_empty() {
        report.error(spec.name.span, format!("`{}` has no key and lists no field", spec.name), "");
    }
    for (name, _) in spec.expand.iter().filter(|(name, _)| shape.nested.iter().any(|it| it.name == name.value)) {
        report.error(name.span, format!("`{name}` is both expanded and nested"), "Keep one.");
    }
}
