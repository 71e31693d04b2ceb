//! Piece types, with what happens when they arrive on a square or meet another piece.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::{ByColor, Color, DropRule, Homes, SquareTable, Term, TermKind};
use crate::diagnostic::Span;

/// A type's place in `Variant::types`, from 0. Users count from 1, and so does the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub u16);

/// A set of types, in the order of their piece lines.
pub type TypeSet = BTreeSet<TypeId>;

impl TypeId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl Serialize for TypeId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Piece {
    pub color: Color,
    #[serde(rename = "type")]
    pub kind: TypeId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PieceType {
    pub name: String,
    pub id: String,
    /// The whole address of each side's image.
    pub image: ByColor<String>,
    pub terms: Vec<Term>,
    /// Where it may be dropped; any one rule will do. Empty if it is never dropped.
    pub drops: Vec<DropRule>,
    /// How many each side starts with in hand.
    pub hand: ByColor<u32>,
    pub morph: Option<Morph>,
    /// Its row of the capture matrix, if that has any entry.
    pub captures: Option<CaptureRow>,
    #[serde(skip)]
    pub homes: Homes,
    /// It promotes in the zone.
    pub promotes: bool,
    /// Each of its moves restarts the move limit.
    pub up_to_max_promote: bool,
    /// What it becomes by `promoOffset` or `promoPair`, if anything.
    pub promoted: Option<TypeId>,
    /// The type that goes to a hand when it is captured. Most often itself.
    pub demoted: TypeId,
    pub royal: bool,
    /// Cannot be captured.
    pub iron: bool,
    /// May not take a protected type if it could then be recaptured.
    pub protected: bool,
    /// When a type without this mark takes it, the reply may not take a piece of this type.
    pub counter_strike: bool,
    /// Types of one group cannot capture each other.
    pub anti_trade: Option<u8>,
    /// A side with no such piece left is bare.
    pub baring: bool,
    /// A side loses when the board has none of its vital pieces with this ID left.
    pub vital: bool,
    /// A blast spares it, unless it is the mover or its victim.
    pub blast_immune: bool,
    /// Taking it too lifts the ban of `protected`.
    pub bridge: bool,
    /// Its drop may not give checkmate.
    pub no_drop_mate: bool,
    /// Its piece line.
    pub span: Span,
}

impl PieceType {
    pub fn imitates(&self) -> bool {
        self.terms.iter().any(|term| matches!(term.kind, TermKind::Imitate(_)))
    }

    pub fn castles(&self) -> bool {
        self.terms.iter().any(|term| matches!(term.kind, TermKind::Castle(_)))
    }

    /// Whether `safeLeap` can bind it: a royal with an initial move other than castling, or one
    /// that may copy such a move.
    pub fn is_leaping_royal(&self) -> bool {
        self.royal && self.terms.iter().any(|term| term.is_initial_move() || term.copies())
    }

    /// A type for the place `kind` that looks like this one, and has no move and no part in any rule.
    pub fn inert(&self, kind: TypeId) -> PieceType {
        PieceType::plain(kind, self.name.clone(), self.id.clone(), self.image.clone(), self.span)
    }

    pub fn plain(
        kind: TypeId,
        name: String,
        id: String,
        image: ByColor<String>,
        span: Span,
    ) -> PieceType {
        PieceType {
            name,
            id,
            image,
            terms: Vec::new(),
            drops: Vec::new(),
            hand: Default::default(),
            morph: None,
            captures: None,
            homes: Homes::Unused,
            promotes: false,
            up_to_max_promote: false,
            promoted: None,
            demoted: kind,
            royal: false,
            iron: false,
            protected: false,
            counter_strike: false,
            anti_trade: None,
            baring: false,
            vital: false,
            blast_immune: false,
            bridge: false,
            no_drop_mate: false,
            span,
        }
    }

    /// Twins are types that players cannot tell apart.
    pub fn is_twin_of(&self, other: &PieceType) -> bool {
        self.looks() == other.looks()
    }

    /// All that players can tell a type by.
    pub fn looks(&self) -> (&str, &ByColor<String>) {
        (&self.id, &self.image)
    }
}

/// What happens to a type on each square. It has at least one entry other than `Nothing`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Morph {
    pub squares: ByColor<SquareTable<Arrival>>,
    /// The name of the region that its barred squares leave it, if there is one.
    #[serde(skip)]
    pub confined_to: Option<String>,
    pub span: Span,
}

impl Morph {
    /// Every entry that it has, some of them more than once.
    pub fn entries(&self) -> impl Iterator<Item = Arrival> {
        self.squares.white.values().chain(self.squares.black.values())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    #[default]
    Nothing,
    /// An ID, or `+`: a compulsory change, which never touches a hand.
    Become(TypeId),
    /// Chooses from this index of `Promotion::sets`.
    Choose(usize),
    /// The square is closed to this type, for moves and for drops.
    Barred,
    /// May not end there a move that takes a piece.
    NoCapture,
    Win,
    /// Wins by surviving the opponent's turn on the square.
    DelayedWin,
    /// As `Win`, but Black has one move to equal White's arrival.
    Race,
}

impl Arrival {
    pub fn is_goal(self) -> bool {
        matches!(self, Arrival::Win | Arrival::DelayedWin | Arrival::Race)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CaptureRow {
    /// For a move that takes nothing.
    pub quiet: Encounter,
    /// By the other piece's type. Each has an entry for every type.
    pub enemies: Vec<Encounter>,
    pub friends: Vec<Encounter>,
}

/// An entry of the capture matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Encounter {
    #[default]
    Normal,
    Become(TypeId),
    NoCapture,
    NoHop,
    NoCaptureOrHop,
    /// Bans the capture when the opponent could take back.
    OnlyIfSafe,
    Blast,
    /// Bans the capture once the victim has moved.
    OnlyUnmoved,
    /// The mover leaves the board too.
    Kamikaze,
    /// The victim changes colour, and appears on the square that the mover left.
    Convert,
    /// The victim appears, unmoved, on its home square.
    Reborn,
}

impl Encounter {
    pub fn may_forbid(self) -> bool {
        use Encounter::*;
        match self {
            NoCapture | NoHop | NoCaptureOrHop | OnlyIfSafe | OnlyUnmoved => true,
            Normal | Become(_) | Blast | Kamikaze | Convert | Reborn => false,
        }
    }

    /// Whether the victim comes back on the board, if there is room.
    pub fn returns(self) -> bool {
        matches!(self, Encounter::Convert | Encounter::Reborn)
    }
}

impl CaptureRow {
    pub fn entries(&self) -> impl Iterator<Item = Encounter> {
        std::iter::once(&self.quiet).chain(&self.enemies).chain(&self.friends).copied()
    }
}
