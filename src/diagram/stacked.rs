//! Parts the definitions that stand one below the other, with no element around each.

use std::collections::HashSet;

use super::line::{Kind, Line};
use super::{Token, lines, parameter};
use crate::diagnostic::Diagnostic;
use crate::findings::Findings;

pub struct Part<'a> {
    /// With the prose on both sides, in which a damaged line of it may lie.
    pub text: Token<'a>,
    /// An error for each end where parameters may be its own or its neighbour's.
    pub doubts: Vec<Diagnostic>,
}

/// The definitions that `text` holds; most often just itself.
///
/// A new one sets a parameter again below the pieces, and then names one of those pieces again.
pub fn definitions(text: Token<'_>) -> Vec<Part<'_>> {
    let mut rest = Part { text, doubts: Vec::new() };
    if !may_repeat_parameter(text) {
        return vec![rest];
    }
    let lines = lines::read(text, &mut Findings::default()).unwrap_or_default();
    let entries: Vec<&Line> = lines.iter().filter(|line| line.is_entry()).collect();
    let spacing = gaps(&entries).map(breaks).min().unwrap_or(0);
    let is_piece = |line: &Line| matches!(line.kind, Kind::Piece(_));
    let runs: Vec<_> = entries.chunk_by(|one, next| is_piece(one) == is_piece(next)).collect();

    let mut parts = Vec::new();
    let mut seen: HashSet<Name> = HashSet::new();
    for (index, &run) in runs.iter().enumerate() {
        let repeats = |line: &&Line| name(line).is_some_and(|name| seen.contains(&name));
        let mut kept = run;
        if let Some(&last_piece) = runs[..index].last().and_then(|above| above.last())
            && is_piece(last_piece)
            && let Some(repeated) = run.iter().position(repeats)
            && runs.get(index + 1).is_some_and(|pieces| pieces.iter().any(repeats))
        {
            let border = [&[last_piece], &run[..=repeated]].concat();
            let (cut, doubt) = cut(&border, spacing);
            let gap = border[cut].text.between(border[cut + 1].text);
            rest.doubts.extend(doubt.clone());
            parts.push(Part { text: rest.text.through(gap), doubts: rest.doubts });
            rest = Part { text: gap.through(text), doubts: doubt.into_iter().collect() };
            (seen, kept) = (HashSet::new(), &run[cut..]);
        }
        seen.extend(kept.iter().filter_map(|line| name(line)));
    }
    parts.push(rest);
    parts
}

/// A quick look, which spares most texts a second reading.
fn may_repeat_parameter(text: Token) -> bool {
    let mut seen = HashSet::new();
    let words =
        text.text.split('=').filter_map(|before| before.trim_end().rsplit([' ', '\n']).next());
    words.filter_map(parameter::known).any(|name| is_set_once(name) && !seen.insert(name))
}

fn is_set_once(name: &str) -> bool {
    !parameter::adds_up(name) && !parameter::PER_PIECE.contains(&name)
}

/// What a definition has only once.
#[derive(PartialEq, Eq, Hash)]
enum Name {
    Parameter(&'static str),
    Piece(String),
}

fn name(line: &Line) -> Option<Name> {
    match &line.kind {
        Kind::Parameter { name, .. } if is_set_once(name) => Some(Name::Parameter(name)),
        Kind::Piece(piece) if !piece.is_hole() => Some(Name::Piece(piece.name.text.to_lowercase())),
        _ => None,
    }
}

fn gaps<'a>(entries: &[&Line<'a>]) -> impl Iterator<Item = Token<'a>> {
    entries.windows(2).map(|pair| pair[0].text.between(pair[1].text))
}

fn breaks(gap: Token) -> usize {
    gap.text.matches('\n').count()
}

/// Which gap of the `border`, from one definition's last piece to a parameter of the next, parts the two.
/// `spacing` is how many line ends stand between entries that are close together.
fn cut(border: &[&Line], spacing: usize) -> (usize, Option<Diagnostic>) {
    let gaps: Vec<Token> = gaps(border).collect();
    let has_prose = |index: &usize| !gaps[*index].trim().is_empty();
    let is_wide = |index: &usize| has_prose(index) || breaks(gaps[*index]) > spacing;
    // A morph belongs to the piece above it.
    let is_morph = |line: &&&Line| matches!(line.kind, Kind::Parameter { name: "morph", .. });
    let possible = border[1..].iter().take_while(is_morph).count()..gaps.len();
    let wide: Vec<usize> = possible.clone().filter(is_wide).collect();
    let first = wide.first().copied().unwrap_or(possible.start);
    let last = wide.last().copied().unwrap_or(possible.end - 1);
    let cut = wide.iter().copied().find(has_prose).unwrap_or(first);
    let doubt = (first < last).then(|| {
        let message = "this can belong to either definition";
        let help = "put an empty line between the two definitions, and no other near it";
        Diagnostic::error("unclear-line", message).at(border[first + 1].text.span()).help(help)
    });
    (cut, doubt)
}
