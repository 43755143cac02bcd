//! How an entity's rows are reached: by key, by list or through a parent, and as drafts.

use edmcp_contract::schema::ACTIVE_FLAG;
use edmcp_contract::{Condition, Contract, Entity, Feature, Op, Operation, Parent, Type};

use super::field::Row;
use super::navigation::{Rows, link};
use super::{keep, keep_all};
use crate::diagnostic::Report;
use crate::profile::ZERO_GUID;
use crate::spec;

/// The key of a draft-enabled entity's active record.
const ACTIVE_KEY: &[(&str, Type, &str)] = &[(ACTIVE_FLAG, Type::Boolean, "true"), ("DraftUUID", Type::Guid, ZERO_GUID)];

/// Adds to an entity whose fields and conditions are known.
pub fn resolve(entity: Entity, spec: &spec::Entity, row: &Row<'_>, rows: &Rows<'_>) -> Entity {
    let mut lacks = row.lacks(spec);
    let parent = spec.parent.as_ref().and_then(|parent| self::parent(parent, spec, row, rows));
    if spec.set.is_none() {
        lacks.extend([Feature::List, Feature::Key]);
    }
    // By its key alone, a row of a parent that is out of reach could be read.
    if rows.skipped_parent(spec, None).is_some() {
        lacks.insert(Feature::Key);
    }
    let top = parent.and_then(|parent| rows.row(parent.entity)).filter(|_| spec.set.is_none()).unwrap_or(row);
    let usual = entity.key.iter().filter_map(|field| Some((*field, row.source.profile.key_default(row.name, field)?)));
    let entity = Entity {
        lacks: keep_all(lacks),
        parent,
        singleton: row.is_singleton,
        global: row.source.profile.is_global(top.name),
        requires_filter: keep_all(row.required_in_filter().map(keep)),
        ..active_by_default(entity.key_defaults(keep_all(usual)))
    };
    let entity = Entity { operations: operations(&entity, spec, row.report), ..entity };
    check_required_filters(&entity, spec, row.report);
    entity
}

fn parent(parent: &spec::Parent, spec: &spec::Entity, row: &Row<'_>, rows: &Rows<'_>) -> Option<Parent> {
    let navigation = link(rows.get(&parent.entity)?, &parent.navigation, row, &spec.name, parent.navigation.span)?;
    if !navigation.target.many || row.is_singleton {
        let message = format!("`{}` leads to one record, not to a list", navigation.name);
        return row.report.fail(parent.navigation.span, message, "List it under `nested` or `expand` of that entity.");
    }
    Some(Parent::new(keep(parent.entity.as_str()), keep(navigation.name)))
}

/// A draft is a second row beside its active record, so a plain total would count both.
fn active_by_default(entity: Entity) -> Entity {
    let in_key = |name: &str, ty: Type| entity.key_fields().find(|field| field.name == name && field.ty == ty);
    let Some(is_active) = in_key(ACTIVE_FLAG, Type::Boolean) else { return entity };
    let defaults = ACTIVE_KEY.iter().filter(|(name, ty, _)| in_key(name, *ty).is_some());
    let active = (!tests(&entity, ACTIVE_FLAG)).then(|| Condition::new(*is_active, Op::Eq, &["true"]));
    entity
        .key_defaults(keep_all(defaults.map(|(name, _, value)| (*name, *value))))
        .default_where(keep_all(entity.default_where.iter().copied().chain(active)))
}

fn tests(entity: &Entity, field: &str) -> bool {
    entity.fence.iter().chain(entity.default_where).any(|test| test.nested.is_none() && test.field.name == field)
}

/// Why an operation cannot be offered, and what would change that.
pub fn obstacle(entity: &Entity, operation: Operation) -> Option<(&'static str, &'static str)> {
    const HELP: &str = "Give it a `parent`. If this system does answer, say so in `has`.";
    let is_listable = entity.has(Feature::List) || entity.parent.is_some();
    match operation {
        Operation::Get if entity.singleton => None,
        Operation::Get if entity.key.is_empty() => Some(("it has no key", "")),
        Operation::Get if !entity.has(Feature::Key) && !is_listable => {
            Some(("its set is not known to answer by key or as a list", HELP))
        }
        Operation::Get => None,
        _ if entity.singleton => Some(("it is a single record", "")),
        _ => (!is_listable).then_some(("its set is not known to answer as a list", HELP)),
    }
}

fn operations(entity: &Entity, spec: &spec::Entity, report: &Report) -> &'static [Operation] {
    let possible = keep_all(spec.operations.iter().copied().filter(|it| obstacle(entity, *it).is_none()));
    // A parent that failed has its own error.
    if spec.parent.is_some() != entity.parent.is_some() {
        return possible;
    }
    let first = spec.operations.iter().find_map(|it| Some((it.name(), obstacle(entity, *it)?)));
    match (first, spec.operations_span) {
        (Some((operation, (reason, help))), Some(span)) => {
            report.error(span, format!("`{}` cannot offer `{operation}`: {reason}", entity.name), help);
        }
        (Some((_, (reason, help))), None) if possible.is_empty() => {
            report.warn(spec.name.span, format!("`{}` has no tool: {reason}", entity.name), help);
        }
        _ => {}
    }
    possible
}

fn check_required_filters(entity: &Entity, spec: &spec::Entity, report: &Report) {
    let lists = entity.operations.iter().any(|operation| *operation != Operation::Get);
    for field in entity.requires_filter.iter().filter(|_| lists) {
        if entity.exposed_fields().all(|exposed| exposed.name != *field) && !tests(entity, field) {
            let message =
                format!("the service wants every list of `{}` to test `{field}`, which no call can", entity.name);
            report.error(spec.name.span, message, "Add it to `fields`, or test it in `where`.");
        }
    }
}

/// Whether `Set(key)`, or a singleton's name, is the address of one of its records.
pub fn is_addressable(entity: &Entity) -> bool {
    entity.singleton || (!entity.key.is_empty() && entity.has(Feature::Key))
}

/// What only the whole contract shows.
pub fn check_parent(contract: &Contract, spec: &spec::Entity, report: &Report) -> Option<()> {
    let (span, entity) = (spec.parent.as_ref()?.entity.span, contract.entity(spec.name.as_str())?);
    let parent = contract.entity(entity.parent?.entity)?;
    if !is_addressable(parent) {
        return report.fail(span, format!("`{}` cannot be read by its key alone, so it is no parent", parent.name), "");
    }
    let arguments = contract.key_arguments(entity, Operation::Get);
    let is_shared = |name: &&String| arguments.iter().filter(|it| it.name == **name).count() > 1;
    let shared = arguments.iter().map(|argument| &argument.name).find(is_shared)?;
    let message = format!("`{shared}` would name both a key field of `{}` and one of its parent", entity.name);
    report.fail(span, message, "List these rows under `nested` of the parent.")
}
