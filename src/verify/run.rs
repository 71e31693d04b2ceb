//! Plays a preset against the engine, one seeded game to a core.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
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
    let (next, end) = (AtomicU32::new(0), AtomicU32::new(schedule.games));
    let (total, plies) = (Mutex::new(Tally::default()), schedule.plies);
    // A compiled preset cannot leave its thread, so each compiles its own and then takes games.
    let work = |_| {
        let simulation = match Simulation::counting(variant, preset, supplied, true) {
            Ok(simulation) => simulation,
            Err(fault) => {
                let start = Game::new(variant);
                return Some((0, Counterexample::new(schedule.seed, start, &[], fault.into())));
            }
        };
        let take = |number| (number < end.load(Relaxed)).then(|| number + 1);
        while let Ok(number) = next.fetch_update(Relaxed, Relaxed, take) {
            let seed = schedule.seed.wrapping_add(number.into());
            let round = Round { simulation: &simulation, topics: &topics, seed, plies };
            let played = match has_house_rules {
                true => alone::play(&simulation, seed, plies).map_err(Failure::Shown),
                false => round.play().map_err(Failure::Unshrunk),
            };
            progress();
            match played {
                Ok(tally) => total.lock().unwrap_or_else(PoisonError::into_inner).add(tally),
                Err(_) if end.fetch_min(number, Relaxed) < number => break,
                Err(Failure::Shown(counterexample)) => return Some((number, counterexample)),
                Err(Failure::Unshrunk(case)) => return Some((number, round.explain(case))),
            }
        }
        None
    };
    let workers = rayon::current_num_threads().min(schedule.games as usize).max(1);
    let failures = (0..workers).into_par_iter().filter_map(work);
    let counterexample = failures.min_by_key(|(number, _)| *number).map(|(_, first)| first);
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
            for mv in &line {
                pair.play(mv)?;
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
