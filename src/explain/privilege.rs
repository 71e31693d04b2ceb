//! A move that a piece or a side may make only so often.

use std::collections::BTreeSet;

use super::captures;
use super::scope::Scope;
use crate::english::recipe::{Recipe, Trigger};
use crate::english::{Names, counted, legs, moves, number, one_of, when};
use crate::model::{
    ByColor, Color, Encounter, Ends, Leg, Passage, Piece, Range, Step, Term, TypeId, Variant, Wrap,
};

/// What a type with a privilege may do by it.
pub fn points(
    scope: &Scope,
    kind: TypeId,
    terms: &[&Term],
    uses: Option<ByColor<u32>>,
) -> Vec<String> {
    let names = &scope.names;
    let name = names.plain_name(kind);
    let who = match uses {
        None => format!("each {name}"),
        Some(ByColor { white: 1, black: 1 }) => format!("one {name} of each side"),
        Some(ByColor { white, black }) if white == black => {
            format!("each {name}, up to {} a side,", number(white))
        }
        Some(ByColor { white, black }) => {
            format!(
                "each {name}, up to {} for White and {} for Black,",
                number(white),
                number(black)
            )
        }
    };
    if let Some((partners, steps)) = swap(names, kind, terms) {
        return vec![format!(
            "Once a game, {who} may swap with a neighbouring {partners}. A neighbour is a friendly piece {} {}.",
            counted(1u8, "square"),
            legs::directions(&steps),
        )];
    }
    let ways = moves::abilities(names, kind, terms, false).into_iter().map(|way| way.as_option());
    let told = format!("Once a game, {who} may {}.", ways.collect::<Vec<_>>().join("; or "));
    [told].into_iter().chain(captures::points(scope, kind, "With that move it")).collect()
}

/// With whom and on what condition, if the terms are just a swap with a friend next to it.
fn swap(names: &Names, kind: TypeId, terms: &[&Term]) -> Option<(String, BTreeSet<Step>)> {
    let (variant, [term]) = (names.variant, terms) else { return None };
    let step = |path: &Vec<Leg>| match path[..] {
        [
            Leg {
                step,
                range: Range::UpTo(1),
                ends,
                passage: Passage::Free,
                wrap: Wrap::None,
                unloads: true,
                leaves_ep: false,
            },
        ] if ends == (Ends { friend: true, ..Ends::default() })
            && step.x.abs().max(step.y.abs()) == 1 =>
        {
            Some(step)
        }
        _ => None,
    };
    let steps: BTreeSet<Step> = term.paths().iter().map(step).collect::<Option<_>>()?;
    let (mut free, mut unmoved) = (BTreeSet::new(), BTreeSet::new());
    for &other in names.usage.on_board.iter().filter(|&&other| !variant[other].iron) {
        let [mover, met] = [kind, other].map(|kind| Piece { color: Color::White, kind });
        match variant.encounter(mover, Some(met)) {
            Encounter::Normal | Encounter::NoHop => free.insert(other),
            Encounter::OnlyUnmoved => unmoved.insert(other),
            Encounter::NoCapture | Encounter::NoCaptureOrHop => continue,
            _ => return None,
        };
    }
    if term.initial && variant.shuffle.is_none() {
        unmoved.retain(|&other| starts_beside(variant, [kind, other], &steps));
    }
    let marks_moving = |(&other, recipe): (&TypeId, &Recipe)| {
        let is_marked = matches!(recipe.trigger, Trigger::AnyMove) && !free.contains(&recipe.twin);
        (is_marked && free.contains(&other)).then_some(other)
    };
    let marked: BTreeSet<_> = names.recipes.iter().filter_map(marks_moving).collect();
    let partners = match (unmoved.is_empty() && marked.is_empty(), free == marked) {
        _ if steps.is_empty() || term.only_from.is_some() => return None,
        (true, _) => names.any_of(free)? + when(term.initial, ", as its first move"),
        (false, true) => {
            let partners = one_of(unmoved.union(&marked).map(|&other| names.plain_name(other)));
            partners + if term.initial { ", if neither has moved" } else { " that has not moved" }
        }
        (false, false) => return None,
    };
    Some((partners, steps))
}

fn starts_beside(variant: &Variant, [kind, other]: [TypeId; 2], steps: &BTreeSet<Step>) -> bool {
    let pieces = &variant.setup.pieces;
    pieces.iter().filter(|put| put.piece.kind == kind).any(|put| {
        let color = put.piece.color;
        let mut squares =
            steps.iter().filter_map(|step| variant.board.offset(put.square, step.for_color(color)));
        squares.any(|at| {
            pieces.iter().any(|put| put.square == at && put.piece == Piece { color, kind: other })
        })
    })
}
