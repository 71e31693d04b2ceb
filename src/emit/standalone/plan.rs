//! What every part of the generator works from.

use std::collections::BTreeSet;
use std::ops::Deref;

use super::codes::{Codes, Man, State};
use super::facts::{Facts, Sources};
use super::geometry::{Area, Grid, Offsets, destinations, fits, spans};
use super::standpoints::Standpoints;
use crate::emit::house_rules::Hooks;
use crate::model::{
    Arrival, ByColor, Changes, Color, Encounter, Holdings, Leg, Morph, Path, PieceType,
    PromotionStyle, Square, Step, Term, TypeId, Usage, Variant,
};
use crate::rule::{Rule, Scope};

pub struct Plan<'v> {
    scope: Scope<'v>,
    pub house: Hooks,
    /// The types that can stand on the board.
    pub kinds: Vec<TypeId>,
    pub royals: Vec<TypeId>,
    pub grid: Grid,
    pub codes: Codes,
    pub facts: Facts,
    pub squares: Standpoints,
    /// Where an unmoved piece may be a castling partner.
    pub partners: ByColor<BTreeSet<Square>>,
    has_check_rule: ByColor<bool>,
    changes: Vec<Changes>,
}

impl<'v> Deref for Plan<'v> {
    type Target = Scope<'v>;

    fn deref(&self) -> &Scope<'v> {
        &self.scope
    }
}

impl<'v> Plan<'v> {
    pub fn new(variant: &'v Variant, house: Hooks) -> Self {
        let usage = if house.places { Usage::of_every_type(variant) } else { Usage::of(variant) };
        let kinds: Vec<_> = usage.on_board.iter().copied().collect();
        let partners = ByColor::from_fn(|color| variant.partner_squares(&usage, color));
        let codes = Codes::new(variant, &usage, &partners);
        let (scope, squares) =
            (Scope::with_usage(variant, usage, house.places), Standpoints::new(variant));
        Plan {
            house,
            facts: Sources { scope: &scope, codes: &codes, squares: &squares }.facts(),
            grid: Grid::new(variant, &kinds),
            has_check_rule: ByColor::from_fn(|color| variant.royal_loss(color).is_some()),
            changes: variant.type_ids().map(|kind| Changes::of(variant, kind)).collect(),
            codes,
            squares,
            royals: kinds.iter().copied().filter(|&kind| variant[kind].royal).collect(),
            kinds,
            scope,
            partners,
        }
    }

    pub fn any_path(&self, test: impl Fn(&Path) -> bool) -> bool {
        self.any_term(|term| term.paths().iter().any(&test))
    }

    pub fn any_arrival(&self, test: impl Fn(Arrival) -> bool) -> bool {
        self.pieces().flat_map(|piece| &piece.morph).flat_map(Morph::entries).any(test)
    }

    pub fn any_royal(&self, test: impl Fn(&PieceType) -> bool) -> bool {
        self.royals.iter().any(|&kind| test(&self.variant[kind]))
    }

    /// The numbers of the steps of a zone that the board has room for.
    pub fn zone_steps(&self, zone: &[Step]) -> Vec<i32> {
        let fitting = zone.iter().filter(|&&step| spans(&self.variant.board, step));
        fitting.map(|&step| self.grid.step(step)).collect()
    }

    pub fn piece(&self, man: Man) -> &'v PieceType {
        &self.variant[man.piece.kind]
    }

    /// The terms that `man` can use.
    pub fn terms(&self, man: Man) -> impl Iterator<Item = &'v Term> + use<'v> {
        self.piece(man).terms.iter().filter(move |term| man.has(term))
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

    /// Whether `man` is the code under which a hand that matters is counted.
    pub fn is_held(&self, man: Man) -> bool {
        man.state == State::Moved && self.usage.drawn_on.contains(&man.piece.kind)
    }

    pub fn may_blast(&self, man: Man, is_exempt: bool) -> bool {
        let mut entries = self.piece(man).captures.iter().flat_map(|row| row.entries());
        // A relay moves another piece, which may be one that blasts.
        self.has(Rule::Blast)
            && (self.has(Rule::RelayedMove)
                || !is_exempt && entries.any(|entry| entry == Encounter::Blast))
    }

    /// What `man` becomes by any move into the zone, if nothing else can bear on that. Without
    /// hands there is nothing to pay, and no demotion to remember.
    pub fn sole_choice(&self, man: Man) -> Option<TypeId> {
        let (variant, piece) = (self.variant, self.piece(man));
        let &[choice] = &variant.promotion.sets.first()?[..] else { return None };
        let is_sure = variant.promotion.style != PromotionStyle::Shogi
            && variant.holdings == Holdings::Gone
            && self.usage.drawn_on.is_empty()
            && (piece.promotes && piece.morph.is_none() && piece.captures.is_none())
            && !choice.has_bounds();
        self.usage.offered(variant, man.piece.kind, choice).filter(|_| is_sure)
    }

    pub fn converts(&self, man: Man) -> bool {
        man.state == State::Unmoved && self.variant.conversion == Some(man.piece.kind)
    }

    /// Whether `man` is a royal of a side that has a check rule.
    pub fn is_checkable(&self, man: Man) -> bool {
        self.piece(man).royal && self.has_check_rule[man.piece.color]
    }

    /// The squares whose entries in the morph of `man` pass `test`. None if it has no morph.
    pub fn morph_squares(&self, man: Man, test: fn(Arrival) -> bool) -> Area {
        let table = self.piece(man).morph.as_ref().map(|morph| &morph.squares[man.piece.color]);
        table.map(|table| Area::of_entries(&self.variant.board, table, test)).unwrap_or_default()
    }
}
