//! The rules that linked twins carry out.

use super::{Arrival, Changes, Encounter, Holdings, Piece, Term, TypeId, Variant};

/// A move that the pieces of one type may make only so often between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Privilege {
    /// `None` if captures can bring it back.
    pub uses: Option<u32>,
}

impl Variant {
    /// What the morph of `piece` rations by choosing from `set`, if that has only twins from the hand.
    pub fn privilege(&self, piece: Piece, set: usize) -> Option<Privilege> {
        let (twins, choices) = (self.promotion.twins_with(piece.kind), &self.promotion.sets[set]);
        let mut uses = 0;
        for &choice in choices {
            let twin = self.chosen(piece.kind, choice).filter(|twin| twins.contains(twin))?;
            uses +=
                (choice.from_hand && choice.allowed_at(1)).then(|| self[twin].hand[piece.color])?;
        }
        let uses = (self.holdings == Holdings::Gone).then_some(uses);
        (!choices.is_empty()).then_some(Privilege { uses })
    }

    /// The type that this one was, if it is a twin that has lost a move by making it.
    pub fn spent_from(&self, kind: TypeId) -> Option<TypeId> {
        let lacks = |term: &Term| self[kind].terms.iter().all(|own| own.kind != term.kind);
        let source = self.only_source(kind)?;
        let mut spending = self[source].terms.iter().filter(|term| !term.exempt).peekable();
        (spending.peek().is_some() && spending.all(lacks)).then_some(source)
    }

    /// Whether the matrix keeps `mover` from `victim` only because that has moved, and so has
    /// become a twin.
    pub fn bans_for_having_moved(&self, mover: Piece, victim: Piece) -> bool {
        let is_banned = |kind| {
            let entry = self.encounter(mover, Some(Piece { kind, ..victim }));
            matches!(entry, Encounter::NoCapture | Encounter::NoCaptureOrHop)
        };
        let always_turns = |source: TypeId| {
            let piece = &self[source];
            let turns = |entry| entry == Arrival::Become(victim.kind);
            piece.morph.as_ref().is_some_and(|morph| morph.entries().all(turns))
                && piece.terms.iter().all(|term| !term.exempt)
        };
        is_banned(victim.kind)
            && self.only_source(victim.kind).is_some_and(|it| always_turns(it) && !is_banned(it))
    }

    /// The linked twin that turns into `kind`, if there is just one, and none starts as `kind`.
    fn only_source(&self, kind: TypeId) -> Option<TypeId> {
        let twins = self.promotion.twins_with(kind);
        let turns = |&other: &TypeId| {
            let Changes { types, sets } = Changes::of(self, other);
            let mut choices = sets.iter().flat_map(|&set| &self.promotion.sets[set]);
            types.contains(&kind) || choices.any(|&it| self.chosen(other, it) == Some(kind))
        };
        let mut sources = twins.iter().copied().filter(|&other| other != kind).filter(turns);
        let source = sources.next().filter(|_| sources.next().is_none())?;
        let starts = self.setup.pieces.iter().any(|put| put.piece.kind == kind);
        // A promotion gives the first twin, which has then done nothing.
        (!starts && twins.first() != Some(&kind)).then_some(source)
    }
}
