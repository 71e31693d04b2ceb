//! Paths as trees of legs, and the bits that say what a leg may end on.

use indexmap::{IndexMap, IndexSet};

use crate::emit::standalone::bits::{flag, leg};
use crate::emit::standalone::geometry::sum;
use crate::emit::standalone::plan::Plan;
use crate::emit::standalone::values::{Bits, Pool, Values, record};
use crate::gamecode::tree::Expr;
use crate::model::{Ends, Leg, Passage, Path, Prey, Range, Step, Term, Wrap};
use crate::rule::Rule;

/// More steps than any board has room for.
const UNLIMITED: i32 = 99;
/// The probe that fits whatever a square holds.
pub const ANYTHING: i32 = -1;

#[derive(Default)]
pub struct Legs {
    pool: Pool,
    /// The lists of legs that follow one, and of the squares that one crosses.
    branches: Pool,
    crossings: Pool,
    pub used_bits: u32,
    /// Some path has several legs. Only then are there enough single steps to need a short way.
    has_bends: bool,
}

impl Legs {
    pub fn new(plan: &Plan) -> Legs {
        Legs { has_bends: plan.any_path(|path| path.len() > 1), ..Legs::default() }
    }

    pub fn give(self, plan: &Plan, values: &mut Values) {
        values.set("legs", self.pool);
        values.set("branches", self.branches);
        if plan.has(Rule::Crossing) {
            values.set("crossings", self.crossings);
        }
        values.used_bits.insert(Bits::OfLegs, self.used_bits);
    }

    /// The numbers of the first legs of paths that `Spread` walks, which takes nothing in passing.
    pub fn plain(&mut self, plan: &Plan, paths: &[&Path]) -> Vec<usize> {
        let in_passing = leg::EP | leg::ROYAL_EP | leg::ONLY_ROYAL_EP;
        branches(paths, 0).iter().map(|paths| self.tree(plan, paths, 0, !in_passing)).collect()
    }

    /// The number of the leg that these paths share at `depth`, with only the bits `kept`.
    pub fn tree(&mut self, plan: &Plan, paths: &[&Path], depth: usize, kept: u32) -> usize {
        let own = paths[0][depth];
        let later: Vec<&Path> =
            paths.iter().copied().filter(|path| path.len() > depth + 1).collect();
        let following = branches(&later, depth + 1);
        let following = following.iter().map(|leg| self.tree(plan, leg, depth + 1, kept)).collect();
        let range = match own.range {
            Range::UpTo(steps) | Range::Exactly(steps) => i32::from(steps),
            Range::Unlimited => UNLIMITED,
            Range::SameAsSlide => 0,
            Range::OwnHalf { extra } => -1 - i32::from(extra),
        };
        let offsets = |way: Vec<Step>| way.into_iter().map(|step| Expr::from(plan.grid.step(step)));
        let crossing = match own.passage {
            Passage::Free => Vec::new(),
            Passage::Lame if own.has_many_ways() => {
                own.step.ways().into_iter().map(|way| Expr::list(offsets(way))).collect()
            }
            Passage::Lame | Passage::Jumping => offsets(own.step.crossed()).collect(),
        };
        let is_one_step = self.has_bends && is_free_step(own);
        let bits = leg_bits(plan, own) | flag(is_one_step, leg::ONE_STEP);
        self.leg(plan.grid.step(own.step), range, bits & kept, following, crossing)
    }

    pub fn leg(
        &mut self,
        step: i32,
        range: i32,
        bits: u32,
        following: Vec<usize>,
        crossing: Vec<Expr>,
    ) -> usize {
        self.used_bits |= bits;
        let following = self.branches.place_of(Expr::list(following)).into();
        let crossing = self.crossings.place_of(Expr::list(crossing)).into();
        self.pool.place_of(record(
            "leg",
            [step.into(), range.into(), bits.into(), probe(bits).into(), following, crossing],
        ))
    }
}

fn is_free_step(leg: Leg) -> bool {
    (leg.range, leg.passage, leg.wrap) == (Range::UpTo(1), Passage::Free, Wrap::None)
        && !(leg.unloads || leg.leaves_ep)
}

/// The paths of a term, with each step that passes whatever it meets joined to the next. Paths that
/// differ only in such a square become one.
pub fn joined_paths<'v>(plan: &Plan<'v>, term: &'v Term) -> Vec<Path> {
    let variant = plan.variant;
    // Between two squares of such a board there is always a square, and nothing forbids passing it.
    let is_open = plan.squares.playable.len() == variant.board.area()
        && variant.brouhaha.is_empty()
        && plan.pieces().all(|piece| piece.captures.is_none());
    // A first move that is one leap may have a rule of its own.
    let may_join = is_open && !term.initial && term.legs().all(|leg| !leg.ends.off_board);
    let joins = |first: Leg, second: Leg| {
        first.ends == Ends { hop: true, ..Ends::QUIET }
            && is_free_step(first)
            && is_free_step(second)
            && (first.step.x * second.step.x >= 0 && first.step.y * second.step.y >= 0)
            && plan.grid.has_margin_for(sum(first.step, second.step))
    };
    let join = |path: &Path| {
        let mut joined = Path::new();
        for &leg in path {
            match joined.last_mut() {
                Some(last) if may_join && joins(*last, leg) => {
                    *last = Leg { step: sum(last.step, leg.step), ..leg }
                }
                _ => joined.push(leg),
            }
        }
        joined
    };
    plan.paths(term).map(join).collect::<IndexSet<_>>().into_iter().collect()
}

/// The paths in groups that have the same leg at `depth`, and all end there or all go on.
pub fn branches<'p>(paths: &[&'p Path], depth: usize) -> Vec<Vec<&'p Path>> {
    let mut groups: IndexMap<(Leg, bool), Vec<&Path>> = IndexMap::new();
    for &path in paths {
        groups.entry((path[depth], path.len() == depth + 1)).or_default().push(path);
    }
    groups.into_values().collect()
}

/// What the first step of a leg with these bits must meet, if the leg is to get anywhere.
pub fn probe(bits: u32) -> i32 {
    let goes_on = flag(bits & leg::SLIDES != 0, leg::EMPTY);
    if bits & (leg::CYLINDER | leg::TORUS) == 0 { (bits | goes_on) as i32 } else { ANYTHING }
}

pub fn end_bits(plan: &Plan, ends: Ends) -> u32 {
    let in_passing = |bit| flag(plan.facts.ep_threats, bit);
    let enemy = match ends.enemy {
        Prey::None => 0,
        Prey::Any => leg::COMMON_ENEMY | leg::ROYAL_ENEMY | in_passing(leg::ROYAL_EP),
        Prey::Royal => leg::ONLY_ROYAL | in_passing(leg::ONLY_ROYAL_EP),
        Prey::NonRoyal => leg::COMMON_ENEMY,
    };
    enemy
        | flag(ends.empty, leg::EMPTY)
        | flag(ends.friend, leg::FRIEND)
        | flag(ends.en_passant, leg::EP)
        | flag(ends.hop, leg::HOP)
        | flag(ends.relay, leg::RELAY)
        | flag(ends.off_board, leg::EDGE)
}

pub fn leg_bits(plan: &Plan, own: Leg) -> u32 {
    end_bits(plan, own.ends)
        | flag(own.leaves_ep, leg::LEAVES_EP)
        | flag(own.unloads, leg::UNLOADS)
        | flag(own.wrap == Wrap::Cylinder, leg::CYLINDER)
        | flag(own.wrap == Wrap::Torus, leg::TORUS)
        | flag(own.passage == Passage::Jumping, leg::JUMPS)
        | flag(own.has_many_ways(), leg::MANY_WAYS)
        | flag(matches!(own.range, Range::Exactly(_) | Range::SameAsSlide), leg::EXACT)
        | flag(own.range.is_slide(), leg::SLIDES)
}
