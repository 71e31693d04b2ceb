//! Single tokens: literals, variables, and the names that statements write to.

use super::{Compiled, Compiler, Fragment, counted, free};
use crate::gamecode::tokens::Token;
use crate::gamecode::vocabulary::{Operator, Syntax, System, Word, is_operator};
use crate::simulator::limits;
use crate::simulator::program::{Access, Literal, Op, Slot};
use crate::simulator::value::integer;

/// The words that the site replaces by facts about the last move, wherever they stand bare.
pub fn last_move_fact(word: &str) -> Option<Operator> {
    Operator::named(word).filter(|op| {
        matches!(op, Operator::Origin | Operator::Dest | Operator::Moved | Operator::Old)
    })
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// Whether the site would replace this word, or a part of it.
pub fn is_replaced(word: &str) -> bool {
    let mut letters = word.chars();
    let marked = match (letters.next(), letters.next()) {
        (Some('#'), Some(_)) => true,
        (Some('$' | '@' | '?'), Some(second)) => second.is_alphabetic() || second == '_',
        _ => false,
    };
    marked || word.contains("{#")
}

/// A name for a new variable, subroutine or function.
pub fn new_name<'a>(token: &Token<'a>) -> Compiled<&'a str> {
    match token {
        Token::Word(word) if last_move_fact(word).is_some() => {
            Err(format!("the site replaces the word `{word}`; choose another name"))
        }
        Token::Word(word) if is_name(word) => Ok(word),
        _ => Err("expected a name made of letters, digits and `_`".to_owned()),
    }
}

fn scalar(word: &str) -> Literal {
    match word {
        "true" => Literal::Bool(true),
        "false" => Literal::Bool(false),
        "null" => Literal::Null,
        _ => key(word),
    }
}

fn key(word: &str) -> Literal {
    integer(word).map_or_else(|| Literal::Text(word.to_owned()), Literal::Int)
}

/// `a.{#b.0}.c` has the parts `a`, `{#b.0}` and `c`.
fn path(word: &str) -> Compiled<Vec<&str>> {
    let mut in_braces = false;
    let parts: Vec<&str> = word
        .split(|letter| {
            in_braces = letter == '{' || in_braces && letter != '}';
            letter == '.' && !in_braces
        })
        .collect();
    if parts.contains(&"") || parts.len() > limits::NESTING {
        return Err(format!("`{word}` is not a variable or an element of one"));
    }
    Ok(parts)
}

impl Compiler<'_> {
    /// A token that is no operator.
    pub(super) fn operand(&mut self, token: &Token) -> Compiled<Fragment> {
        match *token {
            Token::Word(word) if is_replaced(word) => self.replaced(word),
            Token::Quoted(text) if text.contains("{#") => self.interpolated(text),
            _ => {
                if matches!(token, Token::Quoted(text) if is_operator(text)) {
                    self.note(Syntax::QuotedOperator);
                }
                let literal = self.constant(token)?;
                Ok(vec![counted(self.push_literal(literal))])
            }
        }
    }

    pub(super) fn constant(&mut self, token: &Token) -> Compiled<Literal> {
        match token {
            Token::Word(word) if is_replaced(word) => Err(format!(
                "`{word}` may not be replaced here on the site; build an array with `array`"
            )),
            Token::Word(word) => Ok(scalar(word)),
            Token::Quoted(text) => {
                match text.split_whitespace().find(|word| word.starts_with('#') && word.len() > 1) {
                    Some(word) => Err(format!(
                        "`{word}` inside quotes may or may not be replaced on the site; use `join`"
                    )),
                    None if text.contains("{#") => {
                        Err("`{#name}` may not be replaced here on the site".to_owned())
                    }
                    None => Ok(Literal::Text((*text).to_owned())),
                }
            }
            Token::Group(items) if items.len() > limits::ELEMENTS => {
                Err(self.past_limit("an array is", limits::ELEMENTS, "elements"))
            }
            Token::Group(items) => {
                self.note(Syntax::ArrayLiteral);
                let places = items
                    .iter()
                    .map(|item| self.constant(item).map(|literal| self.literal(literal)));
                Ok(Literal::Array(places.collect::<Compiled<_>>()?))
            }
        }
    }

    fn replaced(&mut self, word: &str) -> Compiled<Fragment> {
        if !word.starts_with(['#', '$', '@', '?']) {
            return self.interpolated(word);
        }
        let parts = path(&word[1..])?;
        let name = parts[0];
        if !is_name(name) {
            return Err(format!("`{word}` does not name a variable; put a space after the name"));
        }
        let mut code = match word.as_bytes()[0] {
            b'#' => vec![counted(self.variable(name)?)],
            b'$' => vec![counted(Op::System(self.system(name)?))],
            sigil => {
                let (form, operator) = match sigil {
                    b'@' => (Syntax::ReadConstant, Operator::Const),
                    _ => (Syntax::ReadFlag, Operator::Flag),
                };
                self.note(form);
                vec![free(self.push_literal(key(name))), counted(Op::Apply(operator))]
            }
        };
        for part in &parts[1..] {
            self.note(Syntax::ReadElement);
            if part.contains("{#") {
                code.extend(self.key(part)?);
                code.extend([free(Op::Apply(Operator::Elem)), free(Op::NoOperator)]);
            } else {
                code.push(free(Op::Field(self.literal(key(part)))));
            }
        }
        Ok(code)
    }

    pub(super) fn system(&mut self, name: &str) -> Compiled<System> {
        let system = System::named(&format!("${name}"))
            .ok_or_else(|| format!("unknown system variable `${name}`"))?;
        self.note(system);
        Ok(system)
    }

    fn variable(&mut self, name: &str) -> Compiled<Op> {
        let is_parameter = integer(name).is_some();
        self.note(if is_parameter { Syntax::Parameter } else { Syntax::Variable });
        match self.resolve(name) {
            Slot::Local(slot) => Ok(Op::Local(slot)),
            _ if is_parameter => Err(format!("`#{name}` has a meaning only in a `def`")),
            Slot::Global(slot) if !self.after_call => Ok(Op::Global(slot)),
            _ => Err(format!(
                "the site may read `#{name}` before the subroutine to its right runs; call that in a statement of its own"
            )),
        }
    }

    /// The pieces of a token with `{#name}` in it, joined.
    fn interpolated(&mut self, text: &str) -> Compiled<Fragment> {
        self.note(Syntax::Interpolation);
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once("{#") {
            let (inner, after) = after.split_once('}').ok_or("a `{#` is never closed")?;
            if inner.contains('{') {
                return Err("braces inside braces".to_owned());
            }
            let before = self.constant(&Token::Quoted(before))?;
            pieces.extend([
                vec![free(self.push_literal(before))],
                self.replaced(&format!("#{inner}"))?,
            ]);
            rest = after;
        }
        let rest = self.constant(&Token::Quoted(rest))?;
        let mut code = vec![counted(self.push_literal(rest))];
        for piece in pieces.into_iter().rev() {
            code.extend(piece);
            code.push(free(Op::Apply(Operator::Join)));
        }
        Ok(code)
    }

    /// One part of a dotted name. Only the variables in it are evaluated.
    fn key(&mut self, part: &str) -> Compiled<Fragment> {
        if !part.contains("{#") {
            return Ok(vec![free(self.push_literal(key(part)))]);
        }
        let mut code = self.interpolated(part)?;
        code[0].cost = 0;
        // A lone `{#name}` is its value: no string needs to be built.
        match part.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')) {
            Some(inner) if !inner.contains('}') => self.replaced(inner),
            _ => Ok(code),
        }
    }

    /// Accesses what `target` names. `extra_keys` innermost keys are on the stack already.
    pub(super) fn access(
        &mut self,
        access: Access,
        target: &Token,
        extra_keys: u8,
    ) -> Compiled<Fragment> {
        let Token::Word(word) = *target else {
            return Err("expected the name of a variable".to_owned());
        };
        let mut code = Vec::new();
        let mut keys = extra_keys;
        let slot = if word.starts_with('#') {
            code = self.replaced(word)?;
            self.computed_slot()?
        } else {
            let parts = path(word)?;
            for part in parts[1..].iter().rev() {
                code.extend(self.key(part)?);
                keys += 1;
            }
            match (access, parts.len(), keys) {
                (_, 1, _) => {}
                (Access::Set, _, 1) => self.note(Syntax::WriteElement),
                (Access::Set | Access::Push, ..) => self.note(Syntax::WriteDeep),
                _ => {}
            }
            if parts[0].contains("{#") {
                code.extend(self.key(parts[0])?);
                self.computed_slot()?
            } else {
                self.resolve(new_name(&Token::Word(parts[0]))?)
            }
        };
        code.push(counted(match (access, slot, keys) {
            (Access::Set, Slot::Global(slot), 0) => Op::SetGlobal(slot),
            (Access::Set, Slot::Local(slot), 0) => Op::SetLocal(slot),
            _ => Op::Access { access, slot, keys },
        }));
        Ok(code)
    }
}
