//! The three shortcuts together, with the names by which a preset calls them.

use indexmap::IndexMap;

use super::attacks::Attacks;
use super::codes::{Man, State};
use super::listers::Lister;
use super::maps::Maps;
use super::offsets::Offsets;
use super::plan::Plan;
use super::replayers::{Replay, Replayer};
use super::routes::Routes;
use super::routines::{Routine, name_routines};

pub const TRACED_LISTER: &str = "ListBySearch";
pub const FULL_REPLAY: &str = "PlayInFull";
/// The subroutines of the templates whose names a piece's routine could also get.
const FIXED_NAMES: [&str; 8] = [
    TRACED_LISTER,
    "ListMoves",
    "ListWithCare",
    "ListPlain",
    "ListTraced",
    "ListDrops",
    "ReplayOther",
    "ReplayPart",
];

pub struct Shortcuts {
    pub listers: Vec<Routine<Lister>>,
    /// A piece that has none is left to `TRACED_LISTER`.
    pub lister_of: IndexMap<Man, String>,
    pub replayers: Vec<Routine<Replayer>>,
    /// A piece that has none only changes squares.
    pub replayer_of: IndexMap<Man, String>,
    pub attacks: Attacks,
    /// The steps by which a lister can move a royal.
    pub royal_steps: Offsets,
    /// The tables by square that the replayers read.
    pub maps: Maps,
}

impl Shortcuts {
    pub fn new(plan: &Plan, routes: &Routes) -> Shortcuts {
        let (listers, lister_of, royal_steps) = listers(plan, routes);
        let mut maps = Maps::default();
        let (mut bodies, mut in_full) = (Vec::new(), Vec::new());
        for (man, replay) in Replay::of_each(plan, &mut maps) {
            match replay {
                Replay::Plain => {}
                Replay::By(replayer) => bodies.push((man, *replayer)),
                Replay::InFull => in_full.push(man),
            }
        }
        let (replayers, mut replayer_of) = name_routines(plan, "Replay", &FIXED_NAMES, bodies);
        replayer_of.extend(in_full.into_iter().map(|man| (man, FULL_REPLAY.to_owned())));
        let attacks = Attacks::new(plan, &royal_steps);
        Shortcuts { listers, lister_of, replayers, replayer_of, attacks, royal_steps, maps }
    }

    /// Whether anything calls `TRACED_LISTER`.
    pub fn leave_a_piece_to_the_search(&self, plan: &Plan) -> bool {
        plan.has.succession
            || plan.has.ep_threats
            || plan.codes.men().any(|man| !self.lister_of.contains_key(&man))
            || self.listers.iter().any(|routine| routine.body.may_give_up())
    }

    /// Whether they leave nothing to the general search.
    pub fn are_complete(&self, plan: &Plan) -> bool {
        plan.codes.men().all(|man| self.lister_of.contains_key(&man))
            && self.listers.iter().all(|routine| routine.body.extra.is_none())
            && self.replayer_of.values().all(|name| name != FULL_REPLAY)
            && self.attacks.traced | self.attacks.hops == 0
    }
}

fn listers(plan: &Plan, routes: &Routes) -> (Vec<Routine<Lister>>, IndexMap<Man, String>, Offsets) {
    let mut royal_steps = Offsets::default();
    let mut bodies: IndexMap<Man, Lister> = IndexMap::new();
    for man in plan.codes.men().filter(|man| plan.usage.on_board.contains(&man.piece.kind)) {
        if let Some((lister, steps)) = Lister::new(plan, routes, man) {
            if plan.is_vital(man) {
                royal_steps.add(&steps);
            }
            bodies.insert(man, lister);
        }
    }
    // An unmoved piece calls the routine of the moved one, and adds only what is its own.
    let moved = |man| Man { state: State::Moved, ..man };
    let (additions, whole): (Vec<_>, Vec<_>) = (bodies.iter())
        .map(|(&man, body)| {
            (man, body, bodies.get(&moved(man)).and_then(|base| body.beyond(plan, base)))
        })
        .partition(|(_, _, addition)| addition.is_some());
    let whole = whole.into_iter().map(|(man, body, _)| (man, body.clone()));
    let (mut routines, mut names) = name_routines(plan, "List", &FIXED_NAMES, whole);
    let with_base = |(man, _, addition): (Man, _, Option<Lister>)| {
        Some((man, addition?.calling(names.get(&moved(man))?)))
    };
    let additions: Vec<_> = additions.into_iter().filter_map(with_base).collect();
    let taken: Vec<&str> = names.values().map(String::as_str).chain(FIXED_NAMES).collect();
    let (more_routines, more_names) = name_routines(plan, "List", &taken, additions);
    routines.extend(more_routines);
    names.extend(more_names);
    (routines, names, royal_steps)
}
