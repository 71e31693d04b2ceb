//! From a file's bytes to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::Diagnostic;
use crate::limits;

pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(limits::exceeded("the file has more bytes", limits::FILE_BYTES));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    let is_binary = |c: &char| c.is_ascii_control() && !c.is_whitespace();
    let format = [
        ("PK\u{3}\u{4}", "a zip file, such as a Word document"),
        ("{\\rtf", "rich text"),
        ("%PDF-", "a PDF"),
    ]
    .into_iter()
    .find_map(|(start, format)| text.starts_with(start).then_some(format));
    let controls = text.chars().filter(is_binary).count();
    if format.is_some()
        || text.trim_end_matches('\0').contains('\0')
        || controls > 8 + text.len() / 50
    {
        let message = format!("this is {}, not plain text", format.unwrap_or("binary data"));
        return Err(
            Diagnostic::error("not-text", message).help("save the definition as plain text (.txt)")
        );
    }
    Ok(text.trim_end_matches('\0').to_owned())
}

/// A definition is mostly ASCII, so in UTF-16 most of its characters have a zero byte.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let zeros =
        |offset: usize| bytes.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0) > bytes.len() / 4, zeros(1) > bytes.len() / 4) {
        (true, false) => UTF_16BE,
        (false, true) => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
