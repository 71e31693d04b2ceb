use crate::run::{piped, presetc};

/// What the probe's pages show in the simulator, with a member's answers.
const PAGES: &str = "src/probe/snapshots/presetc__probe__tests__pages.snap";

fn pages() -> String {
    std::fs::read_to_string(format!("{}/{PAGES}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_probe_has_steps_fields_and_every_box() {
    let output = presetc(&["probe"]).output();
    let headings: Vec<_> = output
        .lines()
        .filter_map(|line| line.strip_prefix("==== ")?.strip_suffix(" ===="))
        .collect();
    assert_eq!(
        headings,
        [
            "What to do (not for pasting)",
            "Form fields",
            "Custom Sets",
            "Pre-Game",
            "Post-Move 1",
            "Post-Move 2",
            "Post-Game 1",
            "Post-Game 2"
        ]
    );
    assert!(output.contains("\n   [presetc won-result = ?]  Who won after `win`?"), "{output}");
    assert!(output.contains("\n  setlegal a4 a4;"), "{output}");
}

#[test]
fn the_second_probe_loads_the_include_and_prints_its_settings() {
    let output = presetc(&["probe", "--target", "betza"]).output();
    assert!(output.contains("==== Pre-Game ====\ninclude /membergraphics/"), "{output}");
    assert!(output.contains("print #promotab;"), "{output}");
    let elsewhere = presetc(&["probe", "--include-path", "/mine/betza.txt"]).output();
    assert!(elsewhere.contains("\ninclude /mine/betza.txt;\n"), "{elsewhere}");
}

#[test]
fn everything_to_paste_names_the_preset_to_start_from_and_the_fields_to_check() {
    for command in [
        &["probe"][..],
        &["probe", "--target", "betza"],
        &["build", "fixtures/chess.txt"],
        &["build", "fixtures/chess.txt", "--format", "html"],
    ] {
        let output = presetc(command).output();
        let steps = include_str!("../../templates/paste-steps.txt");
        for words in steps.lines().skip(1).chain(["settings=fairychess"]) {
            assert!(output.contains(words), "{command:?} lacks: {words}");
        }
    }
}

#[test]
fn pages_on_which_everything_held_pass_in_any_unicode_encoding() {
    let output = presetc(&["probe", "--check", PAGES]).output();
    assert!(
        output.ends_with(" assumptions held, 0 failed, 0 untested.\n")
            && output.lines().count() == 1,
        "{output}"
    );
    let notepad: Vec<u8> =
        format!("\u{feff}{}", pages()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(piped(notepad, &["probe", "--check", "-"]).output(), output);
}

#[test]
fn a_failed_and_an_unanswered_assumption_are_named_with_what_needs_them() {
    let pasted = pages()
        .replace("ordering = yes no no", "ordering = no")
        .replace("won-result = black", "won-result = ?");
    let ran = piped(pasted, &["probe", "--check", "-"]);
    let expected = "\
FAILED ordering: expected `yes no no`, found `no`
  assumed: Numbers are ordered by value, with the first operand on the left.
  constructs: `<`, `>`
  needed by: standalone: counters and limits

UNTESTED won-result: answer in a line `[presetc won-result = ?]`. Who won after `win`? (White, Black, draw or nobody)
  assumed: `won` in Post-Game wins for the player who moved last.
  constructs: `won;`
  needed by: standalone: checkmate and other wins

";
    assert_eq!((ran.status, &*ran.stderr), (1, ""));
    assert!(
        ran.stdout.starts_with(expected) && ran.stdout.ends_with(" held, 1 failed, 1 untested.\n"),
        "{}",
        ran.stdout
    );
}

#[test]
fn other_input_fails_and_says_what_to_do() {
    let ran = piped(b"\xff\x00 [presetc", &["probe", "--check", "-"]);
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.starts_with("The text has no line of the probe."), "{}", ran.stdout);
    assert!(
        presetc(&["probe", "--check", "absent.txt"])
            .error(1)
            .starts_with("error: cannot read absent.txt")
    );
    assert!(
        piped(vec![b' '; 5 << 20], &["probe", "--check", "-"])
            .error(1)
            .contains("more bytes than the limit")
    );
}
