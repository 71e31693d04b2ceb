//! Where a help gives a spelling, that spelling does what the help says.

use super::*;
use crate::engine::Game;

fn definition(xbetza: &str) -> String {
    format!("symmetry=none\nmaxPromote=0\nmover:X:{xbetza}:x:d4\nking:K:K:king:h1,,a7")
}

/// The squares that a piece with this move reaches from d4.
fn reach(xbetza: &str) -> String {
    let moves = Game::new(&variant(&definition(xbetza))).notation();
    let mut squares: Vec<_> = moves.iter().filter_map(|text| text.strip_prefix("d4-")).collect();
    squares.sort_unstable();
    squares.join(" ")
}

/// The first spelling in the help that this move gets.
fn advised(xbetza: &str) -> Option<String> {
    let reading = load(definition(xbetza).as_bytes(), None).reading;
    let undefined = reading.variant.into_iter().flat_map(|variant| variant.undefined);
    let findings = reading.diagnostics.into_iter().filter(|finding| {
        !["bracket-direction", "starts-in-check", "stuck-pawn"].contains(&finding.code)
    });
    let mut helps = undefined.map(|rule| rule.nearest).chain(findings.map(|finding| finding.help));
    Some(helps.next()??.split('`').nth(1)?.to_owned())
}

#[test]
fn the_advised_spelling_gives_the_other_meaning() {
    let cases = [
        ("bsK", "c3 c4 d3 e3 e4"),
        ("fK", "c5 d5 e5"),
        ("fQ2", "b6 c5 d5 d6 e5 f6"),
        ("W03", "a4 d1 d7 g4"),
        ("fmB02", "b6 f6"),
        ("zW", "c4 d3 d5 e4"),
        ("(fW-sD)", "b5 f5"),
        ("v[F?D]", "c1 c3 c5 c7 e1 e3 e5 e7"),
        ("s[F?D]", "a3 a5 c3 c5 e3 e5 g3 g5"),
        ("v[W?F]", "c2 c6 d3 d5 e2 e6"),
    ];
    for (written, squares) in cases {
        let advice = advised(written).unwrap_or_else(|| panic!("{written} gets no help"));
        assert_eq!(reach(&advice), squares, "{written} as {advice}");
    }
}

#[test]
fn the_reading_stays_the_diagrams() {
    assert_eq!(reach("bsK"), "c3 e3");
    assert_eq!(reach("fW03"), "d5 d6 d7");
    assert_eq!(reach("zW"), reach("zR"));
}

#[test]
fn a_spelling_with_one_meaning_gets_no_note() {
    for xbetza in ["K", "frK", "fhK", "fsW", "W3", "W0", "W10", "zR", "zW2", "qN", "fafsK"] {
        assert_eq!(advised(xbetza), None, "{xbetza}");
    }
}

#[test]
fn a_royal_is_uncapturable_only_if_no_move_removes_it() {
    let warns = |lines: &str| {
        codes(&format!("maxPromote=0\n{lines}\nking:K:mKcuK:king:e1"))
            .contains(&"uncapturable-royal")
    };
    for lines in [
        "rook:R:mRcuR::a1",
        "rook:R:ckR::a1",
        "iron=2\nrook::::a1",
        "captureMatrix=..!\nrook::::a1",
    ] {
        assert!(warns(lines), "{lines}");
    }
    for lines in ["rook:R:cuRkR::a1", "rook:R:cafcuR::a1", "captureMatrix=.@\nrook:R:ckR::a1"] {
        assert!(!warns(lines), "{lines}");
    }
}
