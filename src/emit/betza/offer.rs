//! What the pieces may become on one rank.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::roster::Roster;
use crate::model::{Arrival, Choice, Color, Encounter, PromotionStyle, Square, TypeId};

/// A label, as its first type, and whether it must have been captured.
type Choices = Vec<(TypeId, bool)>;

pub struct Offer {
    /// Those of all the labels together.
    pub choices: IndexSet<(TypeId, bool)>,
    /// The labels that do more there than stay as they are, with whether they may.
    pub changing: BTreeMap<TypeId, bool>,
}

/// A type that may change somewhere, or that shares its label with one.
pub struct Changer {
    kind: TypeId,
    /// What the matrix can make of it.
    by_matrix: IndexSet<TypeId>,
}

impl Offer {
    pub fn on(roster: &Roster, changers: &[Changer], color: Color, rank: u8) -> Offer {
        let mut offer = Offer { choices: IndexSet::new(), changing: BTreeMap::new() };
        for twins in
            changers.chunk_by(|one, other| roster.owner(one.kind) == roster.owner(other.kind))
        {
            let (owner, mut choices, mut may_stay) =
                (roster.owner(twins[0].kind), Choices::new(), false);
            for twin in twins {
                may_stay |= twin.add_choices(roster, color, rank, &mut choices);
            }
            choices.retain(|&(to, _)| !(may_stay && to == owner));
            if !(may_stay && choices.is_empty()) {
                offer.changing.insert(owner, may_stay);
                offer.choices.extend(choices);
            }
        }
        offer
    }

    pub fn may_stay(&self, owner: TypeId) -> bool {
        self.changing.get(&owner).is_none_or(|&may_stay| may_stay)
    }
}

impl Changer {
    /// In the order of their labels.
    pub fn of_each(roster: &Roster) -> Vec<Changer> {
        let mut changers = Vec::new();
        for (kind, piece) in roster.types() {
            let entries = piece.captures.iter().flat_map(|row| row.entries());
            let by_matrix: IndexSet<TypeId> = entries
                .filter_map(|entry| if let Encounter::Become(to) = entry { Some(to) } else { None })
                .collect();
            let may_change = piece.promotes || piece.morph.is_some() || !by_matrix.is_empty();
            changers.extend(
                (may_change || roster.shares_label(kind)).then_some(Changer { kind, by_matrix }),
            );
        }
        changers.sort_by_key(|changer| roster.owner(changer.kind));
        changers
    }

    /// Also says whether it may stay as it is.
    fn add_choices(&self, roster: &Roster, color: Color, rank: u8, choices: &mut Choices) -> bool {
        let (variant, board) = (roster.variant, &roster.variant.board);
        let (promotion, mover) = (&variant.promotion, &variant[self.kind]);
        let depth = board.depth(color, Square { file: 0, rank });
        let offered = |set: usize, chooser: TypeId| {
            let allowed = promotion.sets[set].iter().filter(move |choice| choice.allowed_at(depth));
            allowed.filter_map(move |&choice: &Choice| {
                Some((
                    roster.owner(roster.usage.offered(variant, chooser, choice)?),
                    choice.from_hand,
                ))
            })
        };
        let given = |to: TypeId| (roster.owner(to), false);

        let mut may_stay = true;
        match promotion.style {
            _ if !mover.promotes || promotion.zone == 0 => {}
            PromotionStyle::Shogi => choices.extend(mover.promoted.map(given)),
            PromotionStyle::Chess if depth > promotion.zone => {}
            PromotionStyle::Chess => {
                choices.extend(offered(0, self.kind));
                // An entry of the morph or the matrix takes the place of zone promotion.
                may_stay = mover.morph.is_some() || mover.captures.is_some();
            }
        }
        choices.extend(self.by_matrix.iter().copied().map(given));
        let squares = board.rank_indices(rank);
        for &kind in std::iter::once(&self.kind).chain(&self.by_matrix) {
            let morph = variant[kind].morph.iter();
            for arrival in morph.flat_map(|morph| morph.squares[color].values_in(squares.clone())) {
                match arrival {
                    Arrival::Become(to) => choices.push(given(to)),
                    Arrival::Choose(set) => choices.extend(offered(set, kind)),
                    _ => {}
                }
            }
        }
        may_stay
    }
}
