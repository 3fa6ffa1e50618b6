//! What `ods-bytecode` needs in order to take ops apart and put them together, with no check in between.

use rustc_hash::FxHashMap;

pub use crate::escaped::{bytes_of, text_of};
pub use crate::ir::{Inherent, OpParts};
use crate::schema::{AttrField, OpSchema};
use crate::syntax::{Parsed, Parser, Printer};
pub use crate::text::parse::{ForeignResources, ResourceGroup};
use crate::{
    Attr, Block, Diagnostic, DistinctAttr, InsertionPoint, Ir, Location, Op, Part, Region, Registry, Resource,
};
use crate::{Type, Value};

/// Builds an op that has no region yet.
#[inline]
pub fn create(
    ir: &mut Ir,
    schema: &'static OpSchema,
    at: InsertionPoint,
    location: Location,
    parts: OpParts<'_>,
) -> Op {
    ir.create(schema, at, location, parts)
}

/// A value that stands for one that is defined later.
pub fn placeholder(ir: &mut Ir, near: Region) -> Value {
    ir.placeholder(near, Type::NONE)
}

/// Hands the uses of a placeholder to the value that it stood for.
pub fn settle(ir: &mut Ir, placeholder: Value, value: Value) {
    ir.replace_all_uses(placeholder, value);
    ir.drop_placeholder(placeholder);
}

/// The sizes of the op's operand fields and of its result fields, where it stores them.
pub fn segments(ir: &Ir, op: Op) -> [Option<&[u32]>; 2] {
    [ir.operand_segments(op), ir.result_segments(op)]
}

/// What a field's entry in a dictionary stands for.
pub fn value_of_entry(field: &AttrField, entry: Attr) -> Option<Attr> {
    field.value_of_entry(entry)
}

/// The entry that a field has in a dictionary.
pub fn entry(field: &AttrField, value: Option<Attr>) -> Option<Attr> {
    field.entry(value)
}

/// The one op in the `block` of `wrapper` if that is a module, and otherwise the wrapper.
pub fn unwrap_module(ir: &mut Ir, wrapper: Op, block: Block) -> Op {
    ir.unwrap_module(wrapper, block)
}

/// The resources of a file that no attribute holds.
pub fn foreign_resources(ir: &Ir, module: Op) -> Option<&ForeignResources> {
    ir.foreign_resources.get(module)
}

/// Keeps them with the module.
pub fn keep_foreign_resources(ir: &mut Ir, module: Op, resources: ForeignResources) {
    if !resources.is_empty() {
        ir.foreign_resources.insert(module, resources);
    }
}

/// The text of one type or attribute, in which identities have these numbers and resources these keys.
pub fn print(
    part: Part<'_>,
    numbers: &[(DistinctAttr, u64)],
    keys: &[(Resource, String)],
) -> Result<String, Diagnostic> {
    let mut p = Printer::new();
    match part {
        Part::Type(ty) => p.ty(ty),
        Part::Attr(attr) => p.attr(attr),
        Part::Location(location) => p.location(location),
    }
    p.finish_numbered(numbers, keys)
}

/// Reads one type or attribute, in which numbers stand for these identities and keys for these resources.
pub fn parse<'s, T>(
    text: &'s str,
    registry: &'s Registry,
    numbers: Vec<(u64, DistinctAttr)>,
    resources: &mut FxHashMap<Box<str>, Resource>,
    parse: fn(&mut Parser<'s>) -> Parsed<T>,
) -> Parsed<T> {
    let mut p = Parser::new(text, registry);
    p.swap_names(numbers, resources);
    let value = parse(&mut p).and_then(|value| p.expect_end().map(|()| value));
    p.swap_names(Vec::new(), resources);
    value
}

/// The words in the text of an unregistered type or attribute, which may name resources.
pub fn words(text: &str) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    crate::text::mentions::words(text)
}
