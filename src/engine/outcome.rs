//! How a game ended.

use std::fmt;

use crate::model::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    /// Possible only when the game starts with the wrong side in check.
    RoyalCaptured,
    Extinction,
    PiecesLeft,
    WinningSquare,
    Baring,
    CheckLimit,
    Checkmate,
    Stalemate,
    Repetition,
    MoveLimit,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Reason::RoyalCaptured => "capture of the royal",
            Reason::WinningSquare => "reaching a winning square",
            Reason::Extinction => "extinction",
            Reason::PiecesLeft => "the number of pieces left",
            Reason::CheckLimit => "the check limit",
            Reason::Baring => "baring",
            Reason::Checkmate => "checkmate",
            Reason::Stalemate => "stalemate",
            Reason::Repetition => "repetition",
            Reason::MoveLimit => "the move limit",
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(formatter, "{} wins by {}", winner.name(), self.reason),
            None => write!(formatter, "drawn by {}", self.reason),
        }
    }
}
