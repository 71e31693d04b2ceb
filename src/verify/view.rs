//! A position as both the engine and a preset can show it, and its drawing.

use std::collections::BTreeMap;

use crate::engine::Game;
use crate::model::{Board, Color, Condition, Piece, Square, Variant};
use crate::report::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// In the order of `Board::index`.
    pub squares: Vec<Option<Piece>>,
    /// The hand counts that are known. A preset keeps only those that matter.
    pub hands: BTreeMap<Piece, u32>,
}

impl View {
    /// The engine's position, and how the game stands.
    pub fn picture(game: &Game) -> String {
        let to_move = game.position().to_move.name();
        let state = match game.outcome() {
            Some(outcome) if outcome.winner.is_some() => outcome.to_string(),
            Some(outcome) => format!("The game is {outcome}"),
            None if game.in_check() => format!("{to_move} to move, in check"),
            None => format!("{to_move} to move"),
        };
        let given = game.position().checks;
        let checks =
            game.variant().endings.count(Condition::CheckLimit).map_or(String::new(), |limit| {
                format!("Checks given, of {limit}: White {}, Black {}\n", given.white, given.black)
            });
        format!("{}{checks}{state}.\n", View::of(game).draw(game.variant()))
    }

    pub fn of(game: &Game) -> View {
        let (variant, position) = (game.variant(), game.position());
        let pieces =
            variant.type_ids().flat_map(|kind| Color::BOTH.map(|color| Piece { color, kind }));
        View {
            squares: variant.board.squares().map(|square| position.piece_at(square)).collect(),
            hands: pieces.map(|piece| (piece, position.hand(piece))).collect(),
        }
    }

    pub fn at(&self, board: &Board, square: Square) -> Option<Piece> {
        self.squares[board.index(square)]
    }

    /// The squares on which `other` differs.
    pub fn changed(&self, board: &Board, other: &View) -> impl Iterator<Item = Square> {
        let (files, pairs) = (usize::from(board.files), self.squares.iter().zip(&other.squares));
        let differing = pairs.enumerate().filter(|(_, (own, other))| own != other);
        differing.map(move |(at, _)| Square { file: (at % files) as u8, rank: (at / files) as u8 })
    }

    /// The board from White's side, with Black in lower case, and a line for each hand in use.
    pub fn draw(&self, variant: &Variant) -> String {
        let board = &variant.board;
        let cell = |square| match self.at(board, square) {
            Some(piece) => symbol(variant, piece),
            None if board.holes.contains(&square) || variant.brouhaha.contains(&square) => {
                String::new()
            }
            None => ".".to_owned(),
        };
        let row = |rank| (0..board.files).map(|file| cell(Square { file, rank })).collect();
        let mut rows: Vec<(String, Vec<String>)> =
            (0..board.ranks).rev().map(|rank| (board.rank_name(rank), row(rank))).collect();
        rows.push((String::new(), (0..board.files).map(Board::file_name).collect()));

        let margin = rows[0].0.len();
        let widths = rows.iter().flat_map(|(_, cells)| cells).map(|cell| cell.chars().count());
        let width = widths.max().unwrap_or(1);
        let lines = rows.iter().map(|(rank, cells)| {
            let cells: String = cells.iter().map(|cell| format!(" {cell:>width$}")).collect();
            format!("{rank:>margin$} {cells}").trim_end().to_owned() + "\n"
        });
        let hands = Color::BOTH.into_iter().filter_map(|color| self.draw_hand(variant, color));
        lines.chain(hands).collect()
    }

    fn draw_hand(&self, variant: &Variant, color: Color) -> Option<String> {
        let held = self.hands.iter().filter(|&(piece, &count)| piece.color == color && count > 0);
        let entry = |(piece, count): (&Piece, &u32)| {
            let kind = &variant[piece.kind];
            format!("{count} {} ({})", printable(&kind.name), printable(&kind.id))
        };
        let entries: Vec<_> = held.map(entry).collect();
        (!entries.is_empty()).then(|| format!("{}'s hand: {}\n", color.name(), entries.join(", ")))
    }
}

fn symbol(variant: &Variant, piece: Piece) -> String {
    let id = printable(&variant[piece.kind].id);
    if piece.color == Color::Black { id.to_lowercase() } else { id }
}
