//! Input that is deep, or short and yet unfolds to much text.

use crate::translated;

const TOO_MUCH: &str = "MiB of repeated text";

#[test]
fn a_huge_splat_is_refused_unless_it_is_zero() {
    let global =
        |value| format!("llvm.mlir.global @g(dense<{value}> : tensor<9000000000xi8>) : !llvm.array<9000000000 x i8>");
    assert!(translated(&global(1)).unwrap_err().contains(TOO_MUCH));
    assert_eq!(translated(&global(0)).unwrap(), "@g = global [9000000000 x i8] zeroinitializer\n");
}

#[test]
fn a_type_that_doubles_at_each_step_is_refused() {
    let aliases: String = (1..60).map(|at| format!("!t{at} = !llvm.struct<(!t{0}, !t{0})>\n", at - 1)).collect();
    assert!(translated(&format!("!t0 = i8\n{aliases}llvm.func @f(!t59)")).unwrap_err().contains(TOO_MUCH));
}

#[test]
fn deep_types_and_constants_need_no_deep_stack() {
    const DEPTH: usize = 2000;
    let ty = format!("{}i8{}", "!llvm.array<1 x ".repeat(DEPTH), ">".repeat(DEPTH));
    let path = vec!["0"; DEPTH].join(", ");
    let text = format!(
        "!deep = {ty}
        llvm.mlir.global @g() : !deep {{
          %0 = llvm.mlir.undef : !deep
          %1 = llvm.mlir.constant(5 : i8) : i8
          %2 = llvm.insertvalue %1, %0[{path}] : !deep
          llvm.return %2 : !deep
        }}"
    );
    assert!(translated(&text).unwrap().ends_with(&format!("[i8 5{}\n", "]".repeat(DEPTH))));
}
