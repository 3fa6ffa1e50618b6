//! `--convert-ml-program-to-memref`: globals become global buffers, and functions and graphs become `func.func`.

use ods_core::pass::{Pass, PassContext};
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};
use ods_core::{DenseElementsAttr, SymbolTables};

use super::numbers::{check_numeric, zero_attr};
use super::{globals, structural};
use crate::ml_program::{self, AnyLoadOp, AnyStoreOp, Extern, GlobalOp, MlProgramDialect, OrderingToken};
use crate::support::graphs::running_order;
use crate::{func, memref};

/// Leaves no op of `ml_program`. A graph's ops are put in an order that they can run in, and its tokens go away.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ToMemref;

impl Pass for ToMemref {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        // Graphs are ordered while their tokens are there, and accesses are lowered while their globals are.
        let mut functions = Conversion::new();
        functions.illegal::<ml_program::FuncOp>().illegal::<ml_program::SubgraphOp>().add(function).add(subgraph);
        functions.run(ir, root)?;

        let types = TypeConverter::new().with_many(|ty, _| ty.is::<OrderingToken>().then(Types::new));
        let mut accesses = Conversion::with_types(types);
        structural::convert_types(&mut accesses).illegal_dialect::<MlProgramDialect>().legal::<GlobalOp>();
        accesses.add_typed(load).add_typed(store).add_typed(token).run(ir, root)?;

        Conversion::new().illegal::<GlobalOp>().add(global).run(ir, root)
    }
}

/// The two kinds of function have the same fields, but no common handle.
macro_rules! to_func {
    ($op:ident, $b:ident) => {{
        let header =
            func::FuncOp::builder($op.sym_name($b), $op.function_type($b)).sym_visibility($op.sym_visibility($b));
        let function = header.arg_attrs($op.arg_attrs($b)).res_attrs($op.res_attrs($b)).build($b);
        take_body($b, function, $op.into(), $op.body($b))
    }};
}

fn function(op: ml_program::FuncOp, b: &mut Builder<'_>) -> Rewrite {
    to_func!(op, b)
}

fn subgraph(op: ml_program::SubgraphOp, b: &mut Builder<'_>) -> Rewrite {
    if let Some(block) = b.entry_block(op.body(b)) {
        for step in running_order(b, block).ok_or("its ops depend on each other in a circle")? {
            b.move_op(step, InsertionPoint::End(block));
        }
    }
    to_func!(op, b)
}

fn take_body(b: &mut Builder<'_>, function: func::FuncOp, old: Op, body: Region) -> Rewrite {
    let new_body = function.body(b);
    for block in b.move_blocks(body, new_body) {
        let is_exit = |&end: &Op| b.is::<ml_program::ReturnOp>(end) || b.is::<ml_program::OutputOp>(end);
        if let Some(exit) = b.last_op(block).filter(is_exit) {
            b.set_point(InsertionPoint::Before(exit));
            b.set_current_location(b.location(exit));
            let heir = func::return_(b, b.operands(exit));
            b.inherit_attrs(heir, exit);
            b.erase(exit);
        }
    }
    b.inherit_attrs(function, old);
    b.erase(old);
    Ok(())
}

/// A global that never changes has the sizes of its value.
fn buffer_type(ir: &Ir, global: GlobalOp) -> Result<Type, Diagnostic> {
    let exact = global.value(ir).and_then(|value| value.ty()).filter(|ty| ty.is_tensor() && !global.is_mutable(ir));
    globals::buffer_type(exact.unwrap_or(global.type_(ir)))
}

/// The buffer of the global that `access` refers to, and whether that can change.
fn buffer_of(b: &mut Builder<'_>, access: Op) -> Result<(Value, bool), Diagnostic> {
    let global =
        SymbolTables::new().global(b, access).and_then(|it| b.cast::<GlobalOp>(it)).ok_or("it names no global")?;
    ensure!(b.nearest_symbol_table(access) == b.parent_op(global), "its global is in another module");
    Ok((memref::get_global(b, buffer_type(b, global)?, global.sym_name(b)), global.is_mutable(b)))
}

fn load(op: AnyLoadOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (buffer, may_change) = buffer_of(b, op.into())?;
    let value = globals::read(b, buffer, b.type_of(op.result(b)), may_change);
    let lists: Vec<Values> = b.results(op).iter().map(|&it| (it == op.result(b)).then_some(value).into()).collect();
    types.replace_lists(b, op, &lists);
    Ok(())
}

fn store(op: AnyStoreOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (buffer, _) = buffer_of(b, op.into())?;
    globals::write(b, buffer, op.value(b));
    types.replace(b, op, []);
    Ok(())
}

fn token(op: ml_program::TokenOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    types.replace(b, op, []);
    Ok(())
}

fn global(op: GlobalOp, b: &mut Builder<'_>) -> Rewrite {
    let ty = buffer_type(b, op)?;
    let element = ty.element_or_self();
    let contents = Type::tensor(ty.shape().unwrap_or_default(), element);
    let initial = match op.value(b) {
        Some(value) if value.cast::<Extern>().is_some() => None,
        Some(value) if value.ty() == Some(contents) => Some(value),
        _ if element.is_vector() || check_numeric(element).is_err() => bail!("no buffer can start with a {element}"),
        value => Some(DenseElementsAttr::splat(contents, value.unwrap_or_else(|| zero_attr(element)))?.into()),
    };
    let header = memref::GlobalOp::builder(op.sym_name(b), ty).sym_visibility(op.sym_visibility(b));
    header.initial_value(initial).constant(!op.is_mutable(b)).build(b);
    b.erase(op);
    Ok(())
}
