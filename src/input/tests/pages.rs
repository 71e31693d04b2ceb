//! Which part of a page or a file is the definition.

use super::*;

#[test]
fn a_number_picks_one_of_several_diagrams() {
    let listing = |text: &str| format!("<pre>{text}</pre>");
    for body in [
        element(CHESS) + &element(MAKRUK),
        listing(CHESS) + &element(MAKRUK),
        listing(CHESS) + &listing(MAKRUK),
    ] {
        let both = page(&format!("<div id=\"diagram\">{body}</div>").replacen(
            " id=\"diagram\"><pre",
            "><pre",
            1,
        ));
        assert_eq!(codes(&both), ["several-diagrams"]);
        assert!(meaning(both.as_bytes(), Some(1)) == meaning(CHESS.as_bytes(), None));
        assert!(meaning(both.as_bytes(), Some(2)) == meaning(MAKRUK.as_bytes(), None));
        assert_eq!(load(both.as_bytes(), Some(3)).reading.diagnostics[0].code, "no-such-diagram");
    }
}

#[test]
fn definitions_one_below_the_other_are_several_diagrams() {
    let first = format!("{CHESS}stalemate=win\n");
    let second = format!("holdingsType=1\n{MAKRUK}");
    for gap in ["\n", "Second game\n", "\n\n-----\n\n"] {
        for both in [format!("{first}{gap}{second}"), element(&format!("{first}{gap}{second}"))] {
            assert_eq!(codes(&both), ["several-diagrams"]);
            assert!(meaning(both.as_bytes(), Some(1)) == meaning(first.as_bytes(), None));
            assert!(meaning(both.as_bytes(), Some(2)) == meaning(second.as_bytes(), None));
        }
    }
    let three = format!("{CHESS}{MAKRUK}{CHESS}");
    assert!(meaning(three.as_bytes(), Some(3)) == meaning(CHESS.as_bytes(), None));
}

fn codes_of_part(text: &str, number: usize) -> Vec<&'static str> {
    let findings = load(text.as_bytes(), Some(number)).reading.diagnostics;
    findings.iter().map(|finding| finding.code).collect()
}

#[test]
fn a_parameter_that_may_belong_to_either_definition_is_reported_for_both() {
    for border in ["promoZone=3\n", "\npromoZone=3\n\n", "\nGame two\npromoZone=3\nBoard:\n"] {
        let both = format!("{CHESS}{border}{CHESS}");
        for number in [1, 2] {
            assert!(codes_of_part(&both, number).contains(&"unclear-line"), "{border}");
        }
        assert_eq!(load(both.as_bytes(), Some(2)).reading.variant, None);
    }
    assert_eq!(codes_of_part(&format!("{CHESS}morph=Q\n{CHESS}"), 2), [""; 0]);
}

#[test]
fn a_damaged_line_between_definitions_is_reported() {
    let both = |border: &str| format!("{CHESS}{border}{CHESS}");
    assert_eq!(codes_of_part(&both("rook:R:R:a3,h3\n\nGame two\n"), 1), ["lost-colon"]);
    assert_eq!(codes_of_part(&both("\nGame two\npromoZon=3\n"), 2), ["unknown-parameter"]);
}

#[test]
fn a_quotation_with_colons_is_no_listing_of_a_definition() {
    for quotation in [
        "<blockquote>On 2020-01-01 10:12:33 Bob wrote: see https://example.org/?id=3</blockquote>",
        "<code>&lt;div style=\"float:left;margin:0;color:red;width:3px\"&gt;</code>",
    ] {
        for definition in [CHESS.replace('\n', "<br>"), element(CHESS)] {
            assert_means(&page(&format!("{quotation}<p>Here it is.<p>{definition}")), CHESS);
        }
    }
}

#[test]
fn parameters_and_pieces_may_have_a_listing_each() {
    let (parameters, pieces) = ("files=10\n", "pawn::::a2-j2\nmorph=Q\nqueen::::d1\nking::K::e1");
    let both = page(&format!("<pre>{parameters}</pre><p>Pieces</p><pre>{pieces}</pre>"));
    assert_means(&both, &format!("{parameters}{pieces}"));
}

#[test]
fn a_repeated_name_or_parameter_alone_starts_no_definition() {
    for lines in ["pawn::::a2\nmorph=K\npawn::::b2\nmorph=K", "files=8\nrook::::a1\n\nfiles=8"] {
        assert!(!codes(&format!("{lines}\n{KING}")).contains(&"several-diagrams"), "{lines}");
    }
}

#[test]
fn a_lone_listing_takes_in_only_the_entries_that_adjoin_it() {
    let king = "king:K:KisO2:king:e1";
    assert_means(&page(&format!("<pre>{}</pre><p>{king}</p>", CHESS.replace(king, ""))), CHESS);

    let adjoining = page(&format!("<pre>{CHESS}</pre><p>promoZone=3</p>"));
    assert_eq!(faults(&adjoining), [("unclear-line", "promoZone=3".to_owned())]);
    assert_eq!(variant(&adjoining).promotion.zone, 3);

    let commented = page(&format!("<pre>{CHESS}</pre><h2>Comments</h2><p>promoZone=3</p>"));
    assert_eq!(errors(&commented), [("outside-listing", "promoZone=3")]);
}

#[test]
fn a_phrase_in_a_tag_stays_in_its_sentence() {
    let lines = CHESS.replace('\n', "<br>");
    for tag in ["code", "q", "abbr", "ins"] {
        let sentence = format!("<p>Or try <{tag}>promoZone=3</{tag}> for a faster game.</p>");
        assert_means(&page(&format!("{lines}{sentence}")), CHESS);
        assert_means(&page(&format!("<pre>{CHESS}</pre>{sentence}")), CHESS);
    }
    let offer = "<p>You could add <code>camel:L:C:camel:a3</code> if you like.</p>";
    assert_ne!(faults(&page(&format!("royal=6<br>{lines}{offer}"))), []);
}

#[test]
fn an_element_left_open_ends_with_the_one_around_it() {
    let open = format!("<div class=idiagram>{CHESS}");
    for body in [
        format!("<table><tr><td>{open}</td></tr></table>"),
        format!("<table><tr><td>{open}<td>"),
        format!("<ul><li>{open}</li></ul>"),
        format!("<section>{open}<ul><li>a note</li></ul></section>"),
        format!("<div><span class=idiagram>{CHESS}</div>"),
    ] {
        assert_means(&page(&format!("{body}<h2>Comments</h2><p>promoZone=3</p>")), CHESS);
    }
    let cells = CHESS.replace('\n', "</td><td>");
    for body in [
        format!("<table><tr><td><div class=idiagram><table><tr><td>{cells}</table></div>"),
        format!("<table><tr id=diagram><td>{cells}</td></tr></table>"),
    ] {
        assert_means(&page(&body), CHESS);
    }
}

#[test]
fn a_finding_marks_its_text_after_any_character_reference() {
    let references = [
        "&nbsp",
        "&#160",
        "&#xA0;",
        "&AMP;",
        "&amp",
        "&amp;amp;",
        "&eacute;",
        "&nosuch;",
        "&#",
        "& ",
    ];
    for reference in references {
        let text = element(&format!("old{reference}rook:R:R:rook:a9\n{KING}"));
        assert_eq!(faults(&text)[0], ("off-board", "a9".to_owned()), "{reference}");
    }
}

#[test]
fn scripts_are_found_by_their_definition_and_not_by_a_mention() {
    let script = "<script>function BadZone(x) {}\nWeirdPromotion = function() {}; function myTinker (m) {}</script>";
    let text = page(&(element(CHESS) + script));
    let undefined = variant(&text).undefined;
    let marked: Vec<_> =
        undefined.iter().map(|rule| &text[rule.span.start..rule.span.end]).collect();
    assert_eq!(marked, ["BadZone", "WeirdPromotion", "myTinker"]);
    assert_eq!(variant(&format!("{CHESS}This needs no BadZone (or Tinker) script.")).undefined, []);
}

#[test]
fn a_script_counts_only_in_the_shape_of_code() {
    let counts = |text: &str| !variant(&page(&(element(CHESS) + text))).undefined.is_empty();
    for code in [
        "function BadZone(x, y)\n{ return 0; }",
        "var BadZone = (x, y) => y > 4",
        "BadZone = x => x",
        "BadZone = myZone;",
        "BadZone = myZone",
        "window.BadZone = rules.zone",
        "BadZone = (function () {})()",
    ] {
        assert!(counts(&format!("<script>{code}</script>")), "{code}");
    }
    for mention in [
        "<p>The function BadZone (see the manual) is not needed.",
        "<p>BadZone = a script that confines pieces.",
        "<!-- <script>function BadZone(x) {}</script> -->",
        "<script>\n  // function BadZone(x) {}\n</script>",
        "<script>if (BadZone == null) {} BadZone = null;</script>",
    ] {
        assert!(!counts(mention), "{mention}");
    }
}
