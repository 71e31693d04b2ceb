//! Writes equal tables once, and keeps empty arrays from where the site may drop them.

use std::collections::{BTreeSet, HashMap};

use super::arrays::append;
use crate::gamecode::program::Program;
use crate::gamecode::tree::{Block, Declaration, Expr, Kind, Origin, Statement, rewrite};
use crate::gamecode::vocabulary::Operator::{Array, Count, Less};

/// The global that holds an empty array.
const NO_ITEMS: &str = "blank";
/// A longer row is not written as the operands of `array`.
const MOST_OPERANDS: usize = 60;
/// A shorter table is as brief as the name of its like.
const FEWEST_SHARED: usize = 6;

pub fn lower(program: &mut Program) {
    share_equal_tables(program);
    fill_tables(program);
}

/// The later one keeps its name, and starts as a copy.
fn share_equal_tables(program: &mut Program) {
    let mut names: HashMap<&Expr, &str> = HashMap::new();
    let mut copies = HashMap::new();
    for statement in program.blocks.iter().flatten() {
        if let Kind::Declare(Declaration { name, value: Some(given), .. }) = &statement.kind
            && matches!(&given.data, Expr::Array(items) if items.len() >= FEWEST_SHARED)
        {
            let first = *names.entry(&given.data).or_insert(name);
            copies.extend((first != name).then(|| (name.clone(), Expr::variable(first))));
        }
    }
    for statement in program.blocks.iter_mut().flatten() {
        if let Kind::Declare(declared) = &mut statement.kind
            && let Some(first) = copies.remove(&declared.name)
        {
            declared.value = Some(first.into());
        }
    }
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
    format!("blanks{length}")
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
    let names = has_filled.then(|| NO_ITEMS.to_owned()).into_iter().chain(filler.rows);
    let blanks = filler.blank_lengths.iter().map(|&length| {
        let operands = vec![Expr::variable(NO_ITEMS); length];
        (
            blank_name(length),
            if length > MOST_OPERANDS { Expr::EMPTY } else { Expr::Apply(Array, operands) },
        )
    });
    let comment = "An empty list may get lost inside a table, so it is put in afterwards.";
    program.declare(comment, names.map(|name| (name, Expr::EMPTY)).chain(blanks));
    for length in filler.blank_lengths.into_iter().filter(|&length| length > MOST_OPERANDS) {
        let (name, statement) =
            (blank_name(length), |kind| Statement::new(kind, Origin::default()));
        let test = vec![Expr::Apply(Count, vec![Expr::variable(&name)]), length.into()];
        let body = vec![statement(append(&name, Expr::EMPTY))];
        program.blocks[0].push(statement(Kind::While(Expr::Apply(Less, test), body)));
    }
}

impl Filler {
    /// Makes `data` a safe start for the variable `name`, and adds the statements that finish it.
    fn fill(&mut self, name: &str, data: &mut Expr, rest: &mut Block) {
        let Expr::Array(items) = data else { return };
        let is_blank = |item: &&Expr| **item == Expr::EMPTY || matches!(item, Expr::Heading(_));
        let is_sparse = items.iter().filter(|&item| *item == Expr::EMPTY).count() > 2
            && items.iter().filter(is_blank).count() * 2 > items.len();
        let mut heading = None;
        for (place, item) in items.iter_mut().enumerate() {
            let is_written = match &*item {
                Expr::Heading(name) => {
                    heading = Some(name.replace('_', " "));
                    true
                }
                _ if *item == Expr::EMPTY => is_sparse,
                _ => !is_sparse && !item.holds_empty_array(),
            };
            if !is_written {
                let value = self.value(std::mem::replace(item, 0.into()), name, rest);
                let kind = Kind::SetElem(name.into(), place.into(), value);
                rest.push(Statement {
                    remark: heading.clone(),
                    ..Statement::new(kind, self.origin)
                });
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
            let operand = |item: &Expr| match *item == Expr::EMPTY {
                true => Expr::variable(NO_ITEMS),
                false => item.clone(),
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
