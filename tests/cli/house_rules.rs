use crate::run::{piped, presetc, within};

const CHESS: &str = "fixtures/chess.txt";

/// A piece other than the king changes sides when it captures.
const ANDERNACH: &str = "sub HouseEffects from to piece:
  if count sub HouseTaken:
    if != toupper #piece K:
      set turned flipcase sub HouseAt #to;
      gosub HousePlace #turned #to;
    endif;
  endif;
endsub;";

/// A knight that moves or is dropped takes the enemy on the square to its right.
const SWIPE: &str = "sub HouseEffects from to piece:
  set beside where #to 1 0;
  set prey sub HouseAt #beside;
  if == toupper #piece N and != #prey @ and != isupper #prey isupper #piece:
    gosub HouseTake #beside;
  endif;
endsub;";

fn legal(rules: &str, after: &str) -> Vec<String> {
    let ran = piped(rules, &["moves", CHESS, "--house-rules", "-", "--after", after]);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout.lines().map(String::from).collect()
}

/// The legal moves of a variant, from a position and after some moves.
fn legal_in(file: &str, rules: &str, fen: &str, after: &str) -> Vec<String> {
    let ran = piped(rules, &["moves", file, "--house-rules", "-", "--fen", fen, "--after", after]);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout.lines().map(String::from).collect()
}

fn has(moves: &[String], wanted: &str) -> bool {
    moves.iter().any(|mv| mv == wanted)
}

fn result(rules: &str, moves: &str) -> String {
    let ran = piped(rules, &["replay", CHESS, "--house-rules", "-", "--moves", moves, "--json"]);
    let game: serde_json::Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    game["result"].as_str().unwrap().to_owned()
}

#[test]
fn the_code_goes_into_a_standalone_preset_unchanged_and_others_pay_nothing() {
    let file = "fixtures/house/hill.txt";
    let preset = presetc(&["build", CHESS, "--house-rules", file]).output();
    assert!(preset.starts_with("==== Form fields (standalone target)"));
    assert!(preset.contains(include_str!("../../fixtures/house/hill.txt")));
    assert!(!presetc(&["build", CHESS, "--target", "standalone"]).output().contains("House"));
    let refused = presetc(&["build", CHESS, "--house-rules", file, "--target", "betza"]).error(3);
    assert!(refused.starts_with("error[unenforced]: the betza target cannot run house rules"));
}

#[test]
fn a_forbidden_move_is_no_escape_from_mate_and_still_gives_check() {
    let rules = "sub HouseForbids from to piece: if == #to g6 or == #to e8: return \"No.\"; endif; \
                 return false; endsub;";
    assert_eq!(
        legal("sub HouseForbids a b c: return false; endsub;", "e2-e4 f7-f6 d1-h5"),
        ["g7-g6"]
    );
    assert_eq!(result(rules, "e2-e4 f7-f6 d1-h5"), "white");
}

#[test]
fn placed_and_cleared_pieces_count_for_the_rules_whatever_names_the_user_takes() {
    let rules = "set board 0; set player me; sub Judge: set board + #board 1; endsub;\n\
                 sub HouseAfterMove from to piece victim: gosub Judge;\n\
                 if == #board 1: gosub HouseClear e7; gosub HousePlace R e5; endif; endsub;";
    assert_eq!(legal(rules, "a2-a3"), ["d8-e7", "f8-e7", "g8-e7"]);
}

#[test]
fn a_house_rule_can_end_the_game_in_each_way() {
    for (call, winner) in [("HouseWin", "black"), ("HouseLose", "white"), ("HouseDraw", "draw")] {
        let rules = format!(
            "sub HouseAfterMove a b piece d: if == #piece p: gosub {call} \"Over.\"; endif; endsub;"
        );
        assert_eq!(result(&rules, "e2-e4 e7-e5"), winner);
    }
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    for (code, line, message) in [
        ("sub HouseForbids a b c:\nif true:\nendsub;", 2, "this `if` lacks its `endif`"),
        ("\nsub HouseForbids from to:\nendsub;", 2, "`HouseForbids` must have 3 parameters"),
        ("\n\nsub HouseForbid a b c:\nendsub;", 3, "nothing calls `HouseForbid`"),
        (
            "sub HouseAfterMove a b c d:\ngosub HousePlase Q e4;\nendsub;",
            2,
            "there is no subroutine `HousePlase`",
        ),
        (
            "sub HouseAfterMove a b c d:\ngosub HouseClear;\nendsub;",
            2,
            "`HouseClear` takes 1 argument(s)",
        ),
        ("sub HouseAfterMove a b c d:\nsett x 1;\nendsub;", 2, "`sett` is no command"),
    ] {
        let error = piped(code, &["build", CHESS, "--house-rules", "-"]).error(1);
        let start = format!("error[house-rules]: {message}\n --> <stdin>:{line}:1\n");
        assert!(error.starts_with(&start), "{error}");
    }
}

#[test]
fn a_label_that_the_variant_lacks_is_an_error_in_the_users_file() {
    let rules = "sub HouseAfterMove a b c d:\ngosub HousePlace G #a;\nendsub;";
    for command in ["build", "verify", "moves", "explain"] {
        let error = piped(rules, &[command, CHESS, "--house-rules", "-"]).error(1);
        assert!(error.contains("no piece has the label `G`\n --> <stdin>:2:18"), "{error}");
    }
}

#[test]
fn two_rules_both_apply_in_their_order() {
    let closed = |squares: &str, message: &str| {
        format!(
            "sub HouseForbids from to piece: if match #to ({squares}): return \"{message}\"; endif; endsub;\n"
        )
    };
    let rules = closed("d4 c4", "First.") + &closed("e4 c4", "Second.");
    assert_eq!(legal(&rules, "").len(), 17);
    for (text, message) in [("d2-d4", "First."), ("c2-c4", "First."), ("e2-e4", "Second.")] {
        let error =
            piped(&rules, &["replay", CHESS, "--house-rules", "-", "--moves", text]).error(1);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_side_whose_royal_is_removed_loses_at_once() {
    let clears = |hook: &str, square: &str| {
        format!("sub {hook}: if == #to f3: gosub HouseClear {square}; endif; endsub;")
    };
    let (after, effects) = ("HouseAfterMove from to piece victim", "HouseEffects from to piece");
    assert_eq!(result(&clears(after, "e1"), "g1-f3"), "black");
    assert_eq!(result(&clears(after, "e8"), "g1-f3"), "white");
    assert_eq!(result(&clears(effects, "e8"), "g1-f3"), "white");
    // Before the check rule, the move is illegal instead.
    assert_eq!(legal(&clears(effects, "e1"), "").len(), 18);
}

#[test]
fn the_examples_agree_with_recorded_games() {
    for (name, plies) in [("alice", usize::MAX), ("pincer", 12)] {
        let record = std::fs::read_to_string(format!("fixtures/house/games/{name}.jsonl")).unwrap();
        let record: serde_json::Value = serde_json::from_str(&record).unwrap();
        let recorded = record["plies"].as_array().unwrap();
        let moves = recorded.iter().filter_map(|ply| ply["played"].as_str()).take(plies);
        let (moves, rules) =
            (Vec::from_iter(moves).join(" "), format!("fixtures/house/{name}.txt"));
        let file = format!("fixtures/house/diagrams/{name}.txt");
        let ran = presetc(&["replay", &file, "--house-rules", &rules, "--moves", &moves, "--json"]);
        let game: serde_json::Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
        for (ply, wanted) in game["plies"].as_array().unwrap().iter().zip(recorded) {
            let mut legal: Vec<_> = wanted["legal"].as_str().unwrap().split_whitespace().collect();
            legal.sort_unstable();
            assert_eq!(ply["legal"], serde_json::Value::from(legal), "{name}");
        }
        assert!(plies < recorded.len() || game["result"] == record["result"], "{name}");
    }
}

#[test]
fn a_threat_to_pinch_the_king_is_check_and_can_be_mate() {
    let rules = include_str!("../../fixtures/house/pincer.txt");
    let legal = |fen| legal_in("fixtures/house/diagrams/pincer.txt", rules, fen, "");
    // The pawn threatens to land on c8, with the knight on a8 beyond the king.
    assert_eq!(legal("Nk6/7n/8/8/8/8/2P5/K7 b"), ["b8-a7", "b8-a8", "b8-b7", "b8-c8"]);
    // The pawn may pinch the checking knight against the bishop.
    assert_eq!(legal("k7/2Nb4/8/8/8/8/1p6/7K b"), ["a8-a7", "a8-b7", "a8-b8", "b2-b7"]);
    let (file, fen) = ("fixtures/house/diagrams/pincer.txt", "Nk6/7R/8/8/8/7B/3P4/R6K w");
    let ran =
        piped(rules, &["replay", file, "--house-rules", "-", "--fen", fen, "--moves", "d2-c2"]);
    assert!(ran.stdout.contains("Checkmate!"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn a_piece_that_changes_sides_attacks_at_once() {
    // Taking on e5 would leave a black rook on the file of the king, and taking on a5 would not.
    let moves = legal_in(CHESS, ANDERNACH, "7k/8/8/p2Rp3/8/8/8/4K3 w", "");
    assert!(has(&moves, "d5-a5") && !has(&moves, "d5-e5"), "{moves:?}");
    // The pawn that takes in passing turns black, also when its move is replayed.
    let moves = legal_in(CHESS, ANDERNACH, "7k/3p4/8/4P3/8/8/8/K7 b", "d7-d5 e5-d6 h8-h7 a1-a2");
    assert!(has(&moves, "d6-d5"), "{moves:?}");
    // So does the piece that a pawn has become.
    let moves = legal_in(CHESS, ANDERNACH, "n7/1P6/7k/8/8/8/8/4K3 w", "b7-a8=R");
    assert!(has(&moves, "a8-a1"), "{moves:?}");
}

#[test]
fn a_capture_from_afar_leaves_the_line_to_the_king_closed() {
    let rifle = "sub HouseEffects from to piece: if count sub HouseTaken:
                 gosub HouseClear #to; gosub HousePlace #piece #from; endif; endsub;";
    let moves = legal_in(CHESS, rifle, "4r2k/8/8/8/2p5/8/4B3/4K3 w", "");
    assert!(has(&moves, "e2-c4") && !has(&moves, "e2-d3"), "{moves:?}");
}

#[test]
fn a_king_may_not_castle_across_a_square_where_it_could_be_taken_by_a_house_rule() {
    let takes_below = SWIPE.replace("#to 1 0", "#to 0 -1");
    let castlings = |fen| {
        let moves = legal_in(CHESS, &takes_below, fen, "");
        moves.into_iter().filter(|mv| mv.contains(',')).collect::<Vec<_>>()
    };
    assert_eq!(castlings("4k3/8/8/8/8/8/8/R3K2R w KQ").len(), 2);
    // The knight could land on d2, above a square that the king crosses, or on e2, above the king.
    assert_eq!(castlings("4k3/8/8/8/2n5/8/8/R3K2R w KQ"), ["e1-g1,R@f1,xh1"]);
    assert_eq!(castlings("4k3/8/8/8/3n4/8/8/R3K2R w KQ").len(), 0);
}

#[test]
fn a_victim_goes_to_the_hand_and_a_drop_can_threaten() {
    let file = "fixtures/crazyhouse.txt";
    let moves = legal_in(file, SWIPE, "7k/8/8/8/8/3r4/8/KN6 w", "b1-c3 h8-h7");
    assert!(has(&moves, "R@a8"), "{moves:?}");
    // A knight can be dropped to the left of any square that is not on the first file.
    let moves = legal_in(file, SWIPE, "7k/8/8/8/8/8/8/K7[n] w", "");
    assert_eq!(moves, ["a1-a2"]);
}

#[test]
fn a_fault_at_run_time_names_the_line_in_the_users_file() {
    let rules = "// Clears the square beyond.\nsub HouseAfterMove from to piece victim:\n\
                 set beyond where #to 1 0;\ngosub HouseClear #beyond;\nendsub;";
    let error = piped(rules, &["moves", CHESS, "--house-rules", "-"]).error(1);
    assert!(error.contains("<stdin>, line 4: a house rule names a square"), "{error}");
    assert!(!error.contains("Pre-Game"), "{error}");
}

#[test]
fn verify_counts_what_each_hook_does_and_needs_a_first_move() {
    let verify = |rules: &str| {
        piped(rules, &["verify", CHESS, "--house-rules", "-", "--games", "1", "--plies", "0"])
    };
    let ran = verify(
        "sub HouseForbids a b c: if == #c N: return \"No.\"; endif; endsub;
         sub HouseForbids a b c: if == #c Q: return \"No.\"; endif; endsub;
         sub HouseAfterMove a b c d: if == #a e2: set e flipcase #c; gosub HousePlace #e #a; endif; endsub;",
    );
    assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
    for line in [
        "HouseForbids, line 1: forbade 4 moves",
        "warning: HouseForbids on line 2 never forbade a move",
        "HouseAfterMove, line 3: changed something in 2 moves",
    ] {
        assert!(ran.stdout.contains(line), "{}", ran.stdout);
    }
    assert!(ran.stderr.contains("note[unportable]: `flipcase` is outside the portable subset"));
    let stuck = verify("sub HouseForbids a b c: return \"No.\"; endsub;");
    assert_eq!(stuck.status, 1);
    assert!(stuck.stdout.contains("At the start:\n  no move can be made"), "{}", stuck.stdout);
}

#[test]
fn a_capture_by_a_house_rule_can_be_compulsory() {
    let moves = legal_in("fixtures/antichess.txt", SWIPE, "8/8/8/8/8/3r4/8/1N6 w", "");
    assert_eq!(moves, ["b1-c3"]);
}

#[test]
fn check_explain_and_diff_know_of_a_piece_that_only_a_house_rule_brings_in() {
    let folder = tempfile::tempdir().unwrap();
    let with_guard =
        |moves| crate::run::CHESS.replace("\nking:", &format!("\nguard:G:{moves}:guard:\nking:"));
    let rules = "// A pawn leaves a <b>guard</b> behind.\nsub HouseAfterMove from to piece victim:\n\
                 if == #piece P: gosub HousePlace G #from; endif; endsub;";
    for (name, text) in [
        ("old", with_guard("K").as_str()),
        ("new", &with_guard("W")),
        ("rules", rules),
        ("straight", "1. P e2-e4 1... p e7-e5 2. G e2-e3"),
        ("slanted", "1. P e2-e4 1... p e7-e5 2. G e2-f3"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |args: &[&str]| within(folder.path(), &[args, &["--house-rules", "rules"]].concat());

    let checked = run(&["check", "old", "--deny-warnings", "--format", "json"]).json();
    assert_eq!(checked["targets"]["auto"], "standalone");
    assert_eq!(checked["house_rules"]["file"], "rules");
    for told in [run(&["explain", "old"]).stdout, run(&["build", "old", "--format", "html"]).stdout]
    {
        assert!(told.contains("House rule: A pawn leaves a &lt;b&gt;guard"), "{told}");
        assert!(told.contains("Guard (G)"), "{told}");
    }
    assert_eq!(run(&["diff", "old", "old"]).status, 0);
    let diff = run(&["diff", "old", "new", "--log", "straight", "slanted"]);
    assert_eq!(diff.status, 1);
    for line in ["not shown to be safe", "straight: survives (3 moves)", "slanted: breaks: move 3"]
    {
        assert!(diff.stdout.contains(line), "{}{}", diff.stdout, diff.stderr);
    }
}

#[test]
fn the_first_result_of_two_hooks_stands() {
    let hook = |call| format!("sub HouseAfterMove a b c d: gosub {call} \"Over.\"; endsub;\n");
    assert_eq!(result(&(hook("HouseWin") + &hook("HouseLose")), "a2-a3"), "white");
}

#[test]
fn a_drop_comes_from_no_square_that_is_attacked() {
    let rules = "sub HouseForbids from to piece: my isAttacked;
        set isAttacked sub HouseAttacked #from #piece; if #isAttacked: return \"No.\"; endif; endsub;";
    assert!(has(&legal_in("fixtures/crazyhouse.txt", rules, "7k/8/8/8/8/8/8/K7[N] w", ""), "N@d4"));
}
