// RUN: --convert-linalg-to-loops

func.func @product(%a: memref<?x3xf32>, %b: memref<3xf32>, %c: memref<?xf32>) {
  linalg.matvec ins(%a, %b : memref<?x3xf32>, memref<3xf32>) outs(%c : memref<?xf32>)
  return
}

func.func @window_is_not_read(%image: memref<1x9x2xf32>, %window: memref<3xf32>, %out: memref<1x4x2xf32>) {
  linalg.pooling_nwc_sum {strides = dense<2> : tensor<1xi64>}
    ins(%image, %window : memref<1x9x2xf32>, memref<3xf32>) outs(%out : memref<1x4x2xf32>)
  return
}

func.func @steps_and_nesting(%x: index, %a: memref<4xindex>, %b: memref<2x4xindex>, %c: memref<index>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (1, 3 - d0)>], iterator_types = ["parallel"]}
    ins(%x : index) outs(%a, %b : memref<4xindex>, memref<2x4xindex>) {
  ^bb0(%scalar: index, %old_a: index, %old_b: index):
    %i = linalg.index 0 : index
    linalg.fill ins(%i : index) outs(%c : memref<index>)
    linalg.yield %i, %scalar : index, index
  }
  return
}

func.func @softmax(%a: memref<2x?xf32>, %b: memref<2x?xf32>) {
  linalg.softmax dimension(0) ins(%a : memref<2x?xf32>) outs(%b : memref<2x?xf32>)
  return
}

func.func @tensors_stay(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
