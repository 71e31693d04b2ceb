//! How good a position or a move looks, without looking ahead.

use super::{Score, worth};
use crate::engine::{Game, Move};
use crate::model::{Board, ByColor, Color, Piece, Square, Variant};

/// Added for a piece whose loss can lose the game.
const PRECIOUS: Score = 300;
/// The worth of every piece in a game that is won by losing them.
const BURDEN: Score = -60;
const CHECK_GIVEN: Score = 250;
/// The lead at which a side starts to hunt the other's royal.
const WINNING_LEAD: Score = 400;

pub struct Judge {
    /// By type.
    types: Vec<Rating>,
    is_giveaway: bool,
}

struct Rating {
    worth: Score,
    /// A piece that can never leave the hand is worth nothing there.
    can_enter: bool,
    /// A square on which it wins, as near the centre as there is one.
    goal: ByColor<Option<Square>>,
}

impl Judge {
    pub fn new(variant: &Variant) -> Judge {
        let (board, is_giveaway) = (&variant.board, is_giveaway(variant));
        let rating = |kind| {
            let piece = &variant[kind];
            let goal = |color| {
                let wins = |&square: &Square| {
                    let arrival = variant.arrival(Piece { color, kind }, square);
                    arrival.is_goal()
                };
                board.squares().filter(wins).min_by_key(|&square| off_centre(board, square))
            };
            let extra = if piece.royal || piece.vital { PRECIOUS } else { 0 };
            Rating {
                worth: if is_giveaway { BURDEN } else { worth::of(piece, board) + extra },
                can_enter: variant.enters_from_hand(kind),
                goal: ByColor::from_fn(goal),
            }
        };
        Judge { types: variant.type_ids().map(rating).collect(), is_giveaway }
    }

    /// What `piece` on the board adds to the score of `side`.
    pub fn worth(&self, piece: Piece, side: Color) -> Score {
        let worth = self.types[piece.kind.index()].worth;
        if piece.color == side { worth } else { -worth }
    }

    /// By how much a move changes the material on the board, to either side's good.
    pub fn upheaval(&self, game: &Game, mv: &Move) -> Score {
        let position = game.position();
        let written = mv.written(position);
        let worth =
            |piece: Option<Piece>| piece.map_or(0, |piece| self.worth(piece, mv.mover.color));
        let arriving = Some(Piece { kind: written.becomes, ..mv.mover });
        // Each part is told against the plain move.
        let plain = |square| match square {
            _ if square == mv.to => arriving,
            _ if Some(square) == mv.from => None,
            _ => position.piece_at(square),
        };
        let victim = position.piece_at(mv.to).filter(|_| mv.from != Some(mv.to));
        let parts = written.parts.iter().map(|&(square, now)| worth(now) - worth(plain(square)));
        (worth(arriving) - worth(Some(mv.mover)) - worth(victim) + parts.sum::<Score>()).abs()
    }

    /// For the side to move. `replies` is how many moves the other side had before it moved.
    pub fn score(&self, game: &Game, replies: usize) -> Score {
        let (variant, position) = (game.variant(), game.position());
        let side = position.to_move;
        let armies = ByColor::from_fn(|color| position.army(color));
        let pieces =
            |color: Color| armies[color].iter().map(|&(square, occupant)| (square, occupant.piece));
        let material = ByColor::from_fn(|color| {
            let entering = variant.type_ids().filter(|kind| self.types[kind.index()].can_enter);
            let held = entering.map(|kind| Piece { color, kind });
            let held =
                held.map(|piece| self.worth(piece, color) * position.hand(piece).min(99) as Score);
            held.chain(pieces(color).map(|(_, piece)| self.worth(piece, color)))
                .fold(0, Score::saturating_add)
        });
        let standing = |color: Color| {
            let prey =
                pieces(!color).find(|(_, piece)| variant[piece.kind].royal).map(|(at, _)| at);
            let hunts = material[color] - material[!color] >= WINNING_LEAD;
            let placed =
                pieces(color).map(|(at, piece)| self.place(variant, piece, at, prey, hunts));
            let cornered =
                prey.filter(|_| hunts).map_or(0, |at| 8 * off_centre(&variant.board, at));
            placed.sum::<Score>() + cornered + CHECK_GIVEN * position.checks[color] as Score
        };
        let lead = material[side] - material[!side];
        let freedom = game.legal().len().min(60) as Score - replies.min(60) as Score;
        match self.is_giveaway {
            // The side with a choice is the one that can force the other's captures.
            true => lead + 8 * freedom,
            false => lead + freedom + standing(side) - standing(!side),
        }
    }

    /// What standing on `at` adds to a piece, where `prey` is the square of the other side's royal.
    fn place(
        &self,
        variant: &Variant,
        piece: Piece,
        at: Square,
        prey: Option<Square>,
        hunts: bool,
    ) -> Score {
        let (board, kind) = (&variant.board, &variant[piece.kind]);
        let rating = &self.types[piece.kind.index()];
        let span = Score::from(board.files) + Score::from(board.ranks);
        let nearness = |to: Option<Square>| to.map_or(0, |to| span - distance(at, to));
        let is_pawn = rating.worth < 150;
        let advance = if is_pawn { Score::from(board.own_rank(piece.color, at)) } else { 0 };
        let place = match (hunts, kind.royal) {
            (true, _) => 4 * nearness(prey) + 14 * advance,
            (false, true) => 0,
            (false, false) => 2 * (span - off_centre(board, at)) + 4 * advance,
        };
        place + 12 * nearness(rating.goal[piece.color])
    }
}

/// Whether the engine gives the game to a side that has lost all but its royals.
fn is_giveaway(variant: &Variant) -> bool {
    let mut stripped = variant.clone();
    stripped.setup.to_move = Color::Black;
    let stays = |piece: Piece| piece.color == Color::Black || variant[piece.kind].royal;
    stripped.setup.pieces.retain(|placed| stays(placed.piece));
    let start = Game::new(&stripped);
    let game = start.legal().first().map_or_else(|| start.clone(), |mv| start.after(mv));
    game.outcome().is_some_and(|outcome| outcome.winner == Some(Color::White))
}

fn distance(one: Square, other: Square) -> Score {
    Score::from(one.file.abs_diff(other.file)) + Score::from(one.rank.abs_diff(other.rank))
}

/// In half squares.
fn off_centre(board: &Board, square: Square) -> Score {
    let off = |at: u8, side: u8| (2 * Score::from(at) + 1 - Score::from(side)).abs();
    off(square.file, board.files) + off(square.rank, board.ranks)
}
