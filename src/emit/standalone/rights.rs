//! What being unmoved is good for. Positions that differ in such a right do not repeat each other.

use super::bits::right;
use super::codes::{Man, State};
use super::grid::Cell;
use super::plan::Plan;
use super::routes::flag;
use crate::model::{Term, TermKind};

fn is_castling(term: &Term) -> bool {
    matches!(term.kind, TermKind::Castle(_))
}

/// Whether `man` has a right that depends on no other piece.
pub fn has_unconditional_right(plan: &Plan, man: Man) -> bool {
    let (terms, kind) = (&plan.piece(man).terms, man.piece.kind);
    man.state == State::Unmoved
        && (terms.iter().any(|term| term.initial && !is_castling(term))
            || plan.has.initial && terms.iter().any(Term::copies)
            || plan.codes.exposed_at_first.contains(&kind))
}

/// The rights of `man` that do not depend on its square.
pub fn privileges(plan: &Plan, man: Man) -> u32 {
    let terms = || plan.terms(man).map(|(_, term)| term);
    let fischer = plan.variant.castling.fischer;
    let is_partner =
        man.state == State::Unmoved && fischer.is_some_and(|f| f.partner == man.piece.kind);
    flag(has_unconditional_right(plan, man), right::ALWAYS)
        | flag(terms().any(|term| is_castling(term) || term.copies()), right::CASTLER)
        | flag(terms().any(|term| is_castling(term) && term.initial), right::CASTLES_ONCE)
        | flag(is_partner, right::PARTNER)
}

/// With one royal that castles: the squares of those with whom `man` can, wherever it stands.
pub fn castling_mates(plan: &Plan, man: Man) -> Option<Vec<Cell>> {
    let (variant, color) = (plan.variant, man.piece.color);
    let partners = &plan.partners[color];
    if plan.piece(man).royal {
        return Some(partners.iter().map(|&square| plan.grid.cell(square)).collect());
    }
    let own = variant.setup.pieces.iter().filter(|placed| placed.piece.color == color);
    let kings = own.filter(|placed| variant[placed.piece.kind].royal);
    let is_partner = plan.squares.of(man).iter().all(|square| partners.contains(&square));
    is_partner.then(|| kings.map(|king| plan.grid.cell(king.square)).collect())
}
