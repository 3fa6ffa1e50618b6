//! The `toy` dialect: tensors of `f64` whose shapes may not be known yet, structs, and functions.

use ods_core::prelude::*;
use ods_core::{CallLike, DenseElementsAttr, Inliner, SymbolRefAttr, SymbolTables};

use crate::shapes::InferShape;

/// The ops of the Toy language.
#[derive(Dialect)]
#[dialect(name = "toy", types(Struct), materialize = materialize, inliner = ToyInliner)]
#[dialect(ops(Func, Return, Call, Constant, Add, Mul, Transpose, Reshape, Cast, Pack, Field, Print))]
pub struct Toy;

fn materialize(b: &mut Builder, value: &Attr, ty: Type) -> Option<Value> {
    DenseElementsAttr::from_attr(value).filter(|value| value.ty() == ty).map(|value| constant(b, value))
}

/// The type of a tensor whose shape is not known yet.
pub fn any_tensor() -> Type {
    Type::unranked_tensor(Type::F64)
}

/// A function takes tensors of any shape, and a call passes those that it has. A cast joins the two.
struct ToyInliner;

impl Inliner for ToyInliner {
    fn cast(&self, b: &mut Builder, value: Value, ty: Type) -> Option<Value> {
        (ty.is_tensor() && b.type_of(value).is_tensor()).then(|| cast(b, ty, value))
    }
}

/// Tensors and other structs, in order.
#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = Toy, format = "`<` $name `:` `{` $members `}` `>`")]
pub struct Struct {
    pub name: String,
    pub members: Vec<Type>,
}

/// A function. The word `function` gives it its fields, its syntax, its verifier and its builder.
#[derive(Op)]
#[op(dialect = Toy, function)]
pub struct Func {}

/// Ends a function.
#[derive(Op)]
#[op(dialect = Toy, traits(pure, return_like), parent(Func))]
#[op(format = "attr-dict ($values^ `:` type($values))?")]
pub struct Return {
    #[operand]
    pub values: Vec<Value>,
}

/// Calls a function. The word `call` would ask for the callee's very types, so this op has the interface instead.
#[derive(Op)]
#[op(dialect = Toy, interfaces(CallLike), verify_symbols = verify_call)]
#[op(format = "$callee `(` $args `)` attr-dict `:` functional-type($args, $results)")]
pub struct Call {
    #[attr(symbol)]
    pub callee: String,
    #[operand]
    pub args: Vec<Value>,
    #[result]
    pub results: Vec<Value>,
}

impl CallLike for CallOp {
    fn called(&self, ir: &Ir) -> SymbolRefAttr {
        SymbolRefAttr::flat(self.callee(ir))
    }

    fn passed(&self, ir: &Ir) -> Values {
        self.args(ir)
    }
}

fn verify_call(op: CallOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let callee = tables.lookup(ir, op, &op.called(ir)).and_then(|symbol| ir.cast::<FuncOp>(symbol));
    let signature = callee.and_then(|callee| callee.function_type(ir).as_function()).ok_or("calls no function")?;
    let (passed, taken) = (ir.types_of(&op.args(ir)), signature.inputs());
    ensure!(passed.len() == taken.len(), "passes {} values, but its callee takes {}", passed.len(), taken.len());
    for (&passed, &taken) in passed.iter().zip(taken) {
        ensure!(passed == taken || passed.is_tensor() && taken.is_tensor(), "passes {passed} in the place of {taken}");
    }
    Ok(())
}

/// A literal.
#[derive(Op)]
#[op(dialect = Toy, traits(pure, constant_like), format = "attr-dict $value")]
pub struct Constant {
    #[attr(dense(tensor(f64)))]
    pub value: DenseElementsAttr,
    #[result(type_of(value))]
    pub result: Value,
}

/// Adds element by element.
#[derive(Op)]
#[op(dialect = Toy, traits(pure, same_shape), interfaces(InferShape))]
#[op(format = "$lhs `,` $rhs attr-dict `:` functional-type(operands, results)")]
pub struct Add {
    #[operand(tensor(f64))]
    pub lhs: Value,
    #[operand(tensor(f64))]
    pub rhs: Value,
    #[result(tensor(f64))]
    pub sum: Value,
}

/// Multiplies element by element.
#[derive(Op)]
#[op(dialect = Toy, traits(pure, same_shape), interfaces(InferShape))]
#[op(format = "$lhs `,` $rhs attr-dict `:` functional-type(operands, results)")]
pub struct Mul {
    #[operand(tensor(f64))]
    pub lhs: Value,
    #[operand(tensor(f64))]
    pub rhs: Value,
    #[result(tensor(f64))]
    pub product: Value,
}

/// Reverses the order of the dimensions.
#[derive(Op)]
#[op(dialect = Toy, traits(pure), interfaces(InferShape), canonicalize(transpose_twice))]
#[op(format = "$input attr-dict `:` type($input) `to` type($output)")]
pub struct Transpose {
    #[operand(tensor(f64))]
    pub input: Value,
    #[result(tensor(f64))]
    pub output: Value,
}

rewrite! {
    transpose_twice: transpose(transpose(x)) => x;
}

/// Gives the same elements another shape.
#[derive(Op)]
#[op(dialect = Toy, traits(pure), verify = verify_reshape, fold = fold_reshape)]
#[op(format = "$input attr-dict `:` type($input) `to` type($output)")]
pub struct Reshape {
    #[operand(tensor(f64))]
    pub input: Value,
    #[result(tensor(f64) & static_shape)]
    pub output: Value,
}

fn verify_reshape(op: ReshapeOp, ir: &Ir) -> Check {
    let (from, to) = (ir.type_of(op.input(ir)), ir.type_of(op));
    ensure!(!from.is_ranked() || from.element_count() == to.element_count(), "cannot make {to} of {from}");
    Ok(())
}

fn fold_reshape(op: ReshapeOp, ir: &Ir) -> Option<Attr> {
    let elements = ir.defined_by::<ConstantOp>(op.input(ir))?.value(ir);
    elements.reshape(ir.type_of(op)).ok().map(Attr::from)
}

/// Forgets a tensor's shape, or states it.
#[derive(Op)]
#[op(dialect = Toy, traits(pure, same_shape), interfaces(InferShape), fold = fold_cast)]
#[op(format = "$input attr-dict `:` type($input) `to` type($output)")]
pub struct Cast {
    #[operand(tensor(f64))]
    pub input: Value,
    #[result(tensor(f64))]
    pub output: Value,
}

fn fold_cast(op: CastOp, ir: &Ir) -> Option<Value> {
    Some(op.input(ir)).filter(|&input| ir.type_of(input) == ir.type_of(op))
}

/// Makes a struct of its members.
#[derive(Op)]
#[op(dialect = Toy, traits(pure), verify = verify_pack)]
#[op(format = "`{` $members `}` attr-dict `:` functional-type($members, $packed)")]
pub struct Pack {
    #[operand]
    pub members: Vec<Value>,
    #[result(Struct)]
    pub packed: Value,
}

fn members_of(ty: Type) -> Vec<Type> {
    ty.cast::<Struct>().map(|it| it.members).unwrap_or_default()
}

fn verify_pack(op: PackOp, ir: &Ir) -> Check {
    ensure!(ir.types_of(&op.members(ir)) == members_of(ir.type_of(op)), "should have a value for each member");
    Ok(())
}

/// One member of a struct.
#[derive(Op)]
#[op(dialect = Toy, traits(pure), infer = infer_field, fold = fold_field)]
#[op(format = "$packed `[` $index `]` attr-dict `:` qualified(type($packed))")]
pub struct Field {
    #[operand(Struct)]
    pub packed: Value,
    #[attr(range(0..))]
    pub index: i64,
    #[result]
    pub member: Value,
}

fn infer_field(op: FieldOp, ir: &Ir) -> Result<Types, Diagnostic> {
    let members = members_of(ir.type_of(op.packed(ir)));
    Ok(members.get(op.index(ir) as usize).copied().ok_or("names no member")?.into())
}

/// Once all calls are inlined, this leaves no struct.
fn fold_field(op: FieldOp, ir: &Ir) -> Option<Value> {
    ir.defined_by::<PackOp>(op.packed(ir))?.members(ir).get(op.index(ir) as usize).copied()
}

/// Prints a tensor, a row on each line.
#[derive(Op)]
#[op(dialect = Toy, effects(write), format = "$input attr-dict `:` type($input)")]
pub struct Print {
    #[operand(tensor(f64))]
    pub input: Value,
}
