//! Games that were begun under standalone presets of earlier releases, and recorded with a second
//! interpreter, go on under today's.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::*;
use crate::simulator::{Entry, Outcome, Value};
use crate::verify::{
    Given, Simulation, fitting_arrays, log, replay_in_preset, replay_log_in_engine,
};

#[derive(Deserialize)]
struct Recorded {
    constants: serde_json::Value,
    log: Vec<String>,
    page: Shown,
}

#[derive(Deserialize)]
struct Shown {
    board: BTreeMap<String, String>,
    result: String,
    listed: Vec<String>,
}

/// The record lists a drop as a move from its hand square.
fn as_drop(text: &str) -> String {
    match text.split_once(" !") {
        Some((label, squares)) => format!("{label}*{}", squares.split_once('-').unwrap().1),
        None => text.to_owned(),
    }
}

fn check(definition: &str, record: &str) {
    let Recorded { constants, log: moves, page: shown } = serde_json::from_str(record).unwrap();
    let variant = read(definition);
    let preset = build(&variant, Target::Standalone);
    let simulation = Simulation::new(&variant, &preset).unwrap();
    let mut host = simulation.host(1).unwrap();
    for (name, array) in constants.as_object().into_iter().flatten() {
        let numbers =
            array.as_array().unwrap().iter().map(|number| Value::Int(number.as_i64().unwrap()));
        host.keep(name, (0..).map(Value::Int).zip(numbers)).unwrap();
    }
    for text in &moves {
        assert!(matches!(host.enter(text).unwrap(), Entry::Accepted(_)), "{text}");
    }
    let page = host.load().unwrap();
    for (square, label) in &shown.board {
        assert_eq!(page.board.get(square).unwrap_or("-"), label, "{square}");
    }
    assert_eq!((page.result, &*shown.result), (Outcome::Ongoing, "ongoing"));
    let listed: BTreeSet<_> = page.offered.iter().map(|offer| as_drop(&offer.text)).collect();
    assert_eq!(listed, shown.listed.iter().map(|text| as_drop(text)).collect());

    let log = log::read(&moves.join("\n")).unwrap();
    let array = fitting_arrays((&variant, &preset), &log).next().map(|(_, setup)| setup);
    let setup = array.unwrap_or(variant.setup.clone());
    let variant = Variant { setup, shuffle: None, ..variant.clone() };
    let by_engine = replay_log_in_engine(&variant, &preset, &log, &|| ()).unwrap();
    assert_eq!(by_engine.plies[moves.len()].legal.len(), listed.len());

    let preset = build(&variant, Target::Standalone);
    let given: Vec<_> = log.iter().map(Given::Logged).collect();
    let simulation = Simulation::new(&variant, &preset).unwrap();
    let by_preset = replay_in_preset(&simulation, &given, &|| ()).unwrap();
    for (engine, preset) in by_engine.plies.iter().zip(&by_preset.plies) {
        assert_eq!((&engine.legal, &engine.played), (&preset.legal, &preset.played));
    }
}

macro_rules! games {
    ($($test:ident: $definition:literal $record:literal,)+) => {$(
        #[test]
        fn $test() {
            check(
                include_str!(concat!("../../../fixtures/", $definition, ".txt")),
                include_str!(concat!("../../../fixtures/released/", $record, ".json")),
            );
        }
    )+};
}

games! {
    chess: "chess" "chess",
    fischer: "released/fischer" "fischer",
    grand: "grand" "grand",
    modern_recipe: "modern-recipe" "modern-recipe",
    musketeer: "musketeer" "musketeer",
    seirawan: "seirawan" "seirawan",
    shogi: "shogi" "shogi",
    symmetric: "symmetric" "symmetric",
    xiangqi: "xiangqi" "xiangqi",
    crazyhouse: "crazyhouse" "crazyhouse",
    fast_castling: "fast-castling" "fast-castling",
    kamikaze: "kamikaze" "kamikaze",
    modern_full: "released/modern-full" "modern-full",
    one_time_full: "released/one-time-full" "one-time-full",
    three_check: "three-check" "three-check",
}
