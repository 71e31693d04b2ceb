//! The promotion zone and the choice sets.

use std::collections::BTreeSet;

use serde::Serialize;

use super::TypeId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Promotion {
    /// The depth of the zone in ranks; 0 for none.
    pub zone: u8,
    pub style: PromotionStyle,
    /// Never empty. The zone uses the first. After those that are written may come copies, for the
    /// morphs of linked twins.
    pub sets: Vec<ChoiceSet>,
    /// The sets of `promote` lines. A morph leads to them, but they act as the zone does: a piece
    /// with no choice left still gives check, and `demote` applies.
    pub by_name: BTreeSet<usize>,
    /// The groups of twins that turn into one another, which players see as one piece. Each is in
    /// type order. The sets already allow for them.
    pub linked_twins: Vec<Vec<TypeId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PromotionStyle {
    /// Landing in the zone forces a pick from the first set.
    Chess,
    /// A type may become its `PieceType::promoted`.
    Shogi,
}

/// Holds each target at most once.
pub type ChoiceSet = Vec<Choice>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Choice {
    pub target: ChoiceTarget,
    /// `*X`: only while the mover has one in hand.
    pub from_hand: bool,
    /// `!X`: not on the last rank.
    pub not_on_last_rank: bool,
    /// `X2`: only on this many ranks from the far edge.
    pub max_depth: Option<u8>,
    /// The chosen type's hand count is a privilege counter, which this choice leaves alone.
    pub keeps_count: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceTarget {
    Type(TypeId),
    /// `+`: the mover's `PieceType::promoted`.
    Promoted,
}

impl Promotion {
    /// The linked twins of which `kind` is one, or none.
    pub fn twins_with(&self, kind: TypeId) -> &[TypeId] {
        let group = self.linked_twins.iter().find(|group| group.binary_search(&kind).is_ok());
        group.map_or(&[], Vec::as_slice)
    }
}

impl Choice {
    /// Offered on every rank, and needing none in hand.
    pub fn plain(kind: TypeId) -> Choice {
        let target = ChoiceTarget::Type(kind);
        Choice {
            target,
            from_hand: false,
            not_on_last_rank: false,
            max_depth: None,
            keeps_count: false,
        }
    }

    /// Whether some ranks do not offer it.
    pub(crate) fn has_bounds(self) -> bool {
        self.not_on_last_rank || self.max_depth.is_some()
    }

    /// Whether it is offered this many ranks from the far edge, where the last rank is 1.
    pub fn allowed_at(self, depth: u8) -> bool {
        !(self.not_on_last_rank && depth == 1) && self.max_depth.is_none_or(|max| depth <= max)
    }
}
