//! What a bare `from-to` can mean for one piece, by the offset alone.
//!
//! Such a text means the plain move if there is one, and otherwise the only move there is. Where
//! every path that spans an offset has the same plain effect, an earlier move needs no search.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::castling::{Castling, fixed_castling};
use super::codes::{Man, State};
use super::offsets::{Offsets, sum};
use super::plan::Plan;
use super::reach::MOST_PATHS;
use crate::model::{Castle, Color, Ends, Leg, Passage, Prey, Range, Step, Term, TermKind, Wrap};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Plain(Manner),
    Castles(Castling),
    /// Only a search can tell.
    Unclear,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Manner {
    /// Set only where it matters: for a type with a morph or a matrix row.
    pub exempt: bool,
    /// For a converting piece, whether the move is of the initial-only kind.
    pub opens_specially: Option<bool>,
    /// The e.p. squares, as board steps from the origin.
    pub passed: Vec<Step>,
}

/// What the texts of one piece's moves mean.
pub struct Readings {
    /// Every board step that it can make.
    pub steps: Offsets,
    /// Onto an empty square, and onto an enemy: the steps that have each meaning. No step has two.
    pub onto: [Vec<(Meaning, Offsets)>; 2],
}

/// The paths that can end on one kind of square.
#[derive(Default)]
struct Candidates {
    meanings: IndexMap<Meaning, Offsets>,
    /// Where a leap that nothing can block or forbid is among them.
    sure_leaps: Offsets,
    /// So is a path that has side effects, and so would be written out beside that leap.
    rivals: Offsets,
}

impl Candidates {
    fn add(&mut self, meaning: Meaning, steps: &Offsets) {
        self.meanings.entry(meaning).or_default().add(steps);
    }

    fn settled(mut self) -> Vec<(Meaning, Offsets)> {
        let mut unclear = self.meanings.shift_remove(&Meaning::Unclear).unwrap_or_default();
        unclear.add(&self.rivals.without(&self.sure_leaps));
        let mut earlier = Offsets::default();
        for steps in self.meanings.values() {
            unclear.add(&earlier.common(steps));
            earlier.add(steps);
        }
        let clear = self.meanings.into_iter().map(|(it, steps)| (it, steps.without(&unclear)));
        let mut settled: Vec<_> = clear.collect();
        settled.push((Meaning::Unclear, unclear));
        settled.retain(|(_, steps)| !steps.is_empty());
        settled
    }
}

/// All that the meaning of another type's move depends on in the piece that makes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mover {
    color: Color,
    /// It has a morph or a matrix row.
    is_conditional: bool,
    has_successor: bool,
}

/// The moves of every type, which are gone through once for all the pieces that can make them.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Loan {
    Copied(Manner),
    Relayed,
}

pub struct Meanings<'a> {
    plan: &'a Plan<'a>,
    loans: HashMap<(Mover, Loan), Survey<'a>>,
}

impl<'a> Meanings<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        Meanings { plan, loans: HashMap::new() }
    }

    pub fn of(&mut self, man: Man) -> Readings {
        let (plan, piece) = (self.plan, self.plan.piece(man));
        let is_conditional = piece.morph.is_some() || piece.captures.is_some();
        let has_successor = plan.variant.has_successor(man.piece.kind);
        let mover = Mover { color: man.piece.color, is_conditional, has_successor };
        let mut survey = Survey::new(plan, mover);
        for (_, term) in plan.terms(man) {
            let opens = plan.converts(man).then_some(term.initial);
            let own = Manner { exempt: term.exempt, opens_specially: opens, passed: Vec::new() };
            survey.term(term, &own, Whose::Own(man));
            if term.copies() {
                survey.add(self.loan(mover, Loan::Copied(own)));
            }
        }
        if plan.has.relay && man.state != State::Waiting {
            survey.add(self.loan(mover, Loan::Relayed));
        }
        Readings { steps: survey.steps, onto: survey.onto.map(Candidates::settled) }
    }

    fn loan(&mut self, mover: Mover, loan: Loan) -> &Survey<'a> {
        let plan = self.plan;
        self.loans.entry((mover, loan)).or_insert_with_key(|(_, loan)| {
            let mut survey = Survey::new(plan, mover);
            for term in plan.pieces().flat_map(|piece| &piece.terms) {
                match loan {
                    Loan::Copied(own) => {
                        let manner = Manner { exempt: own.exempt || term.exempt, ..own.clone() };
                        survey.term(term, &manner, Whose::Copied);
                    }
                    Loan::Relayed => survey.relayed(term),
                }
            }
            survey
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Whose {
    Own(Man),
    Copied,
}

/// The e.p. squares that a move leaves, by its step, if that tells them.
type Passed<'f> = &'f dyn Fn(Step) -> Option<Vec<Step>>;

struct Survey<'a> {
    plan: &'a Plan<'a>,
    mover: Mover,
    steps: Offsets,
    /// An empty square, and an enemy.
    onto: [Candidates; 2],
}

impl<'a> Survey<'a> {
    fn new(plan: &'a Plan<'a>, mover: Mover) -> Self {
        Survey { plan, mover, steps: Offsets::default(), onto: Default::default() }
    }

    fn add(&mut self, other: &Survey) {
        self.steps.add(&other.steps);
        for (own, others) in self.onto.iter_mut().zip(&other.onto) {
            others.meanings.iter().for_each(|(meaning, steps)| own.add(meaning.clone(), steps));
            own.sure_leaps.add(&others.sure_leaps);
            own.rivals.add(&others.rivals);
        }
    }

    fn every_step(&self) -> Offsets {
        Offsets::all(&self.plan.variant.board)
    }

    fn unclear(&mut self, steps: &Offsets) {
        let steps = steps.common(&self.every_step());
        self.steps.add(&steps);
        self.onto.iter_mut().for_each(|candidates| candidates.add(Meaning::Unclear, &steps));
    }

    fn term(&mut self, term: &'a Term, manner: &Manner, whose: Whose) {
        let turns: &[bool] = if whose == Whose::Copied && self.plan.has.imitator {
            &[false, true]
        } else {
            &[false]
        };
        match &term.kind {
            TermKind::Paths(paths) if paths.len() > MOST_PATHS => self.unclear(&self.every_step()),
            TermKind::Paths(_) => {
                let is_sure = matches!(whose, Whose::Own(man) if !self.plan.converts(man))
                    && term.only_from.is_none();
                for path in self.plan.paths(term) {
                    turns.iter().for_each(|&turned| self.path(path, manner, turned, is_sure));
                }
            }
            TermKind::Anywhere(_) if self.mover.has_successor && term.leaps_only_to_friends() => {}
            TermKind::Anywhere(ends) => self.end(&self.every_step(), *ends, manner, None),
            TermKind::Castle(castle) => self.castle(castle, term, whose),
            TermKind::Imitate(_) => {}
        }
    }

    /// The legs that a friend can make this piece take.
    fn relayed(&mut self, term: &'a Term) {
        let manner = Manner { exempt: term.exempt, ..Manner::default() };
        for path in self.plan.paths(term) {
            for at in (1..path.len()).filter(|&at| path[at - 1].ends.relay) {
                let is_simple = |leg: &Leg| !(leg.ends.captures() || leg.unloads || leg.leaves_ep);
                if self.plan.has.copies || term.paths().len() > MOST_PATHS {
                    return self.unclear(&self.every_step());
                } else if path[..at].iter().all(is_simple) {
                    self.path(&path[at..], &manner, false, false);
                } else {
                    self.unclear(&self.plan.steps(&path[at..], self.mover.color));
                }
            }
        }
    }

    fn path(&mut self, legs: &[Leg], manner: &Manner, turned: bool, is_sure: bool) {
        let plan = self.plan;
        let [inner @ .., last] = legs else { return };
        // A move that is turned is the other side's.
        let facing = if turned { !self.mover.color } else { self.mover.color };
        let steps = plan.steps(legs, facing);
        let leaves_ep = plan.has.ep && legs.iter().any(|leg| leg.leaves_ep);
        let passed = |to: Step| match legs {
            [leg] if leg.wrap == Wrap::None && leg.passage != Passage::Jumping => {
                Some(squares_passed(leg, leg.step.for_color(facing), to))
            }
            _ => None,
        };
        // A side effect that has to be written out is never what a bare text means.
        let is_implied = !plan.has.written_effects;
        let takes_on_the_way =
            inner.iter().any(|leg| leg.ends.en_passant || is_implied && leg.ends.captures());
        let unloads = is_implied && legs.iter().any(|leg| leg.unloads);
        let takes_in_passing = plan.has.ep && last.ends.en_passant
            || plan.has.royal_ep_captures && last.ends.enemy.includes(true);
        let has_effects = [takes_on_the_way || takes_in_passing, takes_on_the_way || unloads];
        let may_end = [last.ends.empty || takes_in_passing, last.ends.enemy != Prey::None];
        for (onto, candidates) in self.onto.iter_mut().enumerate() {
            if may_end[onto] && has_effects[onto] {
                candidates.rivals.add(&steps);
                if leaves_ep || self.mover.is_conditional {
                    candidates.add(Meaning::Unclear, &steps);
                }
            }
            let is_leap = inner.is_empty() && !last.unloads && last.range == Range::UpTo(1);
            let always_ends = [last.ends.empty, last.ends.enemy == Prey::Any][onto];
            let is_free = last.passage == Passage::Free && last.wrap == Wrap::None;
            if is_sure && is_leap && is_free && always_ends {
                candidates.sure_leaps.add(&steps);
            }
        }
        let plain = Ends {
            empty: last.ends.empty && !takes_on_the_way,
            enemy: if has_effects[1] { Prey::None } else { last.ends.enemy },
            ..Ends::default()
        };
        self.end(&steps, plain, manner, leaves_ep.then_some(&passed));
    }

    fn end(&mut self, steps: &Offsets, ends: Ends, manner: &Manner, passed: Option<Passed>) {
        self.steps.add(steps);
        if ends.en_passant || self.plan.has.royal_ep_captures {
            self.onto[0].rivals.add(steps);
        }
        let manner =
            Manner { exempt: manner.exempt && self.mover.is_conditional, ..manner.clone() };
        let may_end = [ends.empty, ends.enemy != Prey::None];
        for (candidates, _) in self.onto.iter_mut().zip(may_end).filter(|&(_, may_end)| may_end) {
            let Some(passed) = passed else {
                candidates.add(Meaning::Plain(manner.clone()), steps);
                continue;
            };
            for step in steps.iter() {
                let plain = |passed| Meaning::Plain(Manner { passed, ..manner.clone() });
                candidates
                    .add(passed(step).map_or(Meaning::Unclear, plain), &Offsets::from_iter([step]));
            }
        }
    }

    fn castle(&mut self, castle: &Castle, term: &Term, whose: Whose) {
        let (plan, color) = (self.plan, self.mover.color);
        let (variant, files) = (plan.variant, i16::from(plan.variant.board.files));
        for &direction in &castle.directions {
            let unit = variant.castling.direction(color, direction);
            let distance = i16::from(castle.distance);
            let step = Step { x: unit.x * distance, y: unit.y * distance };
            if plan.has.fischer {
                self.unclear(&(-files..files).map(|x| Step { x, y: 0 }).collect());
            }
            let fixed = match whose {
                Whose::Own(man) if term.initial => fixed_castling(plan, man, castle, direction),
                _ => None,
            };
            match fixed {
                Some(castling) => {
                    let step = Offsets::from_iter([step]);
                    self.steps.add(&step);
                    self.onto[0].add(Meaning::Castles(castling), &step);
                }
                None => self.unclear(&[step, -step].into_iter().collect()),
            }
        }
    }
}

/// The squares that one leg passes on its way to the offset `to`, by board steps of `step`.
fn squares_passed(leg: &Leg, step: Step, to: Step) -> Vec<Step> {
    let crossed = if leg.passage == Passage::Free { Vec::new() } else { step.crossed() };
    let (mut passed, mut here) = (Vec::new(), Step::default());
    while here != to {
        passed.extend(crossed.iter().map(|&offset| sum(here, offset)));
        here = sum(here, step);
        passed.extend((here != to).then_some(here));
    }
    passed
}
