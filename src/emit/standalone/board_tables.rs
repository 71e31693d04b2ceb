//! The tables and constants that describe the board and the starting position.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::codes::{Code, EDGE, EMPTY, HOLE};
use super::grid::spans;
use super::keys;
use super::literal::{by_player, lines, list, spaced};
use super::plan::Plan;
use crate::emit::Labels;
use crate::model::{Color, Piece, RoyalLoss, Square, Step, TypeId, Wrap};

/// A cell of the margin, which stands for every square of a hand.
const OFF_THE_BOARD: i32 = 0;

/// Up to here Pre-Game makes the names and salts itself, which is shorter but takes operations.
const MOST_SQUARES_IN_A_LOOP: usize = 200;

pub fn board_tables(plan: &Plan, labels: &Labels, shelves: &IndexMap<Piece, String>) -> Value {
    let (variant, grid, codes) = (plan.variant, &plan.grid, &plan.codes);
    let (board, ranks) = (&variant.board, i32::from(variant.board.ranks));
    let setup: BTreeMap<Square, (Piece, Code)> = variant
        .setup
        .pieces
        .iter()
        .map(|p| (p.square, (p.piece, codes.placed(variant, p))))
        .collect();
    let vacant = |square| if variant.is_playable(square) { EMPTY } else { HOLE };
    let exists = |square: &Square| !board.holes.contains(square);
    let name = |square| if exists(&square) { board.name(square) } else { "0".to_owned() };
    let squares =
        board.squares().filter(exists).map(|s| format!("{} {}", board.name(s), grid.cell(s)));
    let index: Vec<_> =
        squares.chain(shelves.values().map(|name| format!("{name} {OFF_THE_BOARD}"))).collect();
    let own = |color: Color| setup.iter().filter(move |(_, (piece, _))| piece.color == color);
    let army = |color| spaced(own(color).map(|(&s, (_, code))| format!("{} {code}", grid.cell(s))));
    let king = |color| {
        own(color).find(|(_, (p, _))| variant[p.kind].royal).map_or(0, |(&s, _)| grid.cell(s))
    };
    let moved = |kind: Option<TypeId>| {
        by_player(|color| kind.map_or(EMPTY, |kind| codes.moved(color, kind)))
    };
    let held = |test: &dyn Fn(&TypeId) -> bool| -> Vec<TypeId> {
        plan.usage.drawn_on.iter().copied().filter(test).collect()
    };
    let dropped = held(&|&kind| !variant[kind].drops.is_empty());
    let for_players =
        |kinds: &[TypeId]| by_player(|color| list(kinds.iter().map(|&k| codes.moved(color, k))));
    let stock = |color| {
        let pieces = dropped.iter().map(|&kind| (Piece { color, kind }, codes.moved(color, kind)));
        spaced(
            pieces.map(|(piece, code)| {
                format!("{} {code} {} {code}", labels.of(piece), shelves[&piece])
            }),
        )
    };
    let zone = |steps: &[Step], color: Color| {
        list(
            steps.iter().filter(|&&step| spans(board, step)).map(|s| grid.step(s.for_color(color))),
        )
    };
    let partners = Color::BOTH.into_iter().flat_map(|color| plan.partners[color].iter().copied());
    let partners = partners
        .filter(|square| !plan.has.fischer || !plan.squares.is_shuffled(setup[square].0.kind));
    let (is_large, mut salts) = (index.len() > MOST_SQUARES_IN_A_LOOP, keys::salts());
    json!({
        "board": grid.table(EDGE, |square| setup.get(&square).map_or(vacant(square), |&(_, code)| code)),
        "names": is_large.then(|| grid.table("0".to_owned(), name)),
        "index": lines(&index, board.files.into()),
        "salts": is_large.then(|| grid.table(0, |_| salts.next().unwrap_or(0))),
        "first_salt": keys::SEED,
        "salt_factor": keys::FACTOR,
        "salt_modulus": keys::MODULUS,
        "first_key": u8::from(variant.setup.to_move == Color::White),
        "cylinder": plan.has.cylinder.then(|| grid.wrapping(Wrap::Cylinder)),
        "torus": plan.has.torus.then(|| grid.wrapping(Wrap::Torus)),
        "ours": army(!variant.setup.to_move),
        "theirs": army(variant.setup.to_move),
        "kings": by_player(king),
        "zone": by_player(|color| grid.rank_edge(color, ranks - i32::from(variant.promotion.zone))),
        "second_rank": by_player(|color| grid.rank_edge(color, 1)),
        "half_rows": list([ranks / 2 + grid.margin_y - 2, ranks / 2 - ranks - grid.margin_y - 1]),
        "partners": list(partners.map(|square| grid.cell(square))),
        "fischer_partners": moved(variant.castling.fischer.map(|fischer| fischer.partner)),
        "successors": moved(variant.ending.successor),
        "fragile": by_player(|color| u8::from(variant.ending.royal_loss[color] == RoyalLoss::Any)),
        "blast_zone": zone(&variant.blast.zone, Color::White),
        // A caster faces the other way, and its zone is looked for from the far end.
        "burn_zones": variant.burn.as_ref().map(|burn| by_player(|color| zone(&burn.zone, color))),
        "gated": for_players(&held(&|kind| variant.gating.from_hand.contains(kind))),
        "droppable": for_players(&dropped),
        "stocks": Color::BOTH.map(stock),
        "shown": list(shelves.keys().map(|piece| codes.moved(piece.color, piece.kind))),
    })
}
