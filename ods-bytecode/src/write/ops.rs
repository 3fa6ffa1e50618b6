//! Ops, regions and blocks.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;
use ods_core::schema::{OpSchema, Traits};
use rustc_hash::FxHashMap;

use super::buffer::Buffer;
use super::tables::{Numbered, Tables};
use super::{Writer, fields};
use crate::format::{has, section, since};
use crate::layout::{self, Property};

pub(super) struct OpWriter<'w, 'a> {
    pub out: Buffer,
    /// Each with whether its properties are laid out by its definition.
    pub names: Numbered<(&'static OpSchema, bool)>,
    /// The section of properties, but for their count.
    pub properties: Buffer,
    pub property_numbers: FxHashMap<Vec<u8>, u64>,
    tables: &'w mut Tables<'a>,
    ir: &'w Ir,
    layouts: FxHashMap<&'static OpSchema, Vec<Property>>,
    scratch: Buffer,
    scope: Scope,
    /// Their memory is used again, so that it stays in the cache.
    spare_scopes: Vec<Scope>,
}

/// The numbers inside one isolated op.
#[derive(Default)]
struct Scope {
    values: FxHashMap<Value, usize>,
    next_value: usize,
    blocks: FxHashMap<Block, u64>,
}

impl<'w, 'a> OpWriter<'w, 'a> {
    pub fn write(ir: &'w Ir, op: Op, tables: &'w mut Tables<'a>) -> Result<Self, Diagnostic> {
        let mut writer = Self {
            out: Buffer::default(),
            names: Numbered::default(),
            properties: Buffer::default(),
            property_numbers: FxHashMap::default(),
            tables,
            ir,
            layouts: FxHashMap::default(),
            scratch: Buffer::default(),
            scope: Scope::default(),
            spare_scopes: Vec::new(),
        };
        if ir.result_count(op) > 0 {
            return Err(refusal(ir, op, "has results, so put it in a module"));
        }
        writer.out.flagged(1, false);
        writer.op(op).map(|()| writer)
    }

    fn op(&mut self, op: Op) -> Check {
        let (ir, schema) = (self.ir, self.ir.schema(op));
        let (mut attrs, results, operands, successors) =
            (ir.discardable_attrs(op), ir.result_types(op), ir.operands(op), ir.successors(op));
        let (is_laid_out, properties) = if schema.has(Traits::NO_PROPERTIES) {
            attrs = fields::as_dictionary(ir, op).chain(attrs.entries().iter().cloned()).collect();
            (true, None)
        } else {
            self.properties(op)
        };
        let parts = [
            (has::ATTRS, !attrs.is_empty()),
            (has::PROPERTIES, properties.is_some()),
            (has::RESULTS, !results.is_empty()),
            (has::OPERANDS, !operands.is_empty()),
            (has::SUCCESSORS, !successors.is_empty()),
            (has::REGIONS, ir.region_count(op) > 0),
        ];
        let w = &mut Writer { out: &mut self.out, tables: self.tables };
        w.unsigned(self.names.number((schema, is_laid_out)));
        w.out.byte(parts.into_iter().filter(|part| part.1).map(|part| part.0).sum());
        w.location(&ir.location(op));
        if !attrs.is_empty() {
            w.attr(&attrs.into());
        }
        if let Some(number) = properties {
            w.unsigned(number);
        }
        if !results.is_empty() {
            w.list(&results[..], |w, &ty| w.ty(ty));
        }
        if !operands.is_empty() {
            w.out.count(operands.len());
        }
        for operand in operands {
            let number = self.scope.values.get(&operand).copied().filter(|&number| number < self.scope.next_value);
            w.out.count(number.ok_or_else(|| refusal(ir, op, "uses a value from outside"))?);
        }
        if !successors.is_empty() {
            w.out.count(successors.len());
        }
        for block in successors {
            w.unsigned(*self.scope.blocks.get(&block).ok_or_else(|| refusal(ir, op, "goes to a block outside"))?);
        }
        if ir.region_count(op) > 0 { ods_core::grow(|| self.regions(op)) } else { Ok(()) }
    }

    /// Whether the op's definition lays out its properties, and their number if it has any.
    ///
    /// Those that a definition does not describe are one attribute, as for an unregistered op.
    fn properties(&mut self, op: Op) -> (bool, Option<u64>) {
        let (ir, schema, unknown) = (self.ir, self.ir.schema(op), self.ir.properties(op));
        let layout = self.layouts.entry(schema).or_insert_with(|| layout::properties(schema, since::LATEST));
        self.scratch.clear();
        let w = &mut Writer { out: &mut self.scratch, tables: self.tables };
        let is_laid_out = schema.registered && unknown.is_none() && fields::write(ir, op, layout, w).is_some();
        if !is_laid_out {
            w.out.clear();
            let whole = if schema.registered {
                Some(DictionaryAttr::from_iter(fields::as_dictionary(ir, op)).into())
            } else {
                unknown
            };
            whole.iter().fold(w, |w, attr| w.attr(attr));
        }
        let bytes = &self.scratch.bytes;
        if bytes.is_empty() {
            return (is_laid_out, None);
        }
        let number = self.property_numbers.get(bytes).copied().unwrap_or_else(|| {
            self.properties.count(bytes.len());
            self.properties.bytes.extend_from_slice(bytes);
            let number = self.property_numbers.len() as u64;
            self.property_numbers.insert(bytes.clone(), number);
            number
        });
        (is_laid_out, Some(number))
    }

    fn regions(&mut self, op: Op) -> Check {
        let (regions, is_isolated) = (self.ir.regions(op), self.ir.schema(op).has(Traits::ISOLATED));
        self.out.flagged(regions.len() as u64, is_isolated);
        if !is_isolated {
            return regions.into_iter().try_for_each(|region| self.region(region));
        }
        let start = self.out.begin_section(section::IR);
        let outer = std::mem::replace(&mut self.scope, self.spare_scopes.pop().unwrap_or_default());
        regions.into_iter().try_for_each(|region| self.region(region))?;
        self.out.end_section(start);
        let mut used = std::mem::replace(&mut self.scope, outer);
        // To clear a large table for each small function would take quadratic time.
        if used.values.capacity().max(used.blocks.capacity()) <= 1 << 10 {
            used.values.clear();
            used.blocks.clear();
            self.spare_scopes.push(used);
        }
        Ok(())
    }

    /// A region's own values are numbered first, since an op may use one that comes later.
    fn region(&mut self, region: Region) -> Check {
        let (ir, start, mut op_counts) = (self.ir, self.scope.next_value, Vec::new());
        for block in ir.blocks(region) {
            self.scope.blocks.insert(block, op_counts.len() as u64);
            let mut count = 0;
            for value in ir
                .arguments(block)
                .into_iter()
                .chain(ir.ops(block).inspect(|_| count += 1).flat_map(|op| ir.results(op)))
            {
                self.scope.values.insert(value, self.scope.next_value);
                self.scope.next_value += 1;
            }
            op_counts.push(count);
        }
        self.out.count(op_counts.len());
        if !op_counts.is_empty() {
            self.out.count(self.scope.next_value - start);
        }
        for (block, count) in ir.blocks(region).zip(op_counts) {
            self.arguments(block, count);
            ir.ops(block).try_for_each(|op| self.op(op))?;
        }
        self.scope.next_value = start;
        Ok(())
    }

    fn arguments(&mut self, block: Block, op_count: u64) {
        let (ir, arguments) = (self.ir, self.ir.arguments(block));
        self.out.flagged(op_count, !arguments.is_empty());
        if arguments.is_empty() {
            return;
        }
        let w = &mut Writer { out: &mut self.out, tables: self.tables };
        w.list(&arguments[..], |w, &argument| {
            let (ty, location) = (w.tables.ty(ir.type_of(argument)), ir.argument_location(argument));
            w.out.flagged(ty, !location.is_unknown());
            if location.is_unknown() { w } else { w.location(&location) }
        });
        // No order of uses is stored.
        w.bool(false);
    }
}

fn refusal(ir: &Ir, op: Op, reason: &str) -> Diagnostic {
    Diagnostic::new(format!("'{}' op cannot be written as bytecode: it {reason}", ir.op_name(op))).at(ir.location(op))
}
