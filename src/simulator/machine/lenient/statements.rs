//! Statements that are read as they run: what `eval` builds, and what the compiler cannot follow.

use std::collections::BTreeSet;

use super::super::{Machine, Run, check_room};
use super::term::{Meaning, Term};
use super::{lacking, php};
use crate::gamecode::tokens::{Strictness, tokenize_as};
use crate::gamecode::vocabulary::{Command, Operator, Word};
use crate::simulator::program::{Access, Lexeme};
use crate::simulator::value::Text;
use crate::simulator::{Cause, Problem, Value};

const MOVE_PREFIX: &str = "MOVE:";

impl Machine<'_> {
    /// `eval`.
    pub(super) fn execute_text(&mut self, text: &str) -> Run {
        if let Some(written) = text.trim_start().strip_prefix(MOVE_PREFIX) {
            return self.play_evaluated(written);
        }
        self.walk(text.len())?;
        let text = format!("{text}\n;");
        let tokenized = tokenize_as(Strictness::Lenient, &text, &mut BTreeSet::new())
            .map_err(|flaw| Problem::new(Cause::Wrong, format!("in `eval`, {}", flaw.message)))?;
        for statement in &tokenized.statements {
            let terms = Term::all(&Lexeme::all(&statement.tokens))?;
            self.deeper(|machine| machine.execute(&terms))?;
        }
        Ok(())
    }

    pub(super) fn execute(&mut self, terms: &[Term]) -> Run {
        use Command::*;
        let Some((first, rest)) = terms.split_first() else { return Ok(()) };
        let word = php::string(&self.replaced(first)?);
        let Some(command) = Command::named(&word) else {
            let arguments = self.plain(rest)?;
            return match self.program.subs.get(&*word) {
                Some(Some(_)) => self.call_sub(&word, arguments, false).map(drop),
                _ if &*word == MOVE_PREFIX => {
                    let written = self.words(&arguments)?;
                    self.play_evaluated(&written)
                }
                _ => self.other_command(&word, &arguments),
            };
        };
        match (command, rest) {
            (Set | Push, [target, value @ ..]) => {
                let (path, value) = (self.name(target)?, self.evaluate(value)?);
                let access = if command == Set { Access::Set } else { Access::Push };
                self.write_path(access, &path, None, value)
            }
            (SetElem, [target, key, value @ ..]) => {
                let (path, key) = (self.name(target)?, self.argument(key)?);
                let value = self.evaluate(value)?;
                self.write_path(Access::Set, &path, Some(key), value)
            }
            (Unset, targets) => targets.iter().try_for_each(|target| {
                let path = self.name(target)?;
                self.write_path(Access::Unset, &path, None, Value::Null)
            }),
            (SetSystem, [name, value @ ..]) => {
                let (name, value) = (php::string(&self.replaced(name)?), self.evaluate(value)?);
                self.write_system(name, value)
            }
            (SetConst, [name, value @ ..]) => {
                let arguments = [self.replaced(name)?, self.evaluate(value)?];
                self.obey_leniently(command, &arguments)
            }
            (Print | Eval, _) => {
                let value = self.evaluate(rest)?;
                self.obey_leniently(command, &[value])
            }
            (Def, [name, body @ ..]) => {
                let name = self.name(name)?;
                check_room(self.lenient.functions.len(), "functions")?;
                self.copy(body.len());
                self.lenient.functions.insert(name, body.into());
                Ok(())
            }
            (GoSub, [name, arguments @ ..]) => {
                let (name, arguments) = (self.name(name)?, self.plain(arguments)?);
                self.call_sub(&name, arguments, false).map(drop)
            }
            (SetLegal, _) => {
                let arguments =
                    rest.iter().map(|term| self.targets(term)).collect::<Run<Vec<_>>>()?;
                self.obey_leniently(command, &arguments)
            }
            (
                If | ElseIf | Else | EndIf | Do | Loop | For | ForEach | Next | Sub | EndSub
                | Switch | Case | Default | EndSwitch | Break | Continue | Return | Verify | My
                | Include,
                _,
            ) => Err(lacking(&format!("`{word}` inside `eval`"))),
            _ => {
                let arguments = self.plain(rest)?;
                self.obey_leniently(command, &arguments)
            }
        }
    }

    /// A name that a statement writes or calls, which may be computed.
    fn name(&mut self, term: &Term) -> Run<Text> {
        Ok(php::string(&self.replaced(term)?))
    }

    /// An argument of `setlegal`, where brackets hold either squares or an expression.
    fn targets(&mut self, term: &Term) -> Run<Value> {
        let is_data =
            |term: &Term| matches!(term.meaning, Meaning::Word | Meaning::Data | Meaning::Group(_));
        match &term.meaning {
            Meaning::Group(terms) if !terms.iter().all(is_data) => self.evaluate(terms),
            _ => self.argument(term),
        }
    }

    fn plain(&mut self, terms: &[Term]) -> Run<Vec<Value>> {
        terms.iter().map(|term| self.argument(term)).collect()
    }

    /// A plain argument is not evaluated, but its variables and the last move's facts are replaced.
    fn argument(&mut self, term: &Term) -> Run<Value> {
        use Operator::{Dest, Moved, Old, Origin};
        self.operations += 1;
        match term.meaning {
            Meaning::Operator(fact @ (Origin | Dest | Moved | Old)) => {
                self.read_system(fact.word())
            }
            _ => self.replaced(term),
        }
    }
}
