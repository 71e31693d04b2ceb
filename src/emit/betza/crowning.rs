//! A move that leaves e.p. squares and makes its piece a royal, which any capture can then take
//! e.p. The include has no such rule, so a lenient preset spells those captures out.

use std::collections::BTreeSet;

use super::en_passant::{as_leaps, is_lame_leap};
use super::roster::Roster;
use super::route::{Mover, Route, advance, fits, leap};
use crate::emit::{Rule, Survey};
use crate::model::{Color, Ends, Prey, Square, Step, TypeId};

/// Gives each capture a second form, which takes a piece beside its empty destination.
pub fn take_in_passing(roster: &Roster, movers: &mut [Mover], survey: &mut Survey) {
    let (variant, board) = (roster.variant, &roster.variant.board);
    // From an e.p. square to the royal, as the side that takes it sees that.
    let mut to_royal = BTreeSet::new();
    for mover in movers.iter() {
        let leaving = mover.routes.iter().filter(|route| route.leaves_ep());
        let leaps = leaving.flat_map(|route| as_leaps(route.clone(), board));
        for route in leaps.filter(|route| route.leaves_ep() && may_crown(roster, mover.kind, route))
        {
            let rule =
                if is_lame_leap(&route) { Rule::RoyalEnPassant } else { Rule::UnusualRights };
            survey.add_for(rule, &variant[mover.kind], route.span);
            let step = route.last().step;
            to_royal.extend(step.crossing().map(|passed| advance(passed, -step, 1)));
        }
    }
    let takes = Ends { enemy: Prey::Any, ..Ends::default() };
    let lands = Ends::QUIET;
    for mover in movers.iter_mut().filter(|_| !to_royal.is_empty()) {
        let mut added = Vec::new();
        for route in &mover.routes {
            let ends = route.last().ends;
            if route.has_side_effects() && route.legs.iter().any(|leg| leg.ends.enemy != Prey::None)
            {
                survey.add_for(Rule::UnusualEnPassant, &variant[mover.kind], route.span);
            } else if ends.enemy != Prey::None && !ends.en_passant {
                for end in route.reach(board, &[]) {
                    let victims = to_royal.iter().map(|&aside| (advance(end, aside, 1), aside));
                    let possible =
                        victims.filter(|&(at, _)| at != Step::default() && fits(at, board));
                    added.extend(possible.map(|(victim, aside)| Route {
                        legs: vec![leap(victim, takes), leap(-aside, lands)],
                        ..*route
                    }));
                }
            }
        }
        mover.widened |= !added.is_empty();
        mover.false_threats |= !added.is_empty();
        mover.routes.extend(added);
    }
}

/// Whether a piece with the label of `owner` can become a royal by this route.
fn may_crown(roster: &Roster, owner: TypeId, route: &Route) -> bool {
    let (variant, board) = (roster.variant, &roster.variant.board);
    let touches_zone = |color: Color| {
        let inside = |square: Square| board.depth(color, square) <= variant.promotion.zone;
        let steps = route.reach(board, &[]);
        roster.origins(color, owner, route.initial).into_iter().any(|from| {
            let mut ends =
                steps.iter().filter_map(|step| board.offset(from, step.for_color(color)));
            ends.any(|to| inside(from) || inside(to))
        })
    };
    let mut types =
        roster.types().filter(|&(kind, piece)| roster.owner(kind) == owner && !piece.royal);
    types.any(|(kind, piece)| {
        let changes_anywhere = piece.morph.is_some() || piece.captures.is_some();
        roster.targets.of(kind).any(|to| variant[to].royal)
            && (changes_anywhere || Color::BOTH.into_iter().any(touches_zone))
    })
}
