//! The moves that a type loses and gains, and when a gain leaves old games as they were.
//!
//! A gained move that threatens nothing can undo a mate or a stalemate, but that concerns only
//! finished games. It matters to the others if it can be mistaken for an old move.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::align::{Pair, Side};
use super::atom::{Atom, Shape, atoms, uncovered};
use super::change::{Changes, Risk};
use super::words;
use crate::model::{
    self, Arrival, Color, Condition, Encounter, Ends, Leg, PieceType, Prey, Step, Switch, Term,
    TermKind, TypeId,
};

pub fn compare(pair: &Pair, kind: TypeId, changes: &mut Changes) {
    let board = &pair.old.variant.board;
    let (old, new) = (atoms(terms(&pair.old, kind), board), atoms(terms(&pair.new, kind), board));
    let converts = [&pair.old, &pair.new].iter().any(|side| side.variant.conversion == Some(kind));
    let (lost, gained) = (uncovered(&old, &new, converts), uncovered(&new, &old, converts));
    let name = pair.name(kind);

    let are_straight = || lost.iter().chain(&gained).all(|atom| atom.straight().is_some());
    let risk = match gained.is_empty() || are_straight() {
        true => Risk::LOST_MOVE,
        false => Risk::Doubt("the gained moves may not make up for these"),
    };
    for phrase in words::phrases(&lost, board, pair.old.text).into_keys() {
        changes.add(name, &format!("loses {phrase}"), risk);
    }
    let judge = Judge::new(pair, kind, &old, converts);
    for (phrase, atoms) in words::phrases(&gained, board, pair.new.text) {
        let risk = atoms.into_iter().find_map(|atom| judge.doubt(atom));
        changes.add(name, &format!("gains {phrase}"), risk.map_or(Risk::None, Risk::Doubt));
    }
    if lost.is_empty() {
        hidden_effects(pair, kind, changes);
    }
}

/// Those that can come into play. Another type may copy an initial move that this one cannot use.
fn terms<'a>(side: &'a Side, kind: TypeId) -> impl Iterator<Item = &'a Term> {
    let variant = &side.variant;
    let is_copied = variant.types.iter().flat_map(|other| &other.terms).any(Term::copies);
    let all = variant[kind].terms.iter().filter(move |_| is_copied);
    all.chain(variant.usable_terms(kind).filter(move |_| !is_copied))
}

/// What the terms decide, apart from which moves exist.
fn hidden_effects(pair: &Pair, kind: TypeId, changes: &mut Changes) {
    let (old, new) = (&pair.old.variant[kind], &pair.new.variant[kind]);
    let has_right = |piece: &PieceType, castles: bool| {
        let is_castling = |term: &Term| matches!(term.kind, TermKind::Castle(_));
        piece.terms.iter().any(|term| term.initial && is_castling(term) == castles)
    };
    let loses_right = [false, true].iter().any(|&c| has_right(old, c) && !has_right(new, c));
    let can_repeat = || {
        pair.new.variant.endings.has(Condition::Repetition)
            && !pair.old.variant.advancing_types().contains(&kind)
    };
    if loses_right && can_repeat() {
        let why = "positions that differed only in that would now count as a repetition";
        changes.add(pair.name(kind), "it no longer matters whether it has moved", Risk::Doubt(why));
    }

    // Of two paths that give one move, the first decides whether a winning square counts.
    let mut arrivals = old.morph.iter().flat_map(|morph| morph.entries());
    let can_win = arrivals.any(Arrival::is_goal);
    let order = |piece: &PieceType| -> Vec<_> {
        piece.terms.iter().map(|term| (term.exempt, term.kind.clone())).collect()
    };
    let is_mixed = new.terms.iter().any(|term| term.exempt != new.terms[0].exempt);
    if can_win && is_mixed && order(old) != order(new) {
        let what = "its terms with and without an apostrophe are written differently";
        changes.add(pair.name(kind), what, Risk::OTHER_EFFECT);
    }
}

/// What is known of the old game, for judging the gains of one type.
struct Judge<'a> {
    pair: &'a Pair<'a>,
    converts: bool,
    /// The type's old atoms, by where they can end; under `None`, those that may end anywhere.
    old: IndexMap<Option<Step>, Vec<&'a Atom<'a>>>,
    has_check: bool,
    /// Some capture is allowed only if there is no recapture.
    fears_recapture: bool,
    royal_leaves_ep: bool,
    is_copied: bool,
    blasts: bool,
}

impl<'a> Judge<'a> {
    fn new(pair: &'a Pair, kind: TypeId, atoms: &'a [Atom], converts: bool) -> Judge<'a> {
        let has_entry = |piece: &PieceType, wanted| {
            piece.captures.iter().flat_map(|row| row.entries()).any(|entry| entry == wanted)
        };
        let any = |fits: &dyn Fn(&PieceType) -> bool| pair.types_in_play().any(fits);
        let legs = |piece: &'_ PieceType, fits: fn(&Leg) -> bool| {
            piece.terms.iter().flat_map(Term::legs).any(fits)
        };
        let mut judge = Judge {
            pair,
            converts,
            old: IndexMap::new(),
            has_check: Color::BOTH.iter().any(|&side| pair.new.variant.royal_loss(side).is_some()),
            fears_recapture: any(&|piece| {
                piece.protected || has_entry(piece, Encounter::OnlyIfSafe)
            }),
            royal_leaves_ep: any(&|piece| piece.royal && legs(piece, |leg| leg.leaves_ep))
                || any(&|piece| !piece.royal && legs(piece, |leg| leg.leaves_ep))
                    && can_become_royal(pair),
            is_copied: any(&|piece| piece.imitates() || legs(piece, |leg| leg.ends.relay)),
            blasts: has_entry(&pair.new.variant[kind], Encounter::Blast),
        };
        for atom in atoms {
            let offsets = judge.offsets(atom);
            let keys = offsets.map_or(vec![None], |all| all.into_iter().map(Some).collect());
            keys.into_iter().for_each(|key| judge.old.entry(key).or_default().push(atom));
        }
        judge
    }

    fn offsets(&self, atom: &Atom) -> Option<BTreeSet<Step>> {
        let is_fischer = self.pair.new.variant.castling.fischer.is_some();
        let roams = is_fischer && matches!(atom.shape, Shape::Castle { .. });
        atom.offsets(&self.pair.old.variant.board).filter(|_| !roams)
    }

    /// Why gaining this may change an old game.
    fn doubt(&self, gained: &Atom) -> Option<&'static str> {
        if self.threatens(gained) {
            Some("a gained capture can make an old move illegal")
        } else if self.is_copied {
            Some("moves are copied or relayed in this game, so other pieces are affected")
        } else if self.pair.new.variant.successor.is_some() {
            Some(SUCCESSION)
        } else if self.rivals(gained).any(|old| self.differ_in_effect(old, gained)) {
            Some("an old move between the same squares has other effects, and may now read as this")
        } else {
            None
        }
    }

    /// Whether it can take a piece whose being attacked forbids a move, or whose capture is forced.
    fn threatens(&self, atom: &Atom) -> bool {
        let ends = atom.ends();
        let unloads = atom.legs().iter().any(|leg| leg.unloads);
        // An unloaded piece takes the place of whatever was hopped over.
        let takes_anything = self.blasts || unloads && ends.iter().any(|ends| ends.hop);
        let takes_royal =
            |ends: &Ends| ends.enemy.includes(true) || ends.en_passant && self.royal_leaves_ep;
        let takes_enemy = |ends: &Ends| ends.enemy != Prey::None || ends.en_passant;
        self.has_check && (takes_anything || ends.iter().any(takes_royal))
            || (self.fears_recapture || self.pair.new.variant.has(Switch::MustCapture))
                && (takes_anything || ends.iter().any(takes_enemy))
    }

    /// The old atoms that can go between the same two squares.
    fn rivals(&self, gained: &Atom) -> impl Iterator<Item = &'a Atom<'a>> {
        let offsets = self.offsets(gained);
        let meets = move |at: &Option<Step>| match (at, &offsets) {
            (Some(at), Some(offsets)) => offsets.contains(at),
            _ => true,
        };
        self.old.iter().filter(move |(at, _)| meets(at)).flat_map(|(_, atoms)| atoms).copied()
    }

    fn differ_in_effect(&self, old: &Atom, gained: &Atom) -> bool {
        let is_same_kind =
            old.exempt == gained.exempt && (old.initial == gained.initial || !self.converts);
        let is_alike = is_plain(old) && is_plain(gained) && !self.royal_leaves_ep
            || old.shape == gained.shape && old.legs().len() <= 1;
        self.can_share_destination(old, gained) && !(is_same_kind && is_alike)
    }

    /// Whether both can end on a square with the same content.
    fn can_share_destination(&self, one: &Atom, other: &Atom) -> bool {
        let contents = |atom: &Atom| {
            let ends = atom.ends().pop().unwrap_or_default();
            let (takes, castles) =
                (ends.enemy != Prey::None, matches!(atom.shape, Shape::Castle { .. }));
            let is_empty = ends.empty || ends.en_passant || takes && self.royal_leaves_ep;
            [is_empty, takes, ends.friend || castles]
        };
        contents(one).into_iter().zip(contents(other)).any(|(first, second)| first && second)
    }
}

pub const SUCCESSION: &str = "one more way out of check can make an old succession illegal";

/// Whether a piece that is not royal may turn into one that is.
fn can_become_royal(pair: &Pair) -> bool {
    let variant = &pair.old.variant;
    pair.old.usage.on_board.iter().filter(|&&kind| !variant[kind].royal).any(|&kind| {
        let model::Changes { types, sets } = model::Changes::of(variant, kind);
        let choices = sets.into_iter().flat_map(|set| &variant.promotion.sets[set]);
        let chosen = choices.filter_map(|&choice| variant.chosen(kind, choice));
        chosen.chain(types).any(|target| variant[target].royal)
    })
}

/// Whether all that it does is to put the piece on its destination.
fn is_plain(atom: &Atom) -> bool {
    match &atom.shape {
        Shape::Path(path) => path.iter().enumerate().all(|(index, leg)| {
            let takes_aside = leg.ends.en_passant || leg.ends.captures() && index + 1 < path.len();
            !(takes_aside || leg.unloads || leg.leaves_ep || leg.ends.relay)
        }),
        Shape::Anywhere(ends) => !ends.en_passant && !ends.relay,
        Shape::Castle { .. } | Shape::Imitate(_) => false,
    }
}
