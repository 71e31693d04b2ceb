//! Reading a user's own GAME Code, and what it means for a definition.

use std::sync::Arc;

use super::diagnostics::Source;
use super::{Definition, Diagnostics, Error, ErrorKind, Log};
use crate::diagnostic::Diagnostic;
use crate::diff::{self, Diff};
use crate::emit::{self, HouseRules, Options, Target};
use crate::explain::{self, Explanation};
use crate::verify::{Simulation, Stop, Survival};
use crate::{diagram, limits};

/// A file of house rules to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct HouseExample {
    /// The stem of its file.
    pub name: &'static str,
    /// What a menu calls it.
    pub title: &'static str,
    /// Its GAME Code.
    pub code: &'static str,
    /// The definition that it is written for.
    pub definition: &'static str,
}

macro_rules! example {
    ($name:literal, $title:literal, $definition:literal) => {
        HouseExample {
            name: $name,
            title: $title,
            code: include_str!(concat!("../../fixtures/house/", $name, ".txt")),
            definition: include_str!(concat!("../../fixtures/", $definition, ".txt")),
        }
    };
}

fn located(name: &str, text: &str, list: Vec<Diagnostic>) -> Diagnostics {
    Diagnostics { source: Arc::new(Source { name: name.to_owned(), text: text.to_owned() }), list }
}

fn refusal(name: &str, text: &str, list: Vec<Diagnostic>) -> Error {
    Error { kind: ErrorKind::Input, diagnostics: located(name, text, list) }
}

impl HouseRules {
    /// The manual's examples, the simplest first.
    pub const EXAMPLES: &[HouseExample] = &[
        example!("hill", "King of the Hill", "chess"),
        example!("no-retreat", "A queen may not go straight back", "chess"),
        example!("pincer", "Pincer pawns", "house/diagrams/pincer"),
        example!("alice", "Alice Chess", "house/diagrams/alice"),
    ];

    /// How GAME Code is written, in a few lines. Backquotes mark code.
    pub const PRIMER: &[&str] = &[
        "A statement ends in `;`, and a line that opens a block in `:`. A comment starts with `//`.",
        "An operator stands before its operands, as in `== #piece N`. Only `and` and `or` stand between two tests.",
        "`set total 0;` writes a variable, and `#total` reads it.",
        "Squares and labels have no quotes: `e4`, `N` for White's knight, `n` for Black's, and `@` for none.",
        "A message has straight double quotes, as in `return \"Not there.\";`.",
    ];

    /// Reads a file of GAME Code that defines any of `HouseForbids`, `HouseEffects` and
    /// `HouseAfterMove`. `name` is what messages call it.
    ///
    /// ```
    /// use presetc::{HouseRules, Options};
    ///
    /// let code = "sub HouseForbids from to piece: return false; endsub;";
    /// let mut options = Options::default();
    /// options.house_rules = Some(HouseRules::read("house.txt", code.as_bytes())?);
    /// # Ok::<(), presetc::Error>(())
    /// ```
    pub fn read(name: &str, bytes: &[u8]) -> Result<HouseRules, Error> {
        if bytes.len() > limits::HOUSE_RULE_BYTES {
            let too_large =
                limits::exceeded("the house rules have more bytes", limits::HOUSE_RULE_BYTES)
                    .help("is this the right file?");
            return Err(refusal(name, "", vec![too_large]));
        }
        let not_text = |why: Diagnostic| why.help("save the code as plain text (.txt) in UTF-8");
        let text = diagram::decode(bytes).map_err(|why| refusal(name, "", vec![not_text(why)]))?;
        HouseRules::check(name, &text).map_err(|(text, errors)| refusal(name, &text, errors))
    }

    /// Its warnings, and a note for each construct that the site may read otherwise than the
    /// simulator does.
    pub fn diagnostics(&self) -> Diagnostics {
        located(&self.name, &self.text, self.findings.clone())
    }

    /// A definition's findings, less those that these rules make untrue.
    pub fn excuse(&self, mut findings: Diagnostics) -> Diagnostics {
        findings.list.retain(|finding| !self.excuses(finding));
        findings
    }

    pub(super) fn excuses(&self, finding: &Diagnostic) -> bool {
        self.places() && finding.code == "unused-type"
    }

    fn options(&self) -> Options {
        Options { house_rules: Some(self.clone()), ..Options::default() }
    }
}

impl Definition {
    /// Fails if the house rules name a square or a label that this variant lacks. The findings
    /// point into the house rules. Every build makes this check too.
    pub fn check_house_rules(&self, rules: &HouseRules) -> Result<(), Error> {
        let errors = rules.misfits(&self.variant, &emit::labels_with(&self.variant, rules));
        if errors.is_empty() { Ok(()) } else { Err(refusal(&rules.name, &rules.text, errors)) }
    }

    /// Its rules in plain English, with the comment at the top of each hook of the house rules.
    pub fn explain_with(&self, rules: Option<&HouseRules>) -> Explanation {
        let diff::Version { variant, text, .. } = self.version(None);
        rules.map_or_else(|| self.explain(), |rules| explain::explain_with(variant, text, rules))
    }

    /// As [`diff`](Self::diff), where both presets have these house rules. No change is then safe.
    pub fn diff_with(&self, new: &Definition, rules: &HouseRules) -> Result<Diff, Error> {
        [self, new].into_iter().try_for_each(|definition| definition.check_house_rules(rules))?;
        let [old, new] = [self, new].map(|definition| definition.version(Some(Target::Standalone)));
        Ok(match rules.parts() {
            [] => diff::compare(old, new),
            _ => diff::compare_under_house_rules(old, new),
        })
    }

    /// As [`survival`](Self::survival), where both presets have these house rules. The game is
    /// played in the presets, from the setup as written.
    pub fn survival_with(
        &self,
        new: &Definition,
        rules: &HouseRules,
        log: &Log,
    ) -> Result<Survival, Error> {
        let (old_variant, new_variant) =
            (self.playable(&Default::default())?, new.playable(&Default::default())?);
        let old_preset = self.build_variant(&old_variant, &rules.options())?;
        let new_preset = new.build_variant(&new_variant, &rules.options())?;
        let follow = || {
            let old = Simulation::new(&old_variant, &old_preset)?;
            Survival::in_presets(&old, &Simulation::new(&new_variant, &new_preset)?, &log.moves)
        };
        follow().map_err(|stop| match stop {
            Stop::Illegal(_, why) => {
                log.illegal(why.help("this is by the old rules, from their setup as written"))
            }
            stop => self.stopped(stop, false),
        })
    }
}
