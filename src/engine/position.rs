//! The board, the hands, and what the rules remember of earlier moves.

use smallvec::SmallVec;

use super::demotion::Marks;
use super::moves::{Move, Opening, Squares};
use super::privileges::UsedUp;
use crate::model::{ByColor, Color, Encounter, Holdings, Piece, Square, TypeId, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant {
    pub piece: Piece,
    pub unmoved: bool,
}

/// The pieces of one side, bottom rank first.
pub type Army = Vec<(Square, Occupant)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnPassant {
    pub victim: Square,
    pub squares: Squares,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub en_passant: Option<EnPassant>,
    /// The type whose moves an imitator has.
    pub imitated: Option<TypeId>,
    /// The types that the side to move may not capture, after a counter-strike piece was taken.
    pub immune: SmallVec<[TypeId; 2]>,
    /// How each side's converting piece first moved, and from where.
    pub opened: ByColor<Option<(Opening, Square)>>,
    pub marks: Marks,
    pub used_up: UsedUp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    files: u8,
    squares: Vec<Option<Occupant>>,
    /// By type.
    hands: Vec<ByColor<u32>>,
    pub to_move: Color,
    pub(super) memory: Memory,
    /// How many checks each side has given, if there is a limit.
    pub checks: ByColor<u32>,
    /// The board whose casters count, if it is not this one.
    pub(super) spells_from: Option<Box<Position>>,
}

/// What it takes to go back one move.
pub(super) struct Undo {
    squares: SmallVec<[(Square, Option<Occupant>); 4]>,
    hands: SmallVec<[(Piece, u32); 2]>,
    memory: Memory,
}

impl Position {
    pub(super) fn start(variant: &Variant) -> Position {
        let mut position = Position {
            files: variant.board.files,
            squares: vec![None; variant.board.area()],
            hands: variant.types.iter().map(|kind| kind.hand).collect(),
            to_move: variant.setup.to_move,
            memory: Memory::default(),
            checks: ByColor::default(),
            spells_from: None,
        };
        for placed in &variant.setup.pieces {
            let occupant = Occupant { piece: placed.piece, unmoved: placed.unmoved };
            position.replace(placed.square, Some(occupant));
        }
        position
    }

    fn index(&self, square: Square) -> usize {
        usize::from(square.rank) * usize::from(self.files) + usize::from(square.file)
    }

    pub fn at(&self, square: Square) -> Option<Occupant> {
        self.squares[self.index(square)]
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.at(square).map(|occupant| occupant.piece)
    }

    pub fn hand(&self, piece: Piece) -> u32 {
        self.hands[piece.kind.index()][piece.color]
    }

    /// Where the piece that has just moved can be taken en passant.
    pub fn en_passant_squares(&self) -> &[Square] {
        self.memory.en_passant.as_ref().map_or(&[], |right| &right.squares)
    }

    pub(super) fn armies(&self) -> ByColor<Army> {
        let mut armies = ByColor::from_fn(|_| Army::with_capacity(2 * usize::from(self.files)));
        for (rank, row) in (0..).zip(self.squares.chunks_exact(self.files.into())) {
            for (file, content) in (0..).zip(row) {
                if let &Some(occupant) = content {
                    armies[occupant.piece.color].push((Square { file, rank }, occupant));
                }
            }
        }
        armies
    }

    pub fn army(&self, color: Color) -> Army {
        std::mem::take(&mut self.armies()[color])
    }

    /// Whether the same pieces stand on the same squares, with the same side to move.
    pub(super) fn looks_like(&self, other: &Position) -> bool {
        let piece = |content: &Option<Occupant>| content.map(|occupant| occupant.piece);
        self.to_move == other.to_move
            && self.squares.iter().map(piece).eq(other.squares.iter().map(piece))
    }

    pub(super) fn replace(
        &mut self,
        square: Square,
        content: Option<Occupant>,
    ) -> Option<Occupant> {
        let index = self.index(square);
        std::mem::replace(&mut self.squares[index], content)
    }

    pub(super) fn play(&mut self, variant: &Variant, mv: &Move) -> Undo {
        let next = self.memory_after(variant, mv);
        let memory = std::mem::replace(&mut self.memory, next);
        let mut undo = Undo { squares: SmallVec::new(), hands: SmallVec::new(), memory };
        let mut put = |square, piece: Option<Piece>| {
            let content = piece.map(|piece| Occupant { piece, unmoved: false });
            undo.squares.push((square, self.replace(square, content)));
        };
        if let Some(from) = mv.from {
            put(from, None);
        }
        put(mv.to, Some(mv.arriving()));
        for &(square, piece) in &mv.edits {
            put(square, piece);
        }
        let reborn = mv.returns.iter().filter(|back| back.effect == Encounter::Reborn);
        for square in reborn.filter_map(|back| back.square) {
            self.replace(
                square,
                self.at(square).map(|occupant| Occupant { unmoved: true, ..occupant }),
            );
        }
        let marks = &undo.memory.marks;
        let mut count = |color: Color, kind: TypeId, change: i32| {
            let held = &mut self.hands[kind.index()][color];
            undo.hands.push((Piece { color, kind }, *held));
            *held = held.saturating_add_signed(change);
        };
        for &kind in &mv.from_hand {
            count(mv.mover.color, kind, -1);
        }
        if let Some(kind) = mv.to_hand {
            count(mv.mover.color, marks.of_mover(mv).unwrap_or(kind), 1);
        }
        let is_kept = |&&(stood, _): &&_| mv.returns.iter().all(|back| back.stood != stood);
        for &(stood, Piece { color, kind }) in mv.taken.iter().filter(is_kept) {
            let was = marks.of(variant, mv, stood);
            match variant.holdings {
                Holdings::Gone => {}
                Holdings::OwnersHand => count(color, was.unwrap_or(variant[kind].demoted), 1),
                Holdings::OtherHand => count(!color, was.unwrap_or(variant[kind].demoted), 1),
            }
        }
        self.to_move = !self.to_move;
        undo
    }

    fn memory_after(&self, variant: &Variant, mv: &Move) -> Memory {
        let mover = &variant[mv.mover.kind];
        let marks = self.memory.marks.after(variant, mv);
        let used_up = self.memory.used_up.after(variant, mv);
        let mut memory = Memory { opened: self.memory.opened, marks, used_up, ..Memory::default() };
        if !mv.ep_squares.is_empty() && mv.survives() {
            memory.en_passant = Some(EnPassant { victim: mv.to, squares: mv.ep_squares.clone() });
        }
        memory.imitated = if mover.imitates() { self.memory.imitated } else { Some(mv.mover.kind) };
        for &(_, victim) in &mv.taken {
            let strikes = variant[victim.kind].counter_strike && !mover.counter_strike;
            if strikes && victim.color != mv.mover.color {
                memory.immune.push(victim.kind);
            }
        }
        if let (Some(opening), Some(from)) = (mv.opening, mv.from) {
            memory.opened[mv.mover.color] = Some((opening, from));
        }
        memory
    }

    pub(super) fn take_back(&mut self, undo: Undo) {
        for &(square, content) in undo.squares.iter().rev() {
            self.replace(square, content);
        }
        for &(piece, count) in undo.hands.iter().rev() {
            self.hands[piece.kind.index()][piece.color] = count;
        }
        self.memory = undo.memory;
        self.to_move = !self.to_move;
    }

    /// The same board with the other side to move, for asking what that side attacks.
    pub(super) fn passed(&self) -> Position {
        let memory = Memory { en_passant: None, immune: SmallVec::new(), ..self.memory.clone() };
        Position { to_move: !self.to_move, memory, ..self.clone() }
    }
}
