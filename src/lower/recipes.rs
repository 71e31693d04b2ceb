//! Recognises the Diagram's recipes for a move that can be made only once, and makes them privileges.
//!
//! A type that turns into a twin wherever it lands only remembers something: that it has made its
//! special move, or that it has moved. A use of twins that differs in any way from the privilege is
//! left as it is written.

use std::collections::BTreeSet;

use crate::model::{
    Arrival, Board, ByColor, Changes, ChoiceTarget, Color, Encounter, Holdings, Leg, OnceFor,
    Piece, PieceType, Privilege, PrivilegeId, Range, Step, Term, TermKind, TypeId, TypeSet, Usage,
    Variant, Wrap,
};

/// A type, and the twin that it becomes wherever it lands.
#[derive(Clone, Copy)]
struct Pair {
    kind: TypeId,
    twin: TypeId,
    /// The choice set that it draws on, if it takes the twin from the hand.
    counter: Option<usize>,
}

pub fn recognise(variant: &mut Variant) {
    let terms = || variant.types.iter().flat_map(|piece| &piece.terms);
    // A copied move would not turn its maker into a twin.
    let copies = |term: &Term| term.copies() || term.legs().any(|leg| leg.ends.relay);
    // A twin that is converted or reborn stays a twin, and would not have its move again.
    let rows = variant.types.iter().flat_map(|piece| &piece.captures);
    let returns = rows.flat_map(|row| row.entries()).any(|entry| entry.returns());
    if variant.promotion.linked_twins.is_empty() || terms().any(copies) || returns {
        return;
    }
    let (usage, sources) = (Usage::of(variant), sources(variant));
    let groups = variant.promotion.linked_twins.iter();
    let pairs: Vec<Pair> =
        groups.filter_map(|group| Pair::of(variant, &usage, &sources, group)).collect();
    let markers: Vec<Pair> =
        pairs.iter().copied().filter(|pair| pair.marks_moving(variant, &usage, &sources)).collect();
    let privileges: Vec<Pair> =
        pairs.into_iter().filter(|pair| pair.is_privilege(variant)).collect();
    for pair in privileges {
        let swap = pair.swap(variant, &usage, &markers);
        pair.rewrite(variant, swap);
    }
}

/// By type, the other types that can turn into it, each with whether that is only in the zone.
fn sources(variant: &Variant) -> Vec<Vec<(TypeId, bool)>> {
    let mut sources = vec![Vec::new(); variant.types.len()];
    for kind in variant.type_ids() {
        let Changes { types, sets } = Changes::of(variant, kind);
        let choices = sets.iter().flat_map(|&set| &variant.promotion.sets[set]);
        let by_zone = variant[kind].morph.is_none() && variant[kind].captures.is_none();
        for target in choices.filter_map(|&choice| variant.chosen(kind, choice)).chain(types) {
            sources[target.index()].extend((target != kind).then_some((kind, by_zone)));
        }
    }
    sources
}

impl Pair {
    /// The pair, if the two differ only in their moves and their matrix entries.
    fn of(
        variant: &Variant,
        usage: &Usage,
        sources: &[Vec<(TypeId, bool)>],
        group: &[TypeId],
    ) -> Option<Pair> {
        let &[kind, twin] = group else { return None };
        let (before, after) = (&variant[kind], &variant[twin]);
        let mut arrivals = before.morph.as_ref()?.entries();
        let counter = match arrivals.next().filter(|&first| arrivals.all(|entry| entry == first))? {
            Arrival::Become(target) if target == twin => None,
            Arrival::Choose(set) => {
                // `*N` names the type itself too, of which no hand may ever hold one.
                let choices = variant.promotion.sets[set].iter();
                let mut offered =
                    choices.filter(|&&choice| usage.offered(variant, kind, choice).is_some());
                let choice = offered
                    .next()
                    .filter(|choice| offered.next().is_none() && !choice.has_bounds())?;
                (variant.chosen(kind, *choice) == Some(twin))
                    .then_some(choice.from_hand.then_some(set))?
            }
            _ => return None,
        };
        let is_counted_once =
            variant.holdings == Holdings::Gone && after.hand == ByColor { white: 1, black: 1 };
        let as_before = PieceType {
            name: before.name.clone(),
            terms: before.terms.clone(),
            hand: before.hand,
            morph: before.morph.clone(),
            captures: before.captures.clone(),
            demoted: before.demoted,
            span: before.span,
            ..after.clone()
        };
        let spells = [&variant.burn, &variant.freeze, &variant.protect].into_iter().flatten();
        let mut lists = spells.map(|spell| &spell.casters);
        let fischer = variant
            .castling
            .fischer
            .into_iter()
            .flat_map(|fischer| [fischer.king, fischer.partner]);
        let is_regular = as_before == *before
            && after.morph.is_none()
            && !(before.promotes || before.counter_strike)
            && lists.all(|types| types.contains(&kind) == types.contains(&twin))
            && variant.successor.is_none_or(|successor| !group.contains(&successor))
            && fischer.chain(variant.conversion).all(|named| named != twin)
            && variant.setup.pieces.iter().all(|placed| placed.piece.kind != twin)
            && sources[twin.index()].iter().all(|&(source, _)| source == kind)
            && !(variant.enters_from_hand(twin) || usage.drawn_on.contains(&kind))
            && (counter.is_none() || is_counted_once);
        is_regular.then_some(Pair { kind, twin, counter })
    }

    /// Whether the twin has just the moves of those terms that fit. It has moved, so initial ones do not count.
    fn keeps(self, variant: &Variant, fits: fn(&Term) -> bool) -> bool {
        let moves = |kind: TypeId, fits: fn(&Term) -> bool| -> Vec<_> {
            let kept = variant[kind].terms.iter().filter(|term| !term.initial && fits(term));
            kept.map(|term| (&term.only_from, &term.only_to, term.privilege, &term.kind)).collect()
        };
        let (before, after) = (moves(self.kind, fits), moves(self.twin, |_| true));
        before.iter().all(|moves| after.contains(moves))
            && after.iter().all(|moves| before.contains(moves))
    }

    /// The types whose rows of the matrix tell the two apart.
    fn told_apart_by(self, variant: &Variant) -> impl Iterator<Item = TypeId> {
        variant.type_ids().filter(move |&kind| {
            let entry = |color, other| {
                variant.encounter(
                    Piece { color: Color::White, kind },
                    Some(Piece { color, kind: other }),
                )
            };
            Color::BOTH.iter().any(|&color| entry(color, self.kind) != entry(color, self.twin))
        })
    }

    /// Whether the twin is just a piece that has moved.
    fn marks_moving(
        self,
        variant: &Variant,
        usage: &Usage,
        sources: &[Vec<(TypeId, bool)>],
    ) -> bool {
        let (before, after) = (&variant[self.kind], &variant[self.twin]);
        // A castling partner moves, but does not morph.
        let castles =
            |color| {
                let squares = variant.partner_squares(usage, color);
                variant.setup.pieces.iter().any(|placed| {
                    placed.piece.kind == self.kind && squares.contains(&placed.square)
                })
            };
        self.counter.is_none()
            && before.captures.is_none()
            && after.captures.is_none()
            && before.terms.iter().all(|term| !term.exempt)
            && self.keeps(variant, |_| true)
            && sources[self.kind.index()].iter().all(|&(_, by_zone)| by_zone)
            && !Color::BOTH.into_iter().any(castles)
    }

    /// Whether the terms without an apostrophe are moves that the twin lacks, and that no other term gives.
    fn is_privilege(self, variant: &Variant) -> bool {
        let piece = &variant[self.kind];
        let (plain, special): (Vec<&Term>, Vec<&Term>) =
            piece.terms.iter().partition(|term| term.exempt);
        let reach = |terms: &[&Term]| {
            let others = terms.iter().filter(|term| term.castle().is_none());
            Some(
                others
                    .map(|term| offsets(term, &variant.board))
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            )
        };
        let meets_friends = |term: &&Term| term.ends().any(|ends| ends.friend);
        let are_distinct = special.iter().all(|term| term.is_swap())
            && !plain.iter().any(meets_friends)
            || reach(&plain).zip(reach(&special)).is_some_and(|(plain, special)| {
                BTreeSet::from_iter(plain).is_disjoint(&BTreeSet::from_iter(special))
            });
        let mut entries = piece.captures.iter().flat_map(|row| row.entries());
        !(plain.is_empty() || special.is_empty())
            && special.iter().all(|term| term.privilege.is_none() && term.castle().is_none())
            && are_distinct
            && self.keeps(variant, |term| term.exempt)
            && variant[self.twin].captures.is_none()
            && entries.all(|entry| entry == Encounter::Normal || entry.may_forbid())
            && self.told_apart_by(variant).next().is_none()
    }

    /// If the privilege is a swap with unmoved friends: their types, and the markers that only it needs.
    fn swap(
        self,
        variant: &Variant,
        usage: &Usage,
        markers: &[Pair],
    ) -> Option<(TypeSet, Vec<Pair>)> {
        let special = || variant[self.kind].terms.iter().filter(|term| !term.exempt);
        let is_first_swap =
            |term: &Term| term.initial && term.only_from.is_none() && term.is_swap();
        self.counter.filter(|_| special().all(is_first_swap))?;
        // A marker would miss a piece that is carried, or that promotes within the swap's reach.
        let unloaders = variant
            .types
            .iter()
            .flat_map(|piece| &piece.terms)
            .filter(|term| term.legs().any(|leg| leg.unloads));
        let reach = special().flat_map(Term::legs).map(|leg| leg.step.y).max()?;
        let is_far =
            variant.setup.pieces.iter().filter(|placed| placed.piece.kind == self.kind).all(
                |placed| {
                    i16::from(variant.board.depth(placed.piece.color, placed.square)) - reach
                        > variant.promotion.zone.into()
                },
            );
        let markers_hold = is_far
            && unloaders.count() == special().count()
            && variant.gating == Default::default();
        let friend = |kind| Piece { color: Color::White, kind };
        let entry = |other| variant.encounter(friend(self.kind), Some(friend(other)));
        let is_banned =
            |other| matches!(entry(other), Encounter::NoCapture | Encounter::NoCaptureOrHop);
        let (mut partners, mut needed) = (BTreeSet::new(), Vec::new());
        for other in
            usage.on_board.iter().copied().filter(|&other| !is_banned(other) && other != self.twin)
        {
            if entry(other) != Encounter::OnlyUnmoved {
                let marker =
                    markers.iter().find(|marker| marker.kind == other && is_banned(marker.twin))?;
                let is_only_user = marker.told_apart_by(variant).all(|kind| kind == self.kind);
                needed.push(Some(*marker).filter(|_| {
                    markers_hold && is_only_user && entry(other) == Encounter::Normal
                })?);
            }
            partners.insert(other);
        }
        Some((partners, needed))
    }

    fn rewrite(self, variant: &mut Variant, swap: Option<(TypeSet, Vec<Pair>)>) {
        let (partners, markers) =
            swap.map_or((None, Vec::new()), |(partners, markers)| (Some(partners), markers));
        let id = PrivilegeId(variant.privileges.len() as u16);
        let piece = &mut variant.types[self.kind.index()];
        let span = piece.morph.as_ref().map_or(piece.span, |morph| morph.span);
        piece.captures.take_if(|_| partners.is_some());
        for term in &mut piece.terms {
            term.privilege = term.privilege.or((!term.exempt).then_some(id));
            term.exempt &= piece.captures.is_some();
        }
        piece.terms.sort_by_key(|term| term.privilege == Some(id));
        let pairs = || markers.iter().chain([&self]);
        for &Pair { kind, twin, counter } in pairs() {
            variant.types[kind.index()].morph = None;
            variant.types[twin.index()] = variant[twin].inert(twin);
            if let Some(set) = counter {
                variant.promotion.sets[set].clear();
                let choices = variant.promotion.sets.iter_mut().flatten();
                choices.for_each(|choice| {
                    choice.keeps_count &= choice.target != ChoiceTarget::Type(kind)
                });
            }
        }
        let once_for = if self.counter.is_some() { OnceFor::EachSide } else { OnceFor::EachPiece };
        variant.privileges.push(Privilege {
            once_for,
            partners,
            twins: pairs().map(|pair| pair.twin).collect(),
            span,
        });
    }
}

/// The offsets at which a term can end, and perhaps more. `None` if that may be any.
fn offsets(term: &Term, board: &Board) -> Option<Vec<Step>> {
    let TermKind::Paths(paths) = &term.kind else { return None };
    let side = i16::from(board.files.max(board.ranks));
    let further = |starts: BTreeSet<Step>, leg: &Leg| {
        let most = if let Range::UpTo(most) | Range::Exactly(most) = leg.range {
            usize::from(most)
        } else {
            usize::MAX
        };
        let from = |start: Step| {
            let next = |at: &Step| Some(Step { x: at.x + leg.step.x, y: at.y + leg.step.y });
            let line = std::iter::successors(next(&start), next).take(most.min(side as usize));
            line.take_while(move |at| at.x.abs().max(at.y.abs()) <= 2 * side)
        };
        (leg.wrap == Wrap::None && starts.len() <= board.area())
            .then(|| starts.iter().copied().flat_map(from).collect())
    };
    let ends =
        paths.iter().map(|path| path.iter().try_fold(BTreeSet::from([Step::default()]), further));
    Some(ends.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}
