//! What can trap is not moved to where it would not have run.

use std::collections::BTreeSet;

use fastrand::Rng;
use ods_core::Speculation;
use ods_core::pass::PassManager;
use ods_core::prelude::*;
use ods_core::schema::{OpSchema, Traits};

use super::parse;

/// The arguments of the function that holds the cases: a name, a type, and the op that makes the value.
const OPERANDS: [(&str, &str, &str); 15] = [
    ("%yes", "i1", "arith.constant true"),
    ("%no", "i1", "arith.constant false"),
    ("%zero", "i32", "arith.constant 0 : i32"),
    ("%one", "i32", "arith.constant 1 : i32"),
    ("%minus", "i32", "arith.constant -1 : i32"),
    ("%least", "i32", "arith.constant -2147483648 : i32"),
    ("%none", "index", "arith.constant 0 : index"),
    ("%below", "index", "arith.constant -1 : index"),
    ("%far", "index", "arith.constant 100 : index"),
    ("%most", "index", "arith.constant 9223372036854775807 : index"),
    ("%v", "vector<4xi32>", "arith.constant dense<1> : vector<4xi32>"),
    ("%four", "tensor<4xi32>", "arith.constant dense<0> : tensor<4xi32>"),
    ("%two", "tensor<?xi32>", "tensor.splat %one[%c2] : tensor<?xi32>"),
    ("%three", "tensor<?xi32>", "tensor.splat %one[%c3] : tensor<?xi32>"),
    ("%m", "memref<?xi8>", "memref.alloc(%c3) : memref<?xi8>"),
];

/// Loops and branches that do not run what stands for the `@`.
const IDLE_LOOPS: [&str; 3] = [
    "scf.for %j# = %none to %none2 step %far { @ }",
    "scf.parallel (%j#) = (%none) to (%none2) step (%far) { @ }",
    "scf.while : () -> () { scf.condition(%no) } do { @ scf.yield }",
];
const IDLE_BRANCHES: [&str; 3] =
    ["scf.if %no { @ }", "scf.if %yes { } else { @ }", "scf.index_switch %far case 1 { @ scf.yield } default { }"];
/// A loop that is known to run, from which more may be hoisted.
const BUSY_LOOP: &str = "%lo# = arith.constant 0 : index %hi# = arith.constant 2 : index %by# = arith.constant 1 : index \
    scf.for %j# = %lo# to %hi# step %by# { @ }";

fn cases() -> impl Iterator<Item = &'static str> {
    include_str!("cases.txt").lines().filter(|line| !line.starts_with("//"))
}

/// The ops of a case, and one that keeps its result alive.
fn used(case: &str) -> String {
    let ops = case.replace("; ", "\n");
    let (ir, module) = parse(&program(&ops, true));
    let ty = ir.result_types(last_op_of(&ir, module))[0];
    format!("{ops}\n\"t.use\"(%r#0) : ({ty}) -> ()\n")
}

/// The op of the case in a [`program`].
fn last_op_of(ir: &Ir, module: Op) -> Op {
    let end = ir.descendants(module).find(|&op| ir.is::<ods_dialects::func::ReturnOp>(op));
    end.and_then(|end| ir.previous_op(end)).unwrap()
}

fn program(body: &str, hides_operands: bool) -> String {
    let list = |item: fn(&(&str, &str, &str)) -> String, between| OPERANDS.each_ref().map(item).join(between);
    format!(
        "#narrow = #sparse_tensor.encoding<{{ map = (i) -> (i : compressed), crdWidth = 8 }}>
        memref.global @elsewhere : memref<i32>
        ml_program.global private @given(#ml_program.extern) : i32
        func.func private @cases({}, %none2: index) {} {{\n{body}\nreturn\n}}
        func.func @main() {{
            %c2 = arith.constant 2 : index
            %c3 = arith.constant 3 : index
            {}
            call @cases({}, %none) : ({}, index) -> ()
            return
        }}",
        list(|(name, ty, _)| format!("{name}: {ty}"), ", "),
        if hides_operands { "attributes {no_inline}" } else { "" },
        list(|(name, _, op)| format!("{name} = {op}"), "\n"),
        list(|(name, ..)| name.to_string(), ", "),
        list(|(_, ty, _)| ty.to_string(), ", "),
    )
}

fn run(ir: &Ir, module: Op) -> Result<(), Diagnostic> {
    let interpreter = ods_interp::Interpreter::new(ir, module).unwrap_or_else(|errors| panic!("{errors}"));
    interpreter.output(&mut Vec::new()).max_blocks(10_000).call("main", []).map(drop)
}

#[test]
fn each_case_traps_and_is_not_speculatable() {
    let faults = cases().filter_map(|case| {
        let (ir, module) = parse(&program(&case.replace("; ", "\n"), true));
        if let Err(errors) = ir.verify(module) {
            return Some(format!("{errors}"));
        }
        let traps = run(&ir, module).is_err_and(|error| !error.message().contains("no semantics"));
        (!traps || ir.is_speculatable(last_op_of(&ir, module))).then(|| format!("traps: {traps}, {case}"))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_pass_runs_what_would_not_have_run() {
    let (passes, cases) = (ods_dialects::passes(), cases().map(used).collect::<Vec<_>>());
    for seed in 0..2 {
        let (mut rng, mut body) = (Rng::with_seed(seed), String::new());
        for case in &cases {
            // What is hoisted from a branch is lost in an idle loop around it, so each is tried alone.
            for idle in [IDLE_LOOPS[rng.usize(..3)], IDLE_BRANCHES[rng.usize(..3)]] {
                let around = [idle, BUSY_LOOP];
                let [outer, inner] = if rng.bool() { around } else { [BUSY_LOOP, idle] };
                let nest = outer.replace('#', "_outer").replace('@', &inner.replace('#', "_inner"));
                body += &format!("scf.execute_region {{ {} scf.yield }}\n", nest.replace('@', case));
            }
        }
        let (mut ir, original) = parse(&program(&body, seed % 2 == 0));
        run(&ir, original).unwrap();
        // Each pass in turn, with hoisting after each, as a lowering makes new ops that can trap.
        let mut names: Vec<&str> = passes.iter().map(|pass| pass.name()).collect();
        // Bufferization refuses the unknown ops that keep the results alive, and deallocation needs it first.
        names.retain(|name| !["one-shot-bufferize", "buffer-deallocation-pipeline"].contains(name));
        rng.shuffle(&mut names);
        // The loops are kept to the end, and a lowering is tried on what no other has lowered.
        names.sort_by_key(|&name| (name == "convert-scf-to-cf", name != "loop-invariant-code-motion"));
        for name in names {
            let pipeline = passes.pipeline(&format!("builtin.module({name},loop-invariant-code-motion)")).unwrap();
            let outcome = PassManager::new().run(&pipeline, &mut ir, original);
            outcome.unwrap_or_else(|errors| panic!("seed {seed}, in {name}: {errors}"));
            run(&ir, original).unwrap_or_else(|error| panic!("seed {seed}, after {name}: {error}"));
        }
    }
}

/// The ops that are always speculatable, and that the interpreter stops on for no operands. Beside these there are
/// terminators and elementwise ops.
const NEVER_TRAP: &str =
    "affine.linearize_index bufferization.to_buffer complex.bitcast complex.constant complex.create
    func.constant linalg.index memref.extract_aligned_pointer_as_index memref.extract_strided_metadata memref.rank
    memref.memory_space_cast memref.transpose tensor.collapse_shape tensor.from_elements tensor.rank tosa.const tosa.const_shape
    gpu.block_dim gpu.block_id gpu.cluster_block_id gpu.cluster_dim gpu.cluster_dim_blocks gpu.cluster_id
    gpu.dynamic_shared_memory gpu.global_id gpu.grid_dim gpu.lane_id gpu.num_subgroups gpu.subgroup_id
    gpu.subgroup_mma_constant_matrix gpu.subgroup_size gpu.thread_id ml_program.token
    index.add index.and index.bool.constant index.casts index.castu index.cmp index.constant index.maxs index.maxu
    index.mins index.minu index.mul index.or index.shl index.shrs index.shru index.sizeof index.sub index.xor
    quant.dcast quant.qcast quant.scast shape.add shape.any shape.assuming_all shape.concat shape.const_shape
    shape.const_size shape.const_witness shape.from_extent_tensor shape.from_extents shape.index_to_size
    shape.is_broadcastable shape.max shape.min shape.mul shape.num_elements shape.rank shape.shape_eq shape.shape_of
    shape.with_shape
    sparse_tensor.slice.offset sparse_tensor.slice.stride sparse_tensor.storage_specifier.get
    sparse_tensor.storage_specifier.init sparse_tensor.storage_specifier.set
    vector.bitcast vector.broadcast vector.constant_mask vector.contract vector.create_mask vector.deinterleave
    vector.extract_strided_slice vector.from_elements vector.insert_strided_slice vector.interleave
    vector.multi_reduction vector.outerproduct vector.reduction vector.scalable.extract vector.scalable.insert
    vector.scan vector.shape_cast vector.shuffle vector.step vector.to_elements vector.transpose vector.type_cast
    vector.vscale";

/// The ops with a `Speculation` that has no case: it always says no, or the interpreter does not run them.
const WITHOUT_A_CASE: &str =
    "vector.transfer_read vector.transfer_write sparse_tensor.binary sparse_tensor.crd_translate
    sparse_tensor.disassemble sparse_tensor.extract_value sparse_tensor.number_of_entries sparse_tensor.reduce
    sparse_tensor.select sparse_tensor.unary shape.broadcast shape.dim shape.div shape.get_extent shape.size_to_index
    shape.split_at shape.to_extent_tensor shape.value_as_shape shape.value_of";

#[test]
fn each_op_that_may_be_speculated_has_a_case_or_never_traps() {
    fn has<I: ?Sized + 'static>(schema: &OpSchema) -> bool {
        schema.interfaces.iter().any(|it| it.0.is::<fn(&Op) -> Option<Box<I>>>())
    }
    let op_of = |case: &'static str| case.split_once("%r").unwrap().1.split([' ', '(']).find(|it| it.contains('.'));
    let covered: BTreeSet<&str> = cases()
        .filter_map(op_of)
        .chain([NEVER_TRAP, WITHOUT_A_CASE].into_iter().flat_map(str::split_whitespace))
        .collect();
    let registry = ods_dialects::registry();
    let needs_a_case = |schema: &OpSchema| match has::<dyn Speculation>(schema) {
        // The structured ops share one answer.
        true => !has::<dyn ods_dialects::linalg::Structured>(schema),
        false => {
            schema.has(Traits::SPECULATABLE) && !schema.traits.intersects(Traits::TERMINATOR | Traits::ELEMENTWISE)
        }
    };
    let ops = registry.dialects().iter().flat_map(|dialect| dialect.ops);
    let missing: Vec<&str> =
        ops.filter(|op| needs_a_case(op) && !covered.contains(op.name)).map(|op| op.name).collect();
    assert_eq!(missing, [""; 0]);
}

/// So a new way to stop, once it has its test under `ir/`, cannot be forgotten here.
#[test]
fn no_op_that_a_test_stops_on_is_pure() {
    let folders = ods_tests::files("ir").into_iter().filter(|folder| folder.is_dir());
    let files = folders.flat_map(|folder| ods_tests::files(folder.to_str().unwrap()));
    let mut count = 0;
    for file in files.filter(|file| file.file_name().unwrap().to_string_lossy().starts_with("stop")) {
        for case in std::fs::read_to_string(&file).unwrap().split("// -----") {
            let (ir, module) = parse(case);
            let error = run(&ir, module).unwrap_err();
            if let Some(op) = ir.descendants(module).find(|&op| Some(&ir.location(op)) == error.location()) {
                let is_movable = ir.is_pure(op) && !ir.schema(op).has(Traits::TERMINATOR);
                assert!(!is_movable, "{}: {error}", file.display());
                count += 1;
            }
        }
    }
    assert!(count > 20);
}
