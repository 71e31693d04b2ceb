//! Games whose every position was judged by another program.

use serde::Deserialize;

use super::{fixture, fixtures, records, sorted};
use crate::engine::Game;

#[derive(Deserialize)]
struct Record {
    result: String,
    plies: Vec<Ply>,
}

#[derive(Deserialize)]
struct Ply {
    legal: String,
    played: Option<String>,
}

#[test]
fn recorded_games_have_the_same_moves_and_results() {
    for (name, line, record) in records::<Record>(&fixtures().join("games")) {
        let variant = fixture(&name);
        let mut game = Game::new(&variant);
        for (number, ply) in record.plies.iter().enumerate() {
            let expected = sorted(ply.legal.split_whitespace());
            assert_eq!(sorted(game.notation()), expected, "{name}:{line} after {number} plies");
            if let Some(played) = &ply.played {
                game.play(&game.find(played).unwrap()).unwrap();
            }
        }
        let result =
            game.outcome().map_or("ongoing", |end| end.winner.map_or("draw", |c| c.name()));
        assert_eq!(result.to_lowercase(), record.result, "{name}:{line}");
    }
}
