//! Finds the definition in a file's text, which may be a page with several.

use super::excerpt::placed;
use super::html::Page;
use super::{Excerpt, Token, listing, margin, parameter, scripts, stacked, typography};
use crate::diagnostic::{Diagnostic, Span};
use crate::findings::{Findings, quoted};

/// How many of a file's diagrams a message lists.
const LISTED: usize = 20;

/// `number` picks one of the file's diagrams, counted from 1.
pub fn extract(text: &str, number: Option<usize>, findings: &mut Findings) -> Option<Excerpt> {
    let extracted = match &page(text) {
        Some(page) => from_page(page, number, findings),
        None => from_text(typography::plain(placed(text)), number, findings),
    };
    extracted.map_err(|refusal| findings.push(refusal)).ok()
}

/// The functions in a file's text that hold rules for the Diagram, outside HTML comments.
pub fn rule_scripts(text: &str) -> Vec<(&str, Span)> {
    let mut found: Vec<_> = scripts::defined_in(text).collect();
    if let Some(page) = found.first().and_then(|_| page(text)) {
        let comments = page.comments();
        found.retain(|(_, span)| {
            let next = comments.partition_point(|comment| comment.end <= span.start);
            comments.get(next).is_none_or(|comment| span.start < comment.start)
        });
    }
    found
}

fn page(text: &str) -> Option<Page> {
    let starts_with_tag =
        text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with('<');
    markup(text, starts_with_tag, &|span| span)
}

/// The page, if `text` is HTML. A tag alone does not make it so.
fn markup(text: &str, is_certain: bool, locate: &dyn Fn(Span) -> Span) -> Option<Page> {
    if !text.contains('<') {
        return None;
    }
    let lower = text.to_ascii_lowercase();
    let is_certain = is_certain || lower.split("<br").skip(1).any(is_line_break);
    let page = (is_certain || lower.contains("diagram")).then(|| Page::read(text, locate))?;
    (is_certain || page.diagrams().next().is_some()).then_some(page)
}

/// Whether `rest`, which follows a `<br`, makes it a tag that ends a line or that a parameter follows.
fn is_line_break(rest: &str) -> bool {
    let Some((attributes, after)) = rest.split_once('>') else { return false };
    let after = after.trim_start_matches(|c: char| c.is_whitespace() && !"\n\r".contains(c));
    let opens_parameter =
        after.split_once('=').is_some_and(|(name, _)| parameter::known(name).is_some());
    (attributes.is_empty()
        || attributes.starts_with([' ', '/']) && !attributes.contains(['\n', '\r']))
        && (after.is_empty() || after.starts_with(['\n', '\r']) || opens_parameter)
}

/// The page that `text` shows as escaped text, if it does.
fn escaped(text: Token) -> Option<Page> {
    markup(text.text, false, &|span| text.locate(span))
}

fn from_page(
    page: &Page,
    number: Option<usize>,
    findings: &mut Findings,
) -> Result<Excerpt, Diagnostic> {
    let shown = escaped(page.text());
    let mut found: Vec<Token> = page.diagrams().filter(has_piece).collect();
    let mut quoted: Vec<Token> = shown.iter().flat_map(Page::diagrams).filter(has_piece).collect();
    if quoted.is_empty() {
        let listings = page.listings().filter(|text| has_piece(text) && text.text.contains('='));
        quoted.extend(listings.filter(|&text| listing::sets_up_piece(unescaped(text).all())));
        // One listing may be just a part of the only definition.
        if let ([], [only]) = (&found[..], &quoted[..]) {
            let whole = typography::plain(shown.as_ref().unwrap_or(page).text().characters());
            if let Some(part) = listing::around(whole.all(), only.span(), findings) {
                return from_text(part.characters().collect(), number, findings);
            }
        }
    }
    if let ([only], []) = (&found[..], &quoted[..]) {
        let whole = typography::plain(page.text().characters());
        findings.extend(listing::beside(whole.all(), only.span()));
    }
    // A page often shows the text of its own diagram.
    let words =
        |text: &Token<'_>| text.text.replace("<br>", " ").split_whitespace().collect::<String>();
    let live: std::collections::HashSet<String> = found.iter().map(words).collect();
    found.extend(quoted.into_iter().filter(|text| !live.contains(&words(text))));
    found.sort_by_key(|text| text.span());
    match found[..] {
        [] => from_text(unescaped(shown.as_ref().unwrap_or(page).text()), number, findings),
        [only] => from_text(unescaped(only), number, findings),
        _ => choose(&found, number).map(|index| margin::removed(unescaped(found[index]))),
    }
}

fn unescaped(text: Token) -> Excerpt {
    typography::plain(escaped(text).as_ref().map_or(text, Page::text).characters())
}

fn from_text(
    text: Excerpt,
    number: Option<usize>,
    findings: &mut Findings,
) -> Result<Excerpt, Diagnostic> {
    let text = margin::removed(text);
    let mut parts = stacked::definitions(text.all());
    let found: Vec<Token> = parts.iter().map(|part| part.text).collect();
    let chosen = parts.swap_remove(choose(&found, number)?);
    findings.extend(chosen.doubts);
    Ok(if found.len() == 1 { text } else { chosen.text.characters().collect() })
}

/// The index that `number` stands for.
fn choose(found: &[Token], number: Option<usize>) -> Result<usize, Diagnostic> {
    if number.is_none() && found.len() > 1 {
        return Err(several(found));
    }
    let index = number.unwrap_or(1).checked_sub(1).filter(|&index| index < found.len());
    index.ok_or_else(|| no_such_diagram(found.len()))
}

fn has_piece(text: &Token) -> bool {
    text.text.split('\n').any(|line| line.matches(':').count() >= 4)
}

fn several(found: &[Token]) -> Diagnostic {
    let mut help = "choose one with `--diagram N`:".to_owned();
    for (text, number) in found.iter().take(LISTED).zip(1..) {
        help += &format!("\n{number}: {}", summary(*text));
    }
    if found.len() > LISTED {
        help += "\nand so on";
    }
    let message = format!("this file has {} diagrams", found.len());
    Diagnostic::error("several-diagrams", message).at(found[0].trim().span()).help(help)
}

/// Enough of a definition to know it by.
fn summary(text: Token) -> String {
    let excerpt = typography::plain(text.characters());
    let definition = super::parse(excerpt.all(), &mut Findings::default()).unwrap_or_default();
    let value = |name: &str| {
        definition.parameters.iter().rfind(|given| given.name == name).map(|given| given.value.text)
    };
    let side = |name: &str| value(name).and_then(|text| text.parse::<u32>().ok()).unwrap_or(8);
    let names: Vec<String> =
        definition.pieces.iter().take(12).map(|line| quoted(line.name.text)).collect();
    let title = value("satellite").map(|name| quoted(name) + ", ").unwrap_or_default();
    let more = if definition.pieces.len() > names.len() { " and more" } else { "" };
    format!("{title}{}x{}, with {}{more}", side("files"), side("ranks"), names.join(", "))
}

fn no_such_diagram(count: usize) -> Diagnostic {
    let (message, help) = match count {
        1 => ("this file has only one diagram".to_owned(), "leave out `--diagram`".to_owned()),
        _ => (
            format!("this file has only {count} diagrams"),
            format!("give `--diagram` a number from 1 to {count}"),
        ),
    };
    Diagnostic::error("no-such-diagram", message).help(help)
}
