//! From a traced path to the moves that it gives: capture matrix, morph, zone promotion and
//! hands, in that order, and then any blast or burn, and the return of victims.

use super::fault::Fault;
use super::moves::{Move, Win};
use super::position::Position;
use super::returns;
use super::rulebook::Rulebook;
use super::trace::Trail;
use super::victims::{judge, traced_move};
use crate::model::{
    Arrival, Choice, Color, Encounter, Holdings, Piece, PromotionStyle, Square, TypeId,
};

/// Receives each move, with the rule that forbids it, if one does. It may take the move away.
pub type Sink<'a> = dyn FnMut(&mut Move, Option<Fault>) + 'a;

pub struct Resolver<'a, 's> {
    pub rules: &'a Rulebook<'a>,
    pub position: &'a Position,
    pub sink: &'a mut Sink<'s>,
}

impl Resolver<'_, '_> {
    pub fn resolve(&mut self, trail: &Trail, to: Square) {
        let variant = self.rules.variant;
        let mv = &mut traced_move(self.position, trail, to);
        let verdict = match (trail.fault, judge(variant, self.position, trail, mv)) {
            (Some(fault), _) | (None, Err(fault)) => return (self.sink)(mv, Some(fault)),
            (None, Ok(verdict)) => verdict,
        };
        (mv.must_be_safe, mv.manner.blasts) = (verdict.must_be_safe, verdict.blasts);
        (mv.manner.kamikaze, mv.manner.trades_freely) = (verdict.kamikaze, verdict.trades_freely);
        if verdict.returns {
            returns::note(variant, trail, mv);
        }
        // A mover that leaves the board makes no choice.
        let stays = !(verdict.kamikaze || verdict.blasts && !variant.blast.mover_survives);
        if let Encounter::Become(kind) = verdict.entry {
            (mv.becomes, mv.manner.by_matrix) = (kind, true);
        }
        let arrival = match trail.manner.exempt {
            true => Arrival::Nothing,
            false => variant.arrival(mv.arriving(), to),
        };
        match arrival {
            Arrival::Nothing
                if stays && (verdict.entry == Encounter::Normal || verdict.entry.returns()) =>
            {
                return self.zone(mv, trail);
            }
            Arrival::Barred => return (self.sink)(mv, Some(Fault::Barred)),
            Arrival::NoCapture if !trail.victims.is_empty() => {
                return (self.sink)(mv, Some(Fault::NoCaptureThere));
            }
            Arrival::Nothing | Arrival::NoCapture => {}
            Arrival::Become(kind) => (mv.becomes, mv.manner.by_morph) = (kind, true),
            Arrival::Choose(_) if !stays => {}
            Arrival::Choose(set) if variant.promotion.by_name.contains(&set) => {
                mv.manner.by_zone = true;
                return self.choose(mv, set, Fault::NoPromotion);
            }
            Arrival::Choose(set) => {
                mv.manner.by_morph = true;
                return self.choose(mv, set, Fault::NoChoice);
            }
            Arrival::Race if mv.mover.color == Color::White => mv.win = Some(Win::UnlessEqualled),
            Arrival::Win | Arrival::Race => mv.win = Some(Win::AtOnce),
            Arrival::DelayedWin => mv.win = Some(Win::AfterReply),
        }
        self.land(mv, None);
    }

    fn zone(&mut self, mv: &mut Move, trail: &Trail) {
        let variant = self.rules.variant;
        let kind = &variant[mv.mover.kind];
        let inside = |square| {
            kind.promotes && variant.board.depth(mv.mover.color, square) <= variant.promotion.zone
        };
        let (starts, ends) = (inside(trail.from), inside(mv.to));
        let may_promote = match (variant.promotion.style, variant.holdings) {
            (PromotionStyle::Chess, _) if ends => {
                mv.manner.by_zone = true;
                return self.choose(mv, 0, Fault::NoPromotion);
            }
            (PromotionStyle::Chess, _) => false,
            (_, Holdings::Gone) if starts => trail.victims.contains(&mv.to),
            (PromotionStyle::Shogi, _) => starts || ends,
        };
        let Some(becomes) = kind.promoted.filter(|_| may_promote) else {
            return self.land(mv, None);
        };
        self.land(&mut mv.clone(), None);
        (mv.becomes, mv.manner.by_zone) = (becomes, true);
        self.land(mv, None);
    }

    /// One move for each available choice of a set.
    fn choose(&mut self, mv: &mut Move, set: usize, if_none: Fault) {
        let variant = self.rules.variant;
        let depth = variant.board.depth(mv.mover.color, mv.to);
        let mut any_available = false;
        for &choice in variant.promotion.sets[set].iter().filter(|c| c.allowed_at(depth)) {
            let Some(kind) = variant.chosen(mv.becomes, choice) else { continue };
            let chosen = &mut self.chosen(mv, kind, choice);
            if choice.from_hand && self.position.hand(chosen.arriving()) == 0 {
                (self.sink)(chosen, Some(Fault::NotInHand(kind)));
            } else {
                any_available = true;
                self.land(chosen, None);
            }
        }
        if !any_available {
            self.land(mv, Some(if_none));
        }
    }

    fn chosen(&self, mv: &Move, kind: TypeId, choice: Choice) -> Move {
        let variant = self.rules.variant;
        let mut chosen = Move { becomes: kind, ..mv.clone() };
        let only_by_star =
            variant.holdings == Holdings::OtherHand || variant.gating.from_hand.contains(&kind);
        if kind != mv.becomes && (choice.from_hand || !only_by_star) {
            let is_held = self.position.hand(chosen.arriving()) > 0;
            chosen.from_hand.extend((is_held && !choice.keeps_count).then_some(kind));
            chosen.to_hand = (variant.holdings == Holdings::OwnersHand).then_some(mv.becomes);
        }
        chosen
    }

    #[inline]
    pub fn land(&mut self, mv: &mut Move, fault: Option<Fault>) {
        if mv.manner.blasts || mv.manner.kamikaze || self.rules.variant.burn.is_some() {
            self.ignite(mv);
        }
        if !mv.returns.is_empty() {
            returns::put_back(self.rules, self.position, mv);
        }
        (self.sink)(mv, fault);
    }

    /// Lets a blast, a kamikaze capture or a spell act on the mover's arrival.
    fn ignite(&self, mv: &mut Move) {
        let variant = self.rules.variant;
        let (color, to) = (mv.mover.color, mv.to);
        let playable = |step| variant.board.offset(to, step).filter(|&s| self.rules.is_playable(s));
        if mv.manner.blasts {
            for square in variant.blast.zone.iter().filter_map(|s| playable(s.for_color(color))) {
                let is_victim = mv.unloaded.iter().any(|&(_, target)| target == square);
                let piece = mv.after(self.position, square);
                if is_victim || piece.is_some_and(|piece| !variant[piece.kind].blast_immune) {
                    mv.remove(self.position, square);
                }
            }
        }
        if mv.manner.kamikaze || mv.manner.blasts && !variant.blast.mover_survives {
            mv.remove(self.position, to);
        }
        if let Some(burn) = &variant.burn {
            let casts = |piece: Piece| piece.color != color && burn.casters.contains(&piece.kind);
            let mut around = burn.zone.iter().filter_map(|step| playable(-step.for_color(!color)));
            if around.any(|square| mv.after(self.position, square).is_some_and(casts)) {
                mv.manner.burns = true;
                mv.remove(self.position, to);
            }
        }
        mv.win = mv.win.filter(|_| mv.survives());
    }
}
