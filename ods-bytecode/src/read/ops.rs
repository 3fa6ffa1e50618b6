//! Ops, regions and blocks.

use ods_core::DictionaryAttr;
use ods_core::exchange::{self, OpParts};
use ods_core::prelude::*;
use ods_core::schema::OpSchema;
use rustc_hash::FxHashMap;

use super::Reader;
use super::cursor::{Cursor, Decoded, error_at};
use super::directory::OpName;
use super::fields::Fields;
use super::tables::Tables;
use crate::format::{has, section, since};
use crate::layout::{self, Property};

/// Reads the section of ops into a new block of `region`.
pub(super) fn read(
    tables: &Tables<'_>,
    names: &[OpName<'_>],
    section: Cursor<'_>,
    ir: &mut Ir,
    region: Region,
) -> Decoded<Block> {
    let mut reader = OpReader {
        r: Reader { cursor: section, tables, version: &[] },
        ir,
        names,
        kinds: names.iter().map(|_| None).collect(),
        fields: FxHashMap::default(),
        values: Vec::new(),
        first_value: 0,
        unclaimed: section.rest().len(),
    };
    let block = reader.ir.add_block(region, []);
    reader.block(block, &mut Scope { region, blocks: &[], next_value: 0, end: 0 })?;
    reader.r.cursor.expect_done("the ops").map(|()| block)
}

struct OpReader<'r, 'a> {
    r: Reader<'r, 'a>,
    ir: &'r mut Ir,
    names: &'r [OpName<'a>],
    kinds: Vec<Option<Kind>>,
    /// By the numbers of an op's name, attributes and properties.
    fields: FxHashMap<(u64, Option<u64>, Option<u64>), Fields>,
    /// Those of the regions that are being read. One that was used before it is defined is a placeholder.
    values: Vec<Option<Value>>,
    /// Numbers count from here: the start of the nearest isolated op.
    first_value: usize,
    /// Each value and each block takes a byte, so all regions together cannot announce more than this.
    unclaimed: usize,
}

struct Kind {
    schema: &'static OpSchema,
    layout: Vec<Property>,
}

struct Scope<'s> {
    region: Region,
    blocks: &'s [Block],
    next_value: usize,
    end: usize,
}

impl OpReader<'_, '_> {
    fn claim(&mut self) -> Decoded<usize> {
        let count = self.r.cursor.count()?;
        let left = self.unclaimed.checked_sub(count);
        self.unclaimed = left.ok_or_else(|| self.r.cursor.error("regions announce more than the file has room for"))?;
        Ok(count)
    }

    fn region(&mut self, region: Region) -> Decoded<()> {
        let blocks: Vec<Block> = (0..self.claim()?).map(|_| self.ir.add_block(region, [])).collect();
        if blocks.is_empty() {
            return Ok(());
        }
        let (start, count) = (self.values.len(), self.claim()?);
        self.values.resize(start + count, None);
        let mut scope = Scope { region, blocks: &blocks, next_value: start, end: start + count };
        blocks.iter().try_for_each(|&block| self.block(block, &mut scope))?;
        if scope.next_value < scope.end {
            return Err(self.r.cursor.error("this region defines fewer values than it announced"));
        }
        self.values.truncate(start);
        Ok(())
    }

    fn block(&mut self, block: Block, scope: &mut Scope<'_>) -> Decoded<()> {
        let ((ops, has_arguments), version) = (self.r.cursor.flagged()?, self.r.tables.version);
        if has_arguments {
            let count = self.r.cursor.count()?;
            for _ in 0..count {
                let c = &mut self.r.cursor;
                let (ty, is_located) =
                    if version >= since::OPTIONAL_LOCATIONS { c.flagged()? } else { (c.unsigned()?, true) };
                let argument = self.ir.add_argument(block, self.r.tables.ty(c, ty)?);
                if is_located {
                    self.ir.set_argument_location(argument, self.r.location()?);
                }
                self.define(argument, scope)?;
            }
            if version >= since::USE_ORDERS && self.r.bool()? {
                self.skip_use_orders(count)?;
            }
        }
        (0..ops).try_for_each(|_| self.op(block, scope))
    }

    #[inline]
    fn define(&mut self, value: Value, scope: &mut Scope<'_>) -> Decoded<()> {
        if scope.next_value == scope.end {
            return Err(self.r.cursor.error("this region defines more values than it announced"));
        }
        if let Some(placeholder) = self.values[scope.next_value].replace(value) {
            exchange::settle(self.ir, placeholder, value);
        }
        scope.next_value += 1;
        Ok(())
    }

    #[inline]
    fn operand(&mut self, scope: &Scope<'_>) -> Decoded<Value> {
        let number = self.r.unsigned()?;
        if let &Some(value) = self.r.cursor.pick(&self.values[self.first_value..], number, "value")? {
            return Ok(value);
        }
        Ok(*self.values[self.first_value + number as usize].insert(exchange::placeholder(self.ir, scope.region)))
    }

    /// The order of a value's uses has no effect on what a pass does here.
    fn skip_use_orders(&mut self, values: usize) -> Decoded<()> {
        let c = &mut self.r.cursor;
        for _ in 0..if values > 1 { c.count()? } else { 1 } {
            if values > 1 {
                c.unsigned()?;
            }
            let (uses, _) = c.flagged()?;
            (0..uses).try_for_each(|_| c.unsigned().map(drop))?;
        }
        Ok(())
    }

    #[inline]
    fn list<T: Copy>(&mut self, is_there: bool, mut item: impl FnMut(&mut Self) -> Decoded<T>) -> Decoded<List<T>> {
        let mut items = List::new();
        for _ in 0..if is_there { self.r.cursor.count()? } else { 0 } {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn op(&mut self, block: Block, scope: &mut Scope<'_>) -> Decoded<()> {
        let (start, name, parts) = (self.r.cursor.offset(), self.r.unsigned()?, self.r.cursor.byte()?);
        let (has, location) = (|part: u8| parts & part != 0, self.r.location()?);
        let attrs = has(has::ATTRS).then(|| self.r.unsigned()).transpose()?;
        let properties = has(has::PROPERTIES).then(|| self.r.unsigned()).transpose()?;
        let (schema, fields) = self.fields(name, attrs, properties).map_err(|error| error_at(start, error))?;
        let result_types = self.list(has(has::RESULTS), |it| it.r.ty())?;
        let operands = self.list(has(has::OPERANDS), |it| it.operand(scope))?;
        let successor =
            |it: &mut Self| it.r.unsigned().and_then(|number| it.r.cursor.pick(scope.blocks, number, "block").copied());
        let successors = self.list(has(has::SUCCESSORS), successor)?;
        if has(has::USE_ORDERS) {
            self.skip_use_orders(result_types.len())?;
        }

        let Fields { inherent, discardable, sizes: [operand_segments, result_segments], properties } = fields;
        let (operands, result_types, successors) = (&operands[..], &result_types[..], &successors[..]);
        let parts = OpParts {
            operands,
            result_types,
            successors,
            inherent,
            discardable,
            operand_segments,
            result_segments,
            properties,
        };
        let op = exchange::create(self.ir, schema, InsertionPoint::End(block), location, parts);
        (0..result_types.len()).try_for_each(|place| self.define(self.ir.result(op, place), scope))?;
        if has(has::REGIONS) { self.r.tables.nested(start, || self.regions(op)) } else { Ok(()) }
    }

    fn regions(&mut self, op: Op) -> Decoded<()> {
        let (count, is_isolated) = self.r.cursor.flagged()?;
        let (first_value, mut after) = (self.first_value, None);
        if is_isolated {
            self.first_value = self.values.len();
            if self.r.tables.version >= since::NESTED_SECTIONS {
                let inside = self.r.cursor.section(section::IR)?;
                after = Some(std::mem::replace(&mut self.r.cursor, inside));
            }
        }
        for _ in 0..self.r.cursor.fits(count)? {
            let region = self.ir.add_region(op);
            self.region(region)?;
        }
        if let Some(after) = after {
            std::mem::replace(&mut self.r.cursor, after).expect_done("the regions of an op")?;
        }
        self.first_value = first_value;
        Ok(())
    }

    #[inline]
    fn fields(
        &mut self,
        name: u64,
        attrs: Option<u64>,
        properties: Option<u64>,
    ) -> Decoded<(&'static OpSchema, Fields)> {
        let (listed, tables) = (self.r.cursor.pick(self.names, name, "name of an op")?, self.r.tables);
        let kind = match &mut self.kinds[name as usize] {
            Some(kind) => kind,
            unknown => unknown.insert(Kind::of(tables, listed)?),
        };
        if attrs.or(properties).is_none() {
            return Ok((kind.schema, Fields::new(kind.schema)));
        }
        if let Some(fields) = self.fields.get(&(name, attrs, properties)) {
            return Ok((kind.schema, fields.clone()));
        }
        let mut fields = Fields::new(kind.schema);
        if let Some(number) = properties {
            let cursor = *self.r.cursor.pick(&tables.properties, number, "list of properties")?;
            tables.spend(cursor.rest().len())?;
            kind.read_properties(tables, listed, cursor, &mut fields)?;
        }
        if let Some(number) = attrs {
            let entries = DictionaryAttr::from_attr(tables.attr(&self.r.cursor, number)?);
            let entries = entries.ok_or("an op's attributes should be a dictionary")?;
            tables.spend(size_of_val(entries.entries()))?;
            let others = fields.take(kind.schema, entries, true)?;
            let upgraded = std::mem::replace(&mut fields.discardable, others);
            fields.discardable = upgraded.iter().fold(fields.discardable, |all, (name, it)| all.with(name, it.clone()));
        }
        // Most ops that have a twin have it nearby, and the others would only fill memory.
        if self.fields.len() >= 1 << 10 {
            self.fields.clear();
        }
        self.fields.insert((name, attrs, properties), fields.clone());
        Ok((kind.schema, fields))
    }
}

impl Kind {
    fn of(tables: &Tables<'_>, listed: &OpName<'_>) -> Decoded<Self> {
        let (dialect, own) = (&tables.dialects[listed.dialect], exchange::text_of(listed.name));
        let name = if own.is_empty() { dialect.name.to_string() } else { format!("{}.{own}", dialect.name) };
        tables.spend(name.len())?;
        if let Some(schema) = tables.registry.op(&name) {
            let lay_out = if tables.is_of_mlir_19 { layout::properties_in_19 } else { layout::properties };
            return Ok(Self { schema, layout: lay_out(schema, tables.version) });
        }
        match tables.registry.dialect(&dialect.name) {
            Some(known) => {
                ensure!(known.open_ops || dialect.is_old(), "the dialect `{}` has no op '{name:.200}'", known.name)
            }
            None => ensure!(
                tables.registry.allows_unregistered() && !name.is_empty(),
                "'{name:.200}' is of the dialect `{:.200}`, which is not loaded: load its definition, or allow unregistered dialects",
                dialect.name
            ),
        }
        Ok(Self { schema: OpSchema::unregistered(&name), layout: Vec::new() })
    }

    fn read_properties(
        &self,
        tables: &Tables<'_>,
        listed: &OpName<'_>,
        cursor: Cursor<'_>,
        fields: &mut Fields,
    ) -> Check {
        let (dialect, schema) = (&tables.dialects[listed.dialect], self.schema);
        let r = &mut Reader { cursor, tables, version: &dialect.version };
        let upgrading = dialect.encoding.filter(|_| dialect.is_old() && listed.was_registered);
        if let Some(old) = upgrading.map(|encoding| encoding.read_old_properties(schema.name, r)).transpose()?.flatten()
        {
            fields.discardable = fields.take(schema, old, false)?;
        } else if !listed.was_registered {
            fields.take_properties(schema, r.attr()?)?;
        } else if schema.registered {
            r.cursor = cursor;
            let other_definition = |error: Diagnostic| {
                error.note(None, format!("the file may have been written with another definition of '{}'", schema.name))
            };
            let read =
                fields.read(schema, &self.layout, r).and_then(|()| r.cursor.expect_done("the properties of an op"));
            return read.map_err(other_definition);
        } else {
            bail!(
                "only the definition of '{}' says how its properties are stored: load the dialect `{}`, or print the \
                 file as text in the generic form with that dialect's own tool",
                schema.name,
                dialect.name
            );
        }
        r.cursor.expect_done("the properties of an op")
    }
}
