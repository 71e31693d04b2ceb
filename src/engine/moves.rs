//! A move, with everything that it changes.

use smallvec::SmallVec;
use thin_vec::ThinVec;

use crate::model::{Encounter, Piece, PrivilegeId, Square, Step, TypeId};

pub type Squares = SmallVec<[Square; 6]>;
pub type Unloaded = ThinVec<(Square, Square)>;

/// The lists that are nearly always empty are thin, since the size of this sets the engine's speed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// `None` for a drop.
    pub from: Option<Square>,
    pub to: Square,
    pub mover: Piece,
    pub becomes: TypeId,
    /// Made in order, after the origin is emptied and the mover put on the destination.
    pub(super) edits: ThinVec<(Square, Option<Piece>)>,
    /// The victims that are put back: where each stood, and where it goes.
    pub unloaded: Unloaded,
    /// The pieces that leave the board, and where they stood before the move.
    pub taken: SmallVec<[(Square, Piece); 2]>,
    /// Those of them that are converted or reborn.
    pub(super) returns: ThinVec<Return>,
    /// What a choice, a drop or gating takes from the mover's hand.
    pub from_hand: ThinVec<TypeId>,
    /// The promoting piece, if it goes to its owner's hand.
    pub(super) to_hand: Option<TypeId>,
    pub(super) ep_squares: Squares,
    /// Under conversion, the kind of first move that this is.
    pub opening: Option<Opening>,
    /// The privilege that it uses up.
    pub privilege: Option<PrivilegeId>,
    pub win: Option<Win>,
    /// It is illegal if the mover could then be captured.
    pub must_be_safe: bool,
    /// The check rule allows at least one of its paths.
    pub(super) is_legal: bool,
    /// The square where a piece was gated from the hand.
    pub(super) gate: Option<Square>,
    /// Where the castling partner stood.
    pub partner: Option<Square>,
    pub manner: Manner,
}

/// How a move came about, beyond what the boards show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// It is copied for every term and every move, which is faster in whole words.
#[repr(align(8))]
pub struct Manner {
    pub initial: bool,
    pub exempt: bool,
    /// Its term works only from or to certain squares.
    pub zoned: bool,
    pub en_passant: bool,
    pub wraps: bool,
    pub hops: bool,
    pub relayed: bool,
    pub borrowed: bool,
    pub imitated: bool,
    pub succession: bool,
    pub by_matrix: bool,
    pub by_morph: bool,
    pub by_zone: bool,
    pub blasts: bool,
    pub burns: bool,
    pub gates: bool,
    pub kamikaze: bool,
    pub fast_castling: bool,
    /// `adjacentTrade` or `bridge` lets it take a protected piece.
    pub trades_freely: bool,
    /// The step of an initial move that is one leap, if `safeLeap` is on.
    pub leap: Option<Step>,
}

/// The two kinds of first move under the conversion rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Ordinary,
    InitialOnly,
}

/// A victim that is converted or reborn. It goes to no hand, even if it finds no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Return {
    pub stood: Square,
    pub piece: Piece,
    pub effect: Encounter,
    /// Where it has been put.
    pub square: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Win {
    AtOnce,
    AfterReply,
    /// Unless the reply wins at once too.
    UnlessEqualled,
}

impl Move {
    pub(super) fn plain(mover: Piece, from: Option<Square>, to: Square) -> Move {
        Move {
            from,
            to,
            mover,
            becomes: mover.kind,
            edits: ThinVec::new(),
            unloaded: ThinVec::new(),
            taken: SmallVec::new(),
            returns: ThinVec::new(),
            from_hand: ThinVec::new(),
            to_hand: None,
            ep_squares: SmallVec::new(),
            opening: None,
            privilege: None,
            win: None,
            must_be_safe: false,
            is_legal: false,
            gate: None,
            partner: None,
            manner: Manner::default(),
        }
    }

    /// The mover as it arrives.
    pub(super) fn arriving(&self) -> Piece {
        Piece { kind: self.becomes, ..self.mover }
    }

    /// Whether the mover is still on the board afterwards.
    pub(super) fn survives(&self) -> bool {
        self.edits.iter().all(|&(square, _)| square != self.to)
    }

    /// Whether an enemy leaves the board. A swap takes nothing.
    pub fn takes_enemy(&self) -> bool {
        self.taken.iter().any(|(_, piece)| piece.color != self.mover.color)
    }

    /// Whether a leg before the last takes a piece.
    pub fn takes_on_its_way(&self) -> bool {
        let Manner { en_passant, blasts, burns, kamikaze, .. } = self.manner;
        self.taken.iter().any(|&(square, _)| square != self.to)
            && !(en_passant || blasts || burns || kamikaze)
    }

    pub fn changes_type(&self) -> bool {
        self.becomes != self.mover.kind
    }

    /// Whether the piece that stood on `square` leaves the board.
    pub(super) fn took(&self, square: Square) -> bool {
        self.taken.iter().any(|&(stood, _)| stood == square)
    }

    /// Where the piece that stood on `square` ends up, unless it leaves the board.
    pub(super) fn carries(&self, square: Square) -> Option<Square> {
        if self.from == Some(square) {
            return self.survives().then_some(self.to);
        }
        let unloaded = self.unloaded.iter().find(|&&(source, _)| source == square);
        (!self.took(square)).then_some(unloaded.map_or(square, |&(_, target)| target))
    }
}
