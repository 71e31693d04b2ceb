//! How the time and memory of a build grow with the preset, from Gigachess's size to the limits.
//!
//! `cargo bench --bench scale -- [--only NAME,NAME] [--write DIR]`

mod families;

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use presetc::{Definition, ErrorKind, Options, Target};
use serde::{Deserialize, Serialize};

use families::{Draft, FAMILIES, SIZES};

const RUNS: usize = 7;

#[derive(Parser)]
struct Args {
    /// Only the families with these names
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Keep the definitions in this folder
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
    /// Peak memory belongs to a process, so the benchmark starts itself again for each build.
    #[arg(long, hide = true, requires = "target")]
    measure: Option<PathBuf>,
    #[arg(long, hide = true)]
    target: Option<Target>,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Serialize, Deserialize)]
struct Run {
    milliseconds: f64,
    /// `None` if the target refuses the variant.
    preset_bytes: Option<usize>,
    /// Known only on Linux.
    peak_kib: Option<u64>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let Some(path) = args.measure {
        println!("{}", serde_json::to_string(&measure(&std::fs::read(path)?, args.target)?)?);
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let folder = args.write.as_deref().unwrap_or(scratch.path());
    std::fs::create_dir_all(folder)?;
    let is_wanted = |name: &str| args.only.is_empty() || args.only.iter().any(|only| only == name);
    ensure!(FAMILIES.iter().any(|(name, _)| is_wanted(name)), "no family is named {:?}", args.only);

    for target in [Target::Standalone, Target::Betza] {
        let sizes = SIZES.map(|size| format!("{} types on {1}x{1}", size.types, size.side));
        println!("\n| `{target}` | {} |\n|---|{}", sizes.join(" | "), "---|".repeat(sizes.len()));
        for family @ (name, _) in FAMILIES.into_iter().filter(|(name, _)| is_wanted(name)) {
            print!("| {name} |");
            for size in SIZES {
                let path = folder.join(format!("{}-{}.txt", name.replace(' ', "-"), size.types));
                std::fs::write(&path, Draft::text(family, size))?;
                let mut command = Command::new(std::env::current_exe()?);
                command.arg("--measure").arg(&path).args(["--target", &target.to_string()]);
                let run = median(&mut command).with_context(|| path.display().to_string())?;
                print!(" {} |", cell(&run));
            }
            println!();
        }
    }
    Ok(())
}

/// From the definition's bytes to the preset's text.
fn measure(definition: &[u8], target: Option<Target>) -> Result<Run> {
    let mut options = Options::default();
    (options.target, options.allow_unenforced) = (target, true);
    let start = Instant::now();
    let preset_bytes = match Definition::read("definition", definition, None)?.build(&options) {
        Ok((preset, _)) => Some(preset.to_text().len()),
        Err(error) if error.kind() == ErrorKind::Unenforceable => None,
        Err(error) => return Err(error.into()),
    };
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(Run { milliseconds, preset_bytes, peak_kib: peak.and_then(|kib| kib.trim().parse().ok()) })
}

fn median(command: &mut Command) -> Result<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for _ in 0..RUNS {
        let output = command.output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        runs.push(serde_json::from_slice(&output.stdout)?);
    }
    runs.sort_by(|one, other| one.milliseconds.total_cmp(&other.milliseconds));
    Ok(runs.swap_remove(RUNS / 2))
}

fn cell(run: &Run) -> String {
    let preset =
        run.preset_bytes.map_or("refused".to_owned(), |bytes| format!("{} KB", bytes / 1000));
    let peak = run.peak_kib.map_or("?".to_owned(), |kib| (kib * 1024 / 1_000_000).to_string());
    format!("{preset}, {:.1} ms, {peak} MB", run.milliseconds)
}
