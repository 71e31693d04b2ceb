//! The include creates e.p. rights only by one straight lame leap, and uses them only by a plain
//! last leap. It tells both kinds of move by their two squares alone.

use std::collections::BTreeSet;

use super::ending::Royals;
use super::roster::Roster;
use super::route::{Mover, Route, advance, can_end, leap, longest, may_coincide};
use crate::diagnostic::Span;
use crate::emit::{Rule, Survey};
use crate::model::{Board, Leg, Passage, Range, Step, Term};

/// The include is not known to get longer lame leaps right.
const LONGEST_LAME_LEAP: i16 = 4;

/// Brings every route into one of those two forms, or takes e.p. out of it.
pub fn settle(roster: &Roster, royals: &Royals, movers: &mut [Mover], survey: &mut Survey) {
    let board = &roster.variant.board;
    for mover in movers.iter_mut() {
        let routes = std::mem::take(&mut mover.routes);
        mover.routes = routes.into_iter().flat_map(|route| as_leaps(route, board)).collect();
        settle_royal(roster, royals, mover, survey);
    }
    let routes = || movers.iter().flat_map(|mover| &mover.routes);
    let can_happen = routes().any(Route::leaves_ep) && routes().any(takes_ep);
    for mover in movers {
        let troubles = troubles(&mover.routes, board);
        if can_happen {
            // A piece with every type's moves is bound to have two paths, and is reported already.
            let copies = roster.variant[mover.kind].terms.iter().any(Term::copies);
            let is_news =
                |&(rule, _): &(Rule, Span)| !(copies && rule == Rule::PathDependentRights);
            for (rule, span) in troubles.into_iter().filter(is_news) {
                survey.add_for(rule, &roster.variant[mover.kind], span);
            }
        } else if !troubles.is_empty() {
            for leg in mover.routes.iter_mut().flat_map(|route| &mut route.legs) {
                (leg.leaves_ep, leg.ends.en_passant) = (false, false);
            }
            mover.routes.retain(|route| route.legs.iter().all(|leg| can_end(leg.ends)));
        }
    }
}

/// Any capture can take a royal e.p., which only ever forbids the royal's move.
fn settle_royal(roster: &Roster, royals: &Royals, mover: &mut Mover, survey: &mut Survey) {
    let has_label = |kind| roster.owner(kind) == mover.kind;
    let Some((_, royal)) = roster.types().find(|&(kind, piece)| piece.royal && has_label(kind))
    else {
        return;
    };
    for route in mover.routes.iter_mut().filter(|route| route.leaves_ep()) {
        if royals.can_be_attacked {
            let rule = if royals.are_plain { Rule::RoyalEnPassant } else { Rule::UnusualEnPassant };
            survey.add_for(rule, royal, route.span);
            route.legs.iter_mut().for_each(|leg| leg.leaves_ep = false);
        }
    }
}

/// A slide of single squares that leaves e.p. squares is a step, and a lame leap of each length.
pub fn as_leaps(route: Route, board: &Board) -> Vec<Route> {
    let [leg] = route.legs[..] else { return vec![route] };
    let is_unit = leg.step.x.abs().max(leg.step.y.abs()) == 1;
    let passes_nothing = leg.range == Range::UpTo(1) && leg.passage != Passage::Lame;
    let with = |leg| Route { legs: vec![leg], ..route };
    match leg.range {
        _ if !leg.leaves_ep => vec![with(leg)],
        _ if passes_nothing => vec![with(Leg { leaves_ep: false, ..leg })],
        Range::UpTo(_) | Range::Unlimited if is_unit => (1..=longest(&leg, board))
            .map(|steps| Leg {
                passage: if steps > 1 { Passage::Lame } else { Passage::Free },
                leaves_ep: steps > 1,
                unloads: leg.unloads,
                ..leap(advance(Step::default(), leg.step, steps), leg.ends)
            })
            .map(with)
            .collect(),
        _ => vec![with(leg)],
    }
}

fn takes_ep(route: &Route) -> bool {
    route.legs.iter().any(|leg| leg.ends.en_passant)
}

/// Whether the route is the one kind of move that the include lets create e.p. rights.
pub fn is_lame_leap(route: &Route) -> bool {
    let [leg] = route.legs[..] else { return false };
    let (x, y) = (leg.step.x.abs(), leg.step.y.abs());
    let is_straight = x == y || x.min(y) == 0;
    let is_plain = !leg.range.is_slide() && !leg.unloads && !leg.ends.en_passant;
    leg.passage == Passage::Lame && is_straight && is_plain && x.max(y) <= LONGEST_LAME_LEAP
}

fn troubles(routes: &[Route], board: &Board) -> Vec<(Rule, Span)> {
    if !routes.iter().any(|route| route.leaves_ep() || takes_ep(route)) {
        return Vec::new();
    }
    let reaches: Vec<BTreeSet<Step>> = routes.iter().map(|route| route.reach(board, &[])).collect();
    let mut troubles = Vec::new();
    for (route, reach) in routes.iter().zip(&reaches) {
        let meeting = routes.iter().zip(&reaches).filter(|(_, other)| !reach.is_disjoint(other));
        let mut rivals = meeting.map(|(other, _)| other);
        let mut report = |rule| troubles.push((rule, route.span));
        if takes_ep(route) {
            if route.has_side_effects() || route.last().range.is_slide() {
                report(Rule::UnusualEnPassant);
            } else if rivals.any(|other| other.last().ends.empty) {
                report(Rule::AmbiguousEnPassant);
            } else if route.leaves_ep() {
                report(Rule::UnusualRights);
            }
        } else if route.leaves_ep() && !is_lame_leap(route) {
            report(Rule::UnusualRights);
        } else if route.leaves_ep() {
            let Leg { step, ends, .. } = *route.last();
            let is_possible = |other: &&Route| {
                may_coincide(ends, other.last().ends)
                    && other.reach(board, &step.crossed()).contains(&step)
            };
            for other in rivals.filter(is_possible) {
                if other.has_side_effects() {
                    report(Rule::AmbiguousEnPassant);
                } else if !other.leaves_ep() {
                    report(Rule::PathDependentRights);
                }
            }
        }
    }
    troubles
}
