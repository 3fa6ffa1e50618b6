// RUN: --cse

func.func @body_reads(%t: tensor<2xi32>, %m: memref<i32>, %x: i32) -> (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) {
  %first = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %v = memref.load %m[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<3xi32>
  %same = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %v = memref.load %m[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<3xi32>
  memref.store %x, %m[] : memref<i32>
  %other = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %v = memref.load %m[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<3xi32>
  return %first, %same, %other : tensor<3xi32>, tensor<3xi32>, tensor<3xi32>
}

func.func @masked(%v: vector<2xf32>, %m: vector<2xi1>) -> (f32, f32, f32, f32) {
  %plain = vector.reduction <mul>, %v : vector<2xf32> into f32
  %masked = vector.mask %m { vector.reduction <mul>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  %plain_again = vector.reduction <mul>, %v : vector<2xf32> into f32
  %masked_again = vector.mask %m { vector.reduction <mul>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %plain, %masked, %plain_again, %masked_again : f32, f32, f32, f32
}
