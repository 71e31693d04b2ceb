//! From a sequence of written legs to one path for each combination of directions.

use super::atom::{Atom, Class};
use super::directions::Directions;
use super::modes::{HOP, Modes, PASS_OVER, Place, plain_leg};
use super::{Budget, Problem};
use crate::model::{Leg, Path, Range, Step};

/// One leg as written, with the atom and range that apply to it.
pub struct Stage<'t> {
    pub modes: Modes<'t>,
    pub atom: Atom,
    pub range: Range,
    /// In a bracket a leg keeps to its own atom's directions, and by default heads outward.
    pub bracketed: bool,
}

/// The directions taken so far.
#[derive(Clone)]
struct Route {
    directions: Vec<u8>,
    bend: Option<Bend>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bend {
    Left,
    Right,
}

impl Bend {
    fn of_turn(turn: u8) -> Option<Bend> {
        match turn {
            1..=3 => Some(Bend::Right),
            5..=7 => Some(Bend::Left),
            _ => None,
        }
    }

    /// A diagonal first step counts as having bent toward the vertical.
    fn of_first_step(step: Step) -> Option<Bend> {
        let toward_vertical = if step.x == step.y { Bend::Left } else { Bend::Right };
        (step.x.abs() == step.y.abs()).then_some(toward_vertical)
    }
}

pub fn first_directions(modes: Modes, atom: Atom) -> impl Iterator<Item = u8> + use<> {
    let written = Directions::read(atom.class, modes.0).unwrap_or(Directions::ALL);
    written.numbers().filter(move |&direction| atom.has_direction(direction))
}

pub fn paths(stages: &[Stage], budget: &mut Budget) -> Result<Vec<Path>, Problem> {
    let Some(first) = stages.first() else { return Ok(Vec::new()) };
    let start = |direction| Route {
        directions: vec![direction],
        bend: Bend::of_first_step(first.atom.step(direction)),
    };
    let mut routes: Vec<Route> = first_directions(first.modes, first.atom).map(start).collect();
    for pair in stages.windows(2) {
        routes = continued(&routes, pair[0].atom, &pair[1])?;
        budget.check(routes.len() * stages.len())?;
    }
    let mut paths = Vec::new();
    for route in &routes {
        for path in legs(stages, route) {
            budget.spend(path.len())?;
            paths.push(path);
        }
    }
    Ok(paths)
}

/// Every way to add `stage` to `routes`. As in the Diagram, the earlier legs vary fastest.
fn continued(routes: &[Route], previous: Atom, stage: &Stage) -> Result<Vec<Route>, Problem> {
    // `q` and `z` select the sideways turns, of which each route then keeps one.
    let sideways = |&letter: &char| if matches!(letter, 'q' | 'z') { 's' } else { letter };
    let letters: Vec<char> = stage.modes.0.iter().map(sideways).collect();
    let written = Directions::read(Class::King, &letters);
    let classes = [previous.class, stage.atom.class];
    let mixed = classes.contains(&Class::Oblique) && classes[0] != classes[1];
    if mixed && (written.is_some() || classes.contains(&Class::King)) {
        return Err(Problem::Undefined("a turn between an oblique and a straight bracket leg"));
    }
    let default = if stage.bracketed { Directions::ALL } else { all_but_back() };
    let mut next = Vec::new();
    for turn in written.unwrap_or(default).numbers() {
        for route in routes {
            let last = route.directions[route.directions.len() - 1];
            let direction = (last + turn) % 8;
            let fits = !stage.bracketed
                || stage.atom.has_direction(direction)
                    && (written.is_some()
                        || is_outward(previous.step(last), stage.atom, direction));
            if fits && bends_as_asked(stage.modes, route.bend, turn) {
                let directions = [&route.directions[..], &[direction]].concat();
                next.push(Route { directions, bend: Bend::of_turn(turn).or(route.bend) });
            }
        }
    }
    Ok(next)
}

fn all_but_back() -> Directions {
    Directions::of(&[0, 1, 2, 3, 5, 6, 7])
}

/// Whether no other direction of `atom` is closer to that of `before`.
fn is_outward(before: Step, atom: Atom, direction: u8) -> bool {
    // The signed square of the cosine, as a fraction, leaving out the length of `before`.
    let closeness = |direction| {
        let Step { x, y } = atom.step(direction);
        let (x, y) = (i64::from(x), i64::from(y));
        let dot = x * i64::from(before.x) + y * i64::from(before.y);
        (dot * dot.abs(), x * x + y * y)
    };
    let (own, own_scale) = closeness(direction);
    let others = (0..8).filter(|&other| atom.has_direction(other)).map(closeness);
    others.into_iter().all(|(other, scale)| other * own_scale <= own * scale)
}

/// `q` turns the same way as the bend before, and `z` the other way.
fn bends_as_asked(modes: Modes, before: Option<Bend>, turn: u8) -> bool {
    let (Some(before), Some(now)) = (before, Bend::of_turn(turn)) else { return true };
    !modes.has_any("qz") || modes.has(if before == now { 'q' } else { 'z' })
}

/// The paths of one route: one, unless it ends in a hop of limited range.
fn legs(stages: &[Stage], route: &Route) -> Vec<Path> {
    let mut path: Path = Vec::new();
    for (index, (stage, &direction)) in stages.iter().zip(&route.directions).enumerate() {
        let place = Place { first: index == 0, last: index + 1 == stages.len() };
        let step = stage.atom.step(direction);
        if place.last && stage.modes.hops() {
            let hops = final_hops(stage, step).into_iter();
            return hops.map(|hop| [&path[..], &hop].concat()).collect();
        }
        let matches_slide = stage.modes.has('i') && path.iter().any(|leg| leg.range.is_slide());
        let mut range = if matches_slide { Range::SameAsSlide } else { stage.range };
        if stage.modes.skis(stage.atom) {
            path.push(plain_leg(step, Range::UpTo(1), PASS_OVER));
            range = match range {
                Range::UpTo(steps) if steps > 1 => Range::UpTo(steps - 1),
                _ => Range::Unlimited,
            };
        }
        path.push(stage.modes.leg(stage.atom, step, range, place));
    }
    vec![path]
}

/// `p` or `g` in a final leg stands for two legs: to the screen, and straight on.
fn final_hops(stage: &Stage, step: Step) -> Vec<[Leg; 2]> {
    let ends = stage.modes.plain_ends();
    let hop = |before, after| [plain_leg(step, before, HOP), plain_leg(step, after, ends)];
    match (stage.range, stage.modes.flips_range()) {
        (Range::Unlimited, true) => vec![hop(Range::Unlimited, Range::UpTo(1))],
        (range, true) => vec![hop(range, Range::Unlimited)],
        (Range::UpTo(total), false) if total > 1 => {
            (1..total).map(|used| hop(Range::Exactly(used), Range::UpTo(total - used))).collect()
        }
        (range, false) => vec![hop(range, range)],
    }
}
