//! Affine expressions, maps and sets.

use super::Printer;
use crate::{AffineExpr, AffineKind, AffineMap, AffineOperator, IntegerSet};

/// Writes a dimension or a symbol.
type Leaf<'a> = dyn FnMut(&mut Printer, &AffineExpr) + 'a;

/// Writes `d0` or `s0`.
pub(crate) fn numbered_leaf(p: &mut Printer, leaf: &AffineExpr) {
    if let Some(position) = leaf.as_dim().or(leaf.as_symbol()) {
        p.affine_input(if leaf.as_dim().is_some() { 'd' } else { 's' }, position as u64);
    }
}

/// `x` and `c`, if `expr` is `x * c`.
fn as_multiple(expr: &AffineExpr) -> Option<(&AffineExpr, i64)> {
    match expr.kind() {
        AffineKind::Binary(AffineOperator::Mul, left, right) => Some((left, right.as_constant()?)),
        _ => None,
    }
}

impl Printer {
    /// Writes `(d0)[s0] -> (d0 + s0)`, with no `affine_map<..>` around it.
    pub fn affine_map(&mut self, map: &AffineMap) {
        self.affine_inputs(map.dim_count(), map.symbol_count());
        self.text(" -> (");
        self.comma_separated(map.results(), |p, result| p.affine_expr(result, &mut numbered_leaf));
        self.out.push(')');
    }

    /// Writes `(d0)[s0] : (d0 - s0 >= 0)`, with no `affine_set<..>` around it.
    pub fn integer_set(&mut self, set: &IntegerSet) {
        self.affine_inputs(set.dim_count(), set.symbol_count());
        self.text(" : (");
        self.comma_separated(set.constraints(), |p, constraint| {
            p.affine_expr(&constraint.expr, &mut numbered_leaf);
            p.text(if constraint.is_equality { " == 0" } else { " >= 0" });
        });
        self.out.push(')');
    }

    fn affine_input(&mut self, letter: char, position: u64) {
        self.out.push(letter);
        self.unsigned(position);
    }

    fn affine_inputs(&mut self, dims: usize, symbols: usize) {
        self.out.push('(');
        self.comma_separated(0..dims, |p, position| p.affine_input('d', position as u64));
        self.out.push(')');
        if symbols > 0 {
            self.out.push('[');
            self.comma_separated(0..symbols, |p, position| p.affine_input('s', position as u64));
            self.out.push(']');
        }
    }

    /// Writes an affine expression, and calls `leaf` to write each dimension and symbol in it.
    pub fn affine_expr(&mut self, expr: &AffineExpr, leaf: &mut dyn FnMut(&mut Printer, &AffineExpr)) {
        match expr.kind() {
            // A minus is an operator here, and what would follow it is too large to be read.
            AffineKind::Constant(i64::MIN) => write!(self, "({} - 1)", -i64::MAX),
            AffineKind::Constant(value) => self.integer(value),
            AffineKind::Binary(op, left, right) => {
                self.nested(|p| p.affine_binary(op, left, right, leaf));
            }
            _ => leaf(self, expr),
        }
    }

    /// Writes an expression, in parentheses if it has an operator.
    fn affine_operand(&mut self, expr: &AffineExpr, leaf: &mut Leaf<'_>) {
        let has_operator = matches!(expr.kind(), AffineKind::Binary(..));
        self.text(if has_operator { "(" } else { "" });
        self.affine_expr(expr, leaf);
        self.text(if has_operator { ")" } else { "" });
    }

    fn affine_binary(&mut self, op: AffineOperator, left: &AffineExpr, right: &AffineExpr, leaf: &mut Leaf<'_>) {
        let spelling = match op {
            AffineOperator::Add => {
                self.affine_expr(left, leaf);
                return self.affine_addend(right, leaf);
            }
            AffineOperator::Mul if right.as_constant() == Some(-1) => {
                self.out.push('-');
                return self.affine_operand(left, leaf);
            }
            AffineOperator::Mul => " * ",
            AffineOperator::Mod => " mod ",
            AffineOperator::FloorDiv => " floordiv ",
            AffineOperator::CeilDiv => " ceildiv ",
        };
        self.affine_operand(left, leaf);
        self.text(spelling);
        self.affine_operand(right, leaf);
    }

    /// Writes ` + addend`, or a subtraction if it is negative.
    fn affine_addend(&mut self, addend: &AffineExpr, leaf: &mut Leaf<'_>) {
        match (as_multiple(addend), addend.as_constant()) {
            (Some((term, -1)), _) => {
                self.text(" - ");
                match term.kind() {
                    AffineKind::Binary(AffineOperator::Add, ..) => self.affine_operand(term, leaf),
                    _ => self.affine_expr(term, leaf),
                }
            }
            (Some((term, factor @ ..0)), _) if factor != i64::MIN => {
                self.text(" - ");
                self.affine_operand(term, leaf);
                self.text(" * ");
                self.unsigned(factor.unsigned_abs());
            }
            (_, Some(value @ ..0)) if value != i64::MIN => {
                self.text(" - ");
                self.unsigned(value.unsigned_abs());
            }
            _ => {
                self.text(" + ");
                self.affine_expr(addend, leaf);
            }
        }
    }
}
