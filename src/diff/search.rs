//! Looks for a short game that is in progress under the old rules and breaks under the new.
//!
//! It tries every short game, then seeded random ones, and then cuts moves out of what it found.
//! The work is counted, not timed, so the result is the same on every run.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;

use super::align::Pair;
use crate::engine::{Game, Move};
use crate::model::notation::Written;
use crate::model::{TypeId, Variant};

/// The work that each of the three stages may take: see `cost_of_position`.
const SHORT_GAMES: u64 = 500_000;
const RANDOM_GAMES: u64 = 8_000_000;
const CUTTING: u64 = 8_000_000;
const LONGEST_GAME: usize = 160;

#[derive(Clone, Copy)]
pub enum Effort {
    /// A sixteenth of the work, as a check on an argument that the change is safe.
    Glance,
    Full,
}

#[derive(Clone, Debug)]
pub struct Breakage {
    pub moves: Vec<String>,
    /// What the new rules make of it.
    pub fault: String,
}

/// The same moves, played under both rules.
#[derive(Clone)]
struct Line<'a> {
    pair: &'a Pair<'a>,
    old: Game<'a>,
    new: Game<'a>,
    played: Vec<Written>,
}

/// How many more positions a stage may look at.
struct Budget(u64);

impl Budget {
    fn spend(&mut self, positions: usize) -> Option<()> {
        self.0 = self.0.checked_sub(positions as u64)?;
        Some(())
    }
}

pub fn find(pair: &Pair, effort: Effort) -> Option<Breakage> {
    let (old, new) = (&pair.old.variant, &pair.new.variant);
    let cost = cost_of_position(old).max(cost_of_position(new));
    // Games could not even be written alike, or one position would use up the budget.
    if old.board.first_rank != new.board.first_rank || cost > SHORT_GAMES {
        return None;
    }
    let budget = |work: u64| match effort {
        Effort::Glance => Budget(work / cost / 16),
        Effort::Full => Budget(work / cost),
    };
    let start = Line { pair, old: Game::new(old), new: Game::new(new), played: Vec::new() };
    let game = short_game(&start, budget(SHORT_GAMES)).or_else(|| {
        let mut game = random_game(&start, budget(RANDOM_GAMES))?;
        let mut budget = budget(CUTTING);
        while let Some(shorter) = cut(&start, &game, &mut budget) {
            game = shorter;
        }
        Some(game)
    })?;
    explain(start, &game)
}

fn cost_of_position(variant: &Variant) -> u64 {
    let of_type: Vec<_> = variant.types.iter().map(|kind| kind.routes(&variant.board)).collect();
    let on_board = variant.setup.pieces.iter().map(|put| of_type[put.piece.kind.index()]);
    let heaviest = of_type.iter().copied().max().unwrap_or(0);
    on_board.chain([heaviest]).fold(variant.board.area() as u64, u64::saturating_add)
}

fn written(game: &Game) -> Vec<Written> {
    game.legal().iter().map(|mv| mv.written(game.position())).collect()
}

impl Line<'_> {
    fn is_relabelled(&self, kind: TypeId) -> bool {
        self.pair.new.label(kind).is_some_and(|label| Some(label) != self.pair.old.label(kind))
    }

    /// The game so far if the new rules have ended it, or with one more move that they refuse.
    fn broken(&self) -> Option<Vec<Written>> {
        if self.old.outcome().is_none() && self.new.outcome().is_some() {
            return Some(self.played.clone());
        }
        let allowed: HashSet<_> = written(&self.new).into_iter().collect();
        let breaks = |(index, mv): &(usize, Written)| {
            let is_refused = !allowed.contains(mv)
                || self.is_relabelled(mv.mover.kind)
                || self.is_relabelled(mv.becomes);
            is_refused && {
                let mut after = self.old.clone();
                after.play(*index);
                after.outcome().is_none()
            }
        };
        let (_, last) = written(&self.old).into_iter().enumerate().find(breaks)?;
        Some([&self.played[..], &[last]].concat())
    }

    /// `None` if either version refuses the move.
    fn play(&mut self, mv: &Written) -> Option<()> {
        let index = |game: &Game| {
            let is_it = |it: &Move| it.to == mv.to && it.written(game.position()) == *mv;
            game.legal().iter().position(is_it)
        };
        let (old, new) = (index(&self.old)?, index(&self.new)?);
        self.old.play(old);
        self.new.play(new);
        self.played.push(mv.clone());
        Some(())
    }
}

fn short_game(start: &Line, mut budget: Budget) -> Option<Vec<Written>> {
    if let Some(game) = start.broken() {
        return Some(game);
    }
    let mut lines = VecDeque::from([start.clone()]);
    while let Some(line) = lines.pop_front() {
        for mv in written(&line.old) {
            budget.spend(1)?;
            let mut next = line.clone();
            if next.play(&mv).is_some() {
                if let Some(game) = next.broken() {
                    return Some(game);
                }
                lines.push_back(next);
            }
        }
    }
    None
}

/// The shortest of those that it meets. Each game favours one type's moves, and perhaps those
/// that go furthest forward or capture, since evenly random play seldom gets anywhere.
fn random_game(start: &Line, mut budget: Budget) -> Option<Vec<Written>> {
    let mut rng = Rng::with_seed(1);
    let mut best: Option<Vec<Written>> = None;
    let (variant, kinds) = (&start.pair.old.variant, &start.pair.old.usage.on_board);
    while budget.spend(1).is_some() {
        let (favourite, mut line) = (rng.choice(kinds).copied(), start.clone());
        let (advances, captures) = (rng.bool(), rng.bool());
        let longest = best.as_ref().map_or(LONGEST_GAME >> rng.usize(0..3), |game| game.len() - 1);
        while line.played.len() + 1 < longest && budget.spend(1).is_some() {
            let moves = written(&line.old);
            let score = |mv: &Written| {
                let takes = line.old.position().at(mv.to).is_some() || !mv.parts.is_empty();
                let rank = variant.board.own_rank(mv.mover.color, mv.to);
                let progress = 4 * u32::from(rank) / u32::from(variant.board.ranks);
                let bonus = 2 * u32::from(Some(mv.mover.kind) == favourite)
                    + 2 * u32::from(captures && takes)
                    + u32::from(advances) * progress;
                rng.u32(0..100 + 15 * bonus)
            };
            let scores: Vec<_> = moves.iter().map(score).collect();
            let chosen = moves.iter().zip(scores).max_by_key(|&(_, score)| score);
            if chosen.and_then(|(mv, _)| line.play(mv)).is_none() {
                break;
            }
            if let Some(game) = line.broken() {
                best = Some(game);
                break;
            }
        }
    }
    best
}

/// A game that still breaks, made by leaving out one move of each side, with any later moves
/// that depended on them.
fn cut(start: &Line, game: &[Written], budget: &mut Budget) -> Option<Vec<Written>> {
    let turns = |parity: usize, skipped: usize| {
        let own = game.iter().enumerate().skip(parity).step_by(2);
        own.filter(move |&(index, _)| index != skipped).map(|(_, mv)| mv)
    };
    let gaps = (1..game.len()).step_by(2);
    let pairs = gaps.flat_map(|gap| (0..game.len() - gap).rev().map(move |at| (at, at + gap)));
    for (one, other) in pairs {
        let (even, odd) = if one % 2 == 0 { (one, other) } else { (other, one) };
        let (mut sides, mut line) = ([turns(0, even), turns(1, odd)], start.clone());
        while sides[line.played.len() % 2].any(|mv| line.play(mv).is_some()) {
            budget.spend(1)?;
            if let Some(shorter) = line.broken().filter(|shorter| shorter.len() < game.len()) {
                return Some(shorter);
            }
        }
    }
    None
}

fn explain(mut line: Line, game: &[Written]) -> Option<Breakage> {
    let mut moves = Vec::new();
    for (count, mv) in (1..).zip(game) {
        let index = written(&line.old).iter().position(|it| it == mv)?;
        let text = line.old.notation().swap_remove(index);
        moves.push(text.clone());
        let relabelled = [mv.mover.kind, mv.becomes].into_iter().find(|&it| line.is_relabelled(it));
        let fault = match relabelled.filter(|_| count == game.len()) {
            Some(kind) => {
                let (name, label) = (line.pair.name(kind), line.pair.old.label(kind)?);
                format!("the label {label} in the log of {text} no longer means the {name}")
            }
            None if line.play(mv).is_some() => continue,
            None => match line.new.find(&text) {
                Ok(_) => format!("{text} has another result"),
                Err(why) => format!("{text} is illegal: {why}"),
            },
        };
        return Some(Breakage { moves, fault });
    }
    Some(Breakage { moves, fault: format!("it is over: {}", line.new.outcome()?) })
}
