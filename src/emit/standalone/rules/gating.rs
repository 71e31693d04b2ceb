//! `gate` and `autoGate`: new pieces enter behind departing ones.

use super::module::*;
use crate::model::{Color, Placement, Step};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/gating.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let (variant, back) = (plan.variant, Step { x: 0, y: -1 });
    let gated =
        || plan.usage.drawn_on.iter().filter(|kind| variant.gating.from_hand.contains(kind));
    values.set(
        "gated",
        by_side(|color| Expr::list(gated().map(|&kind| plan.codes.moved(color, kind)))),
    );
    let first_ranks = by_side(|color| values.region(&first_rank(plan, color)));
    values.set("firstRanks", first_ranks);
    values.marks("isWaiting", |man| man.state == State::Waiting);
    values.set("stepsBack", by_side(|color| plan.grid.step(back.for_color(color))));
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        ReplayWritten => Unsound,
        AttackTable => {
            Soundness::unless(plan.royals.iter().any(|kind| plan.codes.waiting.contains(kind)))
        }
        _ if moves.man.state != State::Unmoved => Sound,
        ListQuiet | ListCapture => {
            Except(first_rank(plan, moves.man.piece.color)).and(Except(before_waiting(plan)))
        }
        ReplayQuiet | ReplayCapture => Except(before_waiting(plan)),
        OwnMoves | PlainPaths | ListDrop => Sound,
    }
}

/// Where a piece of `color` may come from the hand.
fn first_rank(plan: &Plan, color: Color) -> Area {
    let board = &plan.variant.board;
    Area::of_ranks(board, |square| {
        plan.has(Rule::GateFromHand) && board.own_rank(color, square) == 0
    })
}

/// The squares behind which a piece waits at the start.
fn before_waiting(plan: &Plan) -> Area {
    let waiting =
        plan.variant.setup.pieces.iter().filter(|placed| !plan.variant.is_playable(placed.square));
    let ahead = |placed: &Placement| {
        plan.variant.board.offset(placed.square, Step { x: 0, y: 1 }.for_color(placed.piece.color))
    };
    waiting.filter_map(ahead).collect()
}
