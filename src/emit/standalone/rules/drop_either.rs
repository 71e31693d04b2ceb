//! `dropEither`: a piece in hand is dropped with either face up.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/drop-either.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.by_piece("otherFaces", |man| {
        let faces = plan.variant.drop_faces(man.piece.kind).skip(1);
        let held = faces.filter(|face| plan.is_held(man) && plan.usage.drawn_on.contains(face));
        Expr::list(held.map(|face| plan.codes.moved(man.piece.color, face)))
    });
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
