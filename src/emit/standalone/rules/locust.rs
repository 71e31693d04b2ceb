//! Legs before the last that capture.

use super::module::*;
use crate::model::Path;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/locust.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let takes_several = |path: &Path| path.iter().filter(|leg| leg.ends.captures()).count() > 1;
    values.set("partsAreSorted", plan.any_path(takes_several));
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths | AttackTable => Soundness::unless(moves.any_path(takes_on_the_way)),
        ReplayQuiet | ReplayCapture => {
            Soundness::unless(!plan.facts.written_effects && moves.any_path(takes_on_the_way))
        }
        OwnMoves | ListQuiet | ListCapture | ListDrop | ReplayWritten => Sound,
    }
}

fn takes_on_the_way(path: &Path) -> bool {
    inner(path).iter().any(|leg| leg.ends.captures())
}
