//! The betza target and its stand-in, on moves and rules that no fixture has.

use super::*;

/// Plays one short game on a small board, where `X` and the king have these moves.
fn report(lines: &str, xbetza: &str, king: &str) -> String {
    let choices = if lines.contains("promoChoice") { "" } else { "promoChoice=XR" };
    let variant = read(&format!(
        "files=5\nranks=6\n{choices}\npawn:P:ifmnDfmWfceF:pawn:b2-d2\nx:X:{xbetza}:x:b1,e2\n\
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
        ("morph=R/1/!.=!.", "N", "K"),
        ("captureMatrix=.X/.R!", "N", "K"),
        ("promoOffset=2\nroyal=2\nroyal=4", "N", "K"),
        ("succession=3", "Q", "KdU"),
    ];
    for (lines, xbetza, king) in cases {
        let report = report(lines, xbetza, king);
        assert!(report.contains("refuses no legal move"), "{xbetza}: {report}");
    }
}

/// Plays these moves in the lenient preset, which must accept them.
fn accepts_leniently(text: &str, moves: &str) {
    let (variant, moves) = (read(text), moves.split(' ').collect::<Vec<_>>());
    crate::engine::tests::played(&variant, &moves).expect("legal moves");
    replay(&variant, &build(&variant, Target::Betza), &moves).unwrap();
}

#[test]
fn a_lenient_preset_lets_a_shuffled_king_castle_as_the_rules_do() {
    accepts_leniently("shuffle=K\nguard:G:W::b1,f1\nking:K:isO3::d1", "d1-g1 d8-a8");
    accepts_leniently("shuffle=K\nguard:G:W::c1,e1\nking:K:isO3::d1", "d1-g1,xe1,G@f1");
    accepts_leniently("shuffle=K\nguard:G:W::a1,g1,h1\nking:K:isO2::d1", "d1-f1,G@e1,xg1");
}

#[test]
fn a_lenient_preset_lets_a_friend_make_a_relay_that_borrows_or_is_turned_round() {
    let kings = "symmetry=none\nmaxPromote=0\nking:K:K::a1,,a8";
    let borrowing = format!("{kings}\nrelay:X:xaxW::d1\nstone:S:::d2\nknight:N:N::d3");
    accepts_leniently(&borrowing, "d2-f3");
    let turned = format!("{kings}\nrelay:X:WfxafW::,h5\njoker:J:bI::d4\nstone:S:::d3");
    accepts_leniently(&turned, "a1-a2 h5-h6 d3-d2");
}

#[test]
fn a_lenient_preset_lets_any_capture_take_a_new_royal_in_passing() {
    accepts_leniently(
        "ranks=4\nsymmetry=rotate\npromoChoice=K\npawn:P:ifmnD::b2,d2\nking:K:W::d1",
        "d2-d4=K e4-d4 d1-d2 e3-e1=K d2-e2,xe1",
    );
}
