//! Where `diff` says that a change is safe, games logged under the old preset load under the new.
//! The judge is the simulator, which knows nothing of `diff`'s arguments.

use fastrand::Rng;

use super::variant;
use crate::diff::align::Pair;
use crate::diff::{Diff, Version};
use crate::emit::{self, IncludePath, Options, Preset, Section, Target};
use crate::model::Variant;
use crate::simulator::{Code, Entry, FormBoard, Host, Outcome, Page, Player, Program};

const PIECES: [&str; 5] = [
    "pawn:P:fmWfcF:pawn:a3,e3",
    "knight:N:N:knight:a1:1",
    "bishop:B:B:bishop:b1:1",
    "rook:R:R:rook:e1:1",
    "king:K:K:king:c1",
];
const RULES: [(&str, Target); 6] = [
    ("holdingsType=-1", Target::Standalone),
    ("shuffle=NBR", Target::Standalone),
    ("shuffle=NBR", Target::Betza),
    ("gate=NB", Target::Standalone),
    ("holdingsType=1\npromoChoice=*R*B*N", Target::Standalone),
    ("", Target::Betza),
];

fn definition(rules: &str, pieces: &[String]) -> String {
    let choices = if rules.contains("promoChoice") { "" } else { "promoChoice=RB" };
    format!("files=5\nranks=7\n{choices}\nroyal=K\n{rules}\n{}", pieces.join("\n"))
}

/// One of the edits that `diff` may well call safe. The pawn stays first, so that it promotes.
fn edit(pieces: &mut Vec<String>, rng: &mut Rng) {
    let [one, other] = [(); 2].map(|()| rng.usize(1..pieces.len()));
    match rng.u8(0..6) {
        0 => pieces.insert(one, "spare:S:W:spare:".into()),
        1 => pieces[one] = format!("new {}", pieces[one]),
        2 => {
            let mut fields: Vec<String> = pieces[one].split(':').map(String::from).collect();
            fields[2] += rng.choice(["mD", "imA", "mW"]).unwrap();
            pieces[one] = fields.join(":");
        }
        _ => pieces.swap(one, other),
    }
}

fn compiled(variant: &Variant, target: Target) -> (Preset, Program, FormBoard) {
    let preset = emit::build(variant, &Options { target: Some(target), ..Options::default() });
    let preset = preset.unwrap();
    let (form, text) = (preset.form(), |section| preset.section(section).to_owned());
    let code = Code {
        pre_game: text(Section::PreGame),
        post_move_1: text(Section::PostMove1),
        post_move_2: text(Section::PostMove2),
        game_end_1: text(Section::GameEnd1),
        game_end_2: text(Section::GameEnd2),
        do_not_include_moves: form.do_not_include_moves,
    };
    let board = FormBoard {
        fen: form.fen.clone(),
        columns: form.columns,
        files: form.file_labels.join(" "),
        ranks: form.rank_labels.join(" "),
    };
    let stand_ins = emit::stand_ins(&IncludePath::default());
    let includes = stand_ins.each_ref().map(|(path, text)| (path.as_str(), *text));
    let program = Program::compile(&code, &includes).unwrap();
    (preset, program, board)
}

/// A drop as a mouse enters it: a move from the piece's square in hand.
fn by_mouse(preset: &Preset, text: &str) -> String {
    let from_hand = |(label, to): (&str, &str)| {
        let mut hands = preset.form().hands.iter();
        let (_, square) = hands.find(|&&(piece, _)| preset.labels.of(piece) == label)?;
        Some(format!("{label} {square}-{to}"))
    };
    text.split_once('*').and_then(from_hand).unwrap_or_else(|| text.to_owned())
}

/// Plays on with random moves, and gives the last page on which the game is in progress.
fn played(host: &mut Host, preset: &Preset, rng: &mut Rng) -> Page {
    let mut page = host.load().unwrap();
    for _ in 0..12 {
        let mut text = by_mouse(preset, &rng.choice(&page.offered).unwrap().text);
        let mut next = host.clone();
        let after = loop {
            match next.enter(&text).unwrap() {
                Entry::Accepted(after) => break after,
                Entry::Asks(choices) => text = rng.choice(choices).unwrap().text,
                Entry::Refused(why) => panic!("{text}: {why}"),
            }
        };
        if after.result == Outcome::Ongoing {
            (*host, page) = (next, after);
        }
    }
    page
}

fn games_survive([old, new]: [&Variant; 2], target: Target, rng: &mut Rng) -> bool {
    let ((preset, program, board), (_, new_program, new_board)) =
        (compiled(old, target), compiled(new, target));
    let position = |page: &Page| -> Vec<String> {
        let on_board = page.board.squares().filter(|(square, _)| !square.starts_with('!'));
        on_board.map(|(square, piece)| format!("{piece}{square}")).collect()
    };
    (0..3).all(|seed| {
        let mut host = Host::new(&program, &board, Player::First, seed).unwrap();
        let before = played(&mut host, &preset, rng);
        let mut resumed = Host::new(&new_program, &new_board, Player::First, !seed).unwrap();
        resumed.take_over(&host);
        let after = resumed.load();
        after.is_ok_and(|page| {
            page.result == Outcome::Ongoing && position(&page) == position(&before)
        })
    })
}

#[test]
fn games_load_after_every_change_that_is_called_safe() {
    let (mut rng, mut safe, mut broken) = (Rng::with_seed(13), 0, 0);
    for (rules, target) in RULES.into_iter().cycle().take(60) {
        let mut pieces = PIECES.map(String::from).to_vec();
        let old = definition(rules, &pieces);
        edit(&mut pieces, &mut rng);
        let new = definition(rules, &pieces);
        let (before, after) = (variant(&old), variant(&new));
        let version = |variant, text| Version { variant, text, target: Some(target) };
        let diff = Diff::by_argument(&Pair::new(version(&before, &old), version(&after, &new)));
        let survive = games_survive([&before, &after], target, &mut rng);
        assert!(survive || !diff.is_safe(), "{target}\n{old}\n\n{new}\n\n{diff}");
        safe += usize::from(diff.is_safe() && old != new);
        broken += usize::from(!survive);
    }
    assert!(safe >= 20 && broken >= 2, "{safe} changes were safe, and {broken} broke a game");
}
