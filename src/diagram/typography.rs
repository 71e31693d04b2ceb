//! Undoes what editors and word processors do to plain text.

use super::Excerpt;
use crate::diagnostic::Span;

pub fn plain(characters: impl Iterator<Item = (char, Span)>) -> Excerpt {
    let mut excerpt = Excerpt::default();
    for (character, origin) in characters {
        let mut buffer = [0; 4];
        let replacement = match character {
            '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => "\n",
            // Byte-order and direction marks, zero-width spaces, soft hyphens and the DOS end mark.
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => "",
            '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{ad}' | '\u{1a}' => "",
            '‘' | '’' | '‚' | '‛' | '′' | '´' | 'ʼ' => "'",
            '“' | '”' | '„' | '‟' | '″' | '«' | '»' => "\"",
            '\u{2010}'..='\u{2015}' | '−' => "-",
            '…' => "...",
            'ﬀ' => "ff",
            'ﬁ' => "fi",
            'ﬂ' => "fl",
            '：' => ":",
            '＝' => "=",
            '，' => ",",
            space if space.is_whitespace() => " ",
            other => other.encode_utf8(&mut buffer),
        };
        replacement.chars().for_each(|plain| excerpt.push(plain, origin));
    }
    excerpt
}
