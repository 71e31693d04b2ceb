//! The ranks on which castlings and e.p. moves end. The include cannot promote by such a move.

use std::collections::BTreeSet;

use super::roster::Roster;
use super::route::{Castling, Mover, advance};
use crate::model::{Color, Square, Step, TypeId};

/// The ranks of `stops`, for each square from which a piece can make `leap`.
/// `first_of` is the type whose first move it must be, if it is initial.
fn stop_ranks(
    roster: &Roster,
    color: Color,
    first_of: Option<TypeId>,
    leap: Step,
    stops: &[Step],
) -> Vec<u8> {
    let board = &roster.variant.board;
    // One file stands for all: that which leaves the most room.
    let file = if leap.x < 0 { board.files - 1 } else { 0 };
    let origins = match first_of {
        Some(kind) => roster.starts(color, kind),
        None => (0..board.ranks).map(|rank| Square { file, rank }).collect(),
    };
    let origins = origins.into_iter().filter(|&origin| board.offset(origin, leap).is_some());
    let ends =
        origins.flat_map(|origin| stops.iter().filter_map(move |&stop| board.offset(origin, stop)));
    ends.map(|square| square.rank).collect()
}

/// Where this mover may end a castling, or a move that creates e.p. rights.
pub fn special_ranks(roster: &Roster, mover: &Mover, color: Color) -> Vec<u8> {
    let castlings = mover.castlings.iter().flat_map(|Castling { initial, castle, .. }| {
        let units = castle
            .directions
            .iter()
            .map(|&direction| roster.variant.castling.direction(color, direction));
        units.map(|unit| (*initial, advance(Step::default(), unit, castle.distance.into())))
    });
    let leaps = castlings.chain(passing_leaps(mover, color));
    leaps
        .flat_map(|(initial, leap)| {
            stop_ranks(roster, color, initial.then_some(mover.kind), leap, &[leap])
        })
        .collect()
}

/// Where `color` may leave e.p. squares.
pub fn passed_ranks(roster: &Roster, movers: &[Mover], color: Color) -> BTreeSet<u8> {
    // A leap that is not initial passes the same ranks whoever makes it.
    let leaps = movers.iter().flat_map(|mover| {
        passing_leaps(mover, color).map(|(initial, leap)| (initial.then_some(mover.kind), leap))
    });
    let ranks = |(first_of, leap): (Option<TypeId>, Step)| {
        stop_ranks(roster, color, first_of, leap, &leap.crossed())
    };
    BTreeSet::from_iter(leaps).into_iter().flat_map(ranks).collect()
}

/// The leaps that create e.p. rights, and whether each is initial.
fn passing_leaps(mover: &Mover, color: Color) -> impl Iterator<Item = (bool, Step)> {
    let routes = mover.routes.iter().filter(|route| route.leaves_ep());
    routes.map(move |route| (route.initial, route.last().step.for_color(color)))
}
