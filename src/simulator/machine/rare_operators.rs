//! The operators that only other people's code uses.

use super::{Machine, Run};
use crate::gamecode::vocabulary::Operator;
use crate::simulator::program::Access;
use crate::simulator::value::Array;
use crate::simulator::{Problem, Value, php};

/// What `ws` gives, by which `explode` knows it.
pub const WHITE_SPACE: &str = " \t\r\n";

impl Machine<'_> {
    pub(super) fn rare_operator(&mut self, word: &str) -> Run<Value> {
        match word {
            "equal" => self.operate(Operator::Equal),
            "list" => {
                let words = self.pop_words(true)?;
                self.sentence(&words).and_then(|sentence| self.string(sentence))
            }
            "ws" => Ok(Value::text(WHITE_SPACE)),
            "char" => {
                let (whole, at) = (self.pop(), self.pop());
                self.stack.extend([Value::Int(1), at, whole]);
                self.part(Operator::SubStr)
            }
            "strstr" => {
                let (whole, wanted) = (php::string(&self.pop()), php::string(&self.pop()));
                self.walk(whole.len())?;
                Ok(whole.find(&*wanted).map_or(Value::False, |at| Value::text(&whole[at..])))
            }
            "mergeall" => (self.pop_all::<Vec<_>>().iter())
                .try_fold(Value::Null, |merged, more| self.binary(Operator::Merge, &merged, more)),
            "pop" => {
                let path = self.pop();
                self.pop_from(path)
            }
            "lambda" => Ok(self.pop()),
            "eval" => self.pop_forced(),
            "anytrue" | "alltrue" | "aggregate" | "filter" => self.over_elements(word),
            "system" => {
                let name = php::string(&self.pop());
                self.system(&name)
            }
            "captured" => self.system("old"),
            "movenum" => Ok(Value::Int(self.move_number as i64)),
            "turn" => Ok(Value::Int(self.move_number.div_ceil(2) as i64)),
            "realname" => {
                let shown = self.pop();
                Ok(self
                    .declared
                    .aliases
                    .get(&php::string(&shown))
                    .cloned()
                    .map_or(shown, Value::Text))
            }
            "alias" => {
                let real = self.pop();
                self.walk(self.declared.aliases.len())?;
                let (name, mut aliases) = (php::string(&real), self.declared.aliases.iter());
                let found = aliases.find(|(_, other)| **other == name);
                Ok(found.map_or(real, |(shown, _)| Value::Text(shown.clone())))
            }
            "remove" => {
                let square = php::string(&self.pop());
                self.put(self.square(&square)?, &self.start.vacancy().clone()).map(|()| Value::True)
            }
            _ => (self.geometry(word)?)
                .ok_or_else(|| Problem::lacking(&format!("the operator `{word}`")).into()),
        }
    }

    /// Takes the last element off the array that `path` names.
    pub(super) fn pop_from(&mut self, path: Value) -> Run<Value> {
        self.access_named(Access::Read, path.clone())?;
        let Value::Array(items) = self.pop() else { return Ok(Value::Null) };
        let mut rest = Array::default();
        rest.take_from(&items, 0..items.len().saturating_sub(1))?;
        self.copy(8 * rest.len());
        self.stack.push(rest.into());
        self.access_named(Access::Set, path)?;
        Ok(items.values().last().cloned().unwrap_or(Value::Null))
    }

    /// The operators that call a function on each element of an array.
    fn over_elements(&mut self, word: &str) -> Run<Value> {
        let (function, items) = (self.pop(), self.policy.array(&self.pop())?);
        let (body, mut kept) = (self.function(&function)?, Vec::new());
        for element in items.values() {
            self.operations += 1;
            let (result, _) = self.call_with(&body, vec![element.clone()])?;
            match (word, result.is_true()) {
                ("anytrue", true) => return Ok(result),
                ("alltrue", false) => return Ok(Value::False),
                ("aggregate", true) => kept.push(result),
                ("filter", true) => kept.push(element.clone()),
                _ => {}
            }
        }
        match word {
            "anytrue" | "alltrue" => Ok((word == "alltrue").into()),
            _ => Ok(Value::list(kept)?),
        }
    }
}
