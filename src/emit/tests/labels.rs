use super::*;
use crate::model::{Color, Piece, TypeId};
use crate::simulator;

fn variant(ids: &[&str]) -> Variant {
    read(&ids.iter().map(|id| format!("piece:{id}:K:image:\n")).collect::<String>())
}

fn white_labels(ids: &[&str]) -> Vec<String> {
    Labels::new(&variant(ids)).entries().iter().map(|entry| entry.white.clone()).collect()
}

#[test]
fn safe_unique_ids_are_kept_and_the_rest_replaced() {
    let ids = ["P", "+P", "P", "DK", "OR", "EP", "q", "7", "MA", "MA"];
    assert_eq!(
        white_labels(&ids),
        ["P", "PX", "PXA", "DK", "ORX", "EPX", "Q", "PXB", "MA", "MAXA"]
    );
}

#[test]
fn appending_a_type_changes_no_label() {
    let ids = ["+N", "B", "B", "N", "+B", "B", "MIN"];
    for count in 1..ids.len() {
        assert_eq!(white_labels(&ids[..count]), white_labels(&ids)[..count]);
    }
}

#[test]
fn a_shared_label_leads_back_to_the_first_type() {
    let shares = |kind| (kind == TypeId(2)).then_some(TypeId(0));
    let labels = Labels::sharing(&variant(&["R", "K", "R"]), shares);
    assert_eq!(labels.of(Piece { color: Color::Black, kind: TypeId(2) }), "r");
    assert_eq!(labels.piece("r"), Some(Piece { color: Color::Black, kind: TypeId(0) }));
    assert_eq!(labels.piece("x"), None);
}

#[test]
fn every_word_of_the_interpreter_is_reserved() {
    let words: Vec<_> =
        simulator::words().filter(|word| word.starts_with(char::is_alphabetic)).collect();
    assert!(words.len() > 100);
    for word in words {
        assert!(reserved::is_reserved(word), "{word}");
    }
}
