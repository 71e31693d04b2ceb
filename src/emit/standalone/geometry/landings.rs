//! Where a path can lead on an empty board. Every answer may include too much, but never too little.

use std::iter::successors;

use super::offsets::{FARTHEST, Offsets, Row, row_between, shifted, sum};
use crate::model::{Board, Leg, Range, Wrap};

/// Where the last leg can end, from the square where the first starts.
pub fn destinations(board: &Board, legs: &[Leg]) -> Offsets {
    landings(board, legs).pop().unwrap_or_default()
}

/// Where each leg can end on the board, from the square where the first starts.
pub fn landings(board: &Board, legs: &[Leg]) -> Vec<Offsets> {
    if !legs.iter().any(|leg| leg.ends.off_board) {
        return Field::of(board).follow(board, legs);
    }
    // Such a path is followed beyond the edge, as far as offsets go.
    let (all, widest) = (Offsets::all(board), Field { files: FARTHEST + 1, ranks: FARTHEST + 1 });
    let length = |leg: &Leg| {
        i32::from(leg.step.x.abs().max(leg.step.y.abs())) * i32::from(most_steps(board, leg))
    };
    let is_lost = legs.iter().map(length).sum::<i32>() > FARTHEST.into()
        || legs.iter().any(|leg| leg.wrap != Wrap::None);
    match is_lost {
        true => vec![all; legs.len()],
        false => widest.follow(board, legs).iter().map(|ends| ends.common(&all)).collect(),
    }
}

fn most_steps(board: &Board, leg: &Leg) -> u16 {
    let (files, ranks) = (u16::from(board.files), u16::from(board.ranks));
    let longest = if leg.wrap == Wrap::Torus { files * ranks } else { files.max(ranks) };
    match leg.range {
        Range::UpTo(most) => most.min(longest),
        Range::Exactly(steps) => steps,
        Range::OwnHalf { .. } | Range::Unlimited | Range::SameAsSlide => longest,
    }
}

/// The squares that a path may pass.
#[derive(Clone, Copy)]
struct Field {
    files: i16,
    ranks: i16,
}

impl Field {
    fn of(board: &Board) -> Field {
        Field { files: board.files.into(), ranks: board.ranks.into() }
    }

    fn follow(self, board: &Board, legs: &[Leg]) -> Vec<Offsets> {
        let origin = Offsets::origin();
        let mut landings: Vec<Offsets> = Vec::with_capacity(legs.len());
        for (index, leg) in legs.iter().enumerate() {
            let start_of =
                |index: usize| index.checked_sub(1).map_or(&origin, |last| &landings[last]);
            let retraces = |slide: &Leg| {
                let is_plain = slide.wrap == Wrap::None && leg.wrap == Wrap::None;
                leg.range == Range::SameAsSlide
                    && slide.range.is_slide()
                    && slide.step == -leg.step
                    && is_plain
            };
            landings.push(match index.checked_sub(1) {
                Some(last) if retraces(&legs[last]) => start_of(last).clone(),
                _ => self.ends(start_of(index), leg, most_steps(board, leg)),
            });
        }
        landings
    }

    fn ends(self, starts: &Offsets, leg: &Leg, most: u16) -> Offsets {
        if most == 0 {
            return Offsets::default();
        }
        let fewest = if leg.range == Range::Exactly(most) { most } else { 1 };
        if leg.wrap == Wrap::None && starts.is_origin() {
            let ray = successors(Some(leg.step), |&end| Some(sum(end, leg.step)));
            let inside = ray.take_while(|end| end.x.abs() < self.files && end.y.abs() < self.ranks);
            return inside.take(most.into()).skip(usize::from(fewest) - 1).collect();
        }
        let (mut ends, mut longest) = (self.moved(starts, leg, fewest), fewest);
        // Each round doubles the lengths that are covered.
        while longest < most {
            let more = longest.min(most - longest);
            let further = self.moved(&ends, leg, more);
            if ends.includes(&further) {
                break;
            }
            ends.add(&further);
            longest += more;
        }
        ends
    }

    /// Where so many steps of `leg` lead.
    fn moved(self, starts: &Offsets, leg: &Leg, steps: u16) -> Offsets {
        let [x, y] = [leg.step.x, leg.step.y].map(|part| i32::from(part) * i32::from(steps));
        let inside = row_between(1 - self.files, self.files - 1);
        let across = |row: Row| {
            let is_plain = leg.wrap == Wrap::None || row == 0;
            inside & if is_plain { shifted(row, x) } else { self.rotated(row, x) }
        };
        let ranks = i32::from(self.ranks);
        if leg.wrap == Wrap::Torus {
            // Across a joined edge, an offset is the same as one a whole board less.
            let row = |to: i32| {
                let from = (to - y).rem_euclid(ranks) as i16;
                across(starts.row(from) | starts.row(from - self.ranks))
            };
            return Offsets::from_rows(1 - self.ranks, (1 - ranks..ranks).map(row).collect());
        }
        let rows = starts.rows().map(|(from, row)| (i32::from(from) + y, row));
        let mut rows = rows.filter(|(to, _)| to.abs() < ranks).peekable();
        let lowest = rows.peek().map_or(0, |&(to, _)| to as i16);
        Offsets::from_rows(lowest, rows.map(|(_, row)| across(row)).collect())
    }

    /// The row with `x` added where the side edges are joined, and each offset in both its senses.
    fn rotated(self, row: Row, x: i32) -> Row {
        let (files, rightward) = (i32::from(self.files), row_between(0, self.files - 1));
        let both_senses = |row: Row| row | shifted(row, -files);
        let row = both_senses((row | shifted(row, files)) & rightward);
        both_senses(shifted(row, x.rem_euclid(files)) & rightward)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::model::{Ends, Passage, Step};

    fn random_leg(rng: &mut fastrand::Rng, wraps: bool) -> Leg {
        let ranges =
            [Range::UpTo(1), Range::UpTo(rng.u16(2..7)), Range::Exactly(3), Range::Unlimited];
        let wrap = rng.choice([Wrap::None, Wrap::Cylinder, Wrap::Torus]).unwrap();
        let steps = std::iter::repeat_with(|| Step { x: rng.i16(-3..=3), y: rng.i16(-3..=3) });
        Leg {
            step: { steps }.find(|&step| step != Step::default()).unwrap(),
            range: rng.choice(ranges).unwrap(),
            ends: Ends::QUIET,
            passage: Passage::Free,
            wrap: if wraps { wrap } else { Wrap::None },
            unloads: false,
            leaves_ep: false,
        }
    }

    fn random_board(rng: &mut fastrand::Rng, sides: [u8; 4]) -> Board {
        let [files, ranks] = [0; 2].map(|_| rng.choice(sides).unwrap());
        Board { files, ranks, first_rank: 1, holes: BTreeSet::new() }
    }

    /// Takes one step at a time from the square `from`, and gives the offsets where the path ends.
    fn walk(board: &Board, legs: &[Leg], from: Step) -> BTreeSet<Step> {
        let (files, ranks) = (i16::from(board.files), i16::from(board.ranks));
        let mut places = BTreeSet::from([from]);
        for leg in legs {
            let (fewest, most) = match leg.range {
                Range::UpTo(most) => (1, most),
                Range::Exactly(steps) => (steps, steps),
                _ => (1, board.area() as u16),
            };
            for Step { mut x, mut y } in std::mem::take(&mut places) {
                for count in 1..=most {
                    (x, y) = (x + leg.step.x, y + leg.step.y);
                    x = if leg.wrap == Wrap::None { x } else { x.rem_euclid(files) };
                    y = if leg.wrap == Wrap::Torus { y.rem_euclid(ranks) } else { y };
                    let is_inside = board.square_at(x, y).is_some();
                    if count >= fewest && (is_inside || leg.ends.off_board) {
                        places.insert(Step { x, y });
                    }
                    if !is_inside {
                        break;
                    }
                }
            }
        }
        places.into_iter().map(|to| Step { x: to.x - from.x, y: to.y - from.y }).collect()
    }

    fn walks(board: &Board, legs: &[Leg], starts: impl Iterator<Item = Step>) -> Vec<Step> {
        let ends: BTreeSet<Step> = starts.flat_map(|from| walk(board, legs, from)).collect();
        ends.into_iter().collect()
    }

    fn every_square(board: &Board) -> impl Iterator<Item = Step> + use<> {
        board.squares().map(|square| Step { x: square.file.into(), y: square.rank.into() })
    }

    #[test]
    fn a_single_leg_ends_just_where_a_walk_from_some_square_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..400 {
            let (board, leg) = (random_board(&mut rng, [1, 4, 7, 8]), random_leg(&mut rng, true));
            let walked = walks(&board, &[leg], every_square(&board));
            assert_eq!(destinations(&board, &[leg]).sorted(), walked, "{leg:?} on {board:?}");
        }
    }

    #[test]
    fn no_end_of_a_path_is_missed() {
        let mut rng = fastrand::Rng::with_seed(2);
        for round in 0..600 {
            let sides = if round % 4 == 0 { [2, 9, 63, 64] } else { [3, 5, 8, 9] };
            let board = random_board(&mut rng, sides);
            let mut legs: Vec<Leg> =
                (0..rng.usize(1..=3)).map(|_| random_leg(&mut rng, round % 3 == 0)).collect();
            if round % 5 == 0 && legs.len() > 1 {
                legs[0].ends.off_board = true;
            }
            let (right, top) = (i16::from(board.files) - 1, i16::from(board.ranks) - 1);
            let corners = [(0, 0), (right, 0), (0, top), (right, top), (right / 2, top / 2)];
            let found = destinations(&board, &legs);
            for end in walks(&board, &legs, corners.into_iter().map(|(x, y)| Step { x, y })) {
                assert!(found.contains(end), "{end:?} by {legs:?} on {board:?}");
            }
            assert_eq!(found.common(&Offsets::all(&board)), found);
        }
    }
}
