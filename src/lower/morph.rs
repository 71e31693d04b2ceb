//! `morph=`: what happens to a type on each square.

use super::context::Context;
use super::frame::Symmetry;
use super::ids::Ids;
use super::table::{self, Cells, Shape};
use crate::diagnostic::Diagnostic;
use crate::diagram::{Parameter, Token, morph_rows};
use crate::findings::quoted;
use crate::model::{Arrival, Board, ByColor, Color, Morph, Square, TypeId};

/// What the symbols of one type's morph refer to.
pub struct Owner<'a> {
    pub kind: TypeId,
    pub symmetry: Symmetry,
    /// What `+` makes of it.
    pub promoted: Option<TypeId>,
    pub ids: &'a Ids,
    pub sets: usize,
}

/// The morph, unless it is empty, and whether it holds a `+`.
pub fn lower(
    context: &mut Context,
    line: &Parameter,
    owner: &Owner,
    board: &Board,
) -> (Option<Morph>, bool) {
    let shape = Shape {
        rows: board.ranks.into(),
        columns: board.files.into(),
        rows_because: format!("the board has {} ranks", board.ranks),
        columns_because: format!("the board has {} files", board.files),
    };
    let table = table::lay_out(context, morph_rows(line.value), &shape);
    let mut rows: Vec<Vec<(Arrival, usize)>> = Vec::new();
    for copies in table.chunk_by(std::rc::Rc::ptr_eq) {
        let row = rank(context, &copies[0], owner, shape.columns);
        let counted = row.chunk_by(Arrival::eq).map(|same| (same[0], same.len()));
        rows.extend(std::iter::repeat_n(counted.collect(), copies.len()));
    }
    let promotes = table.iter().flat_map(|cells| &cells.runs).any(|(symbol, _)| symbol.text == "+");
    if rows.iter().flatten().all(|&(arrival, _)| arrival == Arrival::Nothing) {
        return (None, promotes);
    }
    let squares = ByColor::from_fn(|color| {
        let is_turned = color == Color::Black && owner.symmetry == Symmetry::Rotate;
        let of_rank = |rank| {
            let depth = board.depth(color, Square { file: 0, rank });
            match rows.get(usize::from(depth) - 1).filter(|row| !row.is_empty()) {
                Some(row) if is_turned => row.iter().rev().copied().collect(),
                Some(row) => row.clone(),
                None => vec![(Arrival::Nothing, shape.columns)],
            }
        };
        (0..board.ranks).flat_map(of_rank).collect()
    });
    (Some(Morph { squares, confined_to: None, span: line.line.span() }), promotes)
}

/// An entry for each file, or none at all.
fn rank(context: &mut Context, cells: &Cells, owner: &Owner, files: usize) -> Vec<Arrival> {
    let span = cells.text.span();
    if (2..files).contains(&cells.width) {
        context.recalled("a short morph row, which is repeated", span);
        if !files.is_multiple_of(cells.width) {
            let message = format!(
                "this row has {} entries, but the board has {files} files, so it starts over to fill the rank",
                cells.width
            );
            let help =
                format!("write {files} entries, or one for the whole rank; `.` does nothing");
            // A pattern fits at least twice. A longer row has lost an entry or two.
            let finding = match 2 * cells.width > files {
                true => Diagnostic::error("table-size", message),
                false => Diagnostic::warning("table-size", message),
            };
            context.report(finding.at(span).help(help));
        }
    }
    // Each symbol is looked up once, so that a fault in it is reported once.
    let mut known = std::collections::HashMap::new();
    let symbols = cells.runs.iter().map(|&(symbol, _)| {
        *known.entry(symbol.text).or_insert_with(|| arrival(context, symbol, owner))
    });
    let row: Vec<Arrival> = symbols.collect::<Vec<_>>().into_iter().cycle().take(files).collect();
    if !row.iter().eq(row.iter().rev()) {
        context.recalled("the order of the files in a morph row", span);
    }
    row
}

fn arrival(context: &mut Context, symbol: Token, owner: &Owner) -> Arrival {
    let (arrival, spelling) = match symbol.text.as_bytes() {
        b"." => return Arrival::Nothing,
        b"!" => return Arrival::Barred,
        b"=" => (Arrival::NoCapture, "`=` in a morph"),
        b"#" => (Arrival::Win, "`#` in a morph"),
        b"$" => (Arrival::DelayedWin, "`$` in a morph"),
        b"*" => (Arrival::Choose(0), "`*` in a morph"),
        b"+" => (promote(context, symbol, owner), "`+` in a morph"),
        [digit @ b'1'..=b'9'] => {
            (choose(context, symbol, usize::from(digit - b'1'), owner), "a set's number in a morph")
        }
        _ if owner.ids.is_id(symbol.text) => {
            return owner
                .ids
                .target(context, owner.kind, symbol)
                .map_or(Arrival::Nothing, Arrival::Become);
        }
        _ => {
            let name = format!("the morph symbol {}", quoted(symbol.text));
            let nearest = "an entry can be an ID, a set's number, or one of `. * + ! = # $`";
            context.undefined_near(name, symbol.span(), nearest);
            return Arrival::Nothing;
        }
    };
    context.recalled(spelling, symbol.span());
    arrival
}

fn promote(context: &mut Context, symbol: Token, owner: &Owner) -> Arrival {
    if owner.promoted.is_none() {
        let idle = Diagnostic::error(
            "no-promoted-type",
            "this piece has no promoted type, so `+` does nothing",
        );
        context.report(
            idle.at(symbol.span()).help(
                "add a `promoPair` or set `promoOffset`, or write the new type's ID; a long one goes in parentheses",
            ),
        );
    }
    owner.promoted.map_or(Arrival::Nothing, Arrival::Become)
}

fn choose(context: &mut Context, symbol: Token, set: usize, owner: &Owner) -> Arrival {
    if set < owner.sets {
        return Arrival::Choose(set);
    }
    let message = format!("there is no choice set {}: `promoChoice` has {}", set + 1, owner.sets);
    let help =
        "add a set to `promoChoice` after a `/`; a digit in a morph is never a count of squares";
    context.report(Diagnostic::error("no-such-set", message).at(symbol.span()).help(help));
    Arrival::Nothing
}
