//! Imitators, borrowers and relays together, with the apostrophes and morphs that tell whose move
//! a copied one is.

use super::inventor::Inventor;
use super::rare_rules::{exempt_a_term, give_morph};

pub fn mix(inventor: &mut Inventor) {
    for forms in ["I fI fI bI", "xW xK xK xF xR xN", "xaW xaN xafW xaxW xaxK I xK"] {
        let (piece, term) =
            (inventor.piece(), inventor.dice.maybe(10, "i ii") + &inventor.dice.word(forms));
        let exempt = inventor.dice.maybe(40, "'");
        inventor.draft.pieces[piece].terms.push(term + &exempt);
        inventor.put_anywhere(piece);
        if inventor.dice.percent(50) {
            give_morph(inventor, piece, "ID ID ID 1 ! =");
        }
        if inventor.dice.percent(25) {
            exempt_a_term(inventor, piece);
        }
    }
}
