//! Where a type can possibly take a piece. It only saves tracing the moves that cannot.

use std::collections::HashSet;

use super::leg_graph::{Fork, LegGraph};
use crate::limits;
use crate::model::{Board, Encounter, Leg, PieceType, Range, Step, TermKind, Wrap};

/// Past this many points of its moves, a type is taken to reach everywhere.
const MOST_WAYPOINTS: usize = 20_000;

/// How a move begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outset {
    /// The index of its term.
    pub term: usize,
    pub leg: Leg,
    pub next: Fork,
}

pub enum Sight {
    /// For the `slot` of each offset, how those of White's moves begin that can capture there.
    ByOffset(Vec<Vec<Outset>>),
    Everywhere,
}

impl Sight {
    pub fn of(board: &Board, piece: &PieceType, graph: &LegGraph) -> Sight {
        let mut entries = piece.captures.iter().flat_map(|row| row.entries());
        let mut kinds = piece.terms.iter().map(|term| &term.kind);
        if entries.any(|entry| entry == Encounter::Blast)
            || kinds.any(|kind| matches!(kind, TermKind::Anywhere(_) | TermKind::Imitate(_)))
        {
            return Sight::Everywhere;
        }
        by_offset(board, graph).map_or(Sight::Everywhere, Sight::ByOffset)
    }
}

/// Follows the legs as if every square held whatever lets them go on.
fn by_offset(board: &Board, graph: &LegGraph) -> Option<Vec<Vec<Outset>>> {
    let (mut outsets, mut waypoints) = (vec![Vec::new(); 4 * board.area()], HashSet::new());
    let of_term = |(term, &start): (usize, &Fork)| {
        graph.legs(start).iter().map(move |&(leg, next)| Outset { term, leg, next })
    };
    for (number, outset) in graph.starts.iter().enumerate().flat_map(of_term).enumerate() {
        let mut pending = vec![(Step::default(), outset.leg, outset.next)];
        while let Some((start, leg, next)) = pending.pop() {
            if !graph.may_strike(&leg, next) {
                continue;
            }
            let strays = leg.wrap != Wrap::None || leg.ends.off_board;
            if strays || leg.unloads || leg.ends.relay || waypoints.len() > MOST_WAYPOINTS {
                return None;
            }
            for (end, slot) in ends(board, start, leg) {
                if leg.ends.captures() && outsets[slot].last() != Some(&outset) {
                    outsets[slot].push(outset);
                }
                if next != Fork::END && waypoints.insert((number, next, slot)) {
                    pending.extend(graph.legs(next).iter().map(|&(leg, next)| (end, leg, next)));
                }
            }
        }
    }
    Some(outsets)
}

/// An offset's place in the tables, if two squares of the board can be that far apart.
pub fn slot(board: &Board, offset: Step) -> Option<usize> {
    let (files, ranks) = (i16::from(board.files), i16::from(board.ranks));
    let place = |part: i16, size: i16| usize::from((part + size).unsigned_abs());
    let fits = offset.x.abs() < files && offset.y.abs() < ranks;
    fits.then(|| place(offset.y, ranks) * 2 * usize::from(board.files) + place(offset.x, files))
}

/// The offsets on which `leg` may end, with their slots.
fn ends(board: &Board, start: Step, leg: Leg) -> impl Iterator<Item = (Step, usize)> {
    let most = match leg.range {
        Range::UpTo(steps) | Range::Exactly(steps) => usize::from(steps),
        _ => 2 * usize::from(limits::BOARD_SIDE),
    };
    let after = move |n: i16| Step { x: start.x + leg.step.x * n, y: start.y + leg.step.y * n };
    (1..).take(most).map(after).map_while(move |end| Some((end, slot(board, end)?)))
}
