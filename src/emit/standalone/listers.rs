//! For each piece, the code that lists its plain moves: those that change nothing but two squares.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::castling::fixed_castling;
use super::codes::{Man, State};
use super::grid::Cell;
use super::literal::list;
use super::offsets::Offsets;
use super::plan::Plan;
use super::region::Region;
use super::routes::Routes;
use super::routines::Span;
use super::runs::{Run, Shape, UNROLLED, outlines, runs};
use crate::model::{Arrival, Color, Ends, Leg, Path, Prey, Range, Step, Term, TermKind, Wrap};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Lister {
    /// All its moves are left to `Search`.
    is_traced: bool,
    /// A routine that lists the rest of its moves.
    base: Option<String>,
    /// The squares from which one of its moves may not be plain.
    careful: Option<Span>,
    /// Nor may one be while there are e.p. squares.
    passing: Option<Passing>,
    /// Where there is no search: the step to each partner, the royal's end and the partner's square.
    castlings: Vec<[Cell; 3]>,
    calls: Vec<Call>,
    runs: Vec<Run>,
    /// Two paths can reach the same square.
    repeats: bool,
    /// The routes that nothing else covers.
    pub extra: Option<String>,
    /// If each of those starts by a leap onto an enemy, the steps of these leaps.
    victims: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Passing {
    /// Only if one of these steps leads to an e.p. square. Any will do if there are none.
    steps: Vec<Cell>,
}

/// Ordinary leaps and slides go through a routine that all pieces share.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Call {
    routine: &'static str,
    steps: String,
}

/// Where the paths so far can end.
#[derive(Default)]
struct PlainEnds {
    quiet: Offsets,
    capturing: Offsets,
}

impl Lister {
    pub const LEAP: &str = "Leap";
    pub const SLIDE: &str = "Slide";

    pub fn traced() -> Lister {
        Lister { is_traced: true, ..Lister::default() }
    }

    /// Also gives the board steps of its plain moves. `None` if it has no plain move.
    pub fn new(plan: &Plan, routes: &Routes, man: Man) -> Option<(Lister, Offsets)> {
        let (color, squares) = (man.piece.color, plan.squares.of(man));
        let mut shapes = IndexMap::<Vec<Shape>, IndexSet<Vec<Cell>>>::new();
        let (mut lister, mut extra) = (Lister::default(), Vec::new());
        let (mut ends, mut careful) = (PlainEnds::default(), Region::default());
        for (place, term) in plan.terms(man) {
            let outlines = outlines(plan, man, term).filter(|_| !plan.has.burn);
            let plain = outlines.iter().flat_map(|_| plan.paths(term));
            let reached: Vec<Offsets> = plain.map(|path| plan.steps(path, color)).collect();
            let risky = risky_squares(plan, man, term, &reached);
            // A term that is seldom plain would make the piece's other terms slow too.
            let is_worthwhile = plan.has.direct || risky.len() * 2 <= squares.len();
            let Some(outlines) = outlines.filter(|_| is_worthwhile) else {
                match castlings(plan, man, term) {
                    Some(castlings) => lister.castlings.extend(castlings),
                    None => extra.push((term, &routes.by_term[&man.piece.kind][place])),
                }
                continue;
            };
            careful.add(&risky);
            lister.note_passing(plan, term, color);
            for (path, steps) in plan.paths(term).zip(&reached) {
                lister.note_ends(path, steps, &mut ends);
            }
            for outline in outlines {
                let cell = |&(_, step): &(Shape, Step)| plan.grid.step(step.for_color(color));
                let shape = outline.iter().map(|&(shape, _)| shape).collect();
                shapes.entry(shape).or_default().insert(outline.iter().map(cell).collect());
            }
        }
        lister.careful = Span::around(&plan.grid, &careful, squares);
        lister.extra =
            (!extra.is_empty()).then(|| list(extra.iter().flat_map(|&(_, routes)| routes)));
        lister.victims = first_victims(plan, color, extra.iter().map(|&(term, _)| term));
        let is_never_plain =
            shapes.is_empty() || lister.careful == Some(Span::default()) && !plan.has.direct;
        shapes.into_iter().for_each(|(shape, paths)| lister.add(&shape, paths));
        ends.quiet.add(&ends.capturing);
        (!is_never_plain).then_some((lister, ends.quiet))
    }

    fn add(&mut self, shape: &[Shape], mut paths: IndexSet<Vec<Cell>>) {
        // In order, so that both colours of a symmetric piece get the same code.
        paths.sort();
        match (shape, shape[0].if_ordinary()) {
            ([_], Some(slides)) if slides || paths.len() > UNROLLED => self.calls.push(Call {
                routine: if slides { Self::SLIDE } else { Self::LEAP },
                steps: list(paths.iter().flatten()),
            }),
            _ => self.runs.extend(runs(shape, &paths)),
        }
    }

    /// Whether it at times leaves all the moves to the search.
    pub fn may_give_up(&self) -> bool {
        self.careful.is_some() || self.passing.is_some()
    }

    pub fn calls(&self, routine: &str) -> bool {
        self.calls.iter().any(|call| call.routine == routine)
    }

    /// What this does beyond `base`, if it does all of that too and something more.
    pub fn beyond(&self, plan: &Plan, base: &Lister) -> Option<Lister> {
        let includes = base.calls.iter().all(|call| self.calls.contains(call))
            && base.runs.iter().all(|run| self.runs.contains(run))
            && (self.passing == base.passing && base.extra.is_none());
        // Where the base hands its moves to the search, it would list them all again.
        let is_apart = base.careful.is_none() && base.passing.is_none();
        let mut more = Lister { passing: None, ..self.clone() };
        more.calls.retain(|call| !base.calls.contains(call));
        more.runs.retain(|run| !base.runs.contains(run));
        (includes && self != base && (is_apart && self.careful.is_none() || plan.has.direct))
            .then_some(more)
    }

    pub fn calling(self, base: &str) -> Lister {
        Lister { base: Some(base.to_owned()), ..self }
    }

    fn note_ends(&mut self, path: &Path, steps: &Offsets, ends: &mut PlainEnds) {
        let last = path[path.len() - 1].ends;
        let kinds = [(last.empty, &mut ends.quiet), (last.enemy == Prey::Any, &mut ends.capturing)];
        for (_, earlier) in kinds.into_iter().filter(|&(may_end, _)| may_end) {
            self.repeats |= earlier.meets(steps);
            earlier.add(steps);
        }
        // Two slides can bend onto the same square, and a wrapping one comes from both sides.
        let slides = path.iter().filter(|leg| leg.range.is_slide() && leg.ends.empty).count();
        self.repeats |= slides > 1 || path[0].wrap != Wrap::None;
    }

    fn note_passing(&mut self, plan: &Plan, term: &Term, color: Color) {
        let captors =
            plan.paths(term).filter(|path| plan.has.ep && path[path.len() - 1].ends.en_passant);
        for path in captors {
            let step = match path[..] {
                [leg] if leg.range == Range::UpTo(1) && leg.wrap == Wrap::None => Some(leg.step),
                _ => None,
            };
            let step = step.map(|step| plan.grid.step(step.for_color(color)));
            match (&mut self.passing, step) {
                (Some(passing), Some(step)) if !passing.steps.is_empty() => {
                    passing.steps.push(step)
                }
                (Some(passing), _) => passing.steps.clear(),
                (None, _) => self.passing = Some(Passing { steps: step.into_iter().collect() }),
            }
        }
    }
}

fn first_victims<'t>(
    plan: &Plan<'t>,
    color: Color,
    terms: impl Iterator<Item = &'t Term>,
) -> Option<String> {
    let mut steps = BTreeSet::new();
    for term in terms {
        if term.paths().is_empty() {
            return None;
        }
        for Leg { step, range, ends, wrap, .. } in plan.paths(term).map(|path| path[0]) {
            let only_takes = Ends { enemy: Prey::None, ..ends } == Ends::default();
            if !only_takes || range != Range::UpTo(1) || wrap != Wrap::None {
                return None;
            }
            steps.insert(plan.grid.step(step.for_color(color)));
        }
    }
    (!steps.is_empty() && !plan.has.ep_threats).then(|| list(steps))
}

/// The royal's castlings by `term`, where there is no search to find them.
fn castlings(plan: &Plan, man: Man, term: &Term) -> Option<Vec<[Cell; 3]>> {
    let TermKind::Castle(castle) = &term.kind else { return None };
    let fixed = |&direction: &Step| {
        let castling = fixed_castling(plan, man, castle, direction)?;
        let step = plan.grid.step(plan.variant.castling.direction(man.piece.color, direction));
        Some([step, plan.grid.cell(castling.end), plan.grid.cell(castling.partner)])
    };
    let is_orthodox = plan.has.direct && term.initial && plan.piece(man).royal;
    is_orthodox.then(|| castle.directions.iter().map(fixed).collect())?
}

/// The squares from which a move to one of `ends` may promote, morph, be barred or gate.
fn risky_squares(plan: &Plan, man: Man, term: &Term, ends: &[Offsets]) -> Region {
    let (board, squares) = (&plan.variant.board, plan.squares.of(man));
    let zone = plan.zone(man).cloned().unwrap_or_default();
    let mut special = zone.clone();
    if !term.exempt {
        special.add(&plan.morph_squares(man, |entry| entry != Arrival::Nothing));
    }
    let mut risky = Region::default();
    if !special.is_empty() {
        let mut steps = Offsets::default();
        ends.iter().for_each(|ends| steps.add(ends));
        risky = special.reached(&steps.turned(), squares);
    }
    if plan.has.shogi {
        risky.add(&zone);
    }
    if man.state == State::Unmoved && (plan.has.gate || plan.has.waiting) {
        let gates = |from| board.own_rank(man.piece.color, from) <= u8::from(plan.has.waiting);
        risky.add(&Region::of_ranks(board, gates));
    }
    risky.common(squares)
}
