//! The descriptors. Their order is that of `check`, of the manual's table and of a preset's sections.

use std::sync::LazyLock;

use super::Aim::*;
use super::Descriptor;
use super::Standing::*;
use super::Value::{self, Count, Pieces};
use super::descriptor::{part, rule};
use crate::engine::{freezer, protector};
use crate::model::{
    Arrival, Color, Condition, Encounter, OnceFor, Passage, Prey, Privilege, Range, RoyalLoss,
    Switch, TermKind, Verdict, Wrap, Zone,
};

macro_rules! rules {
    ($($rule:ident: $descriptor:expr,)*) => {
        /// A kind of rule that a definition can state.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            pub const ALL: &[Rule] = &[$(Rule::$rule,)*];

            pub fn descriptor(self) -> &'static Descriptor {
                static TABLE: LazyLock<Vec<Descriptor>> = LazyLock::new(|| vec![$($descriptor,)*]);
                &TABLE[self as usize]
            }
        }
    };
}

const NO_PIECE_ENTERS: &str = "the include has no move that brings a piece onto the board";
const ONE_VICTIM: &str = "the include removes at most one piece away from the destination";
const MOVER_STAYS: &str = "the include never removes the piece that moves";
const BY_SQUARES: &str = "the include tells such a move by its two squares alone";

rules! {
    // Moves
    Leap: rule("leaps", Enforced)
        .for_term(|_, term| term.anywhere().is_some() || term.legs().any(|leg| !leg.range.is_slide())),
    Anywhere: part("leaps to any square").when(|scope| scope.any_term(|term| term.anywhere().is_some())),
    Ride: rule("slides and rides", Enforced).for_term(|_, term| term.legs().any(|leg| leg.range.is_slide())),
    Hop: rule("hops", Enforced)
        .for_term(|_, term| term.legs().any(|leg| leg.ends.hop || leg.passage == Passage::Jumping)),
    Screen: part("hops over a screen").when(|scope| scope.any_leg(|leg| leg.ends.hop))
        .exercised("hops", |_, mv| mv.manner.hops),
    Lame: rule("lame leaps", Enforced).for_term(|_, term| term.legs().any(|leg| leg.passage == Passage::Lame)),
    Crossing: part("leaps that ask what they cross").when(|scope| scope.any_leg(|leg| leg.passage != Passage::Free)),
    Bent: rule("bent moves", Enforced)
        .for_term(|_, term| term.paths().iter().any(|path| path.iter().any(|leg| leg.step != path[0].step))),
    InitialMove: rule("initial moves (`i`)", Enforced).for_term(|_, term| term.is_initial_move())
        .exercised("initial moves", |_, mv| mv.manner.initial && mv.partner.is_none()),
    RoyalInitialMove: rule("no initial move for a royal in check", Assumed)
        .for_term(|piece, term| piece.royal && term.is_initial_move()),
    Unmoved: part("moves for unmoved pieces").when(|scope| scope.any_term(|term| term.initial)),
    RoundTrip: rule("moves that cross or end on their starting square", Assumed).for_term(|_, term| term.may_return()),
    Locust: rule("locust captures", Enforced).for_term(|_, term| term.inner_legs().any(|leg| leg.ends.captures()))
        .exercised("locust captures", |_, mv| mv.takes_on_its_way()),
    FriendlyCapture: rule("captures of friends (`d`)", Enforced).for_term(|_, term| term.ends().any(|ends| ends.friend)),
    Unload: rule("unloading (`u`)", Enforced).for_term(|_, term| term.legs().any(|leg| leg.unloads))
        .exercised("unloading", |_, mv| !mv.unloaded.is_empty()),
    SeveralVictims: rule("more than one victim off the destination", Impossible(ONE_VICTIM)),
    SeveralUnloads: rule("more than one unloaded piece", Impossible("the include puts down at most one piece in a move")),
    HomeMove: rule("moves from any starting square, moved or not (`ii`)", LeftToPlayers)
        .for_term(|_, term| term.only_from.as_ref().is_some_and(Zone::is_home)),
    ZonedMove: rule("moves only from or to certain squares (`move`)", LeftToPlayers)
        .for_term(|_, term| term.only_to.is_some() || term.only_from.as_ref().is_some_and(|zone| !zone.is_home()))
        .exercised("moves from or to certain squares", |_, mv| mv.manner.zoned).aim(Advance),
    OncePerPiece: rule("moves that each piece may make once (`once`)", LeftToPlayers).hides_state()
        .at(|scope, kind| scope.privilege(kind, |privilege| privilege.once_for == OnceFor::EachPiece))
        .exercised("moves that a piece has once", |game, mv| game.uses_up(mv, |privilege| privilege.once_for == OnceFor::EachPiece)),
    OncePerSide: rule("moves that each side may make once (`oncePerSide`)", LeftToPlayers).hides_state()
        .at(|scope, kind| scope.privilege(kind, Privilege::is_shared_move))
        .exercised("moves that a side has once", |game, mv| game.uses_up(mv, Privilege::is_shared_move)),
    Swap: rule("a swap of unmoved pieces, once a side (`swap`)", LeftToPlayers).hides_state()
        .at(|scope, kind| scope.privilege(kind, |privilege| privilege.partners.is_some()))
        .exercised("swaps", |game, mv| game.uses_up(mv, |privilege| privilege.partners.is_some())),
    HalfBoardRange: rule("a range that depends on the rank (`*`)", LeftToPlayers),
    VariableRange: part("ranges that vary")
        .when(|scope| scope.any_leg(|leg| matches!(leg.range, Range::OwnHalf { .. } | Range::SameAsSlide))),
    RoyalPrey: rule("captures of royals only, or of all but royals (`k`, `ck`)", LeftToPlayers)
        .for_term(|_, term| term.ends().any(|ends| matches!(ends.enemy, Prey::Royal | Prey::NonRoyal))),
    Cylinder: rule("cylinder and torus moves (`o`)", LeftToPlayers)
        .for_term(|_, term| term.legs().any(|leg| leg.wrap != Wrap::None))
        .exercised("cylinder moves", |_, mv| mv.manner.wraps),
    OffBoard: rule("legs that step off the board (`o`)", Impossible("the include ends a move at the edge"))
        .for_term(|_, term| term.legs().any(|leg| leg.ends.off_board)),
    Imitator: rule("imitators (`I`)", LeftToPlayers).hides_state()
        .for_term(|_, term| matches!(term.kind, TermKind::Imitate(_)))
        .exercised("imitation", |_, mv| mv.manner.imitated),
    Relay: rule("relayed and borrowed moves (`x`)", LeftToPlayers).hides_state()
        .for_term(|_, term| term.legs().any(|leg| leg.ends.relay)),
    RelayedMove: part("relayed moves").for_term(|_, term| term.inner_legs().any(|leg| leg.ends.relay))
        .exercised("relayed moves", |_, mv| mv.manner.relayed),
    BorrowedMove: part("borrowed moves").for_term(|_, term| term.copies() && !term.paths().is_empty())
        .exercised("borrowed moves", |_, mv| mv.manner.borrowed),
    CapturingRelay: rule("a relay (`x`) after a capture",
        Impossible("the include captures only along the path of the piece that moves")),
    HugeTable: rule("moves with very many paths", Impossible("their table would be too long to paste or to run")),
    Holes: rule("holes", Assumed).stated_by("hole").when(|scope| !scope.variant.board.holes.is_empty()),
    Brouhaha: rule("`brouhaha` squares", LeftToPlayers).stated_by("brouhaha").voids_threats()
        .when(|scope| !scope.variant.brouhaha.is_empty())
        .exercised("brouhaha squares", |game, mv| mv.from.is_some_and(|from| game.variant().brouhaha.contains(&from))),
    SafeLeap: rule("a safe way for a royal's leap (`safeLeap`)", LeftToPlayers)
        .extension("safeLeap", Value::Switch(Switch::SafeLeap))
        .for_piece(|scope, kind| scope.variant.has(Switch::SafeLeap) && scope.has(Rule::Unmoved)
            && scope.variant[kind].royal && scope.terms(kind).any(|term| term.is_initial_move() || term.copies()))
        .idle("no royal has an initial leap", "give it one with `i`, as in `KimN`")
        .exercised("safe leaps", |_, mv| mv.manner.leap.is_some()).aim(StayHome),

    // Castling
    Castling: rule("castling", Enforced).for_term(|_, term| term.castle().is_some())
        .exercised("castling", |_, mv| mv.partner.is_some()).aim(StayHome),
    InsetCastling: rule("castling with a piece inside the edge (`jO`)", Assumed)
        .for_term(|_, term| term.castle().is_some_and(|castle| castle.inset > 0)),
    FastCastling: rule("fast castling (`pO`)",
        Impossible("the include castles only over empty squares, with the partner beside the king"))
        .for_term(|_, term| term.castle().is_some_and(|castle| castle.fast))
        .exercised("fast castling", |_, mv| mv.partner.is_some() && mv.manner.fast_castling).aim(StayHome),
    MixedPartners: rule("castlings with different partners", LeftToPlayers),
    AmbiguousCastling: rule("castling that reads like another move", Impossible(BY_SQUARES)),

    // En passant
    EnPassant: rule("en passant", Enforced).for_term(|_, term| term.legs().any(|leg| leg.ends.en_passant)),
    PassingCapture: part("e.p. rights that can be used").when(|scope| scope.takes_in_passing())
        .exercised("en passant", |_, mv| mv.manner.en_passant).aim(Advance),
    PromotingSpecialMove: rule("promotion by a move that castles, or that creates or uses e.p. rights",
        Risky("the include of 2020 may refuse such a move")),
    RoyalEnPassant: rule("a royal that leaves e.p. squares", LeftToPlayers).hides_state(),
    PathDependentRights: rule("e.p. rights that depend on the path taken", LeftToPlayers).hides_state(),
    AmbiguousEnPassant: rule("a move that creates or uses e.p. rights and reads like another move", Impossible(BY_SQUARES)),
    UnusualRights: rule("e.p. squares left by anything but one straight leap of 2 to 4 squares",
        Impossible("the include would not see them, and would refuse the capture")),
    UnusualEnPassant: rule("e.p. capture by a slide, before the last leg, of a spare royal or with other side effects",
        Impossible("the include captures e.p. only by a plain last leap")),

    // Changes of type
    ZonePromotion: rule("zone promotion, with deferral and depth", Enforced).listed_by_include()
        .when(|scope| scope.variant.promotion.zone > 0 && scope.pieces().any(|piece| piece.promotes))
        .exercised("promotion", |_, mv| mv.manner.by_zone && mv.changes_type()).aim(Advance),
    Hands: part("hands that a move draws on").when(|scope| !scope.usage.drawn_on.is_empty()),
    PromotionToCaptured: rule("promotion only to captured pieces (`*X`)", Enforced),
    PromotionFromHand: rule("promotion from a hand (`*X`) that is not just the captured pieces", LeftToPlayers)
        .listed_by_include().hides_state().when(|scope| scope.chooses_from_hand())
        .exercised("choices from the hand", |_, mv| mv.changes_type() && mv.from_hand.contains(&mv.becomes)).aim(Advance),
    OverlappingZones: rule("promotion zones that overlap", LeftToPlayers),
    ShogiPromotion: rule("shogi promotion (`promoOffset`)", LeftToPlayers),
    MorphChange: rule("a `morph` that changes the type", LeftToPlayers)
        .for_arrival(|arrival| matches!(arrival, Arrival::Become(_))),
    MorphChoice: rule("a `morph` with a choice", LeftToPlayers).hides_state().voids_threats()
        .for_arrival(|arrival| matches!(arrival, Arrival::Choose(_))),
    Morph: part("changes by a morph").when(|scope| scope.has(Rule::MorphChange) || scope.has(Rule::MorphChoice))
        .exercised("morphs", |_, mv| mv.manner.by_morph && mv.changes_type()).aim(Advance),
    LinkedTwins: part("twins that turn into one another").when(|scope| !scope.variant.promotion.linked_twins.is_empty()),
    MorphBan: rule("squares barred by a `morph`", LeftToPlayers).voids_threats()
        .for_arrival(|arrival| matches!(arrival, Arrival::Barred | Arrival::NoCapture)),
    MorphWin: rule("winning squares of a `morph`", LeftToPlayers).voids_threats()
        .for_arrival(Arrival::is_goal)
        .exercised("winning squares", |_, mv| mv.win.is_some()).aim(Advance),
    Goal: part("a win on a square").when(|scope| scope.has(Rule::MorphWin)).ends(Condition::WinningSquare, Advance),
    Race: rule("a goal that Black may equal (`race`)", LeftToPlayers).for_arrival(|arrival| arrival == Arrival::Race)
        .ends(Condition::DeadHeat, Advance),

    // Captures
    MatrixChange: rule("type changes in the `captureMatrix`", LeftToPlayers).stated_by("captureMatrix").stated_by("capture")
        .for_encounter(|entry| matches!(entry, Encounter::Become(_)))
        .exercised("changes by the capture matrix", |_, mv| mv.manner.by_matrix),
    MatrixBan: rule("bans in the `captureMatrix`", LeftToPlayers).stated_by("captureMatrix").stated_by("capture").stated_by("noHop")
        .hides_state().voids_threats()
        .for_encounter(Encounter::may_forbid),
    Blast: rule("blasts in the `captureMatrix`", Impossible(ONE_VICTIM)).stated_by("captureMatrix").stated_by("capture")
        .for_encounter(|entry| entry == Encounter::Blast).exercised("blasts", |_, mv| mv.manner.blasts),
    Burn: rule("burning (`spell=burn`)", Impossible(MOVER_STAYS)).stated_by("spell")
        .when(|scope| scope.kinds().any(|kind| scope.casts(&scope.variant.burn, kind)))
        .exercised("burning", |_, mv| mv.manner.burns),
    Kamikaze: rule("kamikaze captures (`0`) in the `captureMatrix`", Impossible(MOVER_STAYS)).stated_by("captureMatrix").stated_by("capture")
        .for_encounter(|entry| entry == Encounter::Kamikaze).exercised("kamikaze captures", |_, mv| mv.manner.kamikaze),
    Convert: rule("victims that change sides (`convert`)", Impossible(NO_PIECE_ENTERS)).stated_by("capture")
        .for_encounter(|entry| entry == Encounter::Convert)
        .exercised("converted victims", |_, mv| mv.brings_back(Encounter::Convert)),
    Reborn: rule("victims that are `reborn`", Impossible(NO_PIECE_ENTERS)).stated_by("capture")
        .for_encounter(|entry| entry == Encounter::Reborn)
        .exercised("reborn victims", |_, mv| mv.brings_back(Encounter::Reborn)),
    BlastImmunity: rule("`blastImmune` pieces", Impossible(ONE_VICTIM))
        .extension("blastImmune", Pieces(|piece| piece.blast_immune, |piece| piece.blast_immune = true))
        .for_piece(|scope, kind| scope.variant[kind].blast_immune && scope.has(Rule::Blast))
        .idle("nothing causes a blast", "add a line such as `capture=all: all: blast`"),
    Freeze: rule("freezing (`spell=freeze`)", LeftToPlayers).stated_by("spell").voids_threats()
        .for_piece(|scope, kind| scope.casts(&scope.variant.freeze, kind))
        .exercised("freezing", |game, mv| freezer(game.variant(), game.position(), (mv.to, mv.mover.color)).is_some()),
    Protect: rule("protection (`spell=protect`)", LeftToPlayers).stated_by("spell").voids_threats()
        .for_piece(|scope, kind| scope.casts(&scope.variant.protect, kind))
        .exercised("protection", |game, mv| protector(game.variant(), game.position(), (mv.to, mv.mover.color)).is_some()),
    Iron: rule("`iron` pieces", LeftToPlayers).parameter("iron", Pieces(|piece| piece.iron, |piece| piece.iron = true))
        .for_piece(|scope, kind| scope.variant[kind].iron),
    Protected: rule("`protected` pieces", LeftToPlayers)
        .parameter("protected", Pieces(|piece| piece.protected, |piece| piece.protected = true))
        .for_piece(|scope, kind| scope.variant[kind].protected),
    GuardedCapture: part("captures that must be safe")
        .for_piece(|scope, kind| scope.variant[kind].protected || scope.encounters(kind).any(|entry| entry == Encounter::OnlyIfSafe))
        .exercised("captures that must be safe", |_, mv| mv.must_be_safe),
    FreeTrade: rule("exceptions to `protected` (`adjacentTrade`, `bridge`)", LeftToPlayers)
        .extension("bridge", Pieces(|piece| piece.bridge, |piece| piece.bridge = true))
        .extension("adjacentTrade", Value::Switch(Switch::AdjacentTrade))
        .for_piece(|scope, kind| scope.variant[kind].bridge && scope.has(Rule::Protected)
            || scope.variant[kind].protected && scope.variant.has(Switch::AdjacentTrade))
        .idle("no type is `protected`", "name the types in `protected=`")
        .exercised("exceptions to `protected`", |_, mv| mv.manner.trades_freely),
    MustCapture: rule("compulsory captures (`mustCapture`)", LeftToPlayers)
        .extension("mustCapture", Value::Switch(Switch::MustCapture)).when(|scope| scope.variant.has(Switch::MustCapture))
        .exercised("forced captures", |game, mv| game.variant().has(Switch::MustCapture) && mv.takes_enemy()),
    CounterStrike: rule("`counterStrike`", LeftToPlayers).hides_state()
        .parameter("counterStrike", Pieces(|piece| piece.counter_strike, |piece| piece.counter_strike = true))
        .for_piece(|scope, kind| scope.variant[kind].counter_strike)
        .exercised("counter-strike", |game, mv| mv.taken.iter().any(|(_, piece)| game.variant()[piece.kind].counter_strike)),
    AntiTrade: rule("`antiTrade`", LeftToPlayers).stated_by("antiTrade")
        .for_piece(|scope, kind| scope.variant[kind].anti_trade.is_some()),

    // Hands
    Drop: rule("drops from the hand", Impossible(NO_PIECE_ENTERS))
        .at(|scope, kind| scope.is_dropped(kind).then(|| scope.variant[kind].drops[0].span))
        .exercised("drops", |_, mv| mv.from.is_none()),
    DropEither: rule("drops with either face up (`dropEither`)", Impossible(NO_PIECE_ENTERS))
        .extension("dropEither", Value::Switch(Switch::DropEither))
        .for_piece(|scope, kind| scope.is_dropped(kind) && scope.variant.drop_faces(kind).count() > 1)
        .idle("no piece that can be dropped has a second face", "add `holdingsType=-1` and a `promoPair` line")
        .exercised("drops with the other face up", |_, mv| mv.from.is_none() && !mv.from_hand.contains(&mv.mover.kind)),
    NoDropMate: rule("no mate by a drop (`noDropMate`)", Impossible(NO_PIECE_ENTERS))
        .extension("noDropMate", Pieces(|piece| piece.no_drop_mate, |piece| piece.no_drop_mate = true))
        .for_piece(|scope, kind| scope.variant[kind].no_drop_mate && scope.is_dropped(kind) && scope.has(Rule::Check))
        .idle("no such piece can be dropped to give check", "add `holdingsType=-1`, or `@` to its move")
        .exercised("drops that may check but not mate",
            |game, mv| mv.from.is_none() && game.variant()[mv.mover.kind].no_drop_mate && game.gives_check(mv)),
    Demotion: rule("promoted pieces that go to a hand as what they were (`demote`)",
        Impossible("the include would not offer such a piece for promotion"))
        .extension("demote", Value::Switch(Switch::Demote)).when(|scope| !scope.variant.marks(&scope.usage).is_empty())
        .exercised("demotion", |game, mv| game.demotes(mv)).aim(Advance),
    Gating: rule("gating (`gate`, `autoGate`)", Impossible(NO_PIECE_ENTERS)).stated_by("gate").stated_by("autoGate")
        .when(|scope| scope.has(Rule::GateFromHand) || scope.variant.gating.waiting_ranks)
        .exercised("gating", |_, mv| mv.manner.gates),
    GateFromHand: part("gating from the hand").stated_by("gate")
        .when(|scope| scope.variant.gating.from_hand.iter().any(|kind| scope.usage.in_hand.contains(kind)))
        .idle("no such piece is ever in hand", "give it a count in the sixth field of its line, as in `:1`"),

    // The opening
    Conversion: rule("`conversion`", Flawed("the include refuses a forbidden first move, but may still highlight it"))
        .listed_by_include().for_piece(|scope, kind| scope.variant.conversion == Some(kind))
        .exercised("conversion", |_, mv| mv.opening.is_some()),
    LooseConversion: rule("`conversion` of a type with unenforced moves", LeftToPlayers).hides_state().voids_threats(),
    Shuffle: rule("one `shuffle`", Enforced).listed_by_include().when(|scope| {
        let shuffled = scope.variant.shuffled_types();
        scope.variant.setup.pieces.iter().any(|placed| shuffled.contains(&placed.piece.kind))
    }),
    SuccessiveShuffles: rule("one `shuffle` after another", LeftToPlayers),
    ShuffledCastling: rule("a `shuffle` of the castling pieces (Fischer castling)", LeftToPlayers),
    DisplacedCastling: rule("Fischer castling from more than one file",
        Impossible("the include moves a castling king a fixed distance")),
    UnevenShuffle: rule("a `shuffle` whose shades or symmetry the written setup lacks", LeftToPlayers),

    // Check and the endings
    Check: part("check").reached("check", |game| game.in_check())
        .when(|scope| Color::BOTH.into_iter().any(|color| scope.variant.royal_loss(color).is_some())),
    Checkmate: rule("check, mate and stalemate with one royal a side", Enforced).listed_by_include()
        .when(|scope| scope.has(Rule::Check)).ends(Condition::Checkmate, Hunt),
    OtherCheckmate: rule("`checkmate` as a draw or a loss", LeftToPlayers).voids_threats().decides()
        .extension("checkmate", Value::Verdict(Condition::Checkmate))
        .when(|scope| scope.has(Rule::Check) && scope.variant.endings.is_unusual(Condition::Checkmate))
        .idle("there is no royal to mate", "name one in `royal=`"),
    NoRoyal: rule("a side with no royal", LeftToPlayers),
    SeveralRoyals: rule("a side with several royals", LeftToPlayers),
    SpareRoyals: part("royals that a side may lose")
        .when(|scope| scope.either_side(Some(RoyalLoss::Last)) && !scope.has_lone_royals()),
    DupleCheck: rule("check on all royals at once (`dupleCheck`)", LeftToPlayers)
        .extension("dupleCheck", Value::Switch(Switch::DupleCheck))
        .when(|scope| scope.variant.has(Switch::DupleCheck) && scope.has(Rule::SpareRoyals))
        .idle("no side has a royal to spare", "give a side two royals, of which `extinction` lets it lose one")
        .reached("duple check", |game| game.in_duple_check()).aim(Hunt),
    AtomicCheck: rule("check as in Atomic Chess (`atomicCheck`)", Impossible(ONE_VICTIM))
        .extension("atomicCheck", Value::Switch(Switch::AtomicCheck))
        .when(|scope| scope.variant.has(Switch::AtomicCheck) && scope.has(Rule::Check) && scope.has(Rule::Blast))
        .idle("the game does not have both blasts and a royal", "add `capture=all: all: blast` or `royal=`")
        .exercised("blasts that remove a royal",
            |game, mv| mv.manner.blasts && mv.taken.iter().any(|(_, piece)| game.variant()[piece.kind].royal)).aim(Hunt),
    FacingKings: rule("royals that may not face each other (`facingKings`)", LeftToPlayers)
        .extension("facingKings", Value::Switch(Switch::NoFacing))
        .when(|scope| scope.variant.has(Switch::NoFacing) && !scope.either_side(None))
        .idle("a side starts with no royal", "name a piece of each side in `royal=`")
        .reached("royals that may not face", |game| game.forbids_facing()),
    GiveCheck: rule("a ban on giving check (`giveCheck`)", LeftToPlayers)
        .extension("giveCheck", Value::Switch(Switch::NoChecks))
        .when(|scope| scope.variant.has(Switch::NoChecks) && scope.has(Rule::Check))
        .idle("there is no royal to check", "name one in `royal=`")
        .reached("checks that may not be given", |game| game.forbids_checking()),
    RoyalPromotion: rule("promotion to or from a royal", LeftToPlayers),
    Succession: rule("`succession`", LeftToPlayers)
        .at(|scope, kind| Some(scope.terms(kind).find(|term| scope.variant.is_succession(kind, term))?.span))
        .exercised("succession", |_, mv| mv.manner.succession).aim(Hunt),
    Stalemate: part("stalemate").parameter("stalemate", Value::Verdict(Condition::Stalemate))
        .when(|_| true).ends(Condition::Stalemate, Hunt),
    StalemateWins: rule("`stalemate` as a win", LeftToPlayers).stated_by("stalemate")
        .when(|scope| scope.variant.endings.verdict(Condition::Stalemate) == Some(Verdict::Win)),
    StalemateLoses: rule("`stalemate` as a loss", LeftToPlayers).stated_by("stalemate")
        .when(|scope| scope.variant.endings.verdict(Condition::Stalemate) == Some(Verdict::Loss)),
    Baring: rule("`baring`", LeftToPlayers).parameter("baring", Pieces(|piece| piece.baring, |piece| piece.baring = true))
        .when(|scope| scope.variant.endings.has(Condition::Baring)).ends(Condition::Baring, Hunt),
    Vital: rule("`vital` pieces", LeftToPlayers).extension("vital", Pieces(|piece| piece.vital, |piece| piece.vital = true))
        .for_piece(|scope, kind| scope.is_vital(kind))
        .idle("no side starts with such a piece", "name pieces of the setup").ends(Condition::Extinction, Hunt),
    LastPiece: part("a side with no piece").ends(Condition::PiecesLeft, Hunt)
        .when(|scope| scope.either_side(None) || scope.is_open || scope.changes_royalty(true)
            || scope.variant.setup.pieces.iter().any(|put| scope.variant[put.piece.kind].royal && !scope.variant.is_playable(put.square))
            || scope.variant.endings.count(Condition::PiecesLeft) > Some(0)),
    PiecesLeft: rule("a result for the last pieces (`piecesLeft`)", LeftToPlayers).decides()
        .extension("piecesLeft", Value::Ending(Condition::PiecesLeft))
        .when(|scope| scope.has(Rule::LastPiece) && scope.variant.sources.of("piecesLeft").is_some())
        .idle("each side keeps its royal to the end", "count the royal too, as in `piecesLeft=1: loss`, or add `royal=0`"),
    CheckLimit: rule("a win by checks (`checkLimit`)", LeftToPlayers).hides_state()
        .extension("checkLimit", Count(Condition::CheckLimit))
        .when(|scope| scope.variant.endings.has(Condition::CheckLimit) && scope.has(Rule::Check))
        .idle("there is no royal to check", "name one in `royal=`").ends(Condition::CheckLimit, Hunt),
    PerpetualCheck: rule("a loss for perpetual check (`perpetualCheck`)", LeftToPlayers).hides_state()
        .extension("perpetualCheck", Value::Verdict(Condition::PerpetualCheck))
        .when(|scope| scope.variant.endings.has(Condition::PerpetualCheck) && scope.has(Rule::Check) && scope.has(Rule::Repetition))
        .idle("it needs a royal to check and a limit on repetition", "remove `royal=0` or `repetition=0`")
        .ends(Condition::PerpetualCheck, KeepChecking),
    // It is read before `repetition=0` can remove the ending.
    RepetitionResult: rule("a winner by repetition (`repetitionResult`)", LeftToPlayers).hides_state().decides()
        .extension("repetitionResult", Value::Verdict(Condition::Repetition))
        .when(|scope| scope.variant.endings.verdict(Condition::Repetition).is_some_and(|verdict| verdict != Verdict::Draw))
        .idle("repetition does not end the game", "remove `repetition=0`"),
    Repetition: rule("a draw by threefold repetition", Flawed("the include ignores castling rights")).listed_by_include()
        .extension("repetition", Count(Condition::Repetition))
        .when(|scope| scope.variant.endings.has(Condition::Repetition)).ends(Condition::Repetition, Repeat),
    OtherRepetition: rule("a `repetition` limit other than 3", LeftToPlayers),
    MoveLimit: rule("a draw after 100 half-moves without progress", Enforced).listed_by_include()
        .extension("moveLimit", Count(Condition::MoveLimit))
        .when(|scope| scope.variant.endings.has(Condition::MoveLimit)).ends(Condition::MoveLimit, Idle),
    OtherMoveLimit: rule("a `moveLimit` other than 100", LeftToPlayers),

    Undefined: Descriptor { standalone: LeftToPlayers, ..rule("a rule with no known definition", LeftToPlayers) },
}
