//! The examples of `docs/language.md`: a definition, and a table of moves with their verdicts.

use super::cases::{Case, Claim, Fact, assert_engine_agrees, words};
use super::variant;

const PAGE: &str = include_str!("../../../docs/language.md");

fn claim(row: &str) -> Claim {
    let cells: Vec<_> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
    let ["", moves, text, verdict, ""] = cells[..] else { panic!("cannot read {row}") };
    let fact = match verdict {
        "legal" => Fact::Legal(words(text)),
        reason => Fact::Illegal { text: text.to_owned(), reason: Some(reason.to_owned()) },
    };
    Claim { moves: words(moves), fact }
}

pub fn examples() -> Vec<Case> {
    let example = |text: &str| {
        let (definition, rest) = text.split_once("```\n\n").unwrap();
        let rows = rest.lines().take_while(|line| line.starts_with('|')).skip(2);
        let claims: Vec<_> = rows.map(claim).collect();
        assert!(claims.len() >= 2, "{definition}");
        Case { title: definition.to_owned(), variant: variant(definition), claims }
    };
    let examples: Vec<_> = PAGE.split("```diagram\n").skip(1).map(example).collect();
    assert!(examples.len() >= 9);
    examples
}

#[test]
fn every_recipe_plays_as_its_table_says() {
    assert_engine_agrees(&examples());
}
