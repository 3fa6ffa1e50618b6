//! `--sparse-tensor-codegen`: a sparse tensor becomes the buffers that store it.
//!
//! A tensor has two forms. *Stored*, it is the arrays of its levels, each of its exact length, and no op changes them.
//! *Open*, it is a list of entries that insertions append to. Filling the levels in place would save that list, but it
//! needs entries in order, and a tensor that nothing else reads.
//!
//! A first conversion of each function marks the tensors that are open, by the type `tuple<tensor>`. It leaves casts
//! where a tensor changes its form. A second conversion turns both forms into buffers. It frees none of them, which
//! is the job of `--buffer-deallocation-pipeline`.

mod arrays;
mod elements;
mod entries;
mod format;
mod insertion;
mod pack;
mod sort;
mod stored;
mod whole;

use ods_core::builtin::UnrealizedConversionCastOp;
use ods_core::pass::{Pass, PassContext};
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};

use super::structural;
use crate::affine::AffineDialect;
use crate::memref::{AllocaScopeOp, AllocaScopeReturnOp};
use crate::sparse_tensor::kernel::is_sparse_kernel;
use crate::sparse_tensor::{self, SparseTensorDialect, is_sparse};
use crate::{arith, bufferization, func, scf, tensor};
use format::{Format, open_type, tensor_type};

/// Replaces each sparse tensor by buffers, and each op on one by loops. Kernels must be loops already.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SparseTensorCodegen;

impl Pass for SparseTensorCodegen {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        check(ir, root)?;
        let functions = [root].into_iter().chain(ir.descendants(root)).filter(|&op| ir.is::<func::FuncOp>(op));
        for function in functions.collect::<Vec<_>>() {
            mark_open_tensors(ir, function)?;
        }
        to_buffers().run(ir, root)
    }
}

/// Finds what can be refused before anything has changed.
fn check(ir: &Ir, root: Op) -> Result<(), Diagnostics> {
    let mut errors = Diagnostics::default();
    for op in ir.descendants(root) {
        let types = ir.operand_types(op).into_iter().chain(ir.result_types(op));
        let fault = match is_sparse_kernel(ir, op) {
            true => Some("it is a kernel, which --sparsification must lower first".into()),
            false => types.filter(|&ty| is_sparse(ty)).find_map(|ty| Format::check(ty).err()),
        };
        if let Some(fault) = fault {
            errors.push(fault.prefixed(&format!("cannot lower '{}': ", ir.op_name(op))).at(ir.location(op)));
        }
    }
    errors.into_result()
}

/// Opens each tensor of a type that the function inserts into, wherever it is inserted into or handed on.
fn mark_open_tensors(ir: &mut Ir, function: Op) -> Result<(), Diagnostics> {
    let inserts = |&op: &Op| ir.is::<tensor::InsertOp>(op) || ir.is::<sparse_tensor::CompressOp>(op);
    let filled = ir.descendants(function).filter(inserts).flat_map(|op| ir.result_types(op));
    let filled: std::collections::HashSet<Type> = filled.filter(|&ty| is_sparse(ty)).collect();
    if filled.is_empty() {
        return Ok(());
    }
    // A function's type stays, as what crosses a call is always stored.
    let rule = move |ty: Type, _: &TypeConverter| Some(if filled.contains(&ty) { open_type(ty) } else { ty });
    let mut conversion = Conversion::with_types(TypeConverter::new().with(rule));
    structural::convert_cf_types(structural::convert_scf_types(&mut conversion));
    conversion.convert_declared(AffineDialect::SCHEMA);
    conversion.convert_in_place::<tensor::InsertOp>().convert_in_place::<sparse_tensor::CompressOp>();
    conversion.convert_in_place::<tensor::EmptyOp>().convert_in_place::<bufferization::AllocTensorOp>();
    conversion.convert_in_place::<arith::SelectOp>().convert_in_place::<sparse_tensor::YieldOp>();
    conversion.convert_in_place_after(|op: sparse_tensor::ForeachOp, ir| {
        (1, ir.type_of(op.tensor(ir)).rank().unwrap_or(0) + 1)
    });
    conversion.run(ir, function)?;
    measure_while_open(ir, function);
    Ok(())
}

/// Lets the ops that need no entries take an open tensor, so that it is not stored for them alone.
fn measure_while_open(ir: &mut Ir, function: Op) {
    let casts = ir.descendants(function).filter_map(|op| ir.cast(op)).filter(|&op| insertion::changes_form(op, ir));
    for cast in casts.collect::<Vec<UnrealizedConversionCastOp>>() {
        let (source, result) = (cast.inputs(ir)[0], cast.outputs(ir)[0]);
        let needs_no_entries = |op: Op| {
            ir.is::<tensor::DimOp>(op)
                || ir.is::<sparse_tensor::LvlOp>(op)
                || ir.is::<sparse_tensor::ExpandOp>(op)
                || ir.is::<bufferization::DeallocTensorOp>(op)
        };
        for measured in ir.uses(result).filter(|it| needs_no_entries(it.op)).collect::<Vec<_>>() {
            ir.set_operand(measured.op, measured.index, source);
        }
        if ir.is_unused(cast) {
            ir.erase(cast);
        }
    }
}

fn to_buffers() -> Conversion {
    let types = TypeConverter::new().with_many(|ty, _| {
        let format = Format::of(tensor_type(ty)).ok()?;
        Some(if ty.is_tuple() { format.open_parts() } else { format.stored_parts() })
    });
    let mut conversion = Conversion::with_types(types.clone());
    structural::convert_types(&mut conversion).convert_declared(AffineDialect::SCHEMA);
    conversion.convert_in_place::<AllocaScopeOp>().convert_in_place::<AllocaScopeReturnOp>();
    conversion.illegal_dialect::<SparseTensorDialect>();
    // A cast that is left joins the converted ops to unknown ones, or to what is outside the root.
    conversion.legal_if(|op: UnrealizedConversionCastOp, ir| !insertion::changes_form(op, ir));
    conversion.legal_if(move |op: Op, ir| types.keeps_types_of(ir, op) || !ir.schema(op).registered);
    conversion.add_typed(select);
    arrays::add_patterns(&mut conversion);
    insertion::add_patterns(&mut conversion);
    whole::add_patterns(&mut conversion);
    conversion
}

fn select(op: arith::SelectOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    ensure!(b.type_of(op.condition(b)) == Type::I1, "it chooses element by element");
    let (yes, no) = (types.values(b, op.true_value(b)), types.values(b, op.false_value(b)));
    let chosen = scf::if_else(b, op.condition(b), |_| yes, |_| no);
    types.replace(b, op, chosen);
    Ok(())
}
