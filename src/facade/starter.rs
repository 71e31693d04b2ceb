//! Definitions to start from.

/// A definition that shows one family of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Starter {
    /// As `presetc new` takes it.
    pub name: &'static str,
    /// One line on what it shows.
    pub summary: &'static str,
    /// The definition. One that bears a real game's name opens with what it leaves to the players.
    pub text: &'static str,
}

macro_rules! starter {
    ($name:literal, $summary:literal) => {
        Starter {
            name: $name,
            summary: $summary,
            text: include_str!(concat!("../../starters/", $name, ".txt")),
        }
    };
}

impl Starter {
    /// Orthodox chess comes first.
    pub const ALL: &[Starter] = &[
        starter!("chess", "Orthodox chess"),
        starter!("conversion", "One bishop of each side must start with a one-square step"),
        starter!("one-time-move", "Each rook may jump like a knight, once"),
        starter!("shared-privilege", "Each side has one camel leap, for either knight"),
        starter!("swap", "One bishop of each side may swap places with an unmoved neighbour"),
        starter!("finite-stock", "Promotions run out"),
        starter!("gating", "New pieces enter behind departing ones, as in Seirawan Chess"),
        starter!("drops", "Captured pieces change sides and return, as in Shogi"),
        starter!("crazyhouse", "Chess with drops, where a promoted piece returns as a pawn"),
        starter!("freeze", "Enemies beside a wizard cannot move"),
        starter!("protect", "Friends beside a wizard cannot be captured"),
        starter!("kamikaze", "A knight leaves the board with its victim"),
        starter!("fast-castling", "The king leaps toward a rook, which takes its place"),
        starter!("king-leap", "The king may start with a leap, but not across an attack"),
        starter!("lion-trade", "Lions may not be traded, with exceptions as in Chu Shogi"),
        starter!("brouhaha", "Extra pieces start on squares that vanish behind them"),
        starter!("antichess", "Captures are compulsory, and a side with no move left wins"),
        starter!("extinction", "A side loses with the last piece of any kind"),
        starter!("atomic", "Atomic Chess, where captures explode"),
        starter!("three-check", "The third check wins"),
        starter!("xiangqi", "Xiangqi, with the palace, the river and facing generals"),
        starter!("janggi", "Janggi, where pieces follow the palace's diagonals"),
        starter!("racing-kings", "Nobody may give check, and the kings race to the last rank"),
        starter!("horde", "Thirty-six pawns against the army of chess"),
        starter!("kyoto", "Kyoto Shogi, where a piece turns over after each move"),
        starter!("spartan", "Spartan Chess, where Black has another army and two kings"),
        starter!("circe", "A captured piece is reborn on its starting square"),
        starter!("conquer", "A captured piece changes sides, on the square that its captor left"),
    ];
}

#[cfg(test)]
mod tests {
    use super::Starter;
    use crate::diff::have_same_rules;
    use crate::input::load;

    /// Whether the other pieces keep their rules, wherever one more piece line is put.
    fn takes_another_piece(text: &str) -> bool {
        let read = |text: &str| load(text.as_bytes(), None).reading.variant;
        let (old, lines) = (read(text).expect(text), Vec::from_iter(text.lines()));
        let is_piece =
            |at: usize| lines.get(at).is_some_and(|line| line.contains(':') && !line.contains('='));
        (1..=lines.len()).filter(|&at| is_piece(at) || is_piece(at - 1)).all(|at| {
            let longer = [&lines[..at], &["zebra:Y:Z:zebra:"], &lines[at..]].concat().join("\n");
            read(&longer).is_some_and(|new| have_same_rules(&old, &new))
        })
    }

    #[test]
    fn a_new_piece_line_changes_no_other_piece() {
        for Starter { name, text, .. } in
            Starter::ALL.iter().filter(|starter| starter.text.contains("\ntest="))
        {
            assert!(takes_another_piece(text), "{name}");
        }
        assert!(!takes_another_piece(include_str!("../../fixtures/chess.txt")));
    }
}
