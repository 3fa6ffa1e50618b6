// RUN: --loop-invariant-code-motion --mlir-print-debuginfo

func.func @f(%n: index loc("n")) {
  scf.for %i = %n to %n step %n {
    %0 = arith.addi %n, %n : index loc("sum")
  } loc("for")
  return loc("return")
} loc("f")
