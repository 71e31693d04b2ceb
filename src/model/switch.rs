//! The rules that a definition only turns on.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    /// A piece that came from zone promotion goes to a hand as the type that it was.
    Demote,
    /// If a move that takes an enemy is legal, only such moves are.
    MustCapture,
    /// A royal's initial leap needs a way that is not attacked.
    SafeLeap,
    /// `PieceType::protected` does not ban taking a piece next to the mover's origin.
    AdjacentTrade,
}
