//! `o` and `oo`: legs that go on across a joined edge.

use super::module::*;
use crate::model::Wrap;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/cylinder.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.mask("onCylinder", Bits::OfLegs, leg::CYLINDER);
    values.mask("onTorus", Bits::OfLegs, leg::TORUS);
    values.grid("cylinder", Expr::list(plan.grid.wrapping(Wrap::Cylinder)));
    values.grid("torus", Expr::list(plan.grid.wrapping(Wrap::Torus)));
}

fn allows(_: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths | AttackTable => Soundness::unless(moves.any_leg(|leg| leg.wrap != Wrap::None)),
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop
        | ReplayWritten => Sound,
    }
}
