//! Shows findings: with the source line and a mark for people, and as JSON for programs.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Severity, Span};

/// How many characters of a long line are shown before the mark, under it and after it.
const BEFORE: usize = 40;
const MARKED: usize = 70;
const AFTER: usize = 30;
/// A line of up to this many characters is shown whole.
const WHOLE: usize = 120;

/// A finding as JSON has it. Lines and columns count from 1, columns in characters.
#[derive(Debug, Serialize)]
pub struct Record<'a> {
    code: &'static str,
    severity: Severity,
    message: &'a str,
    help: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    /// In bytes of the text as UTF-8.
    span: Option<Span>,
}

pub fn records<'a>(diagnostics: &'a [Diagnostic], text: &str) -> Vec<Record<'a>> {
    let lines = Lines::new(text);
    let record = |diagnostic: &'a Diagnostic| {
        let place = diagnostic.span.map(|span| lines.place(span));
        Record {
            code: diagnostic.code,
            severity: diagnostic.severity,
            message: &diagnostic.message,
            help: diagnostic.help.as_deref(),
            line: place.as_ref().map(|place| place.line),
            column: place.as_ref().map(Place::column),
            span: diagnostic.span,
        }
    };
    diagnostics.iter().map(record).collect()
}

/// The line on which `span` starts, counted from 1.
pub fn line(text: &str, span: Span) -> usize {
    Lines::new(text).place(span).line
}

/// Each finding about `text`, which is the file `path`, followed by an empty line.
pub fn render(diagnostics: &[Diagnostic], path: &str, text: &str, color: bool) -> String {
    let renderer = if color { Renderer::styled() } else { Renderer::plain() }.term_width(4 * WHOLE);
    let (lines, path) = (Lines::new(text), printable(path));
    diagnostics
        .iter()
        .map(|diagnostic| render_one(diagnostic, &path, &lines, &renderer) + "\n\n")
        .collect()
}

fn render_one(diagnostic: &Diagnostic, path: &str, lines: &Lines, renderer: &Renderer) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let group =
        Group::with_title(level.primary_title(printable(&diagnostic.message)).id(diagnostic.code));
    let help = diagnostic.help.iter().map(|help| {
        Level::HELP.message(help.split('\n').map(printable).collect::<Vec<_>>().join("\n"))
    });
    let Some(place) = diagnostic.span.map(|span| lines.place(span)) else {
        return renderer.render(&[group.element(Origin::path(path)).elements(help)]);
    };
    let (shown, mark) = place.window();
    let origin = |column: usize| format!("{path}:{}:{column}\n", place.line);
    let shown_origin = origin(shown[..mark.start].chars().count() + 1);
    let snippet = Snippet::source(shown)
        .path(path)
        .line_start(place.line)
        .annotation(AnnotationKind::Primary.span(mark));
    // The renderer counts the column in what it is shown, which may be part of a line.
    renderer.render(&[group.element(snippet).elements(help)]).replacen(
        &shown_origin,
        &origin(place.column()),
        1,
    )
}

/// Keeps a user's text from steering the terminal.
pub fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// The lines of a text that ends them with LF, CRLF or CR.
struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

/// The line on which a span starts, in three parts.
struct Place<'a> {
    line: usize,
    before: &'a str,
    marked: &'a str,
    after: &'a str,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        let breaks =
            text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Lines { text, starts: std::iter::once(0).chain(breaks.map(|(at, _)| at + 1)).collect() }
    }

    fn place(&self, span: Span) -> Place<'a> {
        let start = self.text.floor_char_boundary(span.start);
        let line = self.starts.partition_point(|&line_start| line_start <= start);
        let next = self.starts.get(line).copied().unwrap_or(self.text.len());
        let rest = self.text[start..next].trim_end_matches(['\n', '\r']);
        let (marked, after) =
            rest.split_at(rest.floor_char_boundary(span.end.saturating_sub(start)));
        Place { line, before: &self.text[self.starts[line - 1]..start], marked, after }
    }
}

impl Place<'_> {
    fn column(&self) -> usize {
        self.before.chars().count() + 1
    }

    /// The part of the line to show, and the bytes of it to mark.
    fn window(&self) -> (String, std::ops::Range<usize>) {
        let Place { mut before, mut marked, mut after, .. } = *self;
        let (mut lead, mut tail) = ("", "");
        if before.chars().chain(marked.chars()).chain(after.chars()).nth(WHOLE).is_some() {
            if let Some((cut @ 1.., _)) = before.char_indices().nth_back(BEFORE) {
                (lead, before) = ("...", &before[cut..]);
            }
            if let Some((cut, _)) = marked.char_indices().nth(MARKED) {
                (marked, after, tail) = (&marked[..cut], "", "...");
            } else if let Some((cut, _)) = after.char_indices().nth(AFTER) {
                (after, tail) = (&after[..cut], "...");
            }
        }
        let [before, marked, after] = [before, marked, after].map(printable);
        let start = lead.len() + before.len();
        (format!("{lead}{before}{marked}{after}{tail}"), start..start + marked.len())
    }
}
