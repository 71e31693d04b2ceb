use super::*;
use crate::model::{Color, Piece, TypeId};

fn form(source: &str) -> Form {
    let variant = read(source);
    Form::new(&variant, &Labels::new(&variant))
}

#[test]
fn chess_has_the_usual_fen() {
    assert_eq!(form(CHESS).fen, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR");
}

#[test]
fn holes_long_labels_and_wide_gaps() {
    let form = form("files=12\nranks=3\nfirstRank=0\nhole::::a1,b1\nking:KI:K:king:l0");
    assert_eq!(form.fen, "11{ki}/--10/11{KI}");
    assert_eq!((form.columns, form.rank_labels.join(" ")), (12, "0 1 2".to_owned()));
}

#[test]
fn hands_lie_beyond_a_column_of_missing_squares() {
    let variant = read("files=2\nranks=2\nking:K:K:king:a1");
    let [white, black] = Color::BOTH.map(|color| Piece { color, kind: TypeId(0) });
    let hands = [white, black, white, white];
    let (form, squares) = Form::with_hands(&variant, &Labels::new(&variant), &hands);
    assert_eq!(form.fen, "k1-1-1/K1-2-");
    assert_eq!(form.file_labels.join(" "), "a b !c !d !e !f");
    assert_eq!(squares, ["!d1", "!f2", "!d2", "!e1"]);
}

#[test]
fn the_piece_set_splits_off_the_shared_directory() {
    let source = "graphicsDir=/a/b/\ngraphicsType=png\nman:M:K:/a/c/%m\"n:a1\nking:K:K:king:e1";
    let set: serde_json::Value = serde_json::from_str(&form(source).piece_set).unwrap();
    assert_eq!(set["custom"]["dir"], "/a/");
    assert_eq!(set["custom"]["pieces"]["k"], "b/bking.png");
    assert_eq!(set["custom"]["pieces"]["M"], "c/wm%22n.png");
}

#[test]
fn a_users_text_stays_text() {
    let hostile = "a;b:c\"d(e)#f{#g}$h@i\n<j>&k's";
    assert_eq!(safe_text::comment(hostile), "a b c d e f g h i j and ks");
    assert_eq!(safe_text::message("x // <b>é"), "x b é");
    for path in ["", "a b", "a;die x", "http://site/betza.txt", "#x"] {
        assert!(path.parse::<IncludePath>().is_err(), "{path}");
    }
}

#[test]
fn the_shuffle_include_lies_beside_the_other() {
    let shuffle = |path: &str| path.parse::<IncludePath>().unwrap().shuffle();
    assert_eq!(shuffle("/x/y/mine.txt"), "/x/y/shuffle.txt");
    assert_eq!(shuffle("betza"), "shuffle");
}
