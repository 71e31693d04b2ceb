//! Which of a page's listings hold a definition, and how much of it.

use super::line::{Kind, Line};
use super::{Token, is_square_list, lines, parameter};
use crate::diagnostic::{Diagnostic, Span};
use crate::findings::Findings;

/// Whether `text` sets up a piece. A quotation with a time and an address in it has the colons too.
pub fn sets_up_piece(text: Token) -> bool {
    let is_placed = |line: &Line| match &line.kind {
        Kind::Piece(piece) => !piece.squares.is_empty() && is_square_list(piece.squares),
        _ => false,
    };
    // A text that is past a limit is refused later.
    lines::read(text, &mut Findings::default()).map_or(true, |lines| lines.iter().any(is_placed))
}

/// The lines of a page's `text` in its only listing, with the entries that adjoin them.
/// Entries elsewhere on the page are reported.
///
/// A listing that opens with a piece has its parameters elsewhere, so then all of `text` counts.
pub fn around<'a>(text: Token<'a>, listing: Span, findings: &mut Findings) -> Option<Token<'a>> {
    let lines = lines::read(text, &mut Findings::default()).ok()?;
    let is_listed = |line: &Line| (listing.start..listing.end).contains(&line.text.span().start);
    let (first, last) = (lines.iter().position(is_listed)?, lines.iter().rposition(is_listed)?);
    let opening = lines[first..].iter().find(|line| line.is_entry())?;
    if matches!(opening.kind, Kind::Piece(_)) {
        return Some(text);
    }
    let above = lines[..first].iter().rev().take_while(|line| line.is_entry());
    let below = lines[last + 1..].iter().take_while(|line| line.is_entry());
    let (first, last) = (first - above.clone().count(), last + below.clone().count());
    let parameters = above.chain(below).filter(|line| matches!(line.kind, Kind::Parameter { .. }));
    findings.extend(parameters.map(|line| {
        let message = "this parameter is next to the listing of the definition, and counts with it";
        let fault = Diagnostic::warning("unclear-line", message).at(line.text.span());
        fault.help("move it into the listing, or remove it if it does not belong")
    }));
    let outside = lines[..first].iter().chain(&lines[last + 1..]).filter(|line| line.is_entry());
    findings.extend(outside.map(|line| {
        let message = "this line stands apart from the listing of the definition";
        let fault = match line.kind {
            Kind::Parameter { name, .. } if !parameter::states_rule(name) => {
                Diagnostic::warning("outside-listing", message)
            }
            _ => Diagnostic::error("outside-listing", message),
        };
        fault
            .at(line.text.span())
            .help("move it into the listing, or remove it if it does not belong")
    }));
    Some(lines[first].text.through(lines[last].text))
}

/// The entries that stand right above or below the element of a page's only diagram.
pub fn beside(text: Token, diagram: Span) -> Vec<Diagnostic> {
    let lines = lines::read(text, &mut Findings::default()).unwrap_or_default();
    let above = lines.iter().rfind(|line| line.text.span().end <= diagram.start);
    let below = lines.iter().find(|line| line.text.span().start >= diagram.end);
    let fault = |line: &Line| {
        Diagnostic::error("outside-listing", "this line stands outside the diagram's element")
            .at(line.text.span())
            .help("move it into the element, or remove it if it does not belong")
    };
    above.into_iter().chain(below).filter(|line| line.is_entry()).map(fault).collect()
}
