//! The expected sentences are worked out from docs/language.md, and where it matters the engine
//! is asked whether they are true.

mod truth;

use super::explain;
use crate::engine::Game;
use crate::input::load;
use crate::model::Variant;

const KING: &str = "king:K:K:king:e1";
const MODERN: &str = include_str!("../../fixtures/modern-recipe.txt");

fn variant(text: &str) -> Variant {
    let reading = load(text.as_bytes(), None).reading;
    reading.variant.unwrap_or_else(|| panic!("{text}\n{:#?}", reading.diagnostics))
}

fn told(text: &str) -> String {
    explain(&variant(text), text).to_markdown()
}

#[track_caller]
fn assert_tells(lines: &str, sentences: &[&str]) {
    let plain = if lines.contains("maxPromote") { "" } else { "maxPromote=0\n" };
    let told = told(&format!("{plain}{lines}\n{KING}"));
    for sentence in sentences {
        assert!(told.contains(sentence), "{lines}\nlacks: {sentence}\n{told}");
    }
}

#[test]
fn moves_are_told_by_distance_and_direction() {
    for (xbetza, sentence) in [
        ("RB", "move or capture any number of squares in any direction."),
        (
            "fFvW",
            "move or capture one square straight forward, straight back or diagonally forward.",
        ),
        ("cR4", "capture up to four squares orthogonally."),
        ("ffN", "move or capture by a knight's leap going two forward and one sideways."),
        ("DD", "move or capture by any number of two-square leaps in one line orthogonally."),
        ("nA", "move or capture two squares diagonally, if the square between is empty."),
        ("udF", "swap places with a friendly piece one square away diagonally."),
        (
            "cpR",
            "go any number of squares orthogonally to a piece, which it hops over; then any number of squares straight on to capture an enemy.",
        ),
        (
            "mafsW",
            "go one square orthogonally to an empty square; then one square at 45 degrees to either side to",
        ),
        (
            "dafuW",
            "go one square orthogonally to a friendly piece, which it hops over; then one square straight on to an empty square or to capture an enemy.",
        ),
        (
            "(paf)6cB",
            "go any number of squares diagonally to a piece, which it hops over, up to six times in one line; then any number of squares straight on to capture an enemy.",
        ),
        ("zB", "move or capture along a zigzag: one square diagonally, up to seven times"),
        ("qK", "move or capture along a circle: one square in any direction, up to"),
        ("(af)7aW", "make the moves of several stages that XBetza writes as (af)7aW."),
    ] {
        assert_tells(&format!("x:X:{xbetza}:x:d3"), &[&format!("- It may {sentence}")]);
    }
}

#[test]
fn a_miscounted_column_of_the_matrix_reads_differently_and_as_the_engine_plays_it() {
    let pieces = "rook:R:R:rook:a1\nqueen:Q:Q:queen:h1";
    for (row, victim, may_take_rook) in [(".!", "rook", false), ("..!", "queen", true)] {
        let lines = format!("captureMatrix={row}\n{pieces}");
        assert_tells(
            &lines,
            &[&format!("orthogonally.\n- It may not capture an enemy {victim}.\n")],
        );
        let variant = variant(&format!("maxPromote=0\nroyal=0\n{lines}\n{KING}"));
        assert_eq!(Game::new(&variant).find("a1-a8").is_ok(), may_take_rook);
    }
}

#[test]
fn every_entry_of_the_matrix_is_told() {
    assert_tells(
        "captureMatrix=Q?@0~^$/!\nrook:R:RdWpB:rook:a1\nqueen:Q:Q:queen:h1",
        &[
            "It becomes a queen when it moves without capturing.",
            "It may capture an enemy rook only if it could not then be captured itself.",
            "It sets off a blast when it captures an enemy queen.",
            "It leaves the board itself when it captures an enemy king.",
            "It may capture a friendly rook only if that has not moved.",
            "It may not hop over a friendly queen.",
            "It may neither capture nor hop over a friendly king.",
            "It may not move without capturing.",
            "A blast removes every piece of either side that is one square away in any direction",
        ],
    );
}

#[test]
fn a_morph_is_told_by_square_for_both_sides() {
    assert_tells(
        "symmetry=rotate\npromoChoice=QK\nrook:R:R'W:rook:a1\nmorph=#.......///Q/=/$1!.....\nqueen:Q:Q:queen:",
        &[
            "orthogonally (an exempt move).",
            "When it ends a move on a8 (for Black, h1), its side wins.",
            "When it ends a move on its 5th rank, it becomes a queen.",
            "It may not end a capture on its 4th rank.",
            "When it ends a move on a3 (for Black, h6), its side wins if it is still there after the reply.",
            "When it ends a move on b3 (for Black, g6), it must become a queen or king.",
            "It may not end a move on c3 (for Black, f6).",
        ],
    );
    let xiangqi = told(include_str!("../../fixtures/xiangqi.txt"));
    assert!(xiangqi.contains("It may end a move only on d1-f3 (for Black, d8-f10)."), "{xiangqi}");
}

#[test]
fn a_recipe_is_told_by_its_effect() {
    let swap = "Once a game, one bishop of each side may swap with a neighbouring knight, minister or queen, if neither has moved.";
    for (text, sentence) in [
        (MODERN, swap),
        (include_str!("../../fixtures/modern-unmoved.txt"), swap),
        (
            include_str!("../../fixtures/one-time.txt"),
            "Once a game, each rook may move or capture by a knight's leap in any direction.",
        ),
        (
            include_str!("../../fixtures/shared-privilege.txt"),
            "Once a game, one knight of each side may move or capture by a 3-by-1 leap in any direction.",
        ),
    ] {
        let told = told(text);
        assert!(told.contains(sentence), "{told}");
        assert!(
            ["spent", "swapped", "moved knight", "hand"].iter().all(|word| !told.contains(word)),
            "{told}"
        );
    }
}

#[test]
fn a_move_line_is_told_with_its_conditions() {
    let pieces = "rook:R:R:rook:a1\nknight:N:N:knight:b1";
    for (line, sentence) in [
        ("region=camp: *1-*2\nmove=rook: F: camp", "From a square of the camp"),
        ("move=rook: F: all: dark", "To reach a dark square, it may move or capture"),
        ("oncePerSide=rook, knight: C", "Once a game, one rook or knight of each side may"),
        (
            "swap=rook: knight",
            "one rook of each side may swap with a neighbouring knight, if neither",
        ),
    ] {
        assert_tells(&format!("{line}\n{pieces}"), &[sentence]);
    }
}

#[test]
fn a_recipe_that_is_changed_is_told_as_changed() {
    let shared = "promoChoice=*N\nhorse:N:N'C:n:b1,g1\nmorph=1/\"7\nother:N:N:n::";
    assert_tells(&format!("{shared}1"), &["Once a game, one horse of each side may"]);
    // The hand has two, a capture refills the hand, the twin moves otherwise, or one rank does not spend the leap.
    for lines in [
        format!("{shared}2"),
        format!("holdingsType=1\n{shared}1"),
        format!("{shared}1").replace("N:N:n", "N:W:n"),
        format!("{shared}1").replace("\"7", "\"6"),
    ] {
        assert_tells(&lines, &["it must become an other that its side has in hand"]);
        assert!(!told(&format!("maxPromote=0\n{lines}\n{KING}")).contains("Once a game"));
    }
    // A swap for each piece is no `swap`, so its bans are told one by one.
    assert_tells(
        "captureMatrix=//.7!4\nknight:N:N:n:b1\nmorph=N/\"7\nm:N:N:n:\nbishop:B:B'isudW:b:c1\nmorph=B/\"7\ns:B:B:b:",
        &["Once a game, each bishop may", "may not capture a friendly m"],
    );
}

#[test]
fn every_other_rule_has_its_sentence() {
    let rook = "rook:R:R@:rook:a1,h1:1\npawn:P:fW:pawn:a2";
    for (lines, sentence) in [
        (
            "spell=burn\ntrackPieces=1",
            "An enemy that lands one square away in any direction from it is removed",
        ),
        (
            "spell=freeze\ntrackPieces=1\nspellZone=N",
            "a knight's leap away in any direction from it is frozen",
        ),
        ("spell=protect\ntrackPieces=1", "from it cannot be captured by an enemy"),
        (
            "captureMatrix=.@\nblastImmune=P\natomicCapture=0",
            "set it off survives. It spares a pawn",
        ),
        ("brouhaha=a1", "only by capturing: a1 and a8."),
        ("mustCapture=1", "who can legally capture an enemy must do so."),
        ("safeLeap=1\nroyal=XK\nx:X:WiD:x:d1", "must cross no attacked square."),
        (
            "demote=1\nholdingsType=-1\nmaxPromote=1\npromoChoice=P",
            "goes to a hand as what it was before.",
        ),
        ("noDropMate=R", "Its drop may not give checkmate."),
        ("vital=PK", "A player loses at once when left with no pawn or no king on the board."),
        ("checkLimit=3", "A player wins by giving check three times."),
        ("stalemate=loss", "is not in check, that player wins."),
        ("stalemate=win", "is not in check, that player loses."),
        ("royal=0", "There is no check or checkmate."),
        (
            "royal=RK\nextinction=1",
            "- Black may not leave any rook or king of theirs open to capture",
        ),
        ("iron=2", "It cannot be captured."),
        ("antiTrade=1", "It may not capture a rook."),
        (
            "counterStrike=1",
            "When anything but a rook captures it, the reply may not capture the other side's rook.",
        ),
        (
            "protected=1\nadjacentTrade=1\nbridge=P",
            "captured itself, unless that stood next to it, or the move also captures a further enemy pawn.",
        ),
        ("baring=0", "A player with no rook or pawn left is bare"),
        ("gate=R", "a rook from the hand may enter there"),
        (
            "tradeThreshold=2",
            "The definition also uses tradeThreshold, whose meaning is not known.",
        ),
    ] {
        assert_tells(&format!("{lines}\n{rook}"), &[sentence]);
        assert!(!told(&format!("maxPromote=0\n{rook}\n{KING}")).contains(sentence), "{sentence}");
    }
}

#[test]
fn what_a_comment_leaves_to_the_players_is_passed_on() {
    let comments = "# My game\n# Left to the players is\n# the impasse.\nfiles=8\n# A remark";
    assert_tells(
        comments,
        &["not all the rules of this game.\n- Left to the players is the impasse.\n"],
    );
    assert!(!told(&format!("# A remark\nmaxPromote=0\n{KING}")).contains("players\n"));
}
