//! PHP 8's loose types.

use std::cmp::Ordering;

use super::value::Text;
use super::{Problem, Value};
use crate::gamecode::vocabulary::Operator;

type Run<T> = Result<T, Problem>;

/// The number that a whole string spells.
fn numeric(text: &str) -> Option<Value> {
    let text = text.trim();
    if !text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte)) {
        return None;
    }
    text.parse().map(Value::Int).ok().or_else(|| text.parse().ok().map(Value::real))
}

/// A value in arithmetic. A word counts as 0.
fn number(value: &Value) -> Run<Value> {
    Ok(match value {
        Value::Int(_) | Value::Fraction(_) => value.clone(),
        Value::Null | Value::False | Value::True => Value::Int(value.is_true().into()),
        Value::Text(text) => numeric(text).unwrap_or(Value::Int(0)),
        Value::Array(_) => return Err(Problem::expected("a number", value)),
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
        Value::Null | Value::False => Text::new(""),
        Value::True => Text::new("1"),
        Value::Int(_) | Value::Fraction(_) => Text::new(value.to_string()),
        Value::Array(_) => Text::new("Array"),
    }
}

/// `==` on two strings; `None` if they differ but spell one number, as `1e1` and `010` do.
#[inline(always)]
pub fn same_text(left: &Text, right: &Text) -> Option<bool> {
    if left == right {
        return Some(true);
    }
    let may_be_number = |text: &Text| matches!(text.as_bytes().first(), Some(..=b'9'));
    let is_in_doubt = may_be_number(left)
        && may_be_number(right)
        && numeric(left).is_some_and(|number| numeric(right) == Some(number));
    (!is_in_doubt).then_some(false)
}

/// Adds the values that it visits to `visited`, and gives up past `most`.
pub fn compare(first: &Value, second: &Value, visited: &mut usize, most: usize) -> Run<Ordering> {
    use Value::{Array, False, Int, Null, Text, True};
    let is_word = |value: &Value| matches!(value, Text(text) if numeric(text).is_none());
    *visited += 1;
    Ok(match (first, second) {
        (Int(left), Int(right)) => left.cmp(right),
        (Null, Text(text)) => "".cmp(text),
        (Text(text), Null) => (**text).cmp(""),
        (Null | False | True, _) | (_, Null | False | True) => {
            first.is_true().cmp(&second.is_true())
        }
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

/// `None` if the operator is not one of two numbers, or has no exact result.
#[inline(always)]
pub fn exact(operator: Operator, first: i64, second: i64) -> Option<Value> {
    use Operator::*;
    let truth = |truth: bool| Some(truth.into());
    let bits = || u32::try_from(second).ok().filter(|&bits| bits < i64::BITS);
    Some(Value::Int(match operator {
        Equal | Identical => return truth(first == second),
        Unequal | NotIdentical => return truth(first != second),
        Less => return truth(first < second),
        AtMost => return truth(first <= second),
        Greater => return truth(first > second),
        AtLeast => return truth(first >= second),
        Add => first.checked_add(second)?,
        Subtract => first.checked_sub(second)?,
        Multiply => first.checked_mul(second)?,
        Divide if first.checked_rem(second)? == 0 => first / second,
        Remainder | Mod => first.checked_rem(second)?,
        Min => first.min(second),
        Max => first.max(second),
        BitAnd => first & second,
        BitOr => first | second,
        BitXor => first ^ second,
        ShiftLeft => Some(first << bits()?).filter(|shifted| shifted >> second == first)?,
        ShiftRight => first >> bits()?,
        _ => return None,
    }))
}

/// An operator of two numbers, which may be fractions or no numbers at all.
pub fn arithmetic(operator: Operator, first: &Value, second: &Value) -> Run<Value> {
    use Operator::*;
    let is_integral = !matches!(operator, Add | Subtract | Multiply | Divide);
    let operand = |value| if is_integral { whole(value).map(Value::Int) } else { number(value) };
    let (first, second) = (operand(first)?, operand(second)?);
    if let (Value::Int(first), Value::Int(second)) = (&first, &second)
        && let Some(exact) = exact(operator, *first, *second)
    {
        return Ok(exact);
    }
    let (first, second) = (real(&first)?, real(&second)?);
    Ok(Value::real(match operator {
        Divide | Remainder | Mod if second == 0.0 => {
            return Err(Problem::wrong("a division by zero"));
        }
        Add => first + second,
        Subtract => first - second,
        Multiply => first * second,
        Divide => first / second,
        _ => return Err("the result is no 64-bit integer".to_owned().into()),
    }))
}
