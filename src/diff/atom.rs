//! A type's moves cut so small that most spellings of the same moves give the same parts.

use std::collections::{BTreeSet, HashMap};

use crate::diagnostic::Span;
use crate::model::{
    Board, Castle, Color, Ends, Imitation, Leg, Passage, Path, Prey, Range, Step, Term, TermKind,
    Wrap, Zone,
};

/// One direction, one kind of last square and, for a single leg, one distance.
#[derive(Clone, Debug)]
pub struct Atom<'v> {
    pub initial: bool,
    pub only_from: Option<&'v Zone>,
    pub only_to: Option<&'v Zone>,
    pub runs_out: bool,
    pub exempt: bool,
    pub shape: Shape,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Path(Path),
    Castle { direction: Step, distance: u8, inset: u8, fast: bool },
    Anywhere(Ends),
    Imitate(Imitation),
}

pub fn atoms<'v>(terms: impl Iterator<Item = &'v Term>, board: &Board) -> Vec<Atom<'v>> {
    let of_term = |term: &'v Term| {
        let Term { initial, only_from, only_to, privilege, exempt, kind, span } = term;
        shapes(kind, board).into_iter().map(move |shape| Atom {
            initial: *initial,
            only_from: only_from.as_ref(),
            only_to: only_to.as_ref(),
            runs_out: privilege.is_some(),
            exempt: *exempt,
            shape,
            span: *span,
        })
    };
    terms.flat_map(of_term).collect()
}

fn shapes(kind: &TermKind, board: &Board) -> Vec<Shape> {
    match *kind {
        TermKind::Paths(ref paths) => {
            paths.iter().flat_map(|path| split(path, board)).map(Shape::Path).collect()
        }
        TermKind::Castle(Castle { ref directions, distance, inset, fast }) => directions
            .iter()
            .map(|&direction| Shape::Castle { direction, distance, inset, fast })
            .collect(),
        TermKind::Anywhere(ends) => single_ends(ends).map(Shape::Anywhere).collect(),
        TermKind::Imitate(imitation) => vec![Shape::Imitate(imitation)],
    }
}

/// Each thing that a last leg may end on, by itself.
pub fn single_ends(ends: Ends) -> impl Iterator<Item = Ends> {
    let Ends { empty, enemy, friend, en_passant, hop, relay, off_board } = ends;
    let none = Ends::default();
    let prey = |kind| if enemy.includes(kind == Prey::Royal) { kind } else { Prey::None };
    let each = [
        Ends { empty, ..none },
        Ends { enemy: prey(Prey::NonRoyal), ..none },
        Ends { enemy: prey(Prey::Royal), ..none },
        Ends { friend, ..none },
        Ends { en_passant, ..none },
        Ends { hop, ..none },
        Ends { relay, ..none },
        Ends { off_board, ..none },
    ];
    each.into_iter().filter(move |&ends| ends != none)
}

/// How many of these steps fit on the board.
pub fn room(board: &Board, step: Step) -> u16 {
    let fitting = |size: u8, part: i16| u16::from(size - 1).checked_div(part.unsigned_abs());
    fitting(board.files, step.x).into_iter().chain(fitting(board.ranks, step.y)).min().unwrap_or(1)
}

fn split(path: &[Leg], board: &Board) -> Vec<Path> {
    let Some((&last, earlier)) = path.split_last() else { return Vec::new() };
    let room = room(board, last.step);
    let distances = match last.range {
        _ if !earlier.is_empty() || last.wrap != Wrap::None => None,
        Range::UpTo(most) => Some(1..=most.min(room)),
        Range::Exactly(steps) => Some(steps..=steps.min(room)),
        Range::Unlimited => Some(1..=room),
        Range::OwnHalf { .. } | Range::SameAsSlide => None,
    };
    let lasts: Vec<Leg> = match distances {
        Some(distances) => distances.map(|steps| at_distance(last, steps)).collect(),
        None => vec![last],
    };
    let ended = |leg: Leg| single_ends(leg.ends).map(move |ends| Leg { ends, ..leg });
    lasts.into_iter().flat_map(ended).map(|leg| [earlier, &[leg]].concat()).collect()
}

/// A single leg of so many steps, less the conditions that are then void.
fn at_distance(leg: Leg, steps: u16) -> Leg {
    let crosses = !leg.step.crossed().is_empty();
    let is_void = leg.passage == Passage::Lame && !crosses;
    let passage = if is_void { Passage::Free } else { leg.passage };
    let leaves_ep = leg.leaves_ep && (steps > 1 || passage != Passage::Free);
    Leg { range: Range::Exactly(steps), passage, leaves_ep, ..leg }
}

/// The atoms of `these` for which `others` has none that allows all the same moves.
///
/// `initial_matters` if a first move by an initial term has effects of its own.
pub fn uncovered<'a, 'v>(
    these: &'a [Atom<'v>],
    others: &[Atom],
    initial_matters: bool,
) -> Vec<&'a Atom<'v>> {
    let steps = |atom: &Atom| -> Vec<Step> { atom.legs().iter().map(|leg| leg.step).collect() };
    let mut alike: HashMap<_, Vec<&Atom>> = HashMap::new();
    others.iter().for_each(|other| alike.entry(steps(other)).or_default().push(other));
    let is_covered = |atom: &Atom| {
        let mut candidates = alike.get(&steps(atom)).into_iter().flatten();
        candidates
            .any(|other| other.covers(atom) && (other.initial == atom.initial || !initial_matters))
    };
    these.iter().filter(|atom| !is_covered(atom)).collect()
}

impl Atom<'_> {
    pub fn legs(&self) -> &[Leg] {
        match &self.shape {
            Shape::Path(path) => path,
            _ => &[],
        }
    }

    /// What each leg may end on.
    pub fn ends(&self) -> Vec<Ends> {
        match self.shape {
            Shape::Path(ref path) => path.iter().map(|leg| leg.ends).collect(),
            Shape::Castle { .. } => vec![Ends::QUIET],
            Shape::Anywhere(ends) => vec![ends],
            Shape::Imitate(imitation) => vec![imitation.keeps],
        }
    }

    /// The leg and its number of steps, if it is a single leg of one length.
    pub fn straight(&self) -> Option<(Leg, u16)> {
        match *self.legs() {
            [leg @ Leg { range: Range::Exactly(steps), wrap: Wrap::None, .. }] => {
                Some((leg, steps))
            }
            _ => None,
        }
    }

    fn covers(&self, other: &Atom) -> bool {
        let is_shape_covered = match (&self.shape, &other.shape) {
            (Shape::Path(wide), Shape::Path(narrow)) => {
                // Which legs are slides decides the length of a leg that copies one.
                let is_tied = wide.iter().chain(narrow).any(|leg| leg.range == Range::SameAsSlide);
                let covers = |(wide, narrow): (&Leg, &Leg)| {
                    leg_covers(wide, narrow) && (!is_tied || wide.range == narrow.range)
                };
                wide.len() == narrow.len() && wide.iter().zip(narrow).all(covers)
            }
            (wide, narrow) => wide == narrow,
        };
        is_shape_covered
            && self.exempt == other.exempt
            && (other.initial || !self.initial)
            && self.runs_out == other.runs_out
            && zone_covers(self.only_from, other.only_from)
            && zone_covers(self.only_to, other.only_to)
    }

    /// The offsets at which it can end, for either side; `None` if that may be any.
    pub fn offsets(&self, board: &Board) -> Option<BTreeSet<Step>> {
        let path = match self.shape {
            Shape::Path(ref path) if path.iter().all(|leg| leg.wrap == Wrap::None) => path,
            Shape::Castle { direction, distance, .. } => {
                let (x, y) = (direction.x * i16::from(distance), direction.y * i16::from(distance));
                return Some([Step { x, y }, Step { x: -x, y }].into());
            }
            _ => return None,
        };
        if path.iter().any(|leg| leg.ends.off_board || leg.ends.relay) {
            return None;
        }
        let fits = |at: &Step| at.x.abs() < board.files.into() && at.y.abs() < board.ranks.into();
        let mut offsets = BTreeSet::from([Step::default()]);
        for &Leg { step, range, .. } in path {
            let (fewest, most) = match range {
                Range::Exactly(steps) => (steps, steps),
                Range::UpTo(most) => (1, most),
                Range::Unlimited | Range::OwnHalf { .. } | Range::SameAsSlide => (0, u16::MAX),
            };
            let counts = fewest..=most.min(room(board, step));
            let onward = |at: Step| {
                let counts = counts.clone().map(u16::cast_signed);
                counts.map(move |count| Step { x: at.x + step.x * count, y: at.y + step.y * count })
            };
            offsets = offsets.into_iter().flat_map(onward).filter(fits).collect();
        }
        Some(offsets)
    }
}

fn leg_covers(wide: &Leg, narrow: &Leg) -> bool {
    let &Leg { step, range, ends, passage, wrap, unloads, leaves_ep } = wide;
    let reaches = match (range, narrow.range) {
        (Range::Unlimited, _) => true,
        (Range::UpTo(most), Range::UpTo(steps) | Range::Exactly(steps)) => steps <= most,
        (_, narrower) => range == narrower,
    };
    let wraps_more = narrow.wrap == Wrap::None && !narrow.ends.off_board;
    reaches
        && (step, unloads, leaves_ep) == (narrow.step, narrow.unloads, narrow.leaves_ep)
        && single_ends(narrow.ends).all(|needed| single_ends(ends).any(|has| has == needed))
        && (passage == narrow.passage || passage == Passage::Free && !leaves_ep)
        && (wrap == narrow.wrap || wraps_more)
}

/// `None` is the whole board.
fn zone_covers(wide: Option<&Zone>, narrow: Option<&Zone>) -> bool {
    let has_all = |wide: &Zone, narrow: &Zone| {
        Color::BOTH
            .iter()
            .all(|&color| narrow.squares[color].without(&wide.squares[color]).is_empty())
    };
    wide.is_none_or(|wide| narrow.is_some_and(|narrow| has_all(wide, narrow)))
}
