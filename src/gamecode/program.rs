//! A whole program on its way from templates to portable code.

use std::collections::HashMap;
use std::fmt;

use indexmap::IndexMap;

use super::tree::{Block, Given, Origin, Routine, Statement, routines, walk};
use super::{fold, link, lower, naming, prune, resolve};

pub struct Program {
    /// The parts of Pre-Game, and then the other fields. Globals are declared in the first.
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

/// What the compiler knows beside the templates.
pub struct Setting<'a> {
    /// The value of each declaration that has none.
    pub values: HashMap<&'static str, Given>,
    pub exports: Vec<&'static str>,
    pub imports: Vec<(&'static str, usize)>,
    /// Whether the output must keep clear of this name.
    pub is_taken: &'a dyn Fn(&str) -> bool,
}

impl Program {
    /// Runs every pass.
    pub fn compile(blocks: Vec<Block>, setting: Setting) -> Result<Vec<Block>, Mistake> {
        let mut program = Program {
            blocks,
            records: IndexMap::new(),
            exports: setting.exports,
            imports: setting.imports,
        };
        link::link(&mut program, setting.values)?;
        resolve::resolve(&mut program)?;
        let data = fold::survey_data(&mut program);
        let mut live = prune::prune(&mut program);
        while fold::fold(&mut program, &data) | live.has_shrunk {
            live = prune::prune(&mut program);
        }
        lower::lower(&mut program, &live.names);
        naming::name(&mut program, setting.is_taken);
        Ok(program.blocks)
    }

    pub(super) fn walk(&mut self, mut visitor: impl FnMut(&mut Statement)) {
        self.blocks.iter_mut().for_each(|block| walk(block, &mut visitor));
    }

    pub(super) fn routines(&mut self) -> impl Iterator<Item = &mut Routine> {
        self.blocks.iter_mut().flat_map(routines)
    }

    /// By routine. Those of an imported one count as read.
    pub(super) fn parameters(&mut self) -> HashMap<String, Vec<String>> {
        let imported = |&(name, count): &(&str, usize)| {
            (name.to_owned(), vec![prune::PROGRAM.to_owned(); count])
        };
        let mut parameters: HashMap<_, _> = self.imports.iter().map(imported).collect();
        parameters.extend(self.routines().map(|it| (it.name.clone(), it.parameters.clone())));
        parameters
    }
}
