#all = affine_map<(i, j) -> (i, j)>
#rows = affine_map<(i, j) -> (i)>
#each = affine_map<(i) -> (i)>

func.func @main() {
  %c3 = arith.constant 3 : index
  %c299 = arith.constant 299 : index
  %zero = arith.constant 0 : index
  %empty = tensor.empty() : tensor<300x3xindex>
  %grid = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%empty : tensor<300x3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  } -> tensor<300x3xindex>

  // Each result takes the other's old element, and the order of the steps matters.
  %zeros = tensor.splat %zero : tensor<300xindex>
  %pair:2 = linalg.generic {indexing_maps = [#all, #rows, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%grid : tensor<300x3xindex>) outs(%zeros, %zeros : tensor<300xindex>, tensor<300xindex>) {
  ^bb0(%x: index, %now: index, %before: index):
    %scaled = arith.muli %before, %c3 : index
    %next = arith.addi %scaled, %x : index
    linalg.yield %next, %now : index, index
  } -> (tensor<300xindex>, tensor<300xindex>)
  %0 = tensor.extract %pair#0[%c299] : tensor<300xindex>
  vector.print %0 : index // PRINTS: 1198
  %1 = tensor.extract %pair#1[%c299] : tensor<300xindex>
  vector.print %1 : index // PRINTS: 300

  // An input that overlaps the init sees what earlier steps wrote.
  %buffer = memref.alloc() : memref<4xindex>
  linalg.fill ins(%c3 : index) outs(%buffer : memref<4xindex>)
  %from = memref.subview %buffer[0] [3] [1] : memref<4xindex> to memref<3xindex, strided<[1]>>
  %to = memref.subview %buffer[1] [3] [1] : memref<4xindex> to memref<3xindex, strided<[1], offset: 1>>
  linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%from : memref<3xindex, strided<[1]>>) outs(%to : memref<3xindex, strided<[1], offset: 1>>) {
  ^bb0(%x: index, %y: index):
    %sum = arith.addi %x, %y : index
    linalg.yield %sum : index
  }
  %2 = memref.load %buffer[%c3] : memref<4xindex>
  vector.print %2 : index // PRINTS: 12
  return
}
