//! The castling partners, which the starting position fixes.

use super::context::Context;
use super::opening::Start;
use crate::model::{
    ByColor, Castling, Color, Fischer, Outermost, PieceType, Placement, Shuffle, Square, TermKind,
    TypeId,
};

pub fn lower(context: &mut Context, start: &Start, shuffle: Option<&Shuffle>) -> Castling {
    let flip = context.is_on("castleFlip");
    if let Some(given) = context.last("castleFlip").filter(|_| flip) {
        context.recalled("`castleFlip`", given.line.span());
    }
    let castles: Vec<bool> = start.types.iter().map(PieceType::castles).collect();
    let castlers = || start.setup.pieces.iter().filter(|put| castles[put.piece.kind.index()]);
    let order = |put: &&Placement| start.board.index(put.square);
    let is_royal = |put: &Placement| start.types[put.piece.kind.index()].royal;
    let Some(last) = castlers().max_by_key(|put| (is_royal(put), order(put))) else {
        return Castling { flip, ..Castling::default() };
    };
    // A side that starts without a castling piece may still get one, or copy its move.
    let kings = ByColor::from_fn(|color| {
        castlers().filter(|put| put.piece.color == color).max_by_key(order).unwrap_or(last)
    });
    Castling {
        in_the_diagram: start.outermost(last),
        outermost: ByColor::from_fn(|color| start.outermost(kings[color])),
        flip,
        fischer: shuffle.and_then(|shuffle| fischer(context, start, shuffle, kings)),
    }
}

impl Start<'_> {
    fn kind_on(&self, square: Square) -> Option<TypeId> {
        let found = self.setup.pieces.binary_search_by_key(&square, |placed| placed.square);
        found.ok().map(|index| self.setup.pieces[index].piece.kind)
    }

    fn outermost(&self, king: &Placement) -> Outermost {
        let Square { file, rank } = king.square;
        Outermost {
            low_file: self.last_held(rank, (0..file).rev()),
            high_file: self.last_held(rank, file + 1..self.board.files),
        }
    }

    /// The last of `files` on `rank` that holds a piece, not looking beyond a hole.
    fn last_held(&self, rank: u8, files: impl Iterator<Item = u8>) -> Option<u8> {
        let squares = files
            .map(|file| Square { file, rank })
            .take_while(|square| !self.board.holes.contains(square));
        squares.filter(|&square| self.kind_on(square).is_some()).last().map(|square| square.file)
    }

    /// The types that `king` castles with by its first castling term.
    fn partners(&self, king: &Placement) -> Vec<TypeId> {
        let mut terms = self.types[king.piece.kind.index()].terms.iter();
        let inset = terms.find_map(|term| match &term.kind {
            TermKind::Castle(castle) => Some(castle.inset),
            _ => None,
        });
        let files = self.outermost(king).inward(inset.unwrap_or(0));
        files.filter_map(|file| self.kind_on(Square { file, ..king.square })).collect()
    }
}

fn fischer(
    context: &mut Context,
    start: &Start,
    shuffle: &Shuffle,
    kings: ByColor<&Placement>,
) -> Option<Fischer> {
    let is_shuffled =
        |kind: TypeId| shuffle.groups.iter().flatten().any(|&(listed, _)| listed == kind);
    let span = context.last("shuffle")?.line.span();
    let sides = Color::BOTH.map(|color| (kings[color].piece.kind, start.partners(kings[color])));
    let mut shuffled = Vec::new();
    for &(king, ref partners) in &sides {
        match partners[..] {
            [low, high] if low == high => {
                shuffled.extend((is_shuffled(king) || is_shuffled(low)).then_some((king, low)));
            }
            [_, ..] if is_shuffled(king) => {
                let name = "a shuffle of a castling king that lacks two partners of one type";
                context.undefined(name, span);
                return None;
            }
            _ => {}
        }
    }
    let &(king, partner) = shuffled.first()?;
    let has_other_partners = |(own, partners): &(TypeId, Vec<TypeId>)| {
        *own == king && partners.iter().any(|&kind| kind != partner)
    };
    if shuffled.last() != shuffled.first() || sides.iter().any(has_other_partners) {
        context
            .undefined("a shuffle of castling pieces whose types differ between the sides", span);
        return None;
    }
    Some(Fischer { king, partner, king_file: ByColor::from_fn(|color| kings[color].square.file) })
}
