//! How a game ends.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{ByColor, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ending {
    /// See `Variant::royal_loss`, which also knows of a side that has no royal.
    pub royal_loss: ByColor<RoyalLoss>,
    #[serde(flatten)]
    pub stalemate: Stalemate,
    /// The number of occurrences of a position that draws.
    pub repetition: Option<u32>,
    /// The number of half-moves without progress that draws.
    pub move_limit: Option<u32>,
    /// A royal's `dU` term is then a swap with a friend of this type, allowed only when mated.
    pub successor: Option<TypeId>,
    /// A side wins by giving this many checks.
    pub check_limit: Option<u32>,
}

/// The loss of which royal loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RoyalLoss {
    Any,
    Last,
}

/// The result for the side that stalemates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stalemate {
    Draw,
    Win,
    Loss,
}

impl Stalemate {
    /// As `stalemate=` spells it.
    pub fn word(self) -> &'static str {
        match self {
            Stalemate::Draw => "draw",
            Stalemate::Win => "win",
            Stalemate::Loss => "loss",
        }
    }
}

/// The JSON also has `stalemate_loses`, which speaks of the stalemated side.
impl Serialize for Stalemate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Stalemate", 2)?;
        fields.serialize_field("stalemate", self.word())?;
        fields.serialize_field("stalemate_loses", &(*self == Stalemate::Win))?;
        fields.end()
    }
}
