//! `pO`: the king leaps toward its partner, which comes to where the king stood.

use super::module::*;
use crate::model::{Term, TermKind};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/fast-castling.tera"), give, allows };

fn give(_: &Plan, values: &mut Values) {
    values.set("castlesFast", traits::FAST_CASTLING);
}

fn allows(_: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths | ReplayQuiet => Soundness::unless(moves.term_is(castles_fast)),
        OwnMoves | ListQuiet | ListCapture | ReplayCapture | AttackTable | ListDrop
        | ReplayWritten => Sound,
    }
}

fn castles_fast(term: &Term) -> bool {
    matches!(&term.kind, TermKind::Castle(castle) if castle.fast)
}
