//! Affine expressions, maps and sets.

use rustc_hash::FxHashMap;

use super::{Parsed, Parser};
use crate::text::lexer::TokenKind;
use crate::{AffineConstraint, AffineExpr, AffineMap, AffineOperator, IntegerSet};

/// Reads a name, and returns the dimension or symbol that it stands for.
type Resolver<'a, 's> = dyn FnMut(&mut Parser<'s>) -> Parsed<AffineExpr> + 'a;

/// What `(i, j)[n]` declares.
#[derive(Default)]
struct Inputs<'s> {
    names: FxHashMap<&'s str, AffineExpr>,
    dims: usize,
    symbols: usize,
}

impl<'s> Inputs<'s> {
    fn expr(&self, p: &mut Parser<'s>) -> Parsed<AffineExpr> {
        p.affine_expr(&mut |p| {
            let name = p.token.text;
            let input = self.names.get(name).cloned();
            let input = input.ok_or_else(|| p.error(format!("use of undeclared identifier '{name}'")))?;
            p.advance();
            Ok(input)
        })
    }
}

impl<'s> Parser<'s> {
    /// Reads `(i)[n] -> (i + n)`, with no `affine_map<..>` around it.
    pub fn affine_map(&mut self) -> Parsed<AffineMap> {
        let inputs = self.affine_inputs()?;
        self.expect("->")?;
        let results = self.delimited("(", ")", |p| inputs.expr(p))?;
        Ok(AffineMap::new(inputs.dims, inputs.symbols, results))
    }

    /// Reads `(i)[n] : (i <= n)`, with no `affine_set<..>` around it.
    pub fn integer_set(&mut self) -> Parsed<IntegerSet> {
        let inputs = self.affine_inputs()?;
        self.expect(":")?;
        let mut constraints = self.delimited("(", ")", |p| p.affine_constraint(&inputs))?;
        if constraints.is_empty() {
            constraints.push(AffineConstraint::zero(AffineExpr::constant(0)));
        }
        Ok(IntegerSet::new(inputs.dims, inputs.symbols, constraints))
    }

    fn affine_inputs(&mut self) -> Parsed<Inputs<'s>> {
        let mut names = FxHashMap::default();
        let mut declare = |p: &mut Self, open, close, input: fn(usize) -> AffineExpr| {
            let mut count = 0;
            p.delimited(open, close, |p| {
                let start = p.position();
                let name = p.eat_kind(TokenKind::Keyword).ok_or_else(|| p.expected("a name"))?;
                if names.insert(name, input(count)).is_some() {
                    return Err(p.error_at(start, format!("redefinition of identifier '{name}'")));
                }
                count += 1;
                Ok(())
            })
            .map(|declared| declared.len())
        };
        let dims = declare(self, "(", ")", AffineExpr::dim)?;
        let symbols = if self.at("[") { declare(self, "[", "]", AffineExpr::symbol)? } else { 0 };
        Ok(Inputs { names, dims, symbols })
    }

    fn affine_constraint(&mut self, inputs: &Inputs<'s>) -> Parsed<AffineConstraint> {
        let left = inputs.expr(self)?;
        if !matches!(self.token.text, ">" | "<" | "=") || self.peek_second().text != "=" {
            return Err(self.expected("'>=', '<=' or '=='"));
        }
        let relation = self.advance().text;
        self.advance();
        let right = inputs.expr(self)?;
        Ok(match relation {
            ">" => AffineConstraint::non_negative(left - right),
            "<" => AffineConstraint::non_negative(right - left),
            _ => AffineConstraint::zero(left - right),
        })
    }

    /// Reads an affine expression. At each bare word or `%value`, `resolve` is called to read
    /// that operand and to return the dimension or symbol that it stands for.
    pub fn affine_expr(
        &mut self,
        resolve: &mut dyn FnMut(&mut Parser<'s>) -> Parsed<AffineExpr>,
    ) -> Parsed<AffineExpr> {
        let mut sum = self.affine_term(resolve)?;
        loop {
            if self.eat("+") {
                sum = sum + self.affine_term(resolve)?;
            } else if self.eat("-") {
                sum = sum - self.affine_term(resolve)?;
            } else {
                return Ok(sum);
            }
        }
    }

    fn affine_term(&mut self, resolve: &mut Resolver<'_, 's>) -> Parsed<AffineExpr> {
        let mut term = self.affine_operand(resolve)?;
        loop {
            let op = match self.token.text {
                "*" => AffineOperator::Mul,
                "mod" => AffineOperator::Mod,
                "floordiv" => AffineOperator::FloorDiv,
                "ceildiv" => AffineOperator::CeilDiv,
                _ => return Ok(term),
            };
            let start = self.position();
            let spelling = self.advance().text;
            let right = self.affine_operand(resolve)?;
            let commutes = op == AffineOperator::Mul;
            if !(right.is_symbolic_or_constant() || commutes && term.is_symbolic_or_constant()) {
                let which = if commutes { "one operand" } else { "the right operand" };
                let rule = format!("{which} of '{spelling}' must be constant or symbolic");
                return Err(self.error_at(start, format!("non-affine expression: {rule}")));
            }
            term = AffineExpr::binary(op, &term, &right);
        }
    }

    fn affine_operand(&mut self, resolve: &mut Resolver<'_, 's>) -> Parsed<AffineExpr> {
        match self.peek().kind {
            TokenKind::Keyword | TokenKind::ValueName => resolve(self),
            TokenKind::Integer => self.integer().map(AffineExpr::constant),
            _ if self.eat("-") => self.nested(|p| Ok(-p.affine_operand(resolve)?)),
            _ if self.eat("(") => {
                let inner = self.nested(|p| p.affine_expr(resolve))?;
                self.expect(")")?;
                Ok(inner)
            }
            _ => Err(self.expected("an affine expression")),
        }
    }
}
