//! Reads any layout of a memref as strides and an offset, where it can be read so.

use crate::{AffineExpr, AffineKind, AffineMap, AffineOperator, Attr, DYNAMIC, Type};

impl Type {
    /// The stride of each dimension and the offset, in elements, of a ranked memref whose layout
    /// is linear. Any of them may be [`DYNAMIC`].
    pub fn strides_and_offset(self) -> Option<(Vec<i64>, i64)> {
        let shape = self.shape().filter(|_| self.is_memref())?;
        match self.layout() {
            None => Some((row_major_strides(shape), 0)),
            Some(Attr::StridedLayout(layout)) => Some((layout.strides().to_vec(), layout.offset())),
            Some(Attr::AffineMap(map)) => strides_of_map(map),
            Some(_) => None,
        }
    }
}

/// As in MLIR, the strides outside an empty dimension are dynamic too.
fn row_major_strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = vec![DYNAMIC; shape.len()];
    let mut inner_elements = Some(1i64);
    for (stride, &size) in strides.iter_mut().zip(shape).rev() {
        *stride = inner_elements.unwrap_or(DYNAMIC);
        inner_elements = inner_elements.filter(|_| size > 0).and_then(|n| n.checked_mul(size));
    }
    strides
}

fn strides_of_map(map: &AffineMap) -> Option<(Vec<i64>, i64)> {
    let [address] = map.results() else {
        return None;
    };
    let mut strides = vec![AffineExpr::constant(0); map.dim_count()];
    let mut offset = AffineExpr::constant(0);
    let mut terms = vec![(address.simplify(), AffineExpr::constant(1))];
    while let Some((term, factor)) = terms.pop() {
        match term.kind() {
            AffineKind::Dim(position) => {
                let stride = strides.get_mut(position)?;
                *stride = &*stride + factor;
            }
            AffineKind::Symbol(_) | AffineKind::Constant(_) => offset = offset + &term * factor,
            AffineKind::Binary(AffineOperator::Add, lhs, rhs) => {
                terms.extend([(rhs.clone(), factor.clone()), (lhs.clone(), factor)]);
            }
            AffineKind::Binary(AffineOperator::Mul, lhs, rhs) if rhs.is_symbolic_or_constant() => {
                terms.push((lhs.clone(), factor * rhs));
            }
            AffineKind::Binary(..) => return None,
        }
    }
    let known = |expr: &AffineExpr| expr.simplify().as_constant().unwrap_or(DYNAMIC);
    Some((strides.iter().map(known).collect(), known(&offset)))
}
