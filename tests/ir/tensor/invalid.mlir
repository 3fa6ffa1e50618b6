func.func @f() {
  // expected-error @+1 {{should have 1 dynamic sizes}}
  tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @+1 {{should have 0 dynamic sizes}}
  tensor.splat %x[%n] : tensor<4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{should have a value for each element}}
  tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{should have 1 dynamic sizes}}
  tensor.generate {
  ^body(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{has i32 at #0 of its block arguments}}
  tensor.generate {
  ^body(%i: i32):
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{should yield an element of tensor<f32>}}
  tensor.generate {
    tensor.yield %n : index
  } : tensor<f32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs at least one input}}
  tensor.concat dim(0) : () -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{joins along dimension 1}}
  tensor.concat dim(1) %t : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %u: tensor<2x2xf32>) {
  // expected-error @+1 {{inputs of one rank}}
  tensor.concat dim(0) %t, %u : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %u: tensor<2xi32>) {
  // expected-error @+1 {{one element type}}
  tensor.concat dim(0) %t, %u : (tensor<2xf32>, tensor<2xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>, %u: tensor<2x2xf32>) {
  // expected-error @+1 {{sizes 3 and 2 in dimension 1}}
  tensor.concat dim(0) %t, %u : (tensor<2x3xf32>, tensor<2x2xf32>) -> tensor<4x?xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{should give tensor<4xf32>}}
  tensor.concat dim(0) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%x: f32, %t: tensor<2xf32>) {
  // expected-error @+1 {{should give tensor<4xf32>}}
  tensor.pad %t low[1] high[1] {
  ^body(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32, %t: tensor<2xf32>) {
  // expected-error @+1 {{should have 1 low paddings}}
  tensor.pad %t low[1, 1] high[1] {
  ^body(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{shape}}
  tensor.cast %t : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{should keep the number of bits}}
  tensor.bitcast %t : tensor<2xf32> to tensor<2xi16>
  return
}

// -----

func.func @f(%n: index, %t: tensor<f32>) {
  // expected-error @+1 {{operand `source`}}
  tensor.dim %t, %n : tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %s: tensor<1xi32>) {
  // expected-error @+1 {{should keep the number of elements}}
  tensor.reshape %t(%s) : (tensor<2xf32>, tensor<1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %s: tensor<?xi32>) {
  // expected-error @+1 {{should have a shape of 1 sizes}}
  tensor.reshape %t(%s) : (tensor<2xf32>, tensor<?xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{should list the 2 expanded dimensions in order}}
  tensor.collapse_shape %t [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{has an empty group}}
  tensor.collapse_shape %t [[0, 1], []] : tensor<2x3xf32> into tensor<6x1xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{makes tensor<6xf32>}}
  tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @+1 {{should have 2 sizes in its output shape}}
  tensor.expand_shape %t [[0, 1]] output_shape [2] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @+1 {{makes tensor<8xf32>}}
  tensor.expand_shape %t [[0, 1]] output_shape [2, 4] : tensor<6xf32> into tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{should have 1 indices}}
  tensor.extract %t[] : tensor<2xf32>
  return
}

// -----

func.func @f(%n: index, %x: f32, %t: tensor<2xf32>) {
  // expected-error @+1 {{should have 1 indices}}
  tensor.insert %x into %t[%n, %n] : tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{should have 1 offsets}}
  tensor.extract_slice %t[0, 0] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{has the negative offset -1}}
  tensor.extract_slice %t[-1] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{starts at 4 in dimension 0}}
  tensor.extract_slice %t[4] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{reaches 4 in dimension 0}}
  tensor.extract_slice %t[0] [3] [2] : tensor<4xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{should have the shape of tensor<2xf32>}}
  tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<f32>
  return
}

// -----

func.func @f(%n: index, %t: tensor<4xf32>) {
  // expected-error @+1 {{`offsets` should have 0 values}}
  "tensor.extract_slice"(%t, %n) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 1>, static_strides = array<i64: 1>}> : (tensor<4xf32>, index) -> tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %s: tensor<2xi32>) {
  // expected-error @+1 {{one element type}}
  tensor.insert_slice %s into %t[0] [2] [1] : tensor<2xi32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{scf.forall.in_parallel}}
  tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %c: tensor<3x1xindex>) {
  // expected-error @+1 {{at least one dimension}}
  tensor.gather %t[%c] gather_dims([]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %c: tensor<3x1xindex>) {
  // expected-error @+1 {{in increasing order}}
  tensor.gather %t[%c] gather_dims([1]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %c: tensor<3x2xindex>) {
  // expected-error @+1 {{should have 1 coordinates}}
  tensor.gather %t[%c] gather_dims([0]) : (tensor<4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %c: tensor<3x1xindex>) {
  // expected-error @+1 {{tensor<3x1xf32> or tensor<3xf32>}}
  tensor.gather %t[%c] gather_dims([0]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %c: tensor<4x1xindex>) {
  // expected-error @+1 {{should be marked `unique`}}
  tensor.scatter %t into %t[%c] scatter_dims([0]) : (tensor<4xf32>, tensor<4xf32>, tensor<4x1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %c: tensor<3x1xindex>) {
  // expected-error @+1 {{should have a source of type}}
  tensor.scatter %t into %t[%c] scatter_dims([0]) unique : (tensor<4xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}
