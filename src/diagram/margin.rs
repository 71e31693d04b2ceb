//! Takes off the quote marks, bullets or numbers that stand before the lines of a definition.

use super::line::{Kind, Line};
use super::syntax::marks;
use super::{Excerpt, Token};
use crate::diagnostic::Diagnostic;
use crate::findings::quoted;

/// `text` without the marks that all of its piece lines share with a parameter, if it has one
/// with marks. So a list or a quotation beside a plain definition stays prose.
pub fn removed(text: Excerpt) -> Excerpt {
    let Some(margin) = shared(text.all()) else { return text };
    let (mut kept, mut rest) = (Vec::new(), text.all());
    for line in text.all().split('\n') {
        if let Some(last) =
            opening(line).get(..margin.len()).filter(|start| agree(start, &margin) == margin.len())
        {
            kept.push(rest.slice(0, 0).between(line));
            rest = last[margin.len() - 1].between(rest.skip(rest.text.len()));
        }
    }
    kept.into_iter().chain([rest]).flat_map(Token::characters).collect()
}

fn shared(text: Token<'_>) -> Option<Vec<Token<'_>>> {
    let lines = || text.split('\n').filter(|line| line.text.contains([':', '=']));
    let is_piece = |line: &Token| matches!(Line::new(bare(*line)).kind, Kind::Piece(_));
    let mut pieces = lines().filter(is_piece).map(opening);
    let (mut margin, mut count) = (pieces.next()?, 1);
    while let Some(other) = pieces.next().filter(|_| !margin.is_empty()) {
        margin.truncate(agree(&margin, &other));
        count += 1;
    }
    let parameters = lines().filter(|line| !margin.is_empty() && is_marked_parameter(*line));
    // One piece alone may just have an odd name.
    let width =
        parameters.map(|line| agree(&margin, &opening(line))).filter(|&length| length > 0).max();
    margin.truncate(width.or((count > 1).then_some(margin.len()))?);
    Some(margin).filter(|margin| !margin.is_empty())
}

/// The marks of a line. In `1:A:W:image:a1` the number is a name.
fn opening(line: Token<'_>) -> Vec<Token<'_>> {
    let fields_after =
        |mark: &Token| mark.between(line.skip(line.text.len())).text.matches(':').count();
    marks(line).take_while(|mark| !mark.text.ends_with(':') || fields_after(mark) != 3).collect()
}

fn bare(line: Token<'_>) -> Token<'_> {
    opening(line).last().map_or(line, |last| last.between(line.skip(line.text.len())).trim())
}

/// How many marks are alike. All numbers are, and so are all depths of quoting.
fn agree(one: &[Token], other: &[Token]) -> usize {
    let sort = |mark: &Token| mark.text.chars().next().filter(|first| !first.is_ascii_digit());
    one.iter().zip(other).take_while(|(one, other)| sort(one) == sort(other)).count()
}

pub fn is_marked_parameter(line: Token) -> bool {
    marks(line).next().is_some() && matches!(Line::new(bare(line)).kind, Kind::Parameter { .. })
}

/// Whether a piece's name opens with what can hardly be part of a name.
pub fn is_marked_name(name: Token) -> bool {
    let after_number = name.text.trim_start_matches(|c: char| c.is_ascii_digit());
    let openings = [">", "|", "•", "·", "◦", "▪", "\u{f0b7}", "- ", "* ", ". ", ") "];
    openings.iter().any(|opening| after_number.starts_with(opening))
}

pub fn uneven(marks: Token) -> Diagnostic {
    let message = format!(
        "{} stands before this entry, but not before every line of the definition",
        quoted(marks.text)
    );
    let help = "remove the quote marks, bullets or line numbers, or the line if it does not belong";
    Diagnostic::error("marked-line", message).at(marks.span()).help(help)
}
