// RUN: --canonicalize

func.func @identities(%a: tensor<2xf32>, %b: tensor<2xf32>, %m: memref<2xf32>, %n: memref<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
    ins(%a : tensor<2xf32>) outs(%b : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<2xf32>
  %1 = linalg.broadcast ins(%0 : tensor<2xf32>) outs(%b : tensor<2xf32>) dimensions = []
  linalg.copy ins(%m : memref<2xf32>) outs(%m : memref<2xf32>)
  // These two stay.
  linalg.transpose ins(%m : memref<2xf32>) outs(%n : memref<2xf32>) permutation = [0]
  %2 = linalg.copy ins(%a : tensor<2xf32>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  return %1, %2 : tensor<2xf32>, tensor<2xf32>
}

func.func @only_step(%a: memref<1x2xindex>) {
  linalg.map outs(%a : memref<1x2xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.maxsi %i, %j : index
    linalg.yield %k : index
  }
  return
}

func.func @fills(%x: f32, %i: index, %a: tensor<2x?xf32>, %b: tensor<?x2xf32>) -> (f32, index, tensor<?xf32>, tensor<?x2xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<2x?xf32>) -> tensor<2x?xf32>
  %1 = tensor.extract %0[%i, %i] : tensor<2x?xf32>
  %2 = tensor.dim %0, %i : tensor<2x?xf32>
  %3 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  %4 = linalg.transpose ins(%0 : tensor<2x?xf32>) outs(%b : tensor<?x2xf32>) permutation = [1, 0]
  return %1, %2, %3, %4 : f32, index, tensor<?xf32>, tensor<?x2xf32>
}

func.func @chains(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: tensor<3x2x4xf32>, %v: tensor<4xf32>, %w: tensor<2x4xf32>) -> (tensor<3x2x4xf32>, tensor<3x2x4xf32>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%c : tensor<3x2x4xf32>) permutation = [0, 2, 1]
  %2 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%w : tensor<2x4xf32>) dimensions = [0]
  %3 = linalg.broadcast ins(%2 : tensor<2x4xf32>) outs(%c : tensor<3x2x4xf32>) dimensions = [0]
  return %1, %3 : tensor<3x2x4xf32>, tensor<3x2x4xf32>
}

func.func @relayouts(%a: tensor<7xf32>, %b: tensor<4x2xf32>, %pad: f32) -> (tensor<7xf32>, tensor<4x2xf32>) {
  %0 = linalg.pack %a padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<7xf32> -> tensor<4x2xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %a : tensor<4x2xf32> -> tensor<7xf32>
  // These stay, since the padding replaces an element.
  %2 = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [2] into %a : tensor<4x2xf32> -> tensor<7xf32>
  %3 = linalg.pack %2 padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<7xf32> -> tensor<4x2xf32>
  return %1, %3 : tensor<7xf32>, tensor<4x2xf32>
}

// Only the second destination is known to be as long as what was packed.
func.func @unpack_to_dynamic_size(%x: tensor<?xi32>, %tiles: tensor<?x4xi32>, %n: index) -> (tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xi32> -> tensor<?x4xi32>
  %any = tensor.empty(%n) : tensor<?xi32>
  %0 = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %any : tensor<?x4xi32> -> tensor<?xi32>
  %size = tensor.dim %x, %c0 : tensor<?xi32>
  %same = tensor.empty(%size) : tensor<?xi32>
  %1 = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %same : tensor<?x4xi32> -> tensor<?xi32>
  return %0, %1 : tensor<?xi32>, tensor<?xi32>
}
