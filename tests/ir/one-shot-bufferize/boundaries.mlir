// RUN: --one-shot-bufferize=bufferize-function-boundaries

func.func private @look(tensor<?xf32> {bufferization.access = "read"})
func.func private @anything(tensor<?xf32>)

// Only the function that may write gets a copy.
func.func @declared(%t: tensor<?xf32>) -> tensor<?xf32> {
  call @look(%t) : (tensor<?xf32>) -> ()
  call @anything(%t) : (tensor<?xf32>) -> ()
  return %t : tensor<?xf32>
}

func.func @not_writable(%t: tensor<4xf32> {bufferization.writable = false}, %x: f32, %i: index) -> tensor<4xf32> {
  %r = tensor.insert %x into %t[%i] : tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @stated_layout(%t: tensor<2x2xf32> {bufferization.buffer_layout = affine_map<(i, j) -> (i, j)>}) -> tensor<4xf32> {
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}

// Equal constants share a global.
func.func @constants() -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %b = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c = arith.constant dense<3> : tensor<2xi32>
  return %a, %b, %c : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

// The copy for the masked write stands before the mask. The second write sets every element, so it needs none.
func.func @transfers(%t: tensor<4xf32>, %mask: vector<4xi1>, %pad: f32) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %pad : tensor<4xf32>, vector<4xf32>
  %some = vector.mask %mask { vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  %all = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32>
  return %t, %some, %all : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// The slice is copied, and not the whole that is updated while the slice lives.
func.func @slice_in_the_way(%t: tensor<100xf32>, %x: f32, %i: index) -> (tensor<100xf32>, f32) {
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<100xf32> to tensor<2xf32>
  %r = tensor.insert %x into %t[%i] : tensor<100xf32>
  %old = tensor.extract %s[%i] : tensor<2xf32>
  return %r, %old : tensor<100xf32>, f32
}
