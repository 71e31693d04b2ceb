//! What players see: which twins share a label, and which hands are shown.

use std::collections::{BTreeSet, HashMap};

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;

use super::plan::Plan;
use crate::emit::{Form, Labels, safe_text};
use crate::model::{Color, Piece, TypeId};

pub struct Looks {
    pub form: Form,
    pub labels: Labels,
    /// The square beside the board that shows each hand.
    pub shelves: IndexMap<Piece, String>,
}

impl Looks {
    pub fn of(plan: &Plan) -> Looks {
        let (labels, hands) = (labels(plan), shown_hands(plan));
        let (form, squares) = Form::with_hands(plan.variant, &labels, &hands);
        Looks { form, labels, shelves: hands.into_iter().zip(squares).collect() }
    }

    /// A type's name as players read it. Twins go by the name of the first, which hides the change.
    pub fn title(&self, plan: &Plan, kind: TypeId) -> String {
        let name = safe_text::message(&plan.variant[self.labels.owner(kind)].name);
        if name.is_empty() { "piece".to_owned() } else { name.chars().take(40).collect() }
    }
}

/// Twins share a label, unless a player could have to choose between them.
fn labels(plan: &Plan) -> Labels {
    let variant = plan.variant;
    let entering =
        plan.usage.drawn_on.iter().copied().filter(|&kind| variant.enters_from_hand(kind));
    // By type, the choices that offer it: one for each mover, and one for the hand.
    let mut offers = vec![FixedBitSet::with_capacity(plan.kinds.len() + 1); variant.types.len()];
    for (choice, &mover) in plan.kinds.iter().enumerate() {
        plan.targets.of(mover).for_each(|kind| offers[kind.index()].insert(choice));
    }
    entering.for_each(|kind| offers[kind.index()].insert(plan.kinds.len()));

    // By looks, each group that has a label: its first type, and the choices that offer one of it.
    let mut groups: HashMap<_, Vec<(TypeId, FixedBitSet)>> = HashMap::new();
    let mut join = |(kind, offers): (TypeId, FixedBitSet)| {
        let twins = groups.entry(variant[kind].looks()).or_default();
        let Some((first, shared)) = twins.iter_mut().find(|(_, it)| it.is_disjoint(&offers)) else {
            twins.push((kind, offers));
            return None;
        };
        *shared |= offers;
        Some(*first)
    };
    let shares: Vec<Option<TypeId>> = variant.type_ids().zip(offers).map(&mut join).collect();
    Labels::sharing(variant, |kind| shares[kind.index()])
}

/// The hands that players use. One that only a twin draws on just counts a privilege.
fn shown_hands(plan: &Plan) -> Vec<Piece> {
    let variant = plan.variant;
    let mut chosen_openly = BTreeSet::new();
    for &mover in &plan.kinds {
        let choices = plan.changes(mover).sets.iter().flat_map(|&set| &variant.promotion.sets[set]);
        let held = choices.filter(|it| it.from_hand).filter_map(|&it| variant.chosen(mover, it));
        chosen_openly.extend(held.filter(|&kind| !variant[mover].is_twin_of(&variant[kind])));
    }
    let is_shown = |kind: &TypeId| variant.enters_from_hand(*kind) || chosen_openly.contains(kind);
    let shown = plan.usage.drawn_on.iter().copied().filter(is_shown);
    shown.flat_map(|kind| Color::BOTH.map(|color| Piece { color, kind })).collect()
}
