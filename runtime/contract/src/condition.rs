use std::fmt;

use crate::{Field, Type};

/// A test on one field. It carries the field, which need not be exposed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    pub field: Field,
    /// The collection that the field is in. Only a `default_where` has one, for aggregates over that collection.
    pub nested: Option<&'static str>,
    pub op: Op,
    pub operand: Operand,
    /// A boolean parameter that must be true for the test to apply.
    pub when: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    /// As [`crate::Value::parse`] reads them: none for the null tests, several for `in`, else one.
    Values(&'static [&'static str]),
    /// A parameter of the tool. Without an argument for it the test is left out.
    Param(&'static str),
}

/// A condition, or a group of clauses. Only saved queries nest them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clause {
    Test(Condition),
    All(&'static [Clause]),
    Any(&'static [Clause]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    In,
    Contains,
    StartsWith,
    EndsWith,
    IsNull,
    NotNull,
}

/// One sort field, which need not be exposed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub field: &'static str,
    pub descending: bool,
}

impl Clause {
    /// Every condition in it, at any depth.
    pub fn conditions(&self) -> Vec<&Condition> {
        match self {
            Self::Test(condition) => vec![condition],
            Self::All(clauses) | Self::Any(clauses) => clauses.iter().flat_map(Self::conditions).collect(),
        }
    }
}

impl Condition {
    pub const fn new(field: Field, op: Op, values: &'static [&'static str]) -> Self {
        Self { field, nested: None, op, operand: Operand::Values(values), when: None }
    }

    pub const fn param(field: Field, op: Op, param: &'static str) -> Self {
        Self { field, nested: None, op, operand: Operand::Param(param), when: None }
    }

    pub const fn nested(self, collection: &'static str) -> Self {
        Self { nested: Some(collection), ..self }
    }

    pub const fn when(self, param: &'static str) -> Self {
        Self { when: Some(param), ..self }
    }
}

/// For people: `CancelStatus eq csNo`.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.nested.iter().try_for_each(|collection| write!(f, "{collection}/"))?;
        write!(f, "{} {}", self.field.name, self.op.name())?;
        match self.operand {
            Operand::Values([]) => {}
            Operand::Values(values) => write!(f, " {}", values.join(", "))?,
            Operand::Param(name) => write!(f, " {{{name}}}")?,
        }
        self.when.map_or(Ok(()), |param| write!(f, " when {{{param}}}"))
    }
}

impl Op {
    pub const ALL: &[Self] = &[
        Self::Eq,
        Self::Ne,
        Self::Lt,
        Self::Le,
        Self::Gt,
        Self::Ge,
        Self::In,
        Self::Contains,
        Self::StartsWith,
        Self::EndsWith,
        Self::IsNull,
        Self::NotNull,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Eq => "eq",
            Self::Ne => "ne",
            Self::Lt => "lt",
            Self::Le => "le",
            Self::Gt => "gt",
            Self::Ge => "ge",
            Self::In => "in",
            Self::Contains => "contains",
            Self::StartsWith => "startswith",
            Self::EndsWith => "endswith",
            Self::IsNull => "isNull",
            Self::NotNull => "notNull",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|op| op.name() == name)
    }

    pub const fn matches_text(self) -> bool {
        matches!(self, Self::Contains | Self::StartsWith | Self::EndsWith)
    }

    pub const fn tests_null(self) -> bool {
        matches!(self, Self::IsNull | Self::NotNull)
    }

    pub const fn applies_to(self, ty: Type) -> bool {
        match self {
            Self::Lt | Self::Le | Self::Gt | Self::Ge => ty.has_fixed_order() || matches!(ty, Type::Text),
            Self::Contains | Self::StartsWith | Self::EndsWith => matches!(ty, Type::Text),
            Self::Eq | Self::Ne | Self::In | Self::IsNull | Self::NotNull => true,
        }
    }

    /// The names of the operators that apply to a type.
    pub fn names_for(ty: Type) -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().filter(move |op| op.applies_to(ty)).map(|op| op.name())
    }
}

impl Order {
    pub const fn asc(field: &'static str) -> Self {
        Self { field, descending: false }
    }

    pub const fn desc(field: &'static str) -> Self {
        Self { field, descending: true }
    }
}
