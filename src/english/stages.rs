//! Moves of several legs.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::grammar::{one_of, times};
use super::legs::{self, undirected};
use super::turn::{self, Turn};
use crate::model::{Ends, Leg, Path, Range, Step};

/// The most sentences for one term, and the most stages in one.
const SENTENCES: usize = 12;
const STAGES: usize = 5;

/// The turn before each later leg.
fn turns(path: &Path) -> Vec<Turn> {
    path.windows(2).map(|pair| Turn::between(pair[0].step, pair[1].step)).collect()
}

/// The legs of paths that are told together, and the turns that may follow each.
type Family = (Vec<Leg>, Vec<BTreeSet<Turn>>);

/// The paths of more than one leg. `None` if they are too many or too long to tell.
pub fn each_way(paths: &[Path]) -> Option<Vec<String>> {
    let mut by_start: IndexMap<(Vec<Leg>, Step), BTreeSet<Vec<Turn>>> = IndexMap::new();
    for path in paths.iter().filter(|path| path.len() > 1) {
        let key = (path.iter().map(undirected).collect(), path[0].step);
        by_start.entry(key).or_default().insert(turns(path));
    }
    let mut families: IndexMap<Family, BTreeSet<Step>> = IndexMap::new();
    for ((stages, start), routes) in by_start {
        let at = |stage: usize| routes.iter().map(|route| route[stage]).collect::<BTreeSet<_>>();
        let choices: Vec<_> = (0..stages.len() - 1).map(at).collect();
        // Where one turn decides another, each route is told by itself.
        let is_free =
            choices.iter().map(BTreeSet::len).try_fold(1, usize::checked_mul) == Some(routes.len());
        let each =
            routes.iter().map(|route| route.iter().map(|&turn| BTreeSet::from([turn])).collect());
        for choices in if is_free { vec![choices] } else { each.collect() } {
            families.entry((stages.clone(), choices)).or_default().insert(start);
        }
    }
    if families.len() > SENTENCES || families.keys().any(|(stages, _)| stages.len() > STAGES) {
        return None;
    }
    let tell = |((stages, choices), starts): (Family, BTreeSet<Step>)| {
        let ways = [legs::directions(&starts)].into_iter().chain(choices.iter().map(turn::any_of));
        let returns = matches!(&stages[..], [out, back] if out.step == back.step
            && [out, back].iter().all(|leg| leg.is_plain() && !leg.range.is_slide())
            && back.ends.empty && choices[0] == [Turn::BACK].into());
        let told = stages.iter().zip(ways).zip(1..).map(|((leg, way), place)| {
            if returns && place == 2 {
                return "back to where it started".to_owned();
            }
            let puts_back = place > 1 && legs::hops_friend(&stages[place - 2], leg);
            let landing = match stages.get(place) {
                Some(next) if legs::hops_friend(leg, next) => {
                    "to a friendly piece, which it hops over".into()
                }
                next => legs::landing(
                    &Leg { unloads: leg.unloads && !puts_back, ..*leg },
                    next.is_none(),
                ),
            };
            format!("{} {way} {landing}{}", legs::distance(leg), legs::remarks(leg))
        });
        format!("go {}", told.collect::<Vec<_>>().join("; then "))
    };
    Some(families.into_iter().map(tell).collect())
}

/// One stage again and again in a line, and then a last one, as `(paf)9cR` hops many pieces.
pub fn repeated(paths: &[Path]) -> Option<String> {
    let long = || paths.iter().filter(|path| path.len() > 1);
    let (again, last) = (undirected(&long().next()?[0]), undirected(long().next()?.last()?));
    let fits = |path: &Path| {
        path.iter().zip(1..).all(|(leg, place)| {
            leg.step == path[0].step
                && undirected(leg) == if place == path.len() { last } else { again }
        })
    };
    let starts: BTreeSet<Step> = long().map(|path| path[0].step).collect();
    let distinct: BTreeSet<_> = long().map(|path| (path.len() - 1, path[0].step)).collect();
    let most = distinct.last()?.0;
    let is_whole = most > 2 && distinct.len() == most * starts.len() && long().all(fits);
    let stage = |leg: &Leg, way: &str, is_last| {
        format!(
            "{} {way} {}{}",
            legs::distance(leg),
            legs::landing(leg, is_last),
            legs::remarks(leg)
        )
    };
    is_whole.then(|| {
        format!(
            "go {}, up to {} in one line; then {}",
            stage(&again, &legs::directions(&starts), false),
            times(most as u32),
            stage(&last, "straight on", true)
        )
    })
}

/// A crooked or circular rider: equal leaps that may stop after each, and that turn either way at
/// first, and from then on always alike or always by turns.
pub fn curve(paths: &[Path]) -> Option<String> {
    let longest = paths.iter().map(Vec::len).max().filter(|&most| most > 2)?;
    let last = undirected(paths[0].last()?);
    let on_the_way = Leg { ends: Ends::QUIET, ..last };
    let is_chain = |path: &Path| {
        let fits = |(leg, place): (&Leg, usize)| {
            undirected(leg) == if place == path.len() { last } else { on_the_way }
        };
        path.iter().zip(1..).all(fits)
    };
    let starts: BTreeSet<Step> = paths.iter().map(|path| path[0].step).collect();
    let distinct: BTreeSet<_> = paths.iter().map(|path| (path[0].step, turns(path))).collect();
    let is_whole = distinct.len() == starts.len() * (2 * longest - 1);
    if !(is_whole && last.range == Range::UpTo(1) && last.is_plain() && paths.iter().all(is_chain))
    {
        return None;
    }
    let bends = |fits: fn(i16, i16) -> bool| {
        distinct.iter().all(|(_, turns)| {
            turns.windows(2).all(|pair| fits(pair[0].amount.signum(), pair[1].amount.signum()))
        })
    };
    let (form, sides) = match (bends(|one, next| one * next > 0), bends(|one, next| one * next < 0))
    {
        (true, _) => ("circle", "always to the same side"),
        (_, true) => ("zigzag", "to the left and to the right by turns"),
        _ => return None,
    };
    let all: BTreeSet<Turn> = distinct.iter().flat_map(|(_, turns)| turns).copied().collect();
    Some(format!(
        "{} along a {form}: {} {}, up to {} over empty squares, turning {} after each, {sides}",
        legs::verbs(last.ends, false),
        legs::distance(&last),
        legs::directions(&starts),
        times(longest as u32),
        one_of(all.into_iter().map(Turn::size)),
    ))
}
