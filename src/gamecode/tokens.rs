//! From a section's text to statements made of tokens.

use std::collections::BTreeSet;

use pest::Parser;
use pest::error::LineColLocation;

use super::flaw::Flaw;
use super::vocabulary::{Construct, Syntax, Word};

/// The limit on brackets inside brackets.
pub const NESTING: usize = 16;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/gamecode.pest"]
struct Grammar;

#[derive(Debug)]
pub enum Token<'a> {
    Word(&'a str),
    Quoted(&'a str),
    Group(Vec<Token<'a>>),
}

pub struct Statement<'a> {
    pub line: u32,
    pub tokens: Vec<Token<'a>>,
    pub ends_in_colon: bool,
}

pub struct Comment<'a> {
    pub line: u32,
    /// What follows the slashes.
    pub text: &'a str,
    /// How many statements end before it.
    pub place: usize,
    pub is_in_array: bool,
    /// It starts in the first column.
    pub is_at_margin: bool,
}

pub struct Tokenized<'a> {
    pub statements: Vec<Statement<'a>>,
    pub comments: Vec<Comment<'a>>,
}

/// Whether code may lean on all that the site is said to allow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    #[default]
    Strict,
    Lenient,
}

/// Also adds the lexical forms that it meets to `used`.
pub fn tokenize<'a>(text: &'a str, used: &mut BTreeSet<Construct>) -> Result<Tokenized<'a>, Flaw> {
    tokenize_as(Strictness::Strict, text, used)
}

pub fn tokenize_as<'a>(
    strictness: Strictness,
    text: &'a str,
    used: &mut BTreeSet<Construct>,
) -> Result<Tokenized<'a>, Flaw> {
    let is_strict = strictness == Strictness::Strict;
    let pairs = Grammar::parse(Rule::program, text).map_err(|error| {
        let (LineColLocation::Pos((line, _)) | LineColLocation::Span((line, _), _)) =
            error.line_col;
        Flaw::new(
            line as u32,
            "a string is never closed, or a control character stands in the code",
        )
    })?;
    let (mut statements, mut comments) = (Vec::new(), Vec::new());
    let mut tokens = Vec::new();
    let mut enclosing: Vec<Vec<Token>> = Vec::new();
    let (mut line, mut first_line, mut counted, mut operand_end) = (1, 1, 0, None);
    for pair in pairs.flatten().skip(1) {
        let (rule, span) = (pair.as_rule(), pair.as_span());
        let spelling = span.as_str();
        line += text.as_bytes()[counted..span.start()].iter().filter(|&&byte| byte == b'\n').count()
            as u32;
        counted = span.start();
        let between_statements = tokens.is_empty() && enclosing.is_empty();
        if between_statements {
            first_line = line;
        }
        let fail = |message: &str| Err(Flaw::new(line, message));
        let mut note = |form: Syntax, applies: bool| applies && used.insert(form.construct());
        if matches!(rule, Rule::word | Rule::string | Rule::open)
            && operand_end == Some(span.start())
            && is_strict
        {
            return fail("put a space between two tokens");
        }
        operand_end = matches!(rule, Rule::word | Rule::string | Rule::close).then_some(span.end());
        match rule {
            Rule::word if is_strict && spelling.contains('"') => {
                return fail("a quote inside a word; put a space before it");
            }
            Rule::word => tokens.push(Token::Word(spelling)),
            Rule::string => {
                note(Syntax::Quotes, true);
                note(Syntax::QuotedSemicolon, spelling.contains(';'));
                note(Syntax::QuotedSlashes, spelling.contains("//"));
                tokens.push(Token::Quoted(&spelling[1..spelling.len() - 1]));
            }
            Rule::open if enclosing.len() == NESTING => {
                let message = format!("brackets are nested past the limit of {NESTING} levels");
                return Err(Flaw { is_limit: true, ..Flaw::new(line, message) });
            }
            Rule::open => enclosing.push(std::mem::take(&mut tokens)),
            Rule::close => {
                let Some(outer) = enclosing.pop() else { return fail("this `)` closes nothing") };
                let group = std::mem::replace(&mut tokens, outer);
                tokens.push(Token::Group(group));
            }
            Rule::comment if is_strict && !between_statements && enclosing.is_empty() => {
                return fail("a comment inside a statement; is a `;` missing before it?");
            }
            Rule::comment => {
                note(Syntax::Comment, true);
                note(Syntax::CommentInArray, !enclosing.is_empty());
                note(Syntax::CommentPunctuation, spelling.contains([';', ':', '"', '(', ')']));
                comments.push(Comment {
                    line,
                    text: &spelling[2..],
                    place: statements.len(),
                    is_in_array: !enclosing.is_empty(),
                    is_at_margin: text[..span.start()]
                        .bytes()
                        .last()
                        .is_none_or(|byte| byte == b'\n'),
                });
            }
            _ if !enclosing.is_empty() => {
                return Err(Flaw::new(first_line, "a `(` is never closed"));
            }
            Rule::semicolon | Rule::colon if tokens.is_empty() && !is_strict => {}
            Rule::semicolon | Rule::colon if tokens.is_empty() => {
                return fail("an empty statement");
            }
            Rule::semicolon | Rule::colon => {
                let tokens = std::mem::take(&mut tokens);
                statements.push(Statement {
                    line: first_line,
                    tokens,
                    ends_in_colon: rule == Rule::colon,
                });
            }
            _ if !tokens.is_empty() => {
                return Err(Flaw::new(first_line, "the last statement lacks its `;`"));
            }
            _ => {}
        }
    }
    Ok(Tokenized { statements, comments })
}
