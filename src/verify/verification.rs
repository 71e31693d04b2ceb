//! What a run of `verify` found.

use std::fmt;

use super::difference::Difference;
use super::fault::PresetFault;
use super::pair::Tally;
use super::simulation::Supplied;
use super::topic::Topic;
use super::view::View;
use crate::emit::{Preset, Target};
use crate::engine::{Game, Move};
use crate::report::printable;

/// The result of playing a preset against the engine. It displays as a report.
#[derive(Clone, Debug)]
pub struct Verification {
    target: Target,
    /// What was played, as a sentence starts with it.
    subject: String,
    scope: Scope,
    games: u32,
    topics: Vec<Topic>,
    tally: Tally,
    counterexample: Option<Counterexample>,
}

/// What is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    Everything,
    /// The preset leaves rules to the players.
    LegalMoves,
    /// The preset has house rules.
    WithoutEngine,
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
    obstacle: Option<PresetFault>,
}

impl Counterexample {
    pub(super) fn new(seed: u64, mut game: Game, line: &[Move], difference: Difference) -> Self {
        let play = |mv: &Move| {
            let text = game.text_of(mv);
            game = game.after(mv);
            text
        };
        let moves = line.iter().map(play).collect();
        Counterexample::of(seed, moves, View::picture(&game), difference)
    }

    pub(super) fn of(
        seed: u64,
        moves: Vec<String>,
        picture: String,
        difference: Difference,
    ) -> Self {
        let lines: Vec<_> = difference.description.lines().map(printable).collect();
        Counterexample {
            seed,
            moves,
            description: lines.join("\n"),
            picture,
            obstacle: difference.obstacle(),
        }
    }
}

impl Verification {
    pub(super) fn new(
        preset: &Preset,
        supplied: Supplied,
        games: u32,
        topics: Vec<Topic>,
        tally: Tally,
        counterexample: Option<Counterexample>,
    ) -> Self {
        let target = preset.target();
        let place = supplied.preset.map(|(name, _)| format!(" in {name}")).unwrap_or_default();
        let include = match target {
            Target::Betza => format!(
                ", run with {},",
                supplied.include.map_or("the stand-in include", |(name, _)| name)
            ),
            Target::Standalone => String::new(),
        };
        let scope = match (supplied.has_house_rules(preset), supplied.leaves_rules(preset)) {
            (true, _) => Scope::WithoutEngine,
            (false, true) => Scope::LegalMoves,
            (false, false) => Scope::Everything,
        };
        let subject = format!("the {target} preset{place}{include}");
        Verification { target, subject, scope, games, topics, tally, counterexample }
    }

    /// What kept the simulator from finishing. It is no finding about the preset.
    pub(crate) fn obstacle(&self) -> Option<&PresetFault> {
        self.counterexample.as_ref()?.obstacle.as_ref()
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
        let Tally { positions, accepted, refused, exercised, house } = &self.tally;
        write!(
            formatter,
            "  games {}, positions {positions}, {} moves accepted {accepted}",
            self.games,
            if self.scope == Scope::WithoutEngine { "listed" } else { "legal" }
        )?;
        match self.scope {
            Scope::Everything => writeln!(formatter, ", illegal ones refused {refused}")?,
            Scope::LegalMoves => writeln!(formatter)?,
            Scope::WithoutEngine => {
                return writeln!(
                    formatter,
                    "\n{house}  checked: no fault, every listed move is accepted, a replay gives the same page\n  \
                     not checked: which moves are legal, since the engine does not know the house rules"
                );
            }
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
        let preset = &self.subject;
        let (verdict, complaint) = match self.scope {
            Scope::Everything => ("agrees with the rules", "differs from the rules"),
            Scope::LegalMoves => ("refuses no legal move", "differs from the rules"),
            Scope::WithoutEngine => ("runs with its house rules", "fails with its house rules"),
        };
        let Some(Counterexample { moves, description, picture, .. }) = &self.counterexample else {
            writeln!(formatter, "{preset} {verdict}")?;
            return self.write_coverage(formatter);
        };
        let place = if moves.is_empty() {
            "At the start".to_owned()
        } else {
            format!("After {}", moves.join(" "))
        };
        writeln!(formatter, "{preset} {complaint}\n\n{picture}\n{place}:\n  {description}")
    }
}
