// RUN: --symbol-dce --mlir-print-debuginfo

func.func private @dead() loc("dead")

func.func @live() {
  return loc("return")
} loc("live")
