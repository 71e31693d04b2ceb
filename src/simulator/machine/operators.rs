//! Operators on numbers, strings and arrays.

use std::cmp::Ordering;
use std::ops::Range;

use super::rare_operators::WHITE_SPACE;
use super::variables::element;
use super::{Machine, Run};
use crate::gamecode::vocabulary::{Operator, Word};
use crate::simulator::program::Access;
use crate::simulator::value::{Array, Set, Text};
use crate::simulator::{Problem, Value, limits, php};

impl Machine<'_> {
    /// Takes an operator's operands from the stack, and gives its result.
    pub(super) fn operate(&mut self, operator: Operator) -> Run<Value> {
        use Operator::*;
        match operator {
            Not => Ok((!self.pop_forced()?.is_true()).into()),
            Cond => {
                let (test, yes, no) = (self.pop_forced()?, self.pop(), self.pop());
                match if test.is_true() { yes } else { no } {
                    Value::Array(brackets) => self.force(brackets),
                    chosen => Ok(chosen),
                }
            }
            Fn => self.call_function(),
            Var | IsSet => {
                let (access, name) =
                    (if operator == Var { Access::Read } else { Access::IsSet }, self.pop());
                self.access_named(access, name).map(|()| self.pop())
            }
            Array => {
                let items = Value::list(self.pop_all())?;
                self.walked(0, items)
            }
            Assoc => self.assoc(),
            Match => self.search(),
            Where => self.square_at_offset(),
            SubStr | Slice => self.part(operator),
            _ if operator.operands() == Some(0) => self.fact(operator),
            _ if operator.operands() == Some(1) => {
                let operand = self.pop();
                self.unary(operator, &operand)
            }
            _ => {
                let (first, second) = (self.pop(), self.pop());
                self.binary(operator, &first, &second)
            }
        }
    }

    pub(super) fn unary(&mut self, operator: Operator, operand: &Value) -> Run<Value> {
        use Operator::*;
        let (policy, zero) = (self.policy, &Value::Int(0));
        Ok(match operator {
            Inc => self.arithmetic(Add, operand, &Value::Int(1))?,
            Dec => self.arithmetic(Subtract, operand, &Value::Int(1))?,
            Abs if php::real(operand)? >= 0.0 => self.arithmetic(Add, zero, operand)?,
            Abs | Neg => self.arithmetic(Subtract, zero, operand)?,
            Sign => {
                let number = self.arithmetic(Add, zero, operand)?;
                Value::Int(self.order(&number, zero)? as i64)
            }
            Count => Value::Int(policy.array(operand)?.len() as i64),
            StrLen => Value::Int(policy.spelled(operand)?.len() as i64),
            Chr => match u8::try_from(policy.int(operand)?) {
                Ok(code) if code.is_ascii() => self.string(char::from(code).to_string())?,
                _ => return Err(Problem::expected("an ASCII code", operand).into()),
            },
            Trim => {
                let whole = policy.text(operand)?;
                let trimmed = whole.trim_matches([' ', '\t', '\n', '\r', '\0', '\x0b']);
                self.walk(whole.len() - trimmed.len() + trimmed.len().min(2))?;
                match trimmed.len() == whole.len() {
                    true => Value::Text(whole),
                    false => self.string(trimmed.to_owned())?,
                }
            }
            ToUpper | ToLower | FlipCase | IsUpper | IsLower => {
                self.case(operator, &policy.text(operand)?)?
            }
            Keys | Values | Reverse | Unique => {
                let items = policy.array(operand)?;
                let keys = (0..items.len()).map(|at| items.key_at(at));
                let result = match operator {
                    Keys => Value::list(keys.collect::<Result<_, _>>()?)?,
                    Values => Value::list(items.values().to_vec())?,
                    Reverse => Value::list(items.values().iter().rev().cloned().collect())?,
                    _ => {
                        let mut spellings = self.spellings(items.values().iter())?.into_iter();
                        let mut seen = Set::default();
                        items.filtered(|_| seen.insert(spellings.next())).into()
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
            Operator::IsUpper => Ok(upper.into()),
            Operator::IsLower => Ok(lower.into()),
            _ if upper => self.string(label.to_ascii_lowercase()),
            _ => self.string(label.to_ascii_uppercase()),
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: Operator,
        first: &Value,
        second: &Value,
    ) -> Run<Value> {
        use Operator::*;
        let policy = self.policy;
        Ok(match operator {
            Equal | Unequal => (self.equal(first, second)? == (operator == Equal)).into(),
            Identical | NotIdentical => {
                // Whether a number is kept as a string on the site is unknown.
                let is_same = match (first, second) {
                    (Value::Array(_), Value::Array(_)) => self.equal(first, second)?,
                    (Value::Int(_), Value::Text(_)) | (Value::Text(_), Value::Int(_)) => {
                        self.equal(first, second).map(|_| false)?
                    }
                    _ => first == second,
                };
                (is_same == (operator == Identical)).into()
            }
            Less | AtMost | Greater | AtLeast | Min | Max => {
                self.doubt_unless_numbers(first, second)?;
                let order = self.order(first, second)?;
                match operator {
                    Min | Max if order.is_lt() == (operator == Min) => first.clone(),
                    Min | Max => second.clone(),
                    _ => php::exact(operator, order as i64, 0).unwrap_or(Value::Null),
                }
            }
            Xor => (first.is_true() != second.is_true()).into(),
            Elem => element(second, first.clone(), policy)?,
            Join => self.string([&*policy.spelled(first)?, &*policy.spelled(second)?].concat())?,
            Explode => {
                let (separator, whole) = (policy.text(first)?, policy.text(second)?);
                let most = limits::ELEMENTS + 1;
                let parts = match &*separator {
                    "" => return Err(Problem::expected("a separator", first).into()),
                    WHITE_SPACE => whole.split_whitespace().take(most).map(Value::text).collect(),
                    separator => whole.split(separator).take(most).map(Value::text).collect(),
                };
                self.walked(whole.len(), Value::list(parts)?)?
            }
            Range | Rand => {
                let (low, high, word) = (policy.int(first)?, policy.int(second)?, operator.word());
                if low > high {
                    return Err(
                        format!("what `{word} {low} {high}` gives on the site is unknown").into()
                    );
                }
                if operator == Rand {
                    return Ok(Value::Int(self.random.i64(low..=high)));
                }
                let numbers: Vec<Value> =
                    (low..=high).take(limits::ELEMENTS + 1).map(Value::Int).collect();
                self.walked(numbers.len(), Value::list(numbers)?)?
            }
            Merge => {
                let mut merged = self::Array::default();
                for items in [policy.array(first)?, policy.array(second)?] {
                    merged.take_from(&items, 0..items.len())?;
                    self.walk(items.len())?;
                }
                self.walked(0, merged.into())?
            }
            Diff => {
                let (kept, removed) = (policy.array(first)?, policy.array(second)?);
                let spellings = self.spellings(kept.values().iter().chain(removed.values()))?;
                let unwanted: Set<&Text> = spellings[kept.len()..].iter().collect();
                let mut own = spellings.iter();
                let rest = kept.filtered(|_| own.next().is_some_and(|own| !unwanted.contains(own)));
                self.walked(spellings.len(), rest.into())?
            }
            FindPiece => self.find_piece(first, second)?,
            _ => self.arithmetic(operator, first, second)?,
        })
    }

    fn doubt_unless_numbers(&self, first: &Value, second: &Value) -> Run {
        let mut others =
            [first, second].into_iter().filter(|value| !matches!(value, Value::Int(_)));
        Ok(others.try_for_each(|other| self.policy.doubt_type("a number", other))?)
    }

    fn arithmetic(&self, operator: Operator, first: &Value, second: &Value) -> Run<Value> {
        if let (Value::Int(first), Value::Int(second)) = (first, second)
            && let Some(result) = php::exact(operator, *first, *second)
        {
            return Ok(result);
        }
        self.doubt_unless_numbers(first, second)?;
        self.policy.doubt(|| {
            format!("`{} {first} {second}` has no result that is a 64-bit integer", operator.word())
        })?;
        Ok(php::arithmetic(operator, first, second)?)
    }

    /// `==`. It is in doubt unless every version of PHP agrees with a strict comparison.
    #[inline]
    pub(super) fn equal(&mut self, first: &Value, second: &Value) -> Run<bool> {
        let sure = match (first, second) {
            (Value::Text(left), Value::Text(right)) => php::same_text(left, right),
            (Value::Int(left), Value::Int(right)) => Some(left == right),
            (Value::True | Value::False, Value::True | Value::False)
            | (Value::Null, Value::Null) => Some(first == second),
            (Value::Null, Value::Text(text)) | (Value::Text(text), Value::Null) => {
                (!text.is_empty()).then_some(false)
            }
            _ => None,
        };
        if let Some(is_equal) = sure {
            return Ok(is_equal);
        }
        self.policy.doubt(|| {
            let (first, second) = (first.describe(), second.describe());
            format!("how the site compares {first} with {second} is unknown")
        })?;
        Ok(self.order(first, second)?.is_eq())
    }

    fn order(&mut self, first: &Value, second: &Value) -> Run<Ordering> {
        if let Value::Text(text) = first {
            self.copy(text.len());
        }
        let mut visited = 0;
        let order = php::compare(first, second, &mut visited, limits::STEPS as usize)?;
        self.walk(visited - 1).map(|()| order)
    }

    /// The elements of arrays that are compared with each other, as strings.
    fn spellings<'v>(&mut self, values: impl Iterator<Item = &'v Value>) -> Run<Vec<Text>> {
        let mut first = None;
        let spelling = |value: &'v Value| {
            self.equal(first.get_or_insert(value), value)?;
            Ok(self.policy.spelled(value)?)
        };
        values.map(spelling).collect()
    }

    /// `substr` and `slice`. A length of 0 or less means different things to different versions.
    pub(super) fn part(&mut self, operator: Operator) -> Run<Value> {
        let (whole, policy) = (self.pop(), self.policy);
        let (from, length) = (policy.int(&self.pop())?, policy.int(&self.pop())?);
        let span = |size: usize| -> Run<Range<usize>> {
            let start = if from < 0 { size as i64 + from } else { from };
            if !(0..=size as i64).contains(&start) || length < 1 {
                let what = format!("{size} item(s) at {from} with length {length}");
                return Err(format!("what the site takes from {what} is unknown").into());
            }
            Ok(start as usize..start.saturating_add(length).min(size as i64) as usize)
        };
        if operator == Operator::Slice {
            let (items, mut slice) = (policy.array(&whole)?, Array::default());
            slice.take_from(&items, span(items.len())?)?;
            return self.walked(slice.len(), slice.into());
        }
        let whole = policy.spelled(&whole)?;
        let part = whole.get(span(whole.len())?);
        let part = part.ok_or_else(|| "`substr` cuts a character in two".to_owned())?;
        self.walk(part.len())?;
        self.string(part.to_owned())
    }

    fn assoc(&mut self) -> Run<Value> {
        let (policy, mut pairs) = (self.policy, Array::default());
        policy
            .doubt_if(self.operands() % 2 == 1, || "`assoc` needs pairs of key and value".into())?;
        while self.operands() > 0 {
            pairs.set(&policy.key(self.pop())?, self.pop())?;
        }
        self.walked(0, pairs.into())
    }

    /// `match`, in an array or in all that stands to the right.
    fn search(&mut self) -> Run<Value> {
        let wanted = self.pop();
        let items = match self.stack[self.floor..].last() {
            Some(Value::Array(_)) => self.pop(),
            _ => Value::list(self.pop_all())?,
        };
        for item in self.policy.array(&items)?.values() {
            self.operations += 1;
            if self.equal(&wanted, item)? {
                return self.walked(0, Value::True);
            }
        }
        self.walked(0, Value::False)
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
