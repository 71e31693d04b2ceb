//! The parameters of the whole game that their descriptors know how to read.

use std::collections::BTreeSet;

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::diagram::Token;
use crate::findings::quoted;
use crate::model::{ByColor, Condition, Ending, Endings, RoyalLoss, Switch, Verdict};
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
                    let is_on =
                        context.switch(name).is_some_and(|is_yes| is_yes != switch.is_ban());
                    switches.extend(is_on.then_some(switch));
                }
                Value::Count(condition) => match context.number(name, 0..=1_000_000) {
                    Some(0) => endings.remove(condition),
                    Some(count) => endings.entry(condition).count = count,
                    None => {}
                },
                Value::Verdict(condition) => {
                    let value = context.last(name).map(|given| given.value);
                    if let Some(verdict) =
                        value.and_then(|word| verdict(context, name, word, condition))
                    {
                        endings.entry(condition).verdict = verdict;
                    }
                }
                Value::Ending(condition) => {
                    if let Some(ending) = ending(context, name, condition) {
                        *endings.entry(condition) = ending;
                    }
                }
            }
        }
    }
    if endings.verdict(Condition::Stalemate) == Some(Verdict::Loss)
        && context.last("piecesLeft").is_none()
    {
        endings.entry(Condition::PiecesLeft).verdict = Verdict::Win;
    }
    (switches, endings)
}

fn verdict(
    context: &mut Context,
    name: &str,
    word: Token,
    condition: Condition,
) -> Option<Verdict> {
    let (written, verdicts) = (word.text.to_lowercase(), condition.verdicts());
    let meant = match written.as_str() {
        "wins" => "win",
        "lose" | "loses" => "loss",
        other => other,
    };
    let verdict = verdicts.iter().copied().find(|verdict| verdict.word() == meant);
    if verdict.is_none() {
        let side = match condition {
            Condition::PerpetualCheck => "the side that keeps checking",
            Condition::PiecesLeft => "the side with so few pieces",
            _ => "the side whose move ends the game",
        };
        let words: Vec<_> =
            verdicts.iter().map(|verdict| format!("`{}`", verdict.word())).collect();
        let message = format!("`{name}` cannot be {}", quoted(word.text));
        let fault = Diagnostic::error("unknown-value", message).at(word.span());
        context.report(fault.help(format!("write the result for {side}: {}", words.join(", "))));
    }
    verdict
}

fn ending(context: &mut Context, name: &str, condition: Condition) -> Option<Ending> {
    let value = context.last(name)?.value;
    let [count, word] = value.split(':').map(Token::trim).collect::<Vec<_>>()[..] else {
        let fault =
            Diagnostic::error("bad-fields", format!("`{name}` needs a number and a result"));
        context.report(fault.at(value.span()).help(format!("write them as in `{name}=1: loss`")));
        return None;
    };
    let count = context.number_in(count, &format!("the number in `{name}`"), 0..=1_000_000);
    Some(Ending { condition, verdict: verdict(context, name, word, condition)?, count: count? })
}

pub fn royal_loss(context: &mut Context) -> ByColor<RoyalLoss> {
    let extinction = context.number("extinction", -3..=3).unwrap_or(3);
    let loss = |bit: i32| if extinction & bit == 0 { RoyalLoss::Any } else { RoyalLoss::Last };
    ByColor { white: loss(1), black: loss(2) }
}
