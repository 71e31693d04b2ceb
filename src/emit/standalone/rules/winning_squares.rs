//! `#` and `$` in a morph: squares that win.

use super::module::*;
use crate::model::Arrival;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/winning-squares.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.set("hasWinningSquares", plan.any_arrival(|arrival| arrival == Arrival::Win));
    values.set("hasDelayedWins", plan.any_arrival(|arrival| arrival == Arrival::DelayedWin));
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        ReplayQuiet | ReplayCapture | ReplayWritten => {
            Except(plan.morph_squares(moves.man, Arrival::is_goal))
        }
        OwnMoves | PlainPaths | ListQuiet | ListCapture | AttackTable | ListDrop => Sound,
    }
}
