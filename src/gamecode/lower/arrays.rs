//! Keeps arrays from where the site may spread them, and empty ones from where it may drop them.

use std::collections::{BTreeSet, HashSet};

use crate::gamecode::program::Program;
use crate::gamecode::shapes::Shapes;
use crate::gamecode::tree::{
    Block, Declaration, Expr, Kind, Origin, Statement, is_private, rewrite,
};
use crate::gamecode::vocabulary::Operator::{Array, Count, Less};

/// The global that holds an empty array.
const NO_ITEMS: &str = "noItems";
/// A longer row is not written as the operands of `array`.
const MOST_OPERANDS: usize = 40;

pub fn lower(program: &mut Program) {
    let shapes = Shapes::of(&mut program.blocks);
    program.walk(|Statement { kind, .. }| {
        if let Kind::Push(list, item) = kind
            && (is_private(list) || shapes.may_be_array(item))
        {
            *kind = append(list, item.clone());
        }
    });
    pad_lone_arrays(program, &shapes);
    fill_tables(program);
}

fn append(list: &str, item: Expr) -> Kind {
    Kind::SetElem(list.to_owned(), Expr::Apply(Count, vec![Expr::variable(list)]), item)
}

/// Gives a second parameter to each routine that the `sub` operator calls with just an array.
fn pad_lone_arrays(program: &mut Program, shapes: &Shapes) {
    let mut padded = HashSet::new();
    program.walk(|statement| {
        statement.kind.visit(&mut |expr| match expr {
            Expr::Call(routine, all) if all.len() == 1 && shapes.may_be_array(&all[0]) => {
                padded.insert(routine.clone());
            }
            _ => {}
        })
    });
    program.walk(|Statement { kind, .. }| match kind {
        Kind::Sub(it) if padded.contains(&it.name) => {
            it.parameters.push(format!("{}/unused", it.name))
        }
        _ => kind.calls(&mut |routine, all| all.extend(padded.contains(routine).then(|| 0.into()))),
    });
}

#[derive(Default)]
struct Filler {
    /// The lengths of the tables that start as a copy of one with only empty arrays.
    blank_lengths: BTreeSet<usize>,
    /// The variables in which a long row is put together.
    rows: BTreeSet<String>,
    origin: Origin,
}

fn blank_name(length: usize) -> String {
    format!("emptyLists{length}")
}

fn fill_tables(program: &mut Program) {
    let mut filler = Filler::default();
    let mut has_filled = false;
    for block in &mut program.blocks {
        rewrite(block, &mut |mut statement, block| {
            let mut rest = Block::new();
            if let Kind::Declare(Declaration { name, value: Some(given), .. }) = &mut statement.kind
                && given.data.holds_empty_array()
            {
                (filler.origin, has_filled) = (statement.origin, true);
                filler.fill(name, &mut given.data, &mut rest);
            }
            block.push(statement);
            block.append(&mut rest);
        });
    }
    let blanks = filler.blank_lengths.iter().map(|&length| blank_name(length));
    let names =
        has_filled.then(|| NO_ITEMS.to_owned()).into_iter().chain(filler.rows).chain(blanks);
    let comment = "An empty list may get lost inside a table, so it is put in afterwards.";
    program.declare(comment, names.map(|name| (name, Expr::EMPTY)));
    for length in filler.blank_lengths {
        let (name, statement) = (blank_name(length), |it| Statement::new(it, Origin::default()));
        let test = vec![Expr::Apply(Count, vec![Expr::variable(&name)]), length.into()];
        let body = vec![statement(append(&name, Expr::EMPTY))];
        program.blocks[0].push(statement(Kind::While(Expr::Apply(Less, test), body)));
    }
}

impl Filler {
    /// Makes `data` a safe start for the variable `name`, and adds the statements that finish it.
    fn fill(&mut self, name: &str, data: &mut Expr, rest: &mut Block) {
        let Expr::Array(items) = data else { return };
        let is_sparse = items.iter().filter(|&item| *item == Expr::EMPTY).count() * 2 > items.len();
        let origin = self.origin;
        for (place, item) in items.iter_mut().enumerate() {
            let is_written = match *item == Expr::EMPTY {
                true => is_sparse,
                false => !is_sparse && !item.holds_empty_array(),
            };
            if !is_written {
                let value = self.value(std::mem::replace(item, 0.into()), name, rest);
                rest.push(Statement::new(Kind::SetElem(name.into(), place.into(), value), origin));
            }
        }
        if is_sparse {
            self.blank_lengths.insert(items.len());
            *data = Expr::variable(blank_name(items.len()));
        }
    }

    /// A safe expression for one item of a table.
    fn value(&mut self, mut item: Expr, table: &str, rest: &mut Block) -> Expr {
        if !item.holds_empty_array() {
            return item;
        }
        let parts = item.operands();
        if parts.len() <= MOST_OPERANDS && !parts.iter().any(Expr::holds_empty_array) {
            let operand = |it: &Expr| match *it == Expr::EMPTY {
                true => Expr::variable(NO_ITEMS),
                false => it.clone(),
            };
            return Expr::Apply(Array, parts.iter().map(operand).collect());
        }
        let (row, mut later) = (format!("{table}Row"), Block::new());
        self.fill(&row, &mut item, &mut later);
        rest.push(Statement::new(Kind::Set(row.clone(), item), self.origin));
        rest.append(&mut later);
        self.rows.insert(row.clone());
        Expr::Variable(row)
    }
}
