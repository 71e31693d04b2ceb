//! The cases in `fixtures/cases`: small definitions, each with what the rules say must follow.
//!
//! The lines before a file's first case start every definition in it that does not set those
//! parameters itself. A case is `== TITLE`, the rest of its definition, and steps:
//!
//! | step | meaning |
//! |---|---|
//! | `> after MOVES` | go to the position after these moves from the start |
//! | `> then MOVES`, `> repeat N: MOVES` | play on, once or N times |
//! | `> only PREFIX: ENDINGS` | the legal moves that start so have exactly these endings |
//! | `> legal MOVES` | each is legal, and spelt in full |
//! | `> illegal MOVE`, `> illegal MOVE: REASON` | no legal move is or starts with it |
//! | `> hands IDS` | the hands hold exactly these, Black's in lower case |
//! | `> result TEXT` | how the game has ended, or `ongoing` |

use std::fs;

use super::{fixtures, played, sorted, variant};
use crate::engine::Game;
use crate::model::{Color, Piece, Variant, notation};

pub struct Case {
    pub title: String,
    pub variant: Variant,
    pub claims: Vec<Claim>,
}

/// Something that is true after some moves.
pub struct Claim {
    pub moves: Vec<String>,
    pub fact: Fact,
}

#[derive(Debug)]
pub enum Fact {
    Only { prefix: String, endings: Vec<String> },
    Legal(Vec<String>),
    Illegal { text: String, reason: Option<String> },
    Hands(Vec<String>),
    Result(String),
}

pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

impl Case {
    pub fn all() -> Vec<Case> {
        let mut cases = Vec::new();
        let paths =
            fs::read_dir(fixtures().join("cases")).unwrap().map(|entry| entry.unwrap().path());
        for path in
            paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
        {
            let text = fs::read_to_string(path).unwrap();
            let mut parts = text.split("\n== ");
            let common = parts.next().unwrap();
            cases.extend(parts.map(|part| Case::read(common, part)));
        }
        assert!(cases.len() > 100);
        cases
    }

    fn read(common: &str, text: &str) -> Case {
        let (title, rest) = text.split_once('\n').unwrap();
        let mut parts = rest.split("\n> ");
        let own = parts.next().unwrap();
        let name = |line: &str| line.split_once('=').map(|(name, _)| name.to_owned());
        let is_kept = |line: &&str| own.lines().all(|other| name(other) != name(line));
        let common: Vec<_> = common.lines().filter(is_kept).collect();
        let variant = variant(&format!("{}\n{own}\n", common.join("\n")));
        let (mut moves, mut claims) = (Vec::new(), Vec::new());
        for step in parts.map(str::trim) {
            let (verb, rest) = step.split_once(' ').unwrap_or((step, ""));
            let (head, tail) = rest.split_once(':').map_or((rest, None), |(a, b)| (a, Some(b)));
            let mut claim = |fact| claims.push(Claim { moves: moves.clone(), fact });
            match (verb, tail) {
                ("only", Some(tail)) => {
                    claim(Fact::Only { prefix: head.to_owned(), endings: words(tail) });
                }
                ("legal", None) => claim(Fact::Legal(words(head))),
                ("illegal", _) => {
                    let reason = tail.map(|reason| reason.trim().to_owned());
                    claim(Fact::Illegal { text: head.to_owned(), reason });
                }
                ("hands", None) => claim(Fact::Hands(words(head))),
                ("result", None) => claim(Fact::Result(head.to_owned())),
                ("after", None) => moves = words(head),
                ("then", None) => moves.extend(words(head)),
                ("repeat", Some(tail)) => moves.extend(words(&tail.repeat(head.parse().unwrap()))),
                _ => panic!("{title}: cannot read `{step}`"),
            }
        }
        assert!(!claims.is_empty(), "{title} claims nothing");
        Case { title: title.to_owned(), variant, claims }
    }
}

impl Fact {
    /// Whether these legal moves bear it out, as far as they show.
    pub fn fits(&self, legal: &[String]) -> bool {
        match self {
            Fact::Only { prefix, endings } => {
                sorted(legal.iter().filter_map(|text| text.strip_prefix(prefix))) == sorted(endings)
            }
            Fact::Legal(texts) => texts.iter().all(|text| legal.contains(text)),
            Fact::Illegal { text, .. } => notation::matching(text, legal).is_empty(),
            Fact::Hands(_) => true,
            Fact::Result(result) => legal.is_empty() == (result != "ongoing"),
        }
    }

    /// What the engine says instead, if anything.
    fn denied_by(&self, game: &Game) -> Option<String> {
        let legal = game.notation();
        let (expected, found) = match self {
            _ if !self.fits(&legal) => return Some(legal.join(" ")),
            Fact::Illegal { text, reason: Some(reason) } => {
                (reason.clone(), game.find(text).unwrap_err().to_string())
            }
            Fact::Illegal { reason: None, .. } if legal.is_empty() => {
                return Some("the game is over".to_owned());
            }
            Fact::Hands(ids) => (sorted(ids).join(" "), hands(game).join(" ")),
            Fact::Result(result) => {
                (result.clone(), game.outcome().map_or("ongoing".into(), |end| end.to_string()))
            }
            _ => return None,
        };
        (found != expected).then_some(found)
    }
}

fn hands(game: &Game) -> Vec<String> {
    let variant = game.variant();
    sorted(variant.type_ids().flat_map(|kind| {
        let id = &variant[kind].id;
        let held = |color| game.position().hand(Piece { color, kind }) as usize;
        [vec![id.clone(); held(Color::White)], vec![id.to_lowercase(); held(Color::Black)]].concat()
    }))
}

pub fn assert_engine_agrees(cases: &[Case]) {
    let mut report = String::new();
    for Case { title, variant, claims } in cases {
        for Claim { moves, fact } in claims {
            let denial = played(variant, moves).map_or_else(Some, |game| fact.denied_by(&game));
            if let Some(found) = denial {
                report += &format!("{title}\n  after {moves:?}\n  {fact:?}\n  found: {found}\n");
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn the_engine_agrees_with_every_case() {
    assert_engine_agrees(&Case::all());
}
