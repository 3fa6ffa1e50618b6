// RUN: --cse --mlir-print-debuginfo

func.func @f(%x: i32 loc("x")) -> (i32, i32) {
  %0 = arith.addi %x, %x : i32 loc("first")
  %1 = arith.addi %x, %x : i32 loc("second")
  return %0, %1 : i32, i32 loc("return")
} loc("f")
