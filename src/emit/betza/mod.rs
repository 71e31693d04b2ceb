//! The target that includes the site's `betza.txt`.
//!
//! Each part below writes one of the include's tables or settings. What it cannot write exactly it
//! reports to the survey, and widens so that no legal move is lost.

mod castling;
mod crowning;
mod en_passant;
mod encode;
mod ending;
mod names;
mod offer;
mod promotion;
mod ranges;
mod roster;
mod route;
mod shuffle;
mod special_moves;
mod stand_in;
mod table;
mod widen;

pub use names::scan_include;
pub use stand_in::stand_ins;

use serde_json::json;

use self::ending::{EndSettings, Royals};
use self::promotion::PromotionTable;
use self::roster::Roster;
use self::shuffle::ShuffleSettings;
use self::table::Table;
use super::template::template;
use super::{Code, Form, IncludePath, Output, Rule, Survey, Target, safe_text};
use crate::model::{ByColor, Color, Square, Usage, Variant};

/// Everything that goes into Pre-Game.
pub struct Plan<'v> {
    roster: Roster<'v>,
    table: Table,
    partners: Option<Vec<Square>>,
    promotion: PromotionTable,
    ending: EndSettings,
    shuffle: Option<ShuffleSettings>,
    conversion: Option<Vec<String>>,
}

impl<'v> Plan<'v> {
    pub(super) fn new(variant: &'v Variant, usage: &Usage, survey: &mut Survey) -> Plan<'v> {
        let roster = Roster::new(variant, usage);
        let royals = Royals::new(&roster, survey);
        let mut movers = widen::movers(&roster, &royals, survey);
        castling::pass_partners(&roster, &mut movers, survey);
        crowning::take_in_passing(&roster, &mut movers, survey);
        en_passant::settle(&roster, &royals, &mut movers, survey);
        let partners = castling::partners(&roster, &movers, survey);
        let promotion = PromotionTable::new(&roster, &royals, &movers, survey);

        let converts = variant.conversion.filter(|kind| usage.on_board.contains(kind));
        let conversion = converts.and_then(|kind| {
            // A widened move could be taken for the wrong kind of first move.
            let is_loose =
                movers.iter().any(|mover| mover.kind == roster.owner(kind) && mover.widened)
                    || variant[kind].morph.is_some()
                    || variant[kind].captures.is_some();
            let rule = if is_loose { Rule::LooseConversion } else { Rule::Conversion };
            survey.add_for(rule, &variant[kind], variant.sources.of("conversion"));
            (!is_loose).then(|| roster.both_labels([kind]))
        });
        let shuffle = ShuffleSettings::new(&roster, partners.as_deref().unwrap_or(&[]), survey);
        let ending = EndSettings::new(&roster, &royals, &movers, survey);
        let table = Table::new(&roster, &movers, survey);
        Plan { roster, table, partners, promotion, ending, shuffle, conversion }
    }

    pub(super) fn write(self, survey: &Survey, include: &IncludePath) -> Output {
        let variant = self.roster.variant;
        let name = |&square: &Square| variant.board.name(square);
        let moved = variant.setup.pieces.iter().filter(|placed| !placed.unmoved);
        let given_up = self.ending.given_up();
        let watched = survey.unenforced(Target::Betza).map(ToString::to_string);
        let watched = watched.chain(given_up.iter().map(|(_, text)| text.clone()));
        let as_comment =
            |rule: String| safe_text::comment(&rule.replace('`', "").replace(": ", " - "));
        let pre_game = template!("betza/pre-game.tera").render(&json!({
            "include": include.to_string(),
            "shuffle_include": include.shuffle(),
            "watched": watched.map(as_comment).collect::<Vec<_>>(),
            "table": self.table,
            "castles": self.partners.is_some(),
            "partners": self.partners.iter().flatten().map(name).collect::<Vec<_>>(),
            "promotion": self.promotion,
            "ending": self.ending,
            "shuffle": self.shuffle,
            "moved": moved.map(|placed| name(&placed.square)).collect::<Vec<_>>(),
            "conversion": self.conversion,
        }));
        let side = |color| json!({ "black": color == Color::Black });
        let (post_move, game_end) =
            (template!("betza/post-move.tera"), template!("betza/game-end.tera"));
        let code = Code {
            pre_game,
            post_move: ByColor::from_fn(|color| post_move.render(&side(color))),
            game_end: ByColor::from_fn(|color| game_end.render(&side(color))),
        };
        let labels = self.roster.labels;
        let (form, unportable) = (Form::new(variant, &labels), code.unportable());
        Output { form, code, labels, given_up, state_layout: None, unportable }
    }
}
