//! `ii`: a move that a piece has on the starting squares of its type, moved or not.

use crate::model::{ByColor, Color, Piece, Square, Undefined, Variant};

/// Gives each `ii` term its squares, or makes it an initial move where that means the same.
pub fn resolve_homes(variant: &mut Variant) {
    if variant.types.iter().flat_map(|piece| &piece.terms).all(|term| term.only_from.is_none()) {
        return;
    }
    let advancing = variant.advancing_types();
    for kind in variant.type_ids() {
        let Some(term) = variant[kind].terms.iter().find(|term| term.only_from.is_some()) else {
            continue;
        };
        let mut shuffled =
            variant.shuffle.iter().flat_map(|shuffle| shuffle.groups.iter().flatten());
        if shuffled.any(|&(other, _)| other == kind) {
            let name = "the modifier ii on a shuffled piece".to_owned();
            variant.undefined.push(Undefined { name, span: term.span, nearest: None });
        }
        let homes = ByColor::from_fn(|color| starting_squares(variant, Piece { color, kind }));
        // Then a piece stands on a starting square exactly as long as it is unmoved.
        let as_initial = advancing.contains(&kind) && starts_on_one_rank(&homes);
        let terms = variant.types[kind.index()].terms.iter_mut();
        for term in terms.filter(|term| term.only_from.is_some()) {
            term.initial = as_initial;
            term.only_from = (!as_initial).then(|| homes.clone());
        }
    }
}

fn starting_squares(variant: &Variant, piece: Piece) -> Vec<Square> {
    let placed = variant.setup.pieces.iter().filter(|placed| placed.piece == piece);
    placed.map(|placed| placed.square).collect()
}

fn starts_on_one_rank(homes: &ByColor<Vec<Square>>) -> bool {
    let one_rank = |color: Color| homes[color].windows(2).all(|pair| pair[0].rank == pair[1].rank);
    Color::BOTH.into_iter().all(one_rank)
}
