//! The nested tests by which a lister follows paths of one shape.

use indexmap::IndexSet;
use serde::Serialize;

use super::codes::Man;
use super::grid::Cell;
use super::literal::list;
use super::offsets::sum;
use super::plan::Plan;
use crate::model::{Ends, Leg, Passage, Path, Prey, Range, Step, Term, Wrap};

/// Beyond these, code of its own is longer than it is worth.
const MOST_LEGS: usize = 4;
const MOST_PATHS: usize = 32;
/// So few directions are written out, with no loop.
pub const UNROLLED: usize = 2;

/// Nested tests for paths of one shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Run {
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
pub struct Shape {
    slides: bool,
    limit: Option<u16>,
    ends: Target,
    wrap: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    Empty,
    Piece,
    Either,
    Prey,
    Open,
}

/// A path as legs that a run can test.
pub type Outline = Vec<(Shape, Step)>;

impl Shape {
    /// Whether it moves or captures, with nothing more to it, and if so whether it slides.
    pub fn if_ordinary(self) -> Option<bool> {
        (self.ends == Target::Open && self.limit.is_none() && self.wrap.is_none())
            .then_some(self.slides)
    }
}

/// The outline of each path of `term`, if its moves are plain wherever no square is special.
pub fn outlines(plan: &Plan, man: Man, term: &Term) -> Option<Vec<Outline>> {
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

pub fn runs(shape: &[Shape], paths: &IndexSet<Vec<Cell>>) -> Vec<Run> {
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
