//! What to say about a line that is skipped: it may be prose, or a damaged entry.

use std::collections::HashSet;

use super::line::{Kind, Line, is_comment};
use super::syntax::{assignment, is_square_list, names_squares};
use super::{Token, lost_colon, margin, named, parameter};
use crate::diagnostic::Diagnostic;
use crate::findings::quoted;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Between the first entry and the last.
    Inside,
    /// Next to one of those.
    Adjoining,
    Apart,
}

/// `given` are the parameters that have lines of their own.
pub fn explain(
    line: &Line,
    place: Place,
    around: [Option<&Line>; 2],
    given: &HashSet<&str>,
) -> Option<Diagnostic> {
    let (text, is_near) = (line.text, place != Place::Apart);
    let fault = match &line.kind {
        _ if is_comment(text) => return None,
        Kind::Wordy(kind) if matches!(**kind, Kind::Parameter { .. }) => {
            let message = "this can be a parameter or a sentence";
            let fault = Diagnostic::error("unclear-line", message).at(text.span());
            Some(fault.help("leave only the value after `=`, or reword the sentence"))
        }
        Kind::Wordy(_) => None,
        _ => (buried(text)
            .filter(|_| is_near || margin::is_marked_parameter(text))
            .map(|parameter| buried_parameter(parameter, given)))
        .or_else(|| unknown_parameter(text, place))
        .or_else(|| lost_equals(text, place).filter(|_| opens_named_line(text)))
        .or_else(|| is_damaged_piece(text, place).then(|| lost_colon(text)))
        .or_else(|| lost_equals(text, place))
        .or_else(|| misspelt_without_equals(text).filter(|_| is_near))
        .or_else(|| wrapped(text, around)),
    };
    let message = "this line is neither a parameter nor a piece line, so it is skipped";
    let note = || Diagnostic::note("skipped-line", message).at(text.span());
    fault.or_else(|| (place == Place::Inside).then(note))
}

/// The parameter that ends a line, unless it ends a sentence too.
pub fn buried(line: Token<'_>) -> Option<Token<'_>> {
    // The fields of a named line may have spaces, and its moves equals signs.
    let (before, value) = line.text.split_once('=')?;
    let start = before.trim_end().trim_end_matches(char::is_alphabetic).len();
    if parameter::known(before[start..].trim_end()).is_some_and(named::is_named) {
        return (start > 0 && value.contains(':')).then(|| line.skip(start));
    }
    let (before, value) = line.text.rsplit_once('=')?;
    let start = before.trim_end().trim_end_matches(char::is_alphabetic).len();
    parameter::known(before[start..].trim_end())?;
    let is_value = !value.trim().contains(' ') && !value.ends_with(['.', '!', '?', ')']);
    (start > 0 && is_value).then(|| line.skip(start))
}

fn buried_parameter(parameter: Token, given: &HashSet<&str>) -> Diagnostic {
    let message = "this parameter is not at the start of its line, so it does nothing";
    let name = assignment(parameter).and_then(|(name, _)| parameter::known(name.text));
    let fault = match name.is_some_and(|name| {
        parameter::states_rule(name) && (!given.contains(name) || parameter::adds_up(name))
    }) {
        true => Diagnostic::error("buried-parameter", message),
        false => Diagnostic::warning("buried-parameter", message),
    };
    fault.at(parameter.span()).help("start a new line before it, or put `//` before the prose")
}

fn unknown_parameter(line: Token, place: Place) -> Option<Diagnostic> {
    let (name, value) = assignment(line)?;
    let is_name = name.text.len() > 1
        && name.text.chars().all(|c| c.is_alphanumeric() || " _-".contains(c))
        && (!name.text.contains(' ')
            || !value.text.contains(' ') && !name.text.starts_with(char::is_uppercase)
            || name.split(' ').count() == 2 && is_setting(value.text));
    let is_word = |text: Token| text.text.chars().skip(1).any(char::is_lowercase);
    // Such as `Author = Ann`.
    let is_caption = line.text.contains(" = ")
        && [name, value]
            .iter()
            .all(|&word| word.text.starts_with(char::is_uppercase) && is_word(word));
    let is_meant = match place {
        Place::Inside => true,
        Place::Adjoining => !is_caption,
        Place::Apart => name.text.starts_with(char::is_lowercase) && !line.text.contains(' '),
    };
    let help = match parameter::resembling(name.text) {
        _ if is_name && parameter::asks_for_several_moves(name.text) => {
            "turns of several moves cannot be stated; to build a game of one move a turn, delete the line".into()
        }
        Some(known) => {
            format!("did you mean `{known}`? If it only changes the look, delete the line")
        }
        None if name.text.contains(char::is_control) => {
            "delete what stands before the name, such as a terminal's colour code".into()
        }
        None if is_name && is_meant => {
            "correct the name; if it only changes the look, delete the line".into()
        }
        None => return None,
    };
    let message = format!("{} is not a parameter that presetc knows", quoted(name.text));
    Some(Diagnostic::error("unknown-parameter", message).at(name.span()).help(help))
}

/// Whether it has a piece's fields, with too few colons between them or with other separators.
fn is_damaged_piece(line: Token, place: Place) -> bool {
    let split = |marks: &'static str| {
        marks
            .chars()
            .fold(vec![line], |all, mark| all.iter().flat_map(|part| part.split(mark)).collect())
    };
    let is_id = |field: &Token| {
        field.text.len() <= 4 && field.text.starts_with(|c: char| c.is_uppercase() || c == '+')
    };
    // Modifiers stand before their atom, so a move does not end in a small letter as a word does.
    let is_move = |field: &Token| {
        field.text.contains(char::is_uppercase) && !field.text.ends_with(char::is_lowercase)
    };
    let is_piece = |fields: &[Token]| {
        fields[1..].iter().all(|field| is_square_list(*field) || !field.text.contains(' '))
            && (fields[1..].iter().any(|&field| names_squares(field))
                || matches!(fields, [_, id, moves, ..] if is_id(id) && is_move(moves)))
    };
    let fields = split(":");
    let is_time =
        fields[1..].iter().all(|field| field.text.starts_with(|c: char| c.is_ascii_digit()));
    let is_terse = !is_time
        && fields[1..]
            .iter()
            .all(|field| !field.text.contains(' ') && !field.text.starts_with("//"));
    // Prose puts a space after its colons.
    let (is_inside, is_tight) = (place == Place::Inside, !line.text.contains(": "));
    let has_too_few = match fields[..] {
        [_, last] => is_inside && names_squares(last),
        [_, _, _] => is_inside && is_terse || (is_inside || is_tight) && is_piece(&fields),
        [_, id, third, last] => {
            let has_id = is_inside || is_tight || !id.text.contains(char::is_lowercase);
            is_terse && has_id
                || (is_inside || !id.text.contains(' '))
                    && [third, last].into_iter().any(names_squares)
        }
        _ => false,
    };
    let (fields, mut words) = (
        split(if line.text.contains(' ') { ":;|" } else { ":;|/." }),
        split(if line.text.contains(' ') { ":;| " } else { ":;|," }),
    );
    words.retain(|word| !word.is_empty());
    // A name has one word or two.
    let has_words = (1..=2).filter_map(|name| words.get(name..)).any(|rest| {
        matches!(rest, [id, moves, image, squares @ ..]
            if is_id(id) && !id.text.ends_with(',') && is_move(moves) && image.text.len() > 2
                && squares.first().is_some_and(|&first| names_squares(first))
                && squares.iter().all(|&entry| is_square_list(entry) || entry.text.parse::<u32>().is_ok()))
    });
    let has_marks = matches!(fields.len(), 5 | 6) && is_square_list(fields[4]) && is_piece(&fields);
    has_too_few || place != Place::Apart && (has_marks || has_words)
}

fn opens_named_line(line: Token) -> bool {
    parameter::opening(line.text).is_some_and(|(name, _)| named::is_named(name))
}

/// Whether a word is a number, or one of the few that a parameter takes.
fn is_setting(word: &str) -> bool {
    const WORDS: [&str; 9] =
        ["win", "loss", "draw", "mirror", "rotate", "none", "burn", "freeze", "protect"];
    word.parse::<i32>().is_ok() || WORDS.contains(&word)
}

/// As in `files 10`, `Symmetry: rotate` or `promoZone2`, but not in the title `Shuffle960`.
fn lost_equals(line: Token, place: Place) -> Option<Diagnostic> {
    let (name, rest) = parameter::opening(line.text)?;
    let (is_exact, is_near) = (line.text.starts_with(name), place != Place::Apart);
    // Of the values that start with a hyphen, only a negative `holdingsType` is usual.
    let marks: &[char] = if name == "holdingsType" { &[' ', ':'] } else { &[' ', ':', '-', '>'] };
    let value = rest.trim_start_matches(marks);
    let value = value.strip_prefix("is ").filter(|word| is_setting(word)).unwrap_or(value);
    // Inside a definition, words may follow a number, as in `promoZone 3 ranks`.
    let counted = value.split(' ').next().filter(|first| first.parse::<i32>().is_ok());
    let value = counted.filter(|_| is_near).unwrap_or(value);
    let is_list = value.split([',', ':']).all(|entry| !entry.trim().contains(' '));
    let is_prose = !is_list && value.contains(char::is_lowercase);
    let is_parted = rest.starts_with([' ', ':']);
    let ends_in_squares = line.split(' ').last().is_some_and(names_squares) || value.contains('*');
    // Names such as `goal` and `test` are common in prose.
    let is_value = match named::is_named(name) {
        true if is_exact => is_parted && (value.contains(':') || is_near && ends_in_squares),
        true => is_parted && is_near && is_list && value.contains(':') && ends_in_squares,
        false if rest.is_empty() => is_exact && name.contains(char::is_uppercase),
        false => !value.is_empty() && !rest.starts_with(char::is_lowercase) && !is_prose,
    };
    let is_meant = is_exact
        || named::is_named(name)
        || is_parted && (value.parse::<i32>().is_ok() || is_near && is_setting(value))
        || rest.starts_with(':') && is_near && !parameter::COSMETIC.contains(&name)
        || rest.starts_with(' ') && place == Place::Inside;
    (is_value && is_meant).then(|| without_equals(line, name, value))
}

/// As in `stalemat win`.
fn misspelt_without_equals(line: Token) -> Option<Diagnostic> {
    let (name, value) = line.text.split_once([' ', ':'])?;
    let value = Some(value.trim()).filter(|value| is_setting(value) && name.len() > 6)?;
    Some(without_equals(line, parameter::resembling(name)?, value))
}

fn without_equals(line: Token, name: &str, value: &str) -> Diagnostic {
    let message = "this line has no `=`, so it does nothing";
    let fault = match parameter::states_rule(name) {
        true => Diagnostic::error("lost-equals", message),
        false => Diagnostic::warning("lost-equals", message),
    };
    let meant = quoted(&format!("{name}={value}"));
    fault.at(line.span()).help(format!("did you mean {meant}? If it is prose, put `//` before it"))
}

/// Part of an entry, which a mail program or an editor has moved to a line of its own.
fn wrapped(line: Token, [above, below]: [Option<&Line>; 2]) -> Option<Diagnostic> {
    let above = above.filter(|above| above.is_entry() && !line.text.ends_with(':'))?;
    let is_open =
        above.text.text.ends_with(['=', ',', '-', '/']) || line.text.starts_with([',', '/']);
    let ends_above = match above.kind {
        Kind::Parameter { name, value } => {
            let is_folder = name == "graphicsDir" && !value.is_empty();
            let is_table = matches!(name, "morph" | "captureMatrix")
                && (line.text.contains(['!', '"', '/', '@', '$', '^', '?', '~'])
                    || line.text.starts_with('.') && !line.text.ends_with('.'))
                && !line.text.contains(char::is_lowercase);
            let is_list = parameter::adds_up(name) && (is_open || above.text.text.ends_with(':'))
                || parameter::states_rule(name) && above.text.text.ends_with(',')
                || named::is_named(name) && names_squares(line);
            let are_ids = matches!(name, "promoChoice" | "shuffle")
                && line.text.len() < 5
                && line.text.chars().all(|letter| letter.is_ascii_uppercase());
            is_list
                || are_ids
                || (is_open || is_table)
                    && !is_folder
                    && !parameter::COSMETIC.contains(&name)
                    && !line.text.contains(' ')
        }
        _ => {
            // After the last piece, `v2` may be a version.
            let is_list =
                is_open || above.text.text.ends_with(':') || line.text.contains([',', '-']);
            names_squares(line.skip(usize::from(line.text.starts_with('-'))))
                && (is_list || below.is_some_and(Line::is_entry))
        }
    };
    let is_piece = |line: &Line| matches!(line.kind, Kind::Piece(_));
    let starts_below =
        is_piece(above) && below.is_some_and(is_piece) && line.text.chars().all(char::is_lowercase);
    let fault = match (ends_above, starts_below) {
        (true, _) => Diagnostic::error("wrapped-line", "this looks like a part of the line above"),
        (_, true) => {
            let message = "this is skipped, but looks like a part of the name below";
            Diagnostic::warning("wrapped-line", message)
        }
        _ => return None,
    };
    Some(fault.at(line.span()).help("join the two lines, or remove this text"))
}
