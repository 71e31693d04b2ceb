//! What a run of `verify` found.

use std::fmt;

use super::difference::Difference;
use super::pair::Tally;
use super::topic::Topic;
use super::view::View;
use crate::emit::{Preset, Target};
use crate::rules::Game;

/// The result of playing a preset against the engine. It displays as a report.
#[derive(Clone, Debug)]
pub struct Verification {
    target: Target,
    is_lenient: bool,
    games: u32,
    topics: Vec<Topic>,
    tally: Tally,
    counterexample: Option<Counterexample>,
}

/// A short game at whose end the preset and the engine differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// A single game with this seed finds it again.
    pub seed: u64,
    /// The moves from the start, which for a shuffled variant is the array that the preset drew.
    pub moves: Vec<String>,
    /// What differs.
    pub description: String,
    picture: String,
}

impl Counterexample {
    pub(super) fn new(seed: u64, mut game: Game, line: &[usize], difference: Difference) -> Self {
        let play = |&index: &usize| {
            let text = game.notation().swap_remove(index);
            game.play(index);
            text
        };
        let moves = line.iter().map(play).collect();
        Counterexample {
            seed,
            moves,
            description: difference.description,
            picture: View::picture(&game),
        }
    }
}

impl Verification {
    pub(super) fn new(
        preset: &Preset,
        games: u32,
        topics: Vec<Topic>,
        tally: Tally,
        counterexample: Option<Counterexample>,
    ) -> Self {
        let is_lenient = !preset.unenforced().is_empty();
        Verification { target: preset.target(), is_lenient, games, topics, tally, counterexample }
    }

    /// The target whose preset was played.
    pub fn target(&self) -> Target {
        self.target
    }

    /// `None` if nothing differed.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    fn write_coverage(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Tally { positions, accepted, refused, exercised } = &self.tally;
        write!(
            formatter,
            "  games {}, positions {positions}, legal moves accepted {accepted}",
            self.games
        )?;
        match self.is_lenient {
            true => writeln!(formatter)?,
            false => writeln!(formatter, ", illegal ones refused {refused}")?,
        }
        let (seen, unseen): (Vec<_>, Vec<_>) =
            self.topics.iter().partition(|&topic| exercised.contains_key(topic));
        let seen: Vec<_> =
            seen.iter().map(|topic| format!("{topic} {}", exercised[topic])).collect();
        let unseen: Vec<_> = unseen.iter().map(ToString::to_string).collect();
        for (heading, list) in [("exercised", seen), ("never exercised", unseen)] {
            let list = if list.is_empty() { "none".to_owned() } else { list.join(", ") };
            writeln!(formatter, "  {heading}: {list}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let preset = match self.target {
            Target::Betza => "the betza preset, run with the stand-in include,",
            Target::Standalone => "the standalone preset",
        };
        let Some(Counterexample { moves, description, picture, .. }) = &self.counterexample else {
            let verdict =
                if self.is_lenient { "refuses no legal move" } else { "agrees with the rules" };
            writeln!(formatter, "{preset} {verdict}")?;
            return self.write_coverage(formatter);
        };
        let place = if moves.is_empty() {
            "At the start".to_owned()
        } else {
            format!("After {}", moves.join(" "))
        };
        writeln!(
            formatter,
            "{preset} differs from the rules\n\n{picture}\n{place}:\n  {description}"
        )
    }
}
