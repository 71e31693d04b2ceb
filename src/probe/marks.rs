//! Finds the probes' marks in the pages that a site member copied.
//!
//! A test prints `[presetc NAME]` before it runs and `[presetc NAME = RESULT]` after. A value that
//! may hold brackets stands between `[presetc NAME holds]` and `[presetc end]`. The text around
//! the marks, and the way a browser breaks the lines, do not matter.

const OPENING: &str = "[presetc";
const UNANSWERED: &str = "?";

pub struct Mark<'t> {
    pub name: &'t str,
    /// `None` where a test begins.
    pub result: Option<String>,
}

/// The line in which a member writes an answer.
pub fn blank_line(name: &str) -> String {
    format!("{OPENING} {name} = {UNANSWERED}]")
}

pub fn find(pasted: &str) -> Vec<Mark<'_>> {
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let openings = pasted.split(OPENING).skip(1);
    let mut found = openings.filter_map(|rest| rest.split_once(']')).peekable();
    let mut marks = Vec::new();
    while let Some((inside, after)) = found.next() {
        let (name, result) = match (inside.split_once('='), inside.strip_suffix("holds")) {
            (Some((_, result)), _) if result.trim() == UNANSWERED => continue,
            (Some((name, result)), _) => (name, Some(tidy(result))),
            (None, Some(name)) => {
                (name, found.next_if(|(next, _)| next.trim() == "end").map(|_| tidy(after)))
            }
            (None, None) => (inside, None),
        };
        marks.push(Mark { name: name.trim(), result });
    }
    marks
}
