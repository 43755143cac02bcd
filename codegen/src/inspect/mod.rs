//! What a snapshot offers, for someone who is about to write a whitelist.
//!
//! An [`Inspector`] describes sets as plain data, which can be searched, shown, or drafted into a spec.

mod draft;
mod listing;
mod origin;
mod outline;
#[cfg(test)]
mod tests;

pub use draft::{Additions, Drafted, Heading, SNAPSHOT_FILE, WriteList};
use std::collections::{BTreeMap, BTreeSet, HashMap};

use edmcp_contract::text::{find_ignoring_case, flatten, quote};
use edmcp_contract::{Feature, Vendor};
pub use listing::{details, matches};
pub use origin::{Origin, is_user_field};
pub use outline::{Outline, overview};
use serde::Serialize;

use crate::Diagnostics;
use crate::csdl::{Document, EntitySet, Flaw, OperationKind, Property, Schema, Structure};
use crate::diagnostic::suggest;
use crate::profile::sap_b1::UserFields;
use crate::profile::{self, Place, Sensitivity, SetPlace, Usage, sensitivity};

const LABEL_CHARACTERS: usize = 80;

#[derive(Debug, thiserror::Error)]
pub enum InspectError {
    #[error("the document has no entity sets. It may hold only annotations or types")]
    NoSets,
    #[error("the document has no entity set {}. {}", quote(.name), flatten(.help, usize::MAX))]
    UnknownSet { name: String, help: String },
    #[error("no valid spec follows from the document:\n{0}")]
    NoSpec(Diagnostics),
}

/// Its names and reasons are untrusted text.
#[derive(Clone, Debug, Serialize)]
pub struct Set<'a> {
    pub name: &'a str,
    #[serde(rename = "type")]
    pub ty: String,
    /// Its type and those that it derives from.
    #[serde(skip)]
    pub lineage: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    pub origin: Origin,
    pub key: &'a [&'a str],
    pub fields: Vec<Field<'a>>,
    pub navigations: Vec<Navigation<'a>>,
    pub operations: Vec<Operation<'a>>,
    /// Why its type cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsupported: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Field<'a> {
    pub name: &'a str,
    /// As the document declares it.
    #[serde(rename = "type")]
    pub ty: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_length: Option<u32>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// An enum's members, or the valid values of a user-defined field.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<&'a str>,
    pub user_defined: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sensitive: Option<Sensitivity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsupported: Option<String>,
    /// Present for a nested property.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fields: Option<Vec<Self>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Navigation<'a> {
    pub name: &'a str,
    #[serde(rename = "type")]
    pub ty: String,
    /// Where the document binds it to one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<&'a str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Operation<'a> {
    pub name: &'a str,
    /// `action` or `function`.
    pub kind: &'static str,
    pub parameters: Vec<&'a str>,
}

#[derive(Debug)]
pub struct Inspector<'d> {
    pub vendor: Vendor,
    text: &'d str,
    schema: Schema<'d>,
    /// The places of the operations in the schema, by the name of the type that they are for.
    operations: BTreeMap<String, Vec<usize>>,
    user_fields: Option<&'d UserFields>,
}

/// The sensitivity of each property under its custom label, since dozens of sets share one wide type.
type Judged<'a> = HashMap<(*const Property<'a>, Option<&'a str>), Option<Sensitivity>>;

impl<'d> Inspector<'d> {
    /// `document` is `text`, parsed. The vendor defaults to what it shows.
    pub fn new(text: &'d str, document: &'d Document<'d>, vendor: Option<Vendor>) -> Result<Self, InspectError> {
        let schema = Schema::new(document);
        if schema.sets.is_empty() && schema.singletons.is_empty() {
            return Err(InspectError::NoSets);
        }
        let vendor = vendor.unwrap_or_else(|| origin::vendor_shown(&schema));
        let mut operations = BTreeMap::<_, Vec<_>>::new();
        for (place, operation) in schema.operations.iter().enumerate() {
            let bound = operation.binding.map(|binding| binding.name.to_string());
            if let Some(ty) = bound.or_else(|| operation.annotations.sap("action-for").map(String::from)) {
                operations.entry(ty).or_default().push(place);
            }
        }
        Ok(Self { vendor, text, schema, operations, user_fields: None })
    }

    /// Adds the labels and valid values of a company's user-defined fields.
    pub fn with_user_fields(self, user_fields: Option<&'d UserFields>) -> Self {
        Self { user_fields, ..self }
    }

    /// The named sets, each once, or all of them if none is named.
    pub fn sets(&self, names: &[String]) -> Result<Vec<Set<'_>>, InspectError> {
        let (all, mut judged) = (self.all_sets(), Judged::new());
        let mut chosen: Vec<_> = if names.is_empty() { all.values().copied().collect() } else { Vec::new() };
        for name in names {
            let set = all
                .get(name.as_str())
                .copied()
                .or_else(|| find_ignoring_case(name, all.values().copied(), |set| set.name));
            let unknown = || InspectError::UnknownSet { name: name.clone(), help: suggest(name, all.keys().copied()) };
            let set = set.ok_or_else(unknown)?;
            if chosen.iter().all(|other| other.name != set.name) {
                chosen.push(set);
            }
        }
        Ok(chosen.into_iter().map(|set| self.set(set, &mut judged)).collect())
    }

    /// Whether the vendor lets it be listed on its own, in the service at this path.
    pub fn is_listable(&self, set: &Set<'_>, path: &str) -> bool {
        let (namespace, _) = set.ty.rsplit_once('.').unwrap_or_default();
        let place = SetPlace { name: set.name, namespace, path, protocol: self.schema.version.protocol() };
        !profile::of(self.vendor).lacks(place).contains(&Feature::List)
    }

    fn all_sets(&self) -> BTreeMap<&str, &EntitySet<'d>> {
        self.schema.singletons.iter().chain(&self.schema.sets).map(|(name, set)| (*name, set)).collect()
    }

    /// A singleton has none.
    fn key<'a>(&self, set: &EntitySet<'_>, row: Option<&Structure<'a>>) -> &'a [&'a str] {
        row.filter(|_| self.schema.sets.contains_key(set.name)).map_or_default(|row| row.key)
    }

    fn set<'a>(&'a self, set: &'a EntitySet<'a>, judged: &mut Judged<'a>) -> Set<'a> {
        let structure = self.schema.structure(set.entity_type);
        let row = structure.as_ref().ok();
        let targets: BTreeMap<_, _> = set.bindings.iter().rev().map(|binding| (binding.path, binding.target)).collect();
        let navigations = row.iter().flat_map(|row| &row.navigations).map(|navigation| Navigation {
            name: navigation.name,
            ty: navigation.target.to_string(),
            set: targets.get(navigation.name).copied(),
        });
        Set {
            name: set.name,
            ty: set.entity_type.to_string(),
            lineage: row.map_or(&[set.entity_type][..], |row| &row.lineage).iter().map(ToString::to_string).collect(),
            label: label(set.annotations.label(), set.name),
            origin: Origin::of(self.vendor, set.name, row),
            key: self.key(set, row),
            fields: row.map_or_default(|row| self.fields(set.name, row, false, judged)),
            navigations: navigations.collect(),
            operations: row.map_or_default(|row| self.operations(row)),
            unsupported: structure.as_ref().err().map(Flaw::to_string),
        }
    }

    fn fields<'a>(
        &'a self,
        set: &'a str,
        row: &Structure<'a>,
        nested: bool,
        judged: &mut Judged<'a>,
    ) -> Vec<Field<'a>> {
        let place = |property| Place { set, owner: row.name.name, nested, property };
        row.properties.iter().map(|property| self.field(property, place(property.name), judged)).collect()
    }

    fn field<'a>(&'a self, property: &'a Property<'a>, place: Place<'a>, judged: &mut Judged<'a>) -> Field<'a> {
        let custom = self.user_fields.and_then(|all| profile::of(self.vendor).user_field(all, place));
        let custom_label = custom.map(|custom| custom.label.as_str()).filter(|label| !label.is_empty());
        let own = *judged.entry((property, custom_label)).or_insert_with(|| sensitivity(property, custom_label));
        let mut field = Field {
            name: property.name,
            ty: property.ty.to_string(),
            max_length: custom.and_then(|custom| custom.length).or(property.facets.max_length),
            label: label(custom_label.or_else(|| property.annotations.label()), property.name),
            values: custom.iter().flat_map(|custom| custom.values.keys()).map(String::as_str).collect(),
            user_defined: is_user_field(self.vendor, property.name),
            sensitive: own.or_else(|| profile::of(self.vendor).holds_secrets(place).then_some(Sensitivity::Secret)),
            unsupported: None,
            fields: None,
        };
        match profile::usage(self.vendor, &self.schema, property) {
            Err(reason) => field.unsupported = Some(reason.to_string()),
            Ok(Usage::Enum(_, definition)) => field.values = definition.members.iter().map(|it| it.name).collect(),
            Ok(Usage::Nested(_)) if place.nested => {
                field.unsupported = Some("it is nested two deep, which is not supported".into());
            }
            Ok(Usage::Nested(ty)) => match self.schema.structure(ty) {
                Ok(inner) => field.fields = Some(self.fields(place.set, &inner, true, judged)),
                Err(flaw) => field.unsupported = Some(flaw.to_string()),
            },
            Ok(Usage::Scalar(..)) => {}
        }
        field
    }

    fn operations<'a>(&'a self, row: &Structure<'a>) -> Vec<Operation<'a>> {
        let places: BTreeSet<_> =
            row.lineage.iter().filter_map(|ty| self.operations.get(&ty.to_string())).flatten().collect();
        let own = places.into_iter().filter_map(|place| self.schema.operations.get(*place));
        let own =
            own.filter(|it| it.binding.is_some() || it.annotations.sap("action-for") == Some(&row.name.to_string()));
        let described = own.map(|operation| Operation {
            name: operation.name.name,
            kind: if operation.kind == OperationKind::Action { "action" } else { "function" },
            parameters: operation.parameters.iter().map(|parameter| parameter.name).collect(),
        });
        described.collect()
    }
}

fn label(text: Option<&str>, name: &str) -> String {
    flatten(text.filter(|text| *text != name).unwrap_or_default(), LABEL_CHARACTERS)
}

impl<'a> Set<'a> {
    /// Every field with its path, each nested property before its own fields.
    pub fn paths(&self) -> impl Iterator<Item = (String, &Field<'a>)> {
        self.fields.iter().flat_map(|field| {
            let inner = field.fields.iter().flatten().map(|inner| (format!("{}/{}", field.name, inner.name), inner));
            std::iter::once((field.name.to_owned(), field)).chain(inner)
        })
    }

    /// Keeps the fields whose name or label has the text, in any letter case. `None` if nothing has it.
    pub fn search(mut self, text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let has = |name: &str, label: &str| [name, label].iter().any(|it| it.to_lowercase().contains(&text));
        self.fields.retain_mut(|field| {
            field.fields.iter_mut().for_each(|inner| inner.retain(|it| has(it.name, &it.label)));
            has(field.name, &field.label) || field.fields.as_ref().is_some_and(|inner| !inner.is_empty())
        });
        self.navigations.retain(|navigation| has(navigation.name, ""));
        self.operations.retain(|operation| has(operation.name, ""));
        let has_parts = self.fields.len() + self.navigations.len() + self.operations.len() > 0;
        (has_parts || has(self.name, &self.label)).then_some(self)
    }
}
