//! Reads one record.

use std::borrow::Cow;

use edmcp_contract::text::flatten;
use edmcp_contract::{Entity, Feature, Op, Value};

use super::plan::Plan;
use super::{Position, Source};
use crate::error::{Error, Result};
use crate::http::Resource;
use crate::odata::{Address, Fault, Options, decode_record};
use crate::query::{Filter, Query, Row, Shape};

impl Source<'_> {
    /// The record that a query names. The error is the same whether it does not exist or is outside the fence.
    pub async fn get(self, query: &Query) -> Result<Row> {
        self.first(query).await?.ok_or_else(|| not_found(query))
    }

    /// The first matching row.
    pub async fn first(self, query: &Query) -> Result<Option<Row>> {
        let endpoint = self.endpoints.of(query.entity)?;
        // Apache, which fronts the Service Layer, refuses a `/` in a key. A filter is safe, and takes the fence along.
        let by_path = query.entity.has(Feature::Key) && !endpoint.dialect().is_service_layer();
        if let Some(key) = pinned_key(query).filter(|_| by_path) {
            let query = Query { parent: None, ..without_key_defaults(query).into_owned() };
            let plan = Plan::new(endpoint, &query, false)?;
            return Ok(read_by_key(&plan, &key).await?.filter(|row| plan.checked.matches(row)));
        }
        let (query, mut from) = (without_key_defaults(query), Position::default());
        loop {
            let page = self.list(&query, from, 1, false).await?;
            match (page.rows.into_iter().next(), page.next) {
                (None, Some(next)) => from = next,
                (row, _) => return Ok(row.map(|(row, _)| row)),
            }
        }
    }

    /// The address of the record that a query names by its key, once it is known to be within reach.
    pub async fn locate(self, query: &Query) -> Result<Address> {
        let (entity, dialect) = (query.entity, self.endpoints.of(query.entity)?.dialect());
        let key =
            pinned_key(query).ok_or_else(|| Error::new(format!("That needs the whole key of {}.", entity.name)))?;
        // A service need not check that a record belongs to the parent in its path.
        if !entity.fence.is_empty() || query.parent.as_ref().is_some_and(|parent| !parent.entity.fence.is_empty()) {
            self.get(&Query { shape: Shape::default(), ..query.clone() }).await?;
        }
        let parent = query.parent.as_ref().filter(|_| !entity.has(Feature::Key));
        Ok(Address::rows(dialect, entity, parent.map(|parent| (parent.entity, &*parent.key)))
            .key(dialect, entity, &key))
    }

    /// Rows are within reach only if the parent that they are read through is.
    pub(super) async fn check_parent(self, query: &Query) -> Result<()> {
        match &query.parent {
            Some(parent) if !parent.entity.fence.is_empty() => Box::pin(self.get(&parent.query())).await.map(drop),
            _ => Ok(()),
        }
    }
}

/// The whole key, if the query's conditions give it.
fn pinned_key(query: &Query) -> Option<Vec<Value>> {
    let value = |name: &&str| {
        query.filter.iter().find_map(|filter| match filter {
            Filter::Test(test) if test.op == Op::Eq && test.path.nested.is_none() && test.path.field.name == *name => {
                test.values.first().cloned()
            }
            _ => None,
        })
    };
    let has_key = query.entity.singleton || !query.entity.key.is_empty();
    query.entity.key.iter().map(value).collect::<Option<_>>().filter(|_| has_key)
}

fn without_key_defaults(query: &Query) -> Cow<'_, Query> {
    let mut kept = Cow::Borrowed(query);
    if query.filter.iter().any(|filter| is_key_default(query.entity, filter)) {
        kept.to_mut().filter.retain(|filter| !is_key_default(query.entity, filter));
    }
    kept
}

/// A default can be an alias: Cloud Integration's version `active` comes back as a number.
fn is_key_default(entity: &Entity, filter: &Filter) -> bool {
    let Filter::Test(test) = filter else { return false };
    let default = entity.key_default(test.path.field.name).filter(|_| test.op == Op::Eq && test.path.nested.is_none());
    matches!(test.values.as_slice(), [Value::Text(text)] if default == Some(&**text))
}

async fn read_by_key(plan: &Plan<'_>, key: &[Value]) -> Result<Option<Row>> {
    let (endpoint, entity) = (plan.endpoint, plan.entity);
    let options = Options { order: &[], top: None, ..plan.options(1) };
    let address = plan.address.clone().key(endpoint.dialect(), entity, key);
    let read = endpoint.read(Resource::At(address), options.encode(endpoint.dialect(), entity), plan.page_size());
    let Some(response) = endpoint.fetch_record(&read).await? else { return Ok(None) };
    let row = decode_record(response.body(), "", &plan.shape)?;
    plan.accept(row.ok_or_else(|| Fault::unexpected(response.body(), "a record"))?).map(Some)
}

pub fn not_found(query: &Query) -> Error {
    let asked = Filter::tests(&query.filter).into_iter().filter(|test| !test.restricts).flat_map(|test| &test.values);
    let key = flatten(&asked.map(ToString::to_string).collect::<Vec<_>>().join(", "), 200);
    match query.entity.label {
        "" => Error::new(format!("{} record {key} not found. Check the key, or search for it.", query.entity.set)),
        label => Error::new(format!("{label} {key} not found. Check the code, or search for it.")),
    }
}
