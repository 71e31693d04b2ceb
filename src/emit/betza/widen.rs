//! From a type's terms to routes that the include knows. Where it has no such move, the routes
//! cover more than the term does.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use super::ending::Royals;
use super::ranges::{unlinked, with_fixed_ranges, without_wrapping};
use super::roster::Roster;
use super::route::{Castling, Mover, Route, can_end, leap};
use super::table::MAX_LEGS;
use crate::diagnostic::Span;
use crate::emit::{Rule, Survey};
use crate::model::{
    Board, Castle, Color, Ends, Imitation, Leg, Path, PieceType, Prey, Step, Term, TermKind,
    TypeId, Wrap,
};

/// The moves of each label, in type order.
pub fn movers(roster: &Roster, royals: &Royals, survey: &mut Survey) -> Vec<Mover> {
    let mut movers = BTreeMap::new();
    let mut legs_left = MAX_LEGS;
    let relayed = relayed_routes(roster);
    // A relay that ends in borrowing makes a borrower of any friend.
    let relayed_borrow =
        relayed.iter().find(|route| route.legs.last().is_some_and(|leg| leg.ends.relay));
    // A borrower copies every type, and an imitator all but the imitators.
    let lent = LazyCell::new(|| Repertoire::of(roster, |_| true));
    let imitated = LazyCell::new(|| Repertoire::of(roster, |piece| !piece.imitates()));
    for (kind, _) in roster.types() {
        let (owner, shared) = (roster.owner(kind), roster.shares_label(kind));
        let mover = movers.entry(owner).or_insert_with(|| Mover {
            kind: owner,
            routes: Vec::new(),
            castlings: Vec::new(),
            widened: shared,
            false_threats: shared,
        });
        let mut widener =
            Widener { roster, royals, survey, kind, mover, legs_left: &mut legs_left };
        for term in roster.variant.usable_terms(kind) {
            widener.term(term);
            let copier = Copier { initial: term.initial, span: term.span };
            match term.kind {
                TermKind::Imitate(imitation) => widener.copy(copier, &imitated, Some(imitation)),
                _ if term.copies() => widener.copy(copier, &lent, None),
                _ => {}
            }
        }
        widener.while_there_is_room(relayed.iter().cloned(), Fit::Wider);
        if let Some(route) = relayed_borrow {
            widener.copy(Copier { initial: false, span: route.span }, &lent, None);
        }
    }
    movers.into_values().collect()
}

/// The term or route that imitates or borrows.
#[derive(Clone, Copy)]
struct Copier {
    initial: bool,
    span: Span,
}

/// The rest of each relay. Any piece may be the friend that makes it.
fn relayed_routes(roster: &Roster) -> Vec<Route> {
    let mut spans: IndexMap<Vec<Leg>, Span> = IndexMap::new();
    let terms = || roster.types().flat_map(|(kind, _)| roster.variant.usable_terms(kind));
    // An imitator can turn a relay round, which makes it the other side's.
    let is_turned = terms().any(|term| matches!(term.kind, TermKind::Imitate(way) if way.backward));
    let sides = if is_turned { &Color::BOTH[..] } else { &[Color::White] };
    for term in terms() {
        for path in term.paths() {
            for relay in (0..path.len() - 1).filter(|&index| path[index].ends.relay) {
                for &side in sides {
                    let leg = |leg: &Leg| Leg { step: leg.step.for_color(side), ..unlinked(leg) };
                    spans.entry(path[relay + 1..].iter().map(leg).collect()).or_insert(term.span);
                }
            }
        }
    }
    spans.into_iter().map(|(legs, span)| Route { initial: false, legs, span }).collect()
}

/// The distinct terms of some types, each with whether it is initial.
struct Repertoire<'v> {
    terms: IndexSet<(bool, &'v TermKind)>,
    has_imitation: bool,
}

impl<'v> Repertoire<'v> {
    fn of(roster: &Roster<'v>, is_model: fn(&PieceType) -> bool) -> Self {
        let models = || roster.types().map(|(_, piece)| piece).filter(|piece| is_model(piece));
        let terms = models().flat_map(|piece| &piece.terms).map(|term| (term.initial, &term.kind));
        Repertoire { terms: terms.collect(), has_imitation: models().any(PieceType::imitates) }
    }
}

/// `U` is one leap for each offset.
fn paths<'t>(board: &Board, kind: &'t TermKind) -> Box<dyn Iterator<Item = Path> + 't> {
    let ends = match kind {
        TermKind::Paths(paths) => return Box::new(paths.iter().cloned()),
        TermKind::Anywhere(ends) => Ends { en_passant: false, relay: false, ..*ends },
        TermKind::Castle(_) | TermKind::Imitate(_) => return Box::new(std::iter::empty()),
    };
    let (files, ranks) = (i16::from(board.files), i16::from(board.ranks));
    let steps =
        (1 - ranks..ranks).flat_map(move |y| (1 - files..files).map(move |x| Step { x, y }));
    Box::new(steps.filter(|&step| step != Step::default()).map(move |step| vec![leap(step, ends)]))
}

struct Widener<'a> {
    roster: &'a Roster<'a>,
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
        let fit = if term.has_conditions() { Fit::Wider } else { Fit::Exact };
        if let TermKind::Castle(castle) = &term.kind {
            self.mover.castlings.push(Castling { initial, castle: castle.clone(), span });
        }
        let is_succession = self.roster.variant.is_succession(self.kind, term);
        let route = |mut legs: Path| {
            legs[0].unloads |= is_succession;
            Route { initial, legs, span }
        };
        let routes = paths(&self.roster.variant.board, &term.kind).map(route);
        let fit = if is_succession { Fit::Wider } else { fit };
        match term.kind {
            TermKind::Anywhere(_) => self.while_there_is_room(routes, fit),
            _ => routes.for_each(|route| self.route(route, fit)),
        }
    }

    /// An imitator or borrower gets the moves of every type.
    fn copy(&mut self, copier: Copier, models: &Repertoire, imitation: Option<Imitation>) {
        let (forward, backward) =
            imitation.map_or((true, models.has_imitation), |way| (way.forward, way.backward));
        let kept = |ends| imitation.map_or(ends, |imitation| imitation.restrict(ends));
        let sides = [(forward, Color::White), (backward, Color::Black)];
        for &(initial, kind) in &models.terms {
            let (initial, span) = (copier.initial || initial, copier.span);
            // A move that is turned is the other side's.
            for (_, side) in sides.into_iter().filter(|&(is_copied, _)| is_copied) {
                if let TermKind::Castle(castle) = kind
                    && imitation.is_none_or(|imitation| imitation.keeps.empty)
                {
                    let directions = castle
                        .directions
                        .iter()
                        .map(|direction| direction.for_color(side))
                        .collect();
                    let castle = Castle { directions, ..castle.clone() };
                    self.mover.castlings.push(Castling { initial, castle, span });
                }
                let leg = |leg: &Leg| Leg {
                    step: leg.step.for_color(side),
                    ends: kept(leg.ends),
                    ..*leg
                };
                let route =
                    |path: Path| Route { initial, legs: path.iter().map(leg).collect(), span };
                self.while_there_is_room(
                    paths(&self.roster.variant.board, kind).map(route),
                    Fit::Wider,
                );
            }
        }
    }

    /// For the moves that are not written out in the definition, and so can be far more. Once the
    /// table is full, the target refuses the variant whatever they are.
    fn while_there_is_room(&mut self, routes: impl Iterator<Item = Route>, fit: Fit) {
        for route in routes {
            if *self.legs_left == 0 {
                return self.report(Rule::HugeTable, &route);
            }
            self.route(route, fit);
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
        let (routes, is_exact) = with_fixed_ranges(self.roster, self.kind, route);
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
        if *self.legs_left == 0 {
            return self.report(Rule::HugeTable, &route);
        }
        route.legs = route.legs.iter().map(unlinked).collect();
        for leg in without_wrapping(route.legs[index], &self.roster.variant.board) {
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
        self.survey.add_for(rule, &self.roster.variant[self.kind], route.span);
    }
}
