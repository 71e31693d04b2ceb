//! From routes to the rows of `legdefs`. The format is H. G. Muller's (chessvariants.com comment
//! 60506). Only the mode bits 1, 2 and 16384 are attested for the include; the others are the
//! Interactive Diagram's. So where a chain of plain steps says the same, it is used instead.

use super::en_passant::is_lame_leap;
use super::route::{Castling, Route, advance, longest};
use crate::model::{Board, Ends, Leg, Passage, Prey, Range, Step};

const MOVE: u32 = 1;
const CAPTURE: u32 = 2;
const EN_PASSANT: u32 = 4;
const CASTLE: u32 = 8;
const HOP: u32 = 16;
const INITIAL: u32 = 64;
const LAME: u32 = 128;
const FRIEND: u32 = 4096;
const LEAVES_EP: u32 = 16384;
const UNLOAD: u32 = 1 << 21;
const BEFORE_UNLOAD: u32 = 1 << 22;

const UNLIMITED: u16 = 99;

/// One leg of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cell {
    range: u16,
    step: Step,
    mode: u32,
}

/// One move of the table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Row(Vec<Cell>);

impl Row {
    pub fn legs(&self) -> usize {
        self.0.len()
    }

    /// Whether the move has an effect that its text does not show, so that replaying needs it.
    pub fn is_implied(&self) -> bool {
        self.0.iter().any(|cell| cell.mode & (EN_PASSANT | CASTLE | LEAVES_EP) != 0)
    }

    /// The same move for the other side.
    pub fn turned(&self) -> Row {
        Row(self.0.iter().map(|&cell| Cell { step: -cell.step, ..cell }).collect())
    }

    /// For each leg: range, files, ranks and mode.
    pub fn numbers(&self) -> impl Iterator<Item = [i64; 4]> {
        let numbers = |cell: &Cell| {
            [cell.range.into(), cell.step.x.into(), cell.step.y.into(), cell.mode.into()]
        };
        self.0.iter().map(numbers)
    }

    pub fn castling(castling: &Castling, direction: Step) -> Row {
        let initial = if castling.initial { INITIAL } else { 0 };
        let landing = advance(Step::default(), direction, castling.castle.distance.into());
        Row(vec![
            Cell { range: UNLIMITED, step: direction, mode: CASTLE | initial },
            Cell { range: 1, step: landing, mode: CASTLE | MOVE },
        ])
    }
}

/// White's rows for a route, or `None` if they have more than `most_legs` legs.
pub fn rows(route: &Route, board: &Board, most_legs: usize) -> Option<Vec<Row>> {
    let mut drafts = vec![Draft::default()];
    for (index, leg) in route.legs.iter().enumerate() {
        let later = &route.legs[index + 1..];
        let next_slide = later.iter().find(|leg| leg.range.is_slide());
        let sets_length = next_slide.is_some_and(|next| next.range == Range::SameAsSlide);
        let shape = Shape { leg, modes: modes(leg, later.is_empty()), sets_length };
        let mut longer = Vec::new();
        let mut room = most_legs;
        for draft in &drafts {
            for (cells, length) in shape.spellings(route, draft.slide_length, board, most_legs)? {
                room = room.checked_sub(draft.cells.len() + cells.len())?;
                longer.push(draft.extended(leg, cells, length));
            }
        }
        drafts = longer;
    }
    let finish = |Draft { mut cells, .. }| {
        cells[0].mode |= if route.initial { INITIAL } else { 0 };
        Row(cells)
    };
    Some(drafts.into_iter().map(finish).collect())
}

/// The first legs of a row.
#[derive(Default)]
struct Draft {
    cells: Vec<Cell>,
    /// The steps taken by the latest slide, if they were counted.
    slide_length: Option<u16>,
}

impl Draft {
    fn extended(&self, leg: &Leg, more: Vec<Cell>, length: Option<u16>) -> Draft {
        let mut cells = [&self.cells[..], &more].concat();
        if leg.unloads {
            cells[self.cells.len()].mode |= UNLOAD;
            if let Some(before) = self.cells.len().checked_sub(1) {
                cells[before].mode |= BEFORE_UNLOAD;
            }
        }
        Draft { cells, slide_length: if leg.range.is_slide() { length } else { self.slide_length } }
    }
}

struct Shape<'a> {
    leg: &'a Leg,
    modes: Vec<u32>,
    /// A later leg must be as long as this one.
    sets_length: bool,
}

impl Shape<'_> {
    /// Each way to write the leg, with its number of steps if that is fixed.
    fn spellings(
        &self,
        route: &Route,
        slide_length: Option<u16>,
        board: &Board,
        most_legs: usize,
    ) -> Option<Vec<(Vec<Cell>, Option<u16>)>> {
        let Leg { step, range, passage, .. } = *self.leg;
        let whole = |range: u16, more: u32| {
            let cell = |&mode: &u32| (vec![Cell { range, step, mode: mode | more }], None);
            Some(self.modes.iter().map(cell).collect())
        };
        let is_counted = passage != Passage::Free || self.sets_length && range.is_slide();
        let lengths = match range {
            _ if route.leaves_ep() && is_lame_leap(route) => return whole(1, LAME | LEAVES_EP),
            Range::Exactly(steps) => steps..=steps,
            Range::SameAsSlide => slide_length.map_or(1..=1, |steps| steps..=steps),
            _ if is_counted => 1..=longest(self.leg, board),
            Range::UpTo(steps) => return whole(steps.min(UNLIMITED), 0),
            Range::Unlimited | Range::OwnHalf { .. } => return whole(UNLIMITED, 0),
        };
        let ways = one_step(step, passage);
        let mut spellings = Vec::new();
        let mut chains: Vec<Vec<Cell>> = vec![Vec::new()];
        for length in 1..=*lengths.end() {
            let extend = |chain: &Vec<Cell>| -> Vec<Vec<Cell>> {
                ways.iter().map(|way| [&chain[..], way].concat()).collect()
            };
            chains = chains.iter().flat_map(extend).collect();
            if chains.iter().map(Vec::len).sum::<usize>() > most_legs {
                return None;
            }
            for chain in chains.iter().filter(|_| lengths.contains(&length)) {
                for &mode in &self.modes {
                    let mut cells = chain.clone();
                    cells[chain.len() - 1].mode = mode;
                    spellings.push((cells, Some(length)));
                }
            }
        }
        Some(spellings)
    }
}

/// The ways to make one step onto an empty square, as plain leaps.
fn one_step(step: Step, passage: Passage) -> Vec<Vec<Cell>> {
    let by_way_of = |stops: &[Step], mode: u32| {
        let mut from = Step::default();
        let stops = stops.iter().map(|&stop| (stop, mode)).chain([(step, MOVE)]);
        let cells = stops.map(|(to, mode)| {
            let step = advance(to, -std::mem::replace(&mut from, to), 1);
            Cell { range: 1, step, mode }
        });
        cells.filter(|cell| cell.step != Step::default()).collect()
    };
    match passage {
        Passage::Free => vec![by_way_of(&[], MOVE)],
        Passage::Lame => step.ways().iter().map(|way| by_way_of(way, MOVE)).collect(),
        Passage::Jumping => {
            step.crossed().into_iter().map(|over| by_way_of(&[over], HOP)).collect()
        }
    }
}

/// The leg's mode, split as the Diagram and the Applet split it: e.p. apart from the rest, and in
/// an inner slide empty squares apart from pieces.
fn modes(leg: &Leg, is_last: bool) -> Vec<u32> {
    let Ends { empty, enemy, friend, en_passant, hop, .. } = leg.ends;
    let bit = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
    let on_piece = bit(enemy != Prey::None, CAPTURE) | bit(friend, FRIEND) | bit(hop, HOP);
    let (on_empty, on_ep) = (bit(empty, MOVE), bit(en_passant, EN_PASSANT));
    let modes = if !is_last && leg.range.is_slide() {
        [on_piece, on_empty, on_ep]
    } else {
        [on_piece | on_empty, 0, on_ep]
    };
    modes.into_iter().filter(|&mode| mode != 0).collect()
}
