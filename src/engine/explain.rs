//! The move that a text means, or why it is illegal, in an inventor's words.

use super::fault::{Fault, TermId};
use super::game::{Game, IllegalMove};
use super::legal::Referee;
use super::moves::{Move, Opening};
use crate::english::plural;
use crate::model::{Arrival, Piece, Square, Term, Variant, Zone, notation};

impl Game<'_> {
    /// The legal move that `text` means.
    pub fn find(&self, text: &str) -> Result<Move, IllegalMove> {
        let texts = self.notation();
        match notation::matching(text, &texts)[..] {
            [index] => Ok(self.legal()[index].clone()),
            [] => Err(refusal(self, text, &texts)),
            ref several => Err(ambiguous(several.iter().map(|&index| &texts[index]))),
        }
    }
}

fn listed<'t>(texts: impl Iterator<Item = &'t String>) -> String {
    texts.map(String::as_str).collect::<Vec<_>>().join(" or ")
}

fn ambiguous<'t>(texts: impl Iterator<Item = &'t String>) -> IllegalMove {
    IllegalMove(format!("it could mean more than one move; write {}", listed(texts)))
}

fn refusal(game: &Game, text: &str, legal: &[String]) -> IllegalMove {
    if let Some(outcome) = game.outcome() {
        return IllegalMove(format!("the game is over: {outcome}"));
    }
    let (variant, position) = (game.variant(), game.position());
    let mut faulty = Referee::new(&game.rules, position).faulty_moves();
    // A twin that is not in hand explains less than whatever else is wrong with the move.
    faulty.sort_by_key(|(_, fault)| matches!(fault, Fault::NotInHand(_)));
    let spell = |(mv, _): &(Move, Fault)| notation::write_all(variant, &[mv.written(position)]);
    let texts: Vec<String> = faulty.iter().flat_map(spell).collect();
    IllegalMove(match notation::matching(text, &texts).first() {
        Some(&index) => in_words(game, &faulty[index].0, faulty[index].1),
        None => no_such_move(game, text, legal),
    })
}

fn no_such_move(game: &Game, text: &str, legal: &[String]) -> String {
    let (variant, position) = (game.variant(), game.position());
    let head = text.split([',', '=']).next().unwrap_or(text);
    let meant = notation::matching(head, legal);
    let alike = legal.iter().filter(|other| other.split([',', '=']).next() == Some(head));
    if !meant.is_empty() {
        return format!("that is not what the move does; write {}", listed(alike));
    }
    let square = |name: &str| {
        let found = variant.board.square_named(name).filter(|s| !variant.board.holes.contains(s));
        match found {
            Some(gone) if variant.brouhaha.contains(&gone) && position.at(gone).is_none() => {
                Err(format!("{name} is no longer part of the board, since its piece has left"))
            }
            _ => found.ok_or(format!("the board has no square `{}`", name.escape_debug())),
        }
    };
    let reason = || -> Result<String, String> {
        if let Some((id, to)) = head.rsplit_once('@') {
            square(to)?;
            return Ok(match variant.types.iter().find(|kind| kind.id == id) {
                None => format!("no piece has the ID `{}`", id.escape_debug()),
                Some(kind) if kind.drops.is_empty() => {
                    format!("the {} cannot be dropped", kind.name)
                }
                Some(_) => {
                    format!("a piece can be dropped only on an empty square, and {to} is not")
                }
            });
        }
        let (from, to) = head.split_once('-').ok_or("write a move as e2-e4, or a drop as N@f3")?;
        let (from, to) = (square(from)?, square(to)?);
        let name = |square| variant.board.name(square);
        let piece =
            position.piece_at(from).ok_or(format!("there is no piece on {}", name(from)))?;
        let mover = on(variant, (from, piece));
        Ok(match position.to_move {
            side if side != piece.color => {
                format!("it is {}'s turn, and {mover} is not theirs", side.name())
            }
            _ => format!("{mover} cannot move to {}", name(to)),
        })
    };
    reason().unwrap_or_else(|reason| reason)
}

fn the(variant: &Variant, piece: Piece) -> String {
    format!("the {}", variant.public_name(piece.kind))
}

fn on(variant: &Variant, (square, piece): (Square, Piece)) -> String {
    format!("{} on {}", the(variant, piece), variant.board.name(square))
}

fn in_words(game: &Game, mv: &Move, fault: Fault) -> String {
    let (variant, position) = (game.variant(), game.position());
    let is_swap =
        mv.privilege.is_some_and(|privilege| variant.privilege(privilege).partners.is_some());
    let verb = |color| if is_swap { "swap with" } else { variant.capture_verb(mv.mover, color) };
    let name = |square| variant.board.name(square);
    let (to, plain) = (name(mv.to), the(variant, mv.mover));
    let mover = mv.from.map_or(plain.clone(), |from| on(variant, (from, mv.mover)));
    let the = |piece| the(variant, piece);
    let place = |(kind, term): TermId, zone: fn(&Term) -> &Option<Zone>| {
        let zone = zone(&variant[kind].terms[term]).as_ref();
        zone.map(|zone| variant.zone_words(zone, mv.mover.color)).unwrap_or_default()
    };
    match fault {
        Fault::AlreadyMoved => format!("{mover} can do that only as its first move"),
        Fault::OnlyFrom(term) => {
            format!("{mover} can do that only from {}", place(term, |term| &term.only_from))
        }
        Fault::OnlyTo(term) => {
            format!("{mover} can move that way only to {}", place(term, |term| &term.only_to))
        }
        Fault::UsedUp(privilege) => variant.used_up_words(mv.mover.kind, privilege),
        Fault::Conversion(used, by) => {
            let words = variant.conversion_words(mv.mover.kind);
            let (must, did) = match used {
                Opening::Ordinary => {
                    (format!("with its {}", words.initial), words.ordinary.to_owned())
                }
                Opening::InitialOnly => {
                    (words.ordinary.to_owned(), format!("with its {}", words.initial))
                }
            };
            format!("{mover} must start {must}, because the one on {} started {did}", name(by))
        }
        Fault::PartnerMoved(square) => {
            format!("{plain} cannot castle, because the piece on {} has moved", name(square))
        }
        Fault::Iron(piece) => format!("{} cannot be captured", the(piece)),
        Fault::AntiTrade(piece) => format!("{mover} may not be traded for {}", the(piece)),
        Fault::CounterStrike(piece) => {
            format!("{} may not be taken straight after the other side has lost one", the(piece))
        }
        Fault::Banned(Some(piece)) => {
            format!("{mover} may not {} {}", verb(piece.color), the(piece))
        }
        Fault::Banned(None) => format!("{mover} may move only to take a piece"),
        Fault::HopBanned(piece) => format!("{mover} may not hop over {}", the(piece)),
        Fault::VictimMoved(square) => {
            let victim = position.piece_at(square).unwrap_or(mv.mover);
            let (verb, victim) = (verb(victim.color), on(variant, (square, victim)));
            format!("{mover} may not {verb} {victim}, which has moved")
        }
        Fault::Barred => match variant.confinement(mv.arriving().kind) {
            Some(region)
                if mv
                    .from
                    .is_some_and(|from| variant.arrival(mv.mover, from) != Arrival::Barred) =>
            {
                format!("{plain} may not leave {region}")
            }
            Some(region) => format!("{mover} may go only to {region}"),
            None => format!("{mover} may not go to {to}"),
        },
        Fault::NoCaptureThere => format!("{mover} may not capture on {to}"),
        Fault::NoChoice => format!("{mover} would have to change on {to}, and no choice is left"),
        Fault::NoPromotion => {
            format!("{mover} would have to promote on {to}, and has no choice left")
        }
        Fault::NotInHand(kind) => format!("there is no {} in hand", variant.public_name(kind)),
        Fault::DropRank => format!("{plain} may not be dropped on the rank of {to}"),
        Fault::DropFile => format!("{plain} may not be dropped on a file that already holds one"),
        Fault::Exposes((_, royal), attacker) => {
            format!("{} would be attacked by {}", the(royal), on(variant, attacker))
        }
        Fault::ExposesAll => "all the royals would be attacked".to_owned(),
        Fault::Faces(own, other) => match [own, other].map(|royal| variant.public_name(royal.kind))
        {
            [own, other] if own == other => {
                format!("the two {} would face each other", plural(own))
            }
            [own, other] => format!("the {own} would face the {other}"),
        },
        Fault::GivesCheck(attacker) => format!("{} would give check", on(variant, attacker)),
        Fault::CrossesAttack(square, attacker) => {
            format!("{plain} would cross {}, which {} attacks", name(square), on(variant, attacker))
        }
        Fault::InCheck => format!("{plain} may not castle or make an initial move while in check"),
        Fault::LosesOwnRoyal => "the move would remove a royal of its own side".to_owned(),
        Fault::Recaptured(attacker) => {
            format!("{mover} may not do that, because {} could take it", on(variant, attacker))
        }
        Fault::Frozen(square, caster) => {
            let frozen = match mv.from == Some(square) {
                true => mover,
                false => format!("the piece on {}", name(square)),
            };
            format!("{frozen} is frozen by {}", on(variant, caster))
        }
        Fault::Sheltered(square, caster) => {
            format!("the piece on {} is protected by {}", name(square), on(variant, caster))
        }
        Fault::NoSafeWay => format!("{plain} has no safe way to leap to {to}"),
        Fault::MustCapture => "a capture is available, so you must capture".to_owned(),
        Fault::DropMate => format!("{plain} may not be dropped to give checkmate"),
        Fault::NotMated => format!("{plain} may swap with a successor only when otherwise mated"),
    }
}
