//! Makes a random op fit its idioms. By chance alone, a body would hardly ever agree with a signature or with bindings.

use ods_core::prelude::*;
use ods_core::schema::{BoundRegion, FieldRef, Function, Global, OpSchema, OpSyntax, Rest, Traits, TypeConstraint};
use ods_core::{DenseElementsAttr, DictionaryAttr, OpState};

use super::random::{Random, end, source};

fn bound_regions(schema: &OpSchema) -> &'static [BoundRegion] {
    if let OpSyntax::Format(format) = schema.syntax { format.bound_regions } else { &[] }
}

/// Whether [`Random::fit`] builds the regions of such an op.
pub fn has_fitted_regions(schema: &OpSchema) -> bool {
    !bound_regions(schema).is_empty()
}

fn field_types(ir: &Ir, op: Op, field: FieldRef) -> Types {
    match field {
        FieldRef::Operand(index) => ir.types_of(&ir.operand_field(op, index)),
        FieldRef::Result(index) => ir.types_of(&ir.result_field(op, index)),
        _ => Types::new(),
    }
}

impl Random {
    /// Draws anew the parts of `op` that depend on each other. A region whose arguments the format names has no block yet.
    pub fn fit(&mut self, b: &mut Builder, op: Op) {
        let schema = b.schema(op);
        if let Some(field) = schema.attr_index("sym_visibility") {
            let visibility = self.rng.choice([None, Some("public"), Some("private"), Some("nested")]).flatten();
            b.set_attr_field(op, field, visibility.map(Attr::from));
        }
        if let Some(global) = &schema.idioms.global {
            self.fit_global(b, op, global);
        }
        let inputs = schema.idioms.function.as_ref().map(|function| self.fit_signature(b, op, function));
        for bound in bound_regions(schema) {
            let mut arguments: Types = bound.singles.iter().flat_map(|&field| field_types(b, op, field)).collect();
            arguments.extend(match bound.rest {
                Rest::None => Types::new(),
                Rest::Bindings(operands) => field_types(b, op, FieldRef::Operand(operands)),
                Rest::Typed => self.any_types(),
                Rest::Signature => inputs.clone().unwrap_or_default(),
            });
            if !bound.is_optional || self.rng.bool() {
                b.build_block(b.region(op, bound.region), arguments, |b, _| end_body(b, op));
            }
        }
    }

    fn any_types(&mut self) -> Types {
        (0..self.rng.usize(..3)).map(|_| self.ty(&TypeConstraint::Any)).collect()
    }

    /// Gives the types of the arguments.
    fn fit_signature(&mut self, ir: &mut Ir, op: Op, function: &Function) -> Types {
        let (inputs, results) = (self.any_types(), self.any_types());
        ir.set_attr_field(op, function.ty, Some(Attr::Type(Type::function(&inputs, &results))));
        for (field, types) in [(function.arg_attrs, &inputs), (function.res_attrs, &results)] {
            let mut dictionary = || self.rng.bool().then(|| ("t.a", self.any_attr())).into_iter().collect();
            let attrs: Vec<DictionaryAttr> = types.iter().map(|_| dictionary()).collect();
            let is_set = attrs.iter().any(|it| !it.is_empty()) && self.rng.bool();
            ir.set_attr_field(op, field, is_set.then(|| Attr::array(attrs)));
        }
        inputs
    }

    fn fit_global(&mut self, ir: &mut Ir, op: Op, global: &Global) {
        let Some(field) = global.value else { return };
        let elements =
            Attr::from(DenseElementsAttr::splat(Type::tensor([2], Type::I32), Attr::int(Type::I32, 7)).unwrap());
        let value = self.rng.choice([None, Some(Attr::Unit), Some(elements), None]).flatten();
        let value = value.or_else(|| self.rng.bool().then(|| self.any_attr()));
        if let Some(ty) = value.as_ref().and_then(Attr::ty) {
            let buffer = ty.shape().filter(|_| self.rng.bool()).map(|shape| Type::memref(shape, ty.element_or_self()));
            ir.set_attr_field(op, global.ty, Some(Attr::Type(buffer.unwrap_or(ty))));
        }
        ir.set_attr_field(op, field, value);
    }
}

/// Ends a body of `op`. Its implicit terminator hands on values of the types of its results.
fn end_body(b: &mut Builder, op: Op) {
    let schema = b.schema(op);
    if let Some(terminator) = schema.implicit_terminator {
        let mut state = OpState::new(terminator);
        state.set_all_operands(source(b, b.result_types(op)));
        state.build(b);
    } else if !schema.has(Traits::NO_TERMINATOR) {
        end(b);
    }
}
