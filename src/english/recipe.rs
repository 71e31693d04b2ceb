//! Hidden promotions, told by their effect.
//!
//! A type that turns into a twin wherever it lands only remembers something: that it has moved, or
//! that it has used a privilege. Where the twin differs in nothing else, players see one piece.
//! Any other use of twins is told entry by entry.

use crate::model::{
    Arrival, ByColor, Changes, Choice, Color, Encounter, Holdings, Piece, PieceType, TypeId, Usage,
    Variant,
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
