//! Tells parameters and piece lines from the prose around them.

use std::collections::HashSet;

use super::line::{Kind, Line, is_comment};
use super::strays::{self, Place};
use super::syntax::assignment;
use super::{Definition, Parameter, Token, margin, parameter, piece_faults, remark, run_on};
use crate::diagnostic::Diagnostic;
use crate::findings::Findings;
use crate::limits;

/// `None` if the text is past a limit.
pub fn parse<'a>(text: Token<'a>, findings: &mut Findings) -> Option<Definition<'a>> {
    let lines = read(text, findings).map_err(|refusal| findings.push(refusal)).ok()?;
    let first = lines.iter().position(Line::is_entry).unwrap_or(lines.len());
    let last = lines.iter().rposition(Line::is_entry).unwrap_or(0);

    let name = |line: &Line| match line.kind {
        Kind::Parameter { name, .. } => Some(name),
        _ => None,
    };
    let given: HashSet<&str> = lines.iter().filter_map(name).collect();
    let buried: Vec<_> = lines.iter().filter(|line| is_buried(line.text)).collect();
    if let ([first, _, ..], true) = (&buried[..], given.is_empty()) {
        findings.extend(prefix(first.text).map(margin::uneven));
    }

    let mut definition = Definition::default();
    for (index, line) in lines.iter().enumerate() {
        let place = match index {
            _ if (first..=last).contains(&index) => Place::Inside,
            _ if (first..=last + 2).contains(&(index + 1)) => Place::Adjoining,
            _ => Place::Apart,
        };
        let kind = match &line.kind {
            Kind::Wordy(kind) if place == Place::Inside => kind,
            kind => kind,
        };
        match *kind {
            Kind::Parameter { name, value } => {
                findings.extend(remark::doubt(name, value));
                let (line, pieces_above) = (line.text, definition.pieces.len());
                definition.parameters.push(Parameter { name, value, line, pieces_above });
            }
            Kind::Piece(ref piece) => {
                findings.extend(piece_faults::of(piece));
                if !(piece.name.is_empty() && piece.image.is_empty()) {
                    definition.pieces.push(**piece);
                }
            }
            _ => {
                let around = [lines[..index].last(), lines.get(index + 1)];
                let uneven = marked_parameter(line.text, place, &given);
                findings.extend(uneven.or_else(|| strays::explain(line, place, around, &given)));
            }
        }
    }
    Some(definition)
}

fn is_buried(line: Token) -> bool {
    !is_comment(line) && strays::buried(line).is_some()
}

/// What stands before the parameter that ends `line`.
fn prefix(line: Token<'_>) -> Option<Token<'_>> {
    Some(line.slice(0, 0).between(strays::buried(line)?).trim())
}

/// Skipping a parameter for its bullet would give another game, unless a plain line sets it too.
fn marked_parameter(line: Token, place: Place, given: &HashSet<&str>) -> Option<Diagnostic> {
    let name = parameter::known(assignment(strays::buried(line)?)?.0.text)?;
    let is_lost = (place != Place::Apart || given.is_empty()) && !given.contains(name);
    prefix(line)
        .filter(|_| is_lost && is_buried(line) && margin::is_marked_parameter(line))
        .map(margin::uneven)
}

/// The lines that are not empty, with those that ran together parted.
pub fn read<'a>(text: Token<'a>, findings: &mut Findings) -> Result<Vec<Line<'a>>, Diagnostic> {
    if text.text.len() > limits::DEFINITION_BYTES {
        return Err(limits::exceeded("the definition has more bytes", limits::DEFINITION_BYTES));
    }
    let mut with_pieces = text.text.lines().filter(|line| line.matches(':').count() >= 4);
    let (mut lines, is_alone) = (Vec::new(), with_pieces.nth(1).is_none());
    for line in text.split('\n').filter(|line| !line.is_empty()) {
        if line.text.len() > limits::LINE_BYTES {
            return Err(
                limits::exceeded("this line has more bytes", limits::LINE_BYTES).at(line.span())
            );
        }
        lines.extend(run_on::split(line, is_alone, findings));
        if lines.len() > limits::LINES {
            return Err(limits::exceeded("the definition has more lines", limits::LINES));
        }
    }
    Ok(lines.into_iter().map(Line::new).collect())
}
