//! `reborn`: which of its side's starting squares a victim returns to.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/rebirth.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let variant = plan.variant;
    let is_dealt = |man: Man| plan.squares.is_shuffled(man.piece.kind);
    values.lists("homeSquares", |man| {
        let homes = variant.home_squares(man.piece).into_iter();
        let fixed = homes.filter(|_| man.state == State::Moved && !is_dealt(man));
        Expr::list(fixed.map(|square| plan.grid.cell(square)))
    });
    values.marks("homesAreDealt", is_dealt);
    values.by_piece("newborn", |Man { piece, .. }| {
        plan.codes.find(piece, State::Unmoved).unwrap_or(plan.codes.moved(piece.color, piece.kind))
    });
    values.by_square("ranks", |square| square.rank);
    values.by_square("isLight", |square| (square.file ^ square.rank) & 1);
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    // `returns` rules them out for the captures that have this effect.
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
