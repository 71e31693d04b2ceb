//! Extensions that refine a rule which the definition lacks.

use crate::diagnostic::Diagnostic;
use crate::model::{Color, Encounter, PieceType, Switch, Usage, Variant};

pub fn extensions(variant: &Variant, usage: &Usage) -> impl Iterator<Item = Diagnostic> {
    let any = |fits: fn(&PieceType) -> bool| usage.on_board.iter().any(|&it| fits(&variant[it]));
    let either = |fits: &dyn Fn(Color) -> bool| Color::BOTH.into_iter().any(fits);
    let blasts = |piece: &PieceType| {
        piece.captures.iter().flat_map(|row| row.entries()).any(|it| it == Encounter::Blast)
    };
    let unprotected = ("no type is `protected`", "name the types in `protected=`");
    let idle = [
        ("blastImmune", !any(blasts), ("nothing causes a blast", "put `@` in the `captureMatrix`")),
        (
            "adjacentTrade",
            variant.has(Switch::AdjacentTrade) && !any(|piece| piece.protected),
            unprotected,
        ),
        ("bridge", !any(|piece| piece.protected), unprotected),
        (
            "noDropMate",
            !any(|piece| piece.no_drop_mate && !piece.drops.is_empty()),
            ("no such piece can be dropped", "add `holdingsType=-1`, or `@` to its move"),
        ),
        (
            "safeLeap",
            variant.has(Switch::SafeLeap) && !any(PieceType::is_leaping_royal),
            ("no royal has an initial leap", "give it one with `i`, as in `KimN`"),
        ),
        (
            "checkLimit",
            variant.ending.check_limit.is_some()
                && !either(&|color| variant.royal_loss(color).is_some()),
            ("there is no royal to check", "name one in `royal=`"),
        ),
        (
            "vital",
            !either(&|color| !variant.vital_groups(color).is_empty()),
            ("no side starts with such a piece", "name pieces of the setup"),
        ),
    ];
    idle.into_iter().filter_map(|(parameter, is_idle, (why, help))| {
        let span = variant.sources.of(parameter).filter(|_| is_idle)?;
        let message = format!("`{parameter}` does nothing, since {why}");
        let help = format!("{help}, or remove this line");
        Some(Diagnostic::error("idle-extension", message).at(span).help(help))
    })
}
