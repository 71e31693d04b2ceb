//! Linked twins: types that look alike and turn into one another, so that players see one piece.
//!
//! The choice sets arrive with every type that has a listed ID, and leave with what is offered.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::model::{
    Arrival, Choice, ChoiceSet, ChoiceTarget, Encounter, Morph, PieceType, Promotion,
    PromotionStyle, TypeId, TypeSet, Variant,
};

pub fn link(variant: &mut Variant) {
    let morph_sets: Vec<BTreeSet<usize>> = variant.types.iter().map(morph_sets).collect();
    let firsts = firsts(variant, &morph_sets);
    let mut groups: BTreeMap<TypeId, Vec<TypeId>> = BTreeMap::new();
    for (kind, &first) in variant.type_ids().zip(&firsts).filter(|&(kind, &first)| kind != first) {
        groups.entry(first).or_insert_with(|| vec![first]).push(kind);
    }
    if groups.is_empty() {
        return;
    }
    // By set, the type that chooses from it in a morph, or `None` for the zone.
    let mut choosers = vec![Vec::new(); variant.promotion.sets.len()];
    for (kind, sets) in variant.type_ids().zip(&morph_sets) {
        sets.iter().for_each(|&set| choosers[set].push(Some(kind)));
    }
    let has_zone = variant.promotion.zone > 0 && variant.promotion.style == PromotionStyle::Chess;
    if has_zone && variant.types.iter().any(|piece| piece.promotes) {
        choosers[0].push(None);
    }
    let counters = counters(variant, &firsts, &choosers);
    let plain = |kind: TypeId, choice: Choice| Choice {
        target: ChoiceTarget::Type(kind),
        keeps_count: counters.contains(&kind),
        ..choice
    };
    let Promotion { sets, by_name, .. } = &mut variant.promotion;
    for (index, set) in sets.iter_mut().enumerate() {
        // In a `promote` line the mover's own ID lets it stay as it is.
        let stays = |kind| by_name.contains(&index) && choosers[index].contains(&Some(kind));
        let is_offered = |kind: TypeId| firsts[kind.index()] == kind || stays(kind);
        set.retain(|&choice| plain_target(choice).is_none_or(is_offered));
        for choice in set {
            *choice = plain_target(*choice).map_or(*choice, |kind| plain(kind, *choice));
        }
    }
    // In a twin's own morph a plain ID offers the first of the others, which only the first notices.
    for (&first, group) in &groups {
        for set in &morph_sets[first.index()] - &variant.promotion.by_name {
            let offer = |&choice: &Choice| match plain_target(choice) == Some(first) {
                true => plain(group[1], choice),
                false => choice,
            };
            let own = variant.promotion.sets[set].iter().map(offer).collect();
            give_set(variant, first, set, own, choosers[set].len() > 1);
        }
    }
    variant.promotion.linked_twins = groups.into_values().collect();
}

fn morph_sets(piece: &PieceType) -> BTreeSet<usize> {
    let set = |entry| if let Arrival::Choose(set) = entry { Some(set) } else { None };
    piece.morph.iter().flat_map(Morph::entries).filter_map(set).collect()
}

fn target(choice: Choice) -> Option<TypeId> {
    match choice.target {
        ChoiceTarget::Type(kind) => Some(kind),
        ChoiceTarget::Promoted => None,
    }
}

/// The type that a choice without `*` names.
fn plain_target(choice: Choice) -> Option<TypeId> {
    target(choice).filter(|_| !choice.from_hand)
}

/// For each type, the first of the twins that it is linked with, or else itself.
fn firsts(variant: &Variant, morph_sets: &[BTreeSet<usize>]) -> Vec<TypeId> {
    let mut by_looks = HashMap::new();
    let look_alike = |kind| *by_looks.entry(variant[kind].looks()).or_insert(kind);
    let looks: Vec<TypeId> = variant.type_ids().map(look_alike).collect();
    let mut firsts: Vec<TypeId> = variant.type_ids().collect();
    for (kind, sets) in variant.type_ids().zip(morph_sets) {
        let choices = sets.iter().flat_map(|&set| &variant.promotion.sets[set]);
        let chosen = choices.filter_map(|&choice| variant.chosen(kind, choice));
        for other in chosen.chain(compulsory_changes(&variant[kind])) {
            let (one, two) = (firsts[kind.index()], firsts[other.index()]);
            if looks[kind.index()] == looks[other.index()] && one != two {
                let later = firsts.iter_mut().filter(|first| **first == one.max(two));
                later.for_each(|first| *first = one.min(two));
            }
        }
    }
    firsts
}

fn compulsory_changes(piece: &PieceType) -> impl Iterator<Item = TypeId> {
    let morphed = |entry| if let Arrival::Become(kind) = entry { Some(kind) } else { None };
    let turned = |entry| if let Encounter::Become(kind) = entry { Some(kind) } else { None };
    let by_morph = piece.morph.iter().flat_map(Morph::entries).filter_map(morphed);
    by_morph.chain(piece.captures.iter().flat_map(|row| row.entries()).filter_map(turned))
}

/// The types whose hand count is a privilege counter: only the morphs of its twins draw on it.
fn counters(variant: &Variant, firsts: &[TypeId], choosers: &[Vec<Option<TypeId>>]) -> TypeSet {
    let (mut by_twins, mut by_others) = (BTreeSet::new(), BTreeSet::new());
    for (set, choosers) in variant.promotion.sets.iter().zip(choosers) {
        let groups: BTreeSet<_> =
            choosers.iter().map(|chooser| chooser.map(|kind| firsts[kind.index()])).collect();
        for kind in set.iter().filter(|choice| choice.from_hand).copied().filter_map(target) {
            let has_twin = groups.contains(&Some(firsts[kind.index()]));
            by_twins.extend(has_twin.then_some(kind));
            by_others.extend((groups.len() > usize::from(has_twin)).then_some(kind));
        }
    }
    by_twins.retain(|&kind| !by_others.contains(&kind) && !variant.enters_from_hand(kind));
    by_twins
}

/// Makes the morph of `kind` choose from `own` in place of `set`, which others may share.
fn give_set(variant: &mut Variant, kind: TypeId, set: usize, own: ChoiceSet, is_shared: bool) {
    let sets = &mut variant.promotion.sets;
    if !is_shared || sets[set] == own {
        sets[set] = own;
        return;
    }
    let (old, new) = (Arrival::Choose(set), Arrival::Choose(sets.len()));
    sets.push(own);
    if let Some(Morph { squares, .. }) = &mut variant.types[kind.index()].morph {
        for table in [&mut squares.white, &mut squares.black] {
            *table = table.map(|entry| if entry == old { new } else { entry });
        }
    }
}
