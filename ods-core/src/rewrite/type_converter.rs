//! Changing the types of values a few at a time. Casts join what is converted to what is not yet, so the IR is
//! valid after every pattern.

use std::sync::Arc;

use super::casts::cast;
use super::in_place::Passing;
use crate::builtin::unrealized_conversion_cast;
use crate::{Block, Builder, Diagnostic, InsertionPoint, Ir, Op, Region, Type, Types, Value, Values};

type Rule = dyn Fn(Type, &TypeConverter) -> Option<Types> + Send + Sync;

/// Says what each type becomes in a [`Conversion`](super::Conversion), and converts values on behalf of its patterns.
///
/// A type may become one type, several, or none.
#[derive(Clone, Default)]
pub struct TypeConverter {
    rules: Vec<Arc<Rule>>,
}

/// # Types
impl TypeConverter {
    /// A converter that keeps every type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which gives `None` for a type that it does not convert. The first rule that answers counts.
    ///
    /// The rule gets the converter for the types inside its own. Function types and elements need no rule.
    #[must_use]
    pub fn with(self, rule: impl Fn(Type, &TypeConverter) -> Option<Type> + Send + Sync + 'static) -> Self {
        self.with_many(move |ty, types| rule(ty, types).map(Types::from))
    }

    /// As [`with`](Self::with), for a rule that gives any number of types.
    ///
    /// ```
    /// # use ods_core::{prelude::*, rewrite::TypeConverter};
    /// let types = TypeConverter::new().with_many(|ty, _| (ty == Type::I64).then(|| [Type::I32, Type::I32].into()));
    /// let (before, after) = (Type::function([Type::I64], []), Type::function([Type::I32, Type::I32], []));
    /// assert_eq!(types.convert(before), after);
    /// ```
    #[must_use]
    pub fn with_many(mut self, rule: impl Fn(Type, &TypeConverter) -> Option<Types> + Send + Sync + 'static) -> Self {
        self.rules.push(Arc::new(rule));
        self
    }

    /// What `ty` becomes where there is room for just one type. If it becomes several or none, it stays there.
    pub fn convert(&self, ty: Type) -> Type {
        if let [one] = self.convert_many(ty)[..] { one } else { ty }
    }

    /// All the types that `ty` becomes.
    pub fn convert_many(&self, ty: Type) -> Types {
        let by_parts = || match ty.as_function() {
            Some(it) => Type::function(self.convert_all(it.inputs()), self.convert_all(it.results())),
            None if ty.is_shaped() => ty.with_element(self.convert(ty.element_or_self())),
            None => ty,
        };
        crate::grow(|| self.rules.iter().find_map(|rule| rule(ty, self)).unwrap_or_else(|| by_parts().into()))
    }

    /// What each of `types` becomes, end to end.
    pub fn convert_all(&self, types: &[Type]) -> Types {
        types.iter().flat_map(|&ty| self.convert_many(ty)).collect()
    }

    /// Whether `ty` stays as it is.
    pub fn keeps(&self, ty: Type) -> bool {
        self.convert_many(ty) == [ty]
    }

    /// Whether the types of the op's operands and results, and of the arguments of its blocks, all stay.
    pub fn keeps_types_of(&self, ir: &Ir, op: impl Into<Op>) -> bool {
        let op = op.into();
        let blocks = ir.regions(op).into_iter().flat_map(|region| ir.blocks(region));
        let arguments = blocks.flat_map(|block| ir.argument_types(block));
        ir.operand_types(op).into_iter().chain(ir.result_types(op)).chain(arguments).all(|ty| self.keeps(ty))
    }
}

/// # A pattern's operands and results
impl TypeConverter {
    /// `value` in the type that [`convert`](Self::convert) gives.
    #[track_caller]
    pub fn value(&self, b: &mut Builder<'_>, value: impl Into<Value>) -> Value {
        let value = value.into();
        let ty = self.convert(b.type_of(value));
        cast(b, &[value], &[ty])[0]
    }

    /// The `N` values that `value` becomes, as in `let [pointer, length] = types.split(b, op.slice(b))?`.
    ///
    /// # Errors
    /// If its type becomes another number of types.
    #[track_caller]
    pub fn split<const N: usize>(
        &self,
        b: &mut Builder<'_>,
        value: impl Into<Value>,
    ) -> Result<[Value; N], Diagnostic> {
        let value = value.into();
        let parts = self.parts(b, value);
        let mismatch = |_| Diagnostic::new(format!("{} becomes {} values, not {N}", b.type_of(value), parts.len()));
        parts[..].try_into().map_err(mismatch)
    }

    /// The values that each of `values` becomes, end to end.
    #[track_caller]
    pub fn values(&self, b: &mut Builder<'_>, values: impl Into<Values>) -> Values {
        self.lists(b, values).into_iter().flatten().collect()
    }

    /// For each of `values`, the list of values that it becomes.
    #[track_caller]
    pub fn lists(&self, b: &mut Builder<'_>, values: impl Into<Values>) -> Vec<Values> {
        values.into().into_iter().map(|value| self.parts(b, value)).collect()
    }

    #[track_caller]
    pub(super) fn parts(&self, b: &mut Builder<'_>, value: Value) -> Values {
        let types = self.convert_many(b.type_of(value));
        cast(b, &[value], &types)
    }

    /// Replaces an op by the values that its results become, end to end. Its users go on seeing the old types.
    ///
    /// # Panics
    /// Unless there is one value for each converted type, or else one for each result.
    #[track_caller]
    pub fn replace(&self, b: &mut Builder<'_>, op: impl Into<Op>, values: impl Into<Values>) {
        let (op, values) = (op.into(), values.into());
        let mut counts: Vec<usize> = b.result_types(op).into_iter().map(|ty| self.convert_many(ty).len()).collect();
        let wanted: usize = counts.iter().sum();
        if values.len() != wanted {
            let (name, found) = (b.op_name(op), values.len());
            assert!(found == counts.len(), "the results of '{name}' become {wanted} values, but {found} replace them");
            counts.fill(1);
        }
        let mut rest = values.into_iter();
        let lists: Vec<Values> = counts.into_iter().map(|count| rest.by_ref().take(count).collect()).collect();
        self.replace_lists(b, op, &lists);
    }

    /// As [`replace`](Self::replace), with a list of values for each result.
    ///
    /// # Panics
    /// Unless there are as many lists as results.
    #[track_caller]
    pub fn replace_lists(&self, b: &mut Builder<'_>, op: impl Into<Op>, lists: &[Values]) {
        let op = op.into();
        let (name, types) = (b.op_name(op), b.result_types(op));
        assert!(
            lists.len() == types.len(),
            "'{name}' has {} results, but there are {} lists",
            types.len(),
            lists.len()
        );
        let values: Values = lists.iter().zip(types).map(|(list, ty)| cast(b, list, &[ty])[0]).collect();
        b.replace(op, values);
    }
}

/// # Blocks, and ops that stay
impl TypeConverter {
    /// Converts the arguments of a block. The branches to it need converting too.
    #[track_caller]
    pub fn convert_block(&self, b: &mut Builder<'_>, block: Block) {
        self.convert_arguments(b, block, |_| true);
    }

    /// Converts the arguments of each block of a region.
    #[track_caller]
    pub fn convert_region(&self, b: &mut Builder<'_>, region: Region) {
        for block in b.blocks(region).collect::<Vec<_>>() {
            self.convert_block(b, block);
        }
    }

    /// Converts the operands, the results, and the arguments of the blocks and successors of an op, and returns the
    /// op. That is a [rebuilt](Builder::rebuild) one if a result does not become exactly one.
    ///
    /// # Errors
    /// If a field has no room for the values that it would get. The op is then as it was.
    #[track_caller]
    pub fn convert_in_place(&self, b: &mut Builder<'_>, op: impl Into<Op>) -> Result<Op, Diagnostic> {
        let op = op.into();
        Passing::after(b, op, (0, 0)).convert(b, op, self)
    }

    /// Converts the arguments that `picks` accepts. Their users get casts back, at the start of the block.
    #[track_caller]
    pub(super) fn convert_arguments(&self, b: &mut Builder<'_>, block: Block, picks: impl Fn(Value) -> bool) {
        let mut replaced = Vec::new();
        b.with_point(InsertionPoint::Start(block), |b| {
            for argument in b.arguments(block) {
                let old = b.type_of(argument);
                let types = if picks(argument) { self.convert_many(old) } else { old.into() };
                if let ([ty], true) = (&types[..], replaced.is_empty()) {
                    retype(b, argument, *ty);
                    continue;
                }
                // From the first change in number on, each is made anew at the end: to insert would renumber the rest.
                let parts: Values = types.into_iter().map(|ty| b.add_argument(block, ty)).collect();
                for &part in &parts {
                    b.set_argument_location(part, b.argument_location(argument));
                }
                if b.has_uses(argument) {
                    let whole = cast(b, &parts, &[old])[0];
                    b.replace_all_uses(argument, whole);
                }
                replaced.push(argument);
            }
        });
        if !replaced.is_empty() {
            b.erase_arguments(&replaced);
        }
    }
}

/// Gives a value another type, and its users a cast back, which is built where `b` points.
#[track_caller]
pub(super) fn retype(b: &mut Builder<'_>, value: Value, ty: Type) {
    let old = b.type_of(value);
    if old == ty {
        return;
    }
    let uses: Vec<_> = b.uses(value).collect();
    b.set_type(value, ty);
    let cast_back = unrealized_conversion_cast(b, [old], [value])[0];
    for it in uses {
        b.set_operand(it.op, it.index, cast_back);
    }
}
