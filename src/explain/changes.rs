//! What happens to a piece on a square, or when it meets another: promotion, morph and matrix.

use indexmap::IndexMap;

use super::cast::Cast;
use crate::english::{a, all_of, one_of, when};
use crate::english::{legs, squares};
use crate::model::{
    Arrival, Blast, ByColor, CaptureRow, Choice, Color, Encounter, Holdings, Morph, Piece,
    Promotion, PromotionStyle, Square, TypeId,
};

const ALL_BUT: &str = "any square but ";

pub fn promotion(cast: &Cast, kind: TypeId) -> Option<String> {
    let (piece, &Promotion { zone, style, sets: _, linked_twins: _ }) =
        (&cast.variant[kind], &cast.variant.promotion);
    if !piece.promotes || zone == 0 {
        return None;
    }
    let zone = squares::ranks("the last", zone);
    let told = match style {
        PromotionStyle::Chess => {
            format!("When it ends a move on {zone}, {}", choice(cast, kind, 0))
        }
        PromotionStyle::Shogi => {
            let occasion = match cast.variant.holdings {
                Holdings::Gone => format!("enters {zone}, or starts a capture from there"),
                Holdings::OwnersHand | Holdings::OtherHand => {
                    format!("starts or ends a move on {zone}")
                }
            };
            format!("When it {occasion}, it may promote to {}.", a(&cast.name(piece.promoted?)))
        }
    };
    let has_tables = piece.morph.is_some() || piece.captures.is_some();
    Some(told + when(has_tables, " A move that one of the rules below acts on does not promote."))
}

/// It goes on from "When ...,".
fn choice(cast: &Cast, kind: TypeId, set: usize) -> String {
    // By condition, the types on offer.
    let mut offers: IndexMap<String, Vec<TypeId>> = IndexMap::new();
    for &choice in &cast.variant.promotion.sets[set] {
        let Choice { target: _, from_hand, not_on_last_rank, max_depth, keeps_count: _ } = choice;
        let Some(target) = cast.usage.offered(cast.variant, kind, choice) else { continue };
        let conditions = [
            from_hand.then(|| "only if its side has one in hand".to_owned()),
            not_on_last_rank.then(|| "not on the last rank".to_owned()),
            max_depth.map(|depth| format!("only on {}", squares::ranks("the last", depth))),
        ];
        let conditions: Vec<_> = conditions.into_iter().flatten().collect();
        offers.entry(conditions.join(", and ")).or_default().push(target);
    }
    if offers.is_empty() {
        return "it has nothing to become, so that move is not allowed.".to_owned();
    }
    let may_fail = !offers.contains_key("");
    let tell = |(condition, targets): (String, Vec<TypeId>)| {
        let others = one_of(targets.iter().filter(|&&it| it != kind).map(|&it| cast.name(it)));
        let becomes = (!others.is_empty()).then(|| format!("become {}", a(&others)));
        let stays = targets.contains(&kind).then(|| "stay as it is".to_owned());
        let options = Vec::from_iter(becomes.into_iter().chain(stays)).join(", or ");
        if condition.is_empty() { options } else { format!("{options} ({condition})") }
    };
    let options: Vec<_> = offers.into_iter().map(tell).collect();
    format!(
        "it must {}.{}",
        options.join(", or "),
        when(may_fail, " If it cannot, the move is not allowed.")
    )
}

pub fn morph(cast: &Cast, kind: TypeId, Morph { squares: _, span: _ }: &Morph) -> Vec<String> {
    let (variant, board) = (cast.variant, &cast.variant.board);
    let playable: Vec<Square> = board.squares().filter(|&at| variant.is_playable(at)).collect();
    let mut places: IndexMap<Arrival, ByColor<Vec<Square>>> = IndexMap::new();
    for (&square, color) in playable.iter().flat_map(|at| Color::BOTH.map(|color| (at, color))) {
        places.entry(variant.arrival(Piece { color, kind }, square)).or_default()[color]
            .push(square);
    }
    let named = |these: &[Square]| {
        let rest = playable.iter().copied().filter(|at| {
            these.binary_search_by_key(&board.index(*at), |&it| board.index(it)).is_err()
        });
        let [these, rest] =
            [squares::rectangles(board, these.iter().copied()), squares::rectangles(board, rest)];
        match rest.len() {
            0 => "any square".to_owned(),
            _ if these.is_empty() => "no square".to_owned(),
            count if count < these.len() => {
                format!("{ALL_BUT}{}", all_of(rest))
            }
            _ => one_of(these),
        }
    };
    let tell = |(arrival, places): (Arrival, ByColor<Vec<Square>>)| {
        let there = squares::for_each_side(ByColor::from_fn(|color| named(&places[color])));
        let arrives = format!("When it ends a move on {there},");
        Some(match arrival {
            Arrival::Nothing => return None,
            Arrival::Become(other) => format!("{arrives} it becomes {}.", a(&cast.name(other))),
            Arrival::Choose(set) => format!("{arrives} {}", choice(cast, kind, set)),
            Arrival::Barred => {
                let dropped = when(!variant[kind].drops.is_empty(), " or be dropped");
                match there.starts_with(ALL_BUT)
                    && there.matches(ALL_BUT).count() > there.matches("(for").count()
                {
                    true => format!(
                        "It may end a move{dropped} only on {}.",
                        there.replace(ALL_BUT, "")
                    ),
                    false => format!("It may not end a move{dropped} on {there}."),
                }
            }
            Arrival::NoCapture => format!("It may not end a capture on {there}."),
            Arrival::Win => format!("{arrives} its side wins."),
            Arrival::DelayedWin => {
                format!("{arrives} its side wins if it is still there after the reply.")
            }
        })
    };
    places.into_iter().filter_map(tell).collect()
}

/// `it` opens each sentence.
pub fn matrix(cast: &Cast, kind: TypeId, it: &str) -> Vec<String> {
    let Some(CaptureRow { quiet, enemies, friends }) = &cast.variant[kind].captures else {
        return Vec::new();
    };
    let mut points = Vec::from_iter(meeting(cast, *quiet, None));
    for (side, entries) in [("enemy", enemies), ("friendly", friends)] {
        let mut met: IndexMap<Encounter, Vec<TypeId>> = IndexMap::new();
        cast.variant
            .type_ids()
            .zip(entries)
            .for_each(|(other, &entry)| met.entry(entry).or_default().push(other));
        for (entry, others) in met {
            let whom = cast.any_of(others).map(|names| a(&format!("{side} {names}")));
            points.extend(whom.and_then(|whom| meeting(cast, entry, Some(&whom))));
        }
    }
    points.into_iter().map(|point| format!("{it} {point}.")).collect()
}

/// What the mover does on meeting `whom`, or on a move that takes nothing.
fn meeting(cast: &Cast, entry: Encounter, whom: Option<&str>) -> Option<String> {
    let [act, acts] = match whom {
        Some(whom) => [format!("capture {whom}"), format!("captures {whom}")],
        None => ["move without capturing", "moves without capturing"].map(String::from),
    };
    Some(match entry {
        Encounter::Normal => return None,
        Encounter::Become(other) => format!("becomes {} when it {acts}", a(&cast.name(other))),
        Encounter::NoCaptureOrHop if whom.is_some() => {
            format!("may neither capture nor hop over {}", whom?)
        }
        Encounter::NoCapture | Encounter::NoCaptureOrHop => format!("may not {act}"),
        Encounter::NoHop => format!("may not hop over {}", whom?),
        Encounter::OnlyIfSafe => format!("may {act} only if it could not then be captured itself"),
        Encounter::Blast => format!("sets off a blast when it {acts}"),
        Encounter::Kamikaze => format!("leaves the board itself when it {acts}"),
        Encounter::OnlyUnmoved => format!("may capture {} only if that has not moved", whom?),
    })
}

pub fn blast(cast: &Cast, Blast { zone, mover_survives }: &Blast) -> Option<String> {
    let rows = cast.usage.on_board.iter().flat_map(|&kind| &cast.variant[kind].captures);
    rows.flat_map(CaptureRow::entries).find(|&entry| entry == Encounter::Blast)?;
    let immune = cast.any(|piece| piece.blast_immune).map(|names| {
        format!(" It spares {}, unless that is the piece that moved or its victim.", a(&names))
    });
    let mover = if *mover_survives { "survives" } else { "is removed too" };
    Some(format!(
        "A blast removes every piece of either side that is {} from where the move ends. The piece that set it off {mover}.{}",
        legs::zone(zone),
        immune.unwrap_or_default()
    ))
}
