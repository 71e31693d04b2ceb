//! The tables by which `PlayMove` tells that an earlier move needs no search.
//!
//! A text with no further part means the plain move if there is one, and otherwise the only move
//! there is. So a step is clear only if every term that can make it has the plain effect.

use std::collections::{HashMap, HashSet};

use crate::emit::standalone::codes::{Man, State};
use crate::emit::standalone::geometry::{Area, Offsets};
use crate::emit::standalone::plan::Plan;
use crate::emit::standalone::rules::{Module, soundness};
use crate::emit::standalone::shortcut::{Shortcut, Soundness};
use crate::emit::standalone::values::{EVERYWHERE, Values};
use crate::gamecode::tree::Expr;
use crate::model::{Step, Term, TermKind};
use crate::rule::Rule;

/// Past this many, going through the steps costs as much as a search.
const MOST_STEPS: usize = 40;

#[derive(Default)]
struct Doubts {
    regions: u32,
    /// Onto an empty square, and onto an enemy.
    steps: [Offsets; 2],
    /// It can end on a friend or where it started, or it can move out of one of the regions.
    is_always_doubtful: bool,
}

pub fn give(plan: &Plan, modules: &[&Module], values: &mut Values) {
    let doubts = |man| (man, Doubts::of(plan, modules, man, values));
    let of: HashMap<Man, Doubts> = plan.codes.men().map(doubts).collect();
    for (onto, name) in ["unclearSteps", "unclearCaptures"].into_iter().enumerate() {
        values.lists(name, |man| {
            Expr::list(of[&man].steps[onto].iter().map(|step| plan.grid.step(step)))
        });
    }
    values.by_piece("unclearRegions", |man| of[&man].regions);
    let ends = |man| of[&man].ends().into();
    values.by_code("doubtfulEnds", [EVERYWHERE; 3].map(Expr::from), ends);
    let told = told_by_parts(plan, modules, values);
    let may_have_parts = |man| plan.facts.written_effects || plan.piece(man).morph.is_some();
    let moved = plan.codes.men().filter(|man| man.state == State::Moved);
    let moved = moved.map(|man| plan.codes.moved(man.piece.color, man.piece.kind));
    values.set("movedPieces", Expr::list(moved));
    values.marks("partsTellAll", |man| told.contains(&man) && may_have_parts(man));
    if plan.has(Rule::ZonePromotion) {
        values.marks("choiceTellsAll", |man| {
            let chooses =
                plan.changes(man.piece.kind).sets.contains(&0) && plan.sole_choice(man).is_none();
            chooses && told.contains(&man) && !may_have_parts(man)
        });
    }
}

/// The pieces whose moves can be played from their text alone, if that has further parts.
fn told_by_parts(plan: &Plan, modules: &[&Module], values: &Values) -> HashSet<Man> {
    let men = || plan.codes.men();
    let is_sound = |shortcut, man, term| soundness(plan, modules, shortcut, man, term).is_sound();
    let own_are_told = |man: Man| {
        let mut terms = plan.terms(man).map(Some).chain([None]);
        terms.all(|term| is_sound(Shortcut::ReplayWritten, man, term))
    };
    let mut labels = HashSet::new();
    let labels_tell = (men().filter(|man| man.state == State::Moved))
        .all(|man| labels.insert(values.looks.labels.of(man.piece)));
    let all_are_told = men().all(own_are_told);
    let is_told = |&man: &Man| {
        let moves_alone = || is_sound(Shortcut::OwnMoves, man, None);
        labels_tell && (all_are_told || moves_alone() && own_are_told(man))
    };
    men().filter(is_told).collect()
}

impl Doubts {
    /// The regions of the squares on which a move has to be looked at.
    fn ends(&self) -> u32 {
        let has_steps = self.steps.iter().any(|steps| !steps.is_empty());
        if self.is_always_doubtful || has_steps { EVERYWHERE } else { self.regions }
    }

    fn of(plan: &Plan, modules: &[&Module], man: Man, values: &mut Values) -> Doubts {
        let everywhere = Doubts { regions: EVERYWHERE, ..Doubts::default() };
        if !soundness(plan, modules, Shortcut::OwnMoves, man, None).is_sound() {
            return everywhere;
        }
        let (mut doubts, mut region) = (Doubts::default(), Area::default());
        let squares = plan.squares.of(man);
        for term in plan.terms(man) {
            let steps = steps(plan, man, term);
            doubts.is_always_doubtful |= steps.contains(Step::default())
                || term.paths().is_empty()
                || term.legs().any(|leg| leg.ends.friend);
            for (onto, shortcut) in
                [Shortcut::ReplayQuiet, Shortcut::ReplayCapture].into_iter().enumerate()
            {
                match soundness(plan, modules, shortcut, man, Some(term)) {
                    Soundness::Sound => {}
                    Soundness::Except(some) if some.len() * 2 <= plan.squares.playable.len() => {
                        let outside = plan.squares.playable.without(&some);
                        let exits = some.common(squares).reached(&steps, &outside);
                        doubts.is_always_doubtful |= !exits.is_empty();
                        let matters =
                            some.meets(squares) || !squares.reached(&steps, &some).is_empty();
                        region.add(&if matters { some } else { Area::default() });
                    }
                    Soundness::Except(_) | Soundness::Unsound => doubts.steps[onto].add(&steps),
                }
            }
        }
        if doubts.steps.iter().any(|steps| steps.len() > MOST_STEPS) {
            return everywhere;
        }
        Doubts { regions: values.region(&region), ..doubts }
    }
}

/// Every board step that a term can make, and perhaps more.
fn steps(plan: &Plan, man: Man, term: &Term) -> Offsets {
    let mut steps = Offsets::default();
    let all = Offsets::all(&plan.variant.board);
    match &term.kind {
        TermKind::Paths(_) => {
            plan.paths(term).for_each(|path| steps.add(&plan.steps(path, man.piece.color)))
        }
        TermKind::Castle(castle) if plan.variant.castling.fischer.is_none() && !castle.fast => {
            let distance = i16::from(castle.distance);
            let directions = castle.directions.iter();
            let directions = directions
                .map(|&direction| plan.variant.castling.direction(man.piece.color, direction));
            steps = directions
                .map(|unit| Step { x: unit.x * distance, y: unit.y * distance })
                .collect();
        }
        TermKind::Castle(castle) => {
            let is_in_line =
                |to: &Step| castle.directions.iter().any(|unit| unit.x * to.y == unit.y * to.x);
            steps = all.iter().filter(is_in_line).collect();
        }
        TermKind::Anywhere(_) | TermKind::Imitate(_) => steps = all,
    }
    steps
}
