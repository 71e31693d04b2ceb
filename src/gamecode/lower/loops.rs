//! Each `foreach` walks a variable, and none is entered again by recursion.

use crate::gamecode::program::Program;
use crate::gamecode::tree::{Block, Expr, Kind, Statement, is_private, rewrite, walk};
use crate::gamecode::vocabulary::Operator::{Add, Count, Elem, Less};

pub fn lower(program: &mut Program) {
    let graph = program.call_graph();
    for routine in program.routines() {
        rewrite(&mut routine.body, &mut |mut statement, block| {
            let Kind::ForEach(item, list, body) = &mut statement.kind else {
                return block.push(statement);
            };
            let is_reentered = graph.reenters(&routine.name, body);
            // `foreach` takes a copy of its list, and `do while` does not.
            let can_stay = match &*list {
                Expr::Variable(name) => !is_reentered || is_private(name) && !writes(body, name),
                literal => !is_reentered && matches!(literal, Expr::Array(_)),
            };
            if !can_stay {
                let holder = format!("{item}List");
                let list = std::mem::replace(list, Expr::variable(&holder));
                block.push(statement.prelude(Kind::Set(holder, list)));
            }
            match is_reentered {
                true => count_through(statement, block),
                false => block.push(statement),
            }
        });
    }
}

fn writes(body: &mut Block, name: &str) -> bool {
    let mut writes = false;
    walk(body, &mut |statement| {
        writes |= statement.kind.target().is_some_and(|target| target == name)
    });
    writes
}

fn count_through(mut statement: Statement, block: &mut Block) {
    let Kind::ForEach(item, list, mut body) =
        std::mem::replace(&mut statement.kind, Kind::Paragraph)
    else {
        return;
    };
    let counter = format!("{item}Index");
    let index = Expr::variable(&counter);
    block.push(statement.prelude(Kind::Set(counter.clone(), 0.into())));
    let value = Expr::Apply(Elem, vec![index.clone(), list.clone()]);
    let advance = Kind::Set(counter, Expr::Apply(Add, vec![index.clone(), 1.into()]));
    let mut reads = 0;
    walk(&mut body, &mut |inner| inner.kind.reads(&mut |name| reads += usize::from(*name == item)));
    // An item that only the first statement reads needs no variable.
    match body.first_mut().map(|first| &mut first.kind) {
        Some(Kind::Set(_, Expr::Apply(Elem, operands)))
            if reads == 1 && operands[0] == Expr::variable(&item) =>
        {
            operands[0] = value
        }
        _ => body.insert(0, Statement::new(Kind::Set(item, value), statement.origin)),
    }
    body.insert(1, Statement::new(advance, statement.origin));
    let test = Expr::Apply(Less, vec![index, Expr::Apply(Count, vec![list])]);
    block.push(Statement { kind: Kind::While(test, body), ..statement });
}
