//! The tables and constants that the templates declare, as each rule gives them.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::codes::Man;
use super::geometry::Area;
use super::plan::Plan;
use super::twins::Looks;
use crate::gamecode::tree::{Expr, Given};
use crate::model::{Color, Square, TypeId};

/// The bit of the region that has every square.
pub const EVERYWHERE: u32 = 1;
/// Masks stay below 2^31, in case the site's integers have 32 bits.
const MOST_REGIONS: usize = 30;

/// Bits that only the tables of routes set. A mask keeps those of them that the variant has, so
/// that a test for one that it lacks folds away.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bits {
    OfLegs,
    OfRoutes,
}

pub struct Values<'a> {
    plan: &'a Plan<'a>,
    pub looks: &'a Looks,
    given: HashMap<&'static str, Given>,
    /// What tera puts into messages.
    pub words: Value,
    regions: IndexSet<Area>,
    masks: Vec<(&'static str, Bits, u32)>,
    pub used_bits: HashMap<Bits, u32>,
}

/// A table that holds each distinct entry once. Place 0 has an empty array, to stand for "none".
pub struct Pool(IndexSet<Expr>);

impl Default for Pool {
    fn default() -> Pool {
        Pool(IndexSet::from([Expr::Array(Vec::new())]))
    }
}

impl Pool {
    pub fn place_of(&mut self, entry: Expr) -> usize {
        self.0.insert_full(entry).0
    }
}

impl From<Pool> for Expr {
    fn from(pool: Pool) -> Expr {
        Expr::list(pool.0)
    }
}

/// The fields stand in the order of the template's `record`.
pub fn record<const N: usize>(kind: &str, fields: [Expr; N]) -> Expr {
    Expr::Record(kind.into(), Box::new(fields))
}

/// An array of White's value and Black's.
pub fn by_side<T: Into<Expr>>(value: impl FnMut(Color) -> T) -> Expr {
    Expr::list(Color::BOTH.map(value))
}

impl<'a> Values<'a> {
    pub fn new(plan: &'a Plan<'a>, looks: &'a Looks) -> Self {
        let (given, regions, masks, used_bits) = Default::default();
        Values { plan, looks, given, words: json!({}), regions, masks, used_bits }
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<Expr>) {
        self.given.insert(name, value.into().into());
    }

    pub fn mask(&mut self, name: &'static str, of: Bits, bits: u32) {
        self.masks.push((name, of, bits));
    }

    /// A table whose lines are the ranks of the board, or of the offsets.
    pub fn grid(&mut self, name: &'static str, data: Expr) {
        let columns = Some(self.plan.grid.width.unsigned_abs() as usize);
        self.given.insert(name, Given { data, columns });
    }

    /// A table that is only read at squares. The margin has 0.
    pub fn by_square<T: Into<Expr>>(&mut self, name: &'static str, entry: impl FnMut(Square) -> T) {
        self.grid(name, self.table_by_square(entry));
    }

    pub fn table_by_square<T: Into<Expr>>(&self, mut entry: impl FnMut(Square) -> T) -> Expr {
        let mut entries = self.plan.grid.table(Expr::Number(0), |square| entry(square).into());
        entries.truncate(self.plan.grid.cells_to_last_square());
        Expr::Array(entries)
    }

    /// Names the line of a table that is about these types.
    pub fn heading(&self, kinds: impl IntoIterator<Item = TypeId>) -> Expr {
        let names = kinds.into_iter().map(|kind| &self.plan.variant[kind].name);
        let words = names.flat_map(|name| name.split(|c: char| !c.is_ascii_alphanumeric()));
        let name = words.filter(|word| !word.is_empty()).take(6).collect::<Vec<_>>().join("_");
        Expr::Heading(if name.is_empty() { "piece".to_owned() } else { name })
    }

    /// A table with a line for each type. `first` are the entries of an empty square, the edge and a hole.
    pub fn by_code(
        &mut self,
        name: &'static str,
        first: [Expr; 3],
        entry: impl FnMut(Man) -> Expr,
    ) {
        let table = self.plan.codes.headed_table(first, |kind| self.heading([kind]), entry);
        self.set(name, Expr::Array(table));
    }

    /// What is no piece has 0.
    pub fn by_piece<T: Into<Expr>>(&mut self, name: &'static str, mut entry: impl FnMut(Man) -> T) {
        self.by_code(name, [0; 3].map(Expr::Number), |man| entry(man).into());
    }

    pub fn marks(&mut self, name: &'static str, mut is_marked: impl FnMut(Man) -> bool) {
        self.by_piece(name, |man| u8::from(is_marked(man)));
    }

    /// What is no piece has an empty list.
    pub fn lists(&mut self, name: &'static str, entry: impl FnMut(Man) -> Expr) {
        self.by_code(name, [Expr::EMPTY; 3], entry);
    }

    /// The bit of a region in the table `regions`. Once the bits run out it is `EVERYWHERE`, so
    /// the rules ask for theirs first, and only the shortcuts can get too wide an answer.
    pub fn region(&mut self, region: &Area) -> u32 {
        let is_full = self.regions.len() == MOST_REGIONS && !self.regions.contains(region);
        match region {
            _ if region.is_empty() => 0,
            _ if is_full || self.plan.squares.playable.without(region).is_empty() => EVERYWHERE,
            _ => EVERYWHERE << (1 + self.regions.insert_full(region.clone()).0),
        }
    }

    pub fn finish(mut self) -> (HashMap<&'static str, Given>, Value) {
        let board = &self.plan.variant.board;
        let mut masks = vec![EVERYWHERE; board.area()];
        for (place, region) in self.regions.iter().enumerate() {
            region
                .iter()
                .for_each(|square| masks[board.index(square)] |= EVERYWHERE << (1 + place));
        }
        match self.regions.is_empty() {
            // With every bit in every cell, the table folds away, and so does each `&` with it.
            true => self.set("regions", Expr::list(self.plan.grid.table(-1, |_| -1))),
            false => self.by_square("regions", |square| masks[board.index(square)]),
        }
        for (name, of, bits) in std::mem::take(&mut self.masks) {
            self.set(name, bits & self.used_bits[&of]);
        }
        (self.given, self.words)
    }
}
