//! `--one-shot-bufferize`.
//!
//! Functions are taken one at a time, callees first. `prepare` leaves fewer kinds of op, `plan` says what each does
//! with its tensors, `analysis` picks the operands that need a buffer of their own, and `rewrite` replaces the ops.

mod analysis;
mod boundary;
mod classes;
#[cfg(feature = "ml_program")]
mod globals;
mod ops;
mod plan;
mod prepare;
mod rewrite;
mod winograd;

use std::collections::HashMap;
use std::str::FromStr;

use ods_core::pass::{Pass, PassContext, PassDef};
use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::{DenseResourceAttr, OpMap, SymbolTables};

use super::calls::{CallGraph, entry_block, sort_graph};
use super::memory;
use super::outline::Outline;
use boundary::Summary;
use plan::Plan;

pub(super) fn definition() -> PassDef {
    let pass =
        PassDef::made_by("one-shot-bufferize", "Turn tensors into buffers, in place where possible", |options| {
            let default = OneShotBufferize::default();
            options.flag("allow-return-allocs-from-loops", true)?;
            let pass = OneShotBufferize {
                function_boundaries: options.flag("bufferize-function-boundaries", false)?,
                boundary_layouts: options.get("function-boundary-type-conversion")?.unwrap_or(default.boundary_layouts),
                allow_unknown_ops: options.flag("allow-unknown-ops", false)?,
                unknown_layouts: options.get("unknown-type-conversion")?.unwrap_or(default.unknown_layouts),
                copy_before_write: options.flag("copy-before-write", false)?,
                alignment: options.get("buffer-alignment")?.unwrap_or(default.alignment),
            };
            ensure!(
                pass.alignment == 0 || pass.alignment.is_power_of_two(),
                "`buffer-alignment` is 0 or a power of two"
            );
            Ok(pass)
        });
    pass.option("bufferize-function-boundaries", "Whether functions take and return buffers too")
        .option(
            "function-boundary-type-conversion",
            "infer-layout-map, fully-dynamic-layout-map or identity-layout-map",
        )
        .option("allow-unknown-ops", "Whether an op that cannot be bufferized keeps its tensors, and is no error")
        .option(
            "unknown-type-conversion",
            "The layout for such a tensor: fully-dynamic-layout-map or identity-layout-map",
        )
        .option("copy-before-write", "Whether each op that writes gets a buffer of its own")
        .option("buffer-alignment", "The alignment of new buffers in bytes, or 0 for none")
        .option("allow-return-allocs-from-loops", "Has no effect, since a loop may always yield a new buffer")
}

/// The layouts of buffers whose maker or whose users are out of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layouts {
    /// `infer-layout-map`: a result has the layout of what is returned, and all else is dynamic.
    Inferred,
    /// `fully-dynamic-layout-map`: any offset and any strides, so that a slice is passed with no copy.
    Dynamic,
    /// `identity-layout-map`: contiguous rows.
    Identity,
}

impl Layouts {
    /// `ty` with a buffer for each tensor, also in the type of a function.
    fn convert(self, ty: Type) -> Type {
        let all = |types: &[Type]| types.iter().map(|&ty| self.convert(ty)).collect::<Types>();
        match ty.as_function() {
            Some(function) => Type::function(all(function.inputs()), all(function.results())),
            None if !is_dense(ty) => ty,
            None if self == Self::Identity => memory::plain(ty),
            None => memory::loose(ty),
        }
    }
}

impl FromStr for Layouts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "infer-layout-map" => Ok(Self::Inferred),
            "fully-dynamic-layout-map" => Ok(Self::Dynamic),
            "identity-layout-map" => Ok(Self::Identity),
            _ => Err("expected `infer-layout-map`, `fully-dynamic-layout-map` or `identity-layout-map`"),
        }
    }
}

/// Gives each dense tensor of a module a buffer. An op writes in place if no later read can tell, and else to a copy.
///
/// It frees nothing: [`Deallocation`](super::Deallocation) does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OneShotBufferize {
    /// Whether functions take and return buffers too. By default they keep their tensors.
    pub function_boundaries: bool,
    /// The layouts that they then have: by default inferred.
    pub boundary_layouts: Layouts,
    /// Whether an op that cannot be bufferized keeps its tensors. By default it is an error.
    pub allow_unknown_ops: bool,
    /// The layout that is assumed for a tensor that stays: by default dynamic.
    pub unknown_layouts: Layouts,
    /// Whether each op that writes gets a buffer of its own.
    pub copy_before_write: bool,
    /// The alignment of new buffers in bytes: by default 64. With 0 they state none.
    pub alignment: u32,
}

impl Default for OneShotBufferize {
    fn default() -> Self {
        Self {
            function_boundaries: false,
            boundary_layouts: Layouts::Inferred,
            allow_unknown_ops: false,
            unknown_layouts: Layouts::Dynamic,
            copy_before_write: false,
            alignment: 64,
        }
    }
}

impl OneShotBufferize {
    /// The pass that leaves no tensor at all. Functions take and return buffers of these layouts.
    pub fn across_functions(layouts: Layouts) -> Self {
        Self { function_boundaries: true, boundary_layouts: layouts, ..Self::default() }
    }

    fn stated_alignment(&self) -> Option<i64> {
        (self.alignment > 0).then(|| self.alignment.into())
    }
}

/// What the functions of one run share.
struct Module<'a> {
    options: &'a OneShotBufferize,
    calls: CallGraph,
    /// For each function that is done, and is not open.
    summaries: OpMap<Summary>,
    tables: SymbolTables,
    /// The global for each constant, by its symbol table.
    constants: HashMap<(Op, Attr), String>,
}

impl Pass for OneShotBufferize {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        if !ir.schema(root).has(Traits::SYMBOL_TABLE) {
            let message = format!("'{}' op has no symbol table: bufferize the module around it", ir.op_name(root));
            return Err(Diagnostic::new(message).at(ir.location(root)).into());
        }
        let mut module = Module {
            options: self,
            calls: CallGraph::new(ir, root),
            summaries: OpMap::new(),
            tables: SymbolTables::new(),
            constants: HashMap::new(),
        };
        let functions = std::mem::take(&mut module.calls.functions);
        functions.iter().for_each(|&function| sort_graph(ir, function));
        #[cfg(feature = "ml_program")]
        globals::convert(ir, root, self.stated_alignment())?;
        if self.function_boundaries {
            for &function in &functions {
                boundary::convert_signature(ir, function, &mut module);
            }
        }
        for owner in functions.into_iter().filter(|&it| entry_block(ir, it).is_some()).chain([root]).collect::<Vec<_>>()
        {
            module.bufferize(ir, owner)?;
        }
        if self.function_boundaries {
            boundary::convert_function_values(ir, root, self.boundary_layouts);
        }
        Ok(())
    }
}

impl Module<'_> {
    fn bufferize(&mut self, ir: &mut Ir, owner: Op) -> Result<(), Diagnostics> {
        if !prepare::prepare(ir, owner)? {
            return Ok(());
        }
        let outline = Outline::new(ir, owner, is_dense);
        let plan = Plan::new(ir, owner, &outline, self)?;
        let (fixes, summary) = analysis::analyse(ir, owner, &outline, &plan, self)?;
        rewrite::rewrite(ir, owner, &outline, &plan, &fixes, self)?;
        if !self.calls.is_open(owner) {
            self.summaries.insert(owner, summary);
        }
        Ok(())
    }
}

/// Whether one buffer can hold a value of this type.
fn is_dense(ty: Type) -> bool {
    ty.is_tensor() && !crate::sparse_tensor::is_sparse(ty)
}

/// The same elements, as a global buffer takes them.
fn without_encoding(value: &Attr) -> Result<Attr, Diagnostic> {
    let bare = |ty: Type| ty.with_encoding(None);
    Ok(match value {
        Attr::DenseElements(elements) if elements.ty().encoding().is_some() => {
            elements.reshape(bare(elements.ty()))?.into()
        }
        Attr::DenseResource(elements) => {
            DenseResourceAttr::new(bare(elements.ty()), elements.resource().clone()).into()
        }
        other => other.clone(),
    })
}

fn refusal(ir: &Ir, op: Op, reason: impl Into<Diagnostic>) -> Diagnostic {
    reason.into().prefixed(&format!("cannot bufferize '{}': ", ir.op_name(op))).or_at(ir.location(op))
}
