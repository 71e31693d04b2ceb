//! Gathers everything that the templates read.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::attacks::Attacks;
use super::bits;
use super::board_tables::board_tables;
use super::codes::State;
use super::listers::Lister;
use super::literal::Pool;
use super::offsets::Offsets;
use super::piece_tables::{PieceTables, title};
use super::plan::Plan;
use super::replayers::{Replay, Replayer};
use super::routes::Routes;
use super::routines::{Routine, name_routines};
use super::shuffle::Cards;
use crate::emit::{Labels, safe_text};
use crate::model::{Color, Encounter, Piece};

const TRACED_LISTER: &str = "ListBySearch";
const FULL_REPLAY: &str = "PlayInFull";
/// The subroutines of the templates whose names a piece's routine could also get.
const FIXED_NAMES: [&str; 6] =
    [TRACED_LISTER, "ListMoves", "ListWithCare", "ListPlain", "ListTraced", "ListDrops"];
const LEGS_IN_A_LINE: usize = 6;

pub fn values(plan: &Plan, labels: &Labels, shelves: &IndexMap<Piece, String>) -> Value {
    let (variant, grid) = (plan.variant, &plan.grid);
    let routes = Routes::new(plan);
    let (mut maps, mut areas) = (Pool::new("0"), Pool::new("()"));
    let mut tables = PieceTables::new(plan);
    tables.identities(labels, &routes);
    tables.relations();
    tables.special_rules(&mut maps);
    tables.hands(&mut areas, shelves);
    let (listers, royal_steps) = listers(plan, &routes, &mut tables);
    let replayers = replayers(plan, &mut maps, &mut tables);
    let attacks = Attacks::new(plan, &royal_steps);
    tables.attacks(&attacks);

    let mut t = board_tables(plan, labels, shelves);
    t["maps"] = json!((!maps.items().is_empty()).then(|| maps.block(1)));
    t["areas"] = json!(areas.block(1));
    t["legs"] = json!(routes.legs.block(LEGS_IN_A_LINE));
    t["sectors"] = json!(grid.rows(&routes.sectors));
    t["reach"] = json!(grid.rows(&attacks.reach));
    t["nearby"] = json!(grid.rows(&attacks.nearby));
    t["lines"] = json!(grid.rows(&attacks.lines));

    let mut has = json!(plan.has);
    let mut changes = replayers.iter().flat_map(|routine| &routine.body.changes);
    let generated = [
        ("unmoved", plan.codes.men().any(|man| man.state != State::Moved)),
        ("trail", !plan.has.events().is_empty()),
        ("shelves", !shelves.is_empty()),
        ("hunts", attacks.traced != 0 || plan.has.guarded || plan.has.ep_threats),
        ("royal_steps", !royal_steps.is_empty() && royal_steps_are_plain(plan)),
        ("quick_changes", changes.any(|change| change.is_quick())),
    ];
    for (name, is_set) in plan.has.combinations().into_iter().chain(generated) {
        has[name] = json!(is_set);
    }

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
            json!({ "leaps": attacks.leaps, "rides": attacks.rides, "traced": attacks.traced }),
        ),
        ("listers", json!(listers)),
        ("traced_lister", json!(TRACED_LISTER)),
        ("replayers", json!(replayers)),
        ("conversion", conversion(plan, labels)),
        ("shuffle", json!(Cards::new(plan))),
        ("stalemate_loses", json!(variant.ending.stalemate_loses)),
        ("repetition", json!(variant.ending.repetition)),
        ("move_limit", json!(variant.ending.move_limit)),
    ];
    for (name, value) in named {
        values[name] = value;
    }
    values
}

/// Also gives the steps by which these routines can move a royal.
fn listers(
    plan: &Plan,
    routes: &Routes,
    tables: &mut PieceTables,
) -> (Vec<Routine<Lister>>, Offsets) {
    let mut royal_steps = Offsets::default();
    let on_board = plan.codes.men().filter(|man| plan.kinds.contains(&man.piece.kind));
    let bodies = on_board.filter_map(|man| {
        let (lister, steps) = Lister::new(plan, routes, man);
        if plan.is_vital(man) {
            royal_steps.add(&steps);
        }
        (lister != Lister::traced()).then_some((man, lister))
    });
    let (mut routines, names) = name_routines(plan, "List", &FIXED_NAMES, bodies);
    routines.push(Routine { name: TRACED_LISTER.to_owned(), body: Lister::traced() });
    tables.words("listers", ["0"; 3], |man| {
        Some(names.get(&man).map_or(TRACED_LISTER, |n| n).to_owned())
    });
    (routines, royal_steps)
}

fn replayers(plan: &Plan, maps: &mut Pool, tables: &mut PieceTables) -> Vec<Routine<Replayer>> {
    let (mut bodies, mut in_full) = (Vec::new(), Vec::new());
    for man in plan.codes.men() {
        match Replay::of(plan, maps, man) {
            Replay::Plain => {}
            Replay::By(replayer) => bodies.push((man, replayer)),
            Replay::InFull => in_full.push(man),
        }
    }
    let (routines, mut names) = name_routines(plan, "Replay", &[], bodies.into_iter());
    names.extend(in_full.into_iter().map(|man| (man, FULL_REPLAY.to_owned())));
    tables.words("replayers", [FULL_REPLAY, FULL_REPLAY, "0"], |man| names.get(&man).cloned());
    routines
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
