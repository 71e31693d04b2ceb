//! `check`, and the ways in which a definition comes in.

use serde_json::json;

use crate::run::{CHESS, TINY, piped, presetc};

#[test]
fn the_table_shows_each_rule_against_each_target() {
    assert_eq!(
        piped(format!("{TINY}stalemate=win\n"), &["check", "-", "--all-rules"]).output(),
        "\
betza    standalone  line  rule
yes      yes            4  leaps: pawn, king
yes      yes            5  slides and rides: rook
yes      yes            3  zone promotion, with deferral and depth
yes      yes               check, mate and stalemate with one royal a side
no       yes            7  `stalemate` as a win
mostly   yes               a draw by threefold repetition
                             betza: the include ignores castling rights
yes      yes               a draw after 100 half-moves without progress
`build` picks the standalone target.
<stdin>: 0 errors, 0 warnings, 0 notes
"
    );
}

#[test]
fn the_rules_that_both_targets_enforce_are_left_out() {
    let table = piped(format!("{TINY}stalemate=win\n"), &["check", "-"]).output();
    assert!(table.contains("`stalemate` as a win") && !table.contains("yes      yes"), "{table}");
    let plain = piped(format!("{TINY}repetition=0\n"), &["check", "-"]).output();
    assert!(!plain.contains("yes      yes"), "{plain}");
}

#[test]
fn only_an_error_or_a_denied_warning_fails() {
    let status = |text: &str| {
        [&["check", "-"][..], &["check", "-", "--deny-warnings"]]
            .map(|args| piped(text, args).status)
    };
    assert_eq!(status(TINY), [0, 0]);
    assert_eq!(status(&format!("{TINY}moveLimit=60\n")), [0, 0], "a note");
    assert_eq!(status(&format!("{TINY}darkShade=#12345\n")), [0, 1], "a warning");
    assert_eq!(status(&TINY.replace("a2", "a9")), [1, 1], "an error");
}

#[test]
fn json_has_one_line_for_each_file() {
    let ran =
        piped(TINY.replace("a2", "a9"), &["check", "-", "fixtures/chess.txt", "--format", "json"]);
    assert_eq!((ran.status, &*ran.stderr), (1, ""));
    let lines: Vec<serde_json::Value> =
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [bad, good] = &lines[..] else { panic!("{}", ran.stdout) };
    let diagnostics = bad["diagnostics"].as_array().unwrap();
    let error = diagnostics.iter().find(|found| found["severity"] == "error").unwrap();
    assert_eq!(
        json!([bad["file"], error["line"], error["column"], bad["targets"]]),
        json!(["<stdin>", 4, 20, null])
    );
    assert_eq!(json!([good["diagnostics"], good["targets"]["auto"]]), json!([[], "betza"]));
    let yes = json!({"enforced": true, "standing": "yes", "remark": null});
    let rides = &good["targets"]["rules"][1];
    assert_eq!(
        json!([
            rides["rule"],
            rides["subjects"],
            rides["line"],
            rides["betza"],
            rides["standalone"]
        ]),
        json!(["slides and rides", ["bishop", "rook", "queen"], 8, yes, yes])
    );
}

#[test]
fn an_error_stops_every_command() {
    for args in [
        &["build", "-"][..],
        &["model", "-"],
        &["moves", "-"],
        &["perft", "-", "1"],
        &["verify", "-"],
    ] {
        let refusal = piped(TINY.replace("a2", "a9"), args).error(1);
        assert!(
            refusal.contains("4 | pawn:P:fmWfcF:pawn:a9\n  |                    ^^\n"),
            "{refusal}"
        );
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_stops_nothing() {
    let ran = piped(format!("{TINY}darkShade=#12345\n"), &["perft", "-", "1"]);
    assert!(ran.stderr.starts_with("warning["), "{}", ran.stderr);
    assert_eq!(ran.output(), "3\n");
}

#[test]
fn a_page_with_two_diagrams_needs_a_number() {
    let page = format!("<div class=idiagram>\n{CHESS}</div>\n<div class=idiagram>\n{TINY}</div>\n");
    assert!(piped(&page, &["perft", "-", "1"]).error(1).contains("--diagram"));
    assert_eq!(piped(&page, &["perft", "-", "1", "--diagram", "1"]).output(), "20\n");
    assert_eq!(piped(&page, &["perft", "-", "1", "--diagram", "2"]).output(), "3\n");
    piped(&page, &["perft", "-", "1", "--diagram", "3"]).error(1);
}

#[test]
fn utf_16_gives_the_same_preset() {
    let bytes: Vec<u8> =
        format!("\u{feff}{CHESS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        piped(bytes, &["build", "-"]).output(),
        presetc(&["build", "fixtures/chess.txt"]).output()
    );
}

#[test]
fn an_oversized_input_is_refused() {
    assert!(piped(vec![b'x'; 8 << 20], &["build", "-"]).error(1).starts_with("error[too-large]"));
}

#[test]
fn an_include_is_scanned_for_the_names_that_the_preset_uses() {
    let scan = |include: &str| piped(include, &["check", "fixtures/chess.txt", "--include", "-"]);
    let names = "sub HandleMove: sub GameEnd: #legdefs #promotables #promotab #supply #wroyal \
                 #broyal #resetpieces ) no code that runs";
    let report = scan(names).output();
    assert!(report.starts_with("warning[unmentioned-name]: the include never mentions `partners`"));
    assert!(report.ends_with("0 errors, 1 warning, 0 notes\n"), "{report}");
    let report = scan(&format!("{names} #partners")).output();
    assert!(report.contains("the include has every name that the preset uses"), "{report}");
    let absent = presetc(&["check", "fixtures/chess.txt", "--include", "absent.txt"]);
    assert!(absent.error(1).contains("cannot read absent.txt"));
}

#[test]
fn a_definition_that_no_target_can_build_gets_a_warning() {
    let text = format!("tradeThreshold=2\n{}", crate::run::CHESS);
    let ran = piped(&text, &["check", "-", "--deny-warnings"]);
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.starts_with("warning[undefined-rule]: no target can enforce "), "{ran:?}");
    assert!(ran.stdout.ends_with("<stdin>: 0 errors, 1 warning, 0 notes\n"), "{ran:?}");
    piped(&text, &["check", "-"]).output();
}

#[test]
fn four_slides_in_a_row_are_played_by_the_engine_and_refused_by_name_in_a_preset() {
    let text = "maxPromote=0\nx:X:(a)3Q:x:d1\nking:K:K:king:a1\n";
    // Black's piece reaches every square, so White has to take it.
    assert_eq!(piped(text, &["moves", "-"]).stdout, "d1-d8\n");
    let refusal = "no preset can list these moves in time";
    let (checked, built) = (piped(text, &["check", "-"]), piped(text, &["build", "-"]));
    assert!(checked.stdout.contains(&format!("warning[too-large]: {refusal}")), "{checked:?}");
    assert!(built.error(3).contains(&format!("error[too-large]: {refusal}")));
}

#[test]
fn an_undefined_rule_leads_to_the_nearest_one_that_can_be_written() {
    let leads =
        [("tradeThreshold=2", "`bridge="), ("fastCastle=1", "`pO`"), ("spell=hide", "`freeze`")];
    for (line, nearest) in leads {
        let text = format!("{line}\n{CHESS}");
        assert!(piped(&text, &["check", "-"]).output().contains(nearest), "{line}");
        for command in ["build", "moves"] {
            assert!(piped(&text, &[command, "-"]).error(3).contains(nearest), "{line}");
        }
    }
}
