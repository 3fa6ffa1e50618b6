module {
  func.func @all(%arg0: index, %arg1: i1, %arg2: tensor<4x?xf32> {bufferization.access = "read", bufferization.writable = true}, %arg3: memref<4x?xf32>, %arg4: memref<*xf32>) {
    %0 = bufferization.alloc_tensor(%arg0) size_hint=%arg0 {memory_space = 1 : i64} : tensor<4x?xf32>
    %1 = bufferization.alloc_tensor() copy(%arg2) : tensor<4x?xf32>
    %2 = bufferization.alloc_tensor() : tensor<f32>
    bufferization.dealloc_tensor %2 : tensor<f32>
    %3 = bufferization.materialize_in_destination %0 in %arg2 : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<4x?xf32>
    bufferization.materialize_in_destination %arg2 in restrict writable %arg3 : (tensor<4x?xf32>, memref<4x?xf32>) -> ()
    %4 = bufferization.to_tensor %arg3 restrict writable : memref<4x?xf32> to tensor<4x?xf32>
    %5 = bufferization.to_tensor %arg4 : memref<*xf32> to tensor<*xf32>
    %6 = bufferization.to_buffer %arg2 read_only : tensor<4x?xf32> to memref<4x?xf32, strided<[?, ?], offset: ?>, 1>
    %7 = bufferization.clone %arg3 {bufferization.manual_deallocation} : memref<4x?xf32> to memref<4x?xf32>
    %8:2 = bufferization.dealloc (%arg3, %arg4 : memref<4x?xf32>, memref<*xf32>) if (%arg1, %arg1) retain (%7, %arg4 : memref<4x?xf32>, memref<*xf32>)
    bufferization.dealloc (%arg3 : memref<4x?xf32>) if (%arg1) {note}
    %9 = bufferization.dealloc retain (%arg3 : memref<4x?xf32>)
    bufferization.dealloc
    return
  }
}
