//! The choice sets, as `Choose` reads them.

use crate::emit::standalone::codes::{Man, State};
use crate::emit::standalone::plan::Plan;
use crate::emit::standalone::values::{Pool, Values, record};
use crate::gamecode::tree::Expr;
use crate::model::{Choice, Holdings, Square, Switch, TypeId};

pub fn give(plan: &Plan, values: &mut Values) {
    let (mut lists, mut has_empty_set) = (Pool::default(), false);
    values.lists("choiceSets", |man| {
        let used = &plan.changes(man.piece.kind).sets;
        let count = used.last().filter(|_| man.state == State::Moved).map_or(0, |last| last + 1);
        Expr::list((0..count).map(|set| {
            let choices = plan.variant.promotion.sets[set].iter().filter(|_| used.contains(&set));
            let offers = Expr::list(choices.filter_map(|&choice| offer(plan, man, choice)));
            has_empty_set |= used.contains(&set) && offers == Expr::EMPTY;
            lists.place_of(offers)
        }))
    });
    values.set("choiceLists", lists);
    let choices = || plan.variant.promotion.sets.iter().flatten();
    let have_bounds = choices().any(|choice| choice.has_bounds());
    values.set("choicesHaveBounds", have_bounds);
    values.set(
        "choicesRunOut",
        has_empty_set || have_bounds || choices().any(|choice| choice.from_hand),
    );
}

fn offer(plan: &Plan, man: Man, choice: Choice) -> Option<Expr> {
    let (variant, color, own) = (plan.variant, man.piece.color, man.piece.kind);
    let kind = plan.usage.offered(variant, own, choice)?;
    let board = &variant.board;
    let on_rank = |rank| [0, board.files - 1].map(|file| Square { file, rank });
    let mut allowed = (0..board.ranks)
        .map(on_rank)
        .filter(|[first, _]| choice.allowed_at(board.depth(color, *first)));
    let lowest = allowed.next()?;
    let highest = allowed.next_back().unwrap_or(lowest);
    let [first, last] = [lowest[0], highest[1]].map(|square| plan.grid.cell(square).into());
    let [uses, refund] = trade(plan, man, kind, choice).map(Expr::from);
    let (piece, needs) = (plan.codes.moved(color, kind).into(), u8::from(choice.from_hand).into());
    Some(record("choice", [piece, first, last, needs, uses, refund]))
}

/// What choosing `kind` does to the hands that matter: 1 if it takes one from there, and the code
/// of the piece that goes there, or 0.
fn trade(plan: &Plan, man: Man, kind: TypeId, choice: Choice) -> [usize; 2] {
    let (variant, own) = (plan.variant, man.piece.kind);
    let is_held = |kind| plan.usage.drawn_on.contains(&kind);
    let only_by_star =
        variant.holdings == Holdings::OtherHand || variant.gating.from_hand.contains(&kind);
    let trades = kind != own && (choice.from_hand || !only_by_star);
    let refunds = trades
        && variant.holdings == Holdings::OwnersHand
        && (is_held(own) || variant.has(Switch::Demote));
    let refund = if refunds { plan.codes.moved(man.piece.color, own) } else { 0 };
    [usize::from(trades && is_held(kind) && !choice.keeps_count), refund]
}
