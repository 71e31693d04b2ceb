//! Joins the templates: puts each hook at its point, and each given value in its declaration.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::program::{Mistake, Program};
use super::tree::{Block, Given, Kind, Origin, rewrite};

pub fn link(program: &mut Program, mut values: HashMap<&str, Given>) -> Result<(), Mistake> {
    let mut hooks: IndexMap<String, (Origin, Block)> = IndexMap::new();
    for block in &mut program.blocks {
        rewrite(block, &mut |mut statement, block| match statement.kind {
            Kind::Hook(point, mut body) => {
                if let Some(first) = body.first_mut() {
                    statement.comments.append(&mut first.comments);
                    first.comments = statement.comments;
                }
                hooks.entry(point).or_insert((statement.origin, Block::new())).1.extend(body);
            }
            _ => block.push(statement),
        });
    }
    let mut points = HashSet::new();
    for block in &mut program.blocks {
        rewrite(block, &mut |statement, block| match statement.kind {
            Kind::Point(point) => {
                block.extend(hooks.get(&point).into_iter().flat_map(|(_, body)| body.clone()));
                points.insert(point);
            }
            _ => block.push(statement),
        });
    }
    if let Some((point, &(origin, _))) = hooks.iter().find(|(point, _)| !points.contains(*point)) {
        return Err(Mistake(origin, format!("there is no point {point}")));
    }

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
