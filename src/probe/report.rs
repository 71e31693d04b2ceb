//! Judges each assumption by the pages that a site member copied.

use std::fmt;

use serde::Serialize;

use super::assumptions::{self, Assumption, Expected};
use super::marks::{self, Mark};
use super::{Question, answer};

/// Of a result that is shown back.
const SHOWN_CHARACTERS: usize = 200;

/// What the pasted pages say about each assumption. It prints as a report.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    findings: Vec<Finding>,
}

/// What the pasted pages say about one assumption.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    pub name: &'static str,
    pub verdict: Verdict,
    pub claim: &'static str,
    pub constructs: &'static [&'static str],
    pub needed_by: String,
    /// Why it did not hold, or else what a setting of the include holds.
    pub remark: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Held,
    Failed,
    Untested,
}

/// Judges the text of the probes' pages, with the member's answers. A probe that has left no mark
/// in the text is not judged.
pub fn check(pasted: &str) -> Report {
    let marks = marks::find(pasted);
    let is_marked = |row: &&Assumption| marks.iter().any(|mark| mark.name == row.name);
    let probes: [Vec<_>; 2] =
        [assumptions::of_site().collect(), assumptions::of_include().collect()];
    let run = probes.into_iter().filter(|probe| probe.iter().any(is_marked));
    let findings = run.flatten().map(|assumption| {
        let (verdict, remark) = judge(assumption, &marks);
        let Assumption { name, claim, constructs, .. } = *assumption;
        Finding { name, verdict, claim, constructs, needed_by: assumption.dependents(), remark }
    });
    Report { findings: findings.collect() }
}

fn shown(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(SHOWN_CHARACTERS).collect()
}

/// A test runs again on every page, and each of its results must be right.
fn judge(assumption: &Assumption, marks: &[Mark]) -> (Verdict, Option<String>) {
    let failed = |remark: String| (Verdict::Failed, Some(remark));
    let untested = |remark: &str| (Verdict::Untested, Some(remark.to_owned()));
    let own = marks.iter().filter(|mark| mark.name == assumption.name);
    let mut results: Vec<&str> = own.clone().filter_map(|mark| mark.result.as_deref()).collect();
    if let Some(Question { text, choices, line, .. }) = Question::about(assumption) {
        let meant = results.iter().map(|said| answer::meaning(said, choices).ok_or(*said));
        results = match meant.collect::<Result<Vec<_>, _>>() {
            Err(said) => return untested(&format!("`{}` is no clear answer. {text}", shown(said))),
            Ok(meant) if meant.is_empty() => {
                return untested(&format!("answer in a line `{line}`. {text}"));
            }
            Ok(meant) => meant,
        };
    }
    let wanted = match (&assumption.expected, &results[..]) {
        (_, []) if own.count() > 0 => {
            let remark =
                "the test began and gave no result; delete it from the preset to run the rest";
            return failed(remark.to_owned());
        }
        (_, []) => return untested("its line is missing"),
        (Expected::SameOnEveryPage, [_]) => return untested("its line is needed from two pages"),
        (Expected::Setting(_), [held, ..]) if held.strip_prefix('#') == Some(assumption.name) => {
            let remark = "the include does not set it; the name is wrong, or has no default";
            return failed(remark.to_owned());
        }
        (Expected::SameOnEveryPage | Expected::Setting([]), _) => &results[..1],
        (Expected::OneOf(texts) | Expected::Setting(texts), _) => texts,
        (Expected::Prints(text) | Expected::Answer { answer: text, .. }, _) => {
            std::slice::from_ref(text)
        }
    };
    if let Some(found) = results.iter().find(|result| !wanted.contains(result)) {
        let expected = shown(&wanted.join("` or `"));
        return failed(format!("expected `{expected}`, found `{}`", shown(found)));
    }
    let is_setting = matches!(assumption.expected, Expected::Setting(_));
    (Verdict::Held, is_setting.then(|| format!("holds `{}`", shown(results[0]))))
}

impl Report {
    /// Whether a probe was run, and each of its assumptions was tested and held.
    pub fn passed(&self) -> bool {
        !self.findings.is_empty() && self.count(Verdict::Held) == self.findings.len()
    }

    /// One for each assumption of the probes that were run.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.findings.iter().filter(|finding| finding.verdict == verdict).count()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.findings.is_empty() {
            return writeln!(
                f,
                "The text has no line of the probe. Copy the pages that Game Courier shows for the preset of `presetc probe`."
            );
        }
        for Finding { name, verdict, claim, constructs, needed_by, remark } in &self.findings {
            let Some(remark) = remark else { continue };
            match verdict {
                Verdict::Held => {
                    writeln!(f, "{name} {remark}")?;
                    continue;
                }
                Verdict::Failed => writeln!(f, "FAILED {name}: {remark}")?,
                Verdict::Untested => writeln!(f, "UNTESTED {name}: {remark}")?,
            }
            writeln!(f, "  assumed: {claim}")?;
            if !constructs.is_empty() {
                writeln!(f, "  constructs: `{}`", constructs.join("`, `"))?;
            }
            writeln!(f, "  needed by: {needed_by}\n")?;
        }
        let [held, failed, untested] =
            [Verdict::Held, Verdict::Failed, Verdict::Untested].map(|verdict| self.count(verdict));
        let all = self.findings.len();
        writeln!(f, "{held} of {all} assumptions held, {failed} failed, {untested} untested.")
    }
}
