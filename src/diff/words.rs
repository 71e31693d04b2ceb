//! Moves in an inventor's words: "the four one-square orthogonal moves".

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::atom::{Atom, Shape, room};
use crate::english::{legs, number};
use crate::findings::quoted;
use crate::model::{Board, Ends, Leg, Passage, Prey, Step};

type Atoms<'a, 'v> = Vec<&'a Atom<'v>>;

/// What straight moves have in common, besides the shape of their step.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Manner {
    initial: bool,
    from_start: bool,
    is_zoned: bool,
    runs_out: bool,
    exempt: bool,
    passage: Passage,
    unloads: bool,
    leaves_ep: bool,
}

/// The fewest and the most steps; no most if it goes as far as the board does.
type Distances = (u16, Option<u16>);

/// A phrase for each family of atoms. `text` is the definition that they come from.
pub fn phrases<'a, 'v>(
    atoms: &[&'a Atom<'v>],
    board: &Board,
    text: &str,
) -> IndexMap<String, Atoms<'a, 'v>> {
    let mut phrases: IndexMap<String, Atoms> = IndexMap::new();
    let mut by_square: IndexMap<_, (Ends, Atoms)> = IndexMap::new();
    for &atom in atoms {
        let Some((leg, steps)) = atom.straight() else {
            phrases.entry(by_term(atom, text)).or_default().push(atom);
            continue;
        };
        let (ends, atoms) = by_square.entry((manner(atom, leg), leg.step, steps)).or_default();
        *ends = joined(*ends, leg.ends);
        atoms.push(atom);
    }
    let mut by_line: IndexMap<_, (BTreeSet<u16>, Atoms)> = IndexMap::new();
    for ((manner, step, steps), (ends, atoms)) in by_square {
        let line = by_line.entry((manner, step, ends)).or_default();
        line.0.insert(steps);
        line.1.extend(atoms);
    }
    let mut families: IndexMap<_, (BTreeSet<Step>, Atoms)> = IndexMap::new();
    for ((manner, step, ends), (counts, atoms)) in by_line {
        let counts: Vec<_> = counts.into_iter().collect();
        for run in counts.chunk_by(|low, high| low + 1 == *high) {
            let most = run[run.len() - 1];
            let distances = (run[0], (most == 1 || most < room(board, step)).then_some(most));
            let family = families.entry((manner, folded(step), ends, distances)).or_default();
            family.0.insert(step);
            family.1.extend(&atoms);
        }
    }
    for ((manner, shape, ends, distances), (steps, atoms)) in families {
        phrases.entry(straight(manner, shape, ends, distances, &steps)).or_default().extend(atoms);
    }
    phrases
}

fn manner(atom: &Atom, leg: Leg) -> Manner {
    let Leg { passage, unloads, leaves_ep, .. } = leg;
    let &Atom { initial, exempt, only_from, only_to, runs_out, .. } = atom;
    let from_start = only_from.is_some_and(|zone| zone.is_home());
    let is_zoned = only_to.is_some() || only_from.is_some() && !from_start;
    Manner { initial, from_start, is_zoned, runs_out, exempt, passage, unloads, leaves_ep }
}

fn joined(one: Ends, other: Ends) -> Ends {
    let enemy = match (one.enemy, other.enemy) {
        (Prey::None, prey) | (prey, Prey::None) => prey,
        (first, second) if first == second => first,
        _ => Prey::Any,
    };
    Ends {
        empty: one.empty || other.empty,
        enemy,
        friend: one.friend || other.friend,
        en_passant: one.en_passant || other.en_passant,
        relay: one.relay || other.relay,
        ..one
    }
}

/// The short and the long part of a step.
fn folded(step: Step) -> (i16, i16) {
    (step.x.abs().min(step.y.abs()), step.x.abs().max(step.y.abs()))
}

fn straight(
    manner: Manner,
    (short, long): (i16, i16),
    ends: Ends,
    distances: Distances,
    steps: &BTreeSet<Step>,
) -> String {
    let (is_single, is_oblique) = (distances == (1, Some(1)), short != 0 && short != long);
    let line = if short == 0 { "orthogonal" } else { "diagonal" };
    let step = Step { x: long, y: short };
    let leap = legs::unit(step);
    let (name, unit) = match (is_single, long == 1) {
        (true, true) => (format!("one-square {line} move"), ""),
        (false, true) => (format!("{line} slide"), "squares"),
        (true, false) if is_oblique => (leap, ""),
        (true, false) => (format!("{line} {leap}"), ""),
        (false, false) if is_oblique => (format!("{leap} ride"), "leaps"),
        (false, false) => (format!("{line} {leap} ride"), "leaps"),
    };
    let length = match distances {
        (1, Some(1) | None) => String::new(),
        (fewest, None) => format!(" of {fewest} or more {unit}"),
        (fewest, Some(most)) if fewest == most => format!(" of {most} {unit}"),
        (fewest, Some(most)) => format!(" of {fewest} to {most} {unit}"),
    };
    let (count, plural) = match steps.len() {
        1 => (String::new(), ""),
        count => (number(count as u32) + " ", "s"),
    };
    let is_all = steps.len() == if is_oblique { 8 } else { 4 };
    let directions = (!is_all).then(|| legs::directions(steps));
    let remarks: Vec<_> = directions
        .as_deref()
        .into_iter()
        .chain(remarks(manner, ends).map(|remark| remark as &str))
        .collect();
    let remarks =
        if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
    format!("the {count}{name}{plural}{length}{remarks}")
}

fn remarks(manner: Manner, ends: Ends) -> impl Iterator<Item = &'static str> {
    let remarks = [
        (ends.empty && !ends.captures(), "without capture"),
        (!ends.empty && ends.enemy == Prey::Any, "to capture"),
        (ends.enemy == Prey::Royal, "to capture a royal"),
        (ends.enemy == Prey::NonRoyal, "to capture all but royals"),
        (ends.friend, "onto a friend"),
        (ends.en_passant, "en passant"),
        (ends.relay, "to borrow a friend's moves"),
        (manner.unloads, "swapping places"),
        (manner.passage == Passage::Lame, "lame"),
        (manner.passage == Passage::Jumping, "over a piece"),
        (manner.leaves_ep, "open to e.p. capture"),
        (manner.initial, "as a first move"),
        (manner.from_start, "from a starting square"),
        (manner.is_zoned, "from or to certain squares"),
        (manner.runs_out, "once a game"),
        (manner.exempt, "with an apostrophe"),
    ];
    remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark))
}

/// Anything but a straight move is told by the term that gives it.
fn by_term(atom: &Atom, text: &str) -> String {
    let any = |fits: fn(&Leg) -> bool| atom.legs().iter().rev().skip(1).any(fits);
    let what = match atom.shape {
        Shape::Castle { direction, distance, fast, .. } => {
            let squares = number(distance);
            let fast = if fast { "fast " } else { "" };
            return format!(
                "the {squares}-square {fast}castling ({})",
                legs::directions(&[direction].into())
            );
        }
        Shape::Anywhere(_) => "leaps to any square".to_owned(),
        Shape::Imitate(_) => "imitated moves".to_owned(),
        Shape::Path(_) if any(|leg| leg.ends.captures()) => "captures on the way".to_owned(),
        Shape::Path(_) if any(|leg| leg.ends.hop && !leg.ends.empty) => "hops".to_owned(),
        Shape::Path(_) => "moves".to_owned(),
    };
    // A default move has no text of its own, and points at the piece's name.
    let term = text.get(atom.span.start..atom.span.end).unwrap_or_default();
    format!("{what} of {}", quoted(term))
}
