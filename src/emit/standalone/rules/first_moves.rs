//! `i`: moves for an unmoved piece, and not for a royal in check.

use super::module::*;
use crate::model::{PieceType, TermKind};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/first-moves.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let is_royal_move = |piece: &PieceType| {
        piece
            .terms
            .iter()
            .any(|term| term.initial && !matches!(term.kind, TermKind::Castle(_)) || term.copies())
    };
    values
        .set("royalsHaveFirstMoves", plan.has(Rule::RelayedMove) || plan.any_royal(is_royal_move));
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths => {
            Soundness::unless(plan.piece(moves.man).royal && moves.term_is(|term| term.initial))
        }
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | AttackTable
        | ListDrop | ReplayWritten => Sound,
    }
}
