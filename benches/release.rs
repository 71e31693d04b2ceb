//! Times what people wait for, beside an older build of presetc.
//!
//! ```sh
//! cargo bench --bench release -- --older BINARY --php FOLDER --data FOLDER \
//!     [--plies N] [pages|commands]
//! ```

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use tempfile::NamedTempFile;

const CURRENT: &str = env!("CARGO_BIN_EXE_presetc");
const PATIENCE: Duration = Duration::from_secs(60);
const ROUNDS: usize = 9;

#[derive(Parser)]
struct Args {
    /// The binary to compare with
    #[arg(long)]
    older: PathBuf,
    /// The PHP interpreter of GAME Code: the folder that holds its run.php
    #[arg(long)]
    php: PathBuf,
    /// The folder that holds games/, cases/, diagrams/ and published/
    #[arg(long)]
    data: PathBuf,
    /// Time the page at this ply, or at the last one of a shorter game
    #[arg(long, default_value_t = 60)]
    plies: usize,
    /// Just this table
    only: Option<Table>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Table {
    Pages,
    Commands,
}

/// One recorded game, in the older preset and the current one.
struct Row<'a> {
    name: String,
    game: &'a Path,
    presets: [NamedTempFile; 2],
    best: [f64; 2],
}

fn main() -> Result<()> {
    let args = Args::parse();
    if args.only != Some(Table::Commands) {
        args.pages()?;
    }
    if args.only != Some(Table::Pages) {
        args.commands()?;
    }
    Ok(())
}

impl Args {
    fn binaries(&self) -> [&Path; 2] {
        [&self.older, Path::new(CURRENT)]
    }

    fn pages(&self) -> Result<()> {
        let games = fs::read_dir(self.data.join("games"))?.map(|entry| Ok(entry?.path()));
        let mut games: Vec<PathBuf> = games.collect::<Result<_>>()?;
        games.sort();
        let mut rows = Vec::new();
        for game in &games {
            let name = game.file_stem().context("a game has no name")?.display().to_string();
            let [older, now] = self.binaries().map(|binary| self.preset(binary, &name));
            rows.push(Row { name, game, presets: [older?, now?], best: [f64::INFINITY; 2] });
        }
        // Other work only ever adds to a time, and comes in spells, so the rounds are far apart.
        for _ in 0..ROUNDS {
            for row in &mut rows {
                for (best, preset) in row.best.iter_mut().zip(&row.presets) {
                    *best = best.min(self.page(preset.path(), row.game)?);
                }
            }
        }
        println!("| a page at ply {} | older, ms | now, ms | ratio |", self.plies);
        println!("|---|---|---|---|");
        let mut logarithms = 0.0;
        for Row { name, best: [older, now], .. } in rows {
            println!("| {name} | {older:.1} | {now:.1} | {:.2} |", now / older);
            logarithms += (now / older).ln();
        }
        println!("| geometric mean | | | {:.2} |\n", (logarithms / games.len() as f64).exp());
        Ok(())
    }

    fn preset(&self, binary: &Path, name: &str) -> Result<NamedTempFile> {
        let places = ["diagrams", "published"].map(|it| self.data.join(format!("{it}/{name}.txt")));
        let definition =
            places.iter().find(|it| it.exists()).context("a game has no definition")?;
        let build = ["build", "--target", "standalone"];
        let preset = NamedTempFile::new()?;
        fs::write(&preset, Command::new(binary).args(build).arg(definition).output()?.stdout)?;
        Ok(preset)
    }

    /// The milliseconds of a whole load, parsing included.
    fn page(&self, preset: &Path, game: &Path) -> Result<f64> {
        let mut php = Command::new("php");
        php.args([&self.php.join("run.php"), preset, game]);
        php.args(["--games", "1", "--plies", &self.plies.to_string(), "--time"]);
        let said = php.output()?.stdout;
        let said = String::from_utf8_lossy(&said);
        let time =
            said.split(" takes ").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok());
        time.with_context(|| format!("{}: {said}", game.display()))
    }

    fn commands(&self) -> Result<()> {
        println!("| command | older, s | now, s |\n|---|---|---|");
        let listed = [
            "verify diagrams/chess.txt",
            "verify diagrams/symmetric.txt",
            "verify cases/tenjiku-like.txt --games 1 --plies 10",
            "verify cases/taikyoku-like.txt --games 1 --plies 10",
            "build cases/tenjiku-like.txt --format html",
            "diff cases/tenjiku-like.txt cases/tenjiku-like-new.txt",
            "perft cases/tenjiku-like.txt 2",
            "diff cases/area-move.txt cases/area-move-new.txt",
            "moves cases/four-slides.txt",
        ];
        for command in listed {
            self.compare(&format!("`{command}`"), &Vec::from_iter(command.split(' ')))?;
        }
        let endless = NamedTempFile::new()?;
        let chess = fs::read_to_string(self.data.join("diagrams/chess.txt"))?;
        fs::write(&endless, format!("repetition=0\nmoveLimit=0\n{chess}"))?;
        for plies in [100, 1_000] {
            let (file, moves) = (
                endless.path().display().to_string(),
                "g1-f3 g8-f6 f3-g1 f6-g8 ".repeat(plies / 4),
            );
            let title = format!("`replay --via standalone`, {plies} plies of chess");
            self.compare(&title, &["replay", &file, "--via", "standalone", "--moves", &moves])?;
        }
        Ok(())
    }

    fn compare(&self, title: &str, arguments: &[&str]) -> Result<()> {
        let [older, now] = self.binaries().map(|binary| self.seconds(binary, arguments));
        println!("| {title} | {} | {} |", older?, now?);
        Ok(())
    }

    /// On one thread, so that the time is the whole cost.
    fn seconds(&self, binary: &Path, arguments: &[&str]) -> Result<String> {
        let mut command = Command::new(fs::canonicalize(binary)?);
        command.args(arguments).current_dir(&self.data).env("RAYON_NUM_THREADS", "1");
        let (start, mut child) =
            (Instant::now(), command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        while start.elapsed() < PATIENCE {
            if let Some(status) = child.try_wait()? {
                let failure = if status.success() { String::new() } else { format!(" ({status})") };
                return Ok(format!("{:.2}{failure}", start.elapsed().as_secs_f64()));
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        child.kill()?;
        child.wait()?;
        Ok(format!("over {}", PATIENCE.as_secs()))
    }
}
