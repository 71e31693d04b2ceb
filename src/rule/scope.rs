//! Which rules are in play: those that a game can reach. It errs on the side of "can".

use std::sync::OnceLock;

use super::Rule;
use super::descriptor::InPlay;
use crate::diagnostic::Span;
use crate::model::{
    Changes, Color, Encounter, Holdings, Leg, PieceType, Privilege, RoyalLoss, Spell, Targets,
    Term, TermKind, TypeId, Usage, Variant,
};

/// A variant, cut down to the types and hands that can appear.
pub struct Scope<'v> {
    pub variant: &'v Variant,
    pub usage: Usage,
    /// Something outside the rules may put any piece anywhere.
    pub is_open: bool,
    /// By type, whether some piece can make its initial moves.
    may_start: Vec<bool>,
    targets: OnceLock<Targets>,
    /// By rule.
    answers: Vec<OnceLock<bool>>,
}

impl<'v> Scope<'v> {
    pub fn of(variant: &'v Variant) -> Self {
        Scope::with_usage(variant, Usage::of(variant), false)
    }

    pub fn with_usage(variant: &'v Variant, usage: Usage, is_open: bool) -> Self {
        let mut terms = usage.on_board.iter().flat_map(|&kind| &variant[kind].terms);
        let mut may_start = vec![terms.any(Term::copies); variant.types.len()];
        for placed in variant.entrances().filter(|placed| placed.unmoved) {
            may_start[placed.piece.kind.index()] = true;
        }
        let answers = Rule::ALL.iter().map(|_| OnceLock::new()).collect();
        Scope { variant, usage, is_open, may_start, targets: OnceLock::new(), answers }
    }

    /// Whether the rule is in play.
    pub fn has(&self, rule: Rule) -> bool {
        *self.answers[rule as usize].get_or_init(|| self.uses(rule).next().is_some())
    }

    /// The rules that are in play, in the order of the table.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(|&rule| self.has(rule))
    }

    /// Each type that the rule is in play for, or none for a rule of the whole game, with the text
    /// that states it.
    pub fn uses(&self, rule: Rule) -> impl Iterator<Item = (Option<TypeId>, Option<Span>)> {
        let (variant, descriptor) = (self.variant, rule.descriptor());
        let source = descriptor.source(variant);
        let place = move |kind: TypeId| {
            let piece = &variant[kind];
            let stated = source.unwrap_or(piece.span);
            match descriptor.in_play {
                InPlay::Unknown | InPlay::Game(_) => None,
                InPlay::Piece(test) => test(self, kind).then_some(stated),
                InPlay::At(place) => place(self, kind),
                InPlay::Term(test) => {
                    let mut terms =
                        self.terms(kind).filter(|term| !variant.is_succession(kind, term));
                    terms.find(|term| test(piece, term)).map(|term| term.span)
                }
                InPlay::Arrival(test) => {
                    let morph = piece.morph.as_ref()?;
                    morph.entries().any(test).then_some(morph.span)
                }
                InPlay::Encounter(test) => self.encounters(kind).any(test).then_some(stated),
            }
        };
        let holds = matches!(descriptor.in_play, InPlay::Game(test) if test(self));
        let of_pieces = self.kinds().filter_map(move |kind| Some((Some(kind), Some(place(kind)?))));
        holds.then_some((None, source)).into_iter().chain(of_pieces)
    }

    /// The types that can stand on the board.
    pub fn kinds(&self) -> impl Iterator<Item = TypeId> + Clone {
        self.usage.on_board.iter().copied()
    }

    pub fn pieces(&self) -> impl Iterator<Item = &'v PieceType> + Clone {
        self.kinds().map(|kind| &self.variant[kind])
    }

    /// The type's terms, less its initial ones if no piece can make them.
    pub fn terms(&self, kind: TypeId) -> impl Iterator<Item = &'v Term> {
        self.variant[kind].terms.iter().filter(move |term| self.can_use(kind, term))
    }

    pub fn can_use(&self, kind: TypeId, term: &Term) -> bool {
        !term.initial || self.may_start[kind.index()]
    }

    pub fn any_term(&self, test: impl Fn(&Term) -> bool) -> bool {
        self.kinds().flat_map(|kind| self.terms(kind)).any(test)
    }

    pub fn any_leg(&self, test: impl Fn(&Leg) -> bool) -> bool {
        self.any_term(|term| term.legs().any(&test))
    }

    /// The other types that a piece can become in one move.
    pub fn targets(&self) -> &Targets {
        self.targets.get_or_init(|| Targets::of_one_move(self.variant, &self.usage))
    }

    /// The type's entries in the capture matrix, for the pieces that it can meet.
    pub fn encounters(&self, kind: TypeId) -> impl Iterator<Item = Encounter> {
        self.variant[kind].captures.iter().flat_map(|row| {
            let met = self.kinds().map(TypeId::index);
            met.flat_map(|other| [row.enemies[other], row.friends[other]]).chain([row.quiet])
        })
    }

    /// Where the first privilege of this type that fits is stated.
    pub(super) fn privilege(&self, kind: TypeId, fits: fn(&Privilege) -> bool) -> Option<Span> {
        let privileges =
            self.terms(kind).filter_map(|term| Some(self.variant.privilege(term.privilege?)));
        privileges.filter(|privilege| fits(privilege)).map(|privilege| privilege.span).next()
    }

    pub(super) fn casts(&self, spell: &Option<Spell>, kind: TypeId) -> bool {
        spell.iter().any(|spell| spell.casters.contains(&kind))
    }

    /// Whether it is vital, with an ID that some side starts with.
    pub(super) fn is_vital(&self, kind: TypeId) -> bool {
        let (piece, placed) = (&self.variant[kind], self.variant.setup.pieces.iter());
        let mut starting = placed.map(|placed| &self.variant[placed.piece.kind]);
        piece.vital && starting.any(|other| other.vital && other.id == piece.id)
    }

    pub fn is_dropped(&self, kind: TypeId) -> bool {
        self.usage.in_hand.contains(&kind) && !self.variant[kind].drops.is_empty()
    }

    pub(super) fn chooses_from_hand(&self) -> bool {
        let sets = self.kinds().flat_map(|kind| Changes::of(self.variant, kind).sets);
        let sets = std::collections::BTreeSet::from_iter(sets).into_iter();
        let mut choices = sets.flat_map(|set| &self.variant.promotion.sets[set]);
        !self.usage.drawn_on.is_empty() && choices.any(|choice| choice.from_hand)
    }

    /// Whether a piece that leaves e.p. squares can be taken on one. Any capture takes a royal so.
    pub(super) fn takes_in_passing(&self) -> bool {
        let leaps_to_it =
            |term: &Term| matches!(term.kind, TermKind::Anywhere(ends) if ends.en_passant);
        let is_royal = |kind: TypeId| self.variant[kind].royal;
        let leaves = |term: &Term| term.copies() || term.legs().any(|leg| leg.leaves_ep);
        let is_passing_royal = |kind: TypeId| {
            (self.has(Rule::RelayedMove) || self.terms(kind).any(leaves))
                && (is_royal(kind) || self.targets().of(kind).any(is_royal))
        };
        self.any_leg(|leg| leg.leaves_ep)
            && (self.has(Rule::EnPassant)
                || self.any_term(leaps_to_it)
                || self.kinds().any(is_passing_royal))
    }

    /// Whether a royal can become another piece, or with `false` another piece a royal.
    pub fn changes_royalty(&self, from_royal: bool) -> bool {
        let is_royal = |kind: TypeId| self.variant[kind].royal;
        let mut movers = self.kinds().filter(|&kind| is_royal(kind) == from_royal);
        movers.any(|kind| self.targets().of(kind).any(|to| is_royal(to) != from_royal))
    }

    /// Whether each side has one royal throughout.
    pub fn has_lone_royals(&self) -> bool {
        let variant = self.variant;
        let has_one = |color: Color| {
            let own = variant.setup.pieces.iter().filter(|placed| placed.piece.color == color);
            own.filter(|placed| variant[placed.piece.kind].royal).count() == 1
        };
        // A royal that is taken ends the game, so only a hand that gets one otherwise can bring more.
        let may_enter = |&kind: &TypeId| {
            let is_refilled = || {
                variant.holdings == Holdings::OwnersHand
                    || self.pieces().any(|other| !other.royal && other.demoted == kind)
            };
            variant[kind].royal && (variant[kind].hand != Default::default() || is_refilled())
        };
        let varies = self.is_open || self.changes_royalty(false) || self.changes_royalty(true);
        !varies
            && Color::BOTH.into_iter().all(has_one)
            && !self.usage.drawn_on.iter().any(may_enter)
    }

    /// Whether either side has this rule for its royals, where `None` is having no royal.
    pub(super) fn either_side(&self, loss: Option<RoyalLoss>) -> bool {
        Color::BOTH.into_iter().any(|color| self.variant.royal_loss(color) == loss)
    }
}
