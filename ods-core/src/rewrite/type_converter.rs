//! Changing the types of values a few at a time. Casts join what is converted to what is not yet, so the IR is
//! valid after every pattern.

use std::sync::Arc;

use crate::builtin::{UnrealizedConversionCastOp, unrealized_conversion_cast};
use crate::{Block, Builder, InsertionPoint, Ir, Op, Region, Type, Types, Value, Values};

type Rule = dyn Fn(Type, &TypeConverter) -> Option<Type> + Send + Sync;

/// Says what each type becomes in a [`Conversion`](super::Conversion), and converts values on behalf of its patterns.
#[derive(Clone, Default)]
pub struct TypeConverter {
    rules: Vec<Arc<Rule>>,
}

impl TypeConverter {
    /// A converter that keeps every type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which gives `None` for a type that it does not convert. The first rule that answers counts.
    ///
    /// The rule gets the converter for the types inside its own. Function types and elements need no rule.
    #[must_use]
    pub fn with(mut self, rule: impl Fn(Type, &TypeConverter) -> Option<Type> + Send + Sync + 'static) -> Self {
        self.rules.push(Arc::new(rule));
        self
    }

    /// What `ty` becomes.
    pub fn convert(&self, ty: Type) -> Type {
        crate::grow(|| {
            self.rules.iter().find_map(|rule| rule(ty, self)).unwrap_or_else(|| match ty.as_function() {
                Some(it) => Type::function(self.convert_all(it.inputs()), self.convert_all(it.results())),
                None if ty.is_shaped() => ty.with_element(self.convert(ty.element_or_self())),
                None => ty,
            })
        })
    }

    /// What each of `types` becomes.
    pub fn convert_all(&self, types: &[Type]) -> Types {
        types.iter().map(|&ty| self.convert(ty)).collect()
    }

    /// Whether `ty` stays as it is.
    pub fn keeps(&self, ty: Type) -> bool {
        self.convert(ty) == ty
    }

    /// Whether the types of the op's operands and results, and of the arguments of its blocks, all stay.
    pub fn keeps_types_of(&self, ir: &Ir, op: impl Into<Op>) -> bool {
        self.keeps_types_after(ir, op.into(), (0, 0))
    }

    pub(super) fn keeps_types_after(&self, ir: &Ir, op: Op, (operands, arguments): (usize, usize)) -> bool {
        let blocks = ir.regions(op).into_iter().flat_map(|region| ir.blocks(region));
        let arguments = blocks.flat_map(|block| ir.argument_types(block).into_iter().skip(arguments));
        ir.operand_types(op)
            .into_iter()
            .skip(operands)
            .chain(ir.result_types(op))
            .chain(arguments)
            .all(|ty| self.keeps(ty))
    }

    /// `value` in its converted type.
    #[track_caller]
    pub fn value(&self, b: &mut Builder<'_>, value: impl Into<Value>) -> Value {
        let value = value.into();
        let ty = self.convert(b.type_of(value));
        cast(b, value, ty)
    }

    /// Each of `values` in its converted type.
    #[track_caller]
    pub fn values(&self, b: &mut Builder<'_>, values: impl Into<Values>) -> Values {
        values.into().into_iter().map(|value| self.value(b, value)).collect()
    }

    /// Replaces an op by values of converted types. Its users go on seeing the old types.
    #[track_caller]
    pub fn replace(&self, b: &mut Builder<'_>, op: impl Into<Op>, values: impl Into<Values>) {
        let (op, mut values) = (op.into(), values.into());
        for (value, ty) in values.iter_mut().zip(b.result_types(op)) {
            *value = cast(b, *value, ty);
        }
        b.replace(op, values);
    }

    /// Converts the arguments of a block. The branches to it need converting too.
    #[track_caller]
    pub fn convert_block(&self, b: &mut Builder<'_>, block: Block) {
        self.convert_arguments(b, block, 0);
    }

    #[track_caller]
    fn convert_arguments(&self, b: &mut Builder<'_>, block: Block, first: usize) {
        let arguments = b.arguments(block).into_iter().skip(first);
        b.with_point(InsertionPoint::Start(block), |b| arguments.for_each(|it| self.retype(b, it)));
    }

    /// Converts the arguments of each block of a region.
    #[track_caller]
    pub fn convert_region(&self, b: &mut Builder<'_>, region: Region) {
        for block in b.blocks(region).collect::<Vec<_>>() {
            self.convert_block(b, block);
        }
    }

    /// Converts the operands, the results, and the arguments of the blocks and successors of an op, which stays.
    #[track_caller]
    pub fn convert_in_place(&self, b: &mut Builder<'_>, op: impl Into<Op>) {
        self.convert_in_place_after(b, op.into(), (0, 0));
    }

    #[track_caller]
    pub(super) fn convert_in_place_after(&self, b: &mut Builder<'_>, op: Op, (operands, arguments): (usize, usize)) {
        for (index, operand) in b.operands(op).into_iter().enumerate().skip(operands) {
            let converted = b.with_point(InsertionPoint::Before(op), |b| self.value(b, operand));
            if converted != operand {
                b.set_operand(op, index, converted);
            }
        }
        for block in b.regions(op).into_iter().flat_map(|region| b.blocks(region)).collect::<Vec<_>>() {
            self.convert_arguments(b, block, arguments);
        }
        b.successors(op).into_iter().for_each(|block| self.convert_block(b, block));
        b.with_point(InsertionPoint::After(op), |b| b.results(op).into_iter().for_each(|it| self.retype(b, it)));
    }

    /// Gives a value its converted type, and its users a cast back, which is built where `b` points.
    pub(super) fn retype(&self, b: &mut Builder<'_>, value: Value) {
        let old = b.type_of(value);
        if self.keeps(old) {
            return;
        }
        let uses: Vec<_> = b.uses(value).collect();
        b.set_type(value, self.convert(old));
        let cast_back = unrealized_conversion_cast(b, [old], [value])[0];
        uses.into_iter().for_each(|it| b.set_operand(it.op, it.index, cast_back));
    }
}

/// What `value` was cast from, if it is the one result of a cast of one value.
pub(super) fn cast_source(ir: &Ir, value: Value) -> Option<Value> {
    let cast = ir.defined_by::<UnrealizedConversionCastOp>(value)?;
    match (&cast.inputs(ir)[..], cast.outputs(ir).len()) {
        (&[source], 1) => Some(source),
        _ => None,
    }
}

#[track_caller]
fn cast(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    let at_hand = [Some(value), cast_source(b, value)].into_iter().flatten().find(|&it| b.type_of(it) == ty);
    at_hand.unwrap_or_else(|| unrealized_conversion_cast(b, [ty], [value])[0])
}
