//! Whether one logged game outlives a change of its rules.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use super::log::Logged;
use super::record::Outcome;
use super::replay::{Given, Stop, Table};
use super::session::Session;
use super::simulation::Simulation;
use super::view::View;
use crate::emit::Preset;
use crate::emit::vocabulary::Words;
use crate::engine;
use crate::findings::quoted;
use crate::model::{Placement, Setup, Variant};
use crate::report::printable;

/// How many draws are tried for the array that a log was played from.
const DRAWS: u64 = 5_000;

/// What becomes of one game under new rules. It displays as a sentence about the game.
#[derive(Clone, Debug)]
pub struct Survival {
    moves: usize,
    trouble: Option<String>,
}

/// A definition and its preset.
pub type Edition<'a> = (&'a Variant, &'a Preset);

fn dealt(variant: &Variant, setup: Setup) -> Variant {
    Variant { setup, shuffle: None, ..variant.clone() }
}

/// The shuffles from which the whole log can be played, each with the first seed that draws it.
pub fn fitting_arrays<'a>(
    (variant, preset): Edition<'a>,
    log: &'a [Logged],
) -> impl Iterator<Item = (u64, Setup)> + 'a {
    let mut seen = HashSet::new();
    let seeds = if variant.shuffle.is_some() { 0..DRAWS } else { 0..0 };
    let arrays = seeds.map(|seed| (seed, engine::shuffle(variant, seed)));
    let fresh = arrays.filter(move |(_, setup)| {
        seen.insert(
            setup.pieces.iter().map(|placed| (placed.square, placed.piece)).collect::<Vec<_>>(),
        )
    });
    fresh.filter(move |(_, setup)| {
        let variant = dealt(variant, setup.clone());
        let mut table = Table::new(&variant);
        log.iter().all(|logged| table.enter(preset, &logged.text).is_ok())
    })
}

impl Survival {
    /// `arrays` are those that the game may have started from. It must be a game of `old` from each.
    pub(crate) fn new(old: Edition, new: Edition, log: &[Logged], arrays: &[Setup]) -> Survival {
        let trouble = |array: &Setup| match carried_over(old, new, array) {
            Ok(setup) => {
                follow((&dealt(old.0, array.clone()), old.1), (&dealt(new.0, setup), new.1), log)
                    .err()
            }
            Err(trouble) => Some(trouble),
        };
        Survival { moves: log.len(), trouble: arrays.iter().find_map(trouble) }
    }

    /// Follows the game in two presets, for rules that the engine does not know.
    pub(crate) fn in_presets(
        old: &Simulation,
        new: &Simulation,
        log: &[Logged],
    ) -> Result<Survival, Stop> {
        let (mut before, mut after) = (old.start(0)?, new.start(0)?);
        let differs = |before: &Session, after: &Session| {
            compare(Shown::on_page(before), Shown::on_page(after)).err()
        };
        let mut trouble = differs(&before, &after).map(|what| format!("at the start {what}"));
        for (ply, logged) in log.iter().enumerate() {
            let refused =
                |why| Given::Logged(logged).illegal(ply, &format!("the preset says: {why}"));
            before.enter(&logged.text)?.map_err(refused)?;
            if trouble.is_none() {
                let name = format!("move {}, {}", ply + 1, quoted(&logged.text));
                trouble = match after.enter(&logged.text)? {
                    Ok(()) => differs(&before, &after).map(|what| format!("after {name}, {what}")),
                    Err(why) => Some(format!("{name}, cannot be played: {why}")),
                };
            }
        }
        Ok(Survival { moves: log.len(), trouble })
    }

    /// Whether each move is still legal and leads to the same board and result.
    pub fn survives(&self) -> bool {
        self.trouble.is_none()
    }
}

/// The array that the new preset starts this game from. A shuffle is kept in a constant.
fn carried_over(old: Edition, new: Edition, array: &Setup) -> Result<Setup, String> {
    const LOST: &str = "the new preset does not read its shuffled setup as the old one did";
    if old.0.shuffle.is_none() && new.0.shuffle.is_none() {
        return Ok(new.0.setup.clone());
    }
    let squares = |(variant, preset): Edition| {
        let shown = |placed: &Placement| (placed.square, Words::of(variant, preset, placed.piece));
        let words = variant.setup.pieces.iter().map(shown);
        let words: Vec<_> =
            words.map(|(square, words)| (square, words.label, words.shuffle_number)).collect();
        (variant.shuffle.is_some(), preset.target(), words)
    };
    if squares(old) != squares(new) {
        return Err(LOST.to_owned());
    }
    // The setups agree square by square, which pairs each old piece with a new one.
    let pairs = || old.0.setup.pieces.iter().zip(&new.0.setup.pieces);
    let renamed = |placed: &Placement| {
        let (_, new) = pairs().find(|(old, _)| old.piece == placed.piece)?;
        Some(Placement { piece: new.piece, ..*placed })
    };
    let pieces = array.pieces.iter().map(renamed).collect::<Option<_>>().ok_or(LOST)?;
    Ok(Setup { pieces, ..new.0.setup.clone() })
}

fn follow(old: Edition, new: Edition, log: &[Logged]) -> Result<(), String> {
    let (mut before, mut after) = (Table::new(old.0), Table::new(new.0));
    compare(Shown::on_table(&before, old.1), Shown::on_table(&after, new.1))
        .map_err(|what| format!("at the start {what}"))?;
    for (number, Logged { text, .. }) in (1..).zip(log) {
        let name = format!("move {number}, {}", quoted(text));
        before.enter(old.1, text)?;
        after.enter(new.1, text).map_err(|why| format!("{name}, cannot be played: {why}"))?;
        compare(Shown::on_table(&before, old.1), Shown::on_table(&after, new.1))
            .map_err(|what| format!("after {name}, {what}"))?;
    }
    Ok(())
}

/// What a page shows: the label on each square, and the result.
struct Shown(BTreeMap<String, String>, Outcome);

impl Shown {
    fn new((variant, preset): Edition, view: &View, result: Outcome) -> Shown {
        let board = &variant.board;
        let shown = |at| Some((board.name(at), quoted(preset.labels.of(view.at(board, at)?))));
        Shown(board.squares().filter_map(shown).collect(), result)
    }

    fn on_table(table: &Table, preset: &Preset) -> Shown {
        Shown::new((table.game.variant(), preset), &View::of(&table.game), table.result())
    }

    fn on_page(Session { simulation, view, page, .. }: &Session) -> Shown {
        Shown::new((simulation.variant, simulation.preset), view, Outcome::in_host(page.result))
    }
}

fn compare(Shown(had, was): Shown, Shown(has, now): Shown) -> Result<(), String> {
    if let Some(square) =
        had.keys().chain(has.keys()).find(|&square| had.get(square) != has.get(square))
    {
        let [had, has] =
            [&had, &has].map(|labels| labels.get(square).map_or("nothing", |label| label));
        return Err(format!("{square} holds {has}, where it held {had}"));
    }
    match (was, now) {
        (was, now) if was == now => Ok(()),
        (Outcome::Ongoing, now) => Err(format!("{now}, where the game went on")),
        (_, now) => Err(format!("{now}, which was not the result")),
    }
}

impl fmt::Display for Survival {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.trouble {
            None if self.moves == 1 => formatter.write_str("survives (1 move)"),
            None => write!(formatter, "survives ({} moves)", self.moves),
            Some(trouble) => write!(formatter, "breaks: {}", printable(trouble)),
        }
    }
}
