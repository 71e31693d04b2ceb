//! The layout of `legdefs`, and the two places in it that each label's function returns.

use indexmap::IndexSet;
use serde::Serialize;

use super::encode::{self, Row};
use super::roster::Roster;
use super::route::Mover;
use crate::emit::{Rule, Survey, safe_text};
use crate::model::Color;

/// The most legs in a table. So many already take about half a megabyte.
pub const MAX_LEGS: usize = 40_000;

#[derive(Serialize)]
pub struct Table {
    lists: Vec<List>,
    functions: Vec<Function>,
}

/// The moves of one label, or of both if a half turn leaves them as they are.
#[derive(Serialize)]
struct List {
    title: String,
    start: usize,
    lines: Vec<String>,
}

#[derive(Serialize)]
struct Function {
    label: String,
    name: String,
    /// Where all its moves start.
    all: usize,
    /// Where its implied moves start, which come last.
    implied: usize,
}

impl Table {
    pub fn new(roster: &Roster, movers: &[Mover], survey: &mut Survey) -> Table {
        let mut table = Table { lists: Vec::new(), functions: Vec::new() };
        // Cell 0 is the empty list.
        let mut next_cell = 1;
        let mut legs_left = MAX_LEGS;
        for mover in movers {
            let name = safe_text::comment(&roster.variant[mover.kind].name);
            let [white, black] = rows(roster, mover, &mut legs_left, survey);
            let mut add_list = |side: &str, rows: &IndexSet<Row>| {
                let (implied, plain): (Vec<_>, Vec<_>) =
                    rows.iter().partition(|row| row.is_implied());
                let cells =
                    |rows: &[&Row]| rows.iter().map(|row| 1 + 4 * row.legs()).sum::<usize>();
                if rows.is_empty() {
                    return (0, 0);
                }
                let (start, tail) = (next_cell, next_cell + cells(&plain));
                next_cell = tail + cells(&implied) + 1;
                let lines = plain.iter().chain(&implied).map(|row| line(row)).collect();
                table.lists.push(List { title: format!("{side}{name}"), start, lines });
                (start, if implied.is_empty() { 0 } else { tail })
            };
            let places = if white == black {
                [add_list("", &white); 2]
            } else {
                [add_list("white ", &white), add_list("black ", &black)]
            };
            for (color, (all, implied)) in Color::BOTH.into_iter().zip(places) {
                let label = roster.label(color, mover.kind);
                table.functions.push(Function { label, name: name.clone(), all, implied });
            }
        }
        table
    }
}

/// White's rows and Black's.
fn rows(
    roster: &Roster,
    mover: &Mover,
    legs_left: &mut usize,
    survey: &mut Survey,
) -> [IndexSet<Row>; 2] {
    let variant = roster.variant;
    let mut white = IndexSet::new();
    for route in &mover.routes {
        let Some(rows) = encode::rows(route, &variant.board, *legs_left) else {
            survey.add_for(Rule::HugeTable, &variant[mover.kind], route.span);
            break;
        };
        *legs_left = legs_left.saturating_sub(rows.iter().map(Row::legs).sum());
        white.extend(rows);
    }
    let black = white.iter().map(Row::turned).collect();
    let mut both = [white, black];
    for (color, rows) in Color::BOTH.into_iter().zip(&mut both) {
        for castling in &mover.castlings {
            let directions = castling.castle.directions.iter();
            let directions = directions.map(|&step| variant.castling.direction(color, step));
            rows.extend(directions.map(|direction| Row::castling(castling, direction)));
        }
    }
    both
}

fn line(row: &Row) -> String {
    let leg = |[range, x, y, mode]: [i64; 4]| format!("{range:3} {x:2} {y:2} {mode:2}");
    format!("{} {}", row.legs(), row.numbers().map(leg).collect::<Vec<_>>().join("  "))
}
