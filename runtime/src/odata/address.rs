use edmcp_contract::{Entity, Field, Protocol, Value};

use super::{Dialect, literal, percent_encode};

/// A path below a service root. Its segments come from the contract and its values are literals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// The first segment.
    pub root: &'static str,
    /// Business Central: it is not part of a company.
    pub global: bool,
    path: String,
    /// The last segment, without parameters.
    last: &'static str,
}

impl Address {
    /// A set, a singleton or an import.
    pub fn new(root: &'static str, global: bool) -> Self {
        Self { root, global, path: percent_encode(root).to_string(), last: root }
    }

    /// An entity's rows: below the parent's record if that is given, else its own set.
    pub fn rows(dialect: Dialect, entity: &Entity, parent: Option<(&Entity, &[Value])>) -> Self {
        match parent.zip(entity.parent) {
            Some(((parent, key), link)) => {
                Self::rows(dialect, parent, None).key(dialect, parent, key).then(link.navigation)
            }
            None => Self::new(entity.set, entity.global),
        }
    }

    /// An operation, below what it is bound to. OData 2 has only imports, which take a record's key as parameters.
    pub fn operation(dialect: Dialect, name: &'static str, owner: Option<Self>) -> Self {
        match owner {
            Some(owner) if dialect.protocol != Protocol::V2 => owner.then(name),
            _ => Self::new(name, false),
        }
    }

    /// One of the rows. The values are in the order of the entity's key, and a singleton has none.
    pub fn key(self, dialect: Dialect, entity: &Entity, values: &[Value]) -> Self {
        match (entity.key_fields().next(), values) {
            (_, []) => self,
            (Some(field), [value]) => {
                Self { path: format!("{}({})", self.path, literal(dialect, field.ty, value)), ..self }
            }
            _ => self.parameters(dialect, entity.key_fields().map(|field| -> &Field { field }).zip(values)),
        }
    }

    /// `(name=literal,...)`.
    pub fn parameters<'a>(self, dialect: Dialect, values: impl IntoIterator<Item = (&'a Field, &'a Value)>) -> Self {
        Self { path: format!("{}({})", self.path, assignments(dialect, values).join(",")), ..self }
    }

    /// A navigation, a property, an operation, `$value` or `$links`.
    pub fn then(self, segment: &'static str) -> Self {
        let encoded =
            if matches!(segment, "$value" | "$links") { segment.into() } else { percent_encode(segment).to_string() };
        Self { path: format!("{}/{encoded}", self.path), last: segment, ..self }
    }

    /// Percent-encoded.
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn last_segment(&self) -> &'static str {
        self.last
    }
}

/// Each as `name=literal`, for a path or a query.
pub fn assignments<'a>(dialect: Dialect, values: impl IntoIterator<Item = (&'a Field, &'a Value)>) -> Vec<String> {
    let assign =
        |(field, value): (&Field, _)| format!("{}={}", percent_encode(field.name), literal(dialect, field.ty, value));
    values.into_iter().map(assign).collect()
}
