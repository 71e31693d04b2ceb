//! `capture` and `noHop`: what happens when one type meets another.

use super::{Line, conflict};
use crate::diagnostic::Diagnostic;
use crate::diagram::Token;
use crate::diagram::named::{Effect, NamedRule};
use crate::findings::quoted;
use crate::limits;
use crate::lower::context::Context;
use crate::lower::ids::Ids;
use crate::model::{CaptureRow, Encounter, Ends, PieceType, Term, TermKind, TypeId};

/// A line with its lists resolved.
struct Rule<'a> {
    line: &'a Line<'a>,
    movers: Vec<TypeId>,
    /// The enemies and the friends.
    others: [Vec<TypeId>; 2],
    encounter: Encounter,
    /// For `become`, the types that it names.
    targets: Vec<TypeId>,
}

pub fn lower(context: &mut Context, lines: &[Line], ids: &Ids, types: &mut [PieceType]) {
    let (mut rules, mut cases) = (Vec::<Rule>::new(), 0);
    for line in lines {
        let Some(rule) = resolve(context, line, ids) else { continue };
        cases += rule.movers.len() * (rule.others[0].len() + rule.others[1].len());
        if cases > limits::CAPTURE_CASES {
            let what = "the lines about captures name more pairs of pieces";
            return context
                .report(limits::exceeded(what, limits::CAPTURE_CASES).at(line.given.line.span()));
        }
        if let Some(fault) = rule.idleness(types).or_else(|| rule.enter(&rules, types).err()) {
            context.report(fault);
        }
        rules.push(rule);
    }
}

/// `None` for another kind of line, or after an error.
fn resolve<'a>(context: &mut Context, line: &'a Line<'a>, ids: &Ids) -> Option<Rule<'a>> {
    let mut targets = Vec::new();
    let (pieces, others, encounter) = match line.rule {
        NamedRule::NoHop { pieces, screens } => {
            let screens = ids.pieces(context, screens);
            (pieces, [screens.clone(), screens], Encounter::NoHop)
        }
        NamedRule::Capture { pieces, victims, effect } => {
            let encounter = match effect {
                Effect::Ban => Encounter::NoCapture,
                Effect::Unprotected => Encounter::OnlyIfSafe,
                Effect::Unmoved => Encounter::OnlyUnmoved,
                Effect::Blast => Encounter::Blast,
                Effect::Kamikaze => Encounter::Kamikaze,
                Effect::Become(piece) => {
                    targets = new_type(context, ids, piece);
                    Encounter::Become(*targets.first()?)
                }
                Effect::Convert => Encounter::Convert,
                Effect::Reborn => Encounter::Reborn,
            };
            (pieces, ids.victims(context, victims), encounter)
        }
        _ => return None,
    };
    let movers = ids.pieces(context, pieces);
    (!movers.is_empty()).then_some(Rule { line, movers, others, encounter, targets })
}

fn new_type(context: &mut Context, ids: &Ids, piece: Token) -> Vec<TypeId> {
    let types = ids.pieces(context, piece);
    ids.report_several(context, &types, piece);
    types
}

impl Rule<'_> {
    /// As in the matrix, an ID means the first type that has it, other than the mover's own.
    fn encounter_of(&self, mover: TypeId) -> Encounter {
        let target = self.targets.iter().find(|&&target| target != mover);
        match self.encounter {
            Encounter::Become(_) => {
                target.map_or(Encounter::Normal, |&kind| Encounter::Become(kind))
            }
            encounter => encounter,
        }
    }

    /// The error of a line that can never act.
    fn idleness(&self, types: &[PieceType]) -> Option<Diagnostic> {
        let any_may = |ends| self.movers.iter().any(|kind| may_end(&types[kind.index()], ends));
        let is_relayed = || has_relays(types);
        let (why, help) = match self.encounter {
            Encounter::NoHop if !any_may(|ends| ends.hop) && !is_relayed() => {
                ("none of these pieces hops", "give one a move with `p` or `g`, as in `cpR`")
            }
            Encounter::NoHop => return None,
            _ if self.others[0].is_empty()
                && !self.others[1].is_empty()
                && !any_may(|ends| ends.friend)
                && !is_relayed() =>
            {
                ("none of these pieces can take a friend", "give one a move with `d`, as in `dK`")
            }
            _ if self.movers.iter().all(|&mover| self.encounter_of(mover) == Encounter::Normal) => {
                ("the piece would become what it is", "name another type")
            }
            _ => return None,
        };
        let idle =
            Diagnostic::error("idle-extension", format!("this line does nothing, since {why}"));
        Some(idle.at(self.line.given.line.span()).help(format!("{help}, or remove this line")))
    }

    fn enter(&self, earlier: &[Rule], types: &mut [PieceType]) -> Result<(), Diagnostic> {
        let blank = vec![Encounter::Normal; types.len()];
        let needs_hopper = self.encounter == Encounter::NoHop && !has_relays(types);
        for &mover in &self.movers {
            let encounter = self.encounter_of(mover);
            // Any entry takes the place of a promotion, so a piece that cannot hop gets none.
            let is_idle = needs_hopper && !may_end(&types[mover.index()], |ends| ends.hop);
            if encounter == Encounter::Normal || is_idle {
                continue;
            }
            let row = types[mover.index()].captures.get_or_insert_with(|| CaptureRow {
                quiet: Encounter::Normal,
                enemies: blank.clone(),
                friends: blank.clone(),
            });
            let sides =
                [&mut row.enemies, &mut row.friends].into_iter().zip(&self.others).enumerate();
            let clash = { sides }.find_map(|(side, (entries, others))| {
                let clashes = |other: &&TypeId| {
                    let entry = &mut entries[other.index()];
                    together(*entry, encounter).map(|both| *entry = both).is_none()
                };
                Some((side, *others.iter().find(clashes)?))
            });
            if let Some((side, other)) = clash {
                let covers = |rule: &&Rule| {
                    rule.movers.contains(&mover)
                        && rule.others[side].contains(&other)
                        && together(rule.encounter_of(mover), encounter).is_none()
                };
                let [mover, other] = [mover, other].map(|kind| quoted(&types[kind.index()].name));
                let case = format!("{mover} meets {} {other}", ["an enemy", "its own"][side]);
                let rival = earlier.iter().find(covers).map(|rule| rule.line);
                return Err(conflict(self.line, &case, rival, "the capture matrix"));
            }
        }
        Ok(())
    }
}

fn may_end(piece: &PieceType, ends: fn(Ends) -> bool) -> bool {
    piece.terms.iter().any(|term| {
        let anywhere = matches!(term.kind, TermKind::Anywhere(modes) if ends(modes));
        anywhere || term.copies() || term.legs().any(|leg| ends(leg.ends))
    })
}

fn has_relays(types: &[PieceType]) -> bool {
    types.iter().flat_map(|piece| &piece.terms).flat_map(Term::legs).any(|leg| leg.ends.relay)
}

/// The entry that has both effects, if there is one.
fn together(one: Encounter, other: Encounter) -> Option<Encounter> {
    use Encounter::*;
    match (one, other) {
        (Normal, entry) | (entry, Normal) => Some(entry),
        _ if one == other => Some(one),
        (NoCapture | NoHop | NoCaptureOrHop, NoCapture | NoHop | NoCaptureOrHop) => {
            Some(NoCaptureOrHop)
        }
        _ => None,
    }
}
