//! The tables that `Search` walks: each term as routes, and each route as a tree of legs.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::bits::{EVERY_SECTOR, leg, traits};
use super::literal::{Pool, by_player, list};
use super::offsets::Offsets;
use super::plan::Plan;
use super::reach::Reach;
use crate::model::{
    Castle, Color, Ends, Imitation, Leg, Passage, Path, Prey, Range, Step, Term, TermKind, TypeId,
    Wrap,
};

/// More steps than any board has room for.
const UNLIMITED: i32 = 99;

pub struct Routes {
    pub legs: Pool,
    /// A gait is the list of all the routes of a type. Types that move alike share one.
    pub gaits: Pool,
    pub gait_of: BTreeMap<TypeId, usize>,
    /// For each type, the routes of each term.
    pub by_term: BTreeMap<TypeId, Vec<Vec<String>>>,
    /// By sector, where its routes can end or strike.
    sectors: BTreeMap<u32, Offsets>,
}

impl Routes {
    pub fn new(plan: &Plan) -> Routes {
        let mut routes = Routes {
            legs: Pool::new("0"),
            gaits: Pool::new("()"),
            gait_of: BTreeMap::new(),
            by_term: BTreeMap::new(),
            sectors: BTreeMap::new(),
        };
        for &kind in &plan.kinds {
            let terms = plan.variant[kind].terms.iter();
            let by_term: Vec<_> = terms.map(|term| routes.of_term(plan, kind, term)).collect();
            routes.gait_of.insert(kind, routes.gaits.index_of(list(by_term.iter().flatten())));
            routes.by_term.insert(kind, by_term);
        }
        routes
    }

    /// By offset, the sectors of the routes that can end or strike there.
    pub fn sectors(&self, plan: &Plan) -> Vec<u32> {
        plan.grid.masks(&self.sectors).into_iter().map(|mask| mask | EVERY_SECTOR).collect()
    }

    fn of_term(&mut self, plan: &Plan, kind: TypeId, term: &Term) -> Vec<String> {
        let shared = flag(term.initial, traits::INITIAL)
            | flag(term.exempt, traits::EXEMPT)
            | flag(term.only_from.is_some(), traits::HOME);
        let homes = term.only_from.as_ref().map(|homes| {
            by_player(|color| list(homes[color].iter().map(|&square| plan.grid.cell(square))))
        });
        let route = |sector: u32, own: u32, first: String| {
            let fields = [sector.to_string(), (shared | own).to_string(), first];
            list(fields.iter().chain(&homes))
        };
        let special = |own: u32, first: String| route(EVERY_SECTOR, own, first);
        match &term.kind {
            TermKind::Paths(_) => {
                let paths: Vec<&Path> = plan.paths(term).collect();
                let trees = branches(&paths, 0).into_iter().map(|paths| {
                    let strikes = |leg: &Leg| leg.ends.captures() || leg.ends.relay;
                    let is_peaceful =
                        !plan.has.blast && !paths.iter().copied().flatten().any(strikes);
                    let first = self.tree(plan, &paths, 0).to_string();
                    route(self.sector(plan, &paths), flag(is_peaceful, traits::PEACEFUL), first)
                });
                trees.collect()
            }
            TermKind::Castle(castle) => {
                let way = |&direction| way_to_castle(plan, kind, castle, direction);
                let ways = castle.directions.iter().map(way);
                ways.map(|way| special(traits::CASTLING | traits::PEACEFUL, way)).collect()
            }
            TermKind::Anywhere(_) if plan.variant.is_succession(kind, term) => {
                vec![special(traits::SUCCESSION | traits::PEACEFUL, "0".to_owned())]
            }
            TermKind::Anywhere(ends) => {
                vec![special(traits::ANYWHERE, format!("(0 1 {} ())", end_bits(plan, *ends)))]
            }
            TermKind::Imitate(imitation) => {
                vec![special(traits::IMITATION, manner(plan, *imitation))]
            }
        }
    }

    /// The number of the leg that these paths share at `depth`.
    fn tree(&mut self, plan: &Plan, paths: &[&Path], depth: usize) -> usize {
        let own = paths[0][depth];
        let later: Vec<&Path> =
            paths.iter().copied().filter(|path| path.len() > depth + 1).collect();
        let following: Vec<usize> = branches(&later, depth + 1)
            .iter()
            .map(|paths| self.tree(plan, paths, depth + 1))
            .collect();
        let range = match own.range {
            Range::UpTo(steps) | Range::Exactly(steps) => i32::from(steps),
            Range::Unlimited => UNLIMITED,
            Range::SameAsSlide => 0,
            Range::OwnHalf { extra } => -1 - i32::from(extra),
        };
        let crossed = plan.has.crossing.then(|| match own.passage {
            Passage::Free => "0".to_owned(),
            _ => list(own.step.crossed().into_iter().map(|step| plan.grid.step(step))),
        });
        let numbers = [plan.grid.step(own.step), range, leg_bits(plan, own) as i32];
        let fields = numbers.map(|number| number.to_string()).into_iter().chain([list(following)]);
        self.legs.index_of(list(fields.chain(crossed)))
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
        let Reach { mut ends, strikes, .. } = Reach::of_paths(plan, paths, plan.has.blast);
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

pub fn flag(is_set: bool, bit: u32) -> u32 {
    if is_set { bit } else { 0 }
}

fn end_bits(plan: &Plan, ends: Ends) -> u32 {
    let in_passing = |bit| flag(plan.has.ep_threats, bit);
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
        | flag(matches!(own.range, Range::Exactly(_) | Range::SameAsSlide), leg::EXACT)
        | flag(plan.has.iso && own.range.is_slide(), leg::SLIDES)
}

/// The mask for a copied leg's ends, and the senses in which the moves are copied.
fn manner(plan: &Plan, imitation: Imitation) -> String {
    let always = Ends { hop: true, relay: true, off_board: true, ..imitation.keeps };
    // Keeping `k` turns a copied `c` into `k`.
    let from_any = flag(imitation.keeps.enemy == Prey::Royal, leg::ROYAL_ENEMY | leg::ROYAL_EP);
    let senses = [(imitation.forward, 1), (imitation.backward, -1)];
    let senses = senses.into_iter().filter_map(|(is_copied, sense)| is_copied.then_some(sense));
    format!("({} {})", end_bits(plan, always) | from_any, list(senses))
}

fn way_to_castle(plan: &Plan, kind: TypeId, castle: &Castle, direction: Step) -> String {
    let (castling, grid) = (&plan.variant.castling, &plan.grid);
    let step = |color| castling.direction(color, direction);
    let columns = list(castling.in_the_diagram.inward(castle.inset).map(|file| grid.column(file)));
    let fischer = castling.fischer.filter(|fischer| fischer.king == kind && direction.y == 0);
    let targets = fischer.map_or("0".to_owned(), |fischer| {
        by_player(|color| {
            let file =
                i16::from(fischer.king_file[color]) + step(color).x * i16::from(castle.distance);
            plan.variant.board.square_at(file, 0).map_or(0, |square| grid.column(square.file))
        })
    });
    let [white, black] = Color::BOTH.map(|color| grid.step(step(color)).to_string());
    let fields = [white, black, castle.distance.to_string(), columns];
    list(fields.into_iter().chain(plan.has.fischer.then_some(targets)))
}
