//! What can be said of a definition before its rules are worked out.

use std::collections::HashMap;

use super::context::Context;
use crate::diagnostic::{Diagnostic, Span};
use crate::diagram::parameter::{self, ADDRESS_PARTS};
use crate::diagram::{Definition, Parameter, Token};
use crate::findings::quoted;
use crate::limits;

/// What can be written in place of a parameter whose working is not known.
const NEAREST: [(&str, &str); 3] = [
    (
        "tradeThreshold",
        "`bridge=BRQ` lifts the ban of `protected` for a move that also takes one of these types",
    ),
    ("contageous", "an ID in the `captureMatrix` turns a piece into that type when it captures"),
    ("fastCastle", "give the king a `pO` term for each distance, as in `KispO1ispO2ispO3`"),
];

/// Refuses a definition that has no types, or too much of something.
pub fn measure(definition: &Definition) -> Result<(), Diagnostic> {
    let mut types = definition.pieces.iter().filter(|line| !line.is_hole());
    if types.clone().next().is_none() {
        let help = "a definition needs a line for each piece, such as `king:K:KisO2:king:e1`";
        return Err(Diagnostic::error("no-pieces", "there is no piece line here").help(help));
    }
    if let Some(surplus) = types.nth(limits::TYPES) {
        return Err(
            limits::exceeded("there are more piece types", limits::TYPES).at(surplus.line.span())
        );
    }
    let fits = |text: Token, what: &str, limit: usize| match text.text.len() > limit {
        true => {
            Err(limits::exceeded(&format!("this {what} has more bytes"), limit).at(text.span()))
        }
        false => Ok(()),
    };
    for line in &definition.pieces {
        fits(line.id, "ID", limits::ID_BYTES)?;
        fits(line.name, "name", limits::NAME_BYTES)?;
        fits(line.image, "image", limits::NAME_BYTES)?;
    }
    definition
        .parameters
        .iter()
        .filter(|given| ADDRESS_PARTS.contains(&given.name))
        .try_for_each(|given| fits(given.value, "value", limits::NAME_BYTES))
}

/// Reports the lines that a later one overrules, and those that the model cannot follow.
pub fn report_idle_lines(context: &mut Context, definition: &Definition) {
    let mut seen: HashMap<&str, &Parameter> = HashMap::new();
    for given in &definition.parameters {
        if let Some(earlier) = seen.insert(given.name, given)
            && earlier.value.text != given.value.text
            && !parameter::adds_up(given.name)
            && !parameter::COSMETIC.contains(&given.name)
            && (earlier.pieces_above == given.pieces_above
                || !parameter::PER_PIECE.contains(&given.name))
        {
            let message = format!("this replaces the earlier line {}", quoted(earlier.line.text));
            let twice = match parameter::states_rule(given.name) {
                true => Diagnostic::error("repeated-parameter", message),
                false => Diagnostic::warning("repeated-parameter", message),
            };
            context.report(twice.at(given.line.span()).help("keep one of the two"));
        }
    }
    let set = |context: &Context, name: &str| {
        context.given(name).filter(|given| given.value.text != "0").map(|given| given.line.span())
    };
    for name in parameter::UNDEFINED {
        let Some(span) = set(context, name) else { continue };
        match NEAREST.iter().find(|(known, _)| known == name) {
            Some((_, nearest)) => context.undefined_near(*name, span, nearest),
            None => context.undefined(*name, span),
        }
    }
    if let Some(span) = set(context, "zonal") {
        report_script(context, "BadZone", span);
    }
    for name in ["spellZone", "trackPieces", "trackedTypes"] {
        if let Some(span) = set(context, name).filter(|_| context.given("spell").is_none()) {
            let message = format!("`{name}` does nothing, since there is no spell");
            let idle = Diagnostic::error("idle-extension", message).at(span);
            context.report(idle.help("add a line such as `spell=freeze`, or remove this one"));
        }
    }
    if let Some(span) = set(context, "fileOffset") {
        let message =
            "`fileOffset` only changes the Diagram's labels; here the first file is always `a`";
        context.report(Diagnostic::note("file-offset", message).at(span));
    }
}

/// A function of the page holds rules that the definition lacks.
pub fn report_script(context: &mut Context, function: &str, span: Span) {
    let nearest = "restate its rules with `morph` or `captureMatrix`, and delete the script";
    context.undefined_near(format!("the page's script {}", quoted(function)), span, nearest);
}

/// Other text after a value becomes part of every image's address.
pub fn report_remarks(context: &mut Context, definition: &Definition) {
    for given in definition.parameters.iter().filter(|given| ADDRESS_PARTS.contains(&given.name)) {
        // A folder's name may have a space in it.
        let openers: &[&str] = if given.name == "graphicsDir" { &[" ("] } else { &[" "] };
        let is_folder = given.name == "graphicsDir" && given.value.text.ends_with('/');
        let start = openers.iter().filter_map(|opener| given.value.text.find(opener)).min();
        if let Some(start) = start.filter(|_| !is_folder) {
            let remark = given.value.skip(start).trim();
            let message = format!("{} becomes part of each image's address", quoted(remark.text));
            let fault = Diagnostic::warning("text-after-value", message).at(remark.span());
            context.report(fault.help("start a remark with ` //`; write a wanted space as `%20`"));
        }
    }
}
