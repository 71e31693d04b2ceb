//! A variant, with what can be worked out from it before play.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::leg_graph::LegGraph;
use super::rays::{Ray, rays};
use super::sight::Sight;
use crate::model::{ByColor, Color, Encounter, RoyalLoss, Square, Term, TypeId, Usage, Variant};

pub struct Rulebook<'v> {
    pub variant: &'v Variant,
    pub usage: Usage,
    pub royal_loss: ByColor<Option<RoyalLoss>>,
    pub partner_squares: ByColor<BTreeSet<Square>>,
    pub vital_groups: ByColor<Vec<Vec<TypeId>>>,
    /// Some piece can move another, so two pieces can give the same move.
    pub has_relays: bool,
    /// By type.
    pub others_ask_if_unmoved: Vec<bool>,
    /// By type.
    pub restarts_move_limit: Vec<bool>,
    playable: Vec<bool>,
    leg_graphs: Vec<OnceLock<LegGraph>>,
    sights: Vec<OnceLock<Sight>>,
    rays: Vec<OnceLock<Option<Vec<Ray>>>>,
}

impl<'v> Rulebook<'v> {
    pub fn new(variant: &'v Variant) -> Self {
        let usage = Usage::of(variant);
        let mut legs = variant.types.iter().flat_map(|kind| &kind.terms).flat_map(Term::legs);
        Rulebook {
            variant,
            royal_loss: ByColor::from_fn(|color| variant.royal_loss(color)),
            partner_squares: ByColor::from_fn(|color| variant.partner_squares(&usage, color)),
            vital_groups: ByColor::from_fn(|color| variant.vital_groups(color)),
            has_relays: legs.any(|leg| leg.ends.relay),
            others_ask_if_unmoved: others_ask_if_unmoved(variant, &usage),
            restarts_move_limit: variant
                .type_ids()
                .map(|kind| variant.restarts_move_limit(kind))
                .collect(),
            playable: variant.board.squares().map(|square| variant.is_playable(square)).collect(),
            leg_graphs: variant.types.iter().map(|_| OnceLock::new()).collect(),
            sights: variant.types.iter().map(|_| OnceLock::new()).collect(),
            rays: variant.types.iter().map(|_| OnceLock::new()).collect(),
            usage,
        }
    }

    /// For a few questions, which would not repay the tables of the short cuts.
    pub fn without_tables(variant: &'v Variant) -> Self {
        let sights = variant.types.iter().map(|_| OnceLock::from(Sight::Everywhere)).collect();
        let rays = variant.types.iter().map(|_| OnceLock::from(None)).collect();
        Rulebook { sights, rays, ..Rulebook::new(variant) }
    }

    #[inline]
    pub fn is_playable(&self, square: Square) -> bool {
        self.playable[self.variant.board.index(square)]
    }

    /// Whether `color` loses by losing a royal, when it has this many left.
    pub fn is_fatal(&self, color: Color, royals_left: usize) -> bool {
        self.royal_loss[color].is_some_and(|loss| loss == RoyalLoss::Any || royals_left == 0)
    }

    pub fn leg_graph(&self, kind: TypeId) -> &LegGraph {
        self.leg_graphs[kind.index()].get_or_init(|| LegGraph::of(&self.variant[kind].terms))
    }

    #[inline]
    pub fn rays(&self, kind: TypeId) -> Option<&[Ray]> {
        self.rays[kind.index()].get_or_init(|| rays(self.variant, self.has_relays, kind)).as_deref()
    }

    #[inline]
    pub fn sight(&self, kind: TypeId) -> &Sight {
        let sight = || Sight::of(&self.variant.board, &self.variant[kind], self.leg_graph(kind));
        self.sights[kind.index()].get_or_init(sight)
    }
}

/// By type, whether another type's rules ask if a piece of it is unmoved: it may copy an initial
/// move, or the matrix lets it be taken only then.
fn others_ask_if_unmoved(variant: &Variant, usage: &Usage) -> Vec<bool> {
    let types = || usage.on_board.iter().map(|&other| &variant[other]);
    let has_initial = types().flat_map(|other| &other.terms).any(|term| term.initial);
    let rows: Vec<_> = types().filter_map(|other| other.captures.as_ref()).collect();
    let is_asked = |kind: TypeId| {
        let asks = |entries: &[Encounter]| entries[kind.index()] == Encounter::OnlyUnmoved;
        has_initial && variant[kind].terms.iter().any(Term::copies)
            || rows.iter().any(|row| asks(&row.enemies) || asks(&row.friends))
    };
    variant.type_ids().map(is_asked).collect()
}
