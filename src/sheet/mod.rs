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
use crate::emit::template::template;
use crate::emit::{Preset, Section, Standing, Survey, Target};
use crate::model::{Usage, Variant};

/// `preset` must have been built from `variant`.
pub fn render(title: &str, variant: &Variant, preset: &Preset) -> String {
    let usage = Usage::of(variant);
    let cards: Vec<_> =
        usage.on_board.iter().map(|&kind| Card::new(variant, &usage, preset, kind)).collect();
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
        template!("sheet/field.html"),
        template!("sheet/phrase.html"),
        template!("sheet/picture.html"),
        template!("sheet/marks.html"),
        template!("sheet/style.css"),
        template!("sheet/copy.js"),
    ];
    let values = json!({
        "title": title,
        "target": target.name(),
        "uses_include": target == Target::Betza,
        "board_fields": board_fields(preset),
        "ticked": preset.form().do_not_include_moves,
        "code_fields": code_fields(preset),
        "setup": boards::setup(variant, preset),
        "shuffled": variant.shuffle.is_some(),
        "cards": cards,
        "legend": legend,
        "enforced": enforced.collect::<Vec<_>>(),
        "unenforced": preset.unenforced().iter().map(|rule| phrase(rule)).collect::<Vec<_>>(),
    });
    template!("sheet/page.html").render_with(&parts, &values)
}

/// A message's text in pieces, so that what it has in backquotes can be set as code.
fn phrase(text: &str) -> Vec<Value> {
    let pieces = text.split('`').enumerate();
    pieces.map(|(index, text)| json!({ "text": text, "is_code": index % 2 == 1 })).collect()
}

/// The fields above the box to tick, in the order of the form.
fn board_fields(preset: &Preset) -> [Value; 7] {
    let form = preset.form();
    [
        section(preset, Section::Fen),
        field("files", "Files", &form.file_labels.join(" ")),
        field("ranks", "Rank Labels", &form.rank_labels.join(" ")),
        field("columns", "Max Columns", &form.columns.to_string()),
        field("set-group", "Set Group", "Custom"),
        field("set", "Set", "custom"),
        section(preset, Section::PieceSet),
    ]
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
