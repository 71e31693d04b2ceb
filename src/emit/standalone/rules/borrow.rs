//! `x` in the last leg: the mover borrows the moves of a friend.

use super::module::*;
use crate::model::Term;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/borrow.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.set("loansWait", !plan.has(Rule::Imitator) && !plan.has(Rule::RelayedMove));
    values.set("isBorrowed", traits::BORROWED);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        OwnMoves => Soundness::unless(plan.terms(moves.man).any(Term::copies)),
        PlainPaths | AttackTable => Soundness::unless(moves.term_is(Term::copies)),
        ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop | ReplayWritten => Sound,
    }
}
