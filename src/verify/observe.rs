//! Reads the position that a preset has reached.

use std::collections::BTreeMap;

use super::fault::PresetFault;
use super::view::View;
use crate::courier::{Board, Globals, Value};
use crate::emit::{Innards, Preset};
use crate::model::{Piece, Variant};

const EMPTY: &str = "@";

/// The off-board squares that show hands are no part of the position.
pub fn observe(
    variant: &Variant,
    preset: &Preset,
    board: &Board,
    globals: &Globals,
) -> Result<View, PresetFault> {
    let content = |square| {
        let name = variant.board.name(square);
        match (board.get(&name), variant.board.holes.contains(&square)) {
            (None, true) | (Some(EMPTY), false) => Ok(None),
            (Some(_), true) => Err(format!("the preset has a square at the hole {name}")),
            (None, false) => Err(format!("the preset has no square {name}")),
            (Some(label), false) => (preset.labels.piece(label).map(Some))
                .ok_or_else(|| format!("the preset has the unknown label `{label}` on {name}")),
        }
    };
    let squares = variant.board.squares().map(content).collect::<Result<_, _>>();
    let shown = View { squares: squares.map_err(PresetFault)?, hands: BTreeMap::new() };
    match &preset.innards {
        Some(innards) => look_inside(variant, preset, innards, globals, &shown),
        None => Ok(shown),
    }
}

/// The true types and the hands, from the preset's variables. They must agree with what it shows.
fn look_inside(
    variant: &Variant,
    preset: &Preset,
    innards: &Innards,
    globals: &Globals,
    shown: &View,
) -> Result<View, PresetFault> {
    let table = |name: &'static str| {
        let values = match globals.get(name) {
            Some(Value::Array(array)) => array.values(),
            _ => &[],
        };
        move |index: usize| match values.get(index) {
            Some(&Value::Int(number)) if number >= 0 => Ok(number.unsigned_abs()),
            _ => Err(PresetFault(format!("the preset's `{name}` has no count at {index}"))),
        }
    };
    let (code, count) = (table(Innards::BOARD), table(Innards::HAND));
    let content = |(square, &cell)| {
        let piece = innards.pieces.get(code(cell)? as usize).copied().flatten();
        let label = |piece: Option<Piece>| piece.map(|piece| preset.labels.of(piece));
        if label(piece) != label(shown.at(&variant.board, square)) {
            let name = variant.board.name(square);
            return Err(PresetFault(format!(
                "the preset does not show the piece that it has on {name}"
            )));
        }
        Ok(piece)
    };
    let held = |&(piece, index)| Ok((piece, u32::try_from(count(index)?).unwrap_or(u32::MAX)));
    Ok(View {
        squares: variant
            .board
            .squares()
            .zip(&innards.cells)
            .map(content)
            .collect::<Result<_, _>>()?,
        hands: innards.hands.iter().map(held).collect::<Result<_, PresetFault>>()?,
    })
}
