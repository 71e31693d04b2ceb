//! Splits a definition that a browser has copied as one line.
//!
//! A space may then end a line, or lie inside a piece's name or beside a separator.

use super::line::is_comment;
use super::syntax::is_square_list;
use super::{PieceLine, Token, parameter};
use crate::diagnostic::Diagnostic;
use crate::findings::{Findings, quoted};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Parameter(Option<&'static str>),
    Piece {
        colons: usize,
    },
    /// A word of prose, or of a name with spaces.
    Loose,
}

impl Kind {
    fn has_all_fields(self) -> bool {
        matches!(self, Kind::Piece { colons: 4.. })
    }
}

/// The lines that `line` holds; most often just itself.
pub fn split<'a>(line: Token<'a>, findings: &mut Findings) -> Vec<Token<'a>> {
    let words: Vec<Token> = line.split(' ').filter(|word| !word.is_empty()).collect();
    let groups = group(&words);
    if !is_run_on(line, &groups) {
        return vec![line];
    }
    findings.extend(opening(&groups).into_iter().chain(afterthought(&groups)));
    let (mut lines, mut names) = (Vec::new(), Vec::new());
    let mut loose: Option<Token> = None;
    let mut before = None;
    for (text, kind) in groups {
        match (kind, loose.take()) {
            (Kind::Loose, start) => {
                loose = Some(start.unwrap_or(text).through(text));
                continue;
            }
            (Kind::Piece { .. }, Some(start)) => {
                findings.extend(before.and_then(|before| ambiguity(before, start)));
                let piece = start.through(text);
                names.extend(piece.split(':').next());
                lines.push(piece);
            }
            (_, Some(words)) if continues(before, words) => {
                let parameter = lines.pop().unwrap_or(words);
                lines.extend([parameter.through(words), text]);
            }
            (_, prose) => lines.extend(prose.into_iter().chain([text])),
        }
        before = Some((text, kind));
    }
    findings.extend(before.zip(loose).and_then(|(before, words)| ambiguity(before, words)));
    lines.extend(loose);
    findings.extend(spaced_names(&names));
    lines
}

/// Whether `words`, which another parameter follows, are the rest of the value before them.
fn continues(before: Option<(Token, Kind)>, words: Token) -> bool {
    matches!(before, Some((_, Kind::Parameter(Some(_))))) && !words.text.contains(':')
}

/// A sentence that mentions two parameters is still a sentence.
fn is_run_on(line: Token, groups: &[(Token, Kind)]) -> bool {
    let count = |test: fn(Kind) -> bool| groups.iter().filter(|(_, kind)| test(*kind)).count();
    let like_pieces = count(Kind::has_all_fields);
    let parameters = count(|kind| matches!(kind, Kind::Parameter(Some(_))));
    let loose = count(|kind| kind == Kind::Loose);
    let opens_with_parameter = matches!(groups.first(), Some((_, Kind::Parameter(_))));
    let mut pieces = groups.iter().filter(|&&(text, kind)| {
        kind.has_all_fields()
            && PieceLine::parse(text).is_some_and(|piece| is_square_list(piece.squares))
    });
    match like_pieces + parameters {
        0 | 1 => false,
        // A title may start with `#`.
        _ if is_comment(line) => pieces.nth(1).is_some(),
        _ => {
            opens_with_parameter || pieces.next().is_some() || like_pieces > 0 && parameters > loose
        }
    }
}

/// Nothing tells a title before the first parameter from a sentence that ends in one.
fn opening(groups: &[(Token, Kind)]) -> Option<Diagnostic> {
    let first = groups.iter().position(|(_, kind)| matches!(kind, Kind::Parameter(_)))?;
    if first == 0 || groups[..first].iter().any(|(_, kind)| kind.has_all_fields()) {
        return None;
    }
    let (text, _) = groups[first];
    let message =
        format!("the lines run together; the prose is read as ending before {}", quoted(text.text));
    let note = Diagnostic::note("one-line", message).at(text.span());
    Some(note.help("if that is wrong, start a new line where the definition begins"))
}

/// A parameter after the prose that follows the last piece, as in "I also tried promoZone=3".
fn afterthought(groups: &[(Token, Kind)]) -> Option<Diagnostic> {
    let last = groups.iter().rposition(|(_, kind)| kind.has_all_fields())?;
    // After a parameter, a word with no small letter may be the rest of a table.
    let is_prose = |index: &usize| match groups[*index] {
        (_, Kind::Parameter(_)) => false,
        (text, _) => *index == last + 1 || text.text.contains(char::is_lowercase),
    };
    let mut after_prose = groups[(last + 1..groups.len()).find(is_prose)?..].iter();
    let (text, _) = after_prose.find(|(_, kind)| matches!(kind, Kind::Parameter(Some(_))))?;
    let message = format!(
        "on one line, {} can be part of the definition or of the prose after it",
        quoted(text.text)
    );
    let help = "start a new line before it if it counts, or else where the prose begins";
    Some(Diagnostic::error("ambiguous-line", message).at(text.span()).help(help))
}

/// Joins the words that spaces beside `=`, `:`, `,` and `-` have parted.
fn group<'a>(words: &[Token<'a>]) -> Vec<(Token<'a>, Kind)> {
    let mut groups: Vec<(Token, Kind)> = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        let after = |count: usize| words.get(index + count).map_or("", |word| word.text);
        match groups.last_mut() {
            Some((text, kind)) if joins(*text, *kind, word, [after(1), after(2)]) => {
                *text = text.through(word);
                *kind = match *kind {
                    Kind::Piece { colons } => Kind::Piece { colons: colons + colons_in(word) },
                    Kind::Loose if word.text.starts_with('=') => kind_of(*text),
                    Kind::Loose => Kind::Piece { colons: colons_in(word) },
                    parameter => parameter,
                };
            }
            _ => groups.push((word, kind_of(word))),
        }
    }
    groups
}

fn colons_in(word: Token) -> usize {
    word.text.matches(':').count() - word.text.matches("://").count()
}

fn kind_of(text: Token) -> Kind {
    match text.text.split_once('=').map(|(name, _)| name.trim_end()) {
        Some(name) if !name.is_empty() && name.chars().all(char::is_alphanumeric) => {
            Kind::Parameter(parameter::known(name))
        }
        _ => match colons_in(text) {
            0 => Kind::Loose,
            colons => Kind::Piece { colons },
        },
    }
}

/// Whether `word` belongs to the `text` before it.
fn joins(text: Token, kind: Kind, word: Token, [next, second]: [&str; 2]) -> bool {
    let opens_parameter = matches!(kind_of(word), Kind::Parameter(Some(_)))
        || next.starts_with('=') && parameter::known(word.text).is_some();
    let is_plain = !word.text.contains([':', '=']) && !next.starts_with([':', '=']);
    match kind {
        _ if opens_parameter => false,
        Kind::Loose => {
            word.text.starts_with(':')
                || word.text.starts_with('=') && parameter::known(text.text).is_some()
        }
        Kind::Parameter(name) if text.text.ends_with('=') => {
            // An empty value, unless the word cannot be the start of a name.
            let before_parameter = next.is_empty() || second.starts_with('=') || next.contains('=');
            let is_value = word.text.parse::<i64>().is_ok() || is_usual_value(name, word.text);
            let is_address = word.text.contains("://") && colons_in(word) == 0;
            is_address || is_plain && (before_parameter || is_value || text.text.ends_with(" ="))
        }
        Kind::Parameter(_) => word.text.starts_with(',') || text.text.ends_with(',') && is_plain,
        Kind::Piece { colons: ..4 } => {
            let is_open = text.text.ends_with(':') && colons_in(word) < 4;
            is_open || word.text.starts_with(':')
        }
        Kind::Piece { colons } => {
            let field = word.slice(0, word.text.find(':').unwrap_or(word.text.len()));
            let is_open =
                text.text.ends_with([':', ',', '-']) || word.text.starts_with([':', ',', '-']);
            let is_count = |text: &str| text.chars().all(|c| c.is_ascii_digit() || c == ',');
            let fits = match colons {
                4 => field.split(',').flat_map(|entry| entry.split('-')).all(is_square_list),
                _ => is_count(field.text),
            };
            let is_smiley = word.text.starts_with(':')
                && word.text.split(':').nth(1).is_some_and(|hand| !is_count(hand));
            let opens_signature =
                word.text.chars().all(|c| c == '-') && !next.contains(|c: char| c.is_ascii_digit());
            is_open && fits && !is_smiley && !opens_signature && colons + colons_in(word) <= 5
        }
    }
}

/// Whether `word` is far more likely this parameter's value than the start of a piece's name.
fn is_usual_value(name: Option<&str>, word: &str) -> bool {
    let is_among = |values: &[&str]| values.iter().any(|value| value.eq_ignore_ascii_case(word));
    match name {
        Some("symmetry") => is_among(&["mirror", "rotate", "none"]),
        Some("stalemate") => is_among(&["win", "draw"]),
        Some("graphicsType") => is_among(&["png", "gif", "svg", "jpg"]),
        Some("spell") => is_among(&["burn"]),
        Some("whitePrefix" | "blackPrefix") => word.len() == 1,
        _ => word.contains('/') || word.starts_with('#'),
    }
}

/// `words` follow a parameter, and may belong to it or to whatever comes next.
fn ambiguity((text, kind): (Token, Kind), words: Token) -> Option<Diagnostic> {
    let Kind::Parameter(Some(name)) = kind else { return None };
    let first = words.split(' ').next()?;
    let is_like_ids = !first.text.contains(char::is_lowercase);
    let takes_ids =
        ["promoChoice", "royal", "shuffle", "gate", "morph", "captureMatrix"].contains(&name);
    if parameter::COSMETIC.contains(&name)
        || !(text.text.ends_with('=') || takes_ids && is_like_ids)
    {
        return None;
    }
    let message = format!(
        "on one line, {} can be part of the value of `{name}` or the start of a piece's name",
        quoted(first.text)
    );
    let help = "start a new line where the piece's name begins";
    Some(Diagnostic::error("ambiguous-line", message).at(first.span()).help(help))
}

fn spaced_names(names: &[Token]) -> Option<Diagnostic> {
    let list: Vec<String> = names.iter().take(12).map(|name| quoted(name.text)).collect();
    let more = if names.len() > list.len() { " and more" } else { "" };
    let message =
        format!("the lines run together; these are read as piece names: {}{more}", list.join(", "));
    let note = Diagnostic::note("one-line", message).at(names.first()?.span());
    Some(note.help("if one is wrong, start a new line where that name begins"))
}
