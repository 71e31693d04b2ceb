//! A preset as `build` prints it, read back: perhaps from an earlier release, or edited by hand.

use crate::diagnostic::{Diagnostic, Span};
use crate::emit::{Section, Target};
use crate::findings::quoted;
use crate::simulator::{self, Board, FormBoard};

const HEADING_MARK: &str = "====";
const FORM: &str = "Form fields";
const TICK: &str = "Do Not Include Moves in Code";

/// The boxes and fields that a run depends on.
#[derive(Clone, Debug)]
pub struct Pasted {
    pub target: Target,
    /// Each box starts with blank lines, so that its lines count as the file's do.
    pub code: simulator::Code,
    pub board: FormBoard,
    /// Whether it lists rules that players must watch for themselves.
    pub leaves_rules: bool,
}

/// A heading and what stands under it.
struct Part<'t> {
    title: &'t str,
    heading: Span,
    /// How many lines of the file come before the body.
    lines_before: usize,
    body: Span,
}

fn error(message: String) -> Diagnostic {
    Diagnostic::error("bad-preset", message)
        .help("give the whole text that `presetc build` prints, with its `====` headings")
}

fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts: Vec<Part> = Vec::new();
    let mut end = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let start = end;
        end += line.len();
        let title =
            line.trim().strip_prefix(HEADING_MARK).and_then(|rest| rest.strip_suffix(HEADING_MARK));
        match (title, parts.last_mut()) {
            (Some(title), _) => parts.push(Part {
                title: title.trim(),
                heading: Span::new(start, start + line.trim_end().len()),
                lines_before: index + 1,
                body: Span::new(end, end),
            }),
            (None, Some(part)) => part.body.end = end,
            (None, None) => {}
        }
    }
    parts
}

impl Pasted {
    pub fn read(text: &str) -> Result<Pasted, Diagnostic> {
        let parts = parts(text);
        let body = |part: &Part| &text[part.body.start..part.body.end];
        let form = parts.iter().find(|part| part.title.starts_with(FORM));
        let form =
            form.ok_or_else(|| error(format!("this is no preset: it has no heading `{FORM}`")))?;
        let names = |target: &Target| form.title.contains(target.name());
        let target = [Target::Betza, Target::Standalone].into_iter().find(names);
        let target =
            target.ok_or_else(|| error("this heading names no target".into()).at(form.heading))?;

        let is_box =
            |part: &Part| Section::ALL.iter().any(|section| section.box_name() == part.title);
        let is_note = |part: &Part| {
            part.title.contains("not for pasting") || part.title.starts_with("Not enforced")
        };
        for (index, part) in parts.iter().enumerate() {
            let title = quoted(part.title);
            if !is_box(part) && !is_note(part) && part.title != form.title {
                return Err(
                    error(format!("the simulator runs no box named {title}")).at(part.heading)
                );
            }
            if parts[..index].iter().any(|earlier| earlier.title == part.title) {
                return Err(error(format!("this is the second heading {title}")).at(part.heading));
            }
        }
        let code = |section: Section| {
            let name = section.box_name();
            let part = parts.iter().find(|part| part.title == name);
            let part = part.ok_or_else(|| error(format!("the preset has no heading `{name}`")))?;
            Ok("\n".repeat(part.lines_before) + body(part))
        };
        let find = |name: &str| {
            body(form)
                .lines()
                .find_map(|line| Some(line.trim().strip_prefix(name)?.strip_prefix(':')?.trim()))
        };
        let field = |name: &str| {
            find(name)
                .ok_or_else(|| error(format!("the field `{name}` is missing")).at(form.heading))
        };
        let board = FormBoard {
            fen: field("FEN Code")?.to_owned(),
            columns: (field("Max Columns")?.parse()).map_err(|_| {
                error("the field `Max Columns` is not a number".into()).at(form.heading)
            })?,
            files: field("Files")?.to_owned(),
            ranks: field("Rank Labels")?.to_owned(),
        };
        Board::new(&board).map_err(|fault| {
            error(fault.message).at(form.heading).help("correct the fields that describe the board")
        })?;
        let code = simulator::Code {
            pre_game: code(Section::PreGame)?,
            post_move_1: code(Section::PostMove1)?,
            post_move_2: code(Section::PostMove2)?,
            game_end_1: code(Section::GameEnd1)?,
            game_end_2: code(Section::GameEnd2)?,
            do_not_include_moves: find("Tick") == Some(TICK),
        };
        let leaves_rules = parts.iter().any(|part| part.title.starts_with("Not enforced"));
        Ok(Pasted { target, code, board, leaves_rules })
    }
}
