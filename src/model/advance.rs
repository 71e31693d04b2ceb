//! What a type's moves and the setup say about where and how it can ever move.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Arrival, Changes, Leg, Morph, Range, Step, Term, TermKind, TypeId, TypeSet, Variant, Wrap,
};

/// A type with more ways to choose the moves that it makes only once is no pawn.
const MOST_CAREERS: usize = 4_096;

impl Variant {
    /// The type's terms, less its initial ones if no piece of it starts unmoved.
    pub fn usable_terms(&self, kind: TypeId) -> impl Iterator<Item = &Term> {
        let starts =
            move || self.setup.pieces.iter().any(|put| put.unmoved && put.piece.kind == kind);
        self[kind].terms.iter().filter(move |term| !term.initial || starts())
    }

    /// The types that are not royal, and of which every piece comes from the setup and can only
    /// ever get further forward.
    pub fn advancing_types(&self) -> TypeSet {
        let mut terms = self.types.iter().flat_map(|other| &other.terms);
        let others_interfere = terms.any(|term| {
            let moves_another = term.legs().any(|leg| leg.unloads || leg.ends.relay);
            moves_another || matches!(term.kind, TermKind::Imitate(_))
        });
        if others_interfere || self.gating != Default::default() {
            return BTreeSet::new();
        }
        let mut is_target = vec![false; self.types.len()];
        for other in self.type_ids() {
            let changes = Changes::of(self, other);
            let choices = changes.sets.iter().flat_map(|&set| &self.promotion.sets[set]);
            let chosen = choices.filter_map(|&choice| self.chosen(other, choice));
            for kind in chosen.chain(changes.types.iter().copied()).filter(|&kind| kind != other) {
                is_target[kind.index()] = true;
            }
        }
        let advances = |&kind: &TypeId| {
            let piece = &self[kind];
            let enters = is_target[kind.index()] || !piece.drops.is_empty();
            !(piece.royal || enters) && piece.terms.iter().all(leads_forward)
        };
        self.type_ids().filter(advances).collect()
    }

    /// Whether each move of this type restarts the move limit, as a pawn's does.
    pub fn restarts_move_limit(&self, kind: TypeId) -> bool {
        let piece = &self[kind];
        let is_new = |other: TypeId| !piece.is_twin_of(&self[other]);
        let promotes = |arrival| match arrival {
            Arrival::Become(other) => is_new(other),
            Arrival::Choose(set) => self.promotion.sets[set]
                .iter()
                .filter_map(|&choice| self.chosen(kind, choice))
                .any(is_new),
            _ => false,
        };
        let by_morph = || piece.morph.iter().flat_map(Morph::entries).any(promotes);
        piece.up_to_max_promote || (piece.promotes || by_morph()) && never_return(&piece.terms)
    }
}

fn leads_forward(term: &Term) -> bool {
    let forward = |leg: &Leg| leg.step.y > 0 && leg.wrap != Wrap::Torus;
    matches!(term.kind, TermKind::Paths(_)) && term.legs().all(forward)
}

/// Whether no series of these moves leads back to a square that it has left.
fn never_return(terms: &[Term]) -> bool {
    if terms.iter().any(|term| term.paths().is_empty() || term.copies()) {
        return false;
    }
    if terms.iter().flat_map(Term::legs).any(|leg| leg.wrap != Wrap::None) {
        return terms.iter().all(leads_forward);
    }
    // A piece makes at most one initial move, and one move of each privilege.
    let mut groups: BTreeMap<_, BTreeSet<Step>> = BTreeMap::new();
    for term in terms {
        let group = groups.entry((term.privilege, term.initial && term.privilege.is_none()));
        group.or_default().extend(term.paths().iter().flat_map(|path| headings(path)));
    }
    let ordinary = Vec::from_iter(groups.remove(&(None, false)).unwrap_or_default());
    let careers = groups.values().try_fold(vec![ordinary], |careers, group| {
        let longer = |steps: &Vec<Step>| {
            Vec::from_iter(group.iter().map(|&step| [&steps[..], &[step]].concat()))
        };
        (careers.len() * group.len() <= MOST_CAREERS)
            .then(|| careers.iter().flat_map(longer).collect())
    });
    careers.is_some_and(|careers: Vec<_>| careers.iter().all(|steps| share_a_half_plane(steps)))
}

/// The shortest move along `path`, and the step by which each of its slides can lengthen it.
fn headings(path: &[Leg]) -> impl Iterator<Item = Step> {
    let shortest = path.iter().fold(Step::default(), |sum, leg| {
        let times = if let Range::Exactly(times) = leg.range { times as i16 } else { 1 };
        let further = |from: i16, by: i16| from.saturating_add(by.saturating_mul(times));
        Step { x: further(sum.x, leg.step.x), y: further(sum.y, leg.step.y) }
    });
    path.iter().filter(|leg| leg.range.is_slide()).map(|leg| leg.step).chain([shortest])
}

/// Whether all the steps lie within less than half a turn, so that no sum of them is zero.
fn share_a_half_plane(steps: &[Step]) -> bool {
    let wide = |step: &Step| (i64::from(step.x), i64::from(step.y));
    let is_rightmost = |(x, y): (i64, i64)| {
        steps.iter().map(wide).all(|(u, v)| (x * v - y * u, x * u + y * v) > (0, 0))
    };
    steps.is_empty() || steps.iter().map(wide).any(is_rightmost)
}
