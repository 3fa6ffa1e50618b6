//! Sparse tensors as their arrays. The random kernels of `../sparse` go through this pass too.

use fastrand::Rng;
use ods_core::prelude::*;
use ods_interp::Interpreter;

use super::{after, assert_kept, assert_refused, try_printed};

const PASS: &str = "sparse-tensor-codegen";
const GONE: &[&str] = &["sparse_tensor.", "unrealized", "tuple<"];

const MAPS: [&str; 13] = [
    "(i : dense, j : compressed)",
    "(j : dense, i : compressed), posWidth = 8, crdWidth = 16",
    "(i : compressed, j : compressed)",
    "(j : compressed, i : dense)",
    "(i : dense, j : dense)",
    "(i : compressed(nonunique), j : singleton)",
    "(j : compressed(nonunique), i : singleton(soa))",
    "(i : compressed(nonunique, nonordered), j : singleton(nonordered))",
    "(i : dense, j : loose_compressed)",
    "(i : loose_compressed(nonunique), j : singleton)",
    "(i floordiv 2 : dense, j floordiv 3 : compressed, i mod 2 : dense, j mod 3 : dense)",
    "(j floordiv 4 : compressed, i : compressed, j mod 4 : compressed)",
    "(i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])",
];

fn matrix(shape: &str, element: &str, map: &str) -> String {
    format!("tensor<{shape}x{element}, #sparse_tensor.encoding<{{ map = (i, j) -> {map} }}>>")
}

#[test]
fn the_ops_keep_their_values() {
    let texts = [
        include_str!("../../ir/sparse_tensor/run.mlir"),
        include_str!("../../ir/sparse_tensor/run_only.mlir"),
        include_str!("insertion.mlir"),
    ];
    for text in texts {
        assert_kept(PASS, GONE, text);
    }
}

#[test]
fn each_format_has_the_arrays_of_the_interpreter() {
    let rng = &mut Rng::with_seed(18);
    for (round, to) in MAPS.iter().cycle().take(3 * MAPS.len()).enumerate() {
        let (rows, columns) = (rng.usize(1..6), rng.usize(1..8));
        // Entries are in any order, and some have the same place.
        let points: Vec<_> = (0..rng.usize(1..14)).map(|_| [rng.usize(..rows), rng.usize(..columns)]).collect();
        let values: Vec<_> = points.iter().map(|_| rng.i32(-3..9)).collect();
        let dense = format!("tensor<{rows}x{columns}xi32>");
        let from = matrix("?x?", "i32", MAPS[rng.usize(..MAPS.len())]);
        let element = ["f32", "i8", "index"][round / MAPS.len()];
        let to = matrix("?x?", element, to);
        let text = format!(
            "func.func @main() {{
              %listed = arith.constant sparse<{points:?}, {values:?}> : {dense}
              %from = sparse_tensor.convert %listed : {dense} to {from}
              %to = sparse_tensor.convert %from : {from} to {to}
              sparse_tensor.print %to : {to}
              sparse_tensor.foreach in %to : {to} do {{
              ^bb0(%i: index, %j: index, %value: {element}):
                %found = tensor.extract %from[%i, %j] : {from}
                vector.print %i : index
                vector.print %found : i32
              }}
              %dense = sparse_tensor.convert %to : {to} to tensor<?x?xi32>
              %again = sparse_tensor.convert %dense : tensor<?x?xi32> to {from}
              sparse_tensor.print %again : {from}
              return
            }}"
        );
        assert_kept(PASS, GONE, &text);
    }
}

/// Blocks that are run stand in for time, as a loop that copies runs one for each element.
#[test]
fn an_insertion_takes_constant_time_on_average() {
    const COUNT: u64 = 3000;
    let ty = matrix("1x?", "index", MAPS[0]);
    let text = format!(
        "func.func @main() {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %count = arith.constant {COUNT} : index
          %empty = tensor.empty(%count) : {ty}
          %filled = scf.for %i = %c0 to %count step %c1 iter_args(%so_far = %empty) -> {ty} {{
            %size = tensor.dim %so_far, %c1 : {ty}
            %longer = tensor.insert %size into %so_far[%c0, %i] : {ty}
            scf.yield %longer : {ty}
          }}
          %loaded = sparse_tensor.load %filled hasInserts : {ty}
          return
        }}"
    );
    let (ir, module) = after(PASS, &text);
    Interpreter::new(&ir, module).unwrap().max_blocks(30 * COUNT).call("main", []).unwrap();
}

#[test]
fn a_coordinate_that_does_not_fit_stops_the_program() {
    let ty = matrix("1x300", "f32", "(i : dense, j : compressed), crdWidth = 8");
    let text = format!(
        "func.func @main() {{
          %0 = arith.constant sparse<[[0, 256]], [1.0]> : tensor<1x300xf32>
          %1 = sparse_tensor.convert %0 : tensor<1x300xf32> to {ty}
          return
        }}"
    );
    let errors = try_printed(&after(PASS, &text)).unwrap_err();
    assert!(errors.to_string().contains("a coordinate does not fit in the encoding's i8"), "{errors}");
}

#[test]
fn a_function_takes_the_arrays_and_the_dynamic_sizes() {
    let (ir, module) = after(PASS, &format!("func.func private @f({})", matrix("4x?", "f64", MAPS[1])));
    let function = ir.descendants(module).find_map(|op| ir.cast::<ods_dialects::func::FuncOp>(op)).unwrap();
    let [positions, coordinates, values] = [Type::I8, Type::I16, Type::F64].map(|it| Type::memref([DYNAMIC], it));
    assert_eq!(function.argument_types(&ir), [positions, coordinates, values, Type::INDEX]);
}

#[test]
fn what_has_no_lowering_is_refused() {
    let ty = matrix("4x4", "f32", MAPS[0]);
    let function = |body: &str| format!("func.func @f(%x: {ty}, %name: i64) {{ {body} \n return }}");
    let kernel = format!("%0 = linalg.add ins(%x, %x : {ty}, {ty}) outs(%x : {ty}) -> {ty}");
    assert_refused(PASS, &function(&kernel), "--sparsification must lower first");
    assert_refused(PASS, &function(&format!("sparse_tensor.out %x, %name : {ty}, i64")), "could not be converted");
}
