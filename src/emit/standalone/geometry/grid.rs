//! Squares as numbers. The board has a margin, so a step is an addition and needs no edge test,
//! and a rank is wide enough that the difference of two squares tells the offset between them.

use std::collections::BTreeMap;

use super::offsets::Offsets;
use crate::model::{Board, Leg, Path, Square, Step, Term, TypeId, Variant, Wrap};

/// A square's number, or a step's.
pub type Cell = i32;

pub struct Grid {
    files: i32,
    ranks: i32,
    pub width: i32,
    margin_x: i32,
    margin_y: i32,
}

/// Whether the board is large enough for every step of a path.
pub fn fits(board: &Board, path: &Path) -> bool {
    let fits = |leg: &Leg| {
        let across = leg.step.x.abs() < board.files.into() || leg.wrap != Wrap::None;
        across && (leg.step.y.abs() < board.ranks.into() || leg.wrap == Wrap::Torus)
    };
    path.iter().any(|leg| leg.ends.off_board) || path.iter().all(fits)
}

pub fn spans(board: &Board, step: Step) -> bool {
    step.x.abs() < board.files.into() && step.y.abs() < board.ranks.into()
}

impl Grid {
    pub fn new(variant: &Variant, kinds: &[TypeId]) -> Grid {
        let board = &variant.board;
        let terms = kinds.iter().flat_map(|&kind| &variant[kind].terms);
        let paths: Vec<_> = terms.flat_map(Term::paths).filter(|path| fits(board, path)).collect();
        let spells = [&variant.burn, &variant.freeze, &variant.protect].into_iter().flatten();
        let zones = variant.blast.zone.iter().chain(spells.flat_map(|spell| &spell.zone));
        let margin = |part: fn(Step) -> i16| {
            let needed = |path: &&Path| {
                let lengths = || path.iter().map(|leg| (leg.ends.off_board, part(leg.step).abs()));
                let strays: i16 = lengths().filter(|(off, _)| *off).map(|(_, size)| size).sum();
                strays + lengths().map(|(_, size)| size).max().unwrap_or(0)
            };
            let zones = zones.clone().filter(|&&step| spans(board, step)).map(|&s| part(s).abs());
            i32::from(paths.iter().map(needed).chain(zones).fold(1, i16::max))
        };
        let (margin_x, margin_y) = (margin(|step| step.x), margin(|step| step.y));
        // One margin can serve both edges, unless a move has to know where in it a piece stands.
        let enters_margin = |leg: &Leg| leg.wrap != Wrap::None || leg.ends.off_board;
        let sides = if paths.iter().copied().flatten().any(enters_margin) { 2 } else { 1 };
        let (files, ranks) = (i32::from(board.files), i32::from(board.ranks));
        let width = (2 * files - 1).max(files + sides * margin_x);
        Grid { files, ranks, width, margin_x, margin_y }
    }

    fn column(&self, file: u8) -> Cell {
        self.margin_x + i32::from(file)
    }

    pub fn cell(&self, square: Square) -> Cell {
        (self.margin_y + i32::from(square.rank)) * self.width + self.column(square.file)
    }

    pub fn step(&self, step: Step) -> Cell {
        i32::from(step.y) * self.width + i32::from(step.x)
    }

    pub fn has_margin_for(&self, step: Step) -> bool {
        i32::from(step.x.abs()) <= self.margin_x && i32::from(step.y.abs()) <= self.margin_y
    }

    pub fn cells(&self) -> Cell {
        (self.ranks - 1 + 2 * self.margin_y) * self.width + self.files + 2 * self.margin_x
    }

    fn place(&self, cell: Cell) -> (i32, i32) {
        (cell % self.width - self.margin_x, cell / self.width - self.margin_y)
    }

    fn square(&self, cell: Cell) -> Option<Square> {
        let (file, rank) = self.place(cell);
        let square = Square { file: file.try_into().ok()?, rank: rank.try_into().ok()? };
        (file < self.files && rank < self.ranks).then_some(square)
    }

    /// The length of a table that is only read at squares.
    pub fn cells_to_last_square(&self) -> usize {
        ((self.margin_y + self.ranks - 1) * self.width + self.margin_x + self.files) as usize
    }

    /// A table by square, from the bottom up.
    pub fn table<T: Clone>(&self, margin: T, mut entry: impl FnMut(Square) -> T) -> Vec<T> {
        let entry = |cell| self.square(cell).map_or_else(|| margin.clone(), &mut entry);
        (0..self.cells()).map(entry).collect()
    }

    /// For each cell, the one that it is when the edges are joined.
    pub fn wrapping(&self, wrap: Wrap) -> Vec<Cell> {
        let wrapped = |cell| {
            let (file, rank) = self.place(cell);
            let rank = if wrap == Wrap::Torus { rank.rem_euclid(self.ranks) } else { rank };
            let cell =
                (rank + self.margin_y) * self.width + self.margin_x + file.rem_euclid(self.files);
            cell.min(self.cells() - 1)
        };
        (0..self.cells()).map(wrapped).collect()
    }

    /// For each cell, its rank, which in the margin lies beyond those of the board.
    pub fn ranks(&self) -> impl Iterator<Item = i32> {
        (0..self.cells()).map(|cell| self.place(cell).1)
    }

    /// What to add to the difference of two squares to get an index of a table by offset.
    pub fn center(&self) -> Cell {
        (self.ranks - 1) * self.width + self.files - 1
    }

    /// The length of a table by offset.
    pub fn offsets(&self) -> usize {
        2 * self.center().unsigned_abs() as usize + 1
    }

    /// Such a table, in which each offset has the bits of the sets that hold it.
    pub fn masks(&self, sets: &BTreeMap<u32, Offsets>) -> Vec<u32> {
        let mut masks = vec![0; self.offsets()];
        for (bits, steps) in sets {
            steps.iter().filter_map(|step| self.slot(step)).for_each(|slot| masks[slot] |= bits);
        }
        masks
    }

    /// An offset's index in such a table, if two squares can be that far apart.
    pub fn slot(&self, step: Step) -> Option<usize> {
        let fits = i32::from(step.x.abs()) < self.files && i32::from(step.y.abs()) < self.ranks;
        fits.then(|| (self.center() + self.step(step)).unsigned_abs() as usize)
    }
}
