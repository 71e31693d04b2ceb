//! Check, and how the game ends.

use super::cast::Cast;
use crate::english::{a, counted, one_of, when};
use crate::model::{ByColor, Changes, Color, Ending, RoyalLoss, Stalemate};

pub fn points(cast: &Cast, ending: &Ending) -> Vec<String> {
    // `check` reads the first, and a successor is told with the royal's moves.
    let &Ending { royal_loss: _, stalemate, check_limit, repetition, move_limit, successor: _ } =
        ending;
    let mut points = match Color::BOTH.map(|color| check(cast, color)) {
        [white, black] if white == black => vec![format!("A player {white}")],
        [white, black] => vec![format!("White {white}"), format!("Black {black}")],
    };
    let stalemate = match stalemate {
        Stalemate::Draw => "the game is drawn",
        Stalemate::Win => "that player loses",
        Stalemate::Loss => "that player wins",
    };
    points.push(format!("If a player has no legal move and is not in check, {stalemate}."));
    let vital = Color::BOTH.map(|color| {
        let groups = cast.variant.vital_groups(color).into_iter();
        one_of(groups.filter_map(|group| Some(format!("no {}", cast.any_of(group)?))))
    });
    let loses = |who: &str, lack: &str| {
        (!lack.is_empty()).then(|| format!("{who} loses at once when left with {lack} on the board. If one move does that to both, its maker loses."))
    };
    points.extend(
        match &vital {
            [white, black] if white == black => [loses("A player", white), None],
            [white, black] => [loses("White", white), loses("Black", black)],
        }
        .into_iter()
        .flatten(),
    );
    points.extend(
        check_limit
            .map(|count| format!("A player wins by giving check {}.", counted(count, "time"))),
    );
    points.extend(cast.any(|piece| piece.baring).map(|names| {
        format!("A player with no {names} left is bare, and loses after one more move, unless that bares the opponent too, which draws.{}", when(Color::BOTH.iter().any(|&color| cast.variant.royal_loss(color) == Some(RoyalLoss::Last) && may_have_several(cast, color)), " A player with a royal piece to spare is not bare."))
    }));
    points.extend(repetition.map(|count| {
        format!("The game is drawn when the same position has occurred {}.", counted(count, "time"))
    }));
    points.extend(move_limit.map(|count| {
        let drops = cast.usage.drawn_on.iter().any(|&kind| !cast.variant[kind].drops.is_empty());
        let progress = [
            Some("a capture".to_owned()),
            drops.then(|| "a drop".to_owned()),
            cast.any(|piece| piece.promotes).map(|names| format!("a move by {}", a(&names))),
        ];
        let progress = one_of(progress.into_iter().flatten());
        format!(
            "The game is drawn after {} in a row, counting both players', without {progress}.",
            counted(count, "move")
        )
    }));
    points
}

/// Whether a side can have more than one royal piece.
fn may_have_several(cast: &Cast, color: Color) -> bool {
    let variant = cast.variant;
    let placed = variant.setup.pieces.iter().map(|put| put.piece);
    let starts = placed.filter(|it| it.color == color && variant[it.kind].royal).count();
    let gives_royal = |&kind| {
        let Changes { types, sets } = Changes::of(variant, kind);
        let choices = sets.into_iter().flat_map(|set| &variant.promotion.sets[set]);
        let mut targets = choices.filter_map(|&it| variant.chosen(kind, it)).chain(types);
        match variant[kind].royal {
            true => variant[kind].hand != ByColor::default(),
            false => targets.any(|it| variant[it].royal),
        }
    };
    starts > 1 || cast.usage.on_board.iter().any(gives_royal)
}

/// It goes on from the player's name.
fn check(cast: &Cast, color: Color) -> String {
    let royals = cast.any(|piece| piece.royal).unwrap_or_default();
    let mate = "and loses if in check with no legal move (checkmate).";
    match cast.variant.royal_loss(color) {
        None => "has no royal piece, and is never in check.".to_owned(),
        Some(_) if !may_have_several(cast, color) => {
            format!("may not leave their {royals} open to capture, {mate}")
        }
        Some(RoyalLoss::Any) => {
            format!("may not leave any {royals} of theirs open to capture, {mate}")
        }
        Some(RoyalLoss::Last) => format!(
            "may lose any royal piece ({royals}) but the last. They may not leave that one open to capture, and lose if in check with no legal move (checkmate)."
        ),
    }
}
