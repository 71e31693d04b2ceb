//! `ii`: a move that a piece has on the starting squares of its type, moved or not.

use crate::model::{ByColor, Color, Piece, Region, Term, Undefined, Variant, Zone, ZoneName};

/// Gives each `ii` term its squares, or makes it an initial move where that means the same.
pub fn resolve_homes(variant: &mut Variant) {
    let is_home = |term: &Term| term.only_from.as_ref().is_some_and(Zone::is_home);
    if !variant.types.iter().flat_map(|piece| &piece.terms).any(is_home) {
        return;
    }
    let advancing = variant.advancing_types();
    for kind in variant.type_ids() {
        let Some(term) = variant[kind].terms.iter().find(|term| is_home(term)) else {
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
        for term in terms.filter(|term| is_home(term)) {
            term.initial = as_initial;
            term.only_from =
                (!as_initial).then(|| Zone { name: ZoneName::Home, squares: homes.clone() });
        }
    }
}

fn starting_squares(variant: &Variant, piece: Piece) -> Region {
    let placed = variant.setup.pieces.iter().filter(|placed| placed.piece == piece);
    placed.map(|placed| placed.square).collect()
}

fn starts_on_one_rank(homes: &ByColor<Region>) -> bool {
    let one_rank =
        |color: Color| homes[color].iter().is_sorted_by(|one, next| one.rank == next.rank);
    Color::BOTH.into_iter().all(one_rank)
}
