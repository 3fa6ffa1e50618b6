!v = tensor<8xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
func.func @main() {
  %x = arith.constant 1.0 : f32
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.empty() : !v
  %1 = tensor.insert %x into %0[%c2] : !v
  %2 = tensor.insert %x into %1[%c1] : !v // STOPS: out of the order
  return
}

// -----

!v = tensor<300xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed), crdWidth = 8 }>>
func.func @main() {
  %0 = arith.constant sparse<[[256]], [1.0]> : tensor<300xf32>
  %1 = sparse_tensor.convert %0 : tensor<300xf32> to !v // STOPS: the coordinate 256 does not fit
  return
}

// -----

!v = tensor<1000000000000xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
func.func @main() {
  %0 = tensor.empty() : !v
  %1 = sparse_tensor.convert %0 : !v to tensor<1000000000000xf32> // STOPS: out of memory
  return
}

// -----

!v = tensor<4xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
func.func @main() {
  %positions = arith.constant dense<[0, 1]> : tensor<2xindex>
  %coordinates = arith.constant dense<4> : tensor<1xindex>
  %values = arith.constant dense<1.0> : tensor<1xf32>
  %0 = sparse_tensor.assemble (%positions, %coordinates), %values // STOPS: the coordinate 4 is beyond
      : (tensor<2xindex>, tensor<1xindex>), tensor<1xf32> to !v
  return
}

// -----

!v = tensor<?xf32, #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>>
func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %short = tensor.empty(%c2) : !v
  %long = tensor.empty(%c3) : !v
  %0 = linalg.add ins(%short, %long : !v, !v) outs(%long : !v) -> !v // STOPS: has 2 steps, but indexes the shape [3]
  return
}
