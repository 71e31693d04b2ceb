//! The words for moves, squares and pieces, shared by all that speaks to players and inventors.
//!
//! It knows only the model. Its text is plain: whatever sets it must escape it.

mod castling;
mod conversion;
mod grammar;
pub mod legs;
pub mod moves;
mod names;
mod privilege;
pub mod squares;
mod stages;
mod turn;

pub use grammar::{a, all_of, capitalised, counted, number, one_line, one_of, plural, times, when};
pub use names::Names;
