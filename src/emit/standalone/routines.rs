//! The subroutines that are written for single pieces. Pieces that need the same one share it.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use indexmap::IndexMap;
use serde::Serialize;

use super::codes::{Man, State};
use super::grid::{Cell, Grid};
use super::plan::Plan;
use super::region::Region;

#[derive(Serialize)]
pub struct Routine<T> {
    pub name: String,
    #[serde(flatten)]
    pub body: T,
}

/// Names each distinct body after the first piece that has it. Gives each man's routine too.
pub fn name_routines<T: Hash + Eq>(
    plan: &Plan,
    verb: &str,
    taken: &[&str],
    bodies: impl IntoIterator<Item = (Man, T)>,
) -> (Vec<Routine<T>>, IndexMap<Man, String>) {
    let mut users: IndexMap<T, Vec<Man>> = IndexMap::new();
    for (man, body) in bodies {
        users.entry(body).or_default().push(man);
    }
    let mut used: BTreeSet<String> = taken.iter().map(|&name| name.to_owned()).collect();
    let (mut routines, mut names) = (Vec::new(), IndexMap::new());
    let mut tried: HashMap<String, usize> = HashMap::new();
    for (body, men) in users {
        let stem = format!("{verb}{}", describe(plan, &men));
        let count = tried.entry(stem.clone()).or_default();
        let mut numbered = std::iter::repeat_with(|| {
            *count += 1;
            if *count == 1 { stem.clone() } else { format!("{stem}{count}") }
        });
        let name = numbered.find(|name| used.insert(name.clone())).unwrap_or_default();
        names.extend(men.into_iter().map(|man| (man, name.clone())));
        routines.push(Routine { name, body });
    }
    (routines, names)
}

fn describe(plan: &Plan, men: &[Man]) -> String {
    let first = men[0];
    let state = match first.state {
        State::Moved => "",
        State::Unmoved => "New",
        State::Waiting => "Waiting",
    };
    let is_one_sided = men.iter().all(|man| man.piece.color == first.piece.color);
    let color = if is_one_sided { first.piece.color.name() } else { "" };
    let words = plan.piece(first).name.split(|c: char| !c.is_ascii_alphabetic());
    let capitalised = words.flat_map(|word| {
        word.char_indices().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c })
    });
    let name: String = capitalised.take(24).collect();
    format!("{state}{color}{}", if name.is_empty() { "Piece" } else { &name })
}

/// A run of square numbers. An end that excludes no square in question is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Span {
    low: Option<Cell>,
    high: Option<Cell>,
}

impl Span {
    /// The shortest run that holds `some` of `all`, unless there are none.
    pub fn around(grid: &Grid, some: &Region, all: &Region) -> Option<Span> {
        let [low, high] = some.extremes()?.map(|square| grid.cell(square));
        let [lowest, highest] = all.extremes()?.map(|square| grid.cell(square));
        Some(Span { low: (lowest < low).then_some(low), high: (highest > high).then_some(high) })
    }
}
