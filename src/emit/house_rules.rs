//! A user's own GAME Code, which goes into a standalone preset unchanged.

use std::collections::BTreeSet;

use super::reserved::is_built_in;
use crate::diagnostic::{Diagnostic, Span};
use crate::findings::quoted;
use crate::gamecode::portable::{Unportable, check_text};
use crate::gamecode::tree::{Kind, walk};
use crate::gamecode::{Dialect, parse};

type Signature = (&'static str, &'static [&'static str]);

/// What the user may define.
pub(super) const HOOKS: [Signature; 2] = [
    ("HouseForbids", &["from", "to", "piece"]),
    ("HouseAfterMove", &["from", "to", "piece", "victim"]),
];

/// What the user may call.
const SERVICES: [Signature; 5] = [
    ("HousePlace", &["label", "square"]),
    ("HouseClear", &["square"]),
    ("HouseWin", &["message"]),
    ("HouseLose", &["message"]),
    ("HouseDraw", &["message"]),
];

/// What the code does, as far as the preset must know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hooks {
    pub forbids: bool,
    pub follows: bool,
    /// It calls `HousePlace`.
    pub places: bool,
}

/// GAME Code for a rule that no definition can state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HouseRules {
    /// What messages call the file.
    pub(crate) name: String,
    pub(crate) text: String,
    pub(super) hooks: Hooks,
    /// Every run of letters and digits in it, in lower case.
    words: BTreeSet<String>,
}

/// Some line of the text, counted from 1, without the space around it.
fn line_span(text: &str, line: u32) -> Span {
    let before = text.split_inclusive('\n').take(line.saturating_sub(1) as usize);
    let start: usize = before.map(str::len).sum();
    let own = text[start..].lines().next().unwrap_or("");
    let start = start + own.len() - own.trim_start().len();
    Span::new(start, start + own.trim().len())
}

fn spelled((name, parameters): Signature) -> String {
    format!("{name} {}", parameters.join(" "))
}

/// The signature that `name` is, or is a slip for.
fn resembled(name: &str, among: &[Signature]) -> Option<Signature> {
    let distance =
        |known: &&Signature| strsim::osa_distance(&name.to_lowercase(), &known.0.to_lowercase());
    among.iter().min_by_key(distance).filter(|known| distance(known) <= 3).copied()
}

impl HouseRules {
    pub(crate) fn check(name: &str, text: &str) -> Result<HouseRules, Vec<Diagnostic>> {
        let error = |line, message: String| {
            Diagnostic::error("house-rules", message).at(line_span(text, line))
        };
        let mut block =
            parse("", text, Dialect::Site).map_err(|it| vec![error(it.line, it.message)])?;
        let (mut defined, mut calls) = (Vec::new(), Vec::new());
        let mut first_words = Vec::new();
        walk(&mut block, &mut |statement| {
            let line = statement.origin.line;
            if let Kind::Unknown(word) = &statement.kind {
                first_words.push((word.clone(), line));
            }
            if let Kind::Sub(routine) = &statement.kind {
                defined.push((routine.name.clone(), routine.parameters.len(), line));
            }
            statement
                .kind
                .calls(&mut |name, arguments| calls.push((name.clone(), arguments.len(), line)));
        });
        let is_defined = |name: &str| defined.iter().any(|(known, ..)| known == name);
        let is_called = |name: &str| {
            calls.iter().any(|(known, ..)| known == name)
                || first_words.iter().any(|(word, _)| word == name)
        };

        let is_command = |word: &str| is_built_in(word) && word == word.to_lowercase();
        let is_known = |word: &str| {
            is_command(word) || is_defined(word) || SERVICES.iter().any(|it| it.0 == word)
        };
        let strangers = first_words.iter().filter(|(word, _)| !is_known(word));
        let stranger = |(word, line): &(String, u32)| {
            error(*line, format!("{} is no command", quoted(word))).help("check its spelling")
        };
        let mut errors: Vec<Diagnostic> = strangers.map(stranger).collect();
        for (name, count, line) in &defined {
            let write = |hook| format!("write `sub {}:`", spelled(hook));
            errors.extend(match resembled(name, &HOOKS) {
                _ if SERVICES.iter().any(|service| service.0 == name) => Some(
                    error(*line, format!("the preset defines `{name}` itself"))
                        .help("give yours another name"),
                ),
                Some(hook) if hook.0 == name => (*count != hook.1.len()).then(|| {
                    error(*line, format!("`{name}` must have {} parameters", hook.1.len()))
                        .help(write(hook))
                }),
                _ if is_called(name) => None,
                Some(hook) => {
                    Some(error(*line, format!("nothing calls `{name}`")).help(write(hook)))
                }
                None => name.to_lowercase().starts_with("house").then(|| {
                    let help = format!("{} or `sub {}:`", write(HOOKS[0]), spelled(HOOKS[1]));
                    error(*line, format!("nothing calls `{name}`")).help(help)
                }),
            });
        }
        for (name, count, line) in calls.iter().filter(|(name, ..)| !is_defined(name)) {
            let write = |service| format!("write `gosub {};`", spelled(service));
            let unknown = error(*line, format!("there is no subroutine `{name}`"));
            errors.extend(match resembled(name, &SERVICES) {
                Some(service) if service.0 == name => (*count != service.1.len()).then(|| {
                    error(*line, format!("`{name}` takes {} argument(s)", service.1.len()))
                        .help(write(service))
                }),
                Some(service) => Some(unknown.help(write(service))),
                None => Some(unknown.help("define it in this file")),
            });
        }
        let [forbids, follows] = HOOKS.map(|(hook, _)| is_defined(hook));
        if errors.is_empty() && !(forbids || follows) {
            let help = format!(
                "define `sub {}:`, `sub {}:` or both",
                spelled(HOOKS[0]),
                spelled(HOOKS[1])
            );
            errors.push(
                Diagnostic::error("house-rules", "the preset would never call this code")
                    .help(help),
            );
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let words = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
        let words: BTreeSet<String> = words.collect();
        let hooks = Hooks { forbids, follows, places: words.contains("houseplace") };
        Ok(HouseRules { name: name.to_owned(), text: text.to_owned(), hooks, words })
    }

    /// A note for each construct outside the portable subset.
    pub(crate) fn unportable(&self) -> Vec<Diagnostic> {
        // The two hooks are meant to have the same parameters, and neither calls the other.
        let is_shared = |reason: &str| {
            HOOKS[1].1.iter().any(|it| reason.starts_with(&format!("`{it}` serves")))
        };
        let found = check_text(&[("", &self.text)]).into_iter().filter(|it| !is_shared(&it.reason));
        let note = |Unportable { origin, reason }| {
            Diagnostic::note("unportable", reason).at(line_span(&self.text, origin.line))
        };
        found.map(note).collect()
    }

    /// Whether the preset must keep clear of this name.
    pub(super) fn mentions(&self, name: &str) -> bool {
        self.words.contains(&name.to_lowercase())
    }

    /// The routines of the preset that it may call.
    pub(super) fn services(&self) -> Vec<&'static str> {
        SERVICES.iter().map(|service| service.0).filter(|name| self.mentions(name)).collect()
    }

    /// The end of Pre-Game.
    pub(super) fn section(&self) -> String {
        let end = if self.text.ends_with('\n') { "" } else { "\n" };
        format!("\n// HOUSE RULES\n\n{}{end}", self.text)
    }
}
