//! The starting squares on which victims are reborn.

use super::{ByColor, Color, Encounter, Piece, Placement, Square, TypeId, Variant};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Homes {
    /// No capture has the type reborn.
    #[default]
    Unused,
    /// As the definition has them, which another starting position leaves alone.
    Written(ByColor<Vec<Square>>),
    /// A shuffled type is at home wherever it stands when the game starts.
    Dealt,
}

impl Variant {
    /// Fixes the home squares of each type that can be reborn, by the definition's setup.
    pub fn settle_homes(&mut self) {
        let shuffled = self.shuffled_types();
        for kind in self.type_ids().collect::<Vec<_>>() {
            let is_reborn = self.types.iter().flat_map(|piece| &piece.captures).any(|row| {
                [row.enemies[kind.index()], row.friends[kind.index()]].contains(&Encounter::Reborn)
            });
            let homes = match is_reborn {
                false => Homes::Unused,
                true if shuffled.contains(&kind) => Homes::Dealt,
                true => Homes::Written(ByColor::from_fn(|color| self.stands_on(color, kind))),
            };
            self.types[kind.index()].homes = homes;
        }
    }

    pub fn home_squares(&self, Piece { color, kind }: Piece) -> Vec<Square> {
        match &self[kind].homes {
            Homes::Unused => Vec::new(),
            Homes::Written(squares) => squares[color].clone(),
            Homes::Dealt => self.stands_on(color, kind),
        }
    }

    /// The setup, and then each piece that can be reborn, unmoved on a home square.
    pub fn entrances(&self) -> impl Iterator<Item = Placement> {
        let pieces =
            self.type_ids().flat_map(|kind| Color::BOTH.map(|color| Piece { color, kind }));
        let reborn = pieces.flat_map(|piece| {
            let homes = self.home_squares(piece).into_iter();
            homes.map(move |square| Placement { square, piece, unmoved: true })
        });
        self.setup.pieces.iter().copied().chain(reborn)
    }

    fn stands_on(&self, color: Color, kind: TypeId) -> Vec<Square> {
        let placed = self.setup.pieces.iter().filter(|put| put.piece == Piece { color, kind });
        placed.map(|put| put.square).collect()
    }
}
