//! Check, and how the game ends.

use super::scope::Scope;
use crate::english::{a, capitalised, counted, one_of, times, when};
use crate::model::{Color, Condition, Ending, Holdings, RoyalLoss, Switch, Verdict};
use crate::rule::{self, Rule};

pub fn points(scope: &Scope) -> Vec<String> {
    let rules = rule::Scope::of(scope.variant);
    let mut points = match Color::BOTH.map(|color| check(scope, color)) {
        _ if !rules.has(Rule::Check) => vec!["There is no check or checkmate.".to_owned()],
        [white, black] if white == black => vec![format!("A player {white}")],
        [white, black] => vec![format!("White {white}"), format!("Black {black}")],
    };
    // Stalemate is told next to mate, and perpetual check after the repetition that it rests on.
    let mut endings = scope.variant.endings.all().to_vec();
    endings.sort_by_key(|ending| {
        (ending.condition != Condition::Stalemate, ending.condition == Condition::PerpetualCheck)
    });
    points.extend(endings.into_iter().flat_map(|ending| tell(scope, &rules, ending)));
    points
}

fn tell(
    scope: &Scope,
    rules: &rule::Scope,
    Ending { condition, count, verdict }: Ending,
) -> Vec<String> {
    let point = match condition {
        // `check` tells the first two, and the pieces and baring the others.
        Condition::RoyalCaptured
        | Condition::Checkmate
        | Condition::DeadHeat
        | Condition::WinningSquare
        | Condition::BothBare => None,
        Condition::Extinction => return extinction(scope),
        Condition::PiecesLeft => rules.has(Rule::LastPiece).then(|| pieces_left(rules, count, verdict)),
        Condition::Baring => baring(scope),
        Condition::CheckLimit => rules
            .has(Rule::CheckLimit)
            .then(|| format!("A player wins by giving check {}.", times(count))),
        Condition::Stalemate => {
            let result = result(verdict, "that player loses", "that player wins");
            let unchecked = when(rules.has(Rule::Check), " and is not in check");
            Some(format!("If a player has no legal move{unchecked}, {result}."))
        }
        Condition::PerpetualCheck => rules.has(Rule::PerpetualCheck).then(|| {
            "When repetition ends the game, a player who gave check with every move since that position first arose loses, unless both did.".to_owned()
        }),
        Condition::Repetition => {
            let result = result(verdict, "the player who moved last wins", "the player who moved last loses");
            Some(capitalised(&format!("{result} when the same position has occurred {}.", times(count))))
        }
        Condition::MoveLimit => Some(move_limit(scope, count)),
    };
    Vec::from_iter(point)
}

fn result(verdict: Verdict, win: &'static str, loss: &'static str) -> &'static str {
    match verdict {
        Verdict::Draw => "the game is drawn",
        Verdict::Win => win,
        Verdict::Loss => loss,
        Verdict::White => "White wins",
        Verdict::Black => "Black wins",
    }
}

fn pieces_left(rules: &rule::Scope, count: u32, verdict: Verdict) -> String {
    let few = match count {
        0 => "no piece".to_owned(),
        _ => format!("at most {}", counted(count, "piece")),
    };
    let place = when(rules.has(Rule::Drop), ", on the board or in hand to drop,");
    // Pieces that go to a hand stay in the count, and only a blast or its like leaves both with none.
    let stay = rules.variant.holdings != Holdings::Gone && rules.has(Rule::Drop);
    let may_both = match count {
        0 => [Rule::Blast, Rule::Burn, Rule::Kamikaze].into_iter().any(|rule| rules.has(rule)),
        _ => !stay || rules.variant.setup.pieces.len() <= 2 * count as usize,
    };
    let both = when(
        may_both && verdict != Verdict::Draw,
        " If both have so few, that goes for the one who moved last.",
    );
    format!(
        "A player with {few} left{place} {}.{both}",
        match verdict {
            Verdict::Draw => "draws",
            _ => result(verdict, "wins", "loses"),
        }
    )
}

fn extinction(scope: &Scope) -> Vec<String> {
    let lacks = Color::BOTH.map(|color| {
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
    match &lacks {
        [white, black] if white == black => Vec::from_iter(loses("A player", white)),
        [white, black] => loses("White", white).into_iter().chain(loses("Black", black)).collect(),
    }
}

fn baring(scope: &Scope) -> Option<String> {
    let names = scope.names.any(|piece| piece.baring)?;
    let may_spare = |&color: &Color| {
        scope.variant.royal_loss(color) == Some(RoyalLoss::Last) && scope.has_several_royals[color]
    };
    let spare = when(
        Color::BOTH.iter().any(may_spare),
        " A player with a royal piece to spare is not bare.",
    );
    Some(format!(
        "A player with no {names} left is bare, and loses after one more move, unless that bares the opponent too, which draws.{spare}"
    ))
}

fn move_limit(scope: &Scope, count: u32) -> String {
    let drops = scope.held.iter().any(|&kind| scope.can_be_dropped(kind));
    let pawns = scope.variant.type_ids().filter(|&kind| scope.variant.restarts_move_limit(kind));
    let progress = [
        Some("a capture".to_owned()),
        drops.then(|| "a drop".to_owned()),
        scope.names.any_of(pawns).map(|names| format!("a move by {}", a(&names))),
    ];
    let (moves, progress) = (counted(count, "move"), one_of(progress.into_iter().flatten()));
    format!("The game is drawn after {moves} in a row, counting both players', without {progress}.")
}

/// It goes on from the player's name.
fn check(scope: &Scope, color: Color) -> String {
    let own = scope.names.armies[color].iter().copied();
    let royals = own.filter(|&kind| scope.variant[kind].royal).map(|kind| scope.names.name(kind));
    let royals = one_of(royals);
    let [mated, they_are_mated] = match scope.variant.endings.verdict(Condition::Checkmate) {
        Some(Verdict::Loss) => ["wins", "win"],
        Some(Verdict::Draw) => ["draws", "draw"],
        _ => ["loses", "lose"],
    };
    // Where no move may give check, there is no mate to tell of.
    let may_be_mated = !scope.variant.has(Switch::NoChecks);
    let mate = |verb| {
        when(may_be_mated, &format!(", and {verb} if in check with no legal move (checkmate)"))
            .to_owned()
    };
    match scope.variant.royal_loss(color) {
        None => "has no royal piece, and is never in check.".to_owned(),
        Some(_) if !scope.has_several_royals[color] => {
            format!("may not leave their {royals} open to capture{}.", mate(mated))
        }
        Some(RoyalLoss::Any) => {
            format!("may not leave any {royals} of theirs open to capture{}.", mate(mated))
        }
        Some(RoyalLoss::Last) => format!(
            "may lose any royal piece ({royals}) but the last. They may not leave that one open to capture{}.",
            mate(they_are_mated)
        ),
    }
}
