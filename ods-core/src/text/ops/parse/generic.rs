//! The generic form: `"name"(operands)[successors] <properties> (regions) {attributes} : type`.

use super::attrs::{Entry, Slot};
use super::endings::{Ending, Endings};
use super::{OpParser, Operand, counted};
use crate::schema::{Presence, Sizing, ValueField};
use crate::text::{Parsed, TokenKind};
use crate::{Attr, OpParts, Types, Values};

impl<'s> OpParser<'s> {
    /// Reads what follows the name.
    pub(super) fn generic_op(&mut self) -> Parsed<()> {
        let operands = self.operands_in("(", ")")?;
        let start = self.position();
        let ending = Endings::spelling(&self.source[start.0..]);
        if ending.is_some_and(|ending| self.known_ending(ending, &operands)) {
            return Ok(());
        }
        let warnings = self.warnings.len();
        let mut successors = Vec::new();
        if self.eat("[") {
            successors = self.comma_separated(Self::successor)?;
            self.expect("]")?;
        }
        let mut parts = OpParts::default();
        if self.eat("<") {
            self.properties(&mut parts)?;
            self.expect(">")?;
        }
        if self.eat("(") {
            self.comma_separated(|p| p.region(&[]).map(drop))?;
            self.expect(")")?;
        }
        if self.at("{") {
            self.generic_attrs(&mut parts)?;
        }
        self.expect(":")?;
        let position = self.position();
        let (inputs, results) = self.op_type()?;
        if inputs.len() != operands.len() {
            let (expected, found) = (counted(operands.len(), "operand type"), inputs.len());
            return Err(self.error_at(position, format_args!("expected {expected}, found {found}")));
        }
        let operands = self.resolve_all(&operands, &inputs)?;

        let schema = self.current.schema;
        for (index, field) in schema.attrs.iter().enumerate().take(parts.inherent.len()) {
            // An absent attribute reads as its default, and takes no memory.
            let is_default = |attr: &mut Attr| field.default_value().as_ref() == Some(attr);
            parts
                .inherent
                .field(index)
                .take_if(|attr| matches!(field.presence, Presence::Default(_)) && is_default(attr));
        }
        let zeros = |sizing, fields: &[ValueField]| (sizing == Sizing::Segments).then(|| vec![0; fields.len()].into());
        let parts = OpParts {
            operands: &operands,
            result_types: &results,
            successors: &successors,
            operand_segments: parts.operand_segments.or_else(|| zeros(schema.operand_sizing, schema.operands)),
            result_segments: parts.result_segments.or_else(|| zeros(schema.result_sizing, schema.results)),
            ..parts
        };
        let is_plain = successors.is_empty()
            && self.ir.region_count(self.current.op) == 0
            && (parts.operand_segments.is_none() && parts.result_segments.is_none())
            && (parts.properties.is_none() && parts.discardable.is_empty())
            && self.warnings.len() == warnings;
        if let (Some(ending), &[result], true) = (ending, &results[..], is_plain)
            && self.previous_end() == start.0 + ending.len()
            && self.at_next_op()
        {
            self.endings.insert(schema, ending, Ending { inherent: parts.inherent.clone(), inputs, result });
        }
        self.ir.complete_op(self.current.op, parts);
        Ok(())
    }

    /// Whether what is next could not be more of the last type.
    fn at_next_op(&self) -> bool {
        self.at_kind(TokenKind::ValueName) || self.at_kind(TokenKind::String)
    }

    /// Completes the op from an ending that was read before, or else reads nothing and returns false.
    #[inline]
    fn known_ending(&mut self, spelling: &'s str, names: &[Operand]) -> bool {
        let Some(ending) = self.endings.get(self.current.schema, spelling) else { return false };
        let mut operands = Values::new();
        for (&name, &ty) in names.iter().zip(&ending.inputs) {
            let Some(value) = self.defined_value(name, ty) else { return false };
            operands.push(value);
        }
        if names.len() != ending.inputs.len() {
            return false;
        }
        let (start, result, mut inherent) = (self.position(), ending.result, ending.inherent.clone());
        self.seek(start.0 + spelling.len());
        if !self.at_next_op() {
            self.rewind(start);
            return false;
        }
        self.complete_plain_op(&operands, result, &mut inherent);
        true
    }

    /// Reads `(inputs) -> results`, or an alias of a function type, without interning that type.
    pub fn op_type(&mut self) -> Parsed<(Types, Types)> {
        if self.at("(") {
            let inputs = self.paren_types()?;
            self.expect("->")?;
            return Ok((inputs, self.result_types()?));
        }
        let position = self.position();
        let ty = self.ty()?;
        match ty.as_function() {
            Some(function) => Ok((function.inputs().into(), function.results().into())),
            None => Err(self.error_at(position, format_args!("expected a function type, found '{ty}'"))),
        }
    }

    fn properties(&mut self, parts: &mut OpParts<'_>) -> Parsed<()> {
        let schema = self.current.schema;
        if !schema.registered {
            parts.properties = Some(self.attr()?);
            return Ok(());
        }
        for entry in self.property_entries()? {
            self.store(entry.slot(schema), entry, parts)?;
        }
        parts.properties = self.take_unknown_properties();
        Ok(())
    }

    fn generic_attrs(&mut self, parts: &mut OpParts<'_>) -> Parsed<()> {
        let schema = self.current.schema;
        if !schema.registered {
            parts.discardable = self.dictionary()?;
            return Ok(());
        }
        let mut discardable = Vec::new();
        for entry in self.entries()? {
            match entry.slot(schema) {
                Slot::Discardable => discardable.push((entry.name, entry.value)),
                slot => self.store(slot, entry, parts)?,
            }
        }
        parts.discardable = discardable.into_iter().collect();
        Ok(())
    }

    /// Stores an inherent attribute. If it is given twice, the values must agree.
    fn store(&mut self, slot: Slot, entry: Entry, parts: &mut OpParts<'_>) -> Parsed<()> {
        let (schema, Entry { name, position, value, .. }) = (self.current.schema, entry);
        let agrees = match slot {
            Slot::Field(field) => {
                let (stored, value) = (parts.inherent.field(field), schema.attrs[field].value_of_entry(value));
                if stored.is_none() {
                    *stored = value;
                    return Ok(());
                }
                *stored == value
            }
            Slot::OperandSizes => {
                let sizes = self.segment_sizes(position, &value, schema.operands)?;
                *parts.operand_segments.get_or_insert_with(|| sizes.clone()) == sizes
            }
            Slot::ResultSizes => {
                let sizes = self.segment_sizes(position, &value, schema.results)?;
                *parts.result_segments.get_or_insert_with(|| sizes.clone()) == sizes
            }
            Slot::Discardable => unreachable!("those are set aside before"),
        };
        if agrees { Ok(()) } else { Err(self.two_values(position, &name)) }
    }
}
