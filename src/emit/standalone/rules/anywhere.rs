//! `U`: the leap to any other square.

use super::module::*;
use crate::model::{Term, TermKind};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/anywhere.tera"), give, allows };

fn give(_: &Plan, values: &mut Values) {
    values.mask("leapsAnywhere", Bits::OfRoutes, traits::ANYWHERE);
}

fn allows(_: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths | AttackTable => Soundness::unless(moves.term_is(leaps_anywhere)),
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop
        | ReplayWritten => Sound,
    }
}

fn leaps_anywhere(term: &Term) -> bool {
    matches!(term.kind, TermKind::Anywhere(_))
}
