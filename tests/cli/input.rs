//! Definitions as people bring them.

use crate::run::{CHESS, ONE_TIME, TINY, piped};

#[test]
fn every_command_reports_every_finding() {
    let text = format!("repetition=4\nlion::::\nroyal=K\n{TINY}")
        .replace("promoChoice", "maxPromote=2\npromoChoice");
    for args in [
        &["build", "-", "--allow-unenforced"][..],
        &["check", "-"],
        &["model", "-"],
        &["moves", "-"],
        &["perft", "-", "1"],
        &["replay", "-", "--moves", ""],
        &["verify", "-", "--games", "1", "--allow-unenforced"],
    ] {
        let ran = piped(&text, args);
        let shown = if args[0] == "check" { &ran.stdout } else { &ran.stderr };
        assert!(
            shown.contains("note[extension]") && shown.contains("warning[unused-type]"),
            "{args:?}: {shown}"
        );
    }
}

#[test]
fn the_form_of_the_file_leaves_no_trace_in_the_preset() {
    let build = |text: &str| {
        piped(text, &["build", "-", "--allow-unenforced", "--target", "betza"]).output()
    };
    for clean in [CHESS, ONE_TIME] {
        for form in [
            clean.replace('\n', " "),
            format!(
                "My game\r\r{}",
                clean.replace('\n', "\r").replace('"', "”").replace('\'', "’")
            ),
            format!(
                "<h1>My game</h1>\n<div id=diagram>{}</div>",
                clean.replace('"', "&quot;").replace('\n', "<br>")
            ),
        ] {
            assert_eq!(build(&form), build(clean), "{form}");
        }
    }
}

#[test]
fn names_ids_and_images_stay_text() {
    let text = CHESS
        .replace("knight:N:N:knight", "x; die \"y\" // #z:or:N:<script>alert(1)</script>")
        .replace("bishop:B:B:bishop", "{#a} */ endsub;\u{1b}:#b;:B:\"'; die")
        .replace("QRBN", "QR,or,#b;");
    for target in ["betza", "standalone"] {
        piped(&text, &["verify", "-", "--games", "2", "--target", target]).output();
    }
    let sheet = piped(&text, &["build", "-", "--format", "html"]).output();
    assert!(!sheet.contains("<script>alert"));
}
