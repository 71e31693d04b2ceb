//! `explain`

use crate::run::{TINY, piped, presetc};

const TOLD: &str = "\
## Setup

- The board has four files and four ranks, from a1 to d4.
- White: pawn on a2; king on d1.
- Black: pawn on a3; king on d4.
- White moves first.

## Pieces

- Directions and ranks are as the piece's owner sees them. A leap passes over anything, unless said otherwise. \
A move of several squares or leaps stops at the first piece in its way.

### Pawn (P)

- It may move, without capturing, one square straight forward.
- It may capture one square diagonally forward.
- When it ends a move on the last rank, it must become a rook.

### Rook (R)

- It may move or capture any number of squares orthogonally.

### King (K)

- It may move or capture one square in any direction.
- It is royal.

## End of the game

- A player may not leave their king open to capture, and loses if in check with no legal move (checkmate).
- If a player has no legal move and is not in check, the game is drawn.
- The game is drawn when the same position has occurred three times.
- The game is drawn after 100 moves in a row, counting both players', without a capture or a move by a pawn.
";

fn html(text: &str) -> String {
    piped(text, &["explain", "-", "--format", "html"]).output()
}

#[test]
fn the_rules_come_as_markdown() {
    assert_eq!(piped(TINY, &["explain", "-"]).output(), TOLD);
}

#[test]
fn the_html_has_the_same_text() {
    let chapter = |pair: &[&str]| {
        let (marks, title) = pair[0].split_once(' ').unwrap();
        let points: String =
            pair[1].lines().map(|line| format!("<li>{}</li>\n", &line[2..])).collect();
        format!("<h{0}>{title}</h{0}>\n<ul>\n{points}</ul>\n", marks.len() + 1)
    };
    let blocks: Vec<_> = TOLD.split("\n\n").collect();
    assert_eq!(
        html(TINY),
        blocks.chunks(2).map(chapter).collect::<String>().replace('\'', "&#39;")
    );
}

#[test]
fn the_sheet_shows_that_html_and_has_it_to_copy() {
    let page = piped(TINY, &["build", "-", "--format", "html"]).output();
    assert!(page.contains(&html(TINY)));
    let escaped = html(TINY).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let page = page.replace("&#x2F;", "/");
    assert!(
        page.contains("data-copies=\"rules-box\"") && page.contains(&format!(">{escaped}</pre>"))
    );
}

#[test]
fn names_stay_text() {
    let text = TINY.replace("rook:R", "x<script>*a*_[b](c)&amp;\u{1b}:R");
    let markdown = piped(&text, &["explain", "-"]).output();
    assert!(
        markdown.contains("### X&lt;script&gt;\\*a\\*\\_\\[b\\](c)&amp;amp;  (R)\n"),
        "{markdown}"
    );
    assert!(html(&text).contains("<h4>X&lt;script&gt;*a*_[b](c)&amp;amp;  (R)</h4>"));
    assert!(!piped(&text, &["build", "-", "--format", "html"]).output().contains("x<script>"));
}

#[test]
fn bad_input_is_not_explained() {
    assert!(piped("files=8\n", &["explain", "-"]).error(1).contains("no-pieces"));
    presetc(&["explain", "fixtures/chess.txt", "--format", "pdf"]).error(2);
}
