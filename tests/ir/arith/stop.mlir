func.func @main() {
  %zero = arith.constant 0 : i32
  %0 = arith.remui %zero, %zero : i32 // STOPS: division by zero
  return
}

// -----

func.func @main() {
  %x = arith.constant dense<[4, -128]> : tensor<2xi8>
  %y = arith.constant dense<-1> : tensor<2xi8>
  %0 = arith.divsi %x, %y : tensor<2xi8> // STOPS: signed division overflows
  return
}

// -----

func.func @main() {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %x = tensor.empty(%two) : tensor<?xf32>
  %y = tensor.empty(%three) : tensor<?xf32>
  %0 = arith.addf %x, %y : tensor<?xf32> // STOPS: the shapes [2] and [3]
  return
}

// -----

{-# dialect_resources: { builtin: { blob: "0x040000000700" } } #-}
func.func @main() {
  %0 = arith.constant dense_resource<blob> : tensor<3xi16> // STOPS: the resource `blob` has 2 bytes, but tensor<3xi16> needs 6
  return
}

// -----

{-# dialect_resources: { builtin: { blob: "0x04000000070008" } } #-}
func.func @main() {
  %0 = arith.constant dense_resource<blob> : tensor<1xi16> // STOPS: the resource `blob` has 3 bytes, but tensor<1xi16> needs 2
  return
}

// -----

{-# dialect_resources: { builtin: { blob: "0x04000000FF" } } #-}
func.func @main() {
  %0 = arith.constant dense_resource<blob> : tensor<8xi1> // STOPS: the resource `blob` has 1 bytes, but tensor<8xi1> needs 8
  return
}
