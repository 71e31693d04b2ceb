//! Every ordinary way to save a definition gives the clean file's model.

use super::*;
use crate::report;

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn spaced(text: &str, space: &str) -> String {
    each_line(text, |line| match line.split_once('=') {
        Some((name, value)) => format!("{name}{space}={space}{value}"),
        None => {
            line.replace(':', &format!("{space}:{space}")).replace(',', &format!("{space},{space}"))
        }
    })
}

fn numbered(text: &str, after: &str) -> String {
    text.lines().zip(1..).map(|(line, number)| format!("{number:3}{after}{line}\n")).collect()
}

fn spaced_values(text: &str) -> String {
    ["symmetry", "stalemate", "files", "graphicsType", "graphicsDir", "blackPrefix"]
        .iter()
        .fold(text.to_owned(), |text, name| text.replace(&format!("{name}="), &format!("{name}= ")))
}

fn shouted(text: &str) -> String {
    each_line(text, |line| match line.split_once('=') {
        Some((name, value)) => format!("{}={value}", name.to_uppercase()),
        None => {
            let mut fields: Vec<String> = line.split(':').map(str::to_owned).collect();
            fields[4] = fields[4].to_uppercase();
            fields.join(":")
        }
    })
}

fn word_processed(text: &str) -> String {
    text.replace("/\"/", "/“/")
        .replace('"', "”")
        .replace('\'', "’")
        .replace('-', "–")
        .replace("...", "…")
}

fn one_line(text: &str) -> String {
    text.trim_end().replace('\n', " ")
}

fn escaped(text: &str) -> String {
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let prose = |text: &str| {
        format!(
            "My Game\n=======\nNote: the <b>king</b> starts on e1, and I tried files=12 and ranks=12 first.\n\
             See https://example.org/game\n\n{text}\nPosted: Friday at 12:30:45, edited: 13:00:10 by me\nN = knight\n"
        )
    };
    let with_breaks = text.replace('\n', "<br>\n");
    let texts = [
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("no last line end", text.trim_end().to_owned()),
        ("UTF-8 mark", format!("\u{feff}{text}")),
        ("indented", each_line(text, |line| format!("\t \u{a0}{line} \u{a0}\t\n"))),
        ("spaces", spaced(text, " ")),
        ("tabs", spaced(text, "\t")),
        ("non-breaking spaces", spaced(text, "\u{a0}")),
        ("spaces after commas", text.replace(',', ", ")),
        ("capitals", shouted(text)),
        ("word processor", word_processed(text)),
        ("spaced long dashes", text.replace("2-", "2 — ")),
        ("prose", prose(text)),
        ("quoted", each_line(&prose(text), |line| format!("> {line}"))),
        (
            "quoted in a reply",
            format!("Ann wrote:\n{}\nNice!", each_line(text, |line| format!(">>{line}"))),
        ),
        ("quoted from its second line", text.replace('\n', "\n> > ")),
        (
            "quoted on a page",
            page(&format!("<pre>{}</pre>", each_line(text, |line| format!("&gt; {line}")))),
        ),
        ("bullets", each_line(text, |line| format!("•\t{line}"))),
        ("stars", each_line(text, |line| format!("  * {line}"))),
        ("dashes", each_line(text, |line| format!("– {line}"))),
        ("added in a patch", each_line(text, |line| format!("+{line}"))),
        ("commented out", each_line(text, |line| format!("// {line}"))),
        ("numbered", numbered(text, ". ")),
        ("numbered by an editor", numbered(text, "\t")),
        ("numbered by grep", numbered(text, ":")),
        ("numbered in a gutter", numbered(text, " | ")),
        ("numbered and quoted", each_line(&numbered(text, ") "), |line| format!("> {line}"))),
        ("one line", one_line(text)),
        ("one line, spaced", one_line(&spaced(text, " "))),
        ("one line, spaces after equals signs", one_line(&spaced_values(text))),
        ("one line, under a heading mark", format!("# My Game {}", one_line(text))),
        ("one line, spaces after commas", one_line(&text.replace(',', ", "))),
        ("one line, in prose", prose(&one_line(text))),
        ("one line, with a title", format!("My Game {} The end", one_line(text))),
        ("one line, word processor", one_line(&word_processed(text))),
        ("element", element(text)),
        ("element in prose", format!("Here it is: {} Enjoy!", element(text))),
        ("element on one line", element(&one_line(text))),
        (
            "element by id",
            page(&format!("<DIV ID=diagram>{}</DIV>", escaped(text).replace('\n', "<BR/>"))),
        ),
        (
            "element with curly quotes",
            format!("Try <div class=“idiagram”>\n{text}</div> or not.\nfiles=3"),
        ),
        ("breaks", with_breaks.clone()),
        ("breaks on one line", text.trim_end().replace('\n', "<br>")),
        ("breaks with attributes", text.replace('\n', "<br clear=\"all\">\n")),
        ("code in a sentence", page(&format!("<p>Paste <code>{}</code> there.", escaped(text)))),
        (
            "paragraphs",
            each_line(text, |line| format!("<p><span>{}</span></p>", line.replace(' ', "&nbsp;"))),
        ),
        ("page", page(&element(&with_breaks)).replace('\n', "\r\n")),
        ("listing", page(&format!("<pre>{}</pre>", escaped(text)))),
        ("escaped element", page(&format!("<pre>{}</pre>", escaped(&element(&with_breaks))))),
        ("escaped breaks", page(&escaped(&with_breaks))),
        (
            "element and its listing",
            page(&format!("{}<pre>{}</pre>", element(text), escaped(&element(text)))),
        ),
    ];
    let windows = text.replace('\n', "\r\n");
    let encoded = [
        ("UTF-16LE", utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(&format!("\u{feff}{windows}"), u16::to_be_bytes)),
        (
            "Windows-1252",
            encoding_rs::WINDOWS_1252
                .encode(&format!("Café\u{a0}chess\r\n{}", word_processed(&windows)))
                .0
                .into(),
        ),
    ];
    texts.into_iter().map(|(form, text)| (form, text.into_bytes())).chain(encoded).collect()
}

#[test]
fn each_fixture_means_the_same_in_each_form() {
    for (name, text) in fixtures() {
        let clean = meaning(text.as_bytes(), None);
        for (form, bytes) in forms(&text) {
            assert!(meaning(&bytes, None) == clean, "{name} as {form}");
        }
    }
}

#[test]
fn a_finding_marks_the_same_text_in_each_form() {
    let faulty = include_str!("../../../fixtures/one-time.txt")
        .replace("Q:Q:", "Q:Qw:")
        .replace("d1", "d9")
        .replace("Qw", "wQ");
    for (form, bytes) in forms(&faulty) {
        let input = load(&bytes, None);
        let errors =
            input.reading.diagnostics.iter().filter(|finding| finding.severity == Severity::Error);
        let marked: Vec<_> = errors
            .filter_map(|error| error.span)
            .map(|span| input.text[span.start..span.end].to_lowercase())
            .collect();
        assert_eq!(marked, ["w", "d9"], "{form}");
    }
}

#[test]
fn lines_and_columns_are_those_of_the_users_editor() {
    for end in ["\n", "\r\n", "\r"] {
        let input = load(format!("Titré{end}{end}roi é:K:K:king:e9{end}").as_bytes(), None);
        let json =
            serde_json::to_value(report::records(&input.reading.diagnostics, &input.text)).unwrap();
        assert_eq!(
            (&json[0]["code"], &json[0]["line"], &json[0]["column"]),
            (&"off-board".into(), &3.into(), &16.into())
        );
    }
}

#[test]
fn a_long_line_is_shown_in_part_but_keeps_its_column() {
    let text = format!("{}king:K:K:king:e9{}", " ".repeat(5000), ",e1".repeat(5000));
    let shown =
        report::render(&load(text.as_bytes(), None).reading.diagnostics, "long.txt", &text, false);
    assert!(shown.contains("long.txt:1:5015\n") && shown.len() < 500, "{shown}");
}

#[test]
fn only_colour_puts_escape_codes_in_a_report() {
    let text = "\u{1b}[2J\u{202e}:K::king:e1";
    let render = |color| {
        report::render(&load(text.as_bytes(), None).reading.diagnostics, "\u{7}.txt", text, color)
    };
    assert!(!render(false).contains(['\u{1b}', '\u{7}', '\u{202e}']));
    assert!(render(true).contains('\u{1b}') && !render(true).contains("\u{1b}[2J"));
}

#[test]
fn words_that_may_end_a_value_on_one_line_are_refused() {
    for line in [
        "files=8 promoChoice=Q R king::K::e1",
        "king::K::e1 promoChoice=Q R",
        "files=8 whitePrefix= white king::K::e1",
        "files=8 king::K::e1 I also tried promoZone=3",
        "files=8 king::K::e1 EDIT: promoZone=3 is fun",
        "files=8 king::K::e1 PS promoZone=3 is fun",
    ] {
        assert!(codes(line).contains(&"ambiguous-line"), "{line}");
    }
}

#[test]
fn a_tag_in_plain_text_is_text() {
    let variant =
        variant("graphicsDir=\nwhitePrefix=\nx; die \"y\" // #z:or:K:<script>a&amp;b</script>:e1");
    assert_eq!(
        (variant.types[0].name.as_str(), variant.types[0].id.as_str()),
        ("x; die \"y\" // #z", "or")
    );
    assert_eq!(variant.types[0].image.white, "<script>a&amp;b</script>.png");
}

#[test]
fn one_line_keeps_empty_values_empty_fields_and_spaced_names() {
    let lines = "graphicsType=\npromoChoice=\nroyal=3\ngraphicsDir=http://example.org/a?b=c\nsymmetry=none\n\
                 pawn::::a2-h2\nwar elephant (old):E:FA::\nking::K::e1,,e8\nb2 bomber:B:B:b:,\nfree king:F:Q::,,a8:2\n";
    assert!(meaning(one_line(lines).as_bytes(), None) == meaning(lines.as_bytes(), None));
}

#[test]
fn marks_that_are_not_on_every_line_are_an_error() {
    for text in [
        "> files=6\n> ranks=6\nrook::::a1\nking::K::d1",
        "- files=6\n\nThe pieces:\nrook::::a1\nking::K::d1",
        "files=6\n- ranks=6\nrook::::a1\nking::K::d1",
        "files=6\nrook::::a1\n> king::K::d1",
        "* files=6\n1. rook::::a1\n* king::K::d1",
        "Ann> files=6\nAnn> ranks=6\nAnn> rook:R:R:rook:a1\nAnn> king:K:K:king:d1",
        "a) files=6\nb) ranks=6\nc) rook:R:R:rook:a1\nd) king:K:K:king:d1",
        "> files=6 > ranks=6 > rook::::a1 > king::K::d1",
    ] {
        assert!(codes(text).contains(&"marked-line"), "{text}: {:?}", codes(text));
    }
}

#[test]
fn a_margin_takes_nothing_from_a_name_and_a_list_beside_a_definition_is_prose() {
    let odd = "files=6\nmaxPromote=0\n+rook:R:R:rook:a1\n2 step:S:D:x:b1\n1:K:K:king:d1\n";
    assert_eq!(
        variant(odd).types.iter().map(|piece| &piece.name).collect::<Vec<_>>(),
        ["+rook", "2 step", "1"]
    );
    assert_means(&each_line(odd, |line| format!("> {line}")), odd);
    assert_means(&numbered(odd, " "), odd);
    let ideas = format!("{CHESS}\nIdeas:\n- promoZone=3\n- files=10\n");
    assert_eq!(errors(&ideas), [("buried-parameter", "promoZone=3")]);
    assert_eq!(codes(&ideas), ["buried-parameter"; 2]);
}
