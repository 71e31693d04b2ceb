//! From a type's terms to routes that the include knows. Where it has no such move, the routes
//! cover more than the term does.

use std::collections::{BTreeMap, BTreeSet};

use super::cast::Cast;
use super::ending::Royals;
use super::route::{Castling, Mover, Route, advance, can_end, fits, leap};
use super::table::MAX_LEGS;
use crate::emit::{Rule, Survey};
use crate::model::{Color, Ends, Leg, Prey, Range, Step, Term, TermKind, TypeId, Wrap};

/// The moves of each label, in type order.
pub fn movers(cast: &Cast, royals: &Royals, survey: &mut Survey) -> Vec<Mover> {
    let mut movers = BTreeMap::new();
    let mut legs_left = MAX_LEGS;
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
        widener.relayed_moves();
    }
    movers.into_values().collect()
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
            for path in self.paths(term) {
                for turned in
                    [(forward, false), (backward, true)].map(|(on, way)| on.then_some(way))
                {
                    let Some(turned) = turned else { continue };
                    let copy = |leg: &Leg| Leg {
                        step: if turned { -leg.step } else { leg.step },
                        ends: imitation.map_or(leg.ends, |way| way.restrict(leg.ends)),
                        ..*leg
                    };
                    let legs = path.iter().map(copy).collect();
                    let initial = copier.initial || term.initial;
                    self.route(Route { initial, legs, span: copier.span }, Fit::Wider);
                }
            }
        }
    }

    /// Any piece may be the friend that makes the rest of a relay.
    fn relayed_moves(&mut self) {
        let cast = self.cast;
        let terms = cast.types().flat_map(|(kind, _)| cast.variant.usable_terms(kind));
        for term in terms {
            for path in term.paths() {
                for relay in (0..path.len() - 1).filter(|&index| path[index].ends.relay) {
                    let legs = path[relay + 1..].iter().map(unlinked).collect();
                    self.route(Route { initial: false, legs, span: term.span }, Fit::Wider);
                }
            }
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
        self.half_board_ranges(route, fit);
    }

    /// `*` is exact where every piece that can use it has the same reach.
    fn half_board_ranges(&mut self, mut route: Route, mut fit: Fit) {
        let (cast, kind) = (self.cast, self.kind);
        let board = &cast.variant.board;
        let is_new =
            |color| cast.starts(color, kind).into_iter().map(move |at| board.own_rank(color, at));
        for index in 0..route.legs.len() {
            let Range::OwnHalf { extra } = route.legs[index].range else { continue };
            let reach = |own_rank: u8| {
                (u16::from(board.ranks / 2) + u16::from(extra))
                    .saturating_sub(u16::from(own_rank) + 1)
                    .max(1)
            };
            let advances = cast.variant.only_advances(kind) && !cast.shares_label(kind);
            let all_unmoved = cast.variant.setup.pieces.iter().all(|placed| placed.unmoved);
            let starts_tell = index == 0 && (route.initial || advances && all_unmoved);
            let ranks = Color::BOTH.into_iter().flat_map(is_new);
            let reaches: BTreeSet<u16> =
                if starts_tell { ranks.map(reach).collect() } else { [reach(0), 1].into() };
            let most = reaches.last().copied().unwrap_or(1);
            let has_linked_leg = route.legs.iter().any(|leg| leg.range == Range::SameAsSlide);
            let is_uniform = reaches.len() <= 1 && !has_linked_leg;
            if is_uniform && most == 2 && !route.initial && cast.variant.conversion != Some(kind) {
                // After its first move such a piece is too far forward for two steps.
                let mut moved = route.clone();
                moved.legs[index].range = Range::UpTo(1);
                self.half_board_ranges(moved, fit);
                route.initial = true;
            } else if !(is_uniform && (route.initial || most == 1)) {
                self.report(Rule::HalfBoardRange, &route);
                route.legs = route.legs.iter().map(unlinked).collect();
                fit = Fit::Wider;
            }
            route.legs[index].range = Range::UpTo(most);
        }
        self.wrapped_legs(route, fit);
    }

    /// A leg that wraps gets a plain leap to each place that it could reach.
    fn wrapped_legs(&mut self, mut route: Route, fit: Fit) {
        let Some(index) = route.legs.iter().position(|leg| leg.wrap != Wrap::None) else {
            return self.keep(route, fit);
        };
        route.legs = route.legs.iter().map(unlinked).collect();
        let leg = route.legs[index];
        let board = &self.cast.variant.board;
        let both_ways = |offset: i16, size: u8| {
            let ahead = offset.rem_euclid(size.into());
            [ahead, ahead - i16::from(size)]
        };
        let steps = match leg.range {
            Range::UpTo(steps) | Range::Exactly(steps) => usize::from(steps),
            _ => board.area(),
        };
        let (mut reached, mut offsets) = (Step::default(), BTreeSet::new());
        for _ in 0..steps {
            reached = advance(reached, leg.step, 1);
            let xs = both_ways(reached.x, board.files);
            let ys = if leg.wrap == Wrap::Torus {
                both_ways(reached.y, board.ranks)
            } else {
                [reached.y; 2]
            };
            offsets.extend(xs.iter().flat_map(|&x| ys.map(|y| Step { x, y })));
            reached = Step { x: xs[0], y: ys[0] };
        }
        // The plain leg already has the places that lie straight ahead.
        let is_ahead = |offset: Step| {
            (1..=board.files.max(board.ranks).into())
                .take(steps)
                .any(|times| advance(Step::default(), leg.step, times) == offset)
        };
        let keeps = |&offset: &Step| fits(offset, board) && offset != Step::default();
        let beyond = offsets
            .into_iter()
            .filter(keeps)
            .filter(|&offset| leg.wrap == Wrap::Torus || !is_ahead(offset));
        let leaps = beyond.map(|offset| Leg { unloads: leg.unloads, ..leap(offset, leg.ends) });
        for option in std::iter::once(Leg { wrap: Wrap::None, ..leg }).chain(leaps) {
            if *self.legs_left > 0 {
                // The squares that a wrapped leg passes are of no shape that the include knows.
                let crosses = leg.leaves_ep && option.step != leg.step && leg.step.x != 0;
                route.legs[index] = Leg { leaves_ep: option.leaves_ep || crosses, ..option };
                self.wrapped_legs(route.clone(), Fit::Wider);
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

/// Frees a leg from the length of an earlier one that has been changed.
fn unlinked(leg: &Leg) -> Leg {
    let range = if leg.range == Range::SameAsSlide { Range::Unlimited } else { leg.range };
    Leg { range, ..*leg }
}
