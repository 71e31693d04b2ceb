//! Splits a definition that a browser has copied as one line.
//!
//! The grammar finds the entries. The words between them end the value before them if a parameter
//! follows, and start the name if a piece follows.

use super::line::is_comment;
use super::syntax::{Joined, is_square_list, joined};
use super::{PieceLine, Token, named, parameter, remark};
use crate::diagnostic::Diagnostic;
use crate::findings::{Findings, quoted};

type Part<'a> = (Token<'a>, Joined);

/// The lines that `line` holds; most often just itself. `is_alone` if no other line has a piece.
pub fn split<'a>(line: Token<'a>, is_alone: bool, findings: &mut Findings) -> Vec<Token<'a>> {
    let parts = if line.text.contains(' ') { parts(line) } else { Vec::new() };
    if !is_run_on(line, &parts) || is_entry_with_remark(line, &parts, is_alone) {
        return vec![line];
    }
    findings.extend(opening(&parts).into_iter().chain(afterthought(&parts)));
    let (mut lines, mut names): (Vec<Token>, Vec<Token>) = Default::default();
    let mut before: Option<Part> = None;
    for run in parts.split_inclusive(|&(_, kind)| kind != Joined::Word) {
        let ((first, opens), (text, kind)) = (run[0], run[run.len() - 1]);
        match (kind, before) {
            _ if opens != Joined::Word => lines.push(text),
            (Joined::Parameter(_), Some((value, Joined::Parameter(Some(_))))) => {
                lines.pop();
                lines.extend([value.through(run[run.len() - 2].0), text]);
            }
            (Joined::Parameter(_), _) => lines.extend([first.through(run[run.len() - 2].0), text]),
            _ => {
                findings.extend(before.and_then(|before| ambiguity(before, first)));
                lines.push(first.through(text));
                names.extend(
                    first.through(text).split(':').next().filter(|_| kind == Joined::Piece),
                );
            }
        }
        before = Some((text, kind));
    }
    findings.extend(spaced_names(&names));
    lines
}

/// With each value joined to the words that surely belong to it.
fn parts(line: Token<'_>) -> Vec<Part<'_>> {
    let mut parts: Vec<Part> = Vec::new();
    let mut rest = joined(line).peekable();
    while let Some((word, kind)) = rest.next() {
        let ends_line = rest.peek().is_none();
        // The fields of a named line run through its last colon.
        let entry = || parts.iter().rposition(|&(_, kind)| kind != Joined::Word);
        if let Some(index) = (kind == Joined::WithColon).then(entry).flatten()
            && matches!(parts[index].1, Joined::Parameter(Some(name)) if named::has_fields(name))
        {
            parts.truncate(index + 1);
            parts[index].0 = parts[index].0.through(word);
            continue;
        }
        match parts.last_mut() {
            Some((text, Joined::Parameter(_)))
                if kind == Joined::Word && continues(text.text, word.text, ends_line) =>
            {
                *text = text.through(word);
            }
            _ => parts.push((word, kind)),
        }
    }
    parts
}

fn continues(parameter: &str, word: &str, ends_line: bool) -> bool {
    const VALUES: [&str; 10] =
        ["mirror", "rotate", "none", "win", "draw", "burn", "png", "gif", "svg", "jpg"];
    let is_no_name = word.parse::<i64>().is_ok()
        || word.contains(['/', '#'])
        || word.len() == 1 && parameter.to_lowercase().contains("prefix")
        || VALUES.iter().any(|value| value.eq_ignore_ascii_case(word));
    match parameter.ends_with('=') {
        true => is_no_name || ends_line || parameter.ends_with(" ="),
        false => {
            parameter.ends_with([',', ':'])
                || parameter.ends_with(" become")
                || parameter.ends_with(" own")
                || word.starts_with(',')
        }
    }
}

/// A sentence that mentions two parameters is still a sentence, and so is a comment.
fn is_run_on(line: Token, parts: &[Part]) -> bool {
    let is_entry = |part: &&Part| matches!(part.1, Joined::Piece | Joined::Parameter(Some(_)));
    let pieces = parts.iter().filter(|&&(text, kind)| {
        kind == Joined::Piece
            && PieceLine::parse(text).is_some_and(|piece| is_square_list(piece.squares))
    });
    parts.iter().filter(is_entry).count() > 1
        && (matches!(parts[0].1, Joined::Parameter(_))
            || pieces.count() > usize::from(is_comment(line)))
}

/// A remark may mention anything. One that holds the only pieces is the rest of a joined definition.
fn is_entry_with_remark(line: Token, parts: &[Part], is_alone: bool) -> bool {
    let entry = remark::removed(line);
    let mut remarked = parts.iter().filter(|(text, _)| text.span().start >= entry.span().end);
    entry.text.len() < line.text.len()
        && !(is_alone && remarked.any(|&(_, kind)| kind == Joined::Piece))
        && !is_run_on(entry, &self::parts(entry))
}

/// Nothing tells a title before the first parameter from a sentence that ends in one.
fn opening(parts: &[Part]) -> Option<Diagnostic> {
    let first =
        parts.iter().position(|part| matches!(part.1, Joined::Parameter(_) | Joined::Piece))?;
    let (text, Joined::Parameter(_)) = parts[first] else { return None };
    let message =
        format!("the lines run together; the prose is read as ending before {}", quoted(text.text));
    let note = Diagnostic::note("one-line", message).at(text.span());
    (first > 0).then(|| note.help("if that is wrong, start a new line where the definition begins"))
}

/// A parameter after the prose that follows the last piece, as in "I also tried promoZone=3".
fn afterthought(parts: &[Part]) -> Option<Diagnostic> {
    let rest = &parts[parts.iter().rposition(|&(_, kind)| kind == Joined::Piece)? + 1..];
    // After a parameter, a word with no small letter may be the rest of a table.
    let prose = rest.iter().enumerate().position(|(index, &(text, kind))| {
        !matches!(kind, Joined::Parameter(_))
            && (index == 0 || text.text.contains(char::is_lowercase))
    })?;
    let (text, _) =
        rest[prose..].iter().find(|part| matches!(part.1, Joined::Parameter(Some(_))))?;
    let help = "start a new line before it if it counts, or else where the prose begins";
    Some(ambiguous(*text, "the definition or of the prose after it").help(help))
}

/// `word` follows a parameter, and may belong to it or to whatever comes next.
fn ambiguity((text, kind): Part, word: Token) -> Option<Diagnostic> {
    let Joined::Parameter(Some(name)) = kind else { return None };
    let takes_ids =
        ["promoChoice", "royal", "shuffle", "gate", "morph", "captureMatrix"].contains(&name);
    let fits = text.text.ends_with('=') || takes_ids && !word.text.contains(char::is_lowercase);
    (fits && !parameter::COSMETIC.contains(&name)).then(|| {
        ambiguous(word, &format!("the value of `{name}` or the start of a piece's name"))
            .help("start a new line where the piece's name begins")
    })
}

fn ambiguous(text: Token, choices: &str) -> Diagnostic {
    let message = format!("on one line, {} can be part of {choices}", quoted(text.text));
    Diagnostic::error("ambiguous-line", message).at(text.span())
}

fn spaced_names(names: &[Token]) -> Option<Diagnostic> {
    let list: Vec<String> = names.iter().take(12).map(|name| quoted(name.text)).collect();
    let more = if names.len() > list.len() { " and more" } else { "" };
    let message =
        format!("the lines run together; these are read as piece names: {}{more}", list.join(", "));
    let note = Diagnostic::note("one-line", message).at(names.first()?.span());
    Some(note.help("if one is wrong, start a new line where that name begins"))
}
