//! What a piece can do on each square, found by putting another there and asking the engine.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;

use super::picture::{Mark, Picture};
use super::stage::{ENEMY, ENEMY_ROYAL, FRIEND, Stage};
use crate::engine::{Bench, Route};
use crate::model::{Piece, Square};

/// What a route finds on its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meets {
    Nothing,
    Enemy,
    Royal,
    Friend,
}

/// The routes to each square.
#[derive(Default)]
pub struct Reach(pub BTreeMap<Square, Vec<(Meets, Route)>>);

impl Reach {
    /// With the pieces of `scene` on the board.
    pub fn survey(stage: &Stage, bench: &mut Bench, scene: &[(Square, Piece)]) -> Reach {
        let mut reach = Reach::default();
        let is_free = |square: Square| scene.iter().all(|&(other, _)| other != square);
        let mut add = |meets, routes: Vec<Route>| {
            for route in routes.into_iter().filter(|route| is_free(route.to)) {
                reach.0.entry(route.to).or_default().push((meets, route));
            }
        };
        add(Meets::Nothing, bench.routes(scene, None));
        let visitors =
            [(Meets::Enemy, ENEMY), (Meets::Royal, ENEMY_ROYAL), (Meets::Friend, FRIEND)];
        for square in stage.board.squares().filter(|&at| at != stage.from && is_free(at)) {
            if !bench.may_meet(square) {
                continue;
            }
            for (meets, piece) in visitors {
                let others = [scene, &[(square, piece)]].concat();
                add(meets, bench.routes(&others, Some(square)));
            }
        }
        reach
    }

    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        self.0.values().flatten().map(|(_, route)| route)
    }

    /// Marks what the piece does on each destination.
    pub fn mark_ends(&self, from: Square, picture: &mut Picture) {
        for (&to, routes) in &self.0 {
            let marks = if to == from { [Mark::Returns].into() } else { marks(to, routes) };
            marks.into_iter().for_each(|mark| picture.mark(mark, to));
        }
    }

    /// Shows how each destination is reached: by a leap, or along the paths that pass the fewest
    /// squares.
    pub fn mark_ways(&self, from: Square, picture: &mut Picture) {
        for (&to, routes) in &self.0 {
            let is_adjacent = to.file.abs_diff(from.file).max(to.rank.abs_diff(from.rank)) <= 1;
            let mut fewest = BTreeMap::new();
            for (meets, route) in routes {
                let least = fewest.entry((*meets, route.initial)).or_insert(usize::MAX);
                *least = route.passed.len().min(*least);
            }
            for (meets, route) in routes {
                if route.passed.len() > fewest[&(*meets, route.initial)] {
                    continue;
                }
                if route.passed.is_empty() && !is_adjacent {
                    picture.mark(Mark::Leap, to);
                } else if !route.passed.is_empty() && !route.wraps {
                    let way = once(from).chain(route.passed.iter().copied()).chain([to]);
                    picture.line(&way.collect::<Vec<_>>());
                }
                for &square in &route.passed {
                    if square != from && !self.0.contains_key(&square) {
                        picture.mark(Mark::Clear, square);
                    }
                }
            }
        }
    }
}

fn marks(to: Square, routes: &[(Meets, Route)]) -> BTreeSet<Mark> {
    let is_carried = |route: &Route| route.carried.iter().any(|&(source, _)| source == to);
    let plain = |wanted: Meets| {
        let fitting = routes.iter().filter(move |(meets, _)| *meets == wanted);
        fitting.map(|(_, route)| route).filter(|route| !is_carried(route))
    };
    let can = |meets| plain(meets).next().is_some();
    let always = |meets| plain(meets).any(|route| !route.initial);
    let (moves, takes) = (always(Meets::Nothing), always(Meets::Enemy) || always(Meets::Royal));
    let marks = [
        (Mark::Both, moves && takes),
        (Mark::Move, moves && !takes),
        (Mark::Capture, takes && !moves),
        (Mark::FirstMove, can(Meets::Nothing) && !moves),
        (Mark::FirstCapture, (can(Meets::Enemy) || can(Meets::Royal)) && !takes),
        (Mark::RoyalOnly, can(Meets::Royal) && !can(Meets::Enemy)),
        (Mark::SparesRoyal, can(Meets::Enemy) && !can(Meets::Royal)),
        (Mark::Friend, can(Meets::Friend)),
        (Mark::Swap, routes.iter().any(|(_, route)| is_carried(route))),
    ];
    marks.into_iter().filter_map(|(mark, applies)| applies.then_some(mark)).collect()
}
