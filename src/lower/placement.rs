//! Square lists: where the pieces and the holes are.

use std::collections::{BTreeMap, BTreeSet};

use super::context::Context;
use super::frame::{Frame, Frames, Symmetry};
use crate::diagnostic::{Diagnostic, Span};
use crate::diagram::{PieceLine, SquareEntry, Token, is_square_list, lost_colon, square_list};
use crate::findings::quoted;
use crate::limits;
use crate::model::{Board, Color, Piece, PieceType, Placement, Setup, Square, TypeId};

/// A square that a list names, with the entry that names it.
type Listed<'a> = (Square, Color, Token<'a>);

/// The setup and its brouhaha squares. Also cuts the holes out of `board`.
pub fn lower(
    context: &mut Context,
    lines: &[PieceLine],
    frames: &Frames,
    types: &[PieceType],
    board: &mut Board,
) -> (Setup, BTreeSet<Square>) {
    let mut placed: BTreeMap<Square, (Piece, Token)> = BTreeMap::new();
    let (mut kinds, mut room) = ((0..).map(TypeId), Some(limits::LISTED_SQUARES));
    for (line, frame) in lines.iter().zip(&frames.at_piece) {
        let listed = listed(context, line.squares, Some(line), frame, board, &mut room);
        let Some(kind) = (!line.is_hole()).then(|| kinds.next()).flatten() else {
            board.holes.extend(listed.iter().map(|&(square, ..)| square));
            continue;
        };
        report_unlisted_copies(context, line, &listed, &types[kind.index()], board);
        let mut reported = BTreeSet::new();
        for (square, color, entry) in listed {
            let piece = Piece { color, kind };
            if let Some((old, earlier)) = placed.insert(square, (piece, entry))
                && old != piece
                && reported.insert(entry.span())
            {
                // As in `e1,e8`, where each entry lands on the copy of the other.
                let is_own_copy = old.kind == kind
                    && earlier.span() != entry.span()
                    && !line.squares.text.replace(' ', "").contains(",,");
                let [new, old] = [piece, old].map(|piece| described(piece, types));
                let message =
                    format!("two pieces start on {}: {new} replaces {old}", board.name(square));
                let twice = match is_own_copy {
                    true => Diagnostic::error("overwritten-square", message)
                        .help("list only White's squares; the symmetry gives Black's"),
                    false => Diagnostic::warning("overwritten-square", message)
                        .help("take the square out of one of the two lists"),
                };
                context.report(twice.at(entry.span()));
            }
        }
    }
    // One that starts empty is a hole for good. One with a piece may be on a `hole` line too, which
    // is how the Diagram is told of it.
    let (brouhaha, empty): (BTreeSet<Square>, _) =
        brouhaha(context, frames, board, &mut room).partition(|square| placed.contains_key(square));
    board.holes = &(&board.holes | &empty) - &brouhaha;
    let lost: Vec<_> = board.holes.iter().filter_map(|hole| placed.remove_entry(hole)).collect();
    let kept: BTreeSet<Span> = placed.values().map(|(_, entry)| entry.span()).collect();
    let mut reported = BTreeSet::new();
    for (square, (piece, entry)) in lost {
        // A range may well run across some holes.
        let is_crossed = kept.contains(&entry.span());
        if reported.insert((piece.kind, is_crossed)) {
            let message = format!(
                "{} is a hole, so {} is left off it",
                board.name(square),
                described(piece, types)
            );
            let lost = match is_crossed {
                true => Diagnostic::warning("piece-on-hole", message),
                false => Diagnostic::error("piece-on-hole", message),
            };
            context.report(lost.at(entry.span()).help(format!(
                "take the holes out of this list; for a square that exists until its piece leaves, \
                 write `brouhaha={}`",
                board.name(square)
            )));
        }
    }
    let pieces =
        placed.into_iter().map(|(square, (piece, _))| Placement { square, piece, unmoved: true });
    (Setup { pieces: pieces.collect(), to_move: Color::White, last_move: None }, brouhaha)
}

/// Black's squares add to the copies of White's, though they are often meant in their place.
fn report_unlisted_copies(
    context: &mut Context,
    line: &PieceLine,
    listed: &[Listed],
    piece: &PieceType,
    board: &Board,
) {
    let entries_of_white: BTreeSet<Span> =
        listed.iter().filter(|entry| entry.1 == Color::White).map(|entry| entry.2.span()).collect();
    let squares = |are_copies: bool| -> BTreeSet<Square> {
        let black = listed.iter().filter(|entry| entry.1 == Color::Black);
        let chosen = black.filter(|entry| entries_of_white.contains(&entry.2.span()) == are_copies);
        chosen.map(|entry| entry.0).collect()
    };
    let (copies, own) = (squares(true), squares(false));
    let Some(&unlisted) = copies.difference(&own).next().filter(|_| !own.is_empty()) else {
        return;
    };
    let message = format!(
        "Black also gets {} on {}, since the symmetry copies White's squares",
        quoted(&piece.name),
        board.name(unlisted)
    );
    let is_whole_list = piece.royal || own.len() == copies.len() || !own.is_disjoint(&copies);
    let finding = match is_whole_list {
        true => Diagnostic::error("unlisted-copy", message),
        false => Diagnostic::warning("unlisted-copy", message),
    };
    let help = "write `symmetry=none` above the pieces and list both sides on each line; \
                or, if the copies are meant, list them after `,,` too";
    context.report(finding.at(line.squares.span()).help(help));
}

/// The list is read as that of the next piece line would be.
fn brouhaha(
    context: &mut Context,
    frames: &Frames,
    board: &Board,
    room: &mut Option<usize>,
) -> impl Iterator<Item = Square> + use<> {
    let mut squares = Vec::new();
    if let Some(given) = context.given("brouhaha") {
        context.extension("`brouhaha=`", given.line.span());
        let frame = frames.at_piece.get(given.pieces_above).unwrap_or(&frames.last);
        let listed = listed(context, given.value, None, frame, board, room);
        squares.extend(listed.iter().map(|&(square, ..)| square));
    }
    squares.into_iter()
}

fn described(piece: Piece, types: &[PieceType]) -> String {
    format!("{}'s {}", piece.color.name(), quoted(&types[piece.kind.index()].name))
}

/// `room` is how many more squares may be listed, or `None` once that limit has been reported.
fn listed<'a>(
    context: &mut Context,
    list: Token<'a>,
    line: Option<&PieceLine>,
    frame: &Frame,
    board: &Board,
    room: &mut Option<usize>,
) -> Vec<Listed<'a>> {
    let (mut listed, mut color) = (Vec::new(), Color::White);
    for entry in square_list(list) {
        let Some(left) = *room else { break };
        let (from, to) = match entry {
            SquareEntry::Range(from, to) => (from, to),
            SquareEntry::Blank => {
                color = Color::Black;
                continue;
            }
            SquareEntry::Unreadable(text) => {
                context.report(unreadable(line, text));
                continue;
            }
        };
        let entry = from.through(to);
        let Some((low, high)) = corners(context, from, to, frame, board) else { continue };
        let (files, ranks) = (low.file..=high.file, low.rank..=high.rank);
        *room = left.checked_sub(files.len() * ranks.len());
        if room.is_none() {
            context.report(
                limits::exceeded("the lists name more squares", limits::LISTED_SQUARES)
                    .at(entry.span()),
            );
            break;
        }
        for square in ranks.flat_map(|rank| files.clone().map(move |file| Square { file, rank })) {
            listed.push((square, color, entry));
            if color == Color::White {
                listed.extend(
                    counterpart(square, frame, board).map(|square| (square, Color::Black, entry)),
                );
            }
        }
    }
    listed
}

fn counterpart(square: Square, frame: &Frame, board: &Board) -> Option<Square> {
    let opposite = |size: u8, at: u8| i16::from(size) - 1 - i16::from(at);
    let file = match frame.symmetry {
        Symmetry::Mirror => square.file.into(),
        Symmetry::Rotate => opposite(frame.files, square.file),
        Symmetry::None => return None,
    };
    board.square_at(file, opposite(frame.ranks, square.rank))
}

fn corners(
    context: &mut Context,
    from: Token,
    to: Token,
    frame: &Frame,
    board: &Board,
) -> Option<(Square, Square)> {
    let named = Board { files: board.files, ranks: board.ranks, ..frame.board() };
    let mut square = |name: Token| {
        let square = named.square_named(name.text);
        if square.is_none() {
            let [first, last] = [(0, 0), (board.files - 1, board.ranks - 1)]
                .map(|(file, rank)| named.name(Square { file, rank }));
            let message = format!(
                "{} is off the board, which runs from {first} to {last}",
                quoted(name.text)
            );
            let off = Diagnostic::error("off-board", message).at(name.span());
            context.report(off.help("correct the square, or set `files`, `ranks` or `firstRank`"));
        }
        square
    };
    let low = square(from)?;
    let high = if from.text == to.text { low } else { square(to)? };
    if low.file <= high.file && low.rank <= high.rank {
        return Some((low, high));
    }
    let corner = |pick: fn(u8, u8) -> u8| {
        named.name(Square { file: pick(low.file, high.file), rank: pick(low.rank, high.rank) })
    };
    let help =
        format!("write the lower left corner first: `{}-{}`", corner(u8::min), corner(u8::max));
    let backwards = Diagnostic::error(
        "backwards-range",
        "this range is written backwards, so in the Diagram it fills no square",
    );
    context.report(backwards.at(from.through(to).span()).help(help));
    None
}

fn unreadable(line: Option<&PieceLine>, entry: Token) -> Diagnostic {
    // With one colon too few, the hand's count stands where the squares should.
    if let Some(line) = line
        && line.squares.text.chars().all(|c| c.is_ascii_digit() || c == ',')
        && line.hand.is_none()
        && is_square_list(line.image)
    {
        return lost_colon(line.line);
    }
    let help = "list squares such as `e1` and ranges such as `a2-h2`, with commas between them";
    Diagnostic::error("bad-square", format!("{} is not a square or a range", quoted(entry.text)))
        .at(entry.span())
        .help(help)
}
