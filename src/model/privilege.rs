//! How to speak of the rules that linked twins carry out: of the game, and not of the trick.

use super::{
    Arrival, Changes, Color, Encounter, Holdings, Leg, Morph, Piece, Prey, Range, Term, TermKind,
    TypeId, Variant,
};

/// What a piece does by the terms that turn it into a twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    /// "swap"
    pub to_do: &'static str,
    /// "swapped"
    pub done: &'static str,
}

/// A deed that the pieces of one type may do only so often between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Privilege {
    pub deed: Deed,
    /// `None` if captures can bring it back.
    pub uses: Option<u32>,
}

impl Variant {
    /// The name that players know a type by. Linked twins go by that of the first.
    pub fn public_name(&self, kind: TypeId) -> &str {
        let piece = &self[*self.promotion.twins_with(kind).first().unwrap_or(&kind)];
        if piece.name.is_empty() { &piece.id } else { &piece.name }
    }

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
        (!choices.is_empty()).then(|| Privilege { deed: self.deed(piece.kind), uses })
    }

    /// Why `piece` is refused a move for which `set` has nothing left, if that is a privilege.
    pub fn spent_privilege_words(&self, piece: Piece, set: usize) -> Option<String> {
        let Privilege { deed: Deed { to_do, done }, uses } = self.privilege(piece, set)?;
        let name = self.public_name(piece.kind);
        let article = if name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        Some(match uses {
            Some(0) => format!("no {name} of this side may {to_do}"),
            Some(1) => {
                format!("{article} {name} has already {done}, and that is allowed only once")
            }
            Some(uses) => {
                format!("{article} {name} has already {done} {uses} times, and no more are allowed")
            }
            None => format!("{article} {name} may not {to_do} at present, as no such move is left"),
        })
    }

    /// What every piece of this type has done, if it is a twin that has lost a move by making it.
    pub fn spent_deed(&self, kind: TypeId) -> Option<Deed> {
        let lacks = |term: &Term| self[kind].terms.iter().all(|own| own.kind != term.kind);
        let source = self.only_source(kind)?;
        let mut spending = self[source].terms.iter().filter(|term| !term.exempt).peekable();
        (spending.peek().is_some() && spending.all(lacks)).then(|| self.deed(source))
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

    /// "swap with" or "take": what `mover` does to a piece of `color` where the matrix has a say.
    pub fn capture_verb(&self, mover: Piece, color: Color) -> &'static str {
        let reaches = |term: &&Term| {
            let takes = |leg: &Leg| match color == mover.color {
                true => leg.ends.friend,
                false => leg.ends.enemy != Prey::None,
            };
            !matches!(term.kind, TermKind::Paths(_) | TermKind::Castle(_)) || term.legs().any(takes)
        };
        let judged = self[mover.kind].terms.iter().filter(|term| !term.exempt);
        let mut terms = judged.filter(reaches).peekable();
        if terms.peek().is_some() && terms.all(is_swap) { "swap with" } else { "take" }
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

    fn deed(&self, kind: TypeId) -> Deed {
        let piece = &self[kind];
        let is_uniform = |morph: &Morph| morph.entries().count() == 1;
        let all = |fits: fn(&Term) -> bool| {
            piece.morph.as_ref().is_some_and(is_uniform)
                && piece.terms.iter().all(|term| term.exempt || fits(term))
        };
        let (to_do, done) = if all(is_swap) {
            ("swap", "swapped")
        } else if all(is_leap) {
            ("make its special leap", "made its special leap")
        } else {
            ("make its special move", "made its special move")
        };
        Deed { to_do, done }
    }
}

fn has_only_single_legs(term: &Term, fits: fn(&Leg) -> bool) -> bool {
    !term.paths().is_empty()
        && term.paths().iter().all(|path| matches!(&path[..], [leg] if fits(leg)))
}

fn is_swap(term: &Term) -> bool {
    has_only_single_legs(term, |leg| leg.unloads && !leg.ends.empty)
}

fn is_leap(term: &Term) -> bool {
    has_only_single_legs(term, |leg| leg.range == Range::UpTo(1) && !leg.step.crossed().is_empty())
}
