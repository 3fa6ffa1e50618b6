//! The methods that change an [`Ir`], once more on [`Builder`].
//!
//! Through `DerefMut`, `b.set_type(x, b.type_of(y))` would borrow `b` mutably before its arguments are read. Rust only
//! puts that borrow off for a method of the type itself.

use super::{Block, BlockPoint, Builder, InsertionPoint, Ir, Mapping, Op, Region, Use, Value};
use crate::{
    Attr, Diagnostics, DictionaryAttr, List, Location, MixedList, ParseOptions, Registry, Type, Types, Values,
};

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $ty:ty),*) $(-> $result:ty)?;)*) => {$(
        #[doc = concat!("Does [`Ir::", stringify!($name), "`].")]
        #[inline]
        #[track_caller]
        pub fn $name(&mut self, $($argument: $ty),*) $(-> $result)? {
            Ir::$name(self, $($argument),*)
        }
    )*};
}

/// # Changing the IR
///
/// Their arguments may read from the builder, as in `b.replace_all_uses(op, op.lhs(b))`.
impl Builder<'_> {
    forward! {
        fn add_region(op: impl Into<Op>) -> Region;
        fn add_block(point: impl Into<BlockPoint>, types: impl Into<Types>) -> Block;
        fn add_argument(block: Block, ty: Type) -> Value;
        fn insert_argument(block: Block, index: usize, ty: Type) -> Value;
        fn set_attr(op: impl Into<Op>, name: &str, attr: impl Into<Attr>);
        fn remove_attr(op: impl Into<Op>, name: &str) -> Option<Attr>;
        fn set_discardable_attrs(op: impl Into<Op>, attrs: DictionaryAttr);
        fn add_discardable_attrs(op: impl Into<Op>, attrs: &DictionaryAttr);
        fn inherit_attrs(heir: impl Into<Op>, op: impl Into<Op>);
        fn set_location(op: impl Into<Op>, location: Location);
        fn set_argument_location(value: Value, location: Location);
        fn set_type(value: impl Into<Value>, ty: Type);
        fn set_operand(op: impl Into<Op>, index: usize, value: impl Into<Value>);
        fn replace_all_uses(from: impl Into<Value>, to: impl Into<Value>);
        fn replace_uses_if(from: impl Into<Value>, to: impl Into<Value>, filter: impl FnMut(&Ir, Use) -> bool);
        fn set_successor(op: impl Into<Op>, index: usize, block: Block);
        fn replace_block_uses(from: Block, to: Block);
        fn set_operand_field(op: Op, field: usize, values: &[Value]);
        fn set_operand_field_lists(op: Op, field: usize, lists: &[Values]);
        fn set_mixed_field(op: Op, field: usize, list: &MixedList);
        fn set_attr_field(op: Op, field: usize, attr: Option<Attr>);
        fn set_successor_field(op: Op, field: usize, blocks: &[Block]);
        fn set_successor_operands(op: impl Into<Op>, index: usize, values: impl Into<Values>);
        fn move_block(block: Block, to: impl Into<BlockPoint>) -> Block;
        fn move_blocks(from: Region, to: impl Into<BlockPoint>) -> List<Block>;
        fn split_block(op: impl Into<Op>) -> Block;
        fn inline_block(block: Block, point: InsertionPoint, values: impl Into<Values>);
        fn clone_region(from: Region, to: impl Into<BlockPoint>, mapping: &mut Mapping) -> List<Block>;
        fn erase_ops(ops: &[Op]);
        fn erase_block(block: Block);
        fn erase_blocks(blocks: &[Block]);
        fn erase_argument(argument: Value);
        fn erase_arguments(arguments: &[Value]);
        fn walk_mut(op: impl Into<Op>, visit: impl FnMut(&mut Ir, Op));
        fn parse(registry: &Registry, text: &str) -> Result<Op, Diagnostics>;
        fn set_threads(threads: usize);
        fn parse_shedding(registry: &Registry, text: &mut String, options: ParseOptions<'_>) -> Result<Op, Diagnostics>;
        fn parse_with(registry: &Registry, text: &str, options: ParseOptions<'_>) -> Result<Op, Diagnostics>;
    }

    /// Does [`Ir::for_each_isolated`].
    #[track_caller]
    pub fn for_each_isolated<R: Send>(
        &mut self,
        ops: impl IntoIterator<Item = impl Into<Op>>,
        threads: usize,
        work: impl Fn(&mut Ir, Op) -> R + Sync,
    ) -> Vec<R> {
        Ir::for_each_isolated(self, ops, threads, work)
    }
}
