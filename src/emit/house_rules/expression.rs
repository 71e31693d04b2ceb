//! Reads an expression as the site runs it, from its last token to its first.
//!
//! The site takes null for a missing operand and makes a list of spare ones. Here both are errors.

use std::collections::HashMap;

use super::report::{Report, nearest};
use crate::findings::quoted;
use crate::gamecode::tokens::Token;
use crate::gamecode::vocabulary::{Operator, Word, is_operator};

/// Keeps the tree shallow. The rest of a longer expression goes unchecked.
const MOST_OPERATORS: usize = 400;
/// The operators that run a bracketed operand as code.
pub const LOGIC: [&str; 7] = ["and", "or", "nand", "nor", "not", "onlyif", "unless"];
/// Signs of other languages, and what GAME Code has for each.
const FOREIGN: [(&str, &str); 11] = [
    ("=", "=="),
    ("is", "=="),
    ("<>", "!="),
    ("=!", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("&&", "and"),
    ("||", "or"),
    ("!", "not"),
    ("AND", "and"),
    ("OR", "or"),
];

#[derive(Clone)]
pub struct Node<'t> {
    /// Its own token, which for an operator or a call is the name.
    pub word: &'t str,
    pub form: Form<'t>,
    pub operands: Vec<Node<'t>>,
}

#[derive(Clone, Copy)]
pub enum Form<'t> {
    /// A label, a square, a number or a truth.
    Bare,
    Quoted,
    Variable,
    /// Its operands are its items.
    List(&'t [Token<'t>]),
    Operator,
    Call,
    /// Tokens whose order of running is not known here.
    Unread,
}

/// The first and the last word of a token.
pub fn ends<'t>(token: &Token<'t>) -> Option<(&'t str, &'t str)> {
    match token {
        &(Token::Word(word) | Token::Quoted(word)) => Some((word, word)),
        Token::Group(items) => Some((ends(items.first()?)?.0, ends(items.last()?)?.1)),
    }
}

pub fn place<'t>(token: &Token<'t>) -> Option<&'t str> {
    ends(token).map(|(first, _)| first)
}

impl<'t> Node<'t> {
    /// `around` stands for the place of an empty list.
    pub fn of(token: &'t Token<'t>, around: &'t str) -> Node<'t> {
        let (form, operands) = match token {
            Token::Word(word) if word.starts_with('#') => (Form::Variable, Vec::new()),
            Token::Word(_) => (Form::Bare, Vec::new()),
            Token::Quoted(_) => (Form::Quoted, Vec::new()),
            Token::Group(items) => {
                (Form::List(items), items.iter().map(|item| Node::of(item, around)).collect())
            }
        };
        Node { word: place(token).unwrap_or(around), form, operands }
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.form, Form::Bare | Form::Quoted)
    }

    /// Whether it is a truth, a number or null.
    pub fn is_constant(&self) -> bool {
        matches!(self.form, Form::Bare)
            && (["true", "false", "null"].contains(&self.word) || self.word.parse::<f64>().is_ok())
    }

    pub fn operator(&self) -> Option<&'t str> {
        matches!(self.form, Form::Operator).then_some(self.word)
    }

    /// The name in `#name` and `#name.key`.
    pub fn variable(&self) -> Option<&'t str> {
        matches!(self.form, Form::Variable).then(|| self.word[1..].split('.').next())?
    }

    /// It, and all that it holds.
    pub fn all(&self) -> Vec<&Node<'t>> {
        let (mut all, mut next) = (vec![self], 0);
        while let Some(node) = all.get(next).copied() {
            all.extend(&node.operands);
            next += 1;
        }
        all
    }
}

pub struct Reader<'r, 't> {
    pub report: &'r mut Report<'t>,
    /// How many arguments each `def` takes.
    pub functions: &'r HashMap<&'t str, usize>,
    /// The first word of the statement.
    pub around: &'t str,
    pub operators: usize,
}

impl<'t> Reader<'_, 't> {
    /// The one value of these tokens.
    pub fn value(&mut self, tokens: &'t [Token<'t>]) -> Node<'t> {
        let mut values = self.values(tokens);
        if values.len() > 1 {
            self.explain_surplus(tokens, &values);
        }
        match values.pop() {
            Some(value) if values.is_empty() => value,
            _ => self.unread(tokens),
        }
    }

    /// In the order of writing. After an error, or at an operator that is not known, one `Unread`.
    pub fn values(&mut self, tokens: &'t [Token<'t>]) -> Vec<Node<'t>> {
        let (mut stack, mut guards) = (Vec::new(), Vec::new());
        for (index, token) in tokens.iter().enumerate().rev() {
            let word = match *token {
                Token::Word(word) if self.is_foreign(word) || self.lacks_space(word) => {
                    return vec![self.unread(tokens)];
                }
                Token::Word(word) if is_operator(word) || word.starts_with('=') => word,
                _ => {
                    stack.push(Node::of(token, self.around));
                    continue;
                }
            };
            self.operators += 1;
            let count = self.arity(word, &stack).filter(|_| self.operators <= MOST_OPERATORS);
            let Some(count) = count else { return vec![self.unread(tokens)] };
            let Some(kept) = stack.len().checked_sub(count) else {
                self.explain_lack(word, count, tokens, index);
                return vec![self.unread(tokens)];
            };
            let operands = stack.split_off(kept).into_iter().rev().collect();
            let node = self.applied(word, operands);
            let is_guard = LOGIC.contains(&word) && word != "not" && count == 1;
            if is_guard { guards.push(node) } else { stack.push(node) }
        }
        // In `A or B`, the right side runs first and may settle the whole.
        while let (Some(mut guard), [_]) = (guards.pop(), &stack[..]) {
            guard.operands.append(&mut stack);
            stack.push(guard);
        }
        stack.into_iter().rev().collect()
    }

    fn unread(&self, tokens: &'t [Token<'t>]) -> Node<'t> {
        let operands = tokens.iter().map(|token| Node::of(token, self.around)).collect();
        Node { word: self.around, form: Form::Unread, operands }
    }

    fn arity(&self, word: &str, stack: &[Node]) -> Option<usize> {
        let may_be_list = |node: &Node| !node.is_literal();
        Some(match (word, stack) {
            ("and" | "or" | "nand" | "nor" | "onlyif" | "unless", _) => stack.len().clamp(1, 2),
            // With a list it takes two, and otherwise all. Only the run tells which a variable is.
            ("match", [_, .., second, _]) if matches!(second.form, Form::List(_)) => 2,
            ("match", [_, .., second, _]) if may_be_list(second) => return None,
            ("match", _) => stack.len().max(2),
            ("sub", _) => stack.len().max(1),
            ("array" | "assoc" | "list" | "mergeall", _) => stack.len(),
            ("fn", [.., name]) => 1 + self.functions.get(name.word)?,
            ("ws" | "captured" | "movenum" | "turn", _) => 0,
            ("pop" | "system" | "realname" | "alias" | "remove" | "lambda" | "eval", _) => 1,
            ("equal" | "char" | "strstr" | "anytrue" | "alltrue" | "aggregate" | "filter", _) => 2,
            ("ray", _) => 3,
            ("checkleap" | "checkaleap" | "checkride" | "checkaride", _) => 4,
            ("checkhop" | "checkahop", _) => 4,
            ("checkatwostep", _) => 6,
            _ => Operator::named(word)?.operands()?,
        })
    }

    fn applied(&mut self, word: &'t str, mut operands: Vec<Node<'t>>) -> Node<'t> {
        if word == "sub" && matches!(operands[0].form, Form::Bare) {
            return Node { word: operands.remove(0).word, form: Form::Call, operands };
        }
        let code = match word {
            "anytrue" | "alltrue" | "aggregate" | "filter" | "lambda" | "eval" => 1,
            _ if LOGIC.contains(&word) || word == "cond" => operands.len(),
            _ => 0,
        };
        for operand in &mut operands[..code] {
            if let Form::List(tokens @ [_, ..]) = operand.form {
                *operand = self.value(tokens);
            }
        }
        Node { word, form: Form::Operator, operands }
    }

    fn is_foreign(&mut self, word: &'t str) -> bool {
        let Some((_, own)) = FOREIGN.iter().find(|(foreign, _)| *foreign == word) else {
            return false;
        };
        let help = match (self.around, *own) {
            ("set", "==") => "leave it out, as in `set total 0;`".to_owned(),
            (_, "and" | "or") => format!("write `{own}`, as in `== #piece Q {own} == #to d4`"),
            (_, "not") => "write `not`, as in `not == #piece Q`".to_owned(),
            _ => format!("write `{own}` before its operands, as in `{own} #to d4`"),
        };
        self.report.error(word, format!("GAME Code has no `{word}`"), help);
        true
    }

    fn lacks_space(&mut self, word: &'t str) -> bool {
        let is_name =
            |part: &str| part.starts_with(char::is_alphabetic) && !part.contains(['{', '.']);
        let help = match word.split_once('#') {
            _ if word.starts_with("==") && !is_operator(word) => "put a space after `==`",
            Some((before, _)) if is_name(before) => {
                "`#` starts a variable's name, as in `rank #to`"
            }
            _ => return false,
        };
        self.report.error(word, format!("{} is read as one word", quoted(word)), help);
        true
    }

    fn explain_lack(&mut self, word: &'t str, count: usize, tokens: &[Token], index: usize) {
        let written = |token: &Token| match *token {
            Token::Word(word) if !is_operator(word) => Some(word.to_owned()),
            Token::Quoted(text) => Some(format!("\"{text}\"")),
            _ => None,
        };
        let (before, after) = (tokens[..index].last().and_then(written), &tokens[index + 1..]);
        let is_sign = !word.starts_with(char::is_alphabetic);
        if let (Some(left), [right, ..], true) = (&before, after, is_sign) {
            let is_simple = index == 1 || matches!(tokens[index - 2], Token::Word("and" | "or"));
            let help = match written(right).filter(|_| is_simple) {
                Some(right) => format!("write {}", quoted(&format!("{word} {left} {right}"))),
                None => format!("put `{word}` first, as in `== rank #to + 1 rank #from`"),
            };
            let message = format!("`{word}` stands before its operands, and not between them");
            return self.report.error(word, message, help);
        }
        let help = match after.iter().any(|token| matches!(token, Token::Word("sub"))) {
            true => {
                "`sub` takes all that stands to its right, so put its answer in a variable \
                     first, as in `set label sub HouseAt #to;`"
            }
            false if count == 1 => "an operator stands before its operand, as in `empty #to`",
            false => "an operator stands before its operands, as in `== #piece N`",
        };
        self.report.error(word, format!("`{word}` lacks an operand; it takes {count}"), help);
    }

    /// Says why `values` are too many.
    pub fn explain_surplus(&mut self, tokens: &[Token<'t>], values: &[Node<'t>]) {
        let nodes =
            values.iter().flat_map(Node::all).filter(|node| matches!(node.form, Form::Bare));
        let is_like_operator = |word: &&str| {
            word.len() > 2 && word.chars().all(char::is_alphabetic) && !is_operator(word)
        };
        let last = tokens.last().and_then(place).map(str::as_ptr);
        let strangers =
            nodes.filter(|node| !node.is_constant() && Some(node.word.as_ptr()) != last);
        match strangers
            .map(|node| node.word)
            .filter(is_like_operator)
            .min_by_key(|word| word.as_ptr())
        {
            Some(word) => {
                let operators = Operator::ALL.iter().map(|operator| operator.word());
                let help = match (word, nearest(word, operators)) {
                    _ if word.starts_with("House") => format!("call it as `sub {word} ...`"),
                    _ if self.functions.contains_key(word) => format!("call it as `fn {word} ...`"),
                    (_, Some(near)) => format!("did you mean `{near}`?"),
                    (_, None) => "work it out with those that it does, as in \
                                  `> abs - file #to file #from 2`, or call a subroutine with `sub`"
                        .to_owned(),
                };
                let message = format!("{} is no operator that presetc knows", quoted(word));
                self.report.error(word, message, help);
            }
            None => self.report.error(
                values[values.len() - 1].word,
                "no operator takes this value",
                "compare two values as in `== #piece N`, and join tests as in \
                 `== #piece N or == #piece n`",
            ),
        }
    }
}
