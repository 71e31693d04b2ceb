//! Ties every variable and call to its declaration. On the site a misspelt name is just text.

use std::collections::{BTreeSet, HashSet};

use super::expression::{Form, Node};
use super::interface::{Hook, Job, Service};
use super::outline::{Outline, Routine, Step, TOP, Variable};
use super::report::{Report, nearest};
use super::section::REPLACED;
use crate::findings::quoted;

pub fn check<'t>(outline: &Outline<'t>, report: &mut Report<'t>) {
    let called: HashSet<&str> =
        outline.steps.iter().flat_map(Step::calls).map(|call| call.word).collect();
    for (index, routine) in outline.routines.iter().enumerate().skip(1) {
        check_declarations(routine, report);
        match routine.hook() {
            Some(hook) => check_parameters(routine, hook, report),
            None => {
                let is_repeated = outline.by_name[routine.name][0] != index;
                check_helper(routine, is_repeated, called.contains(routine.name), report);
            }
        }
    }
    for step in &outline.steps {
        step.calls().for_each(|call| check_call(outline, step, call, report));
    }
    if !report.has_error() {
        check_variables(outline, report);
        check_flags(outline, report);
    }
}

fn check_declarations(routine: &Routine, report: &mut Report) {
    let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    for name in routine.locals.iter().chain([&routine.name]).filter(|name| !is_plain(name)) {
        let help = "a name is declared with no `#` and no commas, as in `my first second;`";
        report.error(name, format!("{} is no name", quoted(name)), help);
    }
}

fn check_parameters(routine: &Routine, hook: Hook, report: &mut Report) {
    let (wanted, write) = (hook.parameters(), format!("write {}", hook.header()));
    let is_misplaced = |(place, name): &(usize, &&str)| {
        let mut known = Hook::AfterMove.parameters().iter();
        known
            .position(|parameter| parameter.eq_ignore_ascii_case(name))
            .is_some_and(|own| own != *place)
    };
    if routine.parameters.len() != wanted.len() {
        let message = format!("`{}` must have {} parameters", routine.name, wanted.len());
        report.error(report.line_of(routine.name), message, write);
    } else if let Some((place, name)) = routine.parameters.iter().enumerate().find(is_misplaced) {
        let message = format!("`{name}` stands where the preset passes `{}`", wanted[place]);
        report.error(name, message, write);
    }
}

fn check_helper(routine: &Routine, is_repeated: bool, is_called: bool, report: &mut Report) {
    let (name, line) = (routine.name, report.line_of(routine.name));
    let service = Service::ALL.into_iter().find(|service| service.name == name);
    let hook = nearest(name, Hook::ALL.map(Hook::name)).and_then(Hook::named);
    let unused = format!("nothing calls {}", quoted(name));
    if is_repeated {
        let message = format!("{} is defined twice, and only the last would run", quoted(name));
        report.error(line, message, "give this one another name");
    } else if is_called {
        // The user's own routine runs, whatever the preset has under that name.
    } else if service.is_some() {
        report.error(
            line,
            format!("the preset defines `{name}` itself"),
            "give yours another name",
        );
    } else if let Some(hook) = hook {
        report.error(line, unused, format!("write {}", hook.header()));
    } else if name.to_lowercase().starts_with("house") {
        report.error(line, unused, format!("write {}", Hook::ALL.map(Hook::header).join(" or ")));
    } else {
        report.warn(line, unused, "call it from a hook, with `gosub` or `sub`");
    }
}

fn check_call(outline: &Outline, step: &Step, call: &Node, report: &mut Report) {
    let (name, given) = (call.word, call.operands.len());
    let is_counted = !call.operands.iter().any(|operand| matches!(operand.form, Form::Unread));
    let is_dropped = step.command == "gosub" || step.command == name;
    let (takes, help) = match (outline.service(call), outline.by_name.get(name)) {
        (Some(service), _) => {
            if service.job == Job::Answers && is_dropped && std::ptr::eq(call, &step.values[0]) {
                let help = format!("write {}", service.call());
                report.error(name, format!("the answer of `{name}` is thrown away"), help);
            }
            (service.parameters.len(), format!("write {}", service.call()))
        }
        (None, Some(own)) => {
            let Routine { parameters, line, returns_message, .. } = &outline.routines[own[0]];
            if is_dropped && *returns_message {
                let help = format!("pass it on, as in `return sub {name} ...;`");
                report.error(name, format!("the message of `{name}` is thrown away"), help);
            }
            (parameters.len(), format!("it is defined on line {line}"))
        }
        (None, None) => {
            let known =
                outline.by_name.keys().copied().chain(Service::ALL.map(|service| service.name));
            let help = match nearest(name, known) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "define it in this file".to_owned(),
            };
            let message = format!("there is no subroutine {}", quoted(name));
            return report.error(report.line_of(name), message, help);
        }
    };
    let is_computed = |operand: &&Node| matches!(operand.form, Form::Operator | Form::Call);
    let is_statement = is_dropped && std::ptr::eq(call, &step.values[0]);
    if let Some(argument) = call.operands.iter().find(is_computed).filter(|_| is_statement) {
        let message = format!(
            "`gosub` does not work out its arguments, so `{}` is not applied",
            argument.word
        );
        report.error(argument.word, message, "put the value in a variable first, and pass that");
    } else if is_counted && given != takes {
        report.error(report.line_of(name), format!("`{name}` takes {takes} argument(s)"), help);
    }
}

/// Every variable that has a value at some time.
pub fn declared<'t>(outline: &Outline<'t>) -> BTreeSet<Variable<'t>> {
    let routines = outline.routines.iter().enumerate();
    let parameters =
        routines.flat_map(|(at, routine)| routine.parameters.iter().map(move |&name| (at, name)));
    let written = outline.steps.iter().flat_map(|step| {
        let targets = step.targets.iter().map(|name| outline.variable(step.routine, name));
        targets.filter(|(_, name)| {
            step.command != "set" && !["inc", "dec"].contains(&step.command)
                || !step.builds_on(name)
        })
    });
    parameters.chain(written).collect()
}

fn check_variables<'t>(outline: &Outline<'t>, report: &mut Report<'t>) {
    let declared = declared(outline);
    let (mut read, mut is_open, mut names_by_value) = (HashSet::new(), false, false);
    for step in &outline.steps {
        is_open |= ["include", "eval"].contains(&step.command);
        for target in &step.targets {
            // `set #piece #to;` writes a variable that is named after the piece.
            match target.strip_prefix('#').map(|name| outline.variable(step.routine, name)) {
                Some((owner, name))
                    if is_parameter(outline, owner, name) && !step.builds_on(name) =>
                {
                    names_by_value = true
                }
                Some((_, name)) => {
                    let help = format!("write `{} {name}`, since `#` only reads", step.command);
                    report.error(target, "a variable is written without its `#`", help);
                }
                None if *target == REPLACED => {
                    report.error(target, "the preset has this variable", "give yours another name")
                }
                None => is_open |= target.starts_with('{'),
            }
        }
    }
    for step in &outline.steps {
        // `=name` binds an argument of a function.
        let bound: HashSet<_> =
            step.nodes().filter_map(|node| node.word.strip_prefix('=')).collect();
        let steps_up = step.targets.iter().filter(|_| ["inc", "dec"].contains(&step.command));
        let steps_up = steps_up.map(|&name| (outline.variable(step.routine, name), name));
        for (variable @ (_, name), token) in outline.reads(step).into_iter().chain(steps_up) {
            read.insert(variable);
            let is_label_or_square = name.len() < 4 || !name.contains(char::is_lowercase);
            let is_special = name.parse::<u8>().is_ok()
                || name.contains('{')
                || names_by_value && is_label_or_square;
            if !(declared.contains(&variable) || is_open || is_special || bound.contains(name)) {
                let (message, help) = explain_unset(outline, &declared, step, variable);
                report.error(token, message, help);
            }
        }
        is_open |= step.nodes().any(|node| {
            node.word == "var" && node.operands.iter().all(|operand| !operand.is_literal())
        });
    }
    if is_open || names_by_value || report.has_error() {
        return;
    }
    check_first_values(outline, report);
    let nodes = outline.steps.iter().flat_map(Step::nodes).filter(|node| node.is_literal());
    let spoken: HashSet<&str> = nodes
        .flat_map(|node| node.word.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect();
    for step in
        outline.steps.iter().filter(|step| ["set", "push", "setelem"].contains(&step.command))
    {
        for target in &step.targets {
            let variable @ (_, name) = outline.variable(step.routine, target);
            if spoken.contains(name) || !read.insert(variable) {
                continue;
            }
            let message = format!("nothing reads {}", quoted(name));
            let others = visible(&declared, step.routine).filter(|&other| other != name);
            // A name that `my` declares is spelt alike twice, and so is no slip.
            let near = nearest(name, others).filter(|_| variable.0 == TOP);
            match near.filter(|near| !near.ends_with(|c: char| c.is_ascii_digit())) {
                Some(near) => report.error(target, message, format!("did you mean `{near}`?")),
                None => report.warn(target, message, format!("read it as `#{name}`, or remove it")),
            }
        }
    }
}

/// A variable that only another hook sets has no value until that has run.
fn check_first_values<'t>(outline: &Outline<'t>, report: &mut Report<'t>) {
    let nodes = outline.steps.iter().flat_map(Step::nodes);
    let asked =
        nodes.filter(|node| node.operator() == Some("isset")).flat_map(|node| &node.operands);
    let asked: HashSet<Variable> = asked.map(|name| (TOP, name.word)).collect();
    let at_top = Vec::from_iter(outline.steps.iter().filter(|step| step.routine == TOP));
    let at_start =
        outline.steps_from(at_top.iter().flat_map(|step| step.calls()).map(|call| call.word));
    let written = |step: &Step<'t>| {
        Vec::from_iter(step.targets.iter().map(|name| outline.variable(step.routine, name)))
    };
    let lasting: HashSet<Variable> =
        outline.steps.iter().flat_map(written).filter(|variable| variable.0 == TOP).collect();
    for hook in Hook::ALL {
        let steps = outline.steps_of(hook);
        let earlier = [&at_top, &at_start, &steps].into_iter().flatten().copied();
        let known: HashSet<Variable> =
            earlier.flat_map(written).chain(asked.iter().copied()).collect();
        // `var name` gives null for a variable that is not set, and `#name` stays a word.
        let reads = steps.iter().flat_map(|step| outline.reads(step));
        for (variable @ (_, name), token) in reads.filter(|(_, token)| token.starts_with('#')) {
            if lasting.contains(&variable) && !known.contains(&variable) {
                let help = format!(
                    "give it a first value outside any subroutine, as in `set {name} false;`"
                );
                report.error(
                    token,
                    format!("{} has no value until another hook sets it", quoted(name)),
                    help,
                );
            }
        }
    }
}

fn check_flags<'t>(outline: &Outline<'t>, report: &mut Report<'t>) {
    let raising = outline.steps.iter().filter(|step| step.command == "setflag");
    let raised = Vec::from_iter(
        raising.flat_map(Step::nodes).filter(|node| !matches!(node.form, Form::Unread)),
    );
    if raised.iter().all(|name| name.is_literal()) {
        let asks = outline
            .steps
            .iter()
            .flat_map(Step::nodes)
            .filter(|node| node.operator() == Some("flag"));
        for name in asks.flat_map(|node| &node.operands).filter(|name| name.is_literal()) {
            if raised.iter().all(|own| own.word != name.word) {
                let help = match nearest(name.word, raised.iter().map(|own| own.word)) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("set it with `setflag {};`", name.word),
                };
                report.error(
                    name.word,
                    format!("nothing sets the flag {}", quoted(name.word)),
                    help,
                );
            }
        }
    }
}

fn is_parameter(outline: &Outline, routine: usize, name: &str) -> bool {
    outline.routines[routine].parameters.contains(&name)
}

fn visible<'t>(declared: &BTreeSet<Variable<'t>>, routine: usize) -> impl Iterator<Item = &'t str> {
    let own = move |owner| declared.range((owner, "")..(owner + 1, "")).map(|variable| variable.1);
    own(routine).chain(own(TOP))
}

fn explain_unset(
    outline: &Outline,
    declared: &BTreeSet<Variable>,
    step: &Step,
    (owner, name): Variable,
) -> (String, String) {
    let shown = quoted(name);
    if owner != TOP || step.targets.contains(&name) {
        let help = format!(
            "give it a first value; one that lasts from move to move is set outside any subroutine, \
             as in `set {name} 0;`, and has no `my`"
        );
        return (format!("{shown} is read before anything has set it"), help);
    }
    let help = match (outline.routines[step.routine].hook(), name) {
        (Some(Hook::Forbids), "victim") => {
            "`space #to` is what stands on the destination".to_owned()
        }
        (Some(Hook::Effects), "victim") => "`sub HouseTaken` lists what the move takes".to_owned(),
        _ if name.contains(['=', '<', '>', '+', '-', ',']) => {
            "put a space between all tokens, and the operator first, as in `== #to d4`".to_owned()
        }
        _ => match nearest(name, visible(declared, step.routine)) {
            Some(near) => format!("did you mean `#{near}`?"),
            None if Hook::AfterMove.parameters().contains(&name) => {
                "a parameter is known only inside its own subroutine, so pass it on".to_owned()
            }
            None => match outline.routines[step.routine].parameters.join("`, `#") {
                none if none.is_empty() => {
                    "set it first; a label or a square has no `#`".to_owned()
                }
                all => format!("the parameters are `#{all}`; a label or a square has no `#`"),
            },
        },
    };
    (format!("there is no variable {shown} here"), help)
}
