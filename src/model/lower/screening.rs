//! What can be said of a definition before its rules are worked out.

use std::collections::HashMap;

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::diagram::{Definition, Parameter, Token, parameter};
use crate::findings::quoted;
use crate::limits;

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
    let is_address = |given: &&Parameter| {
        ["graphicsDir", "graphicsType", "whitePrefix", "blackPrefix"].contains(&given.name)
    };
    definition
        .parameters
        .iter()
        .filter(is_address)
        .try_for_each(|given| fits(given.value, "value", limits::NAME_BYTES))
}

/// Reports the lines that a later one overrules, and those that the model cannot follow.
pub fn report_idle_lines(context: &mut Context, definition: &Definition) {
    const ADD_UP: [&str; 6] =
        ["royal", "iron", "protected", "counterStrike", "antiTrade", "baring"];
    const PER_PIECE: [&str; 3] = ["morph", "symmetry", "graphicsType"];
    let mut seen: HashMap<&str, &Parameter> = HashMap::new();
    for given in &definition.parameters {
        if let Some(earlier) = seen.insert(given.name, given)
            && earlier.value.text != given.value.text
            && !ADD_UP.contains(&given.name)
            && !parameter::COSMETIC.contains(&given.name)
            && (earlier.pieces_above == given.pieces_above || !PER_PIECE.contains(&given.name))
        {
            let message = format!("this replaces the earlier line {}", quoted(earlier.line.text));
            let twice = Diagnostic::warning("repeated-parameter", message).at(given.line.span());
            context.report(twice.help("keep one of the two"));
        }
    }
    let set = |context: &Context, name: &str| {
        context.given(name).filter(|given| given.value.text != "0").map(|given| given.line.span())
    };
    for name in parameter::UNDEFINED {
        if let Some(span) = set(context, name) {
            context.undefined(*name, span);
        }
    }
    if let Some(span) = set(context, "zonal") {
        context.report(crate::diagram::page_script("BadZone").at(span));
    }
    if let Some(span) = set(context, "fileOffset") {
        let message =
            "`fileOffset` only changes the Diagram's labels; here the first file is always `a`";
        context.report(Diagnostic::note("file-offset", message).at(span));
    }
}
