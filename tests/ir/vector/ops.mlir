#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0, d1) -> (0, d0)>
module {
  func.func @values(%arg0: f32, %arg1: index, %arg2: vector<4xf32>, %arg3: vector<2x4xf32>, %arg4: vector<[8]xf32>) {
    %0 = vector.broadcast %arg0 : f32 to vector<2x[4]xf32>
    %1 = vector.from_elements %arg0, %arg0 : vector<1x2xf32>
    %2:4 = vector.to_elements %arg2 : vector<4xf32>
    %3 = vector.step : vector<4xindex>
    %vscale = vector.vscale
    %c4 = arith.constant 4 : index
    %c4_vscale = arith.muli %vscale, %c4 : index
    %4 = vector.extract %arg3[%arg1, 3] : f32 from vector<2x4xf32>
    %5 = vector.insert %arg2, %arg3 [%arg1] {tag} : vector<4xf32> into vector<2x4xf32>
    %6 = vector.extract_strided_slice %arg3 {offsets = [0, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x4xf32> to vector<1x2xf32>
    %7 = vector.insert_strided_slice %arg2, %arg3 {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
    %8 = vector.scalable.extract %arg4[4] : vector<4xf32> from vector<[8]xf32>
    %9 = vector.scalable.insert %arg2, %arg4[0] : vector<4xf32> into vector<[8]xf32>
    %10 = vector.shuffle %arg2, %arg2 [7, 0, -1] : vector<4xf32>, vector<4xf32>
    %11 = vector.interleave %arg2, %arg2 : vector<4xf32> -> vector<8xf32>
    %res1, %res2 = vector.deinterleave %arg4 : vector<[8]xf32> -> vector<[4]xf32>
    %12 = vector.transpose %arg3, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
    %13 = vector.shape_cast %arg3 : vector<2x4xf32> to vector<8xf32>
    %14 = vector.bitcast %arg3 : vector<2x4xf32> to vector<2x2xi64>
    return
  }
  func.func @arithmetic(%arg0: f32, %arg1: vector<4xf32>, %arg2: vector<4x4xf32>) {
    %0 = vector.fma %arg1, %arg1, %arg1 : vector<4xf32>
    %1 = vector.reduction <add>, %arg1 : vector<4xf32> into f32
    %2 = vector.reduction <maximumf>, %arg1, %arg0 fastmath<nnan,ninf> : vector<4xf32> into f32
    %3 = vector.multi_reduction <mul>, %arg2, %arg1 [1] : vector<4x4xf32> to vector<4xf32>
    %dest, %accumulated_value = vector.scan <add>, %arg2, %arg1 {inclusive = true, reduction_dim = 1 : i64} : vector<4x4xf32>, vector<4xf32>
    %4 = vector.outerproduct %arg1, %arg0 : vector<4xf32>, f32
    %5 = vector.outerproduct %arg1, %arg1, %arg2 {kind = #vector.kind<minnumf>} : vector<4xf32>, vector<4xf32>
    %6 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg2, %arg1, %arg1 : vector<4x4xf32>, vector<4xf32> into vector<4xf32>
    return
  }
  func.func @memory(%arg0: f32, %arg1: index, %arg2: vector<4xf32>, %arg3: vector<4xi1>, %arg4: vector<4xi32>, %arg5: memref<8x4xf32>, %arg6: tensor<?xf32>) {
    %0 = vector.load %arg5[%arg1, %arg1] {alignment = 16 : i64, nontemporal = true} : memref<8x4xf32>, vector<4xf32>
    vector.store %arg2, %arg5[%arg1, %arg1] : memref<8x4xf32>, vector<4xf32>
    %1 = vector.maskedload %arg5[%arg1, %arg1], %arg3, %arg2 : memref<8x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.maskedstore %arg5[%arg1, %arg1], %arg3, %arg2 : memref<8x4xf32>, vector<4xi1>, vector<4xf32>
    %2 = vector.expandload %arg5[%arg1, %arg1], %arg3, %arg2 : memref<8x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %arg5[%arg1, %arg1], %arg3, %arg2 : memref<8x4xf32>, vector<4xi1>, vector<4xf32>
    %3 = vector.gather %arg6[%arg1] [%arg4], %arg3, %arg2 : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.scatter %arg5[%arg1, %arg1] [%arg4], %arg3, %arg2 : memref<8x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
    %4 = vector.scatter %arg6[%arg1] [%arg4], %arg3, %arg2 : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
    %5 = vector.transfer_read %arg5[%arg1, %arg1], %arg0 : memref<8x4xf32>, vector<4xf32>
    %6 = vector.transfer_read %arg5[%arg1, %arg1], %arg0, %arg3 {in_bounds = [true, false], permutation_map = #map3} : memref<8x4xf32>, vector<2x4xf32>
    vector.transfer_write %arg2, %arg5[%arg1, %arg1], %arg3 {in_bounds = [true]} : vector<4xf32>, memref<8x4xf32>
    %7 = vector.transfer_write %arg2, %arg6[%arg1] : vector<4xf32>, tensor<?xf32>
    %8 = vector.type_cast %arg5 : memref<8x4xf32> to memref<8xvector<4xf32>>
    return
  }
  func.func @masks(%arg0: f32, %arg1: index, %arg2: vector<4xf32>, %arg3: memref<?xf32>) {
    %0 = vector.constant_mask [3] : vector<4xi1>
    %1 = vector.create_mask %arg1, %arg1 : vector<2x[4]xi1>
    %2 = vector.mask %0 { vector.reduction <add>, %arg2 : vector<4xf32> into f32 } : vector<4xi1> -> f32
    %3 = vector.mask %0, %arg2 { vector.transfer_read %arg3[%arg1], %arg0 : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    vector.mask %0 { vector.transfer_write %arg2, %arg3[%arg1] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
    %4 = vector.mask %0 { vector.yield %arg2 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    return
  }
  func.func @output(%arg0: f32, %arg1: vector<4xf32>) {
    vector.print %arg1 : vector<4xf32>
    vector.print %arg0 : f32 punctuation <comma>
    vector.print punctuation <open>
    vector.print str "done\0A"
    return
  }
}
