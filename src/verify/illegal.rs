//! A sample of the texts that a preset must refuse in a position.

use fastrand::Rng;

use super::simulation::Simulation;
use super::site_move;
use crate::emit::Labels;
use crate::engine::{Dice, Game};
use crate::model::notation::Written;
use crate::model::{Color, Piece, Square, TypeId};

/// How many of the moves that some rule forbids are tried in one round.
const FORBIDDEN: usize = 12;

/// What is wrong with a text, as a noun, and the text.
pub type Sample = (&'static str, String);

pub struct Sampler<'a> {
    game: &'a Game<'a>,
    labels: &'a Labels,
    legal: &'a [Written],
    /// What the other side could play in the position before.
    previous: &'a [Written],
    kinds: &'a [TypeId],
}

impl<'a> Sampler<'a> {
    pub fn new(
        game: &'a Game,
        simulation: &'a Simulation,
        legal: &'a [Written],
        previous: &'a [Written],
    ) -> Self {
        let (labels, kinds) = (&simulation.preset.labels, &simulation.kinds);
        Sampler { game, labels, legal, previous, kinds }
    }

    pub fn round(&self, rng: &mut Rng) -> Vec<Sample> {
        let mut moves = Vec::new();
        for mv in rng.sample(self.game.forbidden(), FORBIDDEN) {
            let whole = mv.written(self.game.position());
            let spellings = [Some(bare(&whole)).filter(|bare| *bare != whole), Some(whole)];
            moves.extend(spellings.map(|mv| ("a move that the rules forbid", mv)));
        }
        moves.extend([
            ("a move of the opponent's piece", self.by_opponent(rng)),
            ("a move that the piece does not have", self.wild_move(rng)),
            ("an illegal drop", self.wild_drop(rng)),
            ("a wrong promotion", self.wrong_promotion(rng)),
            ("a part that does not belong", self.extra_part(rng)),
        ]);
        let illegal = moves.into_iter().filter_map(|(what, mv)| Some((what, mv?)));
        let illegal =
            illegal.filter(|(_, mv)| !self.legal.iter().any(|legal| self.spells(mv, legal)));
        let typed = illegal.map(|(what, mv)| (what, self.typed(&mv)));
        typed.chain(self.command(rng).map(|text| ("a command typed as a move", text))).collect()
    }

    /// Whether `text` says nothing of the move that is untrue, and so may be a short form of it.
    fn spells(&self, text: &Written, legal: &Written) -> bool {
        let label = |piece: Piece| self.labels.of(piece);
        let arriving = |mv: &Written| label(Piece { kind: mv.becomes, ..mv.mover });
        let says = |&(square, piece): &(Square, Option<Piece>)| (square, piece.map(label));
        (text.from, text.to, label(text.mover)) == (legal.from, legal.to, label(legal.mover))
            && [label(text.mover), arriving(legal)].contains(&arriving(text))
            && text.parts.iter().all(|part| {
                says(part) == (legal.to, Some(arriving(legal)))
                    || legal.parts.iter().any(|other| says(other) == says(part))
            })
    }

    fn typed(&self, written: &Written) -> String {
        site_move::typed(&self.game.variant().board, self.labels, written)
    }

    fn square(&self, rng: &mut Rng) -> Option<Square> {
        let board = &self.game.variant().board;
        let square = Square { file: rng.u8(..board.files), rank: rng.u8(..board.ranks) };
        Some(square).filter(|square| !board.holes.contains(square))
    }

    fn piece(&self, color: Color, rng: &mut Rng) -> Option<Piece> {
        Some(Piece { color, kind: *rng.pick(self.kinds)? })
    }

    fn by_opponent(&self, rng: &mut Rng) -> Option<Written> {
        let position = self.game.position();
        let is_there =
            |mv: &&Written| mv.from.is_none_or(|from| position.piece_at(from) == Some(mv.mover));
        rng.pick(self.previous.iter().filter(is_there).collect::<Vec<_>>()).map(bare)
    }

    fn wild_move(&self, rng: &mut Rng) -> Option<Written> {
        let position = self.game.position();
        let (from, occupant) = rng.pick(position.army(position.to_move))?;
        Some(plain(occupant.piece, Some(from), self.square(rng)?))
    }

    fn wild_drop(&self, rng: &mut Rng) -> Option<Written> {
        Some(plain(self.piece(self.game.position().to_move, rng)?, None, self.square(rng)?))
    }

    /// Spoils a promotion if there is one, at times with a piece of the wrong colour.
    fn wrong_promotion(&self, rng: &mut Rng) -> Option<Written> {
        let promoting: Vec<_> =
            self.legal.iter().filter(|mv| mv.becomes != mv.mover.kind).collect();
        let legal = bare(rng.pick(promoting).or_else(|| rng.pick(self.legal))?);
        Some(match rng.u8(..4) {
            0 => Written {
                parts: vec![(legal.to, Some(self.piece(!legal.mover.color, rng)?))],
                ..legal
            },
            _ => Written { becomes: *rng.pick(self.kinds)?, ..legal },
        })
    }

    /// Removes a bystander, or puts a new piece on an empty square.
    fn extra_part(&self, rng: &mut Rng) -> Option<Written> {
        let mut spoilt = rng.pick(self.legal)?.clone();
        let square = self.square(rng).filter(|&at| at != spoilt.to && Some(at) != spoilt.from)?;
        let content = match self.game.position().piece_at(square) {
            Some(_) => None,
            None => Some(self.piece(spoilt.mover.color, rng)?),
        };
        spoilt.parts.push((square, content));
        Some(spoilt)
    }

    fn command(&self, rng: &mut Rng) -> Option<String> {
        let legal = self.typed(rng.pick(self.legal)?);
        let square = self.game.variant().board.name(self.square(rng)?);
        let may_pass = self.legal.iter().any(|mv| mv.from == Some(mv.to));
        Some(match rng.u8(..6) {
            0 => format!("empty {square}"),
            1 => format!("{legal}; empty {square}"),
            2 => format!("set x 1; {legal}"),
            3 => format!("{legal}; -{square}"),
            4 if !may_pass => "pass".to_owned(),
            _ => format!("{legal}; won"),
        })
    }
}

fn plain(mover: Piece, from: Option<Square>, to: Square) -> Written {
    Written { from, to, mover, becomes: mover.kind, parts: Vec::new() }
}

/// What two clicks of the mouse say of a move.
pub fn bare(whole: &Written) -> Written {
    plain(whole.mover, whole.from, whole.to)
}
