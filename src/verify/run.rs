//! Plays a preset against the engine, one seeded game to a core.

use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use rayon::prelude::*;

use super::difference::Difference;
use super::pair::{Pair, Tally};
use super::shrink::{Case, shrink};
use super::simulation::{Simulation, Supplied};
use super::topic::Topic;
use super::verification::{Counterexample, Verification};
use super::{alone, array, steer};
use crate::emit::Preset;
use crate::engine::Game;
use crate::model::Variant;

/// Which games to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Schedule {
    /// How many.
    pub games: u32,
    /// The first game's seed. Each further game takes the next number.
    pub seed: u64,
    /// The most half-moves in a game.
    pub plies: u32,
}

impl Default for Schedule {
    fn default() -> Self {
        Schedule { games: 16, seed: 0, plies: 160 }
    }
}

#[cfg(test)]
pub fn verify(
    variant: &Variant,
    preset: &Preset,
    schedule: Schedule,
    progress: &(dyn Fn() + Sync),
) -> Verification {
    verify_supplied(variant, preset, Supplied::default(), schedule, progress)
}

/// Calls `progress` after each game. The result does not depend on the number of cores.
pub fn verify_supplied(
    variant: &Variant,
    preset: &Preset,
    supplied: Supplied,
    schedule: Schedule,
    progress: &(dyn Fn() + Sync),
) -> Verification {
    let has_house_rules = supplied.has_house_rules(preset);
    let topics = Topic::all(variant);
    let total = Mutex::new(Tally::default());
    let counterexample = match Simulation::with(variant, preset, supplied) {
        Err(fault) => {
            Some(Counterexample::new(schedule.seed, Game::new(variant), &[], fault.into()))
        }
        Ok(simulation) => {
            let game = |seed| Round {
                simulation: &simulation,
                topics: &topics,
                seed,
                plies: schedule.plies,
            };
            let seeds = (0..schedule.games)
                .into_par_iter()
                .map(|number| schedule.seed.wrapping_add(number.into()));
            let failure = seeds.with_max_len(1).find_map_first(|seed| {
                let played = match has_house_rules {
                    true => alone::play(&simulation, seed, schedule.plies).map_err(Failure::Shown),
                    false => game(seed).play().map_err(Failure::Unshrunk),
                };
                progress();
                let add = |tally| total.lock().unwrap_or_else(PoisonError::into_inner).add(tally);
                played.map(add).err().map(|case| (seed, case))
            });
            failure.map(|(seed, failure)| match failure {
                Failure::Shown(counterexample) => counterexample,
                Failure::Unshrunk(case) => game(seed).explain(case),
            })
        }
    };
    let tally = total.into_inner().unwrap_or_else(PoisonError::into_inner);
    Verification::new(preset, supplied, schedule.games, topics, tally, counterexample)
}

enum Failure {
    Shown(Counterexample),
    Unshrunk(Case),
}

/// One game. Its seed alone decides the array, the rule that it heads for, and its moves.
struct Round<'a> {
    simulation: &'a Simulation<'a>,
    topics: &'a [Topic],
    seed: u64,
    plies: u32,
}

impl Round<'_> {
    fn play(&self) -> Result<Tally, Case> {
        let at_start = |difference: Difference| Case { line: Vec::new(), difference };
        let session = self.simulation.start(self.seed).map_err(|fault| at_start(fault.into()))?;
        let variant = array::drawn(&session);
        array::check(&session, &variant.setup, self.seed).map_err(at_start)?;

        let mut rng = Rng::with_seed(self.seed);
        let mut pair = Pair::new(Game::new(&variant), session);
        let goal = self.topics[(self.seed % self.topics.len() as u64) as usize];
        let line = steer::plan(&pair.game, goal, self.plies as usize, &mut rng);
        let mut walk = || {
            pair.inspect(1, &mut rng)?;
            for &index in &line {
                pair.play(index)?;
                pair.inspect(1, &mut rng)?;
            }
            pair.try_resigning()
        };
        match walk() {
            Ok(()) => Ok(pair.tally),
            Err(difference) => Err(Case { line: pair.line, difference }),
        }
    }

    fn explain(&self, case: Case) -> Counterexample {
        let Ok(session) = self.simulation.start(self.seed) else {
            return Counterexample::new(
                self.seed,
                Game::new(self.simulation.variant),
                &[],
                case.difference,
            );
        };
        let variant = array::drawn(&session);
        let start = Pair::new(Game::new(&variant), session);
        let is_obstacle = case.difference.obstacle().is_some();
        let Case { line, difference } = if is_obstacle { case } else { shrink(&start, case) };
        Counterexample::new(self.seed, start.game, &line, difference)
    }
}
