//! What happens when a piece meets another: its row of the capture matrix, and blasts.

use indexmap::IndexMap;

use super::scope::{self, Scope};
use crate::english::{a, legs};
use crate::model::{Blast, CaptureRow, Color, Encounter, Ends, Piece, Prey, Term, TypeId};

/// `subject` opens each sentence. An entry that none of the type's moves can meet is left out.
pub fn points(scope: &Scope, kind: TypeId, subject: &str) -> Vec<String> {
    let (variant, names) = (scope.variant, &scope.names);
    if variant[kind].captures.is_none() {
        return Vec::new();
    }
    let mut terms = scope.terms(kind);
    terms.retain(|term| !term.exempt);
    let can = |fits: fn(Ends) -> bool| {
        terms.iter().any(|term| Term::copies(term) || scope::ends(term).any(fits))
    };
    let (hops, mover) = (can(|ends| ends.hop), Piece { color: Color::White, kind });
    // A capture that would remove a side's only royal is illegal.
    let is_lone =
        |&color: &Color| variant.royal_loss(color).is_some() && !scope.has_several_royals[color];
    let is_fatal = variant[kind].royal && names.owners(kind).iter().all(is_lone);
    let quiet = variant.encounter(mover, None);
    let mut points = Vec::from_iter(meeting(scope, quiet, None).filter(|_| can(|ends| ends.empty)));
    let sides = [
        ("enemy", Color::Black, can(|ends| ends.enemy != Prey::None || ends.en_passant)),
        ("friendly", Color::White, can(|ends| ends.friend)),
    ];
    for (side, color, takes) in sides {
        let mut met: IndexMap<Encounter, Vec<TypeId>> = IndexMap::new();
        for &other in &names.usage.on_board {
            let entry = match variant.encounter(mover, Some(Piece { color, kind: other })) {
                Encounter::NoCaptureOrHop if !hops => Encounter::NoCapture,
                Encounter::NoCaptureOrHop if !takes => Encounter::NoHop,
                Encounter::Blast if is_fatal && !variant.blast.mover_survives => {
                    Encounter::NoCapture
                }
                Encounter::Kamikaze if is_fatal => Encounter::NoCapture,
                entry => entry,
            };
            if if entry == Encounter::NoHop { hops } else { takes } {
                met.entry(entry).or_default().push(other);
            }
        }
        for (entry, others) in met {
            let whom = names.any_of(others).map(|others| a(&format!("{side} {others}")));
            points.extend(whom.and_then(|whom| meeting(scope, entry, Some(&whom))));
        }
    }
    points.into_iter().map(|point| format!("{subject} {point}.")).collect()
}

/// What the mover does on meeting `whom`, or on a move that takes nothing.
fn meeting(scope: &Scope, entry: Encounter, whom: Option<&str>) -> Option<String> {
    let [act, acts] = match whom {
        Some(whom) => [format!("capture {whom}"), format!("captures {whom}")],
        None => ["move without capturing", "moves without capturing"].map(String::from),
    };
    Some(match entry {
        Encounter::Normal => return None,
        Encounter::Become(other) => {
            format!("becomes {} when it {acts}", a(scope.names.name(other)))
        }
        Encounter::NoCaptureOrHop if whom.is_some() => {
            format!("may neither capture nor hop over {}", whom?)
        }
        Encounter::NoCapture | Encounter::NoCaptureOrHop => format!("may not {act}"),
        Encounter::NoHop => format!("may not hop over {}", whom?),
        Encounter::OnlyIfSafe => format!("may {act} only if it could not then be captured itself"),
        Encounter::Blast => format!("sets off a blast when it {acts}"),
        Encounter::Kamikaze => format!("leaves the board itself when it {acts}"),
        Encounter::Convert => format!(
            "wins its victim over when it {acts}: that changes sides, and takes the square that this piece left"
        ),
        Encounter::Reborn => format!("sends its victim to its home square when it {acts}"),
        Encounter::OnlyUnmoved => format!("may capture {} only if that has not moved", whom?),
    })
}

pub fn blast(scope: &Scope, Blast { zone, mover_survives }: &Blast) -> Option<String> {
    let rows = scope.names.usage.on_board.iter().flat_map(|&kind| &scope.variant[kind].captures);
    rows.flat_map(CaptureRow::entries).find(|&entry| entry == Encounter::Blast)?;
    let immune = scope.names.any(|piece| piece.blast_immune).map(|names| {
        format!(" It spares {}, unless that is the piece that moved or its victim.", a(&names))
    });
    let mover = if *mover_survives { "survives" } else { "is removed too" };
    Some(format!(
        "A blast removes every piece of either side that is {} from where the move ends. The piece that set it off {mover}.{}",
        legs::zone(zone),
        immune.unwrap_or_default()
    ))
}

/// What holds for every victim that is converted or reborn.
pub fn returns(scope: &Scope) -> Vec<String> {
    let rows = scope.names.usage.on_board.iter().flat_map(|&kind| &scope.variant[kind].captures);
    let has = |effect| rows.clone().flat_map(CaptureRow::entries).any(|entry| entry == effect);
    let home = "A victim's home square is a starting square of its side for its type. \
                Of two, it is the one with the shade of the square where the victim stood, the nearer if both have, and then the one toward the a-file. \
                Of more, it is the one on the victim's file that is nearest its owner. A victim counts as unmoved there.";
    let room = "A victim comes back only if its new square is empty after the move, and otherwise leaves the game. \
                It is back before check is judged, but a threat to a royal piece counts as usual.";
    let reborn = has(Encounter::Reborn);
    let points = [(reborn, home), (reborn || has(Encounter::Convert), room)];
    points.into_iter().filter(|(holds, _)| *holds).map(|(_, point)| point.to_owned()).collect()
}
