//! Every read starts here, so this is where an entity's fence is applied.

use edmcp_contract::{Entity, Feature, Field, Order, Type, Vendor};
use http::StatusCode;

use super::matcher::Matcher;
use super::pushdown::Pushdown;
use super::{Source, hash_of};
use crate::endpoint::Endpoint;
use crate::error::{Cause, Error, Result};
use crate::http::{Read, Resource};
use crate::odata::{Address, Envelope, Options, decode_page, has_case};
use crate::query::{Filter, Query, Row, Shape, Slot};

/// Rows per page: few when they carry nested data, since one document's lines can be 65 kB.
const NESTED_PAGE: u32 = 100;
/// Cloud Integration gives no more.
const PLAIN_PAGE: u32 = 1000;
const SERVICE_LAYER_PAGE: u32 = 2000;
/// Wide rows get smaller pages, so that a page's size stays about the same.
const PAGE_VALUES: u32 = 20_000;

#[derive(Debug)]
pub struct Plan<'a> {
    pub endpoint: &'a Endpoint,
    pub entity: &'static Entity,
    pub address: Address,
    /// The query's shape, then what only the engine needs.
    pub shape: Shape,
    /// Holds for every matching row, and perhaps for more.
    pub sent: Vec<Filter>,
    /// Sorts out the rest.
    pub checked: Matcher,
    pub ignore_case: bool,
    pub key: Vec<Slot>,
    /// The query's order, then the key, so that no two rows tie. Empty if the service cannot sort so.
    pub order: Vec<Order>,
    /// The key and the sort fields: a row that has moved in the order marks no place.
    pub identity: Vec<Slot>,
    navigations: Vec<(usize, Matcher)>,
}

impl<'a> Source<'a> {
    /// For a list, a scan or an aggregate.
    pub(super) async fn plan(self, query: &Query) -> Result<Plan<'a>> {
        self.check_parent(query).await?;
        let (endpoint, entity) = (self.endpoints.of(query.entity)?, query.entity);
        let plan = Plan::new(endpoint, query, true)?;
        require_filter(entity, &plan.sent)?;
        let tests = Filter::tests(&plan.sent);
        let lowers = tests
            .iter()
            .any(|test| test.op.matches_text() && test.values.iter().any(|text| text.to_string().contains(has_case)));
        if !lowers || endpoint.dialect().is_service_layer() || endpoint.learnt(entity, Feature::ToLower).is_some() {
            return Ok(plan);
        }
        // Metadata seldom says whether `tolower` works, so the service is asked, once.
        let refused =
            |error: &Error| matches!(error.cause, Cause::Status(StatusCode::BAD_REQUEST | StatusCode::NOT_IMPLEMENTED));
        match endpoint.fetch(&plan.request(&plan.options(1))).await {
            Err(error) if !refused(&error) => return Err(error),
            answer => endpoint.learn(entity, Feature::ToLower, answer.is_ok()),
        }
        Plan::new(endpoint, query, true)
    }
}

/// The spec may sort by a field that it does not list.
pub fn sort_field(entity: &Entity, by: &Order) -> Field {
    entity.field(by.field).copied().unwrap_or(Field::new(by.field, Type::Untyped))
}

fn require_filter(entity: &Entity, sent: &[Filter]) -> Result<()> {
    let tests = Filter::tests(sent);
    let missing = entity.requires_filter.iter().filter(|name| tests.iter().all(|test| test.path.field.name != **name));
    match missing.copied().collect::<Vec<_>>().join(" and ") {
        fields if !fields.is_empty() => {
            Err(Error::new(format!("{} needs a condition on {fields} in where.", entity.set)))
        }
        _ if sent.is_empty() && !entity.has(Feature::Unfiltered) => {
            Err(Error::new(format!("{} needs a condition in where.", entity.set)))
        }
        _ => Ok(()),
    }
}

impl<'a> Plan<'a> {
    /// Without `sends_filter` every test is made here, as a read by key needs.
    pub fn new(endpoint: &'a Endpoint, query: &Query, sends_filter: bool) -> Result<Self> {
        let Query { entity, mut shape, filter, mut order, .. } = query.clone();
        let dialect = endpoint.dialect();
        let filters: Vec<_> = Filter::all_fixed(entity.fence)?.into_iter().chain(filter).collect();
        let searches = Filter::tests(&filters).iter().any(|test| test.op.matches_text() && test.path.nested.is_none());
        let ignore_case = searches && dialect.is_service_layer();
        let folds_case = endpoint.has(entity, Feature::ToLower);
        let always_globs = endpoint.service.vendor == Vendor::BusinessCentral;
        let pushdown = Pushdown { entity, dialect, ignore_case, folds_case, always_globs };
        let (sent, checked) = match sends_filter {
            true => (
                filters.iter().filter_map(|filter| pushdown.of(filter).filter).collect(),
                filters.into_iter().flat_map(|filter| pushdown.unsettled(filter)).collect(),
            ),
            false => (Vec::new(), filters),
        };

        let mut navigations = Vec::new();
        for (index, part) in shape.parts.iter_mut().enumerate() {
            if let Some(fence) = &part.navigation {
                navigations.push((index, Matcher::new(fence, &mut part.shape)?));
            }
        }
        let checked = Matcher::new(&checked, &mut shape)?;
        let key: Vec<_> = entity.key_fields().map(|field| shape.slot(*field)).collect();
        for name in entity.key {
            if order.iter().all(|order| order.field != *name) {
                order.push(Order::asc(name));
            }
        }
        let sortable = |order: &Order| entity.field(order.field).is_none_or(|field| field.sortable);
        if !entity.has(Feature::OrderBy) || !order.iter().all(sortable) {
            order.clear();
        }
        let sorted = order.iter().filter(|_| !key.is_empty()).map(|by| shape.slot(sort_field(entity, by)));
        let identity = key.iter().copied().chain(sorted).collect();
        let address = Address::rows(dialect, entity, query.parent.as_ref().map(|parent| (parent.entity, &*parent.key)));
        Ok(Self { endpoint, entity, address, shape, sent, checked, ignore_case, key, order, identity, navigations })
    }

    pub fn key_hash(&self, row: &Row) -> u64 {
        hash_of(self.key.iter().map(|slot| row.get(*slot, None)))
    }

    pub fn page_size(&self) -> u32 {
        let most = if self.endpoint.dialect().is_service_layer() { SERVICE_LAYER_PAGE } else { PLAIN_PAGE };
        let width = u32::try_from(self.shape.fields.len()).unwrap_or(u32::MAX).max(1);
        if self.shape.parts.is_empty() { (PAGE_VALUES / width).clamp(NESTED_PAGE, most) } else { NESTED_PAGE }
    }

    /// Some services cap `$top` without giving a link. A short page of a round size may be such a cap, and not the end.
    pub fn may_be_capped(&self, rows: u64) -> bool {
        self.has_windows() && !self.endpoint.dialect().is_service_layer() && rows > 0 && rows.is_multiple_of(50)
    }

    /// Whether any window of rows can be asked for.
    pub fn has_windows(&self) -> bool {
        self.entity.has(Feature::Top) && self.entity.has(Feature::Skip)
    }

    /// Business Central's links carry the last key, which is safer and quicker than `$skip`.
    pub fn prefers_links(&self) -> bool {
        !self.has_windows() || self.endpoint.service.vendor == Vendor::BusinessCentral
    }

    /// A link that counts rows loses one for each that goes. Overlapping windows do not, given a fixed order and a key.
    pub fn distrusts_links(&self) -> bool {
        !self.prefers_links() && !self.order.is_empty() && !self.key.is_empty()
    }

    /// The first `top` rows that the service finds.
    pub fn options(&self, top: u32) -> Options<'_> {
        let filter = self.sent.iter().collect();
        Options { shape: &self.shape, filter, order: &self.order, skip: 0, top: Some(top), count: false }
    }

    pub fn request(&self, options: &Options<'_>) -> Read {
        let page_size = options.top.unwrap_or(u32::MAX).min(self.page_size());
        self.read(options.encode(self.endpoint.dialect(), self.entity), page_size)
    }

    pub fn read(&self, query: String, page_size: u32) -> Read {
        Read {
            ignore_case: self.ignore_case,
            ..self.endpoint.read(Resource::At(self.address.clone()), query, page_size)
        }
    }

    pub fn decode(&self, body: &[u8], mut sink: impl FnMut(Row) -> Result<()>) -> Result<Envelope> {
        decode_page(body, &self.shape, &mut |row| sink(self.accept(row)?))
    }

    /// Leaves out expanded records that are outside their own entity's fence.
    pub fn accept(&self, mut row: Row) -> Result<Row> {
        if !self.key.is_empty() && self.key.iter().all(|slot| row.get(*slot, None).is_null()) {
            return Err(Cause::Response.error(format!("The service sent one of {} without its key.", self.entity.set)));
        }
        for (part, fence) in &self.navigations {
            row.parts.get_mut(*part).into_iter().for_each(|targets| targets.retain(|target| fence.matches(target)));
        }
        Ok(row)
    }
}
