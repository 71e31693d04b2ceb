//! The text that an HTML page shows, and the elements of it that may hold a definition.

use std::convert::Infallible;

use html5gum::Tokenizer;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};

use super::{Excerpt, Token};
use crate::diagnostic::Span;

/// Elements that run on in the line of their parent. Any other tag ends a line.
const INLINE: &[&str] = &[
    "a", "b", "big", "em", "font", "i", "mark", "nobr", "s", "small", "span", "strong", "sub",
    "sup", "tt", "u", "wbr", "kbd", "samp", "var", "img",
];
const HIDDEN: &[&str] = &["script", "style", "title"];
const LISTINGS: &[&str] = &["pre", "textarea", "xmp", "code", "blockquote"];

#[derive(Default)]
pub struct Page {
    text: Excerpt,
    /// The stretches of `text` inside a diagram's element: class `idiagram`, or id `diagram`.
    diagrams: Vec<Span>,
    /// Those in elements that show text as it is.
    listings: Vec<Span>,
}

impl Page {
    /// `locate` maps a span of `html` into the user's text.
    pub fn read(html: &str, locate: &dyn Fn(Span) -> Span) -> Page {
        let mut reader = Reader::default();
        let mut emitter =
            CallbackEmitter::new(|event: CallbackEvent<'_>, span: html5gum::Span<usize>| {
                reader.take(event, html, Span::new(span.start, span.end), locate);
                None::<Infallible>
            });
        emitter.naively_switch_states(true);
        let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
        reader.close_diagram();
        reader.close_listing();
        reader.page
    }

    pub fn text(&self) -> Token<'_> {
        self.text.all()
    }

    pub fn diagrams(&self) -> impl Iterator<Item = Token<'_>> {
        self.diagrams.iter().map(|part| self.text().slice(part.start, part.end))
    }

    pub fn listings(&self) -> impl Iterator<Item = Token<'_>> {
        self.listings.iter().map(|part| self.text().slice(part.start, part.end))
    }
}

/// An element whose end tag has not come yet.
struct Open {
    name: String,
    /// How many elements of that name are open inside it.
    nested: usize,
    start: usize,
}

impl Open {
    /// Counts a tag, and tells whether it closes this element.
    fn ends_at(&mut self, name: &str, is_start: bool) -> bool {
        let closes = name == self.name && !is_start && self.nested == 0;
        if name == self.name {
            self.nested = if is_start { self.nested + 1 } else { self.nested.saturating_sub(1) };
        }
        closes
    }
}

#[derive(Default)]
struct Reader {
    page: Page,
    tag: String,
    attribute: Vec<u8>,
    tag_is_diagram: bool,
    hidden: bool,
    diagram: Option<Open>,
    listing: Option<Open>,
}

impl Reader {
    fn take(
        &mut self,
        event: CallbackEvent,
        html: &str,
        span: Span,
        locate: &dyn Fn(Span) -> Span,
    ) {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                (self.tag, self.tag_is_diagram) = (String::from_utf8_lossy(name).into(), false);
            }
            CallbackEvent::AttributeName { name } => self.attribute = name.to_vec(),
            CallbackEvent::AttributeValue { value } => {
                let mut words = value.split(u8::is_ascii_whitespace);
                self.tag_is_diagram |= match &self.attribute[..] {
                    b"class" => words.any(|class| class.eq_ignore_ascii_case(b"idiagram")),
                    b"id" => value.eq_ignore_ascii_case(b"diagram"),
                    _ => false,
                };
            }
            CallbackEvent::CloseStartTag { .. } => self.pass_tag(true, locate(span)),
            CallbackEvent::EndTag { name } => {
                self.tag = String::from_utf8_lossy(name).into();
                self.pass_tag(false, locate(span));
            }
            CallbackEvent::String { value } if !self.hidden => {
                let mut at = span.start;
                for character in String::from_utf8_lossy(value).chars() {
                    let end = at + written_length(character, html.get(at..span.end).unwrap_or(""));
                    self.page.text.push(character, locate(Span::new(at, end)));
                    at = end;
                }
            }
            _ => {}
        }
    }

    fn pass_tag(&mut self, is_start: bool, place: Span) {
        let name = std::mem::take(&mut self.tag);
        let opens_diagram = is_start && self.tag_is_diagram;
        self.hidden = is_start && HIDDEN.contains(&name.as_str());
        if opens_diagram || self.diagram.as_mut().is_some_and(|open| open.ends_at(&name, is_start))
        {
            self.close_diagram();
        }
        if self.listing.as_mut().is_some_and(|open| open.ends_at(&name, is_start)) {
            self.close_listing();
        }
        if !INLINE.contains(&name.as_str()) {
            self.page.text.push('\n', place);
        }
        let start = self.page.text().text.len();
        if opens_diagram {
            self.close_listing();
            self.diagram = Some(Open { name, nested: 0, start });
        } else if is_start && LISTINGS.contains(&name.as_str()) && self.diagram.is_none() {
            self.listing.get_or_insert(Open { name, nested: 0, start });
        }
    }

    fn close_diagram(&mut self) {
        let end = self.page.text().text.len();
        self.page.diagrams.extend(self.diagram.take().map(|open| Span::new(open.start, end)));
    }

    fn close_listing(&mut self) {
        let end = self.page.text().text.len();
        self.page.listings.extend(self.listing.take().map(|open| Span::new(open.start, end)));
    }
}

/// How many bytes at the start of `source` the parser has read as `character`.
fn written_length(character: char, source: &str) -> usize {
    let is_reference = character != '&' || source.starts_with("&amp;") || source.starts_with("&#");
    match source.strip_prefix('&') {
        Some(name) if is_reference => {
            let length = name
                .bytes()
                .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#')
                .count();
            1 + length + usize::from(name[length..].starts_with(';'))
        }
        _ if source.starts_with("\r\n") => 2,
        _ => source.chars().next().map_or(0, char::len_utf8),
    }
}
