//! A type's terms as things that it may do.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::grammar::{a, capitalised, when};
use super::legs::{self, undirected};
use super::names::Names;
use super::{castling, stages};
use crate::model::{Imitation, Leg, Path, Prey, Range, Step, Term, TermKind, TypeId, Zone};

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
        let condition =
            self.condition.as_ref().map(|words| format!(", {words}")).unwrap_or_default();
        format!("{}{condition}", self.action)
    }
}

/// `marks_exempt` if it matters which terms have an apostrophe.
pub fn abilities(names: &Names, kind: TypeId, terms: &[&Term], marks_exempt: bool) -> Vec<Ability> {
    // Terms under the same condition are told together, so that `RB` reads as `Q` does.
    let mut groups: IndexMap<_, Vec<&Term>> = IndexMap::new();
    for &term in terms {
        let key = (condition(names, kind, term), term.exempt && marks_exempt);
        groups.entry(key).or_default().push(term);
    }
    let tell = |term: &&Term| match &term.kind {
        TermKind::Paths(paths) => stages::each_way(paths).unwrap_or_else(|| {
            let written = names.text.get(term.span.start..term.span.end).unwrap_or_default();
            vec![format!("make the moves of several stages that XBetza writes as {written}")]
        }),
        // Those of one group are told together.
        TermKind::Castle(_) => Vec::new(),
        TermKind::Anywhere(_) if names.variant.is_succession(kind, term) => succession(names),
        &TermKind::Anywhere(ends) => {
            vec![format!("{} anywhere on the board", legs::verbs(ends, false))]
        }
        &TermKind::Imitate(imitation) => vec![imitating(imitation)],
    };
    let mut abilities = Vec::new();
    for ((condition, is_exempt), terms) in groups {
        let (mut singles, mut others) = (Vec::new(), IndexSet::new());
        // A group that repeats gives a term for each count.
        for run in terms.chunk_by(|one, other| one.span == other.span) {
            let paths: Vec<Path> = run.iter().flat_map(|term| term.paths()).cloned().collect();
            if let Some(curve) = stages::curve(&paths) {
                others.insert(curve);
                continue;
            }
            singles.extend(paths.iter().filter(|path| path.len() == 1).map(|path| path[0]));
            match stages::repeated(&paths) {
                Some(whole) => others.extend([whole]),
                None => others.extend(run.iter().flat_map(tell)),
            }
        }
        let actions = straight(singles).into_iter().chain(others);
        abilities.extend(actions.chain(castling::actions(names, kind, &terms)).map(|action| {
            let action = action + when(is_exempt, " (an exempt move)");
            Ability { condition: condition.clone(), action }
        }));
    }
    abilities.sort_by_key(|ability| ability.condition.is_some());
    abilities
}

fn condition(names: &Names, kind: TypeId, term: &Term) -> Option<String> {
    // The caller tells of a privilege.
    let Term { initial, only_from, only_to, privilege: _, exempt: _, kind: moves, span: _ } = term;
    // Castling has its own words on check.
    let is_bound = names.variant[kind].royal && !matches!(moves, TermKind::Castle(_));
    let first = format!("on its first move{}", when(is_bound, ", if not in check"));
    let place = |zone: &Zone| names.variant.squares_in_words(zone, &names.owners(kind));
    let squares = match (only_from.as_ref().map(place), only_to.as_ref().map(place)) {
        (Some(from), Some(to)) if from == to && from.starts_with("a ") => {
            Some(format!("from {from} to another"))
        }
        (Some(from), Some(to)) => Some(format!("from {from} to {to}")),
        (Some(from), None) => Some(format!("from {from}")),
        (None, to) => to.map(|to| format!("to reach {to}")),
    };
    let conditions: Vec<_> = initial.then_some(first).into_iter().chain(squares).collect();
    (!conditions.is_empty()).then(|| conditions.join(", and "))
}

fn straight(singles: Vec<Leg>) -> Vec<String> {
    let mut alike: IndexMap<Leg, BTreeSet<Step>> = IndexMap::new();
    for leg in singles {
        alike.entry(undirected(&leg)).or_default().insert(leg.step);
    }
    let tell = |(leg, steps): (Leg, BTreeSet<Step>)| {
        let (verbs, way) = (legs::verbs(leg.ends, leg.unloads), legs::directions(&steps));
        // Only for steps straight forward is the limit a place on the board.
        let is_ahead = steps == [Step { x: 0, y: 1 }].into();
        if leg.range == (Range::OwnHalf { extra: 0 }) && is_ahead {
            let remarks = legs::remarks(&Leg { range: Range::Unlimited, ..leg });
            return format!("{verbs} one square {way}, or more within its own half{remarks}");
        }
        // A verb that ends in the other piece is followed by where that stands.
        let distance = legs::distance(&leg);
        let away = when((leg.unloads || leg.ends.relay) && !distance.starts_with("by "), " away");
        format!("{verbs} {distance}{away} {way}{}", legs::remarks(&leg))
    };
    alike.into_iter().map(tell).collect()
}

fn succession(names: &Names) -> Vec<String> {
    let swap = |kind| {
        let heir = a(&format!("friendly {}", names.name(kind)));
        format!(
            "swap places with {heir} anywhere on the board, but only if it would otherwise be checkmated"
        )
    };
    names.variant.successor.map(swap).into_iter().collect()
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
