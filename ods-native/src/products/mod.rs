//! Products of matrices become calls of a tuned library, since Cranelift does not vectorize loops.

mod blas;

use std::collections::BTreeSet;

use ods_core::SymbolTable;
use ods_core::prelude::*;
use ods_dialects::arith::{self, AddFOp, MulFOp, ToValue};
use ods_dialects::linalg::{Structured, YieldOp};
use ods_dialects::memref::{self, ExtractStridedMetadataOp};
use ods_dialects::{func, scf};

pub(crate) use blas::define_with_blas;

/// Three sizes, and for each of three matrices an address and two strides.
pub(crate) const PARAMETER_COUNT: usize = 12;

/// With fewer multiplications than this, copying the matrices into the library's own layout does not pay.
pub(crate) const MIN_WORK: usize = 1 << 12;

pub(crate) const FOR_F32: &str = "__ods_product_f32";
pub(crate) const FOR_F64: &str = "__ods_product_f64";

/// `c += a * b` on buffers, in each point of some outer loops.
struct Product {
    element: Type,
    /// `a`, `b` and `c`, each with the loop that indexes each of its dimensions.
    operands: [(Value, Vec<usize>); 3],
    /// The buffer and the dimension that tell each loop's length.
    extents: Vec<(Value, usize)>,
    /// The loops over the rows of `c`, over its columns, and over the terms of a sum.
    inner: [usize; 3],
}

/// Replaces each large product in a module that has only buffers.
pub(crate) fn call_library(ir: &mut Ir, module: Op) {
    let products: Vec<_> = ir.descendants(module).filter_map(|op| Some((op, Product::of(ir, op)?))).collect();
    let (b, mut called) = (&mut Builder::new(ir), BTreeSet::new());
    for (op, product) in products {
        b.set_point(InsertionPoint::Before(op));
        b.set_current_location(b.location(op));
        called.insert(product.build(b));
        b.erase(op);
    }
    let mut symbols = SymbolTable::new(b, module);
    b.set_point(InsertionPoint::TopLevel);
    for name in called.into_iter().filter(|name| symbols.get(name).is_none()).collect::<Vec<_>>() {
        let declaration = func::declare(b, name, [Type::I64; PARAMETER_COUNT], []);
        symbols.insert(b, declaration);
    }
}

/// Whether a body is just `c + a * b`.
fn adds_product(ir: &Ir, body: Block) -> Option<bool> {
    let (&[a, b, c], &[product, sum, end]) = (&ir.arguments(body)[..], &ir.ops(body).collect::<Vec<_>>()[..]) else {
        return None;
    };
    let (product, sum, end) = (ir.cast::<MulFOp>(product)?, ir.cast::<AddFOp>(sum)?, ir.cast::<YieldOp>(end)?);
    let are = |found: [Value; 2], x, y| found == [x, y] || found == [y, x];
    let multiplies = are([product.lhs(ir), product.rhs(ir)], a, b);
    Some(multiplies && are([sum.lhs(ir), sum.rhs(ir)], c, product.into()) && end.values(ir)[..] == [Value::from(sum)])
}

impl Product {
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        let op = ir.interface::<dyn Structured>(op)?;
        let (buffers, maps) = (<[Value; 3]>::try_from(&op.operands(ir)[..]).ok()?, op.indexing_maps(ir));
        let element = Some(ir.type_of(buffers[0]).element()?).filter(|&ty| ty == Type::F32 || ty == Type::F64)?;
        let is_plain = |ty: Type| ty.is_memref() && ty.element() == Some(element) && ty.strides_and_offset().is_some();
        let are_plain =
            ir.types_of(&buffers).into_iter().all(is_plain) && maps.iter().all(AffineMap::is_projected_permutation);
        if !are_plain || op.inputs(ir).len() != 2 || !adds_product(ir, op.body(ir))? {
            return None;
        }
        let loops_of = |place: usize| maps[place].results().iter().map(AffineExpr::as_dim).collect::<Option<Vec<_>>>();
        let operands = [(buffers[0], loops_of(0)?), (buffers[1], loops_of(1)?), (buffers[2], loops_of(2)?)];
        let extents: Vec<(Value, usize)> = op.loop_extents(ir).into_iter().collect();
        let length = |index: usize| {
            let (buffer, axis) = extents[index];
            usize::try_from(ir.type_of(buffer).shape().unwrap_or_default()[axis]).unwrap_or(usize::MAX)
        };
        // Of the loops that index just these operands, the longest goes to the library.
        let longest = |indexed: [bool; 3]| {
            let fits = |index: &usize| operands.each_ref().map(|(_, loops)| loops.contains(index)) == indexed;
            (0..extents.len()).filter(fits).max_by_key(|&index| length(index))
        };
        let inner = [longest([true, false, true])?, longest([false, true, true])?, longest([true, true, false])?];
        let work = inner.into_iter().map(length).fold(1, usize::saturating_mul);
        (work >= MIN_WORK).then_some(Self { element, operands, extents, inner })
    }

    /// Gives the name of the function that it calls.
    fn build(&self, b: &mut Builder<'_>) -> &'static str {
        let (name, element_size) = if self.element == Type::F32 { (FOR_F32, 4) } else { (FOR_F64, 8) };
        let size = |b: &mut Builder<'_>, index: usize| memref::size(b, self.extents[index].0, self.extents[index].1);
        let outer: Vec<usize> = (0..self.extents.len()).filter(|index| !self.inner.contains(index)).collect();
        let [rows, columns, terms] = self.inner;
        let call = |b: &mut Builder<'_>, point: &[Value]| {
            let mut arguments: Values = self.inner.iter().map(|&index| size(b, index).to_value(b)).collect();
            for ((buffer, loops), matrix) in
                self.operands.iter().zip([[rows, terms], [terms, columns], [rows, columns]])
            {
                let layout = ExtractStridedMetadataOp::builder(*buffer).build(b);
                let (mut offset, strides) = (layout.offset(b), layout.strides(b));
                let stride = |index| loops.iter().position(|&it| it == index).map(|axis| strides[axis]);
                for (step, &position) in outer.iter().zip(point).filter_map(|(&index, at)| Some((stride(index)?, at))) {
                    let distance = arith::muli(b, position, step);
                    offset = arith::addi(b, offset, distance);
                }
                let (start, scale) =
                    (memref::extract_aligned_pointer_as_index(b, *buffer), arith::constant_index(b, element_size));
                let bytes = arith::muli(b, offset, scale);
                arguments.push(arith::addi(b, start, bytes));
                arguments.extend(matrix.into_iter().filter_map(stride));
            }
            let words: Values = arguments.into_iter().map(|it| arith::index_cast(b, Type::I64, it)).collect();
            func::call(b, Types::new(), name, words);
        };
        if outer.is_empty() {
            call(b, &[]);
        } else {
            let sizes: MixedList = outer.iter().map(|&index| size(b, index)).collect();
            let [zeros, ones] = [0, 1].map(|number| MixedList::repeat(arith::constant_index(b, number), outer.len()));
            scf::loop_nest(b, zeros, &sizes, ones, [], |b, point, _| call(b, point));
        }
        name
    }
}
