//! `@` in the matrix: a capture clears the squares around it.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/blast.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.set("blastZone", Expr::list(plan.zone_steps(&plan.variant.blast.zone)));
    values.marks("isBlastImmune", |man| plan.piece(man).blast_immune);
    values.set("blasterSurvives", plan.variant.blast.mover_survives);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    // The matrix rules out the others wherever it has this entry.
    match shortcut {
        AttackTable => Soundness::unless(plan.may_blast(moves.man, moves.are_exempt())),
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | ListDrop | ReplayWritten => Sound,
    }
}
