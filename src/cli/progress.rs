//! A bar for work that may take a while. It is hidden unless standard error is a terminal, and is
//! wiped when it is dropped.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// `length` counts `unit`s, such as games.
pub fn bar(subject: String, length: u64, unit: &str) -> Result<ProgressBar> {
    let template = format!("{{spinner}} {{msg}} {{wide_bar}} {{pos}}/{{len}} {unit}, {{elapsed}}");
    let bar = ProgressBar::new(length)
        .with_style(ProgressStyle::with_template(&template)?)
        .with_message(subject);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    Ok(bar)
}
