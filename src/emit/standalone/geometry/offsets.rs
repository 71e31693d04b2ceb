//! Sets of offsets between squares.
//!
//! A hook mover on a large board reaches thousands, so a whole rank of them is one word of bits.

use crate::limits::BOARD_SIDE;
use crate::model::{Board, Color, Step};

/// No two squares lie more files or ranks apart.
pub const FARTHEST: i16 = BOARD_SIDE as i16 - 1;

/// The offsets with one `y`. That with `x` is the bit `x + FARTHEST`.
pub type Row = u128;
const _: () = assert!(2 * FARTHEST < Row::BITS as i16);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Offsets {
    /// The `y` of the first row.
    lowest: i16,
    /// Neither the first nor the last is empty.
    rows: Vec<Row>,
}

/// The row that has every `x` from `first` to `last`.
pub fn row_between(first: i16, last: i16) -> Row {
    ((1 << (last - first + 1)) - 1) << (first + FARTHEST)
}

/// The row with `x` added to each offset.
pub fn shifted(row: Row, x: i32) -> Row {
    let moved = if x < 0 { row.checked_shr(x.unsigned_abs()) } else { row.checked_shl(x as u32) };
    moved.unwrap_or(0) & row_between(-FARTHEST, FARTHEST)
}

fn each_x(mut row: Row) -> impl Iterator<Item = i16> {
    std::iter::from_fn(move || {
        let bit = row.trailing_zeros();
        row &= row.checked_sub(1)?;
        Some(bit as i16 - FARTHEST)
    })
}

/// Every sum of an `x` of each row.
fn sums(one: Row, other: Row) -> Row {
    let (few, many) =
        if one.count_ones() < other.count_ones() { (one, other) } else { (other, one) };
    each_x(few).fold(0, |sums, x| sums | shifted(many, x.into()))
}

pub fn sum(one: Step, other: Step) -> Step {
    Step { x: one.x + other.x, y: one.y + other.y }
}

/// Leaves out the steps that are too long for any board.
impl FromIterator<Step> for Offsets {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        let mut rows = [0; 2 * FARTHEST as usize + 1];
        let (mut first, mut end) = (rows.len(), 0);
        for Step { x, y } in steps.into_iter().filter(|step| step.y.abs() <= FARTHEST) {
            let index = (y + FARTHEST) as usize;
            rows[index] |= shifted(row_between(0, 0), x.into());
            (first, end) = (first.min(index), end.max(index + 1));
        }
        Offsets::from_rows(first as i16 - FARTHEST, rows[first.min(end)..end].to_vec())
    }
}

impl Offsets {
    pub fn from_rows(lowest: i16, mut rows: Vec<Row>) -> Offsets {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return Offsets::default() };
        rows.truncate(last + 1);
        let blank = rows.iter().take_while(|&&row| row == 0).count();
        rows.drain(..blank);
        Offsets { lowest: lowest + blank as i16, rows }
    }

    /// Just the offset of a square from itself.
    pub fn origin() -> Offsets {
        Offsets { lowest: 0, rows: vec![row_between(0, 0)] }
    }

    /// Every offset that two squares of the board can have.
    pub fn all(board: &Board) -> Offsets {
        let (x, y) = (i16::from(board.files) - 1, i16::from(board.ranks) - 1);
        Offsets { lowest: -y, rows: (-y..=y).map(|_| row_between(-x, x)).collect() }
    }

    /// Each row from the lowest to the highest, with its `y`.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = (i16, Row)> {
        self.rows.iter().enumerate().map(|(index, &row)| (self.lowest + index as i16, row))
    }

    pub fn row(&self, y: i16) -> Row {
        usize::try_from(y - self.lowest).ok().and_then(|at| self.rows.get(at)).map_or(0, |&row| row)
    }

    /// The `y` past the last row.
    fn end(&self) -> i16 {
        self.lowest + self.rows.len() as i16
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn is_origin(&self) -> bool {
        self.lowest == 0 && self.rows == [row_between(0, 0)]
    }

    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn contains(&self, step: Step) -> bool {
        self.row(step.y) & shifted(row_between(0, 0), step.x.into()) != 0
    }

    /// By `y`, and then by `x`.
    pub fn iter(&self) -> impl Iterator<Item = Step> {
        self.rows().flat_map(|(y, row)| each_x(row).map(move |x| Step { x, y }))
    }

    /// In the order of `Step`.
    #[cfg(test)]
    pub fn sorted(&self) -> Vec<Step> {
        let mut steps: Vec<Step> = self.iter().collect();
        steps.sort_unstable();
        steps
    }

    pub fn add(&mut self, other: &Offsets) {
        if other.is_empty() {
            return;
        } else if self.is_empty() {
            return self.clone_from(other);
        }
        if other.lowest < self.lowest {
            self.rows.splice(..0, (other.lowest..self.lowest).map(|_| 0));
            self.lowest = other.lowest;
        }
        self.rows.resize((self.end().max(other.end()) - self.lowest) as usize, 0);
        let shared = &mut self.rows[(other.lowest - self.lowest) as usize..];
        shared.iter_mut().zip(&other.rows).for_each(|(own, others)| *own |= others);
    }

    pub fn meets(&self, other: &Offsets) -> bool {
        let mut shared = self.lowest.max(other.lowest)..self.end().min(other.end());
        shared.any(|y| self.row(y) & other.row(y) != 0)
    }

    pub fn includes(&self, other: &Offsets) -> bool {
        other.rows().all(|(y, row)| row & !self.row(y) == 0)
    }

    pub fn common(&self, other: &Offsets) -> Offsets {
        let shared = self.lowest.max(other.lowest)..self.end().min(other.end());
        Offsets::from_rows(shared.start, shared.map(|y| self.row(y) & other.row(y)).collect())
    }

    pub fn without(&self, other: &Offsets) -> Offsets {
        Offsets::from_rows(self.lowest, self.rows().map(|(y, row)| row & !other.row(y)).collect())
    }

    pub fn turned(&self) -> Offsets {
        let unused_bits = Row::BITS as i16 - 1 - 2 * FARTHEST;
        let rows = self.rows.iter().rev().map(|row| row.reverse_bits() >> unused_bits);
        Offsets::from_rows(1 - self.end(), rows.collect())
    }

    /// Black's moves are White's turned by half a circle.
    pub fn for_color(self, color: Color) -> Offsets {
        if color == Color::White { self } else { self.turned() }
    }

    /// Each offset moved by each of `steps`, where that leads to one of `bounds`.
    pub fn spread(&self, steps: &Offsets, bounds: &Offsets) -> Offsets {
        let mut rows = vec![0; bounds.rows.len()];
        for (rise, moves) in steps.rows().filter(|&(_, moves)| moves != 0) {
            // The rows of a zone are all alike.
            let mut known = (0, 0);
            for y in self.lowest.max(bounds.lowest - rise)..self.end().min(bounds.end() - rise) {
                if self.row(y) != known.0 {
                    known = (self.row(y), sums(self.row(y), moves));
                }
                rows[(y + rise - bounds.lowest) as usize] |= known.1;
            }
        }
        rows.iter_mut().zip(&bounds.rows).for_each(|(row, allowed)| *row &= allowed);
        Offsets::from_rows(bounds.lowest, rows)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Some sets are small and central, and some touch the limits.
    fn random_steps(rng: &mut fastrand::Rng) -> BTreeSet<Step> {
        let most = rng.choice([1, 3, 20, FARTHEST]).unwrap();
        let part = |rng: &mut fastrand::Rng| rng.i16(-most - 5..=most + 5).clamp(-most, most);
        (0..rng.usize(0..30)).map(|_| Step { x: part(rng), y: part(rng) }).collect()
    }

    fn assert_holds(offsets: Offsets, expected: BTreeSet<Step>) {
        assert_eq!(offsets.sorted(), Vec::from_iter(expected.iter().copied()));
        assert_eq!((offsets.len(), offsets.is_empty()), (expected.len(), expected.is_empty()));
        assert_eq!(offsets, expected.into_iter().collect(), "equal sets have one form");
    }

    #[test]
    fn the_operations_agree_with_those_of_a_plain_set() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..500 {
            let (one, other) = (random_steps(&mut rng), random_steps(&mut rng));
            let [ours, theirs] = [&one, &other].map(|set| Offsets::from_iter(set.iter().copied()));
            let mut union = ours.clone();
            union.add(&theirs);
            assert_holds(union, &one | &other);
            assert_holds(ours.common(&theirs), &one & &other);
            assert_holds(ours.without(&theirs), &one - &other);
            assert_holds(ours.turned(), one.iter().map(|&step| -step).collect());
            assert_eq!(ours.meets(&theirs), !one.is_disjoint(&other));
            assert_eq!(ours.includes(&theirs), one.is_superset(&other));
            assert!(other.iter().all(|&step| ours.contains(step) == one.contains(&step)));

            let (files, ranks) = (rng.choice([1, 9, 64]).unwrap(), rng.choice([1, 8, 64]).unwrap());
            let board = Board { files, ranks, first_rank: 1, holes: BTreeSet::new() };
            let sums = one.iter().flat_map(|&from| other.iter().map(move |&by| sum(from, by)));
            let fits = |step: &Step| step.x.abs() < files.into() && step.y.abs() < ranks.into();
            assert_holds(ours.spread(&theirs, &Offsets::all(&board)), sums.filter(fits).collect());
        }
    }

    #[test]
    fn a_step_that_no_board_has_room_for_is_left_out() {
        let far = [(64, 0), (-64, 0), (0, 64), (0, -64), (200, 1)].map(|(x, y)| Step { x, y });
        assert!(Offsets::from_iter(far).is_empty());
        assert!(far.iter().all(|&step| !Offsets::origin().contains(step)));
    }
}
