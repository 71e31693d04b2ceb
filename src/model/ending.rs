//! How a game ends.

use serde::Serialize;

use super::{ByColor, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ending {
    /// See `Variant::royal_loss`, which also knows of a side that has no royal.
    pub royal_loss: ByColor<RoyalLoss>,
    /// The stalemated side loses, in place of a draw.
    pub stalemate_loses: bool,
    /// The number of occurrences of a position that draws.
    pub repetition: Option<u32>,
    /// The number of half-moves without progress that draws.
    pub move_limit: Option<u32>,
    /// A royal's `dU` term is then a swap with a friend of this type, allowed only when mated.
    pub successor: Option<TypeId>,
}

/// The loss of which royal loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RoyalLoss {
    Any,
    Last,
}
