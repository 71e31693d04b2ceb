//! A game in progress: its position, its legal moves and whether it is over.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::legal::Referee;
use super::moves::{Move, Win};
use super::outcome::{Arbiter, LastMove, Outcome, is_bare};
use super::position::Position;
use super::repetition::{Occurrence, Repetition};
use super::rulebook::Rulebook;
use crate::model::{Condition, Piece, Privilege, Square, Variant, notation};

#[derive(Clone)]
pub struct Game<'v> {
    pub(super) rules: Arc<Rulebook<'v>>,
    position: Arc<Position>,
    legal: Arc<OnceLock<Vec<Move>>>,
    in_check: bool,
    outcome: Option<Outcome>,
    /// Every position so far, if repetition ends the game.
    seen: Vec<Occurrence>,
    /// Half-moves since the last capture, drop or move of a promoting type.
    quiet_moves: u32,
    /// A piece that wins if the next move leaves it there.
    about_to_win: Option<(Square, Piece)>,
    /// The last move wins a race, unless the next one equals it.
    leads_race: bool,
}

/// The reason why a move, or a text, is not one legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove(pub String);

impl fmt::Display for IllegalMove {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// When the legal moves of a position are found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Listing {
    AtOnce,
    IfAsked,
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
            leads_race: false,
        };
        game.judge(None, Listing::AtOnce);
        if let Some((from, to)) = variant.setup.last_move {
            let is_it = |mv: &Move| {
                (mv.from, mv.to, mv.becomes) == (Some(from), to, mv.mover.kind)
                    && mv.edits.is_empty()
            };
            if let Some(mv) = game.legal().iter().find(|mv| is_it(mv)) {
                return game.after(mv);
            }
        }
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
        self.legal.get_or_init(|| Referee::new(&self.rules, &self.position).legal_moves())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn in_check(&self) -> bool {
        self.in_check
    }

    /// The text of each legal move, in the order of `legal`.
    pub fn notation(&self) -> Vec<String> {
        let written: Vec<_> = self.legal().iter().map(|mv| mv.written(&self.position)).collect();
        notation::write_all(self.variant(), &written)
    }

    /// The text of one legal move.
    pub fn text_of(&self, mv: &Move) -> String {
        let mut texts = self.legal().iter().zip(self.notation());
        texts.find(|&(legal, _)| legal == mv).map(|(_, text)| text).unwrap_or_default()
    }

    /// The moves whose legs fit the board, but that some rule forbids.
    pub fn forbidden(&self) -> Vec<Move> {
        let legal: HashSet<_> = self.legal().iter().map(|mv| mv.written(&self.position)).collect();
        let faulty = Referee::new(&self.rules, &self.position).faulty_moves().into_iter();
        faulty.map(|(mv, _)| mv).filter(|mv| !legal.contains(&mv.written(&self.position))).collect()
    }

    /// Plays `mv` if it is legal.
    pub fn play(&mut self, mv: &Move) -> Result<(), IllegalMove> {
        if !self.legal().contains(mv) {
            return Err(IllegalMove("that move belongs to another position".to_owned()));
        }
        self.make(mv, Listing::AtOnce);
        Ok(())
    }

    /// The game after one of its legal moves.
    pub fn after(&self, mv: &Move) -> Self {
        let mut next = self.clone();
        next.make(mv, Listing::AtOnce);
        next
    }

    /// As `after`, but quicker if the legal moves of the new position are never asked for.
    pub fn glance_after(&self, mv: &Move) -> Self {
        let mut next = self.clone();
        next.make(mv, Listing::IfAsked);
        next
    }

    fn make(&mut self, mv: &Move, listing: Listing) {
        let variant = self.variant();
        let was_bare = is_bare(&self.rules, &self.position, mv.mover.color);
        Arc::make_mut(&mut self.position).play(variant, mv);
        let progresses = !mv.taken.is_empty()
            || mv.from.is_none()
            || self.rules.restarts_move_limit[mv.mover.kind.index()];
        self.quiet_moves = if progresses { 0 } else { self.quiet_moves + 1 };
        let arrived = (mv.win == Some(Win::AfterReply)).then_some((mv.to, mv.arriving()));
        let about_to_win = std::mem::replace(&mut self.about_to_win, arrived);
        let trails_race =
            std::mem::replace(&mut self.leads_race, mv.win == Some(Win::UnlessEqualled));
        self.judge(Some(LastMove { mv, was_bare, about_to_win, trails_race }), listing);
    }

    /// Finds the legal moves, and whether the game is over.
    fn judge(&mut self, last: Option<LastMove>, listing: Listing) {
        let endings = &self.variant().endings;
        let mut referee = Referee::new(&self.rules, &self.position);
        // Only a race and e.p. rights ask more of the moves than whether there is one.
        let needs_all = self.leads_race || self.position.memory.en_passant.is_some();
        let some =
            if listing == Listing::IfAsked && !needs_all { referee.some_moves() } else { None };
        let (is_whole, in_check) = (some.is_none(), referee.check.is_some());
        let legal = some.unwrap_or_else(|| referee.legal_moves());
        if in_check && last.is_some() && endings.has(Condition::CheckLimit) {
            let position = Arc::make_mut(&mut self.position);
            position.checks[!position.to_move] += 1;
        }
        let (rules, position) = (&*self.rules, &*self.position);
        if endings.has(Condition::Repetition) {
            self.seen.push(Occurrence::new(&self.position, &legal, in_check));
        }
        let repetition = Repetition::of(rules, &self.seen);
        let quiet_moves = self.quiet_moves;
        self.outcome =
            Arbiter { rules, position, last, legal: &legal, in_check, repetition, quiet_moves }
                .outcome();
        // A game that ends before the other side's turn leaves nobody in check.
        self.in_check =
            in_check && self.outcome.is_none_or(|outcome| outcome.reason >= Condition::Checkmate);
        self.legal = Arc::new(match self.outcome {
            Some(_) => Vec::new().into(),
            None if is_whole => legal.into(),
            None => OnceLock::new(),
        });
    }

    pub fn gives_check(&self, mv: &Move) -> bool {
        let mut after = self.position().clone();
        after.play(self.variant(), mv);
        Referee::new(&self.rules, &after).check.is_some()
    }

    /// Whether `mv` uses up a privilege that fits.
    pub fn uses_up(&self, mv: &Move, fits: fn(&Privilege) -> bool) -> bool {
        mv.privilege.is_some_and(|privilege| fits(self.variant().privilege(privilege)))
    }

    /// Whether `mv` takes a piece that bears the mark of a promotion.
    pub fn demotes(&self, mv: &Move) -> bool {
        let marks = &self.position.memory.marks;
        mv.taken.iter().any(|&(stood, _)| marks.of(self.variant(), mv, stood).is_some())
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
            let next = game.after(&game.legal()[index]);
            let moves = 0..next.legal().len();
            line.push((next, moves));
            continue;
        }
        line.pop();
    }
    leaves
}
