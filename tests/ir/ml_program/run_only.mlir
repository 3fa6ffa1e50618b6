ml_program.global private mutable @count(40 : i32) : i32
ml_program.global private mutable @zeroed : tensor<2xi32>
ml_program.global private mutable @given(#ml_program.extern : i32) : i32 // NOT NATIVE: `given` is not found
ml_program.global private @table(dense<[3, 4]> : tensor<2xi32>) : tensor<?xi32>

func.func @count_up() {
  %one = arith.constant 1 : i32
  %old = ml_program.global_load @count : i32
  %new = arith.addi %old, %one : i32
  ml_program.global_store @count = %new : i32
  return
}

ml_program.func @main() {
  func.call @count_up() : () -> ()
  func.call @count_up() : () -> ()
  %count = ml_program.global_load @count : i32
  vector.print %count : i32 // PRINTS: 42

  %first = arith.constant 0 : index
  %table = ml_program.global_load_const @table : tensor<?xi32>
  %three = tensor.extract %table[%first] : tensor<?xi32>
  vector.print %three : i32 // PRINTS: 3

  // A change to what was loaded does not reach the global.
  %loaded = ml_program.global_load @zeroed : tensor<2xi32>
  %changed = tensor.insert %count into %loaded[%first] : tensor<2xi32>
  %again = ml_program.global_load @zeroed : tensor<2xi32>
  %zero = tensor.extract %again[%first] : tensor<2xi32>
  vector.print %zero : i32 // PRINTS: 0
  ml_program.global_store @zeroed = %changed : tensor<2xi32>
  %stored = ml_program.global_load @zeroed : tensor<2xi32>
  %element = tensor.extract %stored[%first] : tensor<2xi32>
  vector.print %element : i32 // PRINTS: 42

  ml_program.global_store @given = %three : i32
  %given = ml_program.global_load @given : i32
  vector.print %given : i32 // PRINTS: 3
  ml_program.return
}
