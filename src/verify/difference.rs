//! A way in which a preset and the engine disagree.

use super::fault::PresetFault;
use super::observe::Observer;
use super::record::Outcome;
use super::session::{Accepted, Session};
use super::view::View;
use crate::emit::Target;
use crate::engine::Game;
use crate::model::{Piece, Variant};
use crate::report::printable;
use crate::simulator::Cause;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub kind: Kind,
    /// A sentence without its full stop.
    pub description: String,
}

/// A game counts as shrunk only while it shows the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Fault(Cause),
    Shuffle,
    Moves,
    RefusesLegal,
    AcceptsIllegal,
    Position,
    Result,
    Announcement,
}

impl Kind {
    pub fn because<T>(self, description: String) -> Result<T, Difference> {
        Err(Difference { kind: self, description })
    }
}

impl Difference {
    /// What stopped the simulator, if that is all that this is.
    pub fn obstacle(&self) -> Option<PresetFault> {
        match self.kind {
            Kind::Fault(cause) if cause != Cause::Wrong => {
                Some(PresetFault { cause, description: self.description.clone() })
            }
            _ => None,
        }
    }
}

impl From<PresetFault> for Difference {
    fn from(PresetFault { cause, description }: PresetFault) -> Difference {
        Difference { kind: Kind::Fault(cause), description }
    }
}

/// Compares what a page shows: the position, the result, and whether check is announced.
pub fn compare_page(game: &Game, session: &Session) -> Result<(), Difference> {
    if let Some(mismatch) = mismatch(&session.simulation.observer, game, &session.view) {
        return Kind::Position.because(format!("the preset has {mismatch}"));
    }
    let result = Outcome::in_host(session.page.result);
    if result != Outcome::in_engine(game.outcome()) {
        let expected =
            game.outcome().map_or("it goes on".to_owned(), |outcome| match outcome.winner {
                Some(_) => outcome.to_string(),
                None => format!("it is {outcome}"),
            });
        return Kind::Result
            .because(format!("in the preset {result}, but by the rules {expected}"));
    }
    // What the site's include says is not known.
    if session.simulation.preset.target() == Target::Betza || game.outcome().is_some() {
        return Ok(());
    }
    let said = session.page.message.as_deref().unwrap_or_default().to_lowercase();
    // Other messages speak of check too, such as the warning of a perpetual one.
    let announces = said.contains("check!");
    match (announces, game.in_check()) {
        (true, false) => {
            Kind::Announcement.because("the preset announces a check that is none".into())
        }
        (false, true) => {
            Kind::Announcement.because("the preset does not announce the check".into())
        }
        _ => Ok(()),
    }
}

/// Compares what Post-Move alone has made of a move with the game after it.
pub fn compare_trial(
    observer: &Observer,
    game: &Game,
    played: &Accepted,
) -> Result<(), Difference> {
    let Accepted { entered, after, result, .. } = played;
    if let Some(mismatch) = mismatch(observer, game, after) {
        return Kind::Position.because(format!("after `{entered}` the preset has {mismatch}"));
    }
    if ![Outcome::Ongoing, Outcome::in_engine(game.outcome())].contains(result) {
        return Kind::Result.because(format!("after `{entered}` the preset rules that {result}"));
    }
    Ok(())
}

/// The first thing in `seen` that is not so in the game, and what should be.
pub fn mismatch(observer: &Observer, game: &Game, seen: &View) -> Option<String> {
    let (variant, position) = (game.variant(), game.position());
    let board = &variant.board;
    let due = |at| position.piece_at(at).map(|piece| observer.seen(piece));
    if let Some(square) = board.squares().find(|&at| seen.at(board, at) != due(at)) {
        let [has, wants] = [seen.at(board, square), position.piece_at(square)]
            .map(|content| content.map_or("nothing".to_owned(), |piece| name(variant, piece)));
        return Some(format!("{has} on {}, where the rules have {wants}", board.name(square)));
    }
    let (&piece, count) =
        seen.hands.iter().find(|&(&piece, &count)| count != position.hand(piece))?;
    let (name, wants) = (name(variant, piece), position.hand(piece));
    Some(format!("{count} of {name} in hand, where the rules have {wants}"))
}

fn name(variant: &Variant, piece: Piece) -> String {
    let name = printable(&variant[piece.kind].name);
    format!("{}'s {name} (type {})", piece.color.name(), piece.kind.number())
}
