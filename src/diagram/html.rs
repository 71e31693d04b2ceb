//! The text that an HTML page shows, and the elements of it that may hold a definition.

use std::convert::Infallible;

use html5gum::Tokenizer;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};

use super::{Excerpt, Token};
use crate::diagnostic::Span;

/// Elements that run on in the line of their parent. Any other tag ends a line.
const INLINE: &[&str] = &[
    "a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "data", "del", "dfn", "em", "font",
    "i", "img", "ins", "kbd", "label", "mark", "nobr", "o:p", "q", "s", "samp", "small", "span",
    "strike", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr",
];
const HIDDEN: &[&str] = &["script", "style", "title"];
const LISTINGS: &[&str] = &["pre", "textarea", "xmp", "code", "blockquote"];
/// Elements whose end tag also ends what was left open inside them.
const CONTAINERS: [&str; 12] = [
    "table",
    "tr",
    "td",
    "th",
    "li",
    "dd",
    "div",
    "blockquote",
    "section",
    "article",
    "main",
    "center",
];

#[derive(Default)]
pub struct Page {
    text: Excerpt,
    /// The stretches of `text` inside a diagram's element: class `idiagram`, or id `diagram`.
    diagrams: Vec<Span>,
    /// Those in elements that show text as it is.
    listings: Vec<Span>,
    /// In the user's text.
    comments: Vec<Span>,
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

    pub fn comments(&self) -> &[Span] {
        &self.comments
    }
}

/// How many of each of the `CONTAINERS` are open.
#[derive(Clone, Copy, Default)]
struct Depths([usize; CONTAINERS.len()]);

impl Depths {
    fn of(&self, name: &str) -> usize {
        CONTAINERS.iter().position(|&tag| tag == name).map_or(0, |index| self.0[index])
    }

    fn count(&mut self, name: &str, is_start: bool) {
        if let Some(index) = CONTAINERS.iter().position(|&tag| tag == name) {
            self.0[index] = stepped(self.0[index], is_start);
        }
    }
}

fn stepped(depth: usize, is_start: bool) -> usize {
    if is_start { depth + 1 } else { depth.saturating_sub(1) }
}

/// An element whose end tag has not come yet.
struct Open {
    name: String,
    /// How many elements of that name are open inside it.
    nested: usize,
    around: Depths,
    start: usize,
}

impl Open {
    /// Counts a tag that comes at these `depths`, and tells whether it closes this element.
    fn ends_at(&mut self, name: &str, is_start: bool, depths: &Depths) -> bool {
        let is_outer = |name: &str| (1..=self.around.of(name)).contains(&depths.of(name));
        let closes = match is_start {
            true => {
                let holds_cells = ["tbody", "tr"].contains(&self.name.as_str());
                ["tr", "td", "th"].contains(&name) && is_outer("table") && !holds_cells
            }
            false => name == self.name && self.nested == 0 || is_outer(name),
        };
        if name == self.name {
            self.nested = stepped(self.nested, is_start);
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
    depths: Depths,
    /// Where the text of the open `code` element starts.
    code: Option<usize>,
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
                let value = String::from_utf8_lossy(value);
                // A word processor curls the quotes, which makes them part of the value.
                let is = |word: &str, wanted: &str| {
                    word.trim_matches(['“', '”', '‘', '’']).eq_ignore_ascii_case(wanted)
                };
                self.tag_is_diagram |= match &self.attribute[..] {
                    b"class" => value.split_whitespace().any(|class| is(class, "idiagram")),
                    b"id" => is(&value, "diagram"),
                    _ => false,
                };
            }
            CallbackEvent::CloseStartTag { .. } => self.pass_tag(true, locate(span)),
            CallbackEvent::EndTag { name } => {
                self.tag = String::from_utf8_lossy(name).into();
                self.pass_tag(false, locate(span));
            }
            CallbackEvent::String { value } if !self.hidden => {
                let (value, mut at) = (String::from_utf8_lossy(value), span.start);
                for (index, character) in value.char_indices() {
                    let source = html.get(at..span.end).unwrap_or("");
                    let after = &value[index + character.len_utf8()..];
                    let end = at + written_length(character, after, source);
                    self.page.text.push(character, locate(Span::new(at, end)));
                    at = end;
                }
            }
            CallbackEvent::Comment { .. } => self.page.comments.push(locate(span)),
            _ => {}
        }
    }

    fn pass_tag(&mut self, is_start: bool, place: Span) {
        let name = std::mem::take(&mut self.tag);
        let opens_diagram = is_start && self.tag_is_diagram;
        self.hidden = is_start && HIDDEN.contains(&name.as_str());
        let around = self.depths;
        self.depths.count(&name, is_start);
        let ends = |open: &mut Open| open.ends_at(&name, is_start, &around);
        if opens_diagram || self.diagram.as_mut().is_some_and(ends) {
            self.close_diagram();
        }
        if self.listing.as_mut().is_some_and(ends) {
            self.close_listing();
        }
        if name == "code" {
            self.pass_code_tag(is_start, place);
        } else if !INLINE.contains(&name.as_str()) {
            self.page.text.push('\n', place);
        }
        let start = self.page.text().text.len();
        if opens_diagram {
            self.close_listing();
            self.diagram = Some(Open { name, nested: 0, around, start });
        } else if is_start && LISTINGS.contains(&name.as_str()) && self.diagram.is_none() {
            self.listing.get_or_insert(Open { name, nested: 0, around, start });
        }
    }

    /// A `code` element with a whole definition stands apart. A mere phrase stays in its sentence.
    fn pass_code_tag(&mut self, is_start: bool, place: Span) {
        let text = self.page.text.all().text;
        let is_phrase = |start: &usize| {
            let code = &text[*start..];
            let is_whole = code.contains('=') && code.matches(':').count() >= 4;
            !is_start && !code.contains('\n') && !is_whole
        };
        let phrase = self.code.filter(is_phrase);
        self.code = is_start.then_some(text.len() + 1);
        self.page.text.push(if phrase.is_some() { ' ' } else { '\n' }, place);
        if let Some(start) = phrase {
            self.page.text.join_lines_at(start - 1);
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

/// How many bytes at the start of `source` the parser has read as `character`, which `after` follows.
fn written_length(character: char, after: &str, source: &str) -> usize {
    let Some(name) = source.strip_prefix('&') else {
        let plain = source.chars().next().map_or(0, char::len_utf8);
        return if source.starts_with("\r\n") { 2 } else { plain };
    };
    let run = |text: &str, fits: fn(&u8) -> bool, most: usize| {
        text.bytes().take(most).take_while(fits).count()
    };
    let length = match name.as_bytes() {
        [b'#', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => {
            2 + run(&name[2..], u8::is_ascii_hexdigit, usize::MAX)
        }
        [b'#', b'0'..=b'9', ..] => 1 + run(&name[1..], u8::is_ascii_digit, usize::MAX),
        [b'a', b'm', b'p', ..] | [b'A', b'M', b'P', ..] => 3,
        _ if character == '&' => return 1,
        _ => match run(name, u8::is_ascii_alphanumeric, usize::MAX) {
            whole if name[whole..].starts_with(';') => whole,
            // Without a semicolon, as in `&nbspfiles`, the letters that are left over are text.
            whole => whole - run(after, u8::is_ascii_alphanumeric, whole),
        },
    };
    1 + length + usize::from(name[length..].starts_with(';'))
}
