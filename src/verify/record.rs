//! The record of a replayed game.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::model::Color;
use crate::simulator::{self, Cost, Profile};

/// A game, with the legal moves of each position.
///
/// It displays as the last position and the result, and serializes as `replay --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// How the game stands after the last move.
    pub result: Outcome,
    /// An entry for every position, the first included.
    pub plies: Vec<Ply>,
    #[serde(skip)]
    pub(super) picture: String,
}

/// One position of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ply {
    /// Sorted. Empty once the game is over.
    pub legal: Vec<String>,
    /// The move made here, spelled in full.
    pub played: Option<String>,
    /// With a target: the same move as the site would log it.
    pub entered: Option<String>,
    /// With a target: what loading this page costs.
    pub cost: Option<Cost>,
    pub(super) profile: Profile,
}

impl Serialize for Ply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields =
            serializer.serialize_struct("Ply", if self.cost.is_some() { 4 } else { 2 })?;
        fields.serialize_field("legal", &self.legal)?;
        fields.serialize_field("played", &self.played)?;
        if let Some(cost) = &self.cost {
            fields.serialize_field("entered", &self.entered)?;
            fields.serialize_field("cost", cost)?;
        }
        fields.end()
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It is not over.
    Ongoing,
    /// This side has won.
    Won(Color),
    /// It is drawn.
    Draw,
}

impl Ply {
    pub(super) fn new(mut legal: Vec<String>) -> Ply {
        legal.sort();
        Ply { legal, played: None, entered: None, cost: None, profile: Profile::default() }
    }
}

impl Replay {
    /// A table of the operations that each subroutine spends, without those that it calls, on the
    /// average page of this game. It has no rows unless a preset played the game.
    pub fn profile(&self) -> String {
        let mut rows: BTreeMap<&str, [u64; 4]> = BTreeMap::new();
        let mut total = [0; 4];
        for Profile { setup, history, newest, list } in self.plies.iter().map(|ply| &ply.profile) {
            for (phase, routines) in [setup, history, newest, list].into_iter().enumerate() {
                for (name, operations) in routines {
                    rows.entry(name).or_default()[phase] += operations;
                    total[phase] += operations;
                }
            }
        }
        let mut rows: Vec<_> = rows.into_iter().collect();
        rows.sort_by_key(|(_, phases)| std::cmp::Reverse(phases.iter().sum::<u64>()));
        let pages = self.plies.len();
        let line = |(name, phases): (&str, [u64; 4])| {
            let mean = |operations: u64| format!("{:>10.1}", operations as f64 / pages as f64);
            format!("{}  {name}\n", phases.map(mean).concat())
        };
        let columns =
            ["setup", "history", "newest", "list"].map(|name| format!("{name:>10}")).concat();
        let lines: String = rows.into_iter().chain([("(all)", total)]).map(line).collect();
        format!("Operations for each page, as the mean of {pages}:\n{columns}  where\n{lines}")
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.picture)
    }
}

impl Outcome {
    pub(super) fn in_engine(outcome: Option<crate::engine::Outcome>) -> Outcome {
        outcome.map_or(Outcome::Ongoing, |over| over.winner.map_or(Outcome::Draw, Outcome::Won))
    }

    pub(crate) fn in_host(outcome: simulator::Outcome) -> Outcome {
        match outcome {
            simulator::Outcome::Ongoing => Outcome::Ongoing,
            simulator::Outcome::First => Outcome::Won(Color::White),
            simulator::Outcome::Second => Outcome::Won(Color::Black),
            simulator::Outcome::Draw => Outcome::Draw,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Outcome::Ongoing => formatter.write_str("the game goes on"),
            Outcome::Won(winner) => write!(formatter, "{} wins", winner.name()),
            Outcome::Draw => formatter.write_str("the game is drawn"),
        }
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Outcome::Ongoing => serializer.serialize_str("ongoing"),
            Outcome::Won(winner) => winner.serialize(serializer),
            Outcome::Draw => serializer.serialize_str("draw"),
        }
    }
}
