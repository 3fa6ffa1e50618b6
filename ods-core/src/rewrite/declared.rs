//! Type conversion for the ops whose definitions say which values they only hand on.

use super::in_place::Passing;
use super::{Conversion, TypeConverter};
use crate::schema::{DialectSchema, FieldRef, OpSchema, Source, Takes, Target, Traits};
use crate::{Ir, List, Op, OpHandle};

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

    /// These ops only hand values on, as calls, loops and branches do: they stay, and their types are converted.
    /// The values in a mixed list keep their types.
    pub fn convert_in_place<H: OpHandle>(&mut self) -> &mut Self {
        H::SCHEMAS.iter().fold(self, |conversion, schema| conversion.convert_schema_in_place(schema))
    }

    /// As [`convert_in_place`](Self::convert_in_place), for ops that first have values of their own, such as bounds
    /// and induction variables. `own` gives how many operands, and how many arguments of each block, keep their types.
    pub fn convert_in_place_after<H: OpHandle>(&mut self, own: fn(H, &Ir) -> (usize, usize)) -> &mut Self {
        for &schema in H::SCHEMAS {
            self.convert_parts(schema, move |ir, op, _| Passing::after(ir, op, own(H::__wrap(op), ir)));
        }
        self
    }

    /// As [`convert_in_place`](Self::convert_in_place), for an op that may have no Rust type.
    pub fn convert_schema_in_place(&mut self, schema: &'static OpSchema) -> &mut Self {
        self.convert_parts(schema, |ir, op, _| all_parts(ir, op));
        self
    }

    fn convert_parts(
        &mut self,
        schema: &'static OpSchema,
        parts: impl Fn(&Ir, Op, &TypeConverter) -> Passing + Copy + Send + Sync + 'static,
    ) {
        let types = self.types().clone();
        self.legality.in_place_if(schema, move |op, ir| parts(ir, op, &types).is_kept(ir, op, &types));
        let types = self.types().clone();
        self.patterns.add_for_schema(schema, "convert in place", move |op, b| {
            parts(b, op, &types).convert(b, op, &types).map(drop)
        });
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

fn declared_parts(ir: &Ir, op: Op, types: &TypeConverter) -> Passing {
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
    parts.operands.extend(ir.handed_on(op).filter(|_| !feeds_unconverted(ir, op, types)).into_iter().flatten());
    for (place, successor) in schema.successors.iter().enumerate() {
        let Some(args) = successor.args else { continue };
        parts.operands.extend(ir.operand_field_range(op, args));
        parts.values.extend(ir.successor_field(op, place).into_iter().flat_map(|block| ir.arguments(block)));
    }
    parts
}

/// Whether a terminator's values go where its parent's flow does not say, as into a reduction, and the parent still
/// has its old types. Parents are converted first, so it will keep them.
fn feeds_unconverted(ir: &Ir, terminator: Op, types: &TypeConverter) -> bool {
    let Some(parent) = ir.parent_op(terminator) else { return false };
    let flow = ir.schema(parent).idioms.flow;
    let mut targets = flow.iter().filter(|edge| matches!(edge.from, Source::Region(_))).flat_map(|edge| edge.to);
    !flow.is_empty()
        && targets
            .all(|target| matches!(target, Target::Region(_, Takes::Nothing) | Target::Results(_, Takes::Nothing)))
        && !ir.result_types(parent).into_iter().all(|ty| types.keeps(ty))
}

/// All but the values in mixed lists, which are sizes and positions.
fn all_parts(ir: &Ir, op: Op) -> Passing {
    let mixed = ir.schema(op).operands.iter().enumerate().filter(|(_, field)| field.statics.is_some());
    let mixed: List<_> = mixed.map(|(field, _)| ir.operand_field_range(op, field)).collect();
    let mut parts = Passing::after(ir, op, (0, 0));
    parts.operands.retain(|place| !mixed.iter().any(|list| list.contains(place)));
    parts
}
