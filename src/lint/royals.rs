//! Who is royal at the start, and whether that can matter.

use std::collections::BTreeSet;

use super::name;
use crate::diagnostic::Diagnostic;
use crate::engine;
use crate::model::{
    CaptureRow, Color, Encounter, Ends, Path, Piece, Square, Term, TermKind, TypeId, TypeSet,
    Usage, Variant,
};
use crate::rule::{Rule, Scope};

/// The routes that may be traced to look for a check, so that reading a definition stays quick.
const MOST_ROUTES: u64 = 5_000_000;

/// Without `royal=` the last type is royal, which a line added at the end changes unnoticed.
pub fn by_default(variant: &Variant) -> Option<Diagnostic> {
    let last = variant.type_ids().last().filter(|_| variant.sources.of("royal").is_none())?;
    let is_king = |&kind: &TypeId| {
        variant[kind].name == "king" || variant[kind].name == "general" && variant[kind].id == "K"
    };
    let king = variant.type_ids().find(is_king).filter(|_| !is_king(&last));
    let lacking: Vec<Color> =
        Color::BOTH.into_iter().filter(|&color| variant.royal_loss(color).is_none()).collect();
    let outcome = match (king, &lacking[..]) {
        (Some(king), _) => format!("{} is not", name(variant, king)),
        (None, []) => return None,
        (None, [color]) => format!("{} starts without one and so is never in check", color.name()),
        (None, _) => "neither side starts with one, so there is no check".into(),
    };
    let message =
        format!("{} is royal because its line is the last; {outcome}", name(variant, last));
    let is_held = variant[last].hand != Default::default();
    let finding = match king.is_some() || lacking.len() == 2 && !(is_king(&last) && is_held) {
        true => Diagnostic::error("royal-by-default", message),
        false => Diagnostic::warning("royal-by-default", message),
    };
    let advice = match is_king(&last) {
        true => "give it a square in the fifth field".to_owned(),
        false => format!("name the royal type, as in `royal={}`", king.unwrap_or(last).number()),
    };
    let help = format!("{advice}, or write `royal=0` for none");
    Some(finding.at(variant[last].span).help(help))
}

/// With blasts, the general check rule counts a blast beside the royal, which few games intend.
pub fn blasted(scope: &Scope) -> Option<Diagnostic> {
    let is_stated = scope.variant.sources.of("atomicCheck").is_some();
    let (_, span) =
        scope.uses(Rule::Blast).next().filter(|_| scope.has(Rule::Check) && !is_stated)?;
    let message = "a threat to blow up the royal by a capture beside it counts as check here";
    let help = "add `atomicCheck=1` for check as in Atomic Chess, or `atomicCheck=0` to keep this";
    Some(Diagnostic::warning("blast-gives-check", message).at(span?).help(help))
}

/// A side whose only royal type turns into a common one can never be mated again.
pub fn uncrowned(scope: &Scope) -> Option<Diagnostic> {
    let variant = scope.variant;
    let royals = Vec::from_iter(scope.kinds().filter(|&kind| variant[kind].royal));
    let &[royal] = &royals[..] else { return None };
    let common = scope.encounters(royal).find_map(|entry| match entry {
        Encounter::Become(other) if !variant[other].royal => Some(other),
        _ => None,
    })?;
    let message = format!(
        "{} can become {}, and its side then plays on with no royal",
        name(variant, royal),
        name(variant, common)
    );
    let help = format!("if that is not meant, leave it out, as in `all, -{}`", variant[royal].id);
    Some(Diagnostic::warning("royal-changes", message).at(variant[royal].span).help(help))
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
    let checks = engine::starting_checks(variant).into_iter().map(|check| {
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

/// A royal that nothing can take off the board is never in check, so mate cannot end the game.
pub fn uncapturable(variant: &Variant, usage: &Usage) -> Vec<Diagnostic> {
    let starting = variant.setup.pieces.iter().map(|put| put.piece);
    let royals: BTreeSet<Piece> = starting.filter(|piece| variant[piece.kind].royal).collect();
    let kinds = || usage.on_board.iter().copied();
    let rows = kinds().flat_map(|kind| &variant[kind].captures);
    let blasts = rows.flat_map(CaptureRow::entries).any(|entry| entry == Encounter::Blast);
    let takers: Vec<_> = kinds()
        .flat_map(|kind| variant[kind].terms.iter().map(move |term| (kind, term)))
        .filter(|(_, term)| may_remove_a_royal(term))
        .collect();
    let is_safe = |&royal: &Piece| {
        let is_banned = |&(kind, term): &(TypeId, &Term)| {
            let entry = variant.encounter(Piece { color: !royal.color, kind }, Some(royal));
            !term.exempt && matches!(entry, Encounter::NoCapture | Encounter::NoCaptureOrHop)
        };
        // A copied move escapes the bans of the type that it is copied from.
        let is_copied = || kinds().any(|kind| variant[kind].terms.iter().any(Term::copies));
        let is_shielded = takers.is_empty() || takers.iter().all(is_banned) && !is_copied();
        !blasts && (variant[royal.kind].iron || is_shielded)
    };
    let safe: TypeSet = royals.into_iter().filter(is_safe).map(|royal| royal.kind).collect();
    let warning = |kind: TypeId| {
        let message = format!(
            "no move can take {} off the board, so it is never in check and cannot be mated",
            name(variant, kind)
        );
        let help = "a capture with `u` only moves its victim, and `iron` and the matrix ban captures; \
                    add a term that checks, such as `kQ`, or write `royal=0` for a game without mate";
        Diagnostic::warning("uncapturable-royal", message).at(variant[kind].span).help(help)
    };
    safe.into_iter().map(warning).collect()
}

/// Errs on the side of "may": only a victim that is sure to be unloaded again is not removed.
fn may_remove_a_royal(term: &Term) -> bool {
    let takes_royal = |ends: Ends| ends.enemy.includes(true);
    let removes = |path: &Path| {
        let mut capturing = (0..path.len()).filter(|&index| path[index].ends.captures());
        let is_unloaded = match (capturing.next(), capturing.next()) {
            (Some(only), None) => path[..=only].iter().any(|leg| leg.unloads) && !may_return(path),
            _ => false,
        };
        !is_unloaded && path.iter().any(|leg| takes_royal(leg.ends))
    };
    matches!(term.kind, TermKind::Anywhere(ends) if takes_royal(ends))
        || term.paths().iter().any(removes)
}

/// A victim is not unloaded on the square where the move ends.
fn may_return(path: &Path) -> bool {
    path.iter().any(|leg| leg.step != path[0].step)
}
