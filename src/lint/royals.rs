//! Who is royal at the start.

use super::name;
use crate::diagnostic::Diagnostic;
use crate::model::{Color, Piece, Square, Term, Variant};
use crate::rules;

/// The routes that may be traced to look for a check, so that reading a definition stays quick.
const MOST_ROUTES: u64 = 5_000_000;

/// Without `royal=` the last type is royal, which a line added at the end changes unnoticed.
pub fn by_default(variant: &Variant) -> Option<Diagnostic> {
    let last = variant.type_ids().last().filter(|_| variant.sources.of("royal").is_none())?;
    let king = variant.type_ids().find(|&kind| variant[kind].name == "king");
    let outcome = match Color::BOTH.into_iter().find(|&color| variant.royal_loss(color).is_none()) {
        Some(color) => format!("{} starts without one and so is never in check", color.name()),
        None if king.is_some() && variant[last].name != "king" => "the king is not".into(),
        None => return None,
    };
    let message =
        format!("{} is royal because its line is the last; {outcome}", name(variant, last));
    let help = format!("name the royal type, as in `royal={}`", king.unwrap_or(last).number());
    Some(Diagnostic::warning("royal-by-default", message).at(variant[last].span).help(help))
}

pub fn in_check(variant: &Variant) -> Vec<Diagnostic> {
    if work(variant) > MOST_ROUTES {
        let message = "the pieces have too many moves to test here whether a side starts in check";
        return vec![
            Diagnostic::note("check-not-tested", message)
                .help("`presetc moves` plays the starting position"),
        ];
    }
    let described = |(square, piece): (Square, Piece)| {
        format!("{} on {}", name(variant, piece.kind), variant.board.name(square))
    };
    let checks = rules::starting_checks(variant).into_iter().map(|check| {
        let (royal, attacker) = (described(check.target), described(check.attacker));
        let message =
            format!("{} starts in check: {attacker} attacks {royal}", check.target.1.color.name());
        let help = "change the setup or the attacker's move, unless the game is meant to start so";
        Diagnostic::warning("starts-in-check", message)
            .at(variant[check.attacker.1.kind].span)
            .help(help)
    });
    checks.collect()
}

/// A bound on the routes of all the pieces in the setup.
fn work(variant: &Variant) -> u64 {
    let routes: Vec<u64> = variant.types.iter().map(|piece| piece.routes(&variant.board)).collect();
    let most = routes.iter().copied().max().unwrap_or(0);
    let copied: Vec<u64> = variant
        .types
        .iter()
        .map(|piece| if piece.terms.iter().any(Term::copies) { most } else { 1 })
        .collect();
    let placed = variant.setup.pieces.iter().map(|placed| placed.piece.kind.index());
    placed.map(|kind| routes[kind].saturating_mul(copied[kind])).fold(0, u64::saturating_add)
}
