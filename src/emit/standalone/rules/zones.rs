//! Moves that work only from some squares, or only onto some: `ii` and `move`.

use super::module::*;
use crate::emit::safe_text;
use crate::model::{Term, Zone};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/zones.tera"), give, allows };

fn give(_: &Plan, values: &mut Values) {
    values.mask("hasOrigins", Bits::OfRoutes, traits::ORIGINS);
    values.mask("hasTargets", Bits::OfRoutes, traits::TARGETS);
}

/// The term's entry in the table `zones`, if it needs one.
pub fn zones_of(plan: &Plan, term: &Term) -> Option<Expr> {
    let fields = |zone: &Option<Zone>, direction: &str| {
        let Some(zone) = zone else { return [0.into(), 0.into()] };
        let reason = |color| {
            let place = plan.variant.zone_words(zone, color);
            Expr::Text(safe_text::sentence(&format!(
                "that move can be made only {direction} {place}"
            )))
        };
        [
            by_side(|color| {
                Expr::list(zone.squares[color].iter().map(|square| plan.grid.cell(square)))
            }),
            by_side(reason),
        ]
    };
    let ([origins, origin_reasons], [targets, target_reasons]) =
        (fields(&term.only_from, "from"), fields(&term.only_to, "to"));
    is_zoned(term).then(|| record("zone", [origins, origin_reasons, targets, target_reasons]))
}

fn is_zoned(term: &Term) -> bool {
    term.only_from.is_some() || term.only_to.is_some()
}

fn allows(_: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths | AttackTable => Soundness::unless(moves.term_is(is_zoned)),
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop
        | ReplayWritten => Sound,
    }
}
