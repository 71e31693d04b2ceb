//! The tables by which a preset looks for check without generating the replies.
//!
//! Each piece has a mask of attack classes, and each offset the classes that span it. A leap's
//! class settles the matter, a ride's needs a clear line and a hop's one screen. The rest are
//! only a reason to trace.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;

use super::codes::{Man, may_wait};
use super::offsets::{Offsets, sum};
use super::plan::Plan;
use super::reach::Reach;
use crate::model::{Arrival, Color, Encounter, Ends, Leg, Passage, Range, Step, Term, Wrap};

/// Masks stay below 2^31, in case the site's integers have 32 bits.
const CLASSES: usize = 31;
const MOST_EXACT_CLASSES: usize = 22;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    kind: Kind,
    /// A board step, and how often it can be taken.
    step: Step,
    most: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Leap,
    Ride,
    /// Over one piece, to any square beyond.
    Hop,
    /// Over one piece, to the square just behind it.
    ShortHop,
}

#[derive(Default)]
pub struct Attacks {
    /// By offset.
    pub reach: Vec<u32>,
    pub nearby: Vec<u32>,
    pub lines: Vec<i32>,
    /// By piece: the classes that take one royal, several pieces at once, and any piece at all.
    pub single: Vec<u32>,
    pub multiple: Vec<u32>,
    pub any: Vec<u32>,
    pub leaps: u32,
    pub rides: u32,
    /// Of either kind.
    pub hops: u32,
    pub short_hops: u32,
    pub traced: u32,
}

impl Attacks {
    /// `royal_steps` are the board steps by which a listing routine can move a royal.
    pub fn new(plan: &Plan, royal_steps: &Offsets) -> Attacks {
        let (board, grid) = (&plan.variant.board, &plan.grid);
        let men: Vec<Man> = plan.codes.men().collect();
        let mut attacks = Attacks {
            reach: vec![0; grid.offsets()],
            lines: vec![0; grid.offsets()],
            single: vec![0; men.len()],
            ..Attacks::default()
        };
        let (settled, first_free) = attacks.settle_lines(plan, &men);
        let copied = Reach::copied(plan);
        let mut classes: IndexSet<Offsets> = IndexSet::new();
        let mut class = |attacks: &mut Attacks, offsets: Offsets| {
            if offsets.is_empty() {
                return 0;
            }
            let (index, is_new) = classes.insert_full(offsets);
            let bit = 1 << (first_free + index % (CLASSES - first_free));
            for step in classes[index].on(board).into_iter().filter(|_| is_new) {
                grid.slot(step).into_iter().for_each(|slot| attacks.reach[slot] |= bit);
            }
            bit
        };
        for (index, &man) in men.iter().enumerate() {
            let (mut royal, mut any) = (Reach::default(), Reach::default());
            for (place, term) in plan.terms(man) {
                let reach = Reach::of_term(plan, term, may_blast(plan, man, term), &copied);
                let reach = if man.piece.color == Color::White { reach } else { reach.turned() };
                any.add(&reach);
                if !settled.contains(&(index, place)) {
                    royal.add(&reach);
                }
            }
            let traced = class(&mut attacks, royal.strikes);
            let sweeps = if plan.has.spare_royals { class(&mut attacks, royal.sweeps) } else { 0 };
            let is_pursued = plan.has.guarded || plan.has.ep_threats;
            let grasp = if is_pursued { class(&mut attacks, any.strikes) } else { 0 };
            attacks.single[index] |= traced;
            attacks.traced |= traced | sweeps;
            attacks.multiple.push(sweeps);
            attacks.any.push(grasp);
        }
        attacks.nearby = attacks.reach.clone();
        attacks.widen_nearby(plan, royal_steps);
        attacks
    }

    /// Gives classes to the terms that are plain leaps and rides. Returns those terms, by the
    /// index of the man and of the term, and the number of classes used.
    fn settle_lines(&mut self, plan: &Plan, men: &[Man]) -> (BTreeSet<(usize, usize)>, usize) {
        let mut candidates: Vec<(usize, usize, Vec<Line>)> = Vec::new();
        for (index, &man) in men.iter().enumerate() {
            let plain =
                plan.terms(man).filter_map(|(place, term)| Some((place, lines(plan, man, term)?)));
            candidates.extend(plain.map(|(place, lines)| (index, place, lines)));
        }
        // An offset has room for one ride's step, and the shortest steps are the commonest.
        let length = |lines: &[Line]| {
            lines.iter().map(|line| line.step.x.abs().max(line.step.y.abs())).max()
        };
        candidates.sort_by_key(|(_, _, lines)| length(lines));
        candidates.retain(|(_, _, lines)| self.claim_offsets(plan, lines));
        let groups = loop {
            let groups = by_holders(&candidates);
            if groups.len() <= MOST_EXACT_CLASSES {
                break groups;
            }
            candidates.truncate(candidates.len() * 7 / 8);
        };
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
            lines
                .iter()
                .flat_map(|&line| slots(plan, line))
                .for_each(|slot| self.reach[slot] |= bit);
        }
        (candidates.into_iter().map(|(index, place, _)| (index, place)).collect(), groups.len())
    }

    fn claim_offsets(&mut self, plan: &Plan, lines: &[Line]) -> bool {
        let rides = lines.iter().filter(|line| line.kind != Kind::Leap);
        let claims: Vec<(usize, i32)> = rides
            .flat_map(|&line| slots(plan, line).map(move |slot| (slot, plan.grid.step(line.step))))
            .collect();
        let is_free = claims.iter().all(|&(slot, step)| [0, step].contains(&self.lines[slot]));
        for (slot, step) in claims.into_iter().filter(|_| is_free) {
            self.lines[slot] = step;
        }
        is_free
    }

    fn widen_nearby(&mut self, plan: &Plan, royal_steps: &Offsets) {
        let board = &plan.variant.board;
        let steps = royal_steps.on(board);
        for offset in Offsets::All.on(board) {
            let Some(slot) = plan.grid.slot(offset) else { continue };
            let after = steps.iter().filter_map(|&step| plan.grid.slot(sum(offset, step)));
            self.nearby[slot] |= after.fold(0, |classes, slot| classes | self.reach[slot]);
        }
    }
}

/// Lines that the same pieces have can share a class.
fn by_holders(terms: &[(usize, usize, Vec<Line>)]) -> BTreeMap<(Kind, BTreeSet<usize>), Vec<Line>> {
    let mut holders: BTreeMap<Line, BTreeSet<usize>> = BTreeMap::new();
    for (index, _, lines) in terms {
        for &line in lines {
            holders.entry(line).or_default().insert(*index);
        }
    }
    let mut groups: BTreeMap<_, Vec<Line>> = BTreeMap::new();
    for (line, holders) in holders {
        groups.entry((line.kind, holders)).or_default().push(line);
    }
    groups
}

fn slots(plan: &Plan, Line { step, most, .. }: Line) -> impl Iterator<Item = usize> {
    let times = move |n: i16| plan.grid.slot(Step { x: step.x * n, y: step.y * n });
    (1..).take(most.into()).map_while(times)
}

fn may_blast(plan: &Plan, man: Man, term: &Term) -> bool {
    let mut entries = plan.piece(man).captures.iter().flat_map(|row| row.entries());
    let moves_another = plan.has.blast && plan.has.relay;
    moves_another || !term.exempt && entries.any(|entry| entry == Encounter::Blast)
}

/// The lines along which `term` takes a royal, if nothing but a blocked line can stop it.
fn lines(plan: &Plan, man: Man, term: &Term) -> Option<Vec<Line>> {
    let is_conditional = term.only_from.is_some() || plan.converts(man);
    if term.paths().is_empty() || is_conditional || may_spare_a_royal(plan, man, term) {
        return None;
    }
    let is_plain = |leg: &Leg| {
        leg.passage == Passage::Free && leg.wrap == Wrap::None && !leg.unloads && !leg.ends.relay
    };
    let hops = |first: Leg, second: Leg| {
        let to_screen =
            (first.ends, first.range) == (Ends { hop: true, ..Ends::default() }, Range::Unlimited);
        to_screen && first.step == second.step && !plan.has.hop_bans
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

/// Whether a ban could forbid the capture of a royal, or a blast could do more than it.
fn may_spare_a_royal(plan: &Plan, man: Man, term: &Term) -> bool {
    let (variant, piece) = (plan.variant, plan.piece(man));
    let royals = || plan.kinds.iter().copied().filter(|&kind| variant[kind].royal);
    let is_shielded = |kind| {
        let royal = &variant[kind];
        royal.iron || royal.counter_strike || royal.anti_trade.is_some()
    };
    let bans = |arrival: &Arrival| {
        matches!(arrival, Arrival::Barred | Arrival::NoCapture | Arrival::Choose(_))
    };
    let by_morph = piece.morph.iter().any(|morph| morph.squares[man.piece.color].iter().any(bans));
    let by_matrix = piece.captures.iter().any(|row| {
        royals()
            .any(|kind| !matches!(row.enemies[kind.index()], Encounter::Normal | Encounter::NoHop))
    });
    royals().any(is_shielded)
        || royals().any(|kind| may_wait(variant, kind))
        || may_blast(plan, man, term)
        || !term.exempt && (by_morph || by_matrix)
}
