//! What the rules engine adds to a game in the simulator: an opponent, and `test=` lines.

use fastrand::Rng;
use serde::Serialize;

use super::game::Game;
use super::text::Text;
use crate::engine::{self, Move};
use crate::facade::Definition;
use crate::model::{Color, Piece, Square};
use crate::opponent::{Opponent, Score, Strength};
use crate::verify::{Accepted, Outcome, Session, site_move};

/// How many of the engine's moves are put to the preset, before its own list is used.
const CANDIDATES: usize = 4;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    /// As the site logs it.
    pub(super) entered: String,
    squares: Vec<String>,
    /// It was picked from the preset's list, with no look ahead.
    pub(super) is_weak: bool,
}

impl Game {
    /// The computer's move. The preset has accepted it, but it is not played.
    pub fn suggest(
        &mut self,
        strength: Strength,
        seed: u64,
        is_time_up: &mut dyn FnMut() -> bool,
    ) -> Result<Suggestion, String> {
        self.follow();
        let opponent = self.opponent.get_or_init(|| Opponent::new(self.start));
        let followed = self.followed.get(self.turns.len()).filter(|_| !self.has_house_rules);
        if let Some(game) = followed {
            for index in
                opponent.rank(game, strength, seed, is_time_up).into_iter().take(CANDIDATES)
            {
                let mv = &game.legal()[index];
                let next = game.glance_after(mv);
                let listed = self.listed(|text| self.route(text) == Some((mv.from, mv.to)));
                let (accepted, _) = self.accepted(&listed)?;
                let board = &self.start.board;
                let fit = |played: Accepted| {
                    let hands = &played.after.hands;
                    let fit = self.fit(&next, |at| played.after.at(board, at), hands.iter())?;
                    Some((fit, played))
                };
                if let Some((_, played)) =
                    accepted.into_iter().filter_map(fit).max_by_key(|fitting| fitting.0)
                {
                    return Ok(self.suggestion(played, false));
                }
            }
        }
        self.pick_listed(opponent, seed, is_time_up)
    }

    /// A winning move, or else the one that leaves the most material, of those that there is time for.
    fn pick_listed(
        &self,
        opponent: &Opponent,
        seed: u64,
        is_time_up: &mut dyn FnMut() -> bool,
    ) -> Result<Suggestion, String> {
        let (session, mut rng) = (self.now(), Rng::with_seed(seed));
        let mut listed = self.listed(|_| !session.is_over());
        listed.sort_by_cached_key(|_| rng.u32(..));
        let merit = |played: &Accepted| {
            let pieces = played.after.squares.iter().flatten();
            let material: Score =
                pieces.map(|&piece| opponent.judge.worth(piece, session.to_move)).sum();
            match played.result {
                Outcome::Won(winner) => (if winner == session.to_move { 1 } else { -1 }, material),
                _ => (0, material),
            }
        };
        let rehearsal = session.rehearse().map_err(|fault| fault.to_string())?;
        let mut accepted = Vec::new();
        for text in listed {
            accepted.extend(rehearsal.attempt(text).map_err(|fault| fault.to_string())?.accepted);
            if !accepted.is_empty() && is_time_up() {
                break;
            }
        }
        let best = accepted.into_iter().max_by_key(merit).ok_or("the preset lists no move")?;
        Ok(self.suggestion(best, true))
    }

    fn suggestion(&self, Accepted { entered, .. }: Accepted, is_weak: bool) -> Suggestion {
        let squares = self.route(&entered).into_iter().flat_map(|(from, to)| [from, Some(to)]);
        let squares = squares.flatten().map(|square| self.start.board.name(square)).collect();
        Suggestion { entered, squares, is_weak }
    }

    /// `text` with a `test=` line for the game so far, and then for a move that was `refused`.
    pub fn with_test(&mut self, text: Text, refused: Option<&str>) -> Result<String, String> {
        self.follow();
        let unfollowed = "a test is played by the definition's rules, and this game has left them";
        let last = self.followed.get(self.turns.len()).ok_or(unfollowed)?;
        let games = self.followed.iter().zip(&self.followed_moves);
        let mut moves: Vec<_> = games.map(|(game, mv)| game.text_of(mv)).collect();
        let verdict = match (refused, last.outcome().map(|outcome| outcome.winner)) {
            (Some(refused), _) if last.find(refused).is_ok() => return Err(unfollowed.to_owned()),
            (Some(_), _) => "illegal",
            (None, None) => "ongoing",
            (None, Some(None)) => "draw",
            (None, Some(Some(Color::White))) => "white",
            (None, Some(Some(Color::Black))) => "black",
        };
        moves.extend(refused.map(str::to_owned));
        if moves.is_empty() {
            return Err("make a move first".to_owned());
        }
        // A shuffled array has to say that its kings and rooks may castle.
        let starts = match &self.position {
            Some(fen) => vec![format!("{fen}: "), format!("{fen} KQkq: ")],
            None => vec![String::new()],
        };
        let line = |start: &String| format!("test={start}{}: {verdict}", moves.join(" "));
        let passes = |new: &String| Definition::read("", new.as_bytes(), text.number).is_ok();
        let passing = starts.iter().filter_map(|start| text.with_lines(&line(start))).find(passes);
        passing.ok_or_else(|| format!("the line `{}` would not pass as a test", line(&starts[0])))
    }

    /// Brings the engine as far along the game as it agrees with the preset.
    fn follow(&mut self) {
        if self.followed.is_empty() {
            self.followed.push(engine::Game::new(self.start));
        }
        while let Some((entered, session)) = self.turns.get(self.followed_moves.len()) {
            let game = &self.followed[self.followed_moves.len()];
            let Some(mv) = self.played(game, entered, session) else { return };
            self.followed.push(game.after(&mv));
            self.followed_moves.push(mv);
        }
    }

    fn played(&self, game: &engine::Game, entered: &str, page: &Session) -> Option<Move> {
        let route = self.route(entered)?;
        let moves = game.legal().iter().filter(|mv| (mv.from, mv.to) == route);
        let shown = |at| page.view.at(&self.start.board, at);
        let fit = |mv| Some((self.fit(&game.glance_after(mv), shown, page.view.hands.iter())?, mv));
        moves.filter_map(fit).max_by_key(|&(is_exact, _)| is_exact).map(|(_, mv)| mv.clone())
    }

    /// `None` unless the preset's board looks like the engine's. It is `true` if the types behind
    /// the labels and the hands are the same too.
    fn fit<'h>(
        &self,
        game: &engine::Game,
        shown: impl Fn(Square) -> Option<Piece>,
        mut hands: impl Iterator<Item = (&'h Piece, &'h u32)>,
    ) -> Option<bool> {
        let (position, labels) = (game.position(), &self.now().simulation.preset.labels);
        let label = |piece: Option<Piece>| piece.map(|piece| labels.of(piece));
        let mut pairs = self.start.board.squares().map(|at| (position.piece_at(at), shown(at)));
        let is_same = pairs.try_fold(true, |is_same, (ours, theirs)| {
            (label(ours) == label(theirs)).then_some(is_same && ours == theirs)
        })?;
        Some(is_same && hands.all(|(&piece, &count)| position.hand(piece) == count))
    }

    fn route(&self, text: &str) -> Option<site_move::Route> {
        site_move::route(&self.start.board, text)
    }
}
