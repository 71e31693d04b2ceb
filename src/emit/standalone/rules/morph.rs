//! `morph`: what happens to a piece on each square.

use indexmap::IndexSet;

use super::module::*;
use crate::model::{Arrival, SquareTable};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/morph.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let mut maps: IndexSet<SquareTable<i32>> = IndexSet::new();
    values.by_piece("morphMap", |man| {
        match plan.piece(man).morph.as_ref().filter(|_| man.state == State::Moved) {
            Some(morph) => {
                1 + maps
                    .insert_full(morph.squares[man.piece.color].map(|it| entry(plan, man, it)))
                    .0
            }
            None => 0,
        }
    });
    let tables =
        maps.iter().map(|map| values.table_by_square(|to| map.get(plan.variant.board.index(to))));
    let tables = Expr::list([Expr::Array(Vec::new())].into_iter().chain(tables));
    values.set("morphMaps", tables);
    values.set("morphBarred", BARRED);
    values.set("morphNoCapture", NO_CAPTURE);
    values.set("morphWin", WIN);
    values.set("morphDelayedWin", DELAYED_WIN);
    values.set("morphFirstSet", FIRST_SET);
    values.set("hasBarredSquares", plan.any_arrival(|it| it == Arrival::Barred));
    values.set("hasPeacefulSquares", plan.any_arrival(|it| it == Arrival::NoCapture));
    values.set("hasChoices", plan.has(Rule::MorphChoice));
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        _ if moves.are_exempt() => Sound,
        ListQuiet | ListCapture => {
            Except(plan.morph_squares(moves.man, |it| it != Arrival::Nothing))
        }
        ReplayQuiet | ReplayCapture => Except(plan.morph_squares(moves.man, |it| {
            !matches!(it, Arrival::Nothing | Arrival::Barred | Arrival::NoCapture)
        })),
        AttackTable => Except(plan.morph_squares(moves.man, |it| {
            matches!(it, Arrival::Barred | Arrival::NoCapture | Arrival::Choose(_))
        })),
        OwnMoves | PlainPaths | ListDrop | ReplayWritten => Sound,
    }
}

// The entries that are not pieces. The sets count down from the first.
const BARRED: i32 = -1;
const NO_CAPTURE: i32 = -2;
const WIN: i32 = -3;
const DELAYED_WIN: i32 = -4;
const FIRST_SET: i32 = -5;

fn entry(plan: &Plan, man: Man, arrival: Arrival) -> i32 {
    match arrival {
        Arrival::Nothing => 0,
        Arrival::Become(kind) => plan.codes.moved(man.piece.color, kind) as i32,
        Arrival::Choose(set) => FIRST_SET - set as i32,
        Arrival::Barred => BARRED,
        Arrival::NoCapture => NO_CAPTURE,
        Arrival::Win => WIN,
        Arrival::DelayedWin => DELAYED_WIN,
    }
}
