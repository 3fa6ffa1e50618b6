// RUN: --canonicalize --mlir-print-debuginfo

func.func @f(%x: i8 loc("x")) -> i8 {
  %one = arith.constant 1 : i8 loc("one")
  %0 = arith.addi %x, %one : i8 loc("first")
  %1 = arith.addi %0, %one : i8 loc("second")
  return %1 : i8 loc("end")
} loc("f")
