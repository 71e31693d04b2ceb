//! `promoPair`: promotion as in shogi, whatever the order of the piece lines.

use super::{Line, conflict};
use crate::diagnostic::Diagnostic;
use crate::diagram::named::NamedRule;
use crate::findings::quoted;
use crate::lower::context::Context;
use crate::lower::ids::Ids;
use crate::model::{
    Arrival, Board, ByColor, Color, Holdings, Morph, PieceType, Promotion, PromotionStyle,
};

/// Comes after `promoOffset` and the hands, and before the morphs, whose `+` it serves.
pub fn add_pairs(
    context: &mut Context,
    lines: &[Line],
    ids: &Ids,
    holdings: Holdings,
    promotion: &mut Promotion,
    types: &mut [PieceType],
) {
    // By type, the line that promotes it, and the one that sends it to a hand as another.
    let (mut promoting, mut demoting) = (vec![None; types.len()], vec![None; types.len()]);
    for line in lines {
        let NamedRule::PromoPair { piece, promoted } = line.rule else { continue };
        let [firsts, seconds] = [piece, promoted].map(|list| {
            let named = ids.pieces(context, list);
            ids.report_several(context, &named, list);
            named
        });
        let (Some(&first), false) = (firsts.first(), seconds.is_empty()) else { continue };
        let Some(&second) = seconds.iter().find(|&&second| second != first) else {
            let idle = Diagnostic::error("no-twin", "this piece would promote to itself");
            context.report(idle.at(promoted.span()).help("name another type"));
            continue;
        };
        promotion.style = PromotionStyle::Shogi;
        for first in firsts.into_iter().filter(|&first| first != second) {
            let piece = &mut types[first.index()];
            if piece.promoted.replace(second).is_some_and(|earlier| earlier != second) {
                let case = format!("{} promotes", quoted(&piece.name));
                context.report(conflict(line, &case, promoting[first.index()], "`promoOffset`"));
            }
            (piece.promotes, promoting[first.index()]) = (true, Some(line));
        }
        if holdings != Holdings::Gone {
            let earlier = std::mem::replace(&mut types[second.index()].demoted, first);
            if earlier != first && types[earlier.index()].promoted == Some(second) {
                let case = format!("{} goes to a hand", quoted(&types[second.index()].name));
                context.report(conflict(line, &case, demoting[second.index()], "`promoOffset`"));
            }
            demoting[second.index()] = Some(line);
        }
    }
}

/// Beside pairs, the zone of the other types up to `maxPromote` becomes a choice on its squares.
pub fn keep_chess_zone(
    context: &mut Context,
    board: &Board,
    promotion: &mut Promotion,
    types: &mut [PieceType],
) {
    let by_offset = context.given("promoOffset").is_some_and(|given| given.value.text != "0");
    let Some(pair) = context.last("promoPair").filter(|_| !by_offset && promotion.zone > 0) else {
        return;
    };
    let choose = Arrival::Choose(promotion.sets.len());
    let mut choosers =
        types.iter_mut().filter(|piece| piece.promotes && piece.promoted.is_none()).peekable();
    if choosers.peek().is_some() {
        promotion.by_name.insert(promotion.sets.len());
        promotion.sets.push(promotion.sets[0].clone());
    }
    for piece in choosers {
        // The zone, unlike a choice on a square, heeds no apostrophe and yields to the matrix.
        if piece.captures.is_some() || piece.terms.iter().any(|term| term.exempt) {
            let message = format!(
                "beside `promoPair`, {} cannot promote by `promoChoice`",
                quoted(&piece.name)
            );
            let mixed = Diagnostic::error("conflicting-rules", message).at(pair.line.span());
            context.report(mixed.help("give it a `promote` line"));
        }
        let entry = |color: Color, square| {
            let written =
                piece.morph.as_ref().map(|morph| morph.squares[color].get(board.index(square)));
            match written.unwrap_or_default() {
                Arrival::Nothing if board.depth(color, square) <= promotion.zone => (choose, 1),
                written => (written, 1),
            }
        };
        let squares =
            ByColor::from_fn(|color| board.squares().map(|square| entry(color, square)).collect());
        let blank = Morph { squares: squares.clone(), confined_to: None, span: piece.span };
        piece.morph = Some(Morph { squares, ..piece.morph.take().unwrap_or(blank) });
        piece.promotes = false;
    }
}
