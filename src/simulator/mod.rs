//! Simulates Game Courier: runs GAME Code and loads pages. No rule of chess is built in.
//!
//! [`Program::compile`] turns the code sections into one list of instructions, and a [`Host`]
//! loads pages with it as the site does.
//!
//! # Strictness
//!
//! Where the site's behaviour is unknown, the run stops with a [`Fault`]: reading a variable
//! or element that is not there, comparing across types, too many or too few operands, an inexact
//! division, an unknown word.
//!
//! Everything that does run is a [`Construct`](crate::gamecode::vocabulary::Construct), marked attested or recalled.
//!
//! That suits presetc's own output. Other people's code is compiled with
//! [`Program::compile_leniently`], and runs as the site is said to run it. Code that runs in both
//! modes gives the same pages at the same cost.
//!
//! # Operations
//!
//! - Each executed statement is 1. That includes `next`, `loop`, `endsub`, a `sub` header that is
//!   stepped over, and an `elseif`, `else`, `endif`, `case` or `endswitch` that control runs into
//!   from the statement above. A failed test jumps past `else` or `endif` for nothing. `do while`
//!   runs once a round, `for` once a loop.
//! - Each evaluated token or plain argument is 1: a literal, a constant array, an operator, `#a`,
//!   `#a.0`, and each `{#a}` inside a token. A name that a statement writes, declares or calls is
//!   not evaluated. Tokens that a short circuit or `cond` skips cost nothing.
//! - A built-in adds 1 for each square, element or character that it visits. `join`, `count`,
//!   `strlen`, `elem` and assignment visit none.

mod board;
mod checkpoint;
mod compile;
mod fault;
mod form;
mod host;
mod limits;
mod machine;
mod page;
mod program;
mod value;

pub(crate) use board::Board;

#[cfg(test)]
pub(crate) use crate::gamecode::vocabulary::{Mark, words};
use fault::Problem;
pub(crate) use fault::{Cause, Fault};
pub(crate) use form::{Code, FormBoard, Player};
pub(crate) use host::{Host, Trials, UNFINISHED};
pub(crate) use limits::CODE_BYTES;
pub use page::Cost;
pub(crate) use page::{Choice, Entry, Globals, Offer, Outcome, Page, Profile, Trial};
pub(crate) use program::Program;
pub(crate) use value::Value;

#[cfg(test)]
mod tests;
