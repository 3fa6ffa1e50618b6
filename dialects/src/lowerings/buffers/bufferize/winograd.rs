//! The transforms of a Winograd convolution as `tensor.generate`. As in the interpreter, they are computed in `f64`.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;

use crate::linalg::winograd_matrices::{Matrix, matrices};
use crate::linalg::{WinogradFilterTransformOp, WinogradInputTransformOp, WinogradOutputTransformOp};
use crate::{arith, scf, tensor};

/// The matrix along the height and that along the width, for a tile whose sides are two dimensions of `tiles`.
fn sides(ir: &Ir, matrix: Matrix, tiles: Value, first_dim: usize) -> Result<[Matrix; 2], Diagnostic> {
    let ty = ir.type_of(tiles);
    ensure!(ty.element_or_self().is_float(), "it has no meaning for elements of {}", ty.element_or_self());
    let lengths = [first_dim, first_dim + 1].map(|dim| ty.shape().unwrap_or_default()[dim]);
    ensure!(!lengths.contains(&DYNAMIC), "the sides of its tiles are not static");
    Ok(lengths.map(|length| matrix.unless_unit(length as usize)))
}

fn constant(b: &mut Builder<'_>, matrix: Matrix) -> Value {
    let entries: Vec<f64> = (0..matrix.rows()).flat_map(|row| matrix.row(row)).map(|(_, entry)| entry).collect();
    let ty = Type::tensor([matrix.rows() as i64, matrix.columns() as i64], Type::F64);
    arith::constant(b, Attr::from(DenseElementsAttr::from_f64s(ty, &entries).expect("each row has all columns")))
}

fn convert(b: &mut Builder<'_>, ty: Type, number: Value) -> Value {
    match b.type_of(number).width().cmp(&ty.width()) {
        std::cmp::Ordering::Less => arith::extf(b, ty, number),
        std::cmp::Ordering::Equal => number,
        std::cmp::Ordering::Greater => arith::truncf(b, ty, number),
    }
}

fn read(b: &mut Builder<'_>, source: Value, point: &[Value]) -> Value {
    let element = tensor::extract(b, source, point);
    convert(b, Type::F64, element)
}

/// The sum over `i` of `matrix[row, i] * term(i)`.
fn dot(b: &mut Builder<'_>, matrix: Matrix, row: Value, term: impl FnOnce(&mut Builder<'_>, Value) -> Value) -> Value {
    let (entries, zero) = (constant(b, matrix), arith::constant(b, -0.0_f64));
    scf::for_loop(b, 0, matrix.columns(), 1, [zero], |b, i, sum| {
        let (entry, term) = (tensor::extract(b, entries, [row, i]), term(b, i));
        let product = arith::mulf(b, entry, term);
        arith::addf(b, sum[0], product)
    })[0]
}

/// One element of `left * tile * rightᵀ`.
fn transformed(
    b: &mut Builder<'_>,
    [left, right]: [Matrix; 2],
    [row, column]: [Value; 2],
    tile: impl FnOnce(&mut Builder<'_>, Value, Value) -> Value,
) -> Value {
    dot(b, left, row, |b, i| dot(b, right, column, |b, j| tile(b, i, j)))
}

/// Replaces `op` by a tensor like `output`.
fn tabulate(
    b: &mut Builder<'_>,
    op: Op,
    output: Value,
    element: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
) -> Check {
    let (sizes, ty) = (tensor::sizes(b, output), b.type_of(output).element_or_self());
    let result = tensor::generate(b, sizes, ty, |b, point| {
        let exact = element(b, point);
        convert(b, ty, exact)
    });
    b.replace(op, [result]);
    Ok(())
}

pub(super) fn filter(b: &mut Builder<'_>, op: WinogradFilterTransformOp) -> Check {
    let (filter, [g, ..]) = (op.filter(b), matrices(op.fmr(b)));
    let sides = sides(b, g, filter, 1)?;
    tabulate(b, op.into(), op.output(b), |b, at| {
        transformed(b, sides, [at[0], at[1]], |b, i, j| read(b, filter, &[at[3], i, j, at[2]]))
    })
}

pub(super) fn input(b: &mut Builder<'_>, op: WinogradInputTransformOp) -> Check {
    let (input, output, [_, bt, a]) = (op.input(b), op.output(b), matrices(op.fmr(b)));
    let (steps, sides) = (sides(b, a, output, 0)?.map(Matrix::rows), sides(b, bt, output, 0)?);
    tabulate(b, op.into(), output, |b, at| {
        let [top, left] = [0, 1].map(|axis| {
            let step = arith::constant_index(b, steps[axis] as i64);
            arith::muli(b, at[2 + axis], step)
        });
        transformed(b, sides, [at[0], at[1]], |b, i, j| {
            let (y, x) = (arith::addi(b, top, i), arith::addi(b, left, j));
            read(b, input, &[at[4], y, x, at[5]])
        })
    })
}

pub(super) fn output(b: &mut Builder<'_>, op: WinogradOutputTransformOp) -> Check {
    let (value, output, [.., a]) = (op.value(b), op.output(b), matrices(op.fmr(b)));
    let sides = sides(b, a, value, 0)?;
    tabulate(b, op.into(), output, |b, at| {
        let [(row, y), (column, x)] = [0, 1].map(|axis| {
            let side = arith::constant_index(b, sides[axis].rows() as i64);
            (arith::divui(b, at[1 + axis], side), arith::remui(b, at[1 + axis], side))
        });
        let added = transformed(b, sides, [y, x], |b, i, j| read(b, value, &[i, j, row, column, at[0], at[3]]));
        let old = read(b, output, at);
        arith::addf(b, old, added)
    })
}
