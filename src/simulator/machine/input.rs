//! The site's move notation, as the host and `MOVE: ` play it.

use std::collections::BTreeSet;

use super::{Machine, Reason, Run};
use crate::gamecode::vocabulary::{Command, Word};
use crate::simulator::value::Text;
use crate::simulator::{Problem, Value, limits};

const COMMANDS: &str = "commands";
const MOVE_KINDS: [&str; 8] =
    ["moves", "captures", "promotions", "drops", "freedrops", "suicides", "deletions", "pass"];

/// What `ban` and `allow` have said.
#[derive(Clone, Default)]
pub struct Permissions {
    banned: BTreeSet<&'static str>,
    /// A kind, and the part of a move that it may be, from 1.
    allowed: BTreeSet<(&'static str, u8)>,
}

fn kind(word: &str) -> Result<&'static str, String> {
    let mut kinds = MOVE_KINDS.into_iter().chain([COMMANDS]);
    kinds.find(|kind| *kind == word).ok_or_else(|| format!("`{word:.60}` is not a kind of input"))
}

impl Permissions {
    pub fn ban(&mut self, words: &[Text]) -> Result<(), String> {
        for word in words {
            match &**word {
                "allmoves" => self.banned.extend(MOVE_KINDS),
                _ => self.banned.extend([kind(word)?]),
            }
        }
        Ok(())
    }

    pub fn allow(&mut self, words: &[Text]) -> Result<(), String> {
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let part = words.next().and_then(|part| part.parse().ok());
            self.allowed.insert((
                kind(word)?,
                part.ok_or("`allow` takes pairs of a kind and a part number")?,
            ));
        }
        Ok(())
    }

    fn permits(&self, kind: &'static str, part: usize) -> bool {
        !self.banned.contains(kind)
            || u8::try_from(part).is_ok_and(|part| self.allowed.contains(&(kind, part)))
    }
}

/// One part of a move.
enum Part<'t> {
    Move { label: Option<&'t str>, from: usize, to: usize },
    Drop { label: &'t str, to: usize },
    Put { label: &'t str, on: usize },
    Clear(usize),
    Delete(usize),
    Pass,
    End(Command),
    Other,
}

fn refuse<T>(message: String) -> Run<T> {
    Err(Box::new(Reason::Died(message)))
}

impl Machine<'_> {
    /// Plays what the player entered, within `maxmove` and the bans.
    pub(super) fn play_entered(&mut self, text: &str) -> Run {
        let parts = parts(text).count() as i64;
        match self.declared.system.get(&Text::new("maxmove")) {
            _ if parts == 0 => refuse("No move was entered.".to_owned()),
            Some(&Value::Int(most)) if most > 0 && parts > most => {
                refuse(format!("A move has at most {most} part(s)."))
            }
            _ => self.play(text, true),
        }
    }

    /// Plays the text after `MOVE: `, which the site does not check.
    pub(super) fn play_evaluated(&mut self, text: &str) -> Run {
        self.walk(text.len())?;
        self.play(text, false)
    }

    fn play(&mut self, text: &str, is_checked: bool) -> Run {
        for (number, written) in (1..).zip(parts(text)) {
            let part = self.read_part(written);
            let kind = self.kind_of(&part).filter(|&kind| is_checked || kind == COMMANDS);
            if let Some(kind) = kind.filter(|kind| !self.declared.permissions.permits(kind, number))
            {
                return refuse(format!("`{written}` is not allowed here: {kind} are banned."));
            }
            match part {
                Part::Move { from, .. } if self.label(from).is_vacancy() => {
                    return refuse(format!(
                        "There is no piece on {}.",
                        self.position.board.name(from)
                    ));
                }
                Part::Move { label: Some(label), from, .. }
                    if is_checked && *self.label(from) != self.real_name(label) =>
                {
                    return refuse(format!(
                        "There is no {label} on {}.",
                        self.position.board.name(from)
                    ));
                }
                Part::Move { from, to, .. } => self.carry(from, to)?,
                Part::Drop { label, to } => {
                    self.carry(self.in_hand(&self.real_name(label))?, to)?
                }
                Part::Put { label, on } => self.put(on, &self.real_name(label))?,
                Part::Clear(at) => {
                    self.position.board.labels[at] = Some(self.start.vacancy().clone())
                }
                Part::Delete(at) => self.position.board.labels[at] = None,
                Part::Pass => {}
                Part::End(command) => self.end_game(command),
                Part::Other => {
                    let message =
                        format!("the site would run `{written:.60}` as code; use `ban commands`");
                    return Err(Problem::wrong(message).into());
                }
            }
        }
        Ok(())
    }

    /// A player may enter an alias of a label or a square.
    fn real_name(&self, entered: &str) -> Text {
        let entered = Text::new(entered);
        self.declared.aliases.get(&entered).cloned().unwrap_or(entered)
    }

    fn read_part<'t>(&self, written: &'t str) -> Part<'t> {
        let square = |name: &str| self.position.board.find(&self.real_name(name));
        let is_label = |label: &str| {
            !label.is_empty() && label.len() <= limits::LABEL_BYTES && !label.contains(' ')
        };
        if let Some(command @ (Command::Won | Command::Lost | Command::Drawn | Command::Resign)) =
            Command::named(written)
        {
            return Part::End(command);
        }
        if let Some((label, to)) = written.split_once('*') {
            return square(to)
                .filter(|_| is_label(label))
                .map_or(Part::Other, |to| Part::Drop { label, to });
        }
        let Some((left, right)) = written.split_once('-') else {
            return if written == "pass" { Part::Pass } else { Part::Other };
        };
        let (label, left) = left
            .split_once(' ')
            .map_or((None, left), |(label, from)| (Some(label), from.trim_start()));
        match (label, left, square(left), square(right)) {
            (_, _, Some(from), Some(to)) => Part::Move { label, from, to },
            (_, _, Some(at), None) if right.is_empty() => Part::Clear(at),
            (None, "@", _, Some(at)) => Part::Clear(at),
            (None, "", _, Some(at)) => Part::Delete(at),
            (None, label, _, Some(on)) if is_label(label) => Part::Put { label, on },
            _ => Part::Other,
        }
    }

    /// The name under which a part can be banned.
    fn kind_of(&self, part: &Part) -> Option<&'static str> {
        let is_empty = |at: usize| self.label(at).is_vacancy();
        Some(match *part {
            Part::Move { to, .. } if is_empty(to) => "moves",
            Part::Move { .. } => "captures",
            Part::Drop { .. } => "drops",
            Part::Put { on, .. } if is_empty(on) => "freedrops",
            Part::Put { .. } => "promotions",
            Part::Clear(_) => "suicides",
            Part::Delete(_) => "deletions",
            Part::Other => COMMANDS,
            Part::Pass => "pass",
            Part::End(_) => return None,
        })
    }

    /// The first square of `$starpath`, or else the first hand square, that holds this label.
    fn in_hand(&self, label: &str) -> Run<usize> {
        let board = &self.position.board;
        let squares: Vec<usize> = match self.declared.system.get(&Text::new("starpath")) {
            Some(path) => {
                let square = |name| self.square(&self.policy.text(name)?);
                self.policy.array(path)?.values().iter().map(square).collect::<Run<_>>()?
            }
            None => (0..board.labels.len()).filter(|&at| board.is_hand(at)).collect(),
        };
        let found = squares.into_iter().find(|&at| **self.label(at) == *label);
        found.map_or_else(|| refuse(format!("There is no {label} in hand.")), Ok)
    }
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    let without_comments =
        text.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    without_comments.flat_map(|line| line.split(';')).map(str::trim).filter(|part| !part.is_empty())
}
