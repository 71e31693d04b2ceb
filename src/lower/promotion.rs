//! The promotion zone, the choice sets, `promoOffset` and the hands.

use std::collections::{BTreeSet, HashMap};

use super::context::Context;
use super::ids::{Entry, Ids};
use crate::diagnostic::Diagnostic;
use crate::diagram::Token;
use crate::findings::quoted;
use crate::limits;
use crate::model::{
    Arrival, Changes, Choice, ChoiceSet, ChoiceTarget, DropRule, Holdings, Morph, PieceType,
    Promotion, PromotionStyle, Switch, TypeId, Variant,
};

const SIGNS: &[char] = &['*', '!', '-'];

/// `promoOffset`, which is not 0.
#[derive(Clone, Copy)]
pub struct Offset(usize);

impl Offset {
    pub fn given(context: &mut Context) -> Option<Offset> {
        context.number("promoOffset", 0..=1_000_000).filter(|&offset| offset > 0).map(Offset)
    }

    /// The Diagram falls back on the promoted form of type 1.
    pub fn promoted(self, kind: TypeId, ids: &Ids) -> Option<TypeId> {
        ids.numbered(kind.number() + self.0).or(ids.numbered(1 + self.0))
    }
}

/// The royals must be marked by now.
pub fn lower(
    context: &mut Context,
    ids: &Ids,
    offset: Option<Offset>,
    ranks: u8,
    types: &mut [PieceType],
) -> Promotion {
    let zone = context.number("promoZone", 0..=u8::MAX).unwrap_or(1).min(ranks);
    let is_by_name = context.last("promote").or(context.last("promoPair")).is_some();
    let promoting = context.number("maxPromote", 0..=1_000_000).unwrap_or(usize::from(!is_by_name));
    if let Some(given) = context.given("maxPromote").filter(|_| promoting > types.len()) {
        let message = format!("there are only {} types, so all of them promote", types.len());
        let past = Diagnostic::warning("past-last-type", message).at(given.value.span());
        context.report(past.help("write the number of the last type that promotes"));
    }
    for (piece, index) in types.iter_mut().zip(0..).take(promoting) {
        (piece.promotes, piece.up_to_max_promote) = (true, true);
        piece.promoted = offset.and_then(|offset| offset.promoted(TypeId(index), ids));
    }
    // Without a zone, only a morph can lead to a promoted type.
    if let Some(offset) = offset.filter(|_| zone > 0 || context.given("morph").is_some()) {
        report_overshoot(context, offset, &types[..promoting.min(types.len())], types);
    }
    let style = if offset.is_some() { PromotionStyle::Shogi } else { PromotionStyle::Chess };
    Promotion {
        zone,
        style,
        sets: sets(context, ids, types),
        by_name: BTreeSet::new(),
        linked_twins: Vec::new(),
    }
}

fn report_overshoot(
    context: &mut Context,
    offset: Offset,
    promoting: &[PieceType],
    types: &[PieceType],
) {
    let first_past = types.len().saturating_sub(offset.0);
    let (Some(piece), Some(given)) = (promoting.get(first_past), context.last("promoOffset"))
    else {
        return;
    };
    let target = first_past + 1 + offset.0;
    let message = format!(
        "{} would promote to type {target}, but the last is {}",
        quoted(&piece.name),
        types.len()
    );
    let past = Diagnostic::error("past-last-type", message).at(given.value.span());
    context.report(
        past.help("add piece lines for the promoted types, or lower `maxPromote` or `promoOffset`"),
    );
}

fn sets(context: &mut Context, ids: &Ids, types: &[PieceType]) -> Vec<ChoiceSet> {
    let Some(value) = context.last("promoChoice").map(|given| given.value) else {
        return vec![
            ["Q", "N", "R", "B"]
                .iter()
                .flat_map(|id| ids.types(id))
                .copied()
                .map(Choice::plain)
                .collect(),
        ];
    };
    if value.is_empty() {
        let offered = (0..).map(TypeId).zip(types).skip(1).filter(|(_, piece)| !piece.royal);
        return vec![offered.map(|(kind, _)| Choice::plain(kind)).collect()];
    }
    for (separator, spelling) in
        [('/', "`/` between choice sets"), (',', "commas in `promoChoice`")]
    {
        if let Some(at) = value.text.find(separator) {
            context.recalled(spelling, value.slice(at, at + 1).span());
        }
    }
    if let Some(surplus) = value.split('/').nth(limits::GROUPS) {
        context.report(
            limits::exceeded("there are more choice sets", limits::GROUPS).at(surplus.span()),
        );
    }
    let has_others = ids.names_any(value, SIGNS);
    value.split('/').take(limits::GROUPS).map(|list| set(context, ids, list, has_others)).collect()
}

fn set(context: &mut Context, ids: &Ids, list: Token, has_others: bool) -> ChoiceSet {
    let (mut set, mut seen) = (Vec::new(), HashMap::new());
    for entry in &ids.entries(list, SIGNS) {
        if entry.prefix.text == "-" {
            let removed = ids.listed(context, entry, false);
            let before = set.len();
            set.retain(|choice: &Choice| {
                !removed.iter().any(|&kind| choice.target == ChoiceTarget::Type(kind))
            });
            if set.len() == before && !removed.is_empty() {
                let message =
                    format!("`-` takes {} out, but it is not in the list", quoted(entry.id.text));
                let idle = Diagnostic::error("empty-list", message).at(entry.prefix.span());
                context.report(idle.help("put commas between the choices, or nothing"));
            }
            continue;
        }
        let terms = (entry.prefix.text, entry.digits.text);
        if let Some(earlier) = seen.insert(entry.id.text, terms) {
            if earlier != terms {
                let message = format!("{} is in this set twice", quoted(entry.id.text));
                let twice = Diagnostic::error("repeated-choice", message).at(entry.id.span());
                context.report(twice.help("keep one of the two"));
            }
            continue;
        }
        let mut targets = match ids.labelled(entry.id.text) {
            [] if entry.id.text == "+" => vec![ChoiceTarget::Promoted],
            types => types.iter().copied().map(ChoiceTarget::Type).collect(),
        };
        if targets.is_empty() {
            context.report(ids.unknown_choice(entry.id, has_others));
        }
        if !entry.digits.is_empty() {
            context.number_in(entry.digits, "the number of ranks for a choice", 1..=u32::MAX);
        }
        let sign = sign(context, entry);
        targets.retain(|&target| set.iter().all(|choice| choice.target != target));
        set.extend(targets.into_iter().map(|target| Choice {
            target,
            from_hand: sign == Some('*'),
            not_on_last_rank: sign == Some('!'),
            max_depth:
                (!entry.digits.is_empty()).then(|| entry.digits.text.parse().unwrap_or(u8::MAX)),
            keeps_count: false,
        }));
    }
    set
}

/// Reports the first choice set that only a morph could name, if none does.
pub fn report_unnamed_sets(context: &mut Context, promotion: &Promotion, types: &[PieceType]) {
    let mut entries = types.iter().flat_map(|piece| &piece.morph).flat_map(Morph::entries);
    let names_any = entries.any(|entry| matches!(entry, Arrival::Choose(1..)));
    let second = context.last("promoChoice").and_then(|given| given.value.split('/').nth(1));
    if let Some(set) = second.filter(|_| {
        !names_any && !context.has_errors() && promotion.sets[1..].iter().any(|set| !set.is_empty())
    }) {
        let message = "`/` starts another set of choices, and no morph names one";
        let idle = Diagnostic::error("idle-extension", message).at(set.span());
        context.report(idle.help("write the choices side by side, as in `QRBN`"));
    }
}

/// The one sign before an ID that counts.
pub fn sign(context: &mut Context, entry: &Entry) -> Option<char> {
    let sign = entry.prefix.text.chars().last()?;
    if entry.prefix.text.len() > 1 {
        let message = format!("an ID takes one sign, and the Diagram reads only `{sign}` here");
        let surplus = Diagnostic::error("two-signs", message).at(entry.prefix.span());
        context.report(surplus.help("keep one sign"));
    }
    Some(sign)
}

pub fn holdings(
    context: &mut Context,
    ids: &Ids,
    offset: Option<Offset>,
    types: &mut [PieceType],
) -> Holdings {
    let value = context.number("holdingsType", -9..=9).unwrap_or(0);
    let Some(given) = context.last("holdingsType").filter(|_| value < 0) else {
        return if value == 0 { Holdings::Gone } else { Holdings::OwnersHand };
    };
    for piece in types {
        if piece.drops.is_empty() {
            piece.drops.push(DropRule { span: given.line.span(), ..DropRule::default() });
        }
        let unpromoted = offset
            .filter(|_| value == -1)
            .and_then(|offset| piece.demoted.number().checked_sub(offset.0));
        piece.demoted = unpromoted.and_then(|number| ids.numbered(number)).unwrap_or(piece.demoted);
    }
    Holdings::OtherHand
}

/// `promoOffset` demotes only a type that another promotes to.
pub fn keep_unpromoted_types(variant: &mut Variant) {
    for kind in variant.type_ids() {
        let source = variant[kind].demoted;
        if source == kind || variant[source].promoted == Some(kind) {
            continue;
        }
        let Changes { types, sets } = Changes::of(variant, source);
        let mut choices = sets.iter().flat_map(|&set| &variant.promotion.sets[set]);
        if !types.contains(&kind)
            && !choices.any(|&choice| variant.chosen(source, choice) == Some(kind))
        {
            variant.types[kind.index()].demoted = kind;
        }
    }
}

pub fn drop_idle_demotion(
    context: &mut Context,
    holdings: Holdings,
    switches: &mut BTreeSet<Switch>,
) {
    let is_idle = holdings == Holdings::Gone && switches.remove(&Switch::Demote);
    if let Some(given) = context.last("demote").filter(|_| is_idle) {
        let message = "`demote` does nothing, since captured pieces go to no hand";
        let idle = Diagnostic::error("idle-extension", message).at(given.line.span());
        context.report(idle.help("add `holdingsType=-1`, or remove this line"));
    }
}
