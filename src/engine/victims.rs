//! What a traced move does to the other pieces, and which captures are forbidden.

use super::fault::{Fault, TermId};
use super::moves::{Move, Squares, Unloaded};
use super::position::Position;
use super::spells::protector;
use super::trace::Trail;
use super::trades;
use crate::model::{Encounter, Square, Variant};

/// The move of `trail` with its captures, unloading and castling, before any change of type.
#[inline]
pub fn traced_move(position: &Position, trail: &Trail, to: Square) -> Move {
    let mut mv = Move::plain(trail.mover.piece, Some(trail.from), to);
    (mv.opening, mv.privilege, mv.manner) = (trail.opening, trail.privilege, trail.manner);
    mv.manner.hops = !trail.hopped.is_empty();
    for &square in trail.ep_squares.iter().filter(|&&square| square != to) {
        mv.ep_squares.push(square);
    }
    if let Some(partner) = trail.partner {
        mv.partner = Some(partner.from);
        mv.edits.extend((partner.from != to).then_some((partner.from, None)));
        mv.edits.push((partner.to, position.piece_at(partner.from)));
    }
    if trail.victims.is_empty() {
        return mv;
    }
    let unloaded = unloaded(position, trail, to);
    for victim in distinct_victims(trail) {
        if unloaded.iter().all(|&(source, _)| source != victim) {
            mv.taken.extend(position.piece_at(victim).map(|piece| (victim, piece)));
        }
        mv.edits.extend((victim != to).then_some((victim, None)));
    }
    for (source, target) in unloaded {
        mv.remove(position, target);
        mv.edits.push((target, position.piece_at(source)));
        mv.unloaded.push((source, target));
    }
    mv
}

fn distinct_victims(trail: &Trail) -> Squares {
    let mut victims = Squares::new();
    for &victim in &trail.victims {
        if !victims.contains(&victim) {
            victims.push(victim);
        }
    }
    victims
}

/// Each victim that is put back: where it stood, and where it goes.
fn unloaded(position: &Position, trail: &Trail, to: Square) -> Unloaded {
    let mut unloaded = Unloaded::new();
    for &(mark, earlier) in trail.marks.iter().filter(|&&(mark, _)| mark != to) {
        let (before, since) = trail.victims.split_at(earlier);
        let is_friend =
            |square| position.piece_at(square).is_some_and(|p| p.color == trail.mover.piece.color);
        // `dau` puts the friend straight back, which is how a move hops over friends only.
        let put_back = before.last().filter(|&&last| last == mark && is_friend(last));
        let on_destination = trail.victims.iter().find(|&&victim| victim == to);
        let mut candidates =
            put_back.into_iter().chain(on_destination).chain(since).chain(before.last());
        let victim = candidates.find(|&&victim| unloaded.iter().all(|&(used, _)| used != victim));
        unloaded.extend(victim.map(|&victim| (victim, mark)));
    }
    unloaded
}

/// What the capture matrix makes of a move.
#[derive(Default)]
pub struct Verdict {
    /// The entry of the destination's victim or, if that square had none, of the final victim.
    pub entry: Encounter,
    pub blasts: bool,
    pub kamikaze: bool,
    /// Some victim is converted or reborn.
    pub returns: bool,
    pub must_be_safe: bool,
    pub trades_freely: bool,
}

/// Looks at every piece that the move takes or hops over.
pub fn judge(
    variant: &Variant,
    position: &Position,
    trail: &Trail,
    mv: &Move,
) -> Result<Verdict, Fault> {
    let to = mv.to;
    let misses = |&(kind, term): &TermId| {
        variant[kind].terms[term]
            .only_to
            .as_ref()
            .is_some_and(|zone| !zone.squares[mv.mover.color].contains(to))
    };
    if let Some(fault) = trail
        .bound
        .filter(misses)
        .map(Fault::OnlyTo)
        .or_else(|| partner_fault(variant, position, trail, to))
    {
        return Err(fault);
    }
    let (mover, own) = (trail.mover.piece, &variant[trail.mover.piece.kind]);
    let entry = |other| match trail.manner.exempt {
        true => Encounter::Normal,
        false => variant.encounter(mover, other),
    };
    for piece in trail.hopped.iter().filter_map(|&square| position.piece_at(square)) {
        if matches!(entry(Some(piece)), Encounter::NoHop | Encounter::NoCaptureOrHop) {
            return Err(Fault::HopBanned(piece));
        }
    }
    let deciding =
        if trail.victims.contains(&to) { Some(to) } else { trail.victims.last().copied() };
    let deciding = deciding.and_then(|square| position.piece_at(square));
    let mut verdict = Verdict { entry: entry(deciding), ..Verdict::default() };
    let mut meet = |other| match entry(other) {
        Encounter::NoCapture | Encounter::NoCaptureOrHop => Err(Fault::Banned(other)),
        met => {
            verdict.blasts |= met == Encounter::Blast;
            verdict.kamikaze |= met == Encounter::Kamikaze;
            verdict.returns |= met.returns();
            verdict.must_be_safe |= met == Encounter::OnlyIfSafe;
            Ok(met)
        }
    };
    if trail.victims.is_empty() {
        meet(None)?;
    }
    let (mut trades_protected, mut trades_freely) = (false, false);
    for &square in &trail.victims {
        let Some(victim) = position.at(square) else { continue };
        let (piece, other) = (victim.piece, &variant[victim.piece.kind]);
        if other.iron {
            return Err(Fault::Iron(piece));
        } else if own.anti_trade.is_some() && own.anti_trade == other.anti_trade {
            return Err(Fault::AntiTrade(piece));
        } else if piece.color != mover.color && position.memory.immune.contains(&piece.kind) {
            return Err(Fault::CounterStrike(piece));
        } else if piece.color != mover.color
            && let Some(caster) = protector(variant, position, (square, piece.color))
        {
            return Err(Fault::Sheltered(square, caster));
        } else if meet(Some(piece))? == Encounter::OnlyUnmoved && !victim.unmoved {
            return Err(Fault::VictimMoved(square));
        }
        if own.protected && other.protected {
            let is_free = trades::is_free(variant, mv, square);
            trades_protected |= !is_free;
            trades_freely |= is_free;
        }
    }
    verdict.trades_freely = trades_freely;
    verdict.must_be_safe |= trades_protected;
    Ok(verdict)
}

/// What is wrong with the piece on `to`, if the trail is a swap.
fn partner_fault(
    variant: &Variant,
    position: &Position,
    trail: &Trail,
    to: Square,
) -> Option<Fault> {
    let (partners, other) =
        (variant.privilege(trail.privilege?).partners.as_ref()?, position.at(to)?);
    match partners.contains(&other.piece.kind) {
        true => (!other.unmoved).then_some(Fault::VictimMoved(to)),
        false => Some(Fault::Banned(Some(other.piece))),
    }
}
