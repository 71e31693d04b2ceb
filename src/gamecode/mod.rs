//! The GAME Code language: its tokens, a typed tree, one parser and one printer, and the passes
//! that make portable code of templates.
//!
//! ```text
//! text ─parse─▶ tree ─link─▶ ─resolve─▶ ─fold ⇄ prune ⇄ simplify─▶ ─lower─▶ ─naming─▶ ─portable─▶ ─print─▶ text
//! ```

mod calls;
mod compile;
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
mod shapes;
mod simplify;
#[cfg(test)]
mod tests;
pub mod tokens;
pub mod tree;
pub mod vocabulary;

pub use compile::{Setting, compile};
pub use parse::parse;
pub use print::print;
#[cfg(test)]
pub use print::{Line, lines};
pub use tree::Dialect;
