//! The betza target and its stand-in, on moves and rules that no fixture has.

use super::*;

/// Plays one short game on a small board, where `X` and the king have these moves.
fn report(lines: &str, xbetza: &str, king: &str) -> String {
    let variant = read(&format!(
        "files=5\nranks=6\npromoChoice=XR\npawn:P:ifmnDfmWfceF:pawn:b2-d2\nx:X:{xbetza}:x:b1,e2\n\
         {lines}\nrook:R:R:rook:a1,e1\nking:K:{king}:king:c1\n"
    ));
    run(&variant, &build(&variant, Target::Betza), 0, 1, 30).to_string()
}

#[test]
fn what_the_target_accepts_agrees_with_the_rules() {
    let cases = [
        ("", "KcaKcabKmabK", "mKcafmKisO2"),
        ("", "mQcaibQ", "KimN"),
        ("", "QudQafudQ", "KucK"),
        ("", "mWpafabucWdaufW", "KdK"),
        ("hole::::c3", "nNjDjRgB", "KsO2"),
        ("", "zFqW", "FvWisO1"),
        ("conversion=2", "BiKudW", "K"),
        ("promoZone=3\nholdingsType=1\npromoChoice=!P*X*R2", "mUcK", "K"),
    ];
    for (lines, xbetza, king) in cases {
        let report = report(lines, xbetza, king);
        assert!(report.contains("agrees with the rules"), "{xbetza}: {report}");
    }
}

#[test]
fn a_lenient_preset_refuses_no_legal_move() {
    let cases = [
        ("", "ooBfW*", "K"),
        ("", "IxaN", "K"),
        ("", "mNckNiiD", "KkR"),
        ("morph=R/1/!.=", "N", "K"),
        ("captureMatrix=.X/.R!", "N", "K"),
        ("promoOffset=2\nroyal=2\nroyal=4", "N", "K"),
        ("succession=3", "Q", "KdU"),
    ];
    for (lines, xbetza, king) in cases {
        let report = report(lines, xbetza, king);
        assert!(report.contains("refuses no legal move"), "{xbetza}: {report}");
    }
}
