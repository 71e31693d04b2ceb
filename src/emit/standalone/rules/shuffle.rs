//! `shuffle`: the cards from which a preset deals its setup.
//!
//! A piece is a token: twice its type's place among the shuffled types, plus 1 for Black. The
//! constant `arrangement` holds tokens, so it keeps its meaning when other rules change.

use super::module::*;
use crate::emit::vocabulary::shuffled_kinds;
use crate::model::{BlackShuffle, Color, Piece, Spread, Square, TypeId};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/shuffle.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let (variant, grid) = (plan.variant, &plan.grid);
    let Some(shuffle) = &variant.shuffle else { return };
    let kinds = shuffled_kinds(variant);
    let token = |piece: Piece| {
        2 * kinds.partition_point(|&kind| kind < piece.kind)
            + usize::from(piece.color == Color::Black)
    };
    let placed =
        || variant.setup.pieces.iter().filter(|put| plan.squares.is_shuffled(put.piece.kind));
    values.set("dealtSquares", Expr::list(placed().map(|put| grid.cell(put.square))));
    values.set("dealtTokens", Expr::list(placed().map(|put| token(put.piece))));
    for (name, state) in [("tokenPieces", State::Unmoved), ("waitingPieces", State::Waiting)] {
        let code = |color, kind| {
            plan.codes.find(Piece { color, kind }, state).unwrap_or(plan.codes.moved(color, kind))
        };
        values.set(
            name,
            Expr::list(kinds.iter().flat_map(|&kind| Color::BOTH.map(|color| code(color, kind)))),
        );
    }
    values.set(
        "dealtWaiting",
        Expr::list(placed().map(|put| u8::from(!variant.is_playable(put.square)))),
    );

    let follows = variant.black_shuffle();
    let is_independent = follows == BlackShuffle::Independent;
    let dealt = Color::BOTH.into_iter().filter(|&color| is_independent || color == Color::White);
    let decks = dealt
        .flat_map(|color| shuffle.groups.iter().map(move |group| deck(plan, color, group, &token)));
    values.set("groups", Expr::list(decks));
    let leaders = placed().filter(|put| !is_independent && put.piece.color == Color::White);
    let pair = |square| {
        [square, variant.counterpart(square, follows)].map(|square| grid.cell(square).into())
    };
    values.set("followers", Expr::list(leaders.map(|leader| record("pair", pair(leader.square)))));
    values.by_square("shades", |square| (square.file + square.rank) % 2);
    values.by_square("mirrors", |square| {
        grid.cell(Square { file: variant.board.files - 1 - square.file, ..square })
    });
    values.set("dealAnywhere", ANYWHERE);
    values.set("dealOwnShade", OWN_SHADE);
    values.set("dealOtherShade", OTHER_SHADE);
    values.set("dealFreeMirror", FREE_MIRROR);
    values.set("dealMirror", MIRROR);
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}

// The rules by which `Deal` picks a square.
const ANYWHERE: u8 = 0;
const OWN_SHADE: u8 = 1;
const OTHER_SHADE: u8 = 2;
const FREE_MIRROR: u8 = 3;
const MIRROR: u8 = 4;

/// One group: its tokens, its cards in the order of dealing, and the castling pieces that come last.
fn deck(
    plan: &Plan,
    color: Color,
    group: &[(TypeId, Spread)],
    token: &dyn Fn(Piece) -> usize,
) -> Expr {
    let token = |kind| token(Piece { color, kind });
    let in_setup = |kind| {
        plan.variant.setup.pieces.iter().filter(|p| p.piece == Piece { color, kind }).count()
    };
    let in_group =
        |kind| if group.iter().any(|&(member, _)| member == kind) { in_setup(kind) } else { 0 };
    let fischer =
        plan.variant.castling.fischer.filter(|f| in_group(f.king) >= 1 && in_group(f.partner) >= 2);
    let last: Vec<TypeId> = fischer.iter().flat_map(|f| [f.partner, f.king, f.partner]).collect();
    let mut members = group.to_vec();
    members.sort_by_key(|&(_, spread)| spread == Spread::Anywhere);
    let cards = members.iter().flat_map(|&(kind, spread)| {
        let count = in_setup(kind) - last.iter().filter(|&&other| other == kind).count();
        (0..count).map(move |nth| {
            let rules: &[u8] = match spread {
                Spread::Anywhere => &[ANYWHERE],
                _ if in_setup(kind) == 1 => &[OWN_SHADE],
                Spread::Mirrored if nth % 2 == 1 => &[MIRROR, OTHER_SHADE],
                Spread::Mirrored if nth + 1 < count => &[FREE_MIRROR, ANYWHERE],
                Spread::Shades if nth > 0 => &[OTHER_SHADE],
                Spread::Shades | Spread::Mirrored => &[ANYWHERE],
            };
            record("card", [token(kind).into(), Expr::list(rules.iter().copied())])
        })
    });
    let tokens = Expr::list(group.iter().map(|&(kind, _)| token(kind)));
    record("group", [tokens, Expr::list(cards), Expr::list(last.iter().map(|&kind| token(kind)))])
}
