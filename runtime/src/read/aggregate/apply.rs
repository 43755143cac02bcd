//! Asks the service for partial aggregates.
//!
//! `$apply` there has no date parts and no order by alias, so it groups by whole dates and the rest
//! is done here. It cannot count a field's values or merge distinct ones either; such a term gets a
//! request of its own, sent at the same time.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use edmcp_contract::{Field, Op, Type, Value};
use futures_util::future::try_join_all;
use http::StatusCode;
use rust_decimal::Decimal;

use super::groups::Groups;
use super::terms::{Term, Terms};
use crate::error::{Cause, Error, Result};
use crate::odata::{Applied, Envelope, Statistic, decode_page};
use crate::query::{Aggregation, Filter, Row, Shape};
use crate::read::hash_of;
use crate::read::plan::Plan;

const PAGE: u32 = 50_000;
/// Beyond this many partial groups a scan is no slower.
const PARTIAL_GROUPS: u64 = 1_000_000;
/// The database keeps this many decimals, so any more in a sum come from its way through a double.
const STORED_DECIMALS: u32 = 6;
/// What a double holds for certain: this many digits, of which two are to be cents.
const DOUBLE_DIGITS: u32 = 15;
/// A service that adds doubles up spoils the last of those, which shows as fractions of a cent.
const FINE_DIGITS: u32 = 13;
/// More figures than this in one request are left to a scan.
const ALIASES: [&str; 16] =
    ["m0", "m1", "m2", "m3", "m4", "m5", "m6", "m7", "m8", "m9", "mA", "mB", "mC", "mD", "mE", "mF"];

pub enum Outcome<'a> {
    Exact(Groups<'a>),
    /// The service does not do `$apply`, or not for this question.
    Refused,
    /// It does, but this answer may have lost digits or groups.
    Doubtful,
}

#[derive(Default)]
struct Request {
    filter: Option<Filter>,
    /// A further group, whose values a term counts.
    distinct: Option<(usize, Field)>,
    /// Each with its term's index and the type of its result.
    statistics: Vec<(Statistic, usize, Type)>,
}

pub async fn apply<'a>(plan: &Plan<'_>, aggregation: &'a Aggregation, terms: &'a Terms) -> Result<Outcome<'a>> {
    let requests = requests(aggregation, terms);
    // Only Business One keeps decimals behind its doubles. Elsewhere their sum depends on the order of adding.
    let sums_floats =
        |term: &Term| matches!(term, Term::Sum(path) if matches!(path.field.ty, Type::Double | Type::Single));
    let inexact = !plan.endpoint.dialect().is_service_layer() && terms.all.iter().any(sums_floats);
    // The service would count what stands for null.
    let measures_unset = terms.all.iter().filter_map(|term| term.path()).any(|path| path.field.unset.is_some());
    let awkward = measures_unset || plan.shape.fields.iter().any(|field| !field.filterable);
    if inexact || awkward || requests.iter().any(|request| request.statistics.len() >= ALIASES.len()) {
        return Ok(Outcome::Doubtful);
    }
    let groups = Mutex::new(Groups::new(aggregation, terms));
    match try_join_all(requests.iter().map(|request| request.run(plan, aggregation, &groups))).await {
        Ok(exact) if exact.contains(&false) => Ok(Outcome::Doubtful),
        Ok(_) => Ok(Outcome::Exact(groups.into_inner().unwrap_or_else(PoisonError::into_inner))),
        Err(error) => match error.cause {
            Cause::Status(StatusCode::BAD_REQUEST | StatusCode::NOT_IMPLEMENTED) | Cause::Input => Ok(Outcome::Refused),
            Cause::Status(StatusCode::INTERNAL_SERVER_ERROR | StatusCode::NOT_FOUND) => Ok(Outcome::Doubtful),
            _ => Err(error),
        },
    }
}

fn requests(aggregation: &Aggregation, terms: &Terms) -> Vec<Request> {
    let merges_groups = aggregation.groups.iter().any(|group| group.bucket.is_some());
    let (mut main, mut others) = (Request::default(), Vec::new());
    for (index, term) in terms.all.iter().enumerate() {
        match *term {
            Term::Rows => main.statistics.push((Statistic::Rows, index, Type::Int64)),
            Term::Sum(path) => main.statistics.push((Statistic::Sum(path.field.name), index, path.field.ty)),
            Term::Min(path) => main.statistics.push((Statistic::Min(path.field.name), index, path.field.ty)),
            Term::Max(path) => main.statistics.push((Statistic::Max(path.field.name), index, path.field.ty)),
            Term::Distinct(path) if !merges_groups => {
                main.statistics.push((Statistic::Distinct(path.field.name), index, Type::Int64));
            }
            Term::Distinct(path) => others.push(Request { distinct: Some((index, path.field)), ..Request::default() }),
            Term::Present(path) => others.push(Request {
                filter: Some(Filter::test(path, Op::NotNull, [])),
                distinct: None,
                statistics: vec![(Statistic::Rows, index, Type::Int64)],
            }),
        }
    }
    // The main request finds every group, also those in which the others find no value.
    others.push(main);
    others
}

impl Request {
    /// False if the answer cannot be trusted.
    async fn run(&self, plan: &Plan<'_>, aggregation: &Aggregation, groups: &Mutex<Groups<'_>>) -> Result<bool> {
        let mut shape = Shape::default();
        let keys: Vec<_> = aggregation.groups.iter().map(|group| shape.slot(group.path)).collect();
        let distinct = self.distinct.map(|(term, field)| (term, shape.slot(field)));
        let by = shape.fields.clone();
        // Every row has a count, which tells an aggregate from the rows of a service that ignores `$apply`.
        let [count_alias, aliases @ ..] = ALIASES;
        let count = shape.slot(Field::new(count_alias, Type::Int64));
        let mut statistics = vec![(Statistic::Rows, count_alias)];
        let mut figures = Vec::new();
        for (&(statistic, term, ty), alias) in self.statistics.iter().zip(aliases) {
            let is_count = matches!(statistic, Statistic::Rows);
            statistics.extend((!is_count).then_some((statistic, alias)));
            let slot = if is_count { count } else { shape.slot(Field::new(alias, ty)) };
            figures.push((term, slot, matches!(statistic, Statistic::Sum(_)) && ty == Type::Double));
        }
        let query = Applied { filter: plan.sent.iter().chain(&self.filter).collect(), groups: &by, statistics }
            .encode(plan.endpoint.dialect());

        let identity = |row: &Row| hash_of(row.values.iter().take(by.len()));
        let (mut seen, mut exact, mut pages) = (HashSet::new(), true, 0);
        let mut add = |row: Row, exact: &mut bool| {
            if !matches!(row.get(count, None), Value::Number(_)) {
                return Err(Error::new("not an aggregate"));
            }
            // Pages of groups have no fixed order.
            *exact &= seen.insert(identity(&row));
            let mut groups = groups.lock().unwrap_or_else(PoisonError::into_inner);
            let group = groups.find(keys.iter().map(|slot| row.get(*slot, None)))?;
            for &(term, slot, summed_doubles) in &figures {
                match row.get(slot, None) {
                    value @ (Value::Number(_) | Value::WideNumber(_)) if summed_doubles => match stored_sum(value) {
                        Some(sum) => groups.merge(group, term, &Value::Number(sum))?,
                        None => *exact = false,
                    },
                    value => groups.merge(group, term, value)?,
                }
            }
            distinct.map_or(Ok(()), |(term, slot)| groups.count_once(group, term, row.get(slot, None)))
        };
        let decode = |body: &[u8]| {
            pages += 1;
            let page = decode_page(body, &shape, &mut |row| add(row, &mut exact))?;
            // Further pages cannot mend it.
            Ok(Envelope { next_link: page.next_link.filter(|_| exact), ..page })
        };
        let read = plan.read(query, PAGE);
        let envelope = plan.endpoint.follow(read.clone(), PARTIAL_GROUPS, decode).await?;
        exact &= envelope.next_link.is_none() && !(pages == 1 && plan.may_be_capped(envelope.rows));
        if !exact || pages == 1 {
            return Ok(exact);
        }
        // A group that vanishes between two pages moves another onto the page that has been read.
        let mut strike_off = |row| {
            exact &= seen.remove(&identity(&row));
            Ok(())
        };
        plan.endpoint.follow(read, PARTIAL_GROUPS, |body| decode_page(body, &shape, &mut strike_off)).await?;
        Ok(exact && seen.is_empty())
    }
}

/// The database's own sum, if a double can have carried all of it.
fn stored_sum(sent: &Value) -> Option<Decimal> {
    let Value::Number(sent) = sent else { return None };
    let sum = sent.round_dp(STORED_DECIMALS).normalize();
    let digits = sum.mantissa().unsigned_abs() * 10_u128.pow(2_u32.saturating_sub(sum.scale()));
    let most = if sum.scale() > 2 { FINE_DIGITS } else { DOUBLE_DIGITS };
    (digits < 10_u128.pow(most)).then_some(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_loses_its_float_noise_or_is_not_trusted() {
        let stored = |sent| stored_sum(&Value::parse(Type::Double, sent).unwrap()).map(|sum| sum.to_string());
        assert_eq!(stored("3790685.0000000005").unwrap(), "3790685");
        assert_eq!(stored("0.30000000000000004").unwrap(), "0.3");
        assert_eq!(stored("9999999999999.99").unwrap(), "9999999999999.99");
        assert_eq!(stored("1234567890123.4568"), None);
        assert_eq!(stored("1e17"), None);
        assert_eq!(stored("1234567.123456").unwrap(), "1234567.123456");
        // 1,907 amounts that make 466078470.52, added as doubles.
        assert_eq!(stored("466078470.5199991"), None);
    }
}
