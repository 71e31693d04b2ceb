//! What changes for each type of piece.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::align::Pair;
use super::change::{Changes, Risk};
use super::landing;
use super::moves::{self, SUCCESSION};
use crate::english::one_of;
use crate::model::{
    ByColor, Color, Condition, DropRule, Encounter, Holdings, OnceFor, Piece, PieceType, Term,
    TypeId, Variant,
};
use crate::rule::{Rule, Value};

pub fn compare(pair: &Pair, changes: &mut Changes) {
    let is_counting = |kind| {
        pair.old.variant.is_counting_twin(kind) && pair.new.label(kind).is_none()
            || pair.new.variant.is_counting_twin(kind) && !pair.in_play(kind)
    };
    for kind in pair.old.variant.type_ids().filter(|&kind| !is_counting(kind)) {
        let (name, first) = (pair.name(kind), changes.list.len());
        match (pair.old.label(kind), pair.new.label(kind)) {
            (None, _) if !(pair.has_presets || pair.new.usage.on_board.contains(&kind)) => {}
            (None, _) => changes.add(name, "is new", Risk::None),
            (_, None) => changes.add(name, "is removed", Risk::Breaks("a game may have one")),
            (Some(old), Some(new)) => {
                let risk = Risk::Breaks("a game's log names the pieces by their labels");
                if pair.has_presets {
                    changes.value(&format!("{name}, label"), (old, new), ToString::to_string, risk);
                }
                continued(pair, kind, changes);
            }
        }
        if !pair.in_play(kind) {
            // No old game has such a piece, and whatever could bring one in is judged by itself.
            changes.list[first..].iter_mut().for_each(|change| change.risk = Risk::None);
        }
        let hands = (pair.old.variant[kind].hand, pair.new.variant[kind].hand);
        let say =
            |hand: &ByColor<u32>| format!("{} for White and {} for Black", hand.white, hand.black);
        changes.value(&format!("{name}, in hand"), hands, say, Risk::SETUP);
    }
}

fn continued(pair: &Pair, kind: TypeId, changes: &mut Changes) {
    let old = &pair.old.variant[kind];
    let PieceType {
        name,
        id,
        image,
        terms: _,
        drops,
        // The caller compares it, for the types that only one version has too.
        hand: _,
        morph: _,
        captures: _,
        // They follow from the setup.
        homes: _,
        promotes: _,
        up_to_max_promote: _,
        promoted,
        demoted,
        royal,
        anti_trade,
        // Their descriptors read these.
        iron: _,
        protected: _,
        counter_strike: _,
        baring: _,
        vital: _,
        blast_immune: _,
        bridge: _,
        no_drop_mate: _,
        span: _,
    } = &pair.new.variant[kind];
    let part = |part: &str| format!("{name}, {part}");

    changes.value(&part("name"), (&old.name, name), ToString::to_string, Risk::None);
    if pair.old.label(kind) == pair.new.label(kind) {
        changes.value(&part("ID"), (&old.id, id), ToString::to_string, Risk::None);
    }
    changes.value(&part("image"), (&old.image, image), |image| image.white.clone(), Risk::None);
    twins(pair, kind, changes);

    moves::compare(pair, kind, changes);
    privileges(pair, kind, changes);
    drop_rules(pair, kind, (&old.drops, drops), changes);
    matrix_row(pair, kind, changes);
    landing::compare(pair, kind, changes);

    let named = |kind: &Option<TypeId>| kind.map_or("none", |kind| pair.name(kind)).to_owned();
    changes.value(&part("promoted form"), (old.promoted, *promoted), named, Risk::OTHER_EFFECT);
    let demotions = (Some(old.demoted), Some(*demoted));
    if pair.new.variant.holdings != Holdings::Gone {
        changes.value(&part("form in hand"), demotions, named, Risk::OTHER_EFFECT);
    }
    let group = |group: &Option<u8>| group.map_or("none".to_owned(), |group| group.to_string());
    let groups = (old.anti_trade, *anti_trade);
    changes.value(&part("`antiTrade` group"), groups, group, Risk::OTHER_EFFECT);
    let mut flag = |flag: &str, was: bool, is: bool, risk| {
        if was != is {
            changes.add(name, &format!("is {} {flag}", if is { "now" } else { "no longer" }), risk);
        }
    };
    flag("royal", old.royal, *royal, Risk::ENDING);
    if pair.new.variant.endings.has(Condition::MoveLimit) {
        let [was, is] = [&pair.old, &pair.new].map(|side| side.variant.restarts_move_limit(kind));
        flag("a piece that restarts the move limit", was, is, Risk::OTHER_EFFECT);
    }
    for rule in Rule::ALL.iter().map(|rule| rule.descriptor()) {
        for &(parameter, value) in &rule.parameters {
            if let Value::Pieces(has, _) = value {
                flag(
                    &format!("under `{parameter}`"),
                    has(old),
                    has(&pair.new.variant[kind]),
                    rule.risk,
                );
            }
        }
    }
}

/// `moves` finds the moves that come or go. This finds what they use up, and who shares that.
fn privileges(pair: &Pair, kind: TypeId, changes: &mut Changes) {
    let of = |variant: &Variant| -> Vec<_> {
        let runs = variant[kind].terms.chunk_by(|one, next| one.privilege == next.privilege);
        let outline = |run: &[Term]| {
            let id = run[0].privilege?;
            let holds = |&other: &TypeId| {
                variant[other].terms.iter().any(|term| term.privilege == Some(id))
            };
            let holders = variant
                .type_ids()
                .filter(|_| variant.privilege(id).once_for == OnceFor::EachSide)
                .filter(holds);
            let paths: HashSet<_> = run.iter().flat_map(Term::paths).cloned().collect();
            Some((
                variant.privilege(id).once_for,
                variant.privilege(id).partners.clone(),
                Vec::from_iter(holders),
                paths,
            ))
        };
        runs.filter_map(outline).collect()
    };
    let (old, new) = (of(&pair.old.variant), of(&pair.new.variant));
    // With more moves that never run out, an old move may use up nothing, and so repeat a position.
    let plain = |variant: &Variant| {
        variant[kind]
            .terms
            .iter()
            .filter(|term| term.privilege.is_none())
            .flat_map(Term::paths)
            .cloned()
            .collect::<HashSet<_>>()
    };
    let is_same = || {
        old.len() == new.len()
            && old.iter().all(|privilege| new.contains(privilege))
            && plain(&pair.old.variant) == plain(&pair.new.variant)
    };
    if !old.is_empty() && !is_same() {
        changes.add(pair.name(kind), "its moves are used up in another way", Risk::OTHER_EFFECT);
    }
}

/// A preset need not ask about, or log, a change that the players cannot see.
fn twins(pair: &Pair, kind: TypeId, changes: &mut Changes) {
    let (old, new) = (&pair.old.variant, &pair.new.variant);
    let kept = |&&other: &&TypeId| other > kind && pair.new.label(other).is_some();
    for &other in pair.old.usage.on_board.iter().filter(kept) {
        let is_twin = new[kind].is_twin_of(&new[other]);
        if old[kind].is_twin_of(&old[other]) != is_twin {
            let state = if is_twin { "now" } else { "no longer" };
            let what = format!("{state} looks the same as {}", pair.name(other));
            changes.add(
                pair.name(kind),
                &what,
                Risk::Doubt("a change of type may be logged differently"),
            );
        }
    }
}

fn drop_rules(
    pair: &Pair,
    kind: TypeId,
    (old, new): (&[DropRule], &[DropRule]),
    changes: &mut Changes,
) {
    let ranks = pair.old.variant.board.ranks;
    // Whether a drop on this rank is allowed, on a file with or without a friend of its type.
    let allows = |rules: &[DropRule], (rank, doubled): (u8, bool)| {
        rules.iter().any(|&DropRule { first_ranks, not_on_first_rank, one_per_file, span: _ }| {
            first_ranks.is_none_or(|ranks| rank < ranks)
                && !(not_on_first_rank && rank == 0 || one_per_file && doubled)
        })
    };
    let cases = || (0..ranks).flat_map(|rank| [(rank, false), (rank, true)]);
    if cases().any(|case| allows(old, case) && !allows(new, case)) {
        changes.add(pair.name(kind), "loses drops", Risk::LOST_MOVE);
    }
    if cases().any(|case| allows(new, case) && !allows(old, case)) {
        let has_successor = pair.new.variant.successor.is_some();
        let risk = if has_successor { Risk::Doubt(SUCCESSION) } else { Risk::None };
        changes.add(pair.name(kind), "gains drops", risk);
    }
}

fn matrix_row(pair: &Pair, kind: TypeId, changes: &mut Changes) {
    let (old, new) = (&pair.old.variant, &pair.new.variant);
    if old[kind].captures == new[kind].captures {
        return;
    }
    let say = |entry: &Encounter| match *entry {
        Encounter::Normal => "normal".to_owned(),
        Encounter::Become(kind) => format!("a change to {}", pair.name(kind)),
        Encounter::NoCapture => "banned".to_owned(),
        Encounter::NoHop => "no hop".to_owned(),
        Encounter::NoCaptureOrHop => "no capture or hop".to_owned(),
        Encounter::OnlyIfSafe => "only if safe".to_owned(),
        Encounter::Blast => "a blast".to_owned(),
        Encounter::Kamikaze => "the end of the mover too".to_owned(),
        Encounter::Convert => "a change of the victim's side".to_owned(),
        Encounter::Reborn => "the victim's rebirth".to_owned(),
        Encounter::OnlyUnmoved => "only if unmoved".to_owned(),
    };
    let mover = Piece { color: Color::White, kind };
    let is_shared = |&kind: &TypeId| pair.old.label(kind).and(pair.new.label(kind)).is_some();
    let entries = |other| (old.encounter(mover, other), new.encounter(mover, other));
    let name = pair.name(kind);
    changes.value(&format!("{name}, taking nothing"), entries(None), say, Risk::OTHER_EFFECT);
    for (color, side) in [(Color::Black, "an enemy"), (Color::White, "a friendly")] {
        let mut alike: IndexMap<_, Vec<TypeId>> = IndexMap::new();
        for kind in old.type_ids().filter(is_shared) {
            alike.entry(entries(Some(Piece { color, kind }))).or_default().push(kind);
        }
        for (entries, others) in alike {
            let can_meet = others.iter().any(|&other| pair.in_play(other));
            let risk = if can_meet { Risk::OTHER_EFFECT } else { Risk::None };
            let met = one_of(others.iter().map(|&other| pair.name(other)));
            changes.value(&format!("{name}, taking {side} {met}"), entries, say, risk);
        }
    }
}
