//! What every part of the generator works from.

use std::collections::BTreeSet;

use super::codes::{Codes, Man, State};
use super::features::{Features, leaves_or_copies};
use super::grid::{Grid, fits};
use super::parts;
use crate::model::{Changes, Path, PieceType, Square, Term, TypeId, Usage, Variant};

pub struct Plan<'v> {
    pub variant: &'v Variant,
    pub usage: Usage,
    /// The types that can stand on the board.
    pub kinds: Vec<TypeId>,
    pub grid: Grid,
    pub codes: Codes,
    pub has: Features,
    changes: Vec<Changes>,
}

impl<'v> Plan<'v> {
    pub fn new(variant: &'v Variant) -> Self {
        let usage = Usage::of(variant);
        let kinds: Vec<_> = usage.on_board.iter().copied().collect();
        let mut plan = Plan {
            variant,
            grid: Grid::new(variant, &kinds),
            codes: Codes::new(variant, &usage),
            has: Features::default(),
            changes: variant.type_ids().map(|kind| Changes::of(variant, kind)).collect(),
            kinds,
            usage,
        };
        plan.has = Features::of(&plan);
        plan.has.written_effects = parts::must_be_written(&plan);
        plan
    }

    pub fn pieces(&self) -> impl Iterator<Item = &'v PieceType> + Clone {
        self.kinds.iter().map(|&kind| &self.variant[kind])
    }

    pub fn piece(&self, man: Man) -> &'v PieceType {
        &self.variant[man.piece.kind]
    }

    /// The terms that `man` can use, with their places among its type's.
    pub fn terms(&self, man: Man) -> impl Iterator<Item = (usize, &'v Term)> + use<'v> {
        self.piece(man).terms.iter().enumerate().filter(move |(_, term)| man.has(term))
    }

    /// The paths of `term` that the board is large enough for.
    pub fn paths(&self, term: &'v Term) -> impl Iterator<Item = &'v Path> + use<'v> {
        let board = &self.variant.board;
        term.paths().iter().filter(move |path| fits(board, path))
    }

    pub fn changes(&self, kind: TypeId) -> &Changes {
        &self.changes[kind.index()]
    }

    /// The other types that a piece can become in one move.
    pub fn targets(&self, kind: TypeId) -> BTreeSet<TypeId> {
        let direct = |kind: TypeId| {
            let changes = self.changes(kind);
            let choices = changes.sets.iter().flat_map(|&set| &self.variant.promotion.sets[set]);
            let chosen = choices.filter_map(move |&c| self.usage.offered(self.variant, kind, c));
            chosen.chain(changes.types.iter().copied())
        };
        // The matrix may change it, and then the morph of the new type.
        let twice = self.variant[kind].captures.iter().flat_map(|_| direct(kind).flat_map(direct));
        direct(kind).chain(twice).filter(|&other| other != kind).collect()
    }

    pub fn is_shuffled(&self, kind: TypeId) -> bool {
        let mut members =
            self.variant.shuffle.iter().flat_map(|shuffle| shuffle.groups.iter().flatten());
        members.any(|&(member, _)| member == kind)
    }

    /// The squares on which `man` can stand.
    pub fn squares(&self, man: Man) -> Vec<Square> {
        if man.state == State::Moved {
            return self.variant.board.squares().filter(|&s| self.variant.is_playable(s)).collect();
        }
        let (own, shuffled) = (man.piece, self.is_shuffled(man.piece.kind));
        let placed = self.variant.setup.pieces.iter().filter(|placed| {
            placed.piece == own
                || shuffled
                    && placed.piece.color == own.color
                    && self.is_shuffled(placed.piece.kind)
        });
        placed.map(|placed| placed.square).collect()
    }

    pub fn may_leave_ep(&self, man: Man) -> bool {
        self.has.ep && (self.has.relay || leaves_or_copies(self, man))
    }

    pub fn converts(&self, man: Man) -> bool {
        man.state == State::Unmoved && self.variant.conversion == Some(man.piece.kind)
    }

    /// Whether `man` is a royal of a side that has a check rule.
    pub fn is_vital(&self, man: Man) -> bool {
        self.piece(man).royal && self.variant.royal_loss(man.piece.color).is_some()
    }

    pub fn is_in_zone(&self, man: Man, square: Square) -> bool {
        let depth = self.variant.board.depth(man.piece.color, square);
        self.piece(man).promotes && depth <= self.variant.promotion.zone
    }
}
