// RUN: --tosa-to-scf

func.func @scatter(%arg0: tensor<?x5x3xf32>, %arg1: tensor<?x2xi32>, %arg2: tensor<?x2x3xf32>) -> tensor<?x5x3xf32> {
  %0 = tosa.scatter %arg0, %arg1, %arg2 : (tensor<?x5x3xf32>, tensor<?x2xi32>, tensor<?x2x3xf32>) -> tensor<?x5x3xf32>
  return %0 : tensor<?x5x3xf32>
}

func.func @branch_in_loop(%flag: tensor<1xi1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0:2 = tosa.while_loop (%goes_on = %flag, %y = %x) : (tensor<1xi1>, tensor<2xf32>) -> (tensor<1xi1>, tensor<2xf32>) {
    tosa.yield %goes_on : tensor<1xi1>
  } do {
  ^bb0(%goes_on: tensor<1xi1>, %y: tensor<?xf32>):
    %1 = tosa.cond_if %flag (%z = %y) : tensor<1xi1> (tensor<?xf32>) -> tensor<?xf32> {
    ^bb0(%z: tensor<2xf32>):
      %2 = tosa.abs %z : (tensor<2xf32>) -> tensor<2xf32>
      tosa.yield %2 : tensor<2xf32>
    } else {
    ^bb0(%z: tensor<?xf32>):
      tosa.yield %z : tensor<?xf32>
    }
    %stops = tosa.logical_not %goes_on : (tensor<1xi1>) -> tensor<1xi1>
    tosa.yield %stops, %1 : tensor<1xi1>, tensor<?xf32>
  }
  return %0#1 : tensor<2xf32>
}
