//! Writing bytecode.

mod attrs;
mod buffer;
mod fields;
mod ops;
mod resources;
mod tables;
mod types;
mod writer;

use std::io::Write;

use ods_core::exchange::{self, ForeignResources};
use ods_core::prelude::*;
use ods_core::schema::OpSchema;

use crate::Bytecode;
use crate::format::{MAGIC, PRODUCER, section, since};
use buffer::Buffer;
use ops::OpWriter;
use tables::Tables;
pub use writer::Writer;

pub(crate) fn file(codec: &Bytecode, ir: &Ir, op: Op, file: impl Write) -> Check {
    let (mut tables, none) = (Tables::new(codec), ForeignResources::default());
    let foreign = exchange::foreign_resources(ir, op).unwrap_or(&none);
    // Text that cannot be rewritten names these, so they have the first choice of keys.
    for resource in &foreign.builtin {
        tables.resources.entry(resource);
    }
    let OpWriter { out: ops, names, properties: mut property_data, property_numbers, .. } =
        OpWriter::write(ir, op, &mut tables)?;
    if let Some(failure) = tables.failure.take() {
        return Err(failure.or_at(ir.location(op)));
    }
    let mut properties = Buffer::default();
    properties.count(property_numbers.len());
    properties.append(&mut property_data);
    let resources = resources::Sections::new(&mut tables, foreign)?;
    let (dialects, entry_sizes) = (dialects(&mut tables, &names.items), entry_sizes(&tables));
    tables.attrs.data.append(&mut tables.types.data);

    // Sizes come before their data, so that a reader need not copy that.
    let sections = [
        (section::DIALECTS, &dialects),
        (section::ENTRY_SIZES, &entry_sizes),
        (section::ENTRIES, &tables.attrs.data),
        (section::IR, &ops),
        (section::RESOURCE_SIZES, &resources.sizes),
        (section::RESOURCES, &resources.data),
        (section::STRINGS, &strings(&tables)),
        (section::PROPERTIES, &properties),
    ];
    write_sections(&sections, resources.alignment, file)
        .map_err(|error| format!("cannot write the bytecode: {error}").into())
}

fn write_sections(sections: &[(u8, &Buffer)], alignment: u64, file: impl Write) -> std::io::Result<()> {
    let (mut file, mut head, mut offset) = (std::io::BufWriter::new(file), Buffer::default(), 0);
    head.bytes.extend(MAGIC);
    head.unsigned(since::LATEST);
    head.bytes.extend(format!("{PRODUCER}{}\0", env!("CARGO_PKG_VERSION")).bytes());
    for &(kind, data) in sections {
        let is_aligned = kind == section::RESOURCES && alignment > 1;
        head.byte(if is_aligned { kind | section::IS_ALIGNED } else { kind });
        head.unsigned(data.len());
        if is_aligned {
            head.unsigned(alignment);
            resources::pad(&mut head, offset, alignment);
        }
        head.write_to(&mut file)?;
        data.write_to(&mut file)?;
        offset += head.len() + data.len();
        head.clear();
    }
    file.flush()
}

/// Writes items in runs of one dialect.
fn in_groups(out: &mut Buffer, items: &[(u64, u64)]) {
    for group in items.chunk_by(|a, b| a.0 == b.0) {
        out.unsigned(group[0].0);
        out.count(group.len());
        group.iter().for_each(|item| out.unsigned(item.1));
    }
}

fn dialects(tables: &mut Tables<'_>, ops: &[(&'static OpSchema, bool)]) -> Buffer {
    let numbered = |&(schema, is_laid_out): &(&'static OpSchema, bool)| {
        // A name that ends at its first dot would lose the dot.
        let (dialect, own) = schema.name.split_once('.').filter(|it| !it.1.is_empty()).unwrap_or((schema.name, ""));
        (tables.dialects.number(dialect), tables.name(own) << 1 | u64::from(is_laid_out))
    };
    let (ops, mut out): (Vec<_>, _) = (ops.iter().map(numbered).collect(), Buffer::default());
    out.count(tables.dialects.items.len());
    for dialect in tables.dialects.items.clone() {
        let version = tables.codec.encoding_of(dialect).map_or(&[][..], |encoding| encoding.version());
        out.flagged(tables.name(dialect), !version.is_empty());
        if !version.is_empty() {
            let start = out.begin_section(section::DIALECT_VERSION);
            version.iter().for_each(|&number| out.unsigned(number));
            out.end_section(start);
        }
    }
    out.count(ops.len());
    in_groups(&mut out, &ops);
    out
}

fn entry_sizes(tables: &Tables<'_>) -> Buffer {
    let (mut out, lists) = (Buffer::default(), [&tables.attrs.sizes, &tables.types.sizes]);
    lists.iter().for_each(|list| out.count(list.len()));
    lists.iter().for_each(|list| in_groups(&mut out, list));
    out
}

fn strings(tables: &Tables<'_>) -> Buffer {
    let (mut out, strings) = (Buffer::default(), &tables.strings.items);
    out.count(strings.len());
    strings.iter().rev().for_each(|string| out.count(string.bytes().len() + 1));
    out.bytes.extend(strings.iter().flat_map(|string| string.bytes().iter().chain(&[0])));
    out
}
