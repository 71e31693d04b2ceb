//! Hidden promotions, told by their effect.
//!
//! A type that turns into a twin wherever it lands only remembers something: that it has moved, or
//! that it has used a privilege. Where the twin differs in nothing else, players see one piece.
//! Any other use of twins is told entry by entry.

use std::collections::BTreeSet;

use super::cast::Cast;
use super::{changes, moves};
use crate::english::legs;
use crate::english::{counted, number, one_of, when};
use crate::model::{
    Arrival, ByColor, Changes, Choice, Color, Encounter, Ends, Holdings, Leg, Passage, Piece,
    PieceType, Range, Step, Term, TypeId, Usage, Variant, Wrap,
};

pub struct Recipe {
    pub twin: TypeId,
    pub trigger: Trigger,
}

pub enum Trigger {
    AnyMove,
    /// The terms without an apostrophe, which the twin lacks.
    Privilege {
        /// How often each side may use it, if a hand counts that.
        uses: Option<ByColor<u32>>,
    },
}

impl Recipe {
    pub fn of(variant: &Variant, usage: &Usage, kind: TypeId) -> Option<Recipe> {
        let (twin, is_counted) = twin_on_every_square(variant, usage, kind)?;
        let (before, after) = (&variant[kind], &variant[twin]);
        let is_privilege = before.terms.iter().any(|term| term.exempt);
        // A twin has moved, so it could not use an initial term.
        let moves = |piece: &PieceType, only_exempt: bool| -> Vec<_> {
            let kept = piece.terms.iter().filter(|it| !it.initial && (it.exempt || !only_exempt));
            kept.map(|term| (term.only_from.clone(), term.kind.clone())).collect()
        };
        let (kept, twins) = (moves(before, is_privilege), moves(after, false));
        let has_same_moves =
            kept.iter().all(|it| twins.contains(it)) && twins.iter().all(|it| kept.contains(it));
        let as_before = PieceType {
            name: before.name.clone(),
            terms: before.terms.clone(),
            hand: before.hand,
            morph: before.morph.clone(),
            captures: before.captures.clone(),
            demoted: before.demoted,
            span: before.span,
            ..after.clone()
        };
        let is_bare = match is_privilege {
            true => after.captures.is_none() && before.terms.iter().any(|term| !term.exempt),
            false => {
                after.captures == before.captures
                    && !is_counted
                    && after.terms.iter().all(|it| !it.exempt)
            }
        };
        let changes_by_matrix = before
            .captures
            .iter()
            .flat_map(|row| row.entries())
            .any(|it| matches!(it, Encounter::Become(_)));
        let only_comes_so = variant.setup.pieces.iter().all(|put| put.piece.kind != twin)
            && !variant.enters_from_hand(twin)
            && variant.conversion != Some(twin)
            && (variant.holdings == Holdings::Gone || !usage.drawn_on.contains(&twin))
            && (is_counted || !usage.drawn_on.contains(&twin))
            && !(is_counted && is_chosen_by_another(variant, usage, kind, twin));
        let uses = is_counted.then_some(after.hand);
        let trigger = if is_privilege { Trigger::Privilege { uses } } else { Trigger::AnyMove };
        let is_one_piece =
            has_same_moves && is_bare && after.morph.is_none() && as_before == *before;
        let promotes = before.promotes && variant.promotion.zone > 0;
        (is_one_piece
            && only_comes_so
            && !changes_by_matrix
            && !promotes
            && usage.on_board.contains(&twin))
        .then_some(Recipe { twin, trigger })
    }
}

/// The twin that `kind` becomes wherever it lands, and whether that takes one from the hand.
fn twin_on_every_square(variant: &Variant, usage: &Usage, kind: TypeId) -> Option<(TypeId, bool)> {
    variant[kind].morph.as_ref()?;
    let squares = variant.board.squares().filter(|&square| variant.is_playable(square));
    let mut arrivals =
        squares.flat_map(|at| Color::BOTH.map(|color| variant.arrival(Piece { color, kind }, at)));
    let (twin, is_counted) =
        match arrivals.next().filter(|&first| arrivals.all(|it| it == first))? {
            Arrival::Become(twin) => (twin, false),
            Arrival::Choose(set) => {
                // `*N` names the type itself too, of which no hand may ever hold one.
                let offered = |&it: &Choice| Some((usage.offered(variant, kind, it)?, it));
                match variant.promotion.sets[set].iter().filter_map(offered).collect::<Vec<_>>()[..]
                {
                    [
                        (
                            twin,
                            Choice {
                                target: _,
                                from_hand,
                                not_on_last_rank: false,
                                max_depth: None,
                                keeps_count: _,
                            },
                        ),
                    ] => (twin, from_hand),
                    _ => return None,
                }
            }
            Arrival::Nothing
            | Arrival::Barred
            | Arrival::NoCapture
            | Arrival::Win
            | Arrival::DelayedWin => return None,
        };
    (twin != kind && variant[kind].is_twin_of(&variant[twin])).then_some((twin, is_counted))
}

fn is_chosen_by_another(variant: &Variant, usage: &Usage, kind: TypeId, twin: TypeId) -> bool {
    usage.on_board.iter().filter(|&&other| other != kind).any(|&other| {
        let sets = Changes::of(variant, other).sets.into_iter();
        sets.flat_map(|set| &variant.promotion.sets[set])
            .any(|&it| variant.chosen(other, it) == Some(twin))
    })
}

/// What a type with a privilege may do by it.
pub fn privilege(cast: &Cast, kind: TypeId, uses: Option<ByColor<u32>>) -> Vec<String> {
    let name = cast.plain_name(kind);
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
    let terms: Vec<&Term> = cast.variant[kind].terms.iter().filter(|term| !term.exempt).collect();
    if let Some((partners, steps)) = swap(cast, kind, &terms) {
        return vec![format!(
            "Once a game, {who} may swap with a neighbouring {partners}. A neighbour is a friendly piece {} {}.",
            counted(1u8, "square"),
            legs::directions(&steps),
        )];
    }
    let ways = moves::abilities(cast, kind, &terms, false).into_iter().map(|it| it.as_option());
    let told = format!("Once a game, {who} may {}.", ways.collect::<Vec<_>>().join("; or "));
    [told].into_iter().chain(changes::matrix(cast, kind, "With that move it")).collect()
}

/// With whom and on what condition, if the terms are just a swap with a friend next to it.
fn swap(cast: &Cast, kind: TypeId, terms: &[&Term]) -> Option<(String, BTreeSet<Step>)> {
    let (variant, [term]) = (cast.variant, terms) else { return None };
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
    for &other in cast.usage.on_board.iter().filter(|&&other| !variant[other].iron) {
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
    let marked: BTreeSet<_> = cast.recipes.iter().filter_map(marks_moving).collect();
    let partners = match (unmoved.is_empty() && marked.is_empty(), free == marked) {
        _ if steps.is_empty() || term.only_from.is_some() => return None,
        (true, _) => cast.any_of(free)? + when(term.initial, ", as its first move"),
        (false, true) => {
            let names = one_of(unmoved.union(&marked).map(|&other| cast.plain_name(other)));
            names + if term.initial { ", if neither has moved" } else { " that has not moved" }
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
            steps.iter().filter_map(|it| variant.board.offset(put.square, it.for_color(color)));
        squares.any(|at| {
            pieces.iter().any(|it| it.square == at && it.piece == Piece { color, kind: other })
        })
    })
}
