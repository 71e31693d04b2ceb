use super::setup::{Man, placed};
use super::{Answer, Arrangement, CATALOGUE, Game, Text, diagrams, gallery, glossary};
use crate::emit::{Options, Target};
use crate::facade::{Definition, Starter};
use crate::model::{Color, Piece};
use crate::opponent::Strength;
use crate::verify::Outcome;

const CHESS: &str = include_str!("../../fixtures/chess.txt");
const TO_PROMOTION: [&str; 8] =
    ["a2-a4", "b7-b5", "a4-b5", "h7-h6", "b5-b6", "h6-h5", "b6-a7", "h5-h4"];

fn game(text: &str, target: Target, moves: &[&str]) -> Game {
    let definition = Definition::read("test", text.as_bytes(), None).unwrap();
    let options = Options { target: Some(target), ..Options::default() };
    let mut game = Game::open(&definition, &options, 0, "").unwrap();
    for text in moves {
        let Answer { choices, refusal, .. } = game.attempt(text).unwrap();
        assert_eq!(choices.len(), 1, "{text}: {refusal:?}");
        game.enter(&choices[0].entered).unwrap();
    }
    game
}

fn arrivals(answer: Answer) -> String {
    let mut labels: Vec<_> =
        answer.choices.into_iter().map(|choice| choice.arrives.unwrap().label).collect();
    labels.sort();
    labels.concat()
}

#[test]
fn a_promotion_is_a_choice_unless_it_is_spelled_out() {
    for target in [Target::Betza, Target::Standalone] {
        let game = game(CHESS, target, &TO_PROMOTION);
        assert_eq!(arrivals(game.click("a7", "b8").unwrap()), "BNQR");
        assert_eq!(arrivals(game.attempt("a7-b8").unwrap()), "BNQR");
        assert_eq!(arrivals(game.attempt("a7-b8=N").unwrap()), "N");
        assert_eq!(arrivals(game.attempt("P a7-b8; R-b8").unwrap()), "R");
        assert_eq!(arrivals(game.attempt("a7-b8=K").unwrap()), "");
    }
}

#[test]
fn the_preset_says_why_it_refuses() {
    let answer = game(CHESS, Target::Standalone, &[]).click("e2", "e5").unwrap();
    assert!(answer.choices.is_empty() && answer.refusal.is_some(), "{answer:?}");
}

#[test]
fn mate_ends_the_game_until_it_is_taken_back() {
    let mut game = game(CHESS, Target::Standalone, &["f2-f3", "e7-e5", "g2-g4", "d8-h4"]);
    let scene = game.scene();
    assert_eq!(scene.result, Outcome::Won(Color::Black));
    assert_eq!(scene.changed, ["h4", "d8"]);
    assert!(scene.offers.is_empty() && game.click("a2", "a3").is_err());
    game.rewind(0);
    assert_eq!(game.scene().offers.len(), 20);
}

#[test]
fn only_pieces_that_move_as_in_chess_are_orthodox() {
    let back_rank = |text: &str| -> String {
        let pieces = game(text, Target::Standalone, &[]).scene().pieces;
        let squares = ["a1", "b1", "c1", "d1", "e1", "a2"];
        squares.iter().map(|&square| pieces[square].orthodox.unwrap_or('-')).collect()
    };
    assert_eq!(back_rank(CHESS), "RNBQKP");
    let changed = (CHESS.replace("knight:N:N:", "knight:N:NN:"))
        .replace("rook:R:R:", "chariot:C:R:")
        .replace("QRBN", "Q")
        .replace("bishop:B:B:", "bishop:B:B4:")
        .replace("queen:Q:Q:", "queen:Q:K:")
        .replace("ifmnDfmWfceF", "fW");
    assert_eq!(back_rank(&changed), "R---K-");
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/fixtures/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn moves_are_read_as_chess_players_type_them() {
    let game = game(CHESS, Target::Standalone, &["e2-e4", "d7-d5"]);
    let entered = |text: &str| Ok::<_, String>(game.attempt(text)?.choices.remove(0).entered);
    for text in ["2. g1-f3", "2.g1-f3", "Ng1-f3", "N g1 – f3", "Nf3", "Ngf3!?", "g1f3", "G1-F3"] {
        assert_eq!(entered(text).unwrap(), "N g1-f3", "{text}");
    }
    for text in ["exd5", "e4xd5", "e4:d5", "Pe4xd5"] {
        assert_eq!(entered(text).unwrap(), "P e4-d5", "{text}");
    }
    assert_eq!(entered("Resign").unwrap(), "resign");
    assert_eq!(entered("Bg1-f3").unwrap_err(), "on g1 stands the knight (N), not B");
    assert_eq!(entered("e4-e9").unwrap_err(), "the board has no square e9");
    assert!(entered("O-O").unwrap_err().ends_with("to castle, move the king"));
    assert!(entered("g1-f3 g8-f6").unwrap_err().starts_with("type one move at a time"));
}

#[test]
fn the_board_shows_pieces_and_squares_as_players_know_them() {
    let swap = game(&fixture("modern-recipe"), Target::Standalone, &["c1-b1", "a8-a7"]);
    assert!(swap.scene().hands.is_none());
    assert!(swap.may_meet("g1", "h1") && !swap.may_meet("g1", "g2") && !swap.may_meet("h1", "g1"));
    assert!(game(&fixture("finite-stock"), Target::Standalone, &[]).scene().hands.is_some());

    let shogi = game(&fixture("shogi"), Target::Standalone, &["c3-c4", "g7-g6", "b2-h8=+B"]);
    assert_eq!(shogi.scene().pieces["h8"].letters, "+B");

    let vanishing = game(&format!("brouhaha=b1\n{CHESS}"), Target::Standalone, &["b1-c3"]);
    assert_eq!(vanishing.scene().holes, ["b1"]);
}

#[test]
fn the_opponent_follows_the_game_through_either_preset() {
    for target in [Target::Betza, Target::Standalone] {
        let mut game = game(CHESS, target, &["a2-a3"]);
        game.suggest(Strength::Easy, 0, &mut || true).unwrap();
        game.rewind(0);
        for entered in ["P f2-f3", "p e7-e5", "P g2-g4"] {
            game.enter(entered).unwrap();
        }
        let suggestion = game.suggest(Strength::Easy, 0, &mut || false).unwrap();
        assert_eq!((&*suggestion.entered, suggestion.is_weak), ("q d8-h4", false));
    }
}

#[test]
fn the_opponent_plays_drops_gates_and_shuffles() {
    for name in ["small-shogi", "seirawan", "fischer", "modern-recipe"] {
        let mut game = game(&fixture(name), Target::Standalone, &[]);
        for seed in 0..6 {
            let mut positions = 0..60;
            let suggestion = game.suggest(Strength::Easy, seed, &mut || positions.next().is_none());
            let suggestion = suggestion.unwrap();
            assert!(!suggestion.is_weak, "{name}: {suggestion:?}");
            game.enter(&suggestion.entered).unwrap();
        }
    }
}

#[test]
fn only_the_diagrams_of_a_page_are_kept_and_word_of_its_script() {
    let diagram =
        |text: &str| format!("<div class=idiagram>{}</div>", text.replace('\n', "<br>\n  "));
    let page = format!(
        "<html><body><p>Signed in as Ann</p>{}<script>function BadZone(x) {{ }}</script>{}</html>",
        diagram(CHESS),
        diagram(&fixture("losalamos")),
    );
    let found = diagrams(&page).unwrap();
    assert_eq!(found[0].text, format!("# Its page adds rules in function BadZone() {{}}\n{CHESS}"));
    assert_eq!(Text::new(&found[0].text, 0).variant().unwrap().undefined.len(), 1);
    assert_eq!(Text::new(&found[0].text, 0).shareable().unwrap(), found[0].text);
    assert!(found[1].summary.starts_with("6x6, with pawn"));
    assert_eq!(Text::new(&page, 2).shareable().unwrap(), found[1].text);
    assert!(Text::new(&page, 0).shareable().is_err());
    assert!(diagrams("<p>Signed in as Ann</p>").unwrap().is_empty() && diagrams(CHESS).is_none());
}

#[test]
fn a_link_has_the_comments_and_the_damaged_lines_but_no_prose() {
    let definition = format!("# Mine\n{CHESS}camel:C:C:d4\n");
    let text = format!("Signed in as Ann\n\n{definition}\nWrite to ann@example.org\n");
    assert_eq!(Text::new(&text, 2).shareable().unwrap(), definition);
    for starter in Starter::ALL {
        assert_eq!(Text::new(starter.text, 0).shareable().unwrap(), starter.text);
    }
}

/// `changes` puts a type, by its place from 0, on each square, or empties it.
fn with_setup(text: &str, changes: &[(&str, Option<(Color, u16)>)]) -> Result<String, String> {
    let text = Text::new(text, 0);
    let variant = text.variant()?;
    let man = |(square, piece): (_, Piece)| {
        (variant.board.name(square), Man { kind: piece.kind.0, color: piece.color })
    };
    let mut men: std::collections::BTreeMap<_, _> = placed(&variant).into_iter().map(man).collect();
    for &(square, piece) in changes {
        men.remove(square);
        men.extend(piece.map(|(color, kind)| (square.to_owned(), Man { kind, color })));
    }
    text.with_setup(&Arrangement(men))
}

#[test]
fn a_new_setup_changes_only_squares() {
    let (white, black) = (Some((Color::White, 1)), Some((Color::Black, 1)));
    let text = format!("# Mine\n{}", CHESS.replace("c1,f1", "f1, c1"));
    assert_eq!(
        with_setup(&text, &[("d2", white), ("d7", black)]).unwrap(),
        text.replace("a2-h2", "a2-c2,e2-h2").replace("b1,g1", "b1,g1,d2")
    );
    assert_eq!(with_setup(&text, &[("d5", black)]).unwrap(), text.replace("b1,g1", "b1,g1,,d5"));
    let shogi = fixture("shogi");
    assert_eq!(
        with_setup(&shogi, &[("b2", None), ("h8", None)]).unwrap(),
        shogi.replace("bishop:b2", "bishop:")
    );
}

#[test]
fn unequal_armies_turn_the_symmetry_off_unless_that_changes_a_rule() {
    let odds = with_setup(&format!("{CHESS}hole::::a4\n"), &[("d8", None)]).unwrap();
    assert!(odds.contains("symmetry=none\npawn:P:ifmnDfmWfceF:pawn:a2-h2,,a7-h7\n"), "{odds}");
    assert!(odds.contains("queen:d1\n") && odds.contains("hole::::a4,a5"), "{odds}");
    let lopsided = format!("symmetry=rotate\n{CHESS}morph=///!.\n");
    assert!(with_setup(&lopsided, &[("e8", None)]).unwrap_err().contains("other rules"));
}

#[test]
fn an_added_piece_changes_no_other() {
    let added = Text::new(CHESS, 0).with_piece("camel").unwrap();
    assert_eq!(added, format!("{CHESS}camel:C:C:camel:\nroyal=6\n"));
    let again = Text::new(&added, 0).with_piece("cannon").unwrap();
    assert_eq!(again, format!("{added}cannon:A:mRcpR:cannon:\n"));
    let positional = fixture("modern-recipe");
    assert!(Text::new(&positional, 0).with_piece("camel").unwrap_err().contains("would shift"));
}

#[test]
fn the_gallery_has_every_well_known_piece() {
    let variant = Definition::read("gallery", gallery().as_bytes(), None).unwrap().variant;
    assert_eq!(variant.setup.pieces.len(), 2 * CATALOGUE.len());
    assert!(variant.types.iter().all(|kind| !kind.terms.is_empty()));
}

#[test]
fn every_parameter_has_its_help() {
    let helped: Vec<_> = glossary().iter().map(|entry| entry.name).collect();
    assert_eq!(helped, crate::diagram::parameter::all().collect::<Vec<_>>());
}

#[test]
fn a_game_is_kept_as_a_test_from_wherever_it_started() {
    let kept = |text: &str, position: &str, entered: &str, refused: Option<&str>| {
        let definition = Definition::read("test", text.as_bytes(), None).unwrap();
        let mut game = Game::open(&definition, &Options::default(), 5, position).unwrap();
        game.enter(entered).unwrap();
        let tested = game.with_test(Text::new(text, 0), refused)?;
        Ok::<_, String>(tested.strip_prefix(text).unwrap().to_owned())
    };
    let remarked = CHESS.replace("king:e1", "king:e1 // royal");
    assert_eq!(kept(&remarked, "", "P e2-e4", None).unwrap(), "test=e2-e4: ongoing\n");
    assert_eq!(kept(CHESS, "", "P e2-e4", Some("e7-e4")).unwrap(), "test=e2-e4 e7-e4: illegal\n");
    assert!(kept(CHESS, "", "P e2-e4", Some("e7-e5")).is_err());
    let fen = "8/8/8/7r/8/1k6/8/K7 b";
    assert_eq!(kept(CHESS, fen, "r h5-h1", None).unwrap(), format!("test={fen}: h5-h1: black\n"));
    assert!(kept(&fixture("fischer"), "", "P e2-e4", None).unwrap().contains("/pppppppp/8/"));
}

#[test]
fn a_position_is_read_back_as_it_was_written() {
    for name in ["shogi", "xiangqi", "modern-recipe", "brouhaha"] {
        let variant = Text::new(&fixture(name), 0).variant().unwrap();
        let written = super::setup::fen_of(&variant, &placed(&variant), Color::White);
        assert_eq!(placed(&crate::fen::read(&variant, &written).unwrap().0), placed(&variant));
    }
}
