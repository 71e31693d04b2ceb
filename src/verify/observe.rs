//! Reads the position that a preset has reached.

use std::collections::BTreeMap;

use super::fault::PresetFault;
use super::view::View;
use crate::courier::{Board, Globals};
use crate::emit::Preset;
use crate::model::Variant;

const EMPTY: &str = "@";

/// The off-board squares that show hands are no part of the position.
pub fn observe(
    variant: &Variant,
    preset: &Preset,
    board: &Board,
    _globals: &Globals,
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
    Ok(View { squares: squares.map_err(PresetFault)?, hands: BTreeMap::new() })
}
