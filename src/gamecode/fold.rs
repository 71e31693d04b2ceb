//! Works out what is constant, and drops the code that a constant decides against.
//!
//! A variable, parameter or field is constant if all that ever flows into it is the same. So a
//! rule that is absent costs nothing: its state never changes, its masks are 0, its tables hold
//! one value, and the tests of all these fold away.

use std::collections::HashMap;

use super::program::Program;
use super::tree::{Block, Class, Declaration, Expr, Kind, Statement, rewrite};
use super::vocabulary::{Command, Operator};

#[derive(Clone, Debug, PartialEq)]
enum Known {
    Is(Expr),
    /// A table whose entries are all this.
    Filled(Expr),
    Varies,
}

/// By variable or field. Nothing has been seen to flow into one that is missing.
#[derive(Clone, Default)]
pub struct Facts {
    known: HashMap<String, Known>,
    /// The numbers that keep their names.
    named: HashMap<String, i64>,
}

fn is_constant(expr: &Expr) -> bool {
    matches!(expr, Expr::Number(_) | Expr::Bool(_)) || *expr == Expr::Array(Vec::new())
}

fn of_data(data: &Expr) -> Known {
    match data {
        _ if is_constant(data) => Known::Is(data.clone()),
        Expr::Array(all)
            if is_constant(&all[0])
                && all
                    .iter()
                    .all(|entry| *entry == all[0] || matches!(entry, Expr::Heading(_))) =>
        {
            Known::Filled(all[0].clone())
        }
        _ => Known::Varies,
    }
}

/// What the declarations alone say. Tables can be large, so they are gone through only once.
pub fn survey_data(program: &mut Program) -> Facts {
    let mut facts = Facts::default();
    for statement in program.blocks.iter_mut().flatten() {
        let Kind::Declare(Declaration { class, name, value: Some(given) }) = &mut statement.kind
        else {
            continue;
        };
        let known = match (*class, &given.data) {
            _ if program.exports.contains(&name.as_str()) => Known::Varies,
            (Class::Const | Class::Mask, &Expr::Number(number)) => {
                facts.named.insert(name.clone(), number);
                Known::Is(Expr::variable(&*name))
            }
            (_, data) => of_data(data),
        };
        facts.meet(name, known);
        given.data.visit(&mut |expr| {
            if let Expr::Record(record, fields) = expr {
                for (key, field) in program.records[&**record].iter().zip(fields) {
                    facts.meet(key, of_data(field));
                }
            }
        });
    }
    facts
}

impl Facts {
    /// Whether that is news.
    fn meet(&mut self, name: &str, more: Known) -> bool {
        let met = match self.known.get(name) {
            Some(known) if *known == more || *known == Known::Varies => return false,
            Some(_) => Known::Varies,
            None => more,
        };
        self.known.insert(name.to_owned(), met);
        true
    }

    fn of_code(program: &mut Program, data: &Facts) -> Facts {
        let (mut facts, parameters) = (data.clone(), program.parameters());
        let records = program.records.clone();
        let mut copies: Vec<(String, String)> = Vec::new();
        let mut flow = |name: &str, value: Option<&Expr>| match value {
            Some(Expr::Variable(source)) => copies.push((name.to_owned(), source.clone())),
            Some(Expr::Field(field)) => copies.push((name.to_owned(), field.1.clone())),
            Some(value) if is_constant(value) => _ = facts.meet(name, Known::Is(value.clone())),
            _ => _ = facts.meet(name, Known::Varies),
        };
        for routine in &program.exports {
            parameters.get(*routine).into_iter().flatten().for_each(|name| flow(name, None));
        }
        program.walk(|Statement { kind, .. }| {
            match kind {
                Kind::Set(name, value) => flow(name, Some(value)),
                _ => kind.target().into_iter().for_each(|name| flow(name, None)),
            }
            kind.calls(&mut |routine, arguments| {
                parameters[routine]
                    .iter()
                    .zip(arguments)
                    .for_each(|(to, argument)| flow(to, Some(argument)))
            });
            kind.visit(&mut |expr| {
                if let Expr::Record(record, fields) = expr {
                    records[&**record]
                        .iter()
                        .zip(fields)
                        .for_each(|(to, value)| flow(to, Some(value)));
                }
            });
        });
        let mut is_changing = true;
        while std::mem::take(&mut is_changing) {
            for (name, source) in &copies {
                let known = facts.known.get(source).cloned();
                is_changing |= known.is_some_and(|known| facts.meet(name, known));
            }
        }
        facts
    }

    fn number(&self, expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Variable(name) => self.named.get(name).copied(),
            _ => None,
        }
    }

    fn truth(&self, expr: &Expr) -> Option<bool> {
        match expr {
            Expr::Bool(truth) => Some(*truth),
            _ => self.number(expr).map(|number| number != 0),
        }
    }

    /// A simpler form of `expr`, whose operands are folded already.
    fn simpler(&self, expr: &Expr, results: &HashMap<String, Option<Expr>>) -> Option<Expr> {
        let constant = |name: &str| match self.known.get(name) {
            Some(Known::Is(value)) if value != expr => Some(value.clone()),
            _ => None,
        };
        match expr {
            Expr::Variable(name) => constant(name),
            Expr::Field(field) => constant(&field.1),
            Expr::Call(routine, _) => results.get(routine)?.clone(),
            Expr::Apply(operator, operands) => self.applied(*operator, operands),
            Expr::Guarded(_, sides) if sides[0] == sides[1] => Some(sides[0].clone()),
            Expr::Guarded(logic, sides) => {
                let settling = *logic == Operator::Or;
                match sides.each_ref().map(|side| self.truth(side)) {
                    truths if truths.contains(&Some(settling)) => Some(Expr::Bool(settling)),
                    [_, Some(_)] => Some(sides[0].clone()),
                    [Some(_), _] => Some(sides[1].clone()),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn applied(&self, operator: Operator, operands: &[Expr]) -> Option<Expr> {
        use Operator::*;
        let (first, second) = match (operator, operands) {
            (Not, [operand]) => return self.truth(operand).map(|truth| Expr::Bool(!truth)),
            (Count, [Expr::Array(items)]) => return Some(items.len().into()),
            (Elem, [_, Expr::Variable(table)]) => match self.known.get(table)? {
                Known::Filled(entry) => return Some(entry.clone()),
                _ => return None,
            },
            (_, [first, second]) => (first, second),
            _ => return None,
        };
        Some(match (operator, self.number(first), self.number(second)) {
            (Equal, Some(a), Some(b)) => Expr::Bool(a == b),
            (Unequal, Some(a), Some(b)) => Expr::Bool(a != b),
            (Less, Some(a), Some(b)) => Expr::Bool(a < b),
            (Greater, Some(a), Some(b)) => Expr::Bool(a > b),
            (BitAnd, Some(a), Some(b)) if a & b == 0 => Expr::Number(0),
            (BitAnd | Multiply, Some(0), _) | (BitAnd | Multiply, _, Some(0)) => Expr::Number(0),
            (Add | BitOr, Some(0), _) | (BitAnd, Some(-1), _) => second.clone(),
            (Add | BitOr | Subtract, _, Some(0)) | (BitAnd, _, Some(-1)) => first.clone(),
            _ => return None,
        })
    }

    /// Adds what is left of a statement to `block`. Tells whether that is less than it was.
    fn statement(&self, mut statement: Statement, block: &mut Block) -> bool {
        let ends = |last: &Statement| {
            matches!(last.kind, Kind::Return(_) | Kind::Command(Command::Die, _))
        };
        match &mut statement.kind {
            _ if block.last().is_some_and(ends) => return true,
            Kind::ForEach(_, Expr::Array(items), _) if items.is_empty() => return true,
            Kind::While(test, _) if self.truth(test) == Some(false) => return true,
            Kind::Set(name, Expr::Variable(source)) if name == source => return true,
            Kind::If(arms, otherwise) if arms.iter().any(|arm| self.truth(&arm.test).is_some()) => {
                let loses_first = self.truth(&arms[0].test) == Some(false);
                arms.retain(|arm| self.truth(&arm.test) != Some(false));
                if let Some(sure) = arms.iter().position(|arm| self.truth(&arm.test).is_some()) {
                    *otherwise = arms.split_off(sure).swap_remove(0).body;
                }
                if loses_first {
                    statement.comments.clear();
                }
                if let (true, Some(first)) = (arms.is_empty(), otherwise.first_mut()) {
                    first.comments.splice(..0, std::mem::take(&mut statement.comments));
                }
                match arms.is_empty() {
                    true => block.append(otherwise),
                    false => block.push(statement),
                }
                return true;
            }
            _ => block.push(statement),
        }
        false
    }
}

/// One round. Tells whether it changed anything.
pub fn fold(program: &mut Program, data: &Facts) -> bool {
    let facts = Facts::of_code(program, data);
    // The routines that do nothing, with any constant that they return.
    let idle = program.routines().filter_map(|routine| match &routine.body[..] {
        [] => Some((routine.name.clone(), None)),
        [Statement { kind: Kind::Return(Some(value)), .. }] if is_constant(value) => {
            Some((routine.name.clone(), Some(value.clone())))
        }
        _ => None,
    });
    let results: HashMap<String, Option<Expr>> = idle.collect();
    let mut has_changed = false;
    for block in &mut program.blocks {
        rewrite(block, &mut |mut statement, block| {
            statement.kind.visit(&mut |expr| {
                if let Some(simpler) = facts.simpler(expr, &results) {
                    (*expr, has_changed) = (simpler, true);
                }
            });
            let is_idle =
                matches!(&statement.kind, Kind::GoSub(name, _) if results.contains_key(name));
            has_changed |= is_idle || facts.statement(statement, block);
        });
    }
    has_changed
}
