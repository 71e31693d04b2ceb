//! The definitions of some folders, each with its recorded games.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use presetc::Definition;
use serde::Deserialize;

pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub definition: Definition,
    /// The moves of each game.
    pub games: Vec<Vec<String>>,
}

#[derive(Deserialize)]
struct Record {
    plies: Vec<Ply>,
}

#[derive(Deserialize)]
struct Ply {
    played: Option<String>,
}

/// In the order of their names. With no name in `only`, all of them.
pub fn read(recorded: &Path, folders: &[PathBuf], only: &[String]) -> Result<Vec<Entry>> {
    ensure!(recorded.is_dir(), "{} is not a folder", recorded.display());
    let list =
        |folder: &PathBuf| fs::read_dir(folder).with_context(|| folder.display().to_string());
    let listings = folders.iter().map(list).collect::<Result<Vec<_>>>()?;
    let mut entries = Vec::new();
    for file in listings.into_iter().flatten() {
        let path = file?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_wanted = only.is_empty() || only.contains(&name);
        if !is_wanted || path.extension().is_none_or(|extension| extension != "txt") {
            continue;
        }
        match Definition::read(&name, &fs::read(&path)?, None) {
            Ok(definition) => {
                let games = games(&recorded.join(format!("{name}.jsonl")))?;
                entries.push(Entry { name, path, definition, games });
            }
            Err(_) => eprintln!("{name} is left out, since its definition has an error"),
        }
    }
    for name in only {
        ensure!(entries.iter().any(|entry| entry.name == *name), "there is no definition {name}");
    }
    entries.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(entries)
}

fn games(path: &Path) -> Result<Vec<Vec<String>>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let game = |line| {
        let record: Record =
            serde_json::from_str(line).with_context(|| path.display().to_string())?;
        Ok(record.plies.into_iter().filter_map(|ply| ply.played).collect())
    };
    fs::read_to_string(path)?.lines().map(game).collect()
}
