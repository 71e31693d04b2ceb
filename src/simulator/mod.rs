//! Simulates Game Courier: runs GAME Code and loads pages. No rule of chess is built in.
//!
//! [`Program::compile`] turns the code sections into one list of instructions, and a [`Host`]
//! loads pages with it as the site does.
//!
//! # Strictness
//!
//! There is one compiler and one machine. Where the site's behaviour is only hearsay, they ask a
//! [`Policy`](policy::Policy): at a variable or element that is not there, a comparison across
//! types, too many or too few operands, an inexact division, a rare word. presetc's own output is
//! strict, and stops there with a [`Fault`]. Other people's code is compiled with
//! [`Program::compile_leniently`], and goes on as the site is said to.
//!
//! # Operations
//!
//! - Each executed statement is 1. That includes `next`, `loop`, `endsub`, a `sub` header that is
//!   stepped over, and an `elseif`, `else`, `endif`, `case` or `endswitch` that control runs into
//!   from the statement above. A failed test jumps past `else` or `endif` for nothing. `do while`
//!   runs once a round, `for` once a loop.
//! - Each evaluated token or plain argument is 1: a literal, a constant array, an operator, `#a`,
//!   `#a.0`, and each `{#a}` inside a token. A name that a statement writes, declares or calls is
//!   not evaluated. Tokens that a short circuit skips cost nothing, and brackets
//!   that are not run cost 1.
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
mod php;
mod policy;
mod program;
mod value;

pub(crate) use board::Board;

#[cfg(test)]
pub(crate) use crate::gamecode::vocabulary::words;
use fault::Problem;
pub(crate) use fault::{Cause, Fault};
pub(crate) use form::{Code, FormBoard, Player};
pub(crate) use host::{Host, Trials, UNFINISHED};
pub(crate) use limits::CODE_BYTES;
pub use page::Cost;
pub(crate) use page::{Choice, Entry, Globals, Offer, Outcome, Page, Profile, Trial};
pub(crate) use program::Program;
pub(crate) use value::{Map, Text, Value};

#[cfg(test)]
mod tests;
