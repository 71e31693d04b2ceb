//! The checks of single statements and expressions.

use std::collections::{HashMap, HashSet};

use super::subset::{COMMANDS, OPERATORS, Unportable};
use crate::gamecode::tree::{Block, Class, Expr, Kind, Origin, Statement, is_private, walk};
use crate::gamecode::vocabulary::{Command, Operator, Word, is_operator};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Number,
    Text,
    Array,
}

#[derive(Default)]
struct Checker {
    /// What each variable is seen to hold. `None` if that differs from place to place.
    types: HashMap<String, Option<Type>>,
    /// The variables that are ever given a value other than a result of arithmetic.
    may_be_strings: HashSet<String>,
    globals: HashSet<String>,
    /// The arrays that an enclosing `if` has found not to be empty.
    counted: Vec<String>,
    origin: Origin,
    found: Vec<Unportable>,
}

pub fn check(fields: &mut [Block]) -> Vec<Unportable> {
    let mut checker = Checker::default();
    for statement in fields.iter_mut().take(1).flatten() {
        match &statement.kind {
            Kind::Set(name, _) => _ = checker.globals.insert(name.clone()),
            Kind::Declare(declared) => _ = checker.globals.insert(declared.name.clone()),
            _ => {}
        }
    }
    fields
        .iter_mut()
        .for_each(|field| walk(field, &mut |statement| checker.learn(&mut statement.kind)));
    fields.iter_mut().for_each(|field| checker.block(field));
    checker.found
}

impl Checker {
    fn report(&mut self, reason: impl Into<String>) {
        self.found.push(Unportable { origin: self.origin, reason: reason.into() });
    }

    fn outside(&mut self, form: &str) {
        self.report(format!("{form} is outside the portable subset"));
    }

    fn type_of(&self, expr: &Expr) -> Option<Type> {
        use Operator::*;
        match expr {
            Expr::Number(_) => Some(Type::Number),
            Expr::Word(_) | Expr::Text(_) => Some(Type::Text),
            Expr::Apply(Join | Chr | Trim | ThisMove | Space, _) => Some(Type::Text),
            Expr::Array(_) | Expr::Apply(Array | Explode | Spaces, _) => Some(Type::Array),
            Expr::Variable(name) => *self.types.get(name)?,
            _ => expr.is_arithmetic().then_some(Type::Number),
        }
    }

    fn learn(&mut self, kind: &mut Kind) {
        let (name, held, is_number) = match &*kind {
            // A copy is taken to hold what its variable does elsewhere.
            Kind::Set(name, Expr::Variable(_)) => {
                self.may_be_strings.insert(name.clone());
                return;
            }
            Kind::Set(name, value) => (name, self.type_of(value), value.is_arithmetic()),
            Kind::Push(name, _) | Kind::SetElem(name, ..) => (name, Some(Type::Array), false),
            Kind::Declare(declared) => {
                let held = declared.value.as_ref().and_then(|given| self.type_of(&given.data));
                (&declared.name, held, declared.class == Class::Mask)
            }
            _ => return,
        };
        let known = self.types.entry(name.clone()).or_insert(held);
        if *known != held {
            *known = None;
        }
        if !is_number {
            self.may_be_strings.insert(name.clone());
        }
    }

    fn block(&mut self, block: &mut Block) {
        block.iter_mut().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, Statement { kind, origin, comments, remark }: &mut Statement) {
        self.origin = *origin;
        if comments
            .iter()
            .chain(&*remark)
            .any(|comment| comment.contains([';', ':', '"', '(', ')']))
        {
            self.report("the site may read `;`, `:`, quotes and brackets in a comment as code");
        }
        let is_loop = matches!(kind, Kind::ForEach(..));
        if let Some(name) = kind.target().filter(|name| !is_private(name)) {
            if is_loop {
                self.report(format!(
                    "the loop may overwrite another `{name}`; declare it with `my` in a subroutine"
                ));
            } else if !self.globals.contains(name) {
                self.report(format!("`{name}` may be lost when its block ends; set it first outside any block, or declare it with `my`"));
            }
        }
        match kind {
            Kind::Unknown(word) => self.outside(&format!("`{word}`")),
            Kind::Loose(form, _) => self.outside(form),
            Kind::Declare(declared) => {
                declared.value.iter_mut().for_each(|given| self.whole(&mut given.data))
            }
            Kind::Set(_, Expr::Apply(Operator::Chr, _)) => self.report(
                "a variable that holds a sign may act as an operator; write `chr` where it is used",
            ),
            Kind::Push(_, argument) | Kind::SetElem(_, argument, _) => {
                self.plain(std::slice::from_ref(argument))
            }
            Kind::ForEach(_, Expr::Array(_), _) => {}
            Kind::ForEach(_, list, _) => self.plain(std::slice::from_ref(list)),
            Kind::GoSub(_, arguments) => self.plain(arguments),
            Kind::Command(command, arguments) => self.command(*command, arguments),
            Kind::While(test, _) => self.test(test),
            _ => {}
        }
        if let Kind::If(arms, otherwise) = kind {
            for arm in arms {
                self.origin = Origin { line: arm.line, ..*origin };
                self.test(&arm.test);
                self.whole(&mut arm.test);
                let outer = self.counted.len();
                if let Expr::Apply(Operator::Count, operands) = &arm.test {
                    self.counted.push(operands[0].to_string());
                }
                self.block(&mut arm.body);
                self.counted.truncate(outer);
            }
            return self.block(otherwise);
        }
        kind.expressions().into_iter().for_each(|expr| self.whole(expr));
        kind.blocks().into_iter().for_each(|block| self.block(block));
    }

    fn command(&mut self, command: Command, arguments: &[Expr]) {
        if !COMMANDS.contains(&command) {
            return self.outside(&format!("`{}`", command.word()));
        }
        self.plain(arguments);
        let may_be_empty = |argument: &Expr| {
            self.type_of(argument) == Some(Type::Array)
                && !self.counted.contains(&argument.to_string())
        };
        if command == Command::SetLegal && arguments.iter().any(may_be_empty) {
            self.report("`setlegal` may refuse an empty array; test its `count` first");
        }
    }

    fn plain(&mut self, arguments: &[Expr]) {
        if !arguments.iter().all(Expr::is_plain) {
            self.report(
                "the site may take only a plain argument here; put the value in a variable first",
            );
        }
    }

    fn test(&mut self, test: &Expr) {
        if self.type_of(test) == Some(Type::Array) {
            self.report("a test may run an array as code; test its `count`");
        }
    }

    fn whole(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Call(_, arguments) => {
                self.plain(arguments);
                arguments.iter_mut().for_each(|argument| self.expression(argument));
            }
            _ => self.expression(expr),
        }
    }

    fn expression(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Loose(form) => self.outside(form),
            Expr::Field(_) => self.report("`#name.key` may read nothing; use `elem`"),
            Expr::Call(..) => self.report("a `sub` call must be the whole expression"),
            Expr::Guarded(_, sides) => sides.iter().for_each(|side| self.test(side)),
            Expr::Array(items) if items.iter().any(|item| matches!(item, Expr::Bool(_))) => {
                self.report("`true` and `false` may be text in an array; use 1 and 0")
            }
            Expr::Array(items) if items.contains(&Expr::EMPTY) => {
                self.report("`()` may be left out of an array; write 0, and fill it in afterwards")
            }
            Expr::Word(word) if is_operator(word) || word.starts_with('#') => {
                self.report(format!("the value `{word}` may be applied or replaced"))
            }
            Expr::Text(text)
                if is_operator(text)
                    || text.trim().len() < 2 && !text.contains(char::is_alphanumeric) =>
            {
                self.report(format!("the quotes of \"{text}\" may be lost; use `chr` for a sign"))
            }
            Expr::Text(text) if text.contains([';', '{']) || text.contains("//") => {
                self.report("`;`, `{` and `//` may not be safe in quotes; use `chr`")
            }
            Expr::Apply(operator, operands) => self.application(*operator, operands),
            _ => {}
        }
        expr.operands().iter_mut().for_each(|operand| self.expression(operand));
    }

    fn application(&mut self, operator: Operator, operands: &[Expr]) {
        use Operator::*;
        let is_number = |operand: &Expr| match operand {
            Expr::Variable(name) => {
                self.types.contains_key(name) && !self.may_be_strings.contains(name)
            }
            _ => operand.is_arithmetic(),
        };
        let has_raw_move =
            operands.iter().any(|operand| matches!(operand, Expr::Apply(ThisMove, _)));
        let splits_parts = operator == Explode && operands[0] == Expr::Apply(Chr, vec![59.into()]);
        match (operator, operands) {
            _ if !OPERATORS.contains(&operator) => self.outside(&format!("`{}`", operator.word())),
            _ if has_raw_move && operator != Trim && !splits_parts => self.report(
                "`thismove` may come with other spacing; `trim` it, or split it at `chr 59`",
            ),
            (BitAnd, _) if !operands.iter().any(is_number) => self.report(
                "`&` may work on the bytes of two strings; make one operand a result of arithmetic",
            ),
            (Equal | Unequal, [first, second])
                if self.type_of(first).zip(self.type_of(second)).is_some_and(|(a, b)| a != b) =>
            {
                self.report("how the site compares unlike types is unknown")
            }
            (Not | Cond, [test, ..]) => self.test(test),
            (OnBoard, [Expr::Apply(Where, _)]) => {
                self.report("`onboard` may be true for a missing square; look it up in a table")
            }
            _ => {}
        }
    }
}
