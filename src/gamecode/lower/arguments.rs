//! Puts a value in a variable where the site may take no expression.

use std::collections::BTreeSet;

use crate::gamecode::program::Program;
use crate::gamecode::tree::{Block, Expr, Kind, Statement, rewrite};
use crate::gamecode::vocabulary::Operator;

pub fn lower(program: &mut Program) {
    let mut carriers = BTreeSet::new();
    for block in &mut program.blocks {
        rewrite(block, &mut |statement, block| carry(statement, block, &mut carriers));
    }
    let comment = "These carry a value to a command that takes no expression.";
    program.declare(comment, carriers.into_iter().map(|name| (name, 0.into())));
}

fn carry(mut statement: Statement, block: &mut Block, carriers: &mut BTreeSet<String>) {
    let mut carried: Vec<(String, Expr)> = Vec::new();
    let mut carry = |name: String, expr: &mut Expr| {
        carried.push((name.clone(), std::mem::replace(expr, Expr::Variable(name))));
    };
    let mut pass = |arguments: &mut [Expr]| {
        let computed = arguments.iter_mut().filter(|argument| !argument.is_plain());
        computed.zip(1..).for_each(|(argument, nth)| carry(format!("arg{nth}"), argument));
    };
    match &mut statement.kind {
        Kind::Push(_, operand) | Kind::SetElem(_, operand, _) => {
            pass(std::slice::from_mut(operand))
        }
        Kind::Command(_, arguments) => pass(arguments),
        kind => kind.calls(&mut |_, arguments| pass(arguments)),
    }
    if let Some(Expr::Apply(Operator::Not, operands)) = statement.kind.expressions().first_mut()
        && matches!(operands[0], Expr::Call(..))
    {
        carry("answer".to_owned(), &mut operands[0]);
    }
    for (name, value) in carried {
        carriers.insert(name.clone());
        block.push(statement.prelude(Kind::Set(name, value)));
    }
    block.push(statement);
}
