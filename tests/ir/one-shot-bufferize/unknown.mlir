// RUN: --one-shot-bufferize=allow-unknown-ops

// A tensor that stays is never written, and one that an unknown op has seen is not either.
func.func @partly(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %a = tensor.insert %x into %t[%i] : tensor<4xf32>
  %b = "test.first"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %c = "test.second"(%b) ({
  ^body(%inner: tensor<4xf32>):
    %y = tensor.extract %inner[%i] : tensor<4xf32>
    "test.yield"(%y, %inner) : (f32, tensor<4xf32>) -> ()
  }) : (tensor<4xf32>) -> tensor<4xf32>
  %d = tensor.insert %x into %a[%i] : tensor<4xf32>
  return %c, %d : tensor<4xf32>, tensor<4xf32>
}
