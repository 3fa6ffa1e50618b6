//! Short text that asks for much is handled, or refused at its place, by a process that may take 1 GB.

use std::process::Command;

use ods_tests::pipe;

use super::{lines, program};

fn ods(command: &str, text: &str) -> Result<String, String> {
    let script = format!("ulimit -v 1048576 && exec \"$0\" {command} --allow-unregistered-dialect");
    pipe(Command::new("sh").args(["-c", &script]).arg(ods_tests::ods_path()), text)
}

#[track_caller]
fn assert_refused(command: &str, text: &str, message: &str) {
    let error = ods(command, text).expect_err(message);
    let is_located = error.strip_prefix("<stdin>:").is_some_and(|rest| !rest.starts_with('0'));
    let is_short = error.lines().all(|line| line.len() < 20_000);
    assert!(is_located && is_short && error.contains(message) && error.ends_with("(exit status: 1)"), "{error:.2000}");
}

fn canonicalized(head: &str, body: &str) -> String {
    ods("opt --canonicalize", &program(head, body)).unwrap()
}

#[test]
fn endless_nesting_is_refused() {
    for (start, open) in [
        ("", "module {"),
        ("", "\"x.y\"() ({"),
        ("!t = ", "tuple<"),
        ("#a = ", "["),
        ("#a = dense<", "["),
        ("#a = loc(", "callsite("),
        ("#a = affine_map<(d0) -> (", "("),
        ("#a = affine_map<(d0) -> (", "-"),
        ("#a = ", "#sparse_tensor.encoding<{map = (d0) -> (d0 : dense), explicitVal = "),
    ] {
        assert_refused("opt", &(start.to_owned() + &open.repeat(100_000)), "nesting is deeper than 4096 levels");
    }
}

#[test]
fn integers_have_a_largest_width_and_only_narrow_ones_are_folded() {
    assert_refused("opt", "!t = i16777216", "16777215");
    let body = "%one = arith.constant 1 : !t
        %far = arith.constant 8000 : !t
        %high = arith.shli %one, %far : !t
        %pair = tensor.from_elements %one, %far : tensor<2x!t>
        \"x.use\"(%high, %pair) : (!t, tensor<2x!t>) -> ()";
    for (ty, stays) in [("!t = i8192", false), ("!t = i16777215", true)] {
        let printed = canonicalized(ty, body);
        assert_eq!([printed.contains("arith.shli"), printed.contains("tensor.from_elements")], [stays; 2]);
    }
}

#[test]
fn many_elements_are_not_folded_to_wide_ones() {
    for (pairs, stays) in [(2, false), (2049, true)] {
        let (count, bytes) = (2 * pairs, "0182".repeat(pairs));
        let body = format!(
            "%x = arith.constant dense<\"0x{bytes}\"> : tensor<{count}xi8>
            %y = arith.extsi %x : tensor<{count}xi8> to !wide
            \"x.use\"(%y) : (!wide) -> ()"
        );
        assert_eq!(canonicalized(&format!("!wide = tensor<{count}xi8192>"), &body).contains("arith.extsi"), stays);
    }
}

#[test]
fn a_huge_splat_stays_small() {
    let head = "!t = tensor<1000000x1000000xf32>";
    let body = "%x = arith.constant dense<1.5> : !t  %y = arith.addf %x, %x : !t  \"x.use\"(%y) : (!t) -> ()";
    assert!(canonicalized(head, body).contains("dense<3.000000e+00>"));
    assert_refused("run", &program(head, body), "out of memory");
}

#[test]
fn a_doubling_type_is_cut_short_in_messages() {
    let head = format!("!t0 = i1\n{}", lines(99, "!t$1 = tuple<!t$0, !t$0>"));
    let body = format!("%x = ub.poison : !t99\n{}", lines(20, "arith.addi %x, %x : !t99"));
    assert_refused("opt", &program(&head, &body), "'arith.addi' op");
}

#[test]
fn inferred_results_count_as_expansion() {
    let body = lines(200, "vector.to_elements %x : vector<1000000xi1>");
    assert_refused("opt", &format!("%x = ub.poison : vector<1000000xi1>\n{body}"), "the results of such ops");
}

#[test]
fn nested_remainders_do_not_double() {
    let levels: String = (0..60).map(|level| format!(" + s1) mod {}", 1001 - 2 * level)).collect();
    let body = format!(
        "%m = call @same(%n) : (index) -> index
        %r = affine.apply affine_map<()[s0, s1] -> ({}s0{levels})>()[%n, %m]
        vector.print %r : index",
        "(".repeat(60)
    );
    assert_eq!(ods("run", &canonicalized("", &body)).unwrap(), "61\n");
}

#[test]
fn a_user_that_comes_before_a_chain_of_maps_does_not_double() {
    let link = "%a$0 = affine.apply affine_map<()[s0] -> (s0 * s0 + s0 floordiv 3)>()[%a$1]";
    let text = format!("\"x.use\"(%a0) : (index) -> ()  {}  %a60 = \"x.make\"() : () -> index", lines(60, link));
    let length = ods("opt --canonicalize", &text).unwrap().len();
    assert!(length < 100_000, "{length}");
}

#[test]
fn an_empty_sparse_tensor_is_not_walked() {
    let head = "!t = tensor<?x?xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : dense)}>>";
    let body = "%rows = arith.constant 4611686018427387904 : index
        %sparse = tensor.empty(%rows, %c0) : !t
        %dense = sparse_tensor.convert %sparse : !t to tensor<?x?xf32>
        %size = tensor.dim %dense, %c0 : tensor<?x?xf32>
        vector.print %size : index";
    assert_eq!(ods("run", &program(head, body)).unwrap(), "4611686018427387904\n");
}

#[test]
fn sizes_along_a_chain_take_few_rewrites() {
    let link =
        "%t$1 = tensor.insert %n into %t$0[%c0] : !t  %d$0 = tensor.dim %t$1, %c0 : !t  vector.print %d$0 : index";
    let text = program("!t = tensor<?xindex>", &format!("%t0 = tensor.empty(%n) : !t  {}", lines(200, link)));
    assert!(!ods("opt --canonicalize=max-num-rewrites=2000", &text).unwrap().contains("tensor."));
}

#[test]
fn generated_tensors_that_read_each_other_twice_do_not_double() {
    let link = "%t$1 = tensor.generate { ^body(%i: index):
          %j = arith.muli %i, %n : index
          %x = tensor.extract %t$0[%i] : !t
          %y = tensor.extract %t$0[%j] : !t
          %z = arith.divui %x, %y : index
          tensor.yield %z : index
        } : !t";
    let body = format!(
        "%t0 = tensor.from_elements %n : !t  {}  %last = tensor.extract %t40[%c0] : !t  vector.print %last : index",
        lines(40, link)
    );
    assert_eq!(ods("run", &canonicalized("!t = tensor<1xindex>", &body)).unwrap(), "1\n");
}

#[test]
fn endless_recursion_is_stopped() {
    assert_refused("run", &program("", "call @main() : () -> ()"), "calls nest too deep");
}

#[test]
fn what_ops_need_besides_their_results_counts_as_memory() {
    for body in [
        "%x = tensor.empty() : tensor<1000xi16777215>",
        "%x = tensor.empty() : tensor<20000xcomplex<f32>>",
        "%x = memref.alloc() : memref<4000xmemref<0xi8>>",
        "%x = tensor.empty() : !t  %y = linalg.softmax dimension(0) ins(%x : !t) outs(%x : !t) -> !t",
        "%at = tensor.empty() : tensor<200000x1xi8>  %x = tensor.empty() : tensor<1xi8>
         %y = tensor.gather %x[%at] gather_dims([0]) : (tensor<1xi8>, tensor<200000x1xi8>) -> tensor<200000xi8>",
        "%sizes = tensor.empty() : tensor<200000xi8>  %x = tensor.empty() : tensor<0xi8>
         %y = tensor.reshape %x(%sizes) : (tensor<0xi8>, tensor<200000xi8>) -> tensor<*xi8>",
    ] {
        assert_refused("run --max-memory 1", &program("!t = tensor<200000xf8E5M2>", body), "out of memory");
    }
}

#[test]
fn a_tosa_shape_has_a_greatest_length() {
    let shape =
        |n: usize| format!("%s = tosa.const_shape {{values = dense<1> : tensor<{n}xindex>}} : () -> !tosa.shape<{n}>");
    let joined = "tosa.concat_shape %s, %s : (!tosa.shape<40000>, !tosa.shape<40000>) -> !tosa.shape<80000>";
    for body in [shape(2_000_000_000), format!("{}  {joined}", shape(40_000))] {
        assert_refused("run", &program("", &body), "at most 65536 sizes");
    }
}

#[test]
fn a_long_chain_of_long_tosa_shapes_is_not_lowered() {
    let body = format!(
        "%s0 = tosa.const_shape {{values = dense<1> : tensor<65536xindex>}} : () -> !long
        {}
        %one = arith.constant dense<1> : tensor<1xi32>
        %s = tosa.slice_shape %s2000, %one, %one : (!long, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
        %x = tosa.reshape %one, %s : (tensor<1xi32>, !tosa.shape<1>) -> tensor<?xi32>
        \"x.use\"(%x) : (tensor<?xi32>) -> ()",
        lines(2000, "%s$1 = tosa.max_shape %s$0, %s$0 : (!long, !long) -> !long")
    );
    let printed = ods("opt --tosa-to-tensor", &program("!long = !tosa.shape<65536>", &body));
    assert!(printed.unwrap().contains("tosa.reshape"));
}

/// MLIR prints it with a minus, which neither of us reads.
#[test]
fn the_least_affine_constant_reads_back() {
    let map =
        "affine_map<(d0, d1) -> (LEAST, d0 + LEAST, d0 + d1 * LEAST)>".replace("LEAST", "(-9223372036854775807 - 1)");
    let printed = ods("opt", &format!("\"x.use\"() {{map = {map}}} : () -> ()")).unwrap();
    assert_eq!(printed.lines().next(), Some(&*format!("#map = {map}")));
}
