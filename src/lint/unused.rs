//! Types and choices that can never come into play.

use std::collections::BTreeSet;

use super::name;
use crate::diagnostic::Diagnostic;
use crate::findings::quoted;
use crate::model::{ChoiceTarget, TypeId, Usage, Variant};

pub fn types(variant: &Variant, usage: &Usage) -> impl Iterator<Item = Diagnostic> {
    variant.type_ids().filter(|kind| !usage.on_board.contains(kind) && !variant.is_counting_twin(*kind)).map(|kind| {
        let (why, help) = match usage.in_hand.contains(&kind) {
            true => (
                "it is in hand, but nothing brings it onto the board",
                "add the drop term `@` to its move, or name it in `promoChoice` with a `*` or in `gate`",
            ),
            false => (
                "it has no starting square, and nothing turns into it",
                "give it a square, or let a piece promote or morph into it; otherwise remove the line",
            ),
        };
        let message = format!("{} can never appear: {why}", name(variant, kind));
        Diagnostic::warning("unused-type", message).at(variant[kind].span).help(help)
    })
}

/// A `*X` for which no type with the ID X is ever in hand.
pub fn hand_choices(variant: &Variant, usage: &Usage) -> impl Iterator<Item = Diagnostic> {
    let id = |kind: &TypeId| variant[*kind].id.as_str();
    let held: BTreeSet<&str> = usage.in_hand.iter().map(id).collect();
    let choices = variant.promotion.sets.iter().flatten().filter(|choice| choice.from_hand);
    let wanted: BTreeSet<&str> = choices
        .filter_map(|choice| match choice.target {
            ChoiceTarget::Type(kind) => Some(id(&kind)),
            ChoiceTarget::Promoted => None,
        })
        .collect();
    wanted.into_iter().filter(move |id| !held.contains(id)).filter_map(|id| {
        let message = format!("{} can never be chosen: no such piece is ever in hand", quoted(&format!("*{id}")));
        let help = "set `holdingsType=1` to get captured pieces back, or give a starting number in its line's sixth field";
        Some(Diagnostic::warning("never-in-hand", message).at(variant.sources.of("promoChoice").or(variant.sources.of("promote"))?).help(help))
    })
}
