use crate::run::{piped, presetc};

const CHESS: &str = "fixtures/chess.txt";

fn legal(rules: &str, after: &str) -> Vec<String> {
    let ran = piped(rules, &["moves", CHESS, "--house-rules", "-", "--after", after]);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout.lines().map(String::from).collect()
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
fn an_unportable_construct_gets_a_note_and_verify_says_what_it_checks() {
    let rules = "fixtures/house/conquer.txt";
    let ran = presetc(&["verify", CHESS, "--house-rules", rules, "--games", "1", "--plies", "12"]);
    assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
    let note = "note[unportable]: `flipcase` is outside the portable subset\n --> fixtures/house/conquer.txt:5:5\n";
    assert!(ran.stderr.contains(note), "{}", ran.stderr);
    assert!(ran.stdout.contains("house rules"), "{}", ran.stdout);
}
