//! Lists of pieces, and the groups that name them.

use std::collections::BTreeSet;

use super::context::Context;
use super::ids::Ids;
use crate::diagnostic::Diagnostic;
use crate::diagram::{ListedPiece, Token, piece_list};
use crate::findings::quoted;
use crate::model::TypeId;

impl Ids {
    /// The PIECES of a named line, in type order. Empty only after an error.
    pub fn pieces(&self, context: &mut Context, list: Token) -> Vec<TypeId> {
        self.of_entries(context, list, piece_list(list), |context, entry| {
            self.plain(context, entry)
        })
    }

    /// The value of a parameter such as `royal`, which also takes type numbers and runs of IDs.
    pub fn named(&self, context: &mut Context, list: Token) -> Vec<TypeId> {
        self.of_entries(context, list, piece_list(list), |context, entry| {
            let label = entry.label;
            let is_number = label.text.starts_with(|first: char| first.is_ascii_digit());
            let is_run = !self.knows(label.text) && self.is_run(label) && !entry.from_hand;
            if !is_number && !is_run {
                return self.plain(context, entry);
            }
            label
                .split(' ')
                .filter(|word| !word.is_empty())
                .flat_map(|word| self.run(context, word))
                .collect()
        })
    }

    fn is_run(&self, label: Token) -> bool {
        let is_id =
            |word: Token| !self.types(word.text).is_empty() || word.text.parse::<u8>().is_ok();
        !label.is_empty() && self.entries(label, &[]).iter().all(|entry| is_id(entry.id))
    }

    /// The types that a list of CHOICES offers, with or without a star.
    pub fn choices(&self, context: &mut Context, list: Token) -> Vec<TypeId> {
        self.of_entries(context, list, piece_list(list), |context, entry| {
            self.plain(context, ListedPiece { from_hand: false, ..entry })
        })
    }

    /// The enemies, and the friends that follow `own`.
    pub fn victims(&self, context: &mut Context, list: Token) -> [Vec<TypeId>; 2] {
        let entries: Vec<_> = piece_list(list).collect();
        let (enemies, friends) =
            entries.split_at(entries.iter().take_while(|entry| !entry.own).count());
        [enemies, friends].map(|side| match side {
            [] if !entries.is_empty() => Vec::new(),
            _ => {
                let side = side.iter().map(|&entry| ListedPiece { own: false, ..entry });
                self.of_entries(context, list, side, |context, entry| self.plain(context, entry))
            }
        })
    }

    /// Adds and takes out the types that `resolve` gives for each entry.
    fn of_entries<'a>(
        &self,
        context: &mut Context,
        list: Token,
        entries: impl Iterator<Item = ListedPiece<'a>>,
        resolve: impl Fn(&mut Context, ListedPiece) -> Vec<TypeId>,
    ) -> Vec<TypeId> {
        let (mut types, mut is_sound) = (BTreeSet::new(), true);
        for entry in entries.map(|entry| self.unsigned(entry)) {
            let named = resolve(context, entry);
            is_sound &= !named.is_empty();
            match entry.removes {
                true if is_sound && !named.iter().any(|kind| types.contains(kind)) => {
                    context.report(nothing_to_remove(entry.whole));
                    is_sound = false;
                }
                true => named.iter().for_each(|kind| _ = types.remove(kind)),
                false => types.extend(named),
            }
        }
        if types.is_empty() && is_sound {
            let empty = Diagnostic::error("empty-list", "this list leaves no piece");
            context.report(empty.at(list.span()).help("name some, or remove the line"));
        }
        types.into_iter().collect()
    }

    /// An ID or a name may itself start with what looks like a sign.
    pub fn unsigned<'a>(&self, entry: ListedPiece<'a>) -> ListedPiece<'a> {
        match self.knows(entry.whole.text) {
            true => ListedPiece {
                own: false,
                removes: false,
                from_hand: false,
                label: entry.whole,
                ..entry
            },
            false => entry,
        }
    }

    /// The types of an entry that is no choice and no victim.
    fn plain(&self, context: &mut Context, entry: ListedPiece) -> Vec<TypeId> {
        let (sign, help) = match entry {
            ListedPiece { own: true, .. } => ("own", "it belongs before the victims of `capture`"),
            ListedPiece { from_hand: true, .. } => ("*", "it belongs in the choices of `promote`"),
            _ => return self.of_label(context, entry.label).to_vec(),
        };
        let misplaced = Diagnostic::error("bad-fields", format!("`{sign}` has no meaning here"));
        context.report(misplaced.at(entry.whole.span()).help(help));
        Vec::new()
    }

    /// The types of an ID, a name or a group. Empty only after an error.
    pub fn of_label(&self, context: &mut Context, label: Token) -> &[TypeId] {
        if self.knows(label.text) {
            self.report_if_shared(context, label);
        } else if context.is_sated("no-such-type") {
            context.report(Diagnostic::error("no-such-type", ""));
        } else {
            let message = format!("no piece or group is called {}", quoted(label.text));
            let is_part = |word: Token| {
                ["and", "or", "&"].contains(&word.text)
                    || self.knows(word.text.trim_start_matches('-'))
            };
            let help = match self.nearest(label.text) {
                _ if label.text == "own" => "name the friends after it, as in `own all`".into(),
                _ if label.text.contains(' ') && label.split(' ').all(is_part) => {
                    "put commas between the pieces".into()
                }
                Some(nearest) => format!("did you mean {}?", quoted(nearest)),
                None => "write an ID, the name of a piece line or a group, or `all`".into(),
            };
            context.report(Diagnostic::error("no-such-type", message).at(label.span()).help(help));
        }
        self.labelled(label.text)
    }
}

pub fn nothing_to_remove(entry: Token) -> Diagnostic {
    let message =
        format!("{} takes nothing out: the list does not hold it yet", quoted(entry.text));
    Diagnostic::error("empty-list", message)
        .at(entry.span())
        .help("a list is read from the left, as in `all, -king`")
}

/// Gives `ids` each `group=NAME: PIECES`.
pub fn add_groups(context: &mut Context, ids: &mut Ids, groups: &[(Token, Token)]) {
    let uses = |list| piece_list(list).map(|entry| entry.label).collect();
    let is_taken = |name: Token| ids.knows(name.text);
    for (name, list, is_sound) in in_order(context, groups, uses, is_taken) {
        let types = if is_sound { ids.pieces(context, list) } else { Vec::new() };
        ids.add_group(name.text, types);
    }
}

/// Each name and its list, after those that the list `uses`. It is unsound if it uses itself.
pub fn in_order<'a>(
    context: &mut Context,
    lines: &[(Token<'a>, Token<'a>)],
    uses: impl Fn(Token<'a>) -> Vec<Token<'a>>,
    is_taken: impl Fn(Token) -> bool,
) -> Vec<(Token<'a>, Token<'a>, bool)> {
    let mut lists = indexmap::IndexMap::new();
    for &(name, list) in lines {
        let key = name.text.to_lowercase();
        let is_plain = !name.text.contains(',') && !name.text.starts_with(['-', '*']);
        if is_plain && !is_taken(name) && !lists.contains_key(&key) {
            lists.insert(key, (name, list));
            continue;
        }
        let message = format!("{} already means something in a list", quoted(name.text));
        let taken = Diagnostic::error("name-taken", message).at(name.span());
        context.report(taken.help("choose another name, and give it one line"));
    }
    let mut users = vec![Vec::new(); lists.len()];
    let mut waits = vec![0; lists.len()];
    for (user, &(_, list)) in lists.values().enumerate() {
        let names = uses(list).into_iter().filter(|&name| !is_taken(name));
        for used in names.filter_map(|name| lists.get_index_of(&name.text.to_lowercase())) {
            users[used].push(user);
            waits[user] += 1;
        }
    }
    let mut ready: Vec<usize> = (0..lists.len()).filter(|&index| waits[index] == 0).collect();
    let mut ordered = Vec::new();
    while let Some(index) = ready.pop() {
        ordered.push((lists[index].0, lists[index].1, true));
        for &user in &users[index] {
            waits[user] -= 1;
            ready.extend((waits[user] == 0).then_some(user));
        }
    }
    for (&(name, list), _) in lists.values().zip(waits).filter(|&(_, waits)| waits > 0) {
        let message =
            format!("{} is defined by a list that leads back to itself", quoted(name.text));
        let circular = Diagnostic::error("circular-list", message).at(name.span());
        context.report(circular.help("write one of the lists out"));
        ordered.push((name, list, false));
    }
    ordered
}
