//! `conversion`: the two pieces of a type must start in different ways.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/conversion.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let Some(kind) = plan.variant.conversion else { return };
    let words = plan.variant.conversion_words(kind);
    values.words["name"] = values.looks.title(plan, kind).into();
    values.words["initial"] = words.initial.into();
    values.words["ordinary"] = words.ordinary.into();
    values.marks("converts", |man| plan.converts(man));
    values.set("opensOrdinarily", traits::ORDINARY_OPENING);
    values.set("opensSpecially", traits::SPECIAL_OPENING);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths | ReplayQuiet | ReplayCapture | ReplayWritten | AttackTable => {
            Soundness::unless(plan.converts(moves.man))
        }
        OwnMoves | ListQuiet | ListCapture | ListDrop => Sound,
    }
}
