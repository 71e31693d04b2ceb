//! Whether a variant can do without the general search.
//!
//! Chess can: a move is its two squares and perhaps a promotion, and its only side effects are
//! those of castling and e.p. Such a preset is about half the size.

use super::codes::Man;
use super::meaning::{Meaning, Meanings};
use super::offsets::Offsets;
use super::plan::Plan;
use super::region::Region;
use crate::model::{Choice, ChoiceTarget, Color, Leg, Passage, Range, Step, Term, TypeId, Wrap};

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

/// Every square that a plain move of `color` can leave as an e.p. square.
pub fn passed_squares(plan: &Plan, meanings: &mut Meanings, color: Color) -> Region {
    let mut squares = Region::default();
    for man in plan.codes.men().filter(|&man| man.piece.color == color && plan.may_leave_ep(man)) {
        let own = meanings.of(man);
        let passed = own.onto.iter().flatten().flat_map(|(meaning, _)| match meaning {
            Meaning::Plain(manner) => &manner.passed[..],
            _ => &[],
        });
        squares.add(&plan.squares.of(man).reached(&passed.copied().collect(), &plan.squares.board));
    }
    squares
}

/// Whether one of the squares `passed` can lie a step away from `man` by which it takes e.p.
pub fn may_take_in_passing(plan: &Plan, man: Man, passed: &Region) -> bool {
    let steps = Offsets::from_iter(passing_steps(plan, man)).for_color(man.piece.color);
    !plan.squares.of(man).reached(&steps, passed).is_empty()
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
            let (last, ends) = (&path[path.len() - 1], plan.steps(path, Color::White));
            let rivals = last.ends.empty && steps.iter().any(|&step| ends.contains(step));
            !rivals && (!last.ends.en_passant || path.len() == 1 && is_leap(last))
        })
}
