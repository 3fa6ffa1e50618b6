func.func @f(%m: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{should access a memref whose last stride is 1, but has memref<8xf32, strided<[2]>>}}
  %r = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{cannot access vector<2x4xf32> in memref<8xf32>, which has a lower rank}}
  %r = vector.load %m[%i] : memref<8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{cannot access vector<1xf32> in memref<f32>, which has a lower rank}}
  %r = vector.load %m[] : memref<f32>, vector<1xf32>
  return
}

// -----

func.func @f(%m: memref<8xvector<2x4xf32>>, %i: index) {
  // expected-error @+1 {{cannot access vector<2x4xf32> in memref<8xvector<2x4xf32>>, which has a lower rank}}
  %r = vector.load %m[%i] : memref<8xvector<2x4xf32>>, vector<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<8xvector<4xf32>>, %i: index) {
  // expected-error @+1 {{cannot access vector<2xf32> in a memref of vector<4xf32>}}
  %r = vector.load %m[%i] : memref<8xvector<4xf32>>, vector<2xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{should have an index for each dimension of memref<8xf32>, but has 2}}
  %r = vector.load %m[%i, %i] : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{attribute `alignment` should be an integer of type i64 whose value is a power of two, but is 3 : i64}}
  %r = vector.load %m[%i] {alignment = 3} : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{attribute `alignment` should be an integer of type i64 whose value is a power of two, but is -9223372036854775808 : i64}}
  %r = vector.load %m[%i] {alignment = -9223372036854775808} : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xi32>, %m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{cannot access vector<4xi32> in a memref of f32}}
  vector.store %v, %m[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%v: vector<2x2xf32>, %m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{cannot access vector<2x2xf32> in memref<8xf32>, which has a lower rank}}
  vector.store %v, %m[%i] : memref<8xf32>, vector<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %k: vector<3xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have `mask` with the sizes of vector<4xf32>, but has vector<3xi1>}}
  %r = vector.maskedload %m[%i], %k, %v : memref<?xf32>, vector<3xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have an index for each dimension of memref<?xf32>, but has 0}}
  %r = vector.maskedload %m[], %k, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xvector<4xf32>>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{operand `pass_thru` should have the element type of operand `base` (memref<?xvector<4xf32>>), but is vector<4xf32>}}
  %r = vector.maskedload %m[%i], %k, %v : memref<?xvector<4xf32>>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %k: vector<3xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have `mask` with the sizes of vector<4xf32>, but has vector<3xi1>}}
  vector.maskedstore %m[%i], %k, %v : memref<?xf32>, vector<3xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %k: vector<3xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have a mask with the first size of vector<4xf32>, but has vector<3xi1>}}
  %r = vector.expandload %m[%i], %k, %v : memref<?xf32>, vector<3xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %k: vector<3xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have a mask with the first size of vector<4xf32>, but has vector<3xi1>}}
  vector.compressstore %m[%i], %k, %v : memref<?xf32>, vector<3xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %k: vector<[4]xi1>, %v: vector<[4]xf32>) {
  // expected-error @+1 {{operand `mask` should be a vector of i1 of rank at least 1 that is not a type with a scalable dimension, but is vector<[4]xi1>}}
  vector.compressstore %m[%i], %k, %v : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %x: vector<3xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have `indices` with the sizes of vector<4xf32>, but has vector<3xi32>}}
  %r = vector.gather %m[%i] [%x], %k, %v : memref<?xf32>, vector<3xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %x: vector<4xi32>, %k: vector<3xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have `mask` with the sizes of vector<4xf32>, but has vector<3xi1>}}
  %r = vector.gather %m[%i] [%x], %k, %v : memref<?xf32>, vector<4xi32>, vector<3xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%m: tensor<?x?xf32>, %i: index, %x: vector<4xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have an index for each dimension of tensor<?x?xf32>, but has 1}}
  %r = vector.gather %m[%i] [%x], %k, %v : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %x: vector<3xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have `indices` with the sizes of vector<4xf32>, but has vector<3xi32>}}
  vector.scatter %m[%i] [%x], %k, %v : memref<?xf32>, vector<3xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{should cast a memref whose rows follow each other, but casts memref<4xf32, strided<[2]>>}}
  %r = vector.type_cast %m : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @f(%m: memref<4xf32, 1>) {
  // expected-error @+1 {{should keep the memory space, but casts memref<4xf32, 1> to memref<vector<4xf32>>}}
  %r = vector.type_cast %m : memref<4xf32, 1> to memref<vector<4xf32>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{should keep the type of the scalars, but casts memref<4xf32> to memref<vector<4xi32>>}}
  %r = vector.type_cast %m : memref<4xf32> to memref<vector<4xi32>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{should keep the sizes of the memref followed by those of its vectors, but casts memref<4xf32> to memref<vector<2x2xf32>>}}
  %r = vector.type_cast %m : memref<4xf32> to memref<vector<2x2xf32>>
  return
}
