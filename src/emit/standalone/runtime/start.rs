//! What a FEN Code may differ in from the definition's setup. The other tables hold for any such
//! position, since they take a piece that has moved to be anywhere.

use std::collections::HashMap;

use crate::emit::standalone::codes::{Man, State};
use crate::emit::standalone::plan::Plan;
use crate::emit::standalone::values::{Values, by_side};
use crate::gamecode::tree::Expr;
use crate::model::{ByColor, Color};

pub fn give(plan: &Plan, values: &mut Values) {
    let (variant, board, looks) = (plan.variant, &plan.variant.board, values.looks);
    let (files, ranks) = (&looks.form.file_labels, &looks.form.rank_labels);
    let beside = files[board.files.into()..].iter();
    let beside = beside.flat_map(|file| ranks.iter().map(move |rank| format!("{file}{rank}")));
    values.set("siteSize", files.len() * ranks.len());
    values.set("holes", Expr::list(board.holes.iter().map(|&hole| Expr::Word(board.name(hole)))));
    values.set("beside", Expr::list(beside.map(Expr::Word)));
    values.set("handSquares", Expr::list(looks.hand_squares.values().cloned().map(Expr::Word)));
    values.by_square("isWaitingArea", |square| {
        u8::from(!variant.is_playable(square) && !board.holes.contains(&square))
    });

    // The preset guards only the royals and vital types that a side starts with.
    let vital = ByColor::from_fn(|color| variant.vital_groups(color).concat());
    let moved = || plan.codes.men().filter(|man| man.state == State::Moved);
    let has_royal = |color: Color| variant.royal_loss(color).is_some();
    let placeable = || {
        moved().filter(|man| {
            let (piece, color) = (plan.piece(*man), man.piece.color);
            (!piece.vital || vital[color].contains(&man.piece.kind))
                && (!piece.royal || has_royal(color))
        })
    };
    let mut bearers: HashMap<&str, usize> = HashMap::new();
    moved().for_each(|man| *bearers.entry(looks.labels.of(man.piece)).or_default() += 1);
    let twins = placeable().filter(|man| bearers[looks.labels.of(man.piece)] > 1);
    let code = |man: Man| plan.codes.moved(man.piece.color, man.piece.kind);
    values.set("placeable", Expr::list(placeable().map(code)));
    values.set("twins", Expr::list(twins.map(code)));

    let is_lone = plan.has_lone_royals();
    values.set("needsRoyal", by_side(|color| u8::from(has_royal(color))));
    values.set("needsOneRoyal", by_side(|_| u8::from(is_lone)));
}
