//! The rules that a definition only turns on. Reading, `diff` and the sheet treat them all alike.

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

impl Switch {
    /// Each with its parameter, and that as a finding quotes it.
    pub const ALL: [(Switch, &str, &str); 4] = [
        (Switch::Demote, "demote", "`demote=`"),
        (Switch::MustCapture, "mustCapture", "`mustCapture=`"),
        (Switch::SafeLeap, "safeLeap", "`safeLeap=`"),
        (Switch::AdjacentTrade, "adjacentTrade", "`adjacentTrade=`"),
    ];
}
