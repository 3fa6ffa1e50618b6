func.func @f(%a: f32) {
  // expected-error @+1 {{result `vector` should be a vector, but is f32}}
  %r = vector.broadcast %a : f32 to f32
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{should broadcast a scalar or a vector, but has tensor<4xf32>}}
  %r = vector.broadcast %a : tensor<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4x4xf32>) {
  // expected-error @+1 {{cannot broadcast vector<4x4xf32> to vector<4xf32>, which has a lower rank}}
  %r = vector.broadcast %a : vector<4x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<7xf32>) {
  // expected-error @+1 {{cannot stretch a dimension 7 of vector<7xf32> to 3}}
  %r = vector.broadcast %a : vector<7xf32> to vector<3xf32>
  return
}

// -----

func.func @f(%a: vector<[1]xf32>) {
  // expected-error @+1 {{cannot stretch a dimension [1] of vector<[1]xf32> to [4]}}
  %r = vector.broadcast %a : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @+1 {{cannot stretch a dimension 2 of vector<2xf32> to [2]}}
  %r = vector.broadcast %a : vector<2xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%a: vector<[1]xf32>) {
  // expected-error @+1 {{cannot stretch a dimension [1] of vector<[1]xf32> to 1}}
  %r = vector.broadcast %a : vector<[1]xf32> to vector<1xf32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{result `vector` should have the element type of operand `source` (i32), but is vector<4xf32>}}
  %r = vector.broadcast %a : i32 to vector<4xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{should have an operand for each element of vector<3xf32>, but has 2}}
  %r = vector.from_elements %a, %a : vector<3xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{result `dest` should be a vector that is not a type with a scalable dimension, but is vector<[1]xf32>}}
  %r = vector.from_elements %a : vector<[1]xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @+1 {{results should be (f32, f32, f32), as inferred, but are (f32, f32)}}
  %r:2 = "vector.to_elements"(%a) : (vector<3xf32>) -> (f32, f32)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{result `result` should be a vector of index of rank 1, but is vector<2x2xindex>}}
  %r = vector.step : vector<2x2xindex>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>) {
  // expected-error @+1 {{has 3 indices, more than the rank of vector<4x8xf32>}}
  %r = vector.extract %a[0, 0, 0] : f32 from vector<4x8xf32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>) {
  // expected-error @+1 {{has the index 8, which is outside dimension 1 of vector<4x8xf32> and is not -1 (poison)}}
  %r = vector.extract %a[0, 8] : f32 from vector<4x8xf32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>) {
  // expected-error @+1 {{has the index -2, which is outside dimension 1 of vector<4x8xf32> and is not -1 (poison)}}
  %r = vector.extract %a[0, -2] : f32 from vector<4x8xf32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>) {
  // expected-error @+1 {{should give vector<8xf32>, which is what vector<4x8xf32> has at that position, but gives vector<4xf32>}}
  %r = vector.extract %a[0] : vector<4xf32> from vector<4x8xf32>
  return
}

// -----

func.func @f(%a: vector<4x[8]xf32>) {
  // expected-error @+1 {{should give vector<[8]xf32>, which is what vector<4x[8]xf32> has at that position, but gives vector<8xf32>}}
  %r = vector.extract %a[0] : vector<8xf32> from vector<4x[8]xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{should use a scalar in place of vector<f32>}}
  %r = vector.extract %a[0] : vector<f32> from vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<[4]xf32>) {
  // expected-error @+1 {{has the index 5, which is outside dimension 0 of vector<[4]xf32> and is not -1 (poison)}}
  %r = vector.extract %a[5] : f32 from vector<[4]xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %i: index) {
  // expected-error @+1 {{should have 0 values, one for each dynamic entry, but has 1}}
  %r = "vector.extract"(%a, %i) <{static_position = array<i64: 1>}> : (vector<4xf32>, index) -> f32
  return
}

// -----

func.func @f(%a: f32, %b: vector<4x4xf32>) {
  // expected-error @+1 {{should insert vector<4xf32>, which is what vector<4x4xf32> has at that position, but inserts f32}}
  %r = vector.insert %a, %b[3] : f32 into vector<4x4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<4x4xf32>) {
  // expected-error @+1 {{should insert f32, which is what vector<4x4xf32> has at that position, but inserts vector<4xf32>}}
  %r = vector.insert %a, %b[3, 3] : vector<4xf32> into vector<4x4xf32>
  return
}

// -----

func.func @f(%a: vector<f32>, %b: vector<4xf32>) {
  // expected-error @+1 {{should use a scalar in place of vector<f32>}}
  %r = vector.insert %a, %b[3] : vector<f32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: f32, %b: vector<4xf32>) {
  // expected-error @+1 {{has the index 4, which is outside dimension 0 of vector<4xf32> and is not -1 (poison)}}
  %r = vector.insert %a, %b[4] : f32 into vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>) {
  // expected-error @+1 {{should have as many offsets as sizes and strides, but has 1, 2 and 2}}
  %r = vector.extract_strided_slice %a {offsets = [1], sizes = [2, 2], strides = [1, 1]} : vector<4x8xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{has 2 offsets, more than the rank of vector<4xf32>}}
  %r = vector.extract_strided_slice %a {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{has the offset 4, which is outside dimension 0 of vector<4xf32>}}
  %r = vector.extract_strided_slice %a {offsets = [4], sizes = [1], strides = [1]} : vector<4xf32> to vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{has a slice of size 2 at offset 3, which does not fit dimension 0 of vector<4xf32>}}
  %r = vector.extract_strided_slice %a {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{has a slice of size 0 at offset 0, which does not fit dimension 0 of vector<4xf32>}}
  %r = vector.extract_strided_slice %a {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>) {
  // expected-error @+1 {{attribute `strides` should be an array of integers of type i64 whose value is 1, but is [2]}}
  %r = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<4x8xf32>) {
  // expected-error @+1 {{result `result` should be vector<2x8xf32>, as inferred, but is vector<2xf32>}}
  %r = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [1]} : vector<4x8xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<[4]xf32>) {
  // expected-error @+1 {{should span all of the scalable dimension 0 of vector<[4]xf32>, but has the size 2 there}}
  %r = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<4x8xf32>) {
  // expected-error @+1 {{should have an offset for each dimension of vector<4x8xf32>, but has [1]}}
  %r = vector.insert_strided_slice %a, %b {offsets = [1], strides = [1]} : vector<4xf32> into vector<4x8xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<4x8xf32>) {
  // expected-error @+1 {{should have a stride for each dimension of vector<4xf32>, but has 2}}
  %r = vector.insert_strided_slice %a, %b {offsets = [1, 1], strides = [1, 1]} : vector<4xf32> into vector<4x8xf32>
  return
}

// -----

func.func @f(%a: vector<4x1xf32>, %b: vector<4xf32>) {
  // expected-error @+1 {{cannot insert vector<4x1xf32> into vector<4xf32>, which has a lower rank}}
  %r = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1, 1]} : vector<4x1xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<4x8xf32>) {
  // expected-error @+1 {{has a slice of size 4 at offset 5, which does not fit dimension 1 of vector<4x8xf32>}}
  %r = vector.insert_strided_slice %a, %b {offsets = [1, 5], strides = [1]} : vector<4xf32> into vector<4x8xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<4x[4]xf32>) {
  // expected-error @+1 {{cannot insert a dimension 4 into a dimension [4]: only one of them is scalable}}
  %r = vector.insert_strided_slice %a, %b {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<4x[4]xf32>
  return
}

// -----

func.func @f(%a: vector<[2]xf32>, %b: vector<4x[4]xf32>) {
  // expected-error @+1 {{should span all of the scalable dimension 1 of vector<4x[4]xf32>, but has the size 2 there}}
  %r = vector.insert_strided_slice %a, %b {offsets = [1, 0], strides = [1]} : vector<[2]xf32> into vector<4x[4]xf32>
  return
}

// -----

func.func @f(%a: vector<[8]xf32>) {
  // expected-error @+1 {{should have a position that is a multiple of the length of vector<2xf32>, but has 3}}
  %r = vector.scalable.extract %a[3] : vector<2xf32> from vector<[8]xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<[8]xf32>) {
  // expected-error @+1 {{should have a position that is a multiple of the length of vector<4xf32>, but has 2}}
  %r = vector.scalable.insert %a, %b[2] : vector<4xf32> into vector<[8]xf32>
  return
}

// -----

func.func @f(%a: vector<2x2xf32>, %b: vector<2x4xf32>) {
  // expected-error @+1 {{cannot shuffle vector<2x2xf32> with vector<2x4xf32>: only their first sizes may differ}}
  %r = vector.shuffle %a, %b [0, 1] : vector<2x2xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @+1 {{has the index 4, which is outside its 4 rows and is not -1 (poison)}}
  %r = vector.shuffle %a, %a [0, 4] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<f32>, %b: vector<1xf32>) {
  // expected-error @+1 {{operand `v2` should have the rank of operand `v1` (vector<f32>), but is vector<1xf32>}}
  %r = vector.shuffle %a, %b [0, 1] : vector<f32>, vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @+1 {{result `result` should be vector<4xf32>, which follows from operand `lhs` (vector<2xf32>), but is vector<2xf32>}}
  %r = vector.interleave %a, %a : vector<2xf32> -> vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<3xf32>) {
  // expected-error @+1 {{operand `source` should be a vector of rank at least 1 that is a vector whose last size is even, but is vector<3xf32>}}
  %r:2 = vector.deinterleave %a : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @f(%a: vector<[4]xf32>) {
  // expected-error @+1 {{result `res1` should be vector<[2]xf32>, which follows from operand `source` (vector<[4]xf32>), but is vector<2xf32>}}
  %r:2 = vector.deinterleave %a : vector<[4]xf32> -> vector<2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @+1 {{should list each dimension of vector<2x3xf32> once, but lists [0, 0]}}
  %r = vector.transpose %a, [0, 0] : vector<2x3xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @+1 {{should give vector<3x2xf32>, but gives vector<2x3xf32>}}
  %r = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%a: vector<2x[3]xf32>) {
  // expected-error @+1 {{should keep the number of scalable dimensions, but casts vector<2x[3]xf32> to vector<6xf32>}}
  %r = vector.shape_cast %a : vector<2x[3]xf32> to vector<6xf32>
  return
}

// -----

func.func @f(%a: vector<2x3xf32>) {
  // expected-error @+1 {{result `result` should have the number of elements of operand `source` (vector<2x3xf32>), but is vector<5xf32>}}
  %r = vector.shape_cast %a : vector<2x3xf32> to vector<5xf32>
  return
}

// -----

func.func @f(%a: vector<2x4xf32>) {
  // expected-error @+1 {{should keep all sizes but the last, but casts vector<2x4xf32> to vector<4x2xf32>}}
  %r = vector.bitcast %a : vector<2x4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%a: vector<2x4xf32>) {
  // expected-error @+1 {{should keep the bits of each row, but vector<2x4xf32> has 128 and vector<2x4xf16> has 64}}
  %r = vector.bitcast %a : vector<2x4xf32> to vector<2x4xf16>
  return
}

// -----

func.func @f(%a: vector<f32>) {
  // expected-error @+1 {{should keep the bits of each row, but vector<f32> has 32 and vector<f16> has 16}}
  %r = vector.bitcast %a : vector<f32> to vector<f16>
  return
}

// -----

func.func @f(%a: vector<1xtf32>) {
  // expected-error @+1 {{should keep the bits of each row, but vector<1xtf32> has 19 and vector<1xi32> has 32}}
  %r = vector.bitcast %a : vector<1xtf32> to vector<1xi32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{operand `source` should be a vector, an integer, index or a float, but is tensor<4xf32>}}
  vector.print %a : tensor<4xf32>
  return
}

// -----

func.func @f(%a: complex<f32>) {
  // expected-error @+1 {{operand `source` should be a vector, an integer, index or a float, but is complex<f32>}}
  vector.print %a : complex<f32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{cannot print a value or punctuation with a string}}
  vector.print %a : f32 str "a"
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{cannot print a value or punctuation with a string}}
  vector.print str "a" punctuation <comma>
  return
}
