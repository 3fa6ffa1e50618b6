//! The generic form: `"name"(operands)[successors] <properties> (regions) {attributes} : type`.

use super::attrs::{Entry, Slot};
use super::{OpParser, counted};
use crate::schema::{Sizing, ValueField};
use crate::text::Parsed;
use crate::{OpParts, Types};

impl OpParser<'_> {
    /// Reads what follows the name.
    pub(super) fn generic_op(&mut self) -> Parsed<()> {
        let operands = self.operands_in("(", ")")?;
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
        let zeros = |sizing, fields: &[ValueField]| (sizing == Sizing::Segments).then(|| vec![0; fields.len()].into());
        let parts = OpParts {
            operands: &operands,
            result_types: &results,
            successors: &successors,
            operand_segments: parts.operand_segments.or_else(|| zeros(schema.operand_sizing, schema.operands)),
            result_segments: parts.result_segments.or_else(|| zeros(schema.result_sizing, schema.results)),
            ..parts
        };
        self.ir.complete_op(self.current.op, parts);
        Ok(())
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
                let fields = parts.inherent.get_or_insert_with(|| vec![None; schema.attrs.len()].into());
                let value = schema.attrs[field].value_of_entry(value);
                if fields[field].is_none() {
                    fields[field] = value;
                    return Ok(());
                }
                fields[field] == value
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
