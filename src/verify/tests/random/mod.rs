//! Seeded random variants, each played against the engine on every target that accepts it,
//! exactly or leniently.
//!
//! A long run: `VARIANTS=2000 FIRST_SEED=0 cargo test --release --lib many_random -- --ignored
//! --nocapture`.

mod checks;
mod copiers;
mod dice;
mod draft;
mod extensions;
mod inventor;
mod named;
mod rare_rules;
mod terms;

use std::ops::Range;
use std::panic::catch_unwind;

use rayon::prelude::*;

use self::dice::Dice;
use self::draft::Draft;
use super::run;
use crate::emit::{self, Options, Preset, Target};
use crate::lower;
use crate::model::{Switch, Variant};
use crate::rule::{Rule, Scope};

const GAMES: u32 = 3;
const PLIES: u32 = 40;
/// How many rare rules a variant has, by its seed.
const DENSITIES: [usize; 8] = [0, 1, 3, 0, 2, 6, 0, 10];

/// `None` if the target refuses. A betza preset is lenient where it cannot be exact.
fn preset(variant: &Variant, target: Target) -> Option<Preset> {
    let allow_unenforced = target == Target::Betza;
    emit::build(variant, &Options { target: Some(target), allow_unenforced, ..Options::default() })
        .ok()
}

/// `None` unless the definition is sound and all its rules are defined.
fn playable(draft: &Draft) -> Option<Variant> {
    let variant = lower::read(&draft.to_string()).variant?;
    // Every command refuses `atomicCheck` in a game without blasts.
    let is_idle = variant.has(Switch::AtomicCheck) && !Scope::of(&variant).has(Rule::AtomicCheck);
    (variant.undefined.is_empty() && !is_idle).then_some(variant)
}

fn random_draft(seed: u64) -> Draft {
    let (mut dice, density) = (Dice::new(seed), DENSITIES[seed as usize % DENSITIES.len()]);
    let mut drafts = std::iter::repeat_with(|| inventor::invent(&mut dice, density));
    drafts.find(|draft| playable(draft).is_some()).unwrap()
}

/// What a target makes of a variant on which it agrees with the engine.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Support {
    Refused,
    Lenient,
    Exact,
}

/// How far the target takes the variant, or else the report of what differs.
fn check(draft: &Draft, target: Target, seed: u64, games: u32) -> Result<Support, String> {
    let play = || {
        let Some(variant) = playable(draft) else { return Ok(Support::Refused) };
        let Some(preset) = preset(&variant, target) else {
            return if target == Target::Betza {
                Ok(Support::Refused)
            } else {
                Err("refused".to_owned())
            };
        };
        let verification = run(&variant, &preset, seed, games, PLIES);
        let support =
            if preset.unenforced().is_empty() { Support::Exact } else { Support::Lenient };
        verification.counterexample().map_or(Ok(support), |_| Err(verification.to_string()))
    };
    catch_unwind(play).unwrap_or_else(|_| Err("a panic".to_owned()))
}

/// Leaves out each part without which the variant still fails.
fn cut_down(mut draft: Draft, mut report: String, target: Target, seed: u64) -> String {
    let mut next = 0;
    while let Some(smaller) = draft.reductions().into_iter().nth(next) {
        match check(&smaller, target, seed, GAMES) {
            Err(its_report) => (draft, report) = (smaller, its_report),
            Ok(_) => next += 1,
        }
    }
    format!("{draft}{report}")
}

/// Prints each failing definition. A target that refuses a variant cannot differ on it, so each must
/// also take its share.
fn verify_all(seeds: Range<u64>) {
    let verify = |seed| {
        let draft = random_draft(seed);
        [Target::Standalone, Target::Betza].map(|target| {
            check(&draft, target, seed, GAMES).map_err(|report| {
                println!("SEED {seed}\n{}", cut_down(draft.clone(), report, target, seed));
                seed
            })
        })
    };
    let results: Vec<_> = seeds.into_par_iter().map(verify).collect();
    let failed: Vec<_> = results.iter().flatten().filter_map(|result| result.err()).collect();
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    let count = |target: usize, support| {
        results.iter().filter(|result| result[target] == Ok(support)).count()
    };
    let (all, exact, lenient) =
        (results.len(), count(1, Support::Exact), count(1, Support::Lenient));
    println!("Of {all} variants, betza takes {exact} exactly and {lenient} leniently");
    assert_eq!(count(0, Support::Exact), all);
    assert!(exact >= all / 16 && exact + lenient >= all / 4, "betza refuses too many");
}

#[test]
fn a_sample_of_random_variants_agrees_with_the_engine() {
    verify_all(0..16);
}

#[test]
#[ignore = "takes minutes; set VARIANTS and FIRST_SEED"]
fn many_random_variants_agree_with_the_engine() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (first, count) = (setting("FIRST_SEED", 0), setting("VARIANTS", 2000));
    verify_all(first..first + count);
}
