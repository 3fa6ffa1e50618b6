// RUN: --canonicalize --mlir-print-debuginfo

func.func @f(%c: i1 loc("c"), %x: i32 loc("x"), %y: i32 loc("y")) -> i32 {
  %0 = scf.if %c -> i32 {
    scf.yield %x : i32 loc("then")
  } else {
    scf.yield %y : i32 loc("else")
  } loc("if")
  return %0 : i32 loc("return")
} loc("f")
