//! The tables that describe the board, the pieces and the starting position.

use std::collections::HashMap;

use crate::emit::standalone::codes::{Code, EDGE, EMPTY, HOLE, Man};
use crate::emit::standalone::plan::Plan;
use crate::emit::standalone::values::{EVERYWHERE, Values};
use crate::gamecode::tree::Expr;
use crate::model::{Color, Square};

/// Stands for the side of what is not a piece.
const NO_SIDE: u8 = 2;

pub fn give(plan: &Plan, values: &mut Values) {
    let (variant, grid, codes, looks) = (plan.variant, &plan.grid, &plan.codes, values.looks);
    let board = &variant.board;
    let placed = variant.setup.pieces.iter();
    let setup: HashMap<Square, Code> =
        placed.map(|put| (put.square, codes.placed(variant, put))).collect();
    let vacant = |square| if variant.is_playable(square) { EMPTY } else { HOLE };
    let content = |square| setup.get(&square).copied().unwrap_or_else(|| vacant(square));
    values.grid("board", Expr::list(grid.table(EDGE, content)));
    values.by_square("names", |square| Expr::Word(board.name(square)));
    values.by_square(
        "vacancies",
        |square| if variant.brouhaha.contains(&square) { HOLE } else { EMPTY },
    );
    values.by_square("wasOnce", |_| EMPTY);
    values.by_square("files", |square| square.file);
    let existing = board.squares().filter(|square| !board.holes.contains(square));
    values.set("squares", Expr::list(existing.map(|square| grid.cell(square))));
    values.set("everywhere", EVERYWHERE);
    values.set("center", grid.center());

    let label = |text: &str| Expr::Word(text.to_owned());
    values.by_code("labels", ["@"; 3].map(label), |man| label(looks.labels.of(man.piece)));
    values
        .by_piece("titles", |man| Expr::Text(format!("the {}", looks.title(plan, man.piece.kind))));
    let side = |man: Man| u8::from(man.piece.color == Color::Black).into();
    values.by_code("sides", [NO_SIDE; 3].map(Expr::from), side);
    values.by_piece("settled", |man| codes.moved(man.piece.color, man.piece.kind));
    values.marks("isRoyal", |man| plan.piece(man).royal);
    values.by_piece("hand", |man| match plan.is_held(man) {
        true => plan.piece(man).hand[man.piece.color],
        false => 0,
    });
}
