//! A bar for work that may take a while. It is hidden unless standard error is a terminal, and is
//! wiped when it is dropped.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// `length` counts `unit`s, such as games.
pub fn bar(subject: String, length: u64, unit: &str) -> Result<ProgressBar> {
    let template = format!("{{spinner}} {{msg}} {{wide_bar}} {{pos}}/{{len}} {unit}, {{elapsed}}");
    shown(ProgressBar::new(length).with_message(subject), &template)
}

/// Shows how long `work` has taken so far, for work whose end cannot be foreseen.
pub fn timed<T>(doing: String, work: impl FnOnce() -> T) -> Result<T> {
    let spinner = ProgressBar::new_spinner().with_message(doing);
    let _shown = shown(spinner, "{spinner} {msg}, {elapsed}")?;
    Ok(work())
}

fn shown(bar: ProgressBar, template: &str) -> Result<ProgressBar> {
    let bar = bar.with_style(ProgressStyle::with_template(template)?);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    Ok(bar)
}
