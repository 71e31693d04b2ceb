//! Reads the position that a preset has reached.

use std::collections::{BTreeMap, HashMap};

use super::fault::PresetFault;
use super::site_move;
use super::view::View;
use crate::emit::{Innards, Preset};
use crate::engine::Game;
use crate::model::notation::Written;
use crate::model::{Color, Piece, Square, Variant};
use crate::simulator::{Board, Globals, Value};

const EMPTY: &str = "@";

/// How much the preset's variables tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Insight {
    /// The true types and the hands, if it keeps them.
    Whole,
    /// It has been edited, so they give the hands for as long as they agree with the board.
    Hands,
    None,
}

/// The off-board squares that show hands are no part of the position.
pub struct Observer<'a> {
    variant: &'a Variant,
    preset: &'a Preset,
    insight: Insight,
    /// In the order of `Board::index`.
    sights: Vec<Sight>,
    /// Of types that share a label, the first.
    pieces: HashMap<&'a str, Piece>,
}

/// A square of the variant, and its place on the site's board.
struct Sight {
    square: Square,
    place: Option<usize>,
    is_hole: bool,
}

impl<'a> Observer<'a> {
    pub fn new(variant: &'a Variant, preset: &'a Preset, start: &Board, insight: Insight) -> Self {
        let sight = |square| Sight {
            square,
            place: start.place(&variant.board.name(square)),
            is_hole: variant.board.holes.contains(&square),
        };
        let pieces =
            variant.type_ids().flat_map(|kind| Color::BOTH.map(|color| Piece { color, kind }));
        let labels = pieces.map(|piece| preset.labels.of(piece));
        let pieces =
            labels.filter_map(|label| Some((label, preset.labels.piece(label)?))).collect();
        Observer {
            variant,
            preset,
            insight,
            sights: variant.board.squares().map(sight).collect(),
            pieces,
        }
    }

    pub fn view(&self, board: &Board, globals: &Globals) -> Result<View, PresetFault> {
        match (&self.preset.innards, self.insight) {
            (None, _) | (_, Insight::None) => self.look_at(board),
            (Some(innards), Insight::Whole) => self.look_inside(innards, board, globals),
            (Some(innards), Insight::Hands) => {
                let hands = self.look_inside(innards, board, globals).map(|view| view.hands);
                Ok(View { hands: hands.unwrap_or_default(), ..self.look_at(board)? })
            }
        }
    }

    /// The piece as a view has it. Without the variables, types that share a label look alike.
    pub fn seen(&self, piece: Piece) -> Piece {
        match self.insight {
            Insight::Whole => piece,
            Insight::Hands | Insight::None => self.pieces[self.preset.labels.of(piece)],
        }
    }

    /// The engine's legal moves, as views of the boards before and after would show them.
    pub fn written(&self, game: &Game) -> Vec<Written> {
        let blur = |whole: Written| {
            if self.insight == Insight::Whole {
                return whole;
            }
            let before = |at| game.position().piece_at(at).map(|piece| self.seen(piece));
            let after = |at| site_move::after(&whole, game, at).map(|piece| self.seen(piece));
            let squares = whole.parts.iter().map(|&(square, _)| square);
            Written::between(self.seen(whole.mover), whole.from, whole.to, squares, before, after)
        };
        game.legal().iter().map(|mv| blur(mv.written(game.position()))).collect()
    }

    fn look_at(&self, board: &Board) -> Result<View, PresetFault> {
        let mut squares = Vec::with_capacity(self.sights.len());
        for sight in &self.sights {
            squares.push(self.shown(sight, board)?);
        }
        Ok(View { squares, hands: BTreeMap::new() })
    }

    fn shown(&self, sight: &Sight, board: &Board) -> Result<Option<Piece>, PresetFault> {
        let name = || self.variant.board.name(sight.square);
        match (sight.place.and_then(|place| board.label_at(place)), sight.is_hole) {
            (None, true) | (Some(EMPTY), false) => Ok(None),
            (Some(_), true) => Err(format!("the preset has a square at the hole {}", name())),
            (None, false) => Err(format!("the preset has no square {}", name())),
            (Some(label), false) => (self.pieces.get(label).copied().map(Some))
                .ok_or_else(|| format!("the preset has the unknown label `{label}` on {}", name())),
        }
        .map_err(PresetFault::new)
    }

    /// The true types and the hands, from the preset's variables. They must agree with what it shows.
    fn look_inside(
        &self,
        innards: &Innards,
        board: &Board,
        globals: &Globals,
    ) -> Result<View, PresetFault> {
        let table = |name: &'static str| {
            let values = match globals.get(name) {
                Some(Value::Array(array)) => array.values(),
                _ => &[],
            };
            move |index: usize| match values.get(index) {
                Some(&Value::Int(number)) if number >= 0 => Ok(number.unsigned_abs()),
                _ => {
                    Err(PresetFault::new(format!("the preset's `{name}` has no count at {index}")))
                }
            }
        };
        let (code, count) = (table(Innards::BOARD), table(Innards::HAND));
        let mut squares = Vec::with_capacity(self.sights.len());
        for (sight, &cell) in self.sights.iter().zip(&innards.cells) {
            let piece = innards.pieces.get(code(cell)? as usize).copied().flatten();
            let label = match (piece, sight.is_hole) {
                (None, true) => None,
                _ => Some(piece.map_or(EMPTY, |piece| self.preset.labels.of(piece))),
            };
            if label != sight.place.and_then(|place| board.label_at(place)) {
                self.shown(sight, board)?;
                let name = self.variant.board.name(sight.square);
                return Err(PresetFault::new(format!(
                    "the preset does not show the piece that it has on {name}"
                )));
            }
            squares.push(piece);
        }
        let held = |&(piece, index)| Ok((piece, u32::try_from(count(index)?).unwrap_or(u32::MAX)));
        let hands = innards.hands.iter().map(held).collect::<Result<_, PresetFault>>()?;
        Ok(View { squares, hands })
    }
}
