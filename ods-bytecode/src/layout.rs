//! The order of an op's properties, as `mlir-tblgen` lays them out: attributes by name, then native properties as they
//! are declared, then the sizes of the operands' and the results' fields.

use ods_core::schema::{OpSchema, Sizing, ValueField};
use ods_core::syntax::{OPERAND_SEGMENT_SIZES, RESULT_SEGMENT_SIZES};

use crate::format::since;

#[derive(Clone, Copy)]
pub(crate) enum Property {
    Attr(usize),
    Native(usize),
    Sizes(Side),
    /// In version 5, the sizes are an attribute among the others.
    SizesAttr(Side),
}

#[derive(Clone, Copy)]
pub(crate) enum Side {
    Operands,
    Results,
}

impl Side {
    /// The sides whose sizes the op stores.
    pub fn stored(schema: &OpSchema) -> impl Iterator<Item = Side> + use<> {
        let sides = [(Side::Operands, schema.operand_sizing), (Side::Results, schema.result_sizing)];
        sides.into_iter().filter(|&(_, sizing)| sizing == Sizing::Segments).map(|(side, _)| side)
    }

    pub fn fields(self, schema: &OpSchema) -> &'static [ValueField] {
        [schema.operands, schema.results][self as usize]
    }

    pub fn name(self) -> &'static str {
        [OPERAND_SEGMENT_SIZES, RESULT_SEGMENT_SIZES][self as usize]
    }

    /// The name that MLIR gave the attribute before its version 17.
    pub fn earlier_name(self) -> &'static str {
        ["operand_segment_sizes", "result_segment_sizes"][self as usize]
    }
}

pub(crate) fn properties(schema: &OpSchema, version: u64) -> Vec<Property> {
    let is_packed = version >= since::PACKED_SEGMENTS;
    let fields = || schema.attrs.iter().enumerate();
    let attrs = fields().filter(|(_, field)| !field.property).map(|(place, field)| (field.name, Property::Attr(place)));
    let sizes = Side::stored(schema).filter(|_| !is_packed).map(|side| (side.name(), Property::SizesAttr(side)));
    let mut named: Vec<_> = attrs.chain(sizes).collect();
    named.sort_by_key(|&(name, _)| name);
    let natives = fields().filter(|(_, field)| field.property).map(|(place, _)| Property::Native(place));
    let packed = Side::stored(schema).filter(|_| is_packed).map(Property::Sizes);
    named.into_iter().map(|(_, property)| property).chain(natives).chain(packed).collect()
}

/// The optional attributes that upstream ops have gained since MLIR 19. Its files have no place for them, and only
/// their producer tells.
const GAINED_SINCE_19: &[(&str, &str)] = &[
    ("func.func", "no_inline"),
    ("func.call", "arg_attrs no_inline res_attrs"),
    ("cf.cond_br", "branch_weights"),
    ("memref.load memref.store vector.load vector.store", "alignment"),
    ("linalg.matmul", "indexing_maps"),
    ("linalg.batch_matmul linalg.batch_reduce_matmul", "cast indexing_maps"),
    ("tosa.argmax tosa.max_pool2d tosa.reduce_max tosa.reduce_min", "nan_mode"),
];

/// As [`properties`], in a file of MLIR 19.
pub(crate) fn properties_in_19(schema: &OpSchema, version: u64) -> Vec<Property> {
    let has = |words: &str, word: &str| words.split(' ').any(|it| it == word);
    let gained = GAINED_SINCE_19.iter().find(|(ops, _)| has(ops, schema.name)).map_or("", |(_, attrs)| attrs);
    let mut all = properties(schema, version);
    all.retain(|property| !matches!(*property, Property::Attr(place) if has(gained, schema.attrs[place].name)));
    all
}
