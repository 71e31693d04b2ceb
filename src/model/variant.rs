//! The whole of a variant's rules.

use std::collections::BTreeSet;
use std::ops::Index;

use serde::Serialize;

use super::{
    Arrival, Board, ByColor, Castling, Choice, ChoiceTarget, Color, Encounter, Endings, Example,
    Glossary, Look, Piece, PieceType, Privilege, Promotion, RoyalLoss, Setup, Shuffle, Square,
    Step, Switch, Term, TypeId, TypeSet,
};
use crate::diagnostic::Span;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Variant {
    pub board: Board,
    pub types: Vec<PieceType>,
    pub setup: Setup,
    pub shuffle: Option<Shuffle>,
    pub castling: Castling,
    pub promotion: Promotion,
    pub holdings: Holdings,
    pub privileges: Vec<Privilege>,
    /// The type whose pair must make one initial-only and one ordinary first move.
    pub conversion: Option<TypeId>,
    pub gating: Gating,
    pub blast: Blast,
    /// An enemy that lands in the zone is removed. A variant has at most one of the three spells.
    pub burn: Option<Spell>,
    /// An enemy in the zone can neither move nor attack.
    pub freeze: Option<Spell>,
    /// An enemy cannot capture a friend in the zone.
    pub protect: Option<Spell>,
    /// The squares that turn into holes once they are empty. Each starts with a piece on it.
    pub brouhaha: BTreeSet<Square>,
    /// Those that are on.
    pub switches: BTreeSet<Switch>,
    /// The method of this name also knows of a side that has no royal.
    pub royal_loss: ByColor<RoyalLoss>,
    /// A royal's `dU` term is then a swap with a friend of this type, allowed only when mated.
    pub successor: Option<TypeId>,
    pub endings: Endings,
    /// Rules that the definition states but that nobody has defined. They are left out of the rest.
    pub undefined: Vec<Undefined>,
    #[serde(skip)]
    pub examples: Vec<Example>,
    #[serde(skip)]
    pub look: Look,
    #[serde(skip)]
    pub sources: Sources,
    #[serde(skip)]
    pub glossary: Glossary,
}

/// Where a captured piece goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Holdings {
    Gone,
    OwnersHand,
    /// It changes colour, as its `PieceType::demoted`.
    OtherHand,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Gating {
    /// `gate=`: the types that may come from the hand onto a vacated first-rank square.
    pub from_hand: Vec<TypeId>,
    /// `autoGate`: the two outer ranks only hold pieces that have yet to enter.
    pub waiting_ranks: bool,
}

/// What `Encounter::Blast` does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Blast {
    /// Distinct offsets from the destination, as the mover sees them.
    pub zone: Vec<Step>,
    pub mover_survives: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Spell {
    pub casters: TypeSet,
    /// Distinct offsets from a caster, as it sees them.
    pub zone: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Undefined {
    /// As a message names it, such as "tradeThreshold" or "the modifier t".
    pub name: String,
    pub span: Span,
    /// The nearest thing that can be written, if there is one.
    #[serde(skip)]
    pub nearest: Option<String>,
}

impl Undefined {
    /// What to do about it, where `otherwise` is how to go on without it.
    pub fn help(&self, otherwise: &str) -> String {
        match &self.nearest {
            Some(nearest) => format!("{nearest}. Otherwise {otherwise}"),
            None => otherwise.to_owned(),
        }
    }
}

/// The line of each parameter that the definition gives, so that a message can point at a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources(pub Vec<(&'static str, Span)>);

impl Sources {
    /// The last line that sets this parameter, by its usual spelling.
    pub fn of(&self, parameter: &str) -> Option<Span> {
        self.0.iter().rev().find(|(name, _)| *name == parameter).map(|&(_, span)| span)
    }
}

impl Index<TypeId> for Variant {
    type Output = PieceType;

    fn index(&self, kind: TypeId) -> &PieceType {
        &self.types[kind.index()]
    }
}

impl Variant {
    pub fn has(&self, switch: Switch) -> bool {
        self.switches.contains(&switch)
    }

    pub fn type_ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        (0..).map(TypeId).take(self.types.len())
    }

    /// The types that a shuffle may move.
    pub fn shuffled_types(&self) -> TypeSet {
        let members = self.shuffle.iter().flat_map(|shuffle| shuffle.groups.iter().flatten());
        members.map(|&(kind, _)| kind).collect()
    }

    /// Whether one in hand can be dropped or gated.
    pub fn enters_from_hand(&self, kind: TypeId) -> bool {
        self.is_droppable(kind) || self.gating.from_hand.contains(&kind)
    }

    /// Whether one in hand can be dropped, as any of its faces.
    pub fn is_droppable(&self, kind: TypeId) -> bool {
        self.drop_faces(kind).any(|face| !self[face].drops.is_empty())
    }

    /// The type itself, and then those that `Switch::DropEither` lets stand for it in a hand.
    pub fn drop_faces(&self, kind: TypeId) -> impl Iterator<Item = TypeId> {
        let is_paired = move |&other: &TypeId| {
            self[kind].promoted == Some(other) || self[other].promoted == Some(kind)
        };
        let others = self.has(Switch::DropEither).then(|| self.type_ids().filter(is_paired));
        std::iter::once(kind).chain(others.into_iter().flatten())
    }

    /// Whether pieces may move on this square: it is neither a hole nor in a waiting area.
    pub fn is_playable(&self, square: Square) -> bool {
        let waiting = square.rank == 0 || square.rank + 1 == self.board.ranks;
        !(self.board.holes.contains(&square) || self.gating.waiting_ranks && waiting)
    }

    /// `None` for a side that starts without a royal, and so has no check rule.
    pub fn royal_loss(&self, color: Color) -> Option<RoyalLoss> {
        let mut pieces = self.setup.pieces.iter().map(|placement| placement.piece);
        let has_royal = pieces.any(|piece| piece.color == color && self[piece.kind].royal);
        has_royal.then_some(self.royal_loss[color])
    }

    pub fn arrival(&self, piece: Piece, square: Square) -> Arrival {
        let morph = self[piece.kind].morph.as_ref();
        morph.map_or(Arrival::Nothing, |morph| {
            morph.squares[piece.color].get(self.board.index(square))
        })
    }

    /// The region that a type is kept in, as in "the palace", if that has a name.
    pub fn confinement(&self, kind: TypeId) -> Option<String> {
        let name = self[kind].morph.as_ref()?.confined_to.as_ref()?;
        Some(format!("the {}", name.strip_prefix("the ").unwrap_or(name)))
    }

    /// The capture matrix's entry for `mover` meeting `other`, or meeting nothing.
    pub fn encounter(&self, mover: Piece, other: Option<Piece>) -> Encounter {
        match (&self[mover.kind].captures, other) {
            (None, _) => Encounter::Normal,
            (Some(row), None) => row.quiet,
            (Some(row), Some(other)) if other.color == mover.color => {
                row.friends[other.kind.index()]
            }
            (Some(row), Some(other)) => row.enemies[other.kind.index()],
        }
    }

    /// The type that `choice` offers to a mover of type `kind`.
    pub fn chosen(&self, kind: TypeId, choice: Choice) -> Option<TypeId> {
        match choice.target {
            ChoiceTarget::Type(target) => Some(target),
            ChoiceTarget::Promoted => self[kind].promoted,
        }
    }

    /// Whether this term of this type is the swap with a successor.
    pub fn is_succession(&self, kind: TypeId, term: &Term) -> bool {
        term.leaps_only_to_friends() && self.has_successor(kind)
    }

    pub fn has_successor(&self, kind: TypeId) -> bool {
        self[kind].royal && self.successor.is_some()
    }
}
