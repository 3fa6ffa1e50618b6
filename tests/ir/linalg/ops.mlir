#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> ()>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0) -> (-d0 + 1)>
#map5 = affine_map<(d0) -> ()>
module {
  func.func @generic(%arg0: tensor<4x2xf32>, %arg1: f32, %arg2: tensor<2xf32>, %arg3: memref<2xf32>, %arg4: vector<2xf32>) {
    %0 = linalg.generic {doc = "sums", indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], library_call = "sum"} ins(%arg0, %arg1 : tensor<4x2xf32>, f32) outs(%arg2 : tensor<2xf32>) attrs =  {note} {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %2 = linalg.index 1 : index
      %3 = arith.addf %in, %out : f32
      linalg.yield %3 {last} : f32
    } -> tensor<2xf32>
    %1:2 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel"]} outs(%arg2, %arg2 : tensor<2xf32>, tensor<2xf32>) {
    ^bb0(%out: f32, %out_0: f32):
      linalg.yield %out_0, %out : f32, f32
    } -> (tensor<2xf32>, tensor<2xf32>)
    linalg.generic {indexing_maps = [#map3, #map5], iterator_types = ["parallel"]} ins(%arg3, %arg4 : memref<2xf32>, vector<2xf32>) {
    ^bb0(%in: f32, %in_0: vector<2xf32>):
      linalg.yield
    }
    return
  }
  func.func @map(%arg0: tensor<2xf32>, %arg1: memref<2xf32>, %arg2: tensor<2xi8>, %arg3: tensor<2xi1>) {
    %mapped = linalg.map { arith.addf } ins(%arg0, %arg0 : tensor<2xf32>, tensor<2xf32>) outs(%arg0 : tensor<2xf32>) {note}
    linalg.map { arith.mulf {fastmath = #arith.fastmath<fast>} } ins(%arg1, %arg1 : memref<2xf32>, memref<2xf32>) outs(%arg1 : memref<2xf32>)
    %mapped_0 = linalg.map { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%arg2, %arg2 : tensor<2xi8>, tensor<2xi8>) outs(%arg2 : tensor<2xi8>)
    %mapped_1 = linalg.map { arith.cmpf {predicate = 1 : i64} } ins(%arg0, %arg0 : tensor<2xf32>, tensor<2xf32>) outs(%arg3 : tensor<2xi1>)
    %mapped_2 = linalg.map { other.op } ins(%arg0 : tensor<2xf32>) outs(%arg2 : tensor<2xi8>)
    %mapped_3 = linalg.map outs(%arg0 : tensor<2xf32>)
      (%init: f32) {
        %cst = arith.constant 1.000000e+00 : f32
        linalg.yield %cst : f32
      }
    %mapped_4 = linalg.map ins(%arg0 : tensor<2xf32>) outs(%arg0 : tensor<2xf32>)
      (%in: f32, %init: f32) {
        %0 = arith.addf %in, %init : f32
        linalg.yield %0 : f32
      }
    return
  }
  func.func @reduce(%arg0: tensor<2x4xf32>, %arg1: tensor<2xf32>, %arg2: memref<2x4xf32>, %arg3: memref<f32>) {
    %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<2x4xf32>) outs(%arg1 : tensor<2xf32>) dimensions = [1]  {note}
    linalg.reduce ins(%arg2 : memref<2x4xf32>) outs(%arg3 : memref<f32>) dimensions = [0, 1] 
      (%in: f32, %init: f32) {
        %0 = arith.addf %in, %init : f32
        linalg.yield %0 : f32
      }
    %reduced_0:2 = linalg.reduce ins(%arg0, %arg0 : tensor<2x4xf32>, tensor<2x4xf32>) outs(%arg1, %arg1 : tensor<2xf32>, tensor<2xf32>) dimensions = [1] 
      (%in: f32, %in_1: f32, %init: f32, %init_2: f32) {
        linalg.yield %in, %init_2 : f32, f32
      }
    return
  }
  func.func @rearrange(%arg0: tensor<2x3x?xf32>, %arg1: tensor<3x?x2xf32>, %arg2: memref<2x3xf32>, %arg3: memref<3x2xf32>, %arg4: tensor<3xf32>) {
    %transposed = linalg.transpose ins(%arg0 : tensor<2x3x?xf32>) outs(%arg1 : tensor<3x?x2xf32>) permutation = [1, 2, 0]  {note}
    linalg.transpose ins(%arg2 : memref<2x3xf32>) outs(%arg3 : memref<3x2xf32>) permutation = [1, 0] 
    %broadcasted = linalg.broadcast ins(%arg4 : tensor<3xf32>) outs(%arg0 : tensor<2x3x?xf32>) dimensions = [2, 0] 
    return
  }
  func.func @softmax(%arg0: tensor<2x3xf32>, %arg1: tensor<2x?xf32>, %arg2: memref<2xf32>) {
    %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x?xf32>) -> tensor<2x?xf32>
    linalg.softmax {note} dimension(0) ins(%arg2 : memref<2xf32>) outs(%arg2 : memref<2xf32>)
    return
  }
  func.func @relayout(%arg0: tensor<8x6xf32>, %arg1: tensor<4x6x2xf32>, %arg2: f32, %arg3: index, %arg4: tensor<2x?x4x?xf32>) {
    %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg1 : tensor<8x6xf32> -> tensor<4x6x2xf32>
    %pack_0 = linalg.pack %arg0 padding_value(%arg2 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, %arg3] into %arg4 {note} : tensor<8x6xf32> -> tensor<2x?x4x?xf32>
    %unpack = linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [2] into %arg0 : tensor<4x6x2xf32> -> tensor<8x6xf32>
    %unpack_1 = linalg.unpack %arg4 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, %arg3] into %arg0 : tensor<2x?x4x?xf32> -> tensor<8x6xf32>
    return
  }
  func.func @winograd(%arg0: tensor<2x1x3x5xf32>, %arg1: tensor<1x6x5x2xf32>, %arg2: tensor<2x6x?x5xf32>, %arg3: tensor<4x4x2x3x2x5xf32>, %arg4: tensor<1x6x7x3x2x5xf32>, %arg5: tensor<2x7x6x5xf32>) {
    %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%arg0 : tensor<2x1x3x5xf32>) outs(%arg1 : tensor<1x6x5x2xf32>) -> tensor<1x6x5x2xf32>
    %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%arg2 : tensor<2x6x?x5xf32>) outs(%arg3 : tensor<4x4x2x3x2x5xf32>) -> tensor<4x4x2x3x2x5xf32>
    %2 = linalg.winograd_output_transform fmr(F_2_5) ins(%arg4 : tensor<1x6x7x3x2x5xf32>) outs(%arg5 : tensor<2x7x6x5xf32>) -> tensor<2x7x6x5xf32>
    return
  }
}
