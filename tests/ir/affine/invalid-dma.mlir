func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{should have a ranked memref as its target}}
  "affine.dma_start"(%m, %n, %m, %n) {src_map = affine_map<() -> (0)>, dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>} : (memref<4xf32>, index, memref<4xf32>, index) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{lacks an operand for its number of elements in each stride}}
  "affine.dma_start"(%m, %m, %m, %n, %n) {src_map = affine_map<() -> (0)>, dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>} : (memref<4xf32>, memref<4xf32>, memref<4xf32>, index, index) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{has too many operands}}
  "affine.dma_start"(%m, %m, %m, %n, %n, %n, %n) {src_map = affine_map<() -> (0)>, dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>} : (memref<4xf32>, memref<4xf32>, memref<4xf32>, index, index, index, index) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{should have a ranked memref as its tag}}
  affine.dma_wait %n[0], %n : index
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index, %x: f32) {
  // expected-error @+1 {{should have an index as its tag's indices}}
  "affine.dma_wait"(%m, %x, %n) {tag_map = affine_map<(d0) -> (d0)>} : (memref<4xf32>, f32, index) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{has an index into its tag that is not an affine function}}
  scf.for %i = %n to %n step %n { affine.dma_wait %m[%i], %n : memref<4xf32> }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{has an index into its source that is not an affine function}}
  scf.for %i = %n to %n step %n { affine.dma_start %m[%i], %m[0], %m[0], %n : memref<4xf32>, memref<4xf32>, memref<4xf32> }
  return
}
