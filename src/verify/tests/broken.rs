use super::*;
use crate::engine::Game;
use crate::model::Color;
use crate::verify::Counterexample;

/// Has each rule of chess, and is quick to play.
pub const SMALL: &str = "
files=6
ranks=6
promoChoice=RN
pawn:P:ifmnDfmWfceF:pawn:b2,e2
knight:N:N:knight:b1
rook:R:R:rook:a1,f1
king:K:KisO2:king:d1
";
const SYMMETRIC: &str = include_str!("../../../fixtures/symmetric.txt");
const SHUFFLED: &str = include_str!("../../../fixtures/shuffled-chess.txt");

fn replace(text: &mut String, old: &str, new: &str) {
    assert!(text.contains(old), "`{old}` is not in:\n{text}");
    *text = text.replacen(old, new, 1);
}

/// Verifies `preset` against `text`, and expects a difference whose description has `words`.
#[track_caller]
pub fn caught(text: &str, preset: &Preset, words: &str) -> Counterexample {
    let variant = read(text);
    let verification = run(&variant, preset, 0, 18, 80);
    let found = verification.counterexample().unwrap_or_else(|| panic!("missed: {verification}"));
    assert!(found.description.contains(words), "{verification}");
    found.clone()
}

/// Breaks the betza preset's code.
#[track_caller]
fn tampered(text: &str, words: &str, tamper: impl FnOnce(&mut emit::Code)) -> Counterexample {
    let mut preset = build(&read(text), Target::Betza);
    tamper(&mut preset.code);
    caught(text, &preset, words)
}

#[track_caller]
fn edited(text: &str, (old, new): (&str, &str), words: &str) -> Counterexample {
    tampered(text, words, |code| replace(&mut code.pre_game, old, new))
}

/// Gives a definition the preset of a slightly different one.
#[track_caller]
pub fn mistaken(
    text: &str,
    target: Target,
    (old, new): (&str, &str),
    words: &str,
) -> Counterexample {
    let mut other = text.to_owned();
    replace(&mut other, old, new);
    caught(text, &build(&read(&other), target), words)
}

#[test]
fn the_presets_pass_until_they_are_broken() {
    let variant = read(SMALL);
    for target in Target::ALL {
        let verification = run(&variant, &build(&variant, target), 0, 9, 40);
        assert!(verification.counterexample().is_none(), "{verification}");
    }
}

#[test]
fn a_changed_step() {
    let found = edited(CHESS, ("1   1  1  2  3", "1   1  1  3  3"), "");
    assert_eq!(
        found.description,
        "the preset does not offer the legal b1-c3 g1-h3, and offers the illegal b1-c4 g1-h4"
    );
    assert!(found.moves.is_empty());
}

#[test]
fn a_lost_conversion_line() {
    let found = edited(SYMMETRIC, ("set conversion (B b);", ""), "offers the illegal");
    assert!(found.moves.len() <= 7, "{:?}", found.moves);
}

#[test]
fn a_wrong_partner_square() {
    edited(CHESS, ("(a1 h1 a8 h8)", "(a1 g1 a8 g8)"), "offers the illegal e");
}

#[test]
fn a_lost_partner_square_is_shrunk_and_can_be_repeated() {
    let mut preset = build(&read(CHESS), Target::Betza);
    replace(&mut preset.code.pre_game, "(a1 h1 a8 h8)", "(a1 a8)");
    let found = caught(CHESS, &preset, "does not offer the legal e");
    // The knight, a pawn and the bishop have to move first.
    assert!((6..=11).contains(&found.moves.len()), "{:?}", found.moves);

    let chess = read(CHESS);
    let mut game = Game::new(&chess);
    for text in &found.moves {
        game.play(&game.find(text).unwrap()).unwrap();
    }
    let castling = found.description.rsplit(' ').next().unwrap();
    assert!(castling.contains('@') && game.find(castling).is_ok(), "{castling}");
    let again = run(&chess, &preset, found.seed, 1, 80);
    assert_eq!(again.counterexample().unwrap().moves, found.moves);
}

#[test]
fn a_missing_promotion_choice() {
    edited(SMALL, ("(R N))", "(R))"), "=N");
}

#[test]
fn a_promotion_choice_too_many() {
    mistaken(SMALL, Target::Betza, ("promoChoice=RN", "promoChoice=RNP"), "offers the illegal");
}

#[test]
fn no_en_passant() {
    let found = mistaken(CHESS, Target::Betza, ("fceF", "fcF"), "does not offer the legal");
    assert!(found.description.contains(",x"), "{}", found.description);
}

#[test]
fn a_double_step_that_is_never_used_up() {
    mistaken(SMALL, Target::Betza, ("ifmnD", "fmnD"), "offers the illegal");
}

#[test]
fn the_wrong_royal() {
    edited(SMALL, ("set wroyal (K);", "set wroyal (N);"), "the preset");
}

#[test]
fn a_piece_missing_from_the_setup() {
    let words = "the preset has nothing on f1, where the rules have White's rook (type 3)";
    mistaken(SMALL, Target::Betza, ("a1,f1", "a1"), words);
}

#[test]
fn a_move_with_a_stray_effect() {
    tampered(SMALL, ",xa1", |code| code.post_move[Color::Black] += "empty a1;\n");
}

#[test]
fn a_game_that_ends_too_soon() {
    let words = "in the preset the game is drawn, but by the rules it goes on";
    tampered(SMALL, words, |code| code.game_end[Color::White] += "drawn;\n");
}

#[test]
fn a_move_that_wins_for_no_reason() {
    let win = "if empty f1:\n  won;\nendif;\n";
    let found =
        tampered(SMALL, "rules that White wins", |code| code.post_move[Color::White] += win);
    assert!(found.moves.is_empty(), "it was offered at the start");
}

#[test]
fn an_ending_that_is_not_judged() {
    let words = "in the preset the game goes on, but by the rules it is drawn by repetition";
    tampered(SMALL, words, |code| code.pre_game += "set repeats 4;\n");
}

#[test]
fn a_move_that_is_offered_and_then_refused() {
    tampered(SMALL, "and then refuses it: No.", |code| {
        code.post_move[Color::Black] = "die \"No.\";\n".into()
    });
}

#[test]
fn a_move_that_is_not_offered_but_accepted() {
    // Every move then counts as an earlier one, which the stand-in does not vet.
    let mut preset = build(&read(SMALL), Target::Betza);
    preset.code.pre_game += "sub Vetted piece moves:\n  set text sub TextOfInput;\n  \
        if isset moves.{#text}:\n    return elem #text #moves;\n  endif;\n  \
        return array #desti \"\" \"\" \"\" 0 false ();\nendsub;\n";
    caught(SMALL, &preset, "the preset accepts a");
}

#[test]
fn a_command_that_is_obeyed() {
    let pass = "if == thismove pass:\n  return;\nendif;\n";
    tampered(SMALL, "accepts a command typed as a move: `pass`", |code| {
        code.post_move[Color::White].insert_str(0, pass);
        code.post_move[Color::Black].insert_str(0, pass);
    });
}

#[test]
fn no_way_to_resign() {
    let refuse = "if == thismove \"resign\":\n  die \"Play on.\";\nendif;\n";
    tampered(SMALL, "`resign` does not give", |code| {
        code.post_move[Color::White].insert_str(0, refuse);
        code.post_move[Color::Black].insert_str(0, refuse);
    });
}

#[test]
fn code_that_does_not_run() {
    tampered(SMALL, "the preset stops: Pre-Game, line", |code| {
        code.pre_game += "set a #nowhere;\n"
    });
    tampered(SMALL, "the preset stops: Pre-Game, line", |code| code.pre_game += "endif;\n");
}

#[test]
fn a_setup_that_is_never_shuffled() {
    edited(SHUFFLED, ("gosub ShuffleSetup;", ""), "from the same array");
}

#[test]
fn a_shuffle_that_breaks_its_conditions() {
    mistaken(SHUFFLED, Target::Betza, ("shuffle=N!BQ", "shuffle=NBQ"), "`shuffle` does not allow");
}

#[test]
fn a_draw_that_is_not_kept() {
    let draw = "if == 1 rand 1 2:\n  add N d1;\n  add Q b1;\n  add n d8;\n  add q b8;\nendif;\n";
    edited(SHUFFLED, ("gosub ShuffleSetup;", draw), "when the page is reloaded");
}

#[test]
fn a_lenient_preset_that_refuses_a_legal_move() {
    let one_time = include_str!("../../../fixtures/one-time.txt");
    mistaken(one_time, Target::Betza, ("R'N", "R'D"), "refuses the legal a1-b3");
}
