// expected-error @+1 {{should have an initial value}}
ml_program.global private @g : i32

// -----

// expected-error @+1 {{expected 'public', 'private' or 'nested'}}
ml_program.global @g(1) : i64

// -----

ml_program.global private @fixed(1 : i32) : i32
func.func @f(%a: i32) {
  // expected-error @+1 {{which is not mutable}}
  ml_program.global_store @fixed = %a : i32
  return
}

// -----

ml_program.global private @fixed(1 : i32) : i32
func.func @f(%a: i32) {
  // expected-error @+1 {{which is not mutable}}
  %0 = ml_program.global_store_graph @fixed = %a ordering(() -> !ml_program.token) : i32
  return
}

// -----

ml_program.global private mutable @count : i32
func.func @f() {
  // expected-error @+1 {{but it is mutable}}
  %0 = ml_program.global_load_const @count : i32
  return
}

// -----

ml_program.global private mutable @count : i32
func.func @f() {
  // expected-error @+1 {{the type of the global}}
  %0 = ml_program.global_load @count : f32
  return
}

// -----

ml_program.global private mutable @count : i32
func.func @f() {
  // expected-error @+1 {{the type of the global}}
  %0:2 = ml_program.global_load_graph @count ordering(() -> !ml_program.token) : f32
  return
}

// -----

ml_program.global private mutable @count : i32
func.func @f(%a: f32) {
  // expected-error @+1 {{the type of the global}}
  ml_program.global_store @count = %a : f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{which is not a 'ml_program.global'}}
  %0 = ml_program.global_load @f : i32
  return
}

// -----

ml_program.global private @fixed(1 : i32) : i32
module {
  // expected-error @+1 {{which is not a 'ml_program.global'}}
  %0 = ml_program.global_load_const @fixed : i32
}

// -----

ml_program.func @f(%a: i32) -> f32 {
  // expected-error @+1 {{returned values}}
  ml_program.return %a : i32
}

// -----

ml_program.subgraph @f() -> f32 {
  // expected-error @+1 {{returned values}}
  ml_program.output
}

// -----

ml_program.func @f() {
  // expected-error @+1 {{ml_program.subgraph}}
  ml_program.output
}

// -----

// expected-error @+1 {{cannot be public}}
ml_program.func @f()
