//! What each parameter puts in the model. In chess the types are P, N, B, R, Q and K.

use super::*;
use crate::model::{
    BlackShuffle, ByColor, ChoiceTarget, Condition, Fischer, Holdings, PieceType, RoyalLoss,
    Spread, Step, Verdict,
};

/// The choice sets, with type numbers in place of IDs.
fn sets(variant: &Variant) -> String {
    let sets = variant.promotion.sets.iter().map(|set| {
        let choices = set.iter().map(|choice| {
            let sign = if choice.from_hand {
                "*"
            } else if choice.not_on_last_rank {
                "!"
            } else {
                ""
            };
            let depth = choice.max_depth.map(|depth| format!("<={depth}")).unwrap_or_default();
            match choice.target {
                ChoiceTarget::Type(kind) => format!("{sign}{}{depth}", kind.number()),
                ChoiceTarget::Promoted => "+".into(),
            }
        });
        choices.collect::<Vec<_>>().join(" ")
    });
    sets.collect::<Vec<_>>().join("/")
}

fn marked(variant: &Variant, mark: fn(&PieceType) -> bool) -> Vec<usize> {
    variant.type_ids().filter(|&kind| mark(&variant[kind])).map(TypeId::number).collect()
}

#[test]
fn the_defaults_are_those_of_chess() {
    let variant = chess_with("");
    assert_eq!(
        (sets(&variant).as_str(), variant.promotion.zone, variant.holdings),
        ("5 2 4 3", 1, Holdings::Gone)
    );
    assert_eq!(
        (marked(&variant, |piece| piece.royal), marked(&variant, |piece| piece.promotes)),
        (vec![6], vec![1])
    );
    let ending = |condition| (variant.endings.count(condition), variant.endings.verdict(condition));
    assert_eq!(ending(Condition::Repetition), (Some(3), Some(Verdict::Draw)));
    assert_eq!(ending(Condition::MoveLimit), (Some(100), Some(Verdict::Draw)));
    assert_eq!(ending(Condition::Stalemate).1, Some(Verdict::Draw));
}

#[test]
fn choices_carry_their_signs_and_depths() {
    assert_eq!(sets(&chess_with("promoChoice=!P*N*B*R2*Q1")), "!1 *2 *3 *4<=2 *5<=1");
    assert_eq!(
        sets(&variant(&format!("{}morph=2", CHESS.replace("QRBN", "Q, R/*B//+")))),
        "5 4/*3//+"
    );
    assert_eq!(sets(&chess_with("promoChoice=Q2XQ2")), "5<=2");
    assert_eq!(sets(&chess_with("promoChoice=")), "2 3 4 5");
}

#[test]
fn the_longest_id_wins_and_offers_every_type_that_has_it() {
    let with = |choices: &str| {
        sets(&variant(&format!(
            "royal=0\npromoChoice={choices}\nb:B:B::\nn:N:N::\na:BN:BN::\nc:B:F::\nt:+P:K::\nr:R2:R::"
        )))
    };
    assert_eq!(
        [with("BN"), with("B,N"), with("+P"), with("R2B2")],
        ["3", "1 4 2", "5", "6 1<=2 4<=2"]
    );
}

#[test]
fn the_offset_promotes_and_only_minus_one_demotes() {
    let shogi = chess_with("promoOffset=4\nmaxPromote=2\nholdingsType=-1");
    let promoted: Vec<_> =
        shogi.types.iter().map(|piece| piece.promoted.map(TypeId::number)).collect();
    assert_eq!(promoted, [Some(5), Some(6), None, None, None, None]);
    let demoted = |variant: &Variant| -> Vec<_> {
        variant.types.iter().map(|piece| piece.demoted.number()).collect()
    };
    assert_eq!(demoted(&shogi), [1, 2, 3, 4, 1, 2]);
    assert_eq!(demoted(&chess_with("promoOffset=4\nholdingsType=-2")), [1, 2, 3, 4, 5, 6]);
    assert_eq!(marked(&shogi, |piece| piece.drops.len() == 1).len(), 6);
    assert_eq!(marked(&chess_with("holdingsType=1"), |piece| piece.drops.is_empty()).len(), 6);
}

#[test]
fn marks_add_up_by_number_or_id() {
    let variant = chess_with(
        "royal=KQ\nroyal=2\niron=1\niron=3\nprotected=4\ncounterStrike=5\nbaring=0\nantiTrade=2\nantiTrade=3",
    );
    assert_eq!(marked(&variant, |piece| piece.royal), [2, 5, 6]);
    assert_eq!(marked(&variant, |piece| piece.iron), [1, 3]);
    assert_eq!(marked(&variant, |piece| piece.protected), [4]);
    assert_eq!(marked(&variant, |piece| piece.counter_strike), [5]);
    assert_eq!(marked(&variant, |piece| piece.baring), [1, 3, 4]);
    assert_eq!(marked(&variant, |piece| piece.anti_trade.is_some()), [2, 3]);
}

#[test]
fn anti_trade_below_a_piece_line_names_that_pieces_group() {
    let variant =
        variant(&format!("rook::::\nantiTrade=1\nqueen::::\nantiTrade=5\nlion::::\n{KING}"));
    assert_eq!(
        variant.types.iter().map(|piece| piece.anti_trade).collect::<Vec<_>>(),
        [Some(1), Some(1), None, None]
    );
}

#[test]
fn endings_follow_their_parameters() {
    let Variant { royal_loss, endings, successor, .. } = variant(&format!(
        "extinction=1\nstalemate=win\nrepetition=0\nmoveLimit=60\nsuccession=5\n{}",
        CHESS.replace("KisO2", "KdU")
    ));
    assert_eq!(royal_loss, ByColor { white: RoyalLoss::Last, black: RoyalLoss::Any });
    assert_eq!(endings.verdict(Condition::Stalemate), Some(Verdict::Win));
    assert_eq!(
        [Condition::Repetition, Condition::MoveLimit].map(|ending| endings.count(ending)),
        [None, Some(60)]
    );
    assert_eq!(successor, Some(kind(5)));
}

#[test]
fn a_shuffle_lists_groups_and_may_bring_fischer_castling() {
    let variant = chess_with("shuffle=Q:N,K!BR");
    let shuffle = variant.shuffle.unwrap();
    let first = vec![(kind(2), Spread::Mirrored), (kind(5), Spread::Anywhere)];
    let second =
        vec![(kind(3), Spread::Shades), (kind(4), Spread::Anywhere), (kind(6), Spread::Anywhere)];
    assert_eq!((shuffle.groups, shuffle.black), (vec![first, second], BlackShuffle::Mirror));
    let fischer =
        Fischer { king: kind(6), partner: kind(4), king_file: ByColor { white: 4, black: 4 } };
    assert_eq!(variant.castling.fischer, Some(fischer));
    assert_eq!(chess_with("shuffle=N!BQ").castling.fischer, None);
}

#[test]
fn conversion_takes_a_number_or_an_id_and_needs_a_pair_with_both_kinds_of_move() {
    let text = |value: &str, moves: &str, squares: &str| {
        format!("conversion={value}\nbishop::{moves}::{squares}\n{KING}")
    };
    for value in ["1", "B"] {
        assert_eq!(variant(&text(value, "BiW", "c1,g1")).conversion, Some(kind(1)));
    }
    for (moves, squares) in [("B", "c1,g1"), ("iW", "c1,g1"), ("BiW", "c1"), ("BiW", "c1,g1,,a8")] {
        assert!(codes(&text("1", moves, squares)).contains(&"bad-conversion"), "{moves} {squares}");
    }
}

#[test]
fn zones_are_sets_of_leaps() {
    let variant = chess_with(
        "spell=burn\ntrackPieces=2\ntrackedTypes=2\nspellZone=fWfW\ncaptureMatrix=.@\natomicCapture=0",
    );
    let burn = variant.burn.unwrap();
    assert_eq!((burn.casters, burn.zone), ([kind(2), kind(3)].into(), vec![Step { x: 0, y: 1 }]));
    assert_eq!((variant.blast.zone.len(), variant.blast.mover_survives), (8, true));
}

#[test]
fn a_rule_that_nobody_has_defined_is_recorded_by_name() {
    for (lines, name) in [
        ("tradeThreshold=1", "tradeThreshold"),
        ("contageous=5", "contageous"),
        ("spell=charm", "the spell `charm`"),
        ("royal=-5", "a negative `royal`"),
        ("captureMatrix=@\nblastZone=R", "a `blastZone` that is more than plain leaps"),
    ] {
        assert_eq!(
            chess_with(lines).undefined.iter().map(|rule| &rule.name).collect::<Vec<_>>(),
            [name]
        );
    }
}

#[test]
fn stalemate_is_the_result_for_the_side_that_stalemates() {
    let cases = [
        ("draw", "draw"),
        ("Win", "win"),
        ("loss", "loss"),
        ("lose", "loss"),
        ("loses", "loss"),
        ("wins", "win"),
    ];
    for (word, result) in cases {
        let endings = chess_with(&format!("stalemate={word}")).endings;
        assert_eq!(
            endings.verdict(Condition::Stalemate).map(Verdict::word),
            Some(result),
            "{word}"
        );
    }
}
