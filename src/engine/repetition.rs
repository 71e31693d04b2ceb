//! When two positions are the same: the board, the hands, the side to move and every right.

use std::sync::Arc;

use super::gating::waiting_behind;
use super::moves::Move;
use super::position::{EnPassant, Occupant, Position};
use super::rulebook::Rulebook;
use crate::model::{Color, Piece, Square, SwapLink, Term, TermKind};

/// A position that a game has reached.
#[derive(Clone)]
pub struct Occurrence {
    position: Arc<Position>,
    has_en_passant: bool,
    in_check: bool,
}

/// How a game has come back to its position.
#[derive(Clone, Copy, Default)]
pub struct Repetition {
    /// This time included.
    pub occurrences: u32,
    /// The one side that has given check with each of its moves since the first of them.
    pub checker: Option<Color>,
}

impl Repetition {
    /// Of the last position of `line`.
    pub fn of(rules: &Rulebook, line: &[Occurrence]) -> Repetition {
        let Some((now, earlier)) = line.split_last() else { return Repetition::default() };
        let mut places = (0..earlier.len()).filter(|&place| now.repeats(rules, &earlier[place]));
        let Some(first) = places.next() else {
            return Repetition { occurrences: 1, checker: None };
        };
        let always_checks = |side| {
            let mut replies = line[first + 1..].iter().filter(|seen| seen.position.to_move != side);
            replies.all(|seen| seen.in_check)
        };
        let checker =
            Color::BOTH.into_iter().find(|&side| always_checks(side) && !always_checks(!side));
        Repetition { occurrences: 2 + places.count() as u32, checker }
    }
}

impl Occurrence {
    pub fn new(position: &Arc<Position>, legal: &[Move], in_check: bool) -> Occurrence {
        let has_en_passant =
            position.memory.en_passant.is_some() && legal.iter().any(|mv| mv.manner.en_passant);
        Occurrence { position: position.clone(), has_en_passant, in_check }
    }

    fn repeats(&self, rules: &Rulebook, earlier: &Occurrence) -> bool {
        self.position.looks_like(&earlier.position)
            && self.position.checks == earlier.position.checks
            && self.position.memory.marks == earlier.position.memory.marks
            && self.position.memory.used_up == earlier.position.memory.used_up
            && Likeness::of(rules, self) == Likeness::of(rules, earlier)
    }
}

#[derive(Debug, PartialEq, Eq)]
struct Likeness {
    /// A piece counts as unmoved only if that gives it a right. The conversion rule needs nothing
    /// more, since it changes only when such a piece moves.
    pieces: Vec<(Square, Occupant)>,
    hands: Vec<u32>,
    /// Only if a capture is possible.
    en_passant: Option<EnPassant>,
}

impl Likeness {
    fn of(rules: &Rulebook, Occurrence { position, has_en_passant, .. }: &Occurrence) -> Likeness {
        let (mut pieces, mut hands) = (Vec::new(), Vec::new());
        for color in Color::BOTH {
            let army = position.army(color);
            let rights = Rights::of(rules, position, color, &army);
            pieces.extend(army.iter().map(|&(square, Occupant { piece, unmoved })| {
                (square, Occupant { piece, unmoved: unmoved && rights.include(square, piece) })
            }));
            hands.extend(
                rules.usage.drawn_on.iter().map(|&kind| position.hand(Piece { color, kind })),
            );
        }
        let mut en_passant = position.memory.en_passant.clone().filter(|_| *has_en_passant);
        if let Some(rights) = &mut en_passant {
            rights.squares.sort();
            rights.squares.dedup();
        }
        Likeness { pieces, hands, en_passant }
    }
}

/// What being unmoved is good for, on one side.
struct Rights<'a> {
    rules: &'a Rulebook<'a>,
    position: &'a Position,
    has_castler: bool,
    has_partner: bool,
    may_gate: bool,
}

impl<'a> Rights<'a> {
    fn of(
        rules: &'a Rulebook<'a>,
        position: &'a Position,
        color: Color,
        army: &[(Square, Occupant)],
    ) -> Self {
        let variant = rules.variant;
        let may_castle = |occupant: Occupant| {
            let available = |term: &Term| is_castling(term) && (occupant.unmoved || !term.initial);
            variant[occupant.piece.kind].terms.iter().any(|term| available(term) || term.copies())
        };
        let is_partner = |&square: &Square| position.at(square).is_some_and(|other| other.unmoved);
        let mut gated = variant.gating.from_hand.iter();
        Rights {
            rules,
            position,
            has_castler: army.iter().any(|&(_, occupant)| may_castle(occupant)),
            has_partner: rules.partner_squares[color].iter().any(is_partner),
            may_gate: gated.any(|&kind| position.hand(Piece { color, kind }) > 0),
        }
    }

    fn include(&self, square: Square, piece: Piece) -> bool {
        let variant = self.rules.variant;
        let terms = variant[piece.kind].terms.iter();
        let mut initial =
            terms.filter(|term| term.initial && variant.swap_partners(term).is_none());
        let may_swap = |SwapLink { privilege, step, others }| {
            let other = variant.board.offset(square, step).and_then(|at| self.position.at(at));
            other.is_some_and(|other| {
                other.unmoved
                    && other.piece.color == piece.color
                    && others.contains(&other.piece.kind)
            }) && !self.position.memory.used_up.has(variant, privilege, square, piece.color)
        };
        initial.any(|term| self.has_partner || !is_castling(term))
            || self.has_castler && self.rules.partner_squares[piece.color].contains(&square)
            || self.may_gate && variant.board.own_rank(piece.color, square) == 0
            || waiting_behind(variant, self.position, piece.color, square).is_some()
            || self.rules.others_ask_if_unmoved[piece.kind.index()]
            || !variant.privileges.is_empty() && variant.swap_links(piece).into_iter().any(may_swap)
    }
}

fn is_castling(term: &Term) -> bool {
    matches!(term.kind, TermKind::Castle(_))
}
