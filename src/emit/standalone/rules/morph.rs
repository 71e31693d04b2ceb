//! `morph`: what happens to a piece on each square.

use indexmap::IndexSet;

use super::module::*;
use crate::emit::safe_text;
use crate::model::{Arrival, PieceType, SquareTable};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/morph.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let mut maps: IndexSet<SquareTable<i32>> = IndexSet::new();
    values.by_piece("morphMap", |man| {
        match plan.piece(man).morph.as_ref().filter(|_| man.state == State::Moved) {
            Some(morph) => {
                1 + maps
                    .insert_full(
                        morph.squares[man.piece.color].map(|arrival| entry(plan, man, arrival)),
                    )
                    .0
            }
            None => 0,
        }
    });
    give_maps(plan, values, &maps);
    let by_name = &plan.variant.promotion.by_name;
    let sets = 0..plan.variant.promotion.sets.len();
    values.set("zoneSets", Expr::list(sets.map(|set| u8::from(by_name.contains(&set)))));
    values.set("hasZoneSets", !by_name.is_empty());
    values.by_piece("confinements", |man| refusal(plan, man).map_or(0.into(), Expr::Text));
    let is_named = |piece: &PieceType| piece.morph.iter().any(|morph| morph.confined_to.is_some());
    values.set("hasConfinements", plan.pieces().any(is_named));
    values.set("morphBarred", BARRED);
    values.set("morphNoCapture", NO_CAPTURE);
    values.set("morphWin", WIN);
    values.set("morphDelayedWin", DELAYED_WIN);
    values.set("morphRace", RACE);
    values.set("morphFirstSet", FIRST_SET);
    values.set("hasBarredSquares", plan.any_arrival(|arrival| arrival == Arrival::Barred));
    values.set("hasPeacefulSquares", plan.any_arrival(|arrival| arrival == Arrival::NoCapture));
    values.set("hasChoices", plan.has(Rule::MorphChoice));
}

/// Past so many entries in all, a lookup more for each move is worth the shorter preset.
const MOST_ENTRIES: usize = 50_000;

fn give_maps(plan: &Plan, values: &mut Values, maps: &IndexSet<SquareTable<i32>>) {
    let board = &plan.variant.board;
    let share_rows = maps.len() * board.area() > MOST_ENTRIES;
    let mut rows: IndexSet<Vec<i32>> = IndexSet::new();
    let tables = maps.iter().map(|map| match share_rows {
        true => Expr::list((0..board.ranks).map(|rank| {
            rows.insert_full(board.rank_indices(rank).map(|index| map.get(index)).collect()).0
        })),
        false => values.table_by_square(|to| map.get(board.index(to))),
    });
    let tables = Expr::list([Expr::Array(Vec::new())].into_iter().chain(tables));
    values.set("morphMaps", tables);
    values.set("mapsShareRows", share_rows);
    values.set("morphRows", Expr::list(rows.into_iter().map(Expr::list)));
    values.set("rankOfSquare", values.table_by_square(|square| square.rank));
    values.set("fileOfSquare", values.table_by_square(|square| square.file));
}

/// Why this piece may not go to a square, if it is barred from any.
fn refusal(plan: &Plan, man: Man) -> Option<String> {
    let (variant, kind) = (plan.variant, man.piece.kind);
    let is_barred = |entry| entry == Arrival::Barred;
    plan.piece(man)
        .morph
        .as_ref()
        .filter(|morph| man.state == State::Moved && morph.entries().any(is_barred))?;
    let mut own = variant.setup.pieces.iter().filter(|put| put.piece == man.piece);
    let ban = match variant.confinement(kind) {
        None => "may not go to that square".to_owned(),
        Some(region) if own.any(|put| is_barred(variant.arrival(put.piece, put.square))) => {
            format!("may go only to {region}")
        }
        Some(region) => format!("may not leave {region}"),
    };
    Some(safe_text::message(&format!("The {} {ban}.", variant.public_name(kind))))
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        _ if moves.are_exempt() => Sound,
        ListQuiet | ListCapture => {
            Except(plan.morph_squares(moves.man, |arrival| arrival != Arrival::Nothing))
        }
        ReplayQuiet | ReplayCapture => Except(plan.morph_squares(moves.man, |arrival| {
            !matches!(arrival, Arrival::Nothing | Arrival::Barred | Arrival::NoCapture)
        })),
        AttackTable => Except(plan.morph_squares(moves.man, |arrival| {
            matches!(arrival, Arrival::Barred | Arrival::NoCapture | Arrival::Choose(_))
        })),
        OwnMoves | PlainPaths | ListDrop | ReplayWritten => Sound,
    }
}

// The entries that are not pieces. The sets count down from the first.
const BARRED: i32 = -1;
const NO_CAPTURE: i32 = -2;
const WIN: i32 = -3;
const DELAYED_WIN: i32 = -4;
const RACE: i32 = -5;
const FIRST_SET: i32 = -6;

fn entry(plan: &Plan, man: Man, arrival: Arrival) -> i32 {
    match arrival {
        Arrival::Nothing => 0,
        Arrival::Become(kind) => plan.codes.moved(man.piece.color, kind) as i32,
        Arrival::Choose(set) => FIRST_SET - set as i32,
        Arrival::Barred => BARRED,
        Arrival::NoCapture => NO_CAPTURE,
        Arrival::Win => WIN,
        Arrival::DelayedWin => DELAYED_WIN,
        Arrival::Race => RACE,
    }
}
