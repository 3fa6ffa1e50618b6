func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should have an index for each dimension of memref<?x?xf32>, but has 1}}
  %r = vector.transfer_read %m[%i], %p : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<4xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should access a ranked memref or tensor, but has vector<4xf32>}}
  %r = vector.transfer_read %m[%i], %p : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should move a vector, but has f32}}
  %r = vector.transfer_read %m[%i], %p : memref<?xf32>, f32
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{needs a `permutation_map`, as vector<4x4xf32> has a higher rank than memref<?xf32>}}
  %r = vector.transfer_read %m[%i], %p : memref<?xf32>, vector<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{has the attribute `masked`, which `in_bounds` has replaced}}
  %r = vector.transfer_read %m[%i], %p {masked = [true]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should have 1 entries in `in_bounds`, as its map has, but has 2}}
  %r = vector.transfer_read %m[%i], %p {in_bounds = [true, true]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should move whole elements, but a row of vector<3xi8> has 24 bits and one of f32 has 32}}
  %r = vector.transfer_read %m[%i], %p : memref<?xf32>, vector<3xi8>
  return
}

// -----

func.func @f(%m: tensor<f32>, %p: f32) {
  // expected-error @+1 {{needs a `permutation_map`, as vector<1xf32> has a higher rank than tensor<f32>}}
  %r = vector.transfer_read %m[], %p : tensor<f32>, vector<1xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should have a map with 1 results, for vector<4xf32>, but has (d0) -> (d0, 0)}}
  %r = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(i) -> (i, 0)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should have a map from the dimensions of memref<?xf32>, but has (d0, d1) -> (d0)}}
  %r = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(i, j) -> (i)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should have a map with no symbols whose results are distinct dimensions or 0, but has (d0) -> (d0 + 1)}}
  %r = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(i) -> (i + 1)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should have a map with no symbols whose results are distinct dimensions or 0, but has (d0) -> (d0, d0)}}
  %r = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(i) -> (i, i)>} : memref<?xf32>, vector<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32) {
  // expected-error @+1 {{should have a map with no symbols whose results are distinct dimensions or 0, but has (d0)[s0] -> (d0)}}
  %r = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(i)[s] -> (i)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xvector<2x4xf32>>, %i: index, %p: vector<2x4xf32>) {
  // expected-error @+1 {{cannot move vector<4xf32>, which has a lower rank than the elements of memref<?xvector<2x4xf32>>}}
  %r = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(i) -> (i)>} : memref<?xvector<2x4xf32>>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xvector<4xf32>>, %i: index, %p: vector<4xf32>, %k: vector<2xi1>) {
  // expected-error @+1 {{cannot have a mask, as memref<?xvector<4xf32>> holds vectors}}
  %r = vector.transfer_read %m[%i], %p, %k : memref<?xvector<4xf32>>, vector<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<?xcomplex<f32>>, %i: index, %p: complex<f32>) {
  // expected-error @+1 {{cannot pad a vector with complex<f32>}}
  %r = vector.transfer_read %m[%i], %p : memref<?xcomplex<f32>>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %p: f32, %k: vector<3xi1>) {
  // expected-error @+1 {{should have a mask of type vector<4xi1>, but has vector<3xi1>}}
  %r = "vector.transfer_read"(%m, %i, %p, %k) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (memref<?xf32>, index, f32, vector<3xi1>) -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{cannot write several lanes to one element, as (d0) -> (0) would}}
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<?xf32>
  return
}

// -----

func.func @f(%v: vector<1xf32>, %m: memref<f32>) {
  // expected-error @+1 {{needs a `permutation_map`, as vector<1xf32> has a higher rank than memref<f32>}}
  vector.transfer_write %v, %m[] : vector<1xf32>, memref<f32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: tensor<?xf32>, %i: index) {
  // expected-error @+1 {{results should be (tensor<?xf32>), as inferred, but are ()}}
  "vector.transfer_write"(%v, %m, %i) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<4xf32>, tensor<?xf32>, index) -> ()
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: tensor<?xf32>, %i: index) {
  // expected-error @+1 {{result `result` should be tensor<?xf32>, as inferred, but is tensor<4xf32>}}
  %r = "vector.transfer_write"(%v, %m, %i) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<4xf32>, tensor<?xf32>, index) -> tensor<4xf32>
  return
}
