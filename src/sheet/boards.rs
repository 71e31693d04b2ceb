//! Pictures of the whole board: the setup, and what a piece's morph does on each square.

use super::picture::{Mark, Picture};
use crate::emit::Preset;
use crate::model::{Arrival, Color, Piece, TypeId, Variant};

pub fn setup(variant: &Variant, preset: &Preset) -> Picture {
    let mut picture = Picture::whole("", &variant.board);
    picture.paint(variant.look);
    let mut placed = Vec::new();
    for put in &variant.setup.pieces {
        picture.man(put.square, put.piece.color, preset.labels.of(put.piece));
        let (side, name) = (put.piece.color.name(), &variant[put.piece.kind].name);
        placed.push(format!("{side} {name} {}", variant.board.name(put.square)));
    }
    picture.description = placed.join(", ");
    picture
}

/// The squares that vanish behind their pieces, if there are any.
pub fn brouhaha(variant: &Variant, kind: TypeId) -> Option<String> {
    let own = variant.setup.pieces.iter().filter(|put| put.piece.kind == kind);
    let squares = own.map(|put| put.square).filter(|square| variant.brouhaha.contains(square));
    let names: Vec<String> = squares.map(|square| variant.board.name(square)).collect();
    (!names.is_empty())
        .then(|| format!("Starts on squares that vanish behind it: {}.", names.join(", ")))
}

pub fn morph(variant: &Variant, kind: TypeId) -> Option<Picture> {
    let white = &variant[kind].morph.as_ref()?.squares.white;
    let (color, title) = match white.values().all(|entry| entry == Arrival::Nothing) {
        true => (Color::Black, "On arrival, for Black"),
        false => (Color::White, "On arrival"),
    };
    let mut picture = Picture::whole(title, &variant.board);
    for square in variant.board.squares().filter(|&square| variant.is_playable(square)) {
        let mark = match variant.arrival(Piece { color, kind }, square) {
            Arrival::Nothing => continue,
            Arrival::Become(_) | Arrival::Choose(_) => Mark::Change,
            Arrival::Barred => Mark::Barred,
            Arrival::NoCapture => Mark::NoCapture,
            Arrival::Win | Arrival::DelayedWin | Arrival::Race => Mark::Win,
        };
        picture.mark(mark, square);
    }
    Some(picture.described())
}
