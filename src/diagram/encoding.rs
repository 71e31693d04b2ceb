//! From a file's bytes to its text.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::Diagnostic;
use crate::limits;

const DOCUMENTS: [(&[u8], &str); 3] = [
    (b"PK\x03\x04", "a zip file, such as a Word document"),
    (b"{\\rtf", "rich text"),
    (b"%PDF-", "a PDF"),
];

pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(limits::exceeded("the file has more bytes", limits::FILE_BYTES));
    }
    // `decode` goes by a byte-order mark. These are for files without one, which a detector of
    // encodings gets wrong: it takes a table of curly quotes for Cyrillic.
    let unmarked = match bytes.chunks(2).find(|&unit| matches!(unit, b":\0" | b"\0:")) {
        Some(b":\0") => UTF_16LE,
        Some(_) => UTF_16BE,
        None => str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8),
    };
    let text = unmarked.decode(bytes).0.trim_end_matches('\0').to_owned();
    let document = DOCUMENTS.into_iter().find(|(start, _)| bytes.starts_with(start));
    match document.map(|(_, format)| format).or(text.contains('\0').then_some("binary data")) {
        Some(format) => {
            Err(Diagnostic::error("not-text", format!("this is {format}, not plain text"))
                .help("save the definition as plain text (.txt)"))
        }
        None => Ok(text),
    }
}
