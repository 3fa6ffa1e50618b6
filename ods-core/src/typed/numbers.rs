//! Numbers that stand for operands, as in `arith::addf(b, x, 2.0)`.
//!
//! The short form turns them into constants, and not `build!` or `rewrite!`: a macro cannot tell an operand from an
//! attribute that is a number, and the short form has the schema, which says whose type an operand shares.

use crate::schema::{FieldRef, Hooks, OpSchema, Relation, RelationKind, Traits, ValueField};
use crate::{Attr, Builder, DenseElementsAttr, Diagnostic, FloatAttr, IntegerAttr, Ir, OpState, Type, Value, bail};

/// What a short form takes for an operand that has a neighbour: a [`Value`], an op with one result, an `i64` or an
/// `f64`. A number becomes a constant of the neighbour's type, as [`build!`](crate::build!) shows.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an operand",
    label = "expected a `Value`, an op with one result, an `i64` or an `f64`"
)]
pub trait IntoOperand {
    #[doc(hidden)]
    fn into_operand(self) -> Given;
}

#[diagnostic::do_not_recommend]
impl<V: Into<Value>> IntoOperand for V {
    #[inline]
    fn into_operand(self) -> Given {
        Given::Value(self.into())
    }
}

#[diagnostic::do_not_recommend]
impl IntoOperand for i64 {
    #[inline]
    fn into_operand(self) -> Given {
        Given::Number(Number::Integer(self))
    }
}

#[diagnostic::do_not_recommend]
impl IntoOperand for f64 {
    #[inline]
    fn into_operand(self) -> Given {
        Given::Number(Number::Float(self))
    }
}

/// What a short form takes for an operand that has no neighbour: a [`Value`], or an op with one result.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be this operand",
    label = "expected a `Value` or an op with one result",
    note = "a number can only stand beside another operand, whose type it takes"
)]
pub trait IntoValue: Into<Value> {}

#[diagnostic::do_not_recommend]
impl<V: Into<Value>> IntoValue for V {}

/// An argument of a short form.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Given {
    Value(Value),
    Number(Number),
}

/// A number that has no type yet.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Number {
    Integer(i64),
    Float(f64),
}

impl Number {
    /// The number as an `element`, if both are integers that fit, or both are floats.
    pub(crate) fn attr(self, element: Type) -> Option<Attr> {
        match self {
            Self::Integer(number) => {
                let integer = element.is_integer_or_index().then(|| IntegerAttr::new(element, number))?;
                // An `i1` alone of the signless types reads as unsigned: its set bit gives 1.
                let fits_as_signed = integer.to_i64() == Some(number) || element == Type::I1 && number == -1;
                let fits_as_unsigned = number > 0 && integer.to_u64() == u64::try_from(number).ok();
                (fits_as_signed || fits_as_unsigned).then(|| integer.into())
            }
            Self::Float(number) => element.is_float().then(|| FloatAttr::new(element, number).into()),
        }
    }

    /// The number as an operand with such elements. An integer serves for a float that holds it exactly. A float is
    /// rounded, but must not overflow or vanish.
    fn operand_attr(self, element: Type) -> Option<Attr> {
        if !element.is_float() {
            return self.attr(element);
        }
        let rounded = FloatAttr::new(element, self.to_f64());
        let held = rounded.to_f64();
        let is_held = match self {
            Self::Integer(number) => held.is_finite() && held as i128 == i128::from(number),
            Self::Float(number) if number.is_finite() => (held - number).abs() <= number.abs() / 2.0,
            Self::Float(number) => held == number || held.is_nan() && number.is_nan(),
        };
        is_held.then(|| rounded.into())
    }

    fn to_f64(self) -> f64 {
        match self {
            Self::Integer(number) => number as f64,
            Self::Float(number) => number,
        }
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Integer(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:?}"),
        }
    }
}

/// What a builder keeps about numbers.
#[derive(Default)]
pub(crate) struct Numbers {
    make: Option<fn(&mut Builder<'_>, Value, Attr) -> Value>,
    /// Why a number could not be built, for the rule that then declines.
    pub refusal: Option<Diagnostic>,
}

impl Builder<'_> {
    /// Runs `build`, in which `make` builds each number that takes the type of a neighbour, in place of the dialect's
    /// `materialize`. `make` gets the neighbour, and the number as one of its elements.
    ///
    /// This is for values whose type does not say all that a constant needs, such as a tensor of dynamic shape.
    pub fn with_constants<R>(
        &mut self,
        make: fn(&mut Builder<'_>, Value, Attr) -> Value,
        build: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = self.numbers.make.replace(make);
        let result = build(self);
        self.numbers.make = outer;
        result
    }

    /// The constant of type `ty` that is `scalar` or is filled with it, as the dialect of `op` builds it.
    pub(crate) fn filled_for(&mut self, op: &OpSchema, scalar: Attr, ty: Type) -> Result<Value, Diagnostic> {
        let attr = if ty.is_shaped() { DenseElementsAttr::splat(ty, scalar)?.into() } else { scalar };
        self.constant_for(op, &attr, ty)
    }

    /// The constant `attr` of type `ty`, as the dialect of `op` builds it.
    pub(crate) fn constant_for(&mut self, op: &OpSchema, attr: &Attr, ty: Type) -> Result<Value, Diagnostic> {
        let dialect = op.dialect_name();
        let Some(materialize) = op.dialect.and_then(|dialect| dialect().materialize) else {
            bail!("the dialect '{dialect}' has no `materialize` function to build a constant of {ty}");
        };
        match materialize(self, attr, ty) {
            Some(value) if self.type_of(value) == ty => Ok(value),
            Some(value) => bail!("the `materialize` function of '{dialect}' gave {}, not {ty}", self.type_of(value)),
            None => bail!("the `materialize` function of '{dialect}' builds no such constant of {ty}"),
        }
    }
}

/// The values of the single operands of a short form. Each comes with the place of its field.
#[inline]
#[track_caller]
#[doc(hidden)]
pub fn operands<const N: usize>(b: &mut Builder<'_>, op: &'static OpSchema, given: [(usize, Given); N]) -> [Value; N] {
    let mut built = given;
    if given.iter().any(|(_, it)| matches!(it, Given::Number(_))) {
        build_numbers(b, op, &mut built);
    }
    built.map(|(_, it)| if let Given::Value(value) = it { value } else { unreachable!("each number was built") })
}

#[track_caller]
fn build_numbers(b: &mut Builder<'_>, op: &'static OpSchema, arguments: &mut [(usize, Given)]) {
    let value = |&(field, it): &(usize, Given)| if let Given::Value(value) = it { Some((field, value)) } else { None };
    let values: Vec<(usize, Value)> = arguments.iter().filter_map(value).collect();
    b.with_location(b.next_location(), |b| {
        for (field, given) in arguments {
            let Given::Number(number) = *given else { continue };
            let model = model(b, op, *field, &values);
            let built = constant(b, op, number, model).unwrap_or_else(|reason| {
                let reason = reason.prefixed(&format!("{number} cannot be an operand of '{}': ", op.name));
                stand_in(b, reason, model.map_or(Type::NONE, |model| model.ty))
            });
            *given = Given::Value(built);
        }
    });
}

/// The type that a number takes, and the operand that it takes it from, if it does.
#[derive(Clone, Copy)]
struct Model {
    ty: Type,
    neighbour: Option<Value>,
}

/// What the definition says of the type of an operand, or else the nearest operand whose type it may have.
fn model(ir: &Ir, op: &OpSchema, field: usize, values: &[(usize, Value)]) -> Option<Model> {
    let like = |&(_, value): &(usize, Value)| Model { ty: ir.type_of(value), neighbour: Some(value) };
    let alike: Vec<usize> = (0..op.operands.len()).filter(|&other| origin(op, other) == origin(op, field)).collect();
    if let Some(twin) = values.iter().find(|(other, _)| alike.contains(other)) {
        return Some(like(twin));
    }
    let by_relation = |relation: &Relation| {
        let (_, source) = values.iter().find(|(other, _)| relation.source == FieldRef::Operand(*other))?;
        relation.kind.apply(ir.type_of(*source))
    };
    let stated = |it: &ValueField| it.constraint.fixed_type().or_else(|| it.relations.iter().find_map(by_relation));
    if let Some(ty) = alike.iter().find_map(|&other| stated(&op.operands[other])) {
        return Some(Model { ty, neighbour: None });
    }
    // The two choices of a `select` are each other's neighbours, and its condition says nothing about them.
    if alike.len() > 1 {
        return None;
    }
    let admitted = values.iter().filter(|(_, value)| op.operands[field].constraint.admits(ir.type_of(*value)));
    admitted.min_by_key(|(other, _)| other.abs_diff(field)).map(like)
}

/// A field that stands for all those which must have the type of this operand.
fn origin(op: &OpSchema, operand: usize) -> FieldRef {
    if op.has(Traits::SAME_TYPE) {
        return FieldRef::Operand(0);
    }
    let source = |field: &FieldRef| {
        let relations = match *field {
            FieldRef::Operand(place) => op.operands[place].relations,
            FieldRef::Result(place) => op.results[place].relations,
            _ => return None,
        };
        relations.iter().find(|it| matches!(it.kind, RelationKind::Same)).map(|it| it.source)
    };
    // Two fields may name each other, so the way is cut off.
    let way = std::iter::successors(Some(FieldRef::Operand(operand)), source);
    way.take(op.operands.len() + op.results.len() + 1).last().expect("the way starts at the operand")
}

fn constant(b: &mut Builder<'_>, op: &OpSchema, number: Number, model: Option<Model>) -> Result<Value, Diagnostic> {
    let Model { ty, neighbour } = model.ok_or("no other operand gives it a type")?;
    let scalar = number.operand_attr(ty.element_or_self()).ok_or_else(|| format!("{ty} cannot hold it"))?;
    match b.numbers.make.zip(neighbour) {
        Some((make, neighbour)) => Ok(make(b, neighbour, scalar)),
        None => b.filled_for(op, scalar, ty),
    }
}

const REASON: &str = "reason";

/// Building cannot fail, so this op takes the place of a number that has no constant, and never verifies.
static STAND_IN: OpSchema = OpSchema {
    name: "builtin.number",
    results: &[ValueField::EMPTY],
    hooks: &Hooks {
        verify: &[|op, ir| {
            let reason = ir.attr(op, REASON);
            bail!("has no constant: {}", reason.as_ref().and_then(Attr::as_str).unwrap_or_default())
        }],
        ..Hooks::EMPTY
    },
    ..OpSchema::EMPTY
};

fn stand_in(b: &mut Builder<'_>, reason: Diagnostic, ty: Type) -> Value {
    let mut op = OpState::new(&STAND_IN);
    op.set_result_types(0, &[ty]).set_named_attr(REASON, reason.message());
    b.numbers.refusal.get_or_insert(reason);
    op.build(b).first_result()
}
