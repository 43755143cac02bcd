//! Checks arguments against the schema that the tool advertises, and forgives unambiguous slips:
//! `5` for `"5"` and the reverse, null for something optional, JSON sent as a string, one item for a
//! list, a list in `value`, a bare field to group or sort by, and another letter case in an enum.

use edmcp_contract::Type;
use edmcp_contract::text::{find_ignoring_case, quote, valid_names};
use serde_json::{Map, Number, Value};

use crate::error::{Error, Result};

/// A JSON number has passed through a double on its way here, which keeps this many digits.
const DOUBLE_DIGITS: usize = 15;

type Object = Map<String, Value>;

/// The result has its members in the schema's order, and no nulls or empty lists.
pub fn normalise(schema: &Object, arguments: Object) -> Result<Object> {
    object(schema, arguments, "")
}

fn object(schema: &Object, mut given: Object, prefix: &str) -> Result<Object> {
    if schema.get("additionalProperties") == Some(&Value::Bool(true)) {
        given.sort_keys();
        return Ok(given);
    }
    let properties = || schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    if let Some(unknown) = given.keys().find(|name| !properties().any(|(known, _)| known == *name)) {
        let valid = valid_names(unknown, properties().map(|(name, _)| name.as_str()));
        return Err(Error::new(format!("Unknown argument {}. {valid}", quote(&format!("{prefix}{unknown}")))));
    }
    if given.get("value").is_some_and(Value::is_array)
        && properties().any(|(name, _)| name == "values")
        && given.get("values").is_none_or(Value::is_null)
    {
        let list = given.swap_remove("value").unwrap_or_default();
        given.insert("values".into(), list);
    }
    let mut normal = Object::new();
    for (name, property) in properties() {
        let given = given.swap_remove(name).filter(|value| !value.is_null()).zip(property.as_object());
        let value = given.map(|(value, property)| node(property, value, &format!("{prefix}{name}"))).transpose()?;
        match value.filter(|value| value.as_array().is_none_or(|items| !items.is_empty())) {
            Some(value) => drop(normal.insert(name.clone(), value)),
            None if texts(schema, "required").any(|required| required == name) => {
                return Err(Error::new(format!("The argument {prefix}{name} is required.")));
            }
            None => {}
        }
    }
    Ok(normal)
}

fn node(schema: &Object, value: Value, path: &str) -> Result<Value> {
    let wrong = |wanted: &str| Error::new(format!("{path} must be {wanted}."));
    let kind = schema.get("type").and_then(Value::as_str).unwrap_or_default();
    match (kind, value) {
        ("object" | "array", Value::String(text)) if text.trim_start().starts_with(['{', '[']) => {
            let parsed =
                serde_json::from_str(&text).map_err(|why| wrong(&format!("JSON, not broken JSON in a string ({why})")));
            node(schema, parsed?, path)
        }
        ("object", Value::Object(members)) => object(schema, members, &format!("{path}.")).map(Value::Object),
        ("object", name @ Value::String(_)) if path.ends_with(']') && texts(schema, "required").eq(["field"]) => {
            node(schema, serde_json::json!({ "field": name }), path)
        }
        ("object", _) => Err(wrong("an object")),
        ("array", Value::Array(items)) => {
            let item = schema.get("items").and_then(Value::as_object).ok_or_else(|| wrong("left out"))?;
            items.into_iter().enumerate().map(|(index, value)| node(item, value, &format!("{path}[{index}]"))).collect()
        }
        ("array", item) => node(schema, Value::Array(vec![item]), path),
        (_, Value::String(text)) => scalar(schema, kind, text, path),
        (_, Value::Bool(flag)) => scalar(schema, kind, flag.to_string(), path),
        (_, Value::Number(number)) => {
            let why = || wrong(&format!("sent as a string: a JSON number keeps only {DOUBLE_DIGITS} digits"));
            scalar(schema, kind, exact_text(&number).ok_or_else(why)?, path)
        }
        (_, _) => Err(wrong(&format!("one {kind}"))),
    }
}

fn scalar(schema: &Object, kind: &str, text: String, path: &str) -> Result<Value> {
    let typed = |ty| edmcp_contract::Value::parse(ty, &text).map_err(|why| Error::new(why).within(path));
    match kind {
        "boolean" => Ok((typed(Type::Boolean)? == edmcp_contract::Value::Boolean(true)).into()),
        // As text, so that it stays exact.
        "number" => Ok(typed(Type::Decimal)?.to_string().into()),
        "integer" => {
            let number: i64 = typed(Type::Int64)?.to_string().parse().map_err(Error::new)?;
            match ["minimum", "maximum"].map(|bound| schema.get(bound).and_then(Value::as_i64)) {
                [Some(least), Some(most)] if !(least..=most).contains(&number) => {
                    Err(Error::new(format!("{path} must be from {least} to {most}, not {number}.")))
                }
                _ => Ok(number.into()),
            }
        }
        _ if schema.contains_key("enum") => {
            let member = find_ignoring_case(&text, texts(schema, "enum"), |member| member);
            let valid = || valid_names(&text, texts(schema, "enum"));
            member
                .map(Value::from)
                .ok_or_else(|| Error::new(format!("{path}: {} is not valid. {}", quote(&text), valid())))
        }
        _ => Ok(text.into()),
    }
}

fn exact_text(number: &Number) -> Option<String> {
    let Some(double) = number.as_f64().filter(|_| number.is_f64()) else { return Some(number.to_string()) };
    let text = double.to_string();
    (text.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count() <= DOUBLE_DIGITS)
        .then_some(text)
}

fn texts<'a>(schema: &'a Object, keyword: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    schema.get(keyword).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}
