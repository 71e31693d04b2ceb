//! The fields of the preset form that are not code: the board, its setup and the images.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::json;

use super::labels::nth_word;
use super::{Labels, SiteSet, safe_text};
use crate::diagnostic::Diagnostic;
use crate::model::{Board, Color, Look, Piece, Shades, Square, TypeId, TypeSet, Usage, Variant};

/// What to enter beside the code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub fen: String,
    /// The width of the FEN, any columns for hands included.
    pub columns: usize,
    /// From the left. One that starts with `!` is not shown.
    pub file_labels: Vec<String>,
    /// From the bottom.
    pub rank_labels: Vec<String>,
    /// The square beside the board of each piece that is shown in hand.
    pub hands: Vec<(Piece, String)>,
    /// JSON that maps each label to its image. Empty with a `site_set`.
    pub piece_set: String,
    pub site_set: Option<SiteSet>,
    /// The pieces that need an image.
    pub shown: Vec<Shown>,
    /// The name and value of each field that the definition's colours fill.
    pub colours: Vec<(&'static str, String)>,
    /// The box "Do Not Include Moves in Code". When it is ticked, the code plays the moves.
    pub do_not_include_moves: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Shown {
    pub white: String,
    pub black: String,
    pub name: String,
    #[serde(skip)]
    kind: TypeId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Missing,
    Empty,
    Holds(Piece),
}

impl Form {
    pub(crate) fn new(variant: &Variant, labels: &Labels) -> Form {
        Self::with_hands(variant, labels, &[]).0
    }

    /// Adds an empty off-board square for each of `hands`, and gives their names in that order.
    ///
    /// They lie to the right, beyond a column of missing squares: White's from the bottom up,
    /// and then in further columns Black's from the top down.
    pub(crate) fn with_hands(
        variant: &Variant,
        labels: &Labels,
        hands: &[Piece],
    ) -> (Form, Vec<String>) {
        let board = &variant.board;
        let (files, ranks) = (usize::from(board.files), usize::from(board.ranks));
        let mut columns = board_columns(variant);
        let mut places = vec![(0, 0); hands.len()];
        if !hands.is_empty() {
            columns.push(vec![Cell::Missing; ranks]);
        }
        for color in Color::BOTH {
            let first_column = columns.len();
            let own = hands.iter().zip(&mut places).filter(|(piece, _)| piece.color == color);
            for (count, (_, place)) in own.enumerate() {
                let (column, row) = (first_column + count / ranks, count % ranks);
                let rank = if color == Color::White { row } else { ranks - 1 - row };
                columns.resize(column + 1, vec![Cell::Missing; ranks]);
                columns[column][rank] = Cell::Empty;
                *place = (column, rank);
            }
        }

        let hidden = (files..columns.len()).map(|column| format!("!{}", nth_word(column)));
        let file_labels: Vec<_> = (0..board.files).map(Board::file_name).chain(hidden).collect();
        let rank_labels: Vec<_> = (0..board.ranks).map(|rank| board.rank_name(rank)).collect();
        let name = |(column, rank)| format!("{}{}", file_labels[column], rank_labels[rank]);
        let names: Vec<_> =
            places.into_iter().map::<String, _>(|place: (usize, usize)| name(place)).collect();
        let rows: Vec<_> = (0..ranks).rev().map(|rank| fen_rank(&columns, rank, labels)).collect();
        let shown = shown(variant, labels, Usage::of(variant).on_board, hands);
        let form = Form {
            fen: rows.join("/"),
            columns: columns.len(),
            file_labels,
            rank_labels,
            hands: hands.iter().copied().zip(names.clone()).collect(),
            piece_set: piece_set(variant, labels, &shown),
            site_set: None,
            shown,
            colours: colours(variant),
            do_not_include_moves: true,
        };
        (form, names)
    }

    /// Gives an image to the types that the rules alone never bring into play too.
    pub(super) fn show_every_type(&mut self, variant: &Variant, labels: &Labels) {
        self.shown = shown(variant, labels, variant.type_ids().collect(), &[]);
        self.piece_set = piece_set(variant, labels, &self.shown);
    }

    /// Takes the images from `set`, and says which labels that must have.
    pub(super) fn use_set(&mut self, set: &SiteSet) -> Diagnostic {
        (self.piece_set, self.site_set) = (String::new(), Some(set.clone()));
        let each = |piece: &Shown| format!("{} {} ({})", piece.white, piece.black, piece.name);
        let list: Vec<_> = self.shown.iter().map(each).collect();
        let message = format!("the set {} must have these labels: {}", set.name, list.join(", "));
        Diagnostic::note("set-labels", message)
            .help("if it has a piece under another label, make that the piece's ID")
    }

    /// The values of Set Group and Set.
    pub(crate) fn set(&self) -> (&str, &str) {
        self.site_set.as_ref().map_or(("Custom", "custom"), |set| (&set.group, &set.name))
    }
}

fn board_columns(variant: &Variant) -> Vec<Vec<Cell>> {
    let board = &variant.board;
    let mut columns = vec![vec![Cell::Empty; board.ranks.into()]; board.files.into()];
    let holes = board.holes.iter().map(|&hole| (hole, Cell::Missing));
    let pieces = variant.setup.pieces.iter().map(|put| (put.square, Cell::Holds(put.piece)));
    for (Square { file, rank }, cell) in holes.chain(pieces) {
        columns[usize::from(file)][usize::from(rank)] = cell;
    }
    columns
}

fn fen_rank(columns: &[Vec<Cell>], rank: usize, labels: &Labels) -> String {
    let cells: Vec<Cell> = columns.iter().map(|column| column[rank]).collect();
    let spell = |run: &[Cell]| match run[0] {
        Cell::Empty => run.len().to_string(),
        Cell::Missing => "-".repeat(run.len()),
        Cell::Holds(piece) => match labels.of(piece) {
            letter if letter.len() == 1 => letter.repeat(run.len()),
            long => format!("{{{long}}}").repeat(run.len()),
        },
    };
    cells.chunk_by(|left, right| left == right).map(spell).collect()
}

/// One for each label, in type order.
fn shown(variant: &Variant, labels: &Labels, mut kinds: TypeSet, hands: &[Piece]) -> Vec<Shown> {
    kinds.extend(hands.iter().map(|piece| piece.kind));
    let mut owners = BTreeSet::new();
    kinds.retain(|&kind| owners.insert(labels.owner(kind)));
    let entry = |kind| {
        let [white, black] = Color::BOTH.map(|color| labels.of(Piece { color, kind }).to_owned());
        Shown { white, black, name: safe_text::comment(&variant[kind].name), kind }
    };
    kinds.into_iter().map(entry).collect()
}

/// The names of these fields and the format of their values are recalled, not attested.
fn colours(variant: &Variant) -> Vec<(&'static str, String)> {
    let Look { shades, rim, coordinates } = variant.look;
    // A digit picks one of Colors. The pattern starts at the top left, and a1 is to be dark.
    let pattern = if variant.board.ranks.is_multiple_of(2) { "10.01." } else { "01.10." };
    let fields = [
        ("Checker Pattern", shades.map(|_| pattern.to_owned())),
        ("Colors", shades.map(|Shades { light, dark }| format!("{dark} {light}"))),
        ("Border Color", rim.map(|rim| rim.to_string())),
        ("Text Color", coordinates.map(|ink| ink.to_string())),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// The shape of this JSON is recalled, not attested.
fn piece_set(variant: &Variant, labels: &Labels, shown: &[Shown]) -> String {
    let both = |&Shown { kind, .. }| Color::BOTH.map(|color| Piece { color, kind });
    let mut images = BTreeMap::new();
    for piece in shown.iter().flat_map(both) {
        let image = || safe_text::address(&variant[piece.kind].image[piece.color]);
        images.entry(labels.of(piece)).or_insert_with(image);
    }
    let first = images.values().next().map_or("", String::as_str);
    let mut directories = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
    let is_shared = |directory: &&str| images.values().all(|image| image.starts_with(directory));
    let directory = directories.find(is_shared).unwrap_or("");
    let files: BTreeMap<_, _> =
        images.iter().map(|(label, image)| (label, &image[directory.len()..])).collect();
    format!("{:#}", json!({ "custom": { "dir": directory, "pieces": files } }))
}
