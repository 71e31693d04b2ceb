//! The tables that `Search` walks: each term as routes, and each route as a tree of legs.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexSet;

use super::legs::{ANYTHING, Legs, branches, end_bits, joined_paths, leg_bits, probe};
use super::reach::Reach;
use crate::emit::standalone::bits::{EVERY_SECTOR, flag, leg, traits};
use crate::emit::standalone::codes::{Man, State};
use crate::emit::standalone::geometry::Offsets;
use crate::emit::standalone::plan::Plan;
use crate::emit::standalone::rules::{is_leap, privilege_of, way_to_castle, zones_of};
use crate::emit::standalone::values::{Bits, Pool, Values, by_side, record};
use crate::gamecode::tree::Expr;
use crate::model::{Ends, Imitation, Leg, Path, Prey, Step, Switch, Term, TermKind, TypeId, Wrap};
use crate::rule::Rule;

/// With no more routes than this in a set, trying each costs less than a table of sectors.
const MOST_UNSECTORED: usize = 6;
/// The place of that field of a route.
const SECTOR: usize = 0;

#[derive(Default)]
pub struct Routes {
    pub legs: Legs,
    zones: Pool,
    privileges: Pool,
    /// A move set is a list of routes. Types that move alike share one.
    move_sets: Pool,
    /// By type and by the place of a term, its routes.
    by_term: BTreeMap<(TypeId, usize), Vec<Expr>>,
    /// By sector, where its routes can end or strike.
    sectors: BTreeMap<u32, Offsets>,
    /// The men whose entries in `leapSteps` and `slides` are just the steps of their bare terms.
    steppers: HashSet<Man>,
    /// By offset, the step of their slides that spans it.
    rays: Vec<i32>,
    /// By place in the pool, the types that have a set.
    users: BTreeMap<usize, IndexSet<TypeId>>,
    route_traits: u32,
}

impl Routes {
    pub fn new(plan: &Plan) -> Routes {
        Routes { legs: Legs::new(plan), rays: vec![0; plan.grid.offsets()], ..Routes::default() }
    }

    /// The routes of those terms of a type that pass `test`, which is given the place of each.
    fn of_terms(&mut self, plan: &Plan, kind: TypeId, test: impl Fn(usize) -> bool) -> Vec<Expr> {
        let mut routes = Vec::new();
        let terms = plan.variant[kind].terms.iter().enumerate();
        // The preset has no code for a term that no piece can use.
        for (place, term) in terms.filter(|&(place, term)| test(place) && plan.can_use(kind, term))
        {
            if !self.by_term.contains_key(&(kind, place)) {
                let own = self.of_term(plan, kind, term);
                self.by_term.insert((kind, place), own);
            }
            routes.extend_from_slice(&self.by_term[&(kind, place)]);
        }
        routes
    }

    /// The place in the table `routes` of such a set.
    pub fn move_set(&mut self, plan: &Plan, kind: TypeId, test: impl Fn(usize) -> bool) -> usize {
        let routes = self.of_terms(plan, kind, test);
        self.place_of(kind, routes)
    }

    /// Lets the entries of `man` in `leapSteps` and `slides` stand for the routes of its bare terms, unless
    /// another step is already that of an offset which one of `slides` spans.
    pub fn use_steps(&mut self, plan: &Plan, man: Man, slides: &[&Path]) {
        let claims = Vec::from_iter(slides.iter().flat_map(|path| {
            let step = plan.grid.step(path[0].step.for_color(man.piece.color));
            let slots = plan.steps(path, man.piece.color);
            Vec::from_iter(slots.iter().filter_map(|offset| Some((plan.grid.slot(offset)?, step))))
        }));
        let mut rays = self.rays.clone();
        if claims
            .iter()
            .all(|&(slot, step)| [0, step].contains(&std::mem::replace(&mut rays[slot], step)))
        {
            self.rays = rays;
            self.steppers.insert(man);
        }
    }

    fn place_of(&mut self, kind: TypeId, routes: Vec<Expr>) -> usize {
        let place = self.move_sets.place_of(Expr::Array(routes));
        self.users.entry(place).or_default().insert(kind);
        // A heading comes before each.
        2 * place
    }

    /// All the routes of a man. The tables of steps spare it those of its bare terms.
    fn whole_set(&mut self, plan: &Plan, man: Man) -> usize {
        let kind = man.piece.kind;
        if !self.steppers.contains(&man) {
            return self.move_set(plan, kind, |_| man.state != State::Waiting);
        }
        self.route_traits |= traits::STEPS;
        self.legs.used_bits |= step_bits(plan);
        let others =
            self.of_terms(plan, kind, |place| !is_bare(plan, &plan.piece(man).terms[place]));
        let steps = record(
            "route",
            [
                EVERY_SECTOR.into(),
                0.into(),
                ANYTHING.into(),
                traits::STEPS.into(),
                0.into(),
                0.into(),
                0.into(),
            ],
        );
        let routes = [steps].into_iter().chain(others).collect();
        self.place_of(kind, routes)
    }

    pub fn give(mut self, plan: &Plan, values: &mut Values) {
        values.by_piece("moveSets", |man| self.whole_set(plan, man));
        let Expr::Array(mut sets) = self.move_sets.into() else { return };
        let is_long = |set: &mut Expr| set.operands().len() > MOST_UNSECTORED;
        let mut sectors: Vec<_> = plan
            .grid
            .masks(&self.sectors)
            .iter()
            .map(|mask| Expr::from(mask | EVERY_SECTOR))
            .collect();
        if !sets.iter_mut().any(is_long) && !plan.has(Rule::RelayedMove) {
            // With every bit everywhere, the table and its test fold away.
            sectors.fill(ANYTHING.into());
            sets.iter_mut()
                .flat_map(Expr::operands)
                .for_each(|route| route.operands()[SECTOR] = ANYTHING.into());
        }
        values.grid("sectors", Expr::Array(sectors));
        let headed = sets.into_iter().enumerate().flat_map(|(place, set)| {
            let users = self.users.get(&place).filter(|_| place > 0);
            users.map(|users| values.heading(users.iter().copied())).into_iter().chain([set])
        });
        let headed = Expr::list(headed);
        values.set("routes", headed);
        if self.route_traits & (traits::ORIGINS | traits::TARGETS) != 0 {
            values.set("zones", self.zones);
        }
        if self.route_traits & traits::RUNS_OUT != 0 {
            values.set("privileges", self.privileges);
        }
        self.legs.give(plan, values);
        values.used_bits.insert(Bits::OfRoutes, self.route_traits);
        values.grid("rays", Expr::list(self.rays));
        values.set("stepBits", step_bits(plan));
        values.mask("takesSteps", Bits::OfRoutes, traits::STEPS);
        values.mask("isOneStep", Bits::OfLegs, leg::ONE_STEP);

        let empty = leg::EMPTY | leg::EP | leg::ROYAL_EP | leg::ONLY_ROYAL_EP;
        let view = |color, man: Man| match man.state {
            State::Waiting => leg::WALL,
            _ if man.piece.color == color => leg::HOP | leg::FRIEND | leg::RELAY,
            _ if plan.piece(man).royal => leg::HOP | leg::ROYAL_ENEMY | leg::ONLY_ROYAL,
            _ => leg::HOP | leg::COMMON_ENEMY,
        };
        let views = |color| {
            Expr::list(plan.codes.table([empty, leg::EDGE, leg::WALL], |man| view(color, man)))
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

    fn of_term<'v>(&mut self, plan: &Plan<'v>, kind: TypeId, term: &'v Term) -> Vec<Expr> {
        let special = |own: u32, data: Expr| (EVERY_SECTOR, None, own, data);
        let routes = match &term.kind {
            TermKind::Paths(_) => {
                let joined = joined_paths(plan, term);
                let paths = Vec::from_iter(&joined);
                let trees = branches(&paths, 0).into_iter().map(|paths| {
                    let strikes = |leg: &Leg| leg.ends.captures() || leg.ends.relay;
                    let is_peaceful =
                        !plan.has(Rule::Blast) && !paths.iter().copied().flatten().any(strikes);
                    let first = self.legs.tree(plan, &paths, 0, u32::MAX).into();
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
                let leg = self.legs.leg(0, 1, end_bits(plan, *ends), Vec::new(), Vec::new());
                vec![special(traits::ANYWHERE, leg.into())]
            }
            TermKind::Imitate(imitation) => {
                vec![special(traits::IMITATION, manner(plan, *imitation))]
            }
        };
        let shared = term_traits(term);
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

/// Those that all the routes of a term have.
fn term_traits(term: &Term) -> u32 {
    flag(term.initial, traits::INITIAL)
        | flag(term.exempt, traits::EXEMPT)
        | flag(term.only_from.is_some(), traits::ORIGINS)
        | flag(term.only_to.is_some(), traits::TARGETS)
        | flag(term.privilege.is_some(), traits::RUNS_OUT)
}

/// Whether a term has no trait, and only single legs that end on an empty square or an enemy.
pub fn is_bare(plan: &Plan, term: &Term) -> bool {
    let is_plain = |leg: &Leg| leg_bits(plan, *leg) & !leg::SLIDES == step_bits(plan);
    term_traits(term) == 0
        && !term.paths().is_empty()
        && term.paths().iter().all(|path| matches!(&path[..], [leg] if is_plain(leg)))
}

/// The bits of a leg that is made from an entry of `leapSteps` or `slides`.
fn step_bits(plan: &Plan) -> u32 {
    end_bits(plan, Ends { enemy: Prey::Any, ..Ends::QUIET })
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

/// The mask for a copied leg's ends, and the senses in which the moves are copied.
fn manner(plan: &Plan, imitation: Imitation) -> Expr {
    let always = Ends { hop: true, relay: true, off_board: true, ..imitation.keeps };
    // Keeping `k` turns a copied `c` into `k`.
    let from_any = flag(imitation.keeps.enemy == Prey::Royal, leg::ROYAL_ENEMY | leg::ROYAL_EP);
    let senses = [(imitation.forward, 1), (imitation.backward, -1)];
    let senses = senses.into_iter().filter_map(|(is_copied, sense)| is_copied.then_some(sense));
    record("imitation", [(end_bits(plan, always) | from_any).into(), Expr::list(senses)])
}
