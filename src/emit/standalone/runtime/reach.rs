//! Where the moves of a term can end, and where they can take a piece.

use crate::emit::standalone::geometry::{Offsets, landings};
use crate::emit::standalone::plan::Plan;
use crate::model::{Leg, Path, Prey, Term, TermKind};
use crate::rule::Rule;

/// Past this many paths, following each is not worth the time.
const MOST_PATHS: usize = 600;

/// Offsets from the moving piece, as White sees them.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    pub ends: Offsets,
    /// Where it can take an enemy off the board, or end to take one e.p.
    pub strikes: Offsets,
    /// The same, for the moves that can take more than one.
    pub sweeps: Offsets,
}

impl Reach {
    fn all(plan: &Plan) -> Reach {
        let all = Offsets::all(&plan.variant.board);
        Reach { ends: all.clone(), strikes: all.clone(), sweeps: all }
    }

    pub fn add(&mut self, other: &Reach) {
        self.ends.add(&other.ends);
        self.strikes.add(&other.strikes);
        self.sweeps.add(&other.sweeps);
    }

    pub fn turned(&self) -> Reach {
        Reach {
            ends: self.ends.turned(),
            strikes: self.strikes.turned(),
            sweeps: self.sweeps.turned(),
        }
    }

    /// Of these paths alone, without the moves that they may copy.
    pub fn of_paths(plan: &Plan, paths: &[&Path], may_blast: bool) -> Reach {
        if paths.len() > MOST_PATHS {
            return Reach::all(plan);
        }
        let mut reach = Reach::default();
        for path in paths {
            reach.add(&Reach::of_path(plan, path, may_blast));
        }
        reach
    }

    fn of_path(plan: &Plan, path: &Path, may_blast: bool) -> Reach {
        let landings = landings(&plan.variant.board, path);
        let last = &path[path.len() - 1];
        let lands = last.ends.empty || last.ends.captures();
        let ends = landings.last().filter(|_| lands).cloned().unwrap_or_default();
        let (mut strikes, mut blows) = (Offsets::default(), 0);
        for (index, leg) in path.iter().enumerate() {
            if leg.ends.enemy != Prey::None || leg.ends.en_passant {
                strikes.add(&landings[index]);
                blows += 1;
            }
            // An unloaded piece removes the one that it is put on.
            if leg.unloads && index > 0 && path[index - 1].ends.hop {
                strikes.add(&landings[index - 1]);
                blows += 1;
            }
        }
        if may_blast {
            // An imitator may turn a move, and its blast not.
            let zone = &plan.variant.blast.zone;
            let both: Offsets = zone.iter().flat_map(|&step| [step, -step]).collect();
            strikes.add(&ends.spread(&both, &Offsets::all(&plan.variant.board)));
            blows += 2;
        }
        let sweeps = if blows > 1 { strikes.clone() } else { Offsets::default() };
        Reach { ends, strikes, sweeps }
    }

    /// Of a term, given the reach of all the moves that can be copied.
    pub fn of_term(plan: &Plan, term: &Term, may_blast: bool, copied: &Reach) -> Reach {
        let mut reach = match &term.kind {
            TermKind::Paths(_) => {
                Reach::of_paths(plan, &plan.paths(term).collect::<Vec<_>>(), may_blast)
            }
            TermKind::Anywhere(_) => Reach::all(plan),
            TermKind::Castle(_) | TermKind::Imitate(_) => Reach::default(),
        };
        if term.copies() {
            let relays =
                |path: &Path| path[..path.len() - 1].iter().any(|leg: &Leg| leg.ends.relay);
            match term.paths().iter().any(relays) {
                true => reach = Reach::all(plan),
                false => reach.add(copied),
            }
        }
        reach
    }

    /// Of every move that an imitator or a borrower might copy.
    pub fn copied(plan: &Plan) -> Reach {
        let mut reach = Reach::default();
        for term in plan
            .pieces()
            .filter(|_| plan.has(Rule::BorrowedMove) || plan.has(Rule::Imitator))
            .flat_map(|piece| &piece.terms)
        {
            reach.add(&Reach::of_term(plan, term, plan.has(Rule::Blast), &Reach::default()));
        }
        if plan.has(Rule::Imitator) {
            reach.add(&reach.turned());
        }
        reach
    }
}
