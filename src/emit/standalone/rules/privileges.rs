//! Twins that ration a move. The morph enforces that; this only says so when a move is refused.

use super::module::*;
use crate::emit::safe_text;
use crate::model::Piece;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/privileges.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let text = |words: Option<String>| words.map_or(0.into(), |words| Expr::Text(sentence(&words)));
    // A piece has moved by the time that it chooses, and by the time that it is spent.
    let moved = |man: Man| (man.state == State::Moved).then_some(man.piece);
    let used_up = |man| moved(man).and_then(|piece| used_up(plan, piece));
    let done =
        |man| Some(format!("it has already {}", plan.variant.spent_deed(moved(man)?.kind)?.done));
    values.by_piece("usedUpReasons", |man| text(used_up(man)));
    values.by_piece("spentRemarks", |man| text(done(man)));
}

/// Why the piece has no choice left, if all its sets come to the same privilege.
fn used_up(plan: &Plan, piece: Piece) -> Option<String> {
    let sets = plan.changes(piece.kind).sets.iter();
    let mut words = sets.map(|&set| plan.variant.spent_privilege_words(piece, set));
    let first = words.next()?;
    words.all(|other| other == first).then_some(first)?
}

fn sentence(words: &str) -> String {
    let words = safe_text::message(words);
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
