//! Operators on numbers, strings and arrays.

use std::ops::Range;
use std::rc::Rc;

use super::{Machine, Run, array, expected, int, list, spelled, text};
use crate::gamecode::vocabulary::{Operator, Word};
use crate::simulator::value::{Array, Set, Text};
use crate::simulator::{Value, limits};

/// `None` if the operator is not one of two numbers, or has no exact result.
#[inline(always)]
pub fn arithmetic(operator: Operator, first: i64, second: i64) -> Option<Value> {
    use Operator::*;
    let truth = |truth| Some(Value::Bool(truth));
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

/// `==`, where every version of PHP gives the same answer as a strict comparison.
#[inline(always)]
pub fn equal(first: &Value, second: &Value) -> Run<bool> {
    match (first, second) {
        (Value::Text(left), Value::Text(right)) if left == right => Ok(true),
        (Value::Text(left), Value::Text(right)) if !same_number(left, right) => Ok(false),
        (Value::Int(left), Value::Int(right)) => Ok(left == right),
        (Value::Bool(left), Value::Bool(right)) => Ok(left == right),
        (Value::Null, Value::Null) => Ok(true),
        (Value::Null, Value::Text(text)) | (Value::Text(text), Value::Null) if !text.is_empty() => {
            Ok(false)
        }
        _ => Err(format!(
            "how the site compares {} with {} is unknown",
            first.describe(),
            second.describe()
        )
        .into()),
    }
}

/// PHP compares strings such as `1e1` and `010` as numbers.
#[inline(always)]
fn same_number(left: &str, right: &str) -> bool {
    let number = |text: &str| match text.as_bytes().first() {
        Some(b' '..=b'9') => text.trim().parse::<f64>().ok(),
        _ => None,
    };
    number(left).is_some_and(|left| number(right) == Some(left))
}

/// The elements of arrays that are compared with each other, as strings.
fn comparable<'v>(values: impl Iterator<Item = &'v Value> + Clone) -> Run<Vec<Text>> {
    let first = values.clone().next();
    values
        .map(|value| {
            first.map_or(Ok(true), |first| equal(first, value)).and_then(|_| spelled(value))
        })
        .collect()
}

/// The part that `substr` and `slice` take. A length of 0 or less means different things to different versions.
fn part(size: usize, from: &Value, length: &Value) -> Run<Range<usize>> {
    let (from, length) = (int(from)?, int(length)?);
    let start = if from < 0 { size as i64 + from } else { from };
    if !(0..=size as i64).contains(&start) || length < 1 {
        return Err(format!(
            "what the site takes from {size} item(s) at {from} with length {length} is unknown"
        )
        .into());
    }
    Ok(start as usize..start.saturating_add(length).min(size as i64) as usize)
}

impl Machine<'_> {
    pub(super) fn operate(&mut self, operator: Operator) -> Run<Value> {
        match operator.operands() {
            Some(1) => {
                let operand = self.pop();
                self.unary(operator, &operand)
            }
            Some(2) => {
                let (first, second) = (self.pop(), self.pop());
                self.binary(operator, &first, &second)
            }
            Some(3) => {
                let (first, second, third) = (self.pop(), self.pop(), self.pop());
                self.ternary(operator, first, second, third)
            }
            _ => self.fact(operator),
        }
    }

    fn unary(&mut self, operator: Operator, operand: &Value) -> Run<Value> {
        use Operator::*;
        let exact = |result: Option<i64>| {
            result.map(Value::Int).ok_or_else(|| "a number is too large".to_owned())
        };
        Ok(match operator {
            Not => Value::Bool(!operand.is_true()),
            Abs => exact(int(operand)?.checked_abs())?,
            Neg => exact(int(operand)?.checked_neg())?,
            Inc => exact(int(operand)?.checked_add(1))?,
            Dec => exact(int(operand)?.checked_sub(1))?,
            Sign => Value::Int(int(operand)?.signum()),
            Count => Value::Int(array(operand)?.len() as i64),
            StrLen => Value::Int(spelled(operand)?.len() as i64),
            Chr => match u8::try_from(int(operand)?) {
                Ok(code) if code.is_ascii() => self.string(char::from(code).to_string())?,
                _ => return Err(expected("an ASCII code", operand)),
            },
            Trim => {
                let whole = text(operand)?;
                let trimmed = whole.trim_matches([' ', '\t', '\n', '\r', '\0', '\x0b']);
                self.walk(whole.len() - trimmed.len() + trimmed.len().min(2))?;
                if trimmed.len() == whole.len() {
                    operand.clone()
                } else {
                    self.string(trimmed.to_owned())?
                }
            }
            ToUpper | ToLower | FlipCase | IsUpper | IsLower => {
                self.case(operator, text(operand)?)?
            }
            Keys | Values | Reverse | Unique => {
                let items = array(operand)?;
                let result = match operator {
                    Keys => list(
                        (0..items.len()).map(|at| items.key_at(at)).collect::<Result<_, _>>()?,
                    )?,
                    Values => list(items.values().to_vec())?,
                    Reverse => list(items.values().iter().rev().cloned().collect())?,
                    _ => {
                        let (mut seen, mut spellings) =
                            (Set::default(), comparable(items.values().iter())?.into_iter());
                        Value::Array(Rc::new(items.filtered(|_| seen.insert(spellings.next()))))
                    }
                };
                self.walked(items.len(), result)?
            }
            _ => self.query(operator, operand)?,
        })
    }

    fn case(&mut self, operator: Operator, label: &str) -> Run<Value> {
        self.walk(label.len())?;
        let has = |case: fn(&u8) -> bool| label.as_bytes().iter().any(case);
        let (upper, lower) = (has(u8::is_ascii_uppercase), has(u8::is_ascii_lowercase));
        match operator {
            Operator::ToUpper => self.string(label.to_ascii_uppercase()),
            Operator::ToLower => self.string(label.to_ascii_lowercase()),
            _ if upper && lower => {
                Err(format!("which case the site sees in `{label:.60}` is unknown").into())
            }
            Operator::IsUpper => Ok(Value::Bool(upper)),
            Operator::IsLower => Ok(Value::Bool(lower)),
            _ => self.string(if upper {
                label.to_ascii_lowercase()
            } else {
                label.to_ascii_uppercase()
            }),
        }
    }

    fn binary(&mut self, operator: Operator, first: &Value, second: &Value) -> Run<Value> {
        use Operator::*;
        Ok(match operator {
            Equal => Value::Bool(equal(first, second)?),
            Unequal => Value::Bool(!equal(first, second)?),
            Identical | NotIdentical => {
                // Whether a number is kept as a string on the site is unknown.
                let same = match (first, second) {
                    (Value::Array(_), Value::Array(_))
                    | (Value::Int(_), Value::Text(_))
                    | (Value::Text(_), Value::Int(_)) => equal(first, second)?,
                    _ => first == second,
                };
                Value::Bool(same == (operator == Identical))
            }
            Xor => Value::Bool(first.is_true() != second.is_true()),
            Elem => array(second)?.get(first)?.clone(),
            Join => self.string([&*spelled(first)?, &*spelled(second)?].concat())?,
            Match => Value::Bool(self.search(first, array(second)?.values())?),
            Explode => {
                let (separator, whole) = (text(first)?, text(second)?);
                if separator.is_empty() {
                    return Err(expected("a separator", first));
                }
                let parts = whole.split(&**separator).take(limits::ELEMENTS + 1).map(Value::text);
                self.walked(whole.len(), list(parts.collect())?)?
            }
            Range | Rand => {
                let (low, high) = (int(first)?, int(second)?);
                if low > high {
                    return Err(format!(
                        "what `{} {low} {high}` gives on the site is unknown",
                        operator.word()
                    )
                    .into());
                }
                if operator == Rand {
                    return Ok(Value::Int(self.random.i64(low..=high)));
                }
                let numbers: Vec<Value> =
                    (low..=high).take(limits::ELEMENTS + 1).map(Value::Int).collect();
                self.walked(numbers.len(), list(numbers)?)?
            }
            Merge => {
                let mut merged = self::Array::default();
                for items in [array(first)?, array(second)?] {
                    merged.take_from(items, 0..items.len())?;
                    self.walk(items.len())?;
                }
                self.walked(0, Value::Array(Rc::new(merged)))?
            }
            Diff => {
                let (kept, removed) = (array(first)?, array(second)?);
                let spellings = comparable(kept.values().iter().chain(removed.values()))?;
                let unwanted: Set<&Text> = spellings[kept.len()..].iter().collect();
                let mut own = spellings.iter();
                let rest = kept
                    .filtered(|_| own.next().is_some_and(|spelling| !unwanted.contains(spelling)));
                self.walked(spellings.len(), Value::Array(Rc::new(rest)))?
            }
            FindPiece => self.find_piece(first, second)?,
            _ => {
                let (first, second, word) = (int(first)?, int(second)?, operator.word());
                arithmetic(operator, first, second).ok_or_else(|| {
                    format!("`{word} {first} {second}` has no result that is a 64-bit integer")
                })?
            }
        })
    }

    fn ternary(
        &mut self,
        operator: Operator,
        first: Value,
        second: Value,
        third: Value,
    ) -> Run<Value> {
        match operator {
            Operator::Cond => Ok(if first.is_true() { second } else { third }),
            Operator::SubStr => {
                let whole = spelled(&first)?;
                let bytes = part(whole.len(), &second, &third)?;
                self.walk(bytes.len())?;
                self.string(
                    whole
                        .get(bytes)
                        .ok_or_else(|| "`substr` cuts a character in two".to_owned())?
                        .to_owned(),
                )
            }
            Operator::Slice => {
                let (items, mut slice) = (array(&first)?, Array::default());
                slice.take_from(items, part(items.len(), &second, &third)?)?;
                self.walked(slice.len(), Value::Array(Rc::new(slice)))
            }
            _ => self.step(&first, &second, &third),
        }
    }

    /// `array`, `assoc`, and `match` with its list written out.
    pub(super) fn gather(&mut self, operator: Operator, count: usize) -> Run {
        let mut operands = self.stack.split_off(self.stack.len() - count);
        operands.reverse();
        let result = match operator {
            _ if self.program.is_lenient() => self.gather_leniently(operator, operands)?,
            Operator::Match => Value::Bool(self.search(&operands[0], &operands[1..])?),
            Operator::Assoc => {
                let mut pairs = Array::default();
                operands
                    .chunks_exact(2)
                    .try_for_each(|pair| pairs.set(&pair[0], pair[1].clone()))?;
                Value::Array(Rc::new(pairs))
            }
            _ => list(operands)?,
        };
        self.stack.push(result);
        self.check_limits()
    }

    fn search(&mut self, wanted: &Value, values: &[Value]) -> Run<bool> {
        for (position, value) in values.iter().enumerate() {
            if equal(wanted, value)? {
                self.walk(position + 1)?;
                return Ok(true);
            }
        }
        self.walk(values.len()).map(|()| false)
    }

    /// The result of a built-in that visited so many items.
    pub(super) fn walked(&mut self, visited: usize, result: Value) -> Run<Value> {
        self.walk(visited).map(|()| result)
    }

    pub(super) fn string(&mut self, string: String) -> Run<Value> {
        if string.len() > limits::STRING_BYTES {
            return Err(limits::passed("a string grew", limits::STRING_BYTES, "bytes").into());
        }
        self.copy(string.len());
        self.walked(0, Value::Text(Text::new(string)))
    }
}
