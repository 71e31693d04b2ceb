//! Compares two versions of a variant by their rules.
//!
//! A change is *safe* if every unfinished game of the old version replays to the same position in
//! the new one, and is still unfinished there. Each part of the model is judged by an argument
//! that errs toward doubt, and then the engine looks for a game that breaks.

mod align;
mod atom;
mod change;
mod game_rules;
mod landing;
mod moves;
mod pieces;
mod preset;
mod search;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;

use self::align::Pair;
use self::change::{Change, Changes, Risk};
pub use self::landing::{Landing, Source, hands_ignore_choices, target};
use self::search::{Breakage, Effort};
use crate::emit::Target;
use crate::model::Variant;

/// One version: its model, and the text that the model's spans point into.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub variant: &'a Variant,
    pub text: &'a str,
    /// `None` for the one that `auto` picks.
    pub target: Option<Target>,
}

/// How the rules of two definitions differ. It displays as a report.
#[derive(Clone, Debug)]
pub struct Diff {
    changes: Vec<Change>,
    breakage: Option<Breakage>,
    was_searched: bool,
}

pub fn compare(old: Version, new: Version) -> Diff {
    let pair = Pair::new(old, new);
    let mut diff = Diff::by_argument(&pair);
    if !diff.changes.is_empty() {
        let effort = if diff.is_safe() { Effort::Glance } else { Effort::Full };
        diff.breakage = search::find(&pair, effort);
    }
    diff
}

/// The same for presets with house rules. The engine does not know those, so there is no search.
pub fn compare_under_house_rules(old: Version, new: Version) -> Diff {
    let mut diff = Diff::by_argument(&Pair::new(old, new));
    for change in diff.changes.iter_mut().filter(|change| change.risk == Risk::None) {
        change.risk = Risk::Doubt("what the house rules make of this is not known");
    }
    Diff { was_searched: false, ..diff }
}

/// Whether two variants are the same game, whatever their presets look like.
pub fn have_same_rules(one: &Variant, other: &Variant) -> bool {
    let [old, new] = [one, other].map(|variant| Version { variant, text: "", target: None });
    let (pair, mut changes) = (Pair::aligned(old, new, false), Changes::default());
    pieces::compare(&pair, &mut changes);
    game_rules::compare(&pair, &mut changes);
    changes.list.is_empty()
}

impl Diff {
    fn by_argument(pair: &Pair) -> Diff {
        let mut changes = Changes::default();
        pieces::compare(pair, &mut changes);
        game_rules::compare(pair, &mut changes);
        preset::compare(pair, &mut changes);
        Diff { changes: changes.list, breakage: None, was_searched: true }
    }

    /// Whether the new preset is shown to be safe for games in progress.
    pub fn is_safe(&self) -> bool {
        self.breakage.is_none() && self.changes.iter().all(|change| change.risk == Risk::None)
    }

    fn is_unsafe(&self) -> bool {
        self.breakage.is_some() || self.changes.iter().any(|c| matches!(c.risk, Risk::Breaks(_)))
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // Names are the user's text, and the report may go to a terminal.
        let plain = |text: &str| text.replace(char::is_control, " ");
        if self.changes.is_empty() {
            writeln!(formatter, "The rules are the same.")?;
        }
        for Change { text, risk } in &self.changes {
            writeln!(formatter, "{}", plain(text))?;
            match risk {
                Risk::None => {}
                Risk::Doubt(why) => writeln!(formatter, "  in doubt: {why}")?,
                Risk::Breaks(why) => writeln!(formatter, "  breaks games: {why}")?,
            }
        }
        if let Some(Breakage { moves, fault }) = &self.breakage {
            writeln!(formatter, "\nThis game can be in progress under the old rules:")?;
            writeln!(formatter, "  {}", plain(&moves.join(" ")))?;
            writeln!(formatter, "Under the new rules, {}.", plain(fault))?;
        } else if self.was_searched && !self.is_safe() && !self.is_unsafe() {
            writeln!(formatter, "\nA short search found no game that breaks.")?;
        }
        let verdict = match (self.is_safe(), self.is_unsafe()) {
            (true, _) => "safe",
            (_, true) => "not safe",
            _ => "not shown to be safe",
        };
        writeln!(formatter, "\nVerdict: {verdict} for games in progress.")
    }
}
