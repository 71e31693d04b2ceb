//! The operation counts of one definition.

use anyhow::{Context, Result};
use presetc::{Cost, ErrorKind, Options, Replay, Section, Start, Target};
use rayon::prelude::*;

use crate::corpus::Entry;

pub struct Row<'a> {
    pub entry: &'a Entry,
    pub ours: Games,
    /// `None` if it was not asked for, or the betza target refuses the definition.
    pub stand_in: Option<Games>,
    pub setup: u64,
    /// Of all the sections together.
    pub bytes: usize,
    pub build_ms: Option<f64>,
}

/// The recorded games, as one preset played them.
pub struct Games(pub Vec<Replay>);

impl<'a> Row<'a> {
    /// `None` for a definition that no target can enforce.
    pub fn measure(entry: &'a Entry, with_stand_in: bool) -> Result<Option<Row<'a>>> {
        let Some(ours) = Games::play(entry, Target::Standalone)? else {
            eprintln!("{} is left out, since the standalone target refuses it", entry.name);
            return Ok(None);
        };
        let stand_in = if with_stand_in { Games::play(entry, Target::Betza)? } else { None };
        let mut options = Options::default();
        options.target = Some(Target::Standalone);
        let (preset, _) = entry.definition.build(&options)?;
        let bytes = Section::ALL.iter().map(|&section| preset.section(section).len()).sum();
        let first_page = entry.definition.page_costs(Target::Standalone, &[])?;
        let pages = ours.0.iter().flat_map(costs).chain(first_page);
        let setup = pages.map(|cost| cost.setup).max().unwrap_or(0);
        Ok(Some(Row { entry, ours, stand_in, setup, bytes, build_ms: None }))
    }

    /// How many times fewer operations a turn takes than in the stand-in, over all games.
    pub fn gain(&self) -> Option<f64> {
        Some(self.stand_in.as_ref()?.per_page()? / self.ours.per_page()?)
    }

    /// The same for the game where it is least.
    pub fn least_gain(&self) -> Option<f64> {
        let pairs = self.stand_in.as_ref()?.0.iter().zip(&self.ours.0);
        pairs.map(|(theirs, ours)| turns(theirs) / turns(ours)).reduce(f64::min)
    }
}

impl Games {
    fn play(entry: &Entry, target: Target) -> Result<Option<Games>> {
        let replay = |moves: &[String]| {
            let moves: Vec<_> = moves.iter().map(String::as_str).collect();
            entry.definition.replay(&Start::default(), Some(target), &moves)
        };
        if replay(&[]).is_err_and(|error| error.kind() == ErrorKind::Unenforceable) {
            return Ok(None);
        }
        let games = entry.games.par_iter().map(|moves| replay(moves)).collect::<Result<_, _>>();
        Ok(Some(Games(games.with_context(|| format!("{} via {target}", entry.name))?)))
    }

    /// `newest` + `list`, as the mean of all pages.
    pub fn per_page(&self) -> Option<f64> {
        let pages: usize = self.0.iter().map(|game| game.plies.len()).sum();
        (pages > 0).then(|| self.0.iter().map(turns).sum::<f64>() / pages as f64)
    }

    /// `newest` + `list` for each legal move, over the game where that is most.
    pub fn per_move(&self) -> Option<f64> {
        let moves = |game: &Replay| game.plies.iter().map(|ply| ply.legal.len()).sum::<usize>();
        self.0.iter().map(|game| turns(game) / moves(game).max(1) as f64).reduce(f64::max)
    }

    /// The most `history` for each earlier move, on the pages that `is_counted` picks by ply.
    pub fn history(&self, is_counted: impl Fn(usize) -> bool) -> Option<f64> {
        let pages = self.0.iter().flat_map(|game| costs(game).enumerate());
        let counted = pages.filter(|&(ply, _)| ply > 1 && is_counted(ply));
        counted.map(|(ply, cost)| cost.history as f64 / (ply - 1) as f64).reduce(f64::max)
    }
}

fn costs(game: &Replay) -> impl Iterator<Item = Cost> {
    game.plies.iter().filter_map(|ply| ply.cost)
}

/// `newest` + `list` over a whole game.
fn turns(game: &Replay) -> f64 {
    costs(game).map(|cost| cost.newest + cost.list).sum::<u64>() as f64
}
