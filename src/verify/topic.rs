//! The rules that test games are steered toward, and that the report accounts for.

use std::fmt;

use crate::engine::{Game, Move};
use crate::model::Variant;
use crate::rule::{Rule, Scope, Sign};

/// A rule whose descriptor says how to tell that a game has exercised it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Topic(pub Rule);

impl Topic {
    /// Those that are in play. Never empty.
    pub fn all(variant: &Variant) -> Vec<Topic> {
        Scope::of(variant)
            .rules()
            .filter(|rule| rule.descriptor().topic.is_some())
            .map(Topic)
            .collect()
    }

    fn each() -> impl Iterator<Item = (Topic, Sign)> {
        Rule::ALL.iter().filter_map(|&rule| Some((Topic(rule), rule.descriptor().topic?.1)))
    }

    pub fn is_ending(self) -> bool {
        matches!(self.0.descriptor().topic, Some((_, Sign::Ending(_))))
    }

    /// Whether this legal move exercises it, whatever position that leads to.
    pub fn shows_in(self, game: &Game, mv: &Move) -> bool {
        matches!(self.0.descriptor().topic, Some((_, Sign::Move(shows))) if shows(game, mv))
    }

    /// What a legal move exercises, given the game after it.
    pub fn of_move(before: &Game, mv: &Move, after: &Game) -> Vec<Topic> {
        let topics = Topic::each().map(|(topic, _)| topic);
        let shown = topics.filter(|topic| topic.shows_in(before, mv));
        shown.chain(Topic::of_position(after)).collect()
    }

    pub fn of_position(game: &Game) -> Option<Topic> {
        let reason = game.outcome().map(|outcome| outcome.reason.name());
        let is_reached = |&(_, sign): &(Topic, Sign)| match sign {
            Sign::Move(_) => false,
            Sign::Position(shows) => reason.is_none() && shows(game),
            Sign::Ending(condition) => reason == Some(condition.name()),
        };
        Topic::each().find(is_reached).map(|(topic, _)| topic)
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.descriptor().topic.map_or("", |(name, _)| name))
    }
}
