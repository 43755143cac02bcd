//! The arguments of `aggregate_E`.

use edmcp_contract::schema::{BUCKETS, MEASURES};
use edmcp_contract::text::find_ignoring_case;
use edmcp_contract::{Contract, Entity, Nested, Operation, Type};

use super::entity::{at_most, conditions, order};
use super::key::parent;
use super::names::{find, path, paths, paths_in};
use super::{Arguments, Defaults, foreign};
use crate::error::{Error, Result};
use crate::limits::COLUMNS;
use crate::query::{Aggregation, Bucket, Function, Group, Measure, Path, Query, Shape};

#[derive(Debug)]
pub struct BoundAggregation {
    pub aggregation: Aggregation,
    /// The names of the groups, then of the measures.
    pub columns: Vec<String>,
    /// Each column's index, and whether descending.
    pub order: Vec<(usize, bool)>,
    pub defaults: Defaults,
}

pub fn aggregation(contract: &Contract, entity: &'static Entity, arguments: Arguments<'_>) -> Result<BoundAggregation> {
    at_most(COLUMNS, "groups", arguments.objects("groupBy").count())?;
    at_most(COLUMNS, "measures", arguments.objects("measures").count())?;
    let collections: Vec<_> = entity.exposed_nested().filter(|nested| nested.many).collect();
    let over = arguments.text("over").map(|name| find("a nested collection", name, &collections, |nested| nested.name));
    let names = Names { entity, over: over.transpose()? };

    let mut groups = distinct(arguments.objects("groupBy").map(|group| names.group(group)))?;
    let mut measures = distinct(arguments.objects("measures").map(|measure| names.measure(measure)))?;
    if measures.is_empty() {
        measures.push((Measure::Rows, "count".into()));
    }
    let (filter, mut defaults) = conditions(entity, arguments)?;
    let parent = parent(contract, entity, Operation::Aggregate, arguments)?;
    let rows = Query { parent, ..Query::new(entity, Shape::default(), filter) };
    let mut aggregation = Aggregation::new(rows, names.over, firsts(&groups), firsts(&measures))?;
    if aggregation.over.is_some() {
        let (added, of_lines) = super::entity::defaults(entity, aggregation.over, &aggregation.filter)?;
        aggregation.filter.extend(added);
        defaults.extend(of_lines);
    }
    groups.extend(aggregation.groups.iter().skip(groups.len()).map(|currency| (*currency, currency.path.to_string())));

    let mut columns: Vec<String> = Vec::new();
    for (group, name) in groups {
        // The same date can be grouped by twice, as year and as month.
        let bucket = Bucket::ALL.into_iter().zip(BUCKETS).find(|(bucket, _)| group.bucket == Some(*bucket));
        let suffix = bucket.map_or("value", |(_, name)| name);
        columns.push(if columns.contains(&name) { format!("{name}_{suffix}") } else { name });
    }
    columns.extend(measures.into_iter().map(|(_, name)| name));
    let order = order(arguments, |name| column(&columns, aggregation.over, name))?;
    Ok(BoundAggregation { aggregation, columns, order, defaults })
}

/// The collection's name may be given or left out, whichever way the column has it.
fn column(columns: &[String], over: Option<&Nested>, name: &str) -> Result<usize> {
    let short = |name: &str| over.map_or_else(|| name.to_owned(), |over| name.replace(&format!("{}/", over.name), ""));
    let indexed: Vec<_> = columns.iter().enumerate().collect();
    find("a column of this result", name, &indexed, |(_, name)| name)
        .map(|(index, _)| index)
        .or_else(|error| columns.iter().position(|column| short(column) == short(name)).ok_or(error))
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = Result<(T, String)>>) -> Result<Vec<(T, String)>> {
    let mut unique: Vec<(T, String)> = Vec::new();
    for item in items {
        let item = item?;
        if unique.iter().all(|(other, _)| *other != item.0) {
            unique.push(item);
        }
    }
    Ok(unique)
}

fn firsts<T: Copy>(named: &[(T, String)]) -> Vec<T> {
    named.iter().map(|(item, _)| *item).collect()
}

struct Names {
    entity: &'static Entity,
    over: Option<&'static Nested>,
}

impl Names {
    /// A field, and its name as the caller wrote it: under `over`, a line's field needs no prefix.
    fn field(&self, name: &str) -> Result<(Path, String)> {
        path(self.entity, name).map(|path| (path, path.to_string())).or_else(|error| {
            let line = find_ignoring_case(name, self.over.into_iter().flat_map(paths_in), |path| path.field.name);
            line.map(|path| (path, path.field.name.into())).ok_or(error)
        })
    }

    fn fitting(&self, fits: impl Fn(Type) -> bool) -> String {
        let names = paths(self.entity).filter(|path| fits(path.field.ty)).map(|path| path.to_string());
        names.collect::<Vec<_>>().join(", ")
    }

    fn group(&self, group: Arguments<'_>) -> Result<(Group, String)> {
        let (path, name) = self.field(group.text("field").unwrap_or_default())?;
        foreign::refuse(path)?;
        let bucket = BUCKETS.into_iter().zip(Bucket::ALL).find(|(name, _)| group.text("by") == Some(name));
        if bucket.is_some() && !path.field.ty.has_date() {
            let dates = self.fitting(Type::has_date);
            return Err(Error::new(format!("{path} is not a date, so it takes no by. Dates: {dates}.")));
        }
        Ok((Group { path, bucket: bucket.map(|(_, bucket)| bucket) }, name))
    }

    fn measure(&self, measure: Arguments<'_>) -> Result<(Measure, String)> {
        let functions: Vec<_> = MEASURES.into_iter().zip(Function::ALL).collect();
        let (op, function) = find("a measure", measure.text("op").unwrap_or_default(), &functions, |(name, _)| name)?;
        let valid = || self.fitting(|ty| function.applies_to(ty));
        let (path, name) = match measure.text("field").filter(|name| !matches!(*name, "" | "*")) {
            Some(name) => self.field(name)?,
            None if function == Function::Count => return Ok((Measure::Rows, op.into())),
            None => return Err(Error::new(format!("{op} needs a field. Valid: {}.", valid()))),
        };
        if !function.applies_to(path.field.ty) {
            return Err(Error::new(format!("{op} does not apply to {path}. Valid: {}.", valid())));
        }
        if function == Function::CountDistinct {
            foreign::refuse(path)?;
        }
        Ok((Measure::Of(function, path), format!("{op}_{name}")))
    }
}
