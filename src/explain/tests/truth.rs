//! Sentences that are easy to get wrong, each beside what the engine does.

use std::collections::BTreeSet;

use super::{told, variant};
use crate::engine::Game;
use crate::english::a;

const PAWNS: &str = "promoChoice=K\npawn:P:ifmnDfmWfcF:pawn:a2-h2\nking:K:K:king:e1";

/// The legal moves that start with `prefix`, after `moves`.
fn legal(text: &str, moves: &str, prefix: &str) -> BTreeSet<String> {
    let variant = variant(text);
    let mut game = Game::new(&variant);
    for mv in moves.split_whitespace() {
        game.play(&game.find(mv).unwrap()).unwrap();
    }
    game.notation().into_iter().filter(|mv| mv.starts_with(prefix)).collect()
}

fn set(moves: &str) -> BTreeSet<String> {
    moves.split_whitespace().map(String::from).collect()
}

#[track_caller]
fn assert_says(text: &str, sentence: &str) {
    assert!(told(text).contains(sentence), "lacks: {sentence}\n{}", told(text));
}

#[test]
fn en_passant_is_told_only_where_it_can_happen() {
    for (pawn, happens) in [("ifmnDfmWfceF", true), ("ifmnDfmWfcF", false), ("ifmDfmWfceF", false)]
    {
        let text = PAWNS.replace("ifmnDfmWfcF", pawn);
        assert_eq!(!legal(&text, "a2-a4 h7-h6 a4-a5 b7-b5", "a5-b6").is_empty(), happens);
        assert_eq!(told(&text).contains("also en passant"), happens, "{pawn}");
        assert_eq!(told(&text).contains("be taken en passant"), happens, "{pawn}");
    }
    // Only White has such pawns, so none has an enemy to take.
    let lopsided =
        "symmetry=none\npromoChoice=K\npawn:P:ifmnDfmWfceF:pawn:a2\nking:K:K:king:e1,,e8";
    assert!(!told(lopsided).contains("en passant"));
}

#[test]
fn a_drop_is_told_only_for_a_piece_that_can_reach_a_hand() {
    let kings =
        |lines: &str| told(&format!("holdingsType=-1\nmaxPromote=0\n{lines}")).contains("dropped");
    assert!(!kings("king:K:K:king:e1"));
    assert!(kings("king:K:K:king:e1:1") && kings("royal=0\nking:K:K:king:e1"));
    assert!(kings("extinction=-1\nking:K:K:king:d1,e1"));
    assert!(!kings("iron=1\nwall:W:W:wall:a1\nking:K:K:king:e1"));
}

#[test]
fn both_bans_on_a_drop_hold() {
    let text = "holdingsType=-1\npromoChoice=K\npawn:P:fWfj@7:pawn:a3:1\nking:K:K:king:e1";
    assert_says(text, "of its 2nd to 7th ranks, but not on a file where its side already has one.");
    assert_eq!(legal(text, "", "P@b"), set("P@b2 P@b3 P@b4 P@b5 P@b6 P@b7"));
    assert_eq!(legal(text, "", "P@a"), set(""));
}

#[test]
fn each_castling_has_its_own_partners_and_check_rule() {
    let army = "maxPromote=0\nrook:R:R:rook:a1,h1\npawn:P:fW:pawn:a2,h2\njoker:J:fI:fool:b3";
    let text = format!("{army}\nking:K:KisO2ispO3:king:e1");
    assert_says(
        &text,
        "castle with the unmoved rook on a1 or h1 (for Black, a8 or h8): it goes two",
    );
    assert_says(&text, "must be empty. It may not do so out of, through or into check.");
    assert_says(&text, "castle fast with the unmoved rook on a1 (for Black, a8): it leaps three");
    assert_says(&text, "or attacked. It may not do so out of or into check.");
    let mut castlings = legal(&text, "", "e1");
    castlings.retain(|mv| mv.contains('@'));
    assert_eq!(castlings, set("e1-c1,xa1,R@d1 e1-g1,R@f1,xh1 e1-b1,xa1,R@e1"));
    assert!(!told("maxPromote=0\nking:K:KisO2:king:e1").contains("castle"));
}

#[test]
fn a_range_of_half_the_board_is_a_count_of_ranks() {
    let text = "maxPromote=0\nrunner:X:W*:x:d2\nking:K:K:king:h1";
    assert_says(text, "orthogonally, where more than one may not exceed the number of ranks ahead");
    assert_eq!(legal(text, "", "d2"), set("d2-d1 d2-d3 d2-d4 d2-b2 d2-c2 d2-e2 d2-f2"));
    assert_says(
        &text.replace("W*", "fW*"),
        "one square straight forward, or more within its own half.",
    );
}

#[test]
fn each_choice_bears_its_own_condition() {
    let text = "promoZone=2\nholdingsType=1\npromoChoice=*N*P\npawn:P:fmWfcF:p:a6\nknight:N:N:n:c1\nking:K:K:k:e1";
    assert_says(
        text,
        "a knight that its side has in hand, or stay as it is if its side has another",
    );
    assert_eq!(legal(text, "", "a6"), set(""));
    let shallow = "promoChoice=N!P\npawn:P:fW:p:a7\nknight:N:N:n:c1\nking:K:K:k:h1";
    assert_says(shallow, "on the last rank, it must become a knight.\n");
    assert_eq!(legal(shallow, "", "a7"), set("a7-a8=N"));
}

#[test]
fn a_turn_beside_an_oblique_leap_has_no_odd_angle() {
    let piece = |xbetza: &str| format!("maxPromote=0\nx:X:{xbetza}:x:a1\nking:K:K:king:h1");
    assert_says(&piece("[N?B]"), "then any number of squares diagonally outward to");
    let reached = "a1-b3 a1-c4 a1-d5 a1-e6 a1-f7 a1-g8 a1-c2 a1-d3 a1-e4 a1-f5 a1-g6 a1-h7";
    assert_eq!(legal(&piece("[N?B]"), "", "a1"), set(reached));
    assert_says(
        &piece("qN"),
        "turning to the nearest such direction after each, always to the same",
    );
    for xbetza in ["[N?R]", "[D?N]", "afsN", "zN", "[C?B]"] {
        let text = told(&piece(xbetza));
        let angles =
            text.split(" degrees").filter_map(|part| part.rsplit(' ').next()?.parse().ok());
        assert!(angles.into_iter().all(|angle: u32| angle.is_multiple_of(45)), "{text}");
    }
}

#[test]
fn a_set_of_squares_goes_by_its_plainest_name() {
    let text = |morph: &str| {
        format!("files=5\nranks=5\nmaxPromote=0\nroyal=0\nx:X:mU:x:c2\nmorph={morph}\nrook:R:R:r:")
    };
    for (morph, name, count, example) in [
        ("R...R////R...R", "a corner square", 4, "a1"),
        ("R/R...R/R...R/R...R/R", "an edge square", 16, "a3"),
        ("R./.R/R./.R/R.", "a dark square", 13, "a1"),
        (".R/R./.R", "a light square of a3-e5", 6, "b5"),
        ("R/R/RR.RR/R/R", "any square but c3", 22, "a1"),
        ("R/R", "the last two ranks", 9, "a4"),
    ] {
        assert_says(&text(morph), &format!("When it ends a move on {name}"));
        let mut changes = legal(&text(morph), "", "c2");
        changes.retain(|mv| mv.ends_with("=R"));
        assert_eq!(changes.len(), count, "{name}");
        assert!(changes.contains(&format!("c2-{example}=R")), "{name}");
    }
}

#[test]
fn a_long_list_is_told_by_what_it_lacks() {
    let chess = include_str!("../../../fixtures/chess.txt");
    let text = format!("captureMatrix=/..!!!!!\n{chess}");
    assert_says(&text, "It may not capture an enemy piece other than a pawn.");
    assert_eq!(legal(&text, "b1-c3 g8-f6 a2-a3 f6-d5 a3-a4 e7-e5 a4-a5 e5-e4", "c3-d5"), set(""));
    assert_eq!(legal(&text, "b1-c3 d7-d5", "c3-d5"), set("c3-d5"));
}

#[test]
fn what_no_move_can_meet_is_left_out() {
    let text = "maxPromote=0\ncaptureMatrix=.^^!!\nrook:R:R:r:a1\nking:K:K:king:e1";
    assert!(!told(text).contains("friendly") && !told(text).contains("hop"));
    let promoted = "promoChoice=X\npawn:P:fW:p:a2\nx:X:WiN:x:\nking:K:K:king:e1";
    assert!(!told(promoted).contains("first move"));
}

#[test]
fn an_article_follows_the_sound() {
    for noun in
        ["an uhlan", "a unicorn", "an heir", "a hawk", "an 8-ball", "a 1-ball", "an X", "a Y"]
    {
        assert_eq!(a(noun.split_once(' ').unwrap().1), noun);
    }
}

#[test]
fn regions_and_groups_go_by_their_names() {
    let text = "maxPromote=0\nregion=palace: d1-f2\nregion=moat: *4\ngroup=court: king, guard\n\
        confine=court: palace\ncapture=rook: court: ban\nmove=rook: F: palace: palace\n\
        rook:R:R:r:f2\nguard:G:K:g:d2\nking:K:K:king:e1";
    assert_says(text, "It may end a move only on a square of the palace.");
    assert_says(text, "\"The palace\" means d1-f2 (for Black, d7-f8).");
    assert_eq!(legal(text, "", "d2"), set("d2-d1 d2-e2"));
    assert_says(text, "It may not capture an enemy piece of the group \"court\".");
    assert_says(text, "A piece of the group \"court\" is a guard or king.");
    assert_says(
        text,
        "From a square of the palace to another, it may move or capture one square diag",
    );
    assert!(!told(text).contains("moat"));
}

#[test]
fn a_rule_for_one_side_says_so() {
    let text = "promote=pawn: rook: *8,,\npawn:P:fW:p:a7\nrook:R:R:r:\nking:K:K:king:e1";
    assert_says(text, "on the last rank (for White only), it must become a rook.");
    assert_eq!(legal(text, "e1-e2", "a2"), set("a2-a1"));
}

#[test]
fn a_king_that_would_blow_itself_up_may_not_capture() {
    let text = "symmetry=none\nmaxPromote=0\ncapture=all: all: blast\natomicCheck=1\n\
                wazir:W:W:wazir:a1,,f2\nking:K:K:king:e1,,e8";
    assert_eq!(legal(text, "", "e1-f2"), set(""));
    assert_says(text, "- It is royal.");
    assert_says(text, "It may not capture an enemy piece.");
}

#[test]
fn no_mate_is_told_where_no_move_may_give_check() {
    assert!(!told(&format!("giveCheck=0\n{PAWNS}")).contains("checkmate"));
}
