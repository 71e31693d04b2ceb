//! A type's paths as a graph of legs, so that what they have in common is traced once.

use indexmap::{IndexMap, IndexSet};

use crate::model::{Leg, Range, Term, Wrap};

/// A point between two legs. Paths that begin alike share it, and so do paths that end alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fork(u32);

impl Fork {
    /// Where every path ends.
    pub const END: Fork = Fork(0);
}

pub struct LegGraph {
    /// For each fork, the legs that start there, and the fork that each leads to.
    forks: IndexSet<Vec<(Leg, Fork)>>,
    /// For each fork, whether a leg after it can take a piece, or have a friend do so.
    strikes: Vec<bool>,
    /// For each term, where its paths start. Terms in a row with the same conditions go as one:
    /// the first has the paths of all.
    pub starts: Vec<Fork>,
    /// Whether several ways over empty squares can meet, with nothing to tell them apart.
    pub ways_meet: bool,
}

impl LegGraph {
    pub fn of(terms: &[Term]) -> LegGraph {
        let paths = || terms.iter().flat_map(Term::paths);
        let wanders = paths().any(|path| path.iter().filter(|leg| leg.ends.empty).count() > 2);
        let recalls_its_way =
            |leg: &Leg| leg.range == Range::SameAsSlide || leg.wrap != Wrap::None || leg.ends.relay;
        let ways_meet = wanders && !paths().flatten().any(recalls_its_way);
        let mut graph = LegGraph {
            forks: [Vec::new()].into(),
            strikes: vec![false],
            starts: Vec::new(),
            ways_meet,
        };
        for run in terms.chunk_by(go_together) {
            let start = graph.add(run.iter().flat_map(Term::paths).map(Vec::as_slice).collect());
            graph.starts.push(start);
            graph.starts.extend(run[1..].iter().map(|_| Fork::END));
        }
        graph
    }

    pub fn legs(&self, fork: Fork) -> &[(Leg, Fork)] {
        &self.forks[fork.0 as usize]
    }

    /// Whether `leg`, or one of those that follow it from `next`, can lead to a capture.
    pub fn may_strike(&self, leg: &Leg, next: Fork) -> bool {
        leg.ends.captures() || leg.ends.relay || self.strikes[next.0 as usize]
    }

    /// The fork at which `paths` start.
    fn add(&mut self, paths: Vec<&[Leg]>) -> Fork {
        let mut by_first_leg: IndexMap<_, Vec<_>> = IndexMap::new();
        for (leg, rest) in paths.into_iter().filter_map(<[Leg]>::split_first) {
            by_first_leg.entry((*leg, rest.is_empty())).or_default().push(rest);
        }
        let legs = by_first_leg.into_iter().map(|((leg, _), rests)| (leg, self.add(rests)));
        let legs: Vec<_> = legs.collect();
        let strikes = legs.iter().any(|(leg, next)| self.may_strike(leg, *next));
        let (place, is_new) = self.forks.insert_full(legs);
        self.strikes.extend(is_new.then_some(strikes));
        Fork(place as u32)
    }
}

fn go_together(one: &Term, other: &Term) -> bool {
    !(one.paths().is_empty() || other.paths().is_empty())
        && (one.initial, one.exempt, &one.only_from, &one.only_to, one.privilege)
            == (other.initial, other.exempt, &other.only_from, &other.only_to, other.privilege)
}
