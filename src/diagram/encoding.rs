//! From a file's bytes to its text.

use encoding_rs::{UTF_8, WINDOWS_1252};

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
    // `decode` goes by the byte-order mark, if there is one. Windows saves "ANSI" without one.
    let text = str::from_utf8(bytes)
        .map_or(WINDOWS_1252, |_| UTF_8)
        .decode(bytes)
        .0
        .trim_end_matches('\0')
        .to_owned();
    let document = DOCUMENTS.into_iter().find(|(start, _)| bytes.starts_with(start));
    match document
        .map(|(_, format)| format)
        .or(text.contains('\0').then_some("binary data or unmarked UTF-16"))
    {
        Some(format) => {
            Err(Diagnostic::error("not-text", format!("this is {format}, not plain text"))
                .help("save the definition as plain text (.txt) in UTF-8"))
        }
        None => Ok(text),
    }
}
