//! The pieces of a FEN, on the board and in hand.

use super::fault;
use crate::diagnostic::Diagnostic;
use crate::findings::quoted;
use crate::model::{Arrival, Color, Piece, PieceType, Placement, Square, TypeId, Variant};

/// What stands for the next squares of a rank.
enum Cell<'t> {
    Empty(usize),
    Label(&'t str),
}

fn cells(mut text: &str) -> impl Iterator<Item = Cell<'_>> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let end = match first {
            '0'..='9' => text.find(|letter: char| !letter.is_ascii_digit()),
            '{' => text.find('}').map(|close| close + 1),
            // A promoted piece of shogi needs no braces.
            '+' => text.char_indices().nth(2).map(|(at, _)| at),
            _ => Some(first.len_utf8()),
        };
        let cell;
        (cell, text) = text.split_at(end.unwrap_or(text.len()));
        Some(match first {
            '0'..='9' => Cell::Empty(cell.parse::<u16>().unwrap_or(u16::MAX).into()),
            // The site writes a hole as `-`, and Fairy-Stockfish as `*`.
            '-' | '*' => Cell::Empty(1),
            _ => Cell::Label(
                cell.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(cell),
            ),
        })
    })
}

/// The side, and the types that have this ID. `N#7` is type 7 alone.
fn labelled(variant: &Variant, label: &str) -> Result<(Color, Vec<TypeId>), Diagnostic> {
    let of_side = |color: Color| {
        let fits = |&kind: &TypeId| {
            let id = &variant[kind].id;
            let id = if color == Color::Black { id.to_lowercase() } else { id.clone() };
            label
                .strip_prefix(&id)
                .is_some_and(|rest| rest.is_empty() || rest == format!("#{}", kind.number()))
        };
        let kinds: Vec<_> = variant.type_ids().filter(fits).collect();
        (!kinds.is_empty()).then_some((color, kinds))
    };
    let found = Color::BOTH.into_iter().find_map(of_side);
    found.ok_or_else(|| fault(format!("{} is the ID of no piece", quoted(label))))
}

/// In the order of `Square`.
pub fn pieces(variant: &Variant, text: &str) -> Result<Vec<Placement>, Diagnostic> {
    let board = &variant.board;
    let rows: Vec<&str> = text.split('/').collect();
    if rows.len() != usize::from(board.ranks) {
        return Err(fault(format!("the number of ranks is {}, not {}", rows.len(), board.ranks)));
    }
    let mut pieces = Vec::new();
    for (row, rank) in rows.into_iter().zip((0..board.ranks).rev()) {
        let width = |cell: Cell| if let Cell::Empty(count) = cell { count } else { 1 };
        let written: usize = cells(row).map(width).sum();
        if written != usize::from(board.files) {
            let rank = board.rank_name(rank);
            return Err(fault(format!("rank {rank} has {written} squares, not {}", board.files)));
        }
        let mut file = 0;
        for cell in cells(row) {
            if let Cell::Label(label) = cell {
                pieces.push(placed(variant, label, Square { file, rank })?);
            }
            file += width(cell) as u8;
        }
    }
    pieces.sort_by_key(|put| put.square);
    Ok(pieces)
}

/// Of twins it is the one that starts on the square, or else the first, as its morph leaves it.
fn placed(variant: &Variant, label: &str, square: Square) -> Result<Placement, Diagnostic> {
    if variant.board.holes.contains(&square) {
        return Err(fault(format!("a piece stands on the hole {}", variant.board.name(square))));
    }
    let (color, kinds) = labelled(variant, label)?;
    let starting = variant.setup.pieces.iter().filter(|put| put.piece.color == color);
    let mut starting = starting.filter(|put| kinds.contains(&put.piece.kind));
    if let Some(&at_home) = starting.clone().find(|put| put.square == square) {
        return Ok(at_home);
    }
    let first = starting.next().map_or(Piece { color, kind: kinds[0] }, |put| put.piece);
    let always_morphs = variant[first.kind].terms.iter().all(|term| !term.exempt);
    let kind = match variant.arrival(first, square) {
        Arrival::Become(twin) if always_morphs && kinds.contains(&twin) => twin,
        _ => first.kind,
    };
    Ok(Placement { square, piece: Piece { color, kind }, unmoved: false })
}

/// A label stands for the first type with its ID that the side starts with. The counts of twins
/// that start nowhere are privileges, and stay.
pub fn fill_hands(
    variant: &Variant,
    text: &str,
    types: &mut [PieceType],
) -> Result<(), Diagnostic> {
    let mut seen = std::collections::HashSet::new();
    for (piece, kind) in types.iter_mut().zip(variant.type_ids()) {
        let starts = variant.setup.pieces.iter().any(|put| put.piece.kind == kind);
        if seen.insert(variant[kind].looks()) || starts {
            piece.hand = Default::default();
        }
    }
    for cell in cells(text).filter(|_| text != "-") {
        let Cell::Label(label) = cell else {
            return Err(fault("the hand holds a count, and not each piece's ID".to_owned()));
        };
        let (color, kinds) = labelled(variant, label)?;
        let own = variant.setup.pieces.iter().filter(|put| put.piece.color == color);
        let starting = own.map(|put| put.piece.kind).filter(|kind| kinds.contains(kind)).min();
        types[starting.unwrap_or(kinds[0]).index()].hand[color] += 1;
    }
    Ok(())
}
