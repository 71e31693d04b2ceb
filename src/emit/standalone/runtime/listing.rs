//! The tables by which `ListMoves` lists plain moves: those that change nothing but two squares.

use std::collections::HashMap;

use super::routes::{Routes, is_bare};
use crate::emit::standalone::bits::{flag, traits};
use crate::emit::standalone::codes::{Man, State};
use crate::emit::standalone::geometry::{Area, Offsets, sum};
use crate::emit::standalone::plan::Plan;
use crate::emit::standalone::rules::{Module, soundness};
use crate::emit::standalone::shortcut::{Shortcut, Soundness};
use crate::emit::standalone::values::{EVERYWHERE, Values, by_side, record};
use crate::gamecode::tree::Expr;
use crate::model::{Color, Ends, Leg, Passage, Path, Prey, Range, Step, Term, Wrap};
use crate::rule::Rule;

/// The tables of bare steps, each of which has a loop of its own.
const STEP_TABLES: [&str; 4] = ["leapSteps", "slides", "pushes", "strikes"];

/// Under these, a search needs routes: it takes another piece's, or aims beside their ends.
const NEED_ROUTES: [Rule; 4] = [Rule::Imitator, Rule::BorrowedMove, Rule::RelayedMove, Rule::Blast];

#[derive(Default)]
struct Listing {
    /// In the order of `STEP_TABLES`.
    steps: [Vec<i32>; 4],
    dashes: Vec<Expr>,
    legs: Vec<usize>,
    is_exempt: bool,
    other_move_set: usize,
    care: u32,
    events: u32,
    captures_need_care: bool,
    /// Every board step of its plain moves.
    reach: Offsets,
}

/// Returns the board steps of the royals' plain moves.
pub fn give(plan: &Plan, modules: &[&Module], routes: &mut Routes, values: &mut Values) -> Offsets {
    let listing = |man| (man, Listing::of(plan, modules, man, routes, values));
    let of: HashMap<Man, Listing> = plan.codes.men().map(listing).collect();
    for (place, name) in STEP_TABLES.into_iter().enumerate() {
        values.lists(name, |man| Expr::list(of[&man].steps[place].iter().copied()));
    }
    let is_enemy = |color, man: Man| man.piece.color != color && man.state != State::Waiting;
    let marks = |color| Expr::list(plan.codes.table([0; 3], |man| u8::from(is_enemy(color, man))));
    values.set("enemyMarks", by_side(marks));
    values.lists("dashes", |man| Expr::Array(of[&man].dashes.clone()));
    values.marks("isDivergent", |man| {
        let Listing { steps: [.., pushes, strikes], dashes, .. } = &of[&man];
        !(pushes.is_empty() && strikes.is_empty() && dashes.is_empty())
    });
    values.lists("plainLegs", |man| Expr::list(of[&man].legs.iter().copied()));
    values.by_piece("plainTraits", |man| flag(of[&man].is_exempt, traits::EXEMPT));
    values.by_piece("otherMoveSets", |man| of[&man].other_move_set);
    values.by_piece("careRegions", |man| of[&man].care);
    values.by_piece("eventRegions", |man| of[&man].events);
    values.marks("capturesNeedCare", |man| of[&man].captures_need_care);
    values.set("movesAreRelayed", plan.has(Rule::RelayedMove));
    let is_plain_drop = |man| soundness(plan, modules, Shortcut::ListDrop, man, None).is_sound();
    if plan.has(Rule::Drop) {
        values.marks("dropsNeedCare", |man| plan.is_held(man) && !is_plain_drop(man));
    }
    let mut royal_steps = Offsets::default();
    plan.codes
        .men()
        .filter(|&man| plan.is_checkable(man))
        .for_each(|royal| royal_steps.add(&of[&royal].reach));
    royal_steps
}

impl Listing {
    fn of(
        plan: &Plan,
        modules: &[&Module],
        man: Man,
        routes: &mut Routes,
        values: &mut Values,
    ) -> Listing {
        let ask = |shortcut, term| soundness(plan, modules, shortcut, man, term);
        let terms = &plan.piece(man).terms;
        let plain_paths = |term| {
            let is_sound = man.has(term) && ask(Shortcut::PlainPaths, Some(term)).is_sound();
            is_sound.then(|| plain_paths(plan, term)).flatten()
        };
        let mut plain: Vec<Option<Vec<Path>>> = terms.iter().map(plain_paths).collect();
        // The plain moves of a piece share their traits.
        let is_exempt =
            terms.iter().zip(&plain).any(|(term, paths)| term.exempt && paths.is_some());
        let mut listing = Listing { is_exempt, ..Listing::default() };
        let mut events = Soundness::Sound;
        for (term, paths) in terms.iter().zip(&mut plain) {
            if term.exempt != is_exempt || paths.is_none() {
                *paths = None;
                continue;
            }
            events = events.and(ask(Shortcut::ListQuiet, Some(term)));
            match ask(Shortcut::ListCapture, Some(term)) {
                Soundness::Unsound => listing.captures_need_care = true,
                captures => events = events.and(captures),
            }
        }
        listing.add(plan, man, &join_dashes(plain.iter().flatten().flatten()), routes);
        let bare = (0..terms.len()).filter(|&place| is_bare(plan, &terms[place]));
        let bare: Option<Vec<_>> = bare.map(|place| plain[place].as_ref()).collect();
        let bare = Vec::from_iter(bare.into_iter().flatten().flatten());
        if !(bare.is_empty() || NEED_ROUTES.iter().any(|&rule| plan.has(rule)))
            && bare.iter().all(|path| matches!(step_table(plan, path), Some(0 | 1)))
            && bare.len() == listing.steps[0].len() + listing.steps[1].len()
        {
            let slides = bare.into_iter().filter(|path| step_table(plan, path) == Some(1));
            routes.use_steps(plan, man, &Vec::from_iter(slides));
        }
        let is_other = |place: usize| man.has(&terms[place]) && plain[place].is_none();
        listing.other_move_set = routes.move_set(plan, man.piece.kind, is_other);

        let (squares, mut origins) = (plan.squares.of(man), Area::default());
        listing.events = match &events {
            Soundness::Sound => 0,
            Soundness::Unsound => EVERYWHERE,
            Soundness::Except(region) => {
                origins = region.reached(&listing.reach.turned(), squares);
                origins.add(&region.common(squares));
                if origins.is_empty() { 0 } else { values.region(region) }
            }
        };
        let always_needs_care = listing.other_move_set != 0
            || listing.captures_need_care
            || listing.events == EVERYWHERE
            || origins.len() * 2 > squares.len()
            || !ask(Shortcut::OwnMoves, None).is_sound();
        listing.care = if always_needs_care { EVERYWHERE } else { values.region(&origins) };
        listing
    }

    fn add(&mut self, plan: &Plan, man: Man, paths: &[Path], routes: &mut Routes) {
        let (mut quiet, mut capturing, mut overlap) =
            (Offsets::default(), Offsets::default(), false);
        for path in paths {
            let (steps, ends) = (plan.steps(path, man.piece.color), path[path.len() - 1].ends);
            let kinds = [(ends.empty, &mut quiet), (ends.enemy != Prey::None, &mut capturing)];
            for (_, earlier) in kinds.into_iter().filter(|&(may_end, _)| may_end) {
                overlap |= earlier.meets(&steps);
                earlier.add(&steps);
            }
            self.reach.add(&steps);
        }
        // Only `Spread` can tell that it has been to a square before.
        let mut others = Vec::new();
        for path in paths {
            let step = plan.grid.step(path[0].step.for_color(man.piece.color));
            match (step_table(plan, path), &path[..]) {
                _ if overlap => others.push(path),
                (Some(table), _) => self.steps[table].push(step),
                (None, [leg]) if leg.ends == Ends::QUIET => {
                    let limit = match leg.range {
                        Range::UpTo(most) => step * (i32::from(most) + 1),
                        _ => 0,
                    };
                    self.dashes.push(record("dash", [step.into(), limit.into()]));
                }
                _ => others.push(path),
            }
        }
        self.legs = routes.legs.plain(plan, &others);
    }
}

/// Puts one slide in place of the quiet paths that end one, two and more steps along a line, as a
/// pawn's step and double step do.
fn join_dashes<'p>(paths: impl Iterator<Item = &'p Path>) -> Vec<Path> {
    let mut shortest_first: Vec<Path> = paths.cloned().collect();
    shortest_first.sort_by_key(Vec::len);
    let mut kept: Vec<Path> = Vec::new();
    for path in shortest_first {
        let one_step = Leg { range: Range::UpTo(1), ends: Ends::QUIET, ..path[0] };
        let steps = path.len() as u16;
        let shorter = [Leg { range: Range::UpTo(steps - 1), ..one_step }];
        let is_straight = steps > 1 && path.iter().all(|leg| *leg == one_step);
        match is_straight.then(|| kept.iter_mut().find(|other| **other == shorter)).flatten() {
            Some(slide) => slide[0].range = Range::UpTo(steps),
            None => kept.push(path),
        }
    }
    kept
}

/// The place in `STEP_TABLES` for a plain path.
fn step_table(plan: &Plan, path: &Path) -> Option<usize> {
    let [Leg { range, ends, .. }] = path[..] else { return None };
    let longest = plan.variant.board.files.max(plan.variant.board.ranks);
    match (range, ends.empty, ends.enemy) {
        (Range::UpTo(1), true, Prey::Any) => Some(0),
        (Range::Unlimited, true, Prey::Any) => Some(1),
        (Range::UpTo(most), true, Prey::Any) if most >= longest.into() => Some(1),
        (Range::UpTo(1), true, Prey::None) => Some(2),
        (Range::UpTo(1), false, Prey::Any) => Some(3),
        _ => None,
    }
}

/// The paths of a term as legs that only ask what their ends hold, if they can all be put so.
fn plain_paths(plan: &Plan, term: &Term) -> Option<Vec<Path>> {
    let plain_path = |path: &Path| {
        let mut plain = Path::new();
        for (place, &leg) in path.iter().enumerate() {
            let Leg { step, range, ends, passage, wrap: Wrap::None, unloads: false, leaves_ep: _ } =
                leg
            else {
                return None;
            };
            let Ends { friend: false, relay: false, off_board: false, .. } = ends else {
                return None;
            };
            let crossed = match (passage, range) {
                _ if ends.captures() && place + 1 < path.len() => return None,
                (Passage::Free, Range::UpTo(_) | Range::Unlimited) => Vec::new(),
                // A lame leap is the same as steps over empty squares.
                (Passage::Lame, Range::UpTo(1)) if !leg.has_many_ways() => step.crossed(),
                _ => return None,
            };
            let (free, mut so_far) =
                (Leg { passage: Passage::Free, leaves_ep: false, ..leg }, Step::default());
            for offset in crossed {
                plain.push(Leg {
                    step: sum(offset, -std::mem::replace(&mut so_far, offset)),
                    ends: Ends::QUIET,
                    ..free
                });
            }
            plain.push(Leg { step: sum(step, -so_far), ..free });
        }
        let may_stay = plan.steps(path, Color::White).contains(Step::default());
        (!may_stay).then_some(plain)
    };
    (!term.paths().is_empty()).then(|| plan.paths(term).map(plain_path).collect())?
}
