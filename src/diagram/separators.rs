//! Recognises a piece line that has lost colons, or has something else in their place.

use super::Token;
use super::syntax::{is_square_list, names_squares};

const MARKS: [char; 3] = [':', ';', '|'];

/// Whether `line`, which is no piece line, would be one with colons between its fields.
pub fn are_wrong(line: Token) -> bool {
    if has_piece_fields(&fields(line, &MARKS)) {
        return true;
    }
    // Before a space, a comma is punctuation.
    let gap = if line.text.contains(' ') { ' ' } else { ',' };
    let mut words = fields(line, &[&MARKS[..], &[gap]].concat());
    words.retain(|word| !word.is_empty());
    // A name has one word or two.
    (1..=2).filter_map(|name| words.get(name..)).any(has_piece_words)
}

/// Whether `line` is a piece line that lacks a colon or more. `inside` a definition, less proof will do.
pub fn are_too_few(line: Token, inside: bool) -> bool {
    let fields: Vec<Token> = line.split(':').take(5).collect();
    let is_list = |field: &Token| field.text.len() > 1 && is_square_list(*field);
    let is_terse =
        fields[1..].iter().all(|field| !field.text.contains(' ') && !field.text.starts_with("//"));
    let is_time =
        fields[1..].iter().all(|field| field.text.starts_with(|c: char| c.is_ascii_digit()));
    // As in `Re: Re: Fwd: Chess`.
    let is_punctuated = line.text.contains(": ");
    match fields[..] {
        [_, ref last] => inside && is_list(last),
        [_, _, ref last] if inside => is_list(last) || is_terse && !is_time,
        [_, id, ref last] => {
            (is_list(last) || is_id(id) && is_move(*last)) && is_terse && !is_punctuated
        }
        [_, second, _, _] if !inside && second.text.contains(' ') => false,
        [_, id, ref third, ref last] => {
            let is_subject = !inside && is_punctuated && id.text.contains(char::is_lowercase);
            is_list(last) || is_list(third) || is_terse && !is_time && !is_subject
        }
        _ => false,
    }
}

fn fields<'a>(line: Token<'a>, marks: &[char]) -> Vec<Token<'a>> {
    let split = |fields: Vec<Token<'a>>, &mark: &char| {
        fields.into_iter().flat_map(|field| field.split(mark)).collect()
    };
    marks.iter().fold(vec![line], split)
}

/// Between marks a field may be empty, as it may between colons.
fn has_piece_fields(fields: &[Token]) -> bool {
    let ([_, id, moves, image, squares] | [_, id, moves, image, squares, _]) = *fields else {
        return false;
    };
    let is_terse = !id.text.contains(' ') && !image.text.contains(' ');
    is_terse
        && match moves.is_empty() {
            true => names_squares(squares),
            false => is_move(moves) && is_square_list(squares),
        }
}

/// A sentence has spaces too, so every word after the name must look like its field.
fn has_piece_words(words: &[Token]) -> bool {
    let [id, moves, image, squares, ref rest @ ..] = *words else {
        return false;
    };
    let is_image = image.text.len() > 2 && image.text.contains(char::is_lowercase);
    let is_tail = |word: &Token| is_square_list(*word) || word.text.parse::<u32>().is_ok();
    is_id(id) && is_move(moves) && is_image && names_squares(squares) && rest.iter().all(is_tail)
}

fn is_id(field: Token) -> bool {
    field.text.len() <= 4
        && field.text.starts_with(|c: char| c.is_ascii_uppercase() || c == '+')
        && field.text.ends_with(char::is_alphanumeric)
}

/// Modifiers stand before their atom, so a move does not end in a small letter as a word does.
fn is_move(field: Token) -> bool {
    field.text.contains(|c: char| c.is_ascii_uppercase() || c == '@')
        && !field.text.ends_with(char::is_lowercase)
        && !field.text.contains(' ')
}
