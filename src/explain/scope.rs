//! What can come about in a game, so that no sentence promises more. Errs on the side of "can".

use std::collections::BTreeSet;

use crate::english::Names;
use crate::model::{
    ByColor, Changes, Color, Ends, Holdings, Leg, Passage, Prey, RoyalLoss, Term, TermKind, TypeId,
    TypeSet, Variant, Wrap,
};

pub struct Scope<'v> {
    pub variant: &'v Variant,
    pub names: Names<'v>,
    /// Whether a side can have more than one royal piece.
    pub has_several_royals: ByColor<bool>,
    /// The types that can be in a hand, to some purpose.
    pub held: TypeSet,
    takes_en_passant: ByColor<bool>,
    leaves_en_passant: ByColor<bool>,
}

impl<'v> Scope<'v> {
    /// `text` is the definition that the model's spans point into.
    pub fn new(variant: &'v Variant, text: &'v str) -> Scope<'v> {
        let names = Names::new(variant, text);
        let has_term = |fits: fn(&Term) -> bool| {
            let any = |kinds: &TypeSet, fits: fn(&Term) -> bool| {
                kinds.iter().any(|&kind| variant.usable_terms(kind).any(fits))
            };
            ByColor::from_fn(|color| {
                let own = &names.armies[color];
                any(own, fits) || any(own, Term::copies) && any(&names.usage.on_board, fits)
            })
        };
        let mut scope = Scope {
            variant,
            has_several_royals: ByColor::from_fn(|color| has_several_royals(&names, color)),
            held: BTreeSet::new(),
            takes_en_passant: has_term(|term| ends(term).any(|ends| ends.en_passant)),
            leaves_en_passant: has_term(|term| {
                let leaves = |path: &Vec<Leg>| (0..path.len()).any(|at| passes_squares(path, at));
                term.paths().iter().any(leaves)
            }),
            names,
        };
        scope.held = scope.find_held();
        scope
    }

    fn find_held(&self) -> TypeSet {
        let (variant, usage) = (self.variant, &self.names.usage);
        let starts = |&kind: &TypeId| variant[kind].hand != ByColor::default();
        let mut held: BTreeSet<_> = variant.type_ids().filter(starts).collect();
        for &kind in usage.on_board.iter().filter(|_| variant.holdings != Holdings::Gone) {
            let returns = variant.holdings == Holdings::OwnersHand
                && !Changes::of(variant, kind).sets.is_empty();
            held.extend(self.can_be_lost(kind).then_some(variant[kind].demoted));
            held.extend((returns || variant.leaves_mark(kind)).then_some(kind));
        }
        &held & &usage.drawn_on
    }

    /// Whether a game can go on after a piece of this type is captured.
    pub fn can_be_lost(&self, kind: TypeId) -> bool {
        let is_spared = |color: Color| match self.variant.royal_loss(color) {
            Some(loss) => loss == RoyalLoss::Last && self.has_several_royals[color],
            None => true,
        };
        let piece = &self.variant[kind];
        !piece.iron && (!piece.royal || self.names.owners(kind).into_iter().any(is_spared))
    }

    pub fn can_be_dropped(&self, kind: TypeId) -> bool {
        self.held.contains(&kind) && !self.variant[kind].drops.is_empty()
    }

    /// A type's terms, less whatever in them can never happen.
    pub fn terms(&self, kind: TypeId) -> Vec<Term> {
        let (variant, owners) = (self.variant, self.names.owners(kind));
        let enemy_has = |fact: ByColor<bool>| owners.iter().any(|&color| fact[!color]);
        let is_exposed = enemy_has(self.takes_en_passant) || variant[kind].royal;
        let has_royals = self.names.usage.on_board.iter().any(|&other| variant[other].royal);
        let possible = |ends: Ends| Ends {
            en_passant: ends.en_passant && enemy_has(self.leaves_en_passant),
            enemy: match ends.enemy {
                Prey::Royal if !has_royals => Prey::None,
                Prey::NonRoyal if !has_royals => Prey::Any,
                prey => prey,
            },
            ..ends
        };
        let fits = |leg: &Leg| {
            let (files, ranks) = (variant.board.files.into(), variant.board.ranks.into());
            let is_short = leg.step.x.abs() < files && leg.step.y.abs() < ranks;
            leg.ends != Ends::default() && (is_short || leg.wrap != Wrap::None)
        };
        let mut terms: Vec<Term> = variant.usable_terms(kind).cloned().collect();
        terms.retain_mut(|term| {
            if let TermKind::Paths(paths) = &mut term.kind {
                for path in paths.iter_mut() {
                    for at in 0..path.len() {
                        path[at].leaves_ep = is_exposed && passes_squares(path, at);
                        path[at].ends = possible(path[at].ends);
                    }
                }
                paths.retain(|path| {
                    path.iter().all(fits) || path.iter().any(|leg| leg.ends.off_board)
                });
                if paths.is_empty() {
                    return false;
                }
            }
            let mut zones = term.only_from.iter().chain(&term.only_to);
            zones.all(|zone| owners.iter().any(|&side| !zone.squares[side].is_empty()))
        });
        terms
    }
}

/// What each leg of a term may end on.
pub fn ends(term: &Term) -> impl Iterator<Item = Ends> {
    let whole = match term.kind {
        TermKind::Paths(_) => None,
        TermKind::Castle(_) => Some(Ends::QUIET),
        TermKind::Anywhere(ends) => Some(ends),
        TermKind::Imitate(imitation) => Some(Ends { en_passant: false, ..imitation.keeps }),
    };
    term.legs().map(|leg| leg.ends).chain(whole)
}

/// Whether the leg at this index makes an e.p. square, which a move's destination never is.
fn passes_squares(path: &[Leg], at: usize) -> bool {
    let leg = &path[at];
    let crosses = leg.passage != Passage::Free && !leg.step.crossed().is_empty();
    leg.leaves_ep && (crosses || leg.range.is_slide() || at + 1 < path.len())
}

fn has_several_royals(names: &Names, color: Color) -> bool {
    let variant = names.variant;
    let placed = variant.setup.pieces.iter().map(|put| put.piece);
    let starts = placed.filter(|piece| piece.color == color && variant[piece.kind].royal).count();
    let gives_royal = |&kind| {
        let Changes { types, sets } = Changes::of(variant, kind);
        let choices = sets.into_iter().flat_map(|set| &variant.promotion.sets[set]);
        let mut targets = choices.filter_map(|&choice| variant.chosen(kind, choice)).chain(types);
        match variant[kind].royal {
            true => variant[kind].hand[color] > 0,
            false => targets.any(|target| variant[target].royal),
        }
    };
    starts > 1 || names.armies[color].iter().any(gives_royal)
}
