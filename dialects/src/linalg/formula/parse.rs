//! Reads a formula, with the lexer of the IR.

use std::collections::{BTreeMap, BTreeSet};

use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, TokenKind};

use super::{Access, Expr, Formula, Scale, Term};
use crate::linalg::{ElementwiseKind, TypeFn};

/// Names are numbered in an order that is only known at the end. So the text is read twice: the first pass collects
/// them, and the second numbers by what the first has found.
struct Reader<'s> {
    p: Parser<'s>,
    loops: Vec<&'s str>,
    input_names: BTreeSet<&'s str>,
    inputs: BTreeMap<&'s str, Access>,
}

impl Formula {
    pub fn parse(text: &str) -> Parsed<Self> {
        let registry = Registry::new();
        let p = Parser::new(text, &registry);
        let start = p.position();
        let mut reader = Reader { p, loops: Vec::new(), input_names: BTreeSet::new(), inputs: BTreeMap::new() };
        reader.formula()?;
        reader.p.rewind(start);
        reader.formula()
    }
}

impl<'s> Reader<'s> {
    fn formula(&mut self) -> Parsed<Formula> {
        self.p.keyword()?;
        let output = self.access()?;
        let combiner = match self.p.eat_kind(TokenKind::Keyword) {
            Some(name) => Some(self.function(name)?),
            None => self.p.eat("+").then_some(ElementwiseKind::Add),
        };
        self.p.expect("=")?;
        let mut value = self.sum()?;
        if self.p.eat("over") {
            let name = self.p.keyword()?;
            self.input(name)?;
        }
        if self.p.eat("for") {
            self.loops = self.p.comma_separated(Parser::keyword)?;
        }
        self.p.expect_end()?;
        if let Some(combiner) = combiner {
            value = Expr::Call(combiner, vec![Expr::Operand(self.inputs.len()), value]);
        }
        let operands = std::mem::take(&mut self.inputs).into_values().chain([output]).collect();
        Ok(Formula { operands, loop_count: self.loops.len(), value })
    }

    fn access(&mut self) -> Parsed<Access> {
        let mut indices = Vec::new();
        if self.p.eat("[") {
            if self.p.eat("*") {
                return self.p.expect("]").map(|()| Access::AnyRank);
            }
            while !self.p.eat("]") {
                let mut terms = vec![self.term()?];
                while self.p.eat("+") {
                    terms.push(self.term()?);
                }
                indices.push(terms);
                self.p.eat(",");
            }
        }
        Ok(Access::Indices(indices))
    }

    fn term(&mut self) -> Parsed<Term> {
        let name = self.p.keyword()?;
        let loop_ = self.loop_(name).unwrap_or_else(|| {
            self.loops.push(name);
            self.loops.len() - 1
        });
        if !self.p.eat("*") {
            return Ok(Term { loop_, scale: Scale::One });
        }
        let factor = self.p.keyword()?;
        let axis = |letter| factor.strip_prefix(letter)?.parse().ok();
        let scale = axis('S').map(Scale::Stride).or(axis('D').map(Scale::Dilation));
        Ok(Term { loop_, scale: scale.ok_or_else(|| self.p.error("expected a factor such as `S0` or `D0`"))? })
    }

    fn loop_(&self, name: &str) -> Option<usize> {
        self.loops.iter().position(|&known| known == name)
    }

    fn sum(&mut self) -> Parsed<Expr> {
        let mut sum = self.product()?;
        let operators = [("+", ElementwiseKind::Add), ("-", ElementwiseKind::Sub)];
        while let Some((_, function)) = operators.into_iter().find(|(sign, _)| self.p.eat(sign)) {
            sum = Expr::Call(function, vec![sum, self.product()?]);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed<Expr> {
        let mut product = self.atom()?;
        while self.p.eat("*") {
            product = Expr::Call(ElementwiseKind::Mul, vec![product, self.atom()?]);
        }
        Ok(product)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if self.p.at("(") {
            return self.bracketed();
        }
        if self.p.at_number() {
            return Ok(Expr::Constant(self.p.attr()?));
        }
        if self.p.at_type() {
            let ty = self.p.ty()?;
            return Ok(Expr::Cast(Some(TypeFn::CastSigned), Some(ty), self.bracketed()?.into()));
        }
        let name = self.p.keyword()?;
        if !self.p.at("(") {
            return self.loop_(name).map_or_else(|| self.input(name), |loop_| Ok(Expr::Loop(loop_)));
        }
        if name.starts_with("cast") {
            return Ok(Expr::Cast(TypeFn::from_keyword(name), None, self.bracketed()?.into()));
        }
        let function = self.function(name)?;
        self.p.expect("(")?;
        let mut arguments = vec![self.sum()?];
        while arguments.len() < function.arity() {
            self.p.expect(",")?;
            arguments.push(self.sum()?);
        }
        self.p.expect(")")?;
        Ok(Expr::Call(function, arguments))
    }

    fn bracketed(&mut self) -> Parsed<Expr> {
        self.p.expect("(")?;
        let inner = self.sum()?;
        self.p.expect(")")?;
        Ok(inner)
    }

    fn function(&self, name: &str) -> Parsed<ElementwiseKind> {
        ElementwiseKind::from_keyword(name).ok_or_else(|| self.p.error(format_args!("unknown function `{name}`")))
    }

    fn input(&mut self, name: &'s str) -> Parsed<Expr> {
        let access = self.access()?;
        self.inputs.insert(name, access);
        self.input_names.insert(name);
        Ok(Expr::Operand(self.input_names.range(..name).count()))
    }
}
