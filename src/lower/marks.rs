//! The parameters that mark types: royal, iron, protected, vital and the like.

use super::context::Context;
use super::ids::Ids;
use crate::diagnostic::Diagnostic;
use crate::diagram::Parameter;
use crate::findings::quoted;
use crate::model::{PieceType, TypeId};
use crate::rule::{Rule, Value};

/// The group of the types that `antiTrade` names above the piece lines. The others are 0 to 3.
const COMMON_GROUP: u8 = 4;
/// The Diagram does nothing for this group.
const IDLE_GROUP: u8 = 3;

type Mark = fn(&mut PieceType);

fn mark_of(parameter: &str) -> Option<Mark> {
    let mut known = Rule::ALL.iter().flat_map(|rule| &rule.descriptor().parameters);
    match known.find(|(name, _)| *name == parameter)? {
        &(_, Value::Pieces(_, mark)) => Some(mark),
        _ => None,
    }
}

/// `type_above` gives the type of the piece line above a parameter.
pub fn lower(
    context: &mut Context,
    parameters: &[Parameter],
    ids: &Ids,
    type_above: &dyn Fn(&Parameter) -> Option<TypeId>,
    types: &mut [PieceType],
) {
    let (mut names_royal, mut bares_all) = (false, false);
    for parameter in parameters.iter().filter(|parameter| !parameter.value.is_empty()) {
        let value = parameter.value;
        let mark: Mark = match (parameter.name, type_above(parameter)) {
            ("royal", _) if value.text.starts_with('-') => {
                context.undefined("a negative `royal`", parameter.line.span());
                continue;
            }
            ("royal", _) if value.text == "0" => {
                context.extension("`royal=0`", parameter.line.span());
                names_royal = true;
                continue;
            }
            ("baring", _) if value.text == "0" => {
                bares_all = true;
                continue;
            }
            ("antiTrade", Some(kind)) => {
                join_group(context, parameter, &mut types[kind.index()]);
                continue;
            }
            ("royal", _) => |piece| piece.royal = true,
            ("antiTrade", None) => |piece| piece.anti_trade = Some(COMMON_GROUP),
            (name, _) => match mark_of(name) {
                Some(mark) => mark,
                None => continue,
            },
        };
        names_royal |= parameter.name == "royal";
        ids.named(context, value).into_iter().for_each(|kind| mark(&mut types[kind.index()]));
    }
    if let Some(last) = types.last_mut().filter(|_| !names_royal) {
        last.royal = true;
    }
    types.iter_mut().for_each(|piece| piece.baring |= bares_all && !piece.royal);
}

fn join_group(context: &mut Context, parameter: &Parameter, piece: &mut PieceType) {
    let Some(number) = context.number_in(parameter.value, "`antiTrade`", 0..=u16::MAX) else {
        return;
    };
    let group = (number % 4) as u8;
    piece.anti_trade = (group != IDLE_GROUP).then_some(group);
    let marks = [
        &mut piece.royal,
        &mut piece.iron,
        &mut piece.protected,
        &mut piece.counter_strike,
        &mut piece.baring,
    ];
    let erased = marks.map(std::mem::take).contains(&true);
    let (message, help) = if erased {
        (
            "erases the marks that earlier lines gave it, such as royal or iron",
            "move those lines below this one",
        )
    } else if group == IDLE_GROUP {
        ("has no effect, since the Diagram skips group 3", "use group 1 or 2")
    } else {
        return;
    };
    let message = format!(
        "below a piece line, `antiTrade` puts {} into a group, and this {message}",
        quoted(&piece.name)
    );
    context.report(
        Diagnostic::error("anti-trade-group", message).at(parameter.line.span()).help(help),
    );
}
