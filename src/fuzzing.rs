//! Entry points for the targets in `fuzz/`. Each panics if it finds a fault.

use std::sync::LazyLock;

use crate::diagnostic::Diagnostic;
use crate::emit::{self, Options, Preset};
use crate::findings::Findings;
use crate::lower;
use crate::model::{Board, Variant};
use crate::simulator::{Code, Fault, FormBoard, Host, Player, Program};
use crate::verify::{self, Stop};
use crate::{diagram, input, report};

/// From bytes, in any form, to the syntax tree. The first byte may pick a diagram.
pub fn definition(bytes: &[u8]) {
    let Ok(text) = diagram::decode(bytes) else { return };
    let number = bytes.first().map(|byte| usize::from(byte % 4)).filter(|&number| number > 0);
    let mut findings = Findings::default();
    if let Some(excerpt) = diagram::extract(&text, number, &mut findings) {
        let definition = diagram::parse(excerpt.all(), &mut findings).unwrap_or_default();
        for piece in &definition.pieces {
            let span = piece.line.span();
            assert!(text.get(span.start..span.end).is_some(), "{span:?} is not in the text");
        }
    }
    show(&findings.finish(), &text);
}

/// One XBetza string, parsed and expanded.
pub fn xbetza(text: &str) {
    let board = Board { files: 10, ranks: 9, first_rank: 1, holes: Default::default() };
    let mut legs_left = lower::xbetza::MAX_LEGS_IN_ALL;
    show(&lower::xbetza::lower(text, &board, &mut legs_left, &|span| span).diagnostics, text);
}

/// From bytes to the model and every finding.
pub fn lowering(bytes: &[u8]) {
    let input = input::load(bytes, None);
    show(&input.reading.diagnostics, &input.text);
    serde_json::to_writer(std::io::sink(), &input.reading.variant)
        .expect("a model has a JSON form");
}

/// Compiles GAME Code and plays two moves with it. Form feeds part the five sections.
pub fn game_code(text: &str) {
    play(text, Program::compile);
}

/// The same in the lenient mode.
pub fn lenient_code(text: &str) {
    play(text, |code, includes| Program::compile_leniently(code, includes, &str::to_owned));
}

/// Reads a log, and plays it in a small game that has promotions and drops.
pub fn log(text: &str) {
    const GAME: &str = "files=4\nranks=5\nholdingsType=-1\npromoChoice=R\n\
        pawn:P:fmWfcF:pawn:a2,b2\nrook:R:R:rook:a1:1\nking:K:K:king:d1\n";
    static BUILT: LazyLock<(Variant, Preset)> = LazyLock::new(|| {
        let variant = input::load(GAME.as_bytes(), None).reading.variant.expect("a sound game");
        let preset = emit::build(&variant, &Options::default()).expect("a preset");
        (variant, preset)
    });
    let (variant, preset) = &*BUILT;
    let why = match verify::log::read(text) {
        Ok(log) => match verify::replay_log_in_engine(variant, preset, &log, &|| ()) {
            Err(Stop::Illegal(_, why)) => why,
            _ => return,
        },
        Err(why) => why,
    };
    show(&[why], text);
}

fn play(text: &str, compile: impl Fn(&Code, &[(&str, &str)]) -> Result<Program, Fault>) {
    let mut sections = text.split('\u{c}').map(str::to_owned);
    let mut section = || sections.next().unwrap_or_default();
    let code = Code {
        pre_game: section(),
        post_move_1: section(),
        post_move_2: section(),
        game_end_1: section(),
        game_end_2: section(),
        do_not_include_moves: text.len().is_multiple_of(2),
    };
    let Ok(program) = compile(&code, &[("first", &code.pre_game), ("last", &section())]) else {
        return;
    };
    let board =
        FormBoard { fen: "rk1r/pppp/4/PPPP/RK1R".into(), columns: 4, ..FormBoard::default() };
    if let Ok(mut host) = Host::new(&program, &board, Player::First, 1) {
        let _ = (host.load(), host.enter("P a2-a3"), host.enter("p b4-a3; Q-a3"));
    }
}

fn show(diagnostics: &[Diagnostic], text: &str) {
    for span in diagnostics.iter().filter_map(|diagnostic| diagnostic.span) {
        assert!(text.get(span.start..span.end).is_some(), "{span:?} is not in the text");
    }
    let shown = report::render(diagnostics, "file", text, false);
    assert!(
        !shown.contains(|c: char| c.is_control() && c != '\n'),
        "{shown:?} could steer a terminal"
    );
}
