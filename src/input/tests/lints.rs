//! Which definitions get a warning, and which do not.

use super::*;

#[test]
fn no_fixture_gets_a_warning() {
    for (name, text) in fixtures() {
        assert_eq!(faults(&text), [], "{name}");
    }
}

#[test]
fn one_run_reports_errors_and_warnings_of_every_stage() {
    let text = "promoChoise=Q\npromoChoice=QX\npawn::::a2-h2\nrook:R:wR:rook:a1\nbishop::::c9\nlion::::\nqueen::::d1\nking::::e1";
    let expected =
        ["unknown-parameter", "unknown-id", "unknown-modifier", "off-board", "unused-type"];
    assert_eq!(codes(text)[..5], expected);
}

#[test]
fn any_one_lost_colon_is_an_error() {
    for line in [
        "rook:R:R:rook:a1,h1",
        "rook::::a1",
        "old rook:R:R:rook:",
        "rook:R:R:rook:a1,h1:2",
        "rook:R:R:rook::2",
    ] {
        for (at, _) in line.match_indices(':') {
            let broken = format!("{}{}", &line[..at], &line[at + 1..]);
            for text in [
                format!("{broken}\n{KING}"),
                format!("{KING}{broken}"),
                format!("files=8 {broken} {KING}"),
            ] {
                assert!(load(text.as_bytes(), None).reading.variant.is_none(), "{text}");
            }
        }
    }
}

#[test]
fn a_pawn_is_stuck_only_where_nothing_frees_it() {
    let is_stuck =
        |lines: &str| codes(&format!("{lines}\nqueen::::d1\n{KING}")).contains(&"stuck-pawn");
    for lines in [
        "promoZone=0\npawn::::a2",
        "promoChoice=PQ\npawn::::a2",
        "promoChoice=X\npawn::::a2",
        "promoChoice=!Q\npawn::::a2",
        "promoOffset=1\npawn::::a2",
        "promoOffset=1\nknight:N:fN::b1\nmorph=+",
        "pawn::::a2\nlance::::b1",
    ] {
        assert!(is_stuck(lines), "{lines}");
    }
    for lines in [
        "promoChoice=!PQ\npromoZone=3\npawn::::a2",
        "promoChoice=*Q\nholdingsType=1\npawn::::a2",
        "promoZone=0\npawn::::a2\nmorph=Q",
        "promoZone=0\npawn::::a2\nmorph=#",
        "promoZone=0\npawn::fsW::a2",
        "promoOffset=1\nknight:N:fN::b1\nmorph=+/+",
    ] {
        assert!(!is_stuck(lines), "{lines}");
    }
}

#[test]
fn castling_needs_a_friend_in_its_direction_and_within_reach() {
    let lacks = |rooks: &str, castling: &str| {
        codes(&format!("rook::::{rooks}\nking::K{castling}::e1")).contains(&"no-castling-partner")
    };
    assert!(!lacks("h1", "isO2") && !lacks("a1,b1", "isjO2"));
    assert!(lacks("a2", "isO2") && lacks("f1", "isO2") && lacks("a1,h1", "isjO2"));
    // Black's right is White's left.
    assert!(lacks("h1", "irO2"));
}

#[test]
fn either_side_may_start_in_check() {
    for (rook, side) in [("e4", "Black"), (",,e4", "White")] {
        let text = format!("symmetry=none\nrook::::{rook}\nking::K::e1,,e8");
        let findings = load(text.as_bytes(), None).reading.diagnostics;
        assert!(
            matches!(&findings[..], [only] if only.message.starts_with(&format!("{side} starts in check"))),
            "{findings:?}"
        );
    }
}

#[test]
fn the_test_by_shade_agrees_only_for_a_pair_on_one_shade_whose_step_changes_it() {
    let differs = |moves: &str, squares: &str| {
        codes(&format!("conversion=1\nb:B:{moves}:b:{squares}\n{KING}"))
            .contains(&"conversion-by-shade")
    };
    assert!(!differs("BiW", "c1,g1") && !differs("NiF", "c1,g1"));
    assert!(
        differs("BiW", "c1,f1")
            && differs("DDAAiF", "c1,g1")
            && differs("BiK", "c1,g1")
            && differs("RiF", "c1,g1")
    );
}
