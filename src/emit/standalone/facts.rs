//! What can happen in a variant, where more than one rule or table needs to know.

use super::codes::{Codes, Man};
use super::geometry::{destinations, fits};
use super::standpoints::Standpoints;
use crate::model::{
    Arrival, Color, Encounter, Holdings, Leg, Morph, Path, PieceType, RoyalLoss, Targets, Term,
    TermKind, TypeId, Usage, Variant,
};

#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// A leg before the last captures.
    pub locust: bool,
    pub unload: bool,
    /// A move that takes or puts a piece on another square must say so in its text.
    pub written_effects: bool,
    pub relay: bool,
    pub borrow: bool,
    pub imitator: bool,
    pub succession: bool,
    /// E.p. squares can be left, and used.
    pub ep: bool,
    /// Leaving them can make a move illegal.
    pub ep_threats: bool,
    /// A royal can leave them.
    pub royal_ep: bool,
    /// Some move is legal only if the mover cannot then be taken.
    pub guarded: bool,
    pub morph_choice: bool,
    pub blast: bool,
    pub kamikaze: bool,
    pub burn: bool,
    pub drops: bool,
    pub gate: bool,
    /// Each side has one royal throughout.
    pub lone_royals: bool,
    /// A side can have royals that it may lose.
    pub spare_royals: bool,
    /// A piece can become a royal.
    pub crowning: bool,
}

/// What the facts are read from.
pub struct Sources<'a> {
    pub variant: &'a Variant,
    pub usage: &'a Usage,
    pub codes: &'a Codes,
    pub targets: &'a Targets,
    pub squares: &'a Standpoints,
    /// House rules may put any piece anywhere.
    pub is_open: bool,
}

/// The legs before the last.
pub fn inner(path: &[Leg]) -> &[Leg] {
    &path[..path.len() - 1]
}

impl Sources<'_> {
    fn pieces(&self) -> impl Iterator<Item = &PieceType> {
        self.usage.on_board.iter().map(|&kind| &self.variant[kind])
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.pieces().flat_map(|piece| &piece.terms)
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.terms().flat_map(Term::paths)
    }

    fn terms_of(&self, man: Man) -> impl Iterator<Item = &Term> {
        self.variant[man.piece.kind].terms.iter().filter(move |term| man.has(term))
    }

    pub fn facts(&self) -> Facts {
        let (variant, held) = (self.variant, &self.usage.drawn_on);
        let entries =
            || self.pieces().flat_map(|piece| &piece.captures).flat_map(|it| it.entries());
        let succeeds =
            |&kind: &TypeId| variant[kind].terms.iter().any(|t| variant.is_succession(kind, t));
        let succession = self.usage.on_board.iter().any(succeeds);
        let mut casters = variant.burn.iter().flat_map(|burn| &burn.casters);
        let mut has = Facts {
            locust: self.paths().flat_map(|path| inner(path)).any(|leg| leg.ends.captures()),
            unload: succession || self.paths().flatten().any(|leg| leg.unloads),
            relay: self.paths().flat_map(|path| inner(path)).any(|leg| leg.ends.relay),
            borrow: self.terms().any(|term| term.copies() && !term.paths().is_empty()),
            imitator: self.pieces().any(PieceType::imitates),
            succession,
            guarded: self.pieces().any(|piece| piece.protected)
                || entries().any(|entry| entry == Encounter::OnlyIfSafe),
            morph_choice: self
                .pieces()
                .flat_map(|piece| &piece.morph)
                .flat_map(Morph::entries)
                .any(|it| matches!(it, Arrival::Choose(_))),
            blast: entries().any(|entry| entry == Encounter::Blast),
            kamikaze: entries().any(|entry| entry == Encounter::Kamikaze),
            burn: casters.any(|kind| self.usage.on_board.contains(kind)),
            drops: held.iter().any(|&kind| !variant[kind].drops.is_empty()),
            gate: variant.gating.from_hand.iter().any(|kind| held.contains(kind)),
            crowning: self.changes_royalty(false),
            ..Facts::default()
        };
        let may_spare = |color| variant.royal_loss(color) == Some(RoyalLoss::Last);
        has.lone_royals = !self.is_open && self.has_lone_royals();
        has.spare_royals = Color::BOTH.into_iter().any(may_spare) && !has.lone_royals;
        has.written_effects = self.effects_are_written(&has);
        self.find_en_passant(&mut has);
        has
    }

    /// Logs of running games may leave out a part wherever this is false, so it may never become
    /// true for more variants. It is false where asking for the part could give away a hidden change.
    fn effects_are_written(&self, has: &Facts) -> bool {
        let may_put_back = |path: &Path| {
            let meets = |leg: &Leg| leg.ends.captures() || leg.ends.hop || leg.ends.relay;
            path.iter().any(|leg| leg.unloads) && inner(path).iter().any(meets)
        };
        (has.locust || has.unload)
            && self.pieces().all(|piece| piece.morph.is_none() && piece.captures.is_none())
            && !(has.burn || has.gate && has.unload || self.paths().any(may_put_back))
    }

    fn changes_royalty(&self, from_royal: bool) -> bool {
        let is_royal = |kind: TypeId| self.variant[kind].royal;
        let mut movers = self.usage.on_board.iter().filter(|&&kind| is_royal(kind) == from_royal);
        movers.any(|&kind| self.targets.of(kind).any(|to| is_royal(to) != from_royal))
    }

    fn has_lone_royals(&self) -> bool {
        let variant = self.variant;
        let has_one = |color: Color| {
            let own = variant.setup.pieces.iter().filter(|placed| placed.piece.color == color);
            own.filter(|placed| variant[placed.piece.kind].royal).count() == 1
        };
        // A royal that is taken ends the game, so only a hand that gets one otherwise can bring more.
        let may_enter = |&kind: &TypeId| {
            let is_refilled = variant.holdings == Holdings::OwnersHand
                || self.pieces().any(|other| !other.royal && other.demoted == kind);
            variant[kind].royal && (variant[kind].hand != Default::default() || is_refilled)
        };
        Color::BOTH.into_iter().all(has_one)
            && !(self.changes_royalty(false) || self.changes_royalty(true))
            && !self.usage.drawn_on.iter().any(may_enter)
    }

    /// Whether a move that leaves e.p. squares can change its type too. A pawn's mostly cannot.
    fn may_change_in_passing(&self, man: Man) -> bool {
        let (board, piece) = (&self.variant.board, &self.variant[man.piece.kind]);
        let (squares, zone) = (self.squares.of(man), &self.squares.zones[man.piece.color]);
        let promotes = |path: &Path| {
            let steps = destinations(board, path).for_color(man.piece.color);
            piece.promotes && (squares.meets(zone) || !squares.reached(&steps, zone).is_empty())
        };
        let passes = |path: &&Path| fits(board, path) && path.iter().any(|leg| leg.leaves_ep);
        let changes =
            |term: &Term| term.copies() || term.paths().iter().filter(passes).any(promotes);
        piece.morph.is_some() || piece.captures.is_some() || self.terms_of(man).any(changes)
    }

    fn find_en_passant(&self, has: &mut Facts) {
        let (variant, relay) = (self.variant, has.relay);
        let is_left = self.paths().flatten().any(|leg| leg.leaves_ep);
        let leaves = |term: &Term| term.copies() || term.legs().any(|leg| leg.leaves_ep);
        let passers =
            || self.codes.men().filter(|&man| is_left && (relay || self.terms_of(man).any(leaves)));
        let may_be_royal = |man: Man| {
            let is_crowned = self.targets.of(man.piece.kind).any(|kind| variant[kind].royal);
            variant[man.piece.kind].royal
                || is_crowned && (relay || self.may_change_in_passing(man))
        };
        has.royal_ep = passers().any(may_be_royal);
        let is_guarded = |piece: &PieceType| piece.protected || piece.captures.is_some();
        let by_guarded = has.guarded && passers().any(|man| is_guarded(&variant[man.piece.kind]));
        let captors = || self.paths().filter(|path| path.iter().any(|leg| leg.ends.en_passant));
        let does_more = |path: &Path| {
            let captures = path.iter().filter(|leg| leg.ends.captures()).count();
            captures > 1 || path.iter().any(|leg| leg.unloads || leg.ends.relay)
        };
        let leaps_to_it =
            |term: &Term| matches!(term.kind, TermKind::Anywhere(ends) if ends.en_passant);
        let is_used = self.terms().any(leaps_to_it) || captors().next().is_some();
        let threatens =
            has.royal_ep || is_used && (by_guarded || has.blast) || captors().any(does_more);
        has.ep = is_left && (has.royal_ep || is_used);
        has.ep_threats = has.ep && threatens;
    }
}
