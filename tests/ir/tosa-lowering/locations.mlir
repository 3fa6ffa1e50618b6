// RUN: --tosa-to-scf --tosa-to-linalg-named --tosa-to-linalg --tosa-to-arith --tosa-to-tensor --mlir-print-debuginfo

func.func @f(%flag: tensor<i1>, %x: tensor<1x2xf32>) -> tensor<2xf32> {
  %0 = tosa.cond_if %flag : tensor<i1> -> tensor<1x2xf32> {
    %one = "tosa.const"() <{values = dense<1.0> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc("const")
    tosa.yield %one : tensor<1x2xf32>
  } else {
    %power = tosa.exp %x : (tensor<1x2xf32>) -> tensor<1x2xf32> loc("exp")
    tosa.yield %power : tensor<1x2xf32>
  } loc("if")
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<1x2xf32>) -> tensor<2x1xf32> loc("transpose")
  %shape = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.reshape %1, %shape : (tensor<2x1xf32>, !tosa.shape<1>) -> tensor<2xf32> loc("reshape")
  return %2 : tensor<2xf32>
}
