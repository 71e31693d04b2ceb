//! From tokens to the tree. What the tree has no form for is kept as `Loose`, so that anybody's
//! code can be read and checked.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::vec::IntoIter;

use super::expression::{expression, operands};
use super::flaw::Flaw;
use super::tokens::{self, Comment, Token};
use super::tree::{
    Arm, Block, Class, Declaration, Dialect, Expr, Kind, Origin, Routine, Statement,
};
use super::vocabulary::{Command, Word};

/// The limit on blocks inside blocks.
const DEPTH: usize = 100;
/// That of a hook which states none.
const USUAL_RANK: i64 = 50;

pub fn parse(file: &'static str, text: &str, dialect: Dialect) -> Result<Block, Flaw> {
    let tokens::Tokenized { statements, comments } = tokens::tokenize(text, &mut BTreeSet::new())?;
    let (statements, comments) = (statements.into_iter(), comments.into_iter().peekable());
    let mut parser = Parser { file, dialect, statements, comments, place: 0, depth: 0 };
    let (block, closer) = parser.block()?;
    match closer {
        Some(closer) => Err(Flaw::new(closer.line, format!("`{}` closes nothing", word(&closer)))),
        None => Ok(block),
    }
}

type Tokens<'a> = tokens::Statement<'a>;

struct Parser<'a> {
    file: &'static str,
    dialect: Dialect,
    statements: IntoIter<Tokens<'a>>,
    comments: Peekable<IntoIter<Comment<'a>>>,
    /// How many statements have been read.
    place: usize,
    depth: usize,
}

fn word<'a>(statement: &Tokens<'a>) -> &'a str {
    match statement.tokens[0] {
        Token::Word(word) => word,
        _ => "",
    }
}

/// The tokens as names, if each is a plain one.
fn names(tokens: &[Token]) -> Option<Vec<String>> {
    let name = |token: &Token| match token {
        Token::Word(word) if word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
            Some((*word).to_owned())
        }
        _ => None,
    };
    tokens.iter().map(name).collect()
}

impl<'a> Parser<'a> {
    /// The statements up to one that closes a block, and that one.
    fn block(&mut self) -> Result<(Block, Option<Tokens<'a>>), Flaw> {
        const CLOSERS: [&str; 8] =
            ["elseif", "else", "endif", "loop", "next", "endsub", "endswitch", "endhook"];
        let mut block = Block::new();
        loop {
            let tokens = self.statements.next();
            let comments =
                self.comments_above(tokens.as_ref().map(|tokens| tokens.line), &mut block);
            let Some(tokens) = tokens else { return Ok((block, None)) };
            self.place += 1;
            let remark = self
                .comments
                .next_if(|comment| comment.place == self.place && comment.line == tokens.line);
            if CLOSERS.contains(&word(&tokens)) {
                return Ok((block, Some(tokens)));
            }
            let origin = Origin { file: self.file, line: tokens.line };
            let remark = remark.map(|comment| comment.text.trim().to_owned());
            block.push(Statement { kind: self.statement(&tokens)?, origin, comments, remark });
        }
    }

    /// Those that touch the statement on `line`. The others go to `block` as paragraphs.
    fn comments_above(&mut self, line: Option<u32>, block: &mut Block) -> Vec<String> {
        let mut lines = Vec::new();
        while let Some(comment) = self.comments.next_if(|comment| comment.place <= self.place) {
            lines.push(comment.text.strip_prefix(' ').unwrap_or(comment.text).to_owned());
            let next = self
                .comments
                .peek()
                .filter(|comment| comment.place <= self.place)
                .map(|comment| comment.line);
            if next.or(line).is_none_or(|next| next > comment.line + 1) {
                let origin = Origin { file: self.file, line: comment.line };
                let comments = std::mem::take(&mut lines);
                block.push(Statement { comments, ..Statement::new(Kind::Paragraph, origin) });
            }
        }
        lines
    }

    /// The block that `opener` opens, and the one of `closers` that ends it.
    fn body(&mut self, opener: &Tokens, closers: &[&str]) -> Result<(Block, Tokens<'a>), Flaw> {
        self.depth += 1;
        if self.depth > DEPTH {
            return Err(Flaw::new(opener.line, format!("blocks are nested past {DEPTH} levels")));
        }
        let (block, closer) = self.block()?;
        self.depth -= 1;
        let lacking = format!("this `{}` lacks its `{}`", word(opener), closers[closers.len() - 1]);
        let closer = closer.filter(|closer| closers.contains(&word(closer)));
        Ok((block, closer.ok_or_else(|| Flaw::new(opener.line, lacking))?))
    }

    fn statement(&mut self, tokens: &Tokens<'a>) -> Result<Kind, Flaw> {
        let (first, rest, dialect) = (word(tokens), &tokens.tokens[1..], self.dialect);
        let name = rest.get(..1).and_then(names).map(|mut names| names.remove(0));
        let value = || expression(rest.get(1..).unwrap_or_default(), dialect);
        let loose = |form: &str, body| Kind::Loose(form.to_owned(), body);
        Ok(match (first, name) {
            ("if", _) => self.conditional(tokens)?,
            ("do", form) => match (self.body(tokens, &["loop"])?, form.as_deref()) {
                ((body, closer), Some("while")) if closer.tokens.len() == 1 => {
                    Kind::While(value(), body)
                }
                ((body, _), _) => loose("a loop other than `do while`", body),
            },
            ("for" | "foreach", name) => match (self.body(tokens, &["next"])?.0, name) {
                (body, Some(name)) => Kind::ForEach(name, value(), body),
                (body, None) => loose("a loop over keys and values", body),
            },
            ("switch", _) => loose("`switch`", self.body(tokens, &["endswitch"])?.0),
            ("sub", _) => match (self.body(tokens, &["endsub"])?.0, names(rest)) {
                (body, Some(mut parameters)) if !parameters.is_empty() => {
                    Kind::Sub(Routine { name: parameters.remove(0), parameters, body })
                }
                (body, _) => loose("a subroutine without plain names", body),
            },
            ("set", Some(name)) => Kind::Set(name, value()),
            ("push", Some(name)) => Kind::Push(name, value()),
            ("def", Some(name)) => Kind::Def(name, value()),
            ("setelem", Some(name)) => {
                let mut operands = operands(&rest[1..], dialect, 1).into_iter();
                let mut next = || operands.next().unwrap_or(Expr::Loose("nothing".to_owned()));
                Kind::SetElem(name, next(), next())
            }
            ("gosub", Some(name)) => Kind::GoSub(name, operands(&rest[1..], dialect, usize::MAX)),
            ("set" | "push" | "def" | "setelem" | "gosub", None) => {
                loose(&format!("`{first}` with a name that is not plain"), Block::new())
            }
            ("my", _) if let Some(names) = names(rest) => Kind::My(names),
            ("return", _) => Kind::Return((!rest.is_empty()).then(|| expression(rest, dialect))),
            ("hook", Some(name)) if dialect == Dialect::Template => {
                let rank = match value() {
                    _ if rest.len() == 1 => USUAL_RANK,
                    Expr::Number(rank) => rank,
                    _ => return Err(Flaw::new(tokens.line, "the rank of a hook is a number")),
                };
                Kind::Hook { phase: name, rank, body: self.body(tokens, &["endhook"])?.0 }
            }
            (_, Some(name)) if let Some(kind) = self.declaration(first, name.clone(), rest) => kind,
            _ => match Command::named(first) {
                Some(command) => Kind::Command(command, operands(rest, dialect, usize::MAX)),
                None => Kind::Unknown(first.to_owned()),
            },
        })
    }

    fn declaration(&self, first: &str, name: String, rest: &[Token]) -> Option<Kind> {
        let class = match first {
            _ if self.dialect == Dialect::Site => return None,
            "phase" => {
                return Some(Kind::Phase(name, operands(&rest[1..], self.dialect, usize::MAX)));
            }
            "optional" => return Some(Kind::Optional(names(rest)?)),
            "unpack" => return Some(Kind::Unpack(name)),
            "record" | "field" => {
                let (fields, are_implied) = (names(&rest[1..])?, first == "field");
                return Some(Kind::Fields { record: name, fields, are_implied });
            }
            "global" => Class::Global,
            "const" => Class::Const,
            "mask" => Class::Mask,
            _ => return None,
        };
        let value = (rest.len() > 1).then(|| expression(&rest[1..], self.dialect).into());
        Some(Kind::Declare(Declaration { class, name, value }))
    }

    fn conditional(&mut self, opener: &Tokens<'a>) -> Result<Kind, Flaw> {
        let mut arms = Vec::new();
        let (mut test, mut line) = (expression(&opener.tokens[1..], self.dialect), opener.line);
        loop {
            let (body, closer) = self.body(opener, &["elseif", "else", "endif"])?;
            arms.push(Arm { test, body, line });
            match word(&closer) {
                "elseif" => {
                    (test, line) = (expression(&closer.tokens[1..], self.dialect), closer.line)
                }
                "else" => return Ok(Kind::If(arms, self.body(opener, &["endif"])?.0)),
                _ => return Ok(Kind::If(arms, Block::new())),
            }
        }
    }
}
