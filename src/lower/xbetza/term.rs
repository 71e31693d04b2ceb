//! One written term, to the model's terms.

use super::atom::{Atom, Class};
use super::modes::Modes;
use super::route::{self, Stage};
use super::{Lowering, MAX_LEGS_IN_A_MOVE, Problem, curve, misread, special};
use crate::diagnostic::{Diagnostic, Span};
use crate::diagram::xbetza::{self as syntax, Modifier, Part, RangeMark, Shape};
use crate::model::{Board, Path, Range, Step, Term, TermKind, Wrap, Zone, ZoneName};

const MODIFIERS: &str = "fblrvshmcdkepgyxainjozqut";
const MAX_RANGE: u32 = 99;
/// In squares, for all such legs of a move together.
const MAX_OFF_BOARD: i16 = 32;
const MAX_EXTENSIONS: usize = 20;
/// The longest oblique leap for which it is defined which squares it jumps over.
const LONGEST_OBLIQUE_JUMP: i16 = 3;
/// A preset lists each way of a lame leap.
const MAX_WAYS: u64 = 500;

impl Lowering<'_> {
    pub(super) fn term(&mut self, term: &syntax::Term, text: &str) -> Result<(), Problem> {
        match &term.shape {
            Shape::Plain(part) => {
                for letters in self.spellings(part)? {
                    self.plain(term, part, &letters)?;
                }
                Ok(())
            }
            Shape::Bracket { prefix, parts } if !prefix.is_empty() => {
                let nearest = misread::for_prefixed_bracket(term, parts, text);
                Err(Problem::UndefinedNear("a modifier in front of a bracket", nearest))
            }
            Shape::Bracket { parts, .. } => self.bracket(term, parts, text),
        }
    }

    /// The part's modifiers, once for each number of times that its repeat may be written.
    fn spellings(&mut self, part: &Part) -> Result<Vec<Vec<char>>, Problem> {
        if matches!(part.range, Some(RangeMark::Number(range)) if range > MAX_RANGE) {
            return Err(Problem::Limit(format!("a range is at most {MAX_RANGE}")));
        }
        if part.extension.len() > MAX_EXTENSIONS {
            return Err(Problem::Limit(format!(
                "an atom takes at most {MAX_EXTENSIONS} of X and Y"
            )));
        }
        let (mut before, mut after, mut repeat) = (Vec::new(), Vec::new(), None);
        for modifier in &part.modifiers {
            match modifier {
                Modifier::Letter(letter) if repeat.is_none() => before.push(*letter),
                Modifier::Letter(letter) => after.push(*letter),
                Modifier::Repeat { .. } if repeat.is_some() => {
                    return Err(Problem::Undefined("more than one repeat on an atom"));
                }
                Modifier::Repeat { group, count } => repeat = Some((&group[..], *count as usize)),
            }
        }
        let (group, count) = repeat.unwrap_or_default();
        let all = || before.iter().chain(group).chain(&after);
        if let Some(letter) = all().find(|letter| !MODIFIERS.contains(letter.symbol)) {
            return Err(Problem::UnknownModifier(*letter));
        }
        if all().any(|letter| letter.symbol == 't') {
            let nearest = "`ck` takes anything but a royal, and so gives no check";
            return Err(Problem::UndefinedNear("the modifier t", nearest.to_owned()));
        }
        if count > MAX_LEGS_IN_A_MOVE {
            return Err(Problem::Limit(format!(
                "a group repeats at most {MAX_LEGS_IN_A_MOVE} times"
            )));
        }
        let spelling = |times| {
            let repeated = std::iter::repeat_n(group, times).flatten();
            before.iter().chain(repeated).chain(&after).map(|letter| letter.symbol).collect()
        };
        Ok((0..=count).map(spelling).collect())
    }

    fn plain(&mut self, term: &syntax::Term, part: &Part, letters: &[char]) -> Result<(), Problem> {
        let Some(atom) = Atom::of(part) else { return self.special(term, part, Modes(letters)) };
        let mut slides = atom.slides;
        let mut stages: Vec<Stage> = Vec::new();
        for modes in letters.split(|&letter| letter == 'a').map(Modes) {
            let later = if slides { Range::Unlimited } else { Range::UpTo(1) };
            let range = if stages.is_empty() { atom.range(part) } else { later };
            stages.push(Stage { modes, atom, range, bracketed: false });
            slides ^= modes.flips_range();
        }
        let paths = self.paths(&stages, term.span)?;
        self.push_paths(term, stages[0].modes, paths)
    }

    fn bracket(&mut self, term: &syntax::Term, parts: &[Part], text: &str) -> Result<(), Problem> {
        let spelled: Vec<_> = parts.iter().map(|p| self.spellings(p)).collect::<Result<_, _>>()?;
        let mut stages = Vec::new();
        let mut paths = Vec::new();
        for (index, (part, spellings)) in parts.iter().zip(&spelled).enumerate() {
            let modes = Modes(&spellings[0]);
            let Some(atom) = Atom::of(part) else {
                return Err(Problem::Undefined("O, I, U or @ in a bracket"));
            };
            if spellings.len() > 1 || modes.has('a') {
                let nearest = misread::for_bracket_with_a(term, text);
                let name = "a repeat or the modifier a in a bracket";
                return Err(Problem::UndefinedNear(name, nearest));
            }
            if modes.flips_range() && index + 1 < parts.len() {
                return Err(Problem::Undefined("y or g before the last leg of a bracket"));
            }
            if index > 0 && !modes.has_any("fblrvsqz") {
                self.report(outward_note(), part.span);
            }
            stages.push(Stage { modes, atom, range: atom.range(part), bracketed: true });
            if part.may_stop {
                let ending_here = self.paths(&stages, term.span)?;
                if ending_here.is_empty() {
                    return Err(Problem::NoSuchTurn);
                }
                paths.extend(ending_here);
            }
        }
        self.push_paths(term, stages[0].modes, paths)
    }

    fn paths(&mut self, stages: &[Stage], span: Span) -> Result<Vec<Path>, Problem> {
        if stages.len() > MAX_LEGS_IN_A_MOVE {
            return Err(Problem::Limit(format!("a move has at most {MAX_LEGS_IN_A_MOVE} legs")));
        }
        let straying = stages.iter().rev().skip(1).filter(|stage| stage.modes.count('o') == 1);
        if straying.map(|stage| stage.atom.length()).sum::<i16>() > MAX_OFF_BOARD {
            let limit =
                format!("the legs that may leave the board are at most {MAX_OFF_BOARD} long");
            return Err(Problem::Limit(limit));
        }
        let (first, last) = (&stages[0], &stages[stages.len() - 1]);
        let is_curve = first.modes.has_any("zq");
        let skis = stages.iter().any(|stage| stage.modes.skis(stage.atom));
        if stages.len() > 1 && (is_curve || skis) {
            return Err(Problem::Undefined("a curve or a ski move as part of a longer move"));
        }
        if stages.iter().any(jumps_unknown_squares) {
            return Err(Problem::Undefined("j on an oblique leap longer than C and Z"));
        }
        if stages.iter().any(|stage| stage.modes.has('n') && stage.atom.ways() > MAX_WAYS) {
            return Err(Problem::Undefined("n on a leap with more than 500 ways"));
        }
        if stages.iter().any(|stage| stage.modes.count('p') > 1) {
            let nearest = "`pafpafR` hops exactly two pieces, and `(paf)3R` up to three";
            return Err(Problem::UndefinedNear("the modifier pp", nearest.to_owned()));
        }
        if let Range::OwnHalf { extra } = last.range {
            if is_curve || skis || last.modes.hops() {
                return Err(Problem::Undefined("the range * on a hop, a curve or a ski move"));
            }
            if extra > 0 {
                self.recall("the range **", span);
            }
        }
        if is_curve || last.modes.hops() {
            let lost = "dekxnjou".chars().filter(|&letter| last.modes.has(letter));
            self.warn_of_lost(lost, if is_curve { "a curve" } else { "a final hop" }, span);
        }
        if is_curve {
            return curve::paths(first, self.board, &mut self.budget);
        }
        let paths = route::paths(stages, &mut self.budget)?;
        Ok(paths.into_iter().filter_map(|path| short_of_a_circle(path, self.board)).collect())
    }

    fn special(&mut self, term: &syntax::Term, part: &Part, modes: Modes) -> Result<(), Problem> {
        if part.atom == 'O' && modes.has('p') {
            self.recall("`pO` for fast castling", term.span);
        }
        let meaningful = special::meaningful(part.atom);
        let has_range = matches!(part.atom, 'I' | 'U') && part.range.is_some();
        let odd_modifier = modes.0.iter().any(|&letter| !meaningful.contains(letter));
        if odd_modifier || modes.count('p') > 1 || has_range || !part.extension.is_empty() {
            return Err(Problem::Undefined("such a modifier or range on O, I, U or @"));
        }
        self.budget.spend(1)?;
        let kind = match part.atom {
            'O' => special::castle(part, modes)?,
            'I' => special::imitation(modes),
            'U' => TermKind::Anywhere(modes.final_ends()),
            _ => {
                let rule = special::drop_rule(part, modes, (self.locate)(term.span))?;
                self.moves.drops.push(rule);
                return Ok(());
            }
        };
        self.push(term, modes, kind);
        Ok(())
    }

    fn push_paths(
        &mut self,
        term: &syntax::Term,
        first: Modes,
        paths: Vec<Path>,
    ) -> Result<(), Problem> {
        if paths.is_empty() {
            return Err(Problem::NoMoves("check its direction letters and the size of its step"));
        }
        self.push(term, first, TermKind::Paths(paths));
        Ok(())
    }

    fn push(&mut self, term: &syntax::Term, first: Modes, kind: TermKind) {
        let from_home = first.count('i') > 1;
        if from_home {
            self.recall("the modifier ii", term.span);
        }
        self.moves.terms.push(Term {
            initial: first.count('i') == 1,
            only_from: from_home.then(|| Zone { name: ZoneName::Home, ..Zone::default() }),
            only_to: None,
            privilege: None,
            exempt: term.exempt,
            kind,
            span: (self.locate)(term.span),
        });
    }

    fn warn_of_lost(&mut self, lost: impl Iterator<Item = char>, what: &str, span: Span) {
        let lost: String = lost.collect();
        if !lost.is_empty() {
            let message = format!("the Diagram ignores `{lost}` on {what}");
            let help = "remove it, or write the legs out with `a`, as in `pafR` for `pR`";
            self.report(Diagnostic::error("lost-modifier", message).help(help), span);
        }
    }
}

fn jumps_unknown_squares(stage: &Stage) -> bool {
    let long_oblique =
        stage.atom.class == Class::Oblique && stage.atom.length() > LONGEST_OBLIQUE_JUMP;
    long_oblique && stage.modes.has('j') && !stage.modes.has('n')
}

fn outward_note() -> Diagnostic {
    Diagnostic::note("bracket-direction", "this leg has no direction, so it heads outward")
        .help("early versions of the Diagram took every direction; write the ones you mean")
}

/// Stops each wrapping leg before it comes full circle. `None` if its first step already would.
fn short_of_a_circle(mut path: Path, board: &Board) -> Option<Path> {
    let (files, ranks) = (i32::from(board.files), i32::from(board.ranks));
    for leg in path.iter_mut().filter(|leg| leg.wrap != Wrap::None) {
        let Step { x, y } = leg.step;
        let closes = |&steps: &i32| {
            let rise = steps * i32::from(y);
            let same_rank = if leg.wrap == Wrap::Torus { rise % ranks == 0 } else { rise == 0 };
            same_rank && steps * i32::from(x) % files == 0
        };
        let Some(circle) = (1..=files * ranks).find(closes) else { continue };
        let longest = u16::try_from(circle - 1).ok().filter(|&steps| steps > 0)?;
        leg.range = match leg.range {
            Range::Unlimited => Range::UpTo(longest),
            Range::UpTo(steps) => Range::UpTo(steps.min(longest)),
            other => other,
        };
    }
    Some(path)
}
