// RUN: --loop-invariant-code-motion

func.func @operands_show_it(%n: index, %x: index, %t: tensor<4xf32>, %d: tensor<?xf32>) {
  %c3 = arith.constant 3 : index
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %n {
      %rest = arith.remsi %x, %c3 : index
      %bucket = affine.apply affine_map<()[s0] -> (s0 mod 8 + 1)>()[%x]
      %element = tensor.extract %t[%i] : tensor<4xf32>
      %slice = tensor.extract_slice %t[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
      %forgetful = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
      %squares = arith.mulf %d, %d : tensor<?xf32>
      %sums = linalg.add ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
      %may_reach_out = tensor.extract_slice %t[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
      "t.use"() : () -> ()
    }
  }
  return
}

func.func @sure_to_run(%x: i32, %y: i32) {
  affine.for %i = 0 to 4 {
    %first = arith.remsi %x, %y : i32
    vector.print %first : i32
    %after_output = arith.remsi %y, %x : i32
  }
  return
}

// As in MLIR, an op that can trap may still give a symbol.
func.func @symbol(%n: index, %x: index) {
  affine.for %i = 0 to %n {
    %rest = arith.remsi %x, %n : index
    affine.for %j = 0 to %rest {
      "t.use"() : () -> ()
    }
  }
  return
}
