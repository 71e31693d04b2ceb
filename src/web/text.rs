//! The definition within what a user has pasted.

use serde::Serialize;

use crate::diagnostic::{Severity, Span};
use crate::diagram::{self, Excerpt};
use crate::findings::Findings;

/// Each reading of a page takes as long as the first.
const MOST_DIAGRAMS: usize = 100;
const NAMES_IN_SUMMARY: usize = 12;
const TAGS: [&str; 9] = ["html", "head", "title", "body", "div", "p", "br", "pre", "td"];

/// A user's text, and which of its diagrams is meant.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub number: Option<usize>,
}

/// One of a page's diagrams, as plain text.
#[derive(Debug, Serialize)]
pub struct Diagram {
    pub(super) text: String,
    /// Enough to know it by.
    pub(super) summary: String,
}

/// `None` if `text` is no web page.
pub fn diagrams(text: &str) -> Option<Vec<Diagram>> {
    let numbered = (1..=MOST_DIAGRAMS).map(|number| Text { text, number: Some(number) });
    is_page(text).then(|| numbered.map_while(Text::diagram).collect())
}

fn is_page(text: &str) -> bool {
    let name = |tag: &str| tag.split([' ', '>', '/', '\n']).next().map(str::to_ascii_lowercase);
    text.split('<').skip(1).filter_map(name).any(|name| TAGS.contains(&name.as_str()))
}

impl<'a> Text<'a> {
    /// A number that was chosen for an earlier text does not count for one with a single diagram.
    pub fn new(text: &'a str, number: usize) -> Self {
        let has_several = || Text { text, number: Some(2) }.excerpt().is_some();
        Text { text, number: (number > 0 && has_several()).then_some(number) }
    }

    /// Whether it sets up a piece, as no GAME Code does.
    pub fn is_definition(self) -> bool {
        let is_placed = |line: &diagram::PieceLine| {
            !line.squares.is_empty() && diagram::is_square_list(line.squares)
        };
        let first = Text { number: Some(1), ..self };
        first.parsed(|definition| definition.pieces.iter().any(is_placed)).unwrap_or(false)
    }

    /// The definition with its comments, and nothing that stands around it.
    pub fn shareable(self) -> Result<String, String> {
        match self.diagram() {
            Some(diagram) => Ok(diagram.text),
            None if self.text.trim().is_empty() => Ok(String::new()),
            None if self.is_definition() => Err("choose one of the text's diagrams first".into()),
            None => Err("a link carries only a definition, and this text has none".into()),
        }
    }

    /// The text with these lines below the definition's last.
    pub(super) fn with_lines(self, lines: &str) -> Option<String> {
        let end = self.parsed(|definition| entries(definition).map(|span| span.end).max())??;
        // A remark stays on its line, but a tag may end the diagram.
        let rest = self.text[end..].lines().next().filter(|rest| !rest.contains('<'));
        let end = end + rest.map_or(0, str::len);
        Some(format!("{}\n{lines}{}", &self.text[..end], &self.text[end..]))
    }

    pub(super) fn parsed<T>(self, read: impl FnOnce(&diagram::Definition) -> T) -> Option<T> {
        let excerpt = self.excerpt()?;
        Some(read(&diagram::parse(excerpt.all(), &mut Findings::default())?))
    }

    fn excerpt(self) -> Option<Excerpt> {
        diagram::extract(self.text, self.number, &mut Findings::default())
    }

    fn diagram(self) -> Option<Diagram> {
        let (mut around, mut within) = (Findings::default(), Findings::default());
        let excerpt = diagram::extract(self.text, self.number, &mut around)?;
        let definition = diagram::parse(excerpt.all(), &mut within)?;
        entries(&definition).next()?;
        // A damaged line belongs to the definition too.
        let faults = within.finish().into_iter().filter(|found| found.severity != Severity::Note);
        let spans: Vec<_> =
            entries(&definition).chain(faults.filter_map(|fault| fault.span)).collect();
        let first = spans.iter().map(|span| span.start).min()?;
        let last = spans.iter().map(|span| span.end).max()?;
        let offset = |place: usize| -> usize {
            let before = excerpt.all().characters().take_while(|(_, span)| span.start < place);
            before.map(|(character, _)| character.len_utf8()).sum()
        };
        let mut text = with_comments(excerpt.all().text, offset(first), offset(last)).to_owned();
        if is_page(self.text) {
            let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
            text = lines.collect::<Vec<_>>().join("\n");
        }
        let text = format!("{}{text}\n", self.reminders(around, &text));
        Some(Diagram { text, summary: summary(&definition) })
    }

    /// Comments that keep in sight what bears on the rules, and is not `kept`.
    fn reminders(self, around: Findings, kept: &str) -> String {
        // The reader takes such a comment for the script, so its rules are not lost in silence.
        let scripts =
            diagram::rule_scripts(self.text).into_iter().filter(|(name, _)| !kept.contains(name));
        let scripts =
            scripts.map(|(name, _)| format!("# Its page adds rules in function {name}() {{}}\n"));
        let strays = around.finish().into_iter().filter(|found| found.code == "outside-listing");
        let strays = strays.filter_map(|found| self.text.get(found.span?.start..found.span?.end));
        scripts
            .chain(strays.map(|line| format!("# Apart from it on its page stood {line}\n")))
            .collect()
    }
}

fn entries(definition: &diagram::Definition) -> impl Iterator<Item = Span> {
    let parameters = definition.parameters.iter().map(|parameter| parameter.line.span());
    parameters.chain(definition.pieces.iter().map(|piece| piece.line.span()))
}

/// `text[start..end]`, widened over the comments next to it.
fn with_comments(text: &str, start: usize, end: usize) -> &str {
    let is_comment = |line: &&str| {
        let line = line.trim();
        line.is_empty() || line.starts_with('#') || line.starts_with("//")
    };
    let above = text[..start].split_inclusive('\n').rev().take_while(is_comment);
    let below = text[end..].split_inclusive('\n').take_while(is_comment);
    text[start - above.map(str::len).sum::<usize>()..end + below.map(str::len).sum::<usize>()]
        .trim()
}

fn summary(definition: &diagram::Definition) -> String {
    let side = |name: &str| {
        let given = definition.parameters.iter().rfind(|given| given.name == name);
        given.map_or("8", |given| given.value.text)
    };
    let names: Vec<_> = definition.pieces.iter().map(|piece| piece.name.text).collect();
    let more = if names.len() > NAMES_IN_SUMMARY { " and more" } else { "" };
    let names = names[..names.len().min(NAMES_IN_SUMMARY)].join(", ");
    format!("{}x{}, with {names}{more}", side("files"), side("ranks"))
}
