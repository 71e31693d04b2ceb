//! Sets of squares.

use serde::{Serialize, Serializer};

use super::{Board, ByColor, Square};

/// For each rank up to the last that has a square, a bit for each file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region(Vec<u64>);

impl Region {
    /// `files_of` gives a bit for each file of a rank. Those past the edge are left out.
    pub fn from_fn(board: &Board, files_of: impl Fn(u8) -> u64) -> Region {
        let all_files = u64::MAX >> (64 - board.files);
        Region::trimmed((0..board.ranks).map(|rank| files_of(rank) & all_files).collect())
    }

    pub fn all(board: &Board) -> Region {
        Region::from_fn(board, |_| u64::MAX)
    }

    fn trimmed(mut ranks: Vec<u64>) -> Region {
        while ranks.pop_if(|files| *files == 0).is_some() {}
        Region(ranks)
    }

    fn files(&self, rank: usize) -> u64 {
        self.0.get(rank).copied().unwrap_or(0)
    }

    pub fn contains(&self, square: Square) -> bool {
        self.files(square.rank.into()) >> square.file & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In the order of `Board::index`.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        (0..).zip(&self.0).flat_map(|(rank, &files)| {
            let last = (u64::BITS - files.leading_zeros()) as u8;
            (0..last)
                .filter(move |file| files >> file & 1 == 1)
                .map(move |file| Square { file, rank })
        })
    }

    pub fn with(&self, other: &Region) -> Region {
        self.combined(other, |own, others| own | others)
    }

    pub fn without(&self, other: &Region) -> Region {
        self.combined(other, |own, others| own & !others)
    }

    fn combined(&self, other: &Region, combine: fn(u64, u64) -> u64) -> Region {
        let ranks = 0..self.0.len().max(other.0.len());
        Region::trimmed(ranks.map(|rank| combine(self.files(rank), other.files(rank))).collect())
    }
}

impl FromIterator<Square> for Region {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Region {
        let mut ranks = Vec::new();
        for Square { file, rank } in squares {
            ranks.resize(ranks.len().max(usize::from(rank) + 1), 0);
            ranks[usize::from(rank)] |= 1 << file;
        }
        Region(ranks)
    }
}

impl Serialize for Region {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// A region for each side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Zone {
    pub name: ZoneName,
    pub squares: ByColor<Region>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ZoneName {
    #[default]
    None,
    /// It is where a type starts.
    Home,
    /// The user's own word, such as "palace".
    Own(String),
}

impl Zone {
    pub fn is_home(&self) -> bool {
        self.name == ZoneName::Home
    }
}
