//! The types whose moves are all straight lines from their square.

use std::collections::HashSet;

use crate::limits;
use crate::model::{
    Color, Encounter, Gating, Leg, Passage, Piece, Range, Step, Switch, Term, TermKind, TypeId,
    Variant,
};

/// A path of one leg, or a castling term, which has none.
pub struct Ray {
    /// The index of its term.
    pub term: usize,
    pub is_initial: bool,
    pub leg: Option<Leg>,
}

/// The moves of a type, if they are all rays and no two share a square.
pub fn rays(variant: &Variant, has_relays: bool, kind: TypeId) -> Option<Vec<Ray>> {
    let touches_quiet_moves = has_relays
        || variant.burn.is_some()
        || variant.freeze.is_some()
        || variant.gating != Gating::default()
        || variant.conversion == Some(kind)
        || variant.has(Switch::SafeLeap)
        || !variant.brouhaha.is_empty()
        || variant.encounter(Piece { color: Color::White, kind }, None) != Encounter::Normal;
    let (mut rays, mut reached) = (Vec::new(), HashSet::from([Step::default()]));
    for (term, conditions) in variant[kind].terms.iter().enumerate() {
        let Term { initial, only_from, only_to, privilege, exempt, kind, span: _ } = conditions;
        let ray = |leg| Ray { term, is_initial: *initial, leg };
        match kind {
            _ if only_from.is_some() || only_to.is_some() || privilege.is_some() || *exempt => {
                return None;
            }
            TermKind::Castle(_) => rays.push(ray(None)),
            TermKind::Paths(paths) => {
                for path in paths {
                    let [leg] = path[..] else { return None };
                    let steps = 1..=reach(&leg)?.min(limits::BOARD_SIDE.into()) as i16;
                    let mut offsets = steps.map(|n| Step { x: leg.step.x * n, y: leg.step.y * n });
                    offsets.all(|offset| reached.insert(offset)).then_some(())?;
                    rays.push(ray(Some(leg)));
                }
            }
            TermKind::Anywhere(_) | TermKind::Imitate(_) => return None,
        }
    }
    (!touches_quiet_moves).then_some(rays)
}

/// The most steps of a plain leg, or of a straight lame leap.
#[inline]
fn reach(leg: &Leg) -> Option<u16> {
    let unblocked = Leg { passage: Passage::Free, leaves_ep: false, ..*leg };
    match (leg.passage, leg.range) {
        (Passage::Lame, Range::UpTo(1)) if unblocked.is_plain() && !leg.has_many_ways() => Some(1),
        (_, Range::UpTo(most)) => leg.is_plain().then_some(most),
        _ => leg.is_plain().then_some(u16::MAX),
    }
}
