//! `build` and `model`.

use serde_json::json;

use crate::run::{CHESS, ONE_TIME, TINY, piped, presetc};

fn section(name: &str) -> String {
    piped(CHESS, &["build", "-", "--section", name]).output()
}

#[test]
fn a_section_is_printed_bare() {
    assert_eq!(section("fen"), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\n");
    assert_eq!(section("post-move-1"), "gosub HandleMove false;\n");
    assert_eq!(section("post-move-2"), "gosub HandleMove true;\n");
    assert_eq!(section("game-end-1"), "gosub GameEnd false;\n");
    assert_eq!(section("post-game-2"), "gosub GameEnd true;\n");
}

#[test]
fn the_text_and_the_json_hold_every_section() {
    let text = piped(CHESS, &["build", "-"]).output();
    let json = piped(CHESS, &["build", "-", "--format", "json"]).json();
    let sections = json["sections"].as_object().unwrap();
    assert_eq!(
        sections.keys().cloned().collect::<Vec<_>>().join(" "),
        "fen game-end-1 game-end-2 piece-set post-move-1 post-move-2 pre-game"
    );
    for (name, content) in sections {
        let content = content.as_str().unwrap().trim_end();
        assert_eq!(content, section(name).trim_end());
        assert!(text.contains(content), "{name}");
    }
    assert_eq!((&json["target"], &json["unenforced"]), (&json!("betza"), &json!([])));
    assert_eq!(
        json["labels"][1],
        json!({"type": 2, "name": "knight", "id": "N", "white": "N", "black": "n"})
    );
}

#[test]
fn the_include_path_can_be_changed() {
    let args = ["build", "-", "--section", "pre-game", "--include-path"];
    let code = piped(CHESS, &[&args[..], &["/mine/betza.txt"]].concat()).output();
    assert_eq!(code.lines().next(), Some("include /mine/betza.txt;"));
    let refusal = piped(CHESS, &[&args[..], &["x; die y"]].concat()).error(2);
    assert!(
        refusal.starts_with("error: invalid value 'x; die y' for '--include-path"),
        "{refusal}"
    );
}

#[test]
fn a_rule_beyond_the_target_gives_status_3_and_no_preset() {
    assert_eq!(
        piped(format!("{TINY}stalemate=win\n"), &["build", "-", "--target", "betza"]).error(3),
        "\
error[unenforced]: the betza target cannot enforce `stalemate` as a win
 --> <stdin>:7:1
  |
7 | stalemate=win
  | ^^^^^^^^^^^^^
  |
  = help: use `--target standalone`, or leave it to the players by `--allow-unenforced`

"
    );
}

#[test]
fn allow_unenforced_lists_what_players_must_watch() {
    let args = ["build", "-", "--target", "betza", "--allow-unenforced", "--format", "json"];
    let ran = piped(format!("{TINY}stalemate=win\n"), &args);
    assert!(
        ran.stderr.starts_with("warning[unenforced]: players must watch `stalemate` as a win\n")
    );
    assert_eq!(ran.json()["unenforced"], json!(["`stalemate` as a win"]));
}

#[test]
fn auto_takes_the_standalone_target_where_it_must_and_says_why() {
    let ran = piped(ONE_TIME, &["build", "-", "--format", "json"]);
    assert!(ran.stderr.contains("note[auto-target]") && ran.stderr.contains("morph"), "{ran:?}");
    assert_eq!(ran.json()["target"], "standalone");
}

#[test]
fn an_undefined_rule_has_a_model_and_nothing_else() {
    let text = format!("{TINY}tradeThreshold=2\n");
    assert_eq!(piped(&text, &["model", "-"]).json()["undefined"].as_array().unwrap().len(), 1);
    for args in [
        &["build", "-"][..],
        &["moves", "-"],
        &["replay", "-"],
        &["perft", "-", "1"],
        &["verify", "-"],
    ] {
        let refusal = piped(&text, args).error(3);
        assert!(
            refusal.contains("error[undefined-rule]") && refusal.contains("<stdin>:7:1"),
            "{refusal}"
        );
    }
    assert_eq!(piped(&text, &["check", "-"]).status, 0);
    assert_eq!(piped(&text, &["build", "-", "--allow-unenforced"]).status, 0);
}

#[test]
fn the_model_is_resolved() {
    let model = piped(TINY, &["model", "-"]).json();
    assert_eq!(model["board"]["files"], 4);
    assert_eq!(model["types"][2]["royal"], true);
    assert_eq!(model["setup"]["pieces"].as_array().unwrap().len(), 4);
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let files = ["fixtures/chess.txt", "no-such-file.txt", "fixtures/losalamos.txt"];
    let ran = presetc(&[&["build", "--section", "post-move-1"][..], &files].concat());
    assert_eq!(ran.status, 1);
    assert!(ran.stderr.starts_with("error: cannot read no-such-file.txt: "), "{}", ran.stderr);
    assert_eq!(
        ran.stdout,
        "==> fixtures/chess.txt <==\ngosub HandleMove false;\n\n\
         ==> fixtures/losalamos.txt <==\ngosub HandleMove false;\n\n"
    );
}

#[test]
fn wrong_usage_gives_status_2() {
    for flags in [
        &["--target", "best"][..],
        &["--section", "middle-game"],
        &["--section", "fen", "--format", "json"],
        &["--section", "fen", "--out", "presets"],
        &["--check"],
        &["--diagram", "0"],
    ] {
        let refusal = piped(CHESS, &[&["build", "-"], flags].concat()).error(2);
        assert!(refusal.starts_with("error: "), "{refusal}");
    }
    presetc(&["build"]).error(2);
    presetc(&[]).error(2);
}
