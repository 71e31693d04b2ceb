//! The rights that a FEN states: to castle, and to capture en passant.

use super::fault;
use crate::diagnostic::Diagnostic;
use crate::engine::Game;
use crate::findings::quoted;
use crate::model::{Board, Color, Placement, Setup, Square, TermKind, Variant};

/// Marks as moved each partner that `rights` does not name, as `K`, `Q` or by its file.
pub fn castling(variant: &mut Variant, rights: &str) -> Result<(), Diagnostic> {
    let mut unused: Vec<char> = rights.chars().filter(|&letter| letter != '-').collect();
    let mut marks = Vec::new();
    let kings = variant.setup.pieces.iter().filter(|put| variant[put.piece.kind].castles());
    for king in kings.filter(|king| king.unmoved || variant.castling.fischer.is_some()) {
        let partners = partners(variant, king);
        for &square in &partners {
            let is_high = square.file > king.square.file;
            let is_outer =
                |other: &Square| (other.file > square.file) != is_high || *other == square;
            let wing = (variant.castling.fischer.is_none() || partners.iter().all(is_outer))
                .then_some(if is_high { 'K' } else { 'Q' });
            let file = Board::file_name(square.file)
                .parse()
                .ok()
                .filter(|letter| !matches!(letter, 'k' | 'q'));
            let letters =
                [wing, file].into_iter().flatten().map(|letter: char| match king.piece.color {
                    Color::White => letter.to_ascii_uppercase(),
                    Color::Black => letter.to_ascii_lowercase(),
                });
            let letters: Vec<char> = letters.filter(|&letter| rights.contains(letter)).collect();
            unused.retain(|letter| !letters.contains(letter));
            marks.push((square, !letters.is_empty()));
            marks.extend((!letters.is_empty()).then_some((king.square, true)));
        }
    }
    if let Some(right) = unused.first() {
        let right = quoted(&right.to_string());
        return Err(fault(format!(
            "the castling right {right} has no king and partner on their starting squares"
        )));
    }
    for put in &mut variant.setup.pieces {
        let mark = marks.iter().find(|(square, _)| *square == put.square);
        put.unmoved = mark.map_or(put.unmoved, |&(_, unmoved)| unmoved);
    }
    Ok(())
}

/// After a shuffle they may stand anywhere on the king's rank.
fn partners(variant: &Variant, king: &Placement) -> Vec<Square> {
    let is_partner = |put: &&Placement| match variant.castling.fischer {
        Some(fischer) => put.piece.kind == fischer.partner,
        None => variant[king.piece.kind].terms.iter().any(|term| {
            matches!(&term.kind, TermKind::Castle(castle)
                if put.unmoved && variant.on_partner_file(king.piece.color, castle, put.square))
        }),
    };
    let beside = variant.setup.pieces.iter().filter(|put| {
        (put.piece.color, put.square.rank) == (king.piece.color, king.square.rank) && *put != king
    });
    beside.filter(is_partner).map(|put| put.square).collect()
}

/// The same position, in which the last move has just passed over this square.
///
/// No preset can be told of an e.p. right, so that move is taken back, for each game to replay.
pub fn open_en_passant(variant: Variant, passed: Square) -> Result<Variant, Diagnostic> {
    let Setup { pieces, to_move, .. } = &variant.setup;
    let movers = pieces.iter().filter(|put| put.piece.color != *to_move && put.square != passed);
    let nearby = movers.filter_map(|mover| Some((mover, heading(mover.square, passed)?)));
    let mut nearby: Vec<_> = nearby.collect();
    let distance = |at: Square| at.file.abs_diff(passed.file).max(at.rank.abs_diff(passed.rank));
    nearby.sort_by_key(|(mover, _)| distance(mover.square));
    // Only the nearest piece in each direction can have come over it.
    let mut tried = std::collections::BTreeSet::new();
    for (mover, (x, y)) in nearby.into_iter().filter(|&(_, heading)| tried.insert(heading)) {
        let (file, rank) = (i16::from(passed.file), i16::from(passed.rank));
        let beyond =
            (1..).map_while(|steps| variant.board.square_at(file + steps * x, rank + steps * y));
        let is_free =
            |&at: &Square| variant.is_playable(at) && pieces.iter().all(|put| put.square != at);
        for from in beyond.take_while(is_free) {
            let back = |put: &Placement| match put == mover {
                true => Placement { square: from, unmoved: true, ..*put },
                false => *put,
            };
            let mut pieces: Vec<_> = pieces.iter().map(back).collect();
            pieces.sort_by_key(|put| put.square);
            let setup = Setup { pieces, to_move: !*to_move, last_move: Some((from, mover.square)) };
            let earlier = Variant { setup, ..variant.clone() };
            let game = Game::new(&earlier);
            if game.position().en_passant_squares().contains(&passed) {
                let matters = game.legal().iter().any(|mv| mv.manner.en_passant);
                return Ok(if matters { earlier } else { variant });
            }
        }
    }
    let passed = variant.board.name(passed);
    Err(fault(format!("no last move can have left an e.p. right on {passed}")))
}

/// The king's step that leads from one square to the other, if they share a line.
fn heading(from: Square, to: Square) -> Option<(i16, i16)> {
    let (x, y) =
        (i16::from(to.file) - i16::from(from.file), i16::from(to.rank) - i16::from(from.rank));
    (x == 0 || y == 0 || x.abs() == y.abs()).then_some((x.signum(), y.signum()))
}
