//! Which pieces of the setup can ever be castled with.

use std::collections::BTreeSet;

use super::{Castle, Color, Placement, Square, Term, TermKind, Usage, Variant};

impl Variant {
    /// The starting squares on which an unmoved piece of `color` may be a castling partner.
    pub fn partner_squares(&self, usage: &Usage, color: Color) -> BTreeSet<Square> {
        let entrances = Vec::from_iter(self.entrances());
        let own = || entrances.iter().filter(|placed| placed.piece.color == color);
        let mut terms = usage.on_board.iter().flat_map(|&kind| &self[kind].terms);
        let is_copied = terms.any(Term::copies);
        let shuffled = self.shuffled_types();
        let mut squares = BTreeSet::new();
        for &kind in &usage.on_board {
            let is_shuffled = shuffled.contains(&kind);
            for term in &self[kind].terms {
                let TermKind::Castle(castle) = &term.kind else { continue };
                let roams = !term.initial || is_copied || is_shuffled;
                let kings: Vec<&Placement> = own().filter(|king| king.piece.kind == kind).collect();
                let in_line = |partner: &Placement| {
                    roams || kings.iter().any(|king| self.faces(castle, king, partner.square))
                };
                let fits = |partner: &&Placement| match self.castling.fischer {
                    Some(fischer) if fischer.king == kind => {
                        partner.piece.kind == fischer.partner
                            || is_copied && self.on_partner_file(color, castle, partner.square)
                    }
                    _ => self.on_partner_file(color, castle, partner.square) && in_line(partner),
                };
                squares.extend(own().filter(fits).map(|partner| partner.square));
            }
        }
        squares
    }

    pub fn on_partner_file(&self, color: Color, castle: &Castle, square: Square) -> bool {
        self.castling.partner_files(color, castle.inset).any(|file| file == square.file)
    }

    /// Whether `partner` lies in one of the directions of this castling.
    pub fn faces(&self, castle: &Castle, king: &Placement, partner: Square) -> bool {
        let toward = |from: u8, to: u8| (i16::from(to) - i16::from(from)).signum();
        let (x, y) =
            (toward(king.square.file, partner.file), toward(king.square.rank, partner.rank));
        let direction = |&step| self.castling.direction(king.piece.color, step);
        castle.directions.iter().map(direction).any(|step| (step.x, step.y) == (x, y))
    }
}
