//! The parameters of the whole game that their descriptors know how to read.

use std::collections::BTreeSet;

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::findings::quoted;
use crate::model::{ByColor, Condition, Endings, RoyalLoss, Switch, Verdict};
use crate::rule::{Rule, Value};

pub fn lower(context: &mut Context) -> (BTreeSet<Switch>, Endings) {
    let (mut switches, mut endings) = (BTreeSet::new(), Endings::default());
    for rule in Rule::ALL.iter().map(|rule| rule.descriptor()) {
        for &(name, value) in &rule.parameters {
            if let Some(given) = context.all(name).first().filter(|_| rule.is_extension) {
                context.extension(format!("`{name}=`"), given.line.span());
            }
            match value {
                // `marks` reads the lists of pieces, in the order of their lines.
                Value::Special | Value::Pieces(..) => {}
                Value::Switch(switch) => {
                    let stated = context.number(name, i32::MIN..=i32::MAX);
                    let is_on = stated.is_some_and(|value| (value == 0) == switch.is_ban());
                    switches.extend(is_on.then_some(switch));
                }
                Value::Count(condition) => match context.number(name, 0..=1_000_000) {
                    Some(0) => endings.remove(condition),
                    Some(count) => endings.entry(condition).count = count,
                    None => {}
                },
                Value::Verdict(condition) => {
                    if let Some(verdict) = verdict(context, name) {
                        endings.entry(condition).verdict = verdict;
                    }
                }
            }
        }
    }
    if endings.verdict(Condition::Stalemate) == Some(Verdict::Loss) {
        endings.entry(Condition::PiecesLeft).verdict = Verdict::Win;
    }
    (switches, endings)
}

fn verdict(context: &mut Context, name: &str) -> Option<Verdict> {
    let value = context.last(name)?.value;
    match value.text.to_lowercase().as_str() {
        "draw" => Some(Verdict::Draw),
        "win" | "wins" => Some(Verdict::Win),
        "loss" | "lose" | "loses" => Some(Verdict::Loss),
        _ => {
            let message = format!("`{name}` cannot be {}", quoted(value.text));
            let help = "write `draw`, `win` or `loss`, for the side whose move ends the game";
            context.report(Diagnostic::error("unknown-value", message).at(value.span()).help(help));
            None
        }
    }
}

pub fn royal_loss(context: &mut Context) -> ByColor<RoyalLoss> {
    let extinction = context.number("extinction", -3..=3).unwrap_or(3);
    let loss = |bit: i32| if extinction & bit == 0 { RoyalLoss::Any } else { RoyalLoss::Last };
    ByColor { white: loss(1), black: loss(2) }
}
