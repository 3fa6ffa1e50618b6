//! The bodies of generated getters, setters and builders.
//!
//! rustc checks each generated function of each op, used or not. So such a body is one call of a free function here:
//! that has no method to look up, no conversion to infer and no temporary to drop.

#![allow(missing_docs)]

use super::fields;
use crate::schema::OpSchema;
use crate::{
    AttrValue, Block, Builder, IntoOptional, Ir, List, MixedList, Op, OpState, Region, Type, Types, Value, Values,
};

macro_rules! getters {
    (|$ir:ident, $op:ident, $field:ident| $($name:ident $(<$generic:ident>)? -> $ty:ty = $body:expr;)*) => {$(
        #[inline]
        #[track_caller]
        pub fn $name $(<$generic: AttrValue>)? ($ir: &Ir, $op: Op, $field: usize) -> $ty {
            $body
        }
    )*};
}

getters! {
    |ir, op, field|
    operand -> Value = ir.operand(op, ir.operand_field_range(op, field).start);
    optional_operand -> Option<Value> = ir.operand_field_range(op, field).next().map(|at| ir.operand(op, at));
    operand_list -> Values = ir.operand_field(op, field);
    operand_lists -> Vec<Values> = ir.operand_field_lists(op, field);
    mixed -> MixedList = ir.mixed_field(op, field);
    result -> Value = ir.result(op, ir.result_field_range(op, field).start);
    optional_result -> Option<Value> = ir.result_field_range(op, field).next().map(|at| ir.result(op, at));
    result_list -> Values = ir.result_field(op, field);
    attr<T> -> T = ir.attr_field_value(op, field);
    optional_attr<T> -> Option<T> = ir.inherent(op, field).is_some().then(|| ir.attr_field_value(op, field));
    region -> Region = ir.region(op, field);
    region_list -> List<Region> = ir.region_field(op, field);
    successor -> Block = ir.successors(op)[field];
    successor_list -> List<Block> = ir.successor_field(op, field);
}

/// For each kind of field, the function that gives it to a builder, and any that sets it on an op. Each hands the
/// converted value to the function after its `=`.
macro_rules! changers {
    ($(
        |$value:ident: $ty:ty| $converted:expr
            => $give:ident $(<$given:ident>)? = $store:path $(, $set:ident $(<$changed:ident>)? = $change:path)?;
    )*) => {$(
        #[inline]
        pub fn $give $(<$given: AttrValue>)? (state: &mut OpState<'_>, field: usize, $value: $ty) {
            $store(state, field, $converted);
        }

        $(
            #[inline]
            #[track_caller]
            pub fn $set $(<$changed: AttrValue>)? (ir: &mut impl AsMut<Ir>, op: Op, field: usize, $value: $ty) {
                $change(ir.as_mut(), op, field, $converted);
            }
        )?
    )*};
}

changers! {
    |value: impl Into<Value>| &[value.into()]
        => give_operand = OpState::set_operands, set_operand = Ir::set_operand_field;
    |value: impl IntoOptional<Value>| value.into_optional().as_slice()
        => give_optional_operand = OpState::set_operands, set_optional_operand = Ir::set_operand_field;
    |values: impl Into<Values>| &values.into()
        => give_operand_list = OpState::set_operands, set_operand_list = Ir::set_operand_field;
    |lists: impl IntoIterator<Item = impl Into<Values>>| &Vec::from_iter(lists.into_iter().map(Into::into))
        => give_operand_lists = OpState::set_operand_lists, set_operand_lists = Ir::set_operand_field_lists;
    |list: impl Into<MixedList>| &list.into()
        => give_mixed = OpState::set_mixed, set_mixed = Ir::set_mixed_field;
    |ty: impl Into<Type>| &[ty.into()]
        => give_result = OpState::set_result_types;
    |ty: impl IntoOptional<Type>| ty.into_optional().as_slice()
        => give_optional_result = OpState::set_result_types;
    |types: impl Into<Types>| &types.into()
        => give_result_list = OpState::set_result_types;
    |value: T| Some(value)
        => give_attr<T> = OpState::set_attr_value, set_attr<T> = store_attr;
    |value: impl Into<T>| Some::<T>(value.into())
        => give_converted_attr<T> = OpState::set_attr_value, set_converted_attr<T> = store_attr;
    |value: impl IntoOptional<T>| value.into_optional()
        => give_optional_attr<T> = OpState::set_attr_value::<T>, set_optional_attr<T> = store_attr::<T>;
    |block: impl Into<Block>| &[block.into()]
        => give_successor = OpState::set_successors, set_successor = Ir::set_successor_field;
    |blocks: impl Into<List<Block>>| &blocks.into()
        => give_successor_list = OpState::set_successors, set_successor_list = Ir::set_successor_field;
}

#[track_caller]
fn store_attr<T: AttrValue>(ir: &mut Ir, op: Op, field: usize, value: Option<T>) {
    let attr = value.and_then(|value| fields::encode(&ir.schema(op).attrs[field], value));
    ir.set_attr_field(op, field, attr);
}

#[inline]
#[track_caller]
pub fn remove_attr(ir: &mut impl AsMut<Ir>, op: Op, field: usize) {
    ir.as_mut().set_attr_field(op, field, None);
}

/// The place of an attribute that the ops of a family have at different places.
#[track_caller]
pub fn attr_place(ir: &Ir, op: Op, name: &str) -> usize {
    ir.schema(op).attr_index(name).expect("each op of the family has this attribute")
}

#[inline]
pub fn give_body<'a>(
    state: &mut OpState<'a>,
    field: usize,
    arguments: impl Into<Types>,
    fill: impl FnOnce(&mut Builder<'_>, &[Value]) + 'a,
) {
    state.set_body(field, arguments, fill);
}

#[inline]
pub fn start<'a>(schema: &'static OpSchema) -> OpState<'a> {
    OpState::new(schema)
}

#[inline]
#[track_caller]
pub fn build_op(state: OpState<'_>, b: &mut Builder<'_>) -> Op {
    state.build(b)
}

/// Builds an op that has one result, and gives that.
#[inline]
#[track_caller]
pub fn build_value(state: OpState<'_>, b: &mut Builder<'_>) -> Value {
    state.build(b).first_result()
}

#[inline]
pub fn to_vec<T: Copy>(list: List<T>) -> Vec<T> {
    list.into()
}

pub fn to_vecs(lists: Vec<Values>) -> Vec<Vec<Value>> {
    lists.into_iter().map(Vec::from).collect()
}

#[inline]
pub fn is_same_op(a: Op, b: Op) -> bool {
    a == b
}

#[inline]
pub fn hash_op(op: Op, hasher: &mut impl std::hash::Hasher) {
    std::hash::Hash::hash(&op, hasher);
}

pub fn debug_handle(f: &mut std::fmt::Formatter<'_>, name: &str, op: Op) -> std::fmt::Result {
    f.debug_tuple(name).field(&op).finish()
}

pub fn debug_builder(f: &mut std::fmt::Formatter<'_>, name: &str, state: &OpState<'_>) -> std::fmt::Result {
    f.debug_tuple(name).field(state).finish()
}
