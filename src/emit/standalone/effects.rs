//! The tables of what a move does to its piece: the capture matrix, morphs, choices and drops.

use super::bits::{arrival, entry};
use super::codes::{Man, State};
use super::literal::list;
use super::maps::{Areas, Maps};
use super::plan::Plan;
use super::region::Region;
use crate::model::{Arrival, Choice, Encounter, Holdings, Square, TypeId};

/// The entries for meeting each code, where an empty square stands for taking nothing.
pub fn matrix_row(plan: &Plan, man: Man) -> Option<String> {
    plan.piece(man).captures.as_ref()?;
    let number =
        |other: Option<Man>| match plan.variant.encounter(man.piece, other.map(|o| o.piece)) {
            Encounter::Normal => 0,
            Encounter::Become(kind) => plan.codes.moved(man.piece.color, kind) as i32,
            Encounter::NoCapture => entry::NO_CAPTURE,
            Encounter::NoHop => entry::NO_HOP,
            Encounter::NoCaptureOrHop => entry::NEITHER,
            Encounter::OnlyIfSafe => entry::ONLY_IF_SAFE,
            Encounter::Blast | Encounter::Kamikaze => entry::BLAST,
            Encounter::OnlyUnmoved if other.is_some_and(|o| o.state == State::Moved) => {
                entry::VICTIM_MOVED
            }
            Encounter::OnlyUnmoved => entry::VICTIM_UNMOVED,
        };
    Some(list(plan.codes.table([number(None), 0, 0], |other| number(Some(other)))))
}

/// The index of the piece's morph among `maps`, or 0.
pub fn morph_map(plan: &Plan, maps: &mut Maps, man: Man) -> usize {
    let morph = plan.piece(man).morph.as_ref().filter(|_| man.state == State::Moved);
    let Some(morph) = morph else { return 0 };
    maps.index_of(morph.squares[man.piece.color].map(|entry| match entry {
        Arrival::Nothing => 0,
        Arrival::Become(kind) => plan.codes.moved(man.piece.color, kind) as i32,
        Arrival::Choose(set) => arrival::FIRST_SET - set as i32,
        Arrival::Barred => arrival::BARRED,
        Arrival::NoCapture => arrival::NO_CAPTURE,
        Arrival::Win => arrival::WIN,
        Arrival::DelayedWin => arrival::DELAYED_WIN,
    }))
}

/// Each set that the piece draws on, as `Choose` reads it.
pub fn choice_sets(plan: &Plan, man: Man) -> Option<String> {
    let used = &plan.changes(man.piece.kind).sets;
    let last = *used.last().filter(|_| man.state == State::Moved)?;
    let set = |index: usize| {
        let choices = plan.variant.promotion.sets[index].iter().filter(|_| used.contains(&index));
        list(choices.filter_map(|&choice| offer(plan, man, choice)))
    };
    Some(list((0..=last).map(set)))
}

fn offer(plan: &Plan, man: Man, choice: Choice) -> Option<String> {
    let (variant, color, own) = (plan.variant, man.piece.color, man.piece.kind);
    let kind = plan.usage.offered(variant, own, choice)?;
    let board = &variant.board;
    let on_rank = |rank| [0, board.files - 1].map(|file| Square { file, rank });
    let mut allowed = (0..board.ranks)
        .map(on_rank)
        .filter(|[first, _]| choice.allowed_at(board.depth(color, *first)));
    let lowest = allowed.next()?;
    let highest = allowed.next_back().unwrap_or(lowest);
    let [first, last] = [lowest[0], highest[1]].map(|square| plan.grid.cell(square));
    let mut fields = vec![plan.codes.moved(color, kind) as i32, first, last];
    if plan.has.hands {
        fields.push(choice.from_hand.into());
        fields.extend(trade(plan, man, kind, choice).map(|field| field as i32));
    }
    Some(list(fields))
}

/// What choosing `kind` does to the hands that matter: 1 if it takes one from there, and the code
/// of the piece that goes there, or 0.
pub fn trade(plan: &Plan, man: Man, kind: TypeId, choice: Choice) -> [usize; 2] {
    let (variant, own) = (plan.variant, man.piece.kind);
    let is_held = |kind| plan.usage.drawn_on.contains(&kind);
    let only_by_star =
        variant.holdings == Holdings::OtherHand || variant.gating.from_hand.contains(&kind);
    let trades = kind != own && (choice.from_hand || !only_by_star);
    let refunds = trades && variant.holdings == Holdings::OwnersHand && is_held(own);
    let refund = if refunds { plan.codes.moved(man.piece.color, own) } else { 0 };
    [usize::from(trades && is_held(kind)), refund]
}

/// The code in whose hand count a captured `man` ends up, or 0.
pub fn pocket(plan: &Plan, man: Man) -> usize {
    let (color, kind) = match plan.variant.holdings {
        Holdings::Gone => return 0,
        Holdings::OwnersHand => (man.piece.color, man.piece.kind),
        Holdings::OtherHand => (!man.piece.color, plan.piece(man).demoted),
    };
    if plan.usage.drawn_on.contains(&kind) { plan.codes.moved(color, kind) } else { 0 }
}

/// The index among `areas` of the squares where `man` may be dropped: freely, or with `by_file`
/// only on a file that holds none of its kind.
pub fn drop_area(plan: &Plan, areas: &mut Areas, man: Man, by_file: bool) -> usize {
    let (variant, color) = (plan.variant, man.piece.color);
    let allows = |square: Square, by_file: bool| {
        let rank = variant.board.own_rank(color, square);
        plan.piece(man).drops.iter().any(|rule| rule.one_per_file == by_file && rule.allows(rank))
    };
    if man.state != State::Moved || !plan.usage.drawn_on.contains(&man.piece.kind) {
        return 0;
    }
    let is_open = |square| allows(square, by_file) && !(by_file && allows(square, false));
    let open = Region::of_ranks(&variant.board, is_open).common(&plan.squares.playable);
    areas.index_of(open.without(&plan.morph_squares(man, |entry| entry == Arrival::Barred)))
}
