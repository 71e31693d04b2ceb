//! Which types and hands can ever come into play. Errs on the side of "can".

use std::collections::BTreeSet;

use super::{Arrival, Choice, Encounter, Holdings, PromotionStyle, TypeId, Variant};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The types that can stand on the board.
    pub on_board: BTreeSet<TypeId>,
    /// The types that can be in a hand.
    pub in_hand: BTreeSet<TypeId>,
    /// Those of `in_hand` that a `*X` choice, a drop or a gate draws on. No other hand matters.
    pub drawn_on: BTreeSet<TypeId>,
}

impl Usage {
    pub fn of(variant: &Variant) -> Usage {
        let starts_in_hand = |&kind: &TypeId| variant[kind].hand != Default::default();
        let mut usage = Usage {
            on_board: variant.setup.pieces.iter().map(|placed| placed.piece.kind).collect(),
            in_hand: variant.type_ids().filter(starts_in_hand).collect(),
            drawn_on: BTreeSet::new(),
        };
        let outcomes: Vec<_> = variant.type_ids().map(|kind| Changes::of(variant, kind)).collect();
        loop {
            let before = usage.clone();
            for &kind in &before.on_board {
                usage.follow(variant, kind, &outcomes[kind.index()]);
            }
            for &kind in &before.in_hand {
                if !variant[kind].drops.is_empty() || variant.gating.from_hand.contains(&kind) {
                    usage.on_board.insert(kind);
                    usage.drawn_on.insert(kind);
                }
            }
            if usage == before {
                return usage;
            }
        }
    }

    /// Whether a mover of type `kind` can ever be offered `choice`, and as what type.
    pub fn offered(&self, variant: &Variant, kind: TypeId, choice: Choice) -> Option<TypeId> {
        let target = variant.chosen(kind, choice)?;
        (!choice.from_hand || self.in_hand.contains(&target)).then_some(target)
    }

    fn follow(&mut self, variant: &Variant, kind: TypeId, changes: &Changes) {
        if variant.holdings != Holdings::Gone {
            self.in_hand.insert(variant[kind].demoted);
        }
        self.on_board.extend(&changes.types);
        for &choice in changes.sets.iter().flat_map(|&set| &variant.promotion.sets[set]) {
            if let Some(target) = self.offered(variant, kind, choice) {
                self.on_board.insert(target);
                if choice.from_hand {
                    self.drawn_on.insert(target);
                }
            }
        }
    }
}

/// What one type can turn into.
#[derive(Default)]
pub struct Changes {
    /// By the matrix, a morph or shogi promotion.
    pub types: BTreeSet<TypeId>,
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
        let tables = piece.morph.iter().flat_map(|m| [&m.squares.white, &m.squares.black]);
        for arrival in tables.flatten() {
            match *arrival {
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
