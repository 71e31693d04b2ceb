//! The rules that test games are steered toward, and that the report accounts for.

use std::fmt;

use crate::engine::{Feature, Game, Reason};
use crate::model::{Color, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Move(Feature),
    Check,
    Ending(Reason),
}

impl Topic {
    /// Those that this variant has rules for. Never empty.
    pub fn all(variant: &Variant) -> Vec<Topic> {
        let has_royal = Color::BOTH.into_iter().any(|color| variant.royal_loss(color).is_some());
        let has_vital = |color| !variant.vital_groups(color).is_empty();
        let others = [
            (Topic::Check, has_royal),
            (Topic::Ending(Reason::Extinction), Color::BOTH.into_iter().any(has_vital)),
            (Topic::Ending(Reason::CheckLimit), has_royal && variant.ending.check_limit.is_some()),
            (Topic::Ending(Reason::Baring), variant.types.iter().any(|kind| kind.baring)),
            (Topic::Ending(Reason::Checkmate), has_royal),
            (Topic::Ending(Reason::Stalemate), true),
            (Topic::Ending(Reason::Repetition), variant.ending.repetition.is_some()),
            (Topic::Ending(Reason::MoveLimit), variant.ending.move_limit.is_some()),
        ];
        let others = others.into_iter().filter_map(|(topic, applies)| applies.then_some(topic));
        Feature::of(variant).into_iter().map(Topic::Move).chain(others).collect()
    }

    /// What the legal move with this index exercises, given the game after it.
    pub fn of_move(
        before: &Game,
        index: usize,
        after: &Game,
    ) -> impl Iterator<Item = Topic> + use<> {
        let features = before.features(&before.legal()[index]);
        features.into_iter().map(Topic::Move).chain(Topic::of_position(after))
    }

    pub fn of_position(game: &Game) -> Option<Topic> {
        let ending = game.outcome().map(|outcome| Topic::Ending(outcome.reason));
        ending.or(game.in_check().then_some(Topic::Check))
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Topic::Move(feature) => feature.fmt(formatter),
            Topic::Check => formatter.write_str("check"),
            Topic::Ending(reason) => reason.fmt(formatter),
        }
    }
}

/// The game after the legal move with this index.
pub fn successor<'v>(game: &Game<'v>, index: usize) -> Game<'v> {
    let mut next = game.clone();
    next.play(index);
    next
}
