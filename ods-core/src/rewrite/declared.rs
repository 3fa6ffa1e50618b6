//! Type conversion for the ops whose definitions say which values they only hand on.

use super::{Conversion, TypeConverter};
use crate::schema::{DialectSchema, FieldRef, OpSchema, Traits};
use crate::{Attr, Builder, InsertionPoint, Ir, List, Op, Rewrite, Values, ensure};

/// The parts of an op that change their types, while the op stays.
#[derive(Default)]
struct Passing {
    /// Places among its operands.
    operands: List<usize>,
    /// Results, and arguments of its blocks and of its successors.
    values: Values,
    /// The attribute field that holds the type of a function or a global.
    type_attr: Option<usize>,
}

impl Conversion {
    /// Converts the types that the ops of a dialect hand on, as far as their definitions say so: functions, calls,
    /// globals and the ops that refer to them, ops with a `flow`, their terminators, and branches.
    ///
    /// Conditions, bounds and induction variables keep their types. A global whose initial value would have to change
    /// needs a pattern of your own.
    pub fn convert_declared(&mut self, dialect: &'static DialectSchema) -> &mut Self {
        for &schema in dialect.ops.iter().filter(|schema| hands_values_on(schema)) {
            self.convert_parts(schema, declared_parts);
        }
        self
    }

    /// As [`convert_in_place`](Self::convert_in_place), for an op that may have no Rust type.
    pub fn convert_schema_in_place(&mut self, schema: &'static OpSchema) -> &mut Self {
        self.convert_parts(schema, all_parts);
        self
    }

    fn convert_parts(&mut self, schema: &'static OpSchema, parts: fn(&Ir, Op) -> Passing) {
        let (for_test, types) = (self.types().clone(), self.types().clone());
        self.in_place_legal_if(schema, move |op, ir| parts(ir, op).is_kept(ir, op, &for_test));
        self.add_for_schema(schema, "convert in place", move |op, b| parts(b, op).convert(b, op, &types));
    }
}

fn hands_values_on(schema: &OpSchema) -> bool {
    let idioms = schema.idioms;
    let has_role =
        idioms.function.is_some() || idioms.call.is_some() || idioms.global.is_some() || idioms.global_ref.is_some();
    has_role
        || !idioms.flow.is_empty()
        || idioms.hands_on.is_some()
        || schema.has(Traits::RETURN_LIKE)
        || schema.successors.iter().any(|successor| successor.args.is_some())
}

/// The arguments of the op's blocks, from the block at `first` of each region on.
fn block_arguments(ir: &Ir, op: Op, first: usize) -> impl Iterator<Item = crate::Value> {
    let blocks = ir.regions(op).into_iter().flat_map(move |region| ir.blocks(region).skip(first));
    blocks.flat_map(|block| ir.arguments(block))
}

fn declared_parts(ir: &Ir, op: Op) -> Passing {
    let (schema, mut parts) = (ir.schema(op), Passing::default());
    let idioms = schema.idioms;
    if let Some(function) = &idioms.function {
        parts.type_attr = Some(function.ty);
        parts.values.extend(block_arguments(ir, op, 0));
    }
    if let Some(call) = &idioms.call {
        parts.operands.extend(ir.operand_field_range(op, call.args));
        parts.values.extend(ir.results(op));
    }
    if let Some(global) = &idioms.global {
        parts.type_attr = Some(global.ty);
    }
    match idioms.global_ref.as_ref().map(|reference| reference.value) {
        Some(FieldRef::Operand(field)) => parts.operands.extend(ir.operand_field_range(op, field)),
        Some(FieldRef::Result(field)) => parts.values.extend(ir.result_field(op, field)),
        _ => {}
    }
    if !idioms.flow.is_empty() {
        parts.values.extend(block_arguments(ir, op, 1));
    }
    for transfer in ir.transfers(op) {
        let Some(receivers) = transfer.receivers else { continue };
        parts.values.extend(receivers);
        if transfer.from == op {
            parts.operands.extend(transfer.operands);
        }
    }
    parts.operands.extend(ir.handed_on(op).into_iter().flatten());
    for (place, successor) in schema.successors.iter().enumerate() {
        let Some(args) = successor.args else { continue };
        parts.operands.extend(ir.operand_field_range(op, args));
        parts.values.extend(ir.successor_field(op, place).into_iter().flat_map(|block| ir.arguments(block)));
    }
    parts
}

/// All but the values in mixed lists, which are sizes and positions.
fn all_parts(ir: &Ir, op: Op) -> Passing {
    let mixed = ir.schema(op).operands.iter().enumerate().filter(|(_, field)| field.statics.is_some());
    let mixed: List<_> = mixed.map(|(field, _)| ir.operand_field_range(op, field)).collect();
    let of_successors = ir.successors(op).into_iter().flat_map(|block| ir.arguments(block));
    Passing {
        operands: (0..ir.operand_count(op)).filter(|place| !mixed.iter().any(|list| list.contains(place))).collect(),
        values: block_arguments(ir, op, 0).chain(of_successors).chain(ir.results(op)).collect(),
        type_attr: None,
    }
}

impl Passing {
    fn is_kept(&self, ir: &Ir, op: Op, types: &TypeConverter) -> bool {
        let values = self.operands.iter().map(|&place| ir.operand(op, place)).chain(self.values.iter().copied());
        let held = self.type_attr.and_then(|field| ir.attr_type(op, field));
        values.map(|value| ir.type_of(value)).chain(held).all(|ty| types.keeps(ty))
    }

    fn convert(&self, b: &mut Builder<'_>, op: Op, types: &TypeConverter) -> Rewrite {
        let initial = b.schema(op).idioms.global.as_ref().and_then(|global| b.inherent(op, global.value?)?.ty());
        ensure!(initial.is_none_or(|ty| types.keeps(ty)), "its initial value would have to be converted too");
        if let Some((field, ty)) = self.type_attr.and_then(|field| Some((field, b.attr_type(op, field)?))) {
            b.set_attr_field(op, field, Some(Attr::Type(types.convert(ty))));
        }
        // Several edges may share a value, and a type that was converted must not be converted again.
        let mut places = self.operands.to_vec();
        places.sort_unstable();
        places.dedup();
        for place in places {
            let converted = b.with_point(InsertionPoint::Before(op), |b| types.value(b, b.operand(op, place)));
            b.set_operand(op, place, converted);
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let values: Values = self.values.iter().copied().filter(|&value| seen.insert(value)).collect();
        // Each cast goes right after the definitions, so the last is built first.
        for &value in values.iter().rev() {
            let point = match b.definition(value) {
                crate::Definition::Result { op, .. } => InsertionPoint::After(op),
                crate::Definition::Argument { block, .. } => InsertionPoint::Start(block),
            };
            b.with_point(point, |b| types.retype(b, value));
        }
        Ok(())
    }
}
