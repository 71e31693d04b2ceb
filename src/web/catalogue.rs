//! Well-known pieces, for a user to add to a variant.

use serde::Serialize;

use super::text::Text;
use crate::model::{Color, Piece, Variant};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Known {
    name: &'static str,
    id: &'static str,
    moves: &'static str,
    image: &'static str,
    help: &'static str,
}

const fn known([name, id, moves, image, help]: [&'static str; 5]) -> Known {
    Known { name, id, moves, image, help }
}

#[rustfmt::skip]
pub const CATALOGUE: &[Known] = &[
    known(["archbishop", "A", "BN", "cardinal", "Moves as a bishop or a knight"]),
    known(["chancellor", "C", "RN", "chancellor", "Moves as a rook or a knight"]),
    known(["amazon", "A", "QN", "amazon", "Moves as a queen or a knight"]),
    known(["camel", "C", "C", "camel", "Leaps three squares one way and one the other"]),
    known(["zebra", "Z", "Z", "zebra", "Leaps three squares one way and two the other"]),
    known(["nightrider", "H", "NN", "nightrider", "Repeats a knight's leap in a straight line"]),
    known(["cannon", "C", "mRcpR", "cannon", "Moves as a rook, but hops one piece to capture"]),
    known(["vao", "V", "mBcpB", "vao", "Moves as a bishop, but hops one piece to capture"]),
    known(["grasshopper", "G", "gQ", "grasshopper", "Lands just behind a piece on a queen's line"]),
    known(["wazir", "W", "W", "wazir", "Steps one square along a rank or a file"]),
    known(["ferz", "F", "F", "ferz", "Steps one square diagonally"]),
    known(["alfil", "E", "A", "elephant", "Leaps two squares diagonally"]),
    known(["dabbaba", "D", "D", "warmachine", "Leaps two squares along a rank or a file"]),
    known(["man", "M", "K", "man", "Steps as a king, but is not royal"]),
    known(["champion", "C", "WAD", "champion", "Steps straight, or leaps two squares along any line"]),
    known(["wizard", "W", "FC", "wizard", "Steps diagonally, or leaps as a camel"]),
    known(["griffon", "G", "FyafsF", "gryphon", "Steps diagonally, and may go on outward as a rook"]),
    known(["mao", "H", "afsW", "horse", "A knight that steps straight first, and can be blocked there"]),
    known(["gold", "G", "WfF", "goldgeneral", "Steps any way but diagonally back"]),
    known(["silver", "S", "FfW", "silvergeneral", "Steps diagonally, or straight ahead"]),
    known(["lance", "L", "fR", "lance", "Slides straight ahead"]),
    known(["lion", "L", "KNADcaKmcabK", "lion", "Makes up to two king's steps in a move, or leaps as far"]),
    known(["pawn", "P", "ifmnDfmWfceF", "pawn", "The pawn of chess, with its double step and en passant"]),
    known(["knight", "N", "N", "knight", "Leaps two squares one way and one the other"]),
    known(["bishop", "B", "B", "bishop", "Slides diagonally"]),
    known(["rook", "R", "R", "rook", "Slides along a rank or a file"]),
    known(["queen", "Q", "Q", "queen", "Slides along any line"]),
    known(["king", "K", "K", "king", "Steps one square any way"]),
];

impl Known {
    fn line(&self, id: &str) -> String {
        format!("{}:{id}:{}:{}:", self.name, self.moves, self.image)
    }

    /// Its usual ID, or the first of its name's letters that no other piece has.
    fn free_id(&self, is_taken: impl Fn(&str) -> bool) -> String {
        let name = self.name.to_ascii_uppercase();
        let letters = name.chars().chain('A'..='Z');
        let pairs = letters.clone().map(|second| format!("{}{second}", self.id));
        let mut ids =
            [self.id.to_owned()].into_iter().chain(letters.map(String::from)).chain(pairs);
        ids.find(|id| !is_taken(id)).unwrap_or(name.clone())
    }
}

/// A definition that sets up every piece of the catalogue, so that a sheet has their pictures.
pub fn gallery() -> String {
    let (mut text, mut ids) = ("files=9\nranks=9\nmaxPromote=0\n".to_owned(), Vec::new());
    for (place, piece) in (0u8..).zip(CATALOGUE) {
        let id = piece.free_id(|id| ids.iter().any(|taken| taken == id));
        text += &format!("{}{}{}\n", piece.line(&id), char::from(b'a' + place % 9), 1 + place / 9);
        ids.push(id);
    }
    text
}

impl Text<'_> {
    /// The text with a line for one more type, which starts on no square. The other types keep
    /// their numbers and their rules.
    pub fn with_piece(self, name: &str) -> Result<String, String> {
        let piece =
            CATALOGUE.iter().find(|known| known.name == name).ok_or("there is no such piece")?;
        let old = self.variant()?;
        let id =
            piece.free_id(|id| old.types.iter().any(|other| other.id.eq_ignore_ascii_case(id)));
        let line = piece.line(&id);
        // The last type is royal unless a line says which are.
        let pinned = format!("{line}\nroyal={}", old.types.len());
        let is_harmless = |text: &String| {
            Text { text, ..self }.variant().is_ok_and(|new| only_adds_a_type(&old, &new))
        };
        [line, pinned]
            .iter()
            .filter_map(|lines| self.with_lines(lines))
            .find(is_harmless)
            .ok_or_else(|| {
                format!(
                    "one more piece would shift what the definition's tables say of the others; \
                 add the line `{}` yourself, and mend those",
                    piece.line(&id)
                )
            })
    }
}

fn only_adds_a_type(old: &Variant, new: &Variant) -> bool {
    let pieces = || old.type_ids().flat_map(|kind| Color::BOTH.map(|color| Piece { color, kind }));
    let role = |variant: &Variant, mover: Piece| {
        let kind = &variant[mover.kind];
        let met: Vec<_> = pieces().map(|other| variant.encounter(mover, Some(other))).collect();
        (kind.royal, kind.promoted, kind.demoted, met)
    };
    new.types.len() == old.types.len() + 1
        && new.types.last().is_some_and(|added| !added.royal)
        && pieces().all(|piece| role(old, piece) == role(new, piece))
}
