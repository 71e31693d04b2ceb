//! Imitators, borrowers and relays together, with the apostrophes and morphs that tell whose move
//! a copied one is.

use super::inventor::Inventor;
use super::rare_rules::{exempt_a_term, give_morph};

pub fn mix(it: &mut Inventor) {
    for forms in ["I fI fI bI", "xW xK xK xF xR xN", "xaW xaN xafW xaxW xaxK I xK"] {
        let (piece, term) = (it.piece(), it.dice.maybe(10, "i ii") + &it.dice.word(forms));
        let exempt = it.dice.maybe(40, "'");
        it.draft.pieces[piece].terms.push(term + &exempt);
        it.put_anywhere(piece);
        if it.dice.percent(50) {
            give_morph(it, piece, "ID ID ID 1 ! =");
        }
        if it.dice.percent(25) {
            exempt_a_term(it, piece);
        }
    }
}
