//! Renders the templates that a variant needs, and compiles them into the five fields.

use serde_json::{Value, json};

use super::codes::State;
use super::plan::Plan;
use super::rules;
use super::runtime;
use super::twins::Looks;
use super::values::Values;
use crate::emit::template::{Template, template};
use crate::emit::{Code, house_rules, reserved, safe_text};
use crate::gamecode::portable::{self, Unportable};
use crate::gamecode::tree::{Block, Kind, Statement, routines};
use crate::gamecode::{Dialect, Setting, compile, parse, print};
use crate::model::{ByColor, Color, Piece};

const HEAD: Template = template!("standalone/head.tera");
const LEGEND: Template = template!("standalone/legend.tera");
const FOOT: Template = template!("standalone/foot.tera");
const POST_MOVE: Template = template!("standalone/post-move.tera");
const GAME_END: Template = template!("standalone/game-end.tera");

pub struct Assembly {
    /// Pre-Game, White's and Black's Post-Move, and the Game-End after a move of each.
    pub fields: Vec<Block>,
}

/// Every template that holds statements.
#[cfg(test)]
pub fn templates() -> Vec<Template> {
    let rules = rules::all().into_iter().map(|module| module.template);
    [HEAD, FOOT, POST_MOVE, GAME_END].into_iter().chain(runtime::TEMPLATES).chain(rules).collect()
}

/// A user's text is only ever a value, so a failure here is a fault in a template.
fn read(template: Template, words: &Value) -> Block {
    parse(template.name, &template.render(words), Dialect::Template)
        .unwrap_or_else(|flaw| panic!("{}, line {}: {}", template.name, flaw.line, flaw.message))
}

impl Assembly {
    /// `exports` must stay, though the code may never use them. No other name may be `is_users`.
    pub fn new(
        plan: &Plan,
        looks: &Looks,
        exports: Vec<&'static str>,
        is_users: &dyn Fn(&str) -> bool,
    ) -> Assembly {
        let modules = rules::used_by(plan);
        let mut values = Values::new(plan, looks);
        modules.iter().for_each(|module| (module.give)(plan, &mut values));
        runtime::give(plan, &modules, &mut values);
        let (values, mut words) = values.finish();
        words["legend"] = legend(plan);

        let hooked = modules.iter().map(|module| module.template);
        let sections = [HEAD, LEGEND].into_iter().chain(runtime::TEMPLATES).chain(hooked);
        let mut blocks: Vec<Block> =
            sections.chain([FOOT]).map(|section| read(section, &words)).collect();
        let section_count = blocks.len();
        let fields = [(POST_MOVE, 0), (POST_MOVE, 1), (GAME_END, 1), (GAME_END, 0)];
        blocks.extend(fields.map(|(field, player)| read(field, &json!({ "player": player }))));
        let is_taken = &|name: &str| reserved::is_built_in(name) || is_users(name);
        let imports =
            Vec::from(house_rules::Hook::ALL.map(|hook| (hook.name(), hook.parameters().len())));
        let setting =
            Setting { values, exports, imports, before_result: Some("Announce"), is_taken };
        let mut sections = compile(blocks, setting).unwrap_or_else(|mistake| panic!("{mistake}"));
        let mut fields = sections.split_off(section_count);
        fields.insert(0, pre_game(sections));
        Assembly { fields }
    }

    pub fn finish(self) -> (Code, Vec<Unportable>) {
        let by_color = |first: usize| {
            ByColor::from_fn(|color| {
                print(&self.fields[first + usize::from(color == Color::Black)])
            })
        };
        let pre_game = print(&self.fields[0]);
        let code = Code { pre_game, post_move: by_color(1), game_end: by_color(3) };
        (code, portable::check(self.fields))
    }
}

/// The sections of which anything is left, after a map of them.
fn pre_game(mut sections: Vec<Block>) -> Block {
    const NAMES_IN_A_LINE: usize = 6;
    let is_paragraph = |statement: &Statement| statement.kind == Kind::Paragraph;
    let mut map = Vec::new();
    for section in &mut sections[2..] {
        if section.iter().all(is_paragraph) {
            section.clear();
        }
        let heading = section.first().filter(|first| is_paragraph(first));
        map.extend(heading.map(|heading| format!("  {}", heading.comments[0])));
        let names: Vec<_> = routines(section).map(|routine| routine.name.clone()).collect();
        map.extend(names.chunks(NAMES_IN_A_LINE).map(|names| format!("    {}", names.join(", "))));
    }
    if let Some(introduction) = sections[0].iter_mut().find(|statement| is_paragraph(statement)) {
        introduction.comments.append(&mut map);
    }
    sections.into_iter().flatten().collect()
}

fn legend(plan: &Plan) -> Value {
    let first_of_type =
        plan.codes.men().filter(|m| m.state == State::Moved && m.piece.color == Color::White);
    let entry = |kind| {
        let codes = |state| -> Vec<_> {
            let code = |&color| plan.codes.find(Piece { color, kind }, state);
            Color::BOTH.iter().filter_map(code).collect()
        };
        json!({
            "name": safe_text::comment(&plan.variant[kind].name),
            "moved": codes(State::Moved),
            "unmoved": codes(State::Unmoved),
            "waiting": codes(State::Waiting),
        })
    };
    first_of_type.map(|man| entry(man.piece.kind)).collect()
}
