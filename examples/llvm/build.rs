//! Makes the bindings, with Rust for some of what the `.td` files leave to C++.

use std::path::PathBuf;

fn main() -> Result<(), ods_gen::Error> {
    println!("cargo::rerun-if-env-changed=MLIR_PREFIX");
    if !cfg!(feature = "mlir") {
        return Ok(());
    }
    let include = std::env::var_os("MLIR_PREFIX").map_or("/usr/lib/llvm-22".into(), PathBuf::from).join("include");
    ods_gen::Build::new()
        .file(include.join("mlir/Dialect/LLVMIR/LLVMTypes.td"))
        .file(include.join("mlir/Dialect/LLVMIR/LLVMOps.td"))
        .include(&include)
        .directive("PrettyLLVMType", "parse_type", "print_type")
        .directive("FunctionTypes", "parse_params", "print_params")
        .function("LLVM::isCompatibleVectorType($_self)", "is_flat_vector")
        .hook("llvm.return", "verify", "verify_return")
        .compile()
}
