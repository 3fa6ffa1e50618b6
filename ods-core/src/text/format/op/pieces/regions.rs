//! Regions whose entry arguments a format names before them.

use crate::schema::{BoundRegion, FieldRef, Rest};
use crate::syntax::{Argument, OpParser, Parsed};
use crate::text::format::op::{ReadOp, WriteOp, resolve};
use crate::{Types, Values};

/// The arguments that were read for a region, each with its type.
pub(in crate::text::format::op) fn entry_arguments(
    p: &OpParser<'_>,
    read: &mut ReadOp,
    bound: &BoundRegion,
) -> Parsed<Vec<Argument>> {
    let named = read.arguments.extract_if(.., |(region, _)| *region == bound.region);
    let mut arguments: Vec<Argument> = named.map(|(_, argument)| argument).collect();
    let bindings = if let Rest::Bindings(operands) = bound.rest { Some(FieldRef::Operand(operands)) } else { None };
    if bound.singles.is_empty() && bindings.is_none() {
        return Ok(arguments);
    }
    resolve::infer_so_far(p, read);
    let types: Types =
        bound.singles.iter().copied().chain(bindings).flat_map(|field| read.field_types(field)).collect();
    let untyped = arguments.iter().filter(|argument| argument.ty.is_none()).count();
    if types.len() != untyped {
        let message = format!("needs a type for each argument of its region: {untyped} wanted, {} given", types.len());
        return Err(p.op_error(message));
    }
    for (argument, ty) in arguments.iter_mut().zip(types) {
        argument.ty = Some(ty);
    }
    Ok(arguments)
}

impl WriteOp<'_> {
    /// The entry arguments of a region.
    pub(super) fn entry_arguments(&self, region: usize) -> Values {
        let entry = self.ir.entry_block(self.ir.region(self.op, region));
        entry.map(|entry| self.ir.arguments(entry)).unwrap_or_default()
    }

    /// Whether a region has just the entry arguments that the parser would give it.
    pub(super) fn has_bound_arguments(&self, bound: &BoundRegion) -> bool {
        if self.ir.entry_block(self.ir.region(self.op, bound.region)).is_none() {
            return bound.is_optional && matches!(bound.rest, Rest::Signature | Rest::Typed);
        }
        let found = self.ir.types_of(&self.entry_arguments(bound.region));
        let mut wanted: Types = bound.singles.iter().flat_map(|&field| self.field_types(field)).collect();
        match bound.rest {
            Rest::None => {}
            Rest::Bindings(operands) => wanted.extend(self.field_types(FieldRef::Operand(operands))),
            Rest::Typed | Rest::Signature => return found.starts_with(&wanted),
        }
        found == wanted
    }
}
