//! A preset that runs in the simulator, seen as a player sees it. The engine is never asked.

use indexmap::IndexMap;

use super::fault::PresetFault;
use super::house_tally;
use super::record::Outcome;
use super::simulation::Simulation;
use super::site_move::{self, Route};
use super::view::View;
use crate::emit::Target;
use crate::model::notation::Written;
use crate::model::{Color, Piece};
use crate::report::printable;
use crate::simulator::{self, Entry, Host, Page, Trials};

/// How many prompts one move may raise, one after another.
const PROMPTS: usize = 8;

impl Simulation<'_> {
    /// Loads the first page of a new game.
    pub fn start(&self, seed: u64) -> Result<Session<'_>, PresetFault> {
        let (mut host, to_move) = (self.host(seed)?, self.variant.setup.to_move);
        let page = host.load()?;
        // On the site no later load rolls the same dice, so only a constant can keep a draw.
        host.reseed(!seed);
        let view = self.observer.view(&page.board, &page.globals)?;
        let mut session = Session { simulation: self, host, page, view, to_move };
        if let Some((from, to)) = self.variant.setup.last_move {
            let board = &self.variant.board;
            let label =
                session.view.at(board, from).map_or("", |piece| self.preset.labels.of(piece));
            session.play(&format!("{label} {}-{}", board.name(from), board.name(to)))?;
        }
        Ok(session)
    }
}

/// One game, at its latest page.
#[derive(Clone)]
pub struct Session<'s> {
    pub simulation: &'s Simulation<'s>,
    host: Host<'s>,
    pub page: Page,
    pub view: View,
    pub to_move: Color,
}

/// What comes of entering a text, with every answer to each prompt that it raises.
#[derive(Default)]
pub struct Attempt {
    pub accepted: Vec<Accepted>,
    /// Each whole text that it refuses, and its message.
    pub refused: Vec<(String, String)>,
}

/// A move that Post-Move accepts.
pub struct Accepted {
    /// As the site logs it, with the answers to any prompts.
    pub entered: String,
    pub after: View,
    /// Game-End may still end a game that goes on here.
    pub result: Outcome,
    /// The position before house rules changed it, if they did.
    pub unamended: Option<View>,
    /// For each hook of house rules that is counted, whether it changed anything.
    pub changed_by: Vec<bool>,
}

impl Accepted {
    /// The position that the text of the move tells of. What house rules do is not written.
    pub fn as_written(&self) -> &View {
        self.unamended.as_ref().unwrap_or(&self.after)
    }
}

/// A move that the preset highlights and accepts.
pub struct Offered {
    pub written: Written,
    pub played: Accepted,
}

impl<'s> Session<'s> {
    pub fn is_over(&self) -> bool {
        self.page.result != simulator::Outcome::Ongoing
    }

    /// The board, how the game stands, and what the preset says.
    pub fn picture(&self) -> String {
        let state = match Outcome::in_host(self.page.result) {
            Outcome::Ongoing => format!("{} to move.\n", self.to_move.name()),
            won @ Outcome::Won(_) => format!("{won}.\n"),
            Outcome::Draw => "The game is drawn.\n".to_owned(),
        };
        let said = self.page.message.iter().filter(|message| !message.trim().is_empty());
        let said: String =
            said.map(|message| format!("The preset says: {}\n", printable(message))).collect();
        self.view.draw(self.simulation.variant) + &state + &said
    }

    pub fn reload(&mut self) -> Result<(), PresetFault> {
        let page = self.host.load()?;
        self.show(page)
    }

    /// Loads the page from the start of the game, with other dice.
    pub fn reload_with(&mut self, seed: u64) -> Result<(), PresetFault> {
        self.host.reseed(seed);
        self.reload()
    }

    fn show(&mut self, page: Page) -> Result<(), PresetFault> {
        self.view = self.simulation.observer.view(&page.board, &page.globals)?;
        self.page = page;
        Ok(())
    }

    /// Enters a whole move and loads the next page, or gives the message that refuses it.
    pub fn enter(&mut self, text: &str) -> Result<Result<(), String>, PresetFault> {
        match self.host.enter(text).map_err(PresetFault::entering(text))? {
            Entry::Accepted(page) => {
                self.to_move = !self.to_move;
                self.show(page).map(Ok)
            }
            Entry::Refused(message) => Ok(Err(message)),
            Entry::Asks(_) => Ok(Err("the move is not complete".to_owned())),
        }
    }

    /// Enters a move that the preset has offered.
    pub fn play(&mut self, text: &str) -> Result<(), PresetFault> {
        self.enter(text)?.map_err(|message| PresetFault::offers_and_refuses(text, &message))
    }

    /// Gets ready to try moves, each in a copy of the host.
    pub fn rehearse(&self) -> Result<Rehearsal<'_, 's>, PresetFault> {
        Ok(Rehearsal { session: self, trials: self.host.trials()? })
    }
}

pub struct Rehearsal<'r, 's> {
    pub session: &'r Session<'s>,
    trials: Trials<'s>,
}

impl Rehearsal<'_, '_> {
    pub fn attempt(&self, text: &str) -> Result<Attempt, PresetFault> {
        let observer = &self.session.simulation.observer;
        let mut attempt = Attempt::default();
        let mut pending = vec![(text.to_owned(), 0)];
        while let Some((text, prompts)) = pending.pop() {
            let entry = self.trials.enter(&text).map_err(PresetFault::entering(&text))?;
            match entry {
                Entry::Accepted(trial) => {
                    let after = observer.view(&trial.board, &trial.globals)?;
                    let result = Outcome::in_host(trial.result);
                    let unamended = observer.unamended(&after, &trial.globals);
                    let changed_by =
                        house_tally::changed_by(self.session.simulation.counted, &trial.globals);
                    attempt.accepted.push(Accepted {
                        entered: text,
                        after,
                        result,
                        unamended,
                        changed_by,
                    });
                }
                Entry::Refused(message) => attempt.refused.push((text, message)),
                Entry::Asks(_) if prompts == PROMPTS => {
                    return Err(PresetFault::new(format!(
                        "the preset keeps asking about `{text}`"
                    )));
                }
                Entry::Asks(choices) => {
                    pending
                        .extend(choices.into_iter().rev().map(|choice| (choice.text, prompts + 1)));
                }
            }
        }
        Ok(attempt)
    }

    /// The highlighted moves, each once, as the boards before and after show them.
    pub fn offered(&self) -> Result<Vec<Offered>, PresetFault> {
        let mut alike: IndexMap<Written, Vec<Offered>> = IndexMap::new();
        self.each_offered(|offer| {
            let others = alike.entry(offer.written.clone()).or_default();
            if others.iter().all(|other| other.played.after != offer.played.after) {
                others.push(offer);
            }
        })?;
        Ok(alike.into_values().flatten().collect())
    }

    /// Plays each highlighted move. One that is listed in several ways comes as often.
    pub fn each_offered(&self, mut visit: impl FnMut(Offered)) -> Result<(), PresetFault> {
        let Session { simulation, page, .. } = self.session;
        for offer in page.offered.iter().filter(|_| !self.session.is_over()) {
            let no_move = || {
                PresetFault::new(format!(
                    "the preset offers `{}`, which moves no piece",
                    offer.text
                ))
            };
            let route =
                site_move::route(&simulation.variant.board, &offer.text).ok_or_else(no_move)?;
            let Attempt { accepted, refused } = self.attempt(&offer.text)?;
            if let Some((text, message)) = refused.first().filter(|_| !self.may_overstate(route)) {
                return Err(PresetFault::offers_and_refuses(text, message));
            }
            for played in accepted {
                let written =
                    self.written(&offer.text, route, played.as_written()).ok_or_else(no_move)?;
                visit(Offered { written, played });
            }
        }
        Ok(())
    }

    /// The site's include is known to highlight a first move that conversion forbids.
    fn may_overstate(&self, (from, _): Route) -> bool {
        let Simulation { variant, preset, .. } = self.session.simulation;
        let mover = from.and_then(|from| self.session.view.at(&variant.board, from));
        preset.target() == Target::Betza
            && mover.is_some_and(|piece| Some(piece.kind) == variant.conversion)
    }

    pub fn written(&self, text: &str, (from, to): Route, after: &View) -> Option<Written> {
        let (board, before) = (&self.session.simulation.variant.board, &self.session.view);
        let mover = match from {
            Some(from) => before.at(board, from)?,
            None => after.at(board, to).or_else(|| self.dropped(text))?,
        };
        let squares = before.changed(board, after).chain(from).chain([to]);
        let (before, after) = (|at| before.at(board, at), |at| after.at(board, at));
        Some(Written::between(mover, from, to, squares, before, after))
    }

    /// The piece that a drop names. One that burns may leave no trace on the board or in a hand.
    fn dropped(&self, text: &str) -> Option<Piece> {
        let Simulation { variant, preset, .. } = self.session.simulation;
        let label = text.split(['*', ' ']).next()?;
        let mut held = self.session.view.hands.keys().copied();
        held.find(|&piece| {
            preset.labels.of(piece) == label && !variant[piece.kind].drops.is_empty()
        })
        .or_else(|| preset.labels.piece(label))
    }
}
