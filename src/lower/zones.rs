//! Blasts and spells, which act on a zone around a piece.

use std::collections::BTreeSet;

use super::context::Context;
use super::ids::Ids;
use crate::diagnostic::{Diagnostic, Span};
use crate::diagram::Parameter;
use crate::findings::quoted;
use crate::model::{
    Blast, Board, Encounter, Ends, Leg, Passage, PieceType, Prey, Range, Spell, Step, Term, TypeId,
    Wrap,
};

pub fn blast(context: &mut Context, board: &Board, types: &[PieceType]) -> Blast {
    let mut entries = types.iter().flat_map(|piece| &piece.captures).flat_map(|row| row.entries());
    match context.last("captureMatrix").or(context.last("capture")) {
        Some(matrix) if entries.any(|entry| entry == Encounter::Blast) => Blast {
            zone: zone(context, "blastZone", matrix.line.span(), board),
            mover_survives: context.number("atomicCapture", i32::MIN..=i32::MAX) == Some(0),
        },
        _ => {
            if let Some(given) = context.given("blastZone").or(context.given("atomicCapture")) {
                let message =
                    format!("`{}` does nothing, since nothing causes a blast", given.name);
                let help = "add `capture=all: all: blast`, or remove this line; a spell's zone is `spellZone`";
                let idle = Diagnostic::error("idle-extension", message).at(given.line.span());
                context.report(idle.help(help));
            }
            Blast::default()
        }
    }
}

/// Burning, freezing and protection, of which at most one is given.
pub fn spells(context: &mut Context, board: &Board, ids: &Ids) -> [Option<Spell>; 3] {
    let Some(spell) = context.given("spell") else { return Default::default() };
    let named =
        ["burn", "freeze", "protect"].map(|name| spell.value.text.eq_ignore_ascii_case(name));
    if !named.contains(&true) {
        let name = format!("the spell {}", quoted(spell.value.text));
        let nearest = "the spells that can be built are `burn`, `freeze` and `protect`";
        context.undefined_near(name, spell.line.span(), nearest);
    }
    named.map(|is_named| is_named.then(|| cast(context, spell, board, ids)).flatten())
}

fn cast(context: &mut Context, spell: Parameter, board: &Board, ids: &Ids) -> Option<Spell> {
    let Some(tracked) = context.given("trackPieces").filter(|given| given.value.text != "0") else {
        let idle = Diagnostic::error("no-caster", "no type casts this spell, so it does nothing");
        context.report(
            idle.at(spell.line.span()).help("give the caster's type number in `trackPieces=`"),
        );
        return None;
    };
    let firsts = ids.named(context, tracked.value);
    let count = context.number("trackedTypes", 1..=u16::MAX).map_or(1, usize::from);
    let run = |first: &TypeId| {
        (first.number()..first.number() + count).map_while(|number| ids.numbered(number))
    };
    let last = firsts.last()?;
    let room = run(last).count();
    if let Some(given) = context.last("trackedTypes").filter(|_| room < count) {
        let message =
            format!("this makes type {} a caster, but there is no such type", last.number() + room);
        let help = format!("write `trackedTypes={room}`");
        context
            .report(Diagnostic::error("no-such-type", message).at(given.value.span()).help(help));
    }
    let casters = firsts.iter().flat_map(run).collect();
    Some(Spell { casters, zone: zone(context, "spellZone", spell.line.span(), board) })
}

/// `user` is the line that needs the zone.
fn zone(context: &mut Context, name: &str, user: Span, board: &Board) -> Vec<Step> {
    let (span, (terms, drops)) = match context.given(name) {
        Some(given) => (
            given.line.span(),
            context.moves(given.value.text, board, &|part| given.value.locate(part)),
        ),
        None => {
            let message =
                format!("there is no `{name}`, so the zone is the eight squares around the piece");
            context.report(
                Diagnostic::note("default-zone", message)
                    .at(user)
                    .help(format!("write `{name}=K` to say so")),
            );
            (user, context.moves("K", board, &|_| user))
        }
    };
    if !drops.is_empty() || !terms.iter().all(is_plain_leaps) {
        context.undefined(format!("a `{name}` that is more than plain leaps"), span);
        return Vec::new();
    }
    terms
        .iter()
        .flat_map(Term::legs)
        .map(|leg| leg.step)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

pub fn is_plain_leaps(term: &Term) -> bool {
    let plain = |step: Step| Leg {
        step,
        range: Range::UpTo(1),
        ends: Ends { empty: true, enemy: Prey::Any, ..Ends::default() },
        passage: Passage::Free,
        wrap: Wrap::None,
        unloads: false,
        leaves_ep: false,
    };
    let is_leap = |path: &Vec<Leg>| matches!(path[..], [leg] if leg == plain(leg.step));
    !term.initial && !term.paths().is_empty() && term.paths().iter().all(is_leap)
}
