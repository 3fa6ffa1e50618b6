#map = affine_map<(d0) -> ()>
#map1 = affine_map<(d0) -> (d0)>
#map2 = affine_map<(d0, d1, d2) -> (d2, d0)>
#map3 = affine_map<(d0, d1, d2) -> (d2)>
#map4 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
#map7 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map8 = affine_map<(d0, d1, d2, d3) -> (d0, d3)>
#map9 = affine_map<(d0, d1, d2, d3) -> (d3, d2)>
#map10 = affine_map<(d0, d1, d2, d3) -> (d1, d2)>
#map11 = affine_map<(d0, d1, d2) -> (d2, d1)>
module {
  func.func @elementwise(%arg0: f32, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xi32>, %arg3: tensor<2x3xi1>) {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %1 = linalg.copy ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %2 = linalg.exp ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %3 = linalg.log ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %4 = linalg.abs ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %5 = linalg.ceil ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %6 = linalg.floor ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %7 = linalg.negf ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %8 = linalg.reciprocal ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %9 = linalg.round ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %10 = linalg.sqrt ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %11 = linalg.rsqrt ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %12 = linalg.square ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %13 = linalg.tanh ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %14 = linalg.erf ins(%arg1 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %15 = linalg.add ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %16 = linalg.sub ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %17 = linalg.mul ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %18 = linalg.div ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %19 = linalg.div_unsigned ins(%arg2, %arg2 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
    %20 = linalg.max ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %21 = linalg.min ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %22 = linalg.powf ins(%arg1, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    %23 = linalg.select ins(%arg3, %arg1, %arg1 : tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
  func.func @fill_rng_2d(%arg0: f64, %arg1: f64, %arg2: i32, %arg3: tensor<3x2xf32>) {
    %0 = linalg.fill_rng_2d ins(%arg0, %arg1, %arg2 : f64, f64, i32) outs(%arg3 : tensor<3x2xf32>) -> tensor<3x2xf32>
    return
  }
  func.func @matmul(%arg0: tensor<3x4xf32>, %arg1: tensor<4x2xf32>, %arg2: tensor<3x2xf32>) {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<3x4xf32>, tensor<4x2xf32>) outs(%arg2 : tensor<3x2xf32>) -> tensor<3x2xf32>
    return
  }
  func.func @batch_matmul(%arg0: tensor<5x3x4xf32>, %arg1: tensor<5x4x2xf32>, %arg2: tensor<5x3x2xf32>) {
    %0 = linalg.batch_matmul ins(%arg0, %arg1 : tensor<5x3x4xf32>, tensor<5x4x2xf32>) outs(%arg2 : tensor<5x3x2xf32>) -> tensor<5x3x2xf32>
    return
  }
  func.func @batch_reduce_matmul(%arg0: tensor<5x3x4xf32>, %arg1: tensor<5x4x2xf32>, %arg2: tensor<3x2xf32>) {
    %0 = linalg.batch_reduce_matmul ins(%arg0, %arg1 : tensor<5x3x4xf32>, tensor<5x4x2xf32>) outs(%arg2 : tensor<3x2xf32>) -> tensor<3x2xf32>
    return
  }
  func.func @dot(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<f32>) {
    %0 = linalg.dot ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<f32>) -> tensor<f32>
    return
  }
  func.func @matvec(%arg0: tensor<3x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<3xf32>) {
    %0 = linalg.matvec ins(%arg0, %arg1 : tensor<3x4xf32>, tensor<4xf32>) outs(%arg2 : tensor<3xf32>) -> tensor<3xf32>
    return
  }
  func.func @vecmat(%arg0: tensor<4xf32>, %arg1: tensor<4x2xf32>, %arg2: tensor<2xf32>) {
    %0 = linalg.vecmat ins(%arg0, %arg1 : tensor<4xf32>, tensor<4x2xf32>) outs(%arg2 : tensor<2xf32>) -> tensor<2xf32>
    return
  }
  func.func @batch_matvec(%arg0: tensor<5x3x4xf32>, %arg1: tensor<5x4xf32>, %arg2: tensor<5x3xf32>) {
    %0 = linalg.batch_matvec ins(%arg0, %arg1 : tensor<5x3x4xf32>, tensor<5x4xf32>) outs(%arg2 : tensor<5x3xf32>) -> tensor<5x3xf32>
    return
  }
  func.func @batch_vecmat(%arg0: tensor<5x4xf32>, %arg1: tensor<5x4x2xf32>, %arg2: tensor<5x2xf32>) {
    %0 = linalg.batch_vecmat ins(%arg0, %arg1 : tensor<5x4xf32>, tensor<5x4x2xf32>) outs(%arg2 : tensor<5x2xf32>) -> tensor<5x2xf32>
    return
  }
  func.func @mmt4d(%arg0: tensor<3x4x6x8xf32>, %arg1: tensor<2x4x7x8xf32>, %arg2: tensor<3x2x6x7xf32>) {
    %0 = linalg.mmt4d ins(%arg0, %arg1 : tensor<3x4x6x8xf32>, tensor<2x4x7x8xf32>) outs(%arg2 : tensor<3x2x6x7xf32>) -> tensor<3x2x6x7xf32>
    return
  }
  func.func @batch_mmt4d(%arg0: tensor<5x3x4x6x8xf32>, %arg1: tensor<5x2x4x7x8xf32>, %arg2: tensor<5x3x2x6x7xf32>) {
    %0 = linalg.batch_mmt4d ins(%arg0, %arg1 : tensor<5x3x4x6x8xf32>, tensor<5x2x4x7x8xf32>) outs(%arg2 : tensor<5x3x2x6x7xf32>) -> tensor<5x3x2x6x7xf32>
    return
  }
  func.func @quantized_matmul(%arg0: tensor<3x4xi8>, %arg1: tensor<4x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<3x2xi32>) {
    %0 = linalg.quantized_matmul ins(%arg0, %arg1, %arg2, %arg3 : tensor<3x4xi8>, tensor<4x2xi8>, i32, i32) outs(%arg4 : tensor<3x2xi32>) -> tensor<3x2xi32>
    return
  }
  func.func @quantized_batch_matmul(%arg0: tensor<5x3x4xi8>, %arg1: tensor<5x4x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<5x3x2xi32>) {
    %0 = linalg.quantized_batch_matmul ins(%arg0, %arg1, %arg2, %arg3 : tensor<5x3x4xi8>, tensor<5x4x2xi8>, i32, i32) outs(%arg4 : tensor<5x3x2xi32>) -> tensor<5x3x2xi32>
    return
  }
  func.func @scalars_and_buffers(%arg0: f32, %arg1: memref<?xf32>, %arg2: memref<f32>, %arg3: vector<2xf32>, %arg4: memref<2xvector<2xf32>>) {
    linalg.add ins(%arg0, %arg1 : f32, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.mul {note} ins(%arg2, %arg1 : memref<f32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.fill ins(%arg3 : vector<2xf32>) outs(%arg4 : memref<2xvector<2xf32>>)
    linalg.copy ins(%arg2 : memref<f32>) outs(%arg2 : memref<f32>)
    return
  }
  func.func @element_types(%arg0: memref<2xi1>, %arg1: memref<2xi8>, %arg2: memref<2xcomplex<f32>>, %arg3: memref<2xindex>, %arg4: memref<i1>, %arg5: memref<complex<f32>>) {
    linalg.add ins(%arg0, %arg0 : memref<2xi1>, memref<2xi1>) outs(%arg0 : memref<2xi1>)
    linalg.mul ins(%arg0, %arg0 : memref<2xi1>, memref<2xi1>) outs(%arg0 : memref<2xi1>)
    linalg.max ins(%arg0, %arg0 : memref<2xi1>, memref<2xi1>) outs(%arg0 : memref<2xi1>)
    linalg.min ins(%arg0, %arg0 : memref<2xi1>, memref<2xi1>) outs(%arg0 : memref<2xi1>)
    linalg.add ins(%arg1, %arg1 : memref<2xi8>, memref<2xi8>) outs(%arg1 : memref<2xi8>)
    linalg.sub ins(%arg1, %arg1 : memref<2xi8>, memref<2xi8>) outs(%arg1 : memref<2xi8>)
    linalg.mul ins(%arg1, %arg1 : memref<2xi8>, memref<2xi8>) outs(%arg1 : memref<2xi8>)
    linalg.div ins(%arg1, %arg1 : memref<2xi8>, memref<2xi8>) outs(%arg1 : memref<2xi8>)
    linalg.max ins(%arg1, %arg1 : memref<2xi8>, memref<2xi8>) outs(%arg1 : memref<2xi8>)
    linalg.min ins(%arg1, %arg1 : memref<2xi8>, memref<2xi8>) outs(%arg1 : memref<2xi8>)
    linalg.add ins(%arg2, %arg2 : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%arg2 : memref<2xcomplex<f32>>)
    linalg.sub ins(%arg2, %arg2 : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%arg2 : memref<2xcomplex<f32>>)
    linalg.mul ins(%arg2, %arg2 : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%arg2 : memref<2xcomplex<f32>>)
    linalg.div ins(%arg2, %arg2 : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%arg2 : memref<2xcomplex<f32>>)
    linalg.select ins(%arg0, %arg3, %arg3 : memref<2xi1>, memref<2xindex>, memref<2xindex>) outs(%arg3 : memref<2xindex>)
    linalg.dot ins(%arg0, %arg0 : memref<2xi1>, memref<2xi1>) outs(%arg4 : memref<i1>)
    linalg.dot ins(%arg2, %arg2 : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%arg5 : memref<complex<f32>>)
    return
  }
  func.func @casts(%arg0: memref<2xi1>, %arg1: memref<2xi32>, %arg2: memref<2xf32>, %arg3: memref<2xindex>, %arg4: memref<2xcomplex<f32>>, %arg5: memref<2xf64>, %arg6: memref<2xcomplex<f64>>) {
    linalg.copy ins(%arg0 : memref<2xi1>) outs(%arg1 : memref<2xi32>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0 : memref<2xi1>) outs(%arg1 : memref<2xi32>)
    linalg.copy ins(%arg1 : memref<2xi32>) outs(%arg0 : memref<2xi1>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1 : memref<2xi32>) outs(%arg0 : memref<2xi1>)
    linalg.copy ins(%arg1 : memref<2xi32>) outs(%arg2 : memref<2xf32>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1 : memref<2xi32>) outs(%arg2 : memref<2xf32>)
    linalg.copy ins(%arg2 : memref<2xf32>) outs(%arg1 : memref<2xi32>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2 : memref<2xf32>) outs(%arg1 : memref<2xi32>)
    linalg.copy ins(%arg3 : memref<2xindex>) outs(%arg1 : memref<2xi32>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg3 : memref<2xindex>) outs(%arg1 : memref<2xi32>)
    linalg.copy ins(%arg1 : memref<2xi32>) outs(%arg4 : memref<2xcomplex<f32>>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1 : memref<2xi32>) outs(%arg4 : memref<2xcomplex<f32>>)
    linalg.copy ins(%arg2 : memref<2xf32>) outs(%arg5 : memref<2xf64>)
    linalg.copy ins(%arg5 : memref<2xf64>) outs(%arg2 : memref<2xf32>)
    linalg.copy ins(%arg2 : memref<2xf32>) outs(%arg6 : memref<2xcomplex<f64>>)
    linalg.copy ins(%arg6 : memref<2xcomplex<f64>>) outs(%arg4 : memref<2xcomplex<f32>>)
    return
  }
  func.func @kinds(%arg0: memref<2xf32>, %arg1: memref<2xi8>, %arg2: i8, %arg3: tensor<2xi1>, %arg4: tensor<2xf32>) {
    linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%arg0 : memref<2xf32>) outs(%arg0 : memref<2xf32>)
    linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> ins(%arg1, %arg1 : memref<2xi8>, memref<2xi8>) outs(%arg1 : memref<2xi8>)
    linalg.elementwise kind=#linalg.elementwise_kind<min_unsigned> indexing_maps = [#map, #map1, #map1] {note} ins(%arg2, %arg1 : i8, memref<2xi8>) outs(%arg1 : memref<2xi8>)
    %0 = linalg.elementwise kind=#linalg.elementwise_kind<select> ins(%arg3, %arg4, %arg4 : tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) outs(%arg4 : tensor<2xf32>) -> tensor<2xf32>
    return
  }
  func.func @maps(%arg0: memref<2x2xi8>, %arg1: memref<2xi8>, %arg2: memref<2x2xi32>, %arg3: memref<2x2x2xi8>, %arg4: memref<2x2x2xi32>) {
    linalg.matmul indexing_maps = [#map2, #map3, #map4] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg1 : memref<2x2xi8>, memref<2xi8>) outs(%arg2 : memref<2x2xi32>)
    linalg.batch_matmul indexing_maps = [#map5, #map6, #map7] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg3 : memref<2x2xi8>, memref<2x2x2xi8>) outs(%arg4 : memref<2x2x2xi32>)
    linalg.batch_reduce_matmul indexing_maps = [#map8, #map9, #map10] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg0 : memref<2x2xi8>, memref<2x2xi8>) outs(%arg2 : memref<2x2xi32>)
    linalg.contract indexing_maps = [#map2, #map11, #map4] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg0 : memref<2x2xi8>, memref<2x2xi8>) outs(%arg2 : memref<2x2xi32>)
    return
  }
}
