//! The words for moves, squares and pieces, shared by all that speaks to players and inventors.
//!
//! It knows only the model. Its text is plain: whatever sets it must escape it.

mod conversion;
mod grammar;
pub mod legs;
mod privilege;
pub mod squares;

pub use grammar::{a, all_of, capitalised, counted, number, one_line, one_of, when};
