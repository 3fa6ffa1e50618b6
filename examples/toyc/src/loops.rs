//! From `toy` to `affine`: each tensor becomes a buffer, which a nest of loops fills.

use ods_core::OneResult;
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};
use ods_dialects::{affine, arith, func, memref, vector};

use crate::toy::{AddOp, ConstantOp, FuncOp, MulOp, PrintOp, ReshapeOp, ReturnOp, Toy, TransposeOp};

pub fn to_affine() -> Conversion {
    let types =
        TypeConverter::new().with(|ty, _| Some(Type::memref(ty.shape().filter(|_| ty.is_tensor())?, Type::F64)));
    let mut conversion = Conversion::with_types(types);
    conversion.illegal_dialect::<Toy>().add(lower_func).add(lower_return);
    conversion.add_typed(lower_constant).add_typed(lower_add).add_typed(lower_mul);
    conversion.add_typed(lower_transpose).add_typed(lower_reshape).add_typed(lower_print);
    conversion
}

fn lower_func(op: FuncOp, b: &mut Builder) -> Rewrite {
    let function = func::FuncOp::builder(op.sym_name(b), op.function_type(b)).build(b);
    b.move_blocks(op.body(b), function.body(b));
    b.erase(op);
    Ok(())
}

fn lower_return(op: ReturnOp, b: &mut Builder) -> Rewrite {
    func::return_(b, op.values(b));
    b.erase(op);
    Ok(())
}

fn shape_of(ir: &Ir, tensor: impl Into<Value>) -> Result<&'static [i64], Diagnostic> {
    Ok(ir.type_of(tensor).shape().ok_or("its shape is not known")?)
}

/// A buffer that lives to the end of the function.
fn allocate(b: &mut Builder, shape: &[i64]) -> Result<Value, Diagnostic> {
    let end = b.current_block().and_then(|block| b.terminator(block)).ok_or("it is in no function")?;
    let buffer = memref::alloc(b, shape, Type::F64);
    b.with_point(InsertionPoint::Before(end), |b| memref::dealloc(b, buffer));
    Ok(buffer)
}

/// Replaces `op` by a buffer that has `element(indices)` at each of its indices.
fn tabulate(
    b: &mut Builder,
    types: &TypeConverter,
    op: impl OneResult,
    element: impl FnOnce(&mut Builder, &[Value]) -> Value,
) -> Rewrite {
    let shape = shape_of(b, op)?;
    let buffer = allocate(b, shape)?;
    affine::loop_nest(b, vec![0; shape.len()], shape.to_vec(), vec![1; shape.len()], [], |b, indices, _| {
        build!(b, affine::store(element(indices), buffer, indices));
    });
    types.replace(b, op, buffer);
    Ok(())
}

/// The subscripts of the element at `position` in row-major order.
fn subscripts(position: &AffineExpr, shape: &[i64]) -> Vec<AffineExpr> {
    let stride = |dim: usize| shape[dim + 1..].iter().product::<i64>();
    (0..shape.len()).map(|dim| position.floor_div(stride(dim)) % shape[dim]).collect()
}

fn lower_constant(op: ConstantOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    let shape = shape_of(b, op)?;
    let buffer = allocate(b, shape)?;
    for (position, element) in (0..).zip(op.value(b).to_f64s().unwrap_or_default()) {
        let element = arith::constant(b, element);
        affine::store(b, element, buffer, (AffineMap::new(0, 0, subscripts(&position.into(), shape)), []));
    }
    types.replace(b, op, buffer);
    Ok(())
}

fn lower_add(op: AddOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    let (lhs, rhs) = (types.value(b, op.lhs(b)), types.value(b, op.rhs(b)));
    tabulate(b, types, op, |b, i| build!(b, arith::addf(affine::load(lhs, i), affine::load(rhs, i))))
}

fn lower_mul(op: MulOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    let (lhs, rhs) = (types.value(b, op.lhs(b)), types.value(b, op.rhs(b)));
    tabulate(b, types, op, |b, i| build!(b, arith::mulf(affine::load(lhs, i), affine::load(rhs, i))))
}

fn lower_transpose(op: TransposeOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    let input = types.value(b, op.input(b));
    tabulate(b, types, op, |b, i| affine::load(b, input, (AffineMap::permutation((0..i.len()).rev()), i)))
}

fn lower_reshape(op: ReshapeOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    let (from, to) = (shape_of(b, op.input(b))?, shape_of(b, op)?);
    let position = (0..to.len()).fold(AffineExpr::from(0), |sum, dim| sum * to[dim] + AffineExpr::dim(dim));
    let map = AffineMap::new(to.len(), 0, subscripts(&position, from));
    let input = types.value(b, op.input(b));
    tabulate(b, types, op, |b, i| affine::load(b, input, (map, i)))
}

fn lower_print(op: PrintOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    let shape = shape_of(b, op.input(b))?;
    let input = types.value(b, op.input(b));
    if let [rows @ .., length] = shape {
        let row_start = AffineMap::new(rows.len(), 0, (0..rows.len()).map(AffineExpr::dim).chain([0.into()]));
        affine::loop_nest(b, vec![0; rows.len()], rows.to_vec(), vec![1; rows.len()], [], |b, i, _| {
            let row = affine::vector_load(b, Type::vector([*length], Type::F64), input, (row_start, i));
            vector::print(b, row);
        });
    } else {
        let number = affine::load(b, input, &[] as &[Value]);
        vector::print(b, number);
    }
    b.erase(op);
    Ok(())
}
