//! Constants and variables.

use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{DenseElementsAttr, IntoOptional, SymbolTables};

use super::control::are_compatible;
use super::elements::{element_of, may_be_same, stored_element};
use super::shapes::{UNKNOWN, from_elements, to_elements};
use super::{ConstOp, ConstShapeOp, IdentityOp, Inferred, Shape, VariableOp, VariableReadOp, VariableWriteOp};

/// A tensor of type `ty` that is filled with an integer. Zero points and shifts have the shape `[1]`.
#[track_caller]
pub fn constant_int(b: &mut Builder<'_>, ty: Type, value: i64) -> Value {
    filled(b, ty, Attr::int(ty.element().filter(|element| element.is_integer()).unwrap_or(Type::I64), value))
}

/// A tensor of type `ty` that is filled with a float.
#[track_caller]
pub fn constant_float(b: &mut Builder<'_>, ty: Type, value: f64) -> Value {
    filled(b, ty, Attr::float(ty.element().filter(|element| element.is_float()).unwrap_or(Type::F64), value))
}

/// If `ty` cannot hold `scalar`, the op holds the scalar and the verifier says so.
#[track_caller]
fn filled(b: &mut Builder<'_>, ty: Type, scalar: Attr) -> Value {
    let values = DenseElementsAttr::splat(ty, scalar.clone()).map_or(scalar, Attr::from);
    ConstOp::builder(values).output_type(ty).build(b).into()
}

pub(super) fn materialize(b: &mut Builder<'_>, value: &Attr, ty: Type) -> Option<Value> {
    match value {
        Attr::DenseElements(sizes) if ty.is::<Shape>() => {
            Some(ConstShapeOp::builder(sizes.clone()).output_type(ty).build(b).into())
        }
        Attr::DenseElements(_) | Attr::SparseElements(_) | Attr::DenseResource(_) if value.ty() == Some(ty) => {
            let is_number = ty.element().is_some_and(|it| it.is_signless() || it.is_unsigned() || it.is_float());
            (is_number && ty.is_tensor() && ty.element_count() != Some(0)).then(|| super::constant(b, value.clone()))
        }
        _ => None,
    }
}

pub(super) fn infer_const(op: ConstOp, ir: &Ir) -> Inferred {
    Ok(op.values(ir).ty().ok_or("`values` has no type")?.into())
}

/// The values of a quantized tensor are the integers that store it.
pub(super) fn verify_const(op: ConstOp, ir: &Ir) -> Check {
    let Some(values) = op.values(ir).ty() else { return Ok(()) };
    let (output, element) = (op.output(ir), values.element_or_self());
    let ty = ir.type_of(output);
    let has_elements = element == element_of(ir, output) || may_be_same(element, stored_element(ir, output));
    let has_shape = values.shape().unwrap_or_default() == ty.shape().unwrap_or_default();
    ensure!(has_elements && has_shape, "should hold values for {ty}, but holds {values}");
    Ok(())
}

pub(super) fn infer_identity(op: IdentityOp, ir: &Ir) -> Inferred {
    Ok(ir.type_of(op.input1(ir)).into())
}

/// Declares a variable that holds a ranked tensor of type `ty`.
#[track_caller]
pub fn variable(
    b: &mut Builder<'_>,
    name: impl Into<String>,
    ty: Type,
    initial_value: impl IntoOptional<Attr>,
) -> VariableOp {
    // An unranked type stays whole, and the verifier says that it is no element type.
    let (shape, element) = split_type(ty).unwrap_or_else(|| (to_elements(&[]), ty));
    VariableOp::builder(name, shape, element).initial_value(initial_value).build(b)
}

fn split_type(ty: Type) -> Option<(DenseElementsAttr, Type)> {
    let sizes: Vec<i64> = ty.shape()?.iter().map(|&size| if size == DYNAMIC { UNKNOWN } else { size }).collect();
    Some((to_elements(&sizes), ty.element()?))
}

fn join_type(shape: &DenseElementsAttr, element: Type) -> Option<Type> {
    let sizes = from_elements(shape)?.into_iter().map(|size| if size == UNKNOWN { DYNAMIC } else { size });
    let ty = Type::tensor(sizes.collect::<Vec<i64>>(), element);
    ty.check().is_ok().then_some(ty)
}

impl VariableOp {
    /// The type of the tensor that it holds, unless its shape and element type make none.
    pub fn tensor_type(self, ir: &Ir) -> Option<Type> {
        join_type(&self.var_shape(ir), self.type_(ir))
    }
}

pub(super) fn verify_variable(op: VariableOp, ir: &Ir) -> Check {
    ensure!(op.tensor_type(ir).is_some(), "should have a `var_shape` and a `type` that make a ranked tensor");
    Ok(())
}

fn verify_access(op: Op, ir: &Ir, tables: &mut SymbolTables, name: &str, value: Value) -> Check {
    let Some(scope) = ir.ancestors(op).find(|&it| ir.schema(it).has(Traits::SYMBOL_TABLE)) else { return Ok(()) };
    let symbol = tables.table(ir, scope).get(name);
    let Some(declared) = symbol.and_then(|symbol| ir.cast::<VariableOp>(symbol)?.tensor_type(ir)) else {
        bail!("should name a `tosa.variable`, but there is none called `{name}`");
    };
    let ty = ir.type_of(value);
    ensure!(are_compatible(ty, declared), "should have the type of its variable, {declared}, but has {ty}");
    Ok(())
}

pub(super) fn verify_read(op: VariableReadOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    verify_access(op.into(), ir, tables, &op.name(ir), op.output1(ir))
}

pub(super) fn verify_write(op: VariableWriteOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    verify_access(op.into(), ir, tables, &op.name(ir), op.input1(ir))
}

/// `= value` if the value has a type, and otherwise `: type`, which a value may follow.
pub(super) fn parse_variable_type(p: &mut OpParser<'_>) -> Parsed<(DenseElementsAttr, Type, Option<Attr>)> {
    let start = p.position();
    let declared = if p.eat(":") { Some(p.ty()?) } else { None };
    let value = if p.eat("=") { Some(p.attr()?) } else { None };
    match declared.or_else(|| value.as_ref()?.ty()).and_then(split_type) {
        Some((shape, element)) => Ok((shape, element, value)),
        None => Err(p.error_at(start, "expected ':' and a ranked type, or '=' and a value of one")),
    }
}

pub(super) fn print_variable_type(p: &mut OpPrinter<'_>, shape: DenseElementsAttr, element: Type, value: Option<Attr>) {
    let implied = value.as_ref().and_then(|value| split_type(value.ty()?));
    if let Some(ty) = join_type(&shape, element).filter(|_| implied != Some((shape, element))) {
        p.text(": ");
        p.ty(ty);
        p.text(if value.is_some() { " " } else { "" });
    }
    if let Some(value) = value {
        p.text("= ");
        p.attr(&value);
    }
}
