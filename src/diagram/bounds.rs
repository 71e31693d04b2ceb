//! Where a definition starts and ends, in a text that has no element to say so.

use std::collections::HashSet;

use super::line::{Kind, Line};
use super::{Token, lines, parameter};
use crate::diagnostic::{Diagnostic, Span};
use crate::findings::Findings;

/// The definitions that `text` holds one below the other; most often just itself.
///
/// A new one sets a parameter again below the pieces, and then names one of those pieces again.
pub fn definitions(text: Token<'_>) -> Vec<Token<'_>> {
    let lines = lines::read(text, &mut Findings::default()).unwrap_or_default();
    let entries: Vec<&Line> = lines.iter().filter(|line| line.is_entry()).collect();
    let is_piece = |line: &Line| matches!(line.kind, Kind::Piece(_));
    let runs: Vec<_> = entries.chunk_by(|one, next| is_piece(one) == is_piece(next)).collect();

    let (mut parts, mut rest) = (Vec::new(), text);
    let mut seen: HashSet<Name> = HashSet::new();
    for (index, &run) in runs.iter().enumerate() {
        let repeats = |line: &&Line| name(line).is_some_and(|name| seen.contains(&name));
        let mut kept = run;
        if index > 0
            && !is_piece(run[0])
            && let Some(repeated) = run.iter().position(repeats)
            && runs.get(index + 1).is_some_and(|pieces| pieces.iter().any(repeats))
            && let Some(&last_piece) = runs[index - 1].last()
            && let Some(first) = first_of_new(last_piece, &run[..=repeated])
        {
            let end = run[..first].last().unwrap_or(&last_piece);
            parts.push(rest.through(end.text));
            (rest, kept) = (run[first].text.through(text), &run[first..]);
            seen = HashSet::new();
        }
        seen.extend(kept.iter().filter_map(|line| name(line)));
    }
    parts.push(rest);
    parts
}

/// What a definition has only once.
#[derive(PartialEq, Eq, Hash)]
enum Name {
    Parameter(&'static str),
    Piece(String),
}

fn name(line: &Line) -> Option<Name> {
    match &line.kind {
        Kind::Parameter { name, .. } => {
            let may_repeat =
                parameter::ADD_UP.contains(name) || parameter::PER_PIECE.contains(name);
            (!may_repeat).then_some(Name::Parameter(name))
        }
        Kind::Piece(piece) if !piece.is_hole() => Some(Name::Piece(piece.name.text.to_lowercase())),
        _ => None,
    }
}

/// Which of these parameters, of which the last is a repeat, opens the new definition.
/// `None` if nothing shows whose the earlier ones are.
fn first_of_new(last_piece: &Line, parameters: &[&Line]) -> Option<usize> {
    let above = std::iter::once(last_piece).chain(parameters.iter().copied());
    let gaps: Vec<Token> =
        above.zip(parameters).map(|(above, line)| above.text.between(line.text)).collect();
    let breaks = |gap: &Token| gap.text.matches('\n').count();
    let widest = gaps.iter().map(breaks).max()?;
    let is_even = gaps.iter().all(|gap| breaks(gap) == widest);
    let by_prose = gaps.iter().rposition(|gap| !gap.trim().is_empty());
    let by_spacing = gaps.iter().rposition(|gap| breaks(gap) == widest);
    by_prose.or(by_spacing.filter(|_| !is_even || gaps.len() == 1))
}

/// The lines of a page's `text` in its only listing, with the entries that adjoin them.
/// Entries elsewhere on the page are reported.
pub fn around_listing<'a>(
    text: Token<'a>,
    listing: Span,
    findings: &mut Findings,
) -> Option<Token<'a>> {
    let lines = lines::read(text, &mut Findings::default()).ok()?;
    let is_listed = |line: &Line| (listing.start..listing.end).contains(&line.text.span().start);
    let (first, last) = (lines.iter().position(is_listed)?, lines.iter().rposition(is_listed)?);
    let first = first - lines[..first].iter().rev().take_while(|line| line.is_entry()).count();
    let last = last + lines[last + 1..].iter().take_while(|line| line.is_entry()).count();
    let outside = lines[..first].iter().chain(&lines[last + 1..]).filter(|line| line.is_entry());
    findings.extend(outside.map(|line| {
        let message = "this line stands apart from the listing of the definition, so it is skipped";
        let fault = Diagnostic::warning("outside-listing", message).at(line.text.span());
        fault.help("if it belongs to the definition, move it into the listing")
    }));
    Some(lines[first].text.through(lines[last].text))
}
