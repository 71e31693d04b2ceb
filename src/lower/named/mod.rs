//! The lines that state rules by name. They fill the tables that `morph` and `captureMatrix` do.

mod arrivals;
mod captures;
mod examples;
mod moves;
mod pairs;
mod zone;

pub use examples::examples;
pub use moves::add_moves;
pub use pairs::add_pairs;
pub use zone::prefer_zone;

use super::context::Context;
use super::ids::Ids;
use super::regions::Regions;
use crate::diagnostic::Diagnostic;
use crate::diagram::named::NamedRule;
use crate::diagram::{Definition, Parameter, Token};
use crate::findings::quoted;
use crate::limits;
use crate::model::{Board, Glossary, PieceType, Promotion};

/// A line whose fields could be read.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub given: Parameter<'a>,
    pub rule: NamedRule<'a>,
}

pub fn read<'a>(context: &mut Context, definition: &Definition<'a>) -> Vec<Line<'a>> {
    let line = |given: &Parameter<'a>| {
        let rule = NamedRule::parse(given)?.map_err(|fault| context.report(fault)).ok()?;
        Some(Line { given: *given, rule })
    };
    let mut lines: Vec<_> = definition.parameters.iter().filter_map(line).collect();
    if let Some(surplus) = lines.get(limits::NAMED_LINES) {
        let refusal = limits::exceeded("more lines state rules by name", limits::NAMED_LINES);
        context.report(refusal.at(surplus.given.line.span()));
        lines.clear();
    }
    if let Some(first) = lines.first() {
        context.extension("a line that states a rule by name", first.given.line.span());
    }
    lines
}

/// The name and list of each group.
pub fn groups<'a>(lines: &[Line<'a>]) -> Vec<(Token<'a>, Token<'a>)> {
    let group = |line: &Line<'a>| match line.rule {
        NamedRule::Group { name, pieces } => Some((name, pieces)),
        _ => None,
    };
    lines.iter().filter_map(group).collect()
}

/// The name and list of each region.
pub fn regions<'a>(lines: &[Line<'a>]) -> Vec<(Token<'a>, Token<'a>)> {
    let region = |line: &Line<'a>| match line.rule {
        NamedRule::Region { name, squares } => Some((name, squares)),
        _ => None,
    };
    lines.iter().filter_map(region).collect()
}

/// What the names in a line refer to.
pub struct Names<'a> {
    pub ids: &'a Ids,
    pub regions: &'a Regions<'a>,
    pub board: &'a Board,
}

/// The types must have their morphs and matrix rows by now.
pub fn lower(
    context: &mut Context,
    lines: &[Line],
    names: &Names,
    promotion: &mut Promotion,
    types: &mut [PieceType],
) {
    captures::lower(context, lines, names.ids, types);
    arrivals::lower(context, lines, names, promotion, types);
    pairs::keep_chess_zone(context, names.board, promotion, types);
}

/// The error of a line that gives `case` an effect, when another line or a table gives it another.
fn conflict(line: &Line, case: &str, other: Option<&Line>, table: &str) -> Diagnostic {
    let other = other.map_or(table.to_owned(), |other| quoted(other.given.line.text));
    Diagnostic::error(
        "conflicting-rules",
        format!("this line and {other} both say what happens when {case}"),
    )
    .at(line.given.line.span())
    .help("take that case out of one of the two; in a list, `-` takes a piece or a square out")
}

/// What each group and region stands for.
pub fn glossary(lines: &[Line], ids: &Ids, known: &Regions) -> Glossary {
    let region =
        |(name, _): (Token, _)| Some((name.text.to_owned(), known.named(name.text)?.clone()));
    let group = |(name, _): (Token, _)| {
        (name.text.to_owned(), ids.labelled(name.text).iter().copied().collect())
    };
    Glossary {
        regions: regions(lines).into_iter().filter_map(region).collect(),
        groups: groups(lines).into_iter().map(group).collect(),
    }
}
