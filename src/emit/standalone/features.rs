//! Which rules can come into play. The templates leave out the code of all the others.

use serde::Serialize;

use super::codes::Man;
use super::plan::Plan;
use crate::model::{
    Arrival, Color, Encounter, Holdings, Leg, Morph, Passage, Path, PieceType, PromotionStyle,
    Range, RoyalLoss, Term, TermKind, TypeId, Wrap,
};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Features {
    /// The shortcuts cover every move, so there is no general search.
    pub direct: bool,
    pub initial: bool,
    pub home: bool,
    pub exempt: bool,
    pub conversion: bool,
    pub later_legs: bool,
    pub crossing: bool,
    pub jumping: bool,
    pub exact: bool,
    pub iso: bool,
    pub own_half: bool,
    pub cylinder: bool,
    pub torus: bool,
    pub wrap: bool,
    pub off_board: bool,
    /// A leg before the last captures.
    pub locust: bool,
    pub many_victims: bool,
    pub friend_captures: bool,
    pub unload: bool,
    /// A move that takes or puts a piece on another square must say so in its text.
    pub written_effects: bool,
    pub relay: bool,
    pub relay_chains: bool,
    pub borrow: bool,
    pub imitator: bool,
    pub copies: bool,
    pub anywhere: bool,
    pub succession: bool,
    pub castling: bool,
    pub file_castling: bool,
    pub fischer: bool,

    /// E.p. squares can be left, and used.
    pub ep: bool,
    pub ep_slides: bool,
    /// Leaving them can make a move illegal.
    pub ep_threats: bool,
    /// A royal can leave them and then really be taken.
    pub royal_ep_captures: bool,

    pub iron: bool,
    pub anti_trade: bool,
    pub counter_strike: bool,
    pub protected: bool,
    pub matrix: bool,
    pub hop_bans: bool,
    /// Some move is legal only if the mover cannot then be taken.
    pub guarded: bool,
    pub blast: bool,
    pub blaster_survives: bool,
    pub burn: bool,
    pub morph: bool,
    pub barred: bool,
    pub no_capture: bool,
    pub win: bool,
    pub delayed_win: bool,
    pub morph_choice: bool,
    pub zone: bool,
    pub shogi: bool,
    pub shogi_holdings: bool,

    pub hands: bool,
    /// Captured pieces go to a hand that matters.
    pub pockets: bool,
    /// A capture can fill the hand that an enemy's attack needs.
    pub hand_threats: bool,
    pub drops: bool,
    pub file_drops: bool,
    pub royal_drops: bool,
    pub gate: bool,
    pub waiting: bool,

    /// Each side has one royal throughout.
    pub lone_royal: bool,
    /// A side can have royals that it may lose.
    pub spare_royals: bool,
    /// A piece can become a royal.
    pub crowning: bool,
    pub baring: bool,
    pub repetition: bool,
    pub move_limit: bool,
}

fn inner(path: &Path) -> &[Leg] {
    &path[..path.len() - 1]
}

/// Whether one of the terms of `man` leaves e.p. squares, or copies moves that might.
pub fn leaves_or_copies(plan: &Plan, man: Man) -> bool {
    plan.terms(man).any(|(_, term)| term.copies() || term.legs().any(|leg| leg.leaves_ep))
}

/// Whether such a move can change its type too. A pawn's first double step mostly cannot.
fn may_change_in_passing(plan: &Plan, man: Man) -> bool {
    let (piece, squares) = (plan.piece(man), plan.squares.of(man));
    let promotes = |path: &Path| {
        plan.zone(man).is_some_and(|zone| {
            let steps = plan.steps(path, man.piece.color);
            squares.meets(zone) || !squares.reached(&steps, zone).is_empty()
        })
    };
    let passes = |path: &&Path| path.iter().any(|leg| leg.leaves_ep);
    piece.morph.is_some()
        || piece.captures.is_some()
        || plan
            .terms(man)
            .any(|(_, term)| term.copies() || plan.paths(term).filter(passes).any(promotes))
}

impl Features {
    pub fn of(plan: &Plan) -> Features {
        let mut has = Features::default();
        has.find_moves(plan);
        has.find_effects(plan);
        has.find_hands(plan);
        has.find_endings(plan);
        has.find_en_passant(plan);
        has
    }

    fn find_moves(&mut self, plan: &Plan) {
        let variant = plan.variant;
        let term = |test: &dyn Fn(&Term) -> bool| plan.pieces().flat_map(|p| &p.terms).any(test);
        let path = |test: &dyn Fn(&Path) -> bool| term(&|term| term.paths().iter().any(test));
        let leg = |test: &dyn Fn(&Leg) -> bool| path(&|path| path.iter().any(test));
        let count = |legs: &[Leg], test: fn(&&Leg) -> bool| legs.iter().filter(test).count();
        self.initial = term(&|term| term.initial);
        self.home = term(&|term| term.only_from.is_some());
        self.exempt = term(&|term| term.exempt);
        self.conversion = variant.conversion.is_some_and(|kind| plan.kinds.contains(&kind));
        self.later_legs = path(&|path| path.len() > 1);
        self.crossing = leg(&|leg| leg.passage != Passage::Free);
        self.jumping = leg(&|leg| leg.passage == Passage::Jumping);
        self.iso = leg(&|leg| leg.range == Range::SameAsSlide);
        self.exact = self.iso || leg(&|leg| matches!(leg.range, Range::Exactly(_)));
        self.own_half = leg(&|leg| matches!(leg.range, Range::OwnHalf { .. }));
        self.cylinder = leg(&|leg| leg.wrap == Wrap::Cylinder);
        self.torus = leg(&|leg| leg.wrap == Wrap::Torus);
        self.wrap = self.cylinder || self.torus;
        self.off_board = leg(&|leg| leg.ends.off_board);
        self.locust = path(&|path| inner(path).iter().any(|leg| leg.ends.captures()));
        self.many_victims = path(&|path| count(path, |leg| leg.ends.captures()) > 1);
        self.relay = path(&|path| inner(path).iter().any(|leg| leg.ends.relay));
        self.borrow = term(&|term| term.copies() && !term.paths().is_empty());
        self.imitator = plan.pieces().any(PieceType::imitates);
        self.copies = self.borrow || self.imitator;
        self.relay_chains = self.copies || path(&|path| count(path, |leg| leg.ends.relay) > 1);
        let succeeds =
            |&kind: &TypeId| variant[kind].terms.iter().any(|t| variant.is_succession(kind, t));
        self.succession = plan.kinds.iter().any(succeeds);
        self.anywhere = term(&|term| matches!(term.kind, TermKind::Anywhere(_)));
        self.unload = self.succession || leg(&|leg| leg.unloads);
        self.friend_captures = leg(&|leg| leg.ends.friend)
            || term(&|term| matches!(term.kind, TermKind::Anywhere(ends) if ends.friend));
        self.castling = plan.pieces().any(PieceType::castles);
        self.file_castling = term(
            &|term| matches!(&term.kind, TermKind::Castle(castle) if castle.directions.iter().any(|d| d.y != 0)),
        );
        self.fischer = self.castling && variant.castling.fischer.is_some();
    }

    fn find_effects(&mut self, plan: &Plan) {
        let variant = plan.variant;
        let entries =
            || plan.pieces().flat_map(|piece| &piece.captures).flat_map(|row| row.entries());
        let morphs = || plan.pieces().flat_map(|piece| &piece.morph);
        let arrivals = || morphs().flat_map(Morph::entries);
        self.iron = plan.pieces().any(|piece| piece.iron);
        self.anti_trade = plan.pieces().any(|piece| piece.anti_trade.is_some());
        self.counter_strike = plan.pieces().any(|piece| piece.counter_strike);
        self.protected = plan.pieces().any(|piece| piece.protected);
        self.matrix = entries().next().is_some();
        self.hop_bans =
            entries().any(|e| matches!(e, Encounter::NoHop | Encounter::NoCaptureOrHop));
        self.guarded = self.protected || entries().any(|entry| entry == Encounter::OnlyIfSafe);
        self.blast = entries().any(|entry| entry == Encounter::Blast);
        self.blaster_survives = variant.blast.mover_survives;
        self.burn =
            variant.burn.iter().flat_map(|burn| &burn.casters).any(|k| plan.kinds.contains(k));
        self.morph = morphs().next().is_some();
        self.barred = arrivals().any(|arrival| arrival == Arrival::Barred);
        self.no_capture = arrivals().any(|arrival| arrival == Arrival::NoCapture);
        self.win = arrivals().any(|arrival| arrival == Arrival::Win);
        self.delayed_win = arrivals().any(|arrival| arrival == Arrival::DelayedWin);
        self.morph_choice = arrivals().any(|arrival| matches!(arrival, Arrival::Choose(_)));
        self.zone = variant.promotion.zone > 0 && plan.pieces().any(|piece| piece.promotes);
        self.shogi = variant.promotion.style == PromotionStyle::Shogi;
        self.shogi_holdings = variant.holdings != Holdings::Gone;
    }

    fn find_hands(&mut self, plan: &Plan) {
        let (variant, held) = (plan.variant, &plan.usage.drawn_on);
        let dropped =
            || held.iter().map(|&kind| &variant[kind]).filter(|piece| !piece.drops.is_empty());
        self.hands = !held.is_empty();
        self.pockets = variant.holdings != Holdings::Gone
            && plan.pieces().any(|piece| held.contains(&piece.demoted));
        self.hand_threats = self.pockets && self.morph_choice;
        self.drops = dropped().next().is_some();
        self.file_drops = dropped().flat_map(|piece| &piece.drops).any(|rule| rule.one_per_file);
        self.royal_drops = dropped().any(|piece| piece.royal);
        self.gate = variant.gating.from_hand.iter().any(|kind| held.contains(kind));
        self.waiting =
            variant.setup.pieces.iter().any(|placed| !variant.is_playable(placed.square));
    }

    fn find_endings(&mut self, plan: &Plan) {
        let variant = plan.variant;
        let changes = |from_royal: bool| {
            let mut movers = plan.kinds.iter().filter(|&&kind| variant[kind].royal == from_royal);
            movers.any(|&kind| plan.targets.of(kind).any(|to| variant[to].royal != from_royal))
        };
        self.crowning = changes(false);
        let has_one = |color: Color| {
            let own = variant.setup.pieces.iter().filter(|placed| placed.piece.color == color);
            let royals: Vec<_> = own.filter(|placed| variant[placed.piece.kind].royal).collect();
            matches!(royals[..], [royal] if !plan.codes.waiting.contains(&royal.piece.kind))
        };
        // A royal that is taken ends the game, so only a hand that starts with one can bring more.
        let may_enter = |&kind: &TypeId| {
            let is_refilled = plan.pieces().any(|other| !other.royal && other.demoted == kind);
            variant[kind].royal && (variant[kind].hand != Default::default() || is_refilled)
        };
        let enters = plan.usage.drawn_on.iter().any(may_enter)
            || variant.holdings == Holdings::OwnersHand
                && plan.usage.drawn_on.iter().any(|&kind| variant[kind].royal);
        self.lone_royal =
            Color::BOTH.into_iter().all(has_one) && !(self.crowning || changes(true) || enters);
        self.royal_drops &= !self.lone_royal;
        let may_spare = |color| variant.royal_loss(color) == Some(RoyalLoss::Last);
        self.spare_royals = !self.lone_royal && Color::BOTH.into_iter().any(may_spare);
        self.baring = variant.types.iter().any(|piece| piece.baring);
        self.repetition = variant.ending.repetition.is_some();
        self.move_limit = variant.ending.move_limit.is_some();
    }

    fn find_en_passant(&mut self, plan: &Plan) {
        let variant = plan.variant;
        let paths = || plan.pieces().flat_map(|piece| &piece.terms).flat_map(Term::paths);
        let is_left = paths().flatten().any(|leg| leg.leaves_ep);
        let (relay, men) = (self.relay, plan.codes.men());
        let passers =
            || men.clone().filter(|&man| is_left && (relay || leaves_or_copies(plan, man)));
        let may_be_royal = |man: Man| {
            let is_crowned = plan.targets.of(man.piece.kind).any(|kind| variant[kind].royal);
            plan.piece(man).royal || is_crowned && (relay || may_change_in_passing(plan, man))
        };
        let by_royal = passers().any(may_be_royal);
        let is_guarded = |man| plan.piece(man).protected || plan.piece(man).captures.is_some();
        let by_guarded = self.guarded && passers().any(is_guarded);
        let captors = || paths().filter(|path| path.iter().any(|leg| leg.ends.en_passant));
        let does_more = |path: &Path| {
            let captures = path.iter().filter(|leg| leg.ends.captures()).count();
            self.blast || captures > 1 || path.iter().any(|leg| leg.unloads || leg.ends.relay)
        };
        let mut terms = plan.pieces().flat_map(|piece| &piece.terms);
        let leaps_to_it =
            terms.any(|t| matches!(t.kind, TermKind::Anywhere(ends) if ends.en_passant));
        let is_used = leaps_to_it || captors().next().is_some();
        let threatens =
            by_royal || is_used && (by_guarded || self.blast) || captors().any(does_more);
        self.ep = is_left && (by_royal || is_used);
        self.ep_threats = self.ep && threatens;
        self.royal_ep_captures = by_royal && !self.lone_royal;
        let lands_on_the_way = |path: &Path| {
            let slides = |leg: &Leg| leg.leaves_ep && leg.range.is_slide();
            path.iter().any(slides) || inner(path).iter().any(|leg| leg.leaves_ep)
        };
        self.ep_slides = self.ep && paths().any(lands_on_the_way);
    }

    /// The combinations that the templates test, beside the features themselves.
    pub fn combinations(&self) -> Vec<(&'static str, bool)> {
        let gating = self.gate || self.waiting;
        let removal = self.unload || self.blast || self.burn;
        vec![
            ("gating", gating),
            ("removal", removal),
            ("aftermath", gating || self.blast || self.burn),
            ("bans", self.iron || self.anti_trade || self.counter_strike || self.protected),
            ("choice", self.morph_choice || self.zone && !self.shogi),
            ("onward", self.locust || self.hop_bans || self.relay || self.ep_threats),
            ("pursuit", self.guarded || self.ep_threats),
            ("many_royals", !self.lone_royal),
            ("recircle", self.unload || self.spare_royals),
            ("own_losses", self.friend_captures || removal),
            ("always_wary", self.imitator || self.relay || self.hand_threats),
            ("doubt", self.hand_threats || self.ep_threats || self.counter_strike || self.crowning),
            ("any_legal", self.succession || self.ep && self.repetition),
            ("unordered_edits", self.many_victims),
            ("merging", self.ep || self.unload || self.conversion),
            ("reentry", self.drops || self.gate),
            ("quick_drops", self.drops && !self.burn),
            ("delicate", self.friend_captures || self.counter_strike),
        ]
    }

    /// The kinds of event that a trail can hold.
    pub fn events(&self) -> Vec<&'static str> {
        let events = [
            ("passed", self.ep),
            ("ep", self.ep),
            ("partner", self.castling),
            ("victim", self.locust),
            ("mark", self.unload),
            ("hop", self.hop_bans),
        ];
        events.into_iter().filter_map(|(name, occurs)| occurs.then_some(name)).collect()
    }
}
