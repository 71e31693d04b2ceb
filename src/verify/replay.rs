//! Plays given moves, either in the engine or in a preset.

use super::fault::PresetFault;
use super::log::Logged;
use super::record::{Outcome, Ply, Replay};
use super::session::{Accepted, Offered, Session};
use super::simulation::Simulation;
use super::site_move;
use super::site_reading::{Reader, in_labels};
use super::view::View;
use crate::diagnostic::Diagnostic;
use crate::emit::Preset;
use crate::engine::{Game, IllegalMove};
use crate::findings::quoted;
use crate::model::{Variant, notation};
use crate::simulator::Cost;

/// Why a replay did not reach its end.
#[derive(Debug)]
pub enum Stop {
    /// With the number of moves that were played.
    Illegal(usize, Diagnostic),
    Preset(PresetFault),
}

/// A move to play.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// In presetc's notation.
    Written(&'a str),
    Logged(&'a Logged),
}

impl Given<'_> {
    pub(super) fn illegal(self, ply: usize, reason: &str) -> Stop {
        let (text, span) = match self {
            Given::Written(text) => (text, None),
            Given::Logged(Logged { text, span }) => (&**text, Some(*span)),
        };
        let message = format!("move {}, {}, cannot be played: {reason}", ply + 1, quoted(text));
        Stop::Illegal(ply, Diagnostic { span, ..Diagnostic::error("illegal-move", message) })
    }
}

impl From<PresetFault> for Stop {
    fn from(fault: PresetFault) -> Stop {
        Stop::Preset(fault)
    }
}

/// A game in the engine, which players may also end by a command.
#[derive(Clone)]
pub struct Table<'v> {
    pub game: Game<'v>,
    agreed: Option<Outcome>,
}

impl<'v> Table<'v> {
    pub fn new(variant: &'v Variant) -> Self {
        Table { game: Game::new(variant), agreed: None }
    }

    pub fn result(&self) -> Outcome {
        self.agreed.unwrap_or(Outcome::in_engine(self.game.outcome()))
    }

    /// Plays a logged move in the words of `preset`. Gives its text in our notation, or the command.
    pub fn enter(&mut self, preset: &Preset, text: &str) -> Result<String, String> {
        let mover = self.game.position().to_move;
        let agreed = match text {
            "resign" | "lost" => Some(Outcome::Won(!mover)),
            "won" => Some(Outcome::Won(mover)),
            "drawn" => Some(Outcome::Draw),
            _ => None,
        };
        if self.agreed.is_some() || agreed.is_some() && self.game.outcome().is_some() {
            return Err(format!("the game is over: {}", self.result()));
        }
        self.agreed = agreed;
        if agreed.is_some() {
            return Ok(text.to_owned());
        }
        let mv = Reader { game: &self.game, preset }.find(text)?;
        let played = self.game.text_of(&mv);
        self.game.play(&mv).map_err(|why| why.0)?;
        Ok(played)
    }

    fn legal(&self) -> Vec<String> {
        if self.agreed.is_some() { Vec::new() } else { self.game.notation() }
    }

    fn finish(&self, mut plies: Vec<Ply>) -> Replay {
        plies.push(Ply::new(self.legal()));
        let board = || View::of(&self.game).draw(self.game.variant());
        let picture = match self.agreed {
            None => View::picture(&self.game),
            Some(Outcome::Draw) => board() + "The game is drawn by agreement.\n",
            Some(won) => format!("{}{won} by resignation.\n", board()),
        };
        Replay { result: self.result(), plies, picture }
    }
}

/// Calls `progress` after each move.
pub fn replay_in_engine(
    variant: &Variant,
    moves: &[&str],
    progress: &dyn Fn(),
) -> Result<Replay, Stop> {
    let (mut table, mut plies) = (Table::new(variant), Vec::new());
    for (ply, text) in moves.iter().enumerate() {
        let illegal = |why: IllegalMove| Given::Written(text).illegal(ply, &why.0);
        let mv = table.game.find(text).map_err(illegal)?;
        plies.push(Ply { played: Some(table.game.text_of(&mv)), ..Ply::new(table.legal()) });
        table.game.play(&mv).map_err(illegal)?;
        progress();
    }
    Ok(table.finish(plies))
}

/// `preset` only gives the labels and the hand squares.
pub fn replay_log_in_engine(
    variant: &Variant,
    preset: &Preset,
    log: &[Logged],
    progress: &dyn Fn(),
) -> Result<Replay, Stop> {
    let (mut table, mut plies) = (Table::new(variant), Vec::new());
    for (ply, logged) in log.iter().enumerate() {
        let legal = table.legal();
        let played = table
            .enter(preset, &logged.text)
            .map_err(|why| Given::Logged(logged).illegal(ply, &why))?;
        plies.push(Ply { played: Some(played), ..Ply::new(legal) });
        progress();
    }
    Ok(table.finish(plies))
}

/// The variant only names the squares and the pieces; the preset alone says what is legal.
pub fn replay_in_preset(
    simulation: &Simulation,
    moves: &[Given],
    progress: &dyn Fn(),
) -> Result<Replay, Stop> {
    let mut session = simulation.start(0)?;
    let mut plies = Vec::new();
    for ply in 0..=moves.len() {
        let offered = session.rehearse()?.offered()?;
        let written: Vec<_> = offered.iter().map(|offer| offer.written.clone()).collect();
        let legal = notation::write_all(simulation.variant, &written);
        let (cost, profile) = (Some(session.page.cost), session.page.profile.clone());
        let mut record = Ply { cost, profile, ..Ply::new(legal.clone()) };
        if let Some(&given) = moves.get(ply) {
            let chosen = match given {
                Given::Written(text) => choose(&session, text, &legal)?
                    .map(|index| (legal[index].clone(), offered[index].played.entered.clone())),
                Given::Logged(Logged { text, .. }) => {
                    let text = in_labels(simulation.variant, simulation.preset, text);
                    spell(&session, &text, &offered, &legal)?.map(|played| (played, text))
                }
            };
            let (played, entered) = chosen.map_err(|reason| given.illegal(ply, &reason))?;
            match given {
                Given::Written(_) => session.play(&entered)?,
                Given::Logged(_) => (session.enter(&entered)?).map_err(|message| {
                    given.illegal(ply, &format!("the preset says: {message}"))
                })?,
            }
            (record.played, record.entered) = (Some(played), Some(entered));
            progress();
        }
        plies.push(record);
    }
    Ok(Replay { result: Outcome::in_host(session.page.result), plies, picture: session.picture() })
}

/// The offered move that a text in our notation means, or why there is none.
fn choose(
    session: &Session,
    text: &str,
    legal: &[String],
) -> Result<Result<usize, String>, PresetFault> {
    Ok(match notation::matching(text, legal)[..] {
        [index] => Ok(index),
        [] => Err(refusal(session, text)?),
        ref several => {
            let texts: Vec<_> = several.iter().map(|&index| &*legal[index]).collect();
            Err(format!("it could mean {}", texts.join(" or ")))
        }
    })
}

/// A logged move in our notation, or why the preset does not take it. A command stays as it is.
fn spell(
    session: &Session,
    text: &str,
    offered: &[Offered],
    legal: &[String],
) -> Result<Result<String, String>, PresetFault> {
    let (variant, rehearsal) = (session.simulation.variant, session.rehearse()?);
    let attempt = rehearsal.attempt(text)?;
    let Some(played @ Accepted { after, .. }) =
        attempt.accepted.iter().find(|played| played.entered == text)
    else {
        let answers: Vec<_> =
            attempt.accepted.iter().map(|played| format!("`{}`", played.entered)).collect();
        return Ok(Err(match attempt.refused.first() {
            Some((_, message)) if answers.is_empty() => format!("the preset says: {message}"),
            _ => format!("it could mean {}", answers.join(" or ")),
        }));
    };
    let route = site_move::route(&variant.board, text);
    let written = route.and_then(|route| rehearsal.written(text, route, played.as_written()));
    let is_same =
        |offer: &Offered| Some(&offer.written) == written.as_ref() && offer.played.after == *after;
    Ok(Ok(match (offered.iter().position(is_same), &written) {
        (Some(index), _) => legal[index].clone(),
        (None, Some(written)) => {
            notation::write_all(variant, std::slice::from_ref(written)).concat()
        }
        (None, None) => text.to_owned(),
    }))
}

/// What each page costs as a log in the site's notation is entered, move by move.
pub fn page_costs(variant: &Variant, preset: &Preset, log: &[&str]) -> Result<Vec<Cost>, Stop> {
    let simulation = Simulation::new(variant, preset)?;
    let mut session = simulation.start(0)?;
    let mut costs = vec![session.page.cost];
    for (ply, text) in log.iter().enumerate() {
        session.enter(text)?.map_err(|message| Given::Written(text).illegal(ply, &message))?;
        costs.push(session.page.cost);
    }
    Ok(costs)
}

/// What the preset tells a player who enters a move that it did not offer.
fn refusal(session: &Session, text: &str) -> Result<String, PresetFault> {
    const NOT_OFFERED: &str = "the preset does not offer it";
    let Some(written) = site_move::from_notation(session, text) else {
        return Ok(NOT_OFFERED.to_owned());
    };
    let Simulation { variant, preset, .. } = session.simulation;
    let typed = site_move::typed(&variant.board, &preset.labels, &written);
    Ok(match session.clone().enter(&typed)? {
        Ok(()) => NOT_OFFERED.to_owned(),
        Err(message) => format!("the preset says: {message}"),
    })
}
