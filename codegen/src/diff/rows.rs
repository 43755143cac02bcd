//! Whether a list of conditions lets through more rows, fewer, or other ones.
//!
//! A change counts as harmless only where that can be proved. Otherwise it is wider and breaking.

use edmcp_contract::{Condition, Entity, Op, Operand, Order, Type, Value};

use super::{About, Impact};

pub fn restriction(what: &str, old: &[Condition], new: &[Condition], about: &mut About<'_>) {
    let lifted = old.iter().filter(|test| !new.iter().any(|other| implies(other, test)));
    for test in lifted {
        about.part('.', test.field.name).note(Impact::Wider, format!("{what} loosened: {}", story(test, old, new)));
    }
    let imposed = new.iter().filter(|test| !old.iter().any(|other| implies(other, test)));
    for test in imposed {
        about.part('.', test.field.name).note(Impact::Breaking, format!("{what} tightened: {}", story(test, old, new)));
    }
}

/// Both sides' tests on the same field.
fn story(test: &Condition, old: &[Condition], new: &[Condition]) -> String {
    let [old, new] = [old, new].map(|tests| {
        let same_field =
            tests.iter().filter(|other| (other.nested, other.field.name) == (test.nested, test.field.name));
        let text = same_field.map(Condition::to_string).collect::<Vec<_>>().join(" and ");
        if text.is_empty() { "none".into() } else { text }
    });
    format!("was {old}, now {new}")
}

/// Whether every row that passes `strict` passes `loose`.
fn implies(strict: &Condition, loose: &Condition) -> bool {
    let Condition { field, nested, op, operand, when } = *strict;
    if (nested, field.name, when) != (loose.nested, loose.field.name, loose.when) {
        return false;
    }
    if (op, operand) == (loose.op, loose.operand) {
        return true;
    }
    let (Some(given), Some(bounds)) = (values(field.ty, operand), values(field.ty, loose.operand)) else {
        return false;
    };
    let passes = |value: &Value| match (loose.op, bounds.first()) {
        (Op::Eq | Op::In, _) => bounds.contains(value),
        (Op::NotNull, _) => field.unset.and_then(|unset| Value::parse(field.ty, unset).ok()).as_ref() != Some(value),
        // How text compares depends on the database's collation.
        _ if !field.ty.has_fixed_order() => false,
        (Op::Ne, Some(bound)) => value != bound,
        (Op::Lt, Some(bound)) => value < bound,
        (Op::Le, Some(bound)) => value <= bound,
        (Op::Gt, Some(bound)) => value > bound,
        (Op::Ge, Some(bound)) => value >= bound,
        _ => false,
    };
    match (op, loose.op) {
        _ if op == loose.op && given == bounds => true,
        (Op::Eq | Op::In, _) | (Op::Lt | Op::Le, Op::Lt | Op::Le) | (Op::Gt | Op::Ge, Op::Gt | Op::Ge) => {
            given.iter().all(passes)
        }
        _ => false,
    }
}

fn values(ty: Type, operand: Operand) -> Option<Vec<Value>> {
    match operand {
        Operand::Values(texts) => texts.iter().map(|text| Value::parse(ty, text).ok()).collect(),
        Operand::Param(_) => None,
    }
}

pub fn order(old: &[Order], new: &[Order], about: &mut About<'_>) {
    about.value(Impact::Breaking, "order", sort_fields(old), sort_fields(new));
}

/// Rows that are sorted by a hidden field tell how its values rank.
pub fn hidden_order(old: &[Order], new: &[Order], entity: &Entity, about: &mut About<'_>) {
    for added in new.iter().filter(|it| is_hidden(entity, it.field) && !old.contains(it)) {
        about.part('.', added.field).note(Impact::Wider, "rows are now sorted by this unexposed field");
    }
}

pub fn is_hidden(entity: &Entity, field: &str) -> bool {
    entity.field(field).is_none_or(|field| field.internal)
}

fn sort_fields(order: &[Order]) -> String {
    let each =
        order.iter().map(|&Order { field, descending }| format!("{field}{}", if descending { " desc" } else { "" }));
    each.collect::<Vec<_>>().join(", ")
}
