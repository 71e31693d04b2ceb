//! What players see: which twins share a label, and which hands are shown.

use std::collections::BTreeSet;

use super::plan::Plan;
use crate::emit::Labels;
use crate::model::{Color, Piece, TypeId};

/// Twins share a label, unless a player could have to choose between them.
pub fn labels(plan: &Plan) -> Labels {
    let variant = plan.variant;
    let entering = plan.usage.drawn_on.iter().copied().filter(|&kind| enters(plan, kind)).collect();
    let mut rivals: Vec<BTreeSet<TypeId>> =
        plan.kinds.iter().map(|&kind| plan.targets(kind)).collect();
    rivals.push(entering);
    let are_rivals =
        |one, other| rivals.iter().any(|set| set.contains(&one) && set.contains(&other));
    let mut groups: Vec<Vec<TypeId>> = Vec::new();
    for kind in variant.type_ids() {
        let fits = |group: &&mut Vec<TypeId>| {
            variant[group[0]].is_twin_of(&variant[kind])
                && !group.iter().any(|&k| are_rivals(k, kind))
        };
        match groups.iter_mut().find(fits) {
            Some(group) => group.push(kind),
            None => groups.push(vec![kind]),
        }
    }
    Labels::sharing(variant, |kind| {
        groups.iter().find(|group| group[1..].contains(&kind)).map(|g| g[0])
    })
}

fn enters(plan: &Plan, kind: TypeId) -> bool {
    !plan.variant[kind].drops.is_empty() || plan.variant.gating.from_hand.contains(&kind)
}

/// The hands that players use. One that only a twin draws on just counts a privilege.
pub fn shown_hands(plan: &Plan) -> Vec<Piece> {
    let variant = plan.variant;
    let is_chosen_openly = |kind: TypeId| {
        plan.kinds.iter().filter(|&&mover| !variant[mover].is_twin_of(&variant[kind])).any(
            |&mover| {
                let mut choices =
                    plan.changes(mover).sets.iter().flat_map(|&set| &variant.promotion.sets[set]);
                choices
                    .any(|&choice| choice.from_hand && variant.chosen(mover, choice) == Some(kind))
            },
        )
    };
    let shown =
        plan.usage.drawn_on.iter().copied().filter(|&k| enters(plan, k) || is_chosen_openly(k));
    shown.flat_map(|kind| Color::BOTH.map(|color| Piece { color, kind })).collect()
}
