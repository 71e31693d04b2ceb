//! Plays given moves, either in the engine or in a preset.

use super::fault::PresetFault;
use super::record::{Outcome, Ply, Replay};
use super::session::{Session, Simulation};
use super::site_move;
use super::view::View;
use crate::courier::Cost;
use crate::diagnostic::Diagnostic;
use crate::emit::Preset;
use crate::findings::quoted;
use crate::model::{Variant, notation};
use crate::rules::Game;

/// Why a replay did not reach its end.
#[derive(Debug)]
pub enum Stop {
    Illegal(Diagnostic),
    Preset(Diagnostic),
}

impl Stop {
    fn illegal(ply: usize, text: &str, reason: &str) -> Stop {
        let message = format!("move {}, {}, cannot be played: {reason}", ply + 1, quoted(text));
        Stop::Illegal(Diagnostic::error("illegal-move", message))
    }
}

impl From<PresetFault> for Stop {
    fn from(PresetFault(fault): PresetFault) -> Stop {
        let (headline, calls) = fault.split_once('\n').unwrap_or((&fault, ""));
        let help = format!("this is a fault in presetc, not in the definition\n{calls}");
        Stop::Preset(Diagnostic::error("preset-fault", headline).help(help.trim_end()))
    }
}

pub fn replay_in_engine(variant: &Variant, moves: &[&str]) -> Result<Replay, Stop> {
    let mut game = Game::new(variant);
    let mut plies = Vec::new();
    for (ply, text) in moves.iter().enumerate() {
        let index = game.find(text).map_err(|illegal| Stop::illegal(ply, text, &illegal.0))?;
        let legal = game.notation();
        plies.push(Ply { played: Some(legal[index].clone()), ..Ply::new(legal) });
        game.play(index);
    }
    plies.push(Ply::new(game.notation()));
    Ok(Replay { result: Outcome::in_engine(game.outcome()), plies, picture: View::picture(&game) })
}

/// The variant only names the squares and the pieces; the preset alone says what is legal.
pub fn replay_in_preset(
    variant: &Variant,
    preset: &Preset,
    moves: &[&str],
) -> Result<Replay, Stop> {
    let simulation = Simulation::new(variant, preset)?;
    let mut session = simulation.start(0)?;
    let mut plies = Vec::new();
    for ply in 0..=moves.len() {
        let offered = session.rehearse()?.offered()?;
        let written: Vec<_> = offered.iter().map(|offer| offer.written.clone()).collect();
        let legal = notation::write_all(variant, &written);
        let (cost, profile) = (Some(session.page.cost), session.page.profile.clone());
        let mut record = Ply { cost, profile, ..Ply::new(legal.clone()) };
        if let Some(text) = moves.get(ply) {
            let index = match notation::matching(text, &legal)[..] {
                [index] => index,
                [] => return Err(Stop::illegal(ply, text, &refusal(&session, text)?)),
                ref several => {
                    let texts: Vec<_> = several.iter().map(|&index| &*legal[index]).collect();
                    let reason = format!("it could mean {}", texts.join(" or "));
                    return Err(Stop::illegal(ply, text, &reason));
                }
            };
            session.play(&offered[index].played.entered)?;
            record.played = Some(legal[index].clone());
            record.entered = Some(offered[index].played.entered.clone());
        }
        plies.push(record);
    }
    let result = Outcome::in_host(session.page.result);
    let state = match result {
        Outcome::Ongoing => format!("{} to move.\n", session.to_move.name()),
        Outcome::Won(_) => format!("{result}.\n"),
        Outcome::Draw => "The game is drawn.\n".to_owned(),
    };
    let said = session.page.message.iter().filter(|message| !message.trim().is_empty());
    let said: String = said.map(|message| format!("The preset says: {message}\n")).collect();
    Ok(Replay { result, plies, picture: session.view.draw(variant) + &state + &said })
}

/// What each page costs as a log in the site's notation is entered, move by move.
pub fn page_costs(variant: &Variant, preset: &Preset, log: &[&str]) -> Result<Vec<Cost>, Stop> {
    let simulation = Simulation::new(variant, preset)?;
    let mut session = simulation.start(0)?;
    let mut costs = vec![session.page.cost];
    for (ply, text) in log.iter().enumerate() {
        session.enter(text)?.map_err(|message| Stop::illegal(ply, text, &message))?;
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
