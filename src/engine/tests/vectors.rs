//! One piece's moves in one position, as the Diagram's script of 2020 generates them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;

use super::{fixtures, records, variant};
use crate::engine::legal::Referee;
use crate::engine::position::{EnPassant, Position};
use crate::engine::rulebook::Rulebook;
use crate::model::{Color, Piece, Square, TypeId, Variant};

const IMITATED: TypeId = TypeId(4);

#[derive(Deserialize)]
struct Vector {
    xbetza: String,
    files: u8,
    ranks: u8,
    colour: String,
    from: String,
    unmoved: bool,
    friends: Vec<String>,
    enemies: Vec<String>,
    #[serde(default)]
    holes: Vec<String>,
    #[serde(default)]
    royal_enemies: Vec<String>,
    #[serde(default)]
    friend_xbetza: String,
    imitated_xbetza: Option<String>,
    ep: Option<Passing>,
    moves: Vec<Effect>,
}

#[derive(Deserialize)]
struct Passing {
    victim: String,
    squares: Vec<String>,
}

#[derive(Deserialize)]
struct Effect {
    to: String,
    removes: Vec<String>,
    /// A square, and where the piece that is put on it stood.
    puts: BTreeMap<String, String>,
}

/// A move as its origin, its destination and the board that it leaves.
type Outcome = (Square, Square, Vec<Option<Piece>>);

impl Vector {
    fn definition(&self) -> String {
        let Vector { xbetza, files, ranks, from, friend_xbetza, .. } = self;
        let (own, foe) = if self.colour == "black" { (",", "") } else { ("", ",") };
        let mut commoners = self.enemies.clone();
        commoners.retain(|square| !self.royal_enemies.contains(square));
        let [friends, commoners, royals, holes] =
            [&self.friends, &commoners, &self.royal_enemies, &self.holes].map(|all| all.join(","));
        let imitated = self.imitated_xbetza.as_deref().unwrap_or_default();
        format!(
            "files={files}\nranks={ranks}\nsymmetry=none\nmaxPromote=0\nroyal=1\nroyal=4\n\
             mover:X:{xbetza}:king:{own}{from}\nfriend:F:{friend_xbetza}:pawn:{own}{friends}\n\
             enemy:E::pawn:{foe}{commoners}\nroyal enemy:R::king:{foe}{royals}\n\
             imitated:I:{imitated}:pawn:\nhole::::{holes}\n"
        )
    }

    fn expected(&self, variant: &Variant, position: &Position, effect: &Effect) -> Outcome {
        let square = |name: &String| variant.board.square_named(name).unwrap();
        let (mut from, mut to) = (square(&self.from), square(&effect.to));
        let puts = effect.puts.iter().map(|(target, source)| (square(target), square(source)));
        let mut puts: Vec<_> = puts.collect();
        // A relayed move counts as the friend's.
        if self.xbetza.contains('x') && from == to {
            (to, from) = puts.pop().unwrap_or((to, from));
        }
        let mut changes = BTreeMap::from([(from, None)]);
        changes.extend(effect.removes.iter().map(|name| (square(name), None)));
        changes.insert(to, position.piece_at(from));
        changes.extend(puts.iter().map(|&(target, source)| (target, position.piece_at(source))));
        let after = |square| changes.get(&square).copied().unwrap_or(position.piece_at(square));
        (from, to, variant.board.squares().map(after).collect())
    }

    /// The origins and destinations of the moves that only one of the vector and the engine has.
    fn differences(&self) -> Vec<String> {
        let mut variant = variant(&self.definition());
        let board = variant.board.clone();
        let square = |name: &String| board.square_named(name).unwrap();
        variant.setup.to_move = if self.colour == "black" { Color::Black } else { Color::White };
        for placed in variant.setup.pieces.iter_mut().filter(|p| p.square == square(&self.from)) {
            placed.unmoved = self.unmoved;
        }
        let mut position = Position::start(&variant);
        position.memory.imitated = self.imitated_xbetza.as_ref().map(|_| IMITATED);
        position.memory.en_passant = self.ep.as_ref().map(|ep| EnPassant {
            victim: square(&ep.victim),
            squares: ep.squares.iter().map(square).collect(),
        });
        let rules = Rulebook::new(&variant);
        let mut moves = Referee::new(&rules, &position).legal_moves();
        moves.retain(|mv| mv.from == Some(square(&self.from)) || mv.manner.relayed);
        let found: BTreeSet<Outcome> = (moves.iter())
            .map(|mv| {
                let after = board.squares().map(|square| mv.after(&position, square));
                (mv.from.unwrap(), mv.to, after.collect())
            })
            .collect();
        assert_eq!(found.len(), moves.len(), "{} gives a move twice", self.xbetza);
        let expected = self.moves.iter().map(|one| self.expected(&variant, &position, one));
        let describe = |outcome: &Outcome| {
            let how = if found.contains(outcome) { "extra" } else { "missing" };
            format!("{how} {}-{}", board.name(outcome.0), board.name(outcome.1))
        };
        found.symmetric_difference(&expected.collect()).map(describe).collect()
    }
}

fn assert_all_agree(folder: &Path) {
    let mut report = String::new();
    for (name, line, vector) in records::<Vector>(folder) {
        let differences = vector.differences();
        if !differences.is_empty() {
            report += &format!("{name}:{line} {}: {}\n", vector.xbetza, differences.join(", "));
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn sample_vectors_agree() {
    assert_all_agree(&fixtures().join("vectors"));
}

#[test]
#[ignore = "reads the folder `vectors` in $PRESETC_DATA"]
fn all_vectors_agree() {
    let data = std::env::var_os("PRESETC_DATA")
        .expect("set PRESETC_DATA, or pass `--skip all_vectors_agree`");
    assert_all_agree(&Path::new(&data).join("vectors"));
}
