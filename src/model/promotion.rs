//! The promotion zone and the choice sets.

use serde::Serialize;

use super::TypeId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Promotion {
    /// The depth of the zone in ranks; 0 for none.
    pub zone: u8,
    pub style: PromotionStyle,
    /// Never empty. The zone uses the first.
    pub sets: Vec<ChoiceSet>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    pub target: ChoiceTarget,
    /// `*X`: only while the mover has one in hand.
    pub from_hand: bool,
    /// `!X`: not on the last rank.
    pub not_on_last_rank: bool,
    /// `X2`: only on this many ranks from the far edge.
    pub max_depth: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceTarget {
    Type(TypeId),
    /// `+`: the mover's `PieceType::promoted`.
    Promoted,
}

impl Choice {
    /// Whether it is offered this many ranks from the far edge, where the last rank is 1.
    pub fn allowed_at(self, depth: u8) -> bool {
        !(self.not_on_last_rank && depth == 1) && self.max_depth.is_none_or(|max| depth <= max)
    }
}
