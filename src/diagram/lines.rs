//! Tells parameters and piece lines from the prose around them.

use super::syntax::{assignment, is_square_list};
use super::{Definition, Parameter, PieceLine, Token, parameter, run_on, separators};
use crate::diagnostic::Diagnostic;
use crate::findings::{Findings, quoted};
use crate::limits;

enum Line<'a> {
    Parameter(&'static str, Token<'a>),
    /// The name before an equals sign.
    Unknown(Token<'a>),
    Piece(Box<PieceLine<'a>>),
    /// It has the colons of a piece line, but reads like a sentence.
    Wordy(Box<PieceLine<'a>>),
    Other,
}

/// `None` if the text is past a limit.
pub fn parse<'a>(text: Token<'a>, findings: &mut Findings) -> Option<Definition<'a>> {
    let texts = split(text, findings).map_err(|refusal| findings.push(refusal)).ok()?;
    let lines: Vec<Line> = texts.iter().map(|&text| classify(text)).collect();
    let means_something = |line: &Line| matches!(line, Line::Parameter(..) | Line::Piece(_));
    let first = lines.iter().position(means_something).unwrap_or(lines.len());
    let last = lines.iter().rposition(means_something).unwrap_or(0);
    let adjoins = |index: usize| (first..=last + 2).contains(&(index + 1));

    let mut definition = Definition::default();
    for (index, (line, kind)) in texts.into_iter().zip(lines).enumerate() {
        let inside = (first..=last).contains(&index);
        match kind {
            Line::Parameter(name, value) => {
                let pieces_above = definition.pieces.len();
                definition.parameters.push(Parameter { name, value, line, pieces_above });
            }
            Line::Unknown(name) => findings.push(unknown_parameter(name)),
            Line::Wordy(_) if !inside => {}
            Line::Piece(piece) | Line::Wordy(piece) => {
                findings.extend(piece_fault(&piece));
                if !(piece.name.is_empty() && piece.image.is_empty()) {
                    definition.pieces.push(*piece);
                }
            }
            Line::Other if adjoins(index) && !is_comment(line) && separators::are_wrong(line) => {
                findings.push(lost_colon(line));
            }
            Line::Other => {
                let buried =
                    buried_parameter(line).filter(|_| (first..=last).contains(&(index + 1)));
                findings.extend(buried.or_else(|| stray(line, inside)));
            }
        }
    }
    Some(definition)
}

fn split<'a>(text: Token<'a>, findings: &mut Findings) -> Result<Vec<Token<'a>>, Diagnostic> {
    if text.text.len() > limits::DEFINITION_BYTES {
        return Err(limits::exceeded("the definition has more bytes", limits::DEFINITION_BYTES));
    }
    let mut lines = Vec::new();
    for line in text.split('\n').filter(|line| !line.is_empty()) {
        if line.text.len() > limits::LINE_BYTES {
            return Err(
                limits::exceeded("this line has more bytes", limits::LINE_BYTES).at(line.span())
            );
        }
        lines.extend(run_on::split(line, findings));
        if lines.len() > limits::LINES {
            return Err(limits::exceeded("the definition has more lines", limits::LINES));
        }
    }
    Ok(lines)
}

fn classify(line: Token<'_>) -> Line<'_> {
    let assigned = assignment(line);
    if let Some((name, value)) = assigned
        && let Some(name) = parameter::known(name.text)
    {
        return Line::Parameter(name, value);
    }
    let is_word = |name: Token| name.text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    match (PieceLine::parse(line).map(Box::new), assigned) {
        _ if !line.text.contains(char::is_alphanumeric) => Line::Other,
        (Some(piece), None) if is_wordy(&piece) => Line::Wordy(piece),
        (Some(piece), None) => Line::Piece(piece),
        (Some(piece), Some(_)) if is_square_list(piece.squares) => Line::Piece(piece),
        _ if is_comment(line) => Line::Other,
        (_, Some((name, _))) if parameter::resembling(name.text).is_some() => Line::Unknown(name),
        (_, Some((name, _))) if is_word(name) && name.text.len() > 1 => Line::Unknown(name),
        _ => Line::Other,
    }
}

/// Whether a line may have its four colons by chance, as a sentence with times in it does.
fn is_wordy(piece: &PieceLine) -> bool {
    let has_atom = |word: Token| word.text.contains(|c: char| c.is_ascii_uppercase() || c == '@');
    let has_square =
        piece.squares.split(',').any(|entry| entry.text.len() > 1 && is_square_list(entry));
    let is_spaced = [piece.id, piece.moves, piece.image, piece.squares]
        .iter()
        .any(|field| field.text.contains(' '));
    let may_be_piece = piece.moves.split(' ').all(|word| word.is_empty() || has_atom(word))
        && !piece.id.text.contains(' ');
    is_spaced && !may_be_piece && !has_square
}

fn unknown_parameter(name: Token) -> Diagnostic {
    let message = format!("{} is not a parameter, so this line does nothing", quoted(name.text));
    let help = match parameter::resembling(name.text) {
        Some(known) => format!("did you mean `{known}`?"),
        None => "correct the name or remove the line".into(),
    };
    Diagnostic::warning("unknown-parameter", message).at(name.span()).help(help)
}

fn piece_fault(piece: &PieceLine) -> Option<Diagnostic> {
    if let Some(surplus) = piece.surplus.filter(|surplus| surplus.text.contains(|c| c != ':')) {
        let fault = Diagnostic::error("extra-field", "this piece line has more than six fields");
        return Some(
            fault.at(surplus.span()).help(format!("{LAYOUT}; give each piece a line of its own")),
        );
    }
    if piece.name.is_empty() && piece.image.is_empty() {
        let message = "this piece line has neither a name nor an image, so it is skipped and takes no type number";
        let fault = Diagnostic::warning("nameless-piece", message);
        return Some(fault.at(piece.line.span()).help("write a name before the first colon"));
    }
    if is_comment(piece.line) {
        let message = "a definition has no comments, so this line counts as a piece";
        let fault = Diagnostic::warning("commented-piece", message).at(piece.name.span());
        return Some(fault.help("to do without the piece, delete its line"));
    }
    let at = piece.line.text.find('=')?;
    let message = "the Diagram skips a piece line that holds `=`; here it counts as a piece";
    let fault =
        Diagnostic::warning("equals-in-piece", message).at(piece.line.slice(at, at + 1).span());
    Some(fault.help("remove the `=`, so that both number the types alike"))
}

const LAYOUT: &str = "a piece line reads name:ID:move:image:squares, with an optional :hand";

pub fn lost_colon(line: Token) -> Diagnostic {
    let message =
        "this piece line has lost a colon, which can shift the number of every later type";
    Diagnostic::error("lost-colon", message)
        .at(line.span())
        .help(format!("{LAYOUT}; empty fields keep their colons"))
}

/// The Diagram has no comments, but it skips such lines like any other.
fn is_comment(line: Token) -> bool {
    line.text.starts_with("//") || line.text.starts_with('#')
}

/// Prose that ends in a parameter, which has most likely lost its line break.
fn buried_parameter(line: Token) -> Option<Diagnostic> {
    let (before, value) = assignment(line).filter(|_| !is_comment(line))?;
    let name = before.skip(before.text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len());
    parameter::known(name.text).filter(|_| !value.text.contains(' '))?;
    let message = "this parameter is not at the start of its line, so it does nothing";
    Some(
        Diagnostic::warning("buried-parameter", message)
            .at(name.through(value).span())
            .help("start a new line before it"),
    )
}

/// What to say about a line that is neither a parameter nor a piece.
fn stray(line: Token, inside: bool) -> Option<Diagnostic> {
    if is_comment(line) {
        return None;
    }
    if has_lost_colon(line, inside) {
        return Some(lost_colon(line));
    }
    if let Some((written, value)) = line.text.split_once([' ', ':']) && let Some(name) = parameter::known(written)
        && let value = value.trim_start_matches([' ', ':'])
        && !value.is_empty()
        && !value.contains(' ')
// "Extinction Chess" is a title.
&& (inside || written == name || value.parse::<i32>().is_ok())
    {
        let fault = Diagnostic::warning("lost-equals", "this line has no `=`, so it does nothing");
        let fix = quoted(&format!("{name}={value}"));
        return Some(fault.at(line.span()).help(format!("did you mean {fix}?")));
    }
    let message = "this line is neither a parameter nor a piece line, so it is skipped";
    inside.then(|| Diagnostic::note("skipped-line", message).at(line.span()))
}

fn has_lost_colon(line: Token, inside: bool) -> bool {
    let fields: Vec<Token> = line.split(':').take(5).collect();
    let names_squares = |field: &Token| field.text.len() > 1 && is_square_list(*field);
    let is_terse =
        fields[1..].iter().all(|field| !field.text.contains(' ') && !field.text.starts_with("//"));
    let is_time =
        fields[1..].iter().all(|field| field.text.starts_with(|c: char| c.is_ascii_digit()));
    match fields[..] {
        [_, ref last] => inside && names_squares(last),
        [_, _, ref last] if inside => names_squares(last) || is_terse && !is_time,
        [_, _, ref last] => names_squares(last) && is_terse && !line.text.contains(": "),
        [_, second, _, _] if !inside && second.text.contains(' ') => false,
        [_, _, ref third, ref last] => {
            names_squares(last) || names_squares(third) || is_terse && !is_time
        }
        _ => false,
    }
}
