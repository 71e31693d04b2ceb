//! A type's terms as things that it may do.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::cast::Cast;
use crate::english::{a, capitalised, counted, one_of, when};
use crate::english::{legs, squares};
use crate::model::{
    ByColor, Castle, Ends, Imitation, Leg, Path, Prey, Range, Step, Term, TermKind, TypeId,
};

/// Past this many sentences, or stages in one, a term is quoted and not told.
const SENTENCES: usize = 12;
const STAGES: usize = 5;

pub struct Ability {
    /// Such as "on its first move".
    condition: Option<String>,
    /// It goes on from "it may".
    action: String,
}

impl Ability {
    pub fn as_sentence(&self) -> String {
        match &self.condition {
            Some(condition) => {
                format!("{}, it may {}.", capitalised(condition), self.action)
            }
            None => format!("It may {}.", self.action),
        }
    }

    pub fn as_option(&self) -> String {
        let condition = self.condition.as_ref().map(|it| format!(", {it}")).unwrap_or_default();
        format!("{}{condition}", self.action)
    }
}

/// `marks_exempt` if it matters which terms have an apostrophe.
pub fn abilities(cast: &Cast, kind: TypeId, terms: &[&Term], marks_exempt: bool) -> Vec<Ability> {
    // Terms under the same condition are told together, so that `RB` reads as `Q` does.
    let mut groups: IndexMap<_, Vec<&Term>> = IndexMap::new();
    for &term in terms {
        let key = (condition(cast, kind, term), term.exempt && marks_exempt);
        groups.entry(key).or_default().push(term);
    }
    let tell = |term: &Term| match &term.kind {
        TermKind::Paths(paths) => in_stages(cast, term, paths),
        TermKind::Castle(castle) => vec![castling(castle)],
        TermKind::Anywhere(_) if cast.variant.is_succession(kind, term) => succession(cast),
        &TermKind::Anywhere(ends) => {
            vec![format!("{} anywhere on the board", legs::verbs(ends, false))]
        }
        &TermKind::Imitate(imitation) => vec![imitating(imitation)],
    };
    let mut abilities = Vec::new();
    for ((condition, is_exempt), terms) in groups {
        let singles = terms.iter().flat_map(|term| term.paths()).filter(|path| path.len() == 1);
        let is_curved = |term: &&&Term| curve(term.paths()).is_some();
        let curved: Vec<&Path> = terms.iter().filter(is_curved).flat_map(|it| it.paths()).collect();
        let singles = singles.filter(|&path| !curved.iter().any(|&it| std::ptr::eq(it, path)));
        // A group that repeats gives a term for each count.
        let as_written = terms.chunk_by(|one, other| one.span == other.span);
        let runs = as_written.flat_map(|run| {
            let paths: Vec<Path> = run.iter().flat_map(|term| term.paths()).cloned().collect();
            let whole = repeated(&paths);
            whole.map_or_else(|| run.iter().flat_map(|term| tell(term)).collect(), |it| vec![it])
        });
        let others: IndexSet<String> = runs.collect();
        abilities.extend(straight(singles.map(|path| path[0])).into_iter().chain(others).map(
            |action| Ability {
                condition: condition.clone(),
                action: action + when(is_exempt, " (an exempt move)"),
            },
        ));
    }
    abilities.sort_by_key(|ability| ability.condition.is_some());
    abilities
}

fn condition(cast: &Cast, kind: TypeId, term: &Term) -> Option<String> {
    let Term { initial, only_from, exempt: _, kind: _, span: _ } = term;
    let first = format!("on its first move{}", when(cast.variant[kind].royal, ", if not in check"));
    let from = only_from.as_ref().map(|starts| {
        let names = ByColor::from_fn(|color| {
            one_of(squares::rectangles(&cast.variant.board, starts[color].iter().copied()))
        });
        format!("from {}", squares::for_each_side(names))
    });
    let conditions: Vec<_> = initial.then_some(first).into_iter().chain(from).collect();
    Some(conditions.join(", and ")).filter(|it| !it.is_empty())
}

/// A leg with the shape of its step in place of the step.
fn undirected(leg: &Leg) -> Leg {
    Leg { step: legs::shape(leg.step), ..*leg }
}

fn straight(singles: impl Iterator<Item = Leg>) -> Vec<String> {
    let mut alike: IndexMap<Leg, BTreeSet<Step>> = IndexMap::new();
    singles.for_each(|leg| _ = alike.entry(undirected(&leg)).or_default().insert(leg.step));
    let tell = |(leg, steps): (Leg, BTreeSet<Step>)| {
        let (verbs, way) = (legs::verbs(leg.ends, leg.unloads), legs::directions(&steps));
        format!("{verbs} {} {way}{}", legs::distance(&leg), legs::remarks(&leg))
    };
    alike.into_iter().map(tell).collect()
}

/// The turn before each later leg, in degrees to the left.
fn turns(path: &Path) -> Vec<i16> {
    let turn = |pair: &[Leg]| {
        let [(x, y), (u, v)] =
            [pair[0], pair[1]].map(|it| (i32::from(it.step.x), i32::from(it.step.y)));
        f64::from(x * v - y * u).atan2(f64::from(x * u + y * v)).to_degrees().round() as i16
    };
    path.windows(2).map(turn).collect()
}

/// The legs of paths that are told together, and the turns that may follow each.
type Family = (Vec<Leg>, Vec<BTreeSet<i16>>);

fn in_stages(cast: &Cast, term: &Term, paths: &[Path]) -> Vec<String> {
    if let Some(whole) = curve(paths) {
        return vec![whole];
    }
    let mut by_start: IndexMap<(Vec<Leg>, Step), BTreeSet<Vec<i16>>> = IndexMap::new();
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
        let written = cast.text.get(term.span.start..term.span.end).unwrap_or_default();
        return vec![format!("make the moves of several stages that XBetza writes as {written}")];
    }
    let tell = |((stages, choices), starts): (Family, BTreeSet<Step>)| {
        let ways = [legs::directions(&starts)].into_iter().chain(choices.iter().map(turning));
        let told = stages.iter().zip(ways).zip(1..).map(|((leg, way), place)| {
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
    families.into_iter().map(tell).collect()
}

fn turning(turns: &BTreeSet<i16>) -> String {
    let words = |&turn: &i16| match turn {
        0 => "straight on".to_owned(),
        180 => "back the way it came".to_owned(),
        _ if turns.contains(&-turn) => format!("at {} degrees to either side", turn.abs()),
        _ => {
            format!("at {} degrees to the {}", turn.abs(), if turn > 0 { "left" } else { "right" })
        }
    };
    let mut turns = Vec::from_iter(turns.iter().copied());
    turns.sort_by_key(|turn| turn.abs());
    match (turns.len(), turns.last()) {
        (8, _) => "in any direction".to_owned(),
        (7, Some(&last)) if last != 180 => "in any direction but back".to_owned(),
        _ => one_of(turns.iter().map(words)),
    }
}

/// One stage again and again in a line, and then a last one, as `(paf)9cR` hops many pieces.
fn repeated(paths: &[Path]) -> Option<String> {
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
            counted(most as u32, "time"),
            stage(&last, "straight on", true)
        )
    })
}

/// A crooked or circular rider: equal leaps that may stop after each, and that turn either way at
/// first, and from then on always alike or always by turns.
fn curve(paths: &[Path]) -> Option<String> {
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
        distinct
            .iter()
            .all(|(_, turns)| turns.windows(2).all(|pair| fits(pair[0].signum(), pair[1].signum())))
    };
    let (form, sides) = match (bends(|one, next| one * next > 0), bends(|one, next| one * next < 0))
    {
        (true, _) => ("circle", "always to the same side"),
        (_, true) => ("zigzag", "to the left and to the right by turns"),
        _ => return None,
    };
    let angles: BTreeSet<i16> =
        distinct.iter().flat_map(|(_, turns)| turns).map(|it| it.abs()).collect();
    Some(format!(
        "{} along a {form}: {} {}, up to {} over empty squares, turning {} degrees after each, {sides}",
        legs::verbs(last.ends, false),
        legs::distance(&last),
        legs::directions(&starts),
        counted(longest as u32, "time"),
        one_of(angles.iter().map(i16::to_string)),
    ))
}

fn castling(castle: &Castle) -> String {
    // `pieces` names the partners.
    let Castle { directions, distance, fast, inset: _ } = castle;
    let way = legs::directions(&directions.iter().copied().collect());
    let way = format!("{} {way} toward a partner", counted(*distance, "square"));
    match fast {
        true => format!(
            "castle fast: it leaps {way}, onto an empty square, and the partner goes to the square that it left. The squares between may be occupied or attacked"
        ),
        false => format!(
            "castle: it goes {way}, which lands next to it on the other side. The squares between the two must be empty"
        ),
    }
}

fn succession(cast: &Cast) -> Vec<String> {
    let swap = |kind| {
        let heir = a(&format!("friendly {}", cast.name(kind)));
        format!(
            "swap places with {heir} anywhere on the board, but only if it would otherwise be checkmated"
        )
    };
    cast.variant.ending.successor.map(swap).into_iter().collect()
}

fn imitating(Imitation { forward, backward, keeps }: Imitation) -> String {
    let turned = match (forward, backward) {
        (true, true) => ", with those moves as they are or turned round",
        (false, true) => ", with those moves turned round",
        (_, false) => "",
    };
    let is_all = keeps.empty && keeps.enemy == Prey::Any;
    let verbs = if is_all { "move or capture".to_owned() } else { legs::verbs(keeps, false) };
    format!("{verbs} like the piece that moved last{turned}")
}
