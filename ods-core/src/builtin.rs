//! The `builtin` dialect, which every registry holds.

use crate::Speculation;
use crate::prelude::*;

/// The ops that all IR needs.
#[derive(Dialect, Clone, Copy, Debug)]
#[dialect(ops(Module, UnrealizedConversionCast))]
pub struct BuiltinDialect;

/// A container of ops, and the table of their symbols.
#[derive(Op, Clone, Debug)]
#[op(dialect = BuiltinDialect, short_form = false, default_dialect = "builtin", verify = verify_module)]
#[op(traits(
    isolated,
    symbol,
    symbol_table,
    graph_region,
    single_block,
    no_terminator,
    no_region_arguments,
    affine_scope
))]
#[op(format = "($sym_name^)? attr-dict-with-keyword $body_region")]
#[non_exhaustive]
pub struct Module {
    /// Its name as a symbol.
    #[attr(symbol_name)]
    pub sym_name: Option<String>,
    /// Who may refer to it: `public`, `private` or `nested`.
    #[attr]
    pub sym_visibility: Option<String>,
    /// The one block of its ops.
    #[region(blocks(1))]
    pub body_region: Region,
}

/// Builds a module, with the ops that `fill` builds.
#[track_caller]
pub fn module(b: &mut Builder<'_>, fill: impl FnOnce(&mut Builder<'_>)) -> ModuleOp {
    ModuleOp::builder().body_region([], |b, _| fill(b)).build(b)
}

/// Any other attribute belongs to some dialect, and says so in its name.
fn verify_module(op: ModuleOp, ir: &Ir) -> Check {
    for (name, _) in ir.discardable_attrs(op).iter() {
        ensure!(name.contains('.'), "has the attribute `{name}`, whose name should start with a dialect's");
    }
    Ok(())
}

/// Stands for a conversion between types that a later step must resolve.
#[derive(Op, Clone, Debug)]
#[op(dialect = BuiltinDialect, traits(pure), interfaces(Speculation), verify = verify_cast, fold = fold_cast)]
#[op(format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")]
#[non_exhaustive]
pub struct UnrealizedConversionCast {
    /// The values to convert.
    #[operand]
    pub inputs: Vec<Value>,
    /// What they are converted to.
    #[result]
    pub outputs: Vec<Value>,
}

/// Nothing says that a value of one type can be had as another.
impl Speculation for UnrealizedConversionCastOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        ir.operand_types(*self) == ir.result_types(*self)
    }
}

fn verify_cast(op: UnrealizedConversionCastOp, ir: &Ir) -> Check {
    ensure!(!op.outputs(ir).is_empty(), "should have at least one result");
    Ok(())
}

/// A cast to the same types is nothing, and so is a cast there and back.
fn fold_cast(op: UnrealizedConversionCastOp, ir: &Ir) -> crate::schema::Fold {
    let (inputs, wanted) = (op.inputs(ir), ir.result_types(op));
    let earlier = inputs.first().and_then(|&first| ir.defined_by::<UnrealizedConversionCastOp>(first));
    let originals = earlier.filter(|earlier| earlier.outputs(ir) == inputs).map(|earlier| earlier.inputs(ir));
    let values = [Some(inputs), originals].into_iter().flatten().find(|values| ir.types_of(values) == wanted)?;
    Some(values.into_iter().map(Into::into).collect())
}
