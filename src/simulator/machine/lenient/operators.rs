//! Operators on loose types, and those that the strict mode refuses.

use std::cmp::Ordering;
use std::rc::Rc;

use super::super::{Machine, Run, array, list};
use super::evaluate::{Stack, take, take_all};
use super::{lacking, php};
use crate::gamecode::vocabulary::{Operator, Word};
use crate::simulator::board::MISSING;
use crate::simulator::value::Array;
use crate::simulator::{Value, limits};

fn as_text(value: &Value) -> Value {
    Value::Text(php::string(value))
}

fn as_int(value: &Value) -> Run<Value> {
    php::whole(value).map(Value::Int)
}

/// Null is the empty array.
fn as_array(value: &Value) -> Value {
    match value {
        Value::Null => Value::Array(Rc::default()),
        _ => value.clone(),
    }
}

impl Machine<'_> {
    pub(in super::super) fn operate_leniently(&mut self, operator: Operator) -> Run<Value> {
        let count = operator.operands().unwrap_or(0);
        let operands = std::array::from_fn(|at| if at < count { self.pop() } else { Value::Null });
        self.apply_leniently(operator, operands)
    }

    pub(super) fn apply_leniently(
        &mut self,
        operator: Operator,
        operands: [Value; 3],
    ) -> Run<Value> {
        use Operator::*;
        let [first, second, third] = &operands;
        let truth = |truth| Ok(Value::Bool(truth));
        let place = match first {
            Value::Text(name)
                if matches!(
                    operator,
                    Space | Empty | File | Rank | FileName | RankName | Where
                ) =>
            {
                self.position.board.locate(name)
            }
            _ => None,
        };
        let is_missing = place.is_some_and(|at| self.position.board.labels[at].is_none());
        match operator {
            Equal => truth(self.order(first, second)?.is_eq()),
            Unequal => truth(self.order(first, second)?.is_ne()),
            Less => truth(self.order(first, second)?.is_lt()),
            AtMost => truth(self.order(first, second)?.is_le()),
            Greater => truth(self.order(first, second)?.is_gt()),
            AtLeast => truth(self.order(first, second)?.is_ge()),
            Identical | NotIdentical => {
                let same = match (first, second) {
                    (Value::Array(_), Value::Array(_)) => self.order(first, second)?.is_eq(),
                    _ => first == second,
                };
                truth(same == (operator == Identical))
            }
            Min | Max => {
                let is_first = self.order(first, second)?.is_lt() == (operator == Min);
                Ok(if is_first { first } else { second }.clone())
            }
            Add | Subtract | Multiply | Divide | Remainder | Mod | BitAnd | BitOr | BitXor
            | ShiftLeft | ShiftRight => php::arithmetic(operator, first, second),
            Inc => php::arithmetic(Add, first, &Value::Int(1)),
            Dec => php::arithmetic(Subtract, first, &Value::Int(1)),
            Abs if php::real(first)? >= 0.0 => php::number(first),
            Abs | Neg => php::arithmetic(Subtract, &Value::Int(0), first),
            Sign => Ok(Value::Int(self.order(&php::number(first)?, &Value::Int(0))? as i64)),
            Elem => match second {
                Value::Array(items) => {
                    Ok(items.find(&php::key(first)?)?.cloned().unwrap_or(Value::Null))
                }
                _ => Ok(Value::Null),
            },
            Match => match second {
                Value::Array(items) => self.contains(first, items.values()),
                lone => self.contains(first, std::slice::from_ref(lone)),
            },
            Space if is_missing => Ok(Value::text(MISSING)),
            Space | Empty if place.is_none() || is_missing => truth(false),
            File | Rank | FileName | RankName if place.is_none() => Ok(Value::Null),
            Where if place.is_none() => Ok(Value::Text(self.linked.nowhere.clone())),
            Const => Ok(self.constants.get(&php::string(first)).cloned().unwrap_or(Value::Null)),
            Capture if self.position.old.is_none() => truth(false),
            Origin | Dest | Moved | Old => self.read_system(operator.word()),
            Where | SubStr | Slice => {
                let whole = if operator == SubStr { as_text(first) } else { first.clone() };
                self.strictly(operator, [whole, as_int(second)?, as_int(third)?])
            }
            Chr | Range | Rand => {
                self.strictly(operator, [as_int(first)?, as_int(second)?, Value::Null])
            }
            Join | Explode | Trim | StrLen | ToUpper | ToLower | FlipCase | IsUpper | IsLower
            | Flag | IsConst => {
                if operator == Explode && *php::string(first) == *WHITE_SPACE {
                    let words: Vec<_> =
                        php::string(second).split_whitespace().map(Value::text).collect();
                    return self.walked(words.len(), list(words)?);
                }
                self.strictly(operator, [as_text(first), as_text(second), Value::Null])
            }
            Count | Keys | Values | Reverse | Unique | Merge | Diff => {
                self.strictly(operator, [as_array(first), as_array(second), Value::Null])
            }
            _ => self.strictly(operator, operands),
        }
    }

    fn strictly(&mut self, operator: Operator, operands: [Value; 3]) -> Run<Value> {
        self.stack.extend(operands.into_iter().take(operator.operands().unwrap_or(0)).rev());
        self.operate(operator)
    }

    pub(in super::super) fn order(&mut self, first: &Value, second: &Value) -> Run<Ordering> {
        let (mut visited, most) = (0, limits::STEPS as usize);
        if let Value::Text(text) = first {
            self.copy(text.len());
        }
        let order = php::compare(first, second, &mut visited, most)?;
        self.walk(visited - 1).map(|()| order)
    }

    fn contains(&mut self, wanted: &Value, values: &[Value]) -> Run<Value> {
        for value in values {
            self.operations += 1;
            if self.order(wanted, value)?.is_eq() {
                return Ok(Value::Bool(true));
            }
        }
        Ok(Value::Bool(false))
    }

    /// `array`, `assoc`, and `match` with its list written out.
    pub(in super::super) fn gather_leniently(
        &mut self,
        operator: Operator,
        operands: Vec<Value>,
    ) -> Run<Value> {
        let result = match (operator, &operands[..]) {
            (Operator::Match, [wanted, values @ ..]) => self.contains(wanted, values)?,
            (Operator::Assoc, _) => {
                let mut pairs = Array::default();
                for pair in operands.chunks(2) {
                    pairs.set(&php::key(&pair[0])?, pair.get(1).cloned().unwrap_or(Value::Null))?;
                }
                Value::Array(Rc::new(pairs))
            }
            _ => list(operands)?,
        };
        self.walked(0, result)
    }

    pub(super) fn other_operator(&mut self, word: &str, stack: &mut Stack) -> Run<Value> {
        let mut next = || take(stack).value;
        match word {
            "equal" => self.apply_leniently(Operator::Equal, [next(), next(), Value::Null]),
            "list" => {
                let words = self.words(&take_all(stack))?;
                self.string(words)
            }
            "ws" => Ok(Value::text(WHITE_SPACE)),
            "char" => self.apply_leniently(Operator::SubStr, [next(), next(), Value::Int(1)]),
            "strstr" => {
                let (whole, wanted) = (php::string(&next()), php::string(&next()));
                self.walk(whole.len())?;
                Ok(whole.find(&*wanted).map_or(Value::Bool(false), |at| Value::text(&whole[at..])))
            }
            "mergeall" => take_all(stack).into_iter().try_fold(Value::Null, |merged, more| {
                self.apply_leniently(Operator::Merge, [merged, more, Value::Null])
            }),
            "pop" => self.pop_from(&php::string(&next())),
            "lambda" => Ok(next()),
            "eval" => self.forced(take(stack)),
            "anytrue" | "alltrue" | "aggregate" | "filter" => self.over_elements(word, stack),
            "system" => self.read_system(&php::string(&next())),
            "captured" => self.read_system("old"),
            "movenum" => Ok(Value::Int(self.move_number as i64)),
            "turn" => Ok(Value::Int(self.move_number.div_ceil(2) as i64)),
            "realname" => {
                let shown = next();
                Ok(self
                    .lenient
                    .aliases
                    .get(&php::string(&shown))
                    .cloned()
                    .map_or(shown, Value::Text))
            }
            "alias" => {
                let real = next();
                self.walk(self.lenient.aliases.len())?;
                let (name, mut aliases) = (php::string(&real), self.lenient.aliases.iter());
                let found = aliases.find(|(_, other)| **other == name);
                Ok(found.map_or(real, |(shown, _)| Value::Text(shown.clone())))
            }
            "remove" => {
                self.put(self.square(&next())?, &self.linked.empty.clone())?;
                Ok(Value::Bool(true))
            }
            _ => {
                self.geometry(word, next)?.ok_or_else(|| lacking(&format!("the operator `{word}`")))
            }
        }
    }

    /// The operators that call a function on each element of an array.
    fn over_elements(&mut self, word: &str, stack: &mut Stack) -> Run<Value> {
        let (body, items) = (self.function(&take(stack))?, as_array(&take(stack).value));
        let mut kept = Vec::new();
        for element in array(&items)?.values() {
            self.operations += 1;
            let result = self.call_on(&body, element)?;
            match (word, result.is_true()) {
                ("anytrue", true) => return Ok(result),
                ("alltrue", false) => return Ok(Value::Bool(false)),
                ("aggregate", true) => kept.push(result),
                ("filter", true) => kept.push(element.clone()),
                _ => {}
            }
        }
        match word {
            "anytrue" | "alltrue" => Ok(Value::Bool(word == "alltrue")),
            _ => Ok(list(kept)?),
        }
    }
}

/// What `ws` gives, by which `explode` knows it.
const WHITE_SPACE: &str = " \t\r\n";
