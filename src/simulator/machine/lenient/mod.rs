//! The lenient mode, for code that presetc did not write.
//!
//! It follows the published descriptions of the site, and PHP 8 for loose types. Where they are
//! silent the run still stops, with [`Cause::Unknown`](crate::simulator::Cause).

mod commands;
mod evaluate;
mod geometry;
mod operators;
mod php;
mod statements;
mod term;
mod variables;

use std::rc::Rc;

use super::Reason;
use crate::simulator::value::{Map, Text};
use crate::simulator::{Board, Cause, Problem, Value};
pub use term::Term;

/// The state that only lenient code has.
#[derive(Clone, Default)]
pub struct State {
    /// The private variables that the running tokens can see, as a place in `Program::scopes`.
    pub scope: u32,
    /// The instruction after the one that runs them.
    pub next: usize,
    /// How many expressions and statements are being read, one inside another.
    depth: usize,
    functions: Map<Text, Rc<[Term]>>,
    /// Of the running function.
    arguments: Arguments,
    /// What `local` has hidden: the number of frames at the time, the global, and its value.
    hidden: Vec<(usize, u32, Option<Value>)>,
    /// From the name that players see to the real one.
    pub aliases: Map<Text, Text>,
    /// System variables that the simulator does not act on.
    system: Map<Text, Value>,
    pub start: Option<Rc<Board>>,
    /// Whether `continuemove` or `redomove` has taken the move back.
    pub is_unfinished: bool,
}

#[derive(Clone, Default)]
struct Arguments {
    numbered: Vec<Value>,
    /// What `=name` has yet to bind, the next one last.
    unbound: Vec<Value>,
    named: Vec<(Text, Value)>,
}

#[cold]
fn lacking(what: &str) -> Box<Reason> {
    Problem::new(Cause::Lacking, format!("the simulator lacks {what}")).into()
}
