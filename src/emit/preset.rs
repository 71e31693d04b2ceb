//! A finished preset, and its text and JSON forms.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::template::template;
use super::{Form, HouseRules, Labels, Rule, Section, StateLayout, Target, safe_text};
use crate::diagnostic::Diagnostic;
use crate::gamecode::portable::{self, Unportable};
use crate::model::ByColor;

/// The fields and code sections that make up one Game Courier preset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preset {
    pub(crate) target: Target,
    pub(crate) form: Form,
    pub(crate) code: Code,
    pub(crate) labels: Labels,
    pub(crate) unenforced: Vec<String>,
    /// Rules that the target can enforce, but that this preset had to give up.
    pub(crate) switched_off: Vec<Rule>,
    pub(crate) notes: Vec<Diagnostic>,
    pub(crate) state_layout: Option<StateLayout>,
    pub(crate) house_rules: Option<HouseRules>,
}

/// The five code sections. Each ends in a newline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub pre_game: String,
    /// By the side that moves.
    pub post_move: ByColor<String>,
    /// By the side that moved last.
    pub game_end: ByColor<String>,
}

impl Code {
    pub(super) fn unportable(&self) -> Vec<Unportable> {
        portable::check_text(&[
            ("Pre-Game", &self.pre_game),
            ("Post-Move 1", &self.post_move.white),
            ("Post-Move 2", &self.post_move.black),
            ("Post-Game 1", &self.game_end.white),
            ("Post-Game 2", &self.game_end.black),
        ])
    }
}

impl Preset {
    pub fn target(&self) -> Target {
        self.target
    }

    pub(crate) fn form(&self) -> &Form {
        &self.form
    }

    /// The rules that players must watch for themselves.
    pub(crate) fn unenforced(&self) -> &[String] {
        &self.unenforced
    }

    /// What the inventor should know about this build.
    pub(crate) fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// What goes in one box. Code ends in a newline; the FEN and the piece set do not.
    pub fn section(&self, section: Section) -> &str {
        match section {
            Section::PreGame => &self.code.pre_game,
            Section::PostMove1 => &self.code.post_move.white,
            Section::PostMove2 => &self.code.post_move.black,
            Section::GameEnd1 => &self.code.game_end.white,
            Section::GameEnd2 => &self.code.game_end.black,
            Section::Fen => &self.form.fen,
            Section::PieceSet => &self.form.piece_set,
        }
    }

    /// The form fields, then each section under the name of its box.
    pub fn to_text(&self) -> String {
        let renamed = self.labels.entries().iter().filter(|entry| entry.white != entry.id);
        let renamed: Vec<_> = renamed
            .map(|entry| {
                json!({
                    "white": entry.white,
                    "black": entry.black,
                    "name": safe_text::comment(&entry.name),
                    "id": entry.id.escape_debug().to_string(),
                    "number": entry.kind.number(),
                })
            })
            .collect();
        let code = Section::ALL.into_iter().filter(|section| section.is_code());
        let (group, set) = self.form.set();
        let line = |(name, value): &(&str, String)| format!("{:<13} {value}", format!("{name}:"));
        let custom = self.form.site_set.is_none().then_some(Section::PieceSet);
        let boxes: Vec<_> = (custom.into_iter())
            .chain(code)
            .map(|part| json!({ "name": part.box_name(), "text": self.section(part).trim_end() }))
            .collect();
        template!("preset.txt").render(&json!({
            "target": self.target.name(),
            "steps": template!("paste-steps.txt").source.lines().collect::<Vec<_>>(),
            "fen": self.form.fen,
            "columns": self.form.columns,
            "files": self.form.file_labels,
            "ranks": self.form.rank_labels,
            "group": group,
            "set": set,
            "colours": self.form.colours.iter().map(line).collect::<Vec<_>>(),
            "needed": self.form.site_set.as_ref().map(|_| &self.form.shown),
            "ticked": self.form.do_not_include_moves,
            "renamed": renamed,
            "unenforced": self.unenforced,
            "boxes": boxes,
        }))
    }

    /// One object, with `target`, `sections`, `labels` and `unenforced`.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            target: &'a str,
            #[serde(serialize_with = "sections")]
            sections: &'a Preset,
            labels: &'a Labels,
            unenforced: &'a [String],
        }
        fn sections<S: Serializer>(preset: &&Preset, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(Section::ALL.map(|part| (part.name(), preset.section(part))))
        }
        let json = Json {
            target: self.target.name(),
            sections: self,
            labels: &self.labels,
            unenforced: &self.unenforced,
        };
        serde_json::to_string_pretty(&json).expect("every key is a string") + "\n"
    }
}
