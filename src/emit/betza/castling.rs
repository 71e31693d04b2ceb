//! The squares on which a castling partner may stand.

use std::collections::BTreeSet;

use super::roster::Roster;
use super::route::{Castling, Mover, Route, advance, leap};
use crate::emit::{Rule, Survey};
use crate::model::{Color, Ends, Leg, Piece, Square, Step};

/// One list serves every castling, so `jO` needs no mode of its own. `None` if nothing castles.
pub fn partners(roster: &Roster, movers: &[Mover], survey: &mut Survey) -> Option<Vec<Square>> {
    let castlings: Vec<_> = (movers.iter())
        .flat_map(|mover| mover.castlings.iter().map(move |castling| (mover, castling)))
        .map(|(mover, castling)| (mover, castling, candidates(roster, mover, castling)))
        .collect();
    let is_partner = |castling: &Castling, (color, square): (Color, Square)| {
        roster.variant.on_partner_file(color, &castling.castle, square)
            || fischer_partners(roster, color).any(|partner| partner == square)
    };
    let mut partners = BTreeSet::new();
    for (_, castling, met) in &castlings {
        partners.extend(met.iter().filter(|&&place| is_partner(castling, place)));
    }

    for (mover, castling, met) in &castlings {
        let mut listed = met.iter().filter(|place| partners.contains(*place)).peekable();
        let piece = &roster.variant[mover.kind];
        if listed.peek().is_some() && reads_like_another_move(roster, mover, castling) {
            survey.add_for(Rule::AmbiguousCastling, piece, castling.span);
        }
        if listed.any(|&place| !is_partner(castling, place)) {
            survey.add_for(Rule::MixedPartners, piece, castling.span);
        }
    }
    let mut partners: Vec<Square> = partners.into_iter().map(|(_, square)| square).collect();
    partners.sort_by_key(|square| (square.rank, square.file));
    (!castlings.is_empty()).then_some(partners)
}

/// Under a shuffle any unmoved piece of the partner's type will do, wherever it stands.
fn fischer_partners(roster: &Roster, color: Color) -> impl Iterator<Item = Square> {
    let partner =
        roster.variant.castling.fischer.map(|fischer| Piece { color, kind: fischer.partner });
    let pieces = roster.variant.setup.pieces.iter();
    pieces.filter(move |put| Some(put.piece) == partner).map(|put| put.square)
}

/// A shuffled king may pass its partner, which the include's castling cannot. So it also gets a
/// move that takes that friend on the way, and unloads it on the square before its own.
pub fn pass_partners(roster: &Roster, movers: &mut [Mover], survey: &mut Survey) {
    let variant = roster.variant;
    let Some(fischer) = variant.castling.fischer else { return };
    let Some(mover) = movers.iter_mut().find(|mover| mover.kind == roster.owner(fischer.king))
    else {
        return;
    };
    let empty = Ends::QUIET;
    let friend = Ends { friend: true, ..Ends::default() };
    for Castling { initial, castle, span } in mover.castlings.clone() {
        let (distance, mut passes) = (i16::from(castle.distance), BTreeSet::new());
        for color in Color::BOTH {
            let sideways = castle.directions.iter().filter(|direction| direction.y == 0);
            let signs: Vec<_> =
                sideways.map(|&direction| variant.castling.direction(color, direction).x).collect();
            // A lenient preset starts from the setup as written.
            let own = variant
                .setup
                .pieces
                .iter()
                .filter(|put| put.piece == Piece { color, kind: fischer.king });
            let kings: Vec<Square> = match initial {
                true => own.map(|put| put.square).collect(),
                false => variant.board.squares().collect(),
            };
            for king in kings {
                let beside =
                    fischer_partners(roster, color).filter(|square| square.rank == king.rank);
                let offsets = beside.map(|square| i16::from(square.file) - i16::from(king.file));
                for x in offsets.filter(|x| signs.contains(&x.signum())) {
                    if king.file != fischer.king_file[color] {
                        survey.add_for(Rule::DisplacedCastling, &variant[fischer.king], span);
                    }
                    passes
                        .extend((x.abs() < distance).then(|| Step { x, y: 0 }.for_color(color).x));
                }
            }
        }
        for x in passes {
            let along = |squares: i16| Step { x: x.signum() * squares, y: 0 };
            let mut legs = vec![leap(along(x.abs()), friend)];
            legs.extend((x.abs() + 1..distance).map(|_| leap(along(1), empty)));
            legs.push(Leg { unloads: true, ..leap(along(1), empty) });
            mover.routes.push(Route { initial, legs, span });
            mover.widened = true;
        }
    }
}

/// For each side, the squares of unmoved friends that lie in a direction of this castling.
fn candidates(roster: &Roster, mover: &Mover, castling: &Castling) -> BTreeSet<(Color, Square)> {
    let variant = roster.variant;
    let mut squares = BTreeSet::new();
    for color in Color::BOTH {
        let friends =
            variant.setup.pieces.iter().filter(|put| put.unmoved && put.piece.color == color);
        let friends: BTreeSet<Square> = friends.map(|put| put.square).collect();
        for origin in roster.origins(color, mover.kind, castling.initial) {
            for &direction in &castling.castle.directions {
                let step = variant.castling.direction(color, direction);
                let line =
                    std::iter::successors(Some(origin), |&at| variant.board.offset(at, step));
                let met = line.skip(1).filter(|square| friends.contains(square));
                squares.extend(met.map(|square| (color, square)));
            }
        }
    }
    squares
}

fn reads_like_another_move(roster: &Roster, mover: &Mover, castling: &Castling) -> bool {
    let variant = roster.variant;
    // Routes are White's, so Black's castling is turned back for the comparison.
    let as_white = |&direction: &Step| {
        Color::BOTH.map(|color| variant.castling.direction(color, direction).for_color(color))
    };
    let directions = castling.castle.directions.iter().flat_map(as_white);
    let distance = castling.castle.distance.into();
    let mut landings = directions.map(|step| advance(Step::default(), step, distance));
    landings.any(|landing| {
        mover.routes.iter().any(|route| {
            let ends = route.last().ends;
            (ends.empty || ends.friend || ends.en_passant)
                && route.reach(&variant.board, &landing.crossed()).contains(&landing)
        })
    })
}
