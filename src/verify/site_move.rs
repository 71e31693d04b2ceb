//! Moves as they are entered on the site: `P e2-e4`, `P e7-e8; Q-e8`, `P*e4`, `P !j1-e4`.

use super::session::Session;
use crate::emit::Labels;
use crate::engine::Game;
use crate::model::notation::Written;
use crate::model::{Board, Color, Piece, Square};

/// The origin, which a drop lacks, and the destination.
pub type Route = (Option<Square>, Square);

/// Where the mover of an entered move starts and ends. It may get there in several parts.
pub fn route(board: &Board, text: &str) -> Option<Route> {
    let step = |part: &str| {
        let (from, to) = part.split_whitespace().next_back()?.split_once('-')?;
        Some((board.square_named(from)?, board.square_named(to)?))
    };
    let mut parts = text.split(';');
    let first = parts.next()?;
    if let Some((_, to)) = first.split_once('*') {
        return Some((None, board.square_named(to.trim())?));
    }
    if let Some((_, to)) = first.rsplit_once('-').filter(|(from, _)| from.contains('!')) {
        return Some((None, board.square_named(to.trim())?));
    }
    let (from, to) = step(first)?;
    let onward = |at, (from, to)| if from == at { to } else { at };
    Some((Some(from), parts.filter_map(step).fold(to, onward)))
}

/// What stands on a square after a move of this game.
pub fn after(written: &Written, game: &Game, square: Square) -> Option<Piece> {
    match written.parts.iter().find(|(changed, _)| *changed == square) {
        Some(&(_, content)) => content,
        None if square == written.to => Some(Piece { kind: written.becomes, ..written.mover }),
        None if Some(square) == written.from => None,
        None => game.position().piece_at(square),
    }
}

/// A move with all of its parts.
pub fn typed(board: &Board, labels: &Labels, written: &Written) -> String {
    let &Written { from, to, mover, becomes, .. } = written;
    let (label, arriving) = (labels.of(mover), Piece { kind: becomes, ..mover });
    let first = match from {
        Some(from) => format!("{label} {}-{}", board.name(from), board.name(to)),
        None => format!("{label}*{}", board.name(to)),
    };
    let promotion = (labels.of(arriving) != label).then_some((to, Some(arriving)));
    let part = |&(square, piece): &(Square, Option<Piece>)| {
        format!("; {}-{}", piece.map_or("@", |piece| labels.of(piece)), board.name(square))
    };
    first + &promotion.iter().chain(&written.parts).map(part).collect::<String>()
}

/// Reads our notation without knowing which moves exist, so that a preset can say why it refuses.
pub fn from_notation(session: &Session, text: &str) -> Option<Written> {
    let variant = session.simulation.variant;
    let board = &variant.board;
    let kind = |id: &str| {
        let id = id.split('#').next()?;
        variant.type_ids().find(|&kind| variant[kind].id.eq_ignore_ascii_case(id))
    };
    let part = |part: &str| match part.rsplit_once('@') {
        Some((id, on)) => {
            let color = if id == id.to_uppercase() { Color::White } else { Color::Black };
            Some((board.square_named(on)?, Some(Piece { color, kind: kind(id)? })))
        }
        None => Some((board.square_named(part.strip_prefix('x')?)?, None)),
    };
    let mut parts = text.split(',');
    let (first, parts) = (parts.next()?, parts.map(part).collect::<Option<_>>()?);
    if let Some((id, to)) = first.rsplit_once('@') {
        let mover = Piece { color: session.to_move, kind: kind(id)? };
        return Some(Written {
            from: None,
            to: board.square_named(to)?,
            mover,
            becomes: mover.kind,
            parts,
        });
    }
    let (squares, id) =
        first.split_once('=').map_or((first, None), |(squares, id)| (squares, Some(id)));
    let (from, to) = route(board, squares)?;
    let mover = session.view.at(board, from?)?;
    Some(Written { from, to, mover, becomes: id.map_or(Some(mover.kind), kind)?, parts })
}
