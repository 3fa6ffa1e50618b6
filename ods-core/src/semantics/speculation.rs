//! Whether an op may run where it would not have run. One that can trap may not.

use crate::schema::Traits;
use crate::{Attr, DenseResourceAttr, Ir, Op, Type, Value};

/// The interface of an op that is only sometimes safe to run early, as a division is. Its answer takes the place of the
/// trait `speculatable`.
pub trait Speculation {
    /// Whether running the op when it would not have run does no harm, its regions aside.
    fn is_speculatable(&self, ir: &Ir) -> bool;
}

/// # Ops that may run early
impl Ir {
    /// Whether running `op` and the ops in its regions when they would not have run does no harm, their effects on
    /// memory aside. An `elementwise` op also needs types that show that its sizes agree.
    #[track_caller]
    pub fn is_speculatable(&self, op: impl Into<Op>) -> bool {
        self.all_effectful(op.into(), |op| self.is_itself_speculatable(op))
    }

    /// Whether `op` is speculatable, its regions aside.
    pub(super) fn is_itself_speculatable(&self, op: Op) -> bool {
        let schema = self.schema(op);
        let computed = self.interface::<dyn Speculation>(op);
        computed.map_or(schema.has(Traits::SPECULATABLE), |it| it.is_speculatable(self))
            && (!schema.has(Traits::ELEMENTWISE) || self.sizes_agree(op))
            && self.can_hold_results(op)
    }

    /// Whether the tensors of an elementwise op have one shape, whatever their dynamic sizes are.
    fn sizes_agree(&self, op: Op) -> bool {
        let is_tensor = |&value: &Value| self.type_of(value).is_tensor();
        let (operands, results) = (self.operands(op), self.results(op));
        let Some(first) = operands.iter().copied().find(is_tensor) else { return true };
        let ty = self.type_of(first);
        let has_shape = |value: Value| self.type_of(value).shape() == ty.shape();
        operands.into_iter().filter(is_tensor).all(|other| other == first || ty.has_static_shape() && has_shape(other))
            && results.into_iter().filter(is_tensor).all(has_shape)
    }

    /// Whether no result is so large that memory could run out, and each resource that it names can be read.
    pub(crate) fn can_hold_results(&self, op: Op) -> bool {
        const MAX_ELEMENTS: i64 = 1 << 24;
        let is_huge = |ty: Type| {
            ty.has_static_shape() && !ty.is_memref() && ty.element_count().is_none_or(|count| count > MAX_ELEMENTS)
        };
        let is_unreadable = |attr: &Attr| matches!(attr, Attr::DenseResource(it) if !has_its_bytes(it));
        !self.result_types(op).into_iter().any(is_huge)
            && !(0..self.schema(op).attrs.len()).any(|index| self.inherent(op, index).is_some_and(is_unreadable))
    }
}

/// Whether the resource was not elided, and is as long as its type needs. Each number takes whole bytes.
fn has_its_bytes(elements: &DenseResourceAttr) -> bool {
    let (ty, element) = (elements.ty(), elements.ty().element_or_self());
    let (number, parts) = element.complex_part().map_or((element, 1), |part| (part, 2));
    let width = if number.is_index() { Some(64) } else { number.width() };
    let size = width.map(|width| parts * i128::from(width.div_ceil(8)));
    let wanted = size.zip(ty.element_count()).map(|(size, count)| size * i128::from(count));
    elements.resource().blob().is_some_and(|blob| wanted == Some(blob.bytes.len() as i128))
}
