//! One line of the text, and what it is by its own looks.

use super::syntax::{assignment, is_square_list, names_squares};
use super::{PieceLine, Token, parameter, remark};

pub struct Line<'a> {
    pub text: Token<'a>,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Parameter {
        name: &'static str,
        value: Token<'a>,
    },
    Piece(Box<PieceLine<'a>>),
    /// It has the form of a parameter or a piece line, but reads like prose.
    Wordy(Box<Kind<'a>>),
    Other,
}

impl<'a> Line<'a> {
    pub fn new(text: Token<'a>) -> Self {
        let text = if is_comment(text) { text } else { remark::removed(text) };
        Line { text, kind: classify(text) }
    }

    /// Whether it is part of a definition wherever it stands.
    pub fn is_entry(&self) -> bool {
        matches!(self.kind, Kind::Parameter { .. } | Kind::Piece(_))
    }
}

/// The Diagram has no comments, but it skips such lines like any other.
pub fn is_comment(line: Token) -> bool {
    line.text.starts_with("//") || line.text.starts_with('#')
}

fn classify(line: Token<'_>) -> Kind<'_> {
    let assigned = assignment(line);
    if let Some((written, value)) = assigned
        && let Some(name) = parameter::known(written.text)
    {
        let kind = Kind::Parameter { name, value };
        let is_wordy = written.text != name && is_sentence(value);
        return if is_wordy { Kind::Wordy(Box::new(kind)) } else { kind };
    }
    match (PieceLine::parse(line).map(Box::new), assigned) {
        _ if !line.text.contains(char::is_alphanumeric) => Kind::Other,
        (Some(piece), Some((name, _))) if !name.text.contains(':') => {
            match is_square_list(piece.squares) {
                true => Kind::Piece(piece),
                false => Kind::Other,
            }
        }
        (Some(piece), None) if is_wordy(&piece) => Kind::Wordy(Box::new(Kind::Piece(piece))),
        (Some(piece), _) if !is_wordy(&piece) => Kind::Piece(piece),
        _ => Kind::Other,
    }
}

fn is_sentence(value: Token) -> bool {
    let is_word = |word: &Token| word.text.matches(char::is_lowercase).nth(1).is_some();
    value.text.starts_with(char::is_alphabetic)
        && value.text.ends_with(['.', '!', '?'])
        && value.split(' ').filter(is_word).nth(1).is_some()
}

/// Whether a line may have its four colons by chance, as a sentence with times in it does.
fn is_wordy(piece: &PieceLine) -> bool {
    let has_atom = |word: Token| word.text.contains(|c: char| c.is_ascii_uppercase() || c == '@');
    let opens_with_square = |entry: Token| {
        [Some(entry), entry.split(' ').next()].into_iter().flatten().any(names_squares)
    };
    let has_square = piece.squares.split(',').any(opens_with_square);
    let is_spaced = [piece.id, piece.moves, piece.image, piece.squares]
        .iter()
        .any(|field| field.text.contains(' '));
    let may_be_piece = piece.moves.split(' ').all(|word| word.is_empty() || has_atom(word))
        && !piece.id.text.contains(' ');
    // Such as `12:30:45:00:10` or `name:ID:move:image:squares`, and an emoticon such as `:::smile:`.
    let fits_nowhere = !piece.moves.is_empty()
        && !has_atom(piece.moves)
        && ![piece.image, piece.squares].into_iter().any(is_square_list);
    let is_bare =
        [piece.name, piece.id, piece.moves, piece.squares].iter().all(|field| field.is_empty());
    !has_square && (is_spaced && !may_be_piece || fits_nowhere || is_bare)
}
