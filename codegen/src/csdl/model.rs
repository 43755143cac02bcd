//! What a document declares, in one form for every OData version.

use std::collections::BTreeMap;
use std::fmt;

use edmcp_contract::Protocol;

use super::Annotations;

#[derive(Debug)]
pub struct Schema<'d> {
    pub version: Version,
    /// As declared. [`Schema::structure`] and [`Schema::resolve`] follow the names in them.
    pub types: BTreeMap<Name<'d>, Definition<'d>>,
    pub sets: BTreeMap<&'d str, EntitySet<'d>>,
    pub singletons: BTreeMap<&'d str, EntitySet<'d>>,
    /// Sorted by name and binding, which together identify one.
    pub operations: Vec<Operation<'d>>,
    pub imports: BTreeMap<&'d str, Import<'d>>,
    /// Those of the entity container.
    pub annotations: Annotations<'d>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V2,
    V3,
    V4,
    V401,
}

impl Version {
    pub fn protocol(self) -> Protocol {
        match self {
            Self::V2 => Protocol::V2,
            Self::V3 => Protocol::V3,
            Self::V4 | Self::V401 => Protocol::V4,
        }
    }
}

/// A qualified name. The namespace is never an alias.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name<'d> {
    pub namespace: &'d str,
    pub name: &'d str,
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot = if self.namespace.is_empty() { "" } else { "." };
        write!(f, "{}{dot}{}", self.namespace, self.name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypeRef<'d> {
    pub name: Name<'d>,
    /// A collection of that type.
    pub many: bool,
}

impl fmt::Display for TypeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.many { write!(f, "Collection({})", self.name) } else { self.name.fmt(f) }
    }
}

#[derive(Debug, PartialEq)]
pub enum Definition<'d> {
    Structured(Structured<'d>),
    Enum(EnumDefinition<'d>),
    Alias(TypeDefinition<'d>),
    /// Declared more than once, and differently.
    Conflicting,
}

/// An entity type or a complex type, without what it inherits.
#[derive(Debug, PartialEq)]
pub struct Structured<'d> {
    pub has_stream: bool,
    pub base: Option<Name<'d>>,
    pub key: Vec<&'d str>,
    pub properties: Vec<Property<'d>>,
    pub navigations: Vec<Navigation<'d>>,
    pub annotations: Annotations<'d>,
}

/// A structural property, or an operation's parameter or result.
#[derive(Clone, Debug, PartialEq)]
pub struct Property<'d> {
    /// Empty for a result.
    pub name: &'d str,
    pub ty: TypeRef<'d>,
    pub nullable: bool,
    pub facets: Facets,
    pub annotations: Annotations<'d>,
}

/// A facet that is not a number, such as `Max`, `variable` or `floating`, sets no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facets {
    pub max_length: Option<u32>,
    pub precision: Option<u32>,
    pub scale: Option<u32>,
}

#[derive(Debug, PartialEq)]
pub struct Navigation<'d> {
    pub name: &'d str,
    pub target: TypeRef<'d>,
    pub annotations: Annotations<'d>,
}

#[derive(Debug, PartialEq)]
pub struct EnumDefinition<'d> {
    pub is_flags: bool,
    pub members: Vec<Member<'d>>,
    pub annotations: Annotations<'d>,
}

#[derive(Debug, PartialEq)]
pub struct Member<'d> {
    pub name: &'d str,
    pub annotations: Annotations<'d>,
}

/// A primitive type under another name.
#[derive(Debug, PartialEq)]
pub struct TypeDefinition<'d> {
    pub underlying: Name<'d>,
    pub facets: Facets,
    pub annotations: Annotations<'d>,
}

/// An entity set or a singleton.
#[derive(Debug, PartialEq)]
pub struct EntitySet<'d> {
    pub name: &'d str,
    pub container: Name<'d>,
    pub entity_type: Name<'d>,
    /// Sorted.
    pub bindings: Vec<Binding<'d>>,
    pub annotations: Annotations<'d>,
}

/// The set in which a navigation's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Binding<'d> {
    pub path: &'d str,
    pub target: &'d str,
}

#[derive(Debug, PartialEq)]
pub struct Operation<'d> {
    pub name: Name<'d>,
    pub kind: OperationKind,
    /// What it is called on. V2's `sap:action-for` is no binding: those take the key as parameters.
    pub binding: Option<TypeRef<'d>>,
    /// Without the binding parameter.
    pub parameters: Vec<Property<'d>>,
    pub returns: Option<Property<'d>>,
    /// Declared before V4 only.
    pub http_method: Option<&'d str>,
    pub annotations: Annotations<'d>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperationKind {
    Action,
    /// Declared free of side effects, or called with GET.
    Function,
}

/// An unbound operation's name at the service root.
#[derive(Debug, PartialEq)]
pub struct Import<'d> {
    pub operation: Name<'d>,
    pub entity_set: Option<&'d str>,
    pub annotations: Annotations<'d>,
}
