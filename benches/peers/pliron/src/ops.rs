//! pliron has no `arith` or `scf`. These ops stand for theirs, with the checks that pliron's interfaces offer.

use pliron::basic_block::BasicBlock;
use pliron::builtin::attributes::IntegerAttr;
use pliron::builtin::op_interfaces::{
    IsTerminatorInterface, NOpdsInterface, NRegionsInterface, OneResultInterface, SameOperandsAndResultType,
    SameOperandsType, SameResultsType, SingleBlockRegionInterface,
};
use pliron::builtin::ops::FuncOp;
use pliron::builtin::types::{FunctionType, IntegerType, Signedness};
use pliron::context::{Context, Ptr};
use pliron::derive::pliron_op;
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::r#type::{TypeHandle, TypedHandle};
use pliron::utils::apint::{APInt, bw};
use pliron::value::Value;

macro_rules! binary {
    ($($rust:ident $name:literal),*) => {$(
        #[pliron_op(
            name = $name,
            format = "$0 `, ` $1 ` : ` type($0)",
            interfaces = [NOpdsInterface<2>, OneResultInterface, SameOperandsType, SameResultsType, SameOperandsAndResultType],
            verifier = "succ",
        )]
        pub struct $rust;
    )*};
}
binary!(Add "arith.addi", Mul "arith.muli", Xor "arith.xori", Sub "arith.subi");

#[pliron_op(
    name = "arith.constant",
    format = "attr($number, $IntegerAttr) ` : ` type($0)",
    interfaces = [NOpdsInterface<0>, OneResultInterface],
    attributes = (number: IntegerAttr),
    verifier = "succ",
)]
pub struct Constant;

#[pliron_op(
    name = "arith.slt",
    format = "$0 `, ` $1 ` : ` type($0)",
    interfaces = [NOpdsInterface<2>, OneResultInterface, SameOperandsType],
    verifier = "succ",
)]
pub struct Less;

#[pliron_op(
    name = "scf.for",
    format = "$0 ` to ` $1 ` step ` $2 ` with ` $3 ` : ` type($0) ` ` region($0)",
    interfaces = [NOpdsInterface<4>, OneResultInterface, NRegionsInterface<1>, SingleBlockRegionInterface],
    verifier = "succ",
)]
pub struct For;

#[pliron_op(
    name = "scf.if",
    format = "$0 ` : ` type($0) ` ` region($0) ` else ` region($1)",
    interfaces = [NOpdsInterface<1>, OneResultInterface, NRegionsInterface<2>, SingleBlockRegionInterface],
    verifier = "succ",
)]
pub struct If;

#[pliron_op(name = "scf.yield", format = "$0", interfaces = [NOpdsInterface<1>, IsTerminatorInterface], verifier = "succ")]
pub struct Yield;

/// Appends ops to a block.
pub struct Builder<'a> {
    block: Ptr<BasicBlock>,
    ctx: &'a mut Context,
    i1: TypeHandle,
    i32: TypedHandle<IntegerType>,
    i64: TypedHandle<IntegerType>,
}

impl<'a> Builder<'a> {
    pub fn new(block: Ptr<BasicBlock>, ctx: &'a mut Context) -> Self {
        let [i1, i32, i64] = [1, 32, 64].map(|width| IntegerType::get(ctx, width, Signedness::Signless));
        Builder { block, ctx, i1: i1.into(), i32, i64 }
    }

    pub fn chain(&mut self, length: usize) {
        self.function("chain".into(), vec![self.i32.into(); 3], |b, arguments| {
            let (x, y) = (arguments[1], arguments[2]);
            (0..length).fold(arguments[0], |last, index| match index % 4 {
                0 => b.binary::<Add>(last, x),
                1 => b.binary::<Mul>(last, y),
                2 => b.binary::<Xor>(last, x),
                _ => b.binary::<Sub>(last, y),
            })
        });
    }

    pub fn small_function(&mut self, index: usize) {
        let (i32, i64) = (self.i32.into(), self.i64.into());
        self.function(format!("f{index}"), vec![i32, i32, i64], |b, arguments| {
            let (x, y, count) = (arguments[0], arguments[1], arguments[2]);
            let (zero, one) = (b.constant(b.i64, 0, 64), b.constant(b.i64, 1, 64));
            let limit = b.constant(b.i32, index as i64 + 2, 32);
            let (for_loop, last) = b.op::<For>(i32, vec![zero, count, one, x]);
            b.region(for_loop, vec![i64, i32], |b, carried| {
                let product = b.binary::<Mul>(carried[1], y);
                let (_, is_small) = b.op::<Less>(b.i1, vec![product, limit]);
                let (conditional, chosen) = b.op::<If>(i32, vec![is_small]);
                b.region(conditional, vec![], |b, _| b.binary::<Add>(product, limit));
                b.region(conditional, vec![], |b, _| b.binary::<Xor>(product, y));
                chosen
            });
            let scaled = b.binary::<Mul>(last, y);
            b.binary::<Sub>(scaled, x)
        });
    }

    fn function(&mut self, name: String, inputs: Vec<TypeHandle>, body: impl FnOnce(&mut Self, &[Value]) -> Value) {
        let ty = FunctionType::get(self.ctx, inputs, vec![self.i32.into()]);
        let function = FuncOp::new(self.ctx, name.try_into().expect("the name is an identifier"), ty);
        function.get_operation().insert_at_back(self.block, self.ctx);
        self.fill(function.get_entry_block(self.ctx), body);
    }

    fn region(&mut self, op: Ptr<Operation>, inputs: Vec<TypeHandle>, body: impl FnOnce(&mut Self, &[Value]) -> Value) {
        let (region, block) = (Operation::add_region(op, self.ctx), BasicBlock::new(self.ctx, None, inputs));
        block.insert_at_back(region, self.ctx);
        self.fill(block, body);
    }

    fn fill(&mut self, block: Ptr<BasicBlock>, body: impl FnOnce(&mut Self, &[Value]) -> Value) {
        let outer = std::mem::replace(&mut self.block, block);
        let arguments: Vec<_> = block.deref(self.ctx).arguments().collect();
        let result = body(self, &arguments);
        Operation::new(self.ctx, Yield::get_concrete_op_info(), vec![], vec![result], vec![], 0)
            .insert_at_back(block, self.ctx);
        self.block = outer;
    }

    fn constant(&mut self, ty: TypedHandle<IntegerType>, value: i64, width: usize) -> Value {
        let (op, result) = self.op::<Constant>(ty.into(), vec![]);
        Constant { op }.set_attr_number(self.ctx, IntegerAttr::new(ty, APInt::from_i64(value, bw(width))));
        result
    }

    fn binary<O: Op>(&mut self, lhs: Value, rhs: Value) -> Value {
        self.op::<O>(self.i32.into(), vec![lhs, rhs]).1
    }

    fn op<O: Op>(&mut self, result: TypeHandle, operands: Vec<Value>) -> (Ptr<Operation>, Value) {
        let op = Operation::new(self.ctx, O::get_concrete_op_info(), vec![result], operands, vec![], 0);
        op.insert_at_back(self.block, self.ctx);
        let result = op.deref(self.ctx).get_result(0);
        (op, result)
    }
}
