#map = affine_map<(d0)[s0] -> (d0 + s0)>
module {
  memref.global @external : memref<2xf32>
  memref.global "private" @unset : memref<2x3xi8> = uninitialized {alignment = 64 : i64}
  memref.global "private" constant @table : memref<2xi32, 1> = dense<[1, 2]> {note}
  memref.global constant @scalar : memref<f32> = dense<1.500000e+00>
  func.func @lifetimes(%arg0: index, %arg1: f32, %arg2: memref<4xf32>, %arg3: memref<*xf32>) {
    %alloc = memref.alloc() : memref<f32>
    %alloc_0 = memref.alloc(%arg0) {alignment = 16 : i64} : memref<4x?xf32, 2>
    %alloc_1 = memref.alloc(%arg0)[%arg0, %arg0] : memref<?x4xf32, strided<[?, 1], offset: ?>>
    %alloca = memref.alloca()[%arg0] : memref<4xf32, #map>
    %0 = memref.realloc %arg2 : memref<4xf32> to memref<8xf32>
    %1 = memref.realloc %arg2(%arg0) {alignment = 8 : i64} : memref<4xf32> to memref<?xf32>
    memref.dealloc %arg3 : memref<*xf32>
    memref.alloca_scope  {
      %alloca_2 = memref.alloca() : memref<2xi1>
    } {note}
    %2:2 = memref.alloca_scope  -> (f32, index) {
      memref.alloca_scope.return %arg1, %arg0 : f32, index
    }
    %3 = memref.get_global @table : memref<2xi32, 1> {note}
    return
  }
  func.func @accesses(%arg0: index, %arg1: f32, %arg2: i32, %arg3: memref<4x?xf32>, %arg4: memref<f32>, %arg5: memref<1xi32>, %arg6: memref<8xf32, 1>, %arg7: memref<*xf32>) {
    %0 = memref.load %arg3[%arg0, %arg0] : memref<4x?xf32>
    %1 = memref.load %arg4[] {alignment = 4 : i64, nontemporal = true} : memref<f32>
    memref.store %arg1, %arg3[%arg0, %arg0] : memref<4x?xf32>
    memref.copy %arg3, %arg7 : memref<4x?xf32> to memref<*xf32>
    memref.prefetch %arg3[%arg0, %arg0], read, locality<3>, data : memref<4x?xf32>
    memref.prefetch %arg4[], write, locality<0>, instr : memref<f32>
    %2 = memref.atomic_rmw addf %arg1, %arg3[%arg0, %arg0] : (f32, memref<4x?xf32>) -> f32
    %3 = memref.atomic_rmw maxu %arg2, %arg5[%arg0] : (i32, memref<1xi32>) -> i32
    %4 = memref.generic_atomic_rmw %arg3[%arg0, %arg0] : memref<4x?xf32> {
    ^bb0(%arg8: f32):
      %5 = arith.addf %arg8, %arg1 : f32
      memref.atomic_yield %5 : f32
    } {note}
    memref.dma_start %arg3[%arg0, %arg0], %arg6[%arg0], %arg0, %arg5[%arg0] : memref<4x?xf32>, memref<8xf32, 1>, memref<1xi32>
    memref.dma_start %arg4[], %arg6[%arg0], %arg0, %arg5[%arg0], %arg0, %arg0 : memref<f32>, memref<8xf32, 1>, memref<1xi32>
    memref.dma_wait %arg5[%arg0], %arg0 : memref<1xi32>
    return
  }
  func.func @facts(%arg0: index, %arg1: memref<4x?xf32, 3>, %arg2: memref<f32>, %arg3: memref<4xf32>, %arg4: memref<*xf32>) {
    %0 = memref.rank %arg4 : memref<*xf32>
    %dim = memref.dim %arg1, %arg0 : memref<4x?xf32, 3>
    %intptr = memref.extract_aligned_pointer_as_index %arg4 : memref<*xf32> -> index {note}
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg1 : memref<4x?xf32, 3> -> memref<f32, 3>, index, index, index, index, index
    %base_buffer_0, %offset_1 = memref.extract_strided_metadata %arg2 : memref<f32> -> memref<f32>, index
    %base_buffer_2, %offset_3, %sizes_4, %strides_5 = memref.extract_strided_metadata %arg3 : memref<4xf32> -> memref<f32>, index, index, index
    %assume_align = memref.assume_alignment %arg3, 16 : memref<4xf32>
    %1:2 = memref.distinct_objects %arg2, %arg3 : memref<f32>, memref<4xf32>
    return
  }
  func.func @views(%arg0: index, %arg1: memref<8x4x2xf32>, %arg2: memref<2x1x?xf32, strided<[?, 7, 3], offset: 5>>, %arg3: memref<*xf32>, %arg4: memref<2xindex>, %arg5: memref<64xi8>, %arg6: memref<2x3x1x4xf32, strided<[100, 8, 9, 2]>>, %arg7: memref<f32, strided<[], offset: 2>>) {
    %cast = memref.cast %arg1 : memref<8x4x2xf32> to memref<?x4x2xf32, strided<[8, ?, 1], offset: ?>>
    %cast_0 = memref.cast %arg3 : memref<*xf32> to memref<3xf32>
    %memspacecast = memref.memory_space_cast %arg1 : memref<8x4x2xf32> to memref<8x4x2xf32, 1>
    %subview = memref.subview %arg1[1, 2, 0] [3, 2, %arg0] [2, 1, %arg0] : memref<8x4x2xf32> to memref<3x2x?xf32, strided<[16, 2, ?], offset: 12>>
    %subview_1 = memref.subview %arg1[%arg0, 0, 0] [1, 1, 2] [1, 1, 1] : memref<8x4x2xf32> to memref<1x2xf32, strided<[8, 1], offset: ?>>
    %subview_2 = memref.subview %arg1[0, 0, 0] [1, 1, 2] [1, 1, 1] : memref<8x4x2xf32> to memref<1x2xf32>
    %reinterpret_cast = memref.reinterpret_cast %arg3 to offset: [%arg0], sizes: [4, %arg0], strides: [%arg0, 1] : memref<*xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
    %reinterpret_cast_3 = memref.reinterpret_cast %arg1 to offset: [0], sizes: [8, 8], strides: [8, 1] : memref<8x4x2xf32> to memref<8x8xf32>
    %reshape = memref.reshape %arg1(%arg4) : (memref<8x4x2xf32>, memref<2xindex>) -> memref<?x8xf32>
    %collapse_shape = memref.collapse_shape %arg1 [[0, 1], [2]] : memref<8x4x2xf32> into memref<32x2xf32>
    %collapse_shape_4 = memref.collapse_shape %arg2 [[0], [1, 2]] : memref<2x1x?xf32, strided<[?, 7, 3], offset: 5>> into memref<2x?xf32, strided<[?, ?], offset: 5>>
    %collapse_shape_5 = memref.collapse_shape %arg6 [[0], [1, 2, 3]] : memref<2x3x1x4xf32, strided<[100, 8, 9, 2]>> into memref<2x12xf32, strided<[100, 2]>>
    %expand_shape = memref.expand_shape %arg2 [[0], [1], [2, 3]] output_shape [2, 1, %arg0, 4] : memref<2x1x?xf32, strided<[?, 7, 3], offset: 5>> into memref<2x1x?x4xf32, strided<[?, 7, 12, 3], offset: 5>>
    %expand_shape_6 = memref.expand_shape %arg7 [] output_shape [1, 1] : memref<f32, strided<[], offset: 2>> into memref<1x1xf32, strided<[1, 1], offset: 2>>
    %transpose = memref.transpose %arg1 (d0, d1, d2) -> (d2, d0, d1) : memref<8x4x2xf32> to memref<2x8x4xf32, strided<[1, 8, 2]>>
    %transpose_7 = memref.transpose %arg1 (d0, d1, d2) -> (d0, d1, d2) {note} : memref<8x4x2xf32> to memref<8x4x2xf32>
    %view = memref.view %arg5[%arg0][%arg0] : memref<64xi8> to memref<?x4xf32>
    return
  }
}
