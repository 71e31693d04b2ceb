//! A whole program on its way from templates to portable code.

use std::collections::{HashMap, HashSet};
use std::fmt;

use indexmap::IndexMap;

use super::calls::CallGraph;
use super::tree::{
    Block, Class, Declaration, Expr, Kind, Origin, Routine, Statement, routines, walk,
};

/// The name that is always needed.
pub const PROGRAM: &str = "";

pub struct Program {
    /// The parts of Pre-Game, and then the other fields. The passes add the globals that they need
    /// to the first.
    pub blocks: Vec<Block>,
    /// For each kind of record, the keys of its fields, which read `record.field`.
    pub(super) records: IndexMap<String, Vec<String>>,
    /// The variables and routines that something outside the program uses.
    pub(super) exports: Vec<&'static str>,
    /// The routines that are defined outside it, and how many arguments each takes.
    pub(super) imports: Vec<(&'static str, usize)>,
}

/// A fault in a template, or in the values that it was given.
#[derive(Debug, PartialEq, Eq)]
pub struct Mistake(pub Origin, pub String);

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, line {}: {}", self.0.file, self.0.line, self.1)
    }
}

impl Program {
    pub(super) fn walk(&mut self, mut visitor: impl FnMut(&mut Statement)) {
        self.blocks.iter_mut().for_each(|block| walk(block, &mut visitor));
    }

    pub(super) fn routines(&mut self) -> impl Iterator<Item = &mut Routine> {
        self.blocks.iter_mut().flat_map(routines)
    }

    /// A routine outside the program may call any that is exported.
    pub(super) fn call_graph(&mut self) -> CallGraph {
        let mut graph = CallGraph::of(&mut self.blocks);
        for (import, _) in &self.imports {
            self.exports.iter().for_each(|export| graph.add(import, export));
        }
        graph
    }

    pub(super) fn variables_read(&mut self) -> HashSet<String> {
        let mut read = HashSet::new();
        self.walk(|statement| statement.kind.reads(&mut |name| _ = read.insert(name.clone())));
        read
    }

    /// Adds globals for a pass, ahead of the code that earlier passes have added.
    pub(super) fn declare(&mut self, comment: &str, globals: impl Iterator<Item = (String, Expr)>) {
        let declare = |(name, data): (String, Expr)| {
            let declared = Declaration { class: Class::Global, name, value: Some(data.into()) };
            Statement::new(Kind::Declare(declared), Origin::default())
        };
        let mut added: Block = globals.map(declare).collect();
        added.iter_mut().take(1).for_each(|first| first.comments.push(comment.to_owned()));
        let first = &mut self.blocks[0];
        let place = first.iter().position(|statement| statement.origin == Origin::default());
        let place = place.unwrap_or(first.len());
        first.splice(place..place, added);
    }

    /// By routine. Those of an imported one count as read.
    pub(super) fn parameters(&mut self) -> HashMap<String, Vec<String>> {
        let imported =
            |&(name, count): &(&str, usize)| (name.to_owned(), vec![PROGRAM.to_owned(); count]);
        let mut parameters: HashMap<_, _> = self.imports.iter().map(imported).collect();
        parameters.extend(
            self.routines().map(|routine| (routine.name.clone(), routine.parameters.clone())),
        );
        parameters
    }
}
