//! What can be tested without the engine, which knows nothing of house rules.

use fastrand::Rng;

use super::difference::{Difference, Kind};
use super::pair::Tally;
use super::record::Outcome;
use super::session::Session;
use super::simulation::Simulation;
use super::verification::Counterexample;
use crate::model::notation;

/// Plays listed moves at random, for at most `plies`.
pub fn play(simulation: &Simulation, seed: u64, plies: u32) -> Result<Tally, Counterexample> {
    let stopped = |difference, moves, picture| Counterexample::of(seed, moves, picture, difference);
    let mut session =
        simulation.start(seed).map_err(|fault| stopped(fault.into(), Vec::new(), String::new()))?;
    let (mut rng, mut tally, mut moves) = (Rng::with_seed(seed), Tally::default(), Vec::new());
    let mut walk = || loop {
        tally.positions += 1;
        check_replay(&session, rng.u64(..))?;
        let offered = session.rehearse()?.offered()?;
        tally.accepted += offered.len();
        tally.house.note(&session, &offered);
        if offered.is_empty() && moves.is_empty() {
            return Kind::Moves.because("no move can be made".to_owned());
        }
        if offered.is_empty() && !session.is_over() {
            return Kind::Moves
                .because("the preset lists no move, but the game goes on".to_owned());
        }
        if offered.is_empty() || moves.len() >= plies as usize {
            return Ok(());
        }
        // Most house rules are about captures and other side effects, so those are preferred.
        let board = &simulation.variant.board;
        let is_eventful = |&index: &usize| {
            let written: &notation::Written = &offered[index].written;
            !written.parts.is_empty() || session.view.at(board, written.to).is_some()
        };
        let drawn = [(); 3].map(|()| rng.usize(..offered.len()));
        let index = drawn.into_iter().find(is_eventful).unwrap_or(drawn[0]);
        let written: Vec<_> = offered.iter().map(|offer| offer.written.clone()).collect();
        session.play(&offered[index].played.entered)?;
        moves.push(notation::write_all(simulation.variant, &written).swap_remove(index));
    };
    match walk() {
        Ok(()) => Ok(tally),
        Err(difference) => Err(stopped(difference, moves, session.picture())),
    }
}

/// The page must come out the same with other dice, and its board once its move is no longer the newest.
fn check_replay(session: &Session, seed: u64) -> Result<(), Difference> {
    let mut again = session.clone();
    again.reload_with(seed)?;
    let (first, second) = (&session.page, &again.page);
    if (&first.board, &first.offered, first.result)
        != (&second.board, &second.offered, second.result)
    {
        return Kind::Position
            .because("the preset shows another page when it is loaded again".to_owned());
    }
    if session.is_over() {
        return Ok(());
    }
    if again.enter("resign")?.is_err()
        || Outcome::in_host(again.page.result) != Outcome::Won(!session.to_move)
    {
        return Kind::Result
            .because("`resign` does not give the game to the other side".to_owned());
    }
    if again.page.board != first.board {
        return Kind::Position
            .because("the preset reaches another board when it replays the last move".to_owned());
    }
    Ok(())
}
