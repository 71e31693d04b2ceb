//! A game in progress: its position, its legal moves and whether it is over.

use std::sync::Arc;

use super::explain::{self, IllegalMove};
use super::legal::{Referee, royals};
use super::moves::{Move, Win};
use super::outcome::{Outcome, Reason};
use super::position::Position;
use super::repetition::Occurrence;
use super::rulebook::Rulebook;
use crate::model::{Color, Piece, RoyalLoss, Square, Stalemate, Variant, notation};

#[derive(Clone)]
pub struct Game<'v> {
    pub(super) rules: Arc<Rulebook<'v>>,
    position: Arc<Position>,
    legal: Arc<Vec<Move>>,
    in_check: bool,
    outcome: Option<Outcome>,
    /// Every position so far, if repetition draws.
    seen: Vec<Occurrence>,
    /// Half-moves since the last capture, drop or move of a promoting type.
    quiet_moves: u32,
    /// A piece that wins if the next move leaves it there.
    about_to_win: Option<(Square, Piece)>,
}

impl<'v> Game<'v> {
    pub fn new(variant: &'v Variant) -> Self {
        let mut game = Game {
            rules: Arc::new(Rulebook::new(variant)),
            position: Arc::new(Position::start(variant)),
            legal: Arc::default(),
            in_check: false,
            outcome: None,
            seen: Vec::new(),
            quiet_moves: 0,
            about_to_win: None,
        };
        game.judge_position();
        game
    }

    pub fn variant(&self) -> &'v Variant {
        self.rules.variant
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Empty once the game is over.
    pub fn legal(&self) -> &[Move] {
        &self.legal
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn in_check(&self) -> bool {
        self.in_check
    }

    /// The text of each legal move, in the order of `legal`.
    pub fn notation(&self) -> Vec<String> {
        let written: Vec<_> = self.legal.iter().map(|mv| mv.written(&self.position)).collect();
        notation::write_all(self.variant(), &written)
    }

    /// The index of the legal move that `text` means.
    pub fn find(&self, text: &str) -> Result<usize, IllegalMove> {
        let texts = self.notation();
        match notation::matching(text, &texts)[..] {
            [index] => Ok(index),
            [] => Err(explain::refusal(self, text, &texts)),
            ref several => Err(explain::ambiguous(several.iter().map(|&index| &texts[index]))),
        }
    }

    /// The moves whose legs fit the board, but that some rule forbids.
    pub fn forbidden(&self) -> Vec<Move> {
        let legal: Vec<_> = self.legal.iter().map(|mv| mv.written(&self.position)).collect();
        let faulty = Referee::new(&self.rules, &self.position).faulty_moves().into_iter();
        faulty.map(|(mv, _)| mv).filter(|mv| !legal.contains(&mv.written(&self.position))).collect()
    }

    /// Plays the move with this index in `legal`.
    pub fn play(&mut self, index: usize) {
        let moves = std::mem::take(&mut self.legal);
        let (mv, variant) = (&moves[index], self.variant());
        let was_bare = self.is_bare(mv.mover.color);
        Arc::make_mut(&mut self.position).play(variant, mv);
        self.count_check();
        let progresses = !mv.taken.is_empty()
            || mv.from.is_none()
            || self.rules.restarts_move_limit[mv.mover.kind.index()];
        self.quiet_moves = if progresses { 0 } else { self.quiet_moves + 1 };
        (self.in_check, self.outcome) = (false, self.decided_by(mv, was_bare));
        self.about_to_win = (mv.win == Some(Win::AfterReply)).then_some((mv.to, mv.arriving()));
        if self.outcome.is_none() {
            self.judge_position();
        }
    }

    /// The endings that come before the other side's turn.
    fn decided_by(&self, mv: &Move, was_bare: bool) -> Option<Outcome> {
        let (mover, other) = (mv.mover.color, !mv.mover.color);
        let is_enemy_royal =
            |piece: Piece| piece.color == other && self.variant()[piece.kind].royal;
        let takes_royal = mv.taken.iter().any(|&(_, piece)| is_enemy_royal(piece));
        let survived = |(square, piece)| self.position.piece_at(square) == Some(piece);
        let (winner, reason) = if takes_royal && self.rules.is_fatal(other, self.royal_count(other))
        {
            (Some(mover), Reason::RoyalCaptured)
        } else if let Some(decided) = [mover, other].into_iter().find_map(|it| self.wiped_out(it)) {
            decided
        } else if mv.win == Some(Win::AtOnce) {
            (Some(mover), Reason::WinningSquare)
        } else if self.about_to_win.is_some_and(survived) {
            (Some(other), Reason::WinningSquare)
        } else if was_bare && self.is_bare(mover) && !self.is_bare(other) {
            (Some(other), Reason::Baring)
        } else if self.variant().ending.check_limit == Some(self.position.checks[mover]) {
            (Some(mover), Reason::CheckLimit)
        } else if self.is_bare(mover) && self.is_bare(other) {
            (None, Reason::Baring)
        } else {
            return None;
        };
        Some(Outcome { winner, reason })
    }

    /// Finds the legal moves, and the endings that depend on them.
    fn judge_position(&mut self) {
        let ending = &self.variant().ending;
        let mut referee = Referee::new(&self.rules, &self.position);
        let legal = referee.legal_moves();
        self.in_check = referee.check.is_some();
        let repeats = ending.repetition.is_some_and(|limit| {
            let now = Occurrence::new(&self.position, &legal);
            let earlier =
                self.seen.iter().filter(|before| now.repeats(&self.rules, before)).count();
            self.seen.push(now);
            earlier + 1 >= limit as usize
        });
        let other = !self.position.to_move;
        let stalemate_winner = match ending.stalemate {
            Stalemate::Draw => None,
            Stalemate::Win => Some(other),
            Stalemate::Loss => Some(!other),
        };
        let decided = match legal.is_empty() {
            true if self.in_check => Some((Some(other), Reason::Checkmate)),
            true => Some((stalemate_winner, Reason::Stalemate)),
            false if repeats => Some((None, Reason::Repetition)),
            false if ending.move_limit.is_some_and(|limit| self.quiet_moves >= limit) => {
                Some((None, Reason::MoveLimit))
            }
            false => None,
        };
        self.outcome = decided.map(|(winner, reason)| Outcome { winner, reason });
        self.legal = Arc::new(if decided.is_some() { Vec::new() } else { legal });
    }

    /// Credits the side that has just moved, if it gave check and checks are counted.
    fn count_check(&mut self) {
        let is_counted = self.variant().ending.check_limit.is_some();
        if is_counted && Referee::new(&self.rules, &self.position).check.is_some() {
            let position = Arc::make_mut(&mut self.position);
            position.checks[!position.to_move] += 1;
        }
    }

    /// The winner and the reason, if this side has no piece left, or none of a vital ID.
    fn wiped_out(&self, color: Color) -> Option<(Option<Color>, Reason)> {
        let variant = self.variant();
        if self.is_extinct(color) {
            return Some((Some(!color), Reason::Extinction));
        }
        let can_drop = |&kind: &_| {
            !variant[kind].drops.is_empty() && self.position.hand(Piece { color, kind }) > 0
        };
        let has_piece = self.position.army(color).iter().any(|&(at, _)| self.rules.is_playable(at))
            || self.rules.usage.drawn_on.iter().any(can_drop);
        let winner = if variant.ending.stalemate == Stalemate::Loss { color } else { !color };
        (!has_piece).then_some((Some(winner), Reason::PiecesLeft))
    }

    /// Whether this side has run out of one of its vital IDs.
    fn is_extinct(&self, color: Color) -> bool {
        let groups = &self.rules.vital_groups[color];
        !groups.is_empty() && {
            let army = self.position.army(color);
            groups.iter().any(|group| army.iter().all(|(_, it)| !group.contains(&it.piece.kind)))
        }
    }

    fn royal_count(&self, color: Color) -> usize {
        royals(&self.rules, &self.position.army(color)).len()
    }

    fn is_bare(&self, color: Color) -> bool {
        let variant = self.variant();
        let has_spare_royal =
            || variant.ending.royal_loss[color] == RoyalLoss::Last && self.royal_count(color) > 1;
        variant.types.iter().any(|kind| kind.baring)
            && self.position.army(color).iter().all(|(_, other)| !variant[other.piece.kind].baring)
            && !has_spare_royal()
    }
}

/// The number of move sequences of this length.
pub fn perft(game: &Game, depth: u32) -> u64 {
    let Some(last_ply) = (depth as usize).checked_sub(1) else { return 1 };
    // A stack of its own, since a game with one move a turn can be deeper than the call stack.
    let mut line = vec![(game.clone(), 0..game.legal().len())];
    let mut leaves = 0;
    while let Some(ply) = line.len().checked_sub(1) {
        let (game, untried) = &mut line[ply];
        if ply == last_ply {
            leaves += untried.len() as u64;
        } else if let Some(index) = untried.next() {
            let mut next = game.clone();
            next.play(index);
            let moves = 0..next.legal().len();
            line.push((next, moves));
            continue;
        }
        line.pop();
    }
    leaves
}
