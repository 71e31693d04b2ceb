//! Promotion in the zone, as in chess or as in shogi.

use super::module::*;
use crate::model::{ByColor, Holdings, PromotionStyle};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/promotion.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let zones = ByColor::from_fn(|color| values.region(&plan.squares.zones[color]));
    values.by_piece("promotionZones", |man| flag(plan.piece(man).promotes, zones[man.piece.color]));
    values.by_piece("promotions", |man| {
        plan.piece(man).promoted.map_or(0, |kind| plan.codes.moved(man.piece.color, kind))
    });
    values.by_piece("soleChoices", |man| {
        plan.sole_choice(man).map_or(0, |kind| plan.codes.moved(man.piece.color, kind))
    });
    values.set("isShogiStyle", is_optional(plan));
    values.set("leavingPromotes", plan.variant.holdings != Holdings::Gone);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        _ if !plan.piece(moves.man).promotes => Sound,
        ReplayQuiet | ReplayCapture if is_optional(plan) => Sound,
        // The template promotes it.
        ReplayQuiet | ReplayCapture if plan.sole_choice(moves.man).is_some() => Sound,
        ListQuiet | ListCapture | ReplayQuiet | ReplayCapture => {
            Except(plan.squares.zones[moves.man.piece.color].clone())
        }
        OwnMoves | PlainPaths | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}

/// A text with no further part then declines it.
fn is_optional(plan: &Plan) -> bool {
    plan.variant.promotion.style == PromotionStyle::Shogi
}
