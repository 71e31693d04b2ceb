//! Which routines can run while another has not returned.

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;

use super::tree::{Block, routines, walk};

/// By routine, those that it calls itself.
#[derive(Default)]
pub struct CallGraph(IndexMap<String, Vec<usize>>);

impl CallGraph {
    pub fn of(blocks: &mut [Block]) -> CallGraph {
        let mut graph = CallGraph::default();
        for routine in blocks.iter_mut().flat_map(routines) {
            walk(&mut routine.body, &mut |statement| {
                statement.kind.calls(&mut |callee, _| graph.add(&routine.name, callee))
            });
        }
        graph
    }

    pub fn add(&mut self, caller: &str, callee: &str) {
        let callee = self.0.entry(callee.to_owned());
        let index = callee.index();
        callee.or_default();
        self.0.entry(caller.to_owned()).or_default().push(index);
    }

    /// The test of whether `caller` leads to a routine, by one call or more.
    pub fn reach(&self, caller: &str) -> impl Fn(&str) -> bool + use<'_> {
        let mut reached = FixedBitSet::with_capacity(self.0.len());
        let mut pending = self.0.get(caller).cloned().unwrap_or_default();
        while let Some(index) = pending.pop() {
            if !reached.put(index) {
                pending.extend(&self.0[index]);
            }
        }
        move |callee| self.0.get_index_of(callee).is_some_and(|index| reached[index])
    }

    /// Whether a block of `routine` can call that routine again.
    pub fn reenters(&self, routine: &str, block: &mut Block) -> bool {
        let mut reenters = false;
        walk(block, &mut |statement| {
            statement.kind.calls(&mut |callee, _| reenters |= self.reach(callee)(routine))
        });
        reenters
    }
}
