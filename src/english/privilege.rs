//! How to speak of the rules that linked twins carry out: of the game, and not of the trick.

use super::grammar::a;
use crate::model::{Color, Leg, Morph, Piece, Prey, Range, Term, TermKind, TypeId, Variant};

/// What a piece does by the terms that turn it into a twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    /// "swap"
    pub to_do: &'static str,
    /// "swapped"
    pub done: &'static str,
}

impl Variant {
    /// The name that players know a type by. Linked twins go by that of the first.
    pub fn public_name(&self, kind: TypeId) -> &str {
        let piece = &self[*self.promotion.twins_with(kind).first().unwrap_or(&kind)];
        if piece.name.is_empty() { &piece.id } else { &piece.name }
    }

    /// Why `piece` is refused a move for which `set` has nothing left, if that is a privilege.
    pub fn spent_privilege_words(&self, piece: Piece, set: usize) -> Option<String> {
        let uses = self.privilege(piece, set)?.uses;
        let Deed { to_do, done } = self.deed(piece.kind);
        let name = self.public_name(piece.kind);
        Some(match uses {
            Some(0) => format!("no {name} of this side may {to_do}"),
            Some(1) => {
                format!("{} has already {done}, and that is allowed only once", a(name))
            }
            Some(uses) => {
                format!("{} has already {done} {uses} times, and no more are allowed", a(name))
            }
            None => format!("{} may not {to_do} at present, as no such move is left", a(name)),
        })
    }

    /// What every piece of this type has done, if it is a twin that has lost a move by making it.
    pub fn spent_deed(&self, kind: TypeId) -> Option<Deed> {
        self.spent_from(kind).map(|source| self.deed(source))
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

    pub fn deed(&self, kind: TypeId) -> Deed {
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
