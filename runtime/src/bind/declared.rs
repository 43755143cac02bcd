//! The arguments of declared tools and saved queries.

use edmcp_contract::schema::key_argument;
use edmcp_contract::{Binding, Clause, Condition, Entity, FixedQuery, Operand, Param, Routine, Tool, Value};

use super::entity::{at_most, cuts_a_day, search, selection, with_defaults};
use super::{Arguments, Defaults, foreign};
use crate::error::{Error, Result};
use crate::query::{Filter, Invocation, Query, RecordKey};

/// Each of a tool's parameters with its value, which is null if it has none.
#[derive(Clone, Debug)]
pub struct Params(pub Vec<(&'static Param, Value)>);

impl Params {
    pub fn bind(tool: &Tool, arguments: Arguments<'_>) -> Result<Self> {
        let bind = |param: &'static Param| {
            let text = arguments.written(param.name).or_else(|| param.default.map(String::from));
            if text.as_ref().is_some_and(|text| cuts_a_day_of(tool, param, text)) {
                return Err(Error::new("needs a time of day, as in 2026-01-31T23:59:59Z.").within(param.name));
            }
            let value = text.map(|text| read(param, &text).map_err(|error| error.within(param.name))).transpose()?;
            Ok((param, value.unwrap_or_default()))
        };
        tool.params.iter().map(bind).collect::<Result<_>>().map(Self)
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(param, value)| param.name == name && !value.is_null()).map(|(_, value)| value)
    }

    /// A clause whose parameter has no value disappears, and so does a group that is left empty.
    fn filter(&self, entity: &Entity, clause: &Clause) -> Result<Option<Filter>> {
        let (clauses, group): (_, fn(_) -> _) = match clause {
            Clause::Test(condition) => {
                // Only the entity's own field knows its currency. A saved query may have chosen another type.
                let own = entity.field(condition.field.name).filter(|own| own.ty == condition.field.ty);
                let field = own.copied().unwrap_or(condition.field);
                return self.test(&Condition { field, ..*condition });
            }
            Clause::All(clauses) => (clauses, Filter::All),
            Clause::Any(clauses) => (clauses, Filter::Any),
        };
        Ok(Some(self.filters(entity, clauses)?).filter(|filters| !filters.is_empty()).map(group))
    }

    fn filters(&self, entity: &Entity, clauses: &[Clause]) -> Result<Vec<Filter>> {
        clauses.iter().filter_map(|clause| self.filter(entity, clause).transpose()).collect()
    }

    fn test(&self, condition: &Condition) -> Result<Option<Filter>> {
        if condition.when.is_some_and(|flag| self.get(flag) != Some(&Value::Boolean(true))) {
            return Ok(None);
        }
        let Operand::Param(name) = condition.operand else { return Filter::fixed(condition).map(Some) };
        let test = |value: &Value| {
            let typed =
                Value::parse(condition.field.ty, &value.to_string()).map_err(|why| Error::new(why).within(name));
            Ok(Filter::test(condition.field, condition.op, [typed?]))
        };
        self.get(name).map(test).transpose()
    }
}

fn cuts_a_day_of(tool: &Tool, param: &Param, text: &str) -> bool {
    let mut tests = tool.fixed_query().into_iter().flat_map(|query| query.filter).flat_map(Clause::conditions);
    tests.any(|test| test.operand == Operand::Param(param.name) && cuts_a_day(test.field.ty, test.op, text))
}

fn read(param: &Param, text: &str) -> Result<Value> {
    let text = param.choices.iter().find(|choice| choice.label == text).map_or(text, |choice| choice.value);
    let text = if param.trimmed { text.trim() } else { text };
    if param.trimmed && text.is_empty() {
        return Err(Error::new("must not be empty."));
    }
    at_most(param.most_characters() as usize, "characters", text.chars().count())?;
    Value::parse(param.ty, text).map_err(Error::new)
}

/// `options` holds `fields` and `query`. A list is under its entity's `default_where`.
pub fn fixed_query(
    fixed: &FixedQuery,
    is_list: bool,
    params: &Params,
    options: Arguments<'_>,
) -> Result<(Query, Defaults)> {
    let entity = fixed.entity;
    let shape = match options.texts("fields").next() {
        Some(_) => selection(entity, options.texts("fields"))?,
        None => selection(entity, fixed.fields.iter().copied())?,
    };
    let filter = params.filters(entity, fixed.filter)?;
    let (mut filter, defaults) = if is_list { with_defaults(entity, filter)? } else { (filter, Defaults::new()) };
    filter.extend(search(entity, options)?);
    let order = if fixed.order.is_empty() { entity.order } else { fixed.order };
    Ok((Query { order: foreign::with_twins(entity, order), ..Query::new(entity, shape, filter) }, defaults))
}

pub fn invocation(routine: &'static Routine, params: &Params) -> Result<Invocation> {
    let record = match routine.binding {
        Binding::Record(entity) => {
            let key = entity.key.iter().map(|field| {
                let name = key_argument(entity, field);
                params.get(&name).cloned().ok_or_else(|| Error::new(format!("The argument {name} is required.")))
            });
            Some(RecordKey { entity, key: key.collect::<Result<_>>()? })
        }
        Binding::None | Binding::Collection(_) => None,
    };
    let inputs = routine.inputs.iter().map(|input| (input.field, params.get(input.param).cloned().unwrap_or_default()));
    Ok(Invocation { routine, record, inputs: inputs.collect() })
}
