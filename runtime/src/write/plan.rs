//! A change with the record that it meets, and the request that makes it.

use edmcp_contract::{Binding, Effect, Entity, Field, Link, Method, Protocol, Route, Value};
use futures_util::future::try_join_all;
use http::StatusCode;
use ring::digest;

use super::failure::{Failure, Outcome};
use super::job::Job;
use super::order::Order;
use super::record::{Locator, Seen};
use super::values::Values;
use crate::endpoint::Endpoint;
use crate::error::{Cause, Error, Result};
use crate::http::{Change, Permit};
use crate::odata::{Address, Dialect, assignments, body};
use crate::query::RecordKey;
use crate::result::Object;

pub const VERSION_BYTES: usize = digest::SHA256_OUTPUT_LEN;
/// A shorter hidden value would be in a message by chance.
const RECOGNISABLE: usize = 6;

pub struct Plan<'a> {
    pub job: &'a Job<'a>,
    pub order: &'a Order,
    pub permit: Permit<'a>,
    /// The order's record.
    pub seen: Option<Seen>,
    /// The active record that a draft would replace.
    pub active: Option<Seen>,
    /// What a replacement must send back, unless the order sets it.
    pub links: Vec<(&'static Link, Vec<Vec<Value>>)>,
}

impl<'a> Plan<'a> {
    pub async fn new(job: &'a Job<'a>, order: &'a Order) -> Result<Self> {
        let permit = Permit::new(&job.server.catalog, &job.target, order.write)?;
        let (endpoint, effect) = (permit.endpoint(), order.write.effect);
        let parent = order.parent.as_ref().or_else(|| order.record.as_ref()?.parent.as_ref());
        if let Some(parent) = parent.filter(|parent| order.parent.is_some() || !parent.entity.fence.is_empty()) {
            job.source().get(&parent.query()).await?;
        }
        let mut plan = Self { job, order, permit, seen: None, active: None, links: Vec::new() };
        match (effect, &order.record) {
            (Effect::Activate(..), Some(record)) => {
                (plan.seen, plan.active) = draft_and_active(endpoint, record).await?
            }
            (_, Some(record)) => plan.seen = Some(record.get(endpoint).await?),
            (_, None) => {}
        }
        let Some(form) = order.write.form() else { return Ok(plan) };
        let empty = Seen::empty(form.entity)?;
        let stays = plan.seen.as_ref().unwrap_or(&empty).stays_within(|name| order.values.get(name));
        if !stays || order.values.nearly_excluded(form.entity.fence) {
            return Err(outside(form.entity, &order.values));
        }
        if let Some(record) = order.record.as_ref().filter(|_| form.method == Method::Put) {
            let reads: Vec<_> = form.links.iter().map(|link| record.linked(endpoint, link)).collect();
            plan.links = form.links.iter().zip(try_join_all(reads).await?).collect();
        }
        Ok(plan)
    }

    pub fn endpoint(&self) -> &'a Endpoint {
        self.permit.endpoint()
    }

    pub fn etag(&self) -> Option<&str> {
        self.seen.as_ref()?.etag.as_deref()
    }

    /// A digest of the ETag, or else of the whole record.
    pub fn version(&self) -> Vec<u8> {
        let of = |seen: &Seen| match &seen.etag {
            Some(etag) => vec![etag.clone()],
            None => {
                let mut all = Vec::from_iter(seen.properties.iter().map(|(name, json)| format!("{name:?}{json}")));
                all.sort_unstable();
                all
            }
        };
        let links = Vec::from_iter(self.links.iter().map(|(_, keys)| keys));
        let text = format!("{:?}", (self.seen.as_ref().map(of), self.active.as_ref().map(of), links));
        digest::digest(&digest::SHA256, text.as_bytes()).as_ref().into()
    }

    /// What the service gets and must not be heard to repeat.
    pub fn secrets(&self) -> impl Iterator<Item = String> {
        let replaced = self.order.write.form().filter(|form| form.method == Method::Put).zip(self.seen.as_ref());
        let hidden = replaced.into_iter().flat_map(|(form, seen)| {
            seen.properties.iter().filter(|(name, _)| form.entity.exposed_fields().all(|field| field.name != *name))
        });
        let hidden = hidden.filter_map(|(_, json)| serde_json::from_str::<String>(json.get()).ok());
        self.order.values.secrets().chain(hidden.filter(|text| text.len() >= RECOGNISABLE))
    }

    /// The one request that makes the change, where no draft comes between.
    pub fn change(&self) -> Result<Change> {
        let (order, dialect) = (self.order, self.endpoint().dialect());
        match (order.write.effect, &order.record) {
            (Effect::Create(form), _) => {
                let rows = match order.parent.as_ref().zip(form.owner()) {
                    Some((parent, owner)) => address_of(dialect, parent).then(owner.navigation),
                    None => Address::rows(dialect, form.entity, None),
                };
                self.permit.change(Method::Post, &rows, String::new(), None, self.body())
            }
            (Effect::Update(form), Some(record)) => {
                let address = match (form.route, &record.parent, form.entity.parent) {
                    (Route::ParentLinks, Some(parent), Some(link)) => address_of(dialect, parent)
                        .then("$links")
                        .then(link.navigation)
                        .key(dialect, form.entity, &record.key),
                    _ => record.address(dialect),
                };
                self.permit.change(form.method, &address, String::new(), self.etag(), self.body())
            }
            (Effect::Delete(_), Some(record)) => self.delete(record, self.etag()),
            (Effect::Action(action), record) => {
                let set = if let Binding::Collection(entity) = action.routine.binding { Some(entity) } else { None };
                let inputs = Vec::from_iter(order.values.fields.iter().map(|it| (it.field, it.value.clone())));
                self.call(
                    action.method,
                    action.routine.name,
                    Bound { set, record: record.as_ref() },
                    self.etag(),
                    &inputs,
                )
            }
            _ => Err(Error::new("This change needs a record.")),
        }
    }

    pub fn delete(&self, record: &Locator, etag: Option<&str>) -> Result<Change> {
        self.permit.change(
            Method::Delete,
            &record.address(self.endpoint().dialect()),
            String::new(),
            etag,
            String::new(),
        )
    }

    /// OData 2 takes the key and all else in the query.
    pub fn call(
        &self,
        method: Method,
        name: &'static str,
        on: Bound<'_>,
        etag: Option<&str>,
        inputs: &[(Field, Value)],
    ) -> Result<Change> {
        let dialect = self.endpoint().dialect();
        let owner =
            on.record.map(|record| record.address(dialect)).or(on.set.map(|set| Address::rows(dialect, set, None)));
        let address = Address::operation(dialect, name, owner);
        if dialect.protocol == Protocol::V2 {
            let all = on
                .record
                .into_iter()
                .flat_map(Locator::pairs)
                .chain(inputs.iter().map(|(field, value)| (field, value)));
            return self.permit.change(method, &address, assignments(dialect, all).join("&"), etag, String::new());
        }
        let body = inputs
            .iter()
            .fold(Object::new(), |all, (field, value)| all.with(field.name, body::json(dialect, field, value)));
        self.permit.change(method, &address, String::new(), etag, body.into_text())
    }

    /// A patch has only what was named. A replacement has all the rest too, as the service sent it.
    pub fn body(&self) -> String {
        let (values, dialect, mut body) = (&self.order.values, self.endpoint().dialect(), Object::new());
        if let Some(form) = self.order.write.form().filter(|form| form.method == Method::Put) {
            let is_taken = |name: &str| !form.narrow || form.fields.iter().any(|it| it.field.name == name);
            let is_link = |name: &str| self.links.iter().any(|(link, _)| link.name == name);
            let kept = self.seen.iter().flat_map(|seen| &seen.properties);
            for (name, json) in kept.filter(|(name, _)| values.get(name).is_none() && !is_link(name) && is_taken(name))
            {
                body = body.with_json(name, json.get());
            }
            for (link, keys) in self.links.iter().filter(|(link, _)| values.names().all(|name| name != link.name)) {
                body = body::with_links(body, dialect, link, keys);
            }
        }
        values.add_to(body, dialect).into_text()
    }
}

fn address_of(dialect: Dialect, parent: &RecordKey) -> Address {
    Address::rows(dialect, parent.entity, None).key(dialect, parent.entity, &parent.key)
}

/// What an action is called on. Neither for an import.
#[derive(Clone, Copy)]
pub struct Bound<'a> {
    pub set: Option<&'static Entity>,
    pub record: Option<&'a Locator>,
}

/// A draft is within reach only if the record that it would become, and any that it would replace, is.
async fn draft_and_active(endpoint: &Endpoint, record: &Locator) -> Result<(Option<Seen>, Option<Seen>)> {
    let draft =
        record.find(endpoint).await?.filter(|seen| seen.stays_within(|_| None)).ok_or_else(|| record.missing())?;
    let key = record.pairs().map(|(field, value)| match record.entity.key_default(field.name) {
        Some(text) => Value::parse(field.ty, text).map_err(Error::new),
        None => Ok(value.clone()),
    });
    let active = match (Locator { key: key.collect::<Result<_>>()?, ..record.clone() }).find(endpoint).await {
        // A new draft's key is often blank, which a service may refuse. The draft has shown that the set exists.
        Err(Error { cause: Cause::Status(StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND), .. }) => None,
        found => found?,
    };
    if active.as_ref().is_some_and(|active| !active.is_within()) {
        return Err(record.missing());
    }
    Ok((Some(draft), active))
}

/// It names only tests on what the caller gave, since the others may be on hidden fields.
fn outside(entity: &Entity, values: &Values) -> Error {
    let is_given = |name| values.fields.iter().any(|it| it.field.name == name && !it.field.internal);
    let tests = entity.fence.iter().filter(|test| is_given(test.field.name)).map(ToString::to_string);
    let tests = Vec::from_iter(tests).join(" and ");
    let needs = if tests.is_empty() { tests } else { format!(", which needs {tests}") };
    Error::new(format!("These values would put the record out of this server's reach{needs}."))
}

pub fn versions(plans: &[Plan<'_>]) -> Vec<u8> {
    plans.iter().flat_map(Plan::version).collect()
}

/// Tells how these records are now.
pub fn conflict<'p>(changed: impl Iterator<Item = &'p Plan<'p>>) -> Failure {
    let mut changed = changed.peekable();
    let room = changed.peek().map_or(0, |plan| plan.job.server.settings.max_bytes / 2);
    let mut text = String::from(
        "Conflict: a record has changed since the preview. Nothing was changed by this call. Show the user the current \
         values, and ask for a new preview only if the change is still wanted.",
    );
    for (record, seen) in changed.filter_map(|plan| plan.order.record.as_ref().zip(plan.seen.as_ref())) {
        text += &match seen.shown().into_text() {
            now if text.len() + now.len() <= room => format!(" Current {}: {now}", record.entity.name),
            _ => format!(" Read {} {} again.", record.entity.name, record.arguments().into_text()),
        };
    }
    Failure::new(Outcome::Conflict, text)
}
