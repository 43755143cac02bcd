//! Writes query strings: a literal `$`, `%20` for a space, and every name and value encoded once.

use std::borrow::{Borrow, Cow};

use edmcp_contract::{Entity, Feature, Field, Op, Order, Protocol, Value};

use super::{Dialect, literal, percent_encode};
use crate::query::{Filter, Part, Shape, Test};

/// A longer `$select` would crowd the conditions out of the URL. The decoder drops the surplus anyway.
const SELECT_BYTES: usize = 4000;

/// The query options of a request for rows, or without `top` for one record.
#[derive(Debug)]
pub struct Options<'a> {
    pub shape: &'a Shape,
    /// Tests of plain fields only. All must hold.
    pub filter: Vec<&'a Filter>,
    pub order: &'a [Order],
    pub skip: u64,
    pub top: Option<u32>,
    pub count: bool,
}

/// An `$apply` request.
#[derive(Debug)]
pub struct Applied<'a> {
    pub filter: Vec<&'a Filter>,
    pub groups: &'a [Field],
    /// Each with its alias.
    pub statistics: Vec<(Statistic, &'static str)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Statistic {
    Rows,
    Sum(&'static str),
    Min(&'static str),
    Max(&'static str),
    Distinct(&'static str),
}

impl Options<'_> {
    /// `$select`, `$top` and the count are left out where the entity lacks them: the caller copes with a surplus.
    pub fn encode(&self, dialect: Dialect, entity: &Entity) -> String {
        let order = self
            .order
            .iter()
            .map(|order| format!("{}{}", percent_encode(order.field), if order.descending { "%20desc" } else { "" }));
        let (count, asked) =
            if dialect.protocol == Protocol::V4 { ("$count", "true") } else { ("$inlinecount", "allpages") };
        let selects = entity.has(Feature::Select);
        let options = [
            ("$select", selects.then(|| select(dialect, self.shape)).filter(|all| all.len() <= SELECT_BYTES)),
            ("$expand", Some(join(navigations(self.shape).map(|part| expand(dialect, part, selects)), ","))),
            ("$filter", Some(conjunction(dialect, &self.filter))),
            ("$orderby", Some(join(order, ","))),
            ("$top", self.top.filter(|_| entity.has(Feature::Top)).map(|top| top.to_string())),
            ("$skip", (self.skip > 0).then(|| self.skip.to_string())),
            (count, (self.count && entity.has(Feature::Count)).then(|| asked.into())),
        ];
        let present = options.into_iter().filter_map(|(name, value)| Some((name, value.filter(|it| !it.is_empty())?)));
        join(present.map(|(name, value)| [name, &value].join("=")), "&")
    }
}

fn navigations(shape: &Shape) -> impl Iterator<Item = &Part> {
    shape.parts.iter().filter(|part| part.navigation.is_some())
}

fn select(dialect: Dialect, shape: &Shape) -> String {
    // The Service Layer wants a navigation in `$select` too.
    let parts = shape.parts.iter().filter(|part| part.navigation.is_none() || dialect.is_service_layer());
    let own = shape.fields.iter().map(|field| field.name).chain(parts.map(|part| part.name));
    let below = navigations(shape).filter(|_| dialect.is_classic()).flat_map(|part| {
        part.shape.names().map(|name| format!("{}/{}", percent_encode(part.name), percent_encode(name)))
    });
    join(own.map(|name| Cow::from(percent_encode(name))).chain(below.map(Cow::Owned)), ",")
}

fn expand(dialect: Dialect, part: &Part, selects: bool) -> String {
    match names(part.shape.names()) {
        inner if selects && !dialect.is_classic() && (1..=SELECT_BYTES / 2).contains(&inner.len()) => {
            format!("{}($select={inner})", percent_encode(part.name))
        }
        _ => percent_encode(part.name).to_string(),
    }
}

impl Applied<'_> {
    /// The filter goes inside: some servers refuse a `$filter` beside `$apply`.
    pub fn encode(&self, dialect: Dialect) -> String {
        let statistics = self.statistics.iter().map(|(statistic, alias)| {
            let (field, method) = match *statistic {
                Statistic::Rows => return format!("$count%20as%20{alias}"),
                Statistic::Sum(field) => (field, "sum"),
                Statistic::Min(field) => (field, "min"),
                Statistic::Max(field) => (field, "max"),
                Statistic::Distinct(field) => (field, "countdistinct"),
            };
            format!("{}%20with%20{method}%20as%20{alias}", percent_encode(field))
        });
        let mut steps = format!("aggregate({})", join(statistics, ","));
        if !self.groups.is_empty() {
            steps = format!("groupby(({}),{steps})", names(self.groups.iter().map(|field| field.name)));
        }
        match conjunction(dialect, &self.filter) {
            filter if filter.is_empty() => format!("$apply={steps}"),
            filter => format!("$apply=filter({filter})/{steps}"),
        }
    }
}

fn join<T: Borrow<str>>(parts: impl Iterator<Item = T>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

fn names(names: impl Iterator<Item = &'static str>) -> String {
    join(names.map(|name| Cow::from(percent_encode(name))), ",")
}

fn conjunction(dialect: Dialect, filters: &[&Filter]) -> String {
    join(filters.iter().map(|filter| expression(dialect, filter)), "%20and%20")
}

/// In brackets where it has several terms, so that it can stand inside any other expression.
fn expression(dialect: Dialect, filter: &Filter) -> String {
    let terms = |filters: &'_ [Filter]| filters.iter().map(|filter| expression(dialect, filter)).collect();
    match filter {
        Filter::Test(test) => comparison(dialect, test),
        Filter::All(filters) => group(terms(filters), "%20and%20"),
        Filter::Any(filters) => group(terms(filters), "%20or%20"),
    }
}

fn group(terms: Vec<String>, separator: &str) -> String {
    if terms.len() == 1 { terms.concat() } else { format!("({})", terms.join(separator)) }
}

fn comparison(dialect: Dialect, test: &Test) -> String {
    let (field, op) = (percent_encode(test.path.field.name), test.op.name());
    let literals = test.values.iter().map(|value| literal(dialect, test.path.field.ty, value));
    match test.op {
        Op::IsNull => format!("{field}%20eq%20null"),
        Op::NotNull => format!("{field}%20ne%20null"),
        // Few services have `in`.
        Op::In => group(literals.map(|value| format!("{field}%20eq%20{value}")).collect(), "%20or%20"),
        Op::Contains | Op::StartsWith | Op::EndsWith => {
            test.values.iter().map(|text| matching(dialect, test, text)).collect()
        }
        Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => {
            literals.map(|value| format!("{field}%20{op}%20{value}")).collect()
        }
    }
}

/// In any letter case. The Service Layer has a header for that.
fn matching(dialect: Dialect, test: &Test, text: &Value) -> String {
    let (mut field, mut text) = (percent_encode(test.path.field.name).to_string(), text.to_string());
    if !dialect.is_service_layer() && text.contains(has_case) {
        (field, text) = (format!("tolower({field})"), text.to_lowercase());
    }
    let text = literal(dialect, test.path.field.ty, &Value::Text(text.into()));
    match test.op {
        Op::Contains if dialect.is_classic() => format!("substringof({text},{field})"),
        op => format!("{}({field},{text})", op.name()),
    }
}

pub fn has_case(letter: char) -> bool {
    letter.is_lowercase() || letter.is_uppercase()
}
