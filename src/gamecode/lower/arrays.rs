//! Keeps arrays from where the site may spread them.

use std::collections::HashSet;

use crate::gamecode::program::Program;
use crate::gamecode::shapes::Shapes;
use crate::gamecode::tree::{Expr, Kind, Statement, is_private};
use crate::gamecode::vocabulary::Operator::Count;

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
}

pub fn append(list: &str, item: Expr) -> Kind {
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
        Kind::Sub(routine) if padded.contains(&routine.name) => {
            routine.parameters.push(format!("{}/unused", routine.name))
        }
        _ => kind.calls(&mut |routine, all| all.extend(padded.contains(routine).then(|| 0.into()))),
    });
}
