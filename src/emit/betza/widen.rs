//! From a type's terms to routes that the include knows. Where it has no such move, the routes
//! cover more than the term does.

use std::collections::BTreeMap;

use super::cast::Cast;
use super::ending::Royals;
use super::ranges::{unlinked, with_fixed_ranges, without_wrapping};
use super::route::{Castling, Mover, Route, can_end, leap};
use super::table::MAX_LEGS;
use crate::emit::{Rule, Survey};
use crate::model::{Castle, Ends, Imitation, Leg, Prey, Step, Term, TermKind, TypeId, Wrap};

/// The moves of each label, in type order.
pub fn movers(cast: &Cast, royals: &Royals, survey: &mut Survey) -> Vec<Mover> {
    let mut movers = BTreeMap::new();
    let mut legs_left = MAX_LEGS;
    let relayed = relayed_routes(cast);
    for (kind, _) in cast.types() {
        let (owner, shared) = (cast.owner(kind), cast.shares_label(kind));
        let mover = movers.entry(owner).or_insert_with(|| Mover {
            kind: owner,
            routes: Vec::new(),
            castlings: Vec::new(),
            widened: shared,
            false_threats: shared,
        });
        let mut widener = Widener { cast, royals, survey, kind, mover, legs_left: &mut legs_left };
        for term in cast.variant.usable_terms(kind) {
            widener.term(term);
        }
        for route in &relayed {
            widener.route(route.clone(), Fit::Wider);
        }
    }
    movers.into_values().collect()
}

/// The rest of each relay. Any piece may be the friend that makes it.
fn relayed_routes(cast: &Cast) -> Vec<Route> {
    let mut routes = Vec::new();
    for term in cast.types().flat_map(|(kind, _)| cast.variant.usable_terms(kind)) {
        for path in term.paths() {
            for relay in (0..path.len() - 1).filter(|&index| path[index].ends.relay) {
                let legs = path[relay + 1..].iter().map(unlinked).collect();
                routes.push(Route { initial: false, legs, span: term.span });
            }
        }
    }
    routes
}

struct Widener<'a> {
    cast: &'a Cast<'a>,
    royals: &'a Royals,
    survey: &'a mut Survey,
    kind: TypeId,
    mover: &'a mut Mover,
    legs_left: &'a mut usize,
}

/// How a route stands to the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Exact,
    Wider,
}

impl Widener<'_> {
    fn term(&mut self, term: &Term) {
        let (initial, span) = (term.initial, term.span);
        let fit = if term.only_from.is_some() { Fit::Wider } else { Fit::Exact };
        if let TermKind::Castle(castle) = &term.kind {
            self.mover.castlings.push(Castling { initial, castle: castle.clone(), span });
        }
        let is_succession = self.cast.variant.is_succession(self.kind, term);
        for mut legs in self.paths(term) {
            legs[0].unloads |= is_succession;
            self.route(Route { initial, legs, span }, if is_succession { Fit::Wider } else { fit });
        }
        if term.copies() {
            self.copied_moves(term);
        }
    }

    /// `U` is one leap for each offset.
    fn paths(&self, term: &Term) -> Vec<Vec<Leg>> {
        let TermKind::Anywhere(ends) = term.kind else { return term.paths().to_vec() };
        let ends = Ends { en_passant: false, relay: false, ..ends };
        let board = &self.cast.variant.board;
        let (files, ranks) = (i16::from(board.files), i16::from(board.ranks));
        let steps = (1 - ranks..ranks).flat_map(|y| (1 - files..files).map(move |x| Step { x, y }));
        steps.filter(|&step| step != Step::default()).map(|step| vec![leap(step, ends)]).collect()
    }

    /// An imitator or borrower gets the moves of every type.
    fn copied_moves(&mut self, copier: &Term) {
        let cast = self.cast;
        let imitation = match copier.kind {
            TermKind::Imitate(imitation) => Some(imitation),
            _ => None,
        };
        let borrows_imitation = cast.types().any(|(_, piece)| piece.imitates());
        let (forward, backward) =
            imitation.map_or((true, borrows_imitation), |way| (way.forward, way.backward));
        let models = cast.types().filter(|(_, piece)| imitation.is_none() || !piece.imitates());
        for term in models.flat_map(|(_, piece)| &piece.terms) {
            if forward {
                self.copy(copier, term, imitation, |step| step);
            }
            if backward {
                self.copy(copier, term, imitation, |step| -step);
            }
        }
    }

    fn copy(
        &mut self,
        copier: &Term,
        term: &Term,
        imitation: Option<Imitation>,
        turn: fn(Step) -> Step,
    ) {
        let (initial, span) = (copier.initial || term.initial, copier.span);
        let kept = |ends| imitation.map_or(ends, |imitation| imitation.restrict(ends));
        if let TermKind::Castle(castle) = &term.kind
            && imitation.is_none_or(|imitation| imitation.keeps.empty)
        {
            let directions = castle.directions.iter().copied().map(turn).collect();
            let castle = Castle { directions, ..castle.clone() };
            self.mover.castlings.push(Castling { initial, castle, span });
        }
        for path in self.paths(term) {
            let copied = |leg: &Leg| Leg { step: turn(leg.step), ends: kept(leg.ends), ..*leg };
            self.route(
                Route { initial, legs: path.iter().map(copied).collect(), span },
                Fit::Wider,
            );
        }
    }

    fn route(&mut self, mut route: Route, mut fit: Fit) {
        let after_capture = route.legs.iter().skip_while(|leg| !leg.ends.captures()).skip(1);
        if after_capture.clone().any(|leg| leg.ends.relay) {
            self.report(Rule::CapturingRelay, &route);
        }
        let unloads = route.legs.iter().filter(|leg| leg.unloads).count();
        for leg in &mut route.legs {
            (leg.ends.relay, leg.ends.off_board) = (false, false);
            match leg.ends.enemy {
                Prey::None | Prey::Any => {}
                // Such a move only gives check, and is never played.
                Prey::Royal if self.royals.are_plain && unloads == 0 => leg.ends.enemy = Prey::None,
                Prey::Royal | Prey::NonRoyal => (leg.ends.enemy, fit) = (Prey::Any, Fit::Wider),
            }
        }
        if !route.legs.iter().all(|leg| can_end(leg.ends)) {
            return;
        }
        // An unloaded piece also removes one that the leg before has hopped on.
        let buries = route.legs.windows(2).filter(|pair| pair[0].ends.hop && pair[1].unloads);
        let takes =
            route.inner().iter().filter(|leg| leg.ends.enemy != Prey::None || leg.ends.friend);
        if takes.count() + buries.count() > 1 {
            self.report(Rule::SeveralVictims, &route);
        }
        if unloads > 1 {
            self.report(Rule::SeveralUnloads, &route);
        }
        let (routes, is_exact) = with_fixed_ranges(self.cast, self.kind, route);
        for route in routes {
            if !is_exact {
                self.report(Rule::HalfBoardRange, &route);
            }
            self.unwrap_legs(route, if is_exact { fit } else { Fit::Wider });
        }
    }

    fn unwrap_legs(&mut self, mut route: Route, fit: Fit) {
        let Some(index) = route.legs.iter().position(|leg| leg.wrap != Wrap::None) else {
            return self.keep(route, fit);
        };
        route.legs = route.legs.iter().map(unlinked).collect();
        for leg in without_wrapping(route.legs[index], &self.cast.variant.board) {
            if *self.legs_left > 0 {
                route.legs[index] = leg;
                self.unwrap_legs(route.clone(), Fit::Wider);
            }
        }
    }

    fn keep(&mut self, route: Route, fit: Fit) {
        *self.legs_left = self.legs_left.saturating_sub(route.legs.len());
        if *self.legs_left == 0 {
            return self.report(Rule::HugeTable, &route);
        }
        self.mover.widened |= fit == Fit::Wider;
        self.mover.false_threats |= fit == Fit::Wider && route.captures();
        self.mover.routes.push(route);
    }

    fn report(&mut self, rule: Rule, route: &Route) {
        self.survey.add_for(rule, &self.cast.variant[self.kind], route.span);
    }
}
