//! `e`, and the squares that a move leaves for it.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::module::*;
use crate::model::{Leg, Passage, Path, Step, Term, Wrap};

/// Room for every step on a board of 10 by 10.
const LONGEST_TABLE: i32 = 361;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/en-passant.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.set("takesInPassing", leg::EP);
    values.mask(
        "takesRoyalInPassing",
        Bits::OfLegs,
        flag(plan.facts.royal_ep, leg::ROYAL_EP | leg::ONLY_ROYAL_EP),
    );
    values.set("passingExposes", plan.facts.ep_threats);
    values.set("royalsPass", plan.facts.royal_ep);
    let passes_landings = |path: &Path| {
        path.iter().any(|leg| leg.leaves_ep && leg.range.is_slide())
            || inner(path).iter().any(|leg| leg.leaves_ep)
    };
    values.set("landingsArePassed", plan.any_path(passes_landings));
    let is_unclear = |man| {
        plan.terms(man).any(|term| leaves_unclear_squares(plan, Moves { man, term: Some(term) }))
    };
    let are_copied = plan.has(Rule::RelayedMove) || plan.any_term(Term::copies);
    values.set("passagesHaveRivals", are_copied || plan.codes.men().any(is_unclear));
    values.lists("passingSteps", |man| {
        let mut steps = Offsets::default();
        let captors = paths(plan, man).filter(|path| path[path.len() - 1].ends.en_passant);
        captors.for_each(|path| steps.add(&plan.steps(path, man.piece.color)));
        Expr::list(steps.iter().map(|step| plan.grid.step(step)))
    });
    values.by_piece("leastSteps", |man| span(plan, man).map_or(0, |steps| *steps.start()));
    values.lists("passages", |man| {
        let all = paths(plan, man).filter_map(|path| passages(plan, man, path)).flatten();
        let offsets = |to: Step, passed: Vec<Step>| {
            Expr::list(passed.into_iter().map(|step| plan.grid.step(step) - plan.grid.step(to)))
        };
        let by_step: HashMap<i32, Expr> =
            all.map(|(to, passed)| (plan.grid.step(to), offsets(to, passed))).collect();
        let steps = span(plan, man).into_iter().flatten();
        Expr::list(steps.map(|step| by_step.get(&step).cloned().unwrap_or(Expr::Array(Vec::new()))))
    });
}

fn paths<'p>(plan: &'p Plan, man: Man) -> impl Iterator<Item = &'p Path> {
    plan.terms(man).flat_map(|term| plan.paths(term))
}

/// The numbers of all the steps of a man that leaves squares, if its paths tell them and they are
/// few enough for a table.
fn span(plan: &Plan, man: Man) -> Option<RangeInclusive<i32>> {
    let has_only_paths = plan.terms(man).all(|term| !term.paths().is_empty());
    if !(has_only_paths && paths(plan, man).flatten().any(|leg| leg.leaves_ep)) {
        return None;
    }
    let mut steps = Offsets::default();
    paths(plan, man).for_each(|path| steps.add(&plan.steps(path, man.piece.color)));
    let numbers = || steps.iter().map(|step| plan.grid.step(step));
    let (least, greatest) = (numbers().min()?, numbers().max()?);
    (greatest - least < LONGEST_TABLE).then_some(least..=greatest)
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        ReplayWritten => Soundness::unless(moves.any_leg(|leg| leg.leaves_ep)),
        PlainPaths => {
            Soundness::unless(plan.facts.ep_threats && moves.any_leg(|leg| leg.leaves_ep))
        }
        // The template looks out for a move that ends on an e.p. square.
        ReplayQuiet | ReplayCapture => Soundness::unless(
            moves.any_path(|path| {
                inner(path)
                    .iter()
                    .any(|leg| leg.ends.en_passant || plan.facts.royal_ep && leg.ends.captures())
            }) || leaves_unclear_squares(plan, moves),
        ),
        OwnMoves | ListQuiet | ListCapture | AttackTable | ListDrop => Sound,
    }
}

/// Whether the step of a move fails to tell the squares that it leaves, which another path may not.
fn leaves_unclear_squares(plan: &Plan, moves: Moves) -> bool {
    let man = moves.man;
    let has_rival = |path: &Path, to: Step| {
        let mut others = paths(plan, man);
        plan.terms(man).any(|term| term.paths().is_empty())
            || others.any(|other| {
                !std::ptr::eq(other, path) && plan.steps(other, man.piece.color).contains(to)
            })
    };
    moves.any_path(|path| {
        passages(plan, man, path).is_none_or(|all| all.iter().any(|&(to, _)| has_rival(path, to)))
    }) || moves.any_leg(|leg| leg.leaves_ep) && span(plan, man).is_none()
}

/// Each board step by which a path leaves squares, and the steps to those. `None` if they depend
/// on more than the step.
fn passages(plan: &Plan, man: Man, path: &Path) -> Option<Vec<(Step, Vec<Step>)>> {
    let leg = match path[..] {
        _ if path.iter().all(|leg| !leg.leaves_ep) => return Some(Vec::new()),
        [leg @ Leg { wrap: Wrap::None, passage: Passage::Free | Passage::Lame, .. }] => leg,
        _ => return None,
    };
    let step = leg.step.for_color(man.piece.color);
    let crossed = if leg.passage == Passage::Free { Vec::new() } else { step.crossed() };
    let passage = |to: Step| {
        let (mut passed, mut here) = (Vec::new(), Step::default());
        while here != to {
            passed.extend(crossed.iter().map(|&offset| sum(here, offset)));
            here = sum(here, step);
            passed.extend((here != to).then_some(here));
        }
        (!passed.is_empty()).then_some((to, passed))
    };
    Some(plan.steps(path, man.piece.color).iter().filter_map(passage).collect())
}
