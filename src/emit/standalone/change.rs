//! What a bare text makes of the mover: a promotion or a morph that leaves it no choice.

use std::collections::HashMap;

use serde::Serialize;

use super::codes::{Code, Man, State};
use super::maps::Maps;
use super::offsets::Offsets;
use super::plan::Plan;
use super::region::Region;
use super::routines::Span;
use crate::model::{Arrival, Holdings, Square, SquareTable, TypeId};

/// What becomes of the mover on some squares: by a map, always one piece, or else unclear.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Change {
    span: Span,
    map: Option<usize>,
    piece: Option<Code>,
    is_spent: bool,
}

/// What becomes of it on one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Stays,
    Becomes { kind: TypeId, is_spent: bool },
    Unclear,
}

impl Change {
    /// For the moves of `man` by one of `steps`. `None` if they never change it.
    pub fn of(
        plan: &Plan,
        maps: &mut Maps,
        man: Man,
        exempt: bool,
        steps: &Offsets,
    ) -> Option<Change> {
        let (board, piece, playable) =
            (&plan.variant.board, plan.piece(man), &plan.squares.playable);
        if !piece.promotes && (exempt || piece.morph.is_none()) {
            return None;
        }
        let reached = match man.state {
            State::Moved => playable.clone(),
            _ => plan.squares.of(man).reached(steps, playable),
        };
        let outcomes = outcomes(plan, man, exempt);
        let other_than =
            |outcome| Region::of_entries(board, &outcomes, |it| it != outcome).common(&reached);
        let changing = other_than(Outcome::Stays);
        let span = Span::around(&plan.grid, &changing, &reached)?;
        let [low, high] = changing.extremes()?.map(|square| board.index(square));
        let first = outcomes.get(low);
        let is_uniform =
            !other_than(first).meets(&Region::of_indices(board, std::iter::once(low..high + 1)));

        let mut change = Change { span, map: None, piece: None, is_spent: false };
        let code = |kind| plan.codes.moved(man.piece.color, kind);
        match first {
            _ if !is_uniform => {
                change.map = Some(maps.index_of(outcomes.map(|outcome| match outcome {
                    Outcome::Stays => 0,
                    Outcome::Becomes { kind, is_spent: false } => code(kind) as i32,
                    _ => -1,
                })));
            }
            Outcome::Becomes { kind, is_spent } => {
                (change.piece, change.is_spent) = (Some(code(kind)), is_spent)
            }
            Outcome::Stays | Outcome::Unclear => {}
        }
        Some(change)
    }

    pub fn is_quick(&self) -> bool {
        self.map.is_some() || self.piece.is_some()
    }
}

fn outcomes(plan: &Plan, man: Man, exempt: bool) -> SquareTable<Outcome> {
    let (variant, color) = (plan.variant, man.piece.color);
    let (board, piece) = (&variant.board, plan.piece(man));
    let unmarked = SquareTable::from_iter([(Arrival::Nothing, board.area())]);
    let morph = piece.morph.as_ref().filter(|_| !exempt);
    let mut known = HashMap::new();
    let mut outcome = |arrival: Arrival, rank: u8| {
        let depth = board.depth(color, Square { file: 0, rank });
        let promotes = piece.promotes && depth <= variant.promotion.zone && !plan.has.shogi;
        let mut choose =
            |set| *known.entry((set, depth)).or_insert_with(|| chosen(plan, man, set, depth));
        match arrival {
            Arrival::Nothing if promotes => choose(0),
            Arrival::Nothing | Arrival::Barred | Arrival::NoCapture => Outcome::Stays,
            Arrival::Become(kind) => Outcome::Becomes { kind, is_spent: false },
            Arrival::Choose(set) => choose(set),
            Arrival::Win | Arrival::DelayedWin => Outcome::Unclear,
        }
    };
    let stretches = morph.map_or(&unmarked, |morph| &morph.squares[color]).stretches();
    let by_rank = stretches
        .flat_map(|(indices, arrival)| board.by_rank(indices).map(move |it| (it, arrival)));
    by_rank.map(|((rank, files), arrival)| (outcome(arrival, rank), files.len())).collect()
}

fn chosen(plan: &Plan, man: Man, set: usize, depth: u8) -> Outcome {
    let (variant, own) = (plan.variant, man.piece.kind);
    let choices = variant.promotion.sets[set].iter().filter(|choice| choice.allowed_at(depth));
    let offers: Vec<(TypeId, bool)> = choices
        .filter_map(|&c| Some((plan.usage.offered(variant, own, c)?, c.from_hand)))
        .collect();
    let refunds = variant.holdings == Holdings::OwnersHand && plan.usage.drawn_on.contains(&own);
    match offers[..] {
        _ if offers.contains(&(own, false)) => Outcome::Stays,
        [(kind, is_spent)]
            if kind != own && !refunds && is_spent == plan.usage.drawn_on.contains(&kind) =>
        {
            Outcome::Becomes { kind, is_spent }
        }
        _ => Outcome::Unclear,
    }
}
