//! A game in the simulator. The preset alone judges its moves.

use std::cell::OnceCell;

use serde::Serialize;

use super::figure::{Figure, Figures};
use super::scene::{Highlight, Scene};
use super::setup::{fen_of, placed};
use super::typing;
use crate::emit::{self, IncludePath, Options};
use crate::facade::Definition;
use crate::model::notation::{self, Written};
use crate::model::{Leg, Piece, Placement, Range, Square, Step, Variant};
use crate::opponent::Opponent;
use crate::verify::{Accepted, PresetFault, Session, Simulation, site_move};
use crate::{engine, fen};

/// Every error is a sentence for the player.
pub struct Game {
    figures: Figures<'static>,
    first: Session<'static>,
    /// Each move as the site logs it, and the page after it.
    pub(super) turns: Vec<(String, Session<'static>)>,
    /// The variant with the array that the preset has drawn.
    pub(super) start: &'static Variant,
    /// That array as a FEN, unless it is the definition's setup.
    pub(super) position: Option<String>,
    pub(super) has_house_rules: bool,
    /// The engine's game before each move, and after the last one that it has followed.
    pub(super) followed: Vec<engine::Game<'static>>,
    /// Those moves, as places in the engine's lists.
    pub(super) followed_moves: Vec<engine::Move>,
    pub(super) opponent: OnceCell<Opponent>,
}

/// What the preset makes of a move that has not been played yet.
#[derive(Debug, Default, Serialize)]
pub struct Answer {
    /// The ways in which the move can end. With several, the player picks.
    pub(super) choices: Vec<Choice>,
    /// What the preset says, if it accepts none.
    pub(super) refusal: Option<String>,
    /// The move that it refuses, in our notation, if it has one there.
    pub(super) refused: Option<String>,
}

#[derive(Debug, Serialize)]
pub(super) struct Choice {
    /// As the site logs it.
    pub entered: String,
    /// What then stands on the destination.
    pub arrives: Option<Figure>,
    /// The other squares that change, and what they then hold.
    pub effects: Vec<(String, Option<Figure>)>,
}

impl Game {
    /// `seed` decides a shuffle, as it does in `verify`. `position` is a FEN, or empty for the setup.
    ///
    /// The compiled preset is never freed: the page gives each game a worker, and ends that.
    pub fn open(
        definition: &Definition,
        options: &Options,
        seed: u64,
        position: &str,
    ) -> Result<Game, String> {
        // The simulator has its stand-ins at the usual path.
        let options = Options { include_path: IncludePath::default(), ..options.clone() };
        let variant = match position {
            "" => definition.variant.clone(),
            fen => fen::read(&definition.variant, fen).map_err(|why| why.message)?.0,
        };
        let refusal = |refusal: emit::Refusal| {
            refusal.diagnostics.into_iter().map(super::sentence).collect::<Vec<_>>().join("\n")
        };
        let preset = emit::build(&variant, &options).map_err(refusal)?;
        let (variant, preset) = Box::leak(Box::new((variant, preset)));
        let simulation = Box::leak(Box::new(Simulation::new(variant, preset).map_err(sentence)?));
        let first = simulation.start(seed).map_err(sentence)?;
        let start = Box::leak(Box::new(drawn(&first)));
        let dealt = variant.shuffle.is_some().then(|| fen_of(start, &placed(start), first.to_move));
        Ok(Game {
            figures: Figures::new(variant, &preset.labels),
            start,
            position: (!position.is_empty()).then(|| position.to_owned()).or(dealt),
            first,
            turns: Vec::new(),
            has_house_rules: options.house_rules.is_some(),
            followed: Vec::new(),
            followed_moves: Vec::new(),
            opponent: OnceCell::new(),
        })
    }

    pub fn scene(&self) -> Scene {
        let before = self.turns.iter().nth_back(1).map_or(&self.first, |(_, session)| session);
        let log = self.turns.iter().map(|(entered, _)| entered.clone()).collect();
        Scene::new(self.now(), before, &self.figures, log)
    }

    /// Tries a move in the site's notation or in ours, such as `P e7-e8; Q-e8`, `e7-e8=Q` or `e7-e8`.
    pub fn attempt(&self, text: &str) -> Result<Answer, String> {
        let text = &*typing::tidied(self.now(), text.trim())?;
        let Some(written) = site_move::from_notation(self.now(), text).filter(|_| !is_typed(text))
        else {
            return self.answer(&[text], None);
        };
        let Simulation { variant, preset, .. } = self.now().simulation;
        let typed = site_move::typed(&variant.board, &preset.labels, &written);
        let Highlight { from, to, .. } = Highlight::new(&variant.board, &typed);
        let listed = self.listed_between(from.as_deref(), to.as_deref());
        let is_whole = text.contains(['=', ',']);
        let answer = self.answer(&listed, is_whole.then_some((text, written.mover)))?;
        if !answer.choices.is_empty() {
            return Ok(answer);
        }
        let answer = self.answer(&[&typed], None)?;
        Ok(Answer { refused: answer.choices.is_empty().then(|| text.to_owned()), ..answer })
    }

    /// Tries the move that two clicks make. `from` is a square or, for a drop, a label and `*`.
    pub fn click(&self, from: &str, to: &str) -> Result<Answer, String> {
        match (self.listed_between(Some(from), Some(to)), from.strip_suffix('*')) {
            (listed, _) if !listed.is_empty() => self.answer(&listed, None),
            (_, Some(label)) => {
                let piece = self.first.simulation.preset.labels.piece(label);
                let refused = piece.map(|piece| format!("{}@{to}", self.variant()[piece.kind].id));
                Ok(Answer { refused, ..self.answer(&[&format!("{from}{to}")], None)? })
            }
            (_, None) => self.attempt(&format!("{from}-{to}")),
        }
    }

    /// Whether a piece that looks like the one on `from` has some move onto a friend on `to`. If so,
    /// picking that friend may be meant as a move.
    pub fn may_meet(&self, from: &str, to: &str) -> bool {
        let variant = self.variant();
        let [Some(from), Some(to)] = [from, to].map(|name| variant.board.square_named(name)) else {
            return false;
        };
        let Some(mover) = self.now().view.at(&variant.board, from) else { return false };
        let offset = |part: fn(Square) -> u8| i16::from(part(to)) - i16::from(part(from));
        let step = Step { x: offset(|square| square.file), y: offset(|square| square.rank) }
            .for_color(mover.color);
        let meets = |path: &[Leg]| match path {
            [leg] if leg.range == Range::UpTo(1) => leg.ends.friend && leg.step == step,
            _ => path.last().is_some_and(|leg| leg.ends.friend),
        };
        let twins = variant.types.iter().filter(|kind| kind.is_twin_of(&variant[mover.kind]));
        let mut terms = twins.flat_map(|kind| &kind.terms);
        terms
            .any(|term| term.leaps_only_to_friends() || term.paths().iter().any(|path| meets(path)))
    }

    /// Plays a whole move as the site logs it.
    pub fn enter(&mut self, entered: &str) -> Result<(), String> {
        if self.now().is_over() {
            return Err("the game is over".to_owned());
        }
        let mut session = self.now().clone();
        session.enter(entered).map_err(sentence)??;
        self.turns.push((entered.to_owned(), session));
        Ok(())
    }

    /// Takes back all but the first `moves` moves.
    pub fn rewind(&mut self, moves: usize) {
        self.turns.truncate(moves);
        self.followed.truncate(moves + 1);
        self.followed_moves.truncate(moves);
    }

    pub(super) fn now(&self) -> &Session<'static> {
        self.turns.last().map_or(&self.first, |(_, session)| session)
    }

    fn variant(&self) -> &'static Variant {
        self.first.simulation.variant
    }

    pub(super) fn listed(&self, fits: impl Fn(&str) -> bool) -> Vec<&str> {
        let texts = self.now().page.offered.iter().map(|offer| offer.text.as_str());
        texts.filter(|text| fits(text)).collect()
    }

    fn listed_between(&self, from: Option<&str>, to: Option<&str>) -> Vec<&str> {
        self.listed(|text| {
            let highlight = Highlight::new(&self.variant().board, text);
            (highlight.from.as_deref(), highlight.to.as_deref()) == (from, to)
        })
    }

    /// The different moves that these texts lead to, and the first message that refuses one.
    pub(super) fn accepted(
        &self,
        texts: &[&str],
    ) -> Result<(Vec<Accepted>, Option<String>), String> {
        if self.now().is_over() {
            return Err("the game is over".to_owned());
        }
        let rehearsal = self.now().rehearse().map_err(sentence)?;
        let (mut accepted, mut refusal) = (Vec::<Accepted>::new(), None);
        for text in texts {
            let attempt = rehearsal.attempt(text).map_err(sentence)?;
            refusal = refusal.or(attempt.refused.into_iter().next().map(|(_, message)| message));
            for played in attempt.accepted {
                if accepted.iter().all(|other| other.after != played.after) {
                    accepted.push(played);
                }
            }
        }
        Ok((accepted, refusal))
    }

    /// Enters each text, and keeps the results that `spelled`, a move in our notation, may mean.
    fn answer(&self, texts: &[&str], spelled: Option<(&str, Piece)>) -> Result<Answer, String> {
        let (mut accepted, refusal) = self.accepted(texts)?;
        if let Some((spelled, mover)) = spelled {
            let written: Vec<_> =
                accepted.iter().filter_map(|played| self.written(played, Some(mover))).collect();
            let meant = notation::matching(spelled, &notation::write_all(self.variant(), &written));
            let numbered = accepted.into_iter().enumerate();
            accepted =
                numbered.filter(|(at, _)| meant.contains(at)).map(|(_, offer)| offer).collect();
        }
        let choices: Vec<_> = accepted.iter().map(|played| self.choice(played)).collect();
        Ok(Answer { refusal: refusal.filter(|_| choices.is_empty()), refused: None, choices })
    }

    fn written(&self, played: &Accepted, mover: Option<Piece>) -> Option<Written> {
        let board = &self.variant().board;
        let (from, to) = site_move::route(board, &played.entered)?;
        let (before, after) = (|at| self.now().view.at(board, at), |at| played.after.at(board, at));
        let mover = mover.or(from.map_or(after(to), before))?;
        Some(Written::between(mover, from, to, board.squares(), before, after))
    }

    fn choice(&self, played: &Accepted) -> Choice {
        let board = &self.variant().board;
        let figure = |piece: Option<Piece>| piece.map(|piece| self.figures.of(piece));
        let written = self.written(played, None);
        let parts = written.iter().flat_map(|written| &written.parts);
        Choice {
            entered: played.entered.clone(),
            arrives: figure(written.as_ref().and_then(|mv| played.after.at(board, mv.to))),
            effects: parts.map(|&(square, piece)| (board.name(square), figure(piece))).collect(),
        }
    }
}

/// The variant as this game starts it.
fn drawn(first: &Session) -> Variant {
    let mut variant = first.simulation.variant.clone();
    if variant.shuffle.take().is_some() {
        let board = &variant.board;
        let place = |square| {
            Some(Placement { square, piece: first.view.at(board, square)?, unmoved: true })
        };
        variant.setup.pieces = board.squares().filter_map(place).collect();
        variant.setup.pieces.sort_by_key(|placed| placed.square);
    }
    variant
}

/// Whether `text` has what only the site's notation has.
fn is_typed(text: &str) -> bool {
    text.contains([' ', ';', '*'])
}

fn sentence(fault: PresetFault) -> String {
    fault.to_string()
}
