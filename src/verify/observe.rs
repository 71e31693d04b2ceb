//! Reads the position that a preset has reached.

use std::collections::BTreeMap;

use super::fault::PresetFault;
use super::site_move;
use super::view::View;
use crate::emit::house_rules::REPLACED;
use crate::emit::{Preset, StateLayout};
use crate::engine::Game;
use crate::model::notation::Written;
use crate::model::{ByColor, Color, Piece, Square, Variant};
use crate::simulator::{Board, Globals, Map, Text, Value};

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
    places: Vec<Place>,
    /// Of types that share a label, the first.
    pieces: Map<Text, Piece>,
    /// By type.
    labels: Vec<ByColor<Text>>,
}

/// A square of the variant, and its place on the site's board.
struct Place {
    square: Square,
    on_site: Option<usize>,
    is_hole: bool,
}

impl<'a> Observer<'a> {
    pub fn new(variant: &'a Variant, preset: &'a Preset, start: &Board, insight: Insight) -> Self {
        let place = |square| Place {
            square,
            on_site: start.place(&variant.board.name(square)),
            is_hole: variant.board.holes.contains(&square),
        };
        let pieces =
            variant.type_ids().flat_map(|kind| Color::BOTH.map(|color| Piece { color, kind }));
        let labels = pieces.map(|piece| preset.labels.of(piece));
        let pieces = labels
            .filter_map(|label| Some((Text::new(label), preset.labels.piece(label)?)))
            .collect();
        Observer {
            variant,
            preset,
            insight,
            places: variant.board.squares().map(place).collect(),
            pieces,
            labels: variant
                .type_ids()
                .map(|kind| {
                    ByColor::from_fn(|color| Text::new(preset.labels.of(Piece { color, kind })))
                })
                .collect(),
        }
    }

    pub fn view(&self, board: &Board, globals: &Globals) -> Result<View, PresetFault> {
        match (&self.preset.state_layout, self.insight) {
            (None, _) | (_, Insight::None) => self.look_at(board),
            (Some(state_layout), Insight::Whole) => self.look_inside(state_layout, board, globals),
            (Some(state_layout), Insight::Hands) => {
                let hands = self.look_inside(state_layout, board, globals).map(|view| view.hands);
                Ok(View { hands: hands.unwrap_or_default(), ..self.look_at(board)? })
            }
        }
    }

    /// The view as the last move itself left it, if house rules have changed it since.
    pub fn unamended(&self, view: &View, globals: &Globals) -> Option<View> {
        let Value::Array(replaced) = globals.get(REPLACED)? else { return None };
        let (board, mut view) = (&self.variant.board, view.clone());
        for change in replaced.values().rchunks(2) {
            let [Value::Text(name), Value::Text(label)] = change else { return None };
            view.squares[board.index(board.square_named(name)?)] = self.pieces.get(label).copied();
        }
        Some(view)
    }

    /// The piece as a view has it. Without the variables, types that share a label look alike.
    pub fn seen(&self, piece: Piece) -> Piece {
        match self.insight {
            Insight::Whole => piece,
            Insight::Hands | Insight::None => self.pieces[self.label(piece)],
        }
    }

    fn label(&self, piece: Piece) -> &Text {
        &self.labels[piece.kind.index()][piece.color]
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
        let mut squares = Vec::with_capacity(self.places.len());
        for place in &self.places {
            squares.push(self.shown(place, board)?);
        }
        Ok(View { squares, hands: BTreeMap::new() })
    }

    #[inline]
    fn shown(&self, place: &Place, board: &Board) -> Result<Option<Piece>, PresetFault> {
        let name = || self.variant.board.name(place.square);
        match (place.on_site.and_then(|at| board.label_at(at)), place.is_hole) {
            (None, true) => Ok(None),
            (Some(label), false) if label.is_vacancy() => Ok(None),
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
        state_layout: &StateLayout,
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
        let (code, count) = (table(StateLayout::BOARD), table(StateLayout::HAND));
        let mut squares = Vec::with_capacity(self.places.len());
        for (place, &cell) in self.places.iter().zip(&state_layout.cells) {
            let piece = state_layout.pieces.get(code(cell)? as usize).copied().flatten();
            let agrees = match (piece, place.on_site.and_then(|at| board.label_at(at))) {
                (Some(piece), label) => label == Some(self.label(piece)),
                (None, Some(label)) => label.is_vacancy() && !place.is_hole,
                (None, None) => place.is_hole,
            };
            if !agrees {
                self.shown(place, board)?;
                let name = self.variant.board.name(place.square);
                return Err(PresetFault::new(format!(
                    "the preset does not show the piece that it has on {name}"
                )));
            }
            squares.push(piece);
        }
        let held = |&(piece, index)| Ok((piece, u32::try_from(count(index)?).unwrap_or(u32::MAX)));
        let hands = state_layout.hands.iter().map(held).collect::<Result<_, PresetFault>>()?;
        Ok(View { squares, hands })
    }
}
