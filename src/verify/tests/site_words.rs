//! Over the fixtures: the engine reads each text that a preset offers as the move that the preset
//! plays, and the preset read back from its text plays the same game in the lenient mode.

use std::path::Path;

use fastrand::Rng;

use super::*;
use crate::engine::Game;
use crate::verify::site_reading::Reader;
use crate::verify::{Pasted, Supplied};

const PLIES: usize = 24;

fn play(name: &str, variant: &Variant, preset: &Preset) {
    let pasted = Pasted::read(&preset.to_text()).unwrap();
    let supplied = Supplied { preset: Some((name, &pasted)), ..Supplied::default() };
    let strict = Simulation::new(variant, preset).unwrap();
    let lenient = Simulation::with(variant, preset, supplied).unwrap();
    let [mut session, mut twin] =
        [&strict, &lenient].map(|simulation| simulation.start(0).unwrap());
    let (mut game, mut rng) = (Game::new(variant), Rng::with_seed(1));
    for _ in 0..PLIES {
        let (page, other) = (&session.page, &twin.page);
        assert_eq!((&page.offered, page.cost), (&other.offered, other.cost), "{name}");
        assert_eq!(session.view, twin.view, "{name}");
        let offered = session.rehearse().unwrap().offered().unwrap();
        let mut moves = Vec::new();
        for offer in &offered {
            let text = &offer.played.entered;
            let found = Reader { game: &game, preset }.find(text);
            let mv = found.unwrap_or_else(|why| panic!("{name}, {text}: {why}"));
            assert_eq!(mv.written(game.position()), offer.written, "{name}, {text}");
            moves.push((mv, text));
        }
        let Some((mv, text)) = rng.choice(&moves) else { return };
        game.play(mv).unwrap();
        session.play(text).unwrap();
        twin.play(text).unwrap();
    }
}

#[test]
fn every_fixture_under_each_target() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt")) {
        let variant = Variant { shuffle: None, ..read(&std::fs::read_to_string(&path).unwrap()) };
        for target in [Target::Betza, Target::Standalone] {
            match emit::build(&variant, &Options { target: Some(target), ..Options::default() }) {
                Ok(preset) => play(&format!("{} ({target})", path.display()), &variant, &preset),
                Err(_) => assert_eq!(target, Target::Betza, "{}", path.display()),
            }
        }
    }
}
