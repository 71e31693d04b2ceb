//! A probe as a site member needs it: what to enter in the Edit form, and what to do then.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use super::assumptions::{Assumption, Expected};
use super::marks;
use crate::emit::Section;
use crate::emit::template::template;
use crate::simulator::FormBoard;

/// A probe. It prints as the text of `presetc probe`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Form {
    pub steps: Vec<String>,
    /// What to try if a step fails.
    pub hints: Vec<String>,
    pub questions: Vec<Question>,
    pub fields: Vec<Field>,
    /// The checkbox to tick.
    pub ticked: &'static str,
    pub boxes: Vec<Field>,
}

/// A field or box of the Edit form.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Field {
    pub name: &'static str,
    pub value: String,
}

/// Something that code cannot see, so that the member is asked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Question {
    pub name: &'static str,
    pub text: String,
    pub choices: &'static [&'static str],
    /// What to add to the copied pages, with the answer in place of its `?`.
    pub line: String,
}

impl Form {
    /// `guide` has a step a line, then a blank line, and then a hint a line.
    pub(super) fn new(guide: &str, board: &FormBoard, boxes: &[(Section, &str)]) -> Form {
        let mut guide = guide.lines();
        let pasting = template!("paste-steps.txt").source.lines();
        let steps = pasting.chain(guide.by_ref().take_while(|line| !line.is_empty()));
        let to_field =
            |(section, text): &(Section, &str)| Field::new(section.box_name(), text.trim_end());
        Form {
            steps: steps.map(str::to_owned).collect(),
            hints: guide.map(str::to_owned).collect(),
            questions: Vec::new(),
            fields: vec![
                Field::new("FEN Code", &board.fen),
                Field::new("Max Columns", &board.columns.to_string()),
                Field::new("Files", &board.files),
                Field::new("Rank Labels", &board.ranks),
            ],
            ticked: "Do Not Include Moves in Code",
            boxes: boxes.iter().map(to_field).collect(),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |field: &Field| format!("{:<13} {}", format!("{}:", field.name), field.value);
        let mut values = json!(self);
        values["field_lines"] = self.fields.iter().map(line).collect();
        f.write_str(&template!("probe/preset.txt").render(&values))
    }
}

impl Field {
    pub(super) fn new(name: &'static str, value: &str) -> Field {
        Field { name, value: value.to_owned() }
    }
}

impl Question {
    pub(super) fn about(assumption: &Assumption) -> Option<Question> {
        let Expected::Answer { question, choices, .. } = assumption.expected else { return None };
        let (name, (last, others)) = (assumption.name, choices.split_last()?);
        let text = format!("{question} ({} or {last})", others.join(", "));
        Some(Question { name, text, choices, line: marks::blank_line(name) })
    }
}
