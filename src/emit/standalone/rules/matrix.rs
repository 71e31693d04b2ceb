//! `captureMatrix`: what happens when a piece meets another.

use super::module::*;
use crate::model::{ByColor, CaptureRow, Encounter};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/matrix.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let mut rows = Pool::default();
    // A line such as `capture=all: all: blast` gives many types in a row the same entries.
    let mut last: ByColor<Option<(&CaptureRow, usize)>> = ByColor::default();
    values.by_piece("matrixRow", |man| {
        let Some(row) = &plan.piece(man).captures else { return 0 };
        let last = &mut last[man.piece.color];
        let place = last.filter(|&(known, _)| known == row).map(|(_, place)| place);
        let place = place.unwrap_or_else(|| {
            let quiet = [entry(plan, man, None), 0, 0];
            rows.place_of(Expr::list(
                plan.codes.table(quiet, |other| entry(plan, man, Some(other))),
            ))
        });
        *last = Some((row, place));
        place
    });
    values.set("matrixRows", rows);
    values.by_piece("bannedDeeds", |man| match plan.piece(man).captures {
        Some(_) => by_side(|color| Expr::Text(plan.variant.capture_verb(man.piece, color).into())),
        None => 0.into(),
    });
    values.set("entryNoCapture", NO_CAPTURE);
    values.set("entryNoHop", NO_HOP);
    values.set("entryNeither", NEITHER);
    values.set("entryOnlyIfSafe", ONLY_IF_SAFE);
    values.set("entryBlast", BLAST);
    values.set("entryKamikaze", KAMIKAZE);
    values.set("hasKamikazes", plan.has(Rule::Kamikaze));
    values.set("entryVictimMoved", VICTIM_MOVED);
    values.set("hopsAreBanned", plan.pieces().flat_map(|piece| &piece.captures).any(bans_hops));
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths => Soundness::unless(
            row(plan, moves).is_some_and(bans_hops) && moves.any_leg(|leg| leg.ends.hop),
        ),
        ListQuiet => {
            Soundness::unless(row(plan, moves).is_some_and(|row| row.quiet != Encounter::Normal))
        }
        ListCapture => Soundness::unless(
            row(plan, moves)
                .is_some_and(|row| row.enemies.iter().any(|&entry| entry != Encounter::Normal)),
        ),
        ReplayQuiet => {
            Soundness::unless(row(plan, moves).is_some_and(|row| does_more_than_ban(row.quiet)))
        }
        ReplayCapture => Soundness::unless(
            row(plan, moves)
                .is_some_and(|row| row.enemies.iter().any(|&entry| does_more_than_ban(entry))),
        ),
        AttackTable => Soundness::unless(row(plan, moves).is_some_and(|row| {
            bans_hops(row)
                || plan.royals.iter().any(|kind| row.enemies[kind.index()] != Encounter::Normal)
        })),
        OwnMoves | ListDrop | ReplayWritten => Sound,
    }
}

/// The row that applies to these moves.
fn row<'v>(plan: &Plan<'v>, moves: Moves) -> Option<&'v CaptureRow> {
    plan.piece(moves.man).captures.as_ref().filter(|_| !moves.are_exempt())
}

fn bans_hops(row: &CaptureRow) -> bool {
    row.entries().any(|entry| matches!(entry, Encounter::NoHop | Encounter::NoCaptureOrHop))
}

fn does_more_than_ban(entry: Encounter) -> bool {
    match entry {
        Encounter::Become(_)
        | Encounter::Blast
        | Encounter::Kamikaze
        | Encounter::Convert
        | Encounter::Reborn => true,
        Encounter::Normal
        | Encounter::NoCapture
        | Encounter::NoHop
        | Encounter::NoCaptureOrHop
        | Encounter::OnlyIfSafe
        | Encounter::OnlyUnmoved => false,
    }
}

// The entries that are not pieces.
const NO_CAPTURE: i32 = -1;
const NO_HOP: i32 = -2;
const NEITHER: i32 = -3;
const ONLY_IF_SAFE: i32 = -4;
const BLAST: i32 = -5;
const VICTIM_MOVED: i32 = -6;
const VICTIM_UNMOVED: i32 = -7;
const KAMIKAZE: i32 = -8;

fn entry(plan: &Plan, man: Man, other: Option<Man>) -> i32 {
    match plan.variant.encounter(man.piece, other.map(|other| other.piece)) {
        // `returns` has a table of its own.
        Encounter::Normal | Encounter::Convert | Encounter::Reborn => 0,
        Encounter::Become(kind) => plan.codes.moved(man.piece.color, kind) as i32,
        Encounter::NoCapture => NO_CAPTURE,
        Encounter::NoHop => NO_HOP,
        Encounter::NoCaptureOrHop => NEITHER,
        Encounter::OnlyIfSafe => ONLY_IF_SAFE,
        Encounter::Blast => BLAST,
        Encounter::Kamikaze => KAMIKAZE,
        Encounter::OnlyUnmoved if other.is_some_and(|victim| victim.state == State::Moved) => {
            VICTIM_MOVED
        }
        Encounter::OnlyUnmoved => VICTIM_UNMOVED,
    }
}
