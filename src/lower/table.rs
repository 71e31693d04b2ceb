//! The layout that a morph and the capture matrix share: rows, counts and ditto marks.

use std::rc::Rc;

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::diagram::{Row, RowContent, Token};
use crate::limits;

pub struct Shape {
    pub rows: usize,
    pub columns: usize,
    /// Why there are so many, such as "the board has 8 ranks".
    pub rows_because: String,
    pub columns_because: String,
}

/// A row that fits the shape. Ditto marks share the row that they copy.
pub struct Cells<'a> {
    pub text: Token<'a>,
    /// Each symbol with its count.
    pub runs: Vec<(Token<'a>, usize)>,
    pub width: usize,
}

/// At most `shape.rows` rows of at most `shape.columns` entries.
pub fn lay_out<'a>(
    context: &mut Context,
    rows: impl Iterator<Item = Row<'a>>,
    shape: &Shape,
) -> Vec<Rc<Cells<'a>>> {
    let mut table: Vec<Rc<Cells>> = Vec::new();
    for Row { text, content } in rows {
        let largest = match &content {
            RowContent::Ditto(copies) => *copies,
            RowContent::Symbols(runs) => runs.iter().map(|&(_, count)| count).max().unwrap_or(0),
        };
        if largest > limits::TABLE_COUNT {
            context.report(
                limits::exceeded("a count in this row is greater", limits::TABLE_COUNT)
                    .at(text.span()),
            );
            break;
        }
        let (cells, copies) = match (content, table.last()) {
            (RowContent::Ditto(copies), Some(before)) => (Rc::clone(before), copies),
            (RowContent::Ditto(copies), None) => {
                let lone =
                    Diagnostic::error("lone-ditto", "there is no row before this `\"` to copy");
                context.report(lone.at(text.span()).help("write the first row out"));
                (fit(context, text, Vec::new(), shape), copies)
            }
            (RowContent::Symbols(runs), _) => (fit(context, text, runs, shape), 1),
        };
        let room = shape.rows - table.len();
        table.extend(std::iter::repeat_n(Rc::clone(&cells), copies.min(room)));
        if copies > room && cells.width > 0 {
            let message = format!("there are too many rows: {}", shape.rows_because);
            let surplus = Diagnostic::error("table-size", message).at(text.span());
            context
                .report(surplus.help("count the rows between the slashes; `\"3` stands for three"));
            break;
        }
    }
    table
}

fn fit<'a>(
    context: &mut Context,
    text: Token<'a>,
    mut runs: Vec<(Token<'a>, usize)>,
    shape: &Shape,
) -> Rc<Cells<'a>> {
    let written: usize = runs.iter().map(|&(_, count)| count).sum();
    if written > shape.columns {
        let message = format!("this row has {written} entries, but {}", shape.columns_because);
        let help = format!("shorten it to {} entries", shape.columns);
        context.report(Diagnostic::error("table-size", message).at(text.span()).help(help));
    }
    let mut room = shape.columns;
    runs.retain_mut(|(_, count)| {
        *count = room.min(*count);
        room -= *count;
        *count > 0
    });
    runs.shrink_to_fit();
    Rc::new(Cells { text, runs, width: shape.columns - room })
}
