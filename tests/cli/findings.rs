//! A snapshot of each finding that comes from a target or from a command's arguments.

use crate::run::{TINY, piped};

/// A name, the lines to add to a small definition, and the command.
const CASES: &[(&str, &str, &[&str])] = &[
    ("auto-target", "iron=2\n", &["build", "-"]),
    ("bad-moved-square", "", &["moves", "-", "--moved", "b2"]),
    ("illegal-move", "", &["moves", "-", "--after", "d1-d3"]),
    ("include-scan", "captureMatrix=@\n", &["check", "-", "--include", "rustfmt.toml"]),
    ("large-board", "", &["build", "-"]),
    ("set-labels", "", &["build", "-", "--set", "Chess/alfaerie"]),
    ("undefined-rule-error", "spell=charm\n", &["build", "-"]),
    ("undefined-rule-warning", "spell=charm\n", &["build", "-", "--allow-unenforced"]),
    ("unenforced", "iron=2\n", &["build", "-", "--target", "betza", "--allow-unenforced"]),
    ("unmentioned-name", "", &["check", "-", "--include", "rustfmt.toml"]),
];

#[test]
fn each_finding_says_what_is_wrong() {
    for &(name, lines, args) in CASES {
        let text = if name == "large-board" {
            TINY.replace("=4", "=12")
        } else {
            format!("{TINY}{lines}")
        };
        let ran = piped(&text, args);
        let shown = if args[0] == "check" { ran.stdout } else { ran.stderr };
        let code = format!("[{}]", name.trim_end_matches("-error").trim_end_matches("-warning"));
        let finding = shown.split("\n\n").find(|finding| finding.contains(&code));
        let finding = finding.unwrap_or_else(|| panic!("{name}: {shown}"));
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, format!("{text}-----\npresetc {}\n{finding}", args.join(" ")));
        });
    }
}
