//! The paste sheet: one HTML page with the form's fields, the setup and each piece's moves.

mod boards;
mod card;
mod picture;
mod reach;
mod scenes;
mod stage;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use self::card::Card;
use self::picture::Mark;
use crate::diagnostic::Diagnostic;
use crate::emit::template::template;
use crate::emit::{Preset, Section, Standing, Survey, Target};
use crate::explain::{self, Explanation, Scope};

/// A warning about the definition.
pub struct Warning<'a> {
    pub line: Option<usize>,
    pub finding: &'a Diagnostic,
}

/// `preset` must have been built from the variant of `scope`.
pub fn render(
    title: &str,
    scope: &Scope,
    preset: &Preset,
    warnings: &[Warning],
    explanation: &Explanation,
) -> String {
    let variant = scope.variant;
    let cards: Vec<_> = scope.names.seen().map(|kind| Card::new(scope, preset, kind)).collect();
    let is_drawn = |mark: &Mark| cards.iter().flat_map(|card| &card.pictures).any(|p| p.has(*mark));
    let legend = Mark::ALL.into_iter().filter(is_drawn);
    let legend: Vec<_> =
        legend.map(|mark| json!({ "mark": mark, "text": mark.meaning() })).collect();

    let (target, survey) = (preset.target(), Survey::of(variant));
    let enforced = survey.uses.iter().filter(|used| used.rule.standing(target).is_enforced());
    let enforced = enforced.filter(|used| !preset.switched_off.contains(&used.rule)).map(|used| {
        let standing = used.rule.standing(target);
        json!({
            "rule": phrase(&used.to_string()),
            "assumed": standing == Standing::Assumed,
            "flaw": standing.remark(),
        })
    });
    let parts = [
        explain::HTML,
        template!("sheet/field.html"),
        template!("sheet/phrase.html"),
        template!("sheet/picture.html"),
        template!("sheet/marks.html"),
        template!("sheet/style.css"),
        template!("sheet/copy.js"),
    ];
    let warning = |Warning { line, finding }: &Warning| {
        let help = finding.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        json!({ "line": line, "text": phrase(&(finding.message.clone() + &help)) })
    };
    let left_to_players = explain::left_to_players(scope.names.text);
    let values = json!({
        "warnings": warnings.iter().map(warning).collect::<Vec<_>>(),
        "needed": preset.form().site_set.as_ref().map(|_| &preset.form().shown),
        "has_colours": !preset.form().colours.is_empty(),
        "title": title,
        "target": target.name(),
        "uses_include": target == Target::Betza,
        "board_fields": board_fields(preset),
        "ticked": preset.form().do_not_include_moves,
        "code_fields": code_fields(preset),
        "rules_field": field("rules-box", "Rules", &explanation.to_html()),
        "explanation": explanation,
        "setup": boards::setup(variant, preset),
        "shuffled": variant.shuffle.is_some(),
        "cards": cards,
        "legend": legend,
        "enforced": enforced.collect::<Vec<_>>(),
        "unenforced": preset.unenforced().iter().chain(&left_to_players).map(|rule| phrase(rule)).collect::<Vec<_>>(),
    });
    template!("sheet/page.html").render_with(&parts, &values)
}

/// A message's text in pieces, so that what it has in backquotes can be set as code.
fn phrase(text: &str) -> Vec<Value> {
    let pieces = text.split('`').enumerate();
    pieces.map(|(index, text)| json!({ "text": text, "is_code": index % 2 == 1 })).collect()
}

/// The fields above the box to tick, in the order of the form.
fn board_fields(preset: &Preset) -> Vec<Value> {
    let form = preset.form();
    let (group, set) = form.set();
    let mut fields = vec![
        section(preset, Section::Fen),
        field("files", "Files", &form.file_labels.join(" ")),
        field("ranks", "Rank Labels", &form.rank_labels.join(" ")),
        field("columns", "Max Columns", &form.columns.to_string()),
        field("set-group", "Set Group", group),
        field("set", "Set", set),
    ];
    fields.extend(form.site_set.is_none().then(|| section(preset, Section::PieceSet)));
    let id = |name: &str| name.to_lowercase().replace(' ', "-");
    fields.extend(form.colours.iter().map(|(name, value)| field(&id(name), name, value)));
    fields
}

fn code_fields(preset: &Preset) -> Vec<Value> {
    let code = Section::ALL.into_iter().filter(|part| part.is_code());
    code.map(|part| section(preset, part)).collect()
}

fn section(preset: &Preset, section: Section) -> Value {
    field(section.name(), section.box_name(), preset.section(section))
}

fn field(id: &str, name: &str, value: &str) -> Value {
    json!({ "id": id, "name": name, "value": value, "tall": value.lines().count() > 1 })
}
