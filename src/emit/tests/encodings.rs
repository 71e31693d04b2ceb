use super::*;

fn source(xbetza: &str) -> String {
    format!("maxPromote=0\nmover:X:{xbetza}:x:d2\nrook:R::rook:a2,h2\nking:K:W:king:e1\n")
}

/// White's rows for the mover, with single spaces.
fn rows(xbetza: &str) -> Vec<String> {
    let code = pre_game(&source(xbetza));
    let lines = code.lines().skip_while(|line| !line.starts_with("set legdefs")).skip(2);
    let rows = lines.take_while(|&line| line != "0");
    rows.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn assert_rows(table: &[(&str, &str)]) {
    for (xbetza, row) in table {
        let rows = rows(xbetza);
        assert!(rows.contains(&row.replace(" / ", " ")), "{xbetza} lacks {row}: {rows:#?}");
    }
}

/// The values come from Muller's comment 60506 and from the Diagram's own leg flags.
#[test]
fn rows_have_the_diagrams_modes() {
    assert_rows(&[
        ("ifmnD", "1 1 0 2 16577"),
        ("fmnnD", "1 1 0 2 16513"),
        ("fceF", "1 1 1 1 2"),
        ("fceF", "1 1 1 1 4"),
        ("isO2", "2 99 1 0 72 / 1 2 0 9"),
        ("isO2", "2 99 -1 0 72 / 1 -2 0 9"),
        ("cpR", "2 99 0 1 16 / 99 0 1 2"),
        ("gQ", "2 99 0 1 16 / 1 0 1 3"),
        ("yafsF", "2 1 1 1 1 / 99 1 0 3"),
        ("afsW", "2 1 0 1 1 / 1 1 1 3"),
        ("asR", "2 99 0 1 1 / 99 1 0 3"),
        ("fcafmF", "2 1 1 1 2 / 1 1 1 1"),
        ("cabK", "2 1 0 1 2 / 1 0 -1 3"),
        ("ucR", "1 99 0 1 2097154"),
        ("afudQ", "2 99 0 1 4194305 / 99 0 1 2101248"),
        ("jR", "2 1 0 1 17 / 99 0 1 3"),
    ]);
    assert_eq!(rows("R"), ["1 99 0 1 3", "1 99 1 0 3", "1 99 0 -1 3", "1 99 -1 0 3"]);
}

#[test]
fn chains_of_plain_steps_replace_unattested_modes() {
    assert_rows(&[
        ("nA", "2 1 1 1 1 / 1 1 1 3"),
        ("jD", "2 1 0 1 16 / 1 0 1 3"),
        ("caibR", "2 1 0 1 2 / 1 0 -1 3"),
        ("caibR", "4 1 0 1 1 / 1 0 1 2 / 1 0 -1 1 / 1 0 -1 3"),
        ("zF", "3 1 1 1 1 / 1 1 -1 1 / 1 1 1 3"),
    ]);
    assert_eq!(rows("fnDD").len(), 3);
    assert_eq!(rows("ifmnW3"), ["1 1 0 1 65", "1 1 0 2 16577", "1 1 0 3 16577"]);
    assert_eq!(rows("fmW*"), ["1 1 0 1 1", "1 1 0 1 65", "1 1 0 2 16577"]);
}

#[test]
fn the_pawn_has_the_recalled_offsets() {
    let code = pre_game(CHESS);
    for line in ["def P cond #0 1 16;", "def p cond #0 32 47;", "def N cond #0 63 0;"] {
        assert!(code.contains(line), "{line}");
    }
}

#[test]
fn an_inset_partner_is_listed_by_its_square() {
    let code = pre_game(include_str!("../../../fixtures/shako.txt"));
    assert!(code.contains("set partners (b2 i2 b9 i9);"), "{code}");
}

#[test]
fn snapshots() {
    let moves = "WfF N0 R4 vRsW2 ifmnDfmWfceF fmFfceWifmnA mRcpR gQ pR3 FyafsF afsW nN fjH fnDD \
                 jB fmFfcafmF cabK fcaibR mpafcW udW pafabucW fzB fqW ilO3irO2 O3";
    let described = |xbetza| format!("{xbetza}\n  {}\n", rows(xbetza).join("\n  "));
    insta::assert_snapshot!(moves.split_whitespace().map(described).collect::<String>());
}
