//! The pictures of one piece's moves: alone, and then with the screens and victims that it needs.

use std::collections::BTreeSet;
use std::iter::once;

use indexmap::IndexSet;

use super::picture::{Mark, Picture};
use super::reach::Reach;
use super::stage::{ENEMY, ENEMY_ROYAL, FRIEND, Stage};
use crate::engine::{Bench, Route};
use crate::model::{Leg, Passage, Piece, Prey, Range, Square, Step, Term};

/// The most pictures with other pieces, and the most arrangements tried for them.
const MOST_SCENES: usize = 4;
const MOST_TRIES: usize = 32;

/// The other pieces on the board, in the order that a move meets them.
type Scene = Vec<(Square, Piece)>;

/// `None` if it would take more than `budget`, in the units of `Stage::cost`.
pub fn pictures(stage: &Stage, label: &str, budget: u64) -> Option<Vec<Picture>> {
    let proposals = proposals(stage);
    let surveys = 1 + proposals.len() + proposals.len().min(MOST_SCENES);
    if stage.cost().saturating_mul(surveys as u64) > budget {
        return None;
    }
    let mut bench = stage.study.bench();
    let alone = Reach::survey(stage, &mut bench, &[]);
    let mut pictures = Vec::new();
    for scene in packed(stage, &mut bench, &alone, proposals) {
        let reach = enabled(stage, &mut bench, &alone, &scene);
        pictures.push(with_others(stage, label, &scene, &reach));
    }
    if pictures.is_empty() || !alone.0.is_empty() {
        pictures.insert(0, on_its_own(stage, label, &mut bench, &alone));
    }
    Some(pictures)
}

fn on_its_own(stage: &Stage, label: &str, bench: &mut Bench, reach: &Reach) -> Picture {
    let mut picture = stage.picture("", label);
    reach.mark_ends(stage.from, &mut picture);
    reach.mark_ways(stage.from, &mut picture);
    let out_of_the_way = |&square: &Square| square != stage.from && !reach.0.contains_key(&square);
    if let Some(square) = stage.board.squares().find(out_of_the_way) {
        for route in bench.en_passant_routes((square, ENEMY)) {
            picture.mark(Mark::EnPassant, route.to);
        }
    }
    picture.described()
}

fn with_others(stage: &Stage, label: &str, scene: &Scene, reach: &Reach) -> Picture {
    let mut picture = stage.picture("With other pieces, for example", label);
    reach.mark_ends(stage.from, &mut picture);
    for &(square, _) in scene {
        let is_moved = |&(source, target): &(Square, Square)| source == square && target != square;
        let mark = if reach.routes().any(|route| route.taken.contains(&square)) {
            Mark::Victim
        } else if reach.routes().any(|route| route.carried.iter().any(is_moved)) {
            Mark::Carried
        } else {
            Mark::Screen
        };
        picture.mark(mark, square);
    }
    for route in reach.routes().filter(|route| !route.wraps) {
        let met = scene.iter().map(|&(square, _)| square).filter(|&at| touches(route, at));
        picture.line(&once(stage.from).chain(met).chain([route.to]).collect::<Vec<_>>());
    }
    picture.described()
}

fn touches(route: &Route, square: Square) -> bool {
    route.hopped.contains(&square)
        || route.taken.contains(&square)
        || route.carried.iter().any(|&(source, _)| source == square)
}

/// The routes that exist only because the scene's pieces are there.
fn enabled(stage: &Stage, bench: &mut Bench, alone: &Reach, scene: &Scene) -> Reach {
    let mut reach = Reach::survey(stage, bench, scene);
    let in_scene = |square: &Square| scene.iter().any(|(other, _)| other == square);
    reach.0.retain(|to, routes| {
        routes.retain(|(meets, route)| {
            let is_open = |(other, way): &(_, Route)| {
                other == meets && way.initial <= route.initial && !way.passed.iter().any(in_scene)
            };
            route.taken.iter().any(in_scene)
                || route.carried.iter().any(|(source, target)| in_scene(source) && source != target)
                || !alone.0.get(to).is_some_and(|ways| ways.iter().any(is_open))
        });
        !routes.is_empty()
    });
    reach
}

/// Puts proposals in one scene while their moves stay apart. One that fits in no scene gets its
/// own, unless it is only a turned or mirrored form of one that is shown.
fn packed(stage: &Stage, bench: &mut Bench, alone: &Reach, proposals: Vec<Scene>) -> Vec<Scene> {
    let mut scenes: Vec<(Scene, BTreeSet<Square>)> = Vec::new();
    let mut shapes = BTreeSet::new();
    for proposal in proposals {
        let reach = enabled(stage, bench, alone, &proposal);
        if reach.0.is_empty() {
            continue;
        }
        let passed = reach.routes().flat_map(|route| route.passed.iter().copied());
        let placed = proposal.iter().map(|&(square, _)| square);
        let used: BTreeSet<_> = reach.0.keys().copied().chain(passed).chain(placed).collect();
        let is_new = shapes.insert(shape(stage.from, &proposal));
        if let Some((scene, taken)) = scenes.iter_mut().find(|(_, taken)| taken.is_disjoint(&used))
        {
            scene.extend(proposal);
            taken.extend(used);
        } else if is_new && scenes.len() < MOST_SCENES {
            scenes.push((proposal, used));
        }
    }
    scenes.into_iter().map(|(scene, _)| scene).collect()
}

fn shape(from: Square, scene: &Scene) -> Vec<(u8, u8, Piece)> {
    let folded = |&(square, piece): &(Square, Piece)| {
        let (x, y) = (square.file.abs_diff(from.file), square.rank.abs_diff(from.rank));
        (x.max(y), x.min(y), piece)
    };
    scene.iter().map(folded).collect()
}

/// For each path that meets a piece before its end, a board on which it would.
fn proposals(stage: &Stage) -> Vec<Scene> {
    let paths = stage.piece.terms.iter().flat_map(Term::paths);
    let scenes: IndexSet<_> = paths.filter_map(|path| proposal(stage, path)).collect();
    let mut scenes: Vec<_> = scenes.into_iter().filter(|scene| !scene.is_empty()).collect();
    scenes.sort_by_key(Vec::len);
    scenes.truncate(MOST_TRIES);
    scenes
}

fn proposal(stage: &Stage, path: &[Leg]) -> Option<Scene> {
    let (mut here, mut scene) = (stage.from, Scene::new());
    for (index, leg) in path.iter().enumerate() {
        let steps = match leg.range {
            Range::Exactly(steps) => steps,
            // A gap before the first piece shows that the leg is a slide.
            Range::Unlimited if index == 0 && leg.step.crossed().is_empty() => 2,
            _ => 1,
        };
        let is_last = index + 1 == path.len();
        for _ in 0..steps {
            if leg.passage == Passage::Jumping {
                let over: Step = *leg.step.crossed().first()?;
                scene.push((stage.board.offset(here, over)?, ENEMY));
            }
            if !is_last {
                here = stage.board.offset(here, leg.step)?;
            }
        }
        let needed = match leg.ends.enemy {
            Prey::Royal => Some(ENEMY_ROYAL),
            Prey::None if leg.ends.friend => Some(FRIEND),
            Prey::None if !leg.ends.hop => None,
            _ => Some(ENEMY),
        };
        scene.extend(needed.filter(|_| !is_last).map(|piece| (here, piece)));
    }
    scene.retain(|&(square, _)| square != stage.from);
    Some(scene)
}
