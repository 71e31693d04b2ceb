//! Where a path can lead on an empty board. Every answer may include too much, but never too little.

use std::collections::BTreeSet;

use super::grid::spans;
use crate::model::{Board, Leg, Range, Step, Wrap};

/// Past this many steps for one leg, following it is not worth the time.
const MOST_STEPS: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Offsets {
    Some(BTreeSet<Step>),
    All,
}

impl Default for Offsets {
    fn default() -> Self {
        Offsets::Some(BTreeSet::new())
    }
}

impl FromIterator<Step> for Offsets {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Offsets::Some(steps.into_iter().collect())
    }
}

pub fn sum(one: Step, other: Step) -> Step {
    Step { x: one.x + other.x, y: one.y + other.y }
}

impl Offsets {
    pub fn add(&mut self, other: &Offsets) {
        match (&mut *self, other) {
            (Offsets::Some(own), Offsets::Some(others)) => own.extend(others),
            _ => *self = Offsets::All,
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Offsets::Some(steps) if steps.is_empty())
    }

    pub fn turned(&self) -> Offsets {
        match self {
            Offsets::Some(steps) => steps.iter().map(|&step| -step).collect(),
            Offsets::All => Offsets::All,
        }
    }

    /// Each offset moved by each of `zone`.
    pub fn spread(&self, zone: &[Step]) -> Offsets {
        match self {
            Offsets::Some(steps) if steps.len() * zone.len() <= MOST_STEPS => {
                steps.iter().flat_map(|&step| zone.iter().map(move |&by| sum(step, by))).collect()
            }
            _ => Offsets::All,
        }
    }

    /// Those that two squares of the board can have.
    pub fn on(&self, board: &Board) -> Vec<Step> {
        match self {
            Offsets::Some(steps) => {
                steps.iter().copied().filter(|&step| spans(board, step)).collect()
            }
            Offsets::All => {
                let (files, ranks) = (i16::from(board.files), i16::from(board.ranks));
                let rank = |y| (1 - files..files).map(move |x| Step { x, y });
                (1 - ranks..ranks).flat_map(rank).collect()
            }
        }
    }
}

/// Where the last leg can end, from the square where the first starts.
pub fn destinations(board: &Board, legs: &[Leg]) -> Offsets {
    landings(board, legs).pop().unwrap_or_default()
}

/// Where each leg can end, from the square where the first starts.
pub fn landings(board: &Board, legs: &[Leg]) -> Vec<Offsets> {
    let origin = Offsets::from_iter([Step::default()]);
    let strays = legs.iter().any(|leg| leg.ends.off_board);
    let mut landings: Vec<Offsets> = Vec::new();
    for (index, leg) in legs.iter().enumerate() {
        let start_of = |index: usize| index.checked_sub(1).map_or(&origin, |last| &landings[last]);
        let retraces = |slide: &Leg| {
            let is_plain = slide.wrap == Wrap::None && leg.wrap == Wrap::None;
            leg.range == Range::SameAsSlide
                && slide.range.is_slide()
                && slide.step == -leg.step
                && is_plain
        };
        landings.push(match index.checked_sub(1) {
            Some(last) if retraces(&legs[last]) => start_of(last).clone(),
            _ => ends(board, start_of(index), leg, strays),
        });
    }
    landings
}

fn ends(board: &Board, starts: &Offsets, leg: &Leg, strays: bool) -> Offsets {
    let (files, ranks) = (i16::from(board.files), i16::from(board.ranks));
    let longest = if leg.wrap == Wrap::Torus { files * ranks } else { files.max(ranks) };
    let longest = longest.unsigned_abs();
    let (fewest, most) = match leg.range {
        Range::UpTo(most) => (1, most.min(longest)),
        Range::Exactly(steps) => (steps, steps),
        Range::OwnHalf { .. } | Range::Unlimited | Range::SameAsSlide => (1, longest),
    };
    let Offsets::Some(starts) = starts else { return Offsets::All };
    if starts.len() * usize::from(most) > MOST_STEPS {
        return Offsets::All;
    }
    let mut ends = Vec::new();
    for &start in starts {
        let mut here = start;
        for count in 1..=most {
            here = sum(here, leg.step);
            here.x = if leg.wrap == Wrap::None { here.x } else { here.x.rem_euclid(files) };
            here.y = if leg.wrap == Wrap::Torus { here.y.rem_euclid(ranks) } else { here.y };
            if !strays && leg.wrap == Wrap::None && !spans(board, here) {
                break;
            }
            if count >= fewest {
                // Across a joined edge, an offset is the same as one a whole board less.
                let xs = [here.x, here.x - if leg.wrap == Wrap::None { 0 } else { files }];
                let ys = [here.y, here.y - if leg.wrap == Wrap::Torus { ranks } else { 0 }];
                let same = xs.into_iter().flat_map(|x| ys.map(|y| Step { x, y }));
                ends.extend(same.filter(|&step| strays || spans(board, step)));
            }
        }
    }
    ends.into_iter().collect()
}
