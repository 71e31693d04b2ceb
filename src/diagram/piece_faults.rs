//! What can be wrong with the form of a piece line.

use super::line::is_comment;
use super::syntax::names_squares;
use super::{PieceLine, Token, margin};
use crate::diagnostic::Diagnostic;

const LAYOUT: &str = "a piece line reads name:ID:move:image:squares, with an optional :hand";
/// More words than these before the first colon are likely a sentence.
const NAME_WORDS: usize = 4;

pub fn of(piece: &PieceLine) -> Option<Diagnostic> {
    if let Some(surplus) = piece.surplus.filter(|surplus| surplus.text.contains(|c| c != ':')) {
        let fault = Diagnostic::error("extra-field", "this piece line has more than six fields");
        return Some(
            fault.at(surplus.span()).help(format!("{LAYOUT}; give each piece a line of its own")),
        );
    }
    if margin::is_marked_name(piece.name) {
        return piece.name.split(' ').next().map(margin::uneven);
    }
    if has_squares_for_image(piece) {
        return Some(lost_colon(piece.line));
    }
    if let Some(field) = misplaced(piece) {
        let fault = Diagnostic::error("misplaced-field", "this seems to stand in the wrong field");
        return Some(fault.at(field.span()).help(LAYOUT));
    }
    if piece.name.is_empty() && piece.image.is_empty() {
        let message = "this piece line has neither a name nor an image, so the Diagram skips it";
        let fault = Diagnostic::error("nameless-piece", message);
        return Some(fault.at(piece.line.span()).help("write a name before the first colon"));
    }
    if is_comment(piece.line) {
        let message = "the Diagram has no comments, so it counts this line as a piece";
        let fault = Diagnostic::error("commented-piece", message).at(piece.name.span());
        return Some(fault.help("delete the line to do without the piece, or the mark to keep it"));
    }
    let words = piece.name.split(' ').filter(|word| word.text.starts_with(char::is_alphabetic));
    if words.count() > NAME_WORDS {
        let message = "this can be a piece's name or a sentence";
        let fault = match names_squares(piece.squares) {
            true => Diagnostic::warning("unclear-line", format!("{message}; it counts as a piece")),
            false => Diagnostic::error("unclear-line", message),
        };
        let help = "shorten the name, or remove the line if it is prose";
        return Some(fault.at(piece.name.span()).help(help));
    }
    let at = piece.line.text.find('=')?;
    let message = "the Diagram skips a piece line that holds `=`; here it counts as a piece";
    let fault =
        Diagnostic::warning("equals-in-piece", message).at(piece.line.slice(at, at + 1).span());
    Some(fault.help("remove the `=`, so that both number the types alike"))
}

/// As in `rook:R:R:a1,h1:0`. A single square, such as `p2`, may well name an image.
fn has_squares_for_image(piece: &PieceLine) -> bool {
    piece.hand.is_none()
        && piece.squares.text.chars().all(|c| c.is_ascii_digit())
        && piece.image.text.contains([',', '-'])
        && names_squares(piece.image)
}

/// The squares of a hole that has none, or an image that goes on with the move or with the squares.
fn misplaced<'a>(piece: &PieceLine<'a>) -> Option<Token<'a>> {
    let image = piece.image;
    if piece.is_hole() {
        let mut others = [piece.id, piece.moves, image].into_iter().chain(piece.hand);
        return others.find(|&field| piece.squares.is_empty() && names_squares(field));
    }
    // The capture of a piece whose move has none.
    let modifiers = image.text.strip_suffix(|atom| "WFDNAHCZGKQRB".contains(atom));
    let is_move = modifiers.is_some_and(|letters| {
        letters.contains('c')
            && piece.moves.text.contains('m')
            && !piece.moves.text.contains('c')
            && letters.chars().all(|letter| "fblrsvmcein".contains(letter))
    });
    let rank = |square: Token<'a>| square.text.trim_start_matches(char::is_alphabetic);
    let is_file = |square: Token| square.text.starts_with(|file| ('a'..='j').contains(&file));
    let is_square = names_squares(image)
        && is_file(image)
        && rank(image) == rank(piece.squares)
        && !image.text.starts_with(&piece.id.text.to_lowercase());
    (is_move || is_square).then_some(image)
}

pub fn lost_colon(line: Token) -> Diagnostic {
    let message =
        "this piece line has lost a colon, which can shift the number of every later type";
    Diagnostic::error("lost-colon", message)
        .at(line.span())
        .help(format!("{LAYOUT}; empty fields keep their colons"))
}
