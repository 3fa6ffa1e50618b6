// RUN: --cse

func.func @nested_steps(%a: memref<2xindex>, %b: memref<3xindex>) {
  linalg.map outs(%a : memref<2xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.map outs(%b : memref<3xindex>) (%older: index) {
      %j = linalg.index 0 : index
      linalg.yield %j : index
    }
    %again = linalg.index 0 : index
    %sum = arith.addi %i, %again : index
    linalg.yield %sum : index
  }
  return
}
