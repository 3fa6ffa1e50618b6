module {
  func.func @making(%arg0: index, %arg1: f32, %arg2: tensor<4x?xf32>, %arg3: tensor<4x3xf32>) {
    %0 = tensor.empty() : tensor<f32>
    %1 = tensor.empty(%arg0) {note} : tensor<4x?xf32, "encoding">
    %splat = tensor.splat %arg1 : tensor<4xf32>
    %splat_0 = tensor.splat %arg1[%arg0, %arg0] : tensor<?x2x?xf32>
    %from_elements = tensor.from_elements %arg1, %arg1 : tensor<1x2xf32>
    %from_elements_1 = tensor.from_elements  : tensor<0xindex>
    %generated = tensor.generate %arg0 {
    ^bb0(%arg4: index, %arg5: index):
      tensor.yield %arg1 : f32
    } {note} : tensor<?x3xf32>
    %generated_2 = tensor.generate  {
      tensor.yield %arg1 : f32
    } : tensor<f32>
    %concat = tensor.concat dim(1) %arg2, %arg3 : (tensor<4x?xf32>, tensor<4x3xf32>) -> tensor<4x7xf32>
    %concat_3 = tensor.concat dim(0) %arg2, %arg3 : (tensor<4x?xf32>, tensor<4x3xf32>) -> tensor<8x?xf32>
    %padded = tensor.pad %arg3 nofold low[1, %arg0] high[2, 0] {
    ^bb0(%arg4: index, %arg5: index):
      tensor.yield %arg1 : f32
    } {note} : tensor<4x3xf32> to tensor<7x?xf32>
    %padded_4 = tensor.pad %arg2 low[-1, 1] high[0, 0] {
    ^bb0(%arg4: index, %arg5: index):
      tensor.yield %arg1 : f32
    } : tensor<4x?xf32> to tensor<3x5xf32>
    return
  }
  func.func @shapes(%arg0: index, %arg1: tensor<4x?xf32>, %arg2: tensor<*xf32>, %arg3: tensor<2xindex>, %arg4: tensor<?xi32>, %arg5: tensor<f32>, %arg6: tensor<2x3x4xf32>) {
    %rank = tensor.rank %arg2 : tensor<*xf32>
    %dim = tensor.dim %arg1, %arg0 : tensor<4x?xf32>
    %dim_0 = tensor.dim {note} %arg2, %arg0 : tensor<*xf32>
    %cast = tensor.cast %arg1 : tensor<4x?xf32> to tensor<?x5xf32>
    %cast_1 = tensor.cast %arg2 : tensor<*xf32> to tensor<3xf32>
    %0 = tensor.bitcast %arg1 : tensor<4x?xf32> to tensor<4x2xui32>
    %reshape = tensor.reshape %arg6(%arg3) : (tensor<2x3x4xf32>, tensor<2xindex>) -> tensor<6x4xf32>
    %reshape_2 = tensor.reshape %arg2(%arg4) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
    %collapsed = tensor.collapse_shape %arg6 [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
    %expanded = tensor.expand_shape %arg1 [[0], [1, 2]] output_shape [4, %arg0, 2] : tensor<4x?xf32> into tensor<4x?x2xf32>
    %expanded_3 = tensor.expand_shape %arg5 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
    %collapsed_4 = tensor.collapse_shape %expanded_3 [] : tensor<1x1xf32> into tensor<f32>
    return
  }
  func.func @parts(%arg0: index, %arg1: f32, %arg2: tensor<8x?x4xf32>, %arg3: tensor<2x4xf32>, %arg4: tensor<f32>, %arg5: tensor<5x2xindex>, %arg6: tensor<5x1x?x1xf32>) {
    %extracted = tensor.extract %arg3[%arg0, %arg0] : tensor<2x4xf32>
    %extracted_0 = tensor.extract %arg4[] : tensor<f32>
    %inserted = tensor.insert %arg1 into %arg3[%arg0, %arg0] : tensor<2x4xf32>
    %extracted_slice = tensor.extract_slice %arg2[1, %arg0, 0] [2, %arg0, 4] [3, 1, %arg0] : tensor<8x?x4xf32> to tensor<2x?x4xf32>
    %extracted_slice_1 = tensor.extract_slice %arg2[7, 0, 0] [2, 1, 4] [-1, 1, 1] {note} : tensor<8x?x4xf32> to tensor<2x4xf32>
    %extracted_slice_2 = tensor.extract_slice %arg4[] [] [] : tensor<f32> to tensor<f32>
    %inserted_slice = tensor.insert_slice %arg3 into %arg2[0, %arg0, 0] [2, 1, 4] [2, 1, 1] : tensor<2x4xf32> into tensor<8x?x4xf32>
    %gather = tensor.gather %arg2[%arg5] gather_dims([0, 2]) : (tensor<8x?x4xf32>, tensor<5x2xindex>) -> tensor<5x1x?x1xf32>
    %gather_3 = tensor.gather %arg2[%arg5] gather_dims([0, 1]) unique : (tensor<8x?x4xf32>, tensor<5x2xindex>) -> tensor<5x4xf32>
    %scatter = tensor.scatter %arg6 into %arg2[%arg5] scatter_dims([0, 2]) unique : (tensor<5x1x?x1xf32>, tensor<8x?x4xf32>, tensor<5x2xindex>) -> tensor<8x?x4xf32>
    return
  }
  func.func @threads(%arg0: index, %arg1: tensor<8x4xf32>, %arg2: tensor<4xf32>) {
    %0 = scf.forall (%arg3) in (8) shared_outs(%arg4 = %arg1) -> (tensor<8x4xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg2 into %arg4[%arg3, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
      }
    }
    return
  }
}
