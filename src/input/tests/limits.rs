//! What is past a limit is refused, and what real variants need is not.

use super::*;

fn refusal(bytes: &[u8]) -> &'static str {
    let reading = load(bytes, None).reading;
    assert!(reading.variant.is_none() && reading.diagnostics.len() < 200);
    reading.diagnostics.iter().find(|finding| finding.severity == Severity::Error).unwrap().code
}

#[test]
fn each_limit_refuses() {
    let moving = |moves: &str| format!("x:X:{moves}:x:a1");
    for (lines, code) in [
        (moving(&format!("{}Q", "a".repeat(40))), "move-too-large"),
        (moving("(mpa)60K"), "move-too-large"),
        (moving(&"[".repeat(200_000)), "move-too-large"),
        (moving(&format!("{}R", "ab".repeat(20))), "too-large"),
        ("ranks=4000000000".into(), "bad-number"),
        ("files=65".into(), "bad-number"),
        ("files=0".into(), "bad-number"),
        ("captureMatrix=.999999999".into(), "too-large"),
        ("captureMatrix=./\"99999999999999999999999".into(), "too-large"),
        ("rook::::a1:99999999999".into(), "bad-number"),
        ("rook::::\n".repeat(1_000), "too-large"),
        (format!("rook::::{}", "a1-h4,".repeat(2_000)), "too-large"),
        (format!("rook:{}:::", "R".repeat(65)), "too-large"),
        (format!("graphicsDir={}", "x".repeat(1_001)), "too-large"),
        (format!("promoChoice={}", "K/".repeat(64)), "too-large"),
        (format!("shuffle={}", "KQ,".repeat(64)), "too-large"),
        ("x\n".repeat(20_000), "too-large"),
        ("x".repeat(300_000), "too-large"),
        ("x".repeat(5_000_000), "too-large"),
    ] {
        assert_eq!(refusal(format!("{lines}\n{KING}").as_bytes()), code, "{lines:.60}");
    }
}

#[test]
fn an_empty_or_binary_file_is_refused() {
    assert_eq!(refusal(b""), "no-pieces");
    assert_eq!(refusal(&(0..=255).cycle().take(4_000).collect::<Vec<u8>>()), "not-text");
    assert_eq!(refusal(b"PK\x03\x04word/document.xml"), "not-text");
}

#[test]
fn a_variant_the_size_of_taikyoku_shogi_is_read() {
    let name = |index: usize| {
        crate::model::Board::file_name((index % 36) as u8) + &(index / 36 + 1).to_string()
    };
    let pieces = (0..300).map(|index| {
        format!(
            "piece {index}:T{index}:fRbW2sB(paf)3fB[fW-sR]:p:{}\nmorph=(T{})/\"10\n",
            name(index),
            (index + 1) % 300
        )
    });
    let variant = variant(&format!(
        "files=36\nranks=36\ncaptureMatrix=.300!/\"299\n{}",
        pieces.collect::<String>()
    ));
    assert_eq!((variant.types.len(), variant.setup.pieces.len()), (300, 600));
}
