//! The tables that are indexed by a piece's code.

use std::fmt::Display;

use indexmap::IndexMap;
use serde::Serialize;

use super::bits::leg;
use super::codes::{Man, State};
use super::effects::{choice_sets, drop_area, matrix_row, morph_map, pocket};
use super::literal::{block, by_player, list};
use super::maps::{Areas, Maps};
use super::plan::Plan;
use super::rights::privileges;
use super::routes::{Routes, flag};
use super::shortcuts::{FULL_REPLAY, Shortcuts, TRACED_LISTER};
use super::{keys, parts};
use crate::emit::{Labels, safe_text};
use crate::model::{Color, Piece, Term};

const ITEMS_IN_A_LINE: usize = 40;
const WORDS_IN_A_LINE: usize = 6;
/// Stands for the side of what is not a piece.
const NO_PLAYER: usize = 2;

/// A table's name, whether the variant needs it, and which pieces it marks.
type Mark<'a> = (&'static str, bool, &'a dyn Fn(Man) -> bool);

#[derive(Serialize)]
pub struct Table {
    name: &'static str,
    values: String,
}

pub struct PieceTables<'a> {
    plan: &'a Plan<'a>,
    pub tables: Vec<Table>,
}

impl<'a> PieceTables<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        PieceTables { plan, tables: Vec::new() }
    }

    fn numbers<T: Display + Default>(&mut self, name: &'static str, entry: impl FnMut(Man) -> T) {
        let values = block(&self.plan.codes.table(Default::default(), entry), ITEMS_IN_A_LINE);
        self.tables.push(Table { name, values });
    }

    fn flags(&mut self, name: &'static str, mut is_set: impl FnMut(Man) -> bool) {
        self.numbers(name, |man| u8::from(is_set(man)));
    }

    /// `None` is written as 0.
    fn words(
        &mut self,
        name: &'static str,
        first: [&str; 3],
        mut entry: impl FnMut(Man) -> Option<String>,
    ) {
        let entries =
            self.plan.codes.table(first.map(str::to_owned), |man| entry(man).unwrap_or("0".into()));
        let is_short = entries.iter().map(String::len).sum::<usize>() < 4 * entries.len();
        let values = block(&entries, if is_short { ITEMS_IN_A_LINE } else { WORDS_IN_A_LINE });
        self.tables.push(Table { name, values });
    }

    /// One table for each player. `first` are the entries for an empty square and the edge.
    fn for_players(
        &mut self,
        name: &'static str,
        first: [u32; 2],
        entry: impl Fn(Color, Man) -> u32,
    ) {
        let table =
            |color| list(self.plan.codes.table([first[0], first[1], 0], |man| entry(color, man)));
        self.tables.push(Table { name, values: by_player(table) });
    }

    pub fn identities(&mut self, labels: &Labels) {
        let (plan, has) = (self.plan, &self.plan.has);
        self.words("labels", ["@", "0", "@"], |man| Some(labels.of(man.piece).to_owned()));
        self.words("titles", ["0"; 3], |man| {
            Some(format!("\"the {}\"", title(plan, labels, man.piece)))
        });
        let sides =
            plan.codes.table([NO_PLAYER; 3], |man| usize::from(man.piece.color == Color::Black));
        self.tables.push(Table { name: "sides", values: block(&sides, ITEMS_IN_A_LINE) });
        let settled = |man: Man| plan.codes.moved(man.piece.color, man.piece.kind);
        self.numbers("settled", settled);
        if has.zone || has.move_limit && !has.direct {
            self.flags("promotes", |man| plan.piece(man).promotes);
        }
    }

    pub fn shortcuts(&mut self, shortcuts: &Shortcuts) {
        let (plan, has) = (self.plan, &self.plan.has);
        let is_prey = |color, man| u32::from(is_enemy(color, man) && !plan.piece(man).iron);
        self.for_players("preys", [0, 0], is_prey);
        self.words("listers", ["0"; 3], |man| {
            Some(shortcuts.lister_of.get(&man).map_or(TRACED_LISTER, |name| name).to_owned())
        });
        let no_piece = if has.direct { "0" } else { FULL_REPLAY };
        self.words("replayers", [no_piece, no_piece, "0"], |man| {
            shortcuts.replayer_of.get(&man).cloned()
        });
        let attacks = &shortcuts.attacks;
        let single = if has.spare_royals { "singleAttacks" } else { "attacks" };
        let tables = [
            (single, true, &attacks.single),
            ("multipleAttacks", has.spare_royals, &attacks.multiple),
            ("grasps", has.guarded || has.ep_threats, &attacks.any),
        ];
        for (name, _, masks) in tables.into_iter().filter(|&(_, is_used, _)| is_used) {
            let mut masks = masks.iter();
            self.numbers(name, |_| masks.next().copied().unwrap_or(0));
        }
    }

    /// What the general search needs in any variant.
    pub fn for_search(&mut self, routes: &Routes) {
        let (plan, has) = (self.plan, &self.plan.has);
        self.numbers("gaits", |man| match man.state {
            State::Waiting => 0,
            _ => routes.gait_of.get(&man.piece.kind).copied().unwrap_or(0),
        });
        self.flags("royal", |man| plan.piece(man).royal);
        let empty = leg::EMPTY | leg::EP | flag(has.ep_threats, leg::ROYAL_EP | leg::ONLY_ROYAL_EP);
        self.for_players("sorts", [empty, flag(has.off_board, leg::EDGE)], |color, man| match man
            .state
        {
            State::Waiting => 0,
            _ if man.piece.color == color => {
                leg::HOP | leg::FRIEND | flag(has.relay || has.borrow, leg::RELAY)
            }
            _ if plan.piece(man).royal => leg::HOP | leg::ROYAL_ENEMY | leg::ONLY_ROYAL,
            _ => leg::HOP | leg::COMMON_ENEMY,
        });
        self.for_players("vitals", [0, 0], |color, man| {
            (man.piece.color == color && plan.is_vital(man)).into()
        });
        if has.friend_captures || has.counter_strike {
            let is_ordinary = |color, man| is_enemy(color, man) && !plan.piece(man).counter_strike;
            self.for_players("ordinary", [0, 0], |color, man| is_ordinary(color, man).into());
        }
        if has.repetition && plan.codes.men().any(|man| man.state != State::Moved) {
            self.numbers("privileges", |man| privileges(plan, man));
        }
        if parts::are_worthwhile(plan) {
            self.words("turns", ["0"; 3], |man| parts::turns(plan, man));
        }
    }

    /// The marks and tables of the rules that only some variants have.
    pub fn special_rules(&mut self, maps: &mut Maps) {
        let (plan, has) = (self.plan, &self.plan.has);
        let (variant, piece) = (plan.variant, |man| plan.piece(man));
        let copies = |man| piece(man).terms.iter().any(Term::copies);
        let relays = |man| piece(man).terms.iter().flat_map(Term::legs).any(|leg| leg.ends.relay);
        let casts =
            |man: Man| variant.burn.iter().any(|burn| burn.casters.contains(&man.piece.kind));
        let marks: [Mark; 9] = [
            ("converts", has.conversion, &|man| plan.converts(man)),
            ("imitates", has.imitator, &|man| piece(man).imitates()),
            ("mimics", has.imitator, &copies),
            ("relays", has.relay, &|man| relays(man) || copies(man)),
            ("iron", has.iron, &|man| piece(man).iron),
            ("protected", has.protected, &|man| piece(man).protected),
            ("casters", has.burn, &|man| casts(man) && man.state != State::Waiting),
            ("waits", has.waiting, &|man| man.state == State::Waiting),
            ("baring", has.baring, &|man| piece(man).baring),
        ];
        for (name, _, is_set) in marks.into_iter().filter(|&(_, is_used, _)| is_used) {
            self.flags(name, is_set);
        }
        let code = |color, kind: Option<_>| kind.map_or(0, |kind| plan.codes.moved(color, kind));
        if has.anti_trade {
            self.numbers("groups", |man| {
                piece(man).anti_trade.map_or(0, |group| u32::from(group) + 1)
            });
        }
        if has.counter_strike {
            let struck = |man: Man| piece(man).counter_strike.then_some(man.piece.kind);
            self.numbers("avenged", |man| code(!man.piece.color, struck(man)));
        }
        if has.zone && has.shogi {
            self.numbers("promotions", |man| code(man.piece.color, piece(man).promoted));
        }
        if has.matrix {
            self.words("matrix", ["0"; 3], |man| matrix_row(plan, man));
        }
        if has.morph {
            self.numbers("morphs", |man| morph_map(plan, maps, man));
        }
        if has.morph_choice || has.zone && !has.shogi {
            self.words("sets", ["0"; 3], |man| choice_sets(plan, man));
        }
    }

    /// `shelves` are the squares on which hands are shown.
    pub fn hands(&mut self, areas: &mut Areas, shelves: &IndexMap<Piece, String>) {
        let (plan, has) = (self.plan, &self.plan.has);
        let is_held =
            |man: Man| man.state == State::Moved && plan.usage.drawn_on.contains(&man.piece.kind);
        if has.hands {
            self.numbers("hand", |man| {
                if is_held(man) { plan.piece(man).hand[man.piece.color] } else { 0 }
            });
        }
        if has.hands && has.repetition {
            let code = |man: Man| plan.codes.moved(man.piece.color, man.piece.kind);
            let weights: Vec<u64> = keys::hand_weights().take(plan.codes.len()).collect();
            self.numbers("handWeights", |man| if is_held(man) { weights[code(man)] } else { 0 });
        }
        if has.pockets {
            self.numbers("pockets", |man| pocket(plan, man));
        }
        if !shelves.is_empty() {
            self.words("shelves", ["0"; 3], |man| {
                shelves.get(&man.piece).filter(|_| is_held(man)).cloned()
            });
        }
        if has.drops {
            self.numbers("dropAreas", |man| drop_area(plan, areas, man, false));
        }
        if has.file_drops {
            self.numbers("fileAreas", |man| drop_area(plan, areas, man, true));
        }
    }
}

fn is_enemy(color: Color, man: Man) -> bool {
    man.piece.color != color && man.state != State::Waiting
}

/// A piece's name as players read it. Twins go by the name of the first, which hides the change.
pub fn title(plan: &Plan, labels: &Labels, piece: Piece) -> String {
    let shown = labels.owner(piece.kind);
    let name: String = safe_text::message(&plan.variant[shown].name).chars().take(40).collect();
    if name.is_empty() { "piece".to_owned() } else { name }
}
