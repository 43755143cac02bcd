//! The tests in a `where`.

use edmcp_contract::{Condition, Field, Nested, Op, Operand, Type, Value};

use super::field::Row;
use super::{keep, keep_all};
use crate::diagnostic::Report;
use crate::spec::{self, Text};

pub fn resolve(spec: &spec::Condition, row: &Row<'_>) -> Option<Condition> {
    on(row.field(&spec.field)?, spec, row)
}

/// A default may also test an exposed field of a nested collection.
pub fn default(spec: &spec::Condition, row: &Row<'_>, nested: &[Nested]) -> Option<Condition> {
    let Some((collection, name)) = spec.field.as_str().split_once('/') else { return resolve(spec, row) };
    let collection = nested.iter().find(|nested| nested.name == collection && nested.many && !nested.internal);
    match collection
        .and_then(|it| Some((it.name, it.fields.iter().find(|field| field.name == name && !field.internal)?)))
    {
        Some((collection, field)) => Some(on(*field, spec, row)?.nested(collection)),
        None => {
            row.report.fail(spec.field.span, format!("`{}` is no exposed field of a nested collection", spec.field), "")
        }
    }
}

fn on(field: Field, spec: &spec::Condition, row: &Row<'_>) -> Option<Condition> {
    let op = spec.op.value;
    if !op.applies_to(field.ty) {
        let message = format!("`{}` does not apply to the {} field `{}`", op.name(), field.ty.noun(), field.name);
        let help = format!("Valid: {}.", Op::names_for(field.ty).collect::<Vec<_>>().join(", "));
        return row.report.fail(spec.op.span, message, help);
    }
    let operand = match &spec.operand {
        spec::Operand::Param(name) => Operand::Param(keep(name.as_str())),
        spec::Operand::Values(values) => {
            Operand::Values(keep_all(values.iter().filter_map(|text| value(text, field.ty, field.name, row.report))))
        }
    };
    Some(Condition { field, nested: None, op, operand, when: spec.when.as_ref().map(|name| keep(name.as_str())) })
}

/// A value of a field or a parameter, in the one spelling that the runtime writes.
pub fn value(text: &Text, ty: Type, owner: &str, report: &Report) -> Option<&'static str> {
    match Value::parse(ty, text.as_str()) {
        Ok(value) => Some(keep(&value.to_string())),
        Err(error) => report.fail(text.span, format!("invalid value for `{owner}`"), error.to_string()),
    }
}
