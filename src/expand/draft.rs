//! A definition in the Diagram's notation, as it is being put together.

use std::collections::BTreeSet;

use super::listing::{Fields, Line, Role};
use super::promotion::{Plan, Promotions};
use super::spelling;
use crate::diagram::named::is_named;
use crate::model::{Color, Piece, PieceType, TypeId, Variant};
use crate::rule::{Rule, Value};

#[derive(Clone)]
pub struct Draft<'a> {
    lines: &'a [Line],
    /// It has the rules of the expanded lines, and no other named ones.
    pub variant: Variant,
    /// The indices of the lines that the rest of the draft stands in for.
    pub expanded: BTreeSet<usize>,
    pub promotions: Promotions,
    /// Whether the morphs and the parameters of promotion are written anew.
    pub has_new_morphs: bool,
    /// The piece lines, in their new order.
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Row {
    /// The type that it is, or is a twin of.
    pub kind: TypeId,
    pub is_twin: bool,
    pub fields: Fields,
    pub morph: Option<String>,
    /// For a piece that swaps, the symbol of the matrix for each type of friend. A twin is barred.
    pub swaps: Option<Vec<&'static str>>,
}

impl<'a> Draft<'a> {
    pub fn new(
        lines: &'a [Line],
        variant: Variant,
        expanded: &BTreeSet<usize>,
        plan: Plan,
    ) -> Option<Draft<'a>> {
        let has = |names: &[&str]| expanded.iter().any(|&at| names.contains(&lines[at].name()));
        let symmetry = lines.iter().rfind(|line| line.name() == "symmetry");
        let is_turned = symmetry.is_some_and(|line| line.value().eq_ignore_ascii_case("rotate"));
        let promotions = Promotions::of(&variant, plan, is_turned, has(&["promoPair"]))?;
        let fields =
            |line: &'a Line| if let Role::Piece(fields) = &line.role { Some(fields) } else { None };
        let fields: Vec<&Fields> = lines.iter().filter_map(fields).collect();
        let row = |&kind: &TypeId| {
            let (fields, morph) =
                (*fields.get(kind.index())?, promotions.morphs[kind.index()].clone());
            Some(Row { kind, is_twin: false, fields: fields.clone(), morph, swaps: None })
        };
        let rows = promotions.order.iter().map(row).collect::<Option<_>>()?;
        let mut entries =
            variant.types.iter().flat_map(|piece| &piece.captures).flat_map(|row| row.entries());
        let is_spelled = entries.all(|entry| spelling::encounter(&variant, entry).is_some());
        drop(entries);
        let has_new_morphs = has(&["confine", "goal", "promote", "promoPair"]);
        is_spelled.then_some(Draft {
            lines,
            variant,
            expanded: expanded.clone(),
            promotions,
            has_new_morphs,
            rows,
        })
    }

    /// The lines that are not expanded, with their indices.
    pub fn indexed(&self) -> impl Iterator<Item = (usize, &'a Line)> {
        self.lines.iter().enumerate().filter(|(at, _)| !self.expanded.contains(at))
    }

    pub fn kept(&self) -> impl Iterator<Item = &'a Line> {
        self.indexed().map(|(_, line)| line)
    }

    /// Drops each group and region that no line is left to use.
    pub fn drop_unused_names(&mut self) {
        loop {
            let is_used = |line: &Line| {
                let name = line.value().split(':').next().unwrap_or_default().trim().to_lowercase();
                let users =
                    self.kept().filter(|user| user.span != line.span && user.name() != "test");
                let users = users.filter(|user| is_named(user.name()) || user.name() == "brouhaha");
                users.flat_map(|user| user.value().split([':', ','])).any(|entry| {
                    entry.trim_matches([' ', '-', '*']).to_lowercase().ends_with(&name)
                })
            };
            let names =
                self.indexed().filter(|(_, line)| ["group", "region"].contains(&line.name()));
            let unused: Vec<usize> =
                names.filter(|(_, line)| !is_used(line)).map(|(at, _)| at).collect();
            if unused.is_empty() {
                return;
            }
            self.expanded.extend(unused);
        }
    }

    pub fn print(&self) -> String {
        let settings = self.settings();
        let is_replaced = |line: &Line| settings.iter().any(|(name, _)| *name == line.name());
        let mut pieces = self.rows.chunk_by(|_, next| next.is_twin);
        let mut header = Some(&settings);
        let mut printed = Vec::new();
        for line in self.kept() {
            match line.role {
                Role::Piece(_) => {
                    for (name, values) in header.take().into_iter().flatten() {
                        printed.extend(values.iter().map(|value| format!("{name}={value}")));
                    }
                    pieces
                        .next()
                        .into_iter()
                        .flatten()
                        .for_each(|row| self.print_piece(row, &mut printed));
                }
                Role::Attached { .. } => {}
                Role::Parameter { .. } if is_replaced(line) => {}
                Role::Parameter { .. } | Role::Other => printed.push(line.text.clone()),
            }
        }
        printed.join("\n") + "\n"
    }

    fn print_piece(&self, row: &Row, printed: &mut Vec<String>) {
        printed.push(row.fields.joined());
        let morph = row.morph.as_ref().filter(|_| self.has_new_morphs);
        printed.extend(morph.map(|morph| format!("morph={morph}")));
        let is_own = |line: &&Line| {
            matches!(line.role, Role::Attached { name, piece }
                if piece == row.kind.index() && !(self.has_new_morphs && name == "morph"))
        };
        printed.extend(self.lines.iter().filter(is_own).map(|line| line.text.clone()));
    }

    /// The parameters that are written anew, each with a value for each of its lines.
    fn settings(&self) -> Vec<(&'static str, Vec<String>)> {
        let Promotions { promoting, zone, offset, sets, .. } = &self.promotions;
        let mut settings = Vec::new();
        let mut set = |name, value: Option<String>| settings.push((name, Vec::from_iter(value)));
        if self.has_new_morphs {
            set("promoZone", (*promoting > 0).then(|| zone.to_string()));
            set("maxPromote", Some(promoting.to_string()));
            set("promoChoice", (!sets.is_empty()).then(|| Vec::from_iter(sets.clone()).join("/")));
        }
        if let Some(offset) = offset {
            set("promoOffset", Some(offset.to_string()));
        }
        let is_renumbered = self.rows.iter().enumerate().any(|(at, row)| row.kind.index() != at);
        let meets = |&at: &usize| ["capture", "noHop"].contains(&self.lines[at].name());
        if is_renumbered || self.expanded.iter().any(meets) {
            set("captureMatrix", self.matrix());
        }
        let mut list = |name: &'static str, takes_ids: bool, has: &dyn Fn(TypeId) -> bool| {
            let is_own = |line: &&Line| matches!(line.role, Role::Parameter { name: own, .. } if own == name);
            let values: Vec<&str> = self.lines.iter().filter(is_own).map(Line::value).collect();
            let has_names = values.iter().any(|value| value.parse::<u32>().is_err());
            // The last piece is royal by default.
            let is_stated = !values.is_empty() || name == "royal";
            if has_names || is_renumbered && is_stated && values != ["0"] {
                settings.push((name, self.listed(takes_ids, has)));
            }
        };
        let variant = &self.variant;
        list("royal", true, &|kind| variant[kind].royal);
        list("gate", true, &|kind| variant.gating.from_hand.contains(&kind));
        list("antiTrade", false, &|kind| variant[kind].anti_trade.is_some_and(|group| group > 3));
        list("conversion", false, &|kind| variant.conversion == Some(kind));
        list("succession", false, &|kind| variant.successor == Some(kind));
        for rule in Rule::ALL.iter().map(|rule| rule.descriptor()) {
            for &(name, value) in &rule.parameters {
                if let Value::Pieces(has, _) = value {
                    list(name, rule.is_extension, &|kind| has(&variant[kind]));
                }
            }
        }
        if let Some(spell) =
            [&variant.burn, &variant.freeze, &variant.protect].into_iter().flatten().next()
        {
            let casters = self.listed(false, &|kind| spell.casters.contains(&kind));
            settings.push((
                "trackedTypes",
                Vec::from_iter((casters.len() > 1).then(|| casters.len().to_string())),
            ));
            settings.push(("trackPieces", casters.into_iter().take(1).collect()));
        }
        if self
            .lines
            .iter()
            .any(|line| line.name() == "shuffle" && line.value().contains(char::is_lowercase))
        {
            settings.push(("shuffle", Vec::from_iter(spelling::shuffle(variant))));
        }
        settings
    }

    /// One run of IDs if that may be written and names just these types, and else their numbers.
    fn listed(&self, takes_ids: bool, has: &dyn Fn(TypeId) -> bool) -> Vec<String> {
        let id = |row: &Row| -> &PieceType { &self.variant[row.kind] };
        let members = || self.rows.iter().filter(|row| has(row.kind));
        let ids: indexmap::IndexSet<String> = members().map(|row| id(row).id.clone()).collect();
        let is_exact = self.rows.iter().all(|row| has(row.kind) == ids.contains(&id(row).id));
        if takes_ids && is_exact && !ids.is_empty() {
            return vec![spelling::entries(&Vec::from_iter(ids))];
        }
        let numbered = self.rows.iter().zip(1..).filter(|(row, _)| has(row.kind));
        numbered.map(|(_, number): (_, usize)| number.to_string()).collect()
    }

    fn matrix(&self) -> Option<String> {
        let row = |mover: &Row| {
            if mover.swaps.is_none() && self.variant[mover.kind].captures.is_none() {
                return String::new();
            }
            let cell = |met: Option<(Color, &Row)>| match (met, &mover.swaps) {
                (Some((Color::White, friend)), Some(_)) if friend.is_twin => "!".to_owned(),
                (Some((Color::White, friend)), Some(swaps)) => {
                    swaps[friend.kind.index()].to_owned()
                }
                _ => {
                    let met = met.map(|(color, row)| Piece { color, kind: row.kind });
                    let entry = self
                        .variant
                        .encounter(Piece { color: Color::White, kind: mover.kind }, met);
                    spelling::encounter(&self.variant, entry).unwrap_or_default()
                }
            };
            let side = |color| self.rows.iter().map(move |row| Some((color, row)));
            let columns = [None].into_iter().chain(side(Color::Black)).chain(side(Color::White));
            spelling::matrix_row(&columns.map(cell).collect::<Vec<_>>())
        };
        spelling::table(&self.rows.iter().map(row).collect::<Vec<_>>())
    }
}
