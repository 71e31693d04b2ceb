//! What a run does where the site's behaviour is only hearsay.

use std::rc::Rc;

use super::value::{Array, Text};
use super::{Problem, Value, php};
use crate::gamecode::tokens::Strictness;

/// Strict code stops at each doubt. Lenient code goes on as the site, or PHP 8, is said to.
#[derive(Clone, Copy, Debug)]
pub struct Policy(pub Strictness);

impl Policy {
    #[inline(always)]
    pub fn is_strict(self) -> bool {
        self.0 == Strictness::Strict
    }

    /// What follows a call of this is reached only by lenient code.
    #[cold]
    pub fn doubt(self, why: impl FnOnce() -> String) -> Result<(), Problem> {
        if self.is_strict() { Err(Problem::wrong(why())) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn doubt_if(self, applies: bool, why: impl FnOnce() -> String) -> Result<(), Problem> {
        if applies { self.doubt(why) } else { Ok(()) }
    }

    /// Gives the value that the site is said to give.
    pub fn assume(self, value: Value, why: impl FnOnce() -> String) -> Result<Value, Problem> {
        self.doubt(why).map(|()| value)
    }

    pub fn doubt_type(self, wanted: &str, found: &Value) -> Result<(), Problem> {
        self.doubt(|| Problem::expected(wanted, found).message)
    }

    /// For a command or an operator that presetc never writes.
    pub fn doubt_word(self, word: &str) -> Result<(), Problem> {
        self.doubt(|| format!("`{word:.60}` is not implemented for strict code"))
    }

    #[inline(always)]
    pub fn int(self, value: &Value) -> Result<i64, Problem> {
        match value {
            Value::Int(number) => Ok(*number),
            _ => self.doubt_type("a number", value).and_then(|()| php::whole(value)),
        }
    }

    #[inline(always)]
    pub fn text(self, value: &Value) -> Result<Text, Problem> {
        match value {
            Value::Text(text) => Ok(text.clone()),
            _ => self.doubt_type("a string", value).map(|()| php::string(value)),
        }
    }

    /// A string, or a number as it prints.
    #[inline(always)]
    pub fn spelled(self, value: &Value) -> Result<Text, Problem> {
        if let Value::Int(_) = value { Ok(php::string(value)) } else { self.text(value) }
    }

    /// Null is the empty array.
    pub fn array(self, value: &Value) -> Result<Rc<Array>, Problem> {
        match value {
            Value::Array(array) => Ok(array.clone()),
            Value::Null => self.doubt_type("an array", value).map(|()| Rc::default()),
            _ => Err(Problem::expected("an array", value)),
        }
    }

    #[inline(always)]
    pub fn key(self, value: Value) -> Result<Value, Problem> {
        if matches!(value, Value::Int(_) | Value::Text(_)) {
            return Ok(value);
        }
        self.doubt_type("a number or a string as the key", &value)?;
        Ok(match value {
            Value::Null => Value::text(""),
            _ => Value::Int(php::whole(&value)?),
        })
    }
}
