//! What must hold all through seeded random games.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::cases::Case;
use super::{fixture, sorted};
use crate::engine::Game;
use crate::engine::legal::Referee;
use crate::engine::rulebook::Rulebook;
use crate::model::notation::{Written, write_all};
use crate::model::{Color, Holdings, Piece, Square, Switch, Variant};

/// Calls `visit` with each position of a random game, and the index of the move made there.
fn walk(variant: &Variant, seed: u64, plies: usize, mut visit: impl FnMut(&Game, usize)) {
    let (mut game, mut rng) = (Game::new(variant), Rng::with_seed(seed));
    for _ in 0..plies {
        let Some(index) = rng.choice(0..game.legal().len()) else { return };
        visit(&game, index);
        game = game.after(&game.legal()[index]);
    }
}

/// The fixtures with the most unusual rules, and every case.
fn variants() -> Vec<Variant> {
    let names = "chess shogi seirawan musketeer grand finite-stock shared-privilege modern-recipe \
                 symmetric xiangqi grasshopper nightrider coregal";
    let cases = Case::all().into_iter().map(|case| case.variant);
    names.split_whitespace().map(fixture).chain(cases).collect()
}

fn written(game: &Game) -> Vec<Written> {
    game.legal().iter().map(|mv| mv.written(game.position())).collect()
}

/// Plays the same games in `variant` and in its image under `place` and `paint`.
fn assert_image_plays_alike(
    variant: &Variant,
    place: impl Fn(Square) -> Square,
    paint: fn(Color) -> Color,
) {
    let repaint = |piece: Piece| Piece { color: paint(piece.color), ..piece };
    let mut image = variant.clone();
    image.setup.to_move = paint(variant.setup.to_move);
    for placed in &mut image.setup.pieces {
        (placed.square, placed.piece) = (place(placed.square), repaint(placed.piece));
    }
    let reflect = |mv: &Written| {
        let parts = mv.parts.iter().map(|&(square, piece)| (place(square), piece.map(repaint)));
        let parts = parts.collect::<BTreeSet<_>>().into_iter().collect();
        let (from, to) = (mv.from.map(&place), place(mv.to));
        Written { from, to, mover: repaint(mv.mover), becomes: mv.becomes, parts }
    };
    for seed in 0..3 {
        let mut other = Game::new(&image);
        walk(variant, seed, 150, |game, index| {
            let texts = write_all(&image, &written(game).iter().map(reflect).collect::<Vec<_>>());
            assert_eq!(sorted(&texts), sorted(other.notation()), "seed {seed}");
            other.play(&other.find(&texts[index]).unwrap()).unwrap();
        });
    }
}

#[test]
fn mirroring_the_files_mirrors_the_moves() {
    for name in ["chess", "symmetric", "berolina", "grand", "shogi", "seirawan", "one-time"] {
        let variant = fixture(name);
        let place =
            |square: Square| Square { file: variant.board.files - 1 - square.file, ..square };
        assert_image_plays_alike(&variant, place, |color| color);
    }
}

#[test]
fn swapping_the_sides_mirrors_the_moves() {
    for name in ["chess", "xiangqi", "musketeer", "shogi", "modern-unmoved", "finite-stock"] {
        let variant = fixture(name);
        let place =
            |square: Square| Square { rank: variant.board.ranks - 1 - square.rank, ..square };
        assert_image_plays_alike(&variant, place, |color| !color);
    }
}

#[test]
fn each_moves_text_means_that_move_and_describes_the_next_board() {
    for (seed, variant) in (0..).zip(variants()) {
        walk(&variant, seed, 60, |game, index| {
            let (mv, texts) = (&game.legal()[index], game.notation());
            assert_eq!(texts.iter().collect::<BTreeSet<_>>().len(), texts.len(), "{texts:?}");
            assert_eq!(game.find(&texts[index]), Ok(mv.clone()));
            let next = game.after(mv);
            let (before, after) =
                (|s| game.position().piece_at(s), |s| next.position().piece_at(s));
            let squares = variant.board.squares();
            let seen = Written::between(mv.mover, mv.from, mv.to, squares, before, after);
            assert_eq!(seen, written(game)[index]);
        });
    }
}

#[test]
fn no_move_takes_more_than_a_hand_holds_and_without_holdings_none_rises() {
    let mut withdrawals = 0;
    for (seed, variant) in (0..).zip(variants()) {
        walk(&variant, seed, 300, |game, index| {
            let held = |game: &Game, color, kind| game.position().hand(Piece { color, kind });
            for mv in game.legal() {
                for &kind in &mv.from_hand {
                    let needed = mv.from_hand.iter().filter(|&&other| other == kind).count();
                    assert!(needed <= held(game, mv.mover.color, kind) as usize, "{mv:?}");
                    withdrawals += 1;
                }
            }
            let next = game.after(&game.legal()[index]);
            for kind in variant.type_ids().filter(|_| variant.holdings == Holdings::Gone) {
                assert!(Color::BOTH.iter().all(|&c| held(&next, c, kind) <= held(game, c, kind)));
            }
        });
    }
    assert!(withdrawals > 0);
}

/// This holds the short cuts of the check test to the rule itself.
#[test]
fn no_legal_move_lets_the_reply_take_the_royal() {
    // Under `atomicCheck` a blast beside the royal is no threat, and may take it.
    let guarded = variants().into_iter().filter(|variant| !variant.has(Switch::AtomicCheck));
    for (seed, variant) in (0..).zip(guarded) {
        walk(&variant, seed, 40, |game, index| {
            let next = game.after(&game.legal()[index]);
            for reply in next.legal() {
                let reason = next.glance_after(reply).outcome().map(|outcome| outcome.reason);
                assert_ne!(reason, Some(crate::model::Condition::RoyalCaptured), "seed {seed}");
            }
        });
    }
}

#[test]
fn a_move_of_another_position_is_refused() {
    let chess = fixture("chess");
    let mut game = Game::new(&chess);
    let opening = game.find("e2-e4").unwrap();
    game.play(&opening).unwrap();
    assert!(game.play(&opening).is_err());
    assert_eq!(game.position().to_move, Color::Black);
}

#[test]
fn the_short_cuts_change_no_move_and_no_result() {
    for (seed, variant) in (0..).zip(variants()) {
        let rules = Rulebook::without_tables(&variant);
        walk(&variant, seed, 40, |game, index| {
            assert_eq!(game.legal(), Referee::new(&rules, game.position()).legal_moves());
            let mv = &game.legal()[index];
            let (lazy, next) = (game.glance_after(mv), game.after(mv));
            assert_eq!((lazy.outcome(), lazy.legal()), (next.outcome(), next.legal()));
        });
    }
}
