//! The README and the pages of `docs/`: their examples, their links and the table of modules.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::run::presetc;

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files with this extension in a folder, at any depth.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found =
        paths.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

struct Page {
    path: PathBuf,
    /// What lies outside the fenced blocks.
    prose: String,
    /// Each block's language and text.
    blocks: Vec<(String, String)>,
}

impl Page {
    fn read(path: PathBuf) -> Page {
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let parts: Vec<_> = text.split("\n```").collect();
        let blocks = parts.iter().skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
        Page {
            path,
            prose: parts.iter().step_by(2).copied().collect(),
            blocks: blocks.map(|(language, text)| (language.into(), text.into())).collect(),
        }
    }

    fn all() -> impl Iterator<Item = Page> {
        files(&in_project("docs"), "md")
            .into_iter()
            .chain([in_project("README.md")])
            .map(Page::read)
    }

    fn anchors(&self) -> Vec<String> {
        let headings = self.prose.lines().filter(|line| line.starts_with('#'));
        let slug = |heading: &str| {
            let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
        };
        headings.map(slug).collect()
    }
}

/// A line of `...` stands for any lines.
fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

#[test]
fn dots_stand_for_lines_and_nothing_else_does() {
    assert!(fits(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!fits(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!fits(&["a"], &["a", "b"]));
}

#[cfg(unix)]
#[test]
fn each_console_example_prints_what_it_shows() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_presetc")).parent().unwrap();
    let search_path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    for page in Page::all() {
        let home = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(in_project("fixtures"), home.path().join("fixtures")).unwrap();
        for (_, block) in page.blocks.iter().filter(|(language, _)| language == "console") {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let lines: Vec<_> = example.lines().collect();
                let mut shell = std::process::Command::new("sh");
                shell.args(["-c", &format!("exec 2>&1; {}", lines[0])]).current_dir(&home);
                shell.env("PATH", &search_path).env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
                let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
                // Its counts follow the order in which the engine finds moves, which may change.
                let is_free = |c: char| c.is_ascii_digit() && lines[0].contains("presetc verify");
                let texts = [example, &printed].map(|text| text.replace(is_free, ""));
                let [shown, real] = texts.each_ref().map(|text| text.lines().collect::<Vec<_>>());
                let is_right = fits(&shown[1..], &real);
                assert!(is_right, "{:?} shows\n$ {example}\nbut it prints\n{printed}", page.path);
                count += 1;
            }
        }
    }
    assert!(count >= 6, "{count}");
}

/// These name files that only the reader has. `--help` at the end is reached only past valid arguments.
#[test]
fn each_other_example_has_valid_arguments() {
    let mut count = 0;
    for page in Page::all() {
        let blocks =
            page.blocks.iter().filter(|(language, _)| language == "sh" || language == "yaml");
        for line in blocks.flat_map(|(_, text)| text.lines()) {
            let line = line.trim().trim_start_matches("- run: ");
            let starts = ["presetc ", "cargo run --release -- "];
            let Some(rest) = starts.iter().find_map(|start| line.strip_prefix(start)) else {
                continue;
            };
            let words = rest.split(['#', '>', '|']).next().unwrap().split_whitespace();
            presetc(&words.chain(["--help"]).collect::<Vec<_>>()).output();
            count += 1;
        }
    }
    assert!(count >= 6, "{count}");
    presetc(&["build", "--no-such-flag", "--help"]).error(2);
}

#[test]
fn each_relative_link_resolves() {
    let mut broken = Vec::new();
    for page in Page::all() {
        let links = page.prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let has_anchor =
                || Page::read(target.clone()).anchors().iter().any(|known| known == anchor);
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

/// The top-level modules that a source file names, by `crate::x` or `crate::{x, y}`.
fn modules_used(source: &str) -> BTreeSet<&str> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(|path| path.trim().split(|c| !is_name(c)).next().unwrap()).collect()
}

#[test]
fn the_modules_use_one_another_only_as_the_architecture_says() {
    let page = Page::read(in_project("docs/architecture.md"));
    let table = page.prose.lines().skip_while(|line| !line.starts_with("| module |")).skip(2);
    let names =
        |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<Vec<_>>();
    let shared = ["diagnostic", "findings", "limits", "report"].map(String::from);
    let mut rows: Vec<(String, Vec<String>)> =
        shared.iter().map(|name| (name.clone(), vec![])).collect();
    for row in table.take_while(|line| line.starts_with('|')) {
        let cells: Vec<_> = row.split('|').collect();
        let (module, uses) = (names(cells[1]).remove(0), names(cells[3]));
        let is_earlier = |used: &String| rows.iter().any(|(earlier, _)| earlier == used);
        assert!(uses.iter().all(is_earlier), "the arrows from {module} could form a cycle");
        rows.push((module, uses));
    }

    for path in files(&in_project("src"), "rs") {
        let inner = path.strip_prefix(in_project("src")).unwrap().with_extension("");
        let module = inner.iter().next().unwrap().to_str().unwrap();
        if inner.iter().any(|part| part == "tests") || ["lib", "main"].contains(&module) {
            continue;
        }
        let row = rows.iter().find(|(name, _)| name == module);
        let (_, uses) = row.unwrap_or_else(|| panic!("docs/architecture.md lacks {module}"));
        for used in modules_used(&fs::read_to_string(&path).unwrap()) {
            let is_listed =
                uses.iter().chain(&shared).any(|module| module == used) || used == module;
            assert!(is_listed, "{path:?} uses {used}");
        }
    }
}

#[test]
fn the_files_of_the_core_modules_import_one_another_in_no_circle() {
    for module in ["src/engine", "src/explain", "src/gamecode"] {
        let imports = |path: PathBuf| {
            let source = fs::read_to_string(&path).unwrap();
            let used = source.lines().filter_map(|line| line.strip_prefix("use super::"));
            let used = used.map(|rest| rest.split([':', ';']).next().unwrap().to_owned());
            (path.file_stem().unwrap().display().to_string(), used.collect::<Vec<_>>())
        };
        let own = files(&in_project(module), "rs").into_iter();
        let own = own.filter(|path| path.parent() == Some(&in_project(module)));
        let mut left: Vec<_> = own.map(imports).collect();
        let is_free = |left: &[(String, Vec<String>)], used: &[String]| {
            left.iter().all(|(name, _)| !used.contains(name))
        };
        while let Some(free) = left.iter().position(|(_, used)| is_free(&left, used)) {
            left.remove(free);
        }
        assert_eq!(left, [], "{module}");
    }
}
