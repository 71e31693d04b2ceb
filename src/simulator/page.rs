//! What the host shows after a load.

use serde::Serialize;

use super::program::Names;
use super::value::Text;
use super::{Board, Value};

/// What became of a move that a player entered.
#[derive(Clone, Debug)]
pub enum Entry<T = Page> {
    Accepted(T),
    /// The message that the player sees. The move is not logged.
    Refused(String),
    /// A prompt. The move is not logged; enter the `text` of one choice in its place.
    Asks(Vec<Choice>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    /// The move with this answer appended.
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub board: Board,
    /// In the order of listing, each text once.
    pub offered: Vec<Offer>,
    /// The last `say`.
    pub message: Option<String>,
    /// A line for each `print` and `echo`.
    #[cfg(test)]
    pub output: Vec<String>,
    pub result: Outcome,
    pub cost: Cost,
    pub profile: Profile,
    pub globals: Globals,
}

/// The state after a move's Post-Move, without Game-End.
#[derive(Clone, Debug)]
pub struct Trial {
    pub board: Board,
    pub result: Outcome,
    pub globals: Globals,
}

/// A highlighted move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// What a mouse would enter: `P e2-e4`, `P*e4` from a hand square, or a listed string.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Ongoing,
    /// The player of Post-Move 1 has won.
    First,
    Second,
    Draw,
}

/// A load's operations, split by phase: Pre-Game, replayed moves, the latest move, Game-End.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    pub setup: u64,
    pub history: u64,
    pub newest: u64,
    pub list: u64,
}

/// For each phase of [`Cost`], the operations of each field and subroutine without
/// those of its callees, dearest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Profile {
    pub setup: Vec<(String, u64)>,
    pub history: Vec<(String, u64)>,
    pub newest: Vec<(String, u64)>,
    pub list: Vec<(String, u64)>,
}

/// The global variables.
#[derive(Clone, Debug)]
pub struct Globals {
    pub(super) names: Names,
    pub(super) values: Vec<Option<Value>>,
}

impl Globals {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(self.names.0.borrow().get_index_of(&Text::new(name))?)?.as_ref()
    }
}
