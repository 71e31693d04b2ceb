//! What players see: which twins share a label, and which hands are shown.

use std::collections::{BTreeSet, HashMap};

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;

use super::plan::Plan;
use crate::emit::{Form, Labels, safe_text};
use crate::model::{ChoiceTarget, Color, Piece, TypeId, TypeSet};

pub struct Looks {
    pub form: Form,
    pub labels: Labels,
    /// As the logs of games that began before linked twins shared a label have them.
    pub old_labels: Labels,
    /// The square beside the board that shows each hand.
    pub hand_squares: IndexMap<Piece, String>,
}

impl Looks {
    pub fn of(plan: &Plan) -> Looks {
        let old_labels = old_labels(plan);
        let (labels, hands) = (with_linked_twins_merged(plan, &old_labels), shown_hands(plan));
        let (mut form, squares) = Form::with_hands(plan.variant, &labels, &hands);
        if plan.house.places {
            form.show_every_type(plan.variant, &labels);
        }
        Looks { form, labels, old_labels, hand_squares: hands.into_iter().zip(squares).collect() }
    }

    /// A type's name as players read it. Twins go by the name of the first, which hides the change.
    pub fn title(&self, plan: &Plan, kind: TypeId) -> String {
        let name = safe_text::message(plan.variant.public_name(self.labels.owner(kind)));
        if name.is_empty() { "piece".to_owned() } else { name.chars().take(40).collect() }
    }
}

/// By type, the choices that offer it: one for each mover, by `offered`, and one for the hand.
fn offers<I>(plan: &Plan, offered: impl Fn(TypeId) -> I) -> Vec<FixedBitSet>
where
    I: Iterator<Item = TypeId>,
{
    let variant = plan.variant;
    let entering =
        plan.usage.drawn_on.iter().copied().filter(|&kind| variant.enters_from_hand(kind));
    let mut offers = vec![FixedBitSet::with_capacity(plan.kinds.len() + 1); variant.types.len()];
    for (choice, &mover) in plan.kinds.iter().enumerate() {
        offered(mover).for_each(|kind| offers[kind.index()].insert(choice));
    }
    entering.for_each(|kind| offers[kind.index()].insert(plan.kinds.len()));
    offers
}

/// Linked twins share a label, unless a player could have to choose between them.
fn with_linked_twins_merged(plan: &Plan, old: &Labels) -> Labels {
    let mut offers = offers(plan, |mover| plan.targets().of(mover));
    for kind in plan.variant.type_ids() {
        let own = offers[kind.index()].clone();
        offers[old.owner(kind).index()] |= own;
    }
    let mut owners: Vec<TypeId> = plan.variant.type_ids().collect();
    for group in &plan.variant.promotion.linked_twins {
        let labelled: BTreeSet<_> =
            group.iter().map(|kind| owners[old.owner(*kind).index()]).collect();
        let Some(&first) = labelled.first() else { continue };
        for &other in labelled.iter().skip(1) {
            let own = offers[other.index()].clone();
            if own.is_disjoint(&offers[first.index()]) {
                offers[first.index()] |= own;
                owners.iter_mut().filter(|owner| **owner == other).for_each(|owner| *owner = first);
            }
        }
    }
    old.merged(|kind| owners[old.owner(kind).index()])
}

/// Twins share a label, unless one set names them both.
fn old_labels(plan: &Plan) -> Labels {
    let variant = plan.variant;
    let offers = offers(plan, |mover| plan.targets().of(mover).chain(passed_over(plan, mover)));

    // By looks, each group that has a label: its first type, and the choices that offer one of it.
    let mut groups: HashMap<_, Vec<(TypeId, FixedBitSet)>> = HashMap::new();
    let mut join = |(kind, offers): (TypeId, FixedBitSet)| {
        let twins = groups.entry(variant[kind].looks()).or_default();
        let Some((first, shared)) =
            twins.iter_mut().find(|(_, offered)| offered.is_disjoint(&offers))
        else {
            twins.push((kind, offers));
            return None;
        };
        *shared |= offers;
        Some(*first)
    };
    let shares: Vec<Option<TypeId>> = variant.type_ids().zip(offers).map(&mut join).collect();
    Labels::sharing(variant, |kind| shares[kind.index()])
}

/// The linked twins that a plain ID names in the sets of `mover`. Only one of them is offered.
fn passed_over(plan: &Plan, mover: TypeId) -> TypeSet {
    let (variant, promotion) = (plan.variant, &plan.variant.promotion);
    let choices = plan.changes(mover).sets.iter().flat_map(|&set| &promotion.sets[set]);
    let plain =
        choices.filter(|choice| !choice.from_hand && choice.target != ChoiceTarget::Promoted);
    let offered = plain.filter_map(|&choice| variant.chosen(mover, choice));
    offered
        .flat_map(|kind| promotion.twins_with(kind))
        .copied()
        .filter(|&twin| twin != mover)
        .collect()
}

/// The hands that players use. One that only a twin draws on just counts a privilege.
fn shown_hands(plan: &Plan) -> Vec<Piece> {
    let variant = plan.variant;
    let mut chosen_openly = BTreeSet::new();
    for &mover in &plan.kinds {
        let choices = plan.changes(mover).sets.iter().flat_map(|&set| &variant.promotion.sets[set]);
        let held = choices
            .filter(|choice| choice.from_hand)
            .filter_map(|&choice| variant.chosen(mover, choice));
        chosen_openly.extend(held.filter(|&kind| !variant[mover].is_twin_of(&variant[kind])));
    }
    let is_shown = |kind: &TypeId| variant.enters_from_hand(*kind) || chosen_openly.contains(kind);
    let shown = plan.usage.drawn_on.iter().copied().filter(is_shown);
    shown.flat_map(|kind| Color::BOTH.map(|color| Piece { color, kind })).collect()
}
