//! Constants and folding. Folding only reads: turning its answer into IR is a step of its own.

use crate::schema::{DialectSchema, Fold, Folded, Traits};
use crate::{Attr, Builder, Ir, Op, Type, Value};

/// # Constants and folding
impl Ir {
    /// The constant that `value` is, if a `constant_like` op defines it: what that op's `fold` function gives or, if
    /// it has none, its only attribute. For a value of builtin numbers, an attribute of another type counts as none.
    #[inline]
    #[track_caller]
    pub fn constant(&self, value: impl Into<Value>) -> Option<Attr> {
        let value = value.into();
        let literal = self.defining_op(value).filter(|&op| self.schema(op).has(Traits::CONSTANT_LIKE));
        super::assume::assumed(value).or_else(|| self.constant_of(literal?))
    }

    fn constant_of(&self, op: Op) -> Option<Attr> {
        let schema = self.schema(op);
        let attr = match schema.hooks.fold {
            // Builders ask this while they infer types, when nothing is verified yet.
            Some(fold) if crate::verify::inputs_hold(self, op) => match fold(op, self)?.pop()? {
                Folded::Attr(attr) => attr,
                Folded::Value(_) => return None,
            },
            None if schema.attrs.len() == 1 && schema.regions.is_empty() => self.attr_field(op, 0)?,
            _ => return None,
        };
        can_stand_for(&attr, self.type_of(op.first_result())).then_some(attr)
    }

    /// What each result of `op`, which must verify, is known to be: by its `fold` function, or else
    /// by the traits `idempotent` and `involution`. A `constant_like` op folds to its constant. An
    /// op that [is masked](Self::is_masked) does not fold.
    ///
    /// An answer that names a value of another type than the result's, or a result of `op` itself,
    /// counts as none.
    ///
    /// # Panics
    /// If the `fold` function answers for another number of results than the op has.
    #[track_caller]
    pub fn fold(&self, op: impl Into<Op>) -> Fold {
        let op = op.into();
        let (schema, results) = (self.schema(op), self.result_count(op));
        let by_hook = schema.hooks.fold.and_then(|fold| fold(op, self));
        let folded = by_hook.or_else(|| Some([self.fold_by_traits(op)?].into_iter().collect()))?;
        assert!(folded.len() == results, "'{}' has {results} results, but folds to {}", schema.name, folded.len());
        let fits = |(place, folded): (usize, &Folded)| match *folded {
            Folded::Value(value) => {
                self.type_of(value) == self.type_of(self.result(op, place)) && self.defining_op(value) != Some(op)
            }
            Folded::Attr(_) => true,
        };
        (folded.iter().enumerate().all(fits) && !self.is_masked(op)).then_some(folded)
    }

    fn fold_by_traits(&self, op: Op) -> Option<Folded> {
        const FOLDING: Traits = Traits::CONSTANT_LIKE.with(Traits::IDEMPOTENT).with(Traits::INVOLUTION);
        let schema = self.schema(op);
        if !schema.traits.intersects(FOLDING) || self.result_count(op) != 1 {
            return None;
        }
        let same_attrs =
            |inner| (0..schema.attrs.len()).all(|at| self.attr_field(inner, at) == self.attr_field(op, at));
        let twin = |value| self.defining_op(value).filter(|&inner| self.schema(inner) == schema && same_attrs(inner));
        match self.operands(op)[..] {
            [] => self.constant(self.result(op, 0)).map(Folded::Attr),
            [x, y] if x == y && schema.has(Traits::IDEMPOTENT) => Some(x.into()),
            [x] if schema.has(Traits::IDEMPOTENT) => twin(x).map(|_| x.into()),
            [x] if schema.has(Traits::INVOLUTION) => match self.operands(twin(x)?)[..] {
                [original] => Some(original.into()),
                _ => None,
            },
            _ => None,
        }
    }
}

/// Whether a folder that reads `attr` as a value of type `ty` reads it right. Which attributes stand for the values of
/// a dialect's type is for that dialect to say.
#[inline]
pub(super) fn can_stand_for(attr: &Attr, ty: Type) -> bool {
    let holds_numbers = || {
        let element = ty.element_or_self();
        element.is_integer_or_index() || element.is_float() || element.is_complex()
    };
    match (attr.ty(), attr) {
        (Some(own), _) if own == ty || own == Type::NONE => true,
        _ if !holds_numbers() => true,
        (Some(own), _) => {
            own.is_tensor() && ty.is_tensor() && own.element() == ty.element() && own.compatible_shapes(ty)
        }
        (None, Attr::Array(parts)) if ty.is_complex() => {
            parts.len() == 2 && parts.iter().all(|part| part.ty() == ty.complex_part())
        }
        (None, _) => true,
    }
}

impl Builder<'_> {
    /// Builds the constant of this value and type with the `materialize` function of `dialect`, if
    /// it has one and that can.
    pub fn materialize(&mut self, dialect: &DialectSchema, attr: &Attr, ty: Type) -> Option<Value> {
        dialect.materialize?(self, attr, ty)
    }
}
