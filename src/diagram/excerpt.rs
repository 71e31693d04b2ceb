//! Text that was taken from the user's file and tidied, and that remembers where it came from.

use crate::diagnostic::Span;

#[derive(Debug, Default)]
pub struct Excerpt {
    text: String,
    /// For each byte of `text`, the bytes of the user's text that its character stands for.
    origins: Vec<(u32, u32)>,
}

impl Excerpt {
    pub fn push(&mut self, character: char, origin: Span) {
        self.text.push(character);
        // The limit on a file's size keeps offsets far below 2^32.
        self.origins.resize(self.text.len(), (origin.start as u32, origin.end as u32));
    }

    /// Puts a space in place of the line end at this byte.
    pub fn join_lines_at(&mut self, at: usize) {
        if self.text.as_bytes().get(at) == Some(&b'\n') {
            self.text.replace_range(at..=at, " ");
        }
    }

    pub fn all(&self) -> Token<'_> {
        Token { text: &self.text, start: 0, excerpt: self }
    }
}

impl FromIterator<(char, Span)> for Excerpt {
    fn from_iter<I: IntoIterator<Item = (char, Span)>>(characters: I) -> Self {
        let mut excerpt = Excerpt::default();
        characters.into_iter().for_each(|(character, origin)| excerpt.push(character, origin));
        excerpt
    }
}

/// Each character of `text` with its place.
pub fn placed(text: &str) -> impl Iterator<Item = (char, Span)> {
    text.char_indices().map(|(at, c)| (c, Span::new(at, at + c.len_utf8())))
}

/// A stretch of an excerpt.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    start: usize,
    excerpt: &'a Excerpt,
}

impl<'a> Token<'a> {
    /// Its place in the user's text.
    pub fn span(self) -> Span {
        self.locate(Span::new(0, self.text.len()))
    }

    /// The place in the user's text of these bytes of `text`.
    pub fn locate(self, part: Span) -> Span {
        let origins = &self.excerpt.origins;
        let [start, end] = [part.start, part.end].map(|at| self.start + at.min(self.text.len()));
        if start < end {
            return Span::new(origins[start].0 as usize, origins[end - 1].1 as usize);
        }
        let at = start.checked_sub(1).map_or(0, |before| origins[before].1 as usize);
        Span::new(at, at)
    }

    pub fn slice(self, start: usize, end: usize) -> Self {
        Token { text: &self.text[start..end], start: self.start + start, ..self }
    }

    pub fn skip(self, bytes: usize) -> Self {
        self.slice(bytes, self.text.len())
    }

    /// From the start of this token to the end of a later one.
    pub fn through(self, last: Self) -> Self {
        self.excerpt.all().slice(self.start, last.start + last.text.len())
    }

    /// From the end of this token to the start of a later one.
    pub fn between(self, later: Self) -> Self {
        self.excerpt.all().slice(self.start + self.text.len(), later.start)
    }

    pub fn trim(self) -> Self {
        let rest = self.skip(self.text.len() - self.text.trim_start().len());
        rest.slice(0, rest.text.trim_end().len())
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// The trimmed parts between one-byte separators.
    pub fn split(self, separator: char) -> impl Iterator<Item = Token<'a>> {
        let mut start = 0;
        self.text.split(separator).map(move |part| {
            let token = self.slice(start, start + part.len());
            start += part.len() + 1;
            token.trim()
        })
    }

    pub fn characters(self) -> impl Iterator<Item = (char, Span)> {
        placed(self.text).map(move |(character, place)| (character, self.locate(place)))
    }
}
