//! A definition that has been read, and all that can be done with it.

use std::sync::Arc;

use serde::Serialize;

use super::diagnostics::Source;
use super::{Diagnostics, Enforcement, Error, ErrorKind, Moves, Start, Subject};
use crate::diagnostic::{Diagnostic, Severity};
use crate::diff::{self, Diff, Version};
use crate::emit::{self, Options, Preset, Target};
use crate::explain::{self, Explanation};
use crate::model::{Undefined, Variant};
use crate::simulator::Cost;
use crate::verify::{self, Replay, Schedule, Verification};
use crate::{engine, expand, input, limits, report, sheet};

/// An Interactive Diagram definition that has no error.
#[derive(Clone, Debug)]
pub struct Definition {
    pub(crate) variant: Variant,
    diagnostics: Diagnostics,
    /// Which of a page's diagrams it is.
    diagram: Option<usize>,
}

impl Definition {
    /// The size past which an input is refused.
    pub const MAX_BYTES: usize = limits::FILE_BYTES;

    /// Reads a text file or a web page. `name` is what messages call it, and `diagram` picks one
    /// of several diagrams, counted from 1. A `test=` line that fails is an error.
    pub fn read(name: &str, bytes: &[u8], diagram: Option<usize>) -> Result<Definition, Error> {
        let input::Input { text, reading } = input::load(bytes, diagram);
        let source = Arc::new(Source { name: name.to_owned(), text });
        let diagnostics = Diagnostics { source, list: reading.diagnostics };
        let Some(variant) = reading.variant else {
            return Err(Error { kind: ErrorKind::Input, diagnostics });
        };
        let definition = Definition { variant, diagnostics, diagram };
        // Nobody can say what a test should give under a rule that is not defined.
        let can_play = definition.variant.undefined.is_empty();
        let failures = if can_play { definition.failed_tests(None)? } else { Vec::new() };
        if failures.is_empty() {
            return Ok(definition);
        }
        let findings = [definition.diagnostics.list.clone(), failures].concat();
        Err(definition.error(ErrorKind::Input, findings))
    }

    /// The same rules, with `start` in place of the setup, and without the `test=` lines.
    pub fn starting_from(&self, start: &Start) -> Result<Definition, Error> {
        let variant = Variant { examples: Vec::new(), ..self.playable(start)? };
        Ok(Definition { variant, diagnostics: self.diagnostics.clone(), diagram: self.diagram })
    }

    /// Its warnings and notes.
    pub fn diagnostics(&self) -> Diagnostics {
        self.diagnostics.clone()
    }

    /// Its warnings and notes, and a warning for each rule or piece that no target can build.
    pub fn check(&self) -> Diagnostics {
        let beyond = emit::beyond_every_target(&self.variant);
        self.locate([self.diagnostics.list.clone(), beyond].concat())
    }

    /// What [`check`](Self::check) finds, and a warning for each setting or subroutine that its betza preset
    /// uses and that `include`, a copy of the site's `betza.txt`, never mentions.
    pub fn diagnostics_with_include(&self, include: &str) -> Diagnostics {
        let scan = emit::scan_include(&self.variant, include);
        self.locate([self.check().list, scan].concat())
    }

    /// The rules model. Its fields may change from one version to the next.
    pub fn model(&self) -> impl Serialize + '_ {
        &self.variant
    }

    /// Its rules in plain English.
    pub fn explain(&self) -> Explanation {
        explain::explain(&self.variant, &self.diagnostics.source.text)
    }

    /// The definition as the Interactive Diagram reads it, with morphs, the capture matrix and twins
    /// in place of the rules by name. Each line that has to stay as it is gets a note.
    pub fn expand(&self) -> (String, Diagnostics) {
        let (text, notes) = expand::expand(&self.diagnostics.source.text, self.diagram);
        (text, self.locate(notes))
    }

    /// Which target enforces each of its rules.
    pub fn enforcement(&self) -> Enforcement {
        Enforcement::of(&self.variant, &self.diagnostics.source.text)
    }

    /// Compiles the preset, and says what the inventor should know about it.
    pub fn build(&self, options: &Options) -> Result<(Preset, Diagnostics), Error> {
        let preset = self.build_variant(&self.variant, options)?;
        let notes = self.locate(preset.notes().to_vec());
        Ok((preset, notes))
    }

    /// Compiles the preset into a paste sheet: a self-contained HTML page that has each field
    /// with a button to copy it, the setup, and a diagram of each piece's moves.
    pub fn sheet(&self, title: &str, options: &Options) -> Result<(String, Diagnostics), Error> {
        let (preset, notes) = self.build(options)?;
        let Diagnostics { source, list } = &self.diagnostics;
        let is_shown = |found: &&Diagnostic| {
            // The sheet has a list of its own for what players must watch.
            found.severity == Severity::Warning && found.code != "unenforced"
                || found.code == "more-findings"
        };
        let house = options.house_rules.as_ref();
        let list = list.iter().filter(|found| !house.is_some_and(|house| house.excuses(found)));
        let warnings = list.chain(preset.notes()).filter(is_shown).map(|finding| sheet::Warning {
            line: finding.span.map(|span| report::line(&source.text, span)),
            finding,
        });
        let warnings: Vec<_> = warnings.collect();
        let scope = explain::Scope::new(&self.variant, &self.diagnostics.source.text);
        Ok((sheet::render(title, &scope, &preset, &warnings, &self.explain_with(house)), notes))
    }

    /// How the rules of `new` differ from these, and whether games in progress would survive it.
    pub fn diff(&self, new: &Definition) -> Diff {
        diff::compare(self.version(None), new.version(None))
    }

    /// The same for the presets of one target. It fails if that cannot build them both.
    pub fn diff_for(&self, new: &Definition, target: Target) -> Result<Diff, Error> {
        for definition in [self, new] {
            // A refusal's own advice names a flag that `diff` lacks.
            let advise = |refused: Diagnostic| refused.help("leave out `--target`");
            let options = Options { target: Some(target), ..Options::default() };
            emit::build(&definition.variant, &options).map_err(|refusal| {
                let refused = refusal.diagnostics.into_iter().map(advise).collect();
                definition.error(ErrorKind::Unenforceable, refused)
            })?;
        }
        Ok(diff::compare(self.version(Some(target)), new.version(Some(target))))
    }

    pub(super) fn version(&self, target: Option<Target>) -> Version<'_> {
        Version { variant: &self.variant, text: &self.diagnostics.source.text, target }
    }

    /// The number of move sequences of `depth` half-moves.
    ///
    /// ```
    /// # use presetc::{Definition, Start};
    /// let chess = Definition::read("chess", include_bytes!("../../fixtures/chess.txt"), None)?;
    /// assert_eq!(chess.perft(&Start::default(), 3)?, 8902);
    /// # Ok::<(), presetc::Error>(())
    /// ```
    pub fn perft(&self, start: &Start, depth: u32) -> Result<u64, Error> {
        Ok(engine::perft(&engine::Game::new(&self.playable(start)?), depth))
    }

    /// Plays `moves` in the rules engine or, given a target, in that target's preset.
    ///
    /// ```
    /// # use presetc::{Color, Definition, Outcome, Start};
    /// let chess = Definition::read("chess", include_bytes!("../../fixtures/chess.txt"), None)?;
    /// let game = chess.replay(&Start::default(), None, &["f2-f3", "e7-e5", "g2-g4", "d8-h4"])?;
    /// assert_eq!(game.plies[0].legal.len(), 20);
    /// assert_eq!(game.result, Outcome::Won(Color::Black));
    /// # Ok::<(), presetc::Error>(())
    /// ```
    pub fn replay(
        &self,
        start: &Start,
        via: Option<Target>,
        moves: &[&str],
    ) -> Result<Replay, Error> {
        let options = |target| Options { target: Some(target), ..Options::default() };
        let subject = via.map(|target| Subject { options: options(target), ..Subject::default() });
        self.replay_with(start, subject.as_ref(), Moves::Written(moves), |_, _| ())
    }

    /// What each page of a game costs, from the unshuffled start. `log` has the moves as the site
    /// logs them, such as `P e2-e4`. Unlike [`replay`](Self::replay), this tries no other move.
    // For the benchmark, and not stable.
    #[doc(hidden)]
    pub fn page_costs(&self, target: Target, log: &[&str]) -> Result<Vec<Cost>, Error> {
        let variant = self.playable(&Start::default())?;
        let options = Options { target: Some(target), ..Options::default() };
        verify::page_costs(&variant, &self.build_for(&variant, &options)?, log)
            .map_err(|stop| self.stopped(stop, true))
    }

    /// Plays the preset against the rules engine on all cores, and calls `progress` after each
    /// game. If it leaves rules to the players, the one test is that it refuses no legal move.
    ///
    /// ```
    /// # use presetc::{Definition, Options, Schedule};
    /// let chess = Definition::read("chess", include_bytes!("../../fixtures/chess.txt"), None)?;
    /// let mut schedule = Schedule::default();
    /// (schedule.games, schedule.plies) = (2, 20);
    /// let verification = chess.verify(&Options::default(), schedule, || ())?;
    /// assert!(verification.counterexample().is_none(), "{verification}");
    /// # Ok::<(), presetc::Error>(())
    /// ```
    pub fn verify(
        &self,
        options: &Options,
        schedule: Schedule,
        progress: impl Fn() + Sync,
    ) -> Result<Verification, Error> {
        self.verify_with(
            &Subject { options: options.clone(), ..Subject::default() },
            schedule,
            progress,
        )
    }

    pub(super) fn build_for(&self, variant: &Variant, options: &Options) -> Result<Preset, Error> {
        // A refusal's own advice names flags of `build`, which the commands that play lack.
        let advise = |refused: Diagnostic| refused.help("use `--via standalone`");
        options.house_rules.iter().try_for_each(|rules| self.check_house_rules(rules))?;
        emit::build(variant, options).map_err(|refusal| {
            self.error(
                ErrorKind::Unenforceable,
                refusal.diagnostics.into_iter().map(advise).collect(),
            )
        })
    }

    pub(super) fn build_variant(
        &self,
        variant: &Variant,
        options: &Options,
    ) -> Result<Preset, Error> {
        options.house_rules.iter().try_for_each(|rules| self.check_house_rules(rules))?;
        emit::build(variant, options)
            .map_err(|refusal| self.error(ErrorKind::Unenforceable, refusal.diagnostics))
    }

    /// The variant as it starts from `start`, if all of its rules are known.
    pub(super) fn playable(&self, start: &Start) -> Result<Variant, Error> {
        let refusal = |rule @ Undefined { name, span, .. }: &Undefined| {
            Diagnostic::error("undefined-rule", format!("{name} has no known definition"))
                .at(*span)
                .help(rule.help("remove it to play the game without it"))
        };
        if !self.variant.undefined.is_empty() {
            let refusals = self.variant.undefined.iter().map(refusal).collect();
            return Err(self.error(ErrorKind::Unenforceable, refusals));
        }
        start.apply(&self.variant).map_err(|why| self.error(ErrorKind::Input, vec![why]))
    }

    /// Ties findings to the text that they point into.
    pub(crate) fn locate(&self, list: Vec<Diagnostic>) -> Diagnostics {
        Diagnostics { source: self.diagnostics.source.clone(), list }
    }

    pub(super) fn error(&self, kind: ErrorKind, list: Vec<Diagnostic>) -> Error {
        Error { kind, diagnostics: self.locate(list) }
    }
}
