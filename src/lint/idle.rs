//! Rules that are stated, but that have nothing to act on.

use super::is_plain_leaps;
use crate::diagnostic::Diagnostic;
use crate::model::{Color, Placement, Term, Variant};
use crate::rule::{Rule, Scope};

pub fn extensions(scope: &Scope) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for &rule in Rule::ALL {
        let (variant, descriptor) = (scope.variant, rule.descriptor());
        let Some((why, help)) = descriptor.idle else { continue };
        for &(parameter, value) in &descriptor.parameters {
            let is_idle = |_: &_| value.is_on(variant) && !scope.has(rule);
            found.extend(variant.sources.of(parameter).filter(is_idle).map(|span| {
                let message = format!("`{parameter}` does nothing, since {why}");
                let help = format!("{help}, or remove this line");
                Diagnostic::error("idle-extension", message).at(span).help(help)
            }));
        }
    }
    found
}

pub fn succession(scope: &Scope) -> Option<Diagnostic> {
    let is_idle = scope.variant.successor.is_some() && !scope.has(Rule::Succession);
    let span = scope.variant.sources.of("succession").filter(|_| is_idle)?;
    let message = "`succession` does nothing, since no royal has a move to change places";
    let help = "add `dU` to the royal's move, or remove this line";
    Some(Diagnostic::error("idle-extension", message).at(span).help(help))
}

/// A `swap` that finds no partner in the setup, and a `move` that leads from its squares to no other.
pub fn moves(variant: &Variant) -> Vec<Diagnostic> {
    let (board, mut found) = (&variant.board, Vec::new());
    let mut report = |span, why: &str, help: &str| {
        let idle = Diagnostic::error("idle-extension", format!("this does nothing, since {why}"));
        found.push(idle.at(span).help(format!("{help}, or remove this line")));
    };
    let swaps = variant.privileges.iter().enumerate().filter(|(_, own)| own.partners.is_some());
    for (number, swap) in swaps.filter(|_| variant.shuffle.is_none()) {
        let is_linked = |put: &Placement| {
            let terms = variant[put.piece.kind].terms.iter();
            let mut legs = terms
                .filter(|term| term.privilege.is_some_and(|id| usize::from(id.0) == number))
                .flat_map(Term::legs);
            legs.any(|leg| {
                let to = board.offset(put.square, leg.step.for_color(put.piece.color));
                let mut others =
                    variant.setup.pieces.iter().filter(|other| Some(other.square) == to);
                others.any(|other| swap.partners.iter().any(|all| all.contains(&other.piece.kind)))
            })
        };
        if !variant.setup.pieces.iter().any(is_linked) {
            let help = "give the leap to the partner in a third field, as in `: sD`";
            report(swap.span, "no partner starts where the swap leads", help);
        }
    }
    let mut seen = std::collections::HashSet::new();
    for term in variant.types.iter().flat_map(|piece| &piece.terms) {
        let (Some(from), Some(to)) = (&term.only_from, &term.only_to) else { continue };
        let joins = |color: Color| {
            let ends = |start| {
                term.legs().filter_map(move |leg| board.offset(start, leg.step.for_color(color)))
            };
            from.squares[color].iter().flat_map(ends).any(|end| to.squares[color].contains(end))
        };
        if is_plain_leaps(term) && seen.insert(term.span) && !Color::BOTH.into_iter().any(joins) {
            report(
                term.span,
                "it leads from none of its squares to one that it may end on",
                "correct the squares",
            );
        }
    }
    found
}
