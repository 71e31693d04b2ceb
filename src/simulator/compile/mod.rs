//! From tokens to instructions, with every name resolved.
//!
//! A token is kept as the value that it spells, so an array that the code runs, or the text of an
//! `eval`, is compiled just as a section is.

mod blocks;
mod expression;
mod operand;
mod statement;

use std::rc::Rc;

use super::policy::Policy;
use super::program::{Instruction, Names, Op, Program, Routine, Scope, Site, Symbols};
use super::value::{Text, integer};
use super::{Cause, Code, Fault, Problem, Value, limits};
use crate::gamecode::tokens::{Strictness, Token, tokenize_as};
use blocks::Block;
pub use expression::{is_code, script};
pub use statement::evaluated;

type Compiled<T = ()> = Result<T, Problem>;

/// Writes the instructions of expressions, and of statements that open no block.
struct Emitter<'a> {
    symbols: &'a Symbols,
    code: &'a mut Vec<Instruction>,
    site: Site,
}

impl Emitter<'_> {
    /// Returns the instruction's place.
    fn emit(&mut self, cost: u32, op: Op) -> usize {
        self.code.push(Instruction { op, cost, site: self.site });
        self.code.len() - 1
    }
}

/// Follows the blocks and includes of a whole program.
struct Compiler<'a> {
    program: Program,
    naming: &'a dyn Fn(&str) -> String,
    includes: &'a [(&'a str, &'a str)],
    code_bytes: usize,
    site: Site,
    routine: usize,
    blocks: Vec<Block>,
}

fn value(token: &Token) -> Compiled<Value> {
    Ok(match *token {
        Token::Word("true") => Value::True,
        Token::Word("false") => Value::False,
        Token::Word("null") => Value::Null,
        Token::Word(word) => integer(word).map_or_else(|| Value::text(word), Value::Int),
        Token::Quoted(text) => Value::Text(Text::quoted(text)),
        Token::Group(ref items) => Value::list(items.iter().map(value).collect::<Compiled<_>>()?)?,
    })
}

/// The token, if it is a word outside quotes.
fn word(token: &Value) -> Option<&Text> {
    match token {
        Value::Text(text) if !text.is_quoted() => Some(text),
        _ => None,
    }
}

/// Its line and its tokens.
type Statement = (u32, Vec<Value>);

/// An error has its line too.
fn statements(text: &str, policy: Policy) -> Result<Vec<Statement>, (u32, Problem)> {
    let tokenized = tokenize_as(policy.0, text, &mut Default::default()).map_err(|flaw| {
        let cause = if flaw.is_limit { Cause::Limit } else { Cause::Wrong };
        (flaw.line, Problem::new(cause, flaw.message))
    })?;
    let mut statements: Vec<Statement> = Vec::new();
    let mut follows_prefix = false;
    for statement in &tokenized.statements {
        let tokens = statement.tokens.iter().map(value).collect::<Compiled<Vec<_>>>();
        let tokens = tokens.map_err(|problem| (statement.line, problem))?;
        match statements.last_mut() {
            // The colon of `MOVE:` ends no statement.
            Some((_, prefix)) if follows_prefix => prefix.extend(tokens),
            _ => statements.push((statement.line, tokens)),
        }
        follows_prefix =
            matches!(statement.tokens[..], [Token::Word("MOVE")]) && statement.ends_in_colon;
    }
    Ok(statements)
}

pub fn program(
    code: &Code,
    includes: &[(&str, &str)],
    strictness: Strictness,
    naming: &dyn Fn(&str) -> String,
) -> Result<Program, Fault> {
    let fields = [
        ("Pre-Game", &code.pre_game),
        ("Post-Move 1", &code.post_move_1),
        ("Post-Move 2", &code.post_move_2),
        ("Game-End 1", &code.game_end_1),
        ("Game-End 2", &code.game_end_2),
    ];
    let policy = Policy(strictness);
    let (globals, subs) = (Names::default(), Names::default());
    let program = Program {
        code: Vec::new(),
        origins: vec![("Pre-Game".into(), 0)],
        routines: fields
            .map(|(name, _)| Routine { name: name.into(), ..Routine::default() })
            .into(),
        definitions: Vec::new(),
        symbols: Symbols { policy, globals, subs, bindings: Vec::new() },
        scripts: Default::default(),
        do_not_include_moves: code.do_not_include_moves,
    };
    let (site, blocks) = (Site::default(), Vec::new());
    let mut compiler =
        Compiler { program, naming, includes, code_bytes: 0, site, routine: 0, blocks };
    for (routine, (name, text)) in fields.into_iter().enumerate() {
        if (routine == 0 || policy.is_strict()) && text.trim_start().starts_with("//") {
            let line =
                text[..text.len() - text.trim_start().len()].matches('\n').count() as u32 + 1;
            let message = "a comment as the first line may be a syntax error on the site";
            return Err(Fault::new(&naming(name), line, message));
        }
        (compiler.routine, compiler.site.scope) = (routine, Scope::default());
        compiler.program.routines[routine].entry = compiler.program.code.len();
        compiler.section(name, text, 0)?;
        compiler.emit(0, Op::Return { with_value: false });
    }
    Ok(compiler.program)
}

impl Compiler<'_> {
    /// `depth` includes enclose it.
    fn section(&mut self, name: &str, text: &str, depth: usize) -> Result<(), Fault> {
        let name: Rc<str> = (self.naming)(name).into();
        self.code_bytes += text.len();
        if self.code_bytes > limits::CODE_BYTES {
            return Err(limits::passed("the code is", limits::CODE_BYTES, "bytes").at(&name, 0));
        }
        let outer_blocks = self.blocks.len();
        let statements = statements(text, self.policy());
        for (line, tokens) in statements.map_err(|(line, problem)| problem.at(&name, line))? {
            self.site.statement = self.program.origins.len() as u32;
            self.program.origins.push((name.clone(), line));
            let placed = |problem: Problem| problem.at(&name, line);
            match &tokens[..] {
                [Value::Text(first), Value::Text(file)] if &**first == "include" => {
                    self.emit(1, Op::Nothing);
                    self.section(file, self.included(file, depth).map_err(placed)?, depth + 1)?;
                }
                _ => self.statement(&tokens).map_err(placed)?,
            }
        }
        match self.blocks.get(outer_blocks..).and_then(<[Block]>::last) {
            Some(block) => {
                let line = self.program.origins[block.site.statement as usize].1;
                Err(Fault::new(&name, line, format!("this block lacks its `{}`", block.closer())))
            }
            None => Ok(()),
        }
    }

    fn policy(&self) -> Policy {
        self.program.symbols.policy
    }

    fn emitter(&mut self) -> Emitter<'_> {
        Emitter { symbols: &self.program.symbols, code: &mut self.program.code, site: self.site }
    }

    fn emit(&mut self, cost: u32, op: Op) -> usize {
        self.emitter().emit(cost, op)
    }
}

impl<'a> Compiler<'a> {
    fn included(&self, file: &str, depth: usize) -> Compiled<&'a str> {
        let lacks = || format!("the simulator has no include named `{file}`");
        match self.includes.iter().find(|(name, _)| *name == file) {
            None => self.policy().doubt(lacks).and(Err(Problem::new(Cause::Lacking, lacks()))),
            Some(_) if depth == limits::NESTING => {
                Err(limits::passed("includes are nested", limits::NESTING, "levels"))
            }
            Some((_, text)) => Ok(text),
        }
    }
}
