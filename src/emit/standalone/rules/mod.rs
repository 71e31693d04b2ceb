//! One file for each rule that the runtime does not have by itself.

mod anti_trade;
mod anywhere;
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
mod drop_mate;
mod drops;
mod en_passant;
mod fast_castling;
mod first_moves;
mod gating;
mod hands;
mod home_moves;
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
mod privileges;
mod promotion;
mod ranges;
mod recapture;
mod relay;
mod safe_leap;
mod shuffle;
mod spare_royals;
mod spells;
mod succession;
mod unload;
mod vital;
mod winning_squares;

pub use castling::way_to_castle;
use indexmap::IndexMap;
pub use module::Module;
pub use safe_leap::is_leap;

use super::codes::Man;
use super::plan::Plan;
use super::shortcut::{Moves, Shortcut, Soundness};
use crate::emit::Rule;
use crate::model::Term;

/// The modules that enforce a rule of the table. The runtime enforces those that have none.
fn home(rule: Rule) -> &'static [Module] {
    use Rule::*;
    match rule {
        Ride | Hop | Bent | RoundTrip | FriendlyCapture | RoyalPrey | OffBoard | HugeTable
        | Holes | Checkmate | NoRoyal | RoyalPromotion | StalemateWins | StalemateLoses
        | Brouhaha | Repetition | OtherRepetition => &[],
        // It is refused, or left out.
        Undefined => &[],
        Leap => &[anywhere::MODULE],
        Lame => &[lame::MODULE],
        InitialMove | RoyalInitialMove => &[first_moves::MODULE],
        Locust | SeveralVictims => &[locust::MODULE],
        Unload | SeveralUnloads => &[unload::MODULE],
        HomeMove => &[home_moves::MODULE],
        HalfBoardRange => &[ranges::MODULE],
        Cylinder => &[cylinder::MODULE],
        Imitator => &[imitator::MODULE],
        Relay | CapturingRelay => &[relay::MODULE, borrow::MODULE],
        Castling | InsetCastling | MixedPartners | AmbiguousCastling | ShuffledCastling
        | DisplacedCastling => &[castling::MODULE],
        EnPassant | PromotingSpecialMove | RoyalEnPassant | PathDependentRights
        | AmbiguousEnPassant | UnusualRights | UnusualEnPassant => &[en_passant::MODULE],
        ZonePromotion | OverlappingZones | ShogiPromotion => &[promotion::MODULE],
        PromotionToCaptured | PromotionFromHand => &[hands::MODULE],
        MorphChange | MorphChoice | MorphBan => {
            &[morph::MODULE, privileges::MODULE, old_labels::MODULE]
        }
        MorphWin => &[winning_squares::MODULE],
        MatrixChange | MatrixBan => &[matrix::MODULE],
        Blast | BlastImmunity => &[blast::MODULE],
        Burn => &[burn::MODULE],
        Iron => &[iron::MODULE],
        Protected | FreeTrade => &[recapture::MODULE],
        CounterStrike => &[counter_strike::MODULE],
        AntiTrade => &[anti_trade::MODULE],
        Drop => &[drops::MODULE],
        Gating => &[gating::MODULE],
        Conversion | LooseConversion => &[conversion::MODULE],
        Shuffle | SuccessiveShuffles | UnevenShuffle => &[shuffle::MODULE],
        SeveralRoyals => &[spare_royals::MODULE],
        Succession => &[succession::MODULE],
        Freeze | Protect => &[spells::MODULE],
        Kamikaze => &[kamikaze::MODULE],
        FastCastling => &[fast_castling::MODULE],
        SafeLeap => &[safe_leap::MODULE],
        MustCapture => &[must_capture::MODULE],
        NoDropMate => &[drop_mate::MODULE],
        Demotion => &[demotion::MODULE],
        Vital => &[vital::MODULE],
        CheckLimit => &[check_limit::MODULE],
        Baring => &[baring::MODULE],
        MoveLimit | OtherMoveLimit => &[move_limit::MODULE],
    }
}

/// In the order of the table of rules, which is also that of their hooks at one point. House
/// rules come last.
pub fn all() -> Vec<&'static Module> {
    let homes = Rule::ALL.iter().flat_map(|&rule| home(rule)).chain([&house::MODULE]);
    IndexMap::<_, _>::from_iter(homes.map(|it| (it.template.name, it))).into_values().collect()
}

pub fn used_by(plan: &Plan) -> Vec<&'static Module> {
    all().into_iter().filter(|module| (module.is_used)(plan)).collect()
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
