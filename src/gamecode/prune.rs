//! Drops the routines that nothing calls, and the variables, parameters and fields that nothing
//! reads, with all the code that only served them.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::program::{PROGRAM, Program};
use super::tree::{Block, Expr, Kind, Statement, rewrite, walk};
use super::vocabulary::Operator;

pub struct Live {
    /// The variables and fields that are read.
    pub names: HashSet<String>,
    pub has_shrunk: bool,
}

/// What each name needs, once it is needed itself.
#[derive(Default)]
struct Needs(HashMap<String, Vec<String>>);

impl Needs {
    fn add(&mut self, name: &str, needed: &str) {
        match self.0.get_mut(name) {
            Some(all) => all.push(needed.to_owned()),
            None => _ = self.0.insert(name.to_owned(), vec![needed.to_owned()]),
        }
    }

    fn closure(mut self, exports: &[&str]) -> HashSet<String> {
        let mut pending: Vec<String> =
            exports.iter().chain([&PROGRAM]).map(|&name| name.into()).collect();
        let mut needed = HashSet::new();
        while let Some(name) = pending.pop() {
            pending.extend(self.0.remove(&name).into_iter().flatten());
            needed.insert(name);
        }
        needed
    }
}

struct Reads<'a> {
    needs: Needs,
    parameters: &'a HashMap<String, Vec<String>>,
    records: &'a IndexMap<String, Vec<String>>,
}

impl Reads<'_> {
    fn flows(&mut self, names: &[String], values: &mut [Expr]) {
        names.iter().zip(values).for_each(|(name, value)| self.expression(name, value));
    }

    fn expression(&mut self, reader: &str, expr: &mut Expr) {
        match expr {
            Expr::Call(routine, arguments) => {
                return self.flows(&self.parameters[routine], arguments);
            }
            Expr::Record(record, fields) => return self.flows(&self.records[&**record], fields),
            Expr::Variable(name) => self.needs.add(reader, name),
            Expr::Field(field) => self.needs.add(reader, &field.1),
            _ => {}
        }
        expr.operands().iter_mut().for_each(|operand| self.expression(reader, operand));
    }

    fn statement(&mut self, kind: &mut Kind) {
        let reader = match kind {
            Kind::GoSub(routine, arguments) => {
                return self.flows(&self.parameters[routine], arguments);
            }
            Kind::Set(name, _) | Kind::SetElem(name, ..) | Kind::Push(name, _) => name.clone(),
            _ => PROGRAM.to_owned(),
        };
        kind.expressions().into_iter().for_each(|expr| self.expression(&reader, expr));
    }
}

fn called_routines(program: &mut Program) -> HashSet<String> {
    let mut calls = Needs::default();
    for statement in program.blocks.iter_mut().flatten() {
        let caller = match &statement.kind {
            Kind::Sub(routine) => routine.name.clone(),
            _ => PROGRAM.to_owned(),
        };
        let mut note = |statement: &mut Statement| {
            statement.kind.calls(&mut |name, _| calls.add(&caller, name))
        };
        note(statement);
        statement.kind.blocks().into_iter().for_each(|block| walk(block, &mut note));
    }
    calls.closure(&program.exports)
}

/// A bare `return` does nothing where the routine ends anyway, but it is clearer than an empty arm.
fn drop_last_return(body: &mut Block) {
    match body.last_mut().map(|last| &mut last.kind) {
        Some(Kind::Return(None)) => _ = body.pop(),
        Some(last @ Kind::If(..)) => {
            last.blocks().into_iter().filter(|arm| arm.len() > 1).for_each(drop_last_return)
        }
        _ => {}
    }
}

pub fn prune(program: &mut Program) -> Live {
    let called = called_routines(program);
    for block in &mut program.blocks {
        block.retain(
            |statement| !matches!(&statement.kind, Kind::Sub(routine) if !called.contains(&routine.name)),
        );
    }
    let (parameters, records) = (program.parameters(), program.records.clone());
    let mut reads = Reads { needs: Needs::default(), parameters: &parameters, records: &records };
    for routine in &program.exports {
        parameters
            .get(*routine)
            .into_iter()
            .flatten()
            .for_each(|parameter| reads.needs.add(PROGRAM, parameter));
    }
    program.walk(|statement| reads.statement(&mut statement.kind));
    let live = reads.needs.closure(&program.exports);

    let mut has_shrunk = false;
    let mut shrink = |mut statement: Statement, block: &mut Block| {
        statement.kind.calls(&mut |routine, arguments| {
            let mut names = parameters[routine].iter();
            arguments.retain(|_| names.next().is_some_and(|name| live.contains(name)));
        });
        statement.kind.visit(&mut |expr| {
            if let Expr::Record(record, fields) = expr {
                let unread =
                    records[&**record].iter().zip(fields).filter(|field| !live.contains(field.0));
                unread.for_each(|(_, field)| *field = Expr::Number(0));
            }
        });
        let is_needed = match &mut statement.kind {
            Kind::Set(name, Expr::Call(routine, arguments)) if !live.contains(name) => {
                statement.kind = Kind::GoSub(routine.clone(), arguments.clone());
                true
            }
            Kind::Set(name, _) | Kind::SetElem(name, ..) | Kind::Push(name, _) => {
                live.contains(name)
            }
            Kind::Declare(declared) => live.contains(&declared.name),
            Kind::ForEach(_, _, body) => !body.is_empty(),
            Kind::If(arms, otherwise) => {
                let is_idle = |arm: &mut super::tree::Arm| {
                    otherwise.is_empty()
                        && arm.body.is_empty()
                        && !matches!(arm.test, Expr::Call(..))
                };
                while arms.pop_if(is_idle).is_some() {
                    has_shrunk = true;
                }
                if let [arm] = &mut arms[..]
                    && arm.body.is_empty()
                    && !otherwise.is_empty()
                    && !matches!(arm.test, Expr::Guarded(..))
                {
                    arm.test = match &arm.test {
                        Expr::Apply(Operator::Not, negated) => negated[0].clone(),
                        test => Expr::Apply(Operator::Not, vec![test.clone()]),
                    };
                    arm.body = std::mem::take(otherwise);
                }
                !arms.is_empty()
            }
            Kind::Sub(routine) => {
                routine.parameters.retain(|name| live.contains(name));
                true
            }
            _ => true,
        };
        has_shrunk |= !is_needed;
        block.extend(is_needed.then_some(statement));
    };
    program.routines().for_each(|routine| drop_last_return(&mut routine.body));
    program.blocks.iter_mut().for_each(|block| rewrite(block, &mut shrink));
    Live { names: live, has_shrunk }
}
