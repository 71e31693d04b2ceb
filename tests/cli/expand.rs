//! `expand`.

use crate::run::{CHESS, piped};

#[test]
fn a_line_that_the_diagram_cannot_express_stays_with_a_note() {
    let ran = piped(format!("goal=king: d4-e5\nmove=king: D: *1\n{CHESS}"), &["expand", "-"]);
    assert!(ran.stderr.contains("note[not-expanded]"), "{}", ran.stderr);
    let text = ran.output();
    assert!(text.contains("move=king: D: *1\n") && text.contains("morph="), "{text}");
    assert!(!text.contains("goal="), "{text}");
}
