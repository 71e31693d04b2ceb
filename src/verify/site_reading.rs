//! Finds the engine's move that a text in the site's notation means.

use std::collections::BTreeMap;

use super::site_move;
use crate::emit::Preset;
use crate::engine::{Game, Move};
use crate::findings::quoted;
use crate::model::notation::Written;
use crate::model::{Color, Piece, Square, Variant};

const FORMS: &str =
    "write a move as `P e2-e4` or `e2-e4`, a promotion as `P e7-e8; Q-e8`, and a drop as `P*e4`";

/// What a text says of a move. Whatever it leaves out is up to the rules.
struct Said<'t> {
    from: Option<Square>,
    to: Square,
    mover: Option<&'t str>,
    /// The label that these squares hold afterwards, if any.
    contents: BTreeMap<Square, Option<&'t str>>,
}

/// The piece with this label, or else with this ID, which for Black is in lower case.
fn labelled(variant: &Variant, preset: &Preset, label: &str) -> Option<Piece> {
    let with_id = |kind| match &variant[kind].id {
        id if id == label => Some(Piece { color: Color::White, kind }),
        id => (id.to_lowercase() == label).then_some(Piece { color: Color::Black, kind }),
    };
    preset.labels.piece(label).or_else(|| variant.type_ids().find_map(with_id))
}

/// The text with the preset's label in place of each ID that is no label.
pub fn in_labels(variant: &Variant, preset: &Preset, text: &str) -> String {
    let word = |word: &str| {
        let id = word.trim_end_matches([' ', '-', '*']);
        let piece = labelled(variant, preset, id)
            .filter(|_| id.len() < word.len() && variant.board.square_named(id).is_none());
        piece.map_or(word.to_owned(), |piece| {
            format!("{}{}", preset.labels.of(piece), &word[id.len()..])
        })
    };
    text.split_inclusive([' ', '-', '*']).map(word).collect()
}

/// `preset` gives the labels and the hand squares.
pub struct Reader<'a, 'v> {
    pub game: &'a Game<'v>,
    pub preset: &'a Preset,
}

impl<'a> Reader<'a, '_> {
    /// The legal move, or why there is none.
    pub fn find(&self, text: &'a str) -> Result<Move, String> {
        if let Some(outcome) = self.game.outcome() {
            return Err(format!("the game is over: {outcome}"));
        }
        let legal = self.game.written();
        if text == "pass" {
            let passes = |mv: &Written| {
                mv.from == Some(mv.to) && mv.parts.is_empty() && mv.becomes == mv.mover.kind
            };
            return legal
                .iter()
                .position(passes)
                .map(|index| self.game.legal()[index].clone())
                .ok_or_else(|| "the rules allow no pass here".to_owned());
        }
        let said = self.read(text)?;
        let is_alike = |mv: &Written| {
            (mv.from, mv.to) == (said.from, said.to)
                && said.mover.is_none_or(|label| label == self.label(mv.mover))
        };
        let alike: Vec<_> = (0..legal.len()).filter(|&index| is_alike(&legal[index])).collect();
        let fits =
            alike.iter().filter_map(|&index| Some((self.unsaid(&said, &legal[index])?, index)));
        let least = fits.clone().map(|(unsaid, _)| unsaid).min();
        let best: Vec<_> =
            fits.filter(|&(unsaid, _)| Some(unsaid) == least).map(|(_, index)| index).collect();
        let spelled = |indices: &[usize]| {
            let board = &self.game.variant().board;
            let typed = |&index: &usize| {
                format!("`{}`", site_move::typed(board, &self.preset.labels, &legal[index]))
            };
            indices.iter().map(typed).collect::<Vec<_>>().join(" or ")
        };
        match best[..] {
            [index] => Ok(self.game.legal()[index].clone()),
            [] if alike.is_empty() => Err(self.why_not(&said)),
            [] => Err(format!("that is not what the move does; it would be {}", spelled(&alike))),
            _ => Err(format!("it could mean {}", spelled(&best))),
        }
    }

    fn label(&self, piece: Piece) -> &'a str {
        self.preset.labels.of(piece)
    }

    fn label_on(&self, square: Square) -> Option<&'a str> {
        self.game.position().piece_at(square).map(|piece| self.label(piece))
    }

    /// How many of the move's effects the text leaves out; `None` if it says something untrue.
    fn unsaid(&self, said: &Said, mv: &Written) -> Option<usize> {
        let after = |square| site_move::after(mv, self.game, square).map(|piece| self.label(piece));
        if said.contents.iter().any(|(&square, &label)| after(square) != label) {
            return None;
        }
        let changes_label = after(mv.to) != Some(self.label(mv.mover));
        let changed =
            mv.parts.iter().map(|&(square, _)| square).chain(changes_label.then_some(mv.to));
        Some(changed.filter(|square| !said.contents.contains_key(square)).count())
    }

    fn why_not(&self, said: &Said) -> String {
        let variant = self.game.variant();
        let to = variant.board.name(said.to);
        let text = match (said.from, said.mover.and_then(|label| self.preset.labels.piece(label))) {
            (Some(from), _) => format!("{}-{to}", variant.board.name(from)),
            (None, Some(piece)) if piece.color == self.game.position().to_move => {
                format!("{}@{to}", variant[piece.kind].id)
            }
            (None, _) => {
                return format!(
                    "{} has no such piece to drop",
                    self.game.position().to_move.name()
                );
            }
        };
        self.game
            .find(&text)
            .map_or_else(|illegal| illegal.0, |_| "another piece makes that move".to_owned())
    }

    fn square(&self, name: &str) -> Result<Square, String> {
        let square = self.game.variant().board.square_named(name);
        square.ok_or_else(|| format!("the board has no square {}", quoted(name)))
    }

    fn known(&self, label: &str) -> Result<&'a str, String> {
        let piece = labelled(self.game.variant(), self.preset, label);
        let label = piece.map(|piece| self.label(piece)).ok_or(label);
        label.map_err(|unknown| format!("no piece has the label {}", quoted(unknown)))
    }

    /// The square that a part starts from, unless it is a hand's, and the label that stands there.
    fn source(
        &self,
        label: Option<&'a str>,
        name: &str,
    ) -> Result<(Option<Square>, Option<&'a str>), String> {
        let hand = self.preset.form().hands.iter().find(|(_, square)| square == name);
        let (from, found) = match hand {
            Some(&(piece, _)) => (None, Some(self.label(piece))),
            None => self.square(name).map(|from| (Some(from), self.label_on(from)))?,
        };
        match (label, found) {
            (Some(label), Some(found)) if self.known(label) != Ok(found) => {
                Err(format!("{name} holds {}, not {}", quoted(found), quoted(label)))
            }
            _ => Ok((from, found)),
        }
    }

    fn read(&self, text: &'a str) -> Result<Said<'a>, String> {
        let split = |part: &'a str| {
            let (label, squares) = part
                .trim()
                .split_once(' ')
                .map_or((None, part.trim()), |(label, rest)| (Some(label), rest));
            let (left, right) = squares.split_once('-').ok_or(FORMS)?;
            Ok::<_, String>((label, left, right))
        };
        let mut parts = text.split(';');
        let first = parts.next().unwrap_or_default();
        let ((from, mover), to) = match first.split_once('*') {
            Some((label, to)) => ((None, Some(self.known(label.trim())?)), to.trim()),
            None => match split(first)? {
                (None, label, to) if self.known(label).is_ok() => {
                    ((None, Some(self.known(label)?)), to)
                }
                (label, from, to) => (self.source(label, from)?, to),
            },
        };
        let mut said = Said { from, to: self.square(to)?, mover, contents: BTreeMap::new() };
        for part in parts {
            if let Some((label, on)) = part.split_once('*') {
                said.contents.insert(self.square(on.trim())?, Some(self.known(label.trim())?));
                continue;
            }
            match split(part)? {
                (_, on, "") | (None, "@", on) => said.contents.insert(self.square(on)?, None),
                (_, from, to) if self.square(from) == Ok(said.to) => {
                    let passed = std::mem::replace(&mut said.to, self.square(to)?);
                    said.contents.insert(passed, None);
                    said.contents.remove(&said.to)
                }
                (None, label, on)
                    if self.known(label).is_ok()
                        || !label.contains(|c: char| c.is_ascii_digit()) =>
                {
                    said.contents.insert(self.square(on)?, Some(self.known(label)?))
                }
                (label, from, to) => {
                    let (from, label) = self.source(label, from)?;
                    said.contents.extend(from.map(|from| (from, None)));
                    said.contents.insert(self.square(to)?, label)
                }
            };
        }
        Ok(said)
    }
}
