//! What players are told of house rules, whose code cannot be put into words.

use super::{Chapter, Explanation, Scope, explain};
use crate::emit::HouseRules;
use crate::english;
use crate::model::{Color, Piece, Placement, Usage, Variant};

/// The rules of the definition, and then the comment at the top of each hook.
pub fn explain_with(variant: &Variant, text: &str, house: &HouseRules) -> Explanation {
    let mut explanation = explain(variant, text);
    if house.parts().is_empty() {
        return explanation;
    }
    let chapters = &mut explanation.chapters;
    let after_pieces =
        chapters.iter().rposition(|chapter| chapter.is_piece).map_or(0, |last| last + 1);
    chapters.splice(after_pieces..after_pieces, placed_pieces(variant, text, house));

    let opening =
        "This game has house rules, which the preset enforces. They may change the rules above.";
    let comments =
        house.parts().iter().map(|part| &part.comment).filter(|comment| !comment.is_empty());
    let told = comments.map(|comment| english::one_line(&format!("House rule: {comment}")));
    let points = [opening.to_owned()].into_iter().chain(told).collect();
    chapters.push(Chapter { title: "House rules".to_owned(), is_piece: false, points });
    explanation
}

/// The chapters of the pieces that only a house rule can bring into the game.
fn placed_pieces(variant: &Variant, text: &str, house: &HouseRules) -> Vec<Chapter> {
    let Some(&any) = variant.setup.pieces.first().filter(|_| house.places()) else {
        return Vec::new();
    };
    let present = Usage::of(variant).on_board;
    let absent: Vec<_> = variant.type_ids().filter(|kind| !present.contains(kind)).collect();
    // A piece is told only if it can appear, so they are added to the setup. No square is named.
    let mut fuller = variant.clone();
    let pieces = absent.iter().flat_map(|&kind| Color::BOTH.map(|color| Piece { color, kind }));
    fuller.setup.pieces.extend(pieces.map(|piece| Placement { piece, ..any }));
    let scope = Scope::new(&fuller, text);
    let told = scope.names.seen().filter(|kind| absent.contains(kind));
    let chapter = |kind| {
        let mut chapter = Chapter::of_piece(&scope, kind);
        chapter.points.push("Only a house rule can bring it into the game.".to_owned());
        chapter
    };
    told.map(chapter).collect()
}
