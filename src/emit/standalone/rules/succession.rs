//! `succession`: a mated royal may swap with a friend of one type.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/succession.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let successor = plan.variant.successor;
    values.set("succeeds", traits::SUCCESSION);
    values.set(
        "successors",
        by_side(|color| successor.map_or(0, |kind| plan.codes.moved(color, kind))),
    );
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths => Soundness::unless(
            moves.term_is(|term| plan.variant.is_succession(moves.man.piece.kind, term)),
        ),
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | AttackTable
        | ListDrop | ReplayWritten => Sound,
    }
}
