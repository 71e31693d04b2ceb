//! For each piece, the code that lists its plain moves: those that change nothing but two squares.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::codes::{Man, State};
use super::grid::Cell;
use super::literal::list;
use super::offsets::{Offsets, landings, sum};
use super::plan::Plan;
use super::routes::Routes;
use super::routines::Span;
use crate::model::{
    Arrival, Color, Ends, Leg, Passage, Path, Prey, Range, Square, Step, Term, Wrap,
};

/// Beyond these, code of its own is longer than it is worth.
const MOST_LEGS: usize = 4;
const MOST_PATHS: usize = 32;
/// So few directions are written out, with no loop.
const UNROLLED: usize = 2;

#[derive(Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Lister {
    /// All its moves are left to `Search`.
    is_traced: bool,
    /// The squares from which they are, since one of them may not be plain.
    careful: Option<Span>,
    /// They also are while there are e.p. squares.
    passing: Option<Passing>,
    runs: Vec<Run>,
    /// Two runs can reach the same square.
    repeats: bool,
    /// The routes that no run covers.
    extra: Option<String>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
struct Passing {
    /// Only if one of these steps leads to an e.p. square. Any will do if there are none.
    steps: Vec<Cell>,
}

/// Nested tests for paths of one shape.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
struct Run {
    /// What the loop goes through, if there is one.
    steps: Option<String>,
    inner: Vec<Hop>,
    last: Hop,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Hop {
    #[serde(flatten)]
    shape: Shape,
    /// The variables that hold its start and its end.
    from: String,
    spot: String,
    step: String,
    pad: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
struct Shape {
    slides: bool,
    limit: Option<u16>,
    ends: Target,
    wrap: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    Empty,
    Piece,
    Either,
    Prey,
    Open,
}

type Outline = Vec<(Shape, Step)>;

impl Lister {
    pub fn traced() -> Lister {
        Lister { is_traced: true, ..Lister::default() }
    }

    /// Also gives the board steps that its runs can make.
    pub fn new(plan: &Plan, routes: &Routes, man: Man) -> (Lister, Offsets) {
        let color = man.piece.color;
        let squares = plan.squares(man);
        let (mut shapes, mut extra) =
            (IndexMap::<Vec<Shape>, IndexSet<Vec<Cell>>>::new(), Vec::new());
        let (mut lister, mut steps, mut careful) =
            (Lister::default(), BTreeSet::new(), BTreeSet::new());
        for (place, term) in plan.terms(man) {
            let outlines = outlines(plan, man, term).filter(|_| !plan.has.burn);
            let reached: Vec<Step> = outlines
                .iter()
                .flat_map(|_| plan.paths(term))
                .flat_map(|p| ends(plan, p, color))
                .collect();
            let risky = risky_squares(plan, man, term, &squares, &reached);
            // A term that is seldom plain would make the piece's other terms slow too.
            let Some(outlines) = outlines.filter(|_| risky.len() * 2 <= squares.len()) else {
                extra.extend(&routes.by_term[&man.piece.kind][place]);
                continue;
            };
            careful.extend(risky);
            lister.note_passing(plan, term, color);
            for path in plan.paths(term) {
                let last = path[path.len() - 1].ends;
                for step in ends(plan, path, color) {
                    lister.repeats |= last.empty && !steps.insert((step, Target::Empty));
                    lister.repeats |=
                        last.enemy == Prey::Any && !steps.insert((step, Target::Prey));
                }
                // Two slides can bend onto the same square, and a wrapping one comes from both sides.
                let slides =
                    path.iter().filter(|leg| leg.range.is_slide() && leg.ends.empty).count();
                lister.repeats |= slides > 1 || path[0].wrap != Wrap::None;
            }
            for outline in outlines {
                let cell = |&(_, step): &(Shape, Step)| plan.grid.step(step.for_color(color));
                let shape = outline.iter().map(|&(shape, _)| shape).collect();
                shapes.entry(shape).or_default().insert(outline.iter().map(cell).collect());
            }
        }
        let cells = |squares: &mut dyn Iterator<Item = Square>| -> Vec<Cell> {
            squares.map(|square| plan.grid.cell(square)).collect()
        };
        lister.careful =
            Span::around(&cells(&mut careful.into_iter()), &cells(&mut squares.into_iter()));
        lister.runs = shapes.into_iter().flat_map(|(shape, paths)| runs(&shape, paths)).collect();
        lister.extra = (!extra.is_empty()).then(|| list(extra));
        let is_never_plain = lister.runs.is_empty() || lister.careful == Some(Span::default());
        match is_never_plain {
            true => (Lister::traced(), Offsets::default()),
            false => (lister, steps.into_iter().map(|(step, _)| step).collect()),
        }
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

fn ends(plan: &Plan, path: &Path, color: Color) -> Vec<Step> {
    let board = &plan.variant.board;
    let ends = landings(board, path).pop().unwrap_or_default().on(board);
    ends.into_iter().map(|step| step.for_color(color)).collect()
}

/// The squares from which a move by one of `steps` may promote, morph, be barred or gate.
fn risky_squares(
    plan: &Plan,
    man: Man,
    term: &Term,
    squares: &[Square],
    steps: &[Step],
) -> Vec<Square> {
    let (variant, piece) = (plan.variant, plan.piece(man));
    let gates = man.state == State::Unmoved && (plan.has.gate || plan.has.waiting);
    let has_morph = piece.morph.is_some() && !term.exempt;
    if !(gates || has_morph || piece.promotes) {
        return Vec::new();
    }
    let is_special = |to: Square| {
        plan.is_in_zone(man, to) || has_morph && variant.arrival(man.piece, to) != Arrival::Nothing
    };
    let is_risky = |&from: &Square| {
        let rank = variant.board.own_rank(man.piece.color, from);
        let mut reached = steps.iter().filter_map(|&step| variant.board.offset(from, step));
        gates && rank <= u8::from(plan.has.waiting)
            || plan.has.shogi && plan.is_in_zone(man, from)
            || reached.any(is_special)
    };
    squares.iter().copied().filter(is_risky).collect()
}

/// The outline of each path of `term`, if its moves are plain wherever no square is special.
fn outlines(plan: &Plan, man: Man, term: &Term) -> Option<Vec<Outline>> {
    let piece = plan.piece(man);
    let has_bans =
        piece.protected || piece.anti_trade.is_some() || piece.captures.is_some() && !term.exempt;
    let is_conditional =
        term.only_from.is_some() || plan.converts(man) || term.initial && piece.royal;
    if has_bans || is_conditional || !(1..=MOST_PATHS).contains(&term.paths().len()) {
        return None;
    }
    plan.paths(term).map(|path| outline(plan, path)).collect()
}

fn outline(plan: &Plan, path: &Path) -> Option<Outline> {
    let board = &plan.variant.board;
    let mut outline = Vec::new();
    for (index, leg) in path.iter().enumerate() {
        let is_last = index + 1 == path.len();
        let wraps_alone = leg.wrap == Wrap::None || path.len() == 1 && leg.passage == Passage::Free;
        if leg.unloads || !wraps_alone || leg.leaves_ep && plan.has.ep_threats {
            return None;
        }
        // A lame leap is the same as steps over empty squares.
        let mut so_far = Step::default();
        match (leg.passage, leg.range) {
            (Passage::Free, _) => {}
            (Passage::Lame, Range::UpTo(1)) => {
                for crossed in leg.step.crossed() {
                    let shape =
                        Shape { slides: false, limit: None, ends: Target::Empty, wrap: None };
                    outline.push((shape, sum(crossed, -so_far)));
                    so_far = crossed;
                }
            }
            _ => return None,
        }
        outline.push((shape(board.files.max(board.ranks), leg, is_last)?, sum(leg.step, -so_far)));
    }
    // The piece stays on its square meanwhile, so no path may come back over that.
    let outward =
        |&(_, step): &(Shape, Step)| step.x * outline[0].1.x + step.y * outline[0].1.y >= 0;
    (outline.len() <= MOST_LEGS && outline.iter().all(outward)).then_some(outline)
}

fn shape(longest_side: u8, leg: &Leg, is_last: bool) -> Option<Shape> {
    let Ends { empty, enemy, friend: false, en_passant, hop, relay: false, off_board: false } =
        leg.ends
    else {
        return None;
    };
    let (slides, limit) = match leg.range {
        Range::UpTo(1) => (false, None),
        Range::UpTo(most) if most + 1 < longest_side.into() || leg.wrap != Wrap::None => {
            (true, Some(most))
        }
        Range::UpTo(_) | Range::Unlimited => (true, None),
        _ => return None,
    };
    let ends = match (is_last, empty, enemy, hop) {
        (false, ..) if en_passant || limit.is_some() => return None,
        (_, true, Prey::None, false) => Target::Empty,
        (false, false, Prey::None, true) => Target::Piece,
        (false, true, Prey::None, true) if !slides => Target::Either,
        (true, false, Prey::Any, _) => Target::Prey,
        (true, true, Prey::Any, _) => Target::Open,
        _ => return None,
    };
    let wrap = match leg.wrap {
        Wrap::None => None,
        Wrap::Cylinder => Some("cylinder"),
        Wrap::Torus => Some("torus"),
    };
    Some(Shape { slides, limit, ends, wrap })
}

fn runs(shape: &[Shape], mut paths: IndexSet<Vec<Cell>>) -> Vec<Run> {
    // In order, so that both colours of a symmetric piece get the same code.
    paths.sort();
    let run = |steps: Option<String>, step: &dyn Fn(usize) -> String| {
        let depth = 1 + usize::from(steps.is_some());
        let spot = |index: usize| format!("spot{}", index + 1);
        let hop = |(index, &shape): (usize, &Shape)| Hop {
            shape,
            from: index.checked_sub(1).map_or("square".to_owned(), spot),
            spot: spot(index),
            step: step(index),
            pad: "  ".repeat(depth + index),
        };
        let mut inner: Vec<Hop> = shape.iter().enumerate().map(hop).collect();
        inner.pop().map(|last| Run { steps, inner, last })
    };
    let is_short = shape.len() <= 2 && shape.iter().all(|shape| !shape.slides);
    if paths.len() == 1 || is_short && paths.len() <= UNROLLED {
        return paths
            .iter()
            .filter_map(|path| run(None, &|index| path[index].to_string()))
            .collect();
    }
    let looped = match paths.iter().all(|path| path.iter().all(|&step| step == path[0])) {
        true => run(Some(list(paths.iter().map(|path| path[0]))), &|_| "#step".to_owned()),
        false => run(Some(list(paths.iter().map(list))), &|index| format!("#step.{index}")),
    };
    looped.into_iter().collect()
}
