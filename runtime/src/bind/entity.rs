//! The arguments of `get_E` and `list_E`, and the conditions that `aggregate_E` shares.

use edmcp_contract::text::find_ignoring_case;
use edmcp_contract::{Condition, Contract, Currency, Entity, Nested, Op, Operation, Order, Type, Value};

use super::key::{parent, record};
use super::names::{find, path, paths};
use super::{Arguments, foreign};
use crate::error::{Cause, Error, Result};
use crate::limits::{COLUMNS, CONDITIONS, IN_VALUES, QUERY_CHARACTERS, VALUE_CHARACTERS};
use crate::query::{Filter, Part, Path, Query, Shape};

/// The `default_where` conditions that a call is under.
pub type Defaults = Vec<&'static Condition>;

pub fn get_query(contract: &Contract, entity: &'static Entity, arguments: Arguments<'_>) -> Result<Query> {
    Ok(Query { shape: shape(contract, entity, arguments)?, ..record(contract, entity, arguments)? })
}

pub fn list_query(contract: &Contract, entity: &'static Entity, arguments: Arguments<'_>) -> Result<(Query, Defaults)> {
    let (filter, defaults) = conditions(entity, arguments)?;
    let sortable: Vec<_> = entity.exposed_fields().map(|field| field.name).collect();
    let order = order(arguments, |name| find("a field to sort by", name, &sortable, |name| name))?;
    let order: Vec<_> = order.into_iter().map(|(field, descending)| Order { field, descending }).collect();
    let order = foreign::with_twins(entity, if order.is_empty() { entity.order } else { &order });
    let parent = parent(contract, entity, Operation::List, arguments)?;
    Ok((Query { entity, parent, shape: shape(contract, entity, arguments)?, filter, order }, defaults))
}

/// What to sort by, and whether descending. A repeat is dropped, since SQL Server refuses one.
pub fn order<T: PartialEq>(arguments: Arguments<'_>, column: impl Fn(&str) -> Result<T>) -> Result<Vec<(T, bool)>> {
    at_most(COLUMNS, "sort fields", arguments.objects("orderBy").count())?;
    let mut order: Vec<(T, bool)> = Vec::new();
    for by in arguments.objects("orderBy") {
        let written = by.text("field").unwrap_or_default();
        // As a spec and OData write it.
        let (column, direction) =
            column(written).map(|it| (it, None)).or_else(|error| match written.rsplit_once(' ') {
                Some((name, way)) if let Some(way) = find_ignoring_case(way, ["asc", "desc"], |way| way) => {
                    Ok((column(name)?, Some(way)))
                }
                _ => Err(error),
            })?;
        if order.iter().all(|(other, _)| *other != column) {
            order.push((column, direction.or(by.text("direction")) == Some("desc")));
        }
    }
    Ok(order)
}

fn shape(contract: &Contract, entity: &'static Entity, arguments: Arguments<'_>) -> Result<Shape> {
    let mut shape = match arguments.texts("fields").next() {
        Some(_) => selection(entity, arguments.texts("fields"))?,
        None => entity.exposed_fields().copied().collect(),
    };
    for name in arguments.texts("expand") {
        // To a model, lines are lines, whether the spec nests or expands them.
        if let Some(nested) = find_ignoring_case(name, entity.exposed_nested(), |nested| nested.name) {
            shape.add_nested(nested, nested.exposed_fields());
            continue;
        }
        let expand = find("a navigation that can be expanded", name, entity.expands, |expand| expand.name)?;
        let target = contract.entity(expand.entity).ok_or_else(|| Error::new("The contract lacks that entity."))?;
        if shape.parts.iter().all(|part| part.name != expand.name) {
            let (fields, fence) = (target.exposed_fields().copied().collect(), Filter::all_fixed(target.fence)?);
            shape.parts.push(Part { name: expand.name, many: expand.many, shape: fields, navigation: Some(fence) });
        }
    }
    Ok(with_currencies(entity, shape))
}

/// An amount means nothing without its currency.
fn with_currencies(entity: &'static Entity, mut shape: Shape) -> Shape {
    let amounts = paths(entity).filter(|path| matches!(path.field.currency, Currency::In(..)) && shape.has(*path));
    let currencies = Vec::from_iter(amounts.filter_map(|amount| amount.currency(entity)));
    for currency in currencies.into_iter().filter(|path| !path.field.internal) {
        shape.slot(currency);
    }
    shape
}

/// Plain fields, whole nested properties, and single fields of those.
pub fn selection<'a>(entity: &'static Entity, names: impl Iterator<Item = &'a str>) -> Result<Shape> {
    let mut shape = Shape::default();
    for name in names {
        match find_ignoring_case(name, entity.exposed_nested(), |nested| nested.name) {
            Some(nested) => shape.add_nested(nested, nested.exposed_fields()),
            None => drop(shape.slot(path(entity, name)?)),
        }
    }
    Ok(shape)
}

/// `where`, `anyOf` and `query`, and the defaults that the first two leave standing.
pub fn conditions(entity: &Entity, arguments: Arguments<'_>) -> Result<(Vec<Filter>, Defaults)> {
    at_most(CONDITIONS, "conditions", arguments.objects("where").chain(arguments.objects("anyOf")).count())?;
    let tests = |name| arguments.objects(name).map(|test| condition(entity, test)).collect::<Result<Vec<_>>>();
    let (mut all, any) = (tests("where")?, tests("anyOf")?);
    refuse_two_values_of_a_line(&all)?;
    all.extend((!any.is_empty()).then_some(Filter::Any(any)));
    foreign::require_currency(entity, &all)?;
    let (mut all, defaults) = with_defaults(entity, all)?;
    all.extend(search(entity, arguments)?);
    Ok((all, defaults))
}

/// "Invoices with item A and item B" would be answered with none, since no one line has both.
fn refuse_two_values_of_a_line(all: &[Filter]) -> Result<()> {
    let mut tests = Filter::tests(all);
    tests.retain(|test| test.op == Op::Eq && test.path.nested.is_some_and(|nested| nested.many));
    match tests.iter().find(|one| tests.iter().any(|other| other.path == one.path && other.values != one.values)) {
        Some(test) => Err(Error::new(format!(
            "{} cannot equal two values: all conditions on a collection test the same one of its rows. For either \
             value use in; for both, ask for each and compare the keys.",
            test.path
        ))),
        None => Ok(()),
    }
}

pub fn search(entity: &Entity, arguments: Arguments<'_>) -> Result<Option<Filter>> {
    let Some(text) = arguments.text("query").map(str::trim).filter(|text| !text.is_empty()) else { return Ok(None) };
    at_most(QUERY_CHARACTERS, "characters in query", text.chars().count())?;
    let fields = entity.search.iter().filter_map(|name| entity.field(name));
    match fields.map(|field| Filter::test(*field, Op::Contains, [Value::Text(text.into())])).collect::<Vec<_>>() {
        tests if tests.is_empty() => Err(Error::new(format!("{} has no fields for query. Use where.", entity.name))),
        tests => Ok(Some(Filter::Any(tests))),
    }
}

/// A call's conditions as they are meant, and then the defaults on plain fields that they leave standing.
pub fn with_defaults(entity: &Entity, given: Vec<Filter>) -> Result<(Vec<Filter>, Defaults)> {
    let (added, defaults) = defaults(entity, None, &given)?;
    Ok((foreign::in_document_currency(entity, given).into_iter().chain(added).collect(), defaults))
}

/// Those on plain fields, or on the fields of one collection, that are not among the given conditions' fields.
pub fn defaults(entity: &Entity, nested: Option<&'static Nested>, given: &[Filter]) -> Result<(Vec<Filter>, Defaults)> {
    let is_chosen = |name| Filter::tests(given).iter().any(|it| it.path.nested == nested && it.path.field.name == name);
    let stands = |it: &&Condition| it.nested == nested.map(|nested| nested.name) && !is_chosen(it.field.name);
    let defaults: Defaults = entity.default_where.iter().filter(stands).collect();
    Ok((defaults.iter().map(|condition| Filter::fixed_in(nested, condition)).collect::<Result<_>>()?, defaults))
}

fn condition(entity: &Entity, test: Arguments<'_>) -> Result<Filter> {
    let path = path(entity, test.text("field").unwrap_or_default())?;
    let op = find("an operator", test.text("op").unwrap_or_default(), Op::ALL, |op| op.name())?;
    let name = op.name();
    if !op.applies_to(path.field.ty) {
        let valid = Op::names_for(path.field.ty).collect::<Vec<_>>().join(", ");
        return Err(Error::new(format!(
            "{name} does not apply to the {} {path}. Valid: {valid}.",
            path.field.ty.noun()
        )));
    }
    // Some clients fill every optional string with an empty one.
    let filler = op.tests_null() || test.texts("values").next().is_some();
    let single = test.text("value").filter(|text| !(filler && text.is_empty()));
    let texts: Vec<_> = single.into_iter().chain(test.texts("values")).collect();
    at_most(IN_VALUES, "values", texts.len())?;
    let wanted = match (op, texts.len(), single) {
        (Op::IsNull | Op::NotNull, 0, _) => "",
        (Op::IsNull | Op::NotNull, ..) => "takes no value",
        (Op::In, 1.., None) => "",
        (Op::In, 0, _) => "needs at least one value in values",
        (Op::In, ..) => "takes a list in values, and no value",
        (_, 1, _) => "",
        (_, 0, _) => "needs a value; to find missing values, use isNull",
        (..) => "takes one value; for several, use in with values",
    };
    if !wanted.is_empty() {
        return Err(Error::new(format!("{path}: {name} {wanted}.")));
    }
    if texts.iter().any(|text| cuts_a_day(path.field.ty, op, text)) {
        return Err(Error::new(format!(
            "{path} has a time of day. Give one, or use ge with a date and lt with the day after the last."
        )));
    }
    Ok(Filter::test(path, op, texts.into_iter().map(|text| value(path, text)).collect::<Result<Vec<_>>>()?))
}

/// A bare date is its midnight, so "up to the 31st" would leave the 31st out.
pub fn cuts_a_day(ty: Type, op: Op, text: &str) -> bool {
    let is_bare_date = || Value::parse(Type::Date, text).is_ok() && !text.contains('T');
    matches!(ty, Type::DateTime | Type::Instant) && !matches!(op, Op::Ge | Op::Lt) && is_bare_date()
}

pub fn value(path: Path, text: &str) -> Result<Value> {
    at_most(VALUE_CHARACTERS, "characters in a value", text.chars().count())?;
    Value::parse(path.field.ty, text).map_err(|why| Error::new(why).within(path))
}

pub fn at_most(limit: usize, what: &str, count: usize) -> Result<()> {
    if count > limit {
        return Err(Cause::Limit.error(format!("At most {limit} {what} are allowed, not {count}.")));
    }
    Ok(())
}
