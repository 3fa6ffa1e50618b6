//! The passes that suit every dialect.

use super::{Pass, PassContext, PassDef, PassOptions};
use crate::builtin::UnrealizedConversionCastOp;
use crate::rewrite::{Patterns, RegionSimplify};
use crate::{Diagnostic, Diagnostics, Dominance, Ir, Op, bail};

/// Folds, applies each op's `canonicalize` patterns, and erases dead ops and unreachable blocks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Canonicalize {
    /// The number of rewrites after which it fails, in place of the driver's default.
    pub max_rewrites: Option<usize>,
    /// The number of sweeps over all ops after which it stops.
    pub max_iterations: Option<usize>,
    /// Whether it fails if the last of those sweeps changes something.
    pub must_converge: bool,
    /// Whether a sweep starts at the last op.
    pub bottom_up: bool,
    /// How much the blocks of regions are simplified.
    pub region_simplify: RegionSimplify,
}

impl Canonicalize {
    fn from_options(options: &PassOptions) -> Result<Self, Diagnostic> {
        let region_simplify = match options.get::<String>("region-simplify")?.as_deref() {
            Some("disabled") => RegionSimplify::Disabled,
            Some("normal") | None => RegionSimplify::Normal,
            Some("aggressive") => RegionSimplify::Aggressive,
            Some(other) => bail!("`region-simplify` is `disabled`, `normal` or `aggressive`, and cannot be `{other}`"),
        };
        // As in MLIR, -1 is no limit, and other negative numbers allow no sweep.
        let iterations = options.get::<i64>("max-iterations")?.filter(|&limit| limit != -1);
        Ok(Self {
            max_rewrites: options.get::<i64>("max-num-rewrites")?.and_then(|limit| limit.try_into().ok()),
            max_iterations: iterations.map(|limit| limit.try_into().unwrap_or(0)),
            must_converge: options.flag("test-convergence", false)?,
            bottom_up: !options.flag("top-down", true)?,
            region_simplify,
        })
    }

    fn definition() -> PassDef {
        PassDef::made_by("canonicalize", "Fold and simplify ops, and erase dead ones", Self::from_options)
            .option("max-num-rewrites", "Fail after this many rewrites")
            .option("max-iterations", "Stop after this many sweeps over all ops")
            .option("test-convergence", "Fail if the last of those sweeps changes something")
            .option("top-down", "Whether a sweep starts at the first op")
            .option("region-simplify", "`disabled` keeps block arguments, and `aggressive` merges equal blocks")
    }
}

impl Pass for Canonicalize {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        let none = Patterns::new();
        let driver = context.greedy(&none).canonicalize(true).top_down(!self.bottom_up);
        let driver = driver.region_simplify(self.region_simplify).must_converge(self.must_converge);
        let driver = if let Some(limit) = self.max_iterations { driver.max_iterations(limit) } else { driver };
        let driver = if let Some(limit) = self.max_rewrites { driver.max_rewrites(limit) } else { driver };
        Ok(driver.run(ir, op).map(drop)?)
    }
}

/// Replaces each op by an earlier one that computes the same, and erases dead ops.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cse;

impl Pass for Cse {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        let dominance = context.analysis::<Dominance>(ir);
        super::cse::run(ir, op, dominance);
        context.preserve::<Dominance>(ir);
        Ok(())
    }
}

/// Erases the symbols that are not public and that nothing live refers to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SymbolDce {
    filter: Option<fn(Op, &Ir) -> bool>,
}

impl SymbolDce {
    /// The pass that erases only symbols which `filter` accepts.
    pub fn only(filter: fn(Op, &Ir) -> bool) -> Self {
        Self { filter: Some(filter) }
    }
}

impl Pass for SymbolDce {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        Ok(super::symbol_dce::run(ir, op, self.filter.unwrap_or(|_, _| true))?)
    }
}

/// Replaces the values that are [the same constant](crate::dataflow::Constants) on every run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sccp;

impl Pass for Sccp {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        Ok(crate::dataflow::sccp::run(ir, op)?)
    }
}

/// Takes out the ops, arguments and results whose values are not [live](crate::dataflow::Liveness).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RemoveDeadValues;

impl Pass for RemoveDeadValues {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        Ok(crate::dataflow::dead_values::run(ir, op)?)
    }
}

/// Gives each part of an [`Aggregate`](crate::slots::Aggregate) an allocation of its own.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sroa;

impl Pass for Sroa {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        crate::slots::split::run(ir, op, context);
        Ok(())
    }
}

/// Removes each chain of `builtin.unrealized_conversion_cast` that comes back to the types it began with, and the casts
/// that nothing uses. The others stay.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReconcileCasts;

impl Pass for ReconcileCasts {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        let casts: Vec<Op> = ir.descendants(op).filter(|&it| ir.is::<UnrealizedConversionCastOp>(it)).collect();
        crate::rewrite::casts::reconcile(ir, &casts);
        Ok(())
    }
}

/// Turns the slots of each [`Allocation`](crate::slots::Allocation) into values and block arguments.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mem2Reg;

impl Pass for Mem2Reg {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        crate::slots::promote::run(ir, op, context);
        Ok(())
    }
}

pub(super) fn definitions() -> Vec<PassDef> {
    vec![
        Canonicalize::definition(),
        PassDef::new("cse", "Merge ops that compute the same", Cse),
        PassDef::new("reconcile-unrealized-casts", "Remove the casts that cancel out", ReconcileCasts),
        PassDef::new("symbol-dce", "Erase private symbols that nothing refers to", SymbolDce::default()),
        PassDef::new("sccp", "Propagate constants through branches, regions and calls", Sccp),
        PassDef::new("remove-dead-values", "Take out ops, arguments and results that nothing needs", RemoveDeadValues),
        PassDef::new("sroa", "Split stack memory into its parts", Sroa),
        PassDef::new("mem2reg", "Turn stack memory into values", Mem2Reg),
        PassDef::new("strip-debuginfo", "Make all locations unknown", super::StripDebugInfo),
        super::ViewOpGraph::definition(),
    ]
}
