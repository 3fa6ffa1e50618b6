//! Makes the bindings, if `STABLEHLO_DIR` names a checkout. The overlay says most of what the `.td` files leave to
//! C++, and the functions that are named here say the rest.

use std::env::var_os;
use std::path::PathBuf;

fn main() -> Result<(), ods_gen::Error> {
    println!("cargo::rustc-check-cfg=cfg(has_checkout)");
    println!("cargo::rerun-if-env-changed=STABLEHLO_DIR");
    println!("cargo::rerun-if-env-changed=MLIR_PREFIX");
    let Some(checkout) = var_os("STABLEHLO_DIR").map(PathBuf::from) else { return Ok(()) };
    println!("cargo::rustc-cfg=has_checkout");

    let mlir = var_os("MLIR_PREFIX").map_or("/usr/lib/llvm-22".into(), PathBuf::from);
    ods_gen::Build::new()
        .file(checkout.join("stablehlo/dialect/StablehloOps.td"))
        .file(checkout.join("stablehlo/dialect/ChloOps.td"))
        .file(checkout.join("stablehlo/transforms/optimization/StablehloAggressiveSimplificationPatterns.td"))
        .include(&checkout)
        .include(mlir.join("include"))
        .overlay("../../overlays/stablehlo.toml")
        // Syntax
        .hook("#stablehlo.conv", "parse", "conv::parse_attr")
        .hook("#stablehlo.conv", "print", "conv::print_attr")
        .directive("ConvolutionDimensions", "conv::parse_layouts", "conv::print_layouts")
        .hook("stablehlo.constant", "names", "name_constant")
        .hook("stablehlo.while", "names", "name_loop_values")
        // Meaning
        .hook("stablehlo.constant", "fold", "constant_value")
        .hook("#stablehlo.conv", "verify", "verify::conv_layouts")
        .hook("stablehlo.convolution", "verify", "verify::convolution")
        .hook("stablehlo.dot_general", "verify", "verify::dot_general")
        .hook("stablehlo.gather", "verify", "verify::gather")
        .hook("stablehlo.scatter", "verify", "verify::scatter")
        .hook("stablehlo.transpose", "verify", "verify::transpose")
        // Rules
        .function("IotaDims", "counts_from_zero")
        .function("SortedDims", "is_sorted")
        .function("MergePermutations", "composed")
        .function("MergeDiscardableAttributes", "hand_on_attrs")
        .function("StableHLO_ReshapeOpWithShape", "reshape_like")
        .compile()
}
