//! What changes in the preset although the rules may not: the things that a game's log and
//! constants refer to. Labels are compared with their pieces.

use super::align::Pair;
use super::change::{Changes, Risk};
use crate::emit::vocabulary::Words;
use crate::model::{ByColor, TypeId};

pub fn compare(pair: &Pair, changes: &mut Changes) {
    let (Some((old_target, old)), Some((target, new))) = (&pair.old.built, &pair.new.built) else {
        let doubt = Risk::Doubt("presets that leave rules to the players cannot be compared");
        return changes.add("target", "none enforces every rule of both versions", doubt);
    };
    if old_target != target {
        let risk = Risk::Breaks("the two targets do not log moves alike");
        let what = format!("was {old_target}, now {target}");
        return changes.add("the target that `auto` picks", &what, risk);
    }
    for kind in pair.old.variant.type_ids() {
        if let (Some(old), Some(new)) = (pair.old.words(kind), pair.new.words(kind)) {
            hand_squares(pair, kind, (old, new), changes);
            shuffle_number(pair, kind, (&old.white, &new.white), changes);
        }
    }
    // With the same board, setup and labels, only the squares for the hands can alter the FEN.
    let is_explained = changes.list.iter().any(|change| matches!(change.risk, Risk::Breaks(_)));
    if !is_explained && (&old.fen, old.columns) != (&new.fen, new.columns) {
        let doubt = Risk::Doubt("the site may keep a game's board as it was");
        changes.add("form", "the squares for the hands change", doubt);
    }
}

fn hand_squares(
    pair: &Pair,
    kind: TypeId,
    (old, new): (&ByColor<Words>, &ByColor<Words>),
    changes: &mut Changes,
) {
    let squares = |words: &ByColor<Words>| {
        words.white.hand_square.clone().zip(words.black.hand_square.clone())
    };
    let say = |squares: &Option<(String, String)>| {
        squares.as_ref().map_or("none".to_owned(), |(white, black)| format!("{white} and {black}"))
    };
    // A hand that only promotions draw on is shown, but no move starts there.
    let risk = match pair.old.variant.enters_from_hand(kind) {
        true => Risk::Breaks("a drop is logged as a move from the piece's square in hand"),
        false => Risk::None,
    };
    if squares(old).is_some() {
        let subject = format!("{}, squares in hand", pair.name(kind));
        changes.value(&subject, (squares(old), squares(new)), say, risk);
    }
}

fn shuffle_number(pair: &Pair, kind: TypeId, (old, new): (&Words, &Words), changes: &mut Changes) {
    let is_dealt = pair.old.variant.setup.pieces.iter().any(|put| put.piece.kind == kind);
    if let Some(numbers) = old.shuffle_number.zip(new.shuffle_number).filter(|_| is_dealt) {
        let risk = Risk::Breaks("a game keeps its shuffled array as these numbers");
        let subject = format!("{}, place among the shuffled types", pair.name(kind));
        changes.value(&subject, numbers, |number| (number + 1).to_string(), risk);
    }
}
