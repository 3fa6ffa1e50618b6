//! The bundled dialects are whole, and the files under `ir/` show each of their ops.

use std::collections::BTreeSet;

use ods_core::{Ir, Walk};
use ods_tests::{mlir_prefix, mlir_tool, op_files, pipe};

/// Each dialect, and the files under `mlir/` that define MLIR's.
const ROOTS: &[(&str, &[&str])] = &[
    ("affine", &["Dialect/Affine/IR/AffineOps.td"]),
    ("arith", &["Dialect/Arith/IR/ArithOps.td"]),
    ("bufferization", &["Dialect/Bufferization/IR/BufferizationOps.td"]),
    ("builtin", &["IR/BuiltinOps.td"]),
    ("cf", &["Dialect/ControlFlow/IR/ControlFlowOps.td"]),
    ("complex", &["Dialect/Complex/IR/ComplexOps.td"]),
    ("dlti", &["Dialect/DLTI/DLTIAttrs.td"]),
    ("func", &["Dialect/Func/IR/FuncOps.td"]),
    ("gpu", &["Dialect/GPU/IR/GPUOps.td"]),
    ("index", &["Dialect/Index/IR/IndexOps.td"]),
    ("linalg", &["Dialect/Linalg/IR/LinalgDoc.td"]),
    ("llvm", &["Dialect/LLVMIR/LLVMOps.td", "Dialect/LLVMIR/LLVMIntrinsicOps.td"]),
    ("math", &["Dialect/Math/IR/MathOps.td"]),
    ("memref", &["Dialect/MemRef/IR/MemRefOps.td"]),
    ("ml_program", &["Dialect/MLProgram/IR/MLProgramOps.td"]),
    ("quant", &["Dialect/Quant/IR/QuantOps.td"]),
    ("scf", &["Dialect/SCF/IR/SCFOps.td"]),
    ("shape", &["Dialect/Shape/IR/ShapeOps.td"]),
    ("sparse_tensor", &["Dialect/SparseTensor/IR/SparseTensorOps.td"]),
    ("tensor", &["Dialect/Tensor/IR/TensorOps.td"]),
    ("tosa", &["Dialect/Tosa/IR/TosaOps.td"]),
    ("ub", &["Dialect/UB/IR/UBOps.td"]),
    ("vector", &["Dialect/Vector/IR/VectorOps.td"]),
];

fn our_ops(dialect: &str) -> BTreeSet<String> {
    let registry = ods_tests::registry();
    let dialect = registry.dialect(dialect).unwrap_or_else(|| panic!("`{dialect}` is not registered"));
    dialect.ops.iter().map(|op| op.name.to_owned()).collect()
}

#[test]
fn each_op_stands_in_a_test_file() {
    let mut registry = ods_tests::registry();
    registry.allow_unregistered(true);
    for &(dialect, _) in ROOTS {
        let mut missing = our_ops(dialect);
        for file in op_files(dialect) {
            let mut ir = Ir::new();
            let module = ir.parse(&registry, &std::fs::read_to_string(file).unwrap()).unwrap();
            ir.walk(module, |op| {
                missing.remove(ir.schema(op).name);
                Walk::Continue
            });
        }
        assert_eq!(missing, BTreeSet::new());
    }
}

#[test]
#[ignore = "needs MLIR"]
fn op_lists_are_mlirs() {
    let include = mlir_prefix().join("include");
    let mut total = 0;
    for &(dialect, roots) in ROOTS {
        let mut theirs = BTreeSet::new();
        for root in roots {
            let mut tblgen = mlir_tool("llvm-tblgen");
            tblgen.arg("--dump-json").arg("-I").arg(&include).arg(include.join("mlir").join(root));
            let records: serde_json::Value = serde_json::from_str(&pipe(&mut tblgen, "").unwrap()).unwrap();
            let record = |name: &serde_json::Value| &records[name.as_str().unwrap()];
            let ops = records["!instanceof"]["Op"].as_array().unwrap().iter().map(record);
            let own = ops.filter(|op| record(&op["opDialect"]["def"])["name"] == dialect);
            theirs.extend(own.map(|op| format!("{dialect}.{}", op["opName"].as_str().unwrap())));
        }
        if dialect == "affine" {
            // MLIR defines these in C++ alone.
            theirs.extend(["affine.dma_start", "affine.dma_wait"].map(String::from));
        }
        total += theirs.len();
        assert_eq!(our_ops(dialect), theirs);
    }
    assert_eq!(total, ods_tests::registry().dialects().iter().map(|dialect| dialect.ops.len()).sum::<usize>());
}
