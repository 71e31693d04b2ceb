//! The board on which one piece shows its moves.

use super::picture::Picture;
use crate::engine::Study;
use crate::model::{
    Board, Color, Gating, Leg, Piece, PieceType, Placement, Range, Setup, Square, Term, TermKind,
    TypeId, Variant, Wrap, Zone,
};

/// The most squares shown on each side of the piece.
const WIDEST: i16 = 9;

const MOVER: Piece = Piece { color: Color::White, kind: TypeId(0) };
/// Pieces with no moves, to block, screen or be taken.
pub const FRIEND: Piece = Piece { color: Color::White, kind: TypeId(1) };
pub const ENEMY: Piece = Piece { color: Color::Black, kind: TypeId(1) };
pub const ENEMY_ROYAL: Piece = Piece { color: Color::Black, kind: TypeId(2) };

pub struct Stage {
    pub study: Study,
    pub board: Board,
    pub from: Square,
    /// The type, less the terms that no picture can show.
    pub piece: PieceType,
    /// The corners of what is shown of an open board. `None` on the variant's own board.
    window: Option<(Square, Square)>,
}

impl Stage {
    /// An open board around the piece or, if its moves depend on where it stands, the real one.
    pub fn new(variant: &Variant, kind: TypeId) -> Stage {
        let is_drawn = |term: &&Term| {
            matches!(term.kind, TermKind::Paths(_) | TermKind::Anywhere(_))
                && !variant.is_succession(kind, term)
                && term.only_to.is_none()
                && term.only_from.as_ref().is_none_or(Zone::is_home)
        };
        let terms = variant.usable_terms(kind).filter(is_drawn).cloned().collect();
        let mut piece = PieceType { terms, ..variant[kind].inert(MOVER.kind) };
        let (board, from, window) = match home(variant, kind, &piece) {
            Some(from) => (variant.board.clone(), from, None),
            None => open_board(&piece, &variant.board),
        };
        for term in &mut piece.terms {
            // It shows as a first move, and the piece's card tells the difference.
            term.initial |= term.privilege.take().is_some() || term.only_from.is_some();
        }
        let extra = piece.inert(FRIEND.kind);
        let pieces = vec![Placement { square: from, piece: MOVER, unmoved: true }];
        let alone = Variant {
            board: board.clone(),
            types: vec![piece.clone(), extra.clone(), PieceType { royal: true, ..extra }],
            setup: Setup { pieces, to_move: Color::White, last_move: None },
            ..plain_rules(variant)
        };
        Stage { study: Study::new(alone, from), board, from, piece, window }
    }

    /// The board with just the piece on it.
    pub fn picture(&self, caption: &str, label: &str) -> Picture {
        let mut picture = match self.window {
            Some(corners) => Picture::window(caption, corners),
            None => Picture::whole(caption, &self.board),
        };
        picture.man(self.from, Color::White, label);
        picture
    }

    /// A bound on the work of trying a piece on every square.
    pub fn cost(&self) -> u64 {
        self.piece.routes(&self.board).max(1).saturating_mul(self.board.area() as u64)
    }
}

/// The variant with no types, and no rule that names one.
fn plain_rules(variant: &Variant) -> Variant {
    Variant {
        board: variant.board.clone(),
        types: Vec::new(),
        setup: variant.setup.clone(),
        shuffle: None,
        castling: Default::default(),
        promotion: variant.promotion.clone(),
        holdings: variant.holdings,
        privileges: Vec::new(),
        conversion: None,
        gating: Gating::default(),
        blast: Default::default(),
        burn: None,
        freeze: None,
        protect: None,
        brouhaha: Default::default(),
        switches: Default::default(),
        royal_loss: variant.royal_loss,
        successor: None,
        endings: variant.endings.clone(),
        undefined: Vec::new(),
        examples: Vec::new(),
        look: Default::default(),
        sources: Default::default(),
        glossary: Default::default(),
    }
}

/// Where to show a piece whose moves depend on the edges or on its square.
fn home(variant: &Variant, kind: TypeId, piece: &PieceType) -> Option<Square> {
    let any_leg = |fits: fn(&Leg) -> bool| piece.terms.iter().flat_map(Term::legs).any(fits);
    let feels_edge = any_leg(|leg| leg.wrap != Wrap::None || leg.ends.off_board);
    let feels_rank = any_leg(|leg| matches!(leg.range, Range::OwnHalf { .. }))
        || piece.terms.iter().any(|term| term.only_from.is_some());
    let board = &variant.board;
    let wanted =
        Square { file: if feels_edge { 0 } else { board.files / 2 }, rank: board.ranks / 2 };
    let distance =
        |square: &Square| square.file.abs_diff(wanted.file) + square.rank.abs_diff(wanted.rank);
    let own = variant.setup.pieces.iter().filter(|put| put.piece == Piece { kind, ..MOVER });
    let start = own.map(|put| put.square).filter(|_| feels_rank).min_by_key(distance);
    let open = || board.squares().filter(|&square| variant.is_playable(square));
    start.or_else(|| open().min_by_key(distance)).filter(|_| feels_edge || feels_rank)
}

/// A window wide enough for each bounded move and two steps of a ride, with a margin that is not
/// shown, so that a ride runs off the edge.
fn open_board(piece: &PieceType, real: &Board) -> (Board, Square, Option<(Square, Square)>) {
    let stride = |leg: &Leg| leg.step.x.abs().max(leg.step.y.abs());
    let extent = |path: &Vec<Leg>| {
        let (mut x, mut y, mut furthest) = (0, 0, 0);
        for leg in path {
            let steps = match leg.range {
                // A bounded slide is seen to stop short of the edge.
                Range::UpTo(steps @ 2..) => i64::from(steps) + 1,
                Range::UpTo(steps) | Range::Exactly(steps) => steps.into(),
                _ => 2,
            };
            x += i64::from(leg.step.x) * steps;
            y += i64::from(leg.step.y) * steps;
            furthest = x.abs().max(y.abs()).max(furthest);
        }
        i16::try_from(furthest).unwrap_or(WIDEST)
    };
    let paths = || piece.terms.iter().flat_map(Term::paths);
    let room = i16::from(real.files.max(real.ranks)) - 1;
    let longest_leap = paths().flatten().map(stride).max().unwrap_or(1).min(room);
    let furthest = paths().map(extent).max().unwrap_or(0).min(room);
    let shown = furthest.clamp(3, WIDEST).max(longest_leap);
    let narrow = |count: i16| u8::try_from(count).unwrap_or(u8::MAX);
    let margin = longest_leap.clamp(1, 4);
    let (side, middle) = (narrow(2 * (shown + margin) + 1), narrow(shown + margin));
    let corner = |at: i16| Square { file: narrow(at), rank: narrow(at) };
    let board = Board { files: side, ranks: side, first_rank: 1, holes: Default::default() };
    let window = (corner(margin), corner(margin + 2 * shown));
    (board, Square { file: middle, rank: middle }, Some(window))
}
