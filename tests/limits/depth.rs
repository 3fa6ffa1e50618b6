//! Below the limit on nesting, everything works on a small stack.

use ods_core::MAX_NESTING;
use ods_core::pass::PassManager;
use ods_core::prelude::*;

use super::{lines, printed_by, program};

const DEFAULT_STACK: usize = 2 << 20;

/// Indented text grows with the square of the depth of regions, so those get this part of both the limit and the stack.
const SCALE: usize = 16;

fn on_stack(bytes: usize, work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap();
}

/// The program prints 1, also after these passes and a trip through text.
fn survives(stack: usize, text: String, passes: &'static str) {
    on_stack(stack, move || {
        let (registry, mut ir) = (ods_dialects::registry(), Ir::new());
        let module = ir.parse(&registry, &text).unwrap();
        assert_eq!(printed_by(&ir, module), "1\n");
        let pipeline = ods_dialects::passes().pipeline(&format!("any(cse,{passes},symbol-dce)")).unwrap();
        PassManager::new().threads(1).verify_each(false).run(&pipeline, &mut ir, module).unwrap();
        let printed = ir.display(module).locations(true).text().unwrap();
        let module = ir.parse(&registry, &printed).unwrap();
        assert_eq!(printed_by(&ir, module), "1\n");
    });
}

#[test]
fn deep_regions_go_through_the_passes() {
    let generic = "linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = [\"parallel\"]}
        outs(%cell : memref<1xindex>) { ^body(%i$0: index):";
    let head = "%cell = memref.alloc() : memref<1xindex>  %true = arith.constant dense<true> : tensor<i1>";
    for (open, close, passes) in [
        ("scf.if %yes {", "}", "inline,strip-debuginfo,view-op-graph"),
        ("scf.for %i$0 = %c0 to %n step %c1 {", "}", "sroa,mem2reg,sccp,remove-dead-values"),
        ("scf.for %i$0 = %c0 to %n step %c1 {", "}", "loop-invariant-code-motion,convert-scf-to-cf"),
        ("scf.if %yes { %m$0 = memref.alloc() : memref<i1>", "}", "one-shot-bufferize,buffer-deallocation-pipeline"),
        ("scf.forall (%i$0) in (%n) {", "}", "convert-scf-to-cf"),
        ("scf.execute_region {", "scf.yield }", "canonicalize"),
        ("affine.for %i$0 = 0 to %n {", "}", "canonicalize"),
        (generic, "linalg.yield %n : index }", "sparsification,convert-linalg-to-loops"),
        ("tosa.cond_if %true : tensor<i1> -> () {", "tosa.yield : } else { tosa.yield : }", "tosa-to-scf"),
    ] {
        let [open, close] = [open, close].map(|line| lines(MAX_NESTING / SCALE, line));
        survives(DEFAULT_STACK / SCALE, program("", &format!("{head} {open} vector.print %n : index {close}")), passes);
    }
}

#[test]
fn deep_types_attributes_and_expressions_go_through_the_passes() {
    let nest = |open: &str, core: &str, close: &str| {
        [&open.repeat(MAX_NESTING - 8), core, &close.repeat(MAX_NESTING - 8)].concat()
    };
    let head = format!(
        "!deep = {}\n#deep = {}\n#place = loc({})\n#map = affine_map<(d0)[s0] -> ({})>
        func.func private @pass(%x: !deep) -> !deep {{ return %x : !deep }}",
        nest("tuple<", "i1", ">"),
        nest("[", "@same", "]"),
        nest("\"name\"(", "unknown", ")"),
        nest("(", "d0", ") * s0"),
    );
    let body = "%some = ub.poison : !deep
        %same = call @pass(%some) : (!deep) -> !deep
        %one = affine.apply #map(%n)[%n] loc(#place)
        %copy = call @same(%one) {deep = #deep, type = !deep} : (index) -> index
        vector.print %copy : index";
    survives(DEFAULT_STACK, program(&head, body), "inline");
}

#[test]
fn a_pipeline_nests_as_deep_as_its_limit() {
    on_stack(DEFAULT_STACK, || {
        let text = |depth| format!("any({}cse{})", "any(".repeat(depth), ")".repeat(depth));
        let (passes, mut ir) = (ods_dialects::passes(), Ir::new());
        let source = format!("{} arith.constant 1 {}", "module {".repeat(1001), "}".repeat(1001));
        let module = ir.parse(&ods_dialects::registry(), &source).unwrap();
        let pipeline = passes.pipeline(&text(1000)).unwrap();
        assert_eq!(format!("{:?}", pipeline.clone()), text(1000));
        PassManager::new().verify_each(false).run(&pipeline, &mut ir, module).unwrap();
        assert_eq!(ir.descendants(module).count(), 1000, "the dead constant is gone");
        let error = passes.pipeline(&text(1001)).unwrap_err();
        assert_eq!(error.to_string(), "<pipeline>:1:4009: error: pipelines nest at most 1000 deep");
    });
}
