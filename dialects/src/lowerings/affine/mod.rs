//! `--lower-affine`: `affine` becomes `arith`, `scf`, `memref` and `vector`.

mod control;
mod expressions;

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;

pub(super) use control::inline_body;
pub use expressions::evaluate;

use super::indices::ix;
use crate::affine::{self, Access};
use crate::arith::ToValue;
use crate::{memref, vector};

/// The pass `lower-affine`, which leaves no `affine` op.
pub fn to_standard() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.illegal_dialect::<affine::AffineDialect>();
    conversion.add(evaluation).add(delinearize).add(linearize);
    conversion.add(control::lower_for).add(control::lower_parallel).add(control::lower_if);
    conversion.add(load).add(store).add(vector_load).add(vector_store).add(prefetch).add(dma_start).add(dma_wait);
    conversion
}

fn evaluation(op: affine::EvaluationOp, b: &mut Builder<'_>) -> Rewrite {
    let choose = if b.is::<affine::MinOp>(op) { expressions::least } else { expressions::greatest };
    let result = choose(b, &op.applied(b))?;
    b.replace(op, [result]);
    Ok(())
}

/// From the last digit on, each is the index modulo its size, and the quotient is left for the digits before.
fn delinearize(op: affine::DelinearizeIndexOp, b: &mut Builder<'_>) -> Rewrite {
    let (mut rest, mut digits) = (op.linear_index(b), Values::new());
    for &size in op.inner_basis(b).iter().rev() {
        let size = size.to_value(b);
        digits.push(expressions::modulo(b, rest, size));
        rest = expressions::floor_quotient(b, rest, size);
    }
    digits.push(rest);
    digits.reverse();
    b.replace(op, &digits[..op.multi_index(b).len()]);
    Ok(())
}

fn linearize(op: affine::LinearizeIndexOp, b: &mut Builder<'_>) -> Rewrite {
    let (digits, sizes) = (op.multi_index(b), op.inner_basis(b));
    let mut index = digits.first().map_or(ix(0), |&first| ix(first)).value(b);
    for (&digit, &size) in digits.iter().skip(1).zip(&sizes) {
        index = (ix(index) * size + digit).value(b);
    }
    b.replace(op, [index]);
    Ok(())
}

fn load(op: affine::LoadOp, b: &mut Builder<'_>) -> Rewrite {
    let indices = evaluate(b, &op.subscripts(b))?;
    let element = memref::load(b, op.memref(b), indices);
    b.replace(op, [element]);
    Ok(())
}

fn store(op: affine::StoreOp, b: &mut Builder<'_>) -> Rewrite {
    let indices = evaluate(b, &op.subscripts(b))?;
    memref::store(b, op.value(b), op.memref(b), indices);
    b.erase(op);
    Ok(())
}

fn vector_load(op: affine::VectorLoadOp, b: &mut Builder<'_>) -> Rewrite {
    let indices = evaluate(b, &op.subscripts(b))?;
    let loaded = vector::LoadOp::builder(b.type_of(op), op.memref(b), indices).build(b);
    check_valid(b, loaded)?;
    b.replace(op, [loaded]);
    Ok(())
}

fn vector_store(op: affine::VectorStoreOp, b: &mut Builder<'_>) -> Rewrite {
    let indices = evaluate(b, &op.subscripts(b))?;
    let stored = vector::StoreOp::builder(op.value(b), op.memref(b), indices).build(b);
    check_valid(b, stored)?;
    b.erase(op);
    Ok(())
}

/// `vector` asks more of a buffer than `affine` does.
fn check_valid(ir: &Ir, op: impl Into<Op>) -> Check {
    ir.verify(op.into()).map_err(|faults| faults[0].message().to_string().into())
}

fn prefetch(op: affine::PrefetchOp, b: &mut Builder<'_>) -> Rewrite {
    let indices = evaluate(b, &op.subscripts(b))?;
    memref::prefetch(b, op.memref(b), indices, op.is_write(b), op.locality_hint(b), op.is_data_cache(b));
    b.erase(op);
    Ok(())
}

fn element(b: &mut Builder<'_>, element: &affine::Element) -> Result<memref::Element, Diagnostic> {
    let (indices, ty) = (evaluate(b, &element.subscripts)?, b.type_of(element.memref));
    ensure!(ty.rank() == Some(indices.len()), "it has {} indices into {ty}", indices.len());
    Ok(memref::Element::new(element.memref, indices))
}

fn dma_start(op: affine::DmaStartOp, b: &mut Builder<'_>) -> Rewrite {
    let affine::DmaTransfer { source, target, tag, count, stride } = op.transfer(b)?;
    let (source, target, tag) = (element(b, &source)?, element(b, &target)?, element(b, &tag)?);
    let start = memref::dma_start(b, &memref::DmaTransfer { source, target, count, tag, stride });
    hand_on_tags(b, op.into(), start.into());
    Ok(())
}

fn dma_wait(op: affine::DmaWaitOp, b: &mut Builder<'_>) -> Rewrite {
    let (tag, count) = op.awaited(b)?;
    let tag = element(b, &tag)?;
    let wait = memref::dma_wait(b, tag.memref, tag.indices, count);
    hand_on_tags(b, op.into(), wait.into());
    Ok(())
}

/// The maps of a DMA op are among its discardable attributes, and go away with it.
fn hand_on_tags(b: &mut Builder<'_>, op: Op, heir: Op) {
    let attrs = b.discardable_attrs(op);
    let tags = attrs.entries().iter().filter(|(name, _)| !affine::DMA_MAPS.contains(&&**name));
    b.add_discardable_attrs(heir, &tags.cloned().collect());
    b.erase(op);
}
