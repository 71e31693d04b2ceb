//! `@`: drops from the hand.

use super::module::*;
use crate::model::{Arrival, Square};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/drops.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let is_dropped = |man: &Man| plan.is_held(*man) && !plan.piece(*man).drops.is_empty();
    let droppable = |color| {
        let own = plan.codes.men().filter(is_dropped).filter(|man| man.piece.color == color);
        Expr::list(own.map(|man| plan.codes.moved(color, man.piece.kind)))
    };
    values.set("droppable", by_side(droppable));
    let mut areas = Pool::default();
    let free: fn(&Plan, Man) -> Area = |plan, man| area(plan, man, false);
    let by_file = |plan: &Plan, man| area(plan, man, true);
    for (name, region) in [("dropArea", free), ("fileArea", by_file), ("barredArea", barred)] {
        values.by_piece(name, |man| match is_dropped(&man) {
            true => areas.place_of(Expr::list(
                region(plan, man).iter().map(|square| plan.grid.cell(square)),
            )),
            false => 0,
        });
    }
    values.set("dropAreas", areas);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        ReplayWritten => Unsound,
        ListDrop => Soundness::unless(plan.is_checkable(moves.man)),
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable => Sound,
    }
}

/// The squares where `man` may be dropped: freely, or with `by_file` only on a file that holds
/// none of its kind.
fn area(plan: &Plan, man: Man, by_file: bool) -> Area {
    let board = &plan.variant.board;
    let allows = |square: Square, by_file: bool| {
        let rank = board.own_rank(man.piece.color, square);
        plan.piece(man).drops.iter().any(|rule| rule.one_per_file == by_file && rule.allows(rank))
    };
    let is_open = |square| allows(square, by_file) && !(by_file && allows(square, false));
    let open = Area::of_ranks(board, is_open).common(&plan.squares.playable);
    open.without(&barred(plan, man))
}

fn barred(plan: &Plan, man: Man) -> Area {
    plan.morph_squares(man, |entry| entry == Arrival::Barred)
}
