//! A position in FEN, as the start of a game by a variant's rules.

mod board;
mod rights;
#[cfg(test)]
mod tests;

use crate::diagnostic::Diagnostic;
use crate::findings::quoted;
use crate::model::{Color, Setup, Square, Variant};

pub use rights::open_en_passant;

/// The variant with this position as its setup, and the e.p. square, for `open_en_passant`.
pub fn read(variant: &Variant, text: &str) -> Result<(Variant, Option<Square>), Diagnostic> {
    // An ID in braces may hold a space.
    let text = text.trim();
    let ids_end = text.rfind(['}', ']']).unwrap_or(0);
    let (placement, rest) =
        text.split_at(text[ids_end..].find(' ').map_or(text.len(), |at| ids_end + at));
    let (rows, hand) = match placement.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
        Some((rows, hand)) => (rows.trim_end(), Some(hand)),
        None => (placement, None),
    };
    let mut fields = rest.split_whitespace();
    let to_move = match fields.next() {
        None | Some("w") => Color::White,
        Some("b") => Color::Black,
        Some(other) => {
            return Err(fault(format!("the side to move is {}, not `w` or `b`", quoted(other))));
        }
    };
    let pieces = board::pieces(variant, rows)?;
    let setup = Setup { pieces, to_move, last_move: None };
    let mut start = Variant { setup, shuffle: None, ..variant.clone() };
    if let Some(hand) = hand {
        board::fill_hands(variant, hand, &mut start.types)?;
    }
    let is_held = |square: &Square| start.setup.pieces.iter().any(|put| put.square == *square);
    let closed;
    (start.brouhaha, closed) = variant.brouhaha.iter().copied().partition(is_held);
    start.board.holes.extend(closed);
    if let Some(rights) = fields.next() {
        rights::castling(&mut start, rights)?;
    }
    let passed = fields.next().filter(|&name| name != "-").map(|name| {
        let unknown = || fault(format!("the e.p. square {} is not on the board", quoted(name)));
        variant.board.square_named(name).ok_or_else(unknown)
    });
    let passed = passed.transpose()?;
    // The two move counters say nothing of the position.
    match fields.enumerate().find(|&(index, count)| index > 1 || count.parse::<u32>().is_err()) {
        Some((_, surplus)) => Err(fault(format!("{} follows the last field", quoted(surplus)))),
        None => Ok((start, passed)),
    }
}

fn fault(why: String) -> Diagnostic {
    Diagnostic::error("bad-fen", format!("in the FEN, {why}")).help(
        "write the board from the top rank down, with long IDs in braces; then perhaps a hand, \
         the side to move, the castling rights and the e.p. square, as in `4k3/8/8/8/8/8/8/4K2R[Nn] w K -`",
    )
}
