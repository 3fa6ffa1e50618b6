//! The builders, syntax and rules of `cond_if` and `while_loop`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{Bodies, BodyResult, Built};

use super::sizes::tensor;
use super::{IfOp, IfOpBuilder, Inferred, WhileOp, YieldOp, yield_};
use crate::control::{entry_arguments, terminator_of};

/// Runs one of two regions, and gives what it returns. Each gets `inputs` as its arguments.
#[track_caller]
pub fn cond_if<Then: BodyResult, Else: BodyResult<Error = Then::Error>>(
    b: &mut Builder<'_>,
    condition: impl Into<Value>,
    inputs: impl Into<Values>,
    then: impl FnOnce(&mut Builder<'_>, &[Value]) -> Then,
    otherwise: impl FnOnce(&mut Builder<'_>, &[Value]) -> Else,
) -> Built<Then, Values> {
    let (inputs, bodies) = (inputs.into(), Bodies::new(b));
    let op = IfOp::builder(condition, &inputs)
        .then_graph(b.types_of(&inputs), |b, arguments| bodies.fill(b, |b| then(b, arguments), yield_))
        .else_graph(b.types_of(&inputs), |b, arguments| bodies.fill(b, |b| otherwise(b, arguments), yield_))
        .build(b);
    bodies.finish(b, op, |b| op.output_list(b))
}

/// Passes `inputs` through `body` for as long as `condition` gives true for them.
#[track_caller]
pub fn while_loop<Condition: BodyResult<Value, Error = Body::Error>, Body: BodyResult>(
    b: &mut Builder<'_>,
    inputs: impl Into<Values>,
    condition: impl FnOnce(&mut Builder<'_>, &[Value]) -> Condition,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Body,
) -> Built<Body, Values> {
    let (inputs, bodies) = (inputs.into(), Bodies::new(b));
    let op = WhileOp::builder(&inputs)
        .cond_graph(b.types_of(&inputs), |b, arguments| bodies.fill(b, |b| condition(b, arguments), yield_))
        .body_graph(b.types_of(&inputs), |b, arguments| bodies.fill(b, |b| body(b, arguments), yield_))
        .build(b);
    bodies.finish(b, op, |b| op.output_list(b))
}

fn yielded(ir: &Ir, region: Region) -> Result<Values, Diagnostic> {
    Ok(terminator_of::<YieldOp>(ir, region).ok_or("should have regions that end with `tosa.yield`")?.inputs(ir))
}

/// The most that can be told of a tensor that has one of two types.
fn either(a: Type, b: Type) -> Type {
    let shapes = a.shape().zip(b.shape()).filter(|(a, b)| a.len() == b.len());
    let size = |(&a, &b)| if a == b { a } else { DYNAMIC };
    let shape = shapes.map(|(a, b)| a.iter().zip(b).map(size).collect::<Vec<i64>>());
    if a == b { a } else { tensor(shape, a.element_or_self()) }
}

pub(super) fn infer_if(op: IfOp, ir: &Ir) -> Inferred {
    let (then, otherwise) = (yielded(ir, op.then_graph(ir))?, yielded(ir, op.else_graph(ir))?);
    Ok(ir.types_of(&then).into_iter().zip(ir.types_of(&otherwise)).map(|(a, b)| either(a, b)).collect())
}

pub(super) fn infer_while(op: WhileOp, ir: &Ir) -> Inferred {
    Ok(ir.types_of(&op.input_list(ir)))
}

/// Whether two tensors can be the same one at run time.
pub(super) fn are_compatible(a: Type, b: Type) -> bool {
    a.element() == b.element() && a.compatible_shapes(b)
}

fn verify_match(ir: &Ir, (what, found): (&str, &[Value]), (model, wanted): (&str, &[Value])) -> Check {
    let counts = (found.len(), wanted.len());
    ensure!(counts.0 == counts.1, "should have as many {what} as {model}, but has {} and {}", counts.0, counts.1);
    for (found, wanted) in ir.types_of(found).into_iter().zip(ir.types_of(wanted)) {
        ensure!(are_compatible(found, wanted), "should have {what} that fit its {model}, but has {found} for {wanted}");
    }
    Ok(())
}

fn verify_condition(ty: Type) -> Check {
    let is_single = !ty.has_static_shape() || ty.element_count() == Some(1);
    ensure!(is_single && ty.element() == Some(Type::I1), "should have a condition of one boolean, but has {ty}");
    Ok(())
}

pub(super) fn verify_if(op: IfOp, ir: &Ir) -> Check {
    for branch in [op.then_graph(ir), op.else_graph(ir)] {
        verify_match(ir, ("region arguments", &entry_arguments(ir, branch)), ("inputs", &op.input_list(ir)))?;
        verify_match(ir, ("yielded values", &yielded(ir, branch)?), ("results", &op.output_list(ir)))?;
    }
    verify_condition(ir.type_of(op.condition(ir)))
}

pub(super) fn verify_while(op: WhileOp, ir: &Ir) -> Check {
    let inputs = ("inputs", &op.input_list(ir)[..]);
    verify_match(ir, ("results", &op.output_list(ir)), inputs)?;
    for region in [op.cond_graph(ir), op.body_graph(ir)] {
        verify_match(ir, ("region arguments", &entry_arguments(ir, region)), inputs)?;
    }
    verify_match(ir, ("yielded values", &yielded(ir, op.body_graph(ir))?), inputs)?;
    match yielded(ir, op.cond_graph(ir))?[..] {
        [condition] => verify_condition(ir.type_of(condition)),
        ref others => bail!("should yield 1 condition, but yields {}", others.len()),
    }
}

/// `%c (%a = %x) : tensor<i1> (t) -> u { .. } else { .. }`. Each region declares its arguments again.
pub(super) fn parse_if(p: &mut OpParser<'_>) -> Parsed<IfOpBuilder<'static>> {
    let condition = p.operand()?;
    let has_inputs = p.at("(");
    let (_, inputs) = if has_inputs { p.assignments()? } else { Default::default() };
    p.expect(":")?;
    let condition_type = p.ty()?;
    let condition = p.resolve(condition, condition_type)?;
    let (input_types, results) = if has_inputs { p.op_type()? } else { (Types::new(), p.arrow_types()?) };
    let inputs = p.resolve_all(&inputs, &input_types)?;
    p.region(&[])?;
    p.expect("else")?;
    p.region(&[])?;
    p.attr_dict()?;
    Ok(IfOp::builder(condition, inputs).output_list_types(results))
}

pub(super) fn print_if(op: IfOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let inputs = op.input_list(ir);
    p.text(" ");
    p.value(op.condition(ir));
    if !inputs.is_empty() {
        p.text(" ");
        p.assignments(&entry_arguments(ir, op.then_graph(ir)), &inputs);
    }
    p.text(" : ");
    p.type_of(op.condition(ir));
    if !inputs.is_empty() {
        p.text(" ");
        p.paren_types(ir.types_of(&inputs));
    }
    p.arrow_types(ir.result_types(op));
    p.text(" ");
    p.region(op.then_graph(ir));
    p.text(" else ");
    p.region(op.else_graph(ir));
    p.attr_dict(op, &[]);
}
