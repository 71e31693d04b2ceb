//! Move notation. It is worked out from boards alone, so it can describe a preset's moves too.

use std::collections::HashMap;
use std::fmt::Write;

use super::{Color, Piece, Square, TypeId, Variant};

/// What the notation shows of a move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Written {
    /// `None` for a drop.
    pub from: Option<Square>,
    pub to: Square,
    pub mover: Piece,
    pub becomes: TypeId,
    /// The squares that end up differing from the plain move, in order, and what they then hold.
    pub parts: Vec<(Square, Option<Piece>)>,
}

impl Written {
    /// Compares two boards on `squares`, which must include every square that changed.
    pub fn between(
        mover: Piece,
        from: Option<Square>,
        to: Square,
        squares: impl Iterator<Item = Square>,
        before: impl Fn(Square) -> Option<Piece>,
        after: impl Fn(Square) -> Option<Piece>,
    ) -> Written {
        let becomes = after(to).map_or(mover.kind, |piece| piece.kind);
        let plain = |square| match square {
            _ if square == to => Some(Piece { kind: becomes, ..mover }),
            _ if Some(square) == from => None,
            _ => before(square),
        };
        let differing = squares.filter(|&square| after(square) != plain(square));
        let mut parts: Vec<_> = differing.map(|square| (square, after(square))).collect();
        parts.sort();
        parts.dedup();
        Written { from, to, mover, becomes, parts }
    }

    fn text(&self, variant: &Variant, numbered: Numbered) -> String {
        let name = |square| variant.board.name(square);
        let id = |kind: TypeId, with_number: bool| match with_number {
            true => format!("{}#{}", variant[kind].id, kind.number()),
            false => variant[kind].id.clone(),
        };
        let mut text = match self.from {
            Some(from) => format!("{}-{}", name(from), name(self.to)),
            None => {
                format!("{}@{}", id(self.mover.kind, numbered >= Numbered::Mover), name(self.to))
            }
        };
        let shows_type = numbered >= Numbered::Mover && self.becomes != self.mover.kind;
        if shows_type || variant[self.becomes].id != variant[self.mover.kind].id {
            let _ = write!(text, "={}", id(self.becomes, shows_type));
        }
        for &(square, piece) in &self.parts {
            let content = piece.map_or("x".to_owned(), |piece| {
                let id = id(piece.kind, numbered == Numbered::All);
                let id = if piece.color == Color::Black { id.to_lowercase() } else { id };
                id + "@"
            });
            let _ = write!(text, ",{content}{}", name(square));
        }
        text
    }
}

/// Which IDs get their type's number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Numbered {
    None,
    Mover,
    All,
}

/// The text of each of a position's moves. Those that would read the same get type numbers.
pub fn write_all(variant: &Variant, moves: &[Written]) -> Vec<String> {
    let mut texts: Vec<_> = moves.iter().map(|one| one.text(variant, Numbered::None)).collect();
    for numbered in [Numbered::Mover, Numbered::All] {
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for text in &texts {
            *uses.entry(text).or_default() += 1;
        }
        if uses.len() == texts.len() {
            break;
        }
        let rewrite = |(text, one): (&String, &Written)| match uses[text.as_str()] {
            1 => text.clone(),
            _ => one.text(variant, numbered),
        };
        texts = texts.iter().zip(moves).map(rewrite).collect();
    }
    texts
}

/// The moves that `input` may mean: the one that it spells in full, or else all that it begins.
pub fn matching(input: &str, texts: &[String]) -> Vec<usize> {
    if let Some(index) = texts.iter().position(|text| text == input) {
        return vec![index];
    }
    let begins =
        |text: &str| text.strip_prefix(input).is_some_and(|rest| rest.starts_with([',', '=', '#']));
    (0..texts.len()).filter(|&index| begins(&texts[index])).collect()
}
