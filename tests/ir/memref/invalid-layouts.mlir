func.func @f(%m: memref<6xf32, strided<[1]>>, %n: index) {
  // expected-error @+1 {{should give memref<2x3xf32>, but}}
  memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[1]>> into memref<2x3xf32, strided<[3, 1]>>
  return
}

// -----

func.func @f(%m: memref<6xf32, strided<[1]>>, %n: index) {
  // expected-error @+1 {{should give memref<6xf32>, but}}
  memref.collapse_shape %m [[0]] : memref<6xf32, strided<[1]>> into memref<6xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<2x3x5xf32>, %n: index) {
  // expected-error @+1 {{should have the layout of}}
  memref.subview %m[0, 0, 0] [1, 1, 1] [%n, 1, %n] : memref<2x3x5xf32> to memref<1x1xf32, strided<[?, 5]>>
  return
}

// -----

func.func @f(%m: memref<6xf32>, %n: index) {
  // expected-error @+1 {{should give memref<6xf32, strided<[1]>>}}
  memref.transpose %m (d0) -> (d0) : memref<6xf32> to memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<?x?x?xf32>, %n: index) {
  // expected-error @+1 {{should give}}
  memref.transpose %m (d0, d1, d2) -> (d0, d1, d2) : memref<?x?x?xf32> to memref<?x?x?xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32, strided<[?, 1], offset: ?>>, %n: index) {
  // expected-error @+1 {{should give}}
  memref.transpose %m (d0, d1) -> (d1, d0) : memref<2x3xf32, strided<[?, 1], offset: ?>> to memref<3x2xf32, affine_map<(d0, d1)[s0, s1] -> (d0 + d1 * s0 + s1)>>
  return
}

// -----

func.func @f(%m: memref<2x?xf32>) {
  // expected-error @+1 {{should give}}
  memref.transpose %m (d0, d1) -> (d0, d1) : memref<2x?xf32> to memref<2x?xf32>
  return
}

// -----

func.func @f(%m: memref<f32, strided<[], offset: 3>>) {
  // expected-error @+1 {{should give}}
  memref.transpose %m () -> () : memref<f32, strided<[], offset: 3>> to memref<f32, affine_map<() -> (3)>>
  return
}
