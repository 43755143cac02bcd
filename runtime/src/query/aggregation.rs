use edmcp_contract::{Currency, Entity, Nested, Type};

use super::{Filter, Path, Query, RecordKey};
use crate::error::{Error, Result};

/// Totals over all matching rows. One can only be built so that no amount is counted twice or
/// added to an amount in another currency.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Aggregation {
    pub entity: &'static Entity,
    pub parent: Option<RecordKey>,
    pub filter: Vec<Filter>,
    /// The collection whose rows are aggregated, in place of the entity's.
    pub over: Option<&'static Nested>,
    /// The requested groups, then the currencies that they and the measures bring.
    pub groups: Vec<Group>,
    pub measures: Vec<Measure>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Group {
    pub path: Path,
    pub bucket: Option<Bucket>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bucket {
    Year,
    Quarter,
    Month,
    Day,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Rows,
    Of(Function, Path),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sum,
    /// The values that are not null.
    Count,
    Avg,
    Min,
    Max,
    CountDistinct,
}

impl Bucket {
    /// In the order of [`edmcp_contract::schema::BUCKETS`].
    pub const ALL: [Self; 4] = [Self::Year, Self::Quarter, Self::Month, Self::Day];
}

impl Function {
    /// In the order of [`edmcp_contract::schema::MEASURES`].
    pub const ALL: [Self; 6] = [Self::Sum, Self::Count, Self::Avg, Self::Min, Self::Max, Self::CountDistinct];

    pub fn applies_to(self, ty: Type) -> bool {
        match self {
            Self::Sum | Self::Avg => ty.is_number(),
            Self::Min | Self::Max => ty.has_fixed_order(),
            Self::Count | Self::CountDistinct => true,
        }
    }

    /// The result is in the field's own unit.
    pub fn keeps_unit(self) -> bool {
        !matches!(self, Self::Count | Self::CountDistinct)
    }
}

impl Aggregation {
    pub fn new(
        Query { entity, parent, filter, .. }: Query,
        over: Option<&'static Nested>,
        mut groups: Vec<Group>,
        measures: Vec<Measure>,
    ) -> Result<Self> {
        let measured = || {
            measures.iter().filter_map(|measure| match measure {
                Measure::Of(function, path) => Some((*function, *path)),
                Measure::Rows => None,
            })
        };
        let paths = groups.iter().map(|group| group.path).chain(measured().map(|(_, path)| path));
        let tested = Filter::tests(&filter).into_iter().map(|test| test.path);
        let over = match one_collection(over, paths)? {
            Some(over) => one_collection(Some(over), tested)?,
            None => None,
        };
        let grouped: Vec<_> = groups.iter().filter_map(|group| group.path.currency(entity)).collect();
        let mut bring = |path| {
            let currency = Group { path, bucket: None };
            groups.extend((!groups.contains(&currency)).then_some(currency));
        };
        grouped.into_iter().for_each(&mut bring);
        for (function, path) in measured() {
            let repeated = over.filter(|over| path.nested != Some(over));
            if let (Some(over), Function::Sum | Function::Avg) = (repeated, function) {
                return Err(Error::new(format!(
                    "{path} would be counted once for each of its {0}. Measure a field of {0}, or neither group by \
                     nor aggregate over {0}.",
                    over.name
                )));
            }
            if let Some(currency) = currency_of(entity, path).filter(|_| function.keeps_unit()) {
                bring(currency?);
            }
        }
        Ok(Self { entity, parent, filter, over, groups, measures })
    }
}

/// The one nested collection that these fields are in, if any is.
pub fn one_collection(
    mut found: Option<&'static Nested>,
    paths: impl IntoIterator<Item = Path>,
) -> Result<Option<&'static Nested>> {
    for nested in paths.into_iter().filter_map(|path| path.nested).filter(|nested| nested.many) {
        let first = found.get_or_insert(nested).name;
        if first != nested.name {
            return Err(Error::new(format!("One call cannot combine fields of {first} and of {}.", nested.name)));
        }
    }
    Ok(found)
}

/// The field that names an amount's currency, where that varies by row.
fn currency_of(entity: &Entity, amount: Path) -> Option<Result<Path>> {
    if !matches!(amount.field.currency, Currency::In(..) | Currency::Unknown) {
        return None;
    }
    let why =
        || format!("{amount} is in varying currencies, and this server does not expose which. Use another amount.");
    Some(amount.currency(entity).ok_or_else(|| Error::new(why())))
}
