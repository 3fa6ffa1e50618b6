func.func @f(%n: index) {
  // expected-error @+1 {{should have 0 dynamic sizes}}
  memref.alloc(%n) : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should have 1 symbols}}
  memref.alloc() : memref<4xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{alignment}}
  memref.alloc() {alignment = 3} : memref<4xf32>
  return
}

// -----

// expected-error @+1 {{should be inside an allocation scope}}
memref.alloca() : memref<4xf32>

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{should have 1 dynamic sizes}}
  memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{one memory space}}
  memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{passes f32 as value #0}}
  memref.alloca_scope -> (index) {
    // expected-note @+1 {{it passes them here}}
    memref.alloca_scope.return %x : f32
  }
  return
}

// -----

// expected-error @+1 {{a memref with a static shape}}
memref.global @g : memref<?xf32>

// -----

// expected-error @+1 {{expected a value or `uninitialized`}}
memref.global @g : memref<2xf32> = unit

// -----

// expected-error @+1 {{an initial value of type tensor<2xf32>, but has 1}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = 1}> : () -> ()

// -----

// expected-error @+1 {{an initial value of type tensor<2xf32>, but has dense}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1.0> : tensor<3xf32>}> : () -> ()

// -----

func.func @f() {
  // expected-error @+1 {{is not a 'memref.global'}}
  memref.get_global @f : memref<2xf32>
  return
}

// -----

memref.global @g : memref<2xf32>
// expected-error @+1 {{should be memref<2xf32>, the type of the global}}
memref.get_global @g : memref<3xf32>

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{should have 1 indices}}
  memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<f32>) {
  // expected-error @+1 {{should have 0 indices}}
  memref.store %x, %m[%n] : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{should have 1 indices}}
  memref.prefetch %m[], read, locality<0>, data : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{expected `read` or `write`}}
  memref.prefetch %m[], both, locality<0>, data : memref<f32>
  return
}

// -----

func.func @f(%x: f32, %m: memref<f32>) {
  // expected-error @+1 {{a kind for integers}}
  memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<i8>, %k: i8) {
  // expected-error @+1 {{a kind for floats}}
  memref.atomic_rmw mulf %k, %m[] : (i8, memref<i8>) -> i8
  return
}

// -----

func.func @f(%x: f32, %m: memref<4xf32>) {
  // expected-error @+1 {{should have 1 indices}}
  memref.atomic_rmw addf %x, %m[] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%x: f32, %m: memref<f32>) {
  // expected-error @+1 {{has 0 block arguments}}
  memref.generic_atomic_rmw %m[] : memref<f32> {
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @f(%n: index, %m: memref<f32>) {
  memref.generic_atomic_rmw %m[] : memref<f32> {
  ^body(%old: f32):
  // expected-error @+1 {{its parent's results}}
    memref.atomic_yield %n : index
  }
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{should have a body without effects}}
  memref.generic_atomic_rmw %m[] : memref<f32> {
  ^body(%old: f32):
  // expected-note @+1 {{this op may have some}}
    %new = memref.load %m[] : memref<f32>
    memref.atomic_yield %new : f32
  }
  return
}

// -----

func.func @f(%n: index, %m: memref<f32>) {
  // expected-error @+1 {{should have 0 indices}}
  memref.dma_start %m[%n], %m[], %n, %m[] : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%n: index, %x: f32, %m: memref<f32>) {
  // expected-error @+1 {{a ranked memref as its source}}
  memref.dma_start %x[], %m[], %n, %m[] : f32, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%x: f32, %m: memref<f32>) {
  // expected-error @+1 {{an index as its number of elements}}
  "memref.dma_start"(%m, %m, %x, %m) : (memref<f32>, memref<f32>, f32, memref<f32>) -> ()
  return
}

// -----

func.func @f(%n: index, %m: memref<f32>) {
  // expected-error @+1 {{lacks an operand}}
  "memref.dma_start"(%m, %m, %n, %m, %n) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}

// -----

func.func @f(%n: index, %m: memref<f32>) {
  // expected-error @+1 {{too many operands}}
  "memref.dma_start"(%m, %m, %n, %m, %n, %n, %n) : (memref<f32>, memref<f32>, index, memref<f32>, index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index, %m: memref<1xi32>) {
  // expected-error @+1 {{should have 1 indices}}
  memref.dma_wait %m[], %n : memref<1xi32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{alignment}}
  memref.assume_alignment %m, 12 : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{index}}
  %0:2 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index
  return
}

// -----

func.func @f(%m: memref<*xf32>) {
  // expected-error @+1 {{two unranked memrefs}}
  memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{one memory space}}
  memref.cast %m : memref<4xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @f(%m: memref<1x4xf32>) {
  // expected-error @+1 {{cannot change the layout}}
  memref.cast %m : memref<1x4xf32> to memref<1x4xf32, strided<[9, 1]>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{should keep the layout}}
  memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, strided<[1]>, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{reaches 4}}
  memref.subview %m[2] [3] [1] : memref<4xf32> to memref<3xf32, strided<[1], offset: 2>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{should have the layout of}}
  memref.subview %m[2] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{should have the layout of}}
  memref.subview %m[0, 0] [2, 1] [1, 1] : memref<4x4xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32, affine_map<(i) -> (i floordiv 2)>>) {
  // expected-error @+1 {{needs a strided layout}}
  memref.subview %m[0] [1] [1] : memref<4xf32, affine_map<(i) -> (i floordiv 2)>> to memref<1xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{should have 1 offsets}}
  memref.reinterpret_cast %m to offset: [0, 0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%n: index, %m: memref<4xf32>) {
  // expected-error @+1 {{whose size 4 is not}}
  memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{whose stride 1 is not}}
  memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [2] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32, strided<[2]>>, %s: memref<1xi32>) {
  // expected-error @+1 {{needs the identity layout}}
  memref.reshape %m(%s) : (memref<4xf32, strided<[2]>>, memref<1xi32>) -> memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %s: memref<1xi32>) {
  // expected-error @+1 {{should have a shape of 2 sizes}}
  memref.reshape %m(%s) : (memref<4xf32>, memref<1xi32>) -> memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{if each size is 1}}
  memref.collapse_shape %m [] : memref<4xf32> into memref<f32>
  return
}

// -----

func.func @f(%m: memref<2x2xf32, strided<[4, 1]>>) {
  // expected-error @+1 {{not contiguous}}
  memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[4, 1]>> into memref<4xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<2x2xf32, strided<[2, 1]>>) {
  // expected-error @+1 {{should give memref<4xf32, strided<[1]>>}}
  memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[2, 1]>> into memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32>) {
  // expected-error @+1 {{not those of its output shape}}
  memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32, strided<[2]>>) {
  // expected-error @+1 {{strided<[6, 2]>}}
  memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{should have a permutation}}
  memref.transpose %m (i, j) -> (i, i) : memref<2x3xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{strided<[1, 3]>}}
  memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @f(%n: index, %m: memref<8xi8>) {
  // expected-error @+1 {{should have 1 dynamic sizes}}
  memref.view %m[%n][] : memref<8xi8> to memref<?xf32>
  return
}

// -----

func.func @f(%n: index, %m: memref<8xi8>) {
  // expected-error @+1 {{one memory space}}
  memref.view %m[%n][] : memref<8xi8> to memref<2xf32, 1>
  return
}

// -----

// expected-error @+1 {{should have an initial value of type tensor<2xi8>}}
memref.global @text : memref<2xi8> = "ab"
