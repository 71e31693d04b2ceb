//! The calls to and from a user's own GAME Code.

use super::module::*;

const fn part(template: Template) -> Module {
    Module { template, give: |_, _| (), allows: |_, _, _| Sound }
}

/// The first three call each other. The last needs the routines for drops.
pub const MODULES: &[Module] = &[
    Module { template: template!("standalone/rules/house.tera"), give, allows },
    part(template!("standalone/rules/house-position.tera")),
    part(template!("standalone/rules/house-threats.tera")),
    part(template!("standalone/rules/house-drops.tera")),
];

pub fn used_by(plan: &Plan) -> &'static [Module] {
    match plan.house.forbids || plan.house.affects || plan.house.follows {
        true if plan.has(Rule::Drop) => MODULES,
        true => &MODULES[..3],
        false => &[],
    }
}

fn give(plan: &Plan, values: &mut Values) {
    values.set("houseForbids", plan.house.forbids);
    values.set("houseAffects", plan.house.affects);
    values.set("houseFollows", plan.house.follows);
    values.set("houseThreatens", plan.house.threatens);
    values.set("houseLooksAtSite", plan.house.looks_at_site);
}

fn allows(plan: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        ReplayWritten => Unsound,
        ListQuiet | ListCapture | ListDrop => {
            Soundness::unless(plan.house.forbids || plan.house.affects)
        }
        OwnMoves | ReplayQuiet | ReplayCapture => Soundness::unless(plan.house.affects),
        PlainPaths | AttackTable => Sound,
    }
}
