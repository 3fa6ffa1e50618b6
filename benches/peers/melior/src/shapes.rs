//! The three shapes, made with Melior's builders, or with `OperationBuilder` where it has none.

use melior::Context;
use melior::dialect::{arith, func, scf};
use melior::ir::attribute::{DenseElementsAttribute, IntegerAttribute, StringAttribute, TypeAttribute};
use melior::ir::operation::OperationBuilder;
use melior::ir::r#type::{FunctionType, IntegerType, RankedTensorType};
use melior::ir::{Block, BlockLike, Identifier, Location, Operation, Region, RegionLike, Type, Value};

type Terminator<'c> = fn(&[Value<'c, '_>], Location<'c>) -> Operation<'c>;

pub struct Shapes<'c> {
    context: &'c Context,
    at: Location<'c>,
    i32: Type<'c>,
    index: Type<'c>,
}

impl<'c> Shapes<'c> {
    pub fn new(context: &'c Context) -> Self {
        let (i32, index) = (IntegerType::new(context, 32).into(), Type::index(context));
        Shapes { context, at: Location::unknown(context), i32, index }
    }

    pub fn chain(&self, module: &Block<'c>, length: usize) {
        self.function(module, "chain", &[self.i32; 3], |block| {
            let [first, x, y] = arguments(block);
            (0..length).fold(first, |last, index| match index % 4 {
                0 => append(block, arith::addi(last, x, self.at)),
                1 => append(block, arith::muli(last, y, self.at)),
                2 => append(block, arith::xori(last, x, self.at)),
                _ => append(block, arith::subi(last, y, self.at)),
            })
        });
    }

    pub fn small_function(&self, module: &Block<'c>, index: usize) {
        let Shapes { context, at, i32, .. } = *self;
        self.function(module, &format!("f{index}"), &[i32, i32, self.index], |block| {
            let [x, y, count] = arguments(block);
            let constant =
                |ty, value| append(block, arith::constant(context, IntegerAttribute::new(ty, value).into(), at));
            let (zero, one, limit) =
                (constant(self.index, 0), constant(self.index, 1), constant(i32, index as i64 + 2));
            let body = self.region(&[self.index, i32], scf::r#yield, |block| {
                let [_, carried] = arguments(block);
                let product = append(block, arith::muli(carried, y, at));
                let is_small = append(block, arith::cmpi(context, arith::CmpiPredicate::Slt, product, limit, at));
                let then = self.region(&[], scf::r#yield, |block| append(block, arith::addi(product, limit, at)));
                let otherwise = self.region(&[], scf::r#yield, |block| append(block, arith::xori(product, y, at)));
                append(block, scf::r#if(is_small, &[i32], then, otherwise, at))
            });
            let last =
                self.build(block, "scf.for", i32, |op| op.add_operands(&[zero, count, one, x]).add_regions([body]));
            let scaled = append(block, arith::muli(last, y, at));
            append(block, arith::subi(scaled, x, at))
        });
    }

    pub fn model(&self, module: &Block<'c>, weights: &[Vec<f32>]) {
        let tensor = |shape: &[u64]| Type::from(RankedTensorType::new(shape, Type::float32(self.context), None));
        let width = meter::WIDTH as u64;
        let (row, matrix) = (tensor(&[1, 1, width]), tensor(&[1, width, width]));
        self.function(module, "model", &[row], |block| {
            let constant = |ty, values: &[f32]| {
                let values =
                    (Identifier::new(self.context, "values"), DenseElementsAttribute::f32_values(ty, values).into());
                self.build(block, "tosa.const", ty, |op| op.add_attributes(&[values]))
            };
            let ([input], zero) = (arguments(block), constant(tensor(&[1]), &[0.0]));
            weights.iter().fold(input, |input, values| {
                let weights = constant(matrix, values);
                let product =
                    self.build(block, "tosa.matmul", row, |op| op.add_operands(&[input, weights, zero, zero]));
                let sum = self.build(block, "tosa.add", row, |op| op.add_operands(&[product, input]));
                self.build(block, "tosa.tanh", row, |op| op.add_operands(&[sum]))
            })
        });
    }

    fn function(
        &self,
        module: &Block<'c>,
        name: &str,
        inputs: &[Type<'c>],
        body: impl for<'a> FnOnce(&'a Block<'c>) -> Value<'c, 'a>,
    ) {
        let ty = TypeAttribute::new(FunctionType::new(self.context, inputs, &inputs[..1]).into());
        let region = self.region(inputs, func::r#return, body);
        module.append_operation(func::func(
            self.context,
            StringAttribute::new(self.context, name),
            ty,
            region,
            &[],
            self.at,
        ));
    }

    fn region(
        &self,
        inputs: &[Type<'c>],
        terminator: Terminator<'c>,
        body: impl for<'a> FnOnce(&'a Block<'c>) -> Value<'c, 'a>,
    ) -> Region<'c> {
        let block = Block::new(&inputs.iter().map(|&ty| (ty, self.at)).collect::<Vec<_>>());
        block.append_operation(terminator(&[body(&block)], self.at));
        let region = Region::new();
        region.append_block(block);
        region
    }

    fn build<'a>(
        &self,
        block: &'a Block<'c>,
        name: &str,
        result: Type<'c>,
        fill: impl FnOnce(OperationBuilder<'c>) -> OperationBuilder<'c>,
    ) -> Value<'c, 'a> {
        append(
            block,
            fill(OperationBuilder::new(name, self.at).add_results(&[result])).build().expect("the op is whole"),
        )
    }
}

fn append<'c, 'a>(block: &'a Block<'c>, op: Operation<'c>) -> Value<'c, 'a> {
    block.append_operation(op).result(0).expect("the op has a result").into()
}

fn arguments<'c, 'a, const N: usize>(block: &'a Block<'c>) -> [Value<'c, 'a>; N] {
    std::array::from_fn(|index| block.argument(index).expect("the block has the argument").into())
}
