// RUN: --sparsification --mlir-print-debuginfo
#vector = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!v = tensor<8xf32, #vector>
func.func @negate(%a: !v loc("a")) -> !v {
  %empty = tensor.empty() : !v loc("empty")
  %0 = linalg.map ins(%a : !v) outs(%empty : !v) (%x: f32, %out: f32) {
    %1 = arith.negf %x : f32 loc("negation")
    linalg.yield %1 : f32
  } loc("kernel")
  return %0 : !v loc("return")
} loc("function")
