//! What every part of the generator works from.

use std::collections::BTreeSet;

use super::codes::{Codes, Man, State};
use super::features::{Features, leaves_or_copies};
use super::grid::{Grid, fits};
use super::landings::destinations;
use super::offsets::Offsets;
use super::parts;
use super::region::Region;
use super::standpoints::Standpoints;
use crate::model::{
    Arrival, ByColor, Changes, Color, Leg, Path, PieceType, Square, Targets, Term, TypeId, Usage,
    Variant,
};

pub struct Plan<'v> {
    pub variant: &'v Variant,
    pub usage: Usage,
    /// The types that can stand on the board.
    pub kinds: Vec<TypeId>,
    pub grid: Grid,
    pub codes: Codes,
    pub has: Features,
    /// The other types that a piece can become in one move.
    pub targets: Targets,
    pub squares: Standpoints,
    /// Where an unmoved piece may be a castling partner.
    pub partners: ByColor<BTreeSet<Square>>,
    has_check_rule: ByColor<bool>,
    changes: Vec<Changes>,
}

impl<'v> Plan<'v> {
    pub fn new(variant: &'v Variant) -> Self {
        let usage = Usage::of(variant);
        let kinds: Vec<_> = usage.on_board.iter().copied().collect();
        let partners = ByColor::from_fn(|color| variant.partner_squares(&usage, color));
        let mut plan = Plan {
            variant,
            grid: Grid::new(variant, &kinds),
            codes: Codes::new(variant, &usage, &partners),
            has: Features::default(),
            targets: Targets::of_one_move(variant, &usage),
            squares: Standpoints::new(variant),
            has_check_rule: ByColor::from_fn(|color| variant.royal_loss(color).is_some()),
            changes: variant.type_ids().map(|kind| Changes::of(variant, kind)).collect(),
            kinds,
            usage,
            partners,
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

    /// The board steps by which a piece of `color` can end these legs.
    pub fn steps(&self, legs: &[Leg], color: Color) -> Offsets {
        destinations(&self.variant.board, legs).for_color(color)
    }

    pub fn may_leave_ep(&self, man: Man) -> bool {
        self.has.ep && (self.has.relay || leaves_or_copies(self, man))
    }

    pub fn converts(&self, man: Man) -> bool {
        man.state == State::Unmoved && self.variant.conversion == Some(man.piece.kind)
    }

    /// Whether `man` is a royal of a side that has a check rule.
    pub fn is_vital(&self, man: Man) -> bool {
        self.piece(man).royal && self.has_check_rule[man.piece.color]
    }

    /// The squares whose entries in the morph of `man` pass `test`. None if it has no morph.
    pub fn morph_squares(&self, man: Man, test: fn(Arrival) -> bool) -> Region {
        let table = self.piece(man).morph.as_ref().map(|morph| &morph.squares[man.piece.color]);
        table.map(|table| Region::of_entries(&self.variant.board, table, test)).unwrap_or_default()
    }

    /// The promotion zone of `man`, if it promotes.
    pub fn zone(&self, man: Man) -> Option<&Region> {
        self.piece(man).promotes.then(|| &self.squares.zones[man.piece.color])
    }
}
