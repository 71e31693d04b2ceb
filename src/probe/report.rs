//! Reads the pages that a site member copied.
//!
//! A test prints `[presetc NAME]` before it runs and `[presetc NAME = RESULT]` after. The text
//! around these marks, and the way a browser breaks the lines, do not matter.

use std::fmt;

use super::assumptions::{self, Assumption, Expected};

const OPENING: &str = "[presetc";
const UNANSWERED: &str = "?";
/// Of a result that is shown back.
const SHOWN_CHARACTERS: usize = 100;

/// What the pasted pages say about each assumption. It prints as a report.
#[derive(Clone, Debug)]
pub struct Report {
    verdicts: Vec<(&'static Assumption, Verdict)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Verdict {
    Held,
    Failed {
        expected: String,
        found: String,
    },
    /// The test began and gave no result.
    Aborted,
    Missing,
}

/// The line in which a member writes an answer.
pub(super) fn blank_line(name: &str) -> String {
    format!("{OPENING} {name} = {UNANSWERED}]")
}

/// Judges the text of the probe's pages, with the member's answers.
pub fn check(pasted: &str) -> Report {
    let marks = pasted.split(OPENING).skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    let marks: Vec<(&str, Option<String>)> = marks
        .map(|mark| match mark.split_once('=') {
            Some((name, result)) => {
                (name.trim(), Some(result.split_whitespace().collect::<Vec<_>>().join(" ")))
            }
            None => (mark.trim(), None),
        })
        .filter(|(_, result)| result.as_deref() != Some(UNANSWERED))
        .collect();
    let verdicts = assumptions::all().map(|assumption| {
        let own = marks.iter().filter(|(name, _)| *name == assumption.name);
        let results: Vec<&str> = own.clone().filter_map(|(_, result)| result.as_deref()).collect();
        (assumption, judge(assumption.expected, own.count() > 0, &results))
    });
    Report { verdicts: verdicts.collect() }
}

/// A test runs again on every page, and each of its results must be right.
fn judge(expected: Expected, began: bool, results: &[&str]) -> Verdict {
    let wanted = match (&expected, results) {
        (_, []) if began => return Verdict::Aborted,
        (_, []) | (Expected::SameOnEveryPage, [_]) => return Verdict::Missing,
        (Expected::SameOnEveryPage, _) => &results[..1],
        (Expected::OneOf(texts), _) => texts,
        (Expected::Prints(text) | Expected::Answer { answer: text, .. }, _) => {
            std::slice::from_ref(text)
        }
    };
    let is_typed = matches!(expected, Expected::Answer { .. });
    let is_right = |result: &str| {
        wanted.iter().any(|text| result == *text || is_typed && result.eq_ignore_ascii_case(text))
    };
    let shown = |text: &str| {
        text.chars().filter(|letter| !letter.is_control()).take(SHOWN_CHARACTERS).collect()
    };
    match results.iter().find(|result| !is_right(result)) {
        Some(found) => {
            Verdict::Failed { expected: shown(&wanted.join("` or `")), found: shown(found) }
        }
        None => Verdict::Held,
    }
}

impl Report {
    /// Whether every assumption was tested, and held.
    pub fn passed(&self) -> bool {
        self.verdicts.iter().all(|(_, verdict)| *verdict == Verdict::Held)
    }

    fn count(&self, is_counted: impl Fn(&Verdict) -> bool) -> usize {
        self.verdicts.iter().filter(|(_, verdict)| is_counted(verdict)).count()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.verdicts.len();
        let held = self.count(|verdict| *verdict == Verdict::Held);
        let missing = self.count(|verdict| *verdict == Verdict::Missing);
        if missing == all {
            return writeln!(
                f,
                "The text has no line of the probe. Copy the pages that Game Courier shows for the preset of `presetc probe`."
            );
        }
        for (assumption, verdict) in &self.verdicts {
            let name = assumption.name;
            match (verdict, assumption.expected) {
                (Verdict::Held, _) => continue,
                (Verdict::Failed { expected, found }, _) => {
                    writeln!(f, "FAILED {name}: expected `{expected}`, found `{found}`")?;
                }
                (Verdict::Aborted, _) => writeln!(
                    f,
                    "FAILED {name}: the test began and gave no result; delete it from the preset to run the rest"
                )?,
                (Verdict::Missing, Expected::Answer { question, .. }) => {
                    writeln!(
                        f,
                        "UNTESTED {name}: answer in a line `{}`. {question}",
                        blank_line(name)
                    )?;
                }
                (Verdict::Missing, Expected::SameOnEveryPage) => {
                    writeln!(f, "UNTESTED {name}: its line is needed from two pages")?;
                }
                (Verdict::Missing, _) => writeln!(f, "UNTESTED {name}: its line is missing")?,
            }
            writeln!(f, "  assumed: {}", assumption.claim)?;
            if !assumption.constructs.is_empty() {
                writeln!(f, "  constructs: `{}`", assumption.constructs.join("`, `"))?;
            }
            writeln!(f, "  needed by: {}\n", assumption.dependents())?;
        }
        writeln!(
            f,
            "{held} of {all} assumptions held, {} failed, {missing} untested.",
            all - held - missing
        )
    }
}
