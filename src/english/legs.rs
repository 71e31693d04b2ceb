//! One leg of a move in words: how far, which way, and onto what.

use std::collections::BTreeSet;

use super::grammar::{a, counted, number, one_of, when};
use crate::model::{Ends, Leg, Passage, Prey, Range, Step, Wrap};

/// The long and the short part of a step. All steps to a neighbouring square have one shape.
pub fn shape(step: Step) -> Step {
    let (long, short) = (step.x.abs().max(step.y.abs()), step.x.abs().min(step.y.abs()));
    Step { x: long, y: if short == long { 0 } else { short } }
}

/// What one such step is called: "square", "knight's leap", "3-by-1 leap".
pub fn unit(step: Step) -> String {
    match shape(step) {
        Step { x: 1, .. } => "square".to_owned(),
        Step { x, y: 0 } => format!("{}-square leap", number(x.unsigned_abs())),
        Step { x: 2, y: 1 } => "knight's leap".to_owned(),
        Step { x, y } => format!("{x}-by-{y} leap"),
    }
}

/// "up to three squares", "by a knight's leap".
pub fn distance(leg: &Leg) -> String {
    let Step { x: long, y: short } = shape(leg.step);
    let (by, unit) = (when(long > 1, "by "), unit(leg.step));
    let line = when(long > 1, " in one line");
    match leg.range {
        Range::UpTo(1) if short == 0 && leg.passage == Passage::Lame => {
            counted(long.unsigned_abs(), "square")
        }
        Range::UpTo(1) | Range::Exactly(1) if long > 1 => format!("by {}", a(&unit)),
        Range::UpTo(1) => "one square".to_owned(),
        Range::UpTo(most) => format!("{by}up to {}{line}", counted(most, &unit)),
        Range::Exactly(steps) => format!("{by}{}{line}", counted(steps, &unit)),
        Range::Unlimited => format!("{by}any number of {unit}s{line}"),
        Range::OwnHalf { .. } => format!("{by}one or more {unit}s{line}"),
        Range::SameAsSlide => format!("{by}as many {unit}s as in its last slide"),
    }
}

/// `steps` have one shape.
pub fn directions(steps: &BTreeSet<Step>) -> String {
    const WAYS: [(&str, &[(i16, i16)]); 13] = [
        ("orthogonally", &[(0, 1), (0, -1), (1, 0), (-1, 0)]),
        ("diagonally", &[(1, 1), (-1, 1), (1, -1), (-1, -1)]),
        ("straight forward", &[(0, 1)]),
        ("straight back", &[(0, -1)]),
        ("sideways", &[(1, 0), (-1, 0)]),
        ("to the right", &[(1, 0)]),
        ("to the left", &[(-1, 0)]),
        ("diagonally forward", &[(1, 1), (-1, 1)]),
        ("diagonally back", &[(1, -1), (-1, -1)]),
        ("diagonally forward to the right", &[(1, 1)]),
        ("diagonally forward to the left", &[(-1, 1)]),
        ("diagonally back to the right", &[(1, -1)]),
        ("diagonally back to the left", &[(-1, -1)]),
    ];
    if steps.len() == 8 {
        return "in any direction".to_owned();
    }
    if steps.iter().any(|&step| step.is_oblique()) {
        return format!("going {}", one_of(steps.iter().rev().map(|&step| offset(step, steps))));
    }
    let mut left: BTreeSet<_> =
        steps.iter().map(|step| (step.x.signum(), step.y.signum())).collect();
    let mut take = |way: &[(i16, i16)]| {
        way.iter().all(|step| left.contains(step)) && way.iter().all(|step| left.remove(step))
    };
    one_of(WAYS.into_iter().filter(|(_, way)| take(way)).map(|(words, _)| words))
}

/// "two forward and one sideways", which also covers its mirror image among `all`.
fn offset(step: Step, all: &BTreeSet<Step>) -> String {
    let side = match step.x > 0 {
        _ if all.contains(&Step { x: -step.x, ..step }) => "sideways",
        true => "right",
        false => "left",
    };
    let parts = [(step.y, if step.y > 0 { "forward" } else { "back" }), (step.x, side)];
    let parts = parts.into_iter().filter(|&(length, _)| length != 0);
    let words: Vec<_> =
        parts.map(|(length, way)| format!("{} {way}", number(length.unsigned_abs()))).collect();
    words.join(" and ")
}

/// The squares around a piece that a blast or a spell reaches.
pub fn zone(steps: &[Step]) -> String {
    let steps: BTreeSet<Step> = steps.iter().copied().collect();
    let shapes: BTreeSet<Step> = steps.iter().map(|&step| shape(step)).collect();
    one_of(shapes.into_iter().map(|form| {
        let alike: BTreeSet<Step> =
            steps.iter().copied().filter(|&step| shape(step) == form).collect();
        let length = match form {
            Step { x, y: 0 } => counted(x.unsigned_abs(), "square"),
            _ => a(&unit(form)),
        };
        format!("{length} away {}", directions(&alike))
    }))
}

fn enemy(prey: Prey) -> Option<&'static str> {
    match prey {
        Prey::None => None,
        Prey::Any => Some("an enemy"),
        Prey::Royal => Some("a royal enemy"),
        Prey::NonRoyal => Some("an enemy that is not royal"),
    }
}

/// What a move of one leg does: "move or capture".
pub fn verbs(ends: Ends, unloads: bool) -> String {
    // The last two end no move.
    let Ends { empty, enemy: prey, friend, en_passant, relay, hop: _, off_board: _ } = ends;
    let verb = if unloads { "swap places with" } else { "capture" };
    let victims = one_of(enemy(prey).into_iter().chain(friend.then_some("a friendly piece")));
    let takes = match (prey, friend, unloads) {
        (Prey::None, false, _) => None,
        (Prey::Any, false, false) if en_passant => Some("capture, also en passant,".to_owned()),
        (Prey::Any, false, false) => Some("capture".to_owned()),
        _ => Some(format!("{verb} {victims}")),
    };
    let passant = en_passant && !takes.as_ref().is_some_and(|verb| verb.contains("en passant"));
    let moves = if ends.captures() { "move" } else { "move, without capturing," };
    let verbs = [
        empty.then(|| moves.to_owned()),
        takes,
        passant.then(|| "capture en passant".to_owned()),
        relay.then(|| "borrow the moves of a friendly piece".to_owned()),
    ];
    one_of(verbs.into_iter().flatten())
}

/// Where one leg of several ends: "to an empty square".
pub fn landing(leg: &Leg, is_last: bool) -> String {
    let Ends { empty, enemy: prey, friend, en_passant, hop, relay, off_board } = leg.ends;
    let victims = one_of(enemy(prey).into_iter().chain(friend.then_some("a friendly piece")));
    let helper = match is_last {
        true => "to a friendly piece, whose moves it borrows",
        false => "to a friendly piece, which makes the rest of the move",
    };
    let places = [
        (empty, "to an empty square".to_owned()),
        (!victims.is_empty(), format!("to capture {victims}")),
        (en_passant, "to capture en passant".to_owned()),
        (hop, "to a piece, which it hops over".to_owned()),
        (relay, helper.to_owned()),
        (off_board, "to just off the board".to_owned()),
    ];
    let places: Vec<_> =
        places.into_iter().filter_map(|(holds, words)| holds.then_some(words)).collect();
    let unloads = ", putting the piece that the move takes on the square where this stage began";
    places.join(" or ") + when(leg.unloads, unloads)
}

/// Whether `next` only puts back the friend that `leg` took, which is how to hop over friends alone.
pub fn hops_friend(leg: &Leg, next: &Leg) -> bool {
    leg.ends == Ends { friend: true, ..Ends::default() } && !leg.unloads && next.unloads
}

/// What else a leg asks for or brings about. Each remark starts with a comma.
pub fn remarks(leg: &Leg) -> String {
    let &Leg { step, passage, wrap, leaves_ep, range, ends: _, unloads: _ } = leg;
    let passage = match (passage, shape(step).x, step.is_oblique()) {
        (Passage::Free, ..) | (Passage::Lame, 1, _) => "",
        (Passage::Lame, 2, false) => ", if the square between is empty",
        (Passage::Lame, _, false) => ", if the squares between are empty",
        (Passage::Lame, _, true) => {
            ", if one of the shortest ways there by single steps, in one straight and one diagonal direction, is empty"
        }
        (Passage::Jumping, ..) => ", but only over a piece",
    };
    let wrap = match wrap {
        Wrap::None => "",
        Wrap::Cylinder => ", as if the left and right edges were joined",
        Wrap::Torus => ", as if opposite edges were joined",
    };
    let half =
        ", where more than one may not exceed the number of ranks ahead of it in its own half";
    let limit = match range {
        Range::OwnHalf { extra: 0 } => half.to_owned(),
        Range::OwnHalf { extra } => format!("{half} plus {}", number(extra)),
        _ => String::new(),
    };
    let passant = ", and can then be taken en passant on a square that it passed";
    format!("{limit}{passage}{wrap}{}", when(leaves_ep, passant))
}

/// A leg with the shape of its step in place of the step.
pub fn undirected(leg: &Leg) -> Leg {
    Leg { step: shape(leg.step), ..*leg }
}
