//! `I`: the moves of the type that moved last.

use super::module::*;
use crate::model::Term;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/imitator.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.set("imitates", traits::IMITATION);
    values.marks("isImitator", |man| plan.piece(man).imitates());
    values.marks("copiesMoves", |man| plan.terms(man).any(Term::copies));
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        OwnMoves => Soundness::unless(plan.piece(moves.man).imitates()),
        PlainPaths | AttackTable => Soundness::unless(moves.term_is(Term::copies)),
        ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop | ReplayWritten => Sound,
    }
}
