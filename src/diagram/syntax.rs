//! The syntax tree of a definition, and the grammar's rules that build its parts.

use pest::Parser;
use pest::iterators::Pair;

use super::{Token, parameter};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/definition.pest"]
struct Grammar;

/// The lines that mean something, in their order.
#[derive(Debug, Default)]
pub struct Definition<'a> {
    pub parameters: Vec<Parameter<'a>>,
    /// Hole lines among them.
    pub pieces: Vec<PieceLine<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    /// In its usual spelling.
    pub name: &'static str,
    pub value: Token<'a>,
    pub line: Token<'a>,
    /// How many piece lines stand above it.
    pub pieces_above: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct PieceLine<'a> {
    pub name: Token<'a>,
    pub id: Token<'a>,
    pub moves: Token<'a>,
    pub image: Token<'a>,
    pub squares: Token<'a>,
    pub hand: Option<Token<'a>>,
    /// Whatever follows a sixth colon.
    pub surplus: Option<Token<'a>>,
    pub line: Token<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum SquareEntry<'a> {
    /// Two corners, which for a single square are the same.
    Range(Token<'a>, Token<'a>),
    /// The entries after it are Black's.
    Blank,
    Unreadable(Token<'a>),
}

/// What stands between two slashes of a morph or the capture matrix.
#[derive(Debug)]
pub struct Row<'a> {
    pub text: Token<'a>,
    pub content: RowContent<'a>,
}

#[derive(Debug)]
pub enum RowContent<'a> {
    /// So many copies of the row before.
    Ditto(usize),
    /// Each symbol with its count.
    Symbols(Vec<(Token<'a>, usize)>),
}

pub(super) fn parts<'a>(rule: Rule, text: Token<'a>) -> impl Iterator<Item = Pair<'a, Rule>> {
    let whole = Grammar::parse(rule, text.text).into_iter().flatten();
    whole.flat_map(Pair::into_inner).filter(|part| part.as_rule() != Rule::EOI)
}

pub(super) fn token<'a>(text: Token<'a>, part: &Pair<'a, Rule>) -> Token<'a> {
    text.slice(part.as_span().start(), part.as_span().end()).trim()
}

/// The name and value of a line with an equals sign.
pub fn assignment(line: Token<'_>) -> Option<(Token<'_>, Token<'_>)> {
    let mut parts = parts(Rule::parameter, line).map(|part| token(line, &part));
    Some((parts.next()?, parts.next()?))
}

/// What a part of a line is, if that line holds a whole definition.
#[derive(Clone, Copy, PartialEq)]
pub enum Joined {
    /// With its name in the usual spelling, if it has one.
    Parameter(Option<&'static str>),
    /// From the last word of its name.
    Piece,
    /// Prose, or a piece that lacks a colon.
    WithColon,
    /// Of prose, a value or a name.
    Word,
}

pub fn joined(line: Token<'_>) -> impl Iterator<Item = (Token<'_>, Joined)> {
    parts(Rule::joined, line).map(move |part| {
        let text = token(line, &part);
        let kind = match part.as_rule() {
            Rule::joined_parameter => {
                let name = text.text.split('=').next().unwrap_or_default();
                match parameter::known(name.trim_end()) {
                    None if name.ends_with(' ') => Joined::Word,
                    known => Joined::Parameter(known),
                }
            }
            Rule::joined_piece => Joined::Piece,
            Rule::with_colon => Joined::WithColon,
            _ => Joined::Word,
        };
        (text, kind)
    })
}

/// The signs and numbers that `line` opens with.
pub fn marks(line: Token<'_>) -> impl Iterator<Item = Token<'_>> {
    // No margin is that wide, and a line of signs can be very long.
    let start = line.slice(0, line.text.floor_char_boundary(40));
    parts(Rule::margin, start).map(move |part| token(line, &part))
}

impl<'a> PieceLine<'a> {
    pub fn parse(line: Token<'a>) -> Option<Self> {
        let mut fields = parts(Rule::piece, line).map(|part| token(line, &part));
        Some(PieceLine {
            name: fields.next()?,
            id: fields.next()?,
            moves: fields.next()?,
            image: fields.next()?,
            squares: fields.next()?,
            hand: fields.next(),
            surplus: fields.next(),
            line,
        })
    }

    pub fn is_hole(&self) -> bool {
        self.name.text.eq_ignore_ascii_case("hole")
    }
}

pub fn square_list(list: Token<'_>) -> impl Iterator<Item = SquareEntry<'_>> {
    parts(Rule::squares, list).map(move |part| {
        let whole = token(list, &part);
        match part.as_rule() {
            Rule::blank => SquareEntry::Blank,
            Rule::unreadable => SquareEntry::Unreadable(whole),
            _ => {
                let mut corners = part.into_inner().map(|corner| token(list, &corner));
                SquareEntry::Range(corners.next().unwrap_or(whole), corners.next().unwrap_or(whole))
            }
        }
    })
}

/// Whether every entry can be read. An empty list is one.
pub fn is_square_list(list: Token<'_>) -> bool {
    !square_list(list).any(|entry| matches!(entry, SquareEntry::Unreadable(_)))
}

/// Whether it is such a list with at least one square.
pub fn names_squares(list: Token<'_>) -> bool {
    list.text.contains(char::is_alphabetic) && is_square_list(list)
}

pub fn morph_rows(value: Token<'_>) -> impl Iterator<Item = Row<'_>> {
    rows(Rule::morph, value)
}

pub fn matrix_rows(value: Token<'_>) -> impl Iterator<Item = Row<'_>> {
    rows(Rule::matrix, value)
}

fn rows(rule: Rule, value: Token<'_>) -> impl Iterator<Item = Row<'_>> {
    let count = |part: Pair<'_, Rule>| part.as_str().parse().unwrap_or(usize::MAX);
    parts(rule, value).map(move |row| {
        let text = token(value, &row);
        if row.as_rule() == Rule::ditto {
            let copies = row.into_inner().next().map_or(1, count);
            return Row { text, content: RowContent::Ditto(copies) };
        }
        let mut symbols = Vec::new();
        for part in row.into_inner() {
            match (part.as_rule(), symbols.last_mut()) {
                (Rule::count, Some((_, times))) => *times = count(part),
                _ => symbols.push((token(value, &part), 1)),
            }
        }
        Row { text, content: RowContent::Symbols(symbols) }
    })
}
