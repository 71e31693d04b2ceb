//! Tokens that are read as the code runs.

use std::rc::Rc;

use super::super::list;
use crate::gamecode::vocabulary::{Operator, Word};
use crate::simulator::compile::is_replaced;
use crate::simulator::program::Lexeme;
use crate::simulator::value::{Text, integer};
use crate::simulator::{Problem, Value};

#[derive(Clone)]
pub struct Term {
    /// The token as data.
    pub written: Value,
    pub meaning: Meaning,
}

#[derive(Clone)]
pub enum Meaning {
    Data,
    /// Data too, unless it is an operator that nobody has told us of.
    Word,
    Operator(Operator),
    /// An operator that the strict mode refuses.
    OtherOperator(Text),
    Reference(Rc<Reference>),
    /// Has `{#name}` in it.
    Interpolated {
        is_quoted: bool,
    },
    /// `=name`.
    Binder(Text),
    /// Brackets in the code, in which a quoted word stays text.
    Group(Rc<[Term]>),
}

/// `#name`, `$name`, `@name` or `?name`, with the keys that follow it.
pub struct Reference {
    pub sigil: char,
    pub name: Text,
    pub keys: Vec<Value>,
}

impl Reference {
    pub fn new(sigil: char, path: &str) -> Reference {
        let mut parts = path.split('.');
        let name = Text::new(parts.next().unwrap_or_default());
        Reference { sigil, name, keys: parts.map(Value::text).collect() }
    }
}

impl Term {
    pub fn all(lexemes: &[Lexeme]) -> Result<Rc<[Term]>, Problem> {
        lexemes.iter().map(Term::new).collect()
    }

    fn new(lexeme: &Lexeme) -> Result<Term, Problem> {
        Ok(match lexeme {
            Lexeme::Word(word) => Term::of(&match word.as_str() {
                "true" => Value::Bool(true),
                "false" => Value::Bool(false),
                "null" => Value::Null,
                _ => integer(word).map_or_else(|| Value::text(word), Value::Int),
            }),
            Lexeme::Quoted(text) => Term {
                written: Value::text(text),
                meaning: match text.contains("{#") {
                    true => Meaning::Interpolated { is_quoted: true },
                    false => Meaning::Data,
                },
            },
            Lexeme::Group(items) => {
                let terms = Term::all(items)?;
                let written = list(terms.iter().map(|term| term.written.clone()).collect())?;
                Term { written, meaning: Meaning::Group(terms) }
            }
        })
    }

    /// A word, or an element of an array that is run as code.
    pub fn of(value: &Value) -> Term {
        let meaning = match value {
            Value::Text(word) if word.spells_operator() => Operator::named(word)
                .map_or_else(|| Meaning::OtherOperator(word.clone()), Meaning::Operator),
            Value::Text(word) if word.contains("{#") => Meaning::Interpolated { is_quoted: false },
            Value::Text(word) if is_replaced(word) => {
                let sigil = char::from(word.as_bytes()[0]);
                Meaning::Reference(Rc::new(Reference::new(sigil, &word[1..])))
            }
            Value::Text(word) => match word.strip_prefix('=') {
                Some(name) if name.starts_with(char::is_alphabetic) => {
                    Meaning::Binder(Text::new(name))
                }
                _ => Meaning::Word,
            },
            _ => Meaning::Data,
        };
        Term { written: value.clone(), meaning }
    }
}

/// The number of arguments that a function's body asks for by `#0`, `#1` and so on.
pub fn arity(terms: &[Term]) -> usize {
    let mut most = 0;
    let mut is_lambda = false;
    for term in terms {
        let asked = match &term.meaning {
            Meaning::Reference(reference) => reference.argument().map_or(0, |number| number + 1),
            Meaning::Group(inner) if !is_lambda => arity(inner),
            _ => 0,
        };
        most = most.max(asked);
        is_lambda = matches!(&term.meaning, Meaning::OtherOperator(word) if &**word == "lambda");
    }
    most
}

impl Reference {
    /// The number of `#0`, `#1` and so on.
    pub fn argument(&self) -> Option<usize> {
        let number = integer(&self.name).filter(|_| self.sigil == '#')?;
        u16::try_from(number).ok().map(usize::from)
    }
}
