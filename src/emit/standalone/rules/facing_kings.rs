//! `facingKings=0`: a move may not leave royals of different sides on an open file.

use super::module::*;
use crate::english::plural;
use crate::model::Step;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/facing-kings.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let up = plan.grid.step(Step { x: 0, y: 1 });
    values.marks("isFacer", |man| plan.is_checkable(man) && man.state != State::Waiting);
    values.set("fileSteps", Expr::list([up, -up]));
    let mut titles = plan.royals.iter().map(|&kind| values.looks.title(plan, kind));
    let first = titles.next().filter(|first| titles.all(|other| other == *first));
    let royals = plural(first.as_deref().unwrap_or("royal"));
    values.set("facingRefusal", Expr::Text(format!("That would leave the two {royals} facing.")));
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    // The template has the royals searched, and each piece that stands alone between two.
    match shortcut {
        ListDrop => Unsound,
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ReplayWritten => Sound,
    }
}
