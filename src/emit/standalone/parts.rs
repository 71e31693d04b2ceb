//! Which moves with one further part can be replayed from their text alone.
//!
//! The text shows every square that changes. It is enough unless the move also has an effect that
//! no board shows: e.p. squares, a kind of first move, a claim to win, or a piece that was put back.

use std::collections::BTreeMap;

use super::codes::{Man, State};
use super::effects::trade;
use super::literal::list;
use super::plan::Plan;
use crate::model::{Leg, Path, Term};

/// Whether the variant has such moves, and none that puts a piece where one stood.
pub fn are_worthwhile(plan: &Plan) -> bool {
    let has = &plan.has;
    let may_put_back = |path: &Path| {
        let meets = |leg: &Leg| leg.ends.captures() || leg.ends.hop || leg.ends.relay;
        path.iter().any(|leg| leg.unloads) && path[..path.len() - 1].iter().any(meets)
    };
    let mut paths = plan.pieces().flat_map(|piece| &piece.terms).flat_map(Term::paths);
    let has_choices = has.zone || has.morph_choice;
    (has_choices || has.locust || has.unload || has.gate)
        && !(has.win || has.delayed_win || has.burn || has.gate && has.unload)
        && !paths.any(may_put_back)
}

/// Whether such a part is always asked for. It is not where that could give away a hidden change.
pub fn must_be_written(plan: &Plan) -> bool {
    let has = &plan.has;
    (has.locust || has.unload) && !(has.morph || has.matrix) && are_worthwhile(plan)
}

/// If the text is enough for `man`: each piece that it can become, whether that is taken from the
/// hand, and what goes there. A 1 comes first, since an empty list would count as false.
pub fn turns(plan: &Plan, man: Man) -> Option<String> {
    let (variant, color, own) = (plan.variant, man.piece.color, man.piece.kind);
    if man.state == State::Waiting || plan.converts(man) || plan.may_leave_ep(man) {
        return None;
    }
    let changes = plan.changes(own);
    if plan.has.hands && plan.piece(man).captures.is_some() && plan.targets.has_any(own) {
        return None;
    }
    let mut turns = BTreeMap::new();
    let choices = changes.sets.iter().flat_map(|&set| &variant.promotion.sets[set]);
    let chosen = choices.filter_map(|&choice| {
        let kind = plan.usage.offered(variant, own, choice).filter(|&kind| kind != own)?;
        Some((kind, trade(plan, man, kind, choice)))
    });
    for (kind, trade) in chosen.chain(changes.types.iter().map(|&kind| (kind, [0, 0]))) {
        if *turns.entry(kind).or_insert(trade) != trade {
            return None;
        }
    }
    let turn = |kind| {
        let trade = turns.get(&kind).copied().unwrap_or_default();
        let trade = trade.into_iter().filter(|_| plan.has.hands);
        list([plan.codes.moved(color, kind)].into_iter().chain(trade))
    };
    Some(format!("(1 {})", list(plan.targets.of(own).map(turn))))
}
