//! The recorded games of `fixtures/games`, whose legal moves come from outside referees.

use std::fs;

use serde_json::Value;

use crate::run::presetc;

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/games");

/// Replays at most `games` of a fixture's games.
fn replay(name: &str, via: &str, games: usize) {
    for line in fs::read_to_string(format!("{GAMES}/{name}.jsonl")).unwrap().lines().take(games) {
        let record: Value = serde_json::from_str(line).unwrap();
        let plies = record["plies"].as_array().unwrap();
        let moves: Vec<_> = plies.iter().filter_map(|ply| ply["played"].as_str()).collect();
        let file = format!("fixtures/{name}.txt");
        let game =
            presetc(&["replay", &file, "--moves", &moves.join(" "), "--via", via, "--json"]).json();
        for (number, ply) in plies.iter().enumerate() {
            let mut legal: Vec<_> = ply["legal"].as_str().unwrap().split_whitespace().collect();
            legal.sort_unstable();
            assert_eq!(game["plies"][number]["legal"], Value::from(legal), "{name}, ply {number}");
        }
        assert_eq!(game["result"], record["result"], "{name}");
    }
}

#[test]
fn the_engine_agrees_with_every_game() {
    let paths: Vec<_> = fs::read_dir(GAMES).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        replay(path.file_stem().unwrap().to_str().unwrap(), "rules", usize::MAX);
    }
}

#[test]
fn the_betza_preset_agrees_with_some() {
    for name in ["chess", "losalamos", "symmetric"] {
        replay(name, "betza", 1);
    }
}

#[test]
fn the_standalone_preset_agrees_with_some() {
    for name in ["chess", "finite-stock", "modern-recipe", "musketeer", "seirawan", "shogi"] {
        replay(name, "standalone", 1);
    }
}
