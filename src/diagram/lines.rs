//! Tells parameters and piece lines from the prose around them.

use super::line::{Kind, Line};
use super::strays::{self, Place, Stray};
use super::{Definition, Parameter, Token, piece_faults, run_on};
use crate::diagnostic::Diagnostic;
use crate::findings::Findings;
use crate::limits;

/// `None` if the text is past a limit.
pub fn parse<'a>(text: Token<'a>, findings: &mut Findings) -> Option<Definition<'a>> {
    let lines = read(text, findings).map_err(|refusal| findings.push(refusal)).ok()?;
    let first = lines.iter().position(Line::is_entry).unwrap_or(lines.len());
    let last = lines.iter().rposition(Line::is_entry).unwrap_or(0);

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
                let (above, below) = (lines[..index].last(), lines.get(index + 1));
                findings.extend(strays::explain(&Stray { line, place, above, below }));
            }
        }
    }
    Some(definition)
}

/// The lines that are not empty, with those that ran together parted.
pub fn read<'a>(text: Token<'a>, findings: &mut Findings) -> Result<Vec<Line<'a>>, Diagnostic> {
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
    Ok(lines.into_iter().map(Line::new).collect())
}
