//! The rules that hang on the starting position: castling partners, shuffles, conversion and gating.

use std::collections::BTreeMap;

use super::context::Context;
use super::frame::Symmetry;
use super::ids::Ids;
use super::promotion::sign;
use crate::diagnostic::Diagnostic;
use crate::diagram::Token;
use crate::findings::quoted;
use crate::limits;
use crate::model::{
    BlackShuffle, Board, ByColor, Castling, Color, Fischer, Gating, PieceType, Placement, Setup,
    Shuffle, Spread, Square, TermKind, TypeId,
};

pub struct Start<'a> {
    pub board: &'a Board,
    pub types: &'a [PieceType],
    pub setup: &'a Setup,
}

impl Start<'_> {
    fn kind_on(&self, square: Square) -> Option<TypeId> {
        let found = self.setup.pieces.binary_search_by_key(&square, |placed| placed.square);
        found.ok().map(|index| self.setup.pieces[index].piece.kind)
    }

    /// The last piece that can castle, going up the ranks; a royal one if there is any.
    fn castler(&self, side: impl Fn(Color) -> bool) -> Option<&Placement> {
        let castles: Vec<bool> = self.types.iter().map(PieceType::castles).collect();
        let castlers = self
            .setup
            .pieces
            .iter()
            .filter(|placed| side(placed.piece.color) && castles[placed.piece.kind.index()]);
        castlers.max_by_key(|placed| {
            (self.types[placed.piece.kind.index()].royal, self.board.index(placed.square))
        })
    }

    /// The last of `files` on `rank` that holds a piece, not looking beyond a hole.
    fn outermost(&self, rank: u8, files: impl Iterator<Item = u8>) -> Option<u8> {
        let squares = files
            .map(|file| Square { file, rank })
            .take_while(|square| !self.board.holes.contains(square));
        squares.filter(|&square| self.kind_on(square).is_some()).last().map(|square| square.file)
    }
}

pub fn castling(context: &mut Context, start: &Start, shuffle: Option<&Shuffle>) -> Castling {
    let mut castling = Castling { flip: context.is_on("castleFlip"), ..Castling::default() };
    if let Some(given) = context.last("castleFlip").filter(|_| castling.flip) {
        context.recalled("`castleFlip`", given.line.span());
    }
    let Some(king) = start.castler(|_| true) else { return castling };
    let Square { file, rank } = king.square;
    castling.low_file = start.outermost(rank, (0..file).rev());
    castling.high_file = start.outermost(rank, file + 1..start.board.files);
    castling.fischer =
        shuffle.and_then(|shuffle| fischer(context, start, shuffle, king, &castling));
    castling
}

fn fischer(
    context: &mut Context,
    start: &Start,
    shuffle: &Shuffle,
    king: &Placement,
    castling: &Castling,
) -> Option<Fischer> {
    let is_shuffled =
        |kind: TypeId| shuffle.groups.iter().flatten().any(|&(listed, _)| listed == kind);
    let inset =
        start.types[king.piece.kind.index()].terms.iter().find_map(|term| match &term.kind {
            TermKind::Castle(castle) => Some(castle.inset),
            _ => None,
        })?;
    let on_file = |file: u8| start.kind_on(Square { file, rank: king.square.rank });
    let partners: Vec<TypeId> = castling.partner_files(inset).filter_map(on_file).collect();
    let partner = match partners[..] {
        [low, high] if low == high => low,
        [_, ..] if is_shuffled(king.piece.kind) => {
            let name = "a shuffle of a castling king that lacks two partners of one type";
            context.undefined(name, context.last("shuffle")?.line.span());
            return None;
        }
        _ => return None,
    };
    let king_file =
        ByColor::from_fn(|color| start.castler(|side| side == color).unwrap_or(king).square.file);
    (is_shuffled(king.piece.kind) || is_shuffled(partner)).then_some(Fischer {
        king: king.piece.kind,
        partner,
        king_file,
    })
}

pub fn shuffle(context: &mut Context, ids: &Ids, symmetry: Symmetry) -> Option<Shuffle> {
    let value = context.given("shuffle")?.value;
    if let Some(surplus) = value.split(',').nth(limits::GROUPS) {
        context.report(
            limits::exceeded("there are more shuffle groups", limits::GROUPS).at(surplus.span()),
        );
    }
    let groups = value.split(',').take(limits::GROUPS).map(|list| group(context, ids, list));
    let groups: Vec<_> = groups.filter(|group| !group.is_empty()).collect();
    let black = match symmetry {
        Symmetry::Mirror => BlackShuffle::Mirror,
        Symmetry::Rotate => BlackShuffle::Rotate,
        Symmetry::None => BlackShuffle::Independent,
    };
    (!groups.is_empty()).then_some(Shuffle { groups, black })
}

fn group(context: &mut Context, ids: &Ids, list: Token) -> Vec<(TypeId, Spread)> {
    let mut spreads: BTreeMap<&str, Option<Spread>> = BTreeMap::new();
    for entry in ids.entries(list, &['!', ':']) {
        let spread = match sign(context, &entry) {
            Some('!') => Spread::Shades,
            Some(_) => {
                context.recalled("`:` in a shuffle", entry.prefix.span());
                Spread::Mirrored
            }
            None => Spread::Anywhere,
        };
        if ids.listed(context, &entry).is_empty() {
            continue;
        }
        if spreads.insert(entry.id.text, Some(spread)).is_some() {
            spreads.insert(entry.id.text, None);
            let message = format!(
                "{} is in this group more than once, so it is not shuffled",
                quoted(entry.id.text)
            );
            let twice = Diagnostic::warning("shuffled-twice", message).at(entry.id.span());
            context.report(twice.help("name it once: that shuffles all its pieces"));
        }
    }
    let spreads = spreads.into_iter().filter_map(|(id, spread)| Some((id, spread?)));
    let mut group: Vec<_> = spreads
        .flat_map(|(id, spread)| ids.types(id).iter().map(move |&kind| (kind, spread)))
        .collect();
    group.sort_by_key(|&(kind, _)| kind);
    group
}

pub fn conversion(context: &mut Context, ids: &Ids, start: &Start) -> Option<TypeId> {
    let value = context.given("conversion")?.value;
    let count = |kind: TypeId, color: Color| {
        start
            .setup
            .pieces
            .iter()
            .filter(|placed| placed.piece.kind == kind && placed.piece.color == color)
            .count()
    };
    let has_terms = |kind: TypeId, initial: bool| {
        start.types[kind.index()].terms.iter().any(|term| term.initial == initial)
    };
    let named = ids.named(context, value);
    let fitting: Vec<TypeId> =
        named.iter().copied().filter(|&kind| has_terms(kind, true)).collect();
    let kind = *fitting.first().or(named.first())?;
    let name = quoted(&start.types[kind.index()].name);
    let odd_side = Color::BOTH.into_iter().find(|&color| !matches!(count(kind, color), 0 | 2));
    let (message, help) = if fitting.len() > 1 {
        (
            "this names more than one type".to_owned(),
            "write the number of the one type that converts",
        )
    } else if !has_terms(kind, true) {
        (
            format!("{name} has no initial-only move to convert with"),
            "add one with `i`, as in `BiW`, or name another type",
        )
    } else if !has_terms(kind, false) {
        (
            format!("{name} has only initial moves"),
            "add its ordinary move, as in `BiW`, or name another type",
        )
    } else if let Some(color) = odd_side {
        (
            format!("{} starts with {} of {name}", color.name(), count(kind, color)),
            "conversion needs two on a side, or none",
        )
    } else {
        return Some(kind);
    };
    context.report(Diagnostic::error("bad-conversion", message).at(value.span()).help(help));
    None
}

pub fn gating(context: &mut Context, ids: &Ids) -> Gating {
    let mut from_hand = Vec::new();
    if let Some(given) = context.given("gate") {
        context.extension("`gate=`", given.line.span());
        from_hand = ids.named(context, given.value);
    }
    Gating { from_hand, waiting_ranks: context.is_on("autoGate") }
}
