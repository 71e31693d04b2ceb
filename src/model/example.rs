//! A `test=` line: moves, and what should come of them.

use super::Color;
use crate::diagnostic::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// The position, if it is not the setup.
    pub fen: Option<(String, Span)>,
    pub moves: Vec<(String, Span)>,
    pub expected: Expected,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// Every move can be played.
    Legal,
    /// Every move but the last can.
    Illegal,
    Won(Color),
    Draw,
    Ongoing,
}
