//! The user's file as routines and statements, with what each declares, writes and reads.

use std::collections::{BTreeSet, HashMap};

use super::expression::{Form, Node, Reader};
use super::interface::{Hook, Service};
use super::punctuation::first_word;
use super::report::Report;
use crate::gamecode::tokens::{Statement, Token};

/// The place in `routines` of the code outside any subroutine.
pub const TOP: usize = 0;

#[derive(Default)]
pub struct Routine<'t> {
    pub name: &'t str,
    pub line: u32,
    pub parameters: Vec<&'t str>,
    /// Its parameters, its `my` names and the variables of its loops.
    pub locals: BTreeSet<&'t str>,
    pub returns_message: bool,
}

/// One statement.
pub struct Step<'t> {
    /// Its first word.
    pub command: &'t str,
    pub routine: usize,
    /// The variables that it writes.
    pub targets: Vec<&'t str>,
    pub values: Vec<Node<'t>>,
}

/// The routine that a variable belongs to, and its name.
pub type Variable<'t> = (usize, &'t str);

pub struct Outline<'t> {
    pub routines: Vec<Routine<'t>>,
    pub steps: Vec<Step<'t>>,
    pub by_name: HashMap<&'t str, Vec<usize>>,
}

impl<'t> Step<'t> {
    pub fn nodes(&self) -> impl Iterator<Item = &Node<'t>> {
        self.values.iter().flat_map(Node::all)
    }

    pub fn calls(&self) -> impl Iterator<Item = &Node<'t>> {
        self.nodes().filter(|node| matches!(node.form, Form::Call))
    }

    /// Whether it works out what it writes from what that was.
    pub fn builds_on(&self, name: &str) -> bool {
        ["inc", "dec"].contains(&self.command)
            || self.nodes().any(|node| node.variable() == Some(name))
    }
}

impl Routine<'_> {
    pub fn hook(&self) -> Option<Hook> {
        Hook::named(self.name)
    }
}

fn words<'t>(tokens: &[Token<'t>]) -> Vec<&'t str> {
    let own = |token: &Token<'t>| match token {
        &(Token::Word(word) | Token::Quoted(word)) => vec![word],
        Token::Group(items) => words(items),
    };
    tokens.iter().flat_map(own).collect()
}

/// How many arguments each `def` with numbered ones takes.
fn functions<'t>(statements: &[Statement<'t>]) -> HashMap<&'t str, usize> {
    let function = |statement: &Statement<'t>| {
        let [Token::Word("def"), Token::Word(name), ref body @ ..] = statement.tokens[..] else {
            return None;
        };
        let number = |word: &str| word.strip_prefix('#')?.parse::<u8>().ok();
        Some((name, 1 + usize::from(words(body).into_iter().filter_map(number).max()?)))
    };
    statements.iter().filter_map(function).collect()
}

impl<'t> Outline<'t> {
    /// The blocks of `statements` must be paired.
    pub fn read(statements: &'t [Statement<'t>], report: &mut Report<'t>) -> Outline<'t> {
        let functions = functions(statements);
        let (mut routines, mut steps) = (vec![Routine::default()], Vec::new());
        let (mut routine, mut switches) = (TOP, Vec::<Node>::new());
        for statement in statements {
            let (command, rest) = (first_word(statement), &statement.tokens[1..]);
            let (first, others) = rest.split_at(rest.len().min(1));
            let mut reader =
                Reader { report, functions: &functions, around: command, operators: 0 };
            let plain = || rest.iter().map(|token| Node::of(token, command));
            let mut call = |word, arguments| {
                vec![Node { word, form: Form::Call, operands: reader.values(arguments) }]
            };
            let (targets, values) = match (command, first) {
                ("sub", _) => {
                    let mut parameters = words(rest);
                    let name = if parameters.is_empty() { command } else { parameters.remove(0) };
                    if matches!(others, [Token::Group(_), ..]) {
                        let help = "write them as in `sub HouseForbids from to piece:`";
                        report.error(name, "parameters stand in no brackets", help);
                    }
                    let locals = parameters.iter().copied().collect();
                    routine = routines.len();
                    routines.push(Routine {
                        name,
                        line: statement.line,
                        parameters,
                        locals,
                        returns_message: false,
                    });
                    continue;
                }
                ("endsub", _) => {
                    routine = TOP;
                    continue;
                }
                ("my", _) => {
                    routines[routine].locals.extend(words(rest));
                    continue;
                }
                ("static" | "local", _) => (words(rest), Vec::new()),
                ("gosub", &[Token::Word(name)]) if !name.starts_with('#') => {
                    (Vec::new(), call(name, others))
                }
                _ if command.starts_with(char::is_uppercase) && command != "MOVE" => {
                    (Vec::new(), call(command, rest))
                }
                ("for" | "foreach", _) => {
                    routines[routine].locals.extend(words(first));
                    (words(first), vec![reader.value(others)])
                }
                ("set" | "push", _) => (words(first), vec![reader.value(others)]),
                ("setelem", _) => (words(first), reader.values(others)),
                ("inc" | "dec", _) => (words(first), Vec::new()),
                ("pop", _) => (words(others), Vec::new()),
                ("def" | "setconst" | "resetconst" | "setsystem" | "do" | "loop", [_]) => {
                    (Vec::new(), vec![reader.value(others)])
                }
                ("else", [test]) => {
                    let help = "write `elseif` before a test, or `else:` alone";
                    reader.report.error(Node::of(test, command).word, "`else` takes no test", help);
                    (Vec::new(), Vec::new())
                }
                ("return", []) => (Vec::new(), Vec::new()),
                ("if" | "elseif" | "verify" | "return" | "print" | "eval" | "switch", _) => {
                    (Vec::new(), vec![reader.value(rest)])
                }
                ("case", _) => {
                    let operands = switches.last().cloned().into_iter().chain(plain()).collect();
                    (Vec::new(), vec![Node { word: command, form: Form::Operator, operands }])
                }
                _ => {
                    let operands = plain().collect();
                    (Vec::new(), vec![Node { word: command, form: Form::Unread, operands }])
                }
            };
            match command {
                "switch" => {
                    switches.extend(values.iter().filter(|value| value.operands.len() < 2).cloned())
                }
                "endswitch" => _ = switches.pop(),
                _ => {}
            }
            let is_message =
                |value: &Node| matches!(value.form, Form::Quoted) && !value.word.is_empty();
            routines[routine].returns_message |=
                command == "return" && values.iter().any(is_message);
            steps.push(Step { command, routine, targets, values });
        }
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, routine) in routines.iter().enumerate().skip(1) {
            by_name.entry(routine.name).or_default().push(index);
        }
        // A routine's name is a command too.
        for step in steps.iter_mut().filter(|step| by_name.contains_key(step.command)) {
            step.values.iter_mut().for_each(|call| call.form = Form::Call);
        }
        Outline { routines, steps, by_name }
    }

    /// What a name means in a routine. `a.key` means `a`.
    pub fn variable(&self, routine: usize, name: &'t str) -> Variable<'t> {
        let name = name.split('.').next().unwrap_or(name);
        (if self.routines[routine].locals.contains(name) { routine } else { TOP }, name)
    }

    /// The routine of the preset that a call reaches. One of the user's own hides it.
    pub fn service(&self, call: &Node) -> Option<Service> {
        let named = Service::ALL.into_iter().find(|service| service.name == call.word);
        named.filter(|_| !self.by_name.contains_key(call.word))
    }

    pub fn services(&self, step: &Step) -> Vec<Service> {
        step.calls().filter_map(|call| self.service(call)).collect()
    }

    /// The statements that can run during a hook.
    pub fn steps_of(&self, hook: Hook) -> Vec<&Step<'t>> {
        self.steps_from([hook.name()].into_iter())
    }

    /// Those that can run during these routines.
    pub fn steps_from(&self, names: impl Iterator<Item = &'t str>) -> Vec<&Step<'t>> {
        let mut callees = vec![Vec::new(); self.routines.len()];
        for step in &self.steps {
            callees[step.routine].extend(step.calls().map(|call| call.word));
        }
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(names));
        while let Some(name) = pending.pop() {
            if reached.insert(name) {
                pending.extend(
                    self.by_name
                        .get(name)
                        .into_iter()
                        .flatten()
                        .flat_map(|&routine| &callees[routine]),
                );
            }
        }
        self.steps
            .iter()
            .filter(|step| reached.contains(self.routines[step.routine].name))
            .collect()
    }

    /// The variables that a statement reads, each with its token.
    pub fn reads(&self, step: &Step<'t>) -> Vec<(Variable<'t>, &'t str)> {
        let read = |node: &Node<'t>| match (node.operator(), &node.operands[..]) {
            (Some("var"), [name]) if name.is_literal() => Some((name.word, name.word)),
            _ => node.variable().map(|name| (name, node.word)),
        };
        let named = step.nodes().filter_map(read);
        named.map(|(name, token)| (self.variable(step.routine, name), token)).collect()
    }
}
