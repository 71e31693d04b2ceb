//! `convert` and `reborn`: a victim comes back on the board, and goes to no hand.

use super::module::*;
use crate::model::Encounter;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/returns.tera"), give, allows };

const CONVERT: u8 = 1;
const REBORN: u8 = 2;

fn give(plan: &Plan, values: &mut Values) {
    let fate = |man: Man, other: Man| match plan.variant.encounter(man.piece, Some(other.piece)) {
        Encounter::Convert => CONVERT,
        Encounter::Reborn => REBORN,
        _ => 0,
    };
    let mut rows = Pool::default();
    values.by_piece("fateRow", |man| {
        rows.place_of(Expr::list(plan.codes.table([0; 3], |other| fate(man, other))))
    });
    values.set("fateRows", rows);
    values.set("fateConvert", CONVERT);
    values.set("hasRebirths", plan.has(Rule::Reborn));
    values.by_piece("turncoats", |man| plan.codes.moved(!man.piece.color, man.piece.kind));
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    // A relay moves another piece, whose victims may return.
    let returns = plan.has(Rule::RelayedMove)
        || !moves.are_exempt() && plan.encounters(moves.man.piece.kind).any(Encounter::returns);
    match shortcut {
        ListCapture | ReplayCapture | ReplayWritten => Soundness::unless(returns),
        OwnMoves | PlainPaths | ListQuiet | ReplayQuiet | AttackTable | ListDrop => Sound,
    }
}
