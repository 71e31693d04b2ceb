//! The rules that hang on the starting position: shuffles, conversion and gating.

use std::collections::BTreeMap;

use super::context::Context;
use super::frame::Symmetry;
use super::ids::{Entry, Ids};
use super::promotion::sign;
use crate::diagnostic::Diagnostic;
use crate::diagram::Token;
use crate::findings::quoted;
use crate::limits;
use crate::model::{BlackShuffle, Board, Color, Gating, PieceType, Setup, Shuffle, Spread, TypeId};

pub struct Start<'a> {
    pub board: &'a Board,
    pub types: &'a [PieceType],
    pub setup: &'a Setup,
}

/// What may stand before a piece in a shuffle.
const SIGNS: [char; 3] = ['!', ':', '-'];

pub fn shuffle(context: &mut Context, ids: &Ids, symmetry: Symmetry) -> Option<Shuffle> {
    let value = context.given("shuffle")?.value;
    // The Diagram's commas part groups. Between names, or lone IDs, they make one list of pieces.
    let entries = |part| ids.entries(part, &SIGNS);
    let is_name = |entry: &Entry| ids.types(entry.id.text).is_empty() && ids.knows(entry.id.text);
    let is_one_list =
        entries(value).iter().any(is_name) || value.split(',').all(|part| entries(part).len() <= 1);
    let lists: Vec<_> = if is_one_list { vec![value] } else { value.split(',').collect() };
    if let Some(surplus) = lists.get(limits::GROUPS) {
        context.report(
            limits::exceeded("there are more shuffle groups", limits::GROUPS).at(surplus.span()),
        );
    }
    let groups = lists.into_iter().take(limits::GROUPS).map(|list| group(context, ids, list));
    let groups: Vec<_> = groups.filter(|group| !group.is_empty()).collect();
    let black = match symmetry {
        Symmetry::Mirror => BlackShuffle::Mirror,
        Symmetry::Rotate => BlackShuffle::Rotate,
        Symmetry::None => BlackShuffle::Independent,
    };
    (!groups.is_empty()).then_some(Shuffle { groups, black })
}

fn group(context: &mut Context, ids: &Ids, list: Token) -> Vec<(TypeId, Spread)> {
    let mut spreads = BTreeMap::new();
    let has_others = ids.names_any(list, &['!', ':']);
    for entry in ids.entries(list, &SIGNS) {
        let kinds = ids.listed(context, &entry, has_others);
        let spread = match sign(context, &entry) {
            Some('-') => {
                spreads.retain(|kind, _| !kinds.contains(kind));
                continue;
            }
            Some('!') => Spread::Shades,
            Some(_) => {
                context.recalled("`:` in a shuffle", entry.prefix.span());
                Spread::Mirrored
            }
            None => Spread::Anywhere,
        };
        if kinds.iter().any(|kind| spreads.contains_key(kind)) {
            let message = format!(
                "{} is in this group more than once, so the Diagram does not shuffle it",
                quoted(entry.id.text)
            );
            let twice = Diagnostic::error("shuffled-twice", message).at(entry.id.span());
            context.report(twice.help("name it once: that shuffles all its pieces"));
        }
        spreads.extend(kinds.iter().map(|&kind| (kind, spread)));
    }
    spreads.into_iter().collect()
}

pub fn conversion(context: &mut Context, ids: &Ids, start: &Start) -> Option<TypeId> {
    let value = context.given("conversion")?.value;
    let count = |kind: TypeId, color: Color| {
        start
            .setup
            .pieces
            .iter()
            .filter(|placed| placed.piece.kind == kind && placed.piece.color == color)
            .count()
    };
    let has_terms = |kind: TypeId, initial: bool| {
        start.types[kind.index()].terms.iter().any(|term| term.initial == initial)
    };
    let named = ids.named(context, value);
    let fitting: Vec<TypeId> =
        named.iter().copied().filter(|&kind| has_terms(kind, true)).collect();
    let kind = *fitting.first().or(named.first())?;
    let name = quoted(&start.types[kind.index()].name);
    let odd_side = Color::BOTH.into_iter().find(|&color| !matches!(count(kind, color), 0 | 2));
    let (message, help) = if fitting.len() > 1 {
        (
            "this names more than one type".to_owned(),
            "write the number of the one type that converts",
        )
    } else if !has_terms(kind, true) {
        (
            format!("{name} has no initial-only move to convert with"),
            "add one with `i`, as in `BiW`, or name another type",
        )
    } else if !has_terms(kind, false) {
        (
            format!("{name} has only initial moves"),
            "add its ordinary move, as in `BiW`, or name another type",
        )
    } else if let Some(color) = odd_side {
        (
            format!("{} starts with {} of {name}", color.name(), count(kind, color)),
            "conversion needs two on a side, or none",
        )
    } else {
        return Some(kind);
    };
    context.report(Diagnostic::error("bad-conversion", message).at(value.span()).help(help));
    None
}

pub fn gating(context: &mut Context, ids: &Ids) -> Gating {
    let mut from_hand = Vec::new();
    if let Some(given) = context.given("gate") {
        context.extension("`gate=`", given.line.span());
        from_hand = ids.named(context, given.value);
    }
    Gating { from_hand, waiting_ranks: context.is_on("autoGate") }
}
