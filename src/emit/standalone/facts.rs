//! What the tables need to know of a variant, beyond which rules are in play.

use super::codes::{Codes, Man};
use super::geometry::{destinations, fits};
use super::standpoints::Standpoints;
use crate::model::{Leg, Path, PieceType, Term};
use crate::rule::{Rule, Scope};

#[derive(Clone, Debug)]
pub struct Facts {
    /// A move can put a victim back on the board.
    pub unload: bool,
    /// A move that takes or puts a piece on another square must say so in its text.
    pub written_effects: bool,
    /// Leaving e.p. squares can make a move illegal.
    pub ep_threats: bool,
    /// A royal can leave them.
    pub royal_ep: bool,
}

/// What the facts are read from.
pub struct Sources<'a> {
    pub scope: &'a Scope<'a>,
    pub codes: &'a Codes,
    pub squares: &'a Standpoints,
}

/// The legs before the last.
pub fn inner(path: &[Leg]) -> &[Leg] {
    &path[..path.len() - 1]
}

impl Sources<'_> {
    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.scope.pieces().flat_map(|piece| &piece.terms).flat_map(Term::paths)
    }

    fn terms_of(&self, man: Man) -> impl Iterator<Item = &Term> {
        self.scope.variant[man.piece.kind].terms.iter().filter(move |term| man.has(term))
    }

    pub fn facts(&self) -> Facts {
        let unload = self.scope.has(Rule::Unload) || self.scope.has(Rule::Succession);
        let (royal_ep, ep_threats) = self.en_passant();
        Facts { unload, written_effects: self.effects_are_written(), ep_threats, royal_ep }
    }

    /// Logs of running games may leave out a part wherever this is false, so it may never become
    /// true for more variants. It is false where asking for the part could give away a hidden change.
    fn effects_are_written(&self) -> bool {
        let may_put_back = |path: &Path| {
            let meets = |leg: &Leg| leg.ends.captures() || leg.ends.hop || leg.ends.relay;
            path.iter().any(|leg| leg.unloads) && inner(path).iter().any(meets)
        };
        let has = |rule| self.scope.has(rule);
        let unloads = has(Rule::Succession) || self.paths().flatten().any(|leg| leg.unloads);
        (unloads || self.paths().flat_map(|path| inner(path)).any(|leg| leg.ends.captures()))
            && self.scope.variant.privileges.is_empty()
            && self.scope.pieces().all(|piece| piece.morph.is_none() && piece.captures.is_none())
            && !(has(Rule::Burn)
                || has(Rule::GateFromHand) && unloads
                || self.paths().any(may_put_back))
    }

    /// Whether a move that leaves e.p. squares can change its type too. A pawn's mostly cannot.
    fn may_change_in_passing(&self, man: Man) -> bool {
        let (board, piece) = (&self.scope.variant.board, &self.scope.variant[man.piece.kind]);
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

    /// `royal_ep` and `ep_threats`.
    fn en_passant(&self) -> (bool, bool) {
        if !self.scope.has(Rule::PassingCapture) {
            return (false, false);
        }
        let (variant, relay) = (self.scope.variant, self.scope.has(Rule::RelayedMove));
        let leaves = |term: &Term| term.copies() || term.legs().any(|leg| leg.leaves_ep);
        let passers = || self.codes.men().filter(|&man| relay || self.terms_of(man).any(leaves));
        let may_be_royal = |man: Man| {
            let is_crowned =
                self.scope.targets().of(man.piece.kind).any(|kind| variant[kind].royal);
            variant[man.piece.kind].royal
                || is_crowned && (relay || self.may_change_in_passing(man))
        };
        let royal_ep = passers().any(may_be_royal);
        let is_guarded = |piece: &PieceType| piece.protected || piece.captures.is_some();
        let by_guarded = self.scope.has(Rule::GuardedCapture)
            && passers().any(|man| is_guarded(&variant[man.piece.kind]));
        let captors = || self.paths().filter(|path| path.iter().any(|leg| leg.ends.en_passant));
        let does_more = |path: &Path| {
            let captures = path.iter().filter(|leg| leg.ends.captures()).count();
            captures > 1 || path.iter().any(|leg| leg.unloads || leg.ends.relay)
        };
        let is_used = self.scope.any_term(|term| term.ends().any(|ends| ends.en_passant));
        let sweeps = is_used && (by_guarded || self.scope.has(Rule::Blast));
        (royal_ep, royal_ep || sweeps || captors().any(does_more))
    }
}
