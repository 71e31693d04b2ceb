//! The parameters that say how a game ends.

use super::context::Context;
use super::ids::Ids;
use crate::diagnostic::Diagnostic;
use crate::diagram::Parameter;
use crate::findings::quoted;
use crate::model::{ByColor, Ending, RoyalLoss, Stalemate};

pub fn lower(context: &mut Context, ids: &Ids) -> Ending {
    let extinction = context.number("extinction", -3..=3).unwrap_or(3);
    let loss = |bit: i32| if extinction & bit == 0 { RoyalLoss::Any } else { RoyalLoss::Last };
    let succession = context.given("succession").filter(|given| given.value.text != "0");
    Ending {
        royal_loss: ByColor { white: loss(1), black: loss(2) },
        stalemate: stalemate(context),
        repetition: limit(context, "repetition", "`repetition=`", 3),
        move_limit: limit(context, "moveLimit", "`moveLimit=`", 100),
        check_limit: limit(context, "checkLimit", "`checkLimit=`", 0),
        successor: succession.and_then(|given| ids.one(context, given.value)),
    }
}

fn stalemate(context: &mut Context) -> Stalemate {
    let Some(Parameter { value, .. }) = context.last("stalemate") else { return Stalemate::Draw };
    match value.text.to_lowercase().as_str() {
        "draw" => Stalemate::Draw,
        "win" | "wins" => Stalemate::Win,
        "loss" | "lose" | "loses" => Stalemate::Loss,
        _ => {
            let message = format!("`stalemate` cannot be {}", quoted(value.text));
            let help = "write `draw`, `win` or `loss`, for the side that stalemates";
            context.report(Diagnostic::error("unknown-value", message).at(value.span()).help(help));
            Stalemate::Draw
        }
    }
}

fn limit(context: &mut Context, name: &str, spelling: &'static str, default: u32) -> Option<u32> {
    if let Some(given) = context.last(name) {
        context.extension(spelling, given.line.span());
    }
    Some(context.number(name, 0..=1_000_000).unwrap_or(default)).filter(|&limit| limit > 0)
}
