//! Joins the templates: puts each hook in its phase and each given value in its declaration, and
//! drops the uses of what is optional and absent.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::program::{Mistake, Program};
use super::tree::{Block, Expr, Given, Kind, Origin, Statement, rewrite, walk};

pub fn link(program: &mut Program, values: HashMap<&str, Given>) -> Result<(), Mistake> {
    fill_phases(program)?;
    settle_optional_names(program);
    expand_unpacking(program);
    give_values(program, values)
}

/// The hooks of a phase run by rising rank, and those of one rank by the names of their files.
fn fill_phases(program: &mut Program) -> Result<(), Mistake> {
    let mut hooks: IndexMap<String, Vec<(i64, Origin, Block)>> = IndexMap::new();
    for block in &mut program.blocks {
        rewrite(block, &mut |mut statement, block| match statement.kind {
            Kind::Hook { phase, rank, mut body } => {
                if let Some(first) = body.first_mut() {
                    statement.comments.append(&mut first.comments);
                    first.comments = statement.comments;
                }
                hooks.entry(phase).or_default().push((rank, statement.origin, body));
            }
            _ => block.push(statement),
        });
    }
    hooks.values_mut().for_each(|all| all.sort_by_key(|&(rank, origin, _)| (rank, origin)));
    let mut phases = HashSet::new();
    for block in &mut program.blocks {
        rewrite(block, &mut |statement, block| match statement.kind {
            Kind::Phase(phase, arguments) => {
                let bodies = hooks.get(&phase).into_iter().flatten();
                block.extend(bound(
                    bodies.flat_map(|(.., body)| body.clone()).collect(),
                    &arguments,
                ));
                phases.insert(phase);
            }
            _ => block.push(statement),
        });
    }
    match hooks.iter().find(|(phase, _)| !phases.contains(*phase)) {
        Some((phase, all)) => Err(Mistake(all[0].1, format!("there is no phase {phase}"))),
        None => Ok(()),
    }
}

/// `arguments` are names, each followed by the value that it has in `body`.
fn bound(mut body: Block, arguments: &[Expr]) -> Block {
    for [name, value] in arguments.as_chunks().0 {
        let variable = Expr::Variable(name.to_string());
        let mut bind = |expr: &mut Expr| {
            if *expr == variable {
                expr.clone_from(value);
            }
        };
        walk(&mut body, &mut |statement| statement.kind.visit(&mut bind));
    }
    body
}

/// An optional constant that no template declares is false, and such a routine does nothing.
/// Several may declare the same one.
fn settle_optional_names(program: &mut Program) {
    let mut absent = HashSet::new();
    for block in &mut program.blocks {
        block.retain(|statement| match &statement.kind {
            Kind::Optional(names) => {
                absent.extend(names.iter().cloned());
                false
            }
            _ => true,
        });
    }
    let optional = absent.clone();
    for block in &mut program.blocks {
        block.retain(|statement| match &statement.kind {
            Kind::Declare(declared) if optional.contains(&declared.name) => {
                absent.remove(&declared.name)
            }
            Kind::Sub(routine) => {
                absent.remove(&routine.name);
                true
            }
            _ => true,
        });
    }
    for block in &mut program.blocks {
        rewrite(block, &mut |mut statement, block| {
            statement.kind.visit(&mut |expr| {
                if matches!(expr, Expr::Variable(name) | Expr::Call(name, _) if absent.contains(name))
                {
                    *expr = false.into();
                }
            });
            if !matches!(&statement.kind, Kind::GoSub(name, _) if absent.contains(name)) {
                block.push(statement);
            }
        });
    }
}

fn expand_unpacking(program: &mut Program) {
    let mut implied: HashMap<String, Vec<String>> = HashMap::new();
    for statement in program.blocks.iter().flatten() {
        if let Kind::Fields { record, fields, are_implied: true } = &statement.kind {
            implied.entry(record.clone()).or_default().extend(fields.iter().cloned());
        }
    }
    for block in &mut program.blocks {
        rewrite(block, &mut |statement, block| match &statement.kind {
            Kind::Unpack(record) if let Some(fields) = implied.get(record) => {
                block.extend(fields.iter().map(|field| {
                    let value = Expr::Field(Box::new((Expr::variable(record), field.clone())));
                    Statement::new(Kind::Set(field.clone(), value), statement.origin)
                }))
            }
            _ => block.push(statement),
        });
    }
}

fn give_values(program: &mut Program, mut values: HashMap<&str, Given>) -> Result<(), Mistake> {
    for statement in program.blocks.iter_mut().flatten() {
        if let Kind::Declare(declared) = &mut statement.kind
            && declared.value.is_none()
        {
            let lacking = || Mistake(statement.origin, format!("{} has no value", declared.name));
            declared.value = Some(values.remove(declared.name.as_str()).ok_or_else(lacking)?);
        }
    }
    match values.keys().min() {
        Some(name) => Err(Mistake(Origin::default(), format!("nothing declares {name}"))),
        None => Ok(()),
    }
}
