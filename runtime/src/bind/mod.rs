//! The way in: turns a tool's arguments into a query.
//!
//! [`normalise`] holds the arguments to the tool's own schema. The rest looks every name up in the
//! contract, so a field outside the whitelist has no handle, and reads every value by its field's type.

mod aggregate;
mod declared;
mod entity;
mod foreign;
mod key;
mod names;
mod normalise;

pub use aggregate::aggregation;
pub use declared::{Params, fixed_query, invocation};
pub use entity::{Defaults, get_query, list_query};
pub use key::{key, keys, record};
pub use normalise::normalise;
use serde_json::{Map, Value};

/// Arguments that have passed [`normalise`], so each has the type that its schema says.
#[derive(Clone, Copy, Debug)]
pub struct Arguments<'a>(pub &'a Map<String, Value>);

impl<'a> Arguments<'a> {
    pub fn text(self, name: &str) -> Option<&'a str> {
        self.0.get(name)?.as_str()
    }

    /// Any scalar, as text.
    pub fn written(self, name: &str) -> Option<String> {
        self.0.get(name).map(|value| value.as_str().map_or_else(|| value.to_string(), String::from))
    }

    pub fn flag(self, name: &str) -> bool {
        self.0.get(name) == Some(&Value::Bool(true))
    }

    pub fn limit(self) -> Option<u32> {
        self.0.get("limit")?.as_u64()?.try_into().ok()
    }

    pub fn texts(self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.items(name).iter().filter_map(Value::as_str)
    }

    pub fn objects(self, name: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.items(name).iter().filter_map(Value::as_object).map(Self)
    }

    fn items(self, name: &str) -> &'a [Value] {
        self.0.get(name).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }
}
