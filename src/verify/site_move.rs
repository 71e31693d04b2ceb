//! Moves as they are entered on the site: `P e2-e4`, `P e7-e8; Q-e8`, `P*e4`.

use super::session::{Session, Simulation};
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
    let (from, to) = step(first)?;
    let onward = |at, (from, to)| if from == at { to } else { at };
    Some((Some(from), parts.filter_map(step).fold(to, onward)))
}

/// How a player types a move of our notation, if its squares and IDs exist.
pub fn from_notation(session: &Session, text: &str) -> Option<String> {
    let Simulation { variant, preset, .. } = session.simulation;
    let board = &variant.board;
    let label = |id: &str, color| {
        let id = id.split('#').next()?;
        let kind = variant.type_ids().find(|&kind| variant[kind].id.eq_ignore_ascii_case(id))?;
        Some(preset.labels.of(Piece { color, kind }))
    };
    let square = |name: &str| board.square_named(name).map(|square| board.name(square));
    let mut parts = text.split(',');
    let first = parts.next()?;
    let mut typed = match first.rsplit_once('@') {
        Some((id, to)) => format!("{}*{}", label(id, session.to_move)?, square(to)?),
        None => {
            let (squares, id) =
                first.split_once('=').map_or((first, None), |(s, id)| (s, Some(id)));
            let (from, to) = route(board, squares)?;
            let (from, to, mover) =
                (board.name(from?), board.name(to), session.view.at(board, from?)?);
            let promotion = match id {
                Some(id) => format!("; {}-{to}", label(id, mover.color)?),
                None => String::new(),
            };
            format!("{} {from}-{to}{promotion}", preset.labels.of(mover))
        }
    };
    for part in parts {
        typed += &match part.rsplit_once('@') {
            Some((id, on)) => {
                let color = if id == id.to_uppercase() { Color::White } else { Color::Black };
                format!("; {}-{}", label(id, color)?, square(on)?)
            }
            None => format!("; @-{}", square(part.strip_prefix('x')?)?),
        };
    }
    Some(typed)
}
