func.func @f(%t: i64) {
  // expected-error @+1 {{a sparse tensor}}
  %0 = sparse_tensor.new %t : i64 to tensor<8xf64>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<?xf64>) {
  // expected-error @+1 {{keep the size}}
  %0 = sparse_tensor.convert %t : tensor<?xf64> to tensor<8xf64, #vec>
  return
}

// -----

#slice = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(0, 4, 1)>) -> (i : compressed) }>
func.func @f(%t: tensor<4xf64>) {
  // expected-error @+1 {{to a slice}}
  %0 = sparse_tensor.convert %t : tensor<4xf64> to tensor<4xf64, #slice>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @f(%t: tensor<4x4xf64, #csr>) {
  // expected-error @+1 {{types of the levels}}
  %0 = sparse_tensor.reinterpret_map %t : tensor<4x4xf64, #csr> to tensor<4x4xf64, #dcsr>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
#vec32 = #sparse_tensor.encoding<{ map = (i) -> (i : compressed), posWidth = 32 }>
func.func @f(%t: tensor<8xf64, #vec>) {
  // expected-error @+1 {{widths}}
  %0 = sparse_tensor.reinterpret_map %t : tensor<8xf64, #vec> to tensor<8xf64, #vec32>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>) {
  // expected-error @+1 {{sizes of the levels}}
  %0 = sparse_tensor.reinterpret_map %t : tensor<8xf64, #vec> to tensor<9xf64, #vec>
  return
}

// -----

func.func @f(%t0: tensor<2xf64>) {
  // expected-error @+1 {{at least two}}
  %0 = sparse_tensor.concatenate %t0 {dimension = 0 : index} : tensor<2xf64> to tensor<2xf64>
  return
}

// -----

func.func @f(%t0: tensor<2xf64>, %t1: tensor<2xf64>) {
  // expected-error @+1 {{there are only 1}}
  %0 = sparse_tensor.concatenate %t0, %t1 {dimension = 1 : index} : tensor<2xf64>, tensor<2xf64> to tensor<4xf64>
  return
}

// -----

func.func @f(%t0: tensor<2xf64>, %t1: tensor<2x2xf64>) {
  // expected-error @+1 {{result's rank}}
  %0 = sparse_tensor.concatenate %t0, %t1 {dimension = 0 : index} : tensor<2xf64>, tensor<2x2xf64> to tensor<4xf64>
  return
}

// -----

func.func @f(%t0: tensor<2xf64>, %t1: tensor<2xf64>) {
  // expected-error @+1 {{should have size 4}}
  %0 = sparse_tensor.concatenate %t0, %t1 {dimension = 0 : index} : tensor<2xf64>, tensor<2xf64> to tensor<5xf64>
  return
}

// -----

func.func @f(%t0: tensor<2x3xf64>, %t1: tensor<2x4xf64>) {
  // expected-error @+1 {{one size in dimension 1}}
  %0 = sparse_tensor.concatenate %t0, %t1 {dimension = 0 : index} : tensor<2x3xf64>, tensor<2x4xf64> to tensor<4x?xf64>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
func.func @f(%t: tensor<4x4xf64, #csr>) {
  // expected-error @+1 {{and singletons}}
  %0 = sparse_tensor.reorder_coo quick_sort %t : tensor<4x4xf64, #csr> to tensor<4x4xf64, #coo>
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
#cooT = #sparse_tensor.encoding<{ map = (i, j) -> (j : compressed(nonunique), i : singleton) }>
func.func @f(%t: tensor<4x4xf64, #coo>) {
  // expected-error @+1 {{keep the map}}
  %0 = sparse_tensor.reorder_coo quick_sort %t : tensor<4x4xf64, #coo> to tensor<4x4xf64, #cooT>
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
#coo32 = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton), posWidth = 32 }>
func.func @f(%t: tensor<4x4xf64, #coo>) {
  // expected-error @+1 {{widths}}
  %0 = sparse_tensor.reorder_coo quick_sort %t : tensor<4x4xf64, #coo> to tensor<4x4xf64, #coo32>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>) {
  %n = arith.constant 1 : index
  // expected-error @+1 {{asks for level 1}}
  %0 = sparse_tensor.lvl %t, %n : tensor<8xf64, #vec>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>) {
  %n = arith.constant -1 : index
  // expected-error @+1 {{negative level}}
  %0 = sparse_tensor.lvl %t, %n : tensor<8xf64, #vec>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
func.func @f(%i: index) {
  // expected-error @+1 {{1 coordinates for 2}}
  %0:2 = sparse_tensor.crd_translate dim_to_lvl [%i] as #csr : index, index
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
func.func @f(%i: index) {
  // expected-error @+1 {{}}
  %0 = sparse_tensor.crd_translate lvl_to_dim [%i, %i] as #csr : index
  return
}

// -----

#slice = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(0, 4, 1)>) -> (i : compressed) }>
func.func @f(%t: tensor<4xf64, #slice>) {
  // expected-error @+1 {{asks for dimension 1}}
  %0 = sparse_tensor.slice.offset %t at 1 : tensor<4xf64, #slice>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>) {
  // expected-error @+1 {{asks for level 1}}
  %0 = sparse_tensor.positions %t {level = 1 : index} : tensor<8xf64, #vec> to memref<?xindex>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>) {
  // expected-error @+1 {{memref<?xindex>}}
  %0 = sparse_tensor.coordinates %t {level = 0 : index} : tensor<8xf64, #vec> to memref<?xi32>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>) {
  // expected-error @+1 {{singleton levels}}
  %0 = sparse_tensor.coordinates_buffer %t : tensor<8xf64, #vec> to memref<?xindex>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>) {
  // expected-error @+1 {{memref<?xf64>}}
  %0 = sparse_tensor.values %t : tensor<8xf64, #vec> to memref<?xf32>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%l0: tensor<2xindex>, %v: tensor<3xf64>) {
  // expected-error @+1 {{1 arrays for levels that keep 2}}
  %0 = sparse_tensor.assemble (%l0), %v : (tensor<2xindex>), tensor<3xf64> to tensor<8xf64, #vec>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%l0: tensor<2xi32>, %l1: tensor<3xindex>, %v: tensor<3xf64>) {
  // expected-error @+1 {{elements of index}}
  %0 = sparse_tensor.assemble (%l0, %l1), %v : (tensor<2xi32>, tensor<3xindex>), tensor<3xf64> to tensor<8xf64, #vec>
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
func.func @f(%l0: tensor<2xindex>, %l1: tensor<3x3xindex>, %v: tensor<3xf64>) {
  // expected-error @+1 {{as a matrix}}
  %0 = sparse_tensor.assemble (%l0, %l1), %v : (tensor<2xindex>, tensor<3x3xindex>), tensor<3xf64> to tensor<4x4xf64, #coo>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%t: tensor<8xf64, #vec>, %l: tensor<2xindex>, %v: tensor<3xf64>) {
  // expected-error @+1 {{1 arrays for levels that keep 2}}
  %0:4 = sparse_tensor.disassemble %t : tensor<8xf64, #vec> out_lvls(%l : tensor<2xindex>) out_vals(%v : tensor<3xf64>) -> (tensor<2xindex>), tensor<3xf64>, (index), index
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%s: !sparse_tensor.storage_specifier<#vec>) {
  // expected-error @+1 {{should have no level}}
  %0 = sparse_tensor.storage_specifier.get %s val_mem_sz at 0 : !sparse_tensor.storage_specifier<#vec>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%s: !sparse_tensor.storage_specifier<#vec>) {
  // expected-error @+1 {{should have a level}}
  %0 = sparse_tensor.storage_specifier.get %s lvl_sz : !sparse_tensor.storage_specifier<#vec>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%s: !sparse_tensor.storage_specifier<#vec>) {
  // expected-error @+1 {{asks for level 1}}
  %0 = sparse_tensor.storage_specifier.get %s lvl_sz at 1 : !sparse_tensor.storage_specifier<#vec>
  return
}

// -----

#vec = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @f(%s: !sparse_tensor.storage_specifier<#vec>) {
  // expected-error @+1 {{only slices have}}
  %0 = sparse_tensor.storage_specifier.get %s dim_offset at 0 : !sparse_tensor.storage_specifier<#vec>
  return
}

// -----

#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
func.func @f(%s: !sparse_tensor.storage_specifier<#coo>) {
  // expected-error @+1 {{has no positions}}
  %0 = sparse_tensor.storage_specifier.get %s pos_mem_sz at 1 : !sparse_tensor.storage_specifier<#coo>
  return
}

// -----

#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
func.func @f(%t: tensor<4x4xf64, #csr>, %v: memref<?xf64>, %f: memref<?xi1>, %a: memref<?xindex>, %n: index) {
  // expected-error @+1 {{all but the last}}
  %0 = sparse_tensor.compress %v, %f, %a, %n into %t[] : memref<?xf64>, memref<?xi1>, memref<?xindex>, tensor<4x4xf64, #csr>
  return
}

// -----

func.func @f(%b: memref<?xf64>, %x: f64) {
  %n = arith.constant 0 : index
  // expected-error @+1 {{at least one value}}
  %0:2 = sparse_tensor.push_back %n, %b, %x, %n : index, memref<?xf64>, f64, index
  return
}

// -----

func.func @f(%b: memref<8xindex>) {
  %n = arith.constant 1 : index
  // expected-error @+1 {{at least one key}}
  sparse_tensor.sort quick_sort %n, %b {perm_map = affine_map<() -> ()>} : memref<8xindex>
  return
}

// -----

func.func @f(%b: memref<8xindex>) {
  %n = arith.constant 1 : index
  // expected-error @+1 {{a permutation}}
  sparse_tensor.sort quick_sort %n, %b {perm_map = affine_map<(i, j) -> (i, i)>} : memref<8xindex>
  return
}

// -----

func.func @f(%b: memref<8xindex>) {
  %n = arith.constant 5 : index
  // expected-error @+1 {{sorts 10 elements}}
  sparse_tensor.sort quick_sort %n, %b {perm_map = affine_map<(i) -> (i)>, ny = 1 : index} : memref<8xindex>
  return
}

// -----

func.func @f(%b: memref<8xindex>, %y: memref<4xf32>) {
  %n = arith.constant 5 : index
  // expected-error @+1 {{in a buffer of 4}}
  sparse_tensor.sort quick_sort %n, %b jointly %y {perm_map = affine_map<(i) -> (i)>} : memref<8xindex> jointly memref<4xf32>
  return
}
