// RUN: --linalg-generalize-named-ops --mlir-print-debuginfo

func.func @located(%x: f32 loc("x"), %out: memref<2xf32> loc("out")) {
  linalg.add ins(%x, %out : f32, memref<2xf32>) outs(%out : memref<2xf32>) loc("sum")
  return loc("end")
}
