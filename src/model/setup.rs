//! The starting position, how it is shuffled, and the castling partners that it fixes.

use serde::Serialize;

use super::{ByColor, Color, Piece, Square, Step, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Setup {
    /// At most one to a square and none on a hole, in the order of `Square`.
    pub pieces: Vec<Placement>,
    pub to_move: Color,
    /// The squares of a move that every game starts with, so that a FEN's e.p. right comes about.
    #[serde(skip)]
    pub last_move: Option<(Square, Square)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Placement {
    pub square: Square,
    #[serde(flatten)]
    pub piece: Piece,
    /// Always true in a definition; `--moved` clears it.
    pub unmoved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Shuffle {
    /// Shuffled one after another. Each lists its types in type order.
    pub groups: Vec<Vec<(TypeId, Spread)>>,
    pub black: BlackShuffle,
}

/// How the pieces of one type are dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Spread {
    Anywhere,
    /// `!X`: evenly over the two shades. A lone piece keeps its shade.
    Shades,
    /// `:X`: in pairs on mirror-image files.
    Mirrored,
}

/// How Black's array follows White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BlackShuffle {
    Mirror,
    Rotate,
    Independent,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Castling {
    /// What the Diagram's script of 2020 takes for both sides. No rule follows it.
    #[serde(flatten)]
    pub in_the_diagram: Outermost,
    pub outermost: ByColor<Outermost>,
    /// Black castles toward the same edges as White.
    pub flip: bool,
    /// Set when a shuffle moves the castling king or its partners.
    pub fischer: Option<Fischer>,
}

/// The files of the outermost pieces on the a-side and the far side of a castling piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Outermost {
    pub low_file: Option<u8>,
    pub high_file: Option<u8>,
}

/// The king castles with an unmoved piece of the partner type, wherever the two stand, and they
/// end on the squares that they would in the unshuffled setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Fischer {
    pub king: TypeId,
    pub partner: TypeId,
    /// The king's file in the unshuffled setup.
    pub king_file: ByColor<u8>,
}

impl Castling {
    /// The board direction in which `color` castles by a term with this direction.
    pub fn direction(&self, color: Color, direction: Step) -> Step {
        let turned = direction.for_color(color);
        if self.flip { Step { x: direction.x, y: turned.y } } else { turned }
    }

    /// The files on which a partner of `color` may stand, for a term with this `Castle::inset`.
    pub fn partner_files(&self, color: Color, inset: u8) -> impl Iterator<Item = u8> + use<> {
        self.outermost[color].inward(inset)
    }
}

impl Outermost {
    /// The files that lie `inset` further in.
    pub fn inward(self, inset: u8) -> impl Iterator<Item = u8> + use<> {
        let low = self.low_file.and_then(|file| file.checked_add(inset));
        low.into_iter().chain(self.high_file.and_then(|file| file.checked_sub(inset)))
    }
}
