//! The short way to read the usual op: a few single operands, one result, and nothing optional.
//!
//! It keeps what it reads in small arrays and reports nothing. At anything else, a mistake included, it gives up, and
//! the op is read again in the general way.
//!
//! It saves 35% of the instructions of parsing, without verifying: 162 million against 250 million, by Callgrind, for
//! 50,000 constants, sums, products and casts in `arith`'s formats. `dialects/tests/parsers.rs` checks that the two
//! ways agree.

use super::lookahead::{at_item, opener};
use super::resolve::{registered, value_field};
use super::{is_unit_property, stripped_def};
use crate::Type;
use crate::ir::Inherent;
use crate::schema::{
    Element, FieldRef, InferredType, OpFormat, OpSchema, Presence, Relation, RelationKind, Select, Sizing, Typed,
};
use crate::syntax::{OpParser, Operand};
use crate::text::TokenKind;
use crate::text::format::attrs;

const MAX_OPERANDS: usize = 3;

#[derive(Default)]
struct Plain {
    names: [Option<Operand>; MAX_OPERANDS],
    /// Those of the operands, and then that of the result.
    types: [Option<Type>; MAX_OPERANDS + 1],
    attrs: Inherent,
}

/// Reads what follows the op's name and completes the op, or else reads nothing and returns false.
#[inline]
pub(crate) fn parse_plain_op(p: &mut OpParser<'_>, format: &'static OpFormat) -> bool {
    let (schema, start) = (p.schema(), p.position());
    let is_plain = (schema.operand_sizing, schema.result_sizing) == (Sizing::Fixed, Sizing::Fixed)
        && schema.operands.len() <= MAX_OPERANDS
        && schema.results.len() == 1
        && schema.regions.is_empty()
        && schema.successors.is_empty()
        && !format.leaves_results;
    if !is_plain {
        return false;
    }
    let is_read = read(p, format).is_some();
    if !is_read {
        p.rewind(start);
    }
    is_read
}

fn read(p: &mut OpParser<'_>, format: &'static OpFormat) -> Option<()> {
    let (schema, mut plain) = (p.schema(), Plain::default());
    for element in format.elements {
        plain.read(p, schema, element)?;
    }
    for step in format.inferred {
        plain.types[place(step.field)?] = Some(plain.infer(p, step)?);
    }
    // Only a filler: the op's own result is none of its operands.
    let mut operands = [p.current_op().first_result(); MAX_OPERANDS];
    let operands = &mut operands[..schema.operands.len()];
    for (index, operand) in operands.iter_mut().enumerate() {
        *operand = p.defined_value(plain.names[index]?, plain.types[index]?)?;
    }
    p.complete_plain_op(operands, plain.types[MAX_OPERANDS]?, &mut plain.attrs);
    Some(())
}

#[inline]
fn place(field: FieldRef) -> Option<usize> {
    match field {
        FieldRef::Operand(index) => Some(index),
        FieldRef::Result(_) => Some(MAX_OPERANDS),
        _ => None,
    }
}

/// Whether an attribute that is next is so short that reading it twice does no harm.
fn at_short_attr(p: &OpParser<'_>) -> bool {
    match p.peek().kind() {
        TokenKind::Integer | TokenKind::Float => true,
        TokenKind::Keyword => !matches!(p.peek_second().text(), "<" | "(" | "["),
        _ => p.at("-"),
    }
}

impl Plain {
    #[inline]
    fn read(&mut self, p: &mut OpParser<'_>, schema: &OpSchema, element: &Element) -> Option<()> {
        match *element {
            Element::Space | Element::Newline => {}
            Element::Literal(token) => p.eat(token).then_some(())?,
            Element::Operands(Select::Field(index)) => self.names[index] = Some(p.operand().ok()?),
            Element::Types(typed) if stripped_def(schema, typed).is_none() => {
                let place = match typed {
                    Typed::Operands(Select::Field(index)) => index,
                    Typed::Results(Select::Field(_)) => MAX_OPERANDS,
                    _ => return None,
                };
                self.types[place] = Some(p.ty().ok()?);
            }
            Element::Attr(index) => {
                let field = &schema.attrs[index];
                if !matches!(field.presence, Presence::Required) || is_unit_property(field) || !at_short_attr(p) {
                    return None;
                }
                let attr = attrs::parse_short(p, field.constraint).ok()?;
                *self.attrs.field(index) = Some(attr);
            }
            Element::AttrDict if !p.at("{") => {}
            Element::Optional(group) if group.otherwise.is_empty() => {
                opener(group).filter(|first| !matches!(first, Element::Custom(_)) && !at_item(p, first))?;
            }
            _ => return None,
        }
        Some(())
    }

    #[inline]
    fn infer(&self, p: &OpParser<'_>, step: &InferredType) -> Option<Type> {
        let (kind, source) = match step.source {
            Some(Relation { ref kind, source: FieldRef::Attr(index) }) => {
                let attr = self.attrs.get(index)?.as_ref()?;
                (kind, attr.as_type().or(attr.ty())?)
            }
            Some(Relation { ref kind, source }) => (kind, self.types[place(source)?]?),
            None => return Some(registered(p, value_field(p.schema(), step.field)?.constraint.fixed_type()?)),
        };
        if matches!(kind, RelationKind::Same) { Some(source) } else { kind.apply(source) }
    }
}
