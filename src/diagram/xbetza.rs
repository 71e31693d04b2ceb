//! From an XBetza string to its terms, with spans into that string.

use pest::Parser;
use pest::iterators::Pair;

use crate::diagnostic::{Diagnostic, Span};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/xbetza.pest"]
struct XBetzaParser;

#[derive(Clone, Debug)]
pub struct Term {
    pub shape: Shape,
    pub exempt: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Plain(Part),
    Bracket { prefix: Vec<Modifier>, parts: Vec<Part> },
}

/// Modifiers and an atom: a whole plain term, or one leg of a bracket.
#[derive(Clone, Debug)]
pub struct Part {
    pub modifiers: Vec<Modifier>,
    pub atom: char,
    pub doubled: bool,
    /// Any run of `X` and `Y`.
    pub extension: String,
    pub range: Option<RangeMark>,
    /// In a bracket: a `?` or the closing bracket follows.
    pub may_stop: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Modifier {
    Letter(Letter),
    Repeat { group: Vec<Letter>, count: u32 },
}

#[derive(Clone, Copy, Debug)]
pub struct Letter {
    pub symbol: char,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeMark {
    Number(u32),
    Stars(u8),
}

/// The terms of `text`, or what is wrong at the first place that is not part of a term.
pub fn parse(text: &str) -> Result<Vec<Term>, Diagnostic> {
    let whole = Span::new(0, text.len());
    let pairs = XBetzaParser::parse(Rule::moves, text)
        .map_err(|_| malformed("this move cannot be read").at(whole))?;
    let items: Vec<_> = pairs.flat_map(Pair::into_inner).collect();
    let mut terms = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let next = items.get(index + 1).filter(|next| next.as_rule() == Rule::stray);
        match item.as_rule() {
            Rule::term => terms.push(term(item.clone())),
            Rule::stray => return Err(stray(item)),
            Rule::dangling => return Err(next.map_or_else(|| dangling(item), stray)),
            _ => {}
        }
    }
    Ok(terms)
}

fn span_of(pair: &Pair<Rule>) -> Span {
    Span::new(pair.as_span().start(), pair.as_span().end())
}

fn term(pair: Pair<Rule>) -> Term {
    let exempt = pair.as_str().ends_with('\'');
    let span = span_of(&pair);
    let bracket = pair.clone().into_inner().find(|inner| inner.as_rule() == Rule::bracket);
    let outer = part(pair);
    let Some(bracket) = bracket else {
        return Term { shape: Shape::Plain(outer), exempt, span };
    };
    let mut parts: Vec<Part> = Vec::new();
    for item in bracket.into_inner() {
        match (item.as_rule(), parts.last_mut()) {
            (Rule::link, Some(last)) => last.may_stop = item.as_str() == "?",
            _ => parts.push(part(item)),
        }
    }
    Term { shape: Shape::Bracket { prefix: outer.modifiers, parts }, exempt, span }
}

fn part(pair: Pair<Rule>) -> Part {
    let mut part = Part {
        modifiers: Vec::new(),
        atom: '[',
        doubled: false,
        extension: String::new(),
        range: None,
        may_stop: true,
        span: span_of(&pair),
    };
    let own = pair.into_inner().filter(|inner| inner.as_rule() != Rule::bracket);
    for item in own.flat_map(Pair::into_inner) {
        let text = item.as_str();
        match item.as_rule() {
            Rule::letter => part.modifiers.extend(letters(&item).map(Modifier::Letter)),
            Rule::repeat => part.modifiers.push(repeat(item)),
            Rule::doubled => part.doubled = true,
            Rule::extension => part.extension = text.to_owned(),
            Rule::range if text == "*" => part.range = Some(RangeMark::Stars(1)),
            Rule::range if text == "**" => part.range = Some(RangeMark::Stars(2)),
            Rule::range => part.range = Some(RangeMark::Number(number(text))),
            _ => part.atom = text.chars().next().unwrap_or(part.atom),
        }
    }
    part
}

fn repeat(pair: Pair<Rule>) -> Modifier {
    let (mut group, mut count) = (Vec::new(), 0);
    for item in pair.into_inner() {
        match item.as_rule() {
            Rule::group => group.extend(letters(&item)),
            _ => count = number(item.as_str()),
        }
    }
    Modifier::Repeat { group, count }
}

fn letters<'t>(pair: &Pair<'t, Rule>) -> impl Iterator<Item = Letter> + use<'t> {
    let start = pair.as_span().start();
    let letter = move |(at, symbol)| Letter { symbol, span: Span::new(start + at, start + at + 1) };
    pair.as_str().char_indices().map(letter)
}

/// A number too large to hold is past every limit, which is all that matters about it.
fn number(digits: &str) -> u32 {
    digits.parse().unwrap_or(u32::MAX)
}

fn malformed(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("malformed-move", message)
}

fn dangling(pair: &Pair<Rule>) -> Diagnostic {
    malformed("these modifiers have no atom after them")
        .at(span_of(pair))
        .help("modifiers come before a capital letter, as in `fmW`")
}

/// Older texts chain legs in parentheses: `(R-sR)`. Gives the bracket that says the same.
fn chain_in_parentheses(pair: &Pair<Rule>) -> Option<String> {
    let rest = &pair.get_input()[pair.as_span().start()..];
    let (legs, _) = rest.strip_prefix('(')?.split_once(')')?;
    let bracket = format!("[{legs}]");
    let parsed = XBetzaParser::parse(Rule::bracket, &bracket).ok()?;
    (legs.contains(['-', '?']) && parsed.as_str() == bracket).then(|| bracket.clone())
}

/// Betza's `t[FR]` is a step and then, if wished, a slide. Gives the bracket that says the same.
fn then_bracket(pair: &Pair<Rule>) -> Option<String> {
    let (before, rest) = pair.get_input().split_at(pair.as_span().start());
    let (legs, _) = rest.strip_prefix('[').filter(|_| before.ends_with('t'))?.split_once(']')?;
    let terms = parse(&legs.replace(',', "")).ok().filter(|terms| terms.len() > 1)?;
    let legs = legs.replace(',', "");
    let legs: Vec<&str> = terms.iter().map(|term| &legs[term.span.start..term.span.end]).collect();
    Some(format!("[{}]", legs.join("?")))
}

fn stray(pair: &Pair<Rule>) -> Diagnostic {
    if let Some(bracket) = then_bracket(pair) {
        return malformed("the Diagram has no `t` before a bracket: it joins the legs with `?`")
            .at(span_of(pair))
            .help(format!("write `{bracket}`"));
    }
    if let Some(bracket) = chain_in_parentheses(pair) {
        return malformed("legs are chained in square brackets, not in parentheses")
            .at(span_of(pair))
            .help(format!("write `{bracket}`"));
    }
    let symbol = pair.as_str().chars().next().unwrap_or(' ');
    let (message, help) = match symbol {
        '[' | ']' | '-' | '?' => (
            "this bracket is not complete".to_owned(),
            "write legs joined by `-` or `?` between `[` and `]`, as in `[F?fsR]`",
        ),
        '(' | ')' => (
            "this repeat is not complete".to_owned(),
            "write modifiers in parentheses, then a number and an atom, as in `(paf)3R`",
        ),
        '0'..='9' | '*' => (
            "this range has no atom before it".to_owned(),
            "a range comes straight after its atom and before any apostrophe, as in `R4'`",
        ),
        '\'' => (
            "this apostrophe has no term before it".to_owned(),
            "put one apostrophe after the atom and its range, as in `R4'`",
        ),
        'X' | 'Y' => (
            format!("`{symbol}` has no single atom to lengthen"),
            "put it straight after an atom; for a rider write `NX0`, not `NNX`",
        ),
        'A'..='Z' => (
            format!("`{symbol}` is not an atom"),
            "the atoms are W, D, H, F, A, G, N, C, L, Z, J, R, B, K, Q, O, I, U and @",
        ),
        _ if symbol.is_whitespace() => (
            "a move cannot hold a space".to_owned(),
            "write the terms with nothing between them, as in `fmWfcF`",
        ),
        _ => (
            format!("`{}` has no meaning in a move", symbol.escape_debug()),
            "remove it; terms are written with nothing between them, as in `fmWfcF`",
        ),
    };
    malformed(message).at(span_of(pair)).help(help)
}
