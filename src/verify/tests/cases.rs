//! The cases that the engine is held to, played in presets instead.

use crate::emit::{self, Options, Target};
use crate::engine::tests::{Case, Claim, Fact, examples};
use crate::verify::{Outcome, Replay};

fn bears_out(replay: &Replay, fact: &Fact) -> bool {
    let has_result = |result: &str| match replay.result {
        Outcome::Ongoing => result == "ongoing",
        Outcome::Won(winner) => result.starts_with(winner.name()),
        Outcome::Draw => result.starts_with("drawn"),
    };
    fact.fits(&replay.plies.last().unwrap().legal)
        && !matches!(fact, Fact::Result(result) if !has_result(result))
}

#[test]
fn the_standalone_target_agrees_with_every_case() {
    let options = Options { target: Some(Target::Standalone), ..Options::default() };
    let mut report = String::new();
    for Case { title, variant, claims } in Case::all().into_iter().chain(examples()) {
        let Ok(preset) = emit::build(&variant, &options) else { panic!("{title} is refused") };
        for claims in claims.chunk_by(|one, next| one.moves == next.moves) {
            let moves: Vec<_> = claims[0].moves.iter().map(String::as_str).collect();
            let replay = super::replay(&variant, &preset, &moves);
            for Claim { fact, .. } in claims {
                let found = match &replay {
                    Ok(replay) if bears_out(replay, fact) => continue,
                    Ok(Replay { result, plies, .. }) => {
                        format!("{result}: {}", plies[moves.len()].legal.join(" "))
                    }
                    Err(stop) => format!("{stop:?}"),
                };
                report += &format!("{title}\n  after {moves:?}\n  {fact:?}\n  found: {found}\n");
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}
