func.func @f() {
  // expected-error @+1 {{should have 1 dynamic sizes}}
  bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @f(%n: index, %t: tensor<?xf32>) {
  // expected-error @+1 {{should list none}}
  bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{has 0 results}}
  bufferization.materialize_in_destination %t in %t : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{can only be `restrict`}}
  bufferization.materialize_in_destination %t in restrict %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %m: memref<2xf32>) {
  // expected-error @+1 {{should be `writable`}}
  bufferization.materialize_in_destination %t in %m : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %m: memref<*xf32>) {
  // expected-error @+1 {{should keep the rank}}
  bufferization.materialize_in_destination %t in writable %m : (tensor<2xf32>, memref<*xf32>) -> ()
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{should have one shape}}
  bufferization.to_tensor %m : memref<2xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{one element type}}
  bufferization.to_buffer %t : tensor<2xf32> to memref<2xi32>
  return
}

// -----

func.func @f(%m: memref<2xf32>, %c: i1) {
  // expected-error @+1 {{should have 1 value}}
  bufferization.dealloc (%m : memref<2xf32>) if (%c, %c)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{not one for ops}}
  bufferization.dealloc {bufferization.writable = true}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{neither allocates nor frees}}
  arith.constant {bufferization.manual_deallocation} 0 : index
  return
}

// -----

bufferization.dealloc
// expected-error @+1 {{has no body}}
func.func private @f(tensor<f32> {bufferization.writable = true})

// -----

bufferization.dealloc
// expected-error @+1 {{as `bufferization.access`}}
func.func private @f(tensor<f32> {bufferization.access = "all"})

// -----

bufferization.dealloc
// expected-error @+1 {{the layout of a memref}}
func.func private @f(tensor<f32> {bufferization.buffer_layout = 1})

// -----

bufferization.dealloc
// expected-error @+1 {{not one for arguments}}
func.func private @f(tensor<f32> {bufferization.other})
