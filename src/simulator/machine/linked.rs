//! A program as one thread runs it.

use std::rc::Rc;

use super::lenient::Term;
use super::list;
use crate::simulator::board::EMPTY;
use crate::simulator::program::{Literal, Program};
use crate::simulator::value::{Set, Text};
use crate::simulator::{Fault, Value};

/// The program's literals and names as this thread's values.
pub struct Linked {
    pub(super) literals: Vec<Value>,
    pub(super) globals: Rc<Set<Text>>,
    pub(super) subs: Set<Text>,
    /// For each of `subs`, its routine.
    pub(super) sub_routines: Vec<Option<u32>>,
    pub(super) functions: Set<Text>,
    pub(super) deferred: Vec<Rc<[Term]>>,
    pub(super) empty: Text,
    pub(super) nowhere: Text,
}

impl Linked {
    pub fn new(program: &Program) -> Result<Self, Fault> {
        let mut literals: Vec<Value> = Vec::with_capacity(program.literals.len());
        for literal in &program.literals {
            literals.push(match literal {
                Literal::Null => Value::Null,
                Literal::Bool(truth) => Value::Bool(*truth),
                Literal::Int(number) => Value::Int(*number),
                Literal::Text(text) => Value::text(text),
                Literal::Array(items) => {
                    list(items.iter().map(|&item| literals[item as usize].clone()).collect())
                        .map_err(|problem| problem.at("an array literal", 0))?
                }
            });
        }
        let deferred =
            program.deferred.iter().map(|tokens| Term::all(tokens)).collect::<Result<_, _>>();
        let text = |name: &String| Text::new(name.as_str());
        Ok(Self {
            literals,
            deferred: deferred.map_err(|problem| problem.at("an array literal", 0))?,
            globals: Rc::new(program.globals.iter().map(text).collect()),
            subs: program.subs.keys().map(text).collect(),
            sub_routines: program.subs.values().copied().collect(),
            functions: program.functions.iter().map(text).collect(),
            empty: Text::new(EMPTY),
            nowhere: Text::new("off the board"),
        })
    }
}
