//! The other types that each type can turn into.

use fixedbitset::FixedBitSet;

use super::{Changes, Choice, ChoiceTarget, TypeId, Usage, Variant};

/// Kept as bits, since each of a thousand types may be offered all the others.
pub struct Targets(Vec<FixedBitSet>);

impl Targets {
    /// By one promotion, morph or entry of the matrix.
    pub fn of_one_change(variant: &Variant, usage: &Usage) -> Targets {
        let offered = |kind: TypeId, choices: &[Choice]| {
            let mut types = FixedBitSet::with_capacity(variant.types.len());
            let targets = choices.iter().filter_map(|&choice| usage.offered(variant, kind, choice));
            types.extend(targets.map(TypeId::index));
            types
        };
        // Only `+` depends on who chooses.
        let split = |set: &Vec<Choice>| {
            let (personal, common): (Vec<Choice>, Vec<Choice>) =
                set.iter().partition(|choice| choice.target == ChoiceTarget::Promoted);
            (personal, offered(TypeId(0), &common))
        };
        let sets: Vec<_> = variant.promotion.sets.iter().map(split).collect();
        let of_type = |kind: TypeId| {
            let changes = Changes::of(variant, kind);
            let mut types = FixedBitSet::with_capacity(variant.types.len());
            types.extend(changes.types.iter().map(|target| target.index()));
            for (personal, common) in changes.sets.iter().map(|&set| &sets[set]) {
                types |= common;
                types |= &offered(kind, personal);
            }
            types.remove(kind.index());
            types
        };
        Targets(variant.type_ids().map(of_type).collect())
    }

    /// By one move, in which the matrix may change it, and then the morph of the new type.
    pub fn of_one_move(variant: &Variant, usage: &Usage) -> Targets {
        let Targets(once) = Targets::of_one_change(variant, usage);
        let of_type = |kind: TypeId| {
            let mut types = once[kind.index()].clone();
            if variant[kind].captures.is_some() {
                once[kind.index()].ones().for_each(|between| types |= &once[between]);
                types.remove(kind.index());
            }
            types
        };
        Targets(variant.type_ids().map(of_type).collect())
    }

    /// In type order.
    pub fn of(&self, kind: TypeId) -> impl Iterator<Item = TypeId> {
        self.0[kind.index()].ones().map(|index| TypeId(index as u16))
    }

    pub fn has_any(&self, kind: TypeId) -> bool {
        !self.0[kind.index()].is_clear()
    }
}
