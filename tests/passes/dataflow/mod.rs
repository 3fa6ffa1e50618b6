//! The solver and its passes, as a user's analyses and ops meet them.

mod declared;
mod dense;
mod slots;
mod sparse;

use ods_core::pass::PassManager;
use ods_core::prelude::*;

/// The op that has the attribute `name`.
fn marked(ir: &Ir, module: Op, name: &str) -> Op {
    ir.descendants(module).find(|&op| ir.attr(op, name).is_some()).unwrap_or_else(|| panic!("no op has `{name}`"))
}

/// Checks that `pipeline` makes `after` of `before`.
#[track_caller]
fn assert_makes(registry: &Registry, pipeline: &str, before: &str, after: &str) {
    let mut ir = Ir::new();
    let [module, wanted] = [before, after].map(|text| ir.parse(registry, text).unwrap());
    let pipeline = ods_dialects::passes().pipeline(&format!("builtin.module({pipeline})")).unwrap();
    PassManager::new().run(&pipeline, &mut ir, module).unwrap();
    ods_tests::same(&ir.display(wanted).to_string(), &ir.display(module).to_string())
        .unwrap_or_else(|it| panic!("{it}"));
}
