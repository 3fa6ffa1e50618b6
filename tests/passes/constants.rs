//! An op stays valid whichever constant its index operand folds to. It may stand where it never runs.

use super::equivalence::transformed;
use super::{parse, run};

const ARGUMENTS: &str = "%n: index, %f: f32, %t: tensor<8xf32>, %d: tensor<?xf32>, %p: tensor<?x?xf32>,
    %m: memref<8xf32>, %keys: memref<8xindex>, %list: memref<?xf32>, %v: vector<4xf32>,
    %sparse: tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>";

/// Each op with a mixed list, and each other whose verifier looks for a constant index. `%k` is the constant.
const CASES: &str = "
    %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%k] into %p : tensor<8xf32> -> tensor<?x?xf32>
    %r = linalg.pack %t padding_value(%f : f32) inner_dims_pos = [0] inner_tiles = [%k] into %p : tensor<8xf32> -> tensor<?x?xf32>
    %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [%k] into %t : tensor<?x?xf32> -> tensor<8xf32>
    %r = tensor.extract_slice %t[%k] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %r = tensor.extract_slice %t[0] [%k] [1] : tensor<8xf32> to tensor<?xf32>
    %r = tensor.extract_slice %t[1] [2] [%k] : tensor<8xf32> to tensor<2xf32>
    %r = tensor.extract_slice %d[%k] [%k] [%k] : tensor<?xf32> to tensor<?xf32>
    %r = tensor.insert_slice %d into %t[%k] [%n] [1] : tensor<?xf32> into tensor<8xf32>
    %r = tensor.insert_slice %d into %t[0] [%k] [1] : tensor<?xf32> into tensor<8xf32>
    %r = tensor.insert_slice %t into %t[0] [8] [%k] : tensor<8xf32> into tensor<8xf32>
    %r = scf.forall (%i) in (%n) shared_outs(%s = %t) -> tensor<8xf32> { scf.forall.in_parallel { tensor.parallel_insert_slice %d into %s[%k] [%k] [%k] : tensor<?xf32> into tensor<8xf32> } }
    %r = tensor.pad %t low[%k] high[%k] { ^body(%i: index): tensor.yield %f : f32 } : tensor<8xf32> to tensor<?xf32>
    %r = tensor.pad %t low[%k] high[1] { ^body(%i: index): tensor.yield %f : f32 } : tensor<8xf32> to tensor<12xf32>
    %r = tensor.expand_shape %d [[0, 1]] output_shape [%k, 2] : tensor<?xf32> into tensor<?x2xf32>
    %r = tensor.expand_shape %d [[0, 1]] output_shape [%k, %k] : tensor<?xf32> into tensor<?x?xf32>
    %r = memref.subview %m[%k] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
    %r = memref.subview %m[0] [%k] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
    %r = memref.subview %m[1] [2] [%k] : memref<8xf32> to memref<2xf32, strided<[?], offset: 1>>
    %r = memref.subview %list[%k] [%k] [%k] : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
    %r = memref.reinterpret_cast %m to offset: [%k], sizes: [%k], strides: [%k] : memref<8xf32> to memref<?xf32, strided<[?], offset: ?>>
    %r = memref.expand_shape %list [[0, 1]] output_shape [%k, 2] : memref<?xf32> into memref<?x2xf32>
    %r = vector.extract %v[%k] : f32 from vector<4xf32>
    %r = vector.insert %f, %v[%k] : f32 into vector<4xf32>
    %r, %low = affine.delinearize_index %n into (%k, %k) : index, index
    %r = affine.linearize_index [%n, %n] by (%k, %k) : index
    %r = scf.forall (%i) = (%k) to (%n) step (%k) shared_outs(%s = %t) -> tensor<8xf32> { vector.print %i : index }
    %r = scf.forall (%i) = (1) to (%k) step (%k) shared_outs(%s = %t) -> tensor<8xf32> { vector.print %i : index }
    %r = arith.addi %n, %n : index scf.parallel (%i) = (%n) to (%r) step (%k) { vector.print %i : index }
    %r = sparse_tensor.lvl %sparse, %k : tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>
    %r, %size = sparse_tensor.push_back %n, %list, %f, %k : index, memref<?xf32>, f32, index
    %r = arith.addi %n, %n : index sparse_tensor.sort quick_sort %k, %keys {perm_map = affine_map<(i) -> (i)>} : memref<8xindex>";

const NUMBERS: [i64; 9] = [i64::MIN, -9, -1, 0, 1, 3, 9, 1 << 62, i64::MAX];

/// Makes `%k` a sum that folds to `number`.
fn hidden(number: i64) -> String {
    let less = number.wrapping_sub(1);
    format!("%less = arith.constant {less} : index %one = arith.constant 1 : index %k = arith.addi %less, %one : index")
}

/// What each pass that folds makes of each case, with each number.
fn outputs() -> impl Iterator<Item = String> {
    CASES.trim().lines().flat_map(|case| NUMBERS.map(|number| (case, number))).flat_map(|(case, number)| {
        let (ir, module) = parse(&format!("func.func @f({ARGUMENTS}, %k: index) {{ {case} return }}"));
        let first = ir.descendants(module).nth(1).unwrap();
        let ty = ir.type_of(ir.result(first, 0));
        let text = format!("func.func @f({ARGUMENTS}) -> {ty} {{ {} {case} return %r : {ty} }}", hidden(number));
        ["canonicalize", "sccp"].map(|pass| {
            let (ir, module) = transformed(&text, pass).unwrap_or_else(|errors| panic!("{pass}: {errors}\n{text}"));
            ir.display(module).to_string()
        })
    })
}

#[test]
fn the_output_reads_back() {
    for text in outputs() {
        let (ir, module) = parse(&text);
        assert_eq!(ir.display(module).to_string(), text);
    }
}

#[test]
#[ignore = "needs MLIR"]
fn mlir_accepts_the_output() {
    let all = outputs().collect::<Vec<_>>().join("\n// -----\n");
    let outcome = ods_tests::pipe(ods_tests::mlir_tool("mlir-opt").arg("--split-input-file"), &all);
    outcome.unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn a_refused_constant_stops_only_a_program_that_comes_to_it() {
    let program = |trips: usize| {
        format!(
            "func.func private @same(%x: index) -> index {{ return %x : index }}
            func.func @main() {{
              {} %trips = arith.constant {trips} : index %n = call @same(%trips) : (index) -> index
              %t = tensor.empty() : tensor<8xf32> %p = tensor.empty(%n, %n) : tensor<?x?xf32>
              scf.forall (%i) in (%n) {{
                %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%k] into %p : tensor<8xf32> -> tensor<?x?xf32>
                %x = tensor.extract %r[%i, %i] : tensor<?x?xf32> vector.print %x : f32
              }}
              return
            }}",
            hidden(0)
        )
    };
    let [idle, busy] =
        [0, 1].map(|trips| transformed(&program(trips), "canonicalize").unwrap()).map(|(ir, module)| run(&ir, module));
    assert_eq!(idle.as_deref(), Ok(""));
    assert!(busy.unwrap_err().contains("'linalg.pack' op should have positive tile sizes, but has 0"));
}
