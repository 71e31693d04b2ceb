use super::*;

const KNIGHT: &str = ":N:N:";
const KING: &str = "KisO2";
const PAWN: &str = "ifmnDfmWfceF";
const CHOICE: &str = "promoChoice=QRBN";

fn knight(xbetza: &str) -> String {
    chess_with(&[(KNIGHT, &format!(":N:{xbetza}:"))])
}

fn with(lines: &str) -> String {
    chess_with(&[(CHOICE, &format!("{CHOICE}\n{lines}"))])
}

fn joker(fields: &str) -> String {
    chess_with(&[("king:K:", &format!("joker:J:{fields}\nking:K:"))])
}

fn morph(table: &str) -> String {
    chess_with(&[("b1,g1\n", &format!("b1,g1\nmorph={table}\n"))])
}

/// For each rule that betza lacks: a definition, and text of the line that must be pointed at.
fn cases() -> Vec<(Rule, String, &'static str)> {
    use Rule::*;
    let pawn = |xbetza| chess_with(&[(PAWN, xbetza)]);
    let king = |xbetza| chess_with(&[(KING, xbetza)]);
    let choice = |lines| chess_with(&[(CHOICE, lines)]);
    vec![
        (SeveralVictims, knight("cafcafmW"), "knight"),
        (SeveralUnloads, knight("ucafucW"), "knight"),
        (HomeMove, knight("NiiD"), "knight"),
        (ZonedMove, with("move=N: W: *1"), "move"),
        (OncePerPiece, with("once=N: C"), "once"),
        (OncePerSide, with("oncePerSide=N: C"), "oncePerSide"),
        (Swap, with("swap=B: N"), "swap"),
        (HalfBoardRange, knight("NfmW*"), "knight"),
        (RoyalPrey, knight("NkR"), "knight"),
        (Cylinder, knight("oN"), "knight"),
        (OffBoard, knight("[F-foF-bF]"), "knight"),
        (Imitator, joker("I:joker:a3"), "joker"),
        (Relay, knight("NxaN"), "knight"),
        (CapturingRelay, knight("caxaW"), "knight"),
        (HugeTable, knight("aiaiaiaQ"), "knight"),
        (Brouhaha, with("brouhaha=d1"), "brouhaha"),
        (SafeLeap, with("safeLeap=1").replace(KING, "KimN"), "safeLeap"),
        (FastCastling, king("KispO2"), "king"),
        (MixedPartners, king("KisO3isjO2"), "king"),
        (AmbiguousCastling, king("KisO1"), "king"),
        (RoyalEnPassant, king("KifmnD"), "king"),
        (PathDependentRights, pawn("ifmnDfmW2fceF"), "pawn"),
        (AmbiguousEnPassant, pawn("ifmnDfmceF"), "pawn"),
        (UnusualRights, knight("nafW"), "knight"),
        (UnusualEnPassant, knight("ceB"), "knight"),
        (
            PromotionFromHand,
            choice("promoChoice=*Q").replace("queen:d1", "queen:d1:1"),
            "promoChoice",
        ),
        (OverlappingZones, with("promoZone=5"), "promoZone"),
        (ShogiPromotion, with("promoOffset=1"), "promoOffset"),
        (MorphChange, morph("Q"), "morph"),
        (MorphChoice, morph("1"), "morph"),
        (MorphBan, morph("!"), "morph"),
        (MorphWin, morph("#"), "morph"),
        (Race, with("goal=K: *8: race"), "goal"),
        (MatrixChange, with("captureMatrix=/.Q"), "captureMatrix"),
        (MatrixBan, with("captureMatrix=/.!"), "captureMatrix"),
        (Blast, with("captureMatrix=/.@\nblastZone=K"), "captureMatrix"),
        (Burn, with("spell=burn\ntrackPieces=2\nspellZone=K"), "spell"),
        (Kamikaze, with("captureMatrix=/.0"), "captureMatrix"),
        (Convert, with("capture=N: all: convert"), "capture"),
        (Reborn, with("capture=N: all: reborn"), "capture"),
        (BlastImmunity, with("captureMatrix=/.@\nblastImmune=P"), "blastImmune"),
        (Freeze, with("spell=freeze\ntrackPieces=2"), "spell"),
        (Protect, with("spell=protect\ntrackPieces=2"), "spell"),
        (Iron, with("iron=2"), "iron"),
        (Protected, with("protected=2"), "protected"),
        (FreeTrade, with("protected=2\nbridge=B"), "bridge"),
        (MustCapture, with("mustCapture=1"), "mustCapture"),
        (CounterStrike, with("counterStrike=2"), "counterStrike"),
        (AntiTrade, with("antiTrade=2"), "antiTrade"),
        (Drop, with("holdingsType=-1"), "holdingsType"),
        (DropEither, with("holdingsType=-1\npromoPair=N: Q\ndropEither=1"), "dropEither"),
        (NoDropMate, with("holdingsType=-1\nnoDropMate=P"), "noDropMate"),
        (Demotion, with("holdingsType=1\ndemote=1"), "demote"),
        (Gating, with("gate=N").replace("b1,g1", "b1,g1:1"), "gate"),
        (LooseConversion, with("conversion=3").replace(":B:B:", ":B:oBiW:"), "conversion"),
        (SuccessiveShuffles, with("shuffle=NB,NQ"), "shuffle"),
        (ShuffledCastling, with("shuffle=N!BRQK"), "shuffle"),
        (DisplacedCastling, with("shuffle=N!BRQK").replace(KING, "KsO2"), "king"),
        (UnevenShuffle, with("shuffle=!NQ").replace("b1,g1", "b1,a4"), "shuffle"),
        (OtherCheckmate, with("checkmate=loss"), "checkmate"),
        (NoRoyal, chess_with(&[("king:e1", "king:,e8")]), "king"),
        (SeveralRoyals, chess_with(&[("king:e1", "king:e1,e3")]), "king"),
        (DupleCheck, with("dupleCheck=1").replace("king:e1", "king:e1,e3"), "dupleCheck"),
        (AtomicCheck, with("captureMatrix=/.@\natomicCheck=1"), "atomicCheck"),
        (FacingKings, with("facingKings=0"), "facingKings"),
        (GiveCheck, with("giveCheck=0"), "giveCheck"),
        (RoyalPromotion, choice("promoChoice=QK"), "promoChoice"),
        (Succession, with("succession=5").replace(KING, "KdU"), "king"),
        (StalemateWins, with("stalemate=win"), "stalemate"),
        (StalemateLoses, with("stalemate=loss"), "stalemate"),
        (Baring, with("baring=0"), "baring"),
        (Vital, with("vital=Q"), "vital"),
        (PiecesLeft, with("piecesLeft=1: loss"), "piecesLeft"),
        (CheckLimit, with("checkLimit=3"), "checkLimit"),
        (PerpetualCheck, with("perpetualCheck=loss"), "perpetualCheck"),
        (RepetitionResult, with("repetitionResult=loss"), "repetitionResult"),
        (OtherRepetition, with("repetition=0"), "repetition"),
        (OtherMoveLimit, with("moveLimit=60"), "moveLimit"),
        (Undefined, with("tradeThreshold=1"), "tradeThreshold"),
    ]
}

#[test]
fn each_unenforced_rule_is_refused_by_name_at_its_line() {
    for (rule, source, line) in cases() {
        let Err(refusal) = betza(&source, false) else { panic!("{rule:?} is not refused") };
        let named = refusal.diagnostics.iter().find(|found| found.message.contains(rule.name()));
        let span = named.unwrap_or_else(|| panic!("{rule:?}: {refusal}")).span.unwrap();
        let start = source[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
        assert!(source[start..].starts_with(line), "{rule:?} points at {}", &source[start..]);

        let lenient = betza(&source, true);
        let is_listed =
            |preset: &Preset| preset.unenforced.iter().any(|name| name.contains(rule.name()));
        match rule.standing(Target::Betza) {
            Standing::LeftToPlayers => {
                assert!(lenient.as_ref().is_ok_and(is_listed), "{rule:?}: {lenient:?}")
            }
            _ => assert!(lenient.is_err(), "{rule:?}"),
        }
    }
}

#[test]
fn every_unenforced_rule_has_a_case() {
    let lacking = Rule::ALL.iter().filter(|rule| !rule.standing(Target::Betza).is_enforced());
    let covered: Vec<_> = cases().into_iter().map(|(rule, ..)| rule).collect();
    assert_eq!(lacking.copied().collect::<Vec<_>>(), covered);
}

#[test]
fn a_rule_that_cannot_come_into_play_does_not_count() {
    let harmless = [
        with("holdingsType=1"),
        joker("IoR:joker::2"),
        with("gate=Q"),
        chess_with(&[(PAWN, "fmWfcF"), (KNIGHT, ":N:ceB:")]),
        chess_with(&[(PAWN, "fmWfcF"), (KNIGHT, ":N:nnN:")]),
        chess_with(&[
            (KING, "KisO1"),
            ("rook:a1,h1", "rook:"),
            ("b1,g1", ""),
            ("c1,f1", ""),
            (":d1", ":"),
        ]),
    ];
    for source in harmless {
        assert_eq!(betza(&source, false).err(), None, "{source}");
    }
}

#[test]
fn a_jump_over_a_piece_is_not_mistaken_for_a_move_over_empty_squares() {
    let source = chess_with(&[(KING, "mKcafmKisO2"), (PAWN, "ifmnDfmWfceFfcafmW")]);
    assert_eq!(betza(&source, false).err(), None);
    assert!(betza(&chess_with(&[(KING, "KDisO2")]), true).is_err());
}

#[test]
fn check_stays_on_unless_a_threat_could_be_false() {
    let has_check =
        |source: String| !betza(&source, true).unwrap().code.pre_game.contains("checkrule");
    assert!(has_check(morph("Q")) && has_check(with("iron=2")) && has_check(knight("NmoR")));
    assert!(!has_check(morph("!")) && !has_check(with("iron=6")) && !has_check(knight("oR")));
}

#[test]
fn an_undefined_rule_is_refused_on_every_target() {
    let variant = read(&with("tradeThreshold=1"));
    for target in [None, Some(Target::Betza), Some(Target::Standalone)] {
        let refusal = build(&variant, &Options { target, ..Options::default() }).unwrap_err();
        assert!(refusal.to_string().contains("tradeThreshold"));
    }
    let lenient = betza(&with("tradeThreshold=1"), true).unwrap();
    assert!(lenient.notes()[0].message.contains("may refuse legal moves"));
}

#[test]
fn auto_keeps_the_include_only_where_it_is_known_to_enforce_every_rule() {
    let target = |text: &str| build(&read(text), &Options::default()).unwrap().target();
    let chess = with("");
    assert_eq!(target(&chess), Target::Betza);
    assert_eq!(target(include_str!("../../../fixtures/symmetric.txt")), Target::Betza);
    let doubtful = [
        with("hole::::d4"),
        with("promoZone=4"),
        chess.replace("KisO2", "KisjO2"),
        chess.replace("KisO2", "KimN"),
        chess.replace("N:N:", "N:mWmabW:"),
    ];
    for text in doubtful {
        assert!(betza(&text, false).is_ok(), "{text}");
        assert_eq!(target(&text), Target::Standalone, "{text}");
    }
}
