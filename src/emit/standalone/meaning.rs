//! What a bare `from-to` can mean for one piece, by the offset alone.
//!
//! Such a text means the plain move if there is one, and otherwise the only move there is. Where
//! every path that spans an offset has the same plain effect, an earlier move needs no search.

use std::collections::BTreeMap;

use super::codes::{Man, State};
use super::offsets::{Offsets, destinations, sum};
use super::plan::Plan;
use super::reach::MOST_PATHS;
use crate::model::{
    Castle, Ends, Leg, Passage, Placement, Prey, Range, Square, Step, Term, TermKind, Wrap,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Plain(Manner),
    Castles(Castling),
    /// Only a search can tell.
    Unclear,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    /// Set only where it matters: for a type with a morph or a matrix row.
    pub exempt: bool,
    /// For a converting piece, whether the move is of the initial-only kind.
    pub opens_specially: Option<bool>,
    /// The e.p. squares, as board steps from the origin.
    pub passed: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castling {
    pub end: Square,
    pub partner: Square,
    pub landing: Square,
}

/// The paths that can end on one kind of square at one offset.
#[derive(Clone, Default)]
struct Candidates {
    meaning: Option<Meaning>,
    /// A leap that nothing can block or forbid is among them.
    has_sure_leap: bool,
    /// So is a path that has side effects, and so would be written out beside that leap.
    has_rival: bool,
}

impl Candidates {
    fn add(&mut self, meaning: Meaning) {
        let agrees = self.meaning.as_ref().is_none_or(|known| *known == meaning);
        self.meaning = Some(if agrees { meaning } else { Meaning::Unclear });
    }

    fn settled(self) -> Option<Meaning> {
        if self.has_rival && !self.has_sure_leap { Some(Meaning::Unclear) } else { self.meaning }
    }
}

/// For each board step that `man` can make, its meaning onto an empty square and onto an enemy.
pub fn meanings(plan: &Plan, man: Man) -> BTreeMap<Step, [Option<Meaning>; 2]> {
    let mut survey = Survey { plan, man, candidates: BTreeMap::new() };
    let all_terms = || plan.pieces().flat_map(|piece| &piece.terms);
    for (_, term) in plan.terms(man) {
        let opens = plan.converts(man).then_some(term.initial);
        let own = Manner { exempt: term.exempt, opens_specially: opens, passed: Vec::new() };
        survey.term(term, &own, Whose::Own);
        for copied in all_terms().filter(|_| term.copies()) {
            let manner = Manner { exempt: own.exempt || copied.exempt, ..own.clone() };
            survey.term(copied, &manner, Whose::Copied);
        }
    }
    for term in all_terms().filter(|_| plan.has.relay && man.state != State::Waiting) {
        survey.relayed(term);
    }
    let settle = |(step, both): (Step, [Candidates; 2])| (step, both.map(Candidates::settled));
    survey.candidates.into_iter().map(settle).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Whose {
    Own,
    Copied,
}

struct Survey<'a> {
    plan: &'a Plan<'a>,
    man: Man,
    candidates: BTreeMap<Step, [Candidates; 2]>,
}

impl<'a> Survey<'a> {
    fn unclear(&mut self, offsets: &Offsets) {
        for step in offsets.on(&self.plan.variant.board) {
            for candidates in
                self.candidates.entry(step.for_color(self.man.piece.color)).or_default()
            {
                candidates.add(Meaning::Unclear);
            }
        }
    }

    fn term(&mut self, term: &'a Term, manner: &Manner, whose: Whose) {
        let turns: &[bool] = if whose == Whose::Copied && self.plan.has.imitator {
            &[false, true]
        } else {
            &[false]
        };
        match &term.kind {
            TermKind::Paths(paths) if paths.len() > MOST_PATHS => self.unclear(&Offsets::All),
            TermKind::Paths(_) => {
                let is_sure = whose == Whose::Own
                    && term.only_from.is_none()
                    && !self.plan.converts(self.man);
                for path in self.plan.paths(term) {
                    turns.iter().for_each(|&turned| self.path(path, manner, turned, is_sure));
                }
            }
            TermKind::Anywhere(_) if self.plan.variant.is_succession(self.man.piece.kind, term) => {
            }
            TermKind::Anywhere(ends) => {
                let steps = Offsets::All.on(&self.plan.variant.board);
                self.end(&steps, *ends, manner, &|_| Some(Vec::new()));
            }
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
                    return self.unclear(&Offsets::All);
                } else if path[..at].iter().all(is_simple) {
                    self.path(&path[at..], &manner, false, false);
                } else {
                    self.unclear(&destinations(&self.plan.variant.board, &path[at..]));
                }
            }
        }
    }

    fn path(&mut self, legs: &[Leg], manner: &Manner, turned: bool, is_sure: bool) {
        let (plan, color) = (self.plan, self.man.piece.color);
        let [inner @ .., last] = legs else { return };
        let on_board = |step: Step| if turned { -step } else { step }.for_color(color);
        let ends = destinations(&plan.variant.board, legs);
        let steps: Vec<Step> = ends.on(&plan.variant.board).into_iter().map(on_board).collect();
        let leaves_ep = plan.has.ep && legs.iter().any(|leg| leg.leaves_ep);
        let passed = |to: Step| match legs {
            _ if !leaves_ep => Some(Vec::new()),
            [leg] if leg.wrap == Wrap::None && leg.passage != Passage::Jumping => {
                Some(squares_passed(leg, on_board(leg.step), to))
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
        let piece = plan.piece(self.man);
        let is_unconditional = piece.morph.is_none() && piece.captures.is_none();
        for (onto, &step) in (0..2).flat_map(|onto| steps.iter().map(move |step| (onto, step))) {
            let candidates = &mut self.candidates.entry(step).or_default()[onto];
            if may_end[onto] && has_effects[onto] {
                candidates.has_rival = true;
                if leaves_ep || !is_unconditional {
                    candidates.add(Meaning::Unclear);
                }
            }
            let is_leap = inner.is_empty() && !last.unloads && last.range == Range::UpTo(1);
            let always_ends = [last.ends.empty, last.ends.enemy == Prey::Any][onto];
            let is_free = last.passage == Passage::Free && last.wrap == Wrap::None;
            candidates.has_sure_leap |= is_sure && is_leap && is_free && always_ends;
        }
        let plain = Ends {
            empty: last.ends.empty && !takes_on_the_way,
            enemy: if has_effects[1] { Prey::None } else { last.ends.enemy },
            ..Ends::default()
        };
        self.end(&steps, plain, manner, &passed);
    }

    fn end(
        &mut self,
        steps: &[Step],
        ends: Ends,
        manner: &Manner,
        passed: &dyn Fn(Step) -> Option<Vec<Step>>,
    ) {
        let piece = self.plan.piece(self.man);
        let exempt = manner.exempt && (piece.morph.is_some() || piece.captures.is_some());
        let takes_in_passing = ends.en_passant || self.plan.has.royal_ep_captures;
        for &step in steps {
            let meaning = passed(step).map_or(Meaning::Unclear, |passed| {
                Meaning::Plain(Manner { exempt, passed, ..manner.clone() })
            });
            let [empty, enemy] = self.candidates.entry(step).or_default();
            empty.has_rival |= takes_in_passing;
            for (candidates, may_end) in [(empty, ends.empty), (enemy, ends.enemy != Prey::None)] {
                if may_end {
                    candidates.add(meaning.clone());
                }
            }
        }
    }

    fn castle(&mut self, castle: &Castle, term: &Term, whose: Whose) {
        let (plan, color) = (self.plan, self.man.piece.color);
        let (variant, files) = (plan.variant, i16::from(plan.variant.board.files));
        for &direction in &castle.directions {
            let unit = variant.castling.direction(color, direction);
            let distance = i16::from(castle.distance);
            let step = Step { x: unit.x * distance, y: unit.y * distance };
            if plan.has.fischer {
                self.unclear(&(-files..files).map(|x| Step { x, y: 0 }).collect());
            }
            let is_fixed = whose == Whose::Own && term.initial;
            match fixed_castling(plan, self.man, castle, direction).filter(|_| is_fixed) {
                Some(castling) => {
                    self.candidates.entry(step).or_default()[0].add(Meaning::Castles(castling))
                }
                None => self.unclear(&[step, -step].into_iter().collect()),
            }
        }
    }
}

/// The squares of a castling that does nothing else, if they are known before the game.
pub fn fixed_castling(plan: &Plan, man: Man, castle: &Castle, direction: Step) -> Option<Castling> {
    let (variant, piece, color) = (plan.variant, plan.piece(man), man.piece.color);
    let (board, unit) = (&variant.board, variant.castling.direction(color, direction));
    let [king] = plan.squares(man)[..] else { return None };
    let end = board.offset(king, Step { x: unit.x * i16::from(castle.distance), y: 0 })?;
    let is_past =
        |square: Square, file: u8| (i16::from(file) - i16::from(square.file)).signum() == unit.x;
    let files: Vec<_> =
        variant.castling.partner_files(castle.inset).filter(|&f| is_past(king, f)).collect();
    let [file] = files[..] else { return None };
    let castling =
        Castling { end, partner: Square { file, ..king }, landing: board.offset(end, -unit)? };
    let is_foreign =
        |placed: &Placement| placed.square == castling.partner && placed.piece.color != color;
    let does_more = piece.morph.is_some() || piece.captures.is_some() || piece.promotes;
    let is_apart =
        unit.y == 0 && castling.landing != king && is_past(end, file) && file < board.files;
    let gates = plan.has.gate || plan.has.waiting;
    let is_fixed = man.state == State::Unmoved && !variant.setup.pieces.iter().any(is_foreign);
    (is_apart && is_fixed && !(does_more || gates || plan.converts(man))).then_some(castling)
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
