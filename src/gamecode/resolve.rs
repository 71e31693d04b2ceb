//! Ties every name to its one declaration, so that a misspelt name is an error.
//!
//! Afterwards a routine's variable is called `Routine/name`, and a field `record.field`.

use std::collections::{HashMap, HashSet};

use super::program::{Mistake, Program};
use super::tree::{Class, Expr, Kind, Routine, Statement, rewrite, walk};

#[derive(Default)]
struct Scope {
    globals: HashMap<String, Class>,
    arities: HashMap<String, usize>,
    /// For each kind of record, its fields, and whether `new` fills each by itself.
    records: HashMap<String, Vec<(String, bool)>>,
    routine: String,
    locals: HashSet<String>,
}

pub fn resolve(program: &mut Program) -> Result<(), Mistake> {
    let mut scope = Scope::default();
    scope.arities.extend(program.imports.iter().map(|&(name, count)| (name.to_owned(), count)));
    for statement in program.blocks.iter().flatten() {
        scope.declare(&statement.kind).map_err(|why| Mistake(statement.origin, why))?;
    }
    for (record, fields) in &mut scope.records {
        fields.sort_by_key(|&(_, is_implied)| is_implied);
        let keys = fields.iter().map(|(field, _)| format!("{record}.{field}"));
        program.records.insert(record.clone(), keys.collect());
    }
    let mut mistake = None;
    for statement in program.blocks.iter_mut().flatten() {
        let origin = statement.origin;
        scope.locals.clear();
        if let Kind::Sub(routine) = &mut statement.kind {
            scope.enter(routine).map_err(|why| Mistake(origin, why))?;
        }
        let mut check = |statement: &mut Statement| {
            if let Err(why) = scope.statement(&mut statement.kind) {
                mistake.get_or_insert(Mistake(statement.origin, why));
            }
        };
        check(statement);
        statement.kind.blocks().into_iter().for_each(|block| walk(block, &mut check));
    }
    mistake.map_or(Ok(()), Err)
}

/// Every field of a new record. `new move #move with after` copies one, but takes the named fields
/// from the variables of those names.
fn filled(fields: &[(String, bool)], given: Box<[Expr]>) -> Box<[Expr]> {
    if let [holder @ Expr::Variable(_), Expr::Word(with), fresh @ ..] = &given[..]
        && with == "with"
    {
        let value = |(field, _): &(String, bool)| match fresh.contains(&Expr::Word(field.clone())) {
            true => Expr::variable(field),
            false => Expr::Field(Box::new((holder.clone(), field.clone()))),
        };
        return fields.iter().map(value).collect();
    }
    let implied = fields.iter().filter(|(_, is_implied)| *is_implied);
    given.into_iter().chain(implied.map(|(field, _)| Expr::variable(field))).collect()
}

impl Scope {
    fn declare(&mut self, kind: &Kind) -> Result<(), String> {
        let (name, is_new) = match kind {
            Kind::Declare(declared) => (
                &declared.name,
                self.globals.insert(declared.name.clone(), declared.class).is_none(),
            ),
            Kind::Sub(routine) => (
                &routine.name,
                self.arities.insert(routine.name.clone(), routine.parameters.len()).is_none(),
            ),
            Kind::Fields { record, fields, are_implied } => {
                let fields = fields.iter().map(|field| (field.clone(), *are_implied));
                self.records.entry(record.clone()).or_default().extend(fields);
                return Ok(());
            }
            _ => return Ok(()),
        };
        if is_new { Ok(()) } else { Err(format!("{name} is declared twice")) }
    }

    /// A routine declares its parameters, its `my` names and the variables of its loops.
    fn enter(&mut self, routine: &mut Routine) -> Result<(), String> {
        self.routine.clone_from(&routine.name);
        self.locals.extend(routine.parameters.iter().cloned());
        rewrite(&mut routine.body, &mut |statement, block| match statement.kind {
            Kind::My(names) => self.locals.extend(names),
            Kind::ForEach(ref name, ..) => {
                self.locals.insert(name.clone());
                block.push(statement);
            }
            _ => block.push(statement),
        });
        if let Some(name) =
            self.locals.iter().filter(|local| self.globals.contains_key(*local)).min()
        {
            return Err(format!("{name} is both a global and a variable of {}", routine.name));
        }
        routine.parameters.iter_mut().try_for_each(|name| self.variable(name))
    }

    fn variable(&self, name: &mut String) -> Result<(), String> {
        if self.locals.contains(name) {
            *name = format!("{}/{name}", self.routine);
        } else if !self.globals.contains_key(name) {
            return Err(format!("{name} is not declared"));
        }
        Ok(())
    }

    fn call(&self, name: &str, arguments: usize) -> Result<(), String> {
        match self.arities.get(name) {
            Some(&arity) if arity == arguments => Ok(()),
            Some(arity) => Err(format!("{name} takes {arity} argument(s), not {arguments}")),
            None => Err(format!("there is no subroutine {name}")),
        }
    }

    fn statement(&self, kind: &mut Kind) -> Result<(), String> {
        if let Some(name) = kind.target() {
            self.variable(name)?;
            if self.globals.get(name).is_some_and(|&class| class != Class::Global) {
                return Err(format!("{name} is a constant"));
            }
        }
        match kind {
            Kind::GoSub(name, arguments) => self.call(name, arguments.len())?,
            Kind::Declare(declared) => {
                declared.value.iter_mut().try_for_each(|value| self.expression(&mut value.data))?
            }
            Kind::Unknown(form) | Kind::Loose(form, _) => {
                return Err(format!("{form} is not for templates"));
            }
            Kind::Phase(name, _) => return Err(format!("the phase {name} is inside a hook")),
            Kind::Unpack(record) => return Err(format!("there is no record {record}")),
            _ => {}
        }
        kind.expressions().into_iter().try_for_each(|expr| self.expression(expr))
    }

    fn expression(&self, expr: &mut Expr) -> Result<(), String> {
        match expr {
            Expr::Variable(name) => self.variable(name)?,
            Expr::Call(name, arguments) => self.call(name, arguments.len())?,
            Expr::Field(field) => field.1 = self.field(&field.0, &field.1)?,
            Expr::Record(record, given) => {
                let fields =
                    self.records.get(&**record).ok_or(format!("there is no record {record}"))?;
                *given = filled(fields, std::mem::take(given));
                if given.len() != fields.len() {
                    return Err(format!("a {record} is given the wrong number of fields"));
                }
            }
            Expr::Loose(why) => return Err(format!("{why} is not for templates")),
            _ => {}
        }
        expr.operands().iter_mut().try_for_each(|operand| self.expression(operand))
    }

    /// A variable that holds a record is named after its kind, as `move` and `otherMove` are.
    fn field(&self, holder: &Expr, field: &str) -> Result<String, String> {
        let name = holder.to_string();
        let record = name[name.rfind(char::is_uppercase).unwrap_or(1)..].to_lowercase();
        let mut fields = self.records.get(&record).into_iter().flatten();
        match fields.any(|(known, _)| known == field) {
            true => Ok(format!("{record}.{field}")),
            false => Err(format!("no record {record} has a field {field}")),
        }
    }
}
