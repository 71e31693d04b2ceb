//! Makes up a game that exercises a rule. The engine is far faster than the simulator, so it can
//! try several games for each one that the preset plays.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;

use super::topic::Topic;
use crate::engine::{Dice, Game, Move};
use crate::model::{ByColor, Color, Square};
use crate::rule::Aim;

const ATTEMPTS: usize = 12;
/// No further attempt starts once this many moves have been generated.
const WORK: usize = 1_500_000;
/// How many moves are played out before one is chosen: as a rule, and by a side that hunts.
const WIDTH: usize = 4;
const HUNTING_WIDTH: usize = 40;

/// A game of at most `plies` moves.
pub fn plan(start: &Game, goal: Topic, plies: usize, rng: &mut Rng) -> Vec<Move> {
    // Only an ending needs a long game.
    let plies = if goal.is_ending() { plies } else { plies.div_ceil(2) };
    let (mut best, mut work) = ((false, 0, Vec::new()), 0);
    let topics = Topic::all(start.variant());
    for _ in 0..ATTEMPTS {
        let mut playout = Playout::new(start, &topics, goal, rng);
        while playout.line.len() < plies && playout.advance(rng) {}
        work += playout.work;
        let merit = (playout.seen.contains(&goal), playout.seen.len());
        if merit >= (best.0, best.1) {
            best = (merit.0, merit.1, playout.line);
        }
        if best.0 || work > WORK {
            break;
        }
    }
    best.2
}

struct Playout<'v> {
    game: Game<'v>,
    topics: &'v [Topic],
    goal: Topic,
    aim: Aim,
    line: Vec<Move>,
    seen: BTreeSet<Topic>,
    /// The side that strips the other of its pieces and its moves.
    hunter: Option<Color>,
    keeps_castling: bool,
    /// How many moves are played freely before the game heads for a draw.
    opening: usize,
    last: ByColor<Option<(Option<Square>, Square)>>,
    work: usize,
}

impl<'v> Playout<'v> {
    fn new(start: &Game<'v>, topics: &'v [Topic], goal: Topic, rng: &mut Rng) -> Self {
        let aim = goal.0.descriptor().aim;
        Playout {
            game: start.clone(),
            topics,
            goal,
            aim,
            line: Vec::new(),
            seen: BTreeSet::new(),
            hunter: matches!(aim, Aim::Hunt | Aim::KeepChecking).then(|| Color::BOTH[rng.below(2)]),
            keeps_castling: aim == Aim::StayHome || rng.u8(..3) == 0,
            opening: rng.below(30),
            last: ByColor::default(),
            work: 0,
        }
    }

    /// Plays one move, unless the game is over.
    fn advance(&mut self, rng: &mut Rng) -> bool {
        let (game, mover) = (&self.game, self.game.position().to_move);
        // Sorting by a random key to the power of one over the weight draws without replacement.
        let key = |mv| (rng.f64().powf(1.0 / self.weight(mv)), mv);
        let mut drawn: Vec<_> = game.legal().iter().map(key).collect();
        drawn.sort_by(|left, right| right.0.total_cmp(&left.0));
        drawn.truncate(if self.hunter == Some(mover) { HUNTING_WIDTH } else { WIDTH });

        let tried: Vec<_> = drawn.iter().map(|&(_, mv)| (mv, game.glance_after(mv))).collect();
        self.work += tried.len() * (1 + game.legal().len());
        let best = tried.into_iter().min_by_key(|(mv, next)| Reverse(self.merit(mv, next)));
        let Some((mv, next)) = best else { return false };
        self.last[mover] = Some((mv.from, mv.to));
        self.seen.extend(Topic::of_move(game, mv, &next));
        self.line.push(mv.clone());
        self.game = next;
        true
    }

    /// In order: it reaches the goal, it keeps the game going, it lets the reply reach the goal,
    /// and for a hunter it gives check, or leaves the other side few pieces and few moves.
    fn merit(&self, mv: &Move, next: &Game) -> impl Ord + use<> {
        let is_sought = !self.seen.contains(&self.goal);
        let reaches = is_sought && Topic::of_move(&self.game, mv, next).contains(&self.goal);
        let prepares =
            is_sought && next.legal().iter().any(|reply| self.goal.shows_in(next, reply));
        let prey = next.position().to_move;
        let hunts = |aim| self.aim == aim && self.hunter == Some(!prey);
        let checks = hunts(Aim::KeepChecking) && next.in_check();
        let resistance =
            hunts(Aim::Hunt).then(|| (next.position().army(prey).len(), next.legal().len()));
        (reaches, next.outcome().is_none(), prepares, checks, Reverse(resistance))
    }

    fn weight(&self, mv: &Move) -> f64 {
        let novelty = |topic: &Topic| match (self.seen.contains(topic), *topic == self.goal) {
            (true, true) => 6.0,
            (true, false) => 1.5,
            (false, true) => 500.0,
            (false, false) => 30.0,
        };
        let shown = || self.topics.iter().filter(|topic| topic.shows_in(&self.game, mv));
        let is_from_home = shown().any(|topic| topic.0.descriptor().aim == Aim::StayHome);
        let castling = if is_from_home { 1.0 } else { self.castling_bias(mv) };
        shown().map(novelty).fold(1.0, f64::max) * castling * self.goal_bias(mv)
    }

    /// Keeps the king and its partners at home, and clears the squares between them.
    fn castling_bias(&self, mv: &Move) -> f64 {
        let (variant, position) = (self.game.variant(), self.game.position());
        let is_unmoved = |&from: &Square| position.at(from).is_some_and(|piece| piece.unmoved);
        let Some(from) = mv.from.filter(is_unmoved).filter(|_| self.keeps_castling) else {
            return 1.0;
        };
        let kind = &variant[mv.mover.kind];
        let is_partner =
            variant.castling.partner_files(mv.mover.color, 0).any(|file| file == from.file)
                || variant.castling.fischer.is_some_and(|fischer| fischer.partner == mv.mover.kind);
        match kind.promotes {
            true => 1.0,
            false if kind.castles() || is_partner => 0.02,
            false => 8.0,
        }
    }

    fn goal_bias(&self, mv: &Move) -> f64 {
        let (variant, color) = (self.game.variant(), mv.mover.color);
        let kind = &variant[mv.mover.kind];
        let captures = self.game.position().piece_at(mv.to).is_some();
        let heads_for_draw = self.line.len() >= self.opening;
        let goes_back = mv.from.is_some_and(|from| self.last[color] == Some((Some(mv.to), from)));
        let progresses =
            captures || variant.restarts_move_limit(mv.mover.kind) || mv.from.is_none();
        match self.aim {
            Aim::KeepChecking
                if goes_back && (self.game.in_check() || self.game.gives_check(mv)) =>
            {
                10_000.0
            }
            Aim::Repeat if heads_for_draw && goes_back => 10_000.0,
            Aim::Repeat | Aim::Idle if heads_for_draw && progresses => 1e-5,
            Aim::Advance if kind.promotes || kind.morph.is_some() => {
                f64::from(variant.board.own_rank(color, mv.to)).powi(2) + 1.0
            }
            _ if captures && self.hunter == Some(!color) => 0.1,
            _ if captures => 4.0,
            _ => 1.0,
        }
    }
}
