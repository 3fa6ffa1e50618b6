//! Functions and calls: their interfaces, and what the words `function` and `call` give an op.

use crate::schema::{Call, Function, Idioms, Interface, OpSchema, Traits};
use crate::{
    Attr, Bodies, BodyResult, Builder, Built, Ir, Op, OpHandle, OpState, Region, SymbolRefAttr, Type, Types, Value,
    Values,
};

/// The interface of an op that runs a [`Callable`]. Its results are what that returns.
///
/// An op that is declared as a `call` has it. Implement it for an irregular call.
pub trait CallLike {
    /// The symbol that it calls.
    fn called(&self, ir: &Ir) -> SymbolRefAttr;

    /// What it passes.
    fn passed(&self, ir: &Ir) -> Values;

    /// Whether the body of the callee may take its place.
    fn may_inline(&self, _ir: &Ir) -> bool {
        true
    }
}

/// The interface of a symbol that can be called. It must be `isolated`, and return through `return_like` terminators.
///
/// An op that is declared as a `function` has it. Implement it for an irregular function.
pub trait Callable {
    /// Its body, which has no block in a declaration.
    fn called_region(&self, ir: &Ir) -> Region;

    /// Whether a call may do something else than run the body on the values that it passes, as it may if the linker can
    /// pick another definition. An analysis does not follow such calls.
    fn is_opaque(&self, _ir: &Ir) -> bool {
        false
    }

    /// Whether its body may take the place of a call.
    fn may_inline(&self, _ir: &Ir) -> bool {
        true
    }
}

struct DeclaredCall(Op);

impl DeclaredCall {
    fn fields(&self, ir: &Ir) -> &'static Call {
        ir.schema(self.0).idioms.call.as_ref().expect("only a call is given this interface")
    }
}

impl CallLike for DeclaredCall {
    fn called(&self, ir: &Ir) -> SymbolRefAttr {
        ir.attr_field_value(self.0, self.fields(ir).callee)
    }

    fn passed(&self, ir: &Ir) -> Values {
        ir.operand_field(self.0, self.fields(ir).args)
    }

    fn may_inline(&self, ir: &Ir) -> bool {
        self.fields(ir).no_inline.is_none_or(|field| ir.inherent(self.0, field).is_none())
    }
}

struct DeclaredFunction(Op);

impl DeclaredFunction {
    fn fields(&self, ir: &Ir) -> &'static Function {
        ir.schema(self.0).idioms.function.as_ref().expect("only a function is given this interface")
    }
}

impl Callable for DeclaredFunction {
    fn called_region(&self, ir: &Ir) -> Region {
        ir.region(self.0, self.fields(ir).body)
    }

    fn may_inline(&self, ir: &Ir) -> bool {
        // The ops of a graph need not stand in an order that another body allows.
        !ir.schema(self.0).has(Traits::GRAPH_REGION)
            && !self.fields(ir).is_loose
            && self.fields(ir).no_inline.is_none_or(|field| ir.inherent(self.0, field).is_none())
    }
}

impl Idioms {
    /// The interfaces that an op has by its idioms.
    #[inline]
    pub(crate) fn interfaces(&self) -> &'static [Interface] {
        type Cast<I> = fn(&Op) -> Option<Box<I>>;
        const OF_CALL: &[Interface] = &[Interface(&((|&op| Some(Box::new(DeclaredCall(op)))) as Cast<dyn CallLike>))];
        const OF_FUNCTION: &[Interface] =
            &[Interface(&((|&op| Some(Box::new(DeclaredFunction(op)))) as Cast<dyn Callable>))];
        match (&self.function, &self.call) {
            (Some(_), _) => OF_FUNCTION,
            (_, Some(_)) => OF_CALL,
            _ => &[],
        }
    }
}

impl OpSchema {
    /// Whether this op is how a `function` returns: a `return_like` op that has it as a parent, or else one of its
    /// dialect that may stand anywhere.
    pub fn returns_from(&self, function: &OpSchema) -> bool {
        self.has(Traits::RETURN_LIKE)
            && (self.parents.contains(&function.name)
                || self.parents.is_empty() && self.dialect_name() == function.dialect_name())
    }

    /// The op that a builder ends the body of this function with.
    fn return_op(&self) -> Option<&'static OpSchema> {
        let candidates = self.dialect?().ops.iter().copied().filter(|op| op.returns_from(self));
        candidates.min_by_key(|op| op.parents.is_empty())
    }
}

/// Builds a function of one block, which returns the values that `body` gives. `state` has all but its type.
#[track_caller]
pub fn define_function<H: OpHandle, R: BodyResult>(
    b: &mut Builder<'_>,
    mut state: OpState<'_>,
    inputs: Types,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, H> {
    let (schema, bodies) = (state.schema(), Bodies::new(b));
    let function = schema.idioms.function.as_ref().expect("only a function gets this builder");
    // The results are known only once the body is built.
    state.set_attr(function.ty, Some(Attr::Type(Type::function(&inputs, []))));
    let op = state.build(b);
    let end = |b: &mut Builder<'_>, values: Values| {
        let ty = Type::function(&inputs, b.types_of(&values));
        b.set_attr_field(op, function.ty, Some(Attr::Type(ty)));
        if let Some(return_op) = schema.return_op() {
            let mut state = OpState::new(return_op);
            state.set_all_operands(values);
            state.build(b);
        }
    };
    b.build_block(b.region(op, function.body), &inputs, |b, arguments| bodies.fill(b, |b| body(b, arguments), end));
    bodies.finish(b, op, |_| H::__wrap(op))
}
