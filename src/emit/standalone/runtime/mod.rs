//! The tables of the code that every preset has.

mod attacks;
mod board;
mod choices;
mod legs;
mod listing;
mod reach;
mod replay;
mod routes;
mod start;

use super::codes::{Man, State};
use super::plan::Plan;
use super::rules::Module;
use super::values::{Values, by_side};
use crate::emit::template::{Template, template};
use crate::model::{Condition, RoyalLoss, Term, TermKind, Verdict};
use crate::rule::Rule;

pub const TEMPLATES: [Template; 13] = [
    template!("standalone/runtime/board.tera"),
    template!("standalone/runtime/start.tera"),
    template!("standalone/runtime/reading.tera"),
    template!("standalone/runtime/judging.tera"),
    template!("standalone/runtime/playing.tera"),
    template!("standalone/runtime/ending.tera"),
    template!("standalone/runtime/listing.tera"),
    template!("standalone/runtime/search.tera"),
    template!("standalone/runtime/effects.tera"),
    template!("standalone/runtime/choices.tera"),
    template!("standalone/runtime/legality.tera"),
    template!("standalone/runtime/attacks.tera"),
    template!("standalone/runtime/repetition.tera"),
];

pub fn give(plan: &Plan, modules: &[&Module], values: &mut Values) {
    let mut routes = routes::Routes::new(plan);
    board::give(plan, values);
    start::give(plan, values);
    choices::give(plan, values);
    let royal_steps = listing::give(plan, modules, &mut routes, values);
    replay::give(plan, modules, values);
    attacks::give(plan, modules, &royal_steps, values);
    routes.give(plan, values);

    let endings = &plan.variant.endings;
    let leaps_to_friends =
        |term: &Term| matches!(term.kind, TermKind::Anywhere(ends) if ends.friend);
    let takes_friends = plan.any_leg(|leg| leg.ends.friend) || plan.any_term(leaps_to_friends);
    values.set("sideEffectsAreWritten", plan.facts.written_effects);
    values.set("hasDrops", plan.has(Rule::Drop));
    values.set("quietMovesRemove", plan.has(Rule::Blast));
    values.set("piecesAreCrowned", plan.changes_royalty(false));
    let takes_friends = takes_friends
        || plan.facts.unload
        || plan.has(Rule::Blast)
        || plan.has(Rule::Burn)
        || plan.has(Rule::Kamikaze);
    values.set("movesTakeFriends", takes_friends);
    let are_checkable = plan.codes.men().all(|man| plan.is_checkable(man) == plan.piece(man).royal);
    values.set("royalsAreLone", plan.has_lone_royals() && are_checkable && !takes_friends);
    values.marks("isCheckable", |man| plan.is_checkable(man));
    values.set(
        "losesWithAny",
        by_side(|color| u8::from(plan.variant.royal_loss[color] == RoyalLoss::Any)),
    );
    values.set("stalemateLoses", endings.verdict(Condition::Stalemate) == Some(Verdict::Win));
    values.set("stalemateWins", endings.verdict(Condition::Stalemate) == Some(Verdict::Loss));
    values.set("mateLoses", endings.verdict(Condition::Checkmate) == Some(Verdict::Loss));
    values.set("mateDraws", endings.verdict(Condition::Checkmate) == Some(Verdict::Draw));
    let repetition = endings.verdict(Condition::Repetition).unwrap_or(Verdict::Draw);
    values.set("repetitionDraws", repetition == Verdict::Draw);
    values.set("winsByRepeating", by_side(|side| u8::from(repetition.winner(side) == Some(side))));
    values.set("repetitionLimit", endings.count(Condition::Repetition).unwrap_or(0));
    values.set(
        "piecesReturn",
        plan.has(Rule::Drop)
            || plan.has(Rule::GateFromHand)
            || plan.has(Rule::Convert)
            || plan.has(Rule::Reborn)
            || plan.house.follows
            || plan.house.places,
    );
    let has_initial = plan.any_term(|term| term.initial);
    values.marks("hasOwnRight", |man| has_own_right(plan, man, has_initial));
}

/// Whether being unmoved gives `man` a right that depends on no other piece.
fn has_own_right(plan: &Plan, man: Man, any_initial: bool) -> bool {
    let is_right = |term: &Term| {
        term.is_initial_move() && plan.variant.swap_partners(term).is_none()
            || any_initial && term.copies()
    };
    man.state == State::Unmoved
        && (plan.terms(man).any(is_right) || plan.codes.exposed_at_first.contains(&man.piece.kind))
}
