//! Removes the detours that are left once a variant's absent rules have been folded away.

use std::collections::{HashMap, HashSet};

use super::program::Program;
use super::tree::{Block, Expr, Kind, Routine, Statement, is_private, rewrite, walk};
use super::vocabulary::Operator;

/// One round. Tells whether it changed anything.
pub fn simplify(program: &mut Program) -> bool {
    drop_unread_results(program) | skip_temporaries(program) | inline_trivial_routines(program)
}

/// A routine that only `gosub` calls needs to return nothing.
fn drop_unread_results(program: &mut Program) -> bool {
    let mut asked: HashSet<String> = program.exports.iter().map(|&name| name.to_owned()).collect();
    program.walk(|statement| {
        statement.kind.visit(&mut |expr| {
            if let Expr::Call(routine, _) = expr {
                asked.insert(routine.clone());
            }
        })
    });
    let mut has_changed = false;
    for routine in program.routines().filter(|routine| !asked.contains(&routine.name)) {
        walk(&mut routine.body, &mut |statement| {
            if let Kind::Return(value) = &mut statement.kind {
                has_changed |= value.take_if(|value| !calls(value)).is_some();
            }
        });
    }
    has_changed
}

fn calls(expr: &mut Expr) -> bool {
    let mut calls = false;
    expr.visit(&mut |part| calls |= matches!(part, Expr::Call(..)));
    calls
}

/// `set a X; if #a:` becomes `if X:`, and likewise for `return`, if nothing else reads `a`.
fn skip_temporaries(program: &mut Program) -> bool {
    let mut reads: HashMap<String, usize> = HashMap::new();
    program.walk(|statement| {
        statement.kind.reads(&mut |name| *reads.entry(name.clone()).or_default() += 1)
    });
    let mut has_changed = false;
    for routine in program.routines() {
        rewrite(&mut routine.body, &mut |mut statement, block| {
            let used = match &mut statement.kind {
                Kind::If(arms, _) => arms.first_mut().map(|arm| &mut arm.test),
                Kind::Return(value) => value.as_mut(),
                _ => None,
            };
            if let (Some(used), Some(Statement { kind: Kind::Set(name, value), comments, .. })) =
                (used, block.last_mut())
                && matches!(used, Expr::Variable(read) if read == name)
                && is_private(name)
                && reads[name] == 1
            {
                std::mem::swap(used, value);
                statement.comments.splice(..0, std::mem::take(comments));
                block.pop();
                has_changed = true;
            }
            block.push(statement);
        });
    }
    has_changed
}

/// The one statement of a routine that has no variables but its parameters.
fn sole_statement(routine: &Routine) -> Option<&Kind> {
    let [Statement { kind, .. }] = &routine.body[..] else { return None };
    match kind {
        Kind::Set(name, _) | Kind::SetElem(name, ..) | Kind::Push(name, _) if is_private(name) => {
            None
        }
        Kind::GoSub(callee, _) if *callee == routine.name => None,
        Kind::Return(Some(Expr::Guarded(..))) => None,
        Kind::Return(Some(value)) => (!calls(&mut value.clone())).then_some(kind),
        Kind::Set(..) | Kind::SetElem(..) | Kind::Push(..) | Kind::GoSub(..) => Some(kind),
        _ => None,
    }
}

/// Puts a routine of one statement in place of its calls. A formula that is used twice keeps its name.
fn inline_trivial_routines(program: &mut Program) -> bool {
    let mut uses: HashMap<String, usize> = HashMap::new();
    program.walk(|statement| {
        statement.kind.calls(&mut |name, _| *uses.entry(name.clone()).or_default() += 1)
    });
    let exports = program.exports.clone();
    let trivial = program.routines().filter_map(|routine| {
        let kind = sole_statement(routine).filter(|_| !exports.contains(&routine.name.as_str()))?;
        let is_formula = matches!(kind, Kind::Return(_));
        (!is_formula || uses.get(&routine.name) == Some(&1))
            .then(|| (routine.name.clone(), (routine.parameters.clone(), kind.clone())))
    });
    let trivial: HashMap<_, _> = trivial.collect();
    let inlined = |name: &str, arguments: &[Expr]| {
        let (parameters, mut kind) = trivial.get(name)?.clone();
        // Such an operand would take in all that follows it.
        let is_open = |argument: &Expr| {
            matches!(argument, Expr::Record(..) | Expr::Apply(Operator::Array, _))
        };
        let is_call = matches!(kind, Kind::GoSub(..));
        kind.visit(&mut |expr| {
            let is_read = |name: &String| matches!(&*expr, Expr::Variable(read) if read == name);
            if let Some(place) = parameters.iter().position(is_read) {
                expr.clone_from(&arguments[place]);
            }
        });
        (is_call || !arguments.iter().any(is_open)).then_some(kind)
    };
    let mut has_changed = false;
    let mut inline = |mut statement: Statement, block: &mut Block| {
        statement.kind.visit(&mut |expr| {
            if let Expr::Call(name, arguments) = expr
                && let Some(Kind::Return(Some(value))) = inlined(name, arguments)
            {
                (*expr, has_changed) = (value, true);
            }
        });
        if let Kind::GoSub(name, arguments) = &statement.kind
            && let Some(kind) =
                inlined(name, arguments).filter(|kind| !matches!(kind, Kind::Return(_)))
        {
            (statement.kind, has_changed) = (kind, true);
        }
        block.push(statement);
    };
    program.blocks.iter_mut().for_each(|block| rewrite(block, &mut inline));
    has_changed
}
