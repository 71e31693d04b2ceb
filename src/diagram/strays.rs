//! What to say about a line that is skipped: it may be prose, or a damaged part of the definition.

use super::line::{Kind, Line, is_comment};
use super::syntax::{assignment, names_squares};
use super::{Token, lost_colon, parameter, separators};
use crate::diagnostic::Diagnostic;
use crate::findings::quoted;

/// The further a line is from the entries, the more it must look like one to get a finding.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Inside,
    /// Next to the first entry or the last.
    Adjoining,
    Apart,
}

pub struct Stray<'a, 'lines> {
    pub line: &'lines Line<'a>,
    pub place: Place,
    pub above: Option<&'lines Line<'a>>,
    pub below: Option<&'lines Line<'a>>,
}

pub fn explain(stray: &Stray) -> Option<Diagnostic> {
    let (line, place) = (stray.line.text, stray.place);
    let (is_inside, is_near) = (place == Place::Inside, place != Place::Apart);
    match stray.line.kind {
        Kind::Wordy(ref kind) if matches!(**kind, Kind::Parameter { .. }) => {
            let message = "this can be a parameter or a sentence; it is skipped as a sentence";
            let fault = Diagnostic::warning("unclear-line", message).at(line.span());
            Some(fault.help("leave only the value after `=`, or reword the sentence"))
        }
        Kind::Wordy(_) => is_near.then(|| skipped(line)),
        Kind::Unknown(name) => {
            let is_meant = is_inside
                || parameter::resembling(name.text).is_some()
                || is_in_parameter_style(line, name)
                || is_near && !is_caption(line, name);
            is_meant.then(|| unknown_parameter(name)).or_else(|| is_near.then(|| skipped(line)))
        }
        _ if is_comment(line) => None,
        _ if is_near && separators::are_wrong(line) => Some(lost_colon(line)),
        _ => buried_parameter(line, place)
            .or_else(|| separators::are_too_few(line, is_inside).then(|| lost_colon(line)))
            .or_else(|| lost_equals(line, place))
            .or_else(|| spaced_name(line).filter(|_| is_near).map(unknown_parameter))
            .or_else(|| wrapped(stray))
            .or_else(|| is_inside.then(|| skipped(line))),
    }
}

fn skipped(line: Token) -> Diagnostic {
    let message = "this line is neither a parameter nor a piece line, so it is skipped";
    Diagnostic::note("skipped-line", message).at(line.span())
}

/// Such as `Author = Ann`.
fn is_caption(line: Token, name: Token) -> bool {
    let is_capitalised = |word: &str| {
        word.strip_prefix(char::is_uppercase)
            .is_some_and(|rest| rest.starts_with(char::is_lowercase))
    };
    let value = line.text[name.text.len()..].strip_prefix(" = ");
    name.text.matches(char::is_uppercase).count() == 1
        && is_capitalised(name.text)
        && value.is_some_and(is_capitalised)
}

fn is_in_parameter_style(line: Token, name: Token) -> bool {
    name.text.starts_with(char::is_lowercase) && line.text[name.text.len()..].starts_with('=')
}

fn unknown_parameter(name: Token) -> Diagnostic {
    let message = format!("{} is not a parameter, so this line does nothing", quoted(name.text));
    let help = match parameter::resembling(name.text) {
        Some(known) => format!("did you mean `{known}`?"),
        None => "correct the name or remove the line".into(),
    };
    Diagnostic::warning("unknown-parameter", message).at(name.span()).help(help)
}

/// The name in a line such as `promotion zone=2`.
fn spaced_name(line: Token<'_>) -> Option<Token<'_>> {
    let (name, value) = assignment(line)?;
    (is_few_words(name) && is_in_parameter_style(line, name) && !value.text.contains(' '))
        .then_some(name)
}

fn is_few_words(text: Token) -> bool {
    text.text.chars().all(|c| c.is_alphabetic() || " -'".contains(c))
        && text.text.split_whitespace().count() <= 3
}

/// Prose that ends in a parameter, which has most likely lost its line break.
fn buried_parameter(line: Token, place: Place) -> Option<Diagnostic> {
    let ends_sentence = line.text.ends_with(['.', '!', '?', ')']);
    if place == Place::Apart || place == Place::Adjoining && ends_sentence {
        return None;
    }
    // The value has no space in it, but may have one before it.
    let before_last_word = line.text.trim_end_matches(|c| c != ' ').trim_end().len();
    let signs = line.text.match_indices('=').filter(|&(at, _)| at + 1 >= before_last_word);
    let name = signs.map(|(at, _)| line.slice(0, at).trim()).find_map(|before| {
        let name = before.skip(before.text.trim_end_matches(char::is_alphabetic).len());
        parameter::known(name.text).map(|_| name)
    })?;
    let message = "this parameter is not at the start of its line, so it does nothing";
    let fault = Diagnostic::warning("buried-parameter", message).at(name.through(line).span());
    Some(fault.help("start a new line before it"))
}

/// As in `files 10`, `Symmetry: rotate` or `promoZone2`.
fn lost_equals(line: Token, place: Place) -> Option<Diagnostic> {
    let (name, rest) = parameter::opening(line.text)?;
    // Of the values that start with a hyphen, only a negative `holdingsType` is usual.
    let marks: &[char] = if name == "holdingsType" { &[' ', ':'] } else { &[' ', ':', '-'] };
    let value = Some(rest.trim_start_matches(marks)).filter(|value| !value.is_empty())?;
    let is_spelt_so = line.text.starts_with(name);
    let is_parted = rest.starts_with([' ', ':']);
    // "Extinction Chess" and "Shuffle960" are titles.
    let is_meant = match place {
        Place::Inside => true,
        _ if is_parted && (is_spelt_so || value.parse::<i32>().is_ok()) => true,
        Place::Adjoining => {
            is_spelt_so || rest.starts_with(':') && !parameter::COSMETIC.contains(&name)
        }
        Place::Apart => false,
    };
    let is_longer_word = rest.starts_with(char::is_lowercase)
        || rest.starts_with(char::is_alphabetic) && !is_spelt_so;
    let is_phrase = value.contains(' ') && (value.contains(char::is_lowercase) || !is_spelt_so);
    (is_meant && !is_longer_word && !is_phrase).then(|| {
        let fault = Diagnostic::warning("lost-equals", "this line has no `=`, so it does nothing");
        let fix = quoted(&format!("{name}={value}"));
        fault.at(line.span()).help(format!("did you mean {fix}?"))
    })
}

/// Part of an entry, which a mail program or an editor has moved to a line of its own.
fn wrapped(stray: &Stray) -> Option<Diagnostic> {
    let (line, above) = (stray.line.text, stray.above?);
    let side = match stray.below {
        _ if ends_entry(line, above) => "above",
        Some(below) if starts_name(line, above, below) => "below",
        _ => return None,
    };
    let message = format!("this is skipped, but looks like a part of the line {side}");
    let fault = Diagnostic::warning("wrapped-line", message).at(line.span());
    Some(fault.help("join the two lines, or remove this text"))
}

fn ends_entry(line: Token, above: &Line) -> bool {
    match above.kind {
        Kind::Piece(_) => {
            let list = line.skip(usize::from(line.text.starts_with('-')));
            let is_joined = above.text.text.ends_with([':', ',', '-']);
            let has_several = line.text.contains([',', '-']);
            (is_joined || has_several) && list.split(':').next().is_some_and(names_squares)
        }
        Kind::Parameter { name, value } if !parameter::COSMETIC.contains(&name) => {
            let is_open = value.is_empty()
                || value.text.ends_with(',')
                || value.text.ends_with('/') && name != "graphicsDir";
            let is_heading = line.text.ends_with(':') || line.text.starts_with("---");
            (is_open || line.text.starts_with(['/', ',']))
                && !line.text.contains(' ')
                && !is_heading
        }
        _ => false,
    }
}

fn starts_name(line: Token, above: &Line, below: &Line) -> bool {
    let Kind::Piece(piece) = &below.kind else { return false };
    let ends_run_on = !above.text.between(line).text.contains('\n');
    // Without an ID, the name decides it. A heading is seldom in the letter case of the names.
    let is_small = |text: Token| text.text.starts_with(char::is_lowercase);
    let decides_id = matches!(above.kind, Kind::Piece(_))
        && piece.id.is_empty()
        && !piece.moves.is_empty()
        && is_small(line) == is_small(piece.name);
    is_few_words(line) && line.text.starts_with(char::is_alphabetic) && (ends_run_on || decides_id)
}
