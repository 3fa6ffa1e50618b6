func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %x = tensor.empty(%c2) : tensor<?xf32>
  %y = tensor.empty(%c3) : tensor<?xf32>
  %0 = linalg.exp ins(%x : tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32> // STOPS: loop 0 has 2 steps
  return
}

// -----

func.func @main() {
  %c3 = arith.constant 3 : index
  %x = tensor.empty(%c3) : tensor<?xf32>
  %0 = linalg.conv_1d ins(%x, %x : tensor<?xf32>, tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32> // STOPS: the index 3 is out of bounds
  return
}

// -----

func.func @main() {
  %x = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = linalg.map ins(%x : tensor<2xi32>) outs(%x : tensor<2xi32>) (%in: i32, %out: i32) {
    %quotient = arith.divsi %out, %in : i32 // STOPS: division by zero
    linalg.yield %quotient : i32
  }
  return
}
