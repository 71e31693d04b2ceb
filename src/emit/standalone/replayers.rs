//! For each piece, the code that does what else its earlier moves imply, without a search.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use serde::Serialize;

use super::codes::{Code, Man, State};
use super::direct;
use super::grid::Cell;
use super::literal::{Pool, list};
use super::meaning::{Manner, Meaning, meanings};
use super::plan::Plan;
use super::rights::{castling_mates, has_unconditional_right};
use super::routines::Span;
use crate::model::{Arrival, Encounter, Holdings, Square, Step, TypeId};

/// How `Replay` treats a piece.
#[derive(Debug, PartialEq, Eq)]
pub enum Replay {
    /// It only changes squares.
    Plain,
    By(Box<Replayer>),
    /// Every move needs a search.
    InFull,
}

#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Replayer {
    /// It has a move that ends where it starts.
    pub may_stay: bool,
    /// The moves that need a search.
    unclear: Vec<Case>,
    pub changes: Vec<Change>,
    /// The moves that can only be e.p. captures.
    pub passing: Option<Case>,
    passes: Vec<Pass>,
    castlings: Vec<Castling>,
    /// For a converting piece, the moves of the initial-only kind.
    special_opening: Option<Case>,
    /// The step to the square where a piece may wait to enter.
    behind: Option<Cell>,
    loses_right: Option<Loss>,
    /// The squares of the pieces with which it could still castle.
    forfeits: Option<String>,
    settles: bool,
    is_progress: bool,
    is_king: bool,
}

/// A test of a move. With no steps, any step passes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Case {
    steps: Vec<Cell>,
    /// It is the other steps that pass.
    unless: bool,
    onto: Option<Onto>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
enum Onto {
    Empty,
    Enemy,
}

/// What becomes of the mover on some squares: by a map, always one piece, or else unclear.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Change {
    case: Case,
    span: Span,
    map: Option<usize>,
    piece: Option<Code>,
    is_spent: bool,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
struct Pass {
    case: Case,
    steps: Vec<Cell>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
struct Castling {
    end: Cell,
    partner: Cell,
    landing: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
enum Loss {
    Surely,
    Perhaps,
}

/// What a bare text makes of the mover on one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Stays,
    Becomes { kind: TypeId, is_spent: bool },
    Unclear,
}

impl Change {
    pub fn is_quick(&self) -> bool {
        self.map.is_some() || self.piece.is_some()
    }
}

impl Replay {
    pub fn of(plan: &Plan, maps: &mut Pool, man: Man) -> Replay {
        let (piece, has) = (plan.piece(man), &plan.has);
        if has.burn || man.state == State::Waiting {
            return Replay::InFull;
        }
        let mut replayer = Replayer::default();
        let Some(manners) = replayer.sort_steps(plan, man) else { return Replay::InFull };
        let case = |test: &dyn Fn(&Manner) -> bool| {
            let (wanted, others): (Vec<_>, Vec<_>) =
                manners.iter().partition(|(_, manner)| test(manner));
            let unless = others.len() < wanted.len();
            let steps = if unless { &others } else { &wanted }
                .iter()
                .map(|&(&step, _)| plan.grid.step(step));
            (!wanted.is_empty()).then(|| Case { steps: steps.collect(), unless, onto: None })
        };
        for exempt in [false, true] {
            let steps = manners.iter().filter(|(_, manner)| manner.exempt == exempt);
            let steps: Vec<Step> = steps.map(|(&step, _)| step).collect();
            let case = case(&|manner| manner.exempt == exempt);
            replayer
                .changes
                .extend(case.and_then(|case| change(plan, maps, man, exempt, &steps, case)));
        }
        for (&step, manner) in manners.iter().filter(|(_, manner)| !manner.passed.is_empty()) {
            let steps = manner.passed.iter().map(|&passed| plan.grid.step(passed)).collect();
            replayer.passes.push(Pass { case: Case::of(vec![plan.grid.step(step)], None), steps });
        }
        if plan.converts(man) {
            let special = manners.iter().filter(|(_, manner)| manner.opens_specially == Some(true));
            let steps = special.map(|(&step, _)| plan.grid.step(step)).collect();
            replayer.special_opening = Some(Case::of(steps, None));
        }
        let unmoved = man.state == State::Unmoved;
        let back = plan.grid.step(Step { x: 0, y: -1 }.for_color(man.piece.color));
        let is_in_front = |square| plan.variant.board.own_rank(man.piece.color, square) == 1;
        let gates = unmoved && has.waiting && plan.squares(man).into_iter().any(is_in_front);
        let loss = if has_unconditional_right(plan, man) { Loss::Surely } else { Loss::Perhaps };
        replayer.pick_out_passing(plan, man);
        if has.direct {
            let may_forfeit = unmoved && has.repetition && loss == Loss::Perhaps;
            replayer.forfeits = castling_mates(plan, man).filter(|_| may_forfeit).map(list);
            if !replayer.unclear.is_empty() || may_forfeit && replayer.forfeits.is_none() {
                return Replay::InFull;
            }
            replayer.passing = replayer.passing.filter(|_| direct::may_take_in_passing(plan, man));
        }
        let replayer = Replayer {
            behind: gates.then_some(back),
            loses_right: (unmoved && has.repetition).then_some(loss),
            settles: unmoved,
            is_progress: has.move_limit && piece.promotes,
            is_king: has.lone_royal && piece.royal,
            ..replayer
        };
        if replayer == Replayer::default() { Replay::Plain } else { Replay::By(Box::new(replayer)) }
    }
}

impl Case {
    fn of(steps: Vec<Cell>, onto: Option<Onto>) -> Case {
        Case { steps, unless: false, onto }
    }
}

impl Replayer {
    /// A move onto an empty square needs no search if nothing but an e.p. capture can end there.
    fn pick_out_passing(&mut self, plan: &Plan, man: Man) {
        let (has, piece) = (&plan.has, plan.piece(man));
        let has_other_readings = has.relay
            || has.royal_ep_captures
            || has.counter_strike
            || has.anywhere
            || piece.morph.is_some()
            || piece.captures.is_some()
            || piece.castles() && !has.direct
            || piece.terms.iter().any(|term| term.copies() || term.legs().any(|leg| leg.unloads));
        let steps = direct::passing_steps(plan, man).into_iter();
        let steps: Vec<_> =
            steps.map(|step| plan.grid.step(step.for_color(man.piece.color))).collect();
        let is_passing = |case: &Case| {
            case.onto == Some(Onto::Empty) && case.steps.iter().all(|step| steps.contains(step))
        };
        let is_plain = !has_other_readings
            && !plan.converts(man)
            && direct::takes_plainly_in_passing(plan, man);
        let place = self.unclear.iter().position(is_passing).filter(|_| is_plain);
        self.passing = place.map(|place| self.unclear.remove(place));
    }

    /// Notes the steps that are unclear or castle, and gives the manner of the others, if any.
    fn sort_steps(&mut self, plan: &Plan, man: Man) -> Option<BTreeMap<Step, Manner>> {
        let mut manners = BTreeMap::new();
        let mut unclear: IndexMap<Option<Onto>, Vec<Cell>> = IndexMap::new();
        let squares = plan.squares(man);
        let is_possible = |step| {
            man.state == State::Moved
                || squares.iter().any(|&from| plan.variant.board.offset(from, step).is_some())
        };
        for (step, [empty, enemy]) in
            meanings(plan, man).into_iter().filter(|&(step, _)| is_possible(step))
        {
            // Staying put takes nothing, whatever stands there.
            let is_null = step == Step::default();
            let enemy = enemy.filter(|_| !is_null);
            self.may_stay |= is_null;
            let clear = |meaning: Option<Meaning>, onto| match meaning {
                Some(Meaning::Plain(manner)) if matrix_matters(plan, man, &manner, onto) => {
                    Some(Meaning::Unclear)
                }
                meaning => meaning,
            };
            let (empty, enemy) = (clear(empty, Onto::Empty), clear(enemy, Onto::Enemy));
            let (meaning, doubt) = match (empty, enemy) {
                (None, None) => continue,
                (Some(one), None) | (None, Some(one)) => (one, None),
                (Some(one), Some(other)) if one == other => (one, None),
                (Some(Meaning::Unclear), Some(other)) => (other, Some(Onto::Empty)),
                (Some(one), Some(_)) => (one, Some(Onto::Enemy)),
            };
            let cell = plan.grid.step(step);
            if doubt.is_some() || meaning == Meaning::Unclear {
                unclear.entry(doubt).or_default().push(cell);
            }
            match meaning {
                Meaning::Plain(manner) => manners.extend([(step, manner)]),
                Meaning::Castles(castling) => self.castlings.push(Castling {
                    end: plan.grid.cell(castling.end),
                    partner: plan.grid.cell(castling.partner),
                    landing: plan.grid.cell(castling.landing),
                }),
                Meaning::Unclear => {}
            }
        }
        self.unclear = unclear.into_iter().map(|(onto, steps)| Case::of(steps, onto)).collect();
        (!manners.is_empty()).then_some(manners)
    }
}

/// Whether the matrix can do more to such a move than forbid it.
fn matrix_matters(plan: &Plan, man: Man, manner: &Manner, onto: Onto) -> bool {
    let piece = plan.piece(man);
    let matters = |entry: &Encounter| match entry {
        Encounter::Normal | Encounter::NoCapture | Encounter::NoCaptureOrHop => false,
        Encounter::Become(_) | Encounter::Blast => true,
        // Any entry keeps the piece from promoting.
        Encounter::NoHop | Encounter::OnlyIfSafe | Encounter::OnlyUnmoved => piece.promotes,
    };
    piece.captures.as_ref().filter(|_| !manner.exempt).is_some_and(|row| match onto {
        Onto::Empty => matters(&row.quiet),
        Onto::Enemy => row.enemies.iter().any(matters),
    })
}

fn change(
    plan: &Plan,
    maps: &mut Pool,
    man: Man,
    exempt: bool,
    steps: &[Step],
    case: Case,
) -> Option<Change> {
    let (variant, piece) = (plan.variant, plan.piece(man));
    if !piece.promotes && (exempt || piece.morph.is_none()) {
        return None;
    }
    let origins = plan.squares(man);
    let is_reached = |&to: &Square| {
        let reaches =
            |&from: &Square| steps.iter().any(|&step| variant.board.offset(from, step) == Some(to));
        variant.is_playable(to) && (man.state == State::Moved || origins.iter().any(reaches))
    };
    // A square matters only by its morph entry and its rank.
    let known = RefCell::new(HashMap::new());
    let outcome = |to: Square| {
        let mut known = known.borrow_mut();
        let entry = known.entry((variant.arrival(man.piece, to), to.rank));
        *entry.or_insert_with(|| outcome(plan, man, exempt, to))
    };
    let reached: Vec<Square> = variant.board.squares().filter(is_reached).collect();
    let changing: Vec<Square> =
        reached.iter().copied().filter(|&to| outcome(to) != Outcome::Stays).collect();
    let cells =
        |squares: &[Square]| -> Vec<Cell> { squares.iter().map(|&s| plan.grid.cell(s)).collect() };
    let span = Span::around(&cells(&changing), &cells(&reached))?;
    let first = outcome(changing[0]);
    let is_uniform =
        reached.iter().all(|&to| !span.holds(plan.grid.cell(to)) || outcome(to) == first);
    let mut change = Change { case, span, map: None, piece: None, is_spent: false };
    let code = |kind| plan.codes.moved(man.piece.color, kind);
    match first {
        _ if !is_uniform => {
            change.map = Some(maps.index_of(plan.grid.table(0, |to| match outcome(to) {
                Outcome::Stays => 0,
                Outcome::Becomes { kind, is_spent: false } => code(kind) as i32,
                _ => -1,
            })));
        }
        Outcome::Becomes { kind, is_spent } => {
            (change.piece, change.is_spent) = (Some(code(kind)), is_spent)
        }
        Outcome::Stays | Outcome::Unclear => {}
    }
    Some(change)
}

fn outcome(plan: &Plan, man: Man, exempt: bool, to: Square) -> Outcome {
    match if exempt { Arrival::Nothing } else { plan.variant.arrival(man.piece, to) } {
        Arrival::Nothing if plan.is_in_zone(man, to) && !plan.has.shogi => chosen(plan, man, 0, to),
        Arrival::Nothing | Arrival::Barred | Arrival::NoCapture => Outcome::Stays,
        Arrival::Become(kind) => Outcome::Becomes { kind, is_spent: false },
        Arrival::Choose(set) => chosen(plan, man, set, to),
        Arrival::Win | Arrival::DelayedWin => Outcome::Unclear,
    }
}

fn chosen(plan: &Plan, man: Man, set: usize, to: Square) -> Outcome {
    let (variant, own) = (plan.variant, man.piece.kind);
    let depth = variant.board.depth(man.piece.color, to);
    let choices = variant.promotion.sets[set].iter().filter(|choice| choice.allowed_at(depth));
    let offers: Vec<(TypeId, bool)> = choices
        .filter_map(|&c| Some((plan.usage.offered(variant, own, c)?, c.from_hand)))
        .collect();
    let refunds = variant.holdings == Holdings::OwnersHand && plan.usage.drawn_on.contains(&own);
    match offers[..] {
        _ if offers.contains(&(own, false)) => Outcome::Stays,
        [(kind, is_spent)]
            if kind != own && !refunds && is_spent == plan.usage.drawn_on.contains(&kind) =>
        {
            Outcome::Becomes { kind, is_spent }
        }
        _ => Outcome::Unclear,
    }
}
