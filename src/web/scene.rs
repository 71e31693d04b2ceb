//! One page of a game, as the board shows it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::figure::{Figure, Figures};
use crate::model::{Board, Color, Piece, Square, TypeId};
use crate::verify::{Outcome, Session, site_move};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub(super) files: Vec<String>,
    pub(super) ranks: Vec<String>,
    pub(super) holes: Vec<String>,
    /// By the name of the square.
    pub(super) pieces: BTreeMap<String, Figure>,
    /// `None` if the preset keeps no hands.
    pub(super) hands: Option<Vec<Held>>,
    pub(super) to_move: Color,
    pub(super) moved_first: Color,
    pub(super) is_shuffled: bool,
    pub(super) result: Outcome,
    /// What the preset says.
    pub(super) message: Option<String>,
    pub(super) offers: Vec<Highlight>,
    /// The squares that the last move changed.
    pub(super) changed: Vec<String>,
    pub(super) log: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(super) struct Held {
    pub figure: Figure,
    pub count: u32,
}

/// A move that the preset lists. One that moves no piece has neither square.
#[derive(Debug, Serialize)]
pub(super) struct Highlight {
    pub text: String,
    /// A square or, for a drop, a label and `*`.
    pub from: Option<String>,
    pub to: Option<String>,
}

impl Scene {
    pub(super) fn new(
        session: &Session,
        before: &Session,
        figures: &Figures,
        log: Vec<String>,
    ) -> Scene {
        let variant = session.simulation.variant;
        let (board, shown) = (&variant.board, &session.page.board);
        let at = |square: Square| session.view.at(board, square);
        let is_gone = |&square: &Square| {
            shown.place(&board.name(square)).and_then(|place| shown.label_at(place)).is_none()
                || variant.brouhaha.contains(&square) && at(square).is_none()
        };
        // A twin in hand that cannot enter only counts the uses of a privilege.
        let is_piece = |kind: TypeId| {
            let mut earlier = variant.types[..kind.index()].iter();
            variant.enters_from_hand(kind) || !earlier.any(|other| other.is_twin_of(&variant[kind]))
        };
        let hands = session.view.hands.iter().filter(|(piece, _)| is_piece(piece.kind));
        let has_hands = hands.clone().next().is_some();
        // As on the site, a piece is shown with each face that it may be dropped with.
        let held = hands.filter_map(|(&piece, _)| {
            let faces = variant.drop_faces(piece.kind).map(|kind| Piece { kind, ..piece });
            let count = faces.filter_map(|face| session.view.hands.get(&face)).sum();
            (count > 0).then(|| Held { figure: figures.of(piece), count })
        });
        let offers = session.page.offered.iter().filter(|_| !session.is_over());
        Scene {
            files: (0..board.files).map(Board::file_name).collect(),
            ranks: (0..board.ranks).map(|rank| board.rank_name(rank)).collect(),
            holes: board.squares().filter(is_gone).map(|square| board.name(square)).collect(),
            pieces: (board.squares())
                .filter_map(|square| Some((board.name(square), figures.of(at(square)?))))
                .collect(),
            hands: has_hands.then(|| held.collect()),
            to_move: session.to_move,
            moved_first: variant.setup.to_move,
            is_shuffled: variant.shuffle.is_some(),
            result: Outcome::in_host(session.page.result),
            message: session.page.message.clone().filter(|said| !said.trim().is_empty()),
            offers: offers.map(|offer| Highlight::new(board, &offer.text)).collect(),
            changed: (board.squares())
                .filter(|&square| at(square) != before.view.at(board, square))
                .map(|square| board.name(square))
                .collect(),
            log,
        }
    }
}

impl Highlight {
    pub fn new(board: &Board, text: &str) -> Highlight {
        let route = site_move::route(board, text);
        let hand = || text.split_inclusive('*').next().unwrap_or_default().trim().to_owned();
        Highlight {
            text: text.to_owned(),
            from: route.map(|(from, _)| from.map_or_else(hand, |from| board.name(from))),
            to: route.map(|(_, to)| board.name(to)),
        }
    }
}
