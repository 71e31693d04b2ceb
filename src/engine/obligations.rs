//! The rules that judge a move by the other moves: `mustCapture` and `noDropMate`.

use super::moves::Move;
use super::rulebook::Rulebook;
use crate::model::Switch;

/// Whether `mustCapture` leaves only the captures among these moves, which are otherwise legal.
pub fn must_capture(rules: &Rulebook, legal: &[Move]) -> bool {
    rules.variant.has(Switch::MustCapture) && legal.iter().any(Move::takes_enemy)
}

/// Whether `mv` drops a type that may not give checkmate.
pub fn may_not_mate(rules: &Rulebook, mv: &Move) -> bool {
    mv.from.is_none() && rules.variant[mv.mover.kind].no_drop_mate
}
