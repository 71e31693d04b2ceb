//! Prose is skipped, but a damaged line of the definition is never taken for it in silence.

use super::*;

#[test]
fn prose_that_resembles_a_definition_is_still_prose() {
    for prose in [
        "Extinction Chess",
        "White: Ka1, Black: Kh8",
        "Setup: King: e1",
        "Moves: 1. e4: then: e5",
        "Note: at 12:30:45 she wrote:",
        "::::::::::",
        "https://example.org/list.php?id=12",
        "# files=10",
        "# files=10 ranks=10",
        "// try promoZone=3 maxPromote=2 later",
        "Try promoZone=3 maxPromote=2 today",
        "I also tried promoZone=3.",
        "Author = Ann",
        "Re: Re: Fwd: Capablanca",
        "Tags: chess: variant: large",
        "Pieces are given as name:ID:move:image:squares",
        "# name:ID:move:image:squares",
        "12:30:45:00:10",
        "aa:bb:cc:dd:ee",
        ":::smile:",
        "Shuffle960",
        "Ironclad",
        "IRONCHESS",
        "Theme: dragons",
        "v2",
    ] {
        assert_means(&format!("{prose}\n{CHESS}{prose}"), CHESS);
    }
}

#[test]
fn a_wordy_line_inside_the_definition_is_a_faulty_piece() {
    assert!(codes(&format!("files=8\nrook:R:any way:rook:a1 h1\n{KING}")).contains(&"bad-square"));
}

#[test]
fn a_damaged_entry_is_reported_at_either_end_and_inside() {
    for (line, code) in [
        ("Symmetry: rotate", "lost-equals"),
        ("promoZone2", "lost-equals"),
        ("files-9", "lost-equals"),
        ("promoChoiceQRBN", "lost-equals"),
        ("promotion zone=2", "unknown-parameter"),
        ("promoChoice: Q, R", "lost-equals"),
        ("PromotionZone=3", "unknown-parameter"),
        ("Columns = 10", "unknown-parameter"),
        ("promotionZone = 3", "unknown-parameter"),
        ("PromoZone=3 (the last three ranks).", "text-after-number"),
        ("amazon:A:QN", "lost-colon"),
        ("queen:::", "lost-colon"),
        ("man: K:commoner:", "lost-colon"),
        ("man::K commoner:e2", "lost-colon"),
        ("amazon:a:qn:amazon:", "malformed-move"),
        ("You could also add camel:L:C:camel:a1", "unclear-line"),
        ("riverRank=5", "unknown-parameter"),
        ("My game: promoZone = 2", "buried-parameter"),
        ("N=knight, and promoZone=2", "buried-parameter"),
        ("My Game files=8 ranks=8", "buried-parameter"),
        ("rook:R:R:a1,h1:0", "lost-colon"),
        ("pawn:P:fW:a2-h2:", "lost-colon"),
    ] {
        for text in
            [format!("{line}\n{KING}"), format!("{KING}{line}"), format!("files=8\n{line}\n{KING}")]
        {
            assert!(codes(&text).contains(&code), "{text}: {:?}", codes(&text));
        }
    }
}

#[test]
fn a_sentence_that_opens_like_a_parameter_is_skipped_with_a_warning() {
    let sentence = "Stalemate = a draw, as in chess.";
    let text = format!("stalemate=win\n{CHESS}{sentence}");
    assert_eq!(faults(&text), [("unclear-line", sentence.to_owned())]);
}

#[test]
fn a_note_says_where_the_prose_before_one_line_ends() {
    let text = format!("I no longer use promoZone=3 files=8 {KING}");
    let findings = load(text.as_bytes(), None).reading.diagnostics;
    let note = findings.iter().find(|finding| finding.code == "one-line").unwrap();
    assert!(note.message.ends_with("before `promoZone=3`"), "{}", note.message);
}

#[test]
fn a_signature_after_one_line_is_prose() {
    for ending in ["- Ann", "-- Ann", "Thanks: Ann", ":)", ":-)", "Have fun!"] {
        assert_means(&format!("{} {ending}", CHESS.replace('\n', " ")), CHESS);
    }
}

#[test]
fn an_image_may_be_named_like_a_square() {
    assert_eq!(faults(&format!("rook:R:R@:p2::1\n{KING}")), []);
    assert!(!codes(&format!("rook:R:R:p2:\n{KING}")).contains(&"lost-colon"));
}

#[test]
fn a_wrapped_part_of_an_entry_is_reported() {
    for (lines, part) in [
        ("rook::::a1,\nh1", "h1"),
        ("rook::::a1\n,h1", ",h1"),
        ("rook::::a1-\nc1", "c1"),
        ("rook:R:R:rook:\na1,h1", "a1,h1"),
        ("promoChoice=\nQR", "QR"),
        ("graphicsDir=\n/art/", "/art/"),
        ("rook::::a1\nmorph=K/\nK", "K"),
        ("rook::::a1\nmorph=K\n/K", "/K"),
        ("rook::::a1\nwar\nelephant::FA::c1", "war"),
        ("files=8 rook::::a1 war\nelephant:E:FA::c1", "war"),
    ] {
        let found = faults(&format!("{lines}\n{KING}"));
        assert!(found.contains(&("wrapped-line", part.to_owned())), "{lines}: {found:?}");
    }
    for lines in ["graphicsDir=/art/\nPieces", "promoChoice=\nPieces:", "rook::::a1\nRoyal pieces"]
    {
        assert!(!codes(&format!("{lines}\nking::K::e1")).contains(&"wrapped-line"), "{lines}");
    }
}

#[test]
fn a_remark_after_part_of_an_address_is_reported() {
    let remarks = |line: &str| faults(&format!("{line}\n{KING}"));
    for (line, remark) in
        [("graphicsDir=/art/ (my set)", "(my set)"), ("graphicsType=png  or gif", "or gif")]
    {
        assert_eq!(remarks(line), [("text-after-value", remark.to_owned())]);
    }
    assert_eq!(remarks("graphicsDir=/my art (old)/"), []);
}
