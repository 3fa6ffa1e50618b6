//! Elementwise loops over operands whose sizes of 1 broadcast.
//!
//! A static 1 is an indexing map's constant. A dynamic size may turn out to be 1 too, which no map can express, so
//! such an operand is first stretched, under an `scf.if` that costs nothing where the sizes agree.

use ods_core::prelude::*;

use super::loops::{self, Access};
use super::lowering::cast;
use super::number::element_type;
use crate::arith::ToValue;
use crate::arith::{self, CmpIPredicate};
use crate::{scf, tensor};

/// A new tensor, with each element computed from those of `inputs` at its place. Their last dimensions are aligned.
pub(super) fn zip<const N: usize>(
    b: &mut Builder<'_>,
    inputs: [Value; N],
    element: Type,
    body: impl FnOnce(&mut Builder<'_>, [Value; N]) -> Value,
) -> Value {
    let mut all_sizes: Vec<MixedList> = Vec::new();
    for (i, input) in inputs.iter().enumerate() {
        let earlier = inputs[..i].iter().position(|earlier| earlier == input);
        all_sizes.push(earlier.map(|earlier| all_sizes[earlier].clone()).unwrap_or_else(|| tensor::sizes(b, *input)));
    }
    let rank = all_sizes.iter().map(|sizes| sizes.len()).max().unwrap_or(0);
    let along = |dim: usize| all_sizes.iter().filter_map(move |own| Some(own[(dim + own.len()).checked_sub(rank)?]));
    let sizes: MixedList = (0..rank).map(|dim| joint_size(b, along(dim).collect())).collect();
    let accesses = std::array::from_fn(|i| access(b, inputs[i], &all_sizes[i], &sizes));
    loops::build(b, sizes, element, accesses, body)
}

/// The one among `sizes` that is not 1, if there is any.
fn joint_size(b: &mut Builder<'_>, mut sizes: Vec<Mixed>) -> Mixed {
    sizes.retain(|&size| size != Mixed::Static(1));
    sizes.dedup();
    if let Some(&known) = sizes.iter().find(|size| size.as_static().is_some()) {
        return known;
    }
    let joint = sizes.into_iter().filter_map(Mixed::as_dynamic).reduce(|first, second| {
        let is_one = is_one(b, first);
        arith::select(b, is_one, second, first)
    });
    joint.map_or(Mixed::Static(1), Mixed::Dynamic)
}

fn is_one(b: &mut Builder<'_>, size: Value) -> Value {
    let one = arith::constant_index(b, 1);
    arith::cmpi(b, CmpIPredicate::Eq, size, one)
}

fn access(b: &mut Builder<'_>, input: Value, own: &[Mixed], joint: &[Mixed]) -> Access {
    let first = joint.len() - own.len();
    let dims = || own.iter().copied().zip(joint[first..].iter().copied());
    let is_repeated = |(own, joint)| own == Mixed::Static(1) && joint != own;
    let index = |(dim, sizes)| if is_repeated(sizes) { AffineExpr::constant(0) } else { AffineExpr::dim(dim) };
    let map = AffineMap::new(joint.len(), 0, (first..).zip(dims()).map(index));
    let wanted = dims().map(|(own, joint)| if own.as_static().is_some() { own } else { joint });
    (stretch(b, input, own, wanted.collect()), map)
}

/// `input`, repeated along each dimension whose size is not the wanted one, and so is 1.
fn stretch(b: &mut Builder<'_>, input: Value, own: &[Mixed], wanted: MixedList) -> Value {
    let differs = |(&own, &wanted): (&Mixed, &Mixed)| {
        let own = own.as_dynamic().filter(|_| own != wanted)?;
        let wanted = wanted.to_value(b);
        Some(arith::cmpi(b, CmpIPredicate::Ne, own, wanted))
    };
    let repeats: Vec<Option<Value>> = own.iter().zip(&wanted).map(differs).collect();
    let Some(any_repeats) = repeats.iter().flatten().copied().reduce(|x, y| arith::ori(b, x, y)) else { return input };

    let element = element_type(b, input);
    let ty = Type::tensor(wanted.statics(), element);
    let copy = |b: &mut Builder<'_>| {
        let zero = arith::constant_index(b, 0);
        loops::build(b, wanted, element, [], |b, []| {
            let source = repeats.iter().enumerate().map(|(dim, repeats)| {
                let index = loops::index(b, dim);
                repeats.map_or(index, |repeats| arith::select(b, repeats, zero, index))
            });
            let source: Values = source.collect();
            loops::element(b, input, source)
        })
    };
    scf::if_else(b, any_repeats, copy, |b| cast(b, input, ty))[0]
}
