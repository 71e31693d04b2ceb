//! Whether a variant can do without the general search.
//!
//! Chess can: a move is its two squares and perhaps a promotion, and its only side effects are
//! those of castling and e.p. Such a preset is about half the size.

use std::collections::BTreeSet;

use super::codes::Man;
use super::meaning::{Meaning, meanings};
use super::offsets::destinations;
use super::plan::Plan;
use crate::model::{Choice, ChoiceTarget, Leg, Passage, Range, Square, Step, Term, TypeId, Wrap};

/// Whether no rule stands in the way. The shortcuts must then still cover every move.
pub fn is_candidate(plan: &Plan) -> bool {
    let has = &plan.has;
    let needs_search = [
        has.conversion,
        has.fischer,
        has.ep_threats,
        has.ep && has.iron,
        has.counter_strike,
        has.matrix,
        has.morph,
        has.hands,
        has.waiting,
        has.baring,
        has.zone && has.shogi,
    ];
    let is_orthodox = |man: Man| {
        let leaves_ep = |term: &Term| has.ep && term.legs().any(|leg| leg.leaves_ep);
        let piece = plan.piece(man);
        !(piece.royal && piece.promotes && has.zone)
            && piece.terms.iter().all(|term| term.initial || !leaves_ep(term))
            && (!(piece.royal && has.castling) || passing_steps(plan, man).is_empty())
            && takes_plainly_in_passing(plan, man)
    };
    has.lone_royal
        && !needs_search.contains(&true)
        && plan.variant.shuffle.is_none()
        && (!has.zone || choices(plan).is_some_and(|kinds| !kinds.is_empty()))
        && plan.codes.men().all(is_orthodox)
}

/// The types to which every piece must promote, on every square of the zone.
pub fn choices(plan: &Plan) -> Option<Vec<TypeId>> {
    let (variant, zone) = (plan.variant, plan.variant.promotion.zone);
    let unconditional = |choice: &Choice| match choice.target {
        ChoiceTarget::Type(kind) if !choice.from_hand && !variant[kind].promotes => {
            (1..=zone).all(|depth| choice.allowed_at(depth)).then_some(kind)
        }
        _ => None,
    };
    variant.promotion.sets[0].iter().map(unconditional).collect()
}

/// White's steps by which `man` takes e.p.
pub fn passing_steps(plan: &Plan, man: Man) -> Vec<Step> {
    let legs = plan.terms(man).flat_map(|(_, term)| plan.paths(term)).flatten();
    legs.filter(|leg| plan.has.ep && leg.ends.en_passant).map(|leg| leg.step).collect()
}

/// Whether an e.p. square can ever lie one of those steps away from `man`.
pub fn may_take_in_passing(plan: &Plan, man: Man) -> bool {
    let board = &plan.variant.board;
    let reached = |squares: Vec<Square>, steps: Vec<Step>| -> BTreeSet<Square> {
        squares
            .iter()
            .flat_map(|&from| steps.iter().filter_map(move |&step| board.offset(from, step)))
            .collect()
    };
    let steps = passing_steps(plan, man).into_iter().map(|step| step.for_color(man.piece.color));
    let own = reached(plan.squares(man), steps.collect());
    let is_enemy_passer =
        |other: &Man| other.piece.color != man.piece.color && plan.may_leave_ep(*other);
    plan.codes.men().filter(is_enemy_passer).any(|other| {
        let passed =
            meanings(plan, other).into_values().flatten().flat_map(|meaning| match meaning {
                Some(Meaning::Plain(manner)) => manner.passed,
                _ => Vec::new(),
            });
        !reached(plan.squares(other), passed.collect()).is_disjoint(&own)
    })
}

/// Whether it takes e.p. only by free leaps, to squares that it cannot otherwise reach when empty.
pub fn takes_plainly_in_passing(plan: &Plan, man: Man) -> bool {
    let steps = passing_steps(plan, man);
    let is_leap = |leg: &Leg| {
        (leg.range, leg.passage, leg.wrap) == (Range::UpTo(1), Passage::Free, Wrap::None)
    };
    let mut paths = plan.terms(man).flat_map(|(_, term)| plan.paths(term));
    steps.is_empty()
        || paths.all(|path| {
            let (last, board) = (&path[path.len() - 1], &plan.variant.board);
            let ends = destinations(board, path).on(board);
            let rivals = last.ends.empty && ends.iter().any(|end| steps.contains(end));
            !rivals && (!last.ends.en_passant || path.len() == 1 && is_leap(last))
        })
}
