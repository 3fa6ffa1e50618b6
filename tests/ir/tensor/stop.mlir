func.func @main() {
  %t = tensor.empty() : tensor<2x3xf32>
  %c1 = arith.constant 1 : index
  %below = arith.constant -1 : index
  %0 = tensor.extract %t[%c1, %below] : tensor<2x3xf32> // STOPS: the index -1 is out of bounds in dimension 1
  return
}

// -----

func.func @main() {
  %t = tensor.empty() : tensor<4xf32>
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[%c2] [2] [2] : tensor<4xf32> to tensor<2xf32> // STOPS: is out of bounds
  return
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%c2) : tensor<?xf32>
  %0 = tensor.cast %t : tensor<?xf32> to tensor<3xf32> // STOPS: expected a value of type tensor<3xf32>
  return
}

// -----

func.func @main() {
  %0 = arith.constant dense<1.0> : tensor<1000000x1000000xf64> // STOPS: out of memory
  return
}
