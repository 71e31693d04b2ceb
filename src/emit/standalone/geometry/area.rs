//! Sets of squares in a form that can be shifted by sets of steps.

use std::ops::Range;

use super::offsets::{Offsets, Row, row_between};
use crate::model::{Board, Square, SquareTable, Step};

/// Kept as their offsets from White's left corner.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area(Offsets);

fn square(Step { x, y }: Step) -> Square {
    Square { file: x as u8, rank: y as u8 }
}

impl FromIterator<Square> for Area {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let offset = |Square { file, rank }| Step { x: file.into(), y: rank.into() };
        Area(squares.into_iter().map(offset).collect())
    }
}

impl Area {
    /// The ranks that pass `test`, which is given a square of each.
    pub fn of_ranks(board: &Board, test: impl Fn(Square) -> bool) -> Area {
        let whole = row_between(0, i16::from(board.files) - 1);
        let row = |rank| if test(Square { file: 0, rank }) { whole } else { 0 };
        Area(Offsets::from_rows(0, (0..board.ranks).map(row).collect()))
    }

    /// The squares whose entries pass `test`.
    pub fn of_entries<T: Copy + PartialEq>(
        board: &Board,
        table: &SquareTable<T>,
        test: impl Fn(T) -> bool,
    ) -> Area {
        let passing = table.stretches().filter(|&(_, entry)| test(entry));
        Area::of_indices(board, passing.map(|(indices, _)| indices))
    }

    /// The squares with these values of `Board::index`.
    pub fn of_indices(board: &Board, ranges: impl IntoIterator<Item = Range<usize>>) -> Area {
        let mut rows: Vec<Row> = vec![0; board.ranks.into()];
        for (rank, files) in ranges.into_iter().flat_map(|indices| board.by_rank(indices)) {
            rows[usize::from(rank)] |= row_between(files.start.into(), i16::from(files.end) - 1);
        }
        Area(Offsets::from_rows(0, rows))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// In the order of `Board::index`.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        self.0.iter().map(square)
    }

    pub fn add(&mut self, other: &Area) {
        self.0.add(&other.0);
    }

    pub fn meets(&self, other: &Area) -> bool {
        self.0.meets(&other.0)
    }

    pub fn common(&self, other: &Area) -> Area {
        Area(self.0.common(&other.0))
    }

    pub fn without(&self, other: &Area) -> Area {
        Area(self.0.without(&other.0))
    }

    /// Those of `ends` to which one of `steps` leads from here.
    pub fn reached(&self, steps: &Offsets, ends: &Area) -> Area {
        Area(self.0.spread(steps, &ends.0))
    }
}
