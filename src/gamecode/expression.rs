//! Reads prefix expressions, by the number of operands that each operator takes.

use super::tokens::Token;
use super::tree::{Dialect, Expr};
use super::vocabulary::{Operator, Word, is_operator};

/// Keeps the tree shallow enough for the passes, which recurse.
const MOST_TOKENS: usize = 400;

pub fn expression(tokens: &[Token], dialect: Dialect) -> Expr {
    let mut reader = Reader { tokens, dialect };
    reader.whole().unwrap_or_else(Expr::Loose)
}

/// The arguments of a command. After `most` of them, all that is left is one more.
pub fn operands(tokens: &[Token], dialect: Dialect, most: usize) -> Vec<Expr> {
    let (mut reader, mut operands) = (Reader { tokens, dialect }, Vec::new());
    while !reader.tokens.is_empty() {
        let is_last = operands.len() == most || reader.tokens.len() > MOST_TOKENS;
        match if is_last { reader.whole() } else { reader.operand() } {
            Ok(operand) => operands.push(operand),
            Err(why) => return [operands, vec![Expr::Loose(why)]].concat(),
        }
    }
    operands
}

struct Reader<'t> {
    tokens: &'t [Token<'t>],
    dialect: Dialect,
}

impl Reader<'_> {
    fn whole(&mut self) -> Result<Expr, String> {
        if self.tokens.len() > MOST_TOKENS {
            return Err(format!("an expression of over {MOST_TOKENS} tokens"));
        }
        let mut expr = self.operand()?;
        while let Some(logic) = self.logic() {
            self.tokens = &self.tokens[1..];
            expr = Expr::Guarded(logic, Box::new([expr, self.operand()?]));
        }
        match self.tokens {
            [] => Ok(expr),
            _ => Err("an expression that leaves several values".to_owned()),
        }
    }

    fn logic(&self) -> Option<Operator> {
        match self.tokens.first()? {
            Token::Word("and") => Some(Operator::And),
            Token::Word("or") => Some(Operator::Or),
            _ => None,
        }
    }

    /// For an operator that takes all that stands to its right.
    fn rest(&mut self) -> Result<Vec<Expr>, String> {
        let mut operands = Vec::new();
        while !self.tokens.is_empty() && self.logic().is_none() {
            operands.push(self.operand()?);
        }
        Ok(operands)
    }

    fn operand(&mut self) -> Result<Expr, String> {
        let (first, rest) = self.tokens.split_first().ok_or("an operator that lacks an operand")?;
        self.tokens = rest;
        let Token::Word(word) = *first else { return Ok(datum(first)) };
        match (word, rest.first()) {
            ("sub", Some(&Token::Word(name))) if name.chars().all(char::is_alphanumeric) => {
                self.tokens = &rest[1..];
                return Ok(Expr::Call(name.to_owned(), self.rest()?));
            }
            ("sub", _) => return Err("`sub` with a name that is not plain".to_owned()),
            ("new", Some(&Token::Word(record))) if self.dialect == Dialect::Template => {
                self.tokens = &rest[1..];
                return Ok(Expr::Record(record.into(), self.rest()?.into()));
            }
            _ => {}
        }
        if let Some(operator) = Operator::named(word) {
            let operands = match operator.operands() {
                Some(count) => (0..count).map(|_| self.operand()).collect::<Result<_, _>>()?,
                None => self.rest()?,
            };
            return Ok(Expr::Apply(operator, operands));
        }
        Ok(match word.split_at_checked(1) {
            _ if is_operator(word) => return Err(format!("`{word}`")),
            _ if word.contains('{') => return Err("a `{#name}` inside a word".to_owned()),
            Some(("#", name)) => match name.split_once('.') {
                Some((name, key)) => Expr::Field(Box::new((Expr::variable(name), key.to_owned()))),
                None => Expr::variable(name),
            },
            Some(("$", name)) => Expr::System(name.to_owned()),
            _ => datum(first),
        })
    }
}

/// A token in which nothing is replaced or applied.
fn datum(token: &Token) -> Expr {
    match *token {
        Token::Group(ref items) => Expr::Array(items.iter().map(datum).collect()),
        Token::Quoted(text) => Expr::Text(text.to_owned()),
        Token::Word(word @ ("true" | "false")) => Expr::Bool(word == "true"),
        Token::Word(word) => {
            word.parse().map_or_else(|_| Expr::Word(word.to_owned()), Expr::Number)
        }
    }
}
