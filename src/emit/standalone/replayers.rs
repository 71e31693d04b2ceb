//! For each piece, the code that does what else its earlier moves imply, without a search.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::change::Change;
use super::codes::{Man, State};
use super::direct;
use super::grid::Cell;
use super::literal::list;
use super::maps::Maps;
use super::meaning::{Manner, Meaning, Meanings, Readings};
use super::offsets::Offsets;
use super::plan::Plan;
use super::region::Region;
use super::rights::{castling_mates, has_unconditional_right};
use crate::model::{ByColor, Encounter, Step};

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
    pub changes: Vec<ChangeCase>,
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

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
pub struct ChangeCase {
    case: Case,
    #[serde(flatten)]
    pub change: Change,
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

/// The board steps of a piece's plain moves, by their manner.
type Manners = IndexMap<Manner, Offsets>;

impl Replay {
    /// For each piece, in the order of their codes.
    pub fn of_each(plan: &Plan, maps: &mut Maps) -> Vec<(Man, Replay)> {
        let mut meanings = Meanings::new(plan);
        let passed = ByColor::from_fn(|color| match plan.has.direct {
            true => direct::passed_squares(plan, &mut meanings, color),
            false => Region::default(),
        });
        let replay = |man: Man| match plan.has.burn || man.state == State::Waiting {
            true => (man, Replay::InFull),
            false => {
                (man, Replay::of(plan, maps, man, meanings.of(man), &passed[!man.piece.color]))
            }
        };
        plan.codes.men().map(replay).collect()
    }

    /// `passed` are the e.p. squares that the other side can leave, where there is no search.
    fn of(plan: &Plan, maps: &mut Maps, man: Man, readings: Readings, passed: &Region) -> Replay {
        let (piece, has) = (plan.piece(man), &plan.has);
        let mut replayer = Replayer::default();
        let manners = replayer.sort_steps(plan, man, readings);
        if manners.is_empty() {
            return Replay::InFull;
        }
        replayer.note_manners(plan, maps, man, &manners);
        let unmoved = man.state == State::Unmoved;
        let back = plan.grid.step(Step { x: 0, y: -1 }.for_color(man.piece.color));
        let is_in_front = |square| plan.variant.board.own_rank(man.piece.color, square) == 1;
        let gates = unmoved && has.waiting && plan.squares.of(man).iter().any(is_in_front);
        let loss = if has_unconditional_right(plan, man) { Loss::Surely } else { Loss::Perhaps };
        replayer.pick_out_passing(plan, man);
        if has.direct {
            let may_forfeit = unmoved && has.repetition && loss == Loss::Perhaps;
            replayer.forfeits = may_forfeit.then(|| castling_mates(plan, man)).flatten().map(list);
            if !replayer.unclear.is_empty() || may_forfeit && replayer.forfeits.is_none() {
                return Replay::InFull;
            }
            replayer.passing =
                replayer.passing.filter(|_| direct::may_take_in_passing(plan, man, passed));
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
    fn of(plan: &Plan, steps: &Offsets, onto: Option<Onto>) -> Case {
        let steps = steps.sorted().into_iter().map(|step| plan.grid.step(step));
        Case { steps: steps.collect(), unless: false, onto }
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

    fn note_manners(&mut self, plan: &Plan, maps: &mut Maps, man: Man, manners: &Manners) {
        let steps_of = |test: &dyn Fn(&Manner) -> bool| {
            let mut steps = Offsets::default();
            manners.iter().filter(|(manner, _)| test(manner)).for_each(|(_, more)| steps.add(more));
            steps
        };
        for exempt in [false, true] {
            let wanted = steps_of(&|manner| manner.exempt == exempt);
            if !wanted.is_empty()
                && let Some(change) = Change::of(plan, maps, man, exempt, &wanted)
            {
                let others = steps_of(&|manner| manner.exempt != exempt);
                let unless = others.len() < wanted.len();
                let case =
                    Case { unless, ..Case::of(plan, if unless { &others } else { &wanted }, None) };
                self.changes.push(ChangeCase { case, change });
            }
        }
        let passing = manners.iter().filter(|(manner, _)| !manner.passed.is_empty());
        let passes =
            passing.flat_map(|(manner, steps)| steps.iter().map(move |step| (step, manner)));
        for (step, manner) in BTreeMap::from_iter(passes) {
            let case = Case { steps: vec![plan.grid.step(step)], ..Case::default() };
            let steps = manner.passed.iter().map(|&passed| plan.grid.step(passed)).collect();
            self.passes.push(Pass { case, steps });
        }
        if plan.converts(man) {
            let special = steps_of(&|manner| manner.opens_specially == Some(true));
            self.special_opening = Some(Case::of(plan, &special, None));
        }
    }

    /// Notes the steps that are unclear or castle, and gives the manners of the others.
    fn sort_steps(&mut self, plan: &Plan, man: Man, readings: Readings) -> Manners {
        let Readings { steps, onto: [empty, enemy] } = readings;
        let possible = match man.state {
            State::Moved => steps,
            _ => plan.squares.of(man).steps_to(&plan.squares.board, &steps),
        };
        self.may_stay = possible.contains(Step::default());
        let empty = partition(plan, man, empty, Onto::Empty, &possible);
        let enemy = partition(plan, man, enemy, Onto::Enemy, &possible);

        let (mut manners, mut castlings) = (Manners::new(), BTreeMap::new());
        let mut unclear: IndexMap<Option<Onto>, Offsets> = IndexMap::new();
        for (onto_empty, some) in &empty {
            for (onto_enemy, others) in enemy.iter().filter(|(_, others)| some.meets(others)) {
                let steps = some.common(others);
                let (meaning, doubt) = match (onto_empty, onto_enemy) {
                    (None, None) => continue,
                    (Some(one), None) | (None, Some(one)) => (one, None),
                    (Some(one), Some(other)) if one == other => (one, None),
                    (Some(Meaning::Unclear), Some(other)) => (other, Some(Onto::Empty)),
                    (Some(one), Some(_)) => (one, Some(Onto::Enemy)),
                };
                if doubt.is_some() || *meaning == Meaning::Unclear {
                    unclear.entry(doubt).or_default().add(&steps);
                }
                match meaning {
                    Meaning::Plain(manner) => {
                        manners.entry(manner.clone()).or_default().add(&steps)
                    }
                    Meaning::Castles(castling) => {
                        castlings.extend(steps.iter().map(|it| (it, castling)))
                    }
                    Meaning::Unclear => {}
                }
            }
        }
        unclear.sort_by_cached_key(|_, steps| steps.iter().min());
        self.unclear = unclear.iter().map(|(&onto, steps)| Case::of(plan, steps, onto)).collect();
        self.castlings.extend(castlings.into_values().map(|castling| Castling {
            end: plan.grid.cell(castling.end),
            partner: plan.grid.cell(castling.partner),
            landing: plan.grid.cell(castling.landing),
        }));
        manners
    }
}

/// Splits the `possible` steps by what they mean onto one kind of square, if anything.
fn partition(
    plan: &Plan,
    man: Man,
    meanings: Vec<(Meaning, Offsets)>,
    onto: Onto,
    possible: &Offsets,
) -> Vec<(Option<Meaning>, Offsets)> {
    // Staying put takes nothing, whatever stands there.
    let usable = if onto == Onto::Enemy { &possible.without(&Offsets::origin()) } else { possible };
    let (mut parts, mut meaningful) = (Vec::new(), Offsets::default());
    for (meaning, steps) in meanings {
        let meaning = match meaning {
            Meaning::Plain(manner) if matrix_matters(plan, man, &manner, onto) => Meaning::Unclear,
            meaning => meaning,
        };
        let steps = steps.common(usable);
        meaningful.add(&steps);
        parts.push((Some(meaning), steps));
    }
    parts.push((None, possible.without(&meaningful)));
    parts
}

/// Whether the matrix can do more to such a move than forbid it.
fn matrix_matters(plan: &Plan, man: Man, manner: &Manner, onto: Onto) -> bool {
    let piece = plan.piece(man);
    let matters = |entry: &Encounter| match entry {
        Encounter::Normal | Encounter::NoCapture | Encounter::NoCaptureOrHop => false,
        Encounter::Become(_) | Encounter::Blast | Encounter::Kamikaze => true,
        // Any entry keeps the piece from promoting.
        Encounter::NoHop | Encounter::OnlyIfSafe | Encounter::OnlyUnmoved => piece.promotes,
    };
    piece.captures.as_ref().filter(|_| !manner.exempt).is_some_and(|row| match onto {
        Onto::Empty => matters(&row.quiet),
        Onto::Enemy => row.enemies.iter().any(matters),
    })
}
