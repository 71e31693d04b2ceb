//! Gathers everything that the templates read.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::board_tables::board_tables;
use super::codes::State;
use super::listers::Lister;
use super::literal::{by_player, list};
use super::maps::Areas;
use super::piece_tables::{PieceTables, title};
use super::plan::Plan;
use super::routes::Routes;
use super::routines::Routine;
use super::shortcuts::{Shortcuts, TRACED_LISTER};
use super::shuffle::Cards;
use super::{bits, direct, parts};
use crate::emit::{Labels, safe_text};
use crate::model::{Color, Encounter, Piece};

const LEGS_IN_A_LINE: usize = 6;

pub fn values(
    plan: &Plan,
    routes: &Routes,
    mut shortcuts: Shortcuts,
    labels: &Labels,
    shelves: &IndexMap<Piece, String>,
) -> Value {
    let (variant, grid) = (plan.variant, &plan.grid);
    let mut areas = Areas::default();
    let mut tables = PieceTables::new(plan);
    tables.identities(labels);
    tables.shortcuts(&shortcuts);
    if !plan.has.direct {
        tables.for_search(routes);
        tables.special_rules(&mut shortcuts.maps);
        tables.hands(&mut areas, shelves);
    }
    if !plan.has.direct && shortcuts.leave_a_piece_to_the_search(plan) {
        shortcuts.listers.push(Routine { name: TRACED_LISTER.to_owned(), body: Lister::traced() });
    }
    let Shortcuts { attacks, maps, .. } = &shortcuts;
    let choices = direct::choices(plan).unwrap_or_default();
    let mut t = board_tables(plan, labels, shelves);
    t["maps"] = json!(maps.block(plan));
    t["areas"] = json!(areas.block(plan));
    t["choices"] =
        json!(by_player(|color| list(choices.iter().map(|&k| plan.codes.moved(color, k)))));
    t["legs"] = json!(routes.legs.block(LEGS_IN_A_LINE));
    t["sectors"] = json!(grid.rows(&routes.sectors(plan)));
    t["reach"] = json!(grid.rows(&attacks.reach));
    t["nearby"] = json!(grid.rows(&attacks.nearby));
    t["lines"] = json!(grid.rows(&attacks.lines));

    let mut has = flags(plan, &shortcuts);
    has["shelves"] = json!(!shelves.is_empty());
    has["promotion_choice"] = json!(plan.has.zone && choices.len() > 1);
    let mut values = bits::names();
    let named = [
        ("t", t),
        ("has", has),
        ("events", json!(plan.has.events())),
        ("width", json!(grid.width)),
        ("cells", json!(grid.cells())),
        ("center", json!(grid.center())),
        ("legend", legend(plan)),
        ("piece_tables", json!(tables.tables)),
        ("gaits", json!(routes.gaits.items())),
        (
            "attack",
            json!({ "leaps": attacks.leaps, "rides": attacks.rides, "hops": attacks.hops, "short_hops": attacks.short_hops, "traced": attacks.traced }),
        ),
        ("listers", json!(shortcuts.listers)),
        ("traced_lister", json!(TRACED_LISTER)),
        ("replayers", json!(shortcuts.replayers)),
        ("conversion", conversion(plan, labels)),
        ("shuffle", json!(Cards::new(plan))),
        ("stalemate_loses", json!(variant.ending.stalemate == crate::model::Stalemate::Win)),
        ("repetition", json!(variant.ending.repetition)),
        ("move_limit", json!(variant.ending.move_limit)),
    ];
    for (name, value) in named {
        values[name] = value;
    }
    values
}

/// The features, with what follows from them and from the shortcuts.
fn flags(plan: &Plan, shortcuts: &Shortcuts) -> Value {
    let has = &plan.has;
    let mut changes = shortcuts.replayers.iter().flat_map(|routine| &routine.body.changes);
    let calls = |name| shortcuts.listers.iter().any(|routine| routine.body.calls(name));
    let quick_parts = !has.direct && parts::are_worthwhile(plan);
    let generated = [
        ("unmoved", plan.codes.men().any(|man| man.state != State::Moved)),
        ("trail", !has.events().is_empty()),
        ("hunts", shortcuts.attacks.traced != 0 || has.guarded || has.ep_threats),
        ("royal_steps", !shortcuts.royal_steps.is_empty() && royal_steps_are_plain(plan)),
        ("quick_parts", quick_parts),
        ("quick_passing", shortcuts.replayers.iter().any(|routine| routine.body.passing.is_some())),
        ("null_moves", shortcuts.replayers.iter().any(|routine| routine.body.may_stay)),
        (
            "quick_changes",
            quick_parts || has.direct && has.zone || changes.any(|it| it.change.is_quick()),
        ),
        ("leaps", calls(Lister::LEAP)),
        ("slides", calls(Lister::SLIDE)),
    ];
    let mut flags = json!(has);
    for (name, is_set) in has.combinations().into_iter().chain(generated) {
        flags[name] = json!(is_set);
    }
    flags
}

/// Whether a royal's plain move changes nothing that a reply could depend on but its square.
fn royal_steps_are_plain(plan: &Plan) -> bool {
    let mut entries = plan.pieces().flat_map(|piece| &piece.captures).flat_map(|row| &row.enemies);
    !(plan.has.counter_strike
        || plan.has.hand_threats
        || entries.any(|&e| e == Encounter::OnlyUnmoved))
}

fn legend(plan: &Plan) -> Value {
    let first_of_type =
        plan.codes.men().filter(|m| m.state == State::Moved && m.piece.color == Color::White);
    let entry = |kind| {
        let codes = |state| -> Vec<_> {
            Color::BOTH
                .iter()
                .filter_map(|&color| plan.codes.find(Piece { color, kind }, state))
                .collect()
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

fn conversion(plan: &Plan, labels: &Labels) -> Value {
    json!(plan.variant.conversion.map(|kind| {
        let words = plan.variant.conversion_words(kind);
        let name = title(plan, labels, Piece { color: Color::White, kind });
        json!({ "name": name, "initial": words.initial, "ordinary": words.ordinary })
    }))
}
