//! Plain ranges in place of those that depend on the rank, or that go round the board.

use std::collections::BTreeSet;

use super::roster::Roster;
use super::route::{Route, advance, fits, leap, longest};
use crate::model::{Board, Color, Leg, Passage, Range, Step, TypeId, Wrap};

/// The route without `*`, and whether that is exact. It is where every piece that can use the
/// route has the same reach.
pub fn with_fixed_ranges(roster: &Roster, kind: TypeId, mut route: Route) -> (Vec<Route>, bool) {
    let (variant, board) = (roster.variant, &roster.variant.board);
    let is_starred = |leg: &Leg| matches!(leg.range, Range::OwnHalf { .. });
    if !route.legs.iter().any(is_starred) {
        return (vec![route], true);
    }
    let limited = |leg: &Leg, own_rank: u8| match leg.range {
        Range::OwnHalf { extra } => {
            let half = u16::from(board.ranks / 2) + u16::from(extra);
            Leg { range: Range::UpTo(half.saturating_sub(u16::from(own_rank) + 1).max(1)), ..*leg }
        }
        _ => unlinked(leg),
    };
    let advances = roster.advancing.contains(&kind)
        && !roster.shares_label(kind)
        && variant.setup.pieces.iter().all(|placed| placed.unmoved);
    let start_ranks =
        |color| roster.starts(color, kind).into_iter().map(move |at| board.own_rank(color, at));
    let ranks: BTreeSet<u8> = match route.initial || advances {
        true => Color::BOTH.into_iter().flat_map(start_ranks).collect(),
        false => (0..board.ranks).collect(),
    };
    let lowest = ranks.first().copied().unwrap_or(0);
    let (first, later) = (limited(&route.legs[0], lowest), &route.legs[1..]);
    let is_uniform = ranks.iter().all(|&rank| limited(&route.legs[0], rank) == first)
        && later.iter().all(|leg| !is_starred(leg) && leg.range != Range::SameAsSlide);
    route.legs = std::iter::once(first).chain(later.iter().map(|leg| limited(leg, 0))).collect();

    let is_constant = route.initial || first.range == Range::UpTo(1);
    if is_uniform
        && !is_constant
        && first.range == Range::UpTo(2)
        && variant.conversion != Some(kind)
    {
        // After its first move such a piece is too far forward for two steps.
        let mut moved = route.clone();
        moved.legs[0].range = Range::UpTo(1);
        return (vec![moved, Route { initial: true, ..route }], true);
    }
    (vec![route], is_uniform && is_constant)
}

/// The leg up to the edge, and a plain leap to each place that it could reach beyond.
pub fn without_wrapping(leg: Leg, board: &Board) -> Vec<Leg> {
    let both_ways = |offset: i16, size: u8| {
        let ahead = offset.rem_euclid(size.into());
        [ahead, ahead - i16::from(size)]
    };
    let steps = match leg.range {
        Range::UpTo(steps) | Range::Exactly(steps) => usize::from(steps),
        _ => board.area(),
    };
    let (mut reached, mut offsets) = (Step::default(), BTreeSet::new());
    for _ in 0..steps.min(board.area()) {
        reached = advance(reached, leg.step, 1);
        let xs = both_ways(reached.x, board.files);
        let is_torus = leg.wrap == Wrap::Torus;
        let ys = if is_torus { both_ways(reached.y, board.ranks) } else { [reached.y; 2] };
        offsets.extend(xs.iter().flat_map(|&x| ys.map(|y| Step { x, y })));
        reached = Step { x: xs[0], y: ys[0] };
        // It has come full circle, or left the board.
        if reached == Step::default() || !fits(reached, board) {
            break;
        }
    }
    // A place straight ahead is reached the short way first.
    for times in 0..=longest(&leg, board) {
        offsets.remove(&advance(Step::default(), leg.step, times));
    }
    // Rights that cross the edge keep a shape that is reported, since the include cannot make them.
    let leaves_ep = leg.leaves_ep && (leg.range.is_slide() || leg.passage == Passage::Lame);
    let range = if leaves_ep { Range::Exactly(1) } else { Range::UpTo(1) };
    let beyond = offsets.into_iter().filter(|&offset| fits(offset, board));
    let leaps = beyond.map(|offset| Leg {
        range,
        leaves_ep,
        unloads: leg.unloads,
        ..leap(offset, leg.ends)
    });
    std::iter::once(Leg { wrap: Wrap::None, ..leg }).chain(leaps).collect()
}

/// Frees a leg from the length of an earlier one that has been changed.
pub fn unlinked(leg: &Leg) -> Leg {
    let range = if leg.range == Range::SameAsSlide { Range::Unlimited } else { leg.range };
    Leg { range, ..*leg }
}
