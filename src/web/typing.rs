//! Moves as chess players type them, such as `1. e2-e4`, `Ng1-f3`, `Nf3` and `Resign`.

use super::read_log;
use crate::model::{Board, Square};
use crate::verify::{Session, site_move};

const COMMANDS: [(&str, &str); 7] = [
    ("resign", "resign"),
    ("resigns", "resign"),
    ("draw", "drawn"),
    ("drawn", "drawn"),
    ("won", "won"),
    ("lost", "lost"),
    ("pass", "pass"),
];
const HOW: &str = "write a move by its squares, as e2-e4 or e7-e8=Q, and a drop as N@f3; \
                   to castle, move the king";

/// The move in the site's notation or in ours.
pub fn tidied(session: &Session, typed: &str) -> Result<String, String> {
    if session.page.offered.iter().any(|offer| offer.text == typed) {
        return Ok(typed.to_owned());
    }
    let moves = read_log(&typed.replace(['–', '—'], "-").replace(" - ", "-"))?;
    let text = match &moves[..] {
        [] => return Err(HOW.to_owned()),
        [text] => text.trim_end_matches(['+', '#', '!', '?']),
        _ => return Err("type one move at a time, or use Paste a log".to_owned()),
    };
    if let Some((_, command)) = COMMANDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
        return Ok((*command).to_owned());
    }
    let board = &session.simulation.variant.board;
    let (head, tail) = text.split_at(text.find(['=', ',']).unwrap_or(text.len()));
    if head.contains([';', '*', '@', '!']) || site_move::route(board, head).is_some() {
        return Ok(text.to_owned());
    }
    let (rest, to) = last_square(board, head).ok_or_else(|| match head.rsplit_once('-') {
        Some((_, to)) if to.ends_with(|digit: char| digit.is_ascii_digit() && digit != '0') => {
            format!("the board has no square {to}")
        }
        _ => HOW.to_owned(),
    })?;
    let from = origin(session, rest.trim_end_matches(['-', 'x', ':', ' ']), to)?;
    Ok(format!("{}-{}{tail}", board.name(from), board.name(to)))
}

/// `text` names a square, a piece, a pawn's file, or a piece and then a square or a file.
fn origin(session: &Session, text: &str, to: Square) -> Result<Square, String> {
    let variant = session.simulation.variant;
    let (board, labels) = (&variant.board, &session.simulation.preset.labels);
    let holds = |square, name: &str| {
        session.view.at(board, square).is_some_and(|piece| {
            [&variant[piece.kind].id, labels.of(piece)]
                .iter()
                .any(|spelling| spelling.eq_ignore_ascii_case(name))
        })
    };
    if let Some((name, from)) = last_square(board, text) {
        return match session.view.at(board, from) {
            Some(piece) if !name.trim().is_empty() && !holds(from, name.trim()) => {
                let (square, kind) = (board.name(from), &variant[piece.kind]);
                Err(format!("on {square} stands the {} ({}), not {name}", kind.name, kind.id))
            }
            _ => Ok(from),
        };
    }
    let (name, file) = text.split_at(text.find(char::is_lowercase).unwrap_or(text.len()));
    let name = if name.is_empty() { "P" } else { name };
    let routes =
        session.page.offered.iter().filter_map(|offer| site_move::route(board, &offer.text));
    let mut origins: Vec<_> = (routes.filter(|&(_, end)| end == to).filter_map(|(from, _)| from))
        .filter(|&from| holds(from, name) && board.name(from).starts_with(file))
        .collect();
    origins.dedup();
    match origins[..] {
        [from] => Ok(from),
        [] => Err(format!("the preset lists no such move to {}; {HOW}", board.name(to))),
        _ => Err(format!("more than one piece can go to {}; {HOW}", board.name(to))),
    }
}

/// The square that `text` ends with, and what stands before it.
fn last_square<'t>(board: &Board, text: &'t str) -> Option<(&'t str, Square)> {
    let letters = text.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
    [2, 1].into_iter().find_map(|length| {
        let (before, name) = text.split_at_checked(letters.checked_sub(length)?)?;
        Some((before, board.square_named(name)?))
    })
}
