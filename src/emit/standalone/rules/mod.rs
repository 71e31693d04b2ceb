//! One file for each rule that the runtime does not have by itself.

mod anti_trade;
mod anywhere;
mod atomic_check;
mod baring;
mod blast;
mod borrow;
mod burn;
mod castling;
mod check_limit;
mod conversion;
mod counter_strike;
mod cylinder;
mod demotion;
mod drop_either;
mod drop_mate;
mod drops;
mod duple_check;
mod en_passant;
mod facing_kings;
mod fast_castling;
mod fatal_loss;
mod first_moves;
mod gating;
mod give_check;
mod hands;
mod house;
mod imitator;
mod iron;
mod kamikaze;
mod lame;
mod locust;
mod matrix;
mod module;
mod morph;
mod move_limit;
mod must_capture;
mod old_labels;
mod perpetual_check;
mod privileges;
mod promotion;
mod race;
mod ranges;
mod rebirth;
mod recapture;
mod relay;
mod returns;
mod safe_leap;
mod shuffle;
mod spare_royals;
mod spells;
mod succession;
mod unload;
mod vital;
mod winning_squares;
mod zones;

pub use castling::way_to_castle;
use indexmap::IndexMap;
pub use module::Module;
pub use privileges::privilege_of;
pub use safe_leap::is_leap;
pub use zones::zones_of;

use super::codes::Man;
use super::plan::Plan;
use super::shortcut::{Moves, Shortcut, Soundness};
use crate::model::Term;
use crate::rule::Rule;

/// The modules that a rule in play needs.
fn home(rule: Rule) -> &'static [Module] {
    use Rule::*;
    match rule {
        // The runtime has these.
        Leap | Ride | Hop | Screen | Bent | RoundTrip | FriendlyCapture | RoyalPrey | OffBoard
        | Holes | Brouhaha | Check | Checkmate | Stalemate | StalemateWins | StalemateLoses
        | OtherCheckmate | RepetitionResult | Repetition => &[],
        // These only come with another rule, which has the module.
        Lame | InitialMove | RoyalInitialMove | Relay | InsetCastling | EnPassant
        | PromotionFromHand | Morph | Goal | BlastImmunity | Protected | FreeTrade
        | GateFromHand | PiecesLeft => &[],
        // These name limits of the include.
        SeveralVictims | SeveralUnloads | HalfBoardRange | CapturingRelay | HugeTable
        | MixedPartners | AmbiguousCastling | PromotingSpecialMove | RoyalEnPassant
        | PathDependentRights | AmbiguousEnPassant | UnusualRights | UnusualEnPassant
        | PromotionToCaptured | OverlappingZones | ShogiPromotion | LooseConversion
        | SuccessiveShuffles | ShuffledCastling | DisplacedCastling | UnevenShuffle | NoRoyal
        | SeveralRoyals | RoyalPromotion | OtherRepetition | OtherMoveLimit => &[],
        // It is refused, or left out.
        Undefined => &[],
        Anywhere => &[anywhere::MODULE],
        Crossing => &[lame::MODULE],
        Unmoved => &[first_moves::MODULE],
        Locust => &[locust::MODULE],
        Unload => &[unload::MODULE],
        HomeMove | ZonedMove => &[zones::MODULE],
        OncePerPiece | OncePerSide | Swap => &[privileges::MODULE],
        VariableRange => &[ranges::MODULE],
        Cylinder => &[cylinder::MODULE],
        Imitator => &[imitator::MODULE],
        RelayedMove => &[relay::MODULE],
        BorrowedMove => &[borrow::MODULE],
        SafeLeap => &[safe_leap::MODULE],
        Castling => &[castling::MODULE],
        FastCastling => &[fast_castling::MODULE],
        PassingCapture => &[en_passant::MODULE],
        ZonePromotion => &[promotion::MODULE],
        Hands => &[hands::MODULE],
        MorphChange | MorphChoice | MorphBan => &[morph::MODULE],
        LinkedTwins => &[old_labels::MODULE],
        MorphWin => &[morph::MODULE, winning_squares::MODULE],
        Race => &[race::MODULE],
        MatrixChange | MatrixBan => &[matrix::MODULE],
        Blast => &[matrix::MODULE, blast::MODULE],
        Burn => &[burn::MODULE],
        Kamikaze => &[matrix::MODULE, kamikaze::MODULE],
        Convert => &[fatal_loss::MODULE, returns::MODULE],
        Reborn => &[fatal_loss::MODULE, returns::MODULE, rebirth::MODULE],
        Freeze | Protect => &[spells::MODULE],
        Iron => &[iron::MODULE],
        GuardedCapture => &[recapture::MODULE],
        MustCapture => &[must_capture::MODULE],
        CounterStrike => &[counter_strike::MODULE],
        AntiTrade => &[anti_trade::MODULE],
        Drop => &[drops::MODULE],
        DropEither => &[drop_either::MODULE],
        NoDropMate => &[drop_mate::MODULE],
        Demotion => &[demotion::MODULE],
        Gating => &[gating::MODULE],
        Conversion => &[conversion::MODULE],
        Shuffle => &[shuffle::MODULE],
        SpareRoyals => &[spare_royals::MODULE],
        DupleCheck => &[duple_check::MODULE],
        AtomicCheck => &[fatal_loss::MODULE, atomic_check::MODULE],
        FacingKings => &[facing_kings::MODULE],
        GiveCheck => &[give_check::MODULE],
        Succession => &[unload::MODULE, succession::MODULE],
        Baring => &[baring::MODULE],
        Vital | LastPiece => &[vital::MODULE],
        CheckLimit => &[check_limit::MODULE],
        PerpetualCheck => &[perpetual_check::MODULE],
        MoveLimit => &[move_limit::MODULE],
    }
}

/// Every module, in the order of the table of rules. House rules come last.
#[cfg(test)]
pub fn all() -> Vec<&'static Module> {
    distinct(Rule::ALL.iter().flat_map(|&rule| home(rule)).chain(house::MODULES))
}

pub fn used_by(plan: &Plan) -> Vec<&'static Module> {
    distinct(plan.rules().flat_map(home).chain(house::used_by(plan)))
}

fn distinct(modules: impl Iterator<Item = &'static Module>) -> Vec<&'static Module> {
    IndexMap::<_, _>::from_iter(modules.map(|module| (module.template.name, module)))
        .into_values()
        .collect()
}

/// How far all of `modules` allow a shortcut, for a piece or for one of its terms.
pub fn soundness(
    plan: &Plan,
    modules: &[&Module],
    shortcut: Shortcut,
    man: Man,
    term: Option<&Term>,
) -> Soundness {
    let answers = modules.iter().map(|module| (module.allows)(plan, shortcut, Moves { man, term }));
    answers.fold(Soundness::Sound, Soundness::and)
}
