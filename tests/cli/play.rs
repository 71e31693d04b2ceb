//! `moves`, `perft` and `replay`, in the engine and in each preset.

use serde_json::json;

use crate::run::{CHESS, TINY, piped, presetc};

const VIAS: [&str; 3] = ["rules", "betza", "standalone"];
const FOOLS_MATE: &str = "f2-f3 e7-e5 g2-g4 d8-h4";

/// The moves on which every `--via` agrees.
fn moves(text: &str, flags: &[&str]) -> String {
    let lists =
        VIAS.map(|via| piped(text, &[&["moves", "-", "--via", via], flags].concat()).output());
    assert!(lists.iter().all(|list| *list == lists[0]), "{lists:?}");
    lists[0].lines().collect::<Vec<_>>().join(" ")
}

#[test]
fn moves_are_listed_one_a_line_in_order() {
    assert_eq!(piped(TINY, &["moves", "-"]).output(), "d1-c1\nd1-c2\nd1-d2\n");
    assert_eq!(moves(TINY, &["--after", "d1-c2"]), "d4-c4");
    assert_eq!(moves(TINY, &["--to-move", "black"]), "d4-c3 d4-c4 d4-d3");
}

#[test]
fn a_piece_that_has_moved_loses_its_initial_moves() {
    let text = CHESS.replace("b1,g1", "").replace("c1,f1", "").replace("queen:d1", "queen:");
    let castlings = |flags: &[&str]| {
        let all = moves(&text, flags);
        all.split(' ').filter(|text| text.contains('@')).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(castlings(&[]), "e1-c1,xa1,R@d1 e1-g1,R@f1,xh1");
    assert_eq!(castlings(&["--moved", "a1"]), "e1-g1,R@f1,xh1");
    assert_eq!(castlings(&["--moved", "a1,H1"]), "");
    assert_eq!(castlings(&["--moved", "a1,h8", "--to-move", "black"]), "e8-c8,xa8,r@d8");
}

#[test]
fn a_moved_square_must_hold_a_piece() {
    let help = "--> <stdin>\n = help: `--moved` takes squares that hold a piece at the start, such as e1,h1\n\n";
    assert_eq!(
        piped(CHESS, &["moves", "-", "--moved", "e4"]).error(1),
        format!("error[bad-moved-square]: `e4` is empty at the start\n{help}")
    );
    assert_eq!(
        piped(CHESS, &["moves", "-", "--moved", "e9"]).error(1),
        format!("error[bad-moved-square]: `e9` is not a square of this board\n{help}")
    );
}

#[test]
fn a_shuffle_needs_a_seed_and_is_the_same_for_every_via() {
    let first_rank = |flags: &[&str]| {
        let picture =
            presetc(&[&["replay", "fixtures/shuffled-chess.txt"], flags].concat()).output();
        picture.lines().nth(7).unwrap().to_owned()
    };
    let mut drawn = Vec::new();
    for via in VIAS {
        assert_eq!(first_rank(&["--via", via]), "1  R N B Q K B N R");
        drawn.push(["1", "2", "3"].map(|seed| first_rank(&["--via", via, "--shuffle-seed", seed])));
    }
    assert!(drawn.iter().all(|ranks| *ranks == drawn[0]), "{drawn:?}");
    assert!(drawn[0].iter().any(|rank| *rank != drawn[0][0]), "{drawn:?}");
}

#[test]
fn perft_prints_the_published_counts() {
    let counts = ["0", "1", "2", "3"].map(|depth| piped(CHESS, &["perft", "-", depth]).output());
    assert_eq!(counts, ["1\n", "20\n", "400\n", "8902\n"]);
}

#[test]
fn replay_draws_the_board_and_the_result() {
    let board = "\
8  r n b . k b n r
7  p p p p . p p p
6  . . . . . . . .
5  . . . . p . . .
4  . . . . . . P q
3  . . . . . P . .
2  P P P P P . . P
1  R N B Q K B N R
   a b c d e f g h
";
    let replay = |via| piped(CHESS, &["replay", "-", "--moves", FOOLS_MATE, "--via", via]).output();
    assert_eq!(replay("rules"), format!("{board}Black wins by checkmate.\n"));
    for via in &VIAS[1..] {
        assert!(replay(via).starts_with(&format!("{board}Black wins.\n")), "{via}");
    }
}

#[test]
fn replay_draws_the_hands() {
    for via in ["rules", "standalone"] {
        let moves = "c3-c4 g7-g6 b2-h8=+B g9-h8";
        let picture =
            presetc(&["replay", "fixtures/shogi.txt", "--moves", moves, "--via", via]).output();
        let hands = "White's hand: 1 bishop (B)\nBlack's hand: 1 bishop (B)\nWhite to move.\n";
        assert!(picture.contains(hands), "{picture}");
    }
}

#[test]
fn replay_json_has_a_ply_for_the_start_and_one_for_each_move() {
    assert_eq!(
        piped(TINY, &["replay", "-", "--moves", "d1-c2", "--json"]).output(),
        concat!(
            r#"{"result":"ongoing","plies":[{"legal":["d1-c1","d1-c2","d1-d2"],"played":"d1-c2"},"#,
            r#"{"legal":["d4-c4"],"played":null}]}"#,
            "\n"
        )
    );
}

#[test]
fn a_target_adds_the_cost_of_each_page() {
    for via in &VIAS[1..] {
        let game =
            piped(CHESS, &["replay", "-", "--moves", FOOLS_MATE, "--json", "--via", via]).json();
        assert_eq!(json!([game["result"], game["plies"][4]["legal"]]), json!(["black", []]));
        let spends = |ply: usize| {
            ["setup", "history", "newest", "list"]
                .map(|phase| game["plies"][ply]["cost"][phase].as_u64().unwrap() > 0)
        };
        assert_eq!(spends(0), [true, false, false, true]);
        assert_eq!(spends(1), [true, false, true, true]);
        assert_eq!(spends(2), [true; 4]);
    }
}

#[test]
fn the_profile_adds_up_to_the_cost() {
    let cost =
        &piped(CHESS, &["replay", "-", "--via", "betza", "--json"]).json()["plies"][0]["cost"];
    let profile = piped(CHESS, &["replay", "-", "--via", "betza", "--profile"]).output();
    assert!(profile.contains("  GenAll\n"), "{profile}");
    let totals: Vec<_> = profile.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(totals.join(" "), format!("{}.0 0.0 0.0 {}.0 (all)", cost["setup"], cost["list"]));
    piped(CHESS, &["replay", "-", "--profile"]).error(2);
}

#[test]
fn trailing_parts_may_be_left_off() {
    for via in VIAS {
        let moves = "e2-e4 a7-a6 e4-e5 d7-d5 e5-d6";
        let game = piped(CHESS, &["replay", "-", "--moves", moves, "--json", "--via", via]).json();
        assert_eq!(game["plies"][4]["played"], "e5-d6,xd5");
    }
}

#[test]
fn an_illegal_move_gives_status_1_and_the_reason() {
    let refusal =
        |moves, via| piped(CHESS, &["replay", "-", "--moves", moves, "--via", via]).error(1);
    let message = |number: usize, text: &str, reason: &str| {
        format!(
            "error[illegal-move]: move {number}, `{text}`, cannot be played: {reason}\n--> <stdin>\n\n"
        )
    };
    assert_eq!(
        refusal("e2-e4 e7-e4", "rules"),
        message(2, "e7-e4", "the pawn on e7 cannot move to e4")
    );
    assert_eq!(
        refusal("e2-e5", "betza"),
        message(1, "e2-e5", "the preset says: That piece cannot make this move.")
    );
    assert_eq!(refusal("e4", "betza"), message(1, "e4", "the preset does not offer it"));
    assert!(refusal("e2-e5", "standalone").contains("cannot be played: the preset says: "));
    for via in VIAS {
        let ambiguous = refusal("a2-a4 b7-b5 a4-b5 a7-a6 b5-a6 h7-h6 a6-a7 h6-h5 a7-b8", via);
        assert!(ambiguous.contains("move 9") && ambiguous.contains("a7-b8=N"), "{ambiguous}");
        assert!(refusal("f2-f3 e7-e5 g2-g4 d8-h4 a2-a3", via).contains("over"), "{via}");
    }
}

#[test]
fn via_a_target_that_cannot_enforce_the_rules_gives_status_3() {
    presetc(&["moves", "fixtures/shogi.txt", "--via", "betza"]).error(3);
}

#[test]
fn a_refusal_advises_only_flags_that_the_command_has() {
    for command in ["moves", "replay"] {
        let error = presetc(&[command, "fixtures/finite-stock.txt", "--via", "betza"]).error(3);
        assert!(error.contains("use `--via standalone`"), "{error}");
        assert!(!error.contains("--target") && !error.contains("--allow-unenforced"), "{error}");
    }
}
