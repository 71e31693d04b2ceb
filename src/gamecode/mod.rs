//! The GAME Code language: its tokens, a typed tree, one parser and one printer, and the passes
//! that make portable code of templates.
//!
//! ```text
//! text ─parse─▶ tree ─link─▶ ─resolve─▶ ─fold ⇄ prune─▶ ─lower─▶ ─naming─▶ ─portable─▶ ─print─▶ text
//! ```

mod expression;
mod flaw;
mod fold;
mod link;
mod lower;
mod naming;
mod parse;
pub mod portable;
mod print;
mod program;
mod prune;
mod resolve;
#[cfg(test)]
mod tests;
pub mod tokens;
pub mod tree;
pub mod vocabulary;

pub use flaw::Flaw;
pub use parse::{Dialect, parse};
pub use print::print;
#[cfg(test)]
pub use print::{Line, lines};
pub use program::{Program, Setting};
