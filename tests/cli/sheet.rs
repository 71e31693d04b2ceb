//! `build --format html`. The buttons are tested in a browser, by `tests/browser`.

use std::fs;

use crate::run::{CHESS, piped, presetc, within};

#[test]
fn every_fixture_gets_a_page_that_refers_to_nothing_outside_it() {
    let out = tempfile::tempdir().unwrap();
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")).unwrap();
    let paths = files.map(|file| file.unwrap().path().display().to_string());
    let paths: Vec<_> = paths.filter(|path| path.ends_with(".txt")).collect();
    let mut args = vec!["build", "--format", "html", "--out", out.path().to_str().unwrap()];
    args.extend(paths.iter().map(String::as_str));
    presetc(&args).output();

    let pages: Vec<_> = fs::read_dir(&out).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(pages.len(), paths.len());
    for path in pages {
        let page = fs::read_to_string(&path).unwrap();
        assert!(!page.contains(" src=") && !page.contains("too many paths"), "{path:?}");
        for link in page.split(" href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            let target = link.strip_prefix('#').map(|id| format!(" id=\"{id}\""));
            let is_outward = link == "data:," || link.ends_with("settings=fairychess");
            assert!(is_outward || page.contains(&target.expect(link)), "{path:?}: {link}");
        }
    }
}

#[test]
fn a_sheet_has_the_stem_of_its_file_and_no_path() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("folder")).unwrap();
    fs::write(home.path().join("folder/mine.txt"), CHESS).unwrap();
    let args = ["build", "folder/mine.txt", "--format", "html", "--out", "."];
    within(home.path(), &args).output();
    within(home.path(), &[&args[..], &["--check"]].concat()).output();
    let written = fs::read_to_string(home.path().join("mine.preset.html")).unwrap();
    let unnamed = piped(CHESS, &["build", "-", "--format", "html"]).output();
    assert_eq!(written, unnamed.replace(">Preset", ">mine"));
}

#[test]
fn several_sheets_need_a_folder() {
    let args = ["build", "fixtures/chess.txt", "fixtures/janus.txt", "--format", "html"];
    assert!(presetc(&args).error(2).contains("use --out DIR"));
}

#[test]
fn the_sheet_shows_every_warning() {
    let sheet = |text: &str| piped(text, &["build", "-", "--format", "html"]).output();
    let comfort = "No rule of the definition is left to the players.";
    assert!(sheet(CHESS).contains(comfort));
    let page = sheet(&format!("amazon:A:QN:amazon:\ndarkShade=<b>\n{CHESS}maxPromote=2"));
    let warnings =
        page.split_once("id=\"warnings\"").unwrap().1.split_once("</section>").unwrap().0;
    assert!(warnings.contains("<li>Line 1: <code>amazon</code> "), "{warnings}");
    assert!(warnings.contains("<li>Line 2: ") && !page.contains("<b>"), "{warnings}");
    assert!(!page.contains(comfort));
    let lenient = ["build", "-", "--format", "html", "--allow-unenforced"];
    let page = piped(format!("tradeThreshold=2\n{CHESS}"), &lenient).output();
    assert!(page.contains("<li>Line 1: built without "), "the build's own warnings");
}
