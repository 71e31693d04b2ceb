//! The tables that have the size of the board. Pieces that need the same one share it, and it is
//! written out only once.

use indexmap::IndexSet;

use super::literal::{block, list};
use super::plan::Plan;
use super::region::Region;
use crate::model::SquareTable;

/// The distinct tables of what becomes of a piece on each square.
#[derive(Default)]
pub struct Maps(IndexSet<SquareTable<i32>>);

impl Maps {
    /// Counted from 1, as 0 stands for "none".
    pub fn index_of(&mut self, map: SquareTable<i32>) -> usize {
        1 + self.0.insert_full(map).0
    }

    /// The array of them all, if there is one.
    pub fn block(&self, plan: &Plan) -> Option<String> {
        let board = &plan.variant.board;
        let tables = self.0.iter().map(|map| plan.grid.table(0, |to| map.get(board.index(to))));
        let items: Vec<String> = std::iter::once("0".to_owned()).chain(tables).collect();
        (!self.0.is_empty()).then(|| block(&items, 1))
    }
}

/// The distinct regions in which pieces may be dropped.
pub struct Areas(IndexSet<Region>);

impl Default for Areas {
    /// The empty one has the index 0.
    fn default() -> Self {
        Areas(IndexSet::from([Region::default()]))
    }
}

impl Areas {
    pub fn index_of(&mut self, area: Region) -> usize {
        self.0.insert_full(area).0
    }

    pub fn block(&self, plan: &Plan) -> String {
        let cells = |area: &Region| list(area.iter().map(|square| plan.grid.cell(square)));
        block(&self.0.iter().map(cells).collect::<Vec<_>>(), 1)
    }
}
