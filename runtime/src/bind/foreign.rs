//! Business One stores 0 in the foreign amounts of a local-currency document. Its local twins hold the amounts then.

use edmcp_contract::{Entity, Op, Order, Value};

use crate::error::{Error, Result};
use crate::query::{Filter, Path, Test};

/// A caller who tests only a foreign amount may mean that 0, or an amount in any currency.
pub fn require_currency(entity: &Entity, all: &[Filter]) -> Result<()> {
    let tested = tested(all);
    let foreign = tested.iter().filter(|path| path.local_twin().is_some());
    match foreign.filter_map(|amount| Some((amount, amount.currency(entity)?))).find(|(_, it)| !tested.contains(it)) {
        Some((amount, currency)) => {
            Err(stored_as_zero(*amount, &format!("Test the local amount, or also test {currency}")))
        }
        None => Ok(()),
    }
}

/// For a use that would take all local-currency documents for one amount.
pub fn refuse(amount: Path) -> Result<()> {
    amount.local_twin().map_or(Ok(()), |_| Err(stored_as_zero(amount, "Use the local amount")))
}

fn stored_as_zero(amount: Path, remedy: &str) -> Error {
    Error::new(format!("{amount} is stored as 0 in local-currency documents. {remedy}."))
}

/// Beside a test of its currency, a test of a foreign amount is made on the amount in the document's currency.
pub fn in_document_currency(entity: &Entity, all: Vec<Filter>) -> Vec<Filter> {
    let tested = tested(&all);
    let has_currency = |amount: Path| amount.currency(entity).is_some_and(|currency| tested.contains(&currency));
    all.into_iter().map(|filter| with_twin(filter, &has_currency)).collect()
}

fn tested(all: &[Filter]) -> Vec<Path> {
    Filter::tests(all).into_iter().map(|test| test.path).collect()
}

fn with_twin(filter: Filter, applies: &dyn Fn(Path) -> bool) -> Filter {
    let each = |filters: Vec<Filter>| filters.into_iter().map(|filter| with_twin(filter, applies)).collect();
    let test = match filter {
        Filter::All(filters) => return Filter::All(each(filters)),
        Filter::Any(filters) => return Filter::Any(each(filters)),
        Filter::Test(test) => *test,
    };
    let Some(twin) = test.path.local_twin().filter(|_| applies(test.path)) else { return test.into() };
    let witness = |op| Filter::test(twin.witness, op, (op != Op::IsNull).then(|| Value::from(0)));
    let either = |ops: [Op; 2], test: Test| Filter::All(vec![Filter::Any(ops.map(witness).into()), test.into()]);
    Filter::Any(vec![
        either([Op::Eq, Op::IsNull], Test { path: twin.amount, ..test.clone() }),
        either([Op::Lt, Op::Gt], test),
    ])
}

/// Local-currency documents all tie in a foreign amount, so its twin follows it.
pub fn with_twins(entity: &Entity, order: &[Order]) -> Vec<Order> {
    let mut all: Vec<Order> = Vec::new();
    for by in order {
        let twin = entity.field(by.field).and_then(|field| Path::from(*field).local_twin());
        for field in [by.field].into_iter().chain(twin.map(|twin| twin.amount.field.name)) {
            if all.iter().all(|earlier| earlier.field != field) {
                all.push(Order { field, ..*by });
            }
        }
    }
    all
}
