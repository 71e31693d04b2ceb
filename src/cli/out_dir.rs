//! `build --out DIR`: presets kept in files, and `--check`, which tells whether they are stale.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use similar::TextDiff;

use super::{Status, input, terminal};

/// `DIR/<stem>.preset.<extension>` for each input.
pub fn paths(
    inputs: &[PathBuf],
    house_rules: Option<&Path>,
    folder: &Path,
    extension: &str,
) -> Result<Vec<PathBuf>> {
    let mut taken: HashMap<String, &PathBuf> = HashMap::new();
    let mut paths = Vec::new();
    let sources = inputs.iter().map(PathBuf::as_path).chain(house_rules);
    let sources: HashMap<_, _> =
        sources.filter_map(|input| Some((input.canonicalize().ok()?, input))).collect();
    for input in inputs {
        let Some(stem) = input.file_stem().filter(|_| !input::is_stdin(input)) else {
            bail!("{} has no file name to name its preset after", input::name(input));
        };
        let mut name = stem.to_owned();
        name.push(format!(".preset.{extension}"));
        let path = folder.join(&name);
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(source) = sources.get(&real) {
            let (input, source) = (input.display(), source.display());
            bail!("the preset of {input} would overwrite the input {source}; use another folder");
        }
        // Many file systems ignore letter case.
        let names = [&path, &real].map(|spelling| spelling.to_string_lossy().to_lowercase());
        let other = names.iter().find_map(|name| taken.get(name).copied());
        taken.extend(names.map(|name| (name, input)));
        if let Some(other) = other {
            let (other, input, path) = (other.display(), input.display(), path.display());
            bail!("{other} and {input} would both be written to {path}; rename one of them");
        }
        paths.push(path);
    }
    Ok(paths)
}

/// Replaces the file in one step, so that it is never left half written.
pub fn write(path: &Path, preset: &str) -> Result<Status> {
    if read(path).is_ok_and(|old| old == preset.as_bytes()) {
        terminal::tell(&format!("{} is up to date\n", path.display()));
        return Ok(Status::Fine);
    }
    replace(path, preset).with_context(|| format!("cannot write {}", path.display()))?;
    terminal::tell(&format!("wrote {}\n", path.display()));
    Ok(Status::Fine)
}

/// Opening a FIFO would wait for ever, and a device is not ours to replace.
fn refuse_special(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => {
            Err(io::Error::other("it is not a regular file; remove it, or use another folder"))
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    refuse_special(path)?;
    fs::read(path)
}

/// The file that `path` leads to, which need not exist yet.
fn past_links(path: &Path) -> PathBuf {
    fs::read_link(path)
        .map_or_else(|_| path.to_owned(), |to| past_links(&path.with_file_name("").join(to)))
}

fn replace(path: &Path, preset: &str) -> io::Result<()> {
    // This refuses a loop of links too.
    refuse_special(path)?;
    let path = &past_links(path);
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a plain temporary file is private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(preset.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Prints a unified diff if the file does not hold this preset.
pub fn check(path: &Path, preset: &str) -> Result<Status> {
    let name = path.display().to_string();
    let (old, old_name, state) = match read(path) {
        // Git may check text out with CRLF, which changes nothing that is pasted.
        Ok(old) => (String::from_utf8_lossy(&old).replace("\r\n", "\n"), &*name, "stale"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            (String::new(), "/dev/null", "missing")
        }
        Err(error) => return Err(error).with_context(|| format!("cannot read {name}")),
    };
    if old == preset {
        return Ok(Status::Fine);
    }
    let diff = TextDiff::from_lines(old.as_str(), preset);
    terminal::print(diff.unified_diff().header(old_name, &name).to_string())?;
    bail!("{name} is {state}; run the same command without --check to write it")
}
