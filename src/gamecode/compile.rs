//! Runs the passes, from templates to portable code.

use std::collections::HashMap;

use super::program::{Mistake, Program};
use super::tree::{Block, Given};
use super::{fold, link, lower, naming, prune, resolve, simplify};

/// What the compiler knows beside the templates.
pub struct Setting<'a> {
    /// The value of each declaration that has none.
    pub values: HashMap<&'static str, Given>,
    pub exports: Vec<&'static str>,
    pub imports: Vec<(&'static str, usize)>,
    /// The routine that finishes a page. It is called before each result, which may stop the program.
    pub before_result: Option<&'static str>,
    /// Whether the output must keep clear of this name.
    pub is_taken: &'a dyn Fn(&str) -> bool,
}

/// `blocks` are the parts of Pre-Game, and then the other fields.
pub fn compile(blocks: Vec<Block>, setting: Setting) -> Result<Vec<Block>, Mistake> {
    let Setting { values, exports, imports, before_result, is_taken } = setting;
    let mut program = Program { blocks, records: Default::default(), exports, imports };
    link::link(&mut program, values)?;
    before_result.into_iter().for_each(|routine| lower::precede_results(&mut program, routine));
    resolve::resolve(&mut program)?;
    let data = fold::survey_data(&mut program);
    let mut live = prune::prune(&mut program);
    while fold::fold(&mut program, &data) | live.has_shrunk || simplify::simplify(&mut program) {
        live = prune::prune(&mut program);
    }
    lower::lower(&mut program, &live.names);
    naming::name(&mut program, is_taken);
    Ok(program.blocks)
}
