//! Sets of squares in few words.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::grammar::{all_of, counted, one_of, ordinal};
use crate::model::{Board, ByColor, Color, Region, Square, Variant};

/// "a1, c1 and d2-f3", where the last is a rectangle.
pub fn listed(board: &Board, squares: impl IntoIterator<Item = Square>) -> String {
    all_of(rectangles(board, squares))
}

fn rectangles(board: &Board, squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    let mut left: BTreeSet<(u8, u8)> = squares.into_iter().map(|at| (at.rank, at.file)).collect();
    let mut names = Vec::new();
    while let Some(&(rank, file)) = left.first() {
        let last_file =
            (file..).take_while(|&file| left.contains(&(rank, file))).last().unwrap_or(file);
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

/// White's, and Black's in brackets if they differ. A side that is not of `sides` is left out.
fn for_each_side(sides: &[Color], words: impl Fn(Color) -> Option<String>) -> String {
    match sides.iter().map(|&color| words(color)).collect::<Vec<_>>().as_slice() {
        [Some(white), Some(black)] if white != black => format!("{white} (for Black, {black})"),
        [Some(white), None] => format!("{white} (for White only)"),
        [None, Some(black)] => format!("{black} (for Black only)"),
        all => all.iter().flatten().next().map_or("no square", String::as_str).to_owned(),
    }
}

/// "the palace"
pub fn region(name: &str) -> String {
    format!("the {}", name.strip_prefix("the ").unwrap_or(name))
}

/// Where a rule holds for these sides, to follow "on" or "from": "a square of the palace" if the
/// inventor has named just those squares, and else as `spelled_out`.
pub fn any_of(variant: &Variant, sides: &[Color], squares: &ByColor<Vec<Square>>) -> String {
    let own = ByColor::from_fn(|color| squares[color].iter().copied().collect::<Region>());
    let name = variant.glossary.regions.iter().find_map(|(name, named)| {
        let agrees = |is_inside: bool| {
            let playable = || variant.board.squares().filter(|&square| variant.is_playable(square));
            sides.iter().all(|&color| {
                playable()
                    .all(|at| (named[color].contains(at) == own[color].contains(at)) == is_inside)
            })
        };
        let place = if agrees(true) {
            "a square of"
        } else {
            agrees(false).then_some("any square outside")?
        };
        Some(format!("{place} {}", region(name)))
    });
    name.unwrap_or_else(|| spelled_out(variant, sides, squares))
}

/// "the last rank", "a dark square", "a1 or h1 (for Black, a8 or h8)".
pub fn spelled_out(variant: &Variant, sides: &[Color], squares: &ByColor<Vec<Square>>) -> String {
    let playable: BTreeSet<Square> =
        variant.board.squares().filter(|&square| variant.is_playable(square)).collect();
    for_each_side(sides, |color| {
        let these = squares[color].iter().copied().filter(|at| playable.contains(at)).collect();
        let rest = &playable - &these;
        let [named, unnamed] = [&these, &rest].map(|set| parts(variant, color, set, &playable));
        Some(match (named.len(), unnamed.len()) {
            (_, 0) => "any square".to_owned(),
            (0, _) => return None,
            (long, short) if short < long && (rest.len() < these.len() || 3 * short < long) => {
                format!("any square but {}", one_of(unnamed))
            }
            _ => one_of(named),
        })
    })
}

/// One name for the whole set if it has one, and else its rectangles.
fn parts(
    variant: &Variant,
    color: Color,
    these: &BTreeSet<Square>,
    playable: &BTreeSet<Square>,
) -> Vec<String> {
    let board = &variant.board;
    let Some(first) = these.first() else { return Vec::new() };
    let is = |fits: &dyn Fn(&Square) -> bool| playable.iter().filter(|at| fits(at)).eq(these);
    let extent = |part: &dyn Fn(&Square) -> u8| {
        these.iter().map(part).min().unwrap_or(0)..=these.iter().map(part).max().unwrap_or(0)
    };
    let own_rank = |at: &Square| board.own_rank(color, *at);
    let (files, ranks, own_ranks) =
        (extent(&|at| at.file), extent(&|at| at.rank), extent(&own_rank));
    let edges = |at: &Square| {
        let is_outer = |place: u8, size: u8| u8::from(place == 0 || place + 1 == size);
        is_outer(at.file, board.files) + is_outer(at.rank, board.ranks)
    };
    let is_dark = |at: &Square| at.file % 2 == at.rank % 2;
    let shade = if is_dark(first) { "a dark square" } else { "a light square" };
    let has_shade = |at: &Square| these.len() > 4 && is_dark(at) == is_dark(first);
    let is_boxed = |at: &Square| files.contains(&at.file) && ranks.contains(&at.rank);
    vec![if is(&|at| own_ranks.contains(&own_rank(at))) {
        band(board, own_ranks)
    } else if is(&|at| edges(at) == 2) {
        "a corner square".to_owned()
    } else if is(&|at| edges(at) > 0) {
        "an edge square".to_owned()
    } else if is(&has_shade) {
        shade.to_owned()
    } else if is(&|at| has_shade(at) && is_boxed(at)) {
        format!("{shade} of {}", listed(board, board.squares().filter(is_boxed)))
    } else {
        return rectangles(board, these.iter().copied());
    }]
}

/// Whole ranks, counted from 0 on the piece's own side.
pub fn band(board: &Board, own_ranks: RangeInclusive<u8>) -> String {
    match own_ranks.into_inner() {
        (low, high) if high + 1 == board.ranks => ranks("the last", high + 1 - low),
        (0, high) => ranks("its first", high + 1),
        (low, high) if low == high => format!("its {} rank", ordinal(low + 1)),
        (low, high) => format!("its {} to {} ranks", ordinal(low + 1), ordinal(high + 1)),
    }
}

/// "the last rank", "its first three ranks".
pub fn ranks(which: &str, count: u8) -> String {
    match count {
        1 => format!("{which} rank"),
        _ => format!("{which} {}", counted(count, "rank")),
    }
}
