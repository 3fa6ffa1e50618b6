// Levels may be named, keys come in any order, and properties too.
#blocks = #sparse_tensor.encoding<{
  crdWidth = 32,
  map = {ib, jb, ii, jj} (i = ib * 2 + ii, j = jb * 3 + jj) ->
        (ib = i floordiv 2 : dense, jb = j floordiv 3 : compressed, ii = i mod 2 : dense, jj = j mod 3 : dense),
  posWidth = 0
}>
#list = #sparse_tensor.encoding<{ map = (row, column) -> (row : compressed(nonordered, nonunique), column : singleton(soa)) }>
#part = #sparse_tensor.encoding<{ map = (i : #sparse_tensor<slice(1, ?, 2)>, j : #sparse_tensor<slice(0, 4, 1)>) -> (j : dense, i : compressed) }>
func.func private @f(tensor<4x6xf32, #blocks>, tensor<?x?xi8, #list>, tensor<?x4xf32, #part>)

// -----

#columns = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed), posWidth = 32 }>
func.func @f(%s: !sparse_tensor.storage_specifier<#columns>, %t: tensor<4x4xf32, #columns>, %x: f32) {
  %0 = sparse_tensor.storage_specifier.get %s lvl_sz at 1 : !sparse_tensor.storage_specifier<#columns>
  %1 = sparse_tensor.binary %x, %x : f32, f32 to f32 overlap={} left=identity right={}
  %2 = sparse_tensor.extract_iteration_space %t lvls = 0 to 1
      : tensor<4x4xf32, #columns> -> !sparse_tensor.iter_space<#columns, lvls = 0 to 1>
  sparse_tensor.iterate %it in %2 at (_) : !sparse_tensor.iter_space<#columns, lvls = 0> {
  }
  return
}
