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
    /// A piece in hand may be dropped as the type that it promotes to, or that promotes to it.
    DropEither,
    /// A move may not leave royals of different sides on one file with nothing between them.
    NoFacing,
    /// A move may not give check.
    NoChecks,
    /// A side that loses only with its last royal is in check while all its royals are attacked.
    DupleCheck,
    /// A blast gives no check, and a move that removes the enemy royal answers any.
    AtomicCheck,
}

impl Switch {
    /// Whether its parameter names what it forbids, so that 0 turns it on, as in `giveCheck=0`.
    pub fn is_ban(self) -> bool {
        matches!(self, Switch::NoFacing | Switch::NoChecks)
    }
}
