//! Colours, squares and the board's shape.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut, Neg, Not, Range};

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    White,
    Black,
}

impl Color {
    pub(crate) const BOTH: [Color; 2] = [Color::White, Color::Black];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Color::White => "White",
            Color::Black => "Black",
        }
    }
}

impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct ByColor<T> {
    pub white: T,
    pub black: T,
}

impl<T> ByColor<T> {
    pub fn from_fn(mut value: impl FnMut(Color) -> T) -> Self {
        Self { white: value(Color::White), black: value(Color::Black) }
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        match color {
            Color::White => &self.white,
            Color::Black => &self.black,
        }
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    fn index_mut(&mut self, color: Color) -> &mut T {
        match color {
            Color::White => &mut self.white,
            Color::Black => &mut self.black,
        }
    }
}

/// Counted from 0 at White's left corner. Squares sort by file and then rank, as in the notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Square {
    pub file: u8,
    pub rank: u8,
}

/// `x` files to the right and `y` ranks forward, as White sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Step {
    pub x: i16,
    pub y: i16,
}

impl Step {
    /// Black's moves are White's turned by half a circle.
    pub fn for_color(self, color: Color) -> Step {
        match color {
            Color::White => self,
            Color::Black => -self,
        }
    }
}

impl Neg for Step {
    type Output = Step;

    fn neg(self) -> Step {
        Step { x: -self.x, y: -self.y }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Board {
    pub files: u8,
    pub ranks: u8,
    /// The number that names the bottom rank.
    pub first_rank: u16,
    pub holes: BTreeSet<Square>,
}

impl Board {
    pub fn area(&self) -> usize {
        usize::from(self.files) * usize::from(self.ranks)
    }

    /// The square's place in a table of `area()` entries, bottom rank first.
    pub fn index(&self, square: Square) -> usize {
        usize::from(square.rank) * usize::from(self.files) + usize::from(square.file)
    }

    /// Every square in the order of `index`, holes included.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let files = self.files;
        (0..self.ranks).flat_map(move |rank| (0..files).map(move |file| Square { file, rank }))
    }

    /// The values of `index` on one rank.
    pub fn rank_indices(&self, rank: u8) -> Range<usize> {
        let first = self.index(Square { file: 0, rank });
        first..first + usize::from(self.files)
    }

    /// Splits a range of values of `index` into each rank's files.
    pub fn by_rank(&self, indices: Range<usize>) -> impl Iterator<Item = (u8, Range<u8>)> + use<> {
        let files = usize::from(self.files);
        (indices.start / files..indices.end.div_ceil(files)).map(move |rank| {
            let file = |index: usize| index.saturating_sub(rank * files).min(files) as u8;
            (rank as u8, file(indices.start)..file(indices.end))
        })
    }

    /// The square at these coordinates, which may be a hole, if they are inside the edges.
    pub fn square_at(&self, file: i16, rank: i16) -> Option<Square> {
        let (file, rank) = (u8::try_from(file).ok()?, u8::try_from(rank).ok()?);
        (file < self.files && rank < self.ranks).then_some(Square { file, rank })
    }

    pub fn offset(&self, square: Square, step: Step) -> Option<Square> {
        self.square_at(i16::from(square.file) + step.x, i16::from(square.rank) + step.y)
    }

    /// The rank counted from 0 on `color`'s own side.
    pub fn own_rank(&self, color: Color, square: Square) -> u8 {
        match color {
            Color::White => square.rank,
            Color::Black => self.ranks - 1 - square.rank,
        }
    }

    /// The rank counted from the far edge, where the last rank is 1.
    pub fn depth(&self, color: Color, square: Square) -> u8 {
        self.ranks - self.own_rank(color, square)
    }

    /// Files past `z` are named `aa`, `ab` and so on.
    pub fn file_name(file: u8) -> String {
        let letter = |index: u8| char::from(b'a' + index);
        match file / 26 {
            0 => letter(file).to_string(),
            lead => format!("{}{}", letter(lead - 1), letter(file % 26)),
        }
    }

    pub fn rank_name(&self, rank: u8) -> String {
        (u32::from(rank) + u32::from(self.first_rank)).to_string()
    }

    pub fn name(&self, square: Square) -> String {
        Self::file_name(square.file) + &self.rank_name(square.rank)
    }

    /// The square with this name, in either letter case.
    pub fn square_named(&self, name: &str) -> Option<Square> {
        let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let file =
            (0..self.files).find(|&file| Self::file_name(file).eq_ignore_ascii_case(letters))?;
        let rank = digits.parse::<u16>().ok()?.checked_sub(self.first_rank)?;
        self.square_at(file.into(), i16::try_from(rank).ok()?)
    }
}
