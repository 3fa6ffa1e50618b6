//! What is allocated and copied, as counted while the program runs, and what is refused.

use ods_core::pass::PassManager;
use ods_dialects::lowerings::buffers::Deallocation;

use super::super::equivalence::transformed;
use super::super::{parse, run};
use super::{ACROSS, FREE, IDENTITY, check};

/// `functions`, and a `main` that has a few constants and runs `body`. `$T`, `$H` and `$M` stand for types.
fn program(functions: &str, body: &str) -> String {
    let text = format!(
        "{functions}
        func.func private @show(%t: $T) {{
          affine.for %i = 0 to 8 {{ %x = tensor.extract %t[%i] : $T  vector.print %x : index }}
          return
        }}
        func.func @main() {{
          %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %c2 = arith.constant 2 : index
          %c8 = arith.constant 8 : index  %yes = arith.constant true
          {body}
          return
        }}"
    );
    text.replace("$T", "tensor<8xindex>").replace("$H", "tensor<2xindex>").replace("$M", "memref<8xindex>")
}

/// The allocations and the copies of a program whose `body` turns a new `%t` into `%r`.
#[track_caller]
fn cost(functions: &str, body: &str) -> (usize, usize) {
    let body = format!("%t = tensor.splat %c8 : $T  {body}  func.call @show(%r) : ($T) -> ()");
    let heap = check(&program(functions, &body), &[ACROSS, FREE]);
    (heap.allocations - 1, heap.copies)
}

#[test]
fn a_write_is_copied_only_if_a_later_read_could_tell() {
    let write = "%r = tensor.insert %c1 into %t[%c0] : $T";
    assert_eq!(cost("", write), (0, 0));
    assert_eq!(cost("", &format!("func.call @show(%t) : ($T) -> () {write}")), (0, 0));
    assert_eq!(cost("", &format!("{write} %n = tensor.dim %t, %c0 : $T")), (0, 0));
    assert_eq!(cost("", &format!("{write} func.call @show(%t) : ($T) -> ()")), (1, 1));
    let fill = "%r = linalg.fill ins(%c1 : index) outs(%t : $T) -> $T  func.call @show(%t) : ($T) -> ()";
    assert_eq!(cost("", fill), (1, 0));
    assert_eq!(cost("", "%k = arith.constant dense<3> : $T  %r = tensor.insert %c1 into %k[%c0] : $T").1, 1);
}

#[test]
fn branches_that_exclude_each_other_both_write_in_place() {
    let body = "%r = scf.if %yes -> $T { %a = tensor.insert %c1 into %t[%c0] : $T  scf.yield %a : $T }
        else { %b = tensor.insert %c2 into %t[%c0] : $T  scf.yield %b : $T }";
    assert_eq!(cost("", body), (0, 0));
}

#[test]
fn tiles_are_computed_where_they_belong() {
    let tile = "%part = tensor.extract_slice %all[%i] [2] [1] : $T to $H";
    let fill = "linalg.fill ins(%i : index) outs(%part : $H) -> $H";
    let helper =
        "func.func private @mark(%h: $H, %i: index) -> $H { %r = tensor.insert %i into %h[%i] : $H  return %r : $H }";
    for work in [fill, "func.call @mark(%part, %c1) : ($H, index) -> $H"] {
        let sequential = format!(
            "%r = scf.for %i = %c0 to %c8 step %c2 iter_args(%all = %t) -> $T {{ {tile}  %new = {work}
            %next = tensor.insert_slice %new into %all[%i] [2] [1] : $H into $T  scf.yield %next : $T }}"
        );
        let parallel = format!(
            "%r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%all = %t) -> $T {{ {tile}  %new = {work}
            scf.forall.in_parallel {{ tensor.parallel_insert_slice %new into %all[%i] [2] [1] : $H into $T }} }}"
        );
        assert_eq!([cost(helper, &sequential), cost(helper, &parallel)], [(0, 0); 2]);
        check(
            &program(helper, &format!("%t = tensor.splat %c8 : $T {sequential} func.call @show(%r) : ($T) -> ()")),
            &[IDENTITY, FREE],
        );
    }
}

#[test]
fn parallel_writes_may_swap_their_slices() {
    let body = "%r = scf.forall (%i) in (1) shared_outs(%all = %u) -> $T {
        %a = tensor.extract_slice %all[0] [2] [1] : $T to $H  %b = tensor.extract_slice %all[2] [2] [1] : $T to $H
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %a into %all[2] [2] [1] : $H into $T
          tensor.parallel_insert_slice %b into %all[0] [2] [1] : $H into $T
        } }";
    assert_eq!(cost("", &format!("%u = tensor.insert %c1 into %t[%c0] : $T {body}")), (2, 4));
}

#[test]
fn the_memory_of_a_loop_does_not_grow() {
    let body = "%t = tensor.splat %c8 : $T  %many = arith.constant 50 : index
        %r = scf.for %i = %c0 to %many step %c1 iter_args(%old = %t) -> $T {
          %odd = arith.index_cast %i : index to i1
          %next = scf.if %odd -> $T { scf.yield %old : $T } else {
            %new = tensor.generate { ^body(%j: index):
              %x = tensor.extract %old[%j] : $T  %y = arith.addi %x, %j : index  tensor.yield %y : index } : $T
            scf.yield %new : $T
          }
          scf.yield %next : $T
        }
        func.call @show(%r) : ($T) -> ()";
    for passes in [[ACROSS, FREE, "cse"], ["convert-scf-to-cf", ACROSS, FREE]] {
        let heap = check(&program("", body), &passes);
        assert_eq!((heap.allocations, heap.copies, heap.peak), (26, 0, 3));
    }
}

#[test]
fn a_buffer_is_freed_after_its_last_use() {
    let link = |n: usize| format!("%t{} = tensor.concat dim(0) %t{n} : ($T) -> $T\n", n + 1);
    let chain: String = (0..9).map(link).collect();
    let body = format!("%t0 = tensor.splat %c8 : $T {chain} func.call @show(%t9) : ($T) -> ()");
    assert_eq!(check(&program("", &body), &[ACROSS, FREE]).peak, 2);
}

#[test]
fn only_callers_outside_the_module_get_copies_of_what_a_function_does_not_own() {
    let parts = "func.func @parts(%t: $T) -> ($H, $T, $T) {
        %k = arith.constant dense<5> : $T  %h = tensor.extract_slice %t[1] [2] [3] : $T to $H
        return %h, %k, %k : $H, $T, $T }";
    let body = "%h, %k, %l = func.call @parts(%t) : ($T) -> ($H, $T, $T)
        %r = tensor.insert_slice %h into %k[0] [2] [1] : $H into $T  func.call @show(%l) : ($T) -> ()";
    assert_eq!(cost(parts, body).0, 1);

    let half = "memref<2xindex, strided<[3], offset: 1>>";
    let view = format!(
        "func.func @view(%m: $M) -> {half} {{ %h = memref.subview %m[1] [2] [3] : $M to {half}  return %h : {half} }}"
    );
    let body = format!(
        "%m = memref.alloc() : $M  %h = func.call @view(%m) : ($M) -> {half}  memref.store %c8, %h[%c0] : {half}
        %x = memref.load %m[%c1] : $M  vector.print %x : index"
    );
    let (ir, module) = transformed(&program(&view, &body), FREE).unwrap();
    assert_eq!(run(&ir, module).as_deref(), Ok("8\n"));
    let whole = ods_interp::Tensor::new(&[8], ods_core::Type::INDEX, 0..8_usize).unwrap();
    let whole = ods_interp::MemRef::from_tensor(&whole).unwrap();
    let results = ods_interp::Interpreter::new(&ir, module).unwrap().call("view", [whole.clone().into()]).unwrap();
    whole.store([4], &0_usize.into()).unwrap();
    assert_eq!(results[0].as_memref().unwrap().to_tensor().unwrap().to_i64s(), Some(vec![1, 4]));
}

#[test]
fn the_frees_of_a_program_are_taken_over() {
    let functions = "func.func private @consume(%m: $M) { memref.dealloc %m : $M  return }";
    let body = "%given = memref.alloc() : $M  func.call @consume(%given) : ($M) -> ()
        %own = memref.alloc() {bufferization.manual_deallocation} : $M  memref.dealloc %own : $M
        %small = memref.alloc() : $M  memref.store %c2, %small[%c1] : $M
        %twin = bufferization.clone %small : $M to $M
        %large = memref.realloc %small : $M to memref<9xindex>
        %x = memref.load %large[%c1] : memref<9xindex>  vector.print %x : index
        %kept = bufferization.dealloc (%twin, %twin : $M, $M) if (%yes, %yes) retain (%large : memref<9xindex>)
        vector.print %kept : i1";
    let text = program(functions, body);
    let (mut ir, module) = transformed(&text, FREE).unwrap();
    let (printed, heap) = super::run_watched(&mut ir, module).unwrap();
    assert_eq!((&*printed, heap.allocations, heap.live.len()), ("2\n0\n", 5, 0));
}

#[test]
fn globals_keep_the_values_that_were_loaded() {
    let globals = "ml_program.global private mutable @state(dense<1> : $T) : $T
        ml_program.global private @fixed(dense<2> : $T) : tensor<?xindex>";
    let body = "%old = ml_program.global_load @state : $T
        %any = ml_program.global_load_const @fixed : tensor<?xindex>  %two = tensor.cast %any : tensor<?xindex> to $T
        %sum = arith.addi %old, %two : $T  ml_program.global_store @state = %sum : $T
        %r = ml_program.global_load @state : $T  func.call @show(%old) : ($T) -> ()";
    cost(globals, body);
}

#[test]
fn tensors_of_no_known_rank_are_copied_and_computed() {
    let body = "%any = tensor.cast %t : $T to tensor<*xindex>
        %twice = arith.addi %any, %any : tensor<*xindex>
        %r = tensor.cast %twice : tensor<*xindex> to $T";
    cost("", body);
}

/// The files that show what the interpreter makes of each op on dense tensors.
#[test]
fn each_op_computes_what_the_interpreter_does() {
    let files =
        ["tensor", "linalg", "bufferization", "scf", "affine", "arith", "math", "complex", "func", "cf", "ml_program"];
    let mut count = 0;
    for file in files.into_iter().flat_map(|dialect| ods_tests::files(&format!("ir/{dialect}"))) {
        let text = std::fs::read_to_string(&file).unwrap();
        if file.file_name().unwrap().to_string_lossy().starts_with("run") && text.contains("tensor<") {
            let (ir, module) = parse(&text);
            for passes in [ACROSS, IDENTITY, "one-shot-bufferize{bufferize-function-boundaries copy-before-write}"] {
                let (after, buffers) = transformed(&text, &format!("{passes},{FREE}")).unwrap();
                assert!(!after.display(buffers).to_string().contains("tensor."), "{}", file.display());
                assert_eq!(run(&after, buffers), run(&ir, module), "{} after {passes}", file.display());
            }
            count += 1;
        }
    }
    assert!(count >= 6, "{count} files");
}

#[test]
fn what_cannot_be_done_is_a_located_error() {
    let sparse = "tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>";
    let moved = "%a = memref.alloc() : memref<8xi8>  %v = memref.view %a[%c0][] : memref<8xi8> to memref<1xindex>
        %b = memref.alloc() : memref<1xindex>
        %r = scf.for %i = %c0 to %c8 step %c1 iter_args(%m = %v) -> memref<1xindex> {
          %n = memref.alloc() : memref<1xindex>  %s = arith.select %yes, %n, %m : memref<1xindex>
          scf.yield %s : memref<1xindex> }";
    for (functions, body, passes, message) in [
        ("", "%t = \"test.make\"() : () -> $T", ACROSS, "cannot bufferize 'test.make': it is not known"),
        ("", &format!("%t = tensor.empty() : {sparse}"), ACROSS, "a sparse tensor has no single buffer"),
        ("ml_program.global private mutable @g : tensor<?xf32>", "", ACROSS, "a global buffer has one size"),
        ("", "", "func.func(one-shot-bufferize)", "bufferize the module around it"),
        ("", moved, FREE, "`memref.view`"),
    ] {
        let error = transformed(&program(functions, body), passes).map(drop).unwrap_err();
        assert!(error.starts_with("<string>:") && error.contains(message), "{error}");
    }
}

/// Each function gives back its argument if `%same` holds, and else a new buffer.
const GIVING_BACK: [&str; 4] = [
    "func.func $V @f(%m: $M, %same: i1, %depth: index) -> $M {
       %new = memref.alloc() : $M  %r = arith.select %same, %m, %new : $M  return %r : $M }",
    "func.func $V @f(%m: $M, %same: i1, %depth: index) -> $M {
       cf.cond_br %same, ^same, ^new
       ^same: return %m : $M
       ^new: %new = memref.alloc() : $M  return %new : $M }",
    "func.func $V @f(%m: $M, %same: i1, %depth: index) -> $M {
       %c1 = arith.constant 1 : index  %done = arith.cmpi ult, %depth, %c1 : index
       %r = scf.if %done -> $M {
         %new = memref.alloc() : $M  %x = arith.select %same, %m, %new : $M  scf.yield %x : $M
       } else {
         %less = arith.subi %depth, %c1 : index
         %x = func.call @f(%m, %same, %less) : ($M, i1, index) -> $M  scf.yield %x : $M
       }
       return %r : $M }",
    "func.func $V @g(%m: $M, %same: i1, %depth: index) -> $M {
       %c1 = arith.constant 1 : index  %less = arith.subi %depth, %c1 : index
       %new = memref.alloc() : $M  %x = arith.select %same, %m, %new : $M
       %r = call @f(%x, %same, %less) : ($M, i1, index) -> $M  return %r : $M }
     func.func $V @f(%m: $M, %same: i1, %depth: index) -> $M {
       %c1 = arith.constant 1 : index  %done = arith.cmpi ult, %depth, %c1 : index
       cf.cond_br %done, ^done, ^deeper
       ^done: return %m : $M
       ^deeper: %r = call @g(%m, %same, %depth) : ($M, i1, index) -> $M  return %r : $M }",
];

#[test]
fn a_write_to_a_result_reaches_the_original() {
    let body = "%m = memref.alloc() : $M  memref.store %c8, %m[%c0] : $M
        %last = scf.for %i = %c0 to %c8 step %c1 iter_args(%old = %m) -> $M {
          %same = arith.cmpi ne, %i, %c2 : index
          %r = func.call @f(%old, %same, %c2) : ($M, i1, index) -> $M
          memref.store %i, %r[%c0] : $M
          %x = memref.load %old[%c0] : $M  vector.print %x : index
          scf.yield %r : $M
        }
        %y = memref.load %m[%c0] : $M  vector.print %y : index";
    for (functions, visibility) in GIVING_BACK.into_iter().flat_map(|it| [(it, "private"), (it, "")]) {
        let text = program(functions, body).replace("$V", visibility);
        assert_eq!(check(&text, &[ACROSS, FREE]).copies, 0, "{text}");
        check(&text, &["convert-scf-to-cf", ACROSS, FREE, FREE]);
    }
}

#[test]
fn a_caller_outside_owns_what_a_function_only_at_times_allocates() {
    for functions in GIVING_BACK {
        let (ir, module) = transformed(&program(functions, "").replace("$V", ""), FREE).unwrap();
        let given = ods_interp::Tensor::new(&[8], ods_core::Type::INDEX, 0..8_usize).unwrap();
        let given = ods_interp::MemRef::from_tensor(&given).unwrap();
        let arguments = [given.clone().into(), true.into(), 2_usize.into()];
        let results = ods_interp::Interpreter::new(&ir, module).unwrap().call("f", arguments).unwrap();
        given.store([0], &9_usize.into()).unwrap();
        let [result] = &results[..] else { panic!("the flag is returned too") };
        assert_eq!(result.as_memref().unwrap().to_tensor().unwrap().to_i64s(), Some((0..8).collect()));
    }
}

#[test]
fn a_buffer_that_is_returned_twice_is_one_buffer() {
    let twice = "func.func @twice() -> ($M, $M) { %m = memref.alloc() : $M  return %m, %m : $M, $M }";
    let body = "%a, %b = func.call @twice() : () -> ($M, $M)
        memref.store %c2, %a[%c0] : $M  %x = memref.load %b[%c0] : $M  vector.print %x : index";
    assert_eq!(check(&program(twice, body), &[ACROSS, FREE]).copies, 0);
}

#[test]
fn only_the_tensors_of_a_call_are_freed_when_memrefs_are_spared() {
    let both = "func.func @both(%m: $M, %x: index) -> ($M, $T) { %t = tensor.splat %x : $T  return %m, %t : $M, $T }";
    let ty = "($M, index) -> ($M, $T)";
    for call in [format!("func.call @both(%m, %c8) : {ty}"), format!("func.call_indirect %f(%m, %c8) : {ty}")] {
        let value = if call.contains("%f") { format!("%f = func.constant @both : {ty}") } else { String::new() };
        let body = format!(
            "{value} %m = memref.alloc() : $M  %r, %t = {call}  func.call @show(%t) : ($T) -> ()
            memref.store %c2, %r[%c0] : $M  %x = memref.load %m[%c0] : $M  vector.print %x : index"
        );
        let (mut ir, module) = parse(&program(both, &body));
        let wanted = run(&ir, module).unwrap();
        let pipeline = ods_dialects::passes().pipeline(&format!("builtin.module({ACROSS},{FREE})")).unwrap();
        let lower = |ir: &mut _| PassManager::new().run(&pipeline, ir, module);
        Deallocation::sparing_memrefs(&mut ir, module, lower).unwrap();
        assert!(!ir.display(module).to_string().contains("manual"));
        let (printed, heap) = super::run_watched(&mut ir, module).unwrap();
        assert_eq!((printed, heap.allocations, heap.copies, heap.live.len()), (wanted, 2, 0, 1), "{call}");
    }
}
