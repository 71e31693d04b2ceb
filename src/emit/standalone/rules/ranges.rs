//! `*`, and `i` in a later leg: ranges that depend on the rank or on an earlier slide.

use super::module::*;
use crate::model::{Color, Leg, Range};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/ranges.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let ranks = i32::from(plan.variant.board.ranks);
    let to_middle = |color| {
        let own = move |rank| if color == Color::White { rank } else { ranks - 1 - rank };
        Expr::list(plan.grid.ranks().map(|rank| ranks / 2 - own(rank) - 1))
    };
    let has_halves = plan.any_leg(|leg| matches!(leg.range, Range::OwnHalf { .. }));
    values.set("rangesEndInMiddle", has_halves);
    values.set("ranksToMiddle", by_side(to_middle));
    values
        .set("setsLength", flag(plan.any_leg(|leg| leg.range == Range::SameAsSlide), leg::SLIDES));
}

fn allows(_: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths => Soundness::unless(moves.any_leg(is_variable)),
        AttackTable => {
            Soundness::unless(moves.any_leg(|leg| is_variable(leg) && leg.ends.captures()))
        }
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop
        | ReplayWritten => Sound,
    }
}

fn is_variable(leg: &Leg) -> bool {
    matches!(leg.range, Range::OwnHalf { .. } | Range::SameAsSlide)
}
