//! Holds the left side of a rule against the schemas of its ops, while the user's crate compiles.

#![allow(missing_docs)]

use crate::OpHandle;
use crate::schema::{Arity, OpSchema, ValueField};
use crate::typed::private::utf8;

/// A message that is put together in a constant, where `format!` cannot run. It is empty if nothing is wrong.
#[derive(Debug)]
pub struct Mistake {
    bytes: [u8; 512],
    len: usize,
}

impl Mistake {
    const NONE: Self = Self { bytes: [0; 512], len: 0 };

    pub const fn text(&self) -> &str {
        utf8(self.bytes.split_at(self.len).0)
    }

    const fn of(op: &OpSchema) -> Self {
        Self::NONE.and("'").and(op.name).and("' ")
    }

    /// A piece that has no room is left out whole, so that no character is cut.
    const fn and(mut self, piece: &str) -> Self {
        if let Some((room, _)) = self.bytes.split_at_mut(self.len).1.split_at_mut_checked(piece.len()) {
            room.copy_from_slice(piece.as_bytes());
            self.len += piece.len();
        }
        self
    }

    const fn and_number(self, number: usize) -> Self {
        let digit = "0123456789".split_at(number % 10).1.split_at(1).0;
        if number < 10 { self.and(digit) } else { self.and_number(number / 10).and(digit) }
    }

    const fn and_names(mut self, mut fields: &[ValueField]) -> Self {
        while let [field, rest @ ..] = fields {
            self = self.and(if field.name.is_empty() { "_" } else { field.name });
            self = self.and(if rest.is_empty() { "" } else { ", " });
            fields = rest;
        }
        self
    }
}

/// What is wrong with a pattern that lists `operands` operands and, if `is_a_value`, stands for the op's only result.
pub const fn mistake<H: OpHandle>(operands: usize, is_a_value: bool) -> Mistake {
    let mut schemas = H::SCHEMAS;
    while let [op, rest @ ..] = schemas {
        if operands > 0
            && let Some(mistake) = in_operands(op, operands)
        {
            return mistake;
        }
        if is_a_value && let Some(mistake) = in_results(op) {
            return mistake;
        }
        schemas = rest;
    }
    Mistake::NONE
}

const fn in_operands(op: &OpSchema, listed: usize) -> Option<Mistake> {
    let has = Mistake::of(op).and("has ");
    Some(match (op.operands.len(), first_group(op.operands)) {
        (0, _) => has.and("no operands: match its attributes as `field = pattern`"),
        (_, Some(group)) => {
            has.and("the optional or variadic operand `").and(group.name).and("`: match each as `field = pattern`")
        }
        (count, None) if count == listed => return None,
        (count, None) => {
            let counted = has.and_number(count).and(if count == 1 { " operand (" } else { " operands (" });
            counted.and_names(op.operands).and("), not ").and_number(listed)
        }
    })
}

const fn in_results(op: &OpSchema) -> Option<Mistake> {
    let Some(first) = op.results.first() else {
        return Some(Mistake::of(op).and("has no result to be an operand"));
    };
    if op.results.len() == 1 && matches!(first.arity, Arity::Single) {
        return None;
    }
    let place = if matches!(first.arity, Arity::Single | Arity::Optional) { "`" } else { "[0]`" };
    let has = Mistake::of(op).and("has the results (").and_names(op.results);
    Some(has.and("): pick one, as in `op(..)#").and(first.name).and(place))
}

const fn first_group(mut fields: &[ValueField]) -> Option<&ValueField> {
    while let [field, rest @ ..] = fields {
        if !matches!(field.arity, Arity::Single) {
            return Some(field);
        }
        fields = rest;
    }
    None
}
