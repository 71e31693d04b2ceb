//! Playing games: in the engine, in a preset, or in both side by side.

use std::cell::Cell;

use super::{Definition, Error, ErrorKind, Log, Start, Subject};
use crate::diagnostic::Diagnostic;
use crate::emit::{self, Options, Preset, Target};
use crate::model::Variant;
use crate::simulator::Cause;
use crate::verify::{
    self, Given, Replay, Schedule, Simulation, Stop, Supplied, Survival, Verification,
};

/// How many of the arrays that fit a log are tried under new rules.
const ARRAYS: usize = 50;

/// The moves of a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Moves<'a> {
    /// In presetc's notation.
    Written(&'a [&'a str]),
    /// In the site's.
    Logged(&'a Log),
}

impl Definition {
    /// Plays `moves` in the rules engine or, given a subject, in that preset. After each move,
    /// `progress` is told how many have been played, and how many there are.
    ///
    /// A supplied preset starts as its own code says, so of `start` it heeds only the shuffle.
    ///
    /// ```
    /// # use presetc::{Color, Definition, Log, Moves, Outcome, Start, Subject};
    /// let chess = Definition::read("chess", include_bytes!("../../fixtures/chess.txt"), None)?;
    /// let log = Log::read("game", "1. P e2-e4\n1... resign")?;
    /// let subject = Subject::default();
    /// let game = chess.replay_with(&Start::default(), Some(&subject), Moves::Logged(&log), |_, _| ())?;
    /// assert_eq!(game.result, Outcome::Won(Color::White));
    /// # Ok::<(), presetc::Error>(())
    /// ```
    pub fn replay_with(
        &self,
        start: &Start,
        via: Option<&Subject>,
        moves: Moves,
        progress: impl Fn(usize, usize),
    ) -> Result<Replay, Error> {
        let variant = self.playable(start)?;
        let given: Vec<_> = match moves {
            Moves::Written(texts) => texts.iter().map(|text| Given::Written(text)).collect(),
            Moves::Logged(log) => log.moves.iter().map(Given::Logged).collect(),
        };
        let played = Cell::new(0);
        let progress = || {
            played.set((played.get() + 1).min(given.len()));
            progress(played.get(), given.len());
        };
        let (replay, is_ours) = match (via, moves) {
            (None, Moves::Written(texts)) => {
                (verify::replay_in_engine(&variant, texts, &progress), true)
            }
            (None, Moves::Logged(log)) => {
                (self.replay_in_any_words(&variant, log, &progress)?, true)
            }
            (Some(subject), _) => {
                // A supplied preset was built from the definition itself, shuffle and all.
                let own = if subject.preset.is_some() { &self.variant } else { &variant };
                let preset = self.build_for(own, &subject.build_options())?;
                let supplied = Supplied { setup: Some(&variant.setup), ..subject.supplied() };
                let simulation = Simulation::with(own, &preset, supplied).map_err(Stop::from);
                let replay = simulation.and_then(|simulation| {
                    verify::replay_in_preset(&simulation, &given, &progress)
                });
                (replay, supplied.is_ours(&preset))
            }
        };
        replay.map_err(|stop| match (stop, moves) {
            (Stop::Illegal(_, why), Moves::Logged(log)) => {
                log.illegal(self.advise_on_shuffle(start, log, why))
            }
            (stop, _) => self.stopped(stop, is_ours),
        })
    }

    /// Plays the subject against the rules engine, as [`verify`](Self::verify) does. A preset with
    /// house rules is tested without the engine.
    pub fn verify_with(
        &self,
        subject: &Subject,
        schedule: Schedule,
        progress: impl Fn() + Sync,
    ) -> Result<Verification, Error> {
        let preset = self.build_variant(&self.variant, &subject.build_options())?;
        let found = verify::verify_supplied(
            &self.variant,
            &preset,
            subject.supplied(),
            schedule,
            &progress,
        );
        if let Some(obstacle) = found.obstacle() {
            return Err(self.stopped(Stop::Preset(obstacle.clone()), true));
        }
        // The tests are of the definition's rules, all of them and no others.
        let supplied = subject.supplied();
        let has_same_rules = !supplied.leaves_rules(&preset) && !supplied.has_house_rules(&preset);
        if has_same_rules && found.counterexample().is_none() {
            let mut subject = subject.clone();
            subject.options.target = Some(preset.target());
            let failures = self.failed_tests(Some(&subject))?;
            if !failures.is_empty() {
                return Err(self.error(ErrorKind::Preset, failures));
            }
        }
        Ok(found)
    }

    /// Whether a game that was played by these rules can go on under those of `new`. It fails if the
    /// log is no game of these rules. `target` is that of both presets; `None` is as for `auto`.
    pub fn survival(
        &self,
        new: &Definition,
        target: Option<Target>,
        log: &Log,
    ) -> Result<Survival, Error> {
        let options = Options { target, ..Options::default() };
        let old_preset = self.build_variant(&self.variant, &options)?;
        let new_preset = new.build_variant(&new.variant, &options)?;
        let old = (&self.variant, &old_preset);
        let arrays = verify::fitting_arrays(old, &log.moves).map(|(_, setup)| setup);
        let mut arrays: Vec<_> = arrays.take(ARRAYS).collect();
        if arrays.is_empty() {
            let variant = self.playable(&Start::default())?;
            if let Err(Stop::Illegal(_, why)) =
                verify::replay_log_in_engine(&variant, &old_preset, &log.moves, &|| ())
            {
                return Err(log.illegal(why.help(match self.variant.shuffle.is_none() {
                    true => "this is by the old rules, so the log is not one of their games",
                    false => "this is from the setup as written, and no shuffle that was tried fits the log",
                })));
            }
            arrays.push(variant.setup);
        }
        Ok(Survival::new(old, (&new.variant, &new_preset), &log.moves, &arrays))
    }

    /// A log does not say which target's labels it has, so both are tried.
    fn replay_in_any_words(
        &self,
        variant: &Variant,
        log: &Log,
        progress: &dyn Fn(),
    ) -> Result<Result<Replay, Stop>, Error> {
        let preset = self.build_variant(&self.variant, &Options::default())?;
        let replay =
            |preset: &Preset| verify::replay_log_in_engine(variant, preset, &log.moves, progress);
        let first = replay(&preset);
        let Err(Stop::Illegal(reached, _)) = first else { return Ok(first) };
        let target =
            if preset.target() == Target::Betza { Target::Standalone } else { Target::Betza };
        let options =
            Options { target: Some(target), allow_unenforced: true, ..Options::default() };
        Ok(match emit::build(&self.variant, &options).map(|other| replay(&other)) {
            Ok(Err(Stop::Illegal(other, _))) if other <= reached => first,
            Ok(second) => second,
            Err(_) => first,
        })
    }

    /// A log does not hold its shuffled setup, but often only one array fits it.
    fn advise_on_shuffle(&self, start: &Start, log: &Log, why: Diagnostic) -> Diagnostic {
        if self.variant.shuffle.is_none() || start.shuffle_seed.is_some() {
            return why;
        }
        let Ok(preset) = emit::build(&self.variant, &Options::default()) else { return why };
        let mut seeds =
            verify::fitting_arrays((&self.variant, &preset), &log.moves).map(|(seed, _)| seed);
        why.help(match (seeds.next(), seeds.next()) {
            (Some(seed), None) => format!("the setup is shuffled; the whole log plays with `--shuffle-seed {seed}`"),
            (Some(seed), Some(_)) => format!(
                "the setup is shuffled; the whole log plays with `--shuffle-seed {seed}`, and from other arrays too"
            ),
            (None, _) => "this is from the setup as written, and no shuffle that was tried fits the log".to_owned(),
        })
    }

    /// `is_ours` if presetc wrote all of the code that ran.
    pub(super) fn stopped(&self, stop: Stop, is_ours: bool) -> Error {
        match stop {
            Stop::Illegal(_, why) => self.error(ErrorKind::IllegalMove, vec![why]),
            Stop::Preset(fault) => {
                let kind = if fault.cause == Cause::Wrong {
                    ErrorKind::Preset
                } else {
                    ErrorKind::Simulator
                };
                self.error(kind, vec![fault.diagnostic(is_ours)])
            }
        }
    }
}
