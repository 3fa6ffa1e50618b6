#traits = {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"], note}
func.func @traits_by_alias(%arg0: memref<2xf32>) {
  linalg.generic #traits outs(%arg0 : memref<2xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

func.func @default_maps(%arg0: memref<2x2xf32>, %arg1: memref<2x2xf32>, %arg2: memref<2x2xf32>) {
  linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>]
    ins(%arg0, %arg1 : memref<2x2xf32>, memref<2x2xf32>) outs(%arg2 : memref<2x2xf32>)
  return
}

func.func @attributes_last(%arg0: f32, %arg1: tensor<2xf32>) {
  linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<2xf32>) {note} -> (tensor<2xf32>)
  return
}

func.func @attributes_first(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  linalg.transpose {note} ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2xf32>) permutation = [0]
  return
}

func.func @long_body(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  linalg.map ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2xf32>) (%x: f32, %old: f32) {
    %y = math.exp %x : f32
    linalg.yield %y : f32
  }
  return
}

func.func @no_order(%arg0: tensor<8xf32>, %arg1: tensor<4x2xf32>) {
  linalg.pack %arg0 outer_dims_perm = [] inner_dims_pos = [0] inner_tiles = [2] into %arg1
    : tensor<8xf32> -> tensor<4x2xf32>
  return
}

func.func @no_stated_maps(%arg0: memref<2x2xi1>, %arg1: memref<2x2xi1>, %arg2: memref<2x2xi1>) {
  "linalg.matmul"(%arg0, %arg1, %arg2) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: i1, %b: i1, %c: i1):
    %p = arith.andi %a, %b : i1
    %s = arith.ori %c, %p : i1
    linalg.yield %s : i1
  }) : (memref<2x2xi1>, memref<2x2xi1>, memref<2x2xi1>) -> ()
  return
}
