//! Indices as digits in a mixed basis. The size of the first digit is only a promise, and enters no formula.

use ods_core::prelude::*;
use ods_core::schema::{Fold, Folded};

use super::{DelinearizeIndexOp, LinearizeIndexOp};

/// The digits of `index`, where all but the first have these sizes. There are none if a size is not positive.
#[doc(hidden)]
pub fn split_index(mut index: i64, sizes: &[i64]) -> Option<Vec<i64>> {
    let mut digits = vec![0; sizes.len() + 1];
    for (digit, &size) in digits[1..].iter_mut().zip(sizes).rev() {
        (size > 0).then_some(())?;
        (index, *digit) = (index.div_euclid(size), index.rem_euclid(size));
    }
    digits[0] = index;
    Some(digits)
}

/// The index that has these digits, where all but the first have these sizes. It wraps, as `index` does.
#[doc(hidden)]
pub fn join_digits(digits: &[i64], sizes: &[i64]) -> i64 {
    let sizes = std::iter::once(&0).chain(sizes);
    digits.iter().zip(sizes).fold(0, |index: i64, (&digit, &size)| index.wrapping_mul(size).wrapping_add(digit))
}

macro_rules! with_basis {
    ($($handle:ty),*) => {$(
        impl $handle {
            /// The size of each digit after the first.
            pub fn inner_basis(self, ir: &Ir) -> MixedList {
                let basis = self.basis(ir);
                basis.iter().copied().skip(usize::from(basis.len() == self.multi_index(ir).len())).collect()
            }

            pub(super) fn make_basis_static(self, b: &mut Builder<'_>) -> Rewrite {
                let known = |size: Mixed| size.constant(b).filter(|&number| number > 0).map_or(size, Mixed::Static);
                let basis: MixedList = self.basis(b).into_iter().map(known).collect();
                ensure!(basis != self.basis(b), "none of its dynamic sizes is a constant");
                self.set_basis(b, basis);
                Ok(())
            }
        }
    )*};
}
with_basis!(DelinearizeIndexOp, LinearizeIndexOp);

fn numbers(ir: &Ir, list: impl Into<MixedList>) -> Option<Vec<i64>> {
    list.into().iter().map(|entry| entry.constant(ir)).collect()
}

fn index(number: i64) -> Folded {
    Attr::int(Type::INDEX, number).into()
}

pub(super) fn fold_delinearize(op: DelinearizeIndexOp, ir: &Ir) -> Fold {
    let (whole, sizes) = (op.linear_index(ir), op.inner_basis(ir));
    if sizes.is_empty() {
        return Some(op.multi_index(ir).iter().map(|_| whole.into()).collect());
    }
    if let Some(joined) =
        ir.defined_by::<LinearizeIndexOp>(whole).filter(|it| it.disjoint(ir) && it.inner_basis(ir) == sizes)
    {
        return Some(joined.multi_index(ir).into_iter().map(Folded::from).collect());
    }
    Some(split_index(Mixed::from(whole).constant(ir)?, &numbers(ir, sizes)?)?.into_iter().map(index).collect())
}

pub(super) fn fold_linearize(op: LinearizeIndexOp, ir: &Ir) -> Option<Folded> {
    let (digits, sizes) = (op.multi_index(ir), op.inner_basis(ir));
    let first = *digits.first()?;
    if digits.len() == 1 {
        return Some(first.into());
    }
    match ir
        .defined_by::<DelinearizeIndexOp>(first)
        .filter(|it| it.multi_index(ir) == digits && it.inner_basis(ir) == sizes)
    {
        Some(split) => Some(split.linear_index(ir).into()),
        None => Some(index(join_digits(&numbers(ir, digits)?, &numbers(ir, sizes)?))),
    }
}
