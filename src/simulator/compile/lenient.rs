//! What the lenient mode adds: code that the compiler cannot follow is kept as tokens, which the
//! machine reads as it runs.

use super::{Compiled, Compiler, Fragment, counted, free};
use crate::gamecode::tokens::{Statement, Token};
use crate::gamecode::vocabulary::{Command, Word};
use crate::simulator::Cause;
use crate::simulator::program::{Lexeme, Op};

impl Compiler<'_> {
    /// Returns the file to include, if the statement asks for one.
    pub(super) fn lenient_statement<'t>(
        &mut self,
        statement: &'t Statement<'t>,
    ) -> Compiled<Option<&'t str>> {
        use Command::*;
        let tokens = &statement.tokens[..];
        let (word, rest) = match tokens {
            [Token::Word(word), rest @ ..] => (*word, rest),
            _ => ("", tokens),
        };
        if std::mem::take(&mut self.after_move_prefix) {
            let prefix = std::iter::once(Lexeme::Word("MOVE:".to_owned()));
            self.defer_statement(prefix.chain(Lexeme::all(tokens)).collect());
            return Ok(None);
        }
        match (Command::named(word), word) {
            (_, "MOVE") if rest.is_empty() && statement.ends_in_colon => {
                self.after_move_prefix = true;
            }
            (Some(My), _) | (_, "static") => self.declare_all(word, rest)?,
            (Some(closer @ (EndIf | Next | EndSub | EndSwitch)), _) => {
                self.block_statement(closer, &[])?;
            }
            (
                Some(
                    If | ElseIf | Else | Do | Loop | For | ForEach | Sub | Switch | Case | Default
                    | Break | Continue | Return | Verify | Include,
                ),
                _,
            ) => return self.statement(statement),
            // These hold code that needs the variables by name.
            (Some(command), _)
                if !matches!(command, Def | Eval)
                    && (command != SetLegal
                        || !rest.iter().any(|it| matches!(it, Token::Group(_))))
                    && self.statement(statement).is_ok() => {}
            _ => self.defer_statement(Lexeme::all(tokens)),
        }
        Ok(None)
    }

    /// `my` and `static`. A static variable is a global that only its subroutine can name.
    fn declare_all(&mut self, command: &str, names: &[Token]) -> Compiled {
        self.emit(counted(Op::Nothing));
        for name in names {
            let name = match name {
                Token::Word(name) if name.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                    name
                }
                _ => {
                    self.cause = Cause::Lacking;
                    return Err(format!("the simulator has `{command}` with names only"));
                }
            };
            if command == "my" {
                let slot = self.declare(name)?;
                self.emit(free(Op::Declare(slot)));
            } else {
                let hidden = format!("{name} of routine {}", self.routine);
                let slot = self.program.globals.insert_full(hidden).0 as u32;
                self.program.routines[self.routine].statics.insert((*name).to_owned(), slot);
            }
        }
        Ok(())
    }

    fn defer_statement(&mut self, tokens: Vec<Lexeme>) {
        let (tokens, scope) = (self.defer(tokens), self.scope());
        self.emit(counted(Op::Execute { tokens, scope }));
    }

    pub(super) fn defer_expression(&mut self, tokens: &[Token]) -> Fragment {
        let (tokens, scope) = (self.defer(Lexeme::all(tokens)), self.scope());
        vec![free(Op::Evaluate { tokens, scope })]
    }

    fn defer(&mut self, tokens: Vec<Lexeme>) -> u32 {
        self.program.deferred.push(tokens);
        self.program.deferred.len() as u32 - 1
    }
}
