//! Alpha-beta search, one half-move deeper each time until the time is up.

use std::cmp::Reverse;

use super::Score;
use super::judge::Judge;
use crate::engine::{Game, Move};
use crate::model::Square;

const WIN: Score = 1_000_000_000;
/// A score beyond this is a result that the search has reached.
const DECIDED: Score = WIN - 1_000;
/// How many half-moves of captures and forced replies are followed past the depth.
const AFTERMATH: i32 = 6;
/// A check or a lack of choice is followed in full only so far past the depth.
const FORCED_AFTERMATH: i32 = 4;
/// What a capture may gain beyond its victim.
const MARGIN: Score = 200;
/// How many positions the hunt for a win in two may take from the rest of the search.
const HUNT_POSITIONS: u32 = 20_000;

struct TimeUp;

type Squares = (Option<Square>, Square);

pub struct Search<'a> {
    judge: &'a Judge,
    is_time_up: &'a mut dyn FnMut() -> bool,
    positions: u32,
    /// By ply, the last move that refuted another.
    killers: Vec<Option<Squares>>,
}

/// Where in the tree a position stands.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    /// Below 1, only the aftermath is followed.
    depth: i32,
    /// How many moves there were in the position before.
    replies: usize,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge, is_time_up: &'a mut dyn FnMut() -> bool) -> Self {
        Search { judge, is_time_up, positions: 0, killers: Vec::new() }
    }

    /// `whims` has a bonus for each legal move.
    pub fn rank(mut self, game: &Game, depth: u32, whims: &[Score]) -> Vec<usize> {
        let mut ranking: Vec<usize> = (0..game.legal().len()).collect();
        let promise =
            |&index: &usize| self.judge.upheaval(game, &game.legal()[index]) + whims[index];
        ranking.sort_by_cached_key(|index| Reverse(promise(index)));
        if ranking.len() > 1 {
            // When the time is up, the ranking so far stands.
            let (Ok(()) | Err(TimeUp)) = self.deepen(game, depth as i32, whims, &mut ranking);
        }
        ranking
    }

    fn deepen(
        &mut self,
        game: &Game,
        deepest: i32,
        whims: &[Score],
        ranking: &mut [usize],
    ) -> Result<(), TimeUp> {
        for depth in 1..=deepest {
            let mut best = -WIN;
            for at in 0..ranking.len() {
                let (index, whim) = (ranking[at], whims[ranking[at]]);
                let node = Node { ply: 1, depth: depth - 1, replies: ranking.len() };
                let next = self.after(game, &game.legal()[index])?;
                let floor = if best.abs() < DECIDED { best - whim } else { best };
                let score = -self.score(&next, node, -WIN, -floor)?;
                if score > floor {
                    best = if score.abs() < DECIDED { score + whim } else { score };
                    ranking[..=at].rotate_right(1);
                }
            }
            // The aftermath may have found a longer win than the hunt would.
            if best == WIN - 1 || depth == 1 && self.hunt(game, ranking)? {
                break;
            }
            if best.abs() >= WIN - depth {
                break;
            }
        }
        Ok(())
    }

    /// Puts first a move that wins by the mover's next move, if it finds one. Proving that is far
    /// cheaper than a search of that depth.
    fn hunt(&mut self, game: &Game, ranking: &mut [usize]) -> Result<bool, TimeUp> {
        let side = Some(game.position().to_move);
        let is_won = |game: &Game| game.outcome().is_some_and(|outcome| outcome.winner == side);
        let mut firsts = Vec::new();
        for (at, &index) in ranking.iter().enumerate() {
            firsts.push((at, self.after(game, &game.legal()[index])?));
        }
        firsts.sort_by_key(|(_, next)| next.legal().len());
        let limit = self.positions + HUNT_POSITIONS;
        'firsts: for (at, next) in firsts {
            if self.positions > limit {
                break;
            }
            if next.outcome().is_some() {
                continue;
            }
            'replies: for (reply, _) in self.ordered(&next, 1) {
                let last = self.after(&next, reply)?;
                if is_won(&last) {
                    continue;
                }
                for (finish, _) in self.ordered(&last, 2) {
                    if is_won(&self.after(&last, finish)?) {
                        self.remember(finish, 2);
                        continue 'replies;
                    }
                }
                self.remember(reply, 1);
                continue 'firsts;
            }
            ranking[..=at].rotate_right(1);
            return Ok(true);
        }
        Ok(false)
    }

    /// For the side to move, exact between `floor` and `ceiling`.
    fn score(
        &mut self,
        game: &Game,
        Node { ply, depth, replies }: Node,
        floor: Score,
        ceiling: Score,
    ) -> Result<Score, TimeUp> {
        if let Some(outcome) = game.outcome() {
            let win = WIN - ply as Score;
            let side = game.position().to_move;
            return Ok(outcome.winner.map_or(0, |winner| if winner == side { win } else { -win }));
        }
        let is_forced =
            || game.in_check() || game.legal().iter().all(|mv| self.judge.upheaval(game, mv) > 0);
        let may_rest = depth <= 0 && (depth <= -FORCED_AFTERMATH || !is_forced());
        let resting =
            may_rest.then(|| self.judge.score(game, replies).clamp(-DECIDED / 2, DECIDED / 2));
        let mut best = resting.unwrap_or(-WIN);
        if best >= ceiling || depth <= -AFTERMATH {
            return Ok(best);
        }
        let node = Node { ply: ply + 1, depth: depth - 1, replies: game.legal().len() };
        for (mv, upheaval) in self.ordered(game, ply) {
            if resting.is_some_and(|score| upheaval == 0 || score + upheaval + MARGIN <= floor) {
                continue;
            }
            let next = self.after(game, mv)?;
            best = best.max(-self.score(&next, node, -ceiling, -floor.max(best))?);
            if best >= ceiling {
                if upheaval == 0 {
                    self.remember(mv, ply);
                }
                break;
            }
        }
        Ok(best)
    }

    /// Each move and its upheaval: great victims and small attackers first, then the killer.
    fn ordered<'g>(&self, game: &'g Game, ply: usize) -> Vec<(&'g Move, Score)> {
        let killer = self.killers.get(ply).copied().flatten();
        let upheavals = game.legal().iter().map(|mv| self.judge.upheaval(game, mv));
        let mut moves: Vec<_> = game.legal().iter().zip(upheavals).collect();
        moves.sort_by_key(|&(mv, upheaval)| {
            let is_killer = killer == Some((mv.from, mv.to));
            (Reverse(upheaval), !is_killer, self.judge.worth(mv.mover, mv.mover.color))
        });
        moves
    }

    fn remember(&mut self, killer: &Move, ply: usize) {
        self.killers.resize(self.killers.len().max(ply + 1), None);
        self.killers[ply] = Some((killer.from, killer.to));
    }

    fn after<'v>(&mut self, game: &Game<'v>, mv: &Move) -> Result<Game<'v>, TimeUp> {
        if (self.is_time_up)() {
            return Err(TimeUp);
        }
        self.positions += 1;
        Ok(game.after(mv))
    }
}
