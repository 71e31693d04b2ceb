//! The hands that a choice, a drop or gating draws on.

use super::module::*;
use crate::model::{Color, Holdings, Piece, TypeId};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/hands.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let hand_squares = &values.looks.hand_squares;
    let code = |piece: Piece| plan.codes.moved(piece.color, piece.kind);
    values.by_piece("pockets", |man| pocket(plan, man.piece.color, plan.piece(man).demoted));
    values.by_piece("formerPockets", |Man { piece, .. }| pocket(plan, piece.color, piece.kind));
    values.set("capturesArm", captures_arm(plan));
    values.set(
        "heldPieces",
        Expr::list(plan.codes.men().filter(|&man| plan.is_held(man)).map(|man| code(man.piece))),
    );
    values.set("shownHands", Expr::list(hand_squares.keys().copied().map(code)));
    values.by_piece("handSquareOf", |man| {
        hand_squares.get(&man.piece).map_or(0.into(), |name| Expr::Word(name.clone()))
    });
}

fn allows(plan: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        ReplayWritten => Unsound,
        ListCapture => Soundness::unless(captures_arm(plan)),
        OwnMoves | PlainPaths | ListQuiet | ReplayQuiet | ReplayCapture | AttackTable
        | ListDrop => Sound,
    }
}

/// Whether a capture can fill the hand that an enemy's attack needs.
fn captures_arm(plan: &Plan) -> bool {
    plan.variant.holdings != Holdings::Gone && plan.has(Rule::MorphChoice)
}

/// The code in whose hand count a captured piece ends up, or 0.
fn pocket(plan: &Plan, color: Color, demoted: TypeId) -> usize {
    let (color, kind) = match plan.variant.holdings {
        Holdings::Gone => return 0,
        Holdings::OwnersHand => (color, demoted),
        Holdings::OtherHand => (!color, demoted),
    };
    if plan.usage.drawn_on.contains(&kind) { plan.codes.moved(color, kind) } else { 0 }
}
