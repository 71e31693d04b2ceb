//! Which types and hands can ever come into play. Errs on the side of "can".

use std::collections::BTreeSet;

use super::{
    Arrival, ByColor, Choice, ChoiceTarget, Encounter, Holdings, Morph, PromotionStyle, TypeId,
    TypeSet, Variant,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The types that can stand on the board.
    pub on_board: TypeSet,
    /// The types that can be in a hand, with their other faces.
    pub in_hand: TypeSet,
    /// Those of `in_hand` that a `*X` choice, a drop or a gate draws on. No other hand matters.
    pub drawn_on: TypeSet,
}

impl Usage {
    pub fn of(variant: &Variant) -> Usage {
        Usage::starting_with(
            variant,
            variant.setup.pieces.iter().map(|put| put.piece.kind).collect(),
        )
    }

    /// For when something outside the rules may put any type on the board.
    pub fn of_every_type(variant: &Variant) -> Usage {
        Usage::starting_with(variant, variant.type_ids().collect())
    }

    fn starting_with(variant: &Variant, mut arriving: Vec<TypeId>) -> Usage {
        let starts_in_hand = |&kind: &TypeId| variant[kind].hand != Default::default();
        let held = variant.type_ids().filter(starts_in_hand);
        let in_hand = held.flat_map(|kind| variant.drop_faces(kind)).collect();
        let mut usage = Usage { in_hand, ..Usage::default() };
        // The choices that some type has, and that have not been open to it yet.
        let (mut closed, mut known_sets) = (Vec::new(), BTreeSet::new());
        loop {
            while let Some(kind) = arriving.pop() {
                if !usage.on_board.insert(kind) {
                    continue;
                }
                if variant.holdings != Holdings::Gone {
                    usage.in_hand.extend(variant.drop_faces(variant[kind].demoted));
                    if variant.leaves_mark(kind) {
                        usage.in_hand.extend(variant.drop_faces(kind));
                    }
                }
                let Changes { types, sets } = Changes::of(variant, kind);
                arriving.extend(types);
                for set in sets {
                    // Only `+` depends on who chooses.
                    let is_new = known_sets.insert(set);
                    let choices = variant.promotion.sets[set].iter();
                    let news =
                        choices.filter(|choice| is_new || choice.target == ChoiceTarget::Promoted);
                    closed.extend(news.map(|&choice| (kind, choice)));
                }
            }
            closed.retain(|&(kind, choice)| {
                let target = usage.offered(variant, kind, choice);
                arriving.extend(target);
                usage.drawn_on.extend(target.filter(|_| choice.from_hand));
                target.is_none()
            });
            for &kind in usage.in_hand.iter().filter(|&&kind| variant.enters_from_hand(kind)) {
                arriving.extend(usage.drawn_on.insert(kind).then_some(kind));
            }
            if arriving.is_empty() {
                return usage;
            }
        }
    }

    /// The types that each side can have on the board.
    pub fn armies(&self, variant: &Variant) -> ByColor<TypeSet> {
        let rows = self.on_board.iter().flat_map(|&kind| &variant[kind].captures);
        let converts = rows.flat_map(|row| row.entries()).any(|entry| entry == Encounter::Convert);
        ByColor::from_fn(|color| {
            if variant.holdings == Holdings::OtherHand || converts {
                return self.on_board.clone();
            }
            let own = variant.setup.pieces.iter().filter(|put| put.piece.color == color);
            Usage::starting_with(variant, own.map(|put| put.piece.kind).collect()).on_board
        })
    }

    /// Whether a mover of type `kind` can ever be offered `choice`, and as what type.
    pub fn offered(&self, variant: &Variant, kind: TypeId, choice: Choice) -> Option<TypeId> {
        let target = variant.chosen(kind, choice)?;
        (!choice.from_hand || self.in_hand.contains(&target)).then_some(target)
    }
}

/// What one type can turn into.
#[derive(Default)]
pub struct Changes {
    /// By the matrix, a morph or shogi promotion.
    pub types: TypeSet,
    /// The choice sets that it draws on.
    pub sets: BTreeSet<usize>,
}

impl Changes {
    pub fn of(variant: &Variant, kind: TypeId) -> Changes {
        let piece = &variant[kind];
        let mut changes = Changes::default();
        for entry in piece.captures.iter().flat_map(|row| row.entries()) {
            if let Encounter::Become(target) = entry {
                changes.types.insert(target);
            }
        }
        for arrival in piece.morph.iter().flat_map(Morph::entries) {
            match arrival {
                Arrival::Become(target) => changes.types.extend([target]),
                Arrival::Choose(set) => changes.sets.extend([set]),
                _ => {}
            }
        }
        if piece.promotes && variant.promotion.zone > 0 {
            match variant.promotion.style {
                PromotionStyle::Chess => changes.sets.extend([0]),
                PromotionStyle::Shogi => changes.types.extend(piece.promoted),
            }
        }
        changes
    }
}
