//! Turns the forms that are convenient in a template into portable ones.
//!
//! | a template has | the output has |
//! |---|---|
//! | `#move.end`, `new move` | `elem 1 #move`, `array …`, without the fields that nothing reads |
//! | a record with one field left | that field |
//! | `"-"`, `" "` | `chr 45`, `chr 32` |
//! | `& a b` of two numbers that may be strings | `& + 0 a b` |
//! | <code>&#124; a b</code> | `- + a b & a b` |
//! | two equal tables | one, and a copy of it |
//! | `()` inside a table | 0, and a statement that fills it in |
//! | `push` of an array, or onto a private variable | `setelem` at its `count` |
//! | a lone array after the `sub` operator | a second argument |
//! | a `foreach` that recursion enters again | `do while` |
//! | an expression where the site may want a plain argument | a variable that is set just before |
//! | `not sub Name` | the call alone, and then the test |
//! | `won`, `lost`, `drawn`, `resign` | first the call that finishes the page |

mod arguments;
mod arrays;
mod loops;
mod operators;
mod records;
mod tables;

use std::collections::HashSet;

use indexmap::IndexSet;

use super::program::Program;
use super::tree::{Kind, Statement, is_private, rewrite, walk};

pub fn lower(program: &mut Program, live: &HashSet<String>) {
    records::lower(program, live);
    operators::lower(program);
    tables::lower(program);
    arrays::lower(program);
    loops::lower(program);
    arguments::lower(program);
    declare_private_variables(program);
}

/// Calls `routine` before each result. It comes before the other passes, which must see the calls.
pub fn precede_results(program: &mut Program, routine: &str) {
    for block in &mut program.blocks {
        rewrite(block, &mut |mut statement, block| {
            if matches!(statement.kind, Kind::Command(command, _) if command.is_result()) {
                block.push(statement.prelude(Kind::GoSub(routine.to_owned(), Vec::new())));
            }
            block.push(statement);
        });
    }
}

fn declare_private_variables(program: &mut Program) {
    for routine in program.routines() {
        let mut own = IndexSet::new();
        walk(&mut routine.body, &mut |statement| {
            let target = statement.kind.target().filter(|name| is_private(name));
            own.extend(target.filter(|name| !routine.parameters.contains(name)).cloned());
        });
        if let (false, Some(first)) = (own.is_empty(), routine.body.first()) {
            let declaration = Statement::new(Kind::My(own.into_iter().collect()), first.origin);
            routine.body.insert(0, declaration);
        }
    }
}
