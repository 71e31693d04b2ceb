//! Finds the definition in a file's text, which may be a page with several.

use super::excerpt::placed;
use super::html::Page;
use super::{Excerpt, Token, typography};
use crate::diagnostic::{Diagnostic, Span};
use crate::findings::{Findings, quoted};

/// How many of a page's diagrams a message lists.
const LISTED: usize = 20;

/// `number` picks one of a page's diagrams, counted from 1.
pub fn extract(text: &str, number: Option<usize>, findings: &mut Findings) -> Option<Excerpt> {
    findings.extend(scripts(text));
    let starts_with_tag =
        text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with('<');
    let extracted = match markup(text, starts_with_tag, &|span| span) {
        Some(page) => from_page(&page, number),
        None if number.is_some_and(|number| number != 1) => Err(no_such_diagram(1)),
        None => Ok(typography::plain(placed(text))),
    };
    extracted.map_err(|refusal| findings.push(refusal)).ok()
}

/// The page, if `text` is HTML. A tag alone does not make it so.
fn markup(text: &str, is_certain: bool, locate: &dyn Fn(Span) -> Span) -> Option<Page> {
    if !text.contains('<') {
        return None;
    }
    let lower = text.to_ascii_lowercase();
    let ends_in_break =
        |line: &str| ["<br>", "<br/>", "<br />"].iter().any(|tag| line.trim_end().ends_with(tag));
    let is_certain = is_certain || lower.split(['\n', '\r']).any(ends_in_break);
    let page = (is_certain || lower.contains("diagram")).then(|| Page::read(text, locate))?;
    (is_certain || page.diagrams().next().is_some()).then_some(page)
}

/// The page that `text` shows as escaped text, if it does.
fn escaped(text: Token) -> Option<Page> {
    markup(text.text, false, &|span| text.locate(span))
}

fn from_page(page: &Page, number: Option<usize>) -> Result<Excerpt, Diagnostic> {
    let shown = escaped(page.text());
    let mut found: Vec<Token> = page.diagrams().filter(has_piece).collect();
    let mut quoted: Vec<Token> = shown.iter().flat_map(Page::diagrams).filter(has_piece).collect();
    if quoted.is_empty() {
        quoted.extend(page.listings().filter(|text| has_piece(text) && text.text.contains('=')));
        // One listing may be just a part of the only definition.
        quoted.truncate(if found.is_empty() && quoted.len() == 1 { 0 } else { quoted.len() });
    }
    // A page often shows the text of its own diagram.
    let words =
        |text: &Token<'_>| text.text.replace("<br>", " ").split_whitespace().collect::<String>();
    let live: std::collections::HashSet<String> = found.iter().map(words).collect();
    found.extend(quoted.into_iter().filter(|text| !live.contains(&words(text))));
    found.sort_by_key(|text| text.span());
    if found.is_empty() {
        found.push(shown.as_ref().unwrap_or(page).text());
    }
    let chosen = match number {
        None if found.len() > 1 => return Err(several(&found)),
        _ => number.unwrap_or(1).checked_sub(1).and_then(|index| found.get(index)),
    };
    let chosen = *chosen.ok_or_else(|| no_such_diagram(found.len()))?;
    Ok(typography::plain(escaped(chosen).as_ref().map_or(chosen, Page::text).characters()))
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
    let message = format!("this page has {} diagrams", found.len());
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
            format!("this page has only {count} diagrams"),
            format!("give `--diagram` a number from 1 to {count}"),
        ),
    };
    Diagnostic::error("no-such-diagram", message).help(help)
}

/// A warning for each function that the text defines and that the Diagram would consult.
fn scripts(text: &str) -> impl Iterator<Item = Diagnostic> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let hooks = words
        .filter(|word| matches!(*word, "BadZone" | "WeirdPromotion") || word.ends_with("Tinker"));
    hooks.filter_map(move |hook| {
        let start = hook.as_ptr().addr() - text.as_ptr().addr();
        let (before, after) = (text[..start].trim_end(), text[start + hook.len()..].trim_start());
        let assigned = after.strip_prefix('=').map(str::trim_start);
        let is_defined = before.ends_with("function") && after.starts_with('(')
            || assigned.is_some_and(|value| {
                value.starts_with(|c: char| c.is_ascii_alphabetic() || c == '(')
            });
        is_defined.then(|| page_script(hook).at(Span::new(start, start + hook.len())))
    })
}

/// The warning that a function of the page holds rules.
pub fn page_script(function: &str) -> Diagnostic {
    let message =
        format!("the page's script {} adds rules that the definition lacks", quoted(function));
    let help = "the preset will not follow them; restate them with `morph` or `captureMatrix`";
    Diagnostic::warning("page-script", message).help(help)
}
