//! `get_E`, `list_E` and `aggregate_E`.

use edmcp_contract::{Currency, Entity, Layout, Op, Operation, Value};

use super::Call;
use crate::bind::{self, Arguments, Defaults};
use crate::error::{Error, Result};
use crate::query::{Filter, Measure, Path, Query, Shape, Test};
use crate::read::compare_by;
use crate::result::{Answer, Listing, Object};

pub async fn run(
    call: &Call,
    operation: Operation,
    entity: &'static Entity,
    arguments: Arguments<'_>,
) -> Result<Answer> {
    let contract = call.server.catalog.contract;
    if contract.layout == Layout::Compact {
        refuse_other_keys(call, operation, entity, arguments)?;
    }
    match operation {
        Operation::Get => get(call, bind::get_query(contract, entity, arguments)?).await,
        Operation::List => {
            let (query, defaults) = bind::list_query(contract, entity, arguments)?;
            list(call, query, &defaults, arguments.flag("withTotal")).await
        }
        Operation::Aggregate => aggregate(call, entity, arguments).await,
    }
}

/// The compact layout's schema has the keys of every entity.
fn refuse_other_keys(
    call: &Call,
    operation: Operation,
    entity: &'static Entity,
    arguments: Arguments<'_>,
) -> Result<()> {
    let catalog = &call.server.catalog;
    let names = |entity| catalog.contract.key_arguments(entity, operation).into_iter().map(|key| key.name);
    let own: Vec<_> = names(entity).collect();
    let is_given = |name: &String| arguments.text(name).is_some_and(|text| !text.is_empty());
    match catalog.offering(operation).flat_map(names).find(|name| is_given(name) && !own.contains(name)) {
        Some(other) => {
            Err(Error::new(format!("{} takes no {other}. Its key arguments: {}.", entity.name, own.join(", "))))
        }
        None => Ok(()),
    }
}

pub async fn get(call: &Call, query: Query) -> Result<Answer> {
    let row = call.source().get(&query).await?;
    Ok(Answer::from(Object::of(&query.shape, &row)).with_local_amounts(local_amounts(&query.shape)))
}

pub async fn list(call: &Call, query: Query, defaults: &Defaults, with_total: bool) -> Result<Answer> {
    let page = call.source().list(&query, call.from, call.limit, with_total).await?;
    let amounts = local_amounts(&query.shape);
    let answer = under(defaults, Listing::of(query.shape, page)).with_local_amounts(amounts);
    let ranked = query.order.first().and_then(|order| query.entity.field(order.field));
    Ok(noting_currencies(answer, query.entity, &query.filter, ranked.map(|field| Path::from(*field))))
}

async fn aggregate(call: &Call, entity: &'static Entity, arguments: Arguments<'_>) -> Result<Answer> {
    let bound = bind::aggregation(call.server.catalog.contract, entity, arguments)?;
    let mut rows = call.source().aggregate(&bound.aggregation).await?;
    // Stable, so ties stay in the order of their groups.
    rows.sort_by(|a, b| compare_by(bound.order.iter().map(|&(at, descending)| (a.get(at), b.get(at), descending))));

    let groups = bound.aggregation.groups.iter().map(|group| Some(group.path));
    let measures = bound.aggregation.measures.iter().map(|measure| match measure {
        Measure::Of(function, path) if function.keeps_unit() => Some(*path),
        _ => None,
    });
    let units = groups.chain(measures).zip(&bound.columns);
    let ranked = bound.order.first().and_then(|(column, _)| units.clone().nth(*column)?.0);
    let amounts = units.filter(|(path, _)| path.is_some_and(|path| path.field.currency == Currency::Local));
    let listing = Listing::computed(&bound.columns, bound.aggregation.groups.len(), rows, call.from, call.limit)?;
    let answer = under(&bound.defaults, listing).with_local_amounts(amounts.map(|(_, name)| name));
    let answer = noting_currencies(answer, entity, &bound.aggregation.filter, ranked);
    // Naming one field of a line makes `count` count lines, which a caller would take for documents.
    Ok(match bound.aggregation.over.filter(|_| arguments.text("over").is_none()) {
        Some(lines) => answer.with("over", lines.name),
        None => answer,
    })
}

/// "Our largest invoice" would be taken for the largest number in any currency.
fn noting_currencies(answer: Answer, entity: &Entity, filter: &[Filter], ranked: Option<Path>) -> Answer {
    let is_pinned = |currency: &Path| {
        filter.iter().any(
            |it| matches!(it, Filter::Test(test) if test.path == *currency && matches!(test.op, Op::Eq | Op::IsNull)),
        )
    };
    let loose = |amount: Path| amount.currency(entity).filter(|currency| !is_pinned(currency));
    // Zero is the same in every currency.
    let compares = |test: &&Test| !test.restricts && test.values.iter().any(|value| *value != Value::from(0));
    let tested = || Filter::tests(filter).into_iter().filter(compares).find_map(|test| loose(test.path));
    match ranked.and_then(loose).map(|it| ("Sorted", it)).or_else(|| Some(("Tested", tested()?))) {
        Some((how, currency)) => {
            answer.with("note", format!("{how} by number, whatever its {currency}. Test that to compare."))
        }
        None => answer,
    }
}

fn under(defaults: &Defaults, listing: Listing) -> Answer {
    if defaults.is_empty() {
        return listing.into();
    }
    Answer::from(listing).with("defaultWhere", defaults.iter().map(ToString::to_string).collect::<Vec<_>>())
}

pub fn local_amounts(shape: &Shape) -> Vec<String> {
    let plain =
        shape.fields.iter().filter(|field| field.currency == Currency::Local).map(|field| field.name.to_owned());
    let nested = shape
        .parts
        .iter()
        .flat_map(|part| local_amounts(&part.shape).into_iter().map(|name| format!("{}/{name}", part.name)));
    plain.chain(nested).collect()
}
