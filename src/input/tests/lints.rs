//! Which definitions get a warning, and which do not.

use super::*;

#[test]
fn only_the_fixture_that_starts_in_check_gets_a_warning() {
    let warned = fixtures().into_iter().flat_map(|(_, text)| faults(&text));
    assert_eq!(
        Vec::from_iter(warned),
        [("starts-in-check", "cannon:C:mRcpR:cannon:e4,,e9".into())]
    );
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
        "holdingsType=-1\npawn::::a2",
        "pawn::::a2\nknight:N:fN@6:knight::1",
        "pawn::fmWfcF@:pawn:a2:1",
    ] {
        assert!(is_stuck(lines), "{lines}");
    }
    for lines in [
        "promoChoice=!PQ\npromoZone=3\npawn::::a2",
        "promoChoice=*Q\nholdingsType=1\npawn::::a2",
        "promoZone=0\npawn::::a2\nmorph=Q",
        "promoZone=0\npawn::::a2\nmorph=#",
        "promoZone=0\npawn::fsW::a2",
        "holdingsType=-1\npawn::fmWfcF@7::a2",
        "holdingsType=-1\npawn::::a2\nmorph=!/Q",
        "pawn::fmWfcF@::a2",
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

/// Chess with `line` before it, among its piece lines, and after it.
fn around_chess(line: &str) -> [String; 3] {
    let among = CHESS.replace("bishop:B", &format!("{line}\nbishop:B"));
    [format!("{line}\n{CHESS}"), among, format!("{CHESS}{line}\n")]
}

#[test]
fn a_piece_line_with_other_separators_is_an_error() {
    for line in [
        "amazon:A;QN;amazon;d3",
        "amazon;A;QN;amazon;d3",
        "amazon;A;QN;amazon;",
        "amazon;A;QN;amazon;d3;1",
        "amazon;;;;d3",
        "amazon|A|QN|amazon|d3",
        "amazon,A,QN,amazon,d3,e3",
        "amazon A QN amazon d3,e3",
        "amazon:A QN amazon d3",
        "wild horse H fhN horse d3, e3",
    ] {
        for text in around_chess(line) {
            assert_eq!(faults(&text), [("lost-colon", line.to_owned())], "{text}");
        }
    }
}

#[test]
fn prose_that_names_pieces_and_squares_is_no_piece_line() {
    for line in [
        "The K starts on e1",
        "White plays N to f3",
        "The Red King guards e1",
        "Put K, Q onto e1, d1",
        "Pieces: K; Q; R; B; N",
        "It is quick; it is sharp; it is FUN; try it; e4",
        "e4 e5 Nf3 Nc6 d4",
        "// amazon;A;QN;amazon;d3",
    ] {
        for text in around_chess(line) {
            assert_eq!(faults(&text), [], "{text}");
        }
    }
}

#[test]
fn what_follows_from_a_lost_piece_line_is_not_reported() {
    let whole = "promoOffset=2\nroyal=2\npromoChoice=+G\npawn:P:W:pawn:a2\nking:K:K:king:e1\n\
                 gold:G:WfF:gold:\n";
    assert_eq!(faults(whole), []);
    assert!(codes(&whole.replace("gold:G:WfF:gold:\n", "")).contains(&"past-last-type"));
    assert_eq!(codes(&whole.replace("gold:G:", "gold:G")), ["lost-colon"]);
}

#[test]
fn an_offset_past_the_last_type_matters_only_if_something_can_promote() {
    let warns = |zone: u8| {
        codes(&format!("promoZone={zone}\npromoOffset=5\nrook::::a1\n{KING}"))
            .contains(&"past-last-type")
    };
    assert!(warns(1) && !warns(0));
}

#[test]
fn an_extension_with_nothing_to_refine_gets_a_warning() {
    let idle = [
        "demote=1",
        "blastImmune=K",
        "adjacentTrade=1",
        "bridge=K",
        "noDropMate=K",
        "safeLeap=1",
        "royal=0\ncheckLimit=3",
        "vital=R\nrook::::",
    ];
    let is_idle = |lines: &str| codes(&format!("{lines}\n{KING}")).contains(&"idle-extension");
    for lines in idle {
        assert!(is_idle(lines), "{lines}");
    }
    assert!(!is_idle("demote=0\nadjacentTrade=0\nsafeLeap=0\nroyal=0\ncheckLimit=0"));
}
