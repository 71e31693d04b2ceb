//! Finds the mistakes that the Diagram lets pass: rules that are well formed, but hardly meant.

mod barred;
mod castling;
mod conversion;
mod idle;
mod royals;
mod stuck;
mod terms;
mod unused;

use crate::diagnostic::{Diagnostic, Span};
use crate::findings::{Findings, quoted};
use crate::model::{Leg, Range, Term, TypeId, Variant, Wrap};
use crate::rule::Scope;

/// `variant` may be the draft of a definition with errors, which are in `findings`.
pub fn run(variant: &Variant, findings: &mut Findings) {
    let errors: Vec<Span> = findings.errors().filter_map(|error| error.span).collect();
    let scope = Scope::of(variant);
    let usage = &scope.usage;
    let mut found = Vec::new();
    found.extend(unused::types(variant, usage));
    found.extend(unused::hand_choices(variant, usage));
    found.extend(stuck::pawns(variant, usage));
    found.extend(castling::without_partner(variant));
    found.extend(castling::fast_gaps(variant));
    found.extend(idle::extensions(&scope));
    found.extend(idle::moves(variant));
    found.extend(idle::succession(&scope));
    found.extend(castling::unlike_the_diagram(variant));
    found.extend(barred::terms(variant));
    found.extend(terms::idle_apostrophes(variant));
    found.extend(terms::oblique_passages(variant));
    found.extend(conversion::missing(variant));
    found.extend(conversion::by_shade(variant));
    found.extend(royals::by_default(variant));
    found.extend(royals::blasted(&scope));
    found.extend(royals::uncrowned(&scope));
    found.extend(royals::in_check(variant));
    found.extend(royals::uncapturable(variant, usage));

    // What seems wrong with a piece whose line has an error most often follows from that error.
    let contains = |line: Span, part: Span| (line.start..=line.end).contains(&part.start);
    let lines = variant.types.iter().map(|piece| piece.span);
    let faulty: Vec<Span> =
        lines.filter(|&line| errors.iter().any(|&error| contains(line, error))).collect();
    let follows = |finding: &Diagnostic| {
        finding.span.is_some_and(|span| faulty.iter().any(|&line| contains(line, span)))
    };
    findings.extend(found.into_iter().filter(|finding| !follows(finding)));
}

fn name(variant: &Variant, kind: TypeId) -> String {
    quoted(&variant[kind].name)
}

/// Whether each move of the term is one leap, whose step alone tells where it ends.
fn is_plain_leaps(term: &Term) -> bool {
    let is_leap =
        |leg: &Leg| leg.range == Range::UpTo(1) && leg.wrap == Wrap::None && !leg.ends.relay;
    !term.paths().is_empty()
        && term.paths().iter().all(|path| matches!(&path[..], [leg] if is_leap(leg)))
}
