//! The definition's colours, and `build --set`.

use crate::run::{ONE_TIME, TINY, piped};

const COLOURS: &str = "lightShade=#ffcc9c\ndarkShade=tan\nrimColor=#123\ncoordColor=EB793D\n";

/// All that comes before the first box to paste.
fn head(text: &str, flags: &[&str]) -> String {
    let preset = piped(text, &[&["build", "-"], flags].concat()).output();
    let end = preset.find("\n==== Custom Sets").or(preset.find("\n==== Pre-Game"));
    let parts = preset[..end.unwrap()].split_inclusive("\n\n");
    parts.filter(|part| !part.starts_with("==== Where")).collect::<String>().trim_end().to_owned()
        + "\n"
}

#[test]
fn the_colours_fill_the_forms_fields() {
    assert_eq!(
        head(&format!("{COLOURS}{TINY}"), &[]),
        "\
==== Form fields (betza target) ====
FEN Code:     3k/p3/P3/3K
Max Columns:  4
Files:        a b c d
Rank Labels:  1 2 3 4
Set Group:    Custom
Set:          custom
Checker Pattern: 10.01.
Colors:       D2B48C FFCC9C
Border Color: 112233
Text Color:   EB793D
Tick:         Do Not Include Moves in Code
"
    );
}

#[test]
fn a_lone_shade_goes_with_the_diagrams_other_one_and_a1_stays_dark() {
    let fields = head(&format!("darkShade=#CF8948\n{}", TINY.replace("ranks=4", "ranks=5")), &[]);
    assert!(
        fields.contains("Checker Pattern: 01.10.\nColors:       CF8948 FFFFFF\nTick"),
        "{fields}"
    );
    for silent in ["darkShade=\n", "darkShade=\"><script>\n"] {
        assert_eq!(head(&format!("{silent}{TINY}"), &[]), head(TINY, &[]));
    }
}

#[test]
fn the_sheet_paints_its_board_and_has_the_fields() {
    let page = piped(format!("{COLOURS}{TINY}"), &["build", "-", "--format", "html"]).output();
    let board = page.split_once("class=\"setup\"").unwrap().1.split_once("</svg>").unwrap().0;
    for paint in ["fill=\"#FFCC9C\"", "fill=\"#D2B48C\"", "fill=\"#112233\"", "fill:#EB793D"] {
        assert!(board.contains(paint), "{paint}: {board}");
    }
    assert!(board.contains("url(#own-squares)"));
    assert!(page.contains("<pre id=\"colors\">D2B48C FFCC9C</pre>"));
}

#[test]
fn a_set_of_the_site_replaces_custom_sets() {
    let flags = ["--set", "Chess/alfaerie"];
    assert_eq!(
        head(TINY, &flags),
        "\
==== Form fields (betza target) ====
FEN Code:     3k/p3/P3/3K
Max Columns:  4
Files:        a b c d
Rank Labels:  1 2 3 4
Set Group:    Chess
Set:          alfaerie
Tick:         Do Not Include Moves in Code

==== Labels that the set must have (not for pasting) ====
P p: pawn
R r: rook
K k: king
"
    );
    let built =
        |format| piped(ONE_TIME, &[&["build", "-", "--format", format], &flags[..]].concat());
    assert_eq!(built("json").json()["sections"]["piece-set"], "");
    assert_eq!(built("text").output().matches("\nR r: ").count(), 1, "twins share a label");
    let page = built("html").output();
    assert!(page.contains("<pre id=\"set\">alfaerie</pre>") && !page.contains("id=\"piece-set\""));
    assert!(page.contains("The set must have these labels: <code>P p</code> pawn, "));
}

#[test]
fn a_set_needs_a_group_and_a_name() {
    for set in ["alfaerie", "Chess/", "/alfaerie", "a/b/c", "a/b\nc"] {
        let refusal = piped(TINY, &["build", "-", "--set", set]).error(2);
        assert!(refusal.contains("such as Chess/alfaerie"), "{refusal}");
    }
}
