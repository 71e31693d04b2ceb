//! Signs in quotes, and operators on bits.

use std::collections::HashSet;

use crate::gamecode::program::Program;
use crate::gamecode::tree::{Class, Expr, Kind};
use crate::gamecode::vocabulary::Operator::{Add, BitAnd, BitOr, Chr, Subtract};

pub fn lower(program: &mut Program) {
    let mut masks = HashSet::new();
    program.walk(|statement| match &statement.kind {
        Kind::Declare(declared) if declared.class == Class::Mask => {
            _ = masks.insert(declared.name.clone())
        }
        _ => {}
    });
    let make_numeric = |operands: &mut [Expr]| {
        let is_mask =
            |operand: &Expr| matches!(operand, Expr::Variable(name) if masks.contains(name));
        if !operands.iter().any(|operand| is_mask(operand) || operand.is_arithmetic()) {
            operands[0] = Expr::Apply(Add, vec![0.into(), operands[0].clone()]);
        }
    };
    program.walk(|statement| {
        statement.kind.visit(&mut |expr| match expr {
            Expr::Text(text)
                if let [sign] = *text.as_bytes()
                    && !sign.is_ascii_alphanumeric() =>
            {
                *expr = Expr::Apply(Chr, vec![sign.into()]);
            }
            Expr::Apply(BitAnd, operands) => make_numeric(operands),
            Expr::Apply(BitOr, operands) => {
                let mut common = operands.clone();
                make_numeric(&mut common);
                let sum = Expr::Apply(Add, std::mem::take(operands));
                *expr = Expr::Apply(Subtract, vec![sum, Expr::Apply(BitAnd, common)]);
            }
            _ => {}
        })
    });
}
