//! Sets of squares in few words.

use std::collections::BTreeSet;

use super::grammar::{all_of, counted};
use crate::model::{Board, ByColor, Square};

/// "a1, c1 and d2-f3", where the last is a rectangle.
pub fn listed(board: &Board, squares: impl IntoIterator<Item = Square>) -> String {
    all_of(rectangles(board, squares))
}

pub fn rectangles(board: &Board, squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    let mut left: BTreeSet<(u8, u8)> = squares.into_iter().map(|at| (at.rank, at.file)).collect();
    let mut names = Vec::new();
    while let Some(&(rank, file)) = left.first() {
        let last_file =
            (file..).take_while(|&it| left.contains(&(rank, it))).last().unwrap_or(file);
        let is_filled = |&rank: &u8| (file..=last_file).all(|file| left.contains(&(rank, file)));
        let last_rank = (rank..).take_while(is_filled).last().unwrap_or(rank);
        let corners = [Square { file, rank }, Square { file: last_file, rank: last_rank }];
        for rank in rank..=last_rank {
            (file..=last_file).for_each(|file| _ = left.remove(&(rank, file)));
        }
        let [first, last] = corners.map(|corner| board.name(corner));
        match (last_file - file) + (last_rank - rank) {
            0 => names.push(first),
            1 => names.extend([first, last]),
            _ => names.push(format!("{first}-{last}")),
        }
    }
    names
}

/// White's, and Black's in brackets if they differ.
pub fn for_each_side(ByColor { white, black }: ByColor<String>) -> String {
    if white == black { white } else { format!("{white} (for Black, {black})") }
}

/// "the last rank", "its first three ranks".
pub fn ranks(which: &str, count: u8) -> String {
    match count {
        1 => format!("{which} rank"),
        _ => format!("{which} {}", counted(count, "rank")),
    }
}
