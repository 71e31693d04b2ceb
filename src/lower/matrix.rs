//! `captureMatrix=`: what happens when one type meets another.

use super::context::Context;
use super::ids::Ids;
use super::table::{self, Shape};
use crate::diagram::{Token, matrix_rows};
use crate::findings::quoted;
use crate::model::{CaptureRow, Encounter, PieceType, TypeId};

pub fn lower(context: &mut Context, ids: &Ids, types: &mut [PieceType]) {
    let Some(given) = context.given("captureMatrix") else { return };
    let count = types.len();
    let columns = 2 * count + 1;
    let shape = Shape {
        rows: count,
        columns,
        rows_because: format!("there are {count} types"),
        columns_because: format!(
            "there are {columns} columns (an empty square, {count} enemies and {count} friends)"
        ),
    };
    let table = table::lay_out(context, matrix_rows(given.value), &shape);
    for ((cells, piece), mover) in table.iter().zip(types).zip((0..).map(TypeId)) {
        // Each symbol is looked up once, so that a fault in it is reported once.
        let mut known = std::collections::HashMap::new();
        let mut row = Vec::with_capacity(columns);
        for &(symbol, times) in &cells.runs {
            let entry =
                *known.entry(symbol.text).or_insert_with(|| encounter(context, ids, mover, symbol));
            row.extend(std::iter::repeat_n(entry, times));
        }
        let Some(last) = row.iter().rposition(|&entry| entry != Encounter::Normal) else {
            continue;
        };
        if last > count {
            context.recalled("the capture matrix's columns for friends", cells.text.span());
        }
        if cells.width != count + 1 && cells.width != columns {
            context.recalled("a short matrix row, which is padded with `.`", cells.text.span());
        }
        row.resize(columns, Encounter::Normal);
        piece.captures = Some(CaptureRow {
            quiet: row[0],
            enemies: row[1..=count].to_vec(),
            friends: row[count + 1..].to_vec(),
        });
    }
}

fn encounter(context: &mut Context, ids: &Ids, mover: TypeId, symbol: Token) -> Encounter {
    let (encounter, spelling) = match symbol.text {
        "." => return Encounter::Normal,
        "@" => return Encounter::Blast,
        "0" => return Encounter::Kamikaze,
        "!" => (Encounter::NoCapture, "`!` in the capture matrix"),
        "^" => (Encounter::NoHop, "`^` in the capture matrix"),
        "$" => (Encounter::NoCaptureOrHop, "`$` in the capture matrix"),
        "?" => (Encounter::OnlyIfSafe, "`?` in the capture matrix"),
        "~" => {
            context.extension("`~` in the capture matrix", symbol.span());
            return Encounter::OnlyUnmoved;
        }
        id if ids.is_id(id) => {
            return ids.target(context, mover, symbol).map_or(Encounter::Normal, Encounter::Become);
        }
        other => {
            let name = format!("the capture matrix symbol {}", quoted(other));
            let nearest = "an entry can be an ID, or one of `. ! ^ $ ? @ 0 ~`";
            context.undefined_near(name, symbol.span(), nearest);
            return Encounter::Normal;
        }
    };
    context.recalled(spelling, symbol.span());
    encounter
}
