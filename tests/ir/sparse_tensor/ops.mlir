#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0) -> (d0)>
#sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 floordiv 4 : dense, d1 mod 4 : structured[2, 4]), crdWidth = 8 }>
#sparse1 = #sparse_tensor.encoding<{ map = [s0](d0, d1) -> (d0 * (s0 * 3) : dense, d0 : dense, d1 : compressed) }>
#sparse2 = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed), explicitVal = 1 : i64, implicitVal = 0 : i64 }>
#sparse3 = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed), explicitVal = 5.000000e-01 : f32, implicitVal = -0.000000e+00 : f32 }>
#sparse4 = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed), explicitVal = #complex.number<:f32 1.000000e+00, 0.000000e+00> : complex<f32>, implicitVal = #complex.number<:f32 0.000000e+00, 0.000000e+00> : complex<f32> }>
#sparse5 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 floordiv 2 : dense, d1 floordiv 3 : compressed, d0 mod 2 : dense, d1 mod 3 : dense) }>
#sparse6 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique, nonordered), d1 : singleton(nonordered)) }>
#sparse7 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
#sparse8 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d1 : dense, d0 : compressed) }>
#sparse9 = #sparse_tensor.encoding<{ map = (d0, d1, d2, d3) -> (d0 : dense, d1 : compressed, d2 : dense, d3 : dense) }>
#sparse10 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton) }>
#sparse11 = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed), posWidth = 32, crdWidth = 16 }>
#sparse12 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : loose_compressed(nonunique), d1 : singleton(soa)) }>
#sparse13 = #sparse_tensor.encoding<{ map = (d0, d1, d2) -> (d0 : batch, d1 : dense, d2 : compressed) }>
#sparse14 = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(1, 4, 2)>, d1 : #sparse_tensor<slice(?, ?, ?)>) -> (d0 : dense, d1 : compressed) }>
#sparse15 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed, d1 : singleton) }>
#sparse16 = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
#sparse17 = #sparse_tensor.encoding<{ map = (d0 : #sparse_tensor<slice(1, 4, 2)>, d1 : #sparse_tensor<slice(?, ?, ?)>) -> (d0 : dense, d1 : compressed) }>
module {
  func.func private @encodings(tensor<8x8xf16, #sparse>, tensor<?x?xf64, #sparse1>, tensor<?xi64, #sparse2>, tensor<?xf32, #sparse3>, tensor<?xcomplex<f32>, #sparse4>)
  func.func @whole(%arg0: i64, %arg1: tensor<4x6xf64>, %arg2: index, %arg3: tensor<?x6xf64, #sparse5>, %arg4: tensor<4x6xf64, #sparse6>) {
    %0 = sparse_tensor.new %arg0 : i64 to tensor<?x?xf64, #sparse7>
    %1 = sparse_tensor.convert %arg1 {note} : tensor<4x6xf64> to tensor<4x6xf64, #sparse8>
    %2 = sparse_tensor.convert %1 : tensor<4x6xf64, #sparse8> to tensor<?x6xf32>
    %3 = sparse_tensor.reinterpret_map %arg3 : tensor<?x6xf64, #sparse5> to tensor<?x2x2x3xf64, #sparse9>
    %4 = sparse_tensor.concatenate %arg1, %1 {dimension = 0 : index} : tensor<4x6xf64>, tensor<4x6xf64, #sparse8> to tensor<8x6xf64, #sparse7>
    %5 = sparse_tensor.reorder_coo  quick_sort %arg4 : tensor<4x6xf64, #sparse6> to tensor<4x6xf64, #sparse10>
    %6 = sparse_tensor.lvl {note} %arg3, %arg2 : tensor<?x6xf64, #sparse5>
    %7 = sparse_tensor.number_of_entries %0 : tensor<?x?xf64, #sparse7>
    %8:4 = sparse_tensor.crd_translate  dim_to_lvl[%arg2, %arg2] as #sparse5 : index, index, index, index
    %9:2 = sparse_tensor.crd_translate  lvl_to_dim[%8#0, %8#1, %8#2, %8#3] as #sparse5 : index, index
    %10 = sparse_tensor.has_runtime_library
    sparse_tensor.out %0, %arg0 : tensor<?x?xf64, #sparse7>, i64
    sparse_tensor.print %0 : tensor<?x?xf64, #sparse7>
    return
  }
  func.func @storage(%arg0: tensor<9xf32, #sparse11>, %arg1: tensor<4x6xf64, #sparse10>, %arg2: tensor<4x6xf64, #sparse12>, %arg3: tensor<2x4x6xf64, #sparse13>, %arg4: tensor<4x?xf64, #sparse14>) {
    %0 = sparse_tensor.positions %arg0 {level = 0 : index} : tensor<9xf32, #sparse11> to memref<?xi32>
    %1 = sparse_tensor.coordinates %arg0 {level = 0 : index} : tensor<9xf32, #sparse11> to memref<?xi16>
    %2 = sparse_tensor.values %arg0 : tensor<9xf32, #sparse11> to memref<?xf32>
    %3 = sparse_tensor.coordinates %arg1 {level = 1 : index} : tensor<4x6xf64, #sparse10> to memref<?xindex, strided<[?], offset: ?>>
    %4 = sparse_tensor.coordinates %arg2 {level = 1 : index} : tensor<4x6xf64, #sparse12> to memref<?xindex>
    %5 = sparse_tensor.coordinates_buffer %arg1 : tensor<4x6xf64, #sparse10> to memref<?xindex>
    %6 = sparse_tensor.positions %arg3 {level = 2 : index} : tensor<2x4x6xf64, #sparse13> to memref<2x?xindex>
    %7 = sparse_tensor.slice.offset %arg4 at 0 : tensor<4x?xf64, #sparse14>
    %8 = sparse_tensor.slice.stride %arg4 at 1 : tensor<4x?xf64, #sparse14>
    return
  }
  func.func @assembly(%arg0: tensor<2xindex>, %arg1: tensor<3x2xindex>, %arg2: tensor<3xindex>, %arg3: tensor<3xf64>) {
    %0 = sparse_tensor.assemble (%arg0, %arg1), %arg3 : (tensor<2xindex>, tensor<3x2xindex>), tensor<3xf64> to tensor<4x6xf64, #sparse10>
    %1 = sparse_tensor.assemble (%arg0, %arg2, %arg2), %arg3 : (tensor<2xindex>, tensor<3xindex>, tensor<3xindex>), tensor<3xf64> to tensor<4x6xf64, #sparse12>
    %ret_levels:2, %ret_values, %lvl_lens:2, %val_len = sparse_tensor.disassemble %0 : tensor<4x6xf64, #sparse10> out_lvls(%arg0, %arg1 : tensor<2xindex>, tensor<3x2xindex>) out_vals(%arg3 : tensor<3xf64>) -> (tensor<2xindex>, tensor<3x2xindex>), tensor<3xf64>, (index, i32), tensor<i64>
    return
  }
  func.func @specifiers(%arg0: index, %arg1: tensor<4x6xf64, #sparse7>, %arg2: !sparse_tensor.storage_specifier<#sparse15>) {
    %0 = sparse_tensor.storage_specifier.init : !sparse_tensor.storage_specifier<#sparse16>
    %1 = sparse_tensor.storage_specifier.init with %0 : from !sparse_tensor.storage_specifier<#sparse16> to !sparse_tensor.storage_specifier<#sparse17>
    %2 = sparse_tensor.storage_specifier.get %0  lvl_sz at 0 : !sparse_tensor.storage_specifier<#sparse16>
    %3 = sparse_tensor.storage_specifier.get %0  val_mem_sz : !sparse_tensor.storage_specifier<#sparse16>
    %4 = sparse_tensor.storage_specifier.get %1  dim_offset at 1 : !sparse_tensor.storage_specifier<#sparse17>
    %5 = sparse_tensor.storage_specifier.set %0  pos_mem_sz at 1 with %arg0 : !sparse_tensor.storage_specifier<#sparse16>
    %6 = sparse_tensor.storage_specifier.set %0  crd_mem_sz at 1 with %arg0 : !sparse_tensor.storage_specifier<#sparse16>
    %7 = sparse_tensor.storage_specifier.set %1  dim_stride at 0 with %arg0 : !sparse_tensor.storage_specifier<#sparse17>
    %8 = sparse_tensor.storage_specifier.set %0  val_mem_sz with %arg0 : !sparse_tensor.storage_specifier<#sparse16>
    return
  }
  func.func @insertion(%arg0: tensor<4x6xf64, #sparse7>, %arg1: index, %arg2: f64, %arg3: memref<?xf64>, %arg4: memref<?xindex>) {
    %values, %filled, %added, %count = sparse_tensor.expand %arg0 : tensor<4x6xf64, #sparse7> to memref<?xf64>, memref<?xi1>, memref<?xindex>
    %0 = sparse_tensor.compress %values, %filled, %added, %count into %arg0[%arg1] : memref<?xf64>, memref<?xi1>, memref<?xindex>, tensor<4x6xf64, #sparse7>
    %1 = sparse_tensor.load %0 hasInserts : tensor<4x6xf64, #sparse7>
    %2 = sparse_tensor.load %1 : tensor<4x6xf64, #sparse7>
    %outBuffer, %newSize = sparse_tensor.push_back %arg1, %arg3, %arg2 : index, memref<?xf64>, f64
    %outBuffer_0, %newSize_1 = sparse_tensor.push_back inbounds %arg1, %arg3, %arg2, %count : index, memref<?xf64>, f64, index
    sparse_tensor.sort  hybrid_quick_sort %count, %arg4 {ny = 1 : index, perm_map = #map} : memref<?xindex>
    sparse_tensor.sort  insertion_sort_stable %count, %arg4 jointly %arg3, %values {perm_map = #map1} : memref<?xindex> jointly memref<?xf64>, memref<?xf64>
    sparse_tensor.sort  heap_sort %count, %arg4 {perm_map = #map1} : memref<?xindex>
    return
  }
  func.func @semiring(%arg0: f64, %arg1: f64, %arg2: index) {
    %0 = sparse_tensor.binary %arg0, %arg1 : f64, f64 to f64
     overlap = {
    ^bb0(%arg3: f64, %arg4: f64):
      %7 = arith.addf %arg3, %arg4 : f64
      sparse_tensor.yield %7 : f64
    }
     left = identity
     right = identity
    %1 = sparse_tensor.binary %arg0, %arg2 : {note} f64, index to i32
     overlap = {
    }
     left = {
    }
     right = {
    ^bb0(%arg3: index):
      %7 = arith.index_cast %arg3 : index to i32
      sparse_tensor.yield %7 : i32
    }
    %2 = sparse_tensor.binary %arg0, %arg1 : f64, f64 to f64
     overlap = {
    }
     left = {
    ^bb0(%arg3: f64):
      sparse_tensor.yield %arg1 : f64
    }
     right = {
    }
    %3 = sparse_tensor.unary %arg0 : f64 to f64
     present = {
    ^bb0(%arg3: f64):
      sparse_tensor.yield %arg3 : f64
    }
     absent = {
    }
    %4 = sparse_tensor.unary %arg0 : f64 to i32
     present = {
    }
     absent = {
      %c1_i32 = arith.constant 1 : i32
      sparse_tensor.yield %c1_i32 : i32
    }
    %5 = sparse_tensor.reduce %arg0, %arg1, %arg0 : f64 {
    ^bb0(%arg3: f64, %arg4: f64):
      %7 = arith.mulf %arg3, %arg4 : f64
      sparse_tensor.yield %7 : f64
    }
    %6 = sparse_tensor.select %arg0 : f64 {
    ^bb0(%arg3: f64):
      %7 = arith.cmpf ogt, %arg3, %arg1 : f64
      sparse_tensor.yield %7 : i1
    }
    return
  }
  func.func @entries(%arg0: tensor<4x6xf64, #sparse7>, %arg1: tensor<4xf64>, %arg2: f64) {
    sparse_tensor.foreach in %arg0 {order = #map} : tensor<4x6xf64, #sparse7> do {
    ^bb0(%arg3: index, %arg4: index, %arg5: f64):
    }
    %0 = sparse_tensor.foreach in %arg1 init(%arg2) : tensor<4xf64>, f64 -> f64 do {
    ^bb0(%arg3: index, %arg4: f64, %arg5: f64):
      %1 = arith.addf %arg4, %arg5 : f64
      sparse_tensor.yield %1 : f64
    }
    return
  }
  func.func @iteration(%arg0: tensor<4x6xf64, #sparse10>, %arg1: f64, %arg2: index) {
    %0 = sparse_tensor.extract_iteration_space %arg0 lvls = 0 : tensor<4x6xf64, #sparse10> -> !sparse_tensor.iter_space<#sparse10, lvls = 0>
    %1 = sparse_tensor.extract_iteration_space %arg0 lvls = 0 to 2 : tensor<4x6xf64, #sparse10> -> !sparse_tensor.iter_space<#sparse10, lvls = 0 to 2>
    sparse_tensor.iterate %arg3 in %0 : !sparse_tensor.iter_space<#sparse10, lvls = 0>  {
      %4 = sparse_tensor.extract_iteration_space %arg0 at %arg3 lvls = 1 : tensor<4x6xf64, #sparse10>, !sparse_tensor.iterator<#sparse10, lvls = 0> -> !sparse_tensor.iter_space<#sparse10, lvls = 1>
    }
    %2:2 = sparse_tensor.iterate %arg6 in %1 at(_, %arg5) iter_args(%arg3 = %arg1, %arg4 = %arg2) : !sparse_tensor.iter_space<#sparse10, lvls = 0 to 2>  -> (f64, index) {
      %4 = sparse_tensor.extract_value %arg0 at %arg6 : tensor<4x6xf64, #sparse10>, !sparse_tensor.iterator<#sparse10, lvls = 0 to 2>
      sparse_tensor.yield %4, %arg5 : f64, index
    }
    %3 = sparse_tensor.coiterate (%0, %0) at(%arg4) iter_args(%arg3 = %arg2) : (!sparse_tensor.iter_space<#sparse10, lvls = 0>, !sparse_tensor.iter_space<#sparse10, lvls = 0>) -> index
    case %arg5, %arg6 {
      sparse_tensor.yield %arg4 : index
    }
    case _, %arg5 {
      sparse_tensor.yield %arg3 : index
    }
    sparse_tensor.coiterate (%1) : (!sparse_tensor.iter_space<#sparse10, lvls = 0 to 2>)
    case %arg3 {
    }
    return
  }
}

