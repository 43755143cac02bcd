//! Operations: where one is called, and what of its result may be shown.

use edmcp_contract::{Binding, Field, Protocol, Returns, Routine};
use serde::de::IgnoredAny;

use super::Source;
use super::matcher::Matcher;
use crate::error::{Cause, Result};
use crate::http::Resource;
use crate::limits::LIST_ROWS_EXAMINED;
use crate::odata::{Address, Envelope, assignments, decode_page, decode_record, decode_values, decode_whole_page};
use crate::query::{Filter, Invocation, Row, Shape};

/// Reads an operation's result through its whitelist.
#[derive(Debug)]
pub struct Outcome {
    routine: &'static Routine,
    /// What may be shown.
    pub shape: Shape,
    read: Shape,
    fence: Matcher,
    pub rows: Vec<Row>,
}

impl Source<'_> {
    /// Calls a read-only operation, and reads every page of its result.
    pub async fn call_function(self, call: &Invocation) -> Result<Outcome> {
        let endpoint = self.endpoints.named(call.routine.service)?;
        let dialect = endpoint.dialect();
        let (owner, key) = match (call.routine.binding, &call.record) {
            (Binding::Record(entity), Some(record)) => {
                let key = entity.key_fields().copied().zip(record.key.iter().cloned());
                (Some(self.locate(&record.query()).await?), key.filter(|_| dialect.protocol == Protocol::V2).collect())
            }
            (Binding::Collection(entity), _) => (Some(Address::rows(dialect, entity, None)), Vec::new()),
            _ => (None, Vec::new()),
        };
        let address = Address::operation(dialect, call.routine.name, owner);
        let values = key.iter().chain(&call.inputs).map(|(field, value)| (field, value));
        let (address, query) = match dialect.protocol {
            Protocol::V4 => (address.parameters(dialect, values), String::new()),
            _ => (address, assignments(dialect, values.filter(|(_, value)| !value.is_null())).join("&")),
        };
        let mut outcome = Outcome::new(call.routine)?;
        let read = endpoint.read(Resource::At(address), query, 1000);
        match endpoint.follow(read, LIST_ROWS_EXAMINED, |body| outcome.decode(body)).await?.next_link {
            None => Ok(outcome),
            Some(_) => Err(Cause::Limit.error(format!("The result has over {LIST_ROWS_EXAMINED} rows. Narrow it."))),
        }
    }
}

impl Outcome {
    pub fn new(routine: &'static Routine) -> Result<Self> {
        let (shape, fence): (Shape, _) = match routine.returns {
            Returns::Nothing => Default::default(),
            Returns::Value(ty, _) => ([Field::new("value", ty)].into_iter().collect(), Vec::new()),
            Returns::Fields(fields, _) => (fields.iter().copied().collect(), Vec::new()),
            Returns::Entity(entity, _) => {
                (entity.exposed_fields().copied().collect(), Filter::all_fixed(entity.fence)?)
            }
        };
        let mut read = shape.clone();
        Ok(Self { routine, shape, fence: Matcher::new(&fence, &mut read)?, read, rows: Vec::new() })
    }

    pub fn decode(&mut self, body: &[u8]) -> Result<Envelope> {
        let Self { routine, read, fence, rows, .. } = self;
        let mut keep = |row| {
            rows.extend(Some(row).filter(|row| fence.matches(row)));
            Ok(())
        };
        match routine.returns {
            Returns::Nothing => {}
            Returns::Value(ty, many) => {
                decode_values(body, &Field::new(routine.name, ty))?.into_iter().try_for_each(keep)?;
                // OData 2 may wrap the list in the operation's name, and then has no link.
                if many && let Ok(page) = decode_whole_page::<IgnoredAny>(body, &mut Vec::new()) {
                    return Ok(page);
                }
            }
            Returns::Fields(_, true) | Returns::Entity(_, true) => return decode_page(body, read, &mut keep),
            Returns::Fields(..) | Returns::Entity(..) => {
                decode_record(body, routine.name, read)?.into_iter().try_for_each(keep)?
            }
        }
        Ok(Envelope::default())
    }
}
