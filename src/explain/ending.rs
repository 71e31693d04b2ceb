//! Check, and how the game ends.

use super::scope::Scope;
use crate::english::{a, counted, one_of, times, when};
use crate::model::{Color, Ending, RoyalLoss, Stalemate};

pub fn points(scope: &Scope, ending: &Ending) -> Vec<String> {
    // `check` reads the first, and a successor is told with the royal's moves.
    let &Ending { royal_loss: _, stalemate, check_limit, repetition, move_limit, successor: _ } =
        ending;
    let has_check = Color::BOTH.iter().any(|&color| scope.variant.royal_loss(color).is_some());
    let mut points = match Color::BOTH.map(|color| check(scope, color)) {
        _ if !has_check => vec!["There is no check or checkmate.".to_owned()],
        [white, black] if white == black => vec![format!("A player {white}")],
        [white, black] => vec![format!("White {white}"), format!("Black {black}")],
    };
    let stalemate = match stalemate {
        Stalemate::Draw => "the game is drawn",
        Stalemate::Win => "that player loses",
        Stalemate::Loss => "that player wins",
    };
    let unchecked = when(has_check, " and is not in check");
    points.push(format!("If a player has no legal move{unchecked}, {stalemate}."));
    let vital = Color::BOTH.map(|color| {
        let mut groups = scope.variant.vital_groups(color);
        groups.sort();
        one_of(
            groups
                .into_iter()
                .filter_map(|group| Some(format!("no {}", scope.names.any_of(group)?))),
        )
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
            .filter(|_| has_check)
            .map(|count| format!("A player wins by giving check {}.", times(count))),
    );
    points.extend(scope.names.any(|piece| piece.baring).map(|names| {
        format!("A player with no {names} left is bare, and loses after one more move, unless that bares the opponent too, which draws.{}", when(Color::BOTH.iter().any(|&color| scope.variant.royal_loss(color) == Some(RoyalLoss::Last) && scope.has_several_royals[color]), " A player with a royal piece to spare is not bare."))
    }));
    points.extend(repetition.map(|count| {
        format!("The game is drawn when the same position has occurred {}.", times(count))
    }));
    points.extend(move_limit.map(|count| {
        let drops = scope.held.iter().any(|&kind| scope.can_be_dropped(kind));
        let progress = [
            Some("a capture".to_owned()),
            drops.then(|| "a drop".to_owned()),
            scope.names.any(|piece| piece.promotes).map(|names| format!("a move by {}", a(&names))),
        ];
        let progress = one_of(progress.into_iter().flatten());
        format!(
            "The game is drawn after {} in a row, counting both players', without {progress}.",
            counted(count, "move")
        )
    }));
    points
}

/// It goes on from the player's name.
fn check(scope: &Scope, color: Color) -> String {
    let own = scope.names.armies[color].iter().copied();
    let royals =
        own.filter(|&kind| scope.variant[kind].royal).map(|kind| scope.names.plain_name(kind));
    let royals = one_of(royals);
    let mate = "and loses if in check with no legal move (checkmate).";
    match scope.variant.royal_loss(color) {
        None => "has no royal piece, and is never in check.".to_owned(),
        Some(_) if !scope.has_several_royals[color] => {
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
