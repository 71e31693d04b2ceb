//! The lists of pieces and of squares in the lines that state rules by name.

use pest::iterators::Pair;

use super::Token;
use super::syntax::{Rule, parts, token};

/// An entry of a list of pieces.
#[derive(Clone, Copy, Debug)]
pub struct ListedPiece<'a> {
    /// `own` stands before it.
    pub own: bool,
    pub removes: bool,
    /// `*X`, in a list of choices.
    pub from_hand: bool,
    /// An ID, a piece's name, a group or `all`.
    pub label: Token<'a>,
    /// With its signs.
    pub whole: Token<'a>,
}

/// An entry of a list of squares.
#[derive(Clone, Copy, Debug)]
pub struct ListedArea<'a> {
    pub removes: bool,
    pub area: Area<'a>,
    pub whole: Token<'a>,
}

/// The two ends of a range are the same if only one is written.
#[derive(Clone, Copy, Debug)]
pub enum Area<'a> {
    Rectangle(Token<'a>, Token<'a>),
    Ranks(Token<'a>, Token<'a>),
    Files(Token<'a>, Token<'a>),
    /// A region, `light`, `dark` or `all`.
    Named(Token<'a>),
}

#[derive(Debug)]
pub struct Areas<'a> {
    pub white: Vec<ListedArea<'a>>,
    /// `None` if they follow from White's.
    pub black: Option<Vec<ListedArea<'a>>>,
}

fn has(entry: &Pair<Rule>, sign: Rule) -> bool {
    entry.clone().into_inner().any(|part| part.as_rule() == sign)
}

/// Empty entries are left out.
pub fn piece_list(list: Token<'_>) -> impl Iterator<Item = ListedPiece<'_>> {
    parts(Rule::pieces, list).filter_map(move |entry| {
        let listed = ListedPiece {
            own: has(&entry, Rule::own),
            removes: has(&entry, Rule::minus),
            from_hand: has(&entry, Rule::star),
            whole: token(list, &entry),
            label: token(list, &entry.into_inner().next_back()?),
        };
        (!listed.whole.is_empty()).then_some(listed)
    })
}

/// `None` if it has more than two sides.
pub fn area_list(list: Token<'_>) -> Option<Areas<'_>> {
    let area = |entry: Pair<'_, Rule>| {
        let place =
            |part: &Pair<'_, Rule>| list.slice(part.as_span().start(), part.as_span().end()).trim();
        let shape = entry.clone().into_inner().next_back()?;
        let mut ends = shape.clone().into_inner().map(|end| place(&end));
        let from = ends.next().unwrap_or(place(&shape));
        let to = ends.next().unwrap_or(from);
        let area = match shape.as_rule() {
            Rule::rectangle => Area::Rectangle(from, to),
            Rule::rank_range => Area::Ranks(from, to),
            Rule::file_range => Area::Files(from, to),
            _ => Area::Named(from),
        };
        Some(ListedArea { removes: has(&entry, Rule::minus), area, whole: place(&entry) })
    };
    let mut sides =
        parts(Rule::areas, list).map(|side| side.into_inner().filter_map(area).collect());
    Some(Areas { white: sides.next()?, black: sides.next() })
}
