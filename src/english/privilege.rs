//! How to speak of the conditions on a move: where it starts and ends, and that it runs out.

use super::grammar::a;
use super::squares;
use crate::model::{
    ByColor, Color, Leg, OnceFor, Piece, Prey, PrivilegeId, Range, Term, TermKind, TypeId, Variant,
    Zone, ZoneName,
};

impl Variant {
    /// The name that players know a type by. Linked twins go by that of the first.
    pub fn public_name(&self, kind: TypeId) -> &str {
        let piece = &self[*self.promotion.twins_with(kind).first().unwrap_or(&kind)];
        if piece.name.is_empty() { &piece.id } else { &piece.name }
    }

    /// Why a piece of this type is refused a move by a privilege that is used up.
    pub fn used_up_words(&self, kind: TypeId, privilege: PrivilegeId) -> String {
        let all = |fits: fn(&Term) -> bool| {
            self[kind].terms.iter().filter(|term| term.privilege == Some(privilege)).all(fits)
        };
        let done = match (all(is_swap), all(is_leap)) {
            (true, _) => "swapped",
            (_, true) => "made its special leap",
            _ => "made its special move",
        };
        let is_shared = |other: TypeId| {
            other != kind && self[other].terms.iter().any(|term| term.privilege == Some(privilege))
        };
        let who = match self.privilege(privilege).once_for {
            OnceFor::EachPiece => format!("this {}", self.public_name(kind)),
            OnceFor::EachSide if self.type_ids().any(is_shared) => {
                "a piece of this side".to_owned()
            }
            OnceFor::EachSide => a(self.public_name(kind)),
        };
        format!("{who} has already {done}, and that is allowed only once")
    }

    /// To follow "from" or "to", for a piece of this colour: "the palace", "the last rank".
    pub fn zone_words(&self, zone: &Zone, color: Color) -> String {
        match &zone.name {
            ZoneName::Home => "a starting square".to_owned(),
            ZoneName::Own(name) => squares::region(name),
            ZoneName::None => self.squares_in_words(zone, &[color]),
        }
    }

    /// The squares themselves, for these sides.
    pub fn squares_in_words(&self, zone: &Zone, sides: &[Color]) -> String {
        squares::any_of(
            self,
            sides,
            &ByColor::from_fn(|color| zone.squares[color].iter().collect()),
        )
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
