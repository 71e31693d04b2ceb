//! PHP 8's loose types.

use std::cmp::Ordering;

use super::super::{Run, expected};
use crate::gamecode::vocabulary::Operator;
use crate::simulator::value::Text;
use crate::simulator::{Cause, Problem, Value};

/// The number that a whole string spells.
fn numeric(text: &str) -> Option<Value> {
    let text = text.trim();
    if !text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte)) {
        return None;
    }
    text.parse().map(Value::Int).ok().or_else(|| text.parse().ok().map(Value::real))
}

/// A value in arithmetic. A word counts as 0.
pub fn number(value: &Value) -> Run<Value> {
    Ok(match value {
        Value::Int(_) | Value::Fraction(_) => value.clone(),
        Value::Null | Value::Bool(_) => Value::Int(value.is_true().into()),
        Value::Text(text) => numeric(text).unwrap_or(Value::Int(0)),
        Value::Array(_) => return Err(expected("a number", value)),
    })
}

pub fn real(value: &Value) -> Run<f64> {
    Ok(match number(value)? {
        Value::Fraction(bits) => f64::from_bits(bits),
        other => whole(&other)? as f64,
    })
}

pub fn whole(value: &Value) -> Run<i64> {
    Ok(match number(value)? {
        Value::Int(number) => number,
        other => real(&other)? as i64,
    })
}

pub fn string(value: &Value) -> Text {
    match value {
        Value::Text(text) => text.clone(),
        Value::Null | Value::Bool(false) => Text::new(""),
        Value::Bool(true) => Text::new("1"),
        Value::Int(_) | Value::Fraction(_) => Text::new(value.to_string()),
        Value::Array(_) => Text::new("Array"),
    }
}

pub fn key(value: &Value) -> Run<Value> {
    Ok(match value {
        Value::Null => Value::text(""),
        Value::Bool(_) | Value::Fraction(_) => Value::Int(whole(value)?),
        _ => value.clone(),
    })
}

/// Adds the values that it visits to `visited`, and gives up past `most`.
pub fn compare(first: &Value, second: &Value, visited: &mut usize, most: usize) -> Run<Ordering> {
    use Value::{Array, Bool, Int, Null, Text};
    let is_word = |value: &Value| matches!(value, Text(text) if numeric(text).is_none());
    *visited += 1;
    Ok(match (first, second) {
        (Int(left), Int(right)) => left.cmp(right),
        (Null, Text(text)) => "".cmp(text),
        (Text(text), Null) => (**text).cmp(""),
        (Null | Bool(_), _) | (_, Null | Bool(_)) => first.is_true().cmp(&second.is_true()),
        (Array(left), Array(right)) => {
            let mut order = left.len().cmp(&right.len());
            for (at, value) in left.values().iter().enumerate() {
                if order.is_ne() || *visited > most {
                    break;
                }
                order = match right.find(&left.key_at(at)?)? {
                    Some(other) => compare(value, other, visited, most)?,
                    None => Ordering::Greater,
                };
            }
            order
        }
        (Array(_), _) => Ordering::Greater,
        (_, Array(_)) => Ordering::Less,
        _ if is_word(first) || is_word(second) => (*string(first)).cmp(&string(second)),
        _ => real(first)?.partial_cmp(&real(second)?).unwrap_or(Ordering::Greater),
    })
}

/// An operator of two numbers.
pub fn arithmetic(operator: Operator, first: &Value, second: &Value) -> Run<Value> {
    use Operator::*;
    let is_integral = !matches!(operator, Add | Subtract | Multiply | Divide);
    let operand = |value| if is_integral { whole(value).map(Value::Int) } else { number(value) };
    let (first, second) = (operand(first)?, operand(second)?);
    if let (Value::Int(first), Value::Int(second)) = (&first, &second)
        && let Some(exact) = super::super::operators::arithmetic(operator, *first, *second)
    {
        return Ok(exact);
    }
    let (first, second) = (real(&first)?, real(&second)?);
    Ok(Value::real(match operator {
        Divide | Remainder | Mod if second == 0.0 => {
            return Err(Problem::new(Cause::Wrong, "a division by zero").into());
        }
        Add => first + second,
        Subtract => first - second,
        Multiply => first * second,
        Divide => first / second,
        _ => return Err("the result is no 64-bit integer".to_owned().into()),
    }))
}
