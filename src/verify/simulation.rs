//! A preset made ready to run: a fresh build, or code that the user has supplied in its place.

use std::collections::BTreeSet;

use super::fault::PresetFault;
use super::observe::{Insight, Observer};
use super::pasted::Pasted;
use crate::emit::house_rules::{Hook, Part};
use crate::emit::{self, IncludePath, Preset, Section, StateLayout, Target};
use crate::gamecode::tokens::{Strictness, Token, tokenize_as};
use crate::model::{Color, Placement, Setup, TypeId, Usage, Variant};
use crate::simulator::{self, FormBoard, Host, Player, Program, Value};

/// House rules run as an include of this name, so that a fault has the line of the user's file.
const HOUSE_RULES: &str = "houserules";

/// What runs in place of presetc's own code, each with its file's name.
#[derive(Clone, Copy, Default)]
pub struct Supplied<'a> {
    pub preset: Option<(&'a str, &'a Pasted)>,
    /// A copy of `betza.txt`.
    pub include: Option<(&'a str, &'a str)>,
    /// The array that a supplied preset is to start from, if it shuffles.
    pub setup: Option<&'a Setup>,
}

/// A compiled preset.
pub struct Simulation<'a> {
    pub variant: &'a Variant,
    /// The fresh build, which gives the labels even if other code runs.
    pub preset: &'a Preset,
    pub(super) observer: Observer<'a>,
    /// The types that can appear on the board.
    pub(super) kinds: Vec<TypeId>,
    /// The hooks of house rules whose doings the code counts.
    pub(super) counted: &'a [Part],
    supplied: Supplied<'a>,
    program: Program,
    board: FormBoard,
}

fn code_of(preset: &Preset) -> simulator::Code {
    simulator::Code {
        pre_game: preset.section(Section::PreGame).to_owned(),
        post_move_1: preset.section(Section::PostMove1).to_owned(),
        post_move_2: preset.section(Section::PostMove2).to_owned(),
        game_end_1: preset.section(Section::GameEnd1).to_owned(),
        game_end_2: preset.section(Section::GameEnd2).to_owned(),
        do_not_include_moves: preset.form().do_not_include_moves,
    }
}

fn board_of(preset: &Preset) -> FormBoard {
    let form = preset.form();
    FormBoard {
        fen: form.fen.clone(),
        columns: form.columns,
        files: form.file_labels.join(" "),
        ranks: form.rank_labels.join(" "),
    }
}

/// The word after `command`, in each statement that starts with it.
fn named_by<'t>(command: &str, code: &'t str) -> Vec<&'t str> {
    let statements =
        tokenize_as(Strictness::Lenient, code, &mut BTreeSet::new()).map(|read| read.statements);
    let name = |tokens: &[Token<'t>]| match *tokens {
        [Token::Word(first), Token::Word(name) | Token::Quoted(name), ..] if first == command => {
            Some(name)
        }
        _ => None,
    };
    statements.unwrap_or_default().iter().filter_map(|statement| name(&statement.tokens)).collect()
}

/// How far the variables of `code` can be read as those of the fresh build.
fn insight(code: &simulator::Code, fresh: &simulator::Code) -> Insight {
    fn boxes(code: &simulator::Code) -> impl Iterator<Item = &str> {
        let simulator::Code { pre_game, post_move_1, post_move_2, game_end_1, game_end_2, .. } =
            code;
        [pre_game, post_move_1, post_move_2, game_end_1, game_end_2]
            .into_iter()
            .flat_map(|text| text.split_whitespace())
    }
    let declaration = |code: &simulator::Code, name: &str| {
        let (_, rest) = code.pre_game.split_once(&format!("set {name} "))?;
        Some(rest.split(';').next()?.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let is_alike = |name| declaration(code, name) == declaration(fresh, name);
    match (
        boxes(code).eq(boxes(fresh)),
        [StateLayout::BOARD, StateLayout::HAND].into_iter().all(is_alike),
    ) {
        (true, _) => Insight::Whole,
        (false, true) => Insight::Hands,
        (false, false) => Insight::None,
    }
}

impl Supplied<'_> {
    /// Whether the preset that runs defines a hook for house rules.
    pub fn has_house_rules(&self, preset: &Preset) -> bool {
        let pre_game = self
            .preset
            .map_or(preset.section(Section::PreGame), |(_, pasted)| &pasted.code.pre_game);
        Hook::ALL.iter().any(|hook| pre_game.contains(hook.name()))
            && named_by("sub", pre_game).iter().any(|name| Hook::named(name).is_some())
    }

    /// Whether presetc has written all of the code that runs.
    pub fn is_ours(&self, preset: &Preset) -> bool {
        self.preset.is_none() && self.include.is_none() && !self.has_house_rules(preset)
    }

    pub fn leaves_rules(&self, preset: &Preset) -> bool {
        self.preset.map_or(!preset.unenforced().is_empty(), |(_, pasted)| pasted.leaves_rules)
    }

    fn compile(
        &self,
        preset: &Preset,
        code: &simulator::Code,
        counts: bool,
    ) -> Result<Program, simulator::Fault> {
        if let Some(house) = preset.house_rules.as_ref().filter(|_| self.preset.is_none()) {
            let own = code.pre_game.strip_suffix(house.code()).unwrap_or(&code.pre_game);
            let pre_game = format!("{own}include {HOUSE_RULES};\n");
            let included =
                [(HOUSE_RULES, if counts { house.counted_code() } else { house.code() })];
            let naming = |section: &str| {
                if section == HOUSE_RULES { &house.name } else { section }.to_owned()
            };
            let code = simulator::Code { pre_game, ..code.clone() };
            return Program::compile_leniently(&code, &included, &naming);
        }
        // A supplied preset may have been built with `--include-path`.
        let is_betza = self.preset.is_some() && preset.target() == Target::Betza;
        let included = if is_betza { named_by("include", &code.pre_game) } else { Vec::new() };
        let main = included.iter().find(|path| path.contains("betza")).or(included.first());
        let path: IncludePath = main.and_then(|path| path.parse().ok()).unwrap_or_default();
        let [(betza, stand_in), (shuffle, shuffler)] = emit::stand_ins(&path);
        let includes =
            [(&*betza, self.include.map_or(stand_in, |(_, text)| text)), (&*shuffle, shuffler)];
        if self.is_ours(preset) {
            return Program::compile(code, &includes);
        }
        let naming = |section: &str| match (self.preset, self.include) {
            (_, Some((name, _))) if section == betza => name.to_owned(),
            _ if section == betza || section == shuffle => format!("the stand-in for {section}"),
            (Some((name, _)), _) => name.to_owned(),
            (None, _) => section.to_owned(),
        };
        Program::compile_leniently(code, &includes, &naming)
    }
}

impl<'a> Simulation<'a> {
    pub fn new(variant: &'a Variant, preset: &'a Preset) -> Result<Self, PresetFault> {
        Self::with(variant, preset, Supplied::default())
    }

    pub fn with(
        variant: &'a Variant,
        preset: &'a Preset,
        supplied: Supplied<'a>,
    ) -> Result<Self, PresetFault> {
        Self::counting(variant, preset, supplied, false)
    }

    /// With `counts`, the hooks of a fresh build's house rules keep count of what they do.
    pub(super) fn counting(
        variant: &'a Variant,
        preset: &'a Preset,
        supplied: Supplied<'a>,
        counts: bool,
    ) -> Result<Self, PresetFault> {
        let house = preset.house_rules.as_ref().filter(|_| counts && supplied.preset.is_none());
        let counted = house.map_or(&[][..], |house| house.parts());
        let fresh = code_of(preset);
        let (code, board, insight) = match supplied.preset {
            Some((_, pasted)) => {
                (&pasted.code, pasted.board.clone(), insight(&pasted.code, &fresh))
            }
            None => (&fresh, board_of(preset), Insight::Whole),
        };
        let program = supplied.compile(preset, code, counts)?;
        // A betza preset that leaves rules out may give several types one label.
        let is_blurred = preset.target() == Target::Betza && supplied.leaves_rules(preset);
        let insight = if is_blurred { Insight::None } else { insight };
        let observer = Observer::new(variant, preset, &simulator::Board::new(&board)?, insight);
        let kinds = Usage::of(variant).on_board.into_iter().collect();
        Ok(Simulation { variant, preset, observer, kinds, counted, supplied, program, board })
    }

    /// Whether the preset leaves some rule to the players.
    pub fn leaves_rules(&self) -> bool {
        self.supplied.leaves_rules(self.preset)
    }

    /// A game whose first page has not been loaded.
    pub(super) fn host(&self, seed: u64) -> Result<Host<'_>, PresetFault> {
        let is_white = self.variant.setup.to_move == Color::White;
        let first = if is_white { Player::First } else { Player::Second };
        let mut host = Host::new(&self.program, &self.board, first, seed)?;
        // A FEN Code that has been edited gives the array itself.
        let is_dealt = self.variant.shuffle.is_some() && self.board.fen == self.preset.form().fen;
        if let Some(setup) = self.supplied.setup.filter(|_| is_dealt) {
            let (name, elements) = self.kept_array(setup);
            host.keep(name, elements)?;
        }
        Ok(host)
    }

    /// The constant in which the preset would have kept this array, had it drawn it.
    fn kept_array(&self, setup: &Setup) -> (&'static str, Vec<(Value, Value)>) {
        let kinds = emit::vocabulary::shuffled_kinds(self.variant);
        let dealt = setup
            .pieces
            .iter()
            .filter_map(|placed| Some((placed, kinds.binary_search(&placed.piece.kind).ok()?)));
        let element =
            |(index, (placed, number)): (usize, (&Placement, usize))| match self.preset.target() {
                Target::Standalone => {
                    let token = 2 * number + usize::from(placed.piece.color == Color::Black);
                    (Value::Int(index as i64), Value::Int(token as i64))
                }
                Target::Betza => (
                    Value::text(&self.variant.board.name(placed.square)),
                    Value::text(self.preset.labels.of(placed.piece)),
                ),
            };
        let name = match self.preset.target() {
            Target::Standalone => "arrangement",
            Target::Betza => "shuffled",
        };
        (name, dealt.enumerate().map(element).collect())
    }
}
