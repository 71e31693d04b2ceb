use super::*;
use crate::report;

#[test]
fn each_fixture_has_a_snapshot() {
    for (name, source) in fixtures() {
        let show = |found: &[_]| report::render(found, &format!("{name}.txt"), &source, false);
        let output = match (betza(&source, false), betza(&source, true)) {
            (Ok(preset), _) => show(preset.notes()) + &preset.to_text(),
            (Err(refusal), Err(_)) => show(&refusal.diagnostics),
            (Err(refusal), Ok(lenient)) => {
                let refusal = show(&refusal.diagnostics);
                format!("{refusal}---- with --allow-unenforced\n{}", lenient.code.pre_game)
            }
        };
        insta::assert_snapshot!(format!("betza-{name}"), format!("{source}\n----\n{output}"));
    }
}

#[test]
fn the_include_comes_first_and_conversion_last() {
    let shuffled = include_str!("../../../fixtures/symmetric.txt").to_owned() + "shuffle=NQ\n";
    let code = pre_game(&shuffled);
    assert!(
        code.starts_with(
            "include /membergraphics/MSplay-test-applet-for-chess-variants/betza.txt;\n"
        )
    );
    assert!(code.contains("gosub ShuffleSetup;"));
    assert!(code.ends_with("\nset conversion (B b);\n"));
    assert!(!pre_game(CHESS).contains("conversion"));
}

#[test]
fn promotion_is_by_rank_with_deferral_and_supply() {
    assert!(pre_game(CHESS).contains("set promotab ((q r b n) 0 0 0 0 0 0 (Q R B N));"));
    let code = pre_game(&chess_with(&[(
        "promoChoice=QRBN",
        "promoZone=2\nholdingsType=1\npromoChoice=!P*RQ1",
    )]));
    assert!(code.contains("set promotab ((r q) (p r) 0 0 0 0 (P R) (R Q));"), "{code}");
    assert!(code.contains("set supply (P Q p q);"), "{code}");
}

#[test]
fn json_has_every_section() {
    let json: serde_json::Value =
        serde_json::from_str(&betza(CHESS, false).unwrap().to_json()).unwrap();
    assert_eq!(json["target"], "betza");
    assert_eq!(json["sections"]["post-move-2"], "gosub HandleMove true;\n");
    assert_eq!(json["sections"]["game-end-1"], "gosub GameEnd false;\n");
    assert_eq!(json["sections"].as_object().unwrap().len(), 7);
    assert_eq!(json["labels"][5]["black"], "k");
    assert_eq!(json["unenforced"], serde_json::json!([]));
}

#[test]
fn notes_tell_of_the_includes_flaws_and_of_large_boards() {
    let codes = |source: &str| -> Vec<_> {
        let preset = build(&read(source), &Options::default()).unwrap();
        preset.notes().iter().map(|note| note.code).collect()
    };
    assert!(codes(CHESS).is_empty());
    assert!(codes(include_str!("../../../fixtures/grand.txt")).is_empty());
    assert_eq!(codes(&chess_with(&[("ifmnD", "fmnnD")])), ["auto-target"]);
    assert_eq!(codes(include_str!("../../../fixtures/symmetric.txt")), ["include-flaw"]);
    assert_eq!(codes(&chess_with(&[("ranks=8", "ranks=13")])), ["large-board"]);
}

#[test]
fn a_scan_finds_the_names_that_an_include_lacks() {
    let variant = read(include_str!("../../../fixtures/symmetric.txt"));
    let [(_, stand_in), _] = stand_ins(&IncludePath::default());
    assert!(scan_include(&variant, stand_in)[0].message.contains("has every name"));
    let older = stand_in.replace("conversion", "conversions").replace("staledraw", "x");
    let found = scan_include(&variant, &(older + "// conversion is to come\n"));
    let messages: Vec<_> = found.iter().map(|warning| &*warning.message).collect();
    assert_eq!(messages, ["the include never mentions `conversion`"]);
}

#[test]
fn the_scan_knows_every_name_of_the_templates() {
    let source = chess_with(&[
        ("BN\n", "BN\nstalemate=win\nrepetition=4\nmoveLimit=9\niron=6\nconversion=3\n"),
        (":B:B:", ":B:BiW:"),
    ]);
    let template = include_str!("../../../templates/betza/pre-game.tera");
    let (before, shuffle) = template.split_once("// The shuffle").unwrap();
    let after = shuffle.split_once("gosub ShuffleSetup;").unwrap().1;
    let settings = before.lines().chain(after.lines()).filter_map(|line| line.strip_prefix("set "));
    let names =
        settings.map(|rest| rest.split(' ').next().unwrap()).chain(["HandleMove", "GameEnd"]);
    let warnings = scan_include(&read(&source), "");
    let manual = include_str!("../../../docs/assumptions.md");
    for name in names.map(|name| format!("`{name}`")) {
        assert!(warnings.iter().any(|warning| warning.message.contains(&name)), "{name}");
        assert!(manual.contains(&name), "{name}");
    }
}
