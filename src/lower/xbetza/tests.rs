use super::*;
use crate::model::{Passage, Path, Prey, Range, Step, Wrap};

fn moves(text: &str) -> Moves {
    let board = Board { files: 8, ranks: 8, first_rank: 1, holes: Default::default() };
    let mut legs_left = MAX_LEGS_IN_ALL;
    lower(text, &board, &mut legs_left, &|span| span)
}

fn paths(text: &str) -> Vec<Path> {
    let moves = moves(text);
    assert!(moves.undefined.is_empty() && !moves.terms.is_empty(), "{text}: {moves:?}");
    moves.terms.iter().flat_map(|term| term.paths().to_vec()).collect()
}

fn sorted(text: &str) -> Vec<String> {
    let mut paths: Vec<_> = paths(text).iter().map(|path| format!("{path:?}")).collect();
    paths.sort();
    paths
}

fn steps(text: &str) -> Vec<Vec<(i16, i16)>> {
    let steps = |path: &Path| path.iter().map(|leg| (leg.step.x, leg.step.y)).collect();
    paths(text).iter().map(steps).collect()
}

/// The direction numbers that the Diagram's script of 2020 gives for W, F, K and N.
const DIRECTION_TABLE: &str = "
    f 0 17 0 07       ff 0 17 0 07      b 4 35 4 34       bb 4 35 4 34
    l 6 57 6 56       ll 6 57 6 56      r 2 13 2 12       rr 2 13 2 12
    v 04 1357 04 0347     fb 04 1357 04 0347    s 26 1357 26 1256
    fl 06 7 7 6       fr 02 1 1 1       bl 46 5 5 5       br 24 3 3 2
    lf 06 7 7 7       rf 02 1 1 0       lb 46 5 5 4       rb 24 3 3 3
    fs 026 17 17 16   bs 246 35 35 25   sf 026 17 17 012567
    lv 046 57 57 47   rv 024 13 13 03   vl 046 57 57 034567
    vs 0246 1357 1357 01234567          fv 04 17 0 07
    fh 04 17 017 0167     bh 4 35 345 2345      lh 46 57 567 4567     rh 24 13 123 0123
    hr 24 13 2 0246       hl 46 57 6 1357";

#[test]
fn direction_letters_follow_the_diagrams_table() {
    let straight = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    let oblique = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let cells: Vec<_> = DIRECTION_TABLE.split_whitespace().collect();
    assert_eq!(cells.len(), 33 * 5);
    for row in cells.chunks(5) {
        for (atom, numbers) in "WFKN".chars().zip(&row[1..]) {
            let table = if atom == 'N' { oblique } else { straight };
            let expected: Vec<_> =
                numbers.bytes().map(|n| vec![table[usize::from(n - b'0')]]).collect();
            assert_eq!(steps(&format!("{}{atom}", row[0])), expected, "{}{atom}", row[0]);
        }
    }
}

#[test]
fn extensions_give_the_published_leaps() {
    let leaps = [
        ("WX", (0, 4)),
        ("FX", (1, 4)),
        ("DX", (0, 5)),
        ("NX", (1, 5)),
        ("AX", (2, 5)),
        ("HX", (0, 6)),
        ("CX", (1, 6)),
        ("ZX", (2, 6)),
        ("GX", (3, 6)),
        ("DY", (2, 4)),
        ("NY", (3, 4)),
        ("AY", (4, 4)),
        ("CY", (3, 5)),
        ("ZY", (4, 5)),
        ("WXX", (0, 7)),
    ];
    for (text, leap) in leaps {
        assert_eq!(steps(text)[0], [leap], "{text}");
    }
    assert_eq!(steps("KX")[..2], [[(0, 4)], [(4, 4)]]);
}

#[test]
fn two_spellings_of_one_move_agree() {
    let pairs = [
        ("(paf)3R", "RpafRpafpafRpafpafpafR"),
        ("[F?fsR]", "FyafsF"),
        ("[F?R]", "FyafsF"),
        ("[W?fsB]", "WyafsW"),
        ("[W-F]", "mafsW"),
        ("[R?sR]", "RasR"),
        ("R4", "W4"),
        ("NN", "N0"),
        ("pyafB", "gB"),
        ("cyafQ", "mcyafQ"),
        ("cpR", "pafcR"),
        ("zW3", "WazWazazW"),
    ];
    for (one, other) in pairs {
        assert_eq!(sorted(one), sorted(other), "{one} and {other}");
    }
}

#[test]
fn the_first_leg_varies_fastest() {
    let griffon = steps("yafsF");
    assert_eq!(griffon[..2], [[(1, 1), (1, 0)], [(1, -1), (0, -1)]]);
    assert_eq!(griffon[4], [(1, 1), (0, 1)]);
}

#[test]
fn the_ship_slides_only_vertically() {
    let slides: Vec<_> = steps("[F-fqR]").iter().map(|path| path[1]).collect();
    assert_eq!(slides, [(0, -1), (0, 1), (0, 1), (0, -1)]);
}

#[test]
fn the_mao_rider_keeps_to_a_knights_line() {
    for path in steps("afs(afzafz)2W") {
        assert!(path.chunks(2).all(|leap| leap == &path[..2]), "{path:?}");
    }
}

#[test]
fn modes_mean_what_they_say() {
    let first = |text: &str| paths(text)[0][0];
    assert_eq!(first("ckW").ends.enemy, Prey::NonRoyal);
    assert_eq!((first("kW").ends.enemy, first("kW").ends.empty), (Prey::Royal, false));
    assert_eq!((first("ifmnD").passage, first("ifmnD").leaves_ep), (Passage::Lame, true));
    assert!(first("fmnnD").leaves_ep && first("nR").leaves_ep && first("fW*").leaves_ep);
    assert!(!first("nD").leaves_ep && !first("niD").leaves_ep && !first("nnDX").leaves_ep);
    assert_eq!(first("fW**").range, Range::OwnHalf { extra: 1 });
    assert_eq!((first("roR").wrap, first("roR").range), (Wrap::Cylinder, Range::UpTo(7)));
    let off = first("[oK-bK]");
    assert_eq!((off.wrap, off.ends.off_board, off.ends.empty), (Wrap::None, true, false));
    assert_eq!(paths("caibR")[0][1].range, Range::SameAsSlide);
    assert_eq!(paths("aiW")[0][1].range, Range::UpTo(1));
    assert_eq!(Step { x: 1, y: 2 }.crossed(), [Step { x: 0, y: 1 }, Step { x: 1, y: 1 }]);
}

#[test]
fn the_apostrophe_covers_one_term() {
    let exempt: Vec<_> = moves("B'isudWR4'[F?R]'").terms.iter().map(|term| term.exempt).collect();
    assert_eq!(exempt, [true, false, true, true]);
}

#[test]
fn drops_have_their_limits() {
    let drops = moves("@f@8j@7").drops;
    let limits: Vec<_> =
        drops.iter().map(|d| (d.first_ranks, d.one_per_file, d.not_on_first_rank)).collect();
    assert_eq!(limits, [(None, false, false), (Some(8), true, false), (Some(7), false, true)]);
}

#[test]
fn what_nobody_has_defined_is_recorded_and_not_guessed() {
    for text in
        ["tQ", "isppO2", "v[F?R]", "(a)2(f)2W", "jafW", "zafF", "jFX", "cppR", "[N-sR]", "aU"]
    {
        let moves = moves(text);
        assert_eq!((moves.undefined.len(), moves.terms.len()), (1, 0), "{text}");
    }
}

#[test]
fn errors_point_at_the_place() {
    let forty_legs = "a".repeat(40) + "Q";
    let cases = [
        ("WwF", "unknown-modifier", "w"),
        ("Wfm", "malformed-move", "fm"),
        ("fE", "malformed-move", "E"),
        ("W[F?R", "malformed-move", "["),
        ("(paf)R", "malformed-move", "("),
        ("R'4", "malformed-move", "4"),
        ("NNX", "malformed-move", "X"),
        ("W F", "malformed-move", " "),
        ("K[F-fR]", "malformed-move", "[F-fR]"),
        ("R100", "move-too-large", "R100"),
        ("(mpa)60K", "move-too-large", "(mpa)60K"),
        ("(mpa)9K", "move-too-large", "(mpa)9K"),
        (&forty_legs, "move-too-large", &forty_legs),
        ("opR", "lost-modifier", "opR"),
        ("KO0", "empty-term", "O0"),
    ];
    for (text, code, marked) in cases {
        let found = &moves(text).diagnostics[0];
        let span = found.span.unwrap();
        assert_eq!((found.code, &text[span.start..span.end]), (code, marked), "{text}");
    }
}
