use edmcp_contract::{Condition, Currency, Entity, Field, Nested, Op, Operand, Value};

use crate::error::{Error, Result};

/// A field of the row, or of one of its nested properties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    pub nested: Option<&'static Nested>,
    pub field: Field,
}

#[derive(Clone, Debug)]
pub enum Filter {
    Test(Box<Test>),
    All(Vec<Filter>),
    Any(Vec<Filter>),
}

#[derive(Clone, Debug)]
pub struct Test {
    pub path: Path,
    pub op: Op,
    pub values: Vec<Value>,
    /// The operator wrote it, so it restricts what the caller may see.
    pub restricts: bool,
}

/// The siblings that an [`edmcp_contract::LocalTwin`] names.
#[derive(Clone, Copy, Debug)]
pub struct Twin {
    pub amount: Path,
    pub witness: Path,
}

impl Path {
    pub fn local_twin(self) -> Option<Twin> {
        let Currency::In(_, Some(twin)) = self.field.currency else { return None };
        let sibling = |name| Self { field: Field::new(name, self.field.ty), ..self };
        Some(Twin { amount: sibling(twin.amount), witness: sibling(twin.witness) })
    }

    /// The field that names this amount's currency or this quantity's unit.
    pub fn currency(self, entity: &Entity) -> Option<Self> {
        let Currency::In(name, _) = self.field.currency else { return None };
        let sibling = self.nested.and_then(|nested| nested.fields.iter().find(|field| field.name == name));
        sibling.map(|field| Self { field: *field, ..self }).or_else(|| entity.field(name).copied().map(Self::from))
    }
}

impl From<Field> for Path {
    fn from(field: Field) -> Self {
        Self { nested: None, field }
    }
}

/// As arguments name it: `DocumentLines/ItemCode`.
impl std::fmt::Display for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.nested {
            Some(nested) => write!(f, "{}/{}", nested.name, self.field.name),
            None => f.write_str(self.field.name),
        }
    }
}

impl From<Test> for Filter {
    fn from(test: Test) -> Self {
        Self::Test(Box::new(test))
    }
}

impl Filter {
    pub fn test(path: impl Into<Path>, op: Op, values: impl IntoIterator<Item = Value>) -> Self {
        Test { path: path.into(), op, values: values.into_iter().collect(), restricts: false }.into()
    }

    /// A condition whose values the spec fixes.
    pub fn fixed(condition: &Condition) -> Result<Self> {
        Self::fixed_in(None, condition)
    }

    pub fn fixed_in(nested: Option<&'static Nested>, condition: &Condition) -> Result<Self> {
        let Condition { field, op, operand, .. } = *condition;
        let Operand::Values(texts) = operand else {
            return Err(Error::new(format!("The condition on {} needs an argument.", field.name)));
        };
        let values = texts.iter().map(|text| Value::parse(field.ty, text)).collect::<Result<_, _>>();
        Ok(Test { path: Path { nested, field }, op, values: values.map_err(Error::new)?, restricts: true }.into())
    }

    pub fn all_fixed(conditions: &[Condition]) -> Result<Vec<Self>> {
        conditions.iter().map(Self::fixed).collect()
    }

    /// Every test in these filters, at any depth.
    pub fn tests<'a>(filters: &'a [Self]) -> Vec<&'a Test> {
        let of = |filter: &'a Self| match filter {
            Self::Test(test) => vec![&**test],
            Self::All(filters) | Self::Any(filters) => Self::tests(filters),
        };
        filters.iter().flat_map(of).collect()
    }
}
