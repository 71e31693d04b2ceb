//! A board that the user sets up, and the edit that makes it the definition's setup.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::figure::{Figure, Figures, has_namesake};
use super::text::Text;
use crate::diagnostic::Span;
use crate::emit::Labels;
use crate::findings::Findings;
use crate::lower;
use crate::model::{Board, Color, Piece, Square, TypeId, Variant};

/// What the page needs to let pieces be placed.
#[derive(Debug, Serialize)]
pub struct Workbench {
    files: Vec<String>,
    ranks: Vec<String>,
    holes: Vec<String>,
    /// The setup as written.
    pieces: BTreeMap<String, Figure>,
    /// One of each look, for each side.
    palette: Vec<Figure>,
    /// The square that answers to each, under the definition's symmetry.
    opposites: BTreeMap<String, String>,
}

/// The pieces by the names of their squares.
#[derive(Debug, Deserialize)]
pub struct Arrangement(pub(super) BTreeMap<String, Man>);

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Man {
    pub kind: u16,
    #[serde(deserialize_with = "color_named")]
    pub color: Color,
}

fn color_named<'de, D: serde::Deserializer<'de>>(name: D) -> Result<Color, D::Error> {
    Ok(if String::deserialize(name)? == "white" { Color::White } else { Color::Black })
}

pub(super) type Placed = BTreeMap<Square, Piece>;

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    Mirror,
    Rotate,
    None,
}

impl Symmetry {
    fn opposite(self, board: &Board, Square { file, rank }: Square) -> Option<Square> {
        let file = if self == Symmetry::Rotate { board.files - 1 - file } else { file };
        (self != Symmetry::None).then_some(Square { file, rank: board.ranks - 1 - rank })
    }
}

impl Arrangement {
    pub(super) fn on(&self, variant: &Variant) -> Placed {
        let place = |(name, man): (&String, &Man)| {
            let kind = variant.type_ids().nth(man.kind.into())?;
            Some((variant.board.square_named(name)?, Piece { color: man.color, kind }))
        };
        self.0.iter().filter_map(place).collect()
    }
}

/// It states no rights, so each piece on a starting square of its type counts as unmoved.
pub(super) fn fen_of(variant: &Variant, pieces: &Placed, to_move: Color) -> String {
    let board = &variant.board;
    let rank = |rank| {
        let cells: Vec<_> =
            (0..board.files).map(|file| pieces.get(&Square { file, rank })).collect();
        let run = |run: &[Option<&Piece>]| match run[0] {
            None => run.len().to_string(),
            Some(&piece) => label(variant, piece),
        };
        cells.chunk_by(|one, next| one.is_none() && next.is_none()).map(run).collect::<String>()
    };
    let ranks: Vec<_> = (0..board.ranks).rev().map(rank).collect();
    format!("{} {}", ranks.join("/"), if to_move == Color::White { 'w' } else { 'b' })
}

/// A type's number is added where its ID would leave a doubt that players can see.
fn label(variant: &Variant, Piece { color, kind }: Piece) -> String {
    let id = &variant[kind].id;
    let id = if color == Color::White { id.clone() } else { id.to_lowercase() };
    match id.as_bytes() {
        _ if has_namesake(variant, kind) => format!("{{{id}#{}}}", kind.number()),
        [letter] if letter.is_ascii_alphabetic() => id,
        _ => format!("{{{id}}}"),
    }
}

pub(super) fn placed(variant: &Variant) -> Placed {
    variant.setup.pieces.iter().map(|put| (put.square, put.piece)).collect()
}

impl Text<'_> {
    /// Unlike a `Definition`, this can be had while a `test=` line fails.
    pub(super) fn variant(self) -> Result<Variant, String> {
        let draft = lower::draft(self.text, self.number, &mut Findings::default());
        draft.ok_or_else(|| "the definition cannot be read".to_owned())
    }

    pub fn workbench(self) -> Result<Workbench, String> {
        let variant = self.variant()?;
        let (board, labels) = (&variant.board, Labels::new(&variant));
        let figures = Figures::new(&variant, &labels);
        let (setup, mut looks) = (placed(&variant), BTreeSet::new());
        let is_new = |&kind: &TypeId| {
            let (id, image) = variant[kind].looks();
            looks.insert((id, &image.white)) || setup.values().any(|piece| piece.kind == kind)
        };
        let kinds: Vec<_> = variant.type_ids().filter(is_new).collect();
        let side = |color| kinds.iter().map(move |&kind| Piece { color, kind });
        let turns = self.parsed(|definition| {
            let given = definition.parameters.iter().rfind(|given| given.name == "symmetry");
            given.is_some_and(|given| given.value.text.eq_ignore_ascii_case("rotate"))
        });
        let symmetry = if turns == Some(true) { Symmetry::Rotate } else { Symmetry::Mirror };
        let pair = |at| Some((board.name(at), board.name(symmetry.opposite(board, at)?)));
        Ok(Workbench {
            files: (0..board.files).map(Board::file_name).collect(),
            ranks: (0..board.ranks).map(|rank| board.rank_name(rank)).collect(),
            holes: board.holes.iter().map(|&hole| board.name(hole)).collect(),
            pieces: setup.iter().map(|(&at, &piece)| (board.name(at), figures.of(piece))).collect(),
            palette: Color::BOTH
                .into_iter()
                .flat_map(side)
                .map(|piece| figures.of(piece))
                .collect(),
            opposites: board.squares().filter_map(pair).collect(),
        })
    }

    pub fn fen(self, arrangement: &Arrangement, to_move: Color) -> Result<String, String> {
        let variant = self.variant()?;
        Ok(fen_of(&variant, &arrangement.on(&variant), to_move))
    }

    /// The text with other squares in its piece lines. Unequal armies also need `symmetry=none`.
    pub fn with_setup(self, arrangement: &Arrangement) -> Result<String, String> {
        let variant = self.variant()?;
        let (old, new) = (placed(&variant), arrangement.on(&variant));
        let reread = |text: &str| Text { text, ..self }.variant().ok();
        let gives_new = |text: &String| reread(text).is_some_and(|read| placed(&read) == new);
        // Reading the result back spares a second account of which symmetry acts on which line.
        let symmetries = [Symmetry::Mirror, Symmetry::Rotate, Symmetry::None];
        let ways = [Some(&old), None]
            .into_iter()
            .flat_map(|old| symmetries.map(|symmetry| (symmetry, old)));
        let mut texts =
            ways.filter_map(|(symmetry, old)| self.relisted(&variant, &new, symmetry, old));
        if let Some(text) = texts.find(gives_new) {
            return Ok(text);
        }
        let unequal = |setup| {
            let text = self.relisted(&variant, setup, Symmetry::None, None)?;
            Text { text: &text, ..self }.without_symmetry(&variant.board)
        };
        let keeps_rules = unequal(&old).and_then(|text| reread(&text)).is_some_and(|other| {
            without_spans(serde_json::json!(other)) == without_spans(serde_json::json!(variant))
        });
        unequal(&new).filter(|text| keeps_rules && gives_new(text)).ok_or_else(|| {
            "this setup needs `symmetry=none`, which would change other rules of the variant; \
             give Black the counterpart of each of White's pieces"
                .to_owned()
        })
    }

    /// The lines of the types that stand as in `old` are left alone.
    fn relisted(
        self,
        variant: &Variant,
        new: &Placed,
        symmetry: Symmetry,
        old: Option<&Placed>,
    ) -> Option<String> {
        let board = &variant.board;
        let edit = |(kind, span): (TypeId, Span)| {
            let sides = |setup: &Placed| {
                Color::BOTH.map(|color| -> BTreeSet<Square> {
                    let own = setup.iter().filter(|&(_, &piece)| piece == Piece { color, kind });
                    own.map(|(&square, _)| square).collect()
                })
            };
            let [white, black] = sides(new);
            let implied =
                white.iter().filter_map(|&square| symmetry.opposite(board, square)).collect();
            let extra = list(board, &(&black - &implied));
            let gap = if extra.is_empty() { "" } else { ",," };
            let text = format!("{}{gap}{extra}", list(board, &white));
            (old.map(sides) != Some([white, black])).then_some((span, text))
        };
        self.parsed(|definition| {
            let lines = definition.pieces.iter().filter(|line| !line.is_hole());
            let spans = variant.type_ids().zip(lines.map(|line| line.squares.span()));
            edited(self.text, spans.filter_map(edit).collect())
        })
    }

    /// The holes that the symmetry gave are then listed too.
    fn without_symmetry(self, board: &Board) -> Option<String> {
        self.parsed(|definition| {
            let given = definition.parameters.iter().filter(|given| given.name == "symmetry");
            let mut edits: Vec<_> =
                given.map(|line| (line.value.span(), "none".to_owned())).collect();
            if edits.is_empty() {
                let top = definition.pieces.first()?.line.span().start;
                edits.push((Span::new(top, top), "symmetry=none\n".to_owned()));
            }
            let hole = definition.pieces.iter().find(|line| line.is_hole());
            edits.extend(hole.map(|line| (line.squares.span(), list(board, &board.holes))));
            Some(edited(self.text, edits))
        })?
    }
}

/// Rank by rank, with a range for three or more in a row.
fn list(board: &Board, squares: &BTreeSet<Square>) -> String {
    let ordered: Vec<_> = board.squares().filter(|square| squares.contains(square)).collect();
    let runs = ordered.chunk_by(|one, next| (one.rank, one.file + 1) == (next.rank, next.file));
    let entries = runs.flat_map(|run| match *run {
        [first, _, .., last] => vec![format!("{}-{}", board.name(first), board.name(last))],
        _ => run.iter().map(|&square| board.name(square)).collect(),
    });
    entries.collect::<Vec<_>>().join(",")
}

fn edited(text: &str, mut edits: Vec<(Span, String)>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let mut text = text.to_owned();
    for (span, new) in edits.iter().rev() {
        text.replace_range(span.start..span.end, new);
    }
    text
}

fn without_spans(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_spans).collect(),
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(name, _)| name != "span");
            kept.map(|(name, field)| (name, without_spans(field))).collect()
        }
        plain => plain,
    }
}
