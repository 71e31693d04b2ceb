//! Who is royal at the start.

use super::name;
use crate::diagnostic::Diagnostic;
use crate::model::{Color, Variant};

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
