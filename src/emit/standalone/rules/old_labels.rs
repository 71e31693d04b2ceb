//! Linked twins once had a label each, and the games of that time must still load.

use indexmap::IndexSet;

use super::module::*;
use crate::model::{Color, Piece};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/old-labels.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let counting = || plan.variant.privileges.iter().flat_map(|privilege| &privilege.twins);
    let pieces = plan
        .kinds
        .iter()
        .chain(counting())
        .flat_map(|&kind| Color::BOTH.map(|color| Piece { color, kind }));
    let looks = values.looks;
    let pairs = pieces.map(|piece| [looks.old_labels.of(piece), looks.labels.of(piece)]);
    let renamed: IndexSet<_> = pairs.filter(|[old, now]| old != now).collect();
    let renaming =
        |pair: &[&str; 2]| record("renaming", pair.map(|label| Expr::Word(label.to_owned())));
    let had_twin = |man: Man| {
        counting().any(|twin| plan.variant.promotion.twins_with(man.piece.kind).contains(twin))
    };
    values.marks("hadTwin", had_twin);
    values.set("hasCountingTwins", counting().next().is_some());
    values.set("hasOldLabels", !renamed.is_empty());
    values.set("oldLabels", Expr::list(renamed.iter().map(renaming)));
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        ReplayWritten => Unsound,
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop => Sound,
    }
}
