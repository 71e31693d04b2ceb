//! A snapshot of each kind of finding, and the table of them in the manual.

use std::collections::BTreeSet;

use super::*;
use crate::report;

/// Each code, with the lines that give it. `KING` goes below them, unless they end in a full stop.
const CASES: &[(&str, &str)] = &[
    ("ambiguous-line", "files=8 promoChoice= QR old rook:R:R:rook:a1"),
    ("anti-trade-group", "iron=1\nrook::::a1\nantiTrade=1"),
    ("backwards-range", "rook::::a1,h2-b2"),
    ("bad-colour", "darkShade=#12345"),
    ("bad-conversion", "conversion=1\nbishop:B:BiW:bishop:c1"),
    ("bad-fields", "confine=king"),
    ("bad-move-line", "once=king: @"),
    ("bad-number", "ranks=ten"),
    ("bad-square", "rook::::a1;h1"),
    ("barred-move", "king:K:WfkR:king:e1\nmorph=!/\"4\n."),
    ("blast-gives-check", "rook::::a1\ncapture=rook: all: blast"),
    ("bracket-direction", "griffon:G:[F?R]:griffon:a1"),
    ("buried-parameter", "Here is my game: files=10"),
    ("castling-files", "symmetry=none\nrook::::a1,h1,,b8,h8\nking::::e1,,e8\n."),
    ("check-not-tested", "files=40\nranks=40\nhook mover:H:aaQ:hook:a1"),
    ("circular-list", "group=court: king, court"),
    ("commented-piece", "// rook:R:R:rook:a1"),
    ("conflicting-rules", "goal=king: *8\nconfine=king: *1-*7"),
    ("conversion-by-shade", "conversion=1\nalibaba:A:DAiF:elephant:c1,f1"),
    ("crooked-leap", "stepper:S:zW:rook:a1"),
    ("default-zone", "captureMatrix=.@2\nrook::::a1"),
    ("empty-list", "royal=all, -king"),
    ("empty-term", "rook:R:RO0:rook:a1"),
    ("equals-in-piece", "rook:R:R:rook.png?v=2:a1"),
    ("extension", "repetition=4"),
    ("extra-field", "rook:R:R:rook:a1:0:knight"),
    ("fast-castling-gap", "rook::::a1,h1\nking:K:KispO2ispO3:king:e1\n."),
    ("file-offset", "fileOffset=1"),
    ("idle-apostrophe", "rook:R:R'N:rook:a1"),
    ("idle-extension", "bridge=K"),
    ("king-direction", "charger:C:bsK:knight:d4"),
    ("late-parameter", "rook::::a1\nranks=10"),
    ("leading-zero", "strider:S:W03:rook:a1"),
    ("lost-colon", "rook:RR:rook:a1,h1"),
    ("lost-equals", "files: 10"),
    ("lost-modifier", "cannon:C:pdR:cannon:a1"),
    ("malformed-move", "rook:R:Rfm:rook:a1"),
    ("marked-line", "files=8\n- ranks=6"),
    ("more-findings", "shuffle=xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"),
    ("morph-without-piece", "morph=K"),
    ("move-too-large", "rook:R:(mpa)60K:rook:a1"),
    ("name-taken", "region=dark: a1"),
    ("misplaced-field", "hole:::d4:"),
    ("nameless-piece", ":R:R::a1"),
    ("never-in-hand", "promoChoice=*R\nrook::::a1"),
    ("no-caster", "spell=burn"),
    ("no-castling-partner", "king::::e1\n."),
    ("no-conversion", "bishop:B:BiW:bishop:c1,g1"),
    ("no-default-move", "marshal::::a1"),
    ("no-pieces", "files=8\n."),
    ("no-promoted-type", "rook::::a1\nmorph=+"),
    ("no-such-diagram", "files=8"),
    ("no-such-set", "rook::::a1\nmorph=2"),
    ("no-such-type", "royal=3"),
    ("no-twin", "rook::::a1\nmorph=R"),
    ("not-text", "{\\rtf1 files=8}\n."),
    ("oblique-passage", "horse:H:nN:mao:b1"),
    ("off-board", "rook::::a1,j1"),
    ("one-line", "files=8 old rook:R:R:rook:a1"),
    ("outside-listing", "<p>promoZone=2<p>My pieces<pre>files=8\nking:K:K:king:e1</pre>\n."),
    ("overwritten-square", "rook::::a1,e1"),
    ("past-last-type", "promoOffset=5\nrook::::a1"),
    ("piece-on-hole", "hole::::a1\nrook::::a1,h1"),
    ("recalled-spelling", "rook::::a1\nmorph=#/="),
    ("repeated-choice", "promoChoice=K*K"),
    ("repeated-parameter", "files=10\nfiles=8"),
    ("royal-changes", "rook::::a1\ncapture=all: all: become rook"),
    ("royal-by-default", "king:K:K:king:e1\nqueen::::d1\n."),
    (
        "several-diagrams",
        "<div class=idiagram>files=6<br>king::::d1</div>\n<div class=idiagram>satellite=mini<br>rook::::a1<br>king::::e1</div>\n.",
    ),
    ("several-types", "succession=1,2\nrook::::a1"),
    ("shared-id", "knight::::b1"),
    ("shuffled-twice", "shuffle=RRK\nrook::::a1,h1"),
    ("skipped-line", "files=8\nThe pieces"),
    ("starts-in-check", "rook::::,,e5"),
    ("stuck-pawn", "promoChoice=PR\npawn::::a2\nrook::::a1"),
    ("table-size", "rook::::a1\nmorph=!!!...!!!"),
    ("lone-ditto", "rook::::a1\nmorph=\"/!"),
    ("text-after-number", "moveLimit=1,000"),
    ("text-after-value", "graphicsType=png (or gif)"),
    ("too-large", "captureMatrix=.999999999"),
    ("two-signs", "promoChoice=*!K"),
    ("unclear-line", "Stalemate = win, as in shatranj!"),
    ("uncapturable-royal", "king:K:mKcuK:king:e1\n."),
    ("unknown-id", "promoChoice=Kk"),
    ("unknown-modifier", "rook:R:wR:rook:a1"),
    ("unknown-parameter", "promoChoise=K"),
    ("unknown-value", "symmetry=rotated"),
    ("unlisted-copy", "king:K:K:king:e1,,d8\n."),
    ("unused-type", "lion::::"),
    ("wrapped-line", "rook::::a1,\nh1"),
];

#[test]
fn each_finding_says_where_and_what_to_do() {
    for &(code, lines) in CASES {
        let text =
            lines.strip_suffix('.').map_or_else(|| format!("{lines}\n{KING}"), str::to_owned);
        let mut findings =
            load(text.as_bytes(), (code == "no-such-diagram").then_some(2)).reading.diagnostics;
        findings.retain(|finding| finding.code == code);
        assert_eq!(findings.len(), 1, "{code}: {:?}", codes(&text));
        let shown = report::render(&findings, "game.txt", &text, false);
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(code, format!("{text}-----\n{shown}"));
        });
    }
}

/// The text of each file of this kind at or under `path`.
fn texts(path: &Path, kind: &str) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| texts(&entry.unwrap().path(), kind)).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == kind) => {
            vec![fs::read_to_string(path).unwrap()]
        }
        Err(_) => Vec::new(),
    }
}

/// The code and severity of every finding that the source makes.
fn made() -> BTreeSet<(String, String)> {
    let mut found = BTreeSet::new();
    for source in texts(&in_project("src"), "rs") {
        for severity in ["error", "warning", "note"] {
            let call = format!("Diagnostic::{severity}(");
            let codes = source
                .split(&call)
                .skip(1)
                .filter_map(|call| call.trim_start().strip_prefix('"')?.split('"').next());
            found.extend(codes.map(|code| (code.to_owned(), severity.to_owned())));
        }
    }
    found
}

#[test]
fn every_code_has_a_test_of_its_text() {
    let places = [("src", "snap"), ("tests", "snap"), ("tests", "rs")];
    let snapshots = places.map(|(folder, kind)| texts(&in_project(folder), kind).concat()).concat();
    let mut missing = made();
    // Only a fault in presetc causes that one, or a preset so large that the simulator gives up.
    missing.retain(|(code, _)| code != "preset-fault" && !snapshots.contains(&format!("[{code}]")));
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn the_manual_lists_every_code() {
    let manual = fs::read_to_string(in_project("docs/input.md")).unwrap();
    let row = |line: &str| match line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
        ["", code, severity @ ("error" | "warning" | "note"), ..] => {
            Some((code.replace('`', ""), severity.to_owned()))
        }
        _ => None,
    };
    let (listed, made): (BTreeSet<_>, _) = (manual.lines().filter_map(row).collect(), made());
    let differing: Vec<_> = listed.symmetric_difference(&made).collect();
    assert!(
        differing.is_empty(),
        "the table in docs/input.md and the source differ in {differing:?}"
    );
}
