//! Times what people wait for, beside an older build of presetc.
//!
//! ```sh
//! cargo bench --bench release -- --older BINARY --php FOLDER --data FOLDER \
//!     [--plies N] [pages|commands]
//! ```

#[path = "scale/families.rs"]
mod families;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use serde_json::json;
use tempfile::NamedTempFile;

const CURRENT: &str = env!("CARGO_BIN_EXE_presetc");
const PATIENCE: Duration = Duration::from_secs(60);
const ROUNDS: usize = 3;
const LONG_GAME: usize = 600;

#[derive(Parser)]
struct Args {
    /// The binary to compare with
    #[arg(long)]
    older: PathBuf,
    /// The PHP interpreter of GAME Code: the folder that holds its run.php
    #[arg(long)]
    php: PathBuf,
    /// The folder that holds games/, more/, cases/, diagrams/ and published/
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
struct Row {
    name: String,
    game: PathBuf,
    plies: usize,
    presets: [NamedTempFile; 2],
    best: [f64; 2],
}

impl Row {
    fn print(&self) -> Result<()> {
        let (name, [older, now]) = (&self.name, self.best);
        print!("| {name} | {older:.1} | {now:.1} | {:.2} |", now / older);
        for preset in &self.presets {
            print!(" {:.1} |", fs::metadata(preset)?.len() as f64 / 1000.0);
        }
        println!();
        Ok(())
    }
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
            let places = ["diagrams", "published"].map(|folder| format!("{folder}/{name}.txt"));
            let mut places = places.iter().map(|place| self.data.join(place));
            let definition =
                places.find(|path| path.exists()).context("a game has no definition")?;
            rows.push(self.row(&name, &definition, game, self.plies)?);
        }
        let [definition, game] = ["diagrams/three-check.txt", "games/three-check.jsonl"]
            .map(|path| self.data.join("more").join(path));
        rows.push(self.row("three-check, with `checkLimit`", &definition, &game, self.plies)?);
        let [definition, game] = self.long_game()?;
        let name = format!("chess with no move limit, at ply {LONG_GAME}");
        rows.push(self.row(&name, definition.path(), game.path(), LONG_GAME)?);

        // Other work only ever adds to a time, and comes in spells, so the rounds are far apart.
        for _ in 0..ROUNDS {
            for row in &mut rows {
                for (best, preset) in row.best.iter_mut().zip(&row.presets) {
                    *best = best.min(self.page(preset.path(), &row.game, row.plies)?);
                }
            }
        }
        let plies = self.plies;
        println!("| a page at ply {plies} | older, ms | now, ms | ratio | older, KB | now, KB |");
        println!("|---|---|---|---|---|---|");
        let (recorded, others) = rows.split_at(games.len());
        recorded.iter().try_for_each(Row::print)?;
        let logarithms: f64 = recorded.iter().map(|row| (row.best[1] / row.best[0]).ln()).sum();
        let mean = (logarithms / games.len() as f64).exp();
        println!("| geometric mean of these {} | | | {mean:.2} | | |", games.len());
        others.iter().try_for_each(Row::print)?;
        println!();
        Ok(())
    }

    fn row(&self, name: &str, definition: &Path, game: &Path, plies: usize) -> Result<Row> {
        let preset = |binary| -> Result<NamedTempFile> {
            let mut build = Command::new(binary);
            build.args(["build", "--target", "standalone"]).arg(definition);
            let preset = NamedTempFile::new()?;
            fs::write(&preset, build.output()?.stdout)?;
            Ok(preset)
        };
        let [older, now] = self.binaries().map(preset);
        let (name, game) = (name.to_owned(), game.to_owned());
        Ok(Row { name, game, plies, presets: [older?, now?], best: [f64::INFINITY; 2] })
    }

    /// The definition and the record of a game of random moves, none of which ends it.
    fn long_game(&self) -> Result<[NamedTempFile; 2]> {
        let (definition, record) = (NamedTempFile::new()?, NamedTempFile::new()?);
        let chess = fs::read_to_string(self.data.join("diagrams/chess.txt"))?;
        fs::write(&definition, format!("moveLimit=0\n{chess}"))?;
        let legal_after = |moves: &str| -> Result<Vec<String>> {
            let mut command = Command::new(CURRENT);
            let listed = command.arg("moves").arg(definition.path()).args(["--after", moves]);
            Ok(String::from_utf8(listed.output()?.stdout)?.lines().map(str::to_owned).collect())
        };
        let (mut rng, mut moves, mut plies) = (fastrand::Rng::with_seed(1), String::new(), vec![]);
        let mut legal = legal_after(&moves)?;
        while plies.len() < LONG_GAME {
            rng.shuffle(&mut legal);
            let goes_on = |played: &String| {
                let replies = legal_after(&format!("{moves} {played}")).ok()?;
                (replies.len() > 1).then(|| (played.clone(), replies))
            };
            let (played, replies) = legal.iter().find_map(goes_on).context("the game ends")?;
            plies.push(json!({ "legal": legal.join(" "), "played": played }));
            (moves, legal) = (format!("{moves} {played}"), replies);
        }
        plies.push(json!({ "legal": legal.join(" "), "played": null }));
        fs::write(&record, json!({ "result": "ongoing", "plies": plies }).to_string())?;
        Ok([definition, record])
    }

    /// The milliseconds of a whole load, parsing included.
    fn page(&self, preset: &Path, game: &Path, plies: usize) -> Result<f64> {
        let mut php = Command::new("php");
        php.args([&self.php.join("run.php"), preset, game]);
        php.args(["--games", "1", "--plies", &plies.to_string(), "--time"]);
        let said = php.output()?.stdout;
        let said = String::from_utf8_lossy(&said);
        let time =
            said.split(" takes ").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok());
        time.with_context(|| format!("{}: {said}", game.display()))
    }

    fn commands(&self) -> Result<()> {
        println!("| command | older | now |\n|---|---|---|");
        let listed = [
            "verify diagrams/chess.txt",
            "verify diagrams/symmetric.txt",
            "perft diagrams/chess.txt 5",
            "verify cases/wide-drops.txt --games 1 --plies 4",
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
        let wide = fs::read_to_string(self.data.join("cases/wide-drops.txt"))?;
        let largest = families::Draft::text(families::FAMILIES[0], families::SIZES[2]);
        for (name, text) in [
            ("those drops on 28x28", wide.replace("=64", "=28")),
            ("1,000 types on 64x64", largest),
        ] {
            let file = NamedTempFile::new()?;
            fs::write(&file, text)?;
            let file = file.path().display().to_string();
            let title = format!("`verify --games 1 --plies 4`, {name}");
            self.compare(&title, &["verify", &file, "--games", "1", "--plies", "4"])?;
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
        let [older, now] = self.binaries().map(|binary| self.cost(binary, arguments));
        println!("| {title} | {} | {} |", older?, now?);
        Ok(())
    }

    /// On one thread, so that the time is the whole cost.
    fn cost(&self, binary: &Path, arguments: &[&str]) -> Result<String> {
        let mut command = Command::new(fs::canonicalize(binary)?);
        command.args(arguments).current_dir(&self.data).env("RAYON_NUM_THREADS", "1");
        let (start, mut child) =
            (Instant::now(), command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        let mut megabytes = 0;
        while start.elapsed() < PATIENCE {
            megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
            if let Some(status) = child.try_wait()? {
                let failure = if status.success() { String::new() } else { format!(" ({status})") };
                return Ok(format!(
                    "{:.2} s, {megabytes} MB{failure}",
                    start.elapsed().as_secs_f64()
                ));
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        child.kill()?;
        child.wait()?;
        Ok(format!("over {} s, {megabytes} MB", PATIENCE.as_secs()))
    }
}

/// Known only on Linux, and only while the process runs.
fn peak_megabytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(peak.trim().parse::<u64>().ok()? * 1024 / 1_000_000)
}
