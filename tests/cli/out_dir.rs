//! `build --out` and `--check`.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::run::{CHESS, TINY, piped, within};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn listing(folder: &Path) -> Vec<String> {
    let name =
        |file: std::io::Result<fs::DirEntry>| file.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

#[test]
fn each_preset_gets_a_file_that_holds_what_build_prints() {
    let home = folder(&[("chess.txt", CHESS), ("sub/tiny.v2.txt", TINY)]);
    let args = ["build", "chess.txt", "sub/tiny.v2.txt", "--out", "out"];
    let log = |verb: &str| within(home.path(), &args).error(0).matches(verb).count();
    assert_eq!([log("wrote "), log(" is up to date")], [2, 2]);
    within(home.path(), &["build", "chess.txt", "--out", "out", "--format", "json"]).output();

    let out = home.path().join("out");
    assert_eq!(listing(&out), ["chess.preset.json", "chess.preset.txt", "tiny.v2.preset.txt"]);
    let written = fs::read_to_string(out.join("chess.preset.txt")).unwrap();
    assert_eq!(written, piped(CHESS, &["build", "-"]).output(), "it depends on the path");
    assert!(!written.contains(env!("CARGO_PKG_VERSION")));
    let permissions = |path: &Path| fs::metadata(path).unwrap().permissions();
    assert_eq!(
        permissions(&out.join("chess.preset.txt")),
        permissions(&home.path().join("chess.txt"))
    );
}

#[test]
fn a_bad_input_neither_stops_the_others_nor_harms_its_file() {
    let home =
        folder(&[("bad.txt", "files=8\n"), ("good.txt", TINY), ("out/bad.preset.txt", "kept")]);
    within(home.path(), &["build", "bad.txt", "good.txt", "--out", "out"]).error(1);
    assert_eq!(listing(&home.path().join("out")), ["bad.preset.txt", "good.preset.txt"]);
    assert_eq!(fs::read_to_string(home.path().join("out/bad.preset.txt")).unwrap(), "kept");
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let home = folder(&[("tiny.txt", TINY), ("out/tiny.preset.txt/in-the-way", "")]);
    let refusal = within(home.path(), &["build", "tiny.txt", "--out", "out"]).error(1);
    assert!(refusal.starts_with("error: cannot write out"), "{refusal}");
    assert_eq!(listing(&home.path().join("out")), ["tiny.preset.txt"]);
}

#[test]
fn two_inputs_with_one_stem_are_an_error() {
    let home = folder(&[("game.txt", TINY), ("game.html", CHESS)]);
    assert_eq!(
        within(home.path(), &["build", "game.txt", "game.html", "--out", "out"])
            .error(1)
            .replace('\\', "/"),
        "error: game.txt and game.html would both be written to out/game.preset.txt; \
         rename one of them\n"
    );
    assert_eq!(
        within(home.path(), &["build", "-", "--out", "out"]).error(1),
        "error: <stdin> has no file name to name its preset after\n"
    );
    assert_eq!(listing(home.path()), ["game.html", "game.txt"]);
}

#[test]
fn check_shows_a_diff_and_writes_nothing() {
    let home = folder(&[("tiny.txt", TINY)]);
    let check = || {
        let ran = within(home.path(), &["build", "tiny.txt", "--out", "out", "--check"]);
        (ran.status, ran.stdout.replace('\\', "/"), ran.stderr.replace('\\', "/"))
    };
    let advice = "run the same command without --check to write it";

    let (status, diff, error) = check();
    assert_eq!((status, error), (1, format!("error: out/tiny.preset.txt is missing; {advice}\n")));
    assert!(diff.starts_with("--- /dev/null\n+++ out/tiny.preset.txt\n@@ -0,0 +1,"), "{diff}");
    assert_eq!(listing(home.path()), ["tiny.txt"]);

    within(home.path(), &["build", "tiny.txt", "--out", "out"]).output();
    assert_eq!(check(), (0, String::new(), String::new()));

    fs::write(home.path().join("tiny.txt"), TINY.replace("d1", "c1")).unwrap();
    let (status, diff, error) = check();
    assert_eq!((status, error), (1, format!("error: out/tiny.preset.txt is stale; {advice}\n")));
    let changed: Vec<_> =
        diff.lines().skip(2).filter(|line| line.starts_with(['-', '+'])).collect();
    assert_eq!(changed, ["-FEN Code:     3k/p3/P3/3K", "+FEN Code:     2k1/p3/P3/2K1"]);
    assert_eq!(check().0, 1, "the check has written the file");
}

#[test]
fn an_input_is_never_overwritten() {
    let home = folder(&[("a.txt", TINY), ("a.preset.txt", CHESS)]);
    assert_eq!(
        within(home.path(), &["build", "a.txt", "a.preset.txt", "--out", "."]).error(1),
        "error: the preset of a.txt would overwrite the input a.preset.txt; use another folder\n"
    );
    assert_eq!(fs::read_to_string(home.path().join("a.preset.txt")).unwrap(), CHESS);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_unless_it_leads_to_an_input_or_in_a_circle() {
    let home = folder(&[("a.txt", TINY), ("out/other", ""), ("site/old.txt", "old")]);
    let link = home.path().join("out/a.preset.txt");
    let build_through = |target: &str| {
        let _ = fs::remove_file(&link);
        std::os::unix::fs::symlink(target, &link).unwrap();
        let ran = within(home.path(), &["build", "a.txt", "--out", "out"]);
        assert!(link.is_symlink());
        ran
    };
    for target in ["../site/old.txt", "../site/missing.txt"] {
        build_through(target).output();
        assert_eq!(fs::read_to_string(&link).unwrap(), piped(TINY, &["build", "-"]).output());
    }
    assert!(build_through("../a.txt").error(1).contains("would overwrite the input a.txt"));
    assert_eq!(fs::read_to_string(home.path().join("a.txt")).unwrap(), TINY);
    assert!(build_through("a.preset.txt").error(1).contains("cannot write out/a.preset.txt"));
}

#[cfg(unix)]
#[test]
fn a_fifo_is_refused_without_being_opened() {
    let home = folder(&[("a.txt", TINY)]);
    let fifo = home.path().join("a.preset.txt");
    assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    for (more, verb) in [(&[][..], "write"), (&["--check"], "read")] {
        assert_eq!(
            within(home.path(), &[&["build", "a.txt", "--out", "."], more].concat()).error(1),
            format!(
                "error: cannot {verb} ./a.preset.txt: it is not a regular file; remove it, or use \
                 another folder\n"
            )
        );
    }
}
