func.func @main() {
  %c3 = arith.constant 3 : index
  %plain = tensor.empty(%c3) : tensor<?xf32>
  %tiles = tensor.empty() : tensor<2x2xf32>
  %0 = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<?xf32> -> tensor<2x2xf32> // STOPS: there is no padding
  return
}

// -----

func.func @main() {
  %c5 = arith.constant 5 : index
  %plain = tensor.empty(%c5) : tensor<?xf32>
  %tiles = tensor.empty() : tensor<2x2xf32>
  %0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [2] into %plain : tensor<2x2xf32> -> tensor<?xf32> // STOPS: expected the shape
  return
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : index
  %c0 = arith.subi %c1, %c1 : index
  %plain = tensor.empty() : tensor<2xf32>
  %tiles = tensor.empty(%c0) : tensor<2x?xf32>
  %0 = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [%c0] into %tiles : tensor<2xf32> -> tensor<2x?xf32> // STOPS: the size 0
  return
}

// -----

func.func @main() {
  %plain = tensor.empty() : tensor<2xf32>
  %tiles = tensor.empty() : tensor<1x2xf64>
  %0 = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<2xf32> -> tensor<1x2xf64> // STOPS: cannot convert f32 to f64
  return
}

// -----

func.func @main() {
  %x = tensor.empty() : tensor<2xi32>
  %0 = linalg.softmax dimension(0) ins(%x : tensor<2xi32>) outs(%x : tensor<2xi32>) -> tensor<2xi32> // STOPS: no meaning for elements of i32
  return
}

// -----

func.func @main() {
  %c5 = arith.constant 5 : index
  %y = tensor.empty(%c5) : tensor<?x4x1x1x1x1xf32>
  %o = tensor.empty() : tensor<1x2x2x1xf32>
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%y : tensor<?x4x1x1x1x1xf32>) outs(%o : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> // STOPS: expected the shape
  return
}
