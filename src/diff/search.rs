//! Looks for a short game that is in progress under the old rules and breaks under the new.
//!
//! It tries every short game, then seeded random ones, and then cuts moves out of what it found.
//! The work is counted, not timed, so the result is the same on every run.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;

use super::align::Pair;
use crate::engine::{Dice, Game, Move, shrink};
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
        let game = random_game(&start, budget(RANDOM_GAMES))?;
        Some(shrink(&start.old, game, budget(CUTTING).0 as usize, |moves| start.break_in(moves)))
    })?;
    explain(start, &game)
}

fn cost_of_position(variant: &Variant) -> u64 {
    let of_type: Vec<_> = variant.types.iter().map(|kind| kind.routes(&variant.board)).collect();
    let on_board = variant.setup.pieces.iter().map(|put| of_type[put.piece.kind.index()]);
    let heaviest = of_type.iter().copied().max().unwrap_or(0);
    on_board.chain([heaviest]).fold(variant.board.area() as u64, u64::saturating_add)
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
        let allowed: HashSet<_> = self.new.written().into_iter().collect();
        let breaks = |(mv, shown): &(&Move, Written)| {
            let is_refused = !allowed.contains(shown)
                || self.is_relabelled(shown.mover.kind)
                || self.is_relabelled(shown.becomes);
            is_refused && self.old.glance_after(mv).outcome().is_none()
        };
        let (_, last) = self.old.legal().iter().zip(self.old.written()).find(breaks)?;
        Some([&self.played[..], &[last]].concat())
    }

    /// The first break along these moves.
    fn break_in(&self, moves: &[Written]) -> Option<Vec<Written>> {
        let mut line = self.clone();
        moves.iter().map_while(|mv| line.play(mv).map(|()| line.broken())).flatten().next()
    }

    /// `None` if either version refuses the move.
    fn play(&mut self, mv: &Written) -> Option<()> {
        let (old, new) = (self.old.shown_as(mv)?, self.new.shown_as(mv)?);
        (self.old, self.new) = (self.old.after(old), self.new.after(new));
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
        for mv in line.old.written() {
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
        let (favourite, mut line) = (rng.pick(kinds).copied(), start.clone());
        let (advances, captures) = (rng.bool(), rng.bool());
        let longest = best.as_ref().map_or(LONGEST_GAME >> rng.below(3), |game| game.len() - 1);
        while line.played.len() + 1 < longest && budget.spend(1).is_some() {
            let moves = line.old.written();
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

fn explain(mut line: Line, game: &[Written]) -> Option<Breakage> {
    let mut moves = Vec::new();
    for (count, mv) in (1..).zip(game) {
        let text = line.old.text_of(line.old.shown_as(mv)?);
        moves.push(text.clone());
        let relabelled =
            [mv.mover.kind, mv.becomes].into_iter().find(|&kind| line.is_relabelled(kind));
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
