//! The conversions as passes, by MLIR's names.

use ods_core::pass::{Pass, PassContext, PassDef, Passes};
use ods_core::prelude::*;

use super::rules::Rules;
use super::{LowerToLlvm, arith, cf, complex, func, index, libm, math, memref, vector};

/// The rules for one dialect.
#[derive(Clone, Copy)]
struct Part {
    pass: &'static str,
    summary: &'static str,
    add: fn(&mut Rules),
}

macro_rules! part {
    ($dialect:literal, $pass:literal, $add:expr) => {
        Part { pass: $pass, summary: concat!("Lower ", $dialect, " to llvm"), add: $add }
    };
}

const PARTS: [Part; 9] = [
    part!("arith", "convert-arith-to-llvm", arith::add_rules),
    part!("cf", "convert-cf-to-llvm", cf::add_rules),
    part!("complex", "convert-complex-to-llvm", complex::add_rules),
    part!("func", "convert-func-to-llvm", func::add_rules),
    part!("index", "convert-index-to-llvm", index::add_rules),
    part!("math", "convert-math-to-llvm", math::add_rules),
    part!("memref", "finalize-memref-to-llvm", memref::add_rules),
    part!("ub", "convert-ub-to-llvm", cf::add_ub_rules),
    part!("vector", "convert-vector-to-llvm", vector::add_rules),
];

impl Pass for Part {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        let mut rules = Rules::default();
        (self.add)(&mut rules);
        rules.run(ir, op, context)
    }
}

pub(super) fn all_rules() -> Rules {
    let mut rules = Rules::default();
    PARTS.iter().for_each(|part| (part.add)(&mut rules));
    rules.takes_own_ops = true;
    rules
}

/// `convert-to-llvm`: lowers the bundled ops that map to `llvm` directly, and each op that has [`ToLlvm`](super::ToLlvm).
///
/// The other ops stay, and casts join them to what was lowered.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertToLlvm {
    /// Only the ops of these dialects are lowered, unless the list is empty.
    pub dialects: Vec<String>,
}

impl Pass for ConvertToLlvm {
    fn run(&self, ir: &mut Ir, op: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        let mut rules = all_rules();
        rules.dialects = self.dialects.clone();
        rules.run(ir, op, context)
    }
}

/// Adds `lower-to-llvm`, `convert-to-llvm`, `convert-math-to-libm`, and a conversion for each single dialect.
pub fn with_passes(mut passes: Passes) -> Passes {
    const FILTER: &str = "filter-dialects";
    let libm = Part {
        pass: "convert-math-to-libm",
        summary: "Turn math ops into calls of the C library",
        add: libm::add_rules,
    };
    for part in PARTS.into_iter().chain([libm]) {
        passes.add(PassDef::new(part.pass, part.summary, part));
    }
    let convert = PassDef::made_by("convert-to-llvm", "Lower each op that maps to llvm directly", |options| {
        Ok(ConvertToLlvm { dialects: options.list(FILTER)? })
    });
    passes.add(convert.option(FILTER, "Only the ops of these dialects")).add(PassDef::new(
        "lower-to-llvm",
        "Run every lowering, until only llvm is left",
        LowerToLlvm,
    ));
    passes
}
