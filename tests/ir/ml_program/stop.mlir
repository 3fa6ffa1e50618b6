ml_program.global private @g(#ml_program.extern : i32) : i32
func.func @main() {
  %0 = ml_program.global_load_const @g : i32 // STOPS: `@g` is defined elsewhere
  return
}

// -----

ml_program.global private mutable @g : tensor<?xf32>
func.func @main() {
  %0 = ml_program.global_load @g : tensor<?xf32> // STOPS: `@g` is read before it is set
  return
}

// -----

ml_program.global private @g(1.5) : i32
func.func @main() {
  %0 = ml_program.global_load @g : i32 // STOPS: expected a value of type i32
  return
}

// -----

ml_program.global private @g("text") : i32
func.func @main() {
  %0 = ml_program.global_load @g : i32 // STOPS: starts as no number
  return
}

// -----

ml_program.subgraph @main() -> i32 { // STOPS: needs its own result
  %0 = arith.addi %1, %1 : i32
  %1 = arith.addi %0, %0 : i32
  ml_program.output %0 : i32
}
