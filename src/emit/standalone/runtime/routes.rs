//! The tables that `Search` walks: each term as routes, and each route as a tree of legs.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::reach::Reach;
use crate::emit::standalone::bits::{EVERY_SECTOR, flag, leg, traits};
use crate::emit::standalone::codes::{Man, State};
use crate::emit::standalone::geometry::Offsets;
use crate::emit::standalone::plan::Plan;
use crate::emit::standalone::rules::{is_leap, privilege_of, way_to_castle, zones_of};
use crate::emit::standalone::values::{Bits, Pool, Values, by_side, record};
use crate::gamecode::tree::Expr;
use crate::model::{
    Ends, Imitation, Leg, Passage, Path, Prey, Range, Step, Switch, Term, TermKind, TypeId, Wrap,
};
use crate::rule::Rule;

/// More steps than any board has room for.
const UNLIMITED: i32 = 99;
/// The probe that fits whatever a square holds.
const ANYTHING: i32 = -1;

#[derive(Default)]
pub struct Routes {
    legs: Pool,
    zones: Pool,
    privileges: Pool,
    /// A gait is a list of routes. Types that move alike share one.
    gaits: Pool,
    /// For each type, the routes of each term.
    by_term: BTreeMap<TypeId, Vec<Vec<Expr>>>,
    /// By sector, where its routes can end or strike.
    sectors: BTreeMap<u32, Offsets>,
    leg_bits: u32,
    route_traits: u32,
}

impl Routes {
    pub fn new(plan: &Plan) -> Routes {
        let mut routes = Routes::default();
        for &kind in &plan.kinds {
            let terms = plan.variant[kind].terms.iter();
            let by_term = terms
                .map(|term| match plan.can_use(kind, term) {
                    true => routes.of_term(plan, kind, term),
                    false => Vec::new(),
                })
                .collect();
            routes.by_term.insert(kind, by_term);
        }
        routes
    }

    /// The gait of those terms of a type that pass `test`, which is given the place of each.
    pub fn gait(&mut self, kind: TypeId, test: impl Fn(usize) -> bool) -> usize {
        let terms = self.by_term.get(&kind).into_iter().flatten().enumerate();
        let routes = terms.filter(|&(place, _)| test(place)).flat_map(|(_, routes)| routes.clone());
        self.gaits.place_of(Expr::list(routes))
    }

    /// The numbers of the first legs of paths that `Spread` walks, which takes nothing in passing.
    pub fn plain_legs(&mut self, plan: &Plan, paths: &[&Path]) -> Vec<usize> {
        let in_passing = leg::EP | leg::ROYAL_EP | leg::ONLY_ROYAL_EP;
        branches(paths, 0).iter().map(|paths| self.tree(plan, paths, 0, !in_passing)).collect()
    }

    pub fn give(mut self, plan: &Plan, values: &mut Values) {
        values.by_piece("gaits", |man| self.gait(man.piece.kind, |_| man.state != State::Waiting));
        let sectors = plan.grid.masks(&self.sectors).into_iter();
        values.grid("sectors", Expr::list(sectors.map(|mask| mask | EVERY_SECTOR)));
        values.set("legs", self.legs);
        if self.route_traits & (traits::ORIGINS | traits::TARGETS) != 0 {
            values.set("zones", self.zones);
        }
        if self.route_traits & traits::RUNS_OUT != 0 {
            values.set("privileges", self.privileges);
        }
        values.set("routes", self.gaits);
        values
            .used_bits
            .extend([(Bits::OfLegs, self.leg_bits), (Bits::OfRoutes, self.route_traits)]);

        let empty = leg::EMPTY | leg::EP | leg::ROYAL_EP | leg::ONLY_ROYAL_EP;
        let view = |color, man: Man| match man.state {
            State::Waiting => leg::WALL,
            _ if man.piece.color == color => leg::HOP | leg::FRIEND | leg::RELAY,
            _ if plan.piece(man).royal => leg::HOP | leg::ROYAL_ENEMY | leg::ONLY_ROYAL,
            _ => leg::HOP | leg::COMMON_ENEMY,
        };
        let views = |color| {
            Expr::list(plan.codes.table([empty, leg::EDGE, leg::WALL], |it| view(color, it)))
        };
        values.set("views", by_side(views));
        let victim = leg::COMMON_ENEMY | leg::ROYAL_ENEMY | leg::ONLY_ROYAL | leg::FRIEND;
        values.set("onEmpty", leg::EMPTY);
        values.set("onPiece", leg::HOP);
        values.set("onFriend", leg::FRIEND);
        values.set("onVictim", victim);
        values.set("onEmptyOrVictim", leg::EMPTY | victim);
        values.set("passesOn", leg::EMPTY | leg::EDGE);
        values.mask("onRelay", Bits::OfLegs, leg::RELAY);
        values.mask("goesExactly", Bits::OfLegs, leg::EXACT);
        values.mask("wraps", Bits::OfLegs, leg::CYLINDER | leg::TORUS);
        values.mask(
            "leavesPassed",
            Bits::OfLegs,
            flag(plan.has(Rule::PassingCapture), leg::LEAVES_EP),
        );
        values.mask("takesNothing", Bits::OfRoutes, traits::PEACEFUL);
        values.mask("isFirstMove", Bits::OfRoutes, traits::INITIAL);
        values.mask("isExempt", Bits::OfRoutes, traits::EXEMPT);
    }

    fn of_term(&mut self, plan: &Plan, kind: TypeId, term: &Term) -> Vec<Expr> {
        let special = |own: u32, data: Expr| (EVERY_SECTOR, None, own, data);
        let routes = match &term.kind {
            TermKind::Paths(_) => {
                let paths: Vec<&Path> = plan.paths(term).collect();
                let trees = branches(&paths, 0).into_iter().map(|paths| {
                    let strikes = |leg: &Leg| leg.ends.captures() || leg.ends.relay;
                    let is_peaceful =
                        !plan.has(Rule::Blast) && !paths.iter().copied().flatten().any(strikes);
                    let first = self.tree(plan, &paths, 0, u32::MAX).into();
                    let own = flag(is_peaceful, traits::PEACEFUL)
                        | flag(
                            plan.variant.has(Switch::SafeLeap) && is_leap(paths[0]),
                            traits::LEAP,
                        );
                    (self.sector(plan, &paths), Some(paths[0][0]), own, first)
                });
                trees.collect()
            }
            TermKind::Castle(castle) => {
                let way = |&direction| way_to_castle(plan, kind, castle, direction);
                let ways = castle.directions.iter().map(way);
                let own = if castle.fast { traits::FAST_CASTLING } else { traits::CASTLING };
                ways.map(|way| special(own | traits::PEACEFUL, way)).collect()
            }
            TermKind::Anywhere(_) if plan.variant.is_succession(kind, term) => {
                vec![special(traits::SUCCESSION | traits::PEACEFUL, 0.into())]
            }
            TermKind::Anywhere(ends) => {
                let leg = self.leg(0, 1, end_bits(plan, *ends), Vec::new(), Vec::new());
                vec![special(traits::ANYWHERE, leg.into())]
            }
            TermKind::Imitate(imitation) => {
                vec![special(traits::IMITATION, manner(plan, *imitation))]
            }
        };
        let shared = flag(term.initial, traits::INITIAL)
            | flag(term.exempt, traits::EXEMPT)
            | flag(term.only_from.is_some(), traits::ORIGINS)
            | flag(term.only_to.is_some(), traits::TARGETS)
            | flag(term.privilege.is_some(), traits::RUNS_OUT);
        let zone = zones_of(plan, term).map_or(0, |entry| self.zones.place_of(entry));
        let privilege =
            privilege_of(plan, kind, term).map_or(0, |entry| self.privileges.place_of(entry));
        let route = |(sector, first, own, data): (u32, Option<Leg>, u32, Expr)| {
            let step = first.map_or(0, |leg| plan.grid.step(leg.step)).into();
            let probe = first.map_or(ANYTHING, |leg| probe(leg_bits(plan, leg))).into();
            self.route_traits |= shared | own;
            record(
                "route",
                [
                    sector.into(),
                    step,
                    probe,
                    (shared | own).into(),
                    data,
                    zone.into(),
                    privilege.into(),
                ],
            )
        };
        routes.into_iter().map(route).collect()
    }

    /// The number of the leg that these paths share at `depth`, with only the bits `kept`.
    fn tree(&mut self, plan: &Plan, paths: &[&Path], depth: usize, kept: u32) -> usize {
        let own = paths[0][depth];
        let later: Vec<&Path> =
            paths.iter().copied().filter(|path| path.len() > depth + 1).collect();
        let following = branches(&later, depth + 1);
        let following = following.iter().map(|it| self.tree(plan, it, depth + 1, kept)).collect();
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
        self.leg(plan.grid.step(own.step), range, leg_bits(plan, own) & kept, following, crossing)
    }

    fn leg(
        &mut self,
        step: i32,
        range: i32,
        bits: u32,
        following: Vec<usize>,
        crossing: Vec<Expr>,
    ) -> usize {
        self.leg_bits |= bits;
        let (following, crossing) = (Expr::list(following), Expr::list(crossing));
        self.legs.place_of(record(
            "leg",
            [step.into(), range.into(), bits.into(), probe(bits).into(), following, crossing],
        ))
    }

    /// Routes share a sector if they start in the same direction and have the same sort of shape,
    /// which keeps the table small and still tells the routes of one piece apart.
    fn sector(&mut self, plan: &Plan, paths: &[&Path]) -> u32 {
        let legs = || paths.iter().copied().flatten();
        if legs().any(|leg| leg.ends.relay) {
            return EVERY_SECTOR;
        }
        let first = paths[0][0].step;
        let is_bent = legs().any(|leg| leg.step != first || leg.wrap != Wrap::None);
        let shape = match is_bent {
            true if legs().any(|leg| leg.range.is_slide()) => 2,
            bent => u32::from(bent),
        };
        let sector = EVERY_SECTOR << (1 + octant(first) + 8 * shape);
        let Reach { mut ends, strikes, .. } = Reach::of_paths(plan, paths, plan.has(Rule::Blast));
        ends.add(&strikes);
        self.sectors.entry(sector).or_default().add(&ends);
        sector
    }
}

/// The paths in groups that have the same leg at `depth`, and all end there or all go on.
fn branches<'p>(paths: &[&'p Path], depth: usize) -> Vec<Vec<&'p Path>> {
    let mut groups: IndexMap<(Leg, bool), Vec<&Path>> = IndexMap::new();
    for &path in paths {
        groups.entry((path[depth], path.len() == depth + 1)).or_default().push(path);
    }
    groups.into_values().collect()
}

/// Which eighth of the circle a step points into, clockwise from forward.
fn octant(mut step: Step) -> u32 {
    let mut quarters = 0;
    while quarters < 3 && !(step.x >= 0 && step.y > 0) {
        step = Step { x: -step.y, y: step.x };
        quarters += 1;
    }
    2 * quarters + u32::from(step.x >= step.y)
}

/// What the first step of a leg with these bits must meet, if the leg is to get anywhere.
fn probe(bits: u32) -> i32 {
    let goes_on = flag(bits & leg::SLIDES != 0, leg::EMPTY);
    if bits & (leg::CYLINDER | leg::TORUS) == 0 { (bits | goes_on) as i32 } else { ANYTHING }
}

fn end_bits(plan: &Plan, ends: Ends) -> u32 {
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

fn leg_bits(plan: &Plan, own: Leg) -> u32 {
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

/// The mask for a copied leg's ends, and the senses in which the moves are copied.
fn manner(plan: &Plan, imitation: Imitation) -> Expr {
    let always = Ends { hop: true, relay: true, off_board: true, ..imitation.keeps };
    // Keeping `k` turns a copied `c` into `k`.
    let from_any = flag(imitation.keeps.enemy == Prey::Royal, leg::ROYAL_ENEMY | leg::ROYAL_EP);
    let senses = [(imitation.forward, 1), (imitation.backward, -1)];
    let senses = senses.into_iter().filter_map(|(is_copied, sense)| is_copied.then_some(sense));
    record("imitation", [(end_bits(plan, always) | from_any).into(), Expr::list(senses)])
}
