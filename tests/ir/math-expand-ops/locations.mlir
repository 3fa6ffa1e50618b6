// RUN: --math-expand-ops --mlir-print-debuginfo

func.func @f(%x: i8) -> i8 {
  %0 = math.ctlz %x : i8 loc("model.py":3:5)
  return %0 : i8
}
