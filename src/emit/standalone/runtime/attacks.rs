//! The tables by which a preset looks for check without generating the replies.
//!
//! Each piece has a mask of attack classes, and each offset the classes that span it. A leap's
//! class settles the matter, a ride's needs a clear line and a hop's one screen. The rest are
//! only a reason to trace.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::reach::Reach;
use crate::emit::standalone::codes::Man;
use crate::emit::standalone::geometry::{Offsets, spans};
use crate::emit::standalone::plan::Plan;
use crate::emit::standalone::rules::{Module, soundness};
use crate::emit::standalone::shortcut::Shortcut;
use crate::emit::standalone::values::Values;
use crate::gamecode::tree::Expr;
use crate::model::{Color, Ends, Leg, Passage, Range, Step, Switch, Term, Wrap};
use crate::rule::Rule;

/// Masks stay below 2^31, in case the site's integers have 32 bits.
const CLASSES: usize = 31;
const MOST_EXACT_CLASSES: usize = 22;
const MOST_OWN_CLASSES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Line {
    kind: Kind,
    /// A board step, and how often it can be taken.
    step: Step,
    most: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    Leap,
    Ride,
    /// Over one piece, to any square beyond.
    Hop,
    /// Over one piece, to the square just behind it.
    ShortHop,
}

#[derive(Default)]
struct Attacks {
    /// By offset.
    reach: Vec<u32>,
    nearby: Vec<u32>,
    lines: Vec<i32>,
    /// By piece: the classes that take one royal, several pieces at once, and any piece at all.
    single: Vec<u32>,
    multiple: Vec<u32>,
    any: Vec<u32>,
    leaps: u32,
    rides: u32,
    /// Of either kind.
    hops: u32,
    short_hops: u32,
    traced: u32,
}

/// By the bit of each class, the offsets that it spans.
type Spans = BTreeMap<u32, Offsets>;

/// A term that takes a royal along plain lines.
struct Candidate {
    /// The index of the man, and of the term.
    holder: usize,
    place: usize,
    lines: Vec<Line>,
}

/// `royal_steps` are the board steps of the royals' plain moves.
pub fn give(plan: &Plan, modules: &[&Module], royal_steps: &Offsets, values: &mut Values) {
    let attacks = Attacks::new(plan, modules, royal_steps);
    let mut by_piece = |name, masks: &[u32]| {
        let mut masks = masks.iter();
        values.by_piece(name, |_| masks.next().copied().unwrap_or(0));
    };
    by_piece("attacks", &attacks.single);
    by_piece("grasps", &attacks.any);
    if plan.has(Rule::SpareRoyals) {
        by_piece("singleAttacks", &attacks.single);
        by_piece("multipleAttacks", &attacks.multiple);
    }
    values.set("leapAttacks", attacks.leaps);
    values.set("rideAttacks", attacks.rides);
    values.set("hopAttacks", attacks.hops);
    values.set("longHopAttacks", attacks.hops & !attacks.short_hops);
    values.set("tracedAttacks", attacks.traced);
    values.grid("reach", Expr::list(attacks.reach));
    values.grid("nearby", Expr::list(attacks.nearby));
    values.grid("strides", Expr::list(attacks.lines));
}

impl Attacks {
    fn new(plan: &Plan, modules: &[&Module], royal_steps: &Offsets) -> Attacks {
        let (board, grid) = (&plan.variant.board, &plan.grid);
        let men: Vec<Man> = plan.codes.men().collect();
        let mut attacks = Attacks {
            lines: vec![0; grid.offsets()],
            single: vec![0; men.len()],
            ..Attacks::default()
        };
        let (settled, mut spans) = attacks.settle_lines(plan, modules, &men);
        let first_free = spans.len();
        let copied = Reach::copied(plan);
        let mut classes: IndexSet<Offsets> = IndexSet::new();
        let mut class = |offsets: Offsets| {
            if offsets.is_empty() {
                return 0;
            }
            let (index, is_new) = classes.insert_full(offsets);
            let bit = 1 << (first_free + index % (CLASSES - first_free));
            if is_new {
                spans.entry(bit).or_default().add(&classes[index]);
            }
            bit
        };
        let is_pursued = plan.has(Rule::GuardedCapture)
            || plan.facts.ep_threats
            || plan.house.asks_about_attacks
            || plan.variant.has(Switch::SafeLeap);
        for (index, &man) in men.iter().enumerate() {
            let (mut royal, mut any) = (Reach::default(), Reach::default());
            for (place, term) in plan.terms(man).enumerate() {
                let is_settled = settled.contains(&(index, place));
                if is_settled && !is_pursued {
                    continue;
                }
                let reach = Reach::of_term(plan, term, plan.may_blast(man, term.exempt), &copied);
                let reach = if man.piece.color == Color::White { reach } else { reach.turned() };
                any.add(&reach);
                if !is_settled {
                    royal.add(&reach);
                }
            }
            let traced = class(royal.strikes);
            let sweeps = if plan.has(Rule::SpareRoyals) { class(royal.sweeps) } else { 0 };
            let grasp = if is_pursued { class(any.strikes) } else { 0 };
            attacks.single[index] |= traced;
            attacks.traced |= traced | sweeps;
            attacks.multiple.push(sweeps);
            attacks.any.push(grasp);
        }
        attacks.reach = grid.masks(&spans);
        let (all, back) = (Offsets::all(board), royal_steps.turned());
        spans.values_mut().for_each(|offsets| offsets.add(&offsets.spread(&back, &all)));
        attacks.nearby = grid.masks(&spans);
        attacks
    }

    /// Gives classes to the terms that are plain leaps and rides. Returns those terms, by the
    /// index of the man and of the term, and those classes.
    fn settle_lines(
        &mut self,
        plan: &Plan,
        modules: &[&Module],
        men: &[Man],
    ) -> (BTreeSet<(usize, usize)>, Spans) {
        let mut candidates = Vec::new();
        for (holder, &man) in men.iter().enumerate() {
            let sure = plan.terms(man).enumerate().filter(|&(_, term)| {
                soundness(plan, modules, Shortcut::AttackTable, man, Some(term)).is_sound()
            });
            candidates.extend(sure.filter_map(|(place, term)| {
                Some(Candidate { holder, place, lines: lines(plan, man, term)? })
            }));
        }
        // An offset has room for one ride's step, and the shortest steps are the commonest.
        candidates.sort_by_cached_key(|Candidate { lines, .. }| {
            lines.iter().map(|line| line.step.x.abs().max(line.step.y.abs())).max()
        });
        let mut claimed = HashSet::new();
        candidates.retain(|candidate| self.claim_offsets(plan, &candidate.lines, &mut claimed));
        let groups = loop {
            let own = by_type(&candidates, men);
            let groups = if own.len() <= MOST_OWN_CLASSES { own } else { by_holders(&candidates) };
            if groups.len() <= MOST_EXACT_CLASSES {
                break groups;
            }
            candidates.truncate(candidates.len() * 7 / 8);
        };
        let mut spans = Spans::new();
        for (class, ((kind, holders), lines)) in groups.iter().enumerate() {
            let bit = 1 << class;
            match kind {
                Kind::Leap => self.leaps |= bit,
                Kind::Ride => self.rides |= bit,
                Kind::Hop => self.hops |= bit,
                Kind::ShortHop => {
                    (self.hops, self.short_hops) = (self.hops | bit, self.short_hops | bit)
                }
            }
            holders.iter().for_each(|&holder| self.single[holder] |= bit);
            spans.insert(bit, lines.iter().flat_map(|&line| offsets(plan, line)).collect());
        }
        (
            candidates.into_iter().map(|candidate| (candidate.holder, candidate.place)).collect(),
            spans,
        )
    }

    /// `claimed` are the lines that have their offsets already.
    fn claim_offsets(&mut self, plan: &Plan, lines: &[Line], claimed: &mut HashSet<Line>) -> bool {
        let is_new_ride = |line: &Line| line.kind != Kind::Leap && !claimed.contains(line);
        let rides: Vec<Line> = lines.iter().copied().filter(is_new_ride).collect();
        let claims = rides.iter().flat_map(|&line| {
            let slots = offsets(plan, line).filter_map(|offset| plan.grid.slot(offset));
            slots.map(move |slot| (slot, plan.grid.step(line.step)))
        });
        let is_free = claims.clone().all(|(slot, step)| [0, step].contains(&self.lines[slot]));
        if is_free {
            claims.for_each(|(slot, step)| self.lines[slot] = step);
            claimed.extend(rides);
        }
        is_free
    }
}

/// Its kind and its holders, and its lines.
type Class = ((Kind, Vec<usize>), Vec<Line>);

/// A type has classes of its own, so that a change to its moves leaves the others' as they are.
fn by_type(terms: &[Candidate], men: &[Man]) -> Vec<Class> {
    let mut held: BTreeMap<(usize, Kind), BTreeSet<Line>> = BTreeMap::new();
    for term in terms {
        for &line in &term.lines {
            held.entry((term.holder, line.kind)).or_default().insert(line);
        }
    }
    let mut classes: IndexMap<_, Vec<usize>> = IndexMap::new();
    for ((holder, kind), lines) in held {
        classes.entry((men[holder].piece.kind, kind, lines)).or_default().push(holder);
    }
    let class = |((_, kind, lines), holders)| ((kind, holders), Vec::from_iter(lines));
    classes.into_iter().map(class).collect()
}

/// Lines that the same pieces have can share a class.
fn by_holders(terms: &[Candidate]) -> Vec<Class> {
    let mut holders: BTreeMap<Line, Vec<usize>> = BTreeMap::new();
    for term in terms {
        term.lines.iter().for_each(|&line| holders.entry(line).or_default().push(term.holder));
    }
    let mut groups: BTreeMap<_, Vec<Line>> = BTreeMap::new();
    for (line, mut holders) in holders {
        holders.sort();
        holders.dedup();
        groups.entry((line.kind, holders)).or_default().push(line);
    }
    groups.into_iter().collect()
}

fn offsets(plan: &Plan, Line { step, most, .. }: Line) -> impl Iterator<Item = Step> + Clone {
    let times = move |n: i16| Step { x: step.x * n, y: step.y * n };
    (1..).take(most.into()).map(times).take_while(|&offset| spans(&plan.variant.board, offset))
}

/// The lines along which `term` takes a royal, if nothing but a blocked line can stop it.
fn lines(plan: &Plan, man: Man, term: &Term) -> Option<Vec<Line>> {
    if term.paths().is_empty() {
        return None;
    }
    let is_plain = |leg: &Leg| {
        leg.passage == Passage::Free && leg.wrap == Wrap::None && !leg.unloads && !leg.ends.relay
    };
    let hops = |first: Leg, second: Leg| {
        let to_screen =
            (first.ends, first.range) == (Ends { hop: true, ..Ends::default() }, Range::Unlimited);
        to_screen && first.step == second.step
    };
    let mut lines = Vec::new();
    for path in plan.paths(term) {
        let (kind, most, last) = match path[..] {
            _ if !path.iter().any(|leg| leg.ends.captures() || leg.ends.relay) => continue,
            _ if !path.iter().all(is_plain) => return None,
            [leg @ Leg { range: Range::UpTo(1), .. }] => (Kind::Leap, 1, leg),
            [leg @ Leg { range: Range::UpTo(most), .. }] => (Kind::Ride, most, leg),
            [leg @ Leg { range: Range::Unlimited, .. }] => (Kind::Ride, u16::MAX, leg),
            [first, leg @ Leg { range: Range::Unlimited, .. }] if hops(first, leg) => {
                (Kind::Hop, u16::MAX, leg)
            }
            [first, leg @ Leg { range: Range::UpTo(1), .. }] if hops(first, leg) => {
                (Kind::ShortHop, u16::MAX, leg)
            }
            _ => return None,
        };
        let line = Line { kind, step: last.step.for_color(man.piece.color), most };
        lines.extend(last.ends.enemy.includes(true).then_some(line));
    }
    Some(lines)
}
